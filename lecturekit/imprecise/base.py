"""What every set of distributions of one number can do.

A set supplies its lower expectations with members that attain them, and its bounds on
probabilities and quantiles. As for a single distribution, a method with an underscore checks
nothing and takes arrays.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Distribution
from lecturekit.formatting import show
from lecturekit.immutable import Immutable
from lecturekit.intervals import Interval, require_ends
from lecturekit.numerics.functions import Function, UserFunction, smooth
from lecturekit.numerics.search import Array, Rows, linear_grid, maximise
from lecturekit.validation import Numbers, Result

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

    def _expect(self, functions: Sequence[Function]) -> Array:
        return self.posterior._expect(stacked(functions))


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
    def _lowest(
        self, functions: Sequence[Function], signs: Sequence[int] = (1,)
    ) -> tuple[Array, list[Member]]:
        """The lower expectations of sign × function, sign by sign, and members that attain them."""

    def _bounds(self, functions: Sequence[Function]) -> Bounds:
        lower, upper = self._lowest(functions, (1, -1))[0].reshape(2, -1)
        return lower, -upper

    def _mean(self) -> Bounds:
        return self._bounds([smooth(np.positive)])

    @abstractmethod
    def _prob(self, a: Array, b: Array) -> Bounds:
        """Bounds on P(a ≤ θ ≤ b), for two flat arrays of the same length."""

    def _cdf(self, t: Array) -> Bounds:
        return self._prob(np.full_like(t, -np.inf), t)

    @abstractmethod
    def _quantile(self, p: Array) -> Bounds: ...

    def _shortest(self, level: float, earliest: float, latest: float) -> tuple[float, float]:
        """The ends of the shortest credible interval, which starts between these two points."""
        raise NotImplementedError

    @check.quietly
    def expect(self, f: Callable[[Any], Any]) -> Interval:
        """The lower and upper expectation of f(θ). f takes an array, or else one number."""
        return interval(self._bounds([UserFunction(f, "f")]))

    @check.quietly
    def attained_by(self, f: Callable[[Any], Any]) -> tuple[Member, Member]:
        """The two members that give the lower and the upper end of ``expect(f)``.

        Each has a ``prior`` and a ``posterior``; those of a `PriorSet` also have ``n0`` and ``y0``.
        """
        _, (lowest, highest) = self._lowest([UserFunction(f, "f")], (1, -1))
        return lowest, highest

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
        tail = 1 - level
        lower, upper = self._quantile(np.array([tail / 2, 1 - tail / 2, tail, level]))
        latest, earliest_end = lower[2], upper[3]
        if latest == -np.inf or earliest_end == np.inf:
            return Interval(latest, earliest_end)
        # The answer is no longer than the interval that cuts equal tails off every member.
        earliest = min(max(earliest_end - (upper[1] - lower[0]), self.support.lower), latest)
        return self._rounded_outwards(*self._shortest(level, earliest, latest), level)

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


def shortest(end_from: Callable[[Array], Array], earliest: float, latest: float) -> Bounds:
    """Of the intervals from a start between these two to ``end_from(start)``, the shortest."""

    def shortness(start: Array, _rows: Rows) -> Array:
        return start - end_from(start) - _TILT * (start - earliest)

    _, start = maximise(shortness, linear_grid(earliest, latest, 32)[None, :], rtol=0)
    return start[0], end_from(start)[0]


def stacked(functions: Sequence[Function]) -> Function:
    """Several functions as one, which gives their values along a new last axis."""
    return _made_of(functions, lambda theta: np.stack([f(theta) for f in functions], axis=-1))


def weighted(functions: Sequence[Function], weights: Iterable[float]) -> Function:
    """The sum of these functions, each multiplied by its weight."""
    terms = list(zip(weights, functions, strict=True))
    return _made_of(functions, lambda theta: sum(weight * f(theta) for weight, f in terms))


def _made_of(functions: Sequence[Function], on_arrays: Callable[[Array], Result]) -> Function:
    whole = Function(on_arrays, *functions)
    whole.is_smooth = all(f.is_smooth for f in functions)
    return whole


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
