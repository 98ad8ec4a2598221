"""The criteria for choosing an action, each written once for every prior and set of priors.

They see a table [action][member] of expected losses. If the set has too many members to list, the
table starts small, and the set is asked for the member that does most to overturn the present
verdict, until none does (column generation).
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit.numerics import games
from lecturekit.numerics.search import Array

Actions = NDArray[np.intp]

MAX_MEMBERS = 3_000


class ExpectedLosses:
    """The actions' expected losses under some members whose mixtures make up the set.

    `slack` is how far rounding may have moved each entry. Entries closer than that tie.
    """

    def __init__(self, table: Array, slack: Array, members: Array | None = None) -> None:
        self.table, self.slack = table, slack
        self.members: Any = [] if members is None else members  # a search adds to the list

    def bounds(self) -> tuple[Array, Array]:
        """Each action's lower and upper expected loss."""
        table = self._extremes()[0]
        return table.min(axis=1), table.max(axis=1)

    def _extremes(self) -> tuple[Array, Array]:
        """A table whose rows reach their bounds, and its slack."""
        return self.table, self.slack

    def hurwicz(self, optimism: float) -> Actions:
        """The least weighted mean of lower and upper expected loss. At 0, this is Γ-minimax."""

        def score(table: Array) -> Array:
            if optimism in (0, 1):  # so that 0 · inf is 0
                return table.min(axis=1) if optimism else table.max(axis=1)
            lower, upper = table.min(axis=1), table.max(axis=1)
            if (np.isneginf(lower) & np.isposinf(upper)).any():
                raise ValueError("an expected loss runs from -inf to inf, and has no weighted mean")
            return optimism * lower + (1 - optimism) * upper

        table, slack = self._extremes()
        return (score(table - slack) <= score(table + slack).min()).nonzero()[0]

    def interval_undominated(self) -> Actions:
        """The actions whose lower expected loss is not above the least upper one."""
        table, slack = self._extremes()
        return np.flatnonzero((table - slack).min(axis=1) <= (table + slack).max(axis=1).min())

    def maximal(self) -> Actions:
        """The actions that no other beats under every member."""
        return games.undominated(*self.rounded(), strictly=True)

    def e_admissible(self) -> Actions:
        """The actions that are best under some mixture of the members."""
        return games.sometimes_bayes(*self.rounded(), positive=False)

    def lottery(self) -> tuple[Array, Array, float]:
        """The best mixture of the actions, the worst mixture of the members, and the value."""
        weights, mixture = games.solve_game(self.table)
        return weights, mixture, float((weights @ self.table).max())

    def rounded(self, actions: Actions | slice = slice(None)) -> tuple[Array, Array]:
        """Rows of the table, rounded down and rounded up."""
        return (self.table - self.slack)[actions], (self.table + self.slack)[actions]


class SearchedLosses(ExpectedLosses, ABC):
    """The same for a set whose members are not listed, but searched for."""

    def __init__(self, actions: int) -> None:
        super().__init__(np.empty((actions, 0)), np.empty((actions, 0)))

    @abstractmethod
    def _extremes(self) -> tuple[Array, Array]:
        """The table [action][lower, upper] of expected losses, and its slack."""

    @abstractmethod
    def _beats(self, rival: int, actions: Actions) -> NDArray[np.bool_]:
        """Whether the rival is clearly better than each of these actions, under every member."""

    @abstractmethod
    def _highest(self, weights: Array) -> tuple[Array, Array, Any]:
        """The column, its slack and the member with the highest ``weights @ column``."""

    def _extend(self, weights: Array) -> bool:
        """Add the member with the highest ``weights @ column``; say whether that is clearly new."""
        if len(self.members) >= MAX_MEMBERS:
            raise ValueError(f"the search has not settled after {MAX_MEMBERS:,} members of the set")
        column, slack, member = self._highest(weights)
        gain = weights @ column - (weights @ self.table).max(initial=-np.inf)
        if gain > 0:
            self.table = np.column_stack([self.table, column])
            self.slack = np.column_stack([self.slack, slack])
            self.members.append(member)
        return bool(gain > np.abs(weights) @ slack)

    def _only(self, action: int) -> Array:
        return np.eye(1, len(self.table), action)[0]

    def maximal(self) -> Actions:
        ends, _ = self._extremes()
        alive = np.zeros(len(ends), dtype=bool)
        alive[self.interval_undominated()] = True
        for rival in np.argsort(ends[:, 1]):  # the best first: they remove the most
            if alive[rival]:
                # Who beats an action has bounds that are no higher.
                doubtful = np.flatnonzero(alive & (ends >= ends[rival]).all(axis=1))
                if (doubtful := doubtful[doubtful != rival]).size:
                    alive[doubtful] = ~self._beats(rival, doubtful)
        return np.flatnonzero(alive)

    def e_admissible(self) -> Actions:
        front = self.maximal()
        if len(front) <= 2:  # it takes two other actions to mix
            return front
        self._extend(-self._only(front[0]))

        def is_bayes(place: int) -> bool:
            while True:
                has_prior, rival = games.prior_or_rival(*self.rounded(front), place)
                if has_prior:
                    return True
                weights = np.bincount(front, rival, len(self.table)) - self._only(front[place])
                is_new = self._extend(weights)
                if (weights @ self.table + np.abs(weights) @ self.slack).max() < 0:
                    return False
                if not is_new:  # a tie
                    return True

        return front[[is_bayes(place) for place in range(len(front))]]

    def lottery(self) -> tuple[Array, Array, float]:
        self._extend(self._only(self.hurwicz(0)[0]))
        while True:
            weights, mixture, _ = super().lottery()
            if not self._extend(weights):
                mixture = np.pad(mixture, (0, len(self.members) - len(mixture)))
                return weights, mixture, float((weights @ self.table).max())
