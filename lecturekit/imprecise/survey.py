"""The search over all conjugate members, for quantities of which nothing is known.

An expectation can have several narrow peaks, but none narrower than the members themselves. So
the grid is spaced by their spread: along the two sides, and across the region at several n0.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.imprecise.base import stacked
from lecturekit.imprecise.box import Box
from lecturekit.models.families import inner_point
from lecturekit.numerics.extremes import SupportGrid, limit
from lecturekit.numerics.functions import Function, UserFunction
from lecturekit.numerics.search import Array, Mask, Rows, improve, is_peak

# Takes flat arrays of n0 and y0, and gives a row of quantities for each member.
Quantities = Callable[[Array, Array], Array]

# Across the region; the points just inside each end reveal a peak in the last cell.
_SHARES = np.r_[0, 1e-6, 1e-3, np.arange(1, 6) / 6, 1 - 1e-3, 1 - 1e-6, 1]
_NOISE = 1e-10  # of a quantity, relative to its size
_BATCH = 128  # members at once: those further apart would share no panels
_DEPTHS = 2.0 ** -np.array([10, 16, 22, 28])  # of members that approach an end, in observations


class Survey:
    """The maximum of each sign × quantity (`best`), and the `n0` and `y0` that attain it.

    If the quantities are the expectations of an `integrand`, many members can be passed over.
    """

    def __init__(
        self, box: Box, f: Quantities, signs: Sequence[int], integrand: Function | None = None
    ) -> None:
        self._box, self._f, self._signs, self._integrand = box, f, signs, integrand
        self.best = self.n0 = self.y0 = self._size = np.empty(0)
        least, most = box.shape.n0
        if not box.shape.y0.width or least == most:
            self._curves(np.array([least] * (least == most)), sides=int(least < most))
            return
        span = np.log(most / least)
        inner = np.linspace(0, 1, max(4, int(1.5 * span) + 1) + 1)[1:-1]
        strengths = np.r_[least, least * np.exp(span * np.r_[1e-3, inner, 1 - 1e-3]), most]
        heights, shares = (part[2:] for part in self._curves(strengths, sides=2))

        # A peak away from all edges shows as a row whose top is higher than its neighbours' tops.
        inside = (shares > 0) & (shares < 1)
        left, column = np.nonzero(is_peak(heights) & (inside[:-2] | inside[1:-1] | inside[2:]))
        triple = left[:, None] + np.arange(3)
        x, y = strengths[triple], heights[triple, column[:, None]]

        def row_tops(n0: Array, columns: Rows) -> Array:
            return _own_columns(self._curves(n0.ravel(), sides=0)[0], n0.shape, columns)

        improve(row_tops, column, x, y, self.best.copy(), self.n0.copy(), _NOISE * self._size)

    def _curves(self, strengths: Array, sides: int) -> tuple[Array, Array]:
        """Maxima along so many sides, and then across these rows; and where. [curve][quantity]"""
        shape, fixed = self._box.shape, np.r_[np.arange(sides), strengths]

        def member(curve: Rows, x: Array) -> tuple[Array, Array]:
            on_side = curve < sides
            n0 = np.where(on_side, x, fixed[curve])
            return n0, shape.y0_at(n0, np.where(on_side, fixed[curve], x))

        knots = shape.knots()
        if not shape.is_curved and len(knots) > 1:
            knots = np.delete(knots, [1, -2])  # too near to the ends to differ by more than noise
        grids = [knots] * sides + [_SHARES if shape.y0.width else _SHARES[:1]] * len(strengths)
        curve = np.repeat(np.arange(len(grids)), [len(grid) for grid in grids])
        coarse = np.concatenate(grids)
        curve, x = self._box.spaced(member, curve, coarse)
        if self._integrand and len(x) > len(coarse) + _BATCH:
            keep = np.isin(x, coarse) | _sees_a_turn(
                self._box.members(*member(curve, x)), self._integrand
            )
            curve, x = curve[keep], x[keep]
        scan = self._evaluate(*member(curve, x))
        count = scan.shape[1]

        best = np.maximum.reduceat(scan, np.searchsorted(curve, np.arange(len(grids))))
        where = np.empty_like(best)
        point, column = np.nonzero(scan == best[curve])
        where[curve[point], column] = x[point]

        def values(x: Array, rows: Rows) -> Array:
            curves = np.broadcast_to(rows // count, x.shape).ravel()
            return _own_columns(self._evaluate(*member(curves, x.ravel())), x.shape, rows % count)

        left, column = np.nonzero(is_peak(scan) & (curve[:-2] == curve[2:])[:, None])
        triple, rows = left[:, None] + np.arange(3), curve[left] * count + column
        y, noise = scan[triple, column[:, None]], np.tile(_NOISE * self._size, len(grids))
        improve(values, rows, x[triple], y, best.reshape(-1), where.reshape(-1), noise)
        return best, where

    def _evaluate(self, n0: Array, y0: Array) -> Array:
        batches = np.array_split(np.arange(len(n0)), max(1, round(len(n0) / _BATCH)))
        values = np.concatenate([self._f(n0[batch], y0[batch]) for batch in batches])
        values = np.column_stack([sign * values for sign in self._signs])
        top, highest = values.argmax(axis=0), values.max(axis=0)
        if not self.best.size:
            self.best, self.n0, self.y0 = highest, n0[top], y0[top]
            # A typical size, which values that run off to infinity at an end do not distort.
            self._size = np.median(np.where(np.isfinite(values), np.abs(values), 0), axis=0)
            self._size = np.maximum(self._size, np.where(np.isfinite(highest), np.abs(highest), 0))
        gained = highest > self.best + 1e-14 * self._size
        self.best[gained] = highest[gained]
        self.n0[gained], self.y0[gained] = n0[top[gained]], y0[top[gained]]
        return values


def _sees_a_turn(laws: Any, f: Function) -> Mask:
    """Whether one of the functions may change its direction within reach of each law.

    Where none does, the expectations are monotone too, and the grid can be coarse.
    """
    first, last = laws._ends
    left, right = laws._mean() + np.sqrt(laws._var()) * np.array([[-9], [9]])
    is_narrow = (left > first) & (right < last)
    if not is_narrow.any():
        return ~is_narrow
    knots = np.unique([left[is_narrow], right[is_narrow]])
    # Points that nearly coincide would differ by rounding alone, and seem to turn.
    knots = knots[np.diff(knots, prepend=-np.inf) > (right - left)[is_narrow].min() / 1000]
    knots = np.union1d(knots, np.clip(f.marks, *knots[[0, -1]]))
    turns = []
    for start in range(0, len(knots) - 1, _BATCH):
        some = knots[start : start + _BATCH + 2]  # batches overlap, so no turn lies between two
        theta = np.unique(np.linspace(some[:-1], some[1:], 16))
        directions = np.sign(np.diff(f(theta), axis=0))
        turns.append(theta[1:-1][(directions[1:] != directions[:-1]).any(axis=1)])
    below = np.searchsorted(np.sort(np.concatenate(turns)), [left, right])
    return ~is_narrow | (below[0] < below[1])


def _own_columns(values: Array, shape: tuple[int, ...], columns: Rows) -> Array:
    """From all quantities at each of a table's points, the one that the point's row is about."""
    return np.take_along_axis(values.reshape(*shape, -1), columns[..., None], axis=-1)[..., 0]


def expectations(box: Box, functions: Sequence[Function]) -> Quantities:
    """The members' expectations. One that has collapsed to an end of θ gives the limits there."""
    support, limits = tuple(box.model.parameter_space), np.empty((2, len(functions)))
    y0 = np.array(box.shape.y0)[box.sides_by_theta]
    for side in np.flatnonzero(box.collapses(box.shape.n0.upper, y0)).tolist():
        grid = SupportGrid(support, bulk=np.array([[0.4], [0.6]]))
        functions, limits[side] = zip(*(grid.continued(f, side) for f in functions), strict=True)
        _require_limit(limits[side], f"θ tends to {support[side]:g}")
    f = stacked(functions)

    def of_members(n0: Array, y0: Array) -> Array:
        collapsed, values = box.collapses(n0, y0), np.empty((len(n0), len(functions)))
        if collapsed.any():
            values[collapsed] = limits[1 * (point_masses(box, n0[collapsed], y0[collapsed]) > 0)]
        if not collapsed.all():
            values[~collapsed] = _expect(box.members(n0[~collapsed], y0[~collapsed]), f)
        return values

    return of_members


def _expect(laws: Any, f: Function) -> Array:
    try:
        return laws._expect(f)
    except ValueError:
        # An expectation may be too small to have six digits of its own, as when nearly all mass
        # lies at a root of f. For a bound it is enough to have them on the scale of f.
        size = np.median(np.abs(f(inner_point(laws))), axis=0) + 1e-280
        if not np.isfinite(size).all():
            raise
    shifted = laws._expect(Function(lambda theta: f(theta) + size, f))
    return np.where(np.abs(shifted - size) > 1e-12 * size, shifted - size, 0)


def point_masses(box: Box, n0: Array, y0: Array) -> Array:
    """The θ to which each of these members collapses: 0, 1 or inf."""
    return box.evaluate(lambda laws: laws._quantile(np.float64(0.5)), n0, y0).round()


def functional(box: Box, f: Callable[[Any], float]) -> Quantities:
    """A user's f(posterior). It sees true members only, never the limit at an end."""
    family = box.model.family
    of_parameters = UserFunction(lambda *parameters: f(family._of(*parameters)), "f")

    def of_laws(laws: Any) -> Array:
        parameters = np.broadcast_arrays(*laws._values())
        values = np.array(of_parameters(*parameters))
        for i in np.flatnonzero(np.isnan(values)):  # let f raise its own error
            law = family._of(*(parameter[i] for parameter in parameters))
            values[i] = check.number(f(law), f"the result of f for {law}", finite=False)
        return values

    def of_members(n0: Array, y0: Array) -> Array:
        at_end, values = box.at_end(y0), np.empty(len(n0))
        points = np.r_[np.flatnonzero(~at_end), np.tile(np.flatnonzero(at_end), len(_DEPTHS))]
        depths = np.r_[np.zeros((~at_end).sum()), np.repeat(_DEPTHS, at_end.sum())]
        found = of_laws(box.members(n0[points], y0[points], depths))
        values[~at_end] = found[depths == 0]
        approach = found[depths > 0].reshape(len(_DEPTHS), -1)
        values[at_end] = limit(approach)
        _require_limit(values, f"y0 tends to an end of {box.model.mean_space}")
        return values

    return of_members


def _require_limit(found: Array, when: str) -> None:
    if np.isnan(found).any():
        raise ValueError(
            f"f has no limit that can be found as {when}, which this set reaches; "
            "keep y0 strictly inside its range"
        )
