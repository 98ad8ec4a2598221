"""The set of posterior parameters, observation by observation."""

from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit import labels
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Observations, Panel
from lecturekit.explore.shared import panels, sets, words
from lecturekit.plot.geometry import band, curve
from lecturekit.plot.style import DATA, POSTERIOR, PRIOR, Y1, literal

# Invented: five readings as expected, five near 8, and thirty a little above 3.
_READINGS = (
    *(3.4, 3.9, 2.9, 4.1, 3.2),
    *(7.6, 8.5, 7.2, 8.8, 7.9),
    *(3.6, 2.5, 3.9, 3.1, 2.2, 3.4, 4.3, 2.8, 3.0, 3.7, 1.9, 3.3, 4.0, 2.6, 3.2),
    *(3.5, 2.4, 3.8, 2.9, 3.1, 4.4, 2.3, 3.0, 3.6, 2.7, 3.3, 3.9, 2.1, 3.4, 3.1),
)


def sequential_conflict(
    priors: lk.PriorSet | None = None, data: Any = None, *, start: int = 10
) -> Explorer:
    r"""Step through a series, and watch the posterior set bend under conflict and recover.

    With the prior's weight between :math:`\underline{w}` and :math:`\overline{w}`, conflict adds
    :math:`(\overline{w} - \underline{w}) \operatorname{pdc}` to the imprecision.

    Args:
        priors: A set that has seen no data. The default is the book's normal example, with y0 in
            [3, 4] and n0 in [1, 25].
        data: Up to 2,000 observations, in their order. The default is an invented series of
            readings. A pandas Series with rising labels, such as years, is shown by them.
        start: How many of them have been seen at first.

    >>> own = lk.PriorSet(lk.Poisson(), n0=(1, 8), y0=(2, 3))
    >>> lk.explore.sequential_conflict(own, [4, 7, 5, 6]).at().numbers["Conflict, pdc"]
    '2.50'
    """
    data = _READINGS if priors is None and data is None else data
    priors = sets.given_or_example(priors, n0=(1, 25))
    if priors.n or priors.total:
        raise ValueError(f"priors has seen {priors.n} observations; pass them as data instead")
    if not (priors.n0.width or priors.y0.width):
        raise ValueError("priors holds a single prior; give n0 or y0 as a pair (lower, upper)")
    series = [] if data is None else labels.observations(data, "data").tolist()
    if not priors.update(series).n:
        raise ValueError("data must hold the observations to step through")
    names, start = _names(data), check.whole(start, "start")
    label = "Observations up to" if names else "Observations seen"
    control = Observations("seen", label, series, start, names=names, color=DATA)

    history = list(accumulate(series, lambda before, x: before.update([x]), initial=priors))
    steps = np.arange(len(history))
    lower, upper = np.transpose([tuple(after.y1) for after in history])
    totals = np.array([after.total for after in history])
    statistics, means = np.diff(totals), totals[1:] / steps[1:]
    # Without conflict only the strongest priors count.
    calm = priors.y0.width * priors.n0.upper / (priors.n0.upper + steps)
    strongest, is_box = history[-1].n1.upper, sets.is_box(priors)

    def frame(seen: tuple[float, ...]) -> Frame:
        n = len(seen)
        after, width, so_far = history[n], upper[n] - lower[n], slice(n + 1)
        shapes = {
            "set": after.outline(30),
            "mean": curve([0, strongest], means[n - 1]) if n else None,
            "range": band(steps[so_far], lower[so_far], upper[so_far]),
            "readings": curve(steps[1 : n + 1], statistics[:n]),
            "running mean": curve(steps[1 : n + 1], means[:n]),
        }
        digits = max(words.decimals((upper - lower).max()), words.decimals(width, figures=1))
        values = {"Conflict, pdc": after.conflict(), "y⁽¹⁾": after.y1, "Imprecision": width}
        if is_box:
            values["Of this, from conflict"] = max(0, width - calm[n])
        text = _story(after, f"up to {names[n - 1]}" if names else "so far", digits, is_box)
        return Frame(shapes, text, {name: f"{value:.{digits}f}" for name, value in values.items()})

    def prior_strip(ax: Axes) -> None:
        ax.axhspan(*priors.y0, color=PRIOR, alpha=0.12, linewidth=0, label="prior interval")
        ax.locator_params(axis="x", integer=True)
        if names:
            room = max(2, 30 // (2 + max(map(len, names))))  # for so many names
            every = -(-len(names) // room)
            ax.set_xticks(steps[1::every], map(literal, names[::every]))

    mean = Line(DATA, priors.model._words.mean, width=1.5, style=":")
    plane = {"set": Area(POSTERIOR, "posteriors", edge=1.4), "mean": mean}
    course = {
        "readings": Dots(DATA, r"data $\tau(x_i)$", size=4 if len(series) < 200 else 1.5),
        "range": Area(POSTERIOR, f"range of {Y1}", edge=1),
        "running mean": mean,
    }
    heights = np.concatenate([statistics, list(priors.y0)])
    margin = 0.05 * (np.ptp(heights) or 1)
    xlim, ylim = (0, 1.02 * len(series)), (heights.min() - margin, heights.max() + margin)
    left = panels.parameter_plane(plane, strongest, ylim, setup=sets.shaded(priors))
    right = Panel(course, xlim, ylim, label.lower(), "main parameter $y$", setup=prior_strip)
    alt = (
        "The set of posterior parameters, a spotlight while the sample mean lies in the prior "
        "interval and a banana while it lies outside. Beside it, the observations so far and the "
        "range of estimates, which widens under conflict."
    )
    return Explorer(frame, [control], [left, right], alt=alt, second_still={"seen": control.data})


def _names(data: Any) -> list[str]:
    """The labels of a pandas Series that runs along them, such as years."""
    index: Any = getattr(data, "index", None)
    if not getattr(index, "is_monotonic_increasing", False) or index[0] == 0:
        return []
    return [name.removesuffix(".0") for name in index.astype(str)]


def _story(after: lk.PriorSet, up_to: str, digits: int, is_box: bool) -> str:
    if not after.n:
        return "Nothing has been observed yet, so the posterior set is the prior set."
    place = sets.side_of_mean(after)
    where = f"{place} the prior interval {after.y0}"
    shape = "spotlight" if place == "within" else "banana"
    if not after.y0.width:
        where, shape = f"against the prior guess {after.y0.lower:.{digits}f}", "curve"
    elif not after.n0.width:
        shape = "single slice"
    text = f"The mean {up_to} is {after.total / after.n:.{digits}f}, {where}."
    return f"{text} The posterior set is a {shape}." if is_box else text
