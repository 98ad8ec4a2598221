"""The posterior bands of an ε-contamination class and a density ratio class around one prior."""

from functools import cache

import numpy as np

import lecturekit as lk
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Panel, Slider, Steps
from lecturekit.explore.shared import panels
from lecturekit.plot.geometry import Vertices, band, curve
from lecturekit.plot.style import CONTRAST, DATA, INK, POSTERIOR, PRIOR

_XLIM = (2.4, 7.6)
_CLASSES = {"Contamination": lk.Contaminated, "Density ratio": lk.DensityRatio}


def neighbourhoods(mean: float = 3.5, n: int = 10) -> Explorer:
    """Two sets of priors around N(3.5, 0.2²), after n readings with σ = 1.

    The read-outs bound the probability that μ lies below the central posterior's median.

    >>> lk.explore.neighbourhoods().at(n=1000, ratio=3).numbers["Density ratio"]
    '[0.25, 0.75]'
    """
    controls = [
        Slider("mean", "Sample mean", 3.5, 5.5, 0.25, mean, color=DATA),
        Steps("n", "Sample size n", [0, 3, 10, 100, 1000], n, color=DATA),
        Steps("epsilon", "Contamination ε", [0.01, 0.05, 0.2], 0.2, color=PRIOR),
        Steps("ratio", "Ratio r", [1.5, 3, 10], 3, color=PRIOR),
    ]
    alt = (
        "Two bands of distribution functions. As the sample mean leaves the prior, that of "
        "the contamination class opens wide, and that of the density ratio class only slides."
    )
    return Explorer(_frame, controls, [*map(_panel, _CLASSES)], alt=alt, second_still={"mean": 5.5})


def _frame(mean: float, n: int, epsilon: float, ratio: float) -> Frame:
    shapes, numbers = {"mean": curve(mean, [0, 1])} if n else {}, {}
    for name, size in zip(_CLASSES, (epsilon, ratio), strict=True):
        moving, numbers[name] = _one_class(name, size, mean if n else 3.5, n)
        shapes |= moving
    text = (
        f"The central {'posterior' if n else 'prior'} has median "
        f"{(25 * 3.5 + n * mean) / (25 + n):.2f}. The upright bars and the numbers bound the "
        "probability that μ lies below it."
    )
    return Frame(shapes, text, numbers)


@cache
def _one_class(name: str, size: float, mean: float, n: int) -> tuple[dict[str, Vertices], str]:
    model = lk.NormalMean(sigma=1)
    after = model.posterior(_CLASSES[name](model.prior(n0=25, y0=3.5), size), n=n, total=n * mean)
    median, steps = after.centre.mean(), after.centre.std() * np.linspace(-1, 1, 41)
    # The bounds are steep near the central posterior, and where the likelihood overtakes it.
    flanks = mean + np.outer([-1, 1], abs(mean - median) + 5 * steps).ravel()
    t = np.unique(np.r_[np.linspace(*_XLIM, 105), median + 4 * steps, flanks].clip(*_XLIM))
    half = after.cdf(median)
    shapes = {f"{name} band": band(t, *after.cdf(t)), f"{name} half": curve(median, [*half])}
    return shapes | {"centre": curve(t, after.centre.cdf(t))}, f"{half:.2f}"


def _panel(name: str) -> Panel:
    marks = {
        f"{name} band": Area(POSTERIOR, "bounds", edge=1.2),
        "centre": Line(CONTRAST, "centre", width=1.4, style="--"),
        "mean": Line(DATA, "sample mean", width=1.5, style=":"),
        f"{name} half": Line(INK, width=2.5),
    }
    return panels.distribution_functions(marks, _XLIM, r"$\mu$", title=name)
