"""Intervals and point estimates, one to a row."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.distributions import Distribution, as_distribution
from lecturekit.distributions.foreign import is_scipy
from lecturekit.imprecise.base import DistributionSet
from lecturekit.intervals import Interval, Region
from lecturekit.plot import shapes, style

_BAR: dict[str, Any] = {"marker": "|", "lw": 4, "ms": 11, "mew": 1.5, "solid_capstyle": "butt"}
_DOT: dict[str, Any] = {"marker": "o"}


@style.styled()
def intervals(
    rows: Mapping[Any, Any],
    *,
    level: float = 0.95,
    points: Mapping[Any, float] | Sequence[float] | None = None,
    points_label: str = "",
    reference: float | None = None,
    reference_label: str = "",
    color: str | Sequence[str] = style.POSTERIOR,
    xlabel: str = style.THETA,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw labelled intervals, regions or numbers below each other.

    A distribution stands for its HPD region of this ``level``, and a set for its credible
    interval. An infinite end is an arrow. ``points`` adds a diamond to each row, or to the rows it
    names, and ``reference`` a vertical line. ``color`` is one colour, or one for each row.

    >>> d = lk.Beta(3, 9)
    >>> rows = {"HPD": d.hpd(), "central": d.central_interval()}
    >>> ax = lk.plot.intervals(rows, reference=0.5)
    """
    if not hasattr(rows, "items") or not len(rows):
        raise TypeError(f"rows must be a dictionary such as {{'a label': (0, 1)}}, not {rows!r}")
    pieces = {name: _pieces(value, level, f"the row {name!r}") for name, value in rows.items()}
    ax = style.axes(ax, title, height=1.25 + 0.36 * len(rows))
    colors = [color] * len(rows) if isinstance(color, str) else color
    given: Any = {} if points is None else points
    named = dict(given if hasattr(given, "keys") else zip(pieces, given, strict=True))
    if unknown := named.keys() - pieces.keys():
        raise ValueError(f"points must name rows, but there is no row {unknown.pop()!r}")
    known = [x for row in pieces.values() for piece in row for x in piece] + [*named.values()]
    known = [x for x in (*known, reference) if x is not None and np.isfinite(x)] or [0]
    margin = 0.15 * (np.ptp(known) or abs(known[0]) or 1)
    for row, (parts, shade) in enumerate(zip(pieces.values(), colors, strict=True)):
        for piece in parts:
            ends = np.clip(piece, min(known) - margin, max(known) + margin)
            look = _BAR if piece.width else _DOT
            ax.plot(ends, [row, row], color=shade, markevery=np.isfinite(piece), **look)
            for end, arrow in compress(zip(ends, "<>", strict=True), np.isinf(piece)):
                ax.scatter(end, row, 170, shade, marker=arrow, zorder=3)
    if named:
        heights = [list(pieces).index(name) for name in named]
        label = style.text(points_label)
        ax.plot(list(named.values()), heights, "D", color=style.CONTRAST, mec="w", label=label)
    if reference is not None:
        ax.axvline(reference, color=style.DATA, linestyle=":", label=style.text(reference_label))
    ax.set_yticks(range(len(rows)), [style.text(name) for name in pieces])
    without_left_axis(ax).grid(axis="x", color=style.GREY, alpha=0.2)
    return style.finish(ax, xlabel=xlabel, ylim=(len(rows) - 0.4, -0.6), axisbelow=True)


def without_left_axis(ax: Axes) -> Axes:
    """The axes, with nothing on their left but the names of the rows."""
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    return ax


def _pieces(value: Any, level: float, name: str) -> Sequence[Interval]:
    """What a row shows, with a number as an interval of width 0."""
    if isinstance(value, DistributionSet):
        return [value.credible_interval(level)]
    if isinstance(value, Distribution) or is_scipy(value):
        return shapes.region(as_distribution(value, name), level)
    if isinstance(value, Region):
        return value
    ends = check.vector(value, name, finite=False)
    check.require(len(ends) in (1, 2), len(ends), f"the count of numbers in {name}", "be 1 or 2")
    return [Interval(ends[0], ends[-1])]
