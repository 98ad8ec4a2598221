"""What every set of distributions on finitely many states can do."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Discrete
from lecturekit.distributions.discrete import TIE
from lecturekit.immutable import Immutable
from lecturekit.imprecise.base import Bounds, DistributionSet, Member
from lecturekit.intervals import Interval
from lecturekit.labels import Labels
from lecturekit.numerics.functions import Function
from lecturekit.numerics.search import Array


class FiniteMember(Immutable):
    """One member of a set: the probabilities of the states before and after the set's data."""

    _fields = ("prior", "posterior")
    prior: Array
    posterior: Array

    def __init__(self, prior: Array, posterior: Array, **parameters: float | Array) -> None:
        self._set(prior=check.frozen(prior), posterior=check.frozen(posterior), **parameters)


class FiniteSet(Immutable, ABC):
    """A convex set of distributions on finitely many states or categories."""

    _labels: Labels

    @abstractmethod
    def _lowest(self, values: Array) -> FiniteMember:
        """The member with the least expectation of `values`, or one for each of its rows."""

    def _values_of(self, f: Any, name: str) -> Array:
        if not callable(f):
            return self._labels.read(f, name)
        return values_at(f, self._labels, name)

    def expect(self, f: Any) -> Interval:
        """The lower and upper expectation of a quantity that depends on the state.

        Args:
            f (function, list, mapping or Series): A function of the state's name, or one number for
                each state. For an IDM, the state is the category of the next observation.
        """
        return self._expect(self._values_of(f, "f"))

    def _expect(self, values: Array) -> Interval:
        return Interval(*sorted(self._lowest(v).posterior @ values for v in (values, -values)))

    def attained_by(self, f: Any) -> tuple[FiniteMember, FiniteMember]:
        """The two members that give the lower and the upper end of ``expect(f)``.

        Each has the probability vectors ``prior`` and ``posterior``; an IDM's also have ``n0``
        and ``y0``.
        """
        values = self._values_of(f, "f")
        return self._lowest(values), self._lowest(-values)


class NumberedStates(DistributionSet):
    """A finite set whose states are numbers, as the set of laws of that number."""

    _fields = ("finite",)
    finite: FiniteSet
    _theta: Array

    def __init__(self, finite: FiniteSet) -> None:
        names = finite._labels.names
        if not all(isinstance(name, Real) for name in names):
            raise TypeError(
                f"a loss needs states that are numbers, but got {check.listing(names)}; use a "
                "DecisionProblem, or an IDM's marginal(category) for the chance of a category"
            )
        self._set(finite=finite, _theta=np.array(names, dtype=float))

    @property
    def support(self) -> Interval:
        return Interval(self._theta.min(), self._theta.max())

    @property
    def _atoms(self) -> Array:
        return np.sort(self._theta)

    def _lowest(
        self, functions: Sequence[Function], signs: Sequence[int] = (1,)
    ) -> tuple[Array, list[Member]]:
        table = np.array([f(self._theta) for f in functions])
        for state in self._theta[~np.isfinite(table).all(axis=0)][:1]:
            raise ValueError(f"the loss must be finite at every state, but is not at {state:g}")
        values = np.concatenate([sign * table for sign in signs])
        found = self.finite._lowest(values)
        laws = [[Discrete(self._theta, p) for p in rows] for rows in (found.prior, found.posterior)]
        return np.vecdot(values, found.posterior), list(map(Member, *laws))

    def _prob(self, a: Array, b: Array) -> Bounds:
        inside = ((a[:, None] <= self._theta) & (self._theta <= b[:, None])).astype(float)
        least, most = (self.finite._lowest(f).posterior for f in (inside, -inside))
        return np.vecdot(inside, least), np.vecdot(inside, most)

    def _quantile(self, p: Array) -> Bounds:
        atoms = self._atoms

        def reached(level: float, side: int) -> float:
            return atoms[bisect_left(atoms[:-1, None], level, key=lambda t: self._cdf(t)[side])]

        early, late = np.array([[reached(q, side) for q in p * (1 - TIE)] for side in (1, 0)])
        return early, late

    def __repr__(self) -> str:
        return repr(self.finite)


def values_at(f: Callable[[Hashable], Any], states: Labels, name: str) -> Array:
    """A user's function at each of the states."""
    try:
        return states.read([np.asarray(f(state)).item() for state in states.names], name)
    except (TypeError, ValueError, LookupError) as error:
        raise ValueError(
            f"{name} must give a finite number for each {states.thing} in "
            f"{check.listing(states.names)}, but: {error}. For a function of a category's chance, "
            "use the IDM's marginal(category)"
        ) from error
