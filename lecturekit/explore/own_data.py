"""One data set, as the set of priors is moved and widened."""

import math
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Panel, Steps
from lecturekit.explore.shared import panels, sets
from lecturekit.explore.shared.words import decimals, parameter_name
from lecturekit.formatting import show
from lecturekit.imprecise import IDM, PriorSet
from lecturekit.intervals import Interval
from lecturekit.models import Poisson
from lecturekit.plot import geometry, shapes, style
from lecturekit.plot.curves import Limits


def own_data(
    priors: PriorSet | IDM | None = None,
    data: Any = None,
    *,
    event: Any = None,
    level: float = 0.95,
) -> Explorer:
    """Move and widen a set of priors, and see how much the conclusion from your data depends on it.

    Args:
        priors: A `PriorSet` of any model that is a box, or an `IDM`. It may have been updated
            already, for instance with ``n=`` and ``total=``. The default is the coal-mine example.
        data: Observations to add.
        event: For an `IDM`, the category or categories whose chance is shown.
        level: The probability of the HPD regions.

    >>> priors = lk.PriorSet(lk.Poisson(), n0=(1, 8), y0=(2, 3))
    >>> lk.explore.own_data(priors, [4, 7, 5, 6, 3, 5], level=0.9).at().numbers["90% HPD union"]
    '[2.49, 6.04]'
    """
    given, level = _after_data(priors, data, event), check.level(level)
    model, mean = given.model, sets.sample_mean(given, otherwise=0)
    centre, half = sum(given.y0) / 2, given.y0.width / 2
    centres, step = _centres(given)
    widening = _round_step(min(half or step, model.mean_space.width / 10))
    halves = [0, *(half + k * widening for k in (0, 1, 2))]
    strength = sets.fixed_strength(given, None)

    def updated(centre: float, half: float, n0: Any) -> PriorSet:
        y0 = np.clip([centre - half, centre + half], *model.mean_space)
        return PriorSet(model, n0=n0, y0=y0).update(n=given.n, total=given.total)

    far = (updated(c, halves[-1], 2 * given.n0.upper) for c in centres[[0, -1]])
    xlim = shapes.view(given, updated(centre, half, given.n0.lower / 2), *far)
    theta = np.union1d(np.linspace(*xlim, 90), np.linspace(*shapes.view(given), 60))
    digits = decimals(given.hpd_union(level).width)
    y_digits = decimals(given.y1.width or step)
    # Where θ is not the mean of τ, the read-out holds numbers on two scales.
    two_scales = model._words.estimate != model._words.mean
    of_y = f", on the scale of the {model._words.mean}" * two_scales
    of_theta = f", for {parameter_name(model)}" * two_scales

    @lru_cache(64)
    def alone(centre: float) -> Interval:
        return updated(centre, 0, strength).hpd_union(level)

    def frame(centre: float, half: float, least: float, most: float) -> Frame:
        after = updated(centre, half, sorted([least, most]))
        union = after.hpd_union(level)
        marks = {
            "priors": shapes.before_data(after).outline(2),
            "posteriors": after.outline(20),
            "band": shapes.cdf_band_outline(after, theta),
            "union": geometry.curve(list(union), -0.08),
            "alone": geometry.curve(list(alone(centre)), -0.17),
        }
        numbers = {
            "Conflict, pdc": f"{after.conflict():.{y_digits}f}",
            f"y⁽¹⁾{of_y}": f"{after.y1:z.{y_digits}f}",
            f"{100 * level:g}% HPD union{of_theta}": f"{union:z.{digits}f}",
            f"HPD of the single prior{of_theta}": f"{alone(centre):z.{digits}f}",
        }
        ratio = union.width / alone(centre).width if alone(centre).width else 1
        place = sets.side_of_mean(after)
        text = (
            f"With n = {after.n:,}, the {model._words.mean} is {mean:z.{y_digits}f}, {place} "
            f"the prior interval {after.y0}. The union for the strengths {after.n0} is {ratio:.1f} "
            f"times as long as the interval of the single prior with the strength "
            f"{show(strength, 3)}."
        )
        return Frame(marks, text, numbers)

    least, most = given.n0
    controls = [
        Steps("centre", "Centre of y⁽⁰⁾", centres, centre, color=style.PRIOR),
        Steps("half", "Give or take", halves, half, color=style.PRIOR),
        Steps("least", "Least strength", [least / 2, 2 * least], least, color=style.PRIOR),
        Steps("most", "Greatest strength", [most / 2, 2 * most], most, color=style.PRIOR),
    ]
    alt = (
        "The set of priors and its posteriors in the plane of strength and main parameter, beside "
        "the band of posterior distribution functions, the union of their HPD regions, and the "
        "HPD region of a single prior."
    )
    nearest = centres[abs(centres - mean).argmin()]
    return Explorer(
        frame, controls, _panels(given, xlim, step), alt=alt, second_still={"centre": nearest}
    )


def _after_data(priors: PriorSet | IDM | None, data: Any, event: Any) -> PriorSet:
    if priors is None and data is None and event is None:
        return PriorSet(Poisson(), n0=(2, 40), y0=(2.6, 3.7)).update(n=10, total=10)
    if not isinstance(priors, PriorSet | IDM):
        raise TypeError(f"priors must be a PriorSet or an IDM, not {priors!r}")
    if isinstance(priors, IDM) == (event is None):
        raise ValueError("give event= with an IDM, and only then: the category to show, or a list")
    after = priors if data is None else priors.update(data)
    if not (after.n or (isinstance(after, PriorSet) and after.total)):
        raise ValueError("there are no observations: pass data, or priors.update(...)")
    after = after.marginal(event) if isinstance(after, IDM) else after
    if not sets.is_box(after):
        raise ValueError(
            "own_data moves and widens a box, so priors needs one range of y0 for all strengths; "
            "lk.explore.conflict takes other shapes"
        )
    return after


def _centres(given: PriorSet) -> tuple[np.ndarray, float]:
    """Centres for y0 in round steps, out to beyond the sample mean, and the step."""
    centre, space = sum(given.y0) / 2, given.model.mean_space
    reach = max(given.y0.width, abs(given.total / given.n - centre))
    reach = reach or given.model._likely_means(given.y0).width / 8 or 1
    step = _round_step(min(reach, space.width / 2) / 3)
    centres = centre + step * np.arange(-5, 6)
    inside = (centres > space.lower + step / 9) & (centres < space.upper - step / 9)
    return centres[inside | (centres == centre)], step


def _round_step(size: float) -> float:
    """The nearest of 1, 2 and 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(size))
    return power * min((1, 2, 5, 10), key=lambda digit: abs(math.log(digit * power / size)))


def _panels(given: PriorSet, xlim: Limits, margin: float) -> list[Panel]:
    mean = given.total / given.n
    plane = {
        "priors": Area(style.PRIOR, "priors", edge=1.4, style="--"),
        "posteriors": Area(style.POSTERIOR, "posteriors", edge=1.4),
    }
    band = {
        "band": Area(style.POSTERIOR, edge=1.4),
        "union": Line(style.POSTERIOR, "HPD union", width=6, overflow=True),
        "alone": Line(style.CONTRAST, "single prior", width=2.5, overflow=True),
    }
    ylim = (min(mean, given.y0.lower) - margin, max(mean, given.y0.upper) + margin)
    line = partial(Axes.axhline, y=mean, color=style.DATA, ls=":", label=given.model._words.mean)
    return [
        panels.parameter_plane(plane, 2 * given.n0.upper + given.n, ylim, setup=line),
        panels.distribution_functions(band, xlim, given.model._words.theta, ylim=(-0.24, 1.02)),
    ]
