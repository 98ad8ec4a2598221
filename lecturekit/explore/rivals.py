"""Single robust priors beside a set of priors, as the sample mean leaves the prior guess."""

from functools import cache, partial
from typing import Any

from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Slider, Steps
from lecturekit.explore.shared import panels, sets
from lecturekit.plot import curves, geometry
from lecturekit.plot.style import CONTRAST, DATA, GREY, INK, POSTERIOR, PRIOR

_XLIM = (2.4, 9)
_ROWS = ["rigid", "no prior", "mixture", "t prior", "set"]
_LOOKS = [(PRIOR, "--"), (DATA, ":"), (CONTRAST, "-"), (INK, "-.")]


def rivals(mean: float = 3.5, doubt: float = 0.2) -> Explorer:
    """Five answers to ten readings with σ = 1, when the records say 3.5 and are worth 25.

    The mixture gives the weight ``doubt`` to a part of strength 1. The t prior has 3 degrees of
    freedom and scale 0.2. The set has y0 in [3, 4] and n0 in [1, 25], and shows its HPD union.

    >>> numbers = lk.explore.rivals().at(mean=8).numbers
    >>> numbers["Mixture"], numbers["t prior"], numbers["Set"]
    ('7.59', '7.91', '[4.43, 7.64]')
    """
    model, priors = lk.NormalMean(sigma=1), sets.given_or_example(None, (1, 25))
    rigid, weak = (model.prior(n0=n0, y0=3.5) for n0 in (25, 1))
    flat, heavy = model.flat_prior(), lk.StudentT(df=3, mu=3.5, sigma=0.2)

    @cache
    def answer(row: int, prior: lk.Distribution, mean: float) -> tuple[Any, dict]:
        law = model.posterior(prior, n=10, total=10 * mean)
        bar = panels.row_bars(law.central_interval(0.95), 0.1, row)
        return law, {_ROWS[row]: bar, f"{_ROWS[row]} density": curves.density_curve(law, _XLIM)}

    def frame(mean: float, doubt: float) -> Frame:
        after, laws = sets.after_mean(priors, 10, mean), []
        shapes = {"set": panels.row_bars(after.hpd_union(0.95), 0.1, 4)}
        shapes["set means"] = panels.row_bars(after.y1, 0.22, 4)
        mixture = lk.Mixture([rigid, weak], [1 - doubt, doubt])
        for row, prior in enumerate([rigid, flat, mixture, heavy]):
            law, drawn = answer(row, prior, mean)
            laws.append(law)
            shapes |= drawn
        means = [law.mean() for law in laws]
        shapes["means"] = geometry.curve(means, range(4))
        text = (
            f"The weight of the mixture's weak part has gone from {doubt:g} to "
            f"{laws[2].weights[1]:.2f}. The set's estimates are up to {after.y1.width:.2f} apart."
        )
        estimates = {"Rigid": means[0], "Mixture": means[2], "t prior": means[3], "Set": after.y1}
        return Frame(shapes, text, {name: f"{value:.2f}" for name, value in estimates.items()})

    singles = list(zip(_ROWS, _LOOKS, strict=False))
    bars = {name: Area(color, edge=1.2) for name, (color, _) in singles} | {
        "set": Area(POSTERIOR, edge=1.2),
        "set means": Area(POSTERIOR, opacity=0.9),
        "means": Dots(INK, "estimate", size=6),
    }
    lines = {f"{name} density": Line(c, name, width=1.6, style=s) for name, (c, s) in singles}
    records = partial(Axes.axvline, x=3.5, color=GREY, lw=1, ls=":", label="the records' value")
    left = panels.named_rows(bars, _ROWS, _XLIM, r"95% interval for $\mu$", records)
    right = panels.densities(lines, _XLIM, 2.5, r"$\mu$", ylabel="posterior density")
    controls = [
        Slider("mean", "Sample mean", 3.5, 8, 0.1, mean, color=DATA),
        Steps("doubt", "Prior weight of the weak part", [0.01, 0.2, 0.5], doubt, color=CONTRAST),
    ]
    alt = (
        "Five intervals and four posterior densities. As the sample mean rises, the mixture "
        "and the t prior widen and then follow it, the rigid prior lags, and the set stretches."
    )
    return Explorer(frame, controls, [left, right], alt=alt, second_still={"mean": 6.5})
