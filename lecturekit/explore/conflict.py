"""A fixed strength beside an interval of strengths, as the data leave the priors behind."""

import math
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Slider, Steps
from lecturekit.explore.shared import panels, sets
from lecturekit.explore.shared.words import decimals
from lecturekit.imprecise import PriorSet
from lecturekit.plot import geometry, shapes, style
from lecturekit.plot.curves import Limits

_SIZE = (3.1, 2.35)


def conflict(
    priors: PriorSet | None = None,
    data: Any = None,
    *,
    n: int | None = None,
    total: float | None = None,
    fixed: float | None = None,
) -> Explorer:
    """Move the sample mean away from the priors, and watch two sets of posteriors respond.

    Args:
        priors: A set with an interval of strengths. The default is the book's normal example, y0 in
            [3, 4] and n0 in [1, 25].
        data, n, total: The sample to start from. The default is ten observations at the upper end
            of y0.
        fixed: The strength of the set to compare with. The default is the geometric mean of the
            ends.

    >>> lk.explore.conflict().at(mean=8).numbers["y⁽¹⁾, n⁽⁰⁾ in [1, 25]"]
    '[4.43, 7.64]'
    >>> own = lk.PriorSet(lk.Poisson(), n0=(1, 8), y0=(2, 3))
    >>> lk.explore.conflict(own, [4, 7, 5, 6]).at().numbers["Conflict, pdc"]
    '2.50'
    """
    priors = sets.given_or_example(priors, n0=(1, 25))
    if not priors.n0.width:
        raise ValueError(
            f"priors must have an interval of strengths, such as n0=(1, 25), but has only "
            f"{priors.n0.lower:g}; give that one as fixed="
        )
    size, start = sets.first_sample(priors, data, n, total)
    varying = shapes.before_data(priors)
    strength = sets.fixed_strength(priors, fixed)
    single = PriorSet(priors.model, n0=strength, y0=tuple(priors.y0))
    mean_words = priors.model._words.mean
    slider = _mean_slider(varying, start, mean_words.capitalize())
    sizes = {max(1, round(share * size)) for share in (0.1, 0.2, 0.3, 0.5, 1, 1.5, 2)}
    means = (slider.values[0], slider.values[-1])
    grid = np.union1d(np.linspace(*means, 41), np.clip(list(priors.y0), *means))
    theta_lim = shapes.view(*(sets.after_mean(varying, size, mean) for mean in (*means, start)))
    theta, cap = np.linspace(*theta_lim, 141), 0.06 * (varying.n0.upper + max(sizes))

    @cache
    def against_the_mean(n: float) -> dict[str, Any]:
        drawn = {}
        for name, members in ("fixed", single), ("varying", varying):
            n0, y0 = members.outline().T[..., None]
            y1 = (n0 * y0 + n * grid) / (n0 + n)
            drawn[f"{name} bounds"] = geometry.band(grid, y1.min(axis=0), y1.max(axis=0))
            drawn[f"{name} width"] = geometry.curve(grid, np.ptp(y1, axis=0))
        return drawn

    def frame(mean: float, n: int) -> Frame:
        rigid, bending = sets.after_mean(single, n, mean), sets.after_mean(varying, n, mean)
        mean, n1, ends = bending.total / n, rigid.n1.lower, list(rigid.y1)
        t = theta if n <= 50 else np.union1d(theta, np.linspace(*shapes.view(bending), 80))
        moving = {
            "sample mean": geometry.curve([0, varying.n0.upper + max(sizes)], mean),
            "varying set": bending.outline(30),
            "fixed set": geometry.curve(n1, ends),
            # The set is a short upright stroke, which its whiskers make plain.
            "fixed ends": geometry.segments(n1 - cap, ends, n1 + cap, ends),
            "varying band": shapes.cdf_band_outline(bending, t),
            "fixed band": shapes.cdf_band_outline(rigid, t),
            "varying now": geometry.curve(mean, list(bending.y1)),
            "fixed now": geometry.curve(mean, list(rigid.y1)),
            "varying dot": [(mean, bending.y1.width)],
            "fixed dot": [(mean, rigid.y1.width)],
        }
        digits = max(2, decimals(rigid.y1.width or bending.y1.width or mean, figures=2))
        numbers = {
            "Conflict, pdc": f"{bending.conflict():.{digits}f}",
            f"y⁽¹⁾, n⁽⁰⁾ fixed at {strength:.3g}": f"{rigid.y1:.{digits}f}",
            f"y⁽¹⁾, n⁽⁰⁾ in {varying.n0}": f"{bending.y1:.{digits}f}",
        }
        return Frame(
            against_the_mean(n) | moving, _story(rigid, bending, mean_words, digits), numbers
        )

    return Explorer(
        frame,
        [slider, Steps("n", "Sample size n", sizes, size, color=style.DATA)],
        _panels(varying, means, theta_lim, max(sizes)),
        alt=(
            "Two sets of posteriors as the sample mean leaves the prior interval. The set with a "
            "fixed strength slides along and keeps its width. The set with an interval of "
            "strengths bends in the plane of strength and main parameter, and its band of "
            "distribution functions widens."
        ),
        second_still={"mean": means[1]},
    )


def _mean_slider(priors: PriorSet, start: float, label: str) -> Slider:
    """About a hundred round steps, over agreement, conflict and the reader's own mean."""
    model = priors.model
    low, high = model._likely_means(priors.y0)
    low, high = min(low, start), max(high, start)
    step = 10.0 ** math.floor(math.log10((high - low) / 25))
    step *= 1 if high - low <= 125 * step else 2
    low, high = step * math.ceil(low / step - 1e-9), step * math.floor(high / step + 1e-9)
    # Waiting times and squared deviations do not average to 0.
    if not model.is_discrete:
        low += step * (low <= model.mean_space.lower)
        high -= step * (high >= model.mean_space.upper)
    return Slider("mean", label, low, high, step, float(start), color=style.DATA)


def _story(rigid: PriorSet, bending: PriorSet, mean_words: str, digits: int) -> str:
    fixed, varying = (f"{priors.y1.width:.{digits}f}" for priors in (rigid, bending))
    side = sets.side_of_mean(bending)
    # Counts cannot reach every position of the slider, so say which mean is drawn.
    place = (
        f"The {mean_words}, {bending.total / bending.n:.6g}, "
        f"lies {side} the prior interval {bending.y0}."
    )
    if side == "within" or not sets.is_box(bending):
        return (
            f"{place} The interval of y⁽¹⁾ is {fixed} wide with the fixed strength, "
            f"and {varying} with the interval of strengths."
        )
    return (
        f"{place} With the fixed strength, the interval of y⁽¹⁾ is still {fixed} wide. "
        f"With the interval of strengths it has widened to {varying}."
    )


def _panels(priors: PriorSet, means: Limits, theta: Limits, n: int) -> list[Panel]:
    def no_conflict(ax: Axes) -> None:
        ax.axvspan(*priors.y0, color=style.PRIOR, alpha=0.12, linewidth=0)

    plane = {
        "sample mean": Line(style.DATA, style.TAU_BAR, width=1.5, style=":"),
        "varying set": Area(style.POSTERIOR, edge=1.4),
        "fixed set": Line(style.CONTRAST, width=5),
        "fixed ends": Line(style.CONTRAST, "fixed", width=1.6),
    }
    band = {
        "varying band": Area(style.POSTERIOR, "strength varies", edge=1.4),
        "fixed band": Area(style.CONTRAST, "fixed", edge=1.2, hatch="/////"),
    }
    bounds = {
        "varying bounds": Area(style.POSTERIOR, edge=1),
        "fixed bounds": Area(style.CONTRAST, edge=1, hatch="/////"),
        "varying now": Line(style.POSTERIOR, width=3),
        "fixed now": Line(style.CONTRAST, width=6),
    }
    width = {
        "fixed width": Line(style.CONTRAST, style="--"),
        "varying width": Line(style.POSTERIOR),
        "fixed dot": Dots(style.CONTRAST, size=8, square=True),
        "varying dot": Dots(style.POSTERIOR, size=9),
    }
    margin = 0.03 * (means[1] - means[0])
    heights = (means[0] - margin, means[1] + margin)
    mean_label = f"{priors.model._words.mean} {style.TAU_BAR}"
    along: dict[str, Any] = {"xlim": means, "xlabel": mean_label, "size": _SIZE}
    return [
        panels.parameter_plane(
            plane,
            priors.n0.upper + n,
            heights,
            title="Parameter sets",
            setup=partial(sets.draw_priors, priors),
            size=_SIZE,
        ),
        panels.distribution_functions(
            band,
            theta,
            priors.model._words.theta,
            ylabel="probability",
            title="Distribution functions",
            size=_SIZE,
        ),
        Panel(bounds, ylim=heights, ylabel=style.Y1, title="Bounds", setup=no_conflict, **along),
        Panel(
            width,
            ylim=(0, margin),
            ylabel=f"width of {style.Y1}",
            title="Width",
            setup=no_conflict,
            **along,
        ),
    ]
