"""Expected losses, from a table of losses or from functions of θ, under a prior or a set."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.decision.criteria import Actions, ExpectedLosses, SearchedLosses
from lecturekit.distributions import Distribution, as_distribution
from lecturekit.distributions.discrete import Atomic
from lecturekit.distributions.foreign import is_scipy
from lecturekit.immutable import Immutable
from lecturekit.imprecise.base import DistributionSet, Member, stacked, weighted
from lecturekit.imprecise.credal import CredalSet
from lecturekit.imprecise.finite import FiniteSet, values_at
from lecturekit.labels import Labels
from lecturekit.numerics.functions import Function, UserFunction
from lecturekit.numerics.games import ROUNDING
from lecturekit.numerics.search import Array

MAX_FUNCTIONS = 200
_INTEGRATION_ERROR = 1e-9


class LossTable(Immutable):
    """``loss[action][state]``, and how far rounding may have moved each entry."""

    _fields = ("loss",)
    loss: Array
    slack: Array
    states: Labels

    def __init__(self, loss: Array, states: Labels, slack: Array | None = None) -> None:
        slack = ROUNDING * np.abs(loss) if slack is None else slack
        self._set(loss=check.frozen(loss), states=states, slack=slack)

    def prior(self, probs: Any) -> Array:
        """A probability for each state, from numbers or from a discrete distribution."""
        is_numbers = isinstance(probs, list | np.ndarray)  # the usual case, and quick to tell
        if not is_numbers and (isinstance(probs, Distribution) or is_scipy(probs)):
            law = as_distribution(probs, "probs")
            if not isinstance(law, Atomic):
                raise _needs_functions(probs)
            law._single("probs")
            values, masses = law._atoms()
            values, which = np.unique(values[masses > 0], return_inverse=True)  # draws repeat
            probs = dict(zip(values.tolist(), np.bincount(which, masses[masses > 0]), strict=True))
        return self.states.probabilities(probs, "probs")

    def under(self, priors: Array) -> ExpectedLosses:
        """With one member for each row of `priors`."""
        return ExpectedLosses(self.loss @ priors.T, self.slack @ priors.T, priors)

    def under_prior(self, probs: Any) -> ExpectedLosses:
        """With one member."""
        return self.under(self.prior(probs)[None])

    def under_set(self, credal: FiniteSet | DistributionSet) -> ExpectedLosses:
        """With the members of a set, whose states are matched to the table's."""
        if not isinstance(credal, FiniteSet):
            raise _needs_functions(credal)
        if len(credal._labels) != len(self.states):
            raise ValueError(
                f"credal has {len(credal._labels)} states, but the problem has "
                f"{len(self.states)}: one per column of the loss"
            )
        are_numbered = not (self.states.given or credal._labels.given)
        if are_numbered and isinstance(credal, CredalSet) and credal._labels.index is None:
            return self.under(credal.vertices)
        if self.states.given or credal._labels.places.keys() == self.states.places.keys():
            places = self.states.match(credal._labels, "credal")
        else:  # rows of losses without labels follow the set's order, as any list does
            places = np.arange(len(self.states))
        if isinstance(credal, CredalSet):
            return self.under(credal.vertices[:, np.argsort(places)])
        return _SearchedTable(self, credal, places)


class _SearchedTable(SearchedLosses):
    def __init__(self, table: LossTable, credal: FiniteSet, places: Actions) -> None:
        super().__init__(len(table.loss))
        self._loss, self._slack = table.loss[:, places], table.slack[:, places]
        self._set, self._back = credal, np.argsort(places)

    def _extremes(self) -> tuple[Array, Array]:
        ends = np.stack([self._set._lowest(f).posterior for f in (self._loss, -self._loss)], -1)
        return np.einsum("as,ase->ae", self._loss, ends), np.einsum("as,ase->ae", self._slack, ends)

    def _beats(self, rival: int, actions: Actions) -> NDArray[np.bool_]:
        excess = (self._loss[actions] - self._slack[actions]) - (
            self._loss[rival] + self._slack[rival]
        )
        return np.vecdot(excess, self._set._lowest(excess).posterior) > 0

    def _highest(self, weights: Array) -> tuple[Array, Array, Array]:
        member = self._set._lowest(-weights @ self._loss).posterior
        return self._loss @ member, self._slack @ member, member[self._back]


class LossFunctions(Immutable):
    """For each action, a function of θ or a constant."""

    _fields = ("losses",)
    losses: tuple[Callable[[Any], Any] | float, ...]
    names: tuple[str, ...]

    def __init__(self, losses: Sequence[Any], actions: Sequence[Hashable]) -> None:
        if len(losses) > MAX_FUNCTIONS:
            raise ValueError(f"loss may hold {MAX_FUNCTIONS} functions, but has {len(losses):,}")
        names = tuple(f"the loss of {action!r}" for action in actions)
        pairs = zip(losses, names, strict=True)
        checked = tuple(f if callable(f) else check.number(f, name) for f, name in pairs)
        self._set(losses=checked, names=names)

    @cached_property
    def _callables(self) -> list[Callable[[Any], Any]]:
        return [f if callable(f) else lambda _, constant=f: constant for f in self.losses]  # type: ignore[misc]

    def on_arrays(self) -> list[UserFunction]:
        """Made afresh for each call, since what the functions refer to may have changed."""
        return list(map(UserFunction, self._callables, self.names))

    def at(self, states: Labels) -> LossTable:
        """The table for these states."""
        pairs = zip(self._callables, self.names, strict=True)
        return LossTable(np.array([values_at(f, states, name) for f, name in pairs]), states)

    @check.quietly
    def under_prior(self, probs: Any) -> ExpectedLosses:
        """With one member: a distribution, or probabilities labelled with values of θ."""
        if hasattr(probs, "keys") and (states := labels.vector(probs, "probs", "state")[1]).given:
            return self.at(states).under_prior(probs)
        law, functions = as_distribution(probs, "probs"), self.on_arrays()
        law._single("probs")
        column = np.array([[law._expect(f)] for f in functions])
        return ExpectedLosses(column, _slack(_spread(functions, law._landmarks()), column))

    def under_set(self, credal: FiniteSet | DistributionSet) -> ExpectedLosses:
        """With the members of a set."""
        if isinstance(credal, FiniteSet):
            return self.at(credal._labels).under_set(credal)
        return _SearchedFunctions(self.on_arrays(), credal)


class _SearchedFunctions(SearchedLosses):
    @check.quietly
    def __init__(self, functions: list[UserFunction], credal: DistributionSet) -> None:
        super().__init__(len(functions))
        self._functions, self._set = functions, credal
        self._spread = _spread(functions, np.ravel(credal._quantile(np.array([0.2, 0.8]))))
        self._ends = np.column_stack(credal._bounds(functions))

    def _extremes(self) -> tuple[Array, Array]:
        return self._ends, _slack(self._spread, self._ends)

    @check.quietly
    def _beats(self, rival: int, actions: Actions) -> NDArray[np.bool_]:
        less = self._functions[rival]
        excess = [weighted([self._functions[a], less], [1, -1]) for a in actions]
        slack = self._extremes()[1].max(axis=1)
        return self._set._lowest(excess)[0] > slack[actions] + slack[rival]

    @check.quietly
    def _highest(self, weights: Array) -> tuple[Array, Array, Member]:
        used = np.flatnonzero(weights)
        total = weighted([self._functions[a] for a in used], weights[used])
        (least,), (member,) = self._set._lowest([total], signs=[-1])
        to_beat = np.abs(weights @ self.table).max(initial=0) + np.abs(weights) @ self._spread
        if least == -np.inf:  # no member is highest, but one that is very high serves as well
            peak = 1e4 * to_beat
            capped = Function(lambda t: -np.fmin(total(t), peak**2 / np.abs(total(t))), total)
            _, (member,) = self._set._lowest([capped])
        column = member._expect(self._functions)
        if not np.isfinite(column).all() or (least == -np.inf and weights @ column <= to_beat):
            raise ValueError(
                "this criterion cannot be settled, since members of the set make expected losses "
                "infinite; bound the losses, or update the set with data first"
            )
        return column, _slack(self._spread, column[:, None])[:, 0], member


def _spread(functions: Sequence[Function], points: Array) -> Array:
    """How much each loss varies where the probability lies."""
    values = stacked(functions)(points[np.isfinite(points)])
    values = np.where(np.isfinite(values), values, np.nan)
    highest, lowest = (end.reduce(values, initial=np.nan) for end in (np.fmax, np.fmin))
    return np.nan_to_num(highest - lowest)


def _slack(spread: Array, table: Array) -> Array:
    sizes = np.where(np.isfinite(table), np.abs(table), 0)
    return _INTEGRATION_ERROR * (spread[:, None] + sizes / 10)


def _needs_functions(prior: object) -> TypeError:
    return TypeError(
        f"a table of losses has finitely many states, but got {prior!r}; give each action a "
        "function of θ, as in DecisionProblem({'ship': lambda theta: 100 * theta, 'scrap': 22})"
    )
