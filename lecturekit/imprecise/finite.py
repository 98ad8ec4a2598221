"""What every set of distributions on finitely many states can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.immutable import Immutable
from lecturekit.intervals import Interval
from lecturekit.labels import Labels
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
