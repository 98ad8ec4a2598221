"""An iLUCK model's sets of densities and distribution functions, before and after the data."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Steps
from lecturekit.explore.shared import panels, sets, words
from lecturekit.plot import curves, geometry, shapes
from lecturekit.plot.style import DATA, POSTERIOR, PRIOR


def iluck(
    priors: lk.PriorSet | None = None,
    data: Any = None,
    *,
    n: int | None = None,
    total: float | None = None,
) -> Explorer:
    r"""Watch a set with one strength shrink with the sample size, and slide with the sample mean.

    The interval of :math:`y^{(1)}` is :math:`n^{(0)} / (n^{(0)} + n)` times as wide as that of
    :math:`y^{(0)}`, whatever the sample mean.

    Args:
        priors: A set with one strength. The default is the book's normal example, with y0 in [3, 4]
            and n0 = 5.
        data, n, total: The sample to start from. The default is ten observations at the upper end
            of y0.

    >>> lk.explore.iluck().at(mean=8).numbers["y⁽¹⁾"]
    '[6.33, 6.67]'
    >>> own = lk.PriorSet(lk.Poisson(), n0=4, y0=(1, 3))
    >>> lk.explore.iluck(own, [2, 5, 3, 4, 1, 3]).at().numbers["Imprecision"]
    '0.800'
    """
    priors = sets.given_or_example(priors, n0=5)
    if priors.n0.width:
        raise ValueError(
            f"priors must have one strength, not {priors.n0}; lk.explore.conflict takes an interval"
        )
    model, strength, y0, names = priors.model, priors.n0.lower, priors.y0, priors.model._words
    size, start = sets.first_sample(priors, data, n, total)
    sizes = sorted({round(share * size) for share in (0, 0.1, 0.5, 1, 2, 3, 4.5, 6)})
    strengths = [words.rounded(share * strength, 6) for share in (0.2, 2)]
    means = _round_means(priors, start)

    def updated(n0: float, n: float = 0, mean: float = 0) -> lk.PriorSet:
        before = lk.PriorSet(model, n0=n0, y0=y0)
        return sets.after_mean(before, n, mean) if n else before

    extremes = product(strengths[:1], (size, sizes[-1]), (means[0], means[-1]))
    xlim = shapes.view(updated(strength), *(updated(*extreme) for extreme in extremes))
    top = 1.05 * curves.height(shapes.member_curves(updated(strength, sizes[-1], start), xlim))

    @cache
    def drawn(members: lk.PriorSet, stage: str = "") -> dict[str, geometry.Vertices]:
        band = shapes.cdf_outline(members, xlim, 65)
        return {f"{stage}curves": shapes.member_curves(members, xlim), f"{stage}band": band}

    def frame(n: int, mean: float, n0: float) -> Frame:
        after, moving = updated(n0, n, mean), drawn(updated(n0), "prior ")
        text = f"There are no data yet, so the posteriors are the priors, with y⁽⁰⁾ in {y0}."
        digits = words.decimals(y0.width or abs(y0.upper))
        if n:
            mean, moving = after.total / n, moving | drawn(after)
            if model.mean_space.lower < mean < model.mean_space.upper or model.is_discrete:
                moving["estimate"] = geometry.curve(model._theta_at(mean), [0, 1])
            digits = max(digits, words.decimals(after.y1.width, figures=1))
            text = (
                f"The interval {y0} has moved towards the {names.mean} {mean:.{digits}f} and "
                f"shrunk by the factor w = {n0:g}/{n0 + n:,.10g}, in which that mean plays no part."
            )
        numbers = {
            "n⁽¹⁾": f"{n0 + n:,.10g}",
            "y⁽¹⁾": f"{after.y1:.{digits}f}",
            "Imprecision": f"{after.y1.width:.{digits + 1}f}",
        }
        return Frame(moving, text, numbers)

    estimate = Line(DATA, names.estimate, width=1.5, style=":", overflow=True, relative=True)
    densities = {
        "prior curves": Line(PRIOR, "priors", width=1.2, style="--"),
        "curves": Line(POSTERIOR, "posteriors", width=1.2),
        "estimate": estimate,
    }
    bands = {
        "prior band": Area(PRIOR, "priors", edge=1.4, style="--"),
        "band": Area(POSTERIOR, "posteriors", edge=1.4),
        "estimate": estimate,
    }
    left = panels.densities(densities, xlim, top, names.theta)
    right = panels.distribution_functions(bands, xlim, names.theta)
    controls = [
        Steps("n", "Sample size n", sizes, size, color=DATA),
        Steps("mean", names.mean.capitalize(), means, start, color=DATA),
        Steps("n0", "Prior strength n⁽⁰⁾", strengths, strength, color=PRIOR),
    ]
    alt = (
        "Prior and posterior densities, and their bands of distribution functions. The "
        "posteriors draw together as the sample grows, and slide with the sample mean."
    )
    return Explorer(frame, controls, [left, right], alt=alt, second_still={"mean": means[-1]})


def _round_means(priors: lk.PriorSet, start: float) -> list[float]:
    """About ten round sample means, from agreement to conflict."""
    model = priors.model
    low, high = model._likely_means(priors.y0)
    if np.isinf([*model.mean_space]).all():  # both sides look alike, so one gets the room
        low = priors.y0.lower - model._tau_std(priors.y0.lower)
    low, high = min(low, start), max(high, start)
    values = words.round_values(low, high, 14, model.mean_space).tolist()
    return sorted({start, *(x for x in values if low <= x <= high)})
