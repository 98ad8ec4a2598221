"""The region of (n0, y0) that makes a set of conjugate priors: a rectangle, or another shape."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.formatting import latex_number, show
from lecturekit.immutable import Immutable
from lecturekit.intervals import Interval
from lecturekit.numerics.search import Array, log_grid, value_range
from lecturekit.validation import Numbers, Result

_NODES = (1 - np.cos(np.linspace(0, np.pi, 9))) / 2  # Chebyshev's, for one piece of a side
_OTHERS = np.array([np.delete(_NODES, i) for i in range(len(_NODES))])
_SCAN = 1001  # strengths on a linear scale, and again on a logarithmic one
_TOLERANCE = 1e-10
_MAX_PIECES = 10_000


class Rectangle(Immutable):
    """The same range of y0 for every n0."""

    _fields: ClassVar[tuple[str, ...]] = ("n0", "y0")
    is_curved: ClassVar[bool] = False
    n0: Interval
    y0: Interval

    def __init__(self, n0: Interval, y0: Interval) -> None:
        self._set(n0=n0, y0=y0)

    def knots(self, parts: int = 1) -> Array:
        """Strengths between which the sides hold no surprise; more `parts` give a finer grid."""
        return log_grid(self.n0.lower, self.n0.upper, parts)

    def sides(self, n0: Numbers) -> tuple[Result, Result]:
        """The lowest and the highest y0 at these strengths."""
        return self.y0.lower, self.y0.upper

    def y0_at(self, n0: Numbers, share: Numbers) -> Result:
        """The y0 that lies this share of the way from the lower side to the upper one."""
        lower, upper = self.sides(n0)
        return np.where(share == 1, upper, lower + share * (upper - lower))

    def range_of(self, f: Callable[[Array, Array], Array]) -> tuple[float, float]:
        """The range of an f(n0, y0) that is monotone in y0, and in n0 for a fixed y0."""
        corners = f(np.array([*self.n0])[:, None], np.array([*self.y0]))
        return corners.min(), corners.max()

    def __repr__(self) -> str:
        return f"n0={show_range(self.n0)}, y0={show_range(self.y0)}"

    def _latex(self) -> str:
        return latex_range("n^{(0)}", self.n0) + r",\ " + latex_range("y^{(0)}", self.y0)


class Curved(Rectangle):
    """A range of y0 that is a function of n0. The attribute `y0` is the range over all n0.

    The function is copied into polynomial pieces, which are halved until they fit, and so close
    in on a kink or a jump. It is never called again: the shape stays as it is, even if a variable
    that the function uses is changed later.
    """

    _fields = ("n0", "_edges", "_samples")
    is_curved = True
    _edges: Array
    _samples: Array  # [piece][node][side]
    _allowed: Interval

    def __init__(self, n0: Interval, f: Callable[[float], ArrayLike], allowed: Interval) -> None:
        edges, samples = _pieces(lambda strengths: _read_sides(f, strengths, allowed), n0)
        self._set(n0=n0, _edges=edges, _samples=samples, _allowed=allowed)
        self._set(y0=Interval(*self.range_of(lambda _, y0: y0)))

    def range_of(self, f: Callable[[Array, Array], Array]) -> tuple[float, float]:
        grids = np.tile(self.knots(), (2, 1))
        least, most = value_range(lambda n0, side: f(n0, self.y0_at(n0, side)), grids, rtol=1e-13)
        return least.min() + 0.0, most.max() + 0.0

    def knots(self, parts: int = 1) -> Array:
        grid = np.union1d(super().knots(parts), self._edges)
        return grid[np.append(np.diff(grid) > 1e-13 * grid[1:], True)]

    def sides(self, n0: Numbers) -> tuple[Result, Result]:
        values = np.clip(_interpolate(self._edges, self._samples, n0), *self._allowed)
        return values.min(axis=-1), values[..., 1]

    def __repr__(self) -> str:
        return f"n0={show_range(self.n0)}, y0=<a function of n0, within {self.y0}>"

    def _latex(self) -> str:
        guesses = rf"y^{{(0)}} \in \mathcal{{Y}}(n^{{(0)}}) \subseteq {self.y0._latex()}"
        return latex_range("n^{(0)}", self.n0) + r",\ " + guesses


def _read_sides(f: Callable[[float], ArrayLike], strengths: Array, allowed: Interval) -> Array:
    """The ends that f gives, along a new last axis."""
    with np.errstate(all="ignore"):
        given = [f(n0) for n0 in strengths.ravel().tolist()]
    try:
        ends = np.array(given, dtype=float).reshape(len(given), -1)
    except (TypeError, ValueError):
        ends = np.empty((0, 0))
    if ends.shape[1] not in (1, 2) or not np.isfinite(ends).all():
        named = zip(given, (f"y0({show(n0)})" for n0 in strengths.flat), strict=True)
        ends = np.array([tuple(read_range(value, name)) for value, name in named])
    ends = ends[:, [0, -1]]
    # Sides that meet at a tip, or touch an end of the mean space, may cross it by rounding.
    nearest, slack = np.sort(ends.clip(*allowed)), 1e-14 * np.abs(ends).max()
    for wrong in np.flatnonzero((np.abs(ends - nearest) > slack).any(axis=1))[:1]:
        raise ValueError(
            f"y0 must give a pair (lower, upper) in {allowed} with the smaller end first, "
            f"but y0({show(strengths.flat[wrong])}) is {show(ends[wrong], 15)}"
        )
    return nearest.reshape(*strengths.shape, 2)


def _pieces(sides: Callable[[Array], Array], n0: Interval) -> tuple[Array, Array]:
    """The edges of pieces on which polynomials fit the sides, and the values at their nodes."""

    def points(left: Array, right: Array, shares: Array) -> Array:
        return np.where(
            shares == 1, right[:, None], left[:, None] + (right - left)[:, None] * shares
        )

    scan = np.r_[np.linspace(*n0, _SCAN), np.geomspace(*n0, _SCAN)].clip(*n0)
    scanned = sides(scan)
    edges, samples = np.array([*n0]), np.empty((1, len(_NODES), 2))
    fresh, floor = np.array([0]), 1e-4 * np.abs(scanned).max()
    while fresh.size:
        left, right = edges[fresh], edges[fresh + 1]
        samples[fresh] = sides(points(left, right, _NODES))
        trials = points(left, right, np.array([0.01, 0.4, 0.99])).ravel()
        x, y = np.r_[scan, trials], np.r_[scanned, sides(trials)]
        piece, widths = _piece(edges, x), np.diff(edges)
        rounding = 1e-14 * np.ptp(samples, axis=1) * (edges[1:] / widths)[:, None]  # of n0
        slack = _TOLERANCE * np.maximum(np.abs(y), floor) + rounding[piece]
        misfits = np.unique(
            piece[(np.abs(_interpolate(edges, samples, x) - y) > slack).any(axis=1)]
        )
        misfits = misfits[widths[misfits] > 1e-12 * edges[misfits]]
        if len(samples) + len(misfits) > _MAX_PIECES:
            raise ValueError(
                f"y0 is too rough a function of n0: {_MAX_PIECES:,} smooth pieces do not describe "
                "it; it must give the same pair whenever it is called with the same n0"
            )
        edges = np.insert(edges, misfits + 1, edges[misfits] + widths[misfits] / 2)
        samples = np.insert(samples, misfits, 0, axis=0)
        fresh = ((misfits + np.arange(len(misfits)))[:, None] + [0, 1]).ravel()
    # What is left around a jump is a step, over which a polynomial would overshoot.
    steps = np.diff(edges) <= 1e-12 * edges[:-1]
    samples[steps] = (
        samples[steps, :1] + (samples[steps, -1:] - samples[steps, :1]) * _NODES[:, None]
    )
    return edges, samples


def _piece(edges: Array, x: Numbers) -> Result:
    return np.searchsorted(edges[1:-1], x, side="right")


def _interpolate(edges: Array, samples: Array, x: Numbers) -> Array:
    """Lagrange's polynomial, written so that a constant and the ends of a piece are exact."""
    piece = _piece(edges, x)
    t = np.asarray((x - edges[piece]) / (edges[piece + 1] - edges[piece]))
    basis = np.prod((t[..., None, None] - _OTHERS) / (_NODES[:, None] - _OTHERS), axis=-1)
    nearer = samples[piece, np.where(t < 0.5, 0, -1)]
    return nearer + np.einsum("...n,...ns->...s", basis, samples[piece] - nearer[..., None, :])


def read_shape(
    n0: ArrayLike, y0: ArrayLike | Callable[[float], ArrayLike], allowed: Interval
) -> Rectangle:
    """The arguments n0 and y0 of a set whose y0 must lie in `allowed`."""
    strength = read_strength(n0)
    if not callable(y0):
        return Rectangle(strength, read_range(y0, "y0"))
    if strength.width:
        return Curved(strength, y0, allowed)
    return Rectangle(strength, Interval(*_read_sides(y0, np.array(strength.lower), allowed)))


def read_range(value: ArrayLike, name: str) -> Interval:
    """A number or a pair as an Interval."""
    ends = check.vector(value, name).tolist()
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        raise ValueError(
            f"{name} must be a number or a pair (lower, upper) with the smaller end first, "
            f"but got {show(ends, 15)}"
        )
    return Interval(ends[0], ends[-1])


def read_strength(n0: ArrayLike) -> Interval:
    """The argument n0 as an Interval."""
    strength = read_range(n0, "n0")
    check.positive(strength.lower, "n0")
    return strength


def show_range(values: Interval) -> str:
    """An Interval as one would type it: a number or a pair."""
    lower, upper = map(show, values)
    return lower if values.lower == values.upper else f"({lower}, {upper})"


def latex_range(symbol: str, values: Interval) -> str:
    """The statement that `symbol` lies in `values`, or equals its only point."""
    if values.lower == values.upper:
        return f"{symbol} = {latex_number(values.lower)}"
    return rf"{symbol} \in {values._latex()}"
