"""An iLUCK model's sets of densities and distribution functions, before and after the data."""

from functools import cache
from typing import Any

import numpy as np

from lecturekit.explore.engine import Area, Explorer, Frame, Line, Steps
from lecturekit.explore.shared import panels, sets
from lecturekit.explore.shared.words import decimals, round_values
from lecturekit.imprecise import PriorSet
from lecturekit.plot import curves, geometry, shapes, style


def iluck(
    priors: PriorSet | None = None,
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
    model, strength, y0 = priors.model, priors.n0.lower, priors.y0
    words = model._words
    size, start = sets.first_sample(priors, data, n, total)
    sizes = sorted({round(share * size) for share in (0, 0.1, 0.5, 1, 2, 3, 4.5, 6)})
    strengths = [float(f"{share * strength:.6g}") for share in (0.2, 2)]
    means = _round_means(priors, start)
    least_digits = decimals(y0.width or abs(y0.upper))

    weakest = PriorSet(model, n0=strengths[0], y0=y0)
    followers = (
        sets.after_mean(weakest, n, x) for n in (size, sizes[-1]) for x in (means[0], means[-1])
    )
    xlim = shapes.view(shapes.before_data(priors), *followers)

    def drawn(members: PriorSet) -> tuple[Any, Any]:
        t = shapes.grid_over(members, xlim, 65)
        return shapes.member_curves(members, t), shapes.cdf_band_outline(members, t)

    @cache
    def prior_set(n0: float) -> tuple[PriorSet, dict[str, Any]]:
        members = PriorSet(model, n0=n0, y0=y0)
        return members, dict(zip(["prior curves", "prior band"], drawn(members), strict=True))

    top = 1.05 * curves.height(drawn(sets.after_mean(prior_set(strength)[0], sizes[-1], start))[0])

    def frame(n: int, mean: float, n0: float) -> Frame:
        after, moving = prior_set(n0)
        text = f"There are no data yet, so the posteriors are the priors, with y⁽⁰⁾ in {y0}."
        digits = least_digits
        if n:
            after = sets.after_mean(after, n, mean)
            digits = max(digits, decimals(after.y1.width, figures=1))
            mean = after.total / n
            moving = moving | dict(zip(["curves", "band"], drawn(after), strict=True))
            if model.mean_space.lower < mean < model.mean_space.upper or model.is_discrete:
                moving["estimate"] = geometry.curve(model._theta_at(mean), [0, 1])
            text = (
                f"The interval {y0} has moved towards the {words.mean} {mean:.{digits}f} and "
                f"shrunk by the factor w = {n0:g}/{n0 + n:,.10g}, in which that mean plays no part."
            )
        numbers = {
            "n⁽¹⁾": f"{n0 + n:,.10g}",
            "y⁽¹⁾": f"{after.y1:.{digits}f}",
            "Imprecision": f"{after.y1.width:.{digits + 1}f}",
        }
        return Frame(moving, text, numbers)

    estimate = Line(style.DATA, words.estimate, width=1.5, style=":", overflow=True, relative=True)
    densities = {
        "prior curves": Line(style.PRIOR, "priors", width=1.2, style="--"),
        "curves": Line(style.POSTERIOR, "posteriors", width=1.2),
        "estimate": estimate,
    }
    bands = {
        "prior band": Area(style.PRIOR, "priors", edge=1.4, style="--"),
        "band": Area(style.POSTERIOR, "posteriors", edge=1.4),
        "estimate": estimate,
    }
    controls = [
        Steps("n", "Sample size n", sizes, size, color=style.DATA),
        Steps("mean", words.mean.capitalize(), means, start, color=style.DATA),
        Steps("n0", "Prior strength n⁽⁰⁾", strengths, strength, color=style.PRIOR),
    ]
    both = [
        panels.densities(densities, xlim, top, words.theta),
        panels.distribution_functions(bands, xlim, words.theta),
    ]
    alt = (
        "Prior and posterior densities, and their bands of distribution functions. The "
        "posteriors draw together as the sample grows, and slide with the sample mean."
    )
    return Explorer(frame, controls, both, alt=alt, second_still={"mean": means[-1]})


def _round_means(priors: PriorSet, start: float) -> list[float]:
    """About ten round sample means, from agreement to conflict."""
    model = priors.model
    low, high = model._likely_means(priors.y0)
    if np.isinf([*model.mean_space]).all():  # both sides look alike, so one gets the room
        low = priors.y0.lower - model._tau_std(priors.y0.lower)
    low, high = min(low, start), max(high, start)
    values = round_values(low, high, 14, model.mean_space).tolist()
    return sorted({start, *(x for x in values if low <= x <= high)})
