"""The posterior bands of an ε-contamination class and a density ratio class around one prior."""

from functools import cache

import numpy as np

from lecturekit.explore.engine import Area, Explorer, Frame, Line, Slider, Steps
from lecturekit.explore.shared import panels
from lecturekit.imprecise.neighbourhoods import Contaminated, DensityRatio
from lecturekit.models import NormalMean
from lecturekit.plot import geometry, style

_XLIM = (2.4, 7.6)
_CLASSES = {"Contamination": Contaminated, "Density ratio": DensityRatio}


def neighbourhoods(mean: float = 3.5, n: int = 10) -> Explorer:
    """Two sets of priors around N(3.5, 0.2²), after n readings with σ = 1.

    The read-outs bound the probability that μ lies below the central posterior's median.

    >>> lk.explore.neighbourhoods().at(n=1000, ratio=3).numbers["Density ratio"]
    '[0.25, 0.75]'
    """
    model = NormalMean(sigma=1)
    centre = model.prior(n0=25, y0=3.5)

    @cache
    def drawn(
        name: str, size: float, mean: float, n: int
    ) -> tuple[dict[str, geometry.Vertices], str]:
        after = model.posterior(_CLASSES[name](centre, size), n=n, total=n * mean)
        median, spread = after.centre.mean(), after.centre.std()
        # The bounds are steep near the central posterior, and where the likelihood overtakes it.
        steps, gap = np.linspace(-1, 1, 41), abs(mean - median)
        flanks = mean + np.outer([-1, 1], gap + 5 * spread * steps).ravel()
        t = np.unique(
            np.r_[np.linspace(*_XLIM, 105), median + 4 * spread * steps, flanks].clip(*_XLIM)
        )
        half = after.cdf(median)
        shapes = {
            f"{name} band": geometry.band(t, *after.cdf(t)),
            f"{name} half": geometry.curve(median, [*half]),
            "centre": geometry.curve(t, after.centre.cdf(t)),
        }
        return shapes, f"{half:.2f}"

    def frame(mean: float, n: int, epsilon: float, ratio: float) -> Frame:
        shapes, numbers = {"mean": geometry.curve(mean, [0, 1])} if n else {}, {}
        for name, size in zip(_CLASSES, (epsilon, ratio), strict=True):
            moving, numbers[name] = drawn(name, size, mean if n else 3.5, n)
            shapes |= moving
        text = (
            f"The central {'posterior' if n else 'prior'} has median "
            f"{(25 * 3.5 + n * mean) / (25 + n):.2f}. The upright bars and the numbers bound the "
            "probability that μ lies below it."
        )
        return Frame(shapes, text, numbers)

    both = [
        panels.distribution_functions(
            {
                f"{name} band": Area(style.POSTERIOR, "bounds", edge=1.2),
                "centre": Line(style.CONTRAST, "centre", width=1.4, style="--"),
                "mean": Line(style.DATA, "sample mean", width=1.5, style=":"),
                f"{name} half": Line(style.INK, width=2.5),
            },
            _XLIM,
            r"$\mu$",
            title=name,
        )
        for name in _CLASSES
    ]
    controls = [
        Slider("mean", "Sample mean", 3.5, 5.5, 0.25, mean, color=style.DATA),
        Steps("n", "Sample size n", [0, 3, 10, 100, 1000], n, color=style.DATA),
        Steps("epsilon", "Contamination ε", [0.01, 0.05, 0.2], 0.2, color=style.PRIOR),
        Steps("ratio", "Ratio r", [1.5, 3, 10], 3, color=style.PRIOR),
    ]
    return Explorer(
        frame,
        controls,
        both,
        alt="Two bands of distribution functions. As the sample mean leaves the prior, that of "
        "the contamination class opens wide, and that of the density ratio class only slides.",
        second_still={"mean": 5.5},
    )
