"""What every set of distributions of one number can do.

A set supplies its support and `_lowest`, the lower expectation with a member that attains it.
Everything else follows from that, and a set overrides what it knows a formula for. As for a single
distribution, a method with an underscore checks nothing and takes arrays.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Distribution
from lecturekit.formatting import show
from lecturekit.immutable import Immutable
from lecturekit.intervals import Interval, require_ends
from lecturekit.numerics.bisection import first_true
from lecturekit.numerics.functions import Function, UserFunction
from lecturekit.numerics.search import Array, Rows, linear_grid, maximise
from lecturekit.validation import Numbers, Result

# Takes an array of θ. The result has its shape, and for several functions one more axis at the end.
# One that is made from another is wrapped in `Function`, to pass on where that may jump.
Integrand: TypeAlias = Callable[[Array], Array]
Bounds: TypeAlias = tuple[Result, Result]

_TILT = 1e-9  # favours the leftmost of equally short intervals


class Member(Immutable):
    """One prior of a set, and its posterior given the set's data.

    If a bound is approached but not reached, these are the limits, such as a point mass.
    """

    _fields: ClassVar[tuple[str, ...]] = ("prior", "posterior")
    prior: Distribution
    posterior: Distribution

    def __init__(self, prior: Distribution, posterior: Distribution) -> None:
        self._set(prior=prior, posterior=posterior)

    def _expect(self, f: Integrand) -> Result:
        return self.posterior._expect(f)


class DistributionSet(Immutable, ABC):
    """A convex set of distributions of one number θ. All such sets share these methods.

    Each gives an Interval: the lowest and the highest value over the set.

    >>> post = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0.25, 0.75)).update(n=8, total=6)
    >>> post.mean(), post.prob(0.5, 1), post.expect(lambda theta: theta * (1 - theta))
    ([0.65, 0.75], [0.841, 0.955], [0.1705, 0.2068])
    """

    @property
    @abstractmethod
    def support(self) -> Interval:
        """The smallest closed interval to which every member gives probability 1."""

    @property
    def _atoms(self) -> Array | None:
        """The values of θ in ascending order, if there are only finitely many."""
        return None

    @abstractmethod
    def _lowest(self, f: Integrand) -> tuple[float, Member]:
        """The lower expectation of one function, and a member that attains it."""

    def _lower(self, f: Integrand, count: int) -> Array:
        """The lower expectations of `count` functions, which f gives along a last axis."""

        def lowest(column: int) -> float:
            return self._lowest(Function(lambda theta: f(theta)[..., column], f))[0]

        return np.array([lowest(column) for column in range(count)])

    def _bounds(self, f: Integrand, count: int) -> Bounds:
        """Like `_lower`, with the upper expectations too."""

        def both(theta: Array) -> Array:
            values = f(theta)
            return np.concatenate([values, -values], axis=-1)

        lower, upper = self._lower(Function(both, f), 2 * count).reshape(2, count)
        return lower, -upper

    def _mean(self) -> Bounds:
        lower, upper = self._bounds(lambda theta: theta[..., None], 1)
        return lower[0], upper[0]

    def _prob(self, a: Array, b: Array) -> Bounds:
        """Bounds on P(a ≤ θ ≤ b), for two flat arrays of the same length."""
        inside = Function(lambda t: 1.0 * ((a <= t[..., None]) & (t[..., None] <= b)))
        inside.marks = np.union1d(a, b)
        return self._bounds(inside, len(a))

    def _cdf(self, t: Array) -> Bounds:
        return self._prob(np.full_like(t, -np.inf), t)

    def _quantile(self, p: Array) -> Bounds:
        first, last = self.support
        start = np.full(len(p), np.nextafter(first, -np.inf))

        def reached_by(side: int) -> Array:
            x = first_true(lambda t: self._cdf(t.ravel())[side].reshape(t.shape) >= p, start, last)
            return np.where(p == 0, first, x)

        return reached_by(1), reached_by(0)

    def _end_from(self, start: Array, level: float) -> Array:
        """For each start, the first end up to which every member has the probability `level`."""

        def enough(end: Array) -> Array:
            lower, _ = self._prob(np.broadcast_to(start, end.shape).ravel(), end.ravel())
            return lower.reshape(end.shape) >= level

        end = first_true(enough, np.nextafter(start, -np.inf), self.support.upper)
        return np.where(enough(end), end, np.inf)

    @check.quietly
    def expect(self, f: Callable[[Any], Any]) -> Interval:
        """The lower and upper expectation of f(θ). f takes an array, or else one number."""
        g = UserFunction(f, "f")
        lower, upper = self._bounds(Function(lambda theta: g(theta)[..., None], g), 1)
        return interval((lower, upper))

    @check.quietly
    def attained_by(self, f: Callable[[Any], Any]) -> tuple[Member, Member]:
        """The two members that give the lower and the upper end of ``expect(f)``.

        Each has a ``prior`` and a ``posterior``; those of a `PriorSet` also have ``n0`` and ``y0``.
        """
        g = UserFunction(f, "f")
        return self._lowest(g)[1], self._lowest(Function(lambda theta: -g(theta), g))[1]

    @check.quietly
    def mean(self) -> Interval:
        """The lower and upper expectation of θ."""
        return interval(self._mean())

    @check.quietly
    def prob(self, a: Numbers, b: Numbers) -> Interval:
        r"""Bounds on :math:`P(a \le \theta \le b)`. Ends may be infinite; arrays give a band."""
        a, b = read_ends(a, b)
        return interval(self._prob(a.ravel(), b.ravel()), a.shape)

    @check.quietly
    def cdf(self, t: Numbers) -> Interval:
        r"""Bounds on :math:`P(\theta \le t)`. An array `t` gives a band: arrays as ends."""
        points = check.numbers(t, "t", finite=False)
        return interval(self._cdf(np.ravel(points)), np.shape(points))

    @check.quietly
    def quantile(self, p: Numbers) -> Interval:
        """Bounds on the `p`-quantile of θ; `p` may be an array."""
        levels = check.probability(p, "p")
        return interval(self._quantile(np.ravel(levels)), np.shape(levels))

    @check.quietly
    def credible_interval(self, level: float = 0.95) -> Interval:
        """The shortest interval with a lower probability of at least `level`.

        Of several, it is the leftmost. If no finite one will do, an end is infinite.
        """
        level = check.level(level)
        if (atoms := self._atoms) is not None:
            starts = atoms[atoms <= self._quantile(np.array([1 - level + 1e-9]))[0]]
            ends = np.append(atoms, np.inf)[np.searchsorted(atoms, self._end_from(starts, level))]
            shortest = np.argmin(ends - starts)
            return Interval(starts[shortest], ends[shortest])
        start = self._best_start(level)
        if start == -np.inf:
            return Interval(start, self._quantile(np.array([level]))[1][0])
        return self._rounded_outwards(start, self._end_from(np.array([start]), level)[0], level)

    def _best_start(self, level: float) -> float:
        """The left end of the shortest credible interval."""
        tail = 1 - level
        lower, upper = self._quantile(np.array([tail / 2, 1 - tail / 2, tail, level]))
        latest, earliest_end = lower[2], upper[3]
        if latest == -np.inf or earliest_end == np.inf:
            return latest
        # The answer is no longer than any other such interval, as the one with equal tails.
        width = upper[1] - lower[0]
        if width == np.inf:
            starts, _ = self._quantile(tail * (1 - 0.5 ** np.arange(2, 30, 3)))
            starts = starts[starts > -np.inf]
            width = np.min(self._end_from(starts, level) - starts, initial=np.inf)
        if width == np.inf:
            return latest
        starts = linear_grid(min(max(earliest_end - width, self.support.lower), latest), latest, 32)

        def shortness(start: Array, _rows: Rows) -> Array:
            end = self._end_from(start.ravel(), level).reshape(start.shape)
            return start - end - _TILT * (start - starts[0])

        return maximise(shortness, starts[None, :], rtol=0)[1][0]

    def _rounded_outwards(self, start: float, end: float, level: float) -> Interval:
        """Beside a pole, or for a very narrow law, the last digit of an end holds probability."""
        for margins in np.zeros(1), 4.0 ** np.arange(16):
            units = np.nan_to_num(np.spacing(np.abs([[start], [end]])))
            left, right = np.clip([[start], [end]] + units * margins * [[-1], [1]], *self.support)
            for i in np.flatnonzero(self._prob(left, right)[0] >= level - 1e-10)[:1]:
                return Interval(left[i] + 0.0, right[i] + 0.0)
        raise ValueError(
            f"double precision does not resolve an interval of level {level} for {self}"
        )


def interval(bounds: Bounds, shape: tuple[int, ...] = ()) -> Interval:
    """Flat arrays of bounds as an Interval of this shape."""
    lower, upper = (np.reshape(end, shape) + 0.0 for end in bounds)
    return Interval(np.minimum(lower, upper), upper)  # rounding may swap equal ends


def read_ends(a: Numbers, b: Numbers) -> Bounds:
    """The arguments a and b as arrays of one shape."""
    require_ends(a, b)
    a, b = check.numbers(a, "a", finite=False), check.numbers(b, "b", finite=False)
    check.same_shape(a=a, b=b)
    check.require(a <= b, a, "a", f"not exceed b = {show(b, 15)}")
    left, right = np.broadcast_arrays(a, b)
    return left, right
