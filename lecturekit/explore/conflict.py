"""A fixed strength beside an interval of strengths, as the data leave the priors behind."""

import math
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Slider, Steps
from lecturekit.explore.shared import panels, sets, words
from lecturekit.plot import shapes
from lecturekit.plot.curves import Limits
from lecturekit.plot.geometry import Vertices, band, curve, join, segments
from lecturekit.plot.style import CONTRAST, DATA, POSTERIOR, PRIOR, TAU_BAR, Y1, figures

_SIZE = (3.1, 2.35)


def conflict(
    priors: lk.PriorSet | None = None,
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
    varying, strength = shapes.before_data(priors), sets.fixed_strength(priors.n0, fixed)
    single = lk.PriorSet(priors.model, n0=strength, y0=tuple(priors.y0))
    slider = _mean_slider(varying, start)
    sizes = {max(1, round(share * size)) for share in (0.1, 0.2, 0.3, 0.5, 1, 1.5, 2)}
    means, strongest = (slider.values[0], slider.values[-1]), varying.n0.upper + max(sizes)
    grid = np.union1d(np.linspace(*means, 41), np.clip(list(priors.y0), *means))
    theta_lim = shapes.view(*(sets.after_mean(varying, size, mean) for mean in (*means, start)))
    theta = np.linspace(*theta_lim, 141)

    @cache
    def against_the_mean(name: str, members: lk.PriorSet, n: float) -> dict[str, Vertices]:
        y1 = shapes.y1_against_mean(members, n, grid)
        return {f"{name} bounds": band(grid, *y1), f"{name} width": curve(grid, y1.width)}

    def frame(mean: float, n: int) -> Frame:
        rigid, bending = sets.after_mean(single, n, mean), sets.after_mean(varying, n, mean)
        mean = bending.total / n
        t = theta if n <= 50 else np.union1d(theta, np.linspace(*shapes.view(bending), 80))
        drawn = {"sample mean": curve([0, strongest], mean), "varying set": bending.outline(30)}
        drawn |= _shrinking_stroke(rigid, whisker=0.04 * strongest)
        for name, before, after in ("fixed", single, rigid), ("varying", varying, bending):
            drawn |= against_the_mean(name, before, n)
            drawn[f"{name} band"] = band(t, *after.cdf(t))
            drawn[f"{name} now"] = curve(mean, list(after.y1))
        dots = {"fixed dot": [(mean, rigid.y1.width)], "varying dot": [(mean, bending.y1.width)]}
        digits = max(2, words.decimals(rigid.y1.width or bending.y1.width or mean, figures=2))
        numbers = {
            "Conflict, pdc": f"{bending.conflict():.{digits}f}",
            f"y⁽¹⁾, n⁽⁰⁾ fixed at {strength:.3g}": f"{rigid.y1:.{digits}f}",
            f"y⁽¹⁾, n⁽⁰⁾ in {varying.n0}": f"{bending.y1:.{digits}f}",
        }
        return Frame(drawn | dots, _story(rigid, bending, digits), numbers)

    controls = [slider, Steps("n", "Sample size n", sizes, size, color=DATA)]
    alt = (
        "Two sets of posteriors as the sample mean leaves the prior interval. The set with a "
        "fixed strength slides along and keeps its width. The set with an interval of "
        "strengths bends in the plane of strength and main parameter, and its band of "
        "distribution functions widens."
    )
    four = _panels(varying, means, theta_lim, strongest)
    return Explorer(frame, controls, four, alt=alt, second_still={"mean": means[1]})


def _mean_slider(priors: lk.PriorSet, start: float) -> Slider:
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
    return Slider("mean", model._words.mean.capitalize(), low, high, step, float(start), color=DATA)


def _shrinking_stroke(rigid: lk.PriorSet, whisker: float) -> dict[str, Vertices]:
    """One strength makes a short upright stroke. Show it before and after, and its way between."""
    n0, n1, ends = rigid.n0.lower, rigid.n1.lower, list(rigid.y1)
    strengths = np.geomspace(n0, n1, 15)
    way = (y + (rigid.total / rigid.n - y) * (1 - n0 / strengths) for y in rigid.y0)
    return {
        "fixed way": band(strengths, *way),
        "fixed set": join(curve(n0, list(rigid.y0)), curve(n1, ends)),
        "fixed ends": segments(n1 - whisker, ends, n1 + whisker, ends),
    }


def _story(rigid: lk.PriorSet, bending: lk.PriorSet, digits: int) -> str:
    fixed, varying = (f"{priors.y1.width:.{digits}f}" for priors in (rigid, bending))
    side, mean = sets.side_of_mean(bending), bending.total / bending.n
    # Counts cannot reach every position of the slider, so say which mean is drawn.
    shown = f"{mean:.{figures([mean, *rigid.y0])}g}"
    place = f"The {rigid.model._words.mean}, {shown}, lies {side} the prior interval {rigid.y0}."
    if side == "within" or not sets.is_box(bending):
        return (
            f"{place} The interval of y⁽¹⁾ is {fixed} wide with the fixed strength, "
            f"and {varying} with the interval of strengths."
        )
    return (
        f"{place} With the fixed strength, the interval of y⁽¹⁾ is still {fixed} wide. "
        f"With the interval of strengths it has widened to {varying}."
    )


def _panels(priors: lk.PriorSet, means: Limits, theta: Limits, strongest: float) -> list[Panel]:
    def no_conflict(ax: Axes) -> None:
        ax.axvspan(*priors.y0, color=PRIOR, alpha=0.12, linewidth=0)

    plane = {
        "sample mean": Line(DATA, TAU_BAR, width=1.5, style=":"),
        "varying set": Area(POSTERIOR, edge=1.4),
        "fixed way": Area(CONTRAST, opacity=0.15, edge=0.8, style=":"),
        "fixed set": Line(CONTRAST, "fixed", width=4),
        "fixed ends": Line(CONTRAST, width=1.6),
    }
    bands = {
        "varying band": Area(POSTERIOR, "strength varies", edge=1.4),
        "fixed band": Area(CONTRAST, "fixed", edge=1.2, hatch="/////"),
    }
    bounds = {
        "varying bounds": Area(POSTERIOR, edge=1),
        "fixed bounds": Area(CONTRAST, edge=1, hatch="/////"),
        "varying now": Line(POSTERIOR, width=3),
        "fixed now": Line(CONTRAST, width=6),
    }
    width = {
        "fixed width": Line(CONTRAST, style="--"),
        "varying width": Line(POSTERIOR),
        "fixed dot": Dots(CONTRAST, size=8, square=True),
        "varying dot": Dots(POSTERIOR, size=9),
    }
    margin, names = 0.03 * (means[1] - means[0]), priors.model._words
    heights, xlabel = (means[0] - margin, means[1] + margin), f"{names.mean} {TAU_BAR}"
    strip: dict[str, Any] = {"setup": no_conflict, "size": _SIZE}
    first: dict[str, Any] = {"title": "Parameter sets", "setup": sets.shaded(priors)}
    second = {"title": "Distribution functions", "ylabel": "probability"}
    return [
        panels.parameter_plane(plane, strongest, heights, size=_SIZE, **first),
        panels.distribution_functions(bands, theta, names.theta, size=_SIZE, **second),
        Panel(bounds, means, heights, xlabel, Y1, title="Bounds", **strip),
        Panel(width, means, (0, margin), xlabel, f"width of {Y1}", title="Width", **strip),
    ]
