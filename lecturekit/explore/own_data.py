"""One data set, as the set of priors is moved and widened."""

import math
import re
import unicodedata
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Steps
from lecturekit.explore.shared import panels, sets, words
from lecturekit.formatting import show
from lecturekit.plot import geometry, shapes
from lecturekit.plot.style import CONTRAST, DATA, POSTERIOR, PRIOR


def own_data(
    priors: lk.PriorSet | lk.IDM | None = None,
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
    model, names, mean = given.model, given.model._words, sets.sample_mean(given, otherwise=0)
    centre, half, (least, most) = sum(given.y0) / 2, given.y0.width / 2, given.n0
    centres, step = _centres(given)
    widening = _round_step(min(half or step, model.mean_space.width / 10))
    halves = [0, *(half + k * widening for k in (0, 1, 2))]
    strength = sets.fixed_strength(given.n0)

    def updated(centre: float, half: float, n0: Any) -> lk.PriorSet:
        y0 = np.clip([centre - half, centre + half], *model.mean_space)
        return lk.PriorSet(model, n0=n0, y0=y0).update(n=given.n, total=given.total)

    alone = cache(lambda centre: updated(centre, 0, strength).hpd_union(level))
    far = (updated(c, halves[-1], 2 * most) for c in centres[[0, -1]])
    xlim = shapes.view(given, updated(centre, half, least / 2), *far)
    theta = np.union1d(np.linspace(*xlim, 90), np.linspace(*shapes.view(given), 60))
    digits = words.decimals(given.hpd_union(level).width)
    y_digits = words.decimals(given.y1.width or step)
    # Where θ is not the mean of τ, the read-out holds numbers on two scales.
    of_y = f", on the scale of the {names.mean}" * (names.estimate != names.mean)
    of_theta = of_y and f", for {_plain(names.theta)}"

    def frame(centre: float, half: float, least: float, most: float) -> Frame:
        after = updated(centre, half, sorted([least, most]))
        union, single = after.hpd_union(level), alone(centre)
        drawn = {
            "priors": shapes.before_data(after).outline(2),
            "posteriors": after.outline(20),
            "band": geometry.band(theta, *after.cdf(theta)),
            "union": geometry.curve(list(union), -0.08),
            "alone": geometry.curve(list(single), -0.17),
        }
        numbers = {
            "Conflict, pdc": f"{after.conflict():.{y_digits}f}",
            f"y⁽¹⁾{of_y}": f"{after.y1:z.{y_digits}f}",
            f"{100 * level:g}% HPD union{of_theta}": f"{union:z.{digits}f}",
            f"HPD of the single prior{of_theta}": f"{single:z.{digits}f}",
        }
        place, ratio = sets.side_of_mean(after), union.width / single.width if single.width else 1
        text = (
            f"With n = {after.n:,}, the {names.mean} is {mean:z.{y_digits}f}, {place} the prior "
            f"interval {after.y0}. The union for the strengths {after.n0} is {ratio:.1f} times as "
            f"long as the interval of the single prior with the strength {show(strength, 3)}."
        )
        return Frame(drawn, text, numbers)

    plane = {
        "priors": Area(PRIOR, "priors", edge=1.4, style="--"),
        "posteriors": Area(POSTERIOR, "posteriors", edge=1.4),
    }
    band = {
        "band": Area(POSTERIOR, edge=1.4),
        "union": Line(POSTERIOR, "HPD union", width=6, overflow=True),
        "alone": Line(CONTRAST, "single prior", width=2.5, overflow=True),
    }
    ylim = (min(mean, given.y0.lower) - step, max(mean, given.y0.upper) + step)
    line = partial(Axes.axhline, y=mean, color=DATA, ls=":", label=names.mean)
    left = panels.parameter_plane(plane, 2 * most + given.n, ylim, setup=line)
    right = panels.distribution_functions(band, xlim, names.theta, ylim=(-0.24, 1.02))
    controls = [
        Steps("centre", "Centre of y⁽⁰⁾", centres, centre, color=PRIOR),
        Steps("half", "Give or take", halves, half, color=PRIOR),
        Steps("least", "Least strength", [least / 2, 2 * least], least, color=PRIOR),
        Steps("most", "Greatest strength", [most / 2, 2 * most], most, color=PRIOR),
    ]
    alt = (
        "The set of priors and its posteriors in the plane of strength and main parameter, beside "
        "the band of posterior distribution functions, the union of their HPD regions, and the "
        "HPD region of a single prior."
    )
    nearest = centres[abs(centres - mean).argmin()]
    return Explorer(frame, controls, [left, right], alt=alt, second_still={"centre": nearest})


def _after_data(priors: lk.PriorSet | lk.IDM | None, data: Any, event: Any) -> lk.PriorSet:
    if priors is None and data is None and event is None:
        return lk.PriorSet(lk.Poisson(), n0=(2, 40), y0=(2.6, 3.7)).update(n=10, total=10)
    if not isinstance(priors, lk.PriorSet | lk.IDM):
        raise TypeError(f"priors must be a PriorSet or an IDM, not {priors!r}")
    if isinstance(priors, lk.IDM) == (event is None):
        raise ValueError("give event= with an IDM, and only then: the category to show, or a list")
    after = priors if data is None else priors.update(data)
    after = after.marginal(event) if isinstance(after, lk.IDM) else after
    if not (after.n or after.total):
        raise ValueError("there are no observations: pass data, or priors.update(...)")
    if not sets.is_box(after):
        raise ValueError(
            "own_data moves and widens a box, so priors needs one range of y0 for all strengths; "
            "lk.explore.conflict takes other shapes"
        )
    return after


def _centres(given: lk.PriorSet) -> tuple[np.ndarray, float]:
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


def _plain(label: str) -> str:
    """An axis label as plain text, such as "rate λ"."""
    label = label.replace("$", "").replace("^2", "²").replace(r"\lambda", "λ")
    return re.sub(r"\\(\w+)", lambda m: unicodedata.lookup(f"greek small letter {m[1]}"), label)
