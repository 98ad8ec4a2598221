"""Global maxima of many functions of one variable at once.

A local optimiser stalls on the flat tails of a distribution function, and the corners of a box
miss optima on its edges. So we scan a grid and then narrow down every peak that it shows.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
# f(x, rows) evaluates function number rows[i] at the points x[i, :]; rows is a column.
Functions = Callable[[Array, Rows], Array]

_PROBES = np.array([1e-9, 1e-6, 1e-3])  # just inside each end, to reveal a peak in the last cell
# Trial points, as shares of the way from a guess to the left and the right end of its bracket.
_STEPS = np.array([-0.6, -0.25, -0.03, -0.001, 0.001, 0.03, 0.25, 0.6])
_ROUNDING = 4 * np.finfo(float).eps
_MAX_ROUNDS = 80


def linear_grid(lower: float, upper: float, cells: int = 8) -> Array:
    """Evenly spaced points from `lower` to `upper`, and a few just inside each end."""
    if lower == upper:
        return np.array([lower])
    probes = _PROBES * min(1, 100 / cells)
    fractions = np.concatenate([[0], probes, np.arange(1, cells) / cells, 1 - probes[::-1]])
    return np.append(lower + (upper - lower) * fractions, upper)


def log_grid(lower: float, upper: float, parts: int = 1) -> Array:
    """Like `linear_grid` on a log scale: steps of up to a factor of 1.4, each cut in `parts`."""
    span = np.log(upper) - np.log(lower)
    grid = np.exp(np.log(lower) + linear_grid(0, span, parts * max(6, int(3 * span) + 1)))
    grid[0], grid[-1] = lower, upper
    return grid


def through(grid: Array, points: Array) -> Array:
    """One copy of `grid` per point, with the nearest inner node moved onto that point."""
    grids = np.tile(grid, (len(points), 1))
    rows = np.flatnonzero((grid[0] < points) & (points < grid[-1]))
    if rows.size:
        nearest = 1 + np.abs(grid[1:-1] - points[rows, None]).argmin(axis=1)
        grids[rows, nearest] = points[rows]
    return grids


def maximise(
    f: Functions,
    grids: Array,
    rtol: float = 1e-9,
    noise: float = _ROUNDING,
    scan: Array | None = None,
) -> tuple[Array, Array]:
    """The maximum of each function, and where it is; function i is scanned on ``grids[i]``.

    A peak is narrowed down until its neighbours are within `rtol` of it, relative to its height
    or to the function's range, whichever is smaller. `noise` is the relative error of f itself,
    below which there is nothing to gain. `scan` holds the values on the grids, if they are known.
    """
    every = np.arange(len(grids))
    scan = f(grids, every[:, None]) if scan is None else scan
    top = scan.argmax(axis=1)
    best, where = scan[every, top], grids[every, top]
    rows, left = np.nonzero(is_peak(scan.T).T)
    if not rows.size:
        return best, where
    triple, lowest = (rows[:, None], left[:, None] + np.arange(3)), scan.min(axis=1)

    def is_open(rows: Rows, _x: Array, y: Array) -> Mask:
        height = np.abs(y[:, 1])
        return _drop(y) > rtol * np.minimum(height, y[:, 1] - lowest[rows]) + noise * height

    _climb(f, rows, grids[triple], scan[triple], is_open, best, where)
    return best, where


def value_range(f: Functions, grids: Array, rtol: float = 1e-9) -> tuple[Array, Array]:
    """The minimum and the maximum of each function, from one scan."""
    count = len(grids)
    scan, signs = f(grids, np.arange(count)[:, None]), np.repeat([-1.0, 1.0], count)
    grids, scan = np.concatenate([grids, grids]), np.concatenate([-scan, scan])
    best, _ = maximise(lambda x, rows: signs[rows] * f(x, rows % count), grids, rtol, scan=scan)
    return -best[:count], best[count:]


def is_peak(scan: Array) -> Mask:
    """Which inner points along the first axis are higher than their neighbours."""
    inner = scan[1:-1]
    return (inner > scan[:-2]) & (inner >= scan[2:]) & np.isfinite(inner)


def improve(
    f: Functions, rows: Rows, x: Array, y: Array, best: Array, where: Array, noise: Array
) -> None:
    """Narrow down the peaks that may beat `best`, and enter them there and in `where`.

    Peak i belongs to function ``rows[i]``, and is bracketed by the three points ``x[i]``, ``y[i]``.
    The grid must be so fine that a peak is concave. `noise` is each function's absolute error.
    """

    def is_open(rows: Rows, x: Array, y: Array) -> Mask:
        gaps = np.diff(x)
        gain = (np.abs(np.diff(y)) / gaps * gaps[:, ::-1]).max(axis=1)  # by extending a chord
        return (
            (gain > noise[rows]) & (y[:, 1] + 2 * gain > best[rows]) & (_drop(y) > noise[rows] / 8)
        )

    _climb(f, rows, x, y, is_open, best, where)


def subdivide(
    length: Callable[[Rows, Array, Array], Array], curve: Rows, x: Array, most: int
) -> tuple[Rows, Array] | None:
    """Add points to some grids until no step is much longer than 1; None if `most` will not do.

    The grids lie end to end in `x`, and `curve` says to which one each point belongs.
    """
    fresh = np.append(curve[:-1] == curve[1:], False)  # the step to the next point is unmeasured
    while fresh.any():
        steps, parts = np.flatnonzero(fresh), np.ones(len(x), dtype=int)
        lengths = length(curve[steps], x[steps], x[steps + 1])
        divisible = x[steps + 1] - x[steps] > 1e-13 * x[steps]
        parts[steps] = np.where(divisible & (lengths > 1.2), np.ceil(np.fmin(lengths, 16)), 1)
        if parts.sum() > most:
            return None
        origin = np.repeat(np.arange(len(x)), parts)
        share = (np.arange(len(origin)) - (np.cumsum(parts) - parts)[origin]) / parts[origin]
        curve, fresh = curve[origin], parts[origin] > 1
        x = x[origin] + share * np.diff(x, append=0)[origin]
    return curve, x


def climb_2d(
    f: Callable[[Array, Array], Array], first: Array, second: Array, noise: float
) -> float:
    """The maximum of f(u, v) over a box of positive u and v, for an f without thin ridges.

    From every fourth point of `first`, take in turn the best v for the present u and the best u
    for that v, each over its whole grid, until nothing is gained.
    """

    def best_replies(g: Callable[[Array, Array], Array], fixed: Array, grid: Array) -> Any:
        grids = np.tile(grid, (len(fixed), 1))
        values, replies = maximise(lambda x, rows: g(fixed[rows], x), grids, noise=noise)
        order = np.argsort(-values)  # of the climbs that meet, the highest goes on
        _, distinct = np.unique(np.round(3 * np.log(replies[order])), return_index=True)
        return values.max(), replies[order[distinct]]

    best, v = best_replies(f, np.append(first[:-1:4], first[-1]), second)
    for _ in range(_MAX_ROUNDS):
        _, u = best_replies(lambda v, u: f(u, v), v, first)
        previous, (best, v) = best, best_replies(f, u, second)
        if best <= previous + noise * abs(previous):
            return float(max(best, previous))
    return float(best)


def _drop(y: Array) -> Array:
    return y[:, 1] - np.minimum(y[:, 0], y[:, 2])


def _climb(
    f: Functions,
    rows: Rows,
    x: Array,
    y: Array,
    is_open: Callable[[Rows, Array, Array], Mask],
    best: Array,
    where: Array,
) -> None:
    """Narrow each bracket (left, highest, right) for as long as it is open."""
    for _ in range(_MAX_ROUNDS):
        unfinished = is_open(rows, x, y) & (x[:, 2] - x[:, 0] > 1e-14 * np.abs(x[:, 1]))
        if not unfinished.any():
            return
        rows = rows[unfinished]
        x, y = _narrow(f, rows, x[unfinished], y[unfinished])
        np.maximum.at(best, rows, y[:, 1])
        leading = y[:, 1] == best[rows]
        where[rows[leading]] = x[leading, 1]


def _narrow(f: Functions, rows: Rows, x: Array, y: Array) -> tuple[Array, Array]:
    """Try points around the top of the parabola through each bracket; keep the best three."""
    left, middle, right = x[:, :1], x[:, 1:2], x[:, 2:]
    with np.errstate(all="ignore"):
        rise = (y[:, 1:2] - y[:, :1]) / (middle - left)
        fall = (y[:, 1:2] - y[:, 2:]) / (right - middle)
        guess = (left + middle + (right - left) * (rise / (rise + fall))) / 2
    guess = np.where(np.isfinite(guess), guess, middle)
    trials = guess + np.where(_STEPS < 0, guess - left, right - guess) * _STEPS
    x, y = (
        np.concatenate([x, trials], axis=1),
        np.concatenate([y, f(trials, rows[:, None])], axis=1),
    )

    each = np.arange(len(x))[:, None]
    order = x.argsort(axis=1, kind="stable")
    top = 1 + y[each, order[:, 1:-1]].argmax(axis=1)
    on_plateau = (y == y.max(axis=1, keepdims=True)).sum(axis=1) > 3  # close the bracket there
    keep = order[each, top[:, None] + np.arange(-1, 2) * ~on_plateau[:, None]]
    return x[each, keep], y[each, keep]
