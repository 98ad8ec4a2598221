"""Credal sets on finitely many states."""

from collections.abc import Hashable, Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.formatting import show, typeset
from lecturekit.imprecise.finite import FiniteMember, FiniteSet
from lecturekit.intervals import Interval
from lecturekit.numerics.search import Array
from lecturekit.numerics.simplex import check_table, corners, reachable


class CredalSet(FiniteSet):
    r"""All mixtures of some distributions over finitely many states.

    Lower and upper expectations are reached at these vertices:
    :math:`\underline{E}[f] = \min_{\pi} \sum_\theta f(\theta)\,\pi(\theta)`.

    Args:
        vertices (table of numbers): One distribution per row. Repeated rows are dropped. A
            DataFrame's columns, or the labels of the rows, name the states; otherwise they are 0,
            1, ..., k − 1.

    Attributes:
        vertices (array): The distinct rows.

    >>> credal = lk.CredalSet([[0.2, 0.8], [0.6, 0.4]])
    >>> print(credal.expect([10, 0]))
    [2, 6]
    >>> print(credal.update([0.8, 0.2]).prob(0))
    [0.5, 0.8571]
    """

    _fields = ("vertices",)
    vertices: Array
    _log_vertices: Array  # a probability too small for a double can still recover on updating
    _priors: Array  # what each vertex was before all updates

    @check.quietly
    def __init__(self, vertices: ArrayLike) -> None:
        rows, _, states = labels.table(vertices, "vertices", "vertex", "state")
        rows = check.probability_rows(rows, "vertices")
        self._set(**_distinct(rows, np.log(rows), rows), _labels=states)

    @property
    def states(self) -> tuple[Hashable, ...]:
        """The names of the states, in the order of the columns of `vertices`."""
        return tuple(self._labels.names)

    @classmethod
    def from_intervals(cls, lower: ArrayLike, upper: ArrayLike) -> "CredalSet":
        """All distributions with ``lower[j] <= p[j] <= upper[j]`` for every state j.

        Ellsberg's urn: a third of the balls are red, the rest black or yellow.

        >>> urn = lk.CredalSet.from_intervals([1 / 3, 0, 0], [1 / 3, 2 / 3, 2 / 3])
        >>> print(urn.prob([1]), urn.prob([1, 2]))
        [0, 0.6667] [0.6667, 0.6667]
        """
        own = [labels.vector(lower, "lower", "state"), labels.vector(upper, "upper", "state")]
        states = max((states for _, states in own), key=lambda states: states.given)
        low, high = states.read(lower, "lower"), states.read(upper, "upper")
        return cls(corners(*reachable(low, high, ("lower", "upper"))))._with(_labels=states)

    @classmethod
    def contamination(cls, probs: ArrayLike, epsilon: float) -> "CredalSet":
        r"""All distributions :math:`(1-\varepsilon)\,p + \varepsilon\,q`, whatever q is.

        >>> print(lk.CredalSet.contamination([0.5, 0.5], epsilon=0.2).prob(0))
        [0.4, 0.6]
        """
        centre, states = labels.vector(probs, "probs", "state")
        centre = check.probabilities(centre, "probs")
        epsilon = check.probability(check.number(epsilon, "epsilon"), "epsilon")
        check_table(len(centre), len(centre))
        vertices = (1 - epsilon) * centre + epsilon * np.eye(len(centre))
        return cls(vertices)._with(_labels=states)

    @classmethod
    def vacuous(cls, k: int) -> "CredalSet":
        """All distributions over `k` states: complete ignorance.

        >>> print(lk.CredalSet.vacuous(3).expect([5, 1, 2]))
        [1, 5]
        """
        k = check.whole(k, "k", 1)
        check_table(k, k)
        return cls(np.eye(k))

    def _lowest(self, values: Array) -> FiniteMember:
        best = (values @ self.vertices.T).argmin(axis=-1)
        return FiniteMember(self._priors[best], self.vertices[best])

    def _expect(self, values: Array) -> Interval:
        means = self.vertices @ values
        return Interval(means.min(), means.max())

    def expectation(self, values: ArrayLike) -> Interval:
        """The same as ``expect(values)``."""
        return self._expect(self._labels.read(values, "values"))

    def prob(self, event: Hashable | Iterable[Any]) -> Interval:
        """Lower and upper probability of an event.

        Args:
            event (state, collection of states, or list of bool): The states in the event, or True
                or False for each state.
        """
        inside = self._labels.event(event)
        chances = self.vertices[:, inside].sum(axis=1).clip(0, 1)
        return Interval(chances.min(), chances.max())

    def update(
        self,
        likelihood: ArrayLike | None = None,
        *,
        log_likelihood: ArrayLike | None = None,
        extension: Literal["regular", "natural"] = "regular",
    ) -> "CredalSet":
        r"""Apply the generalized Bayes rule.

        Every member becomes :math:`\pi(\theta\mid x)\propto f(x\mid\theta)\,\pi(\theta)`.

        Args:
            likelihood, log_likelihood (list of numbers): The probability or density of the
                observation in each state, or its logarithm. Give one of them.
            extension ("regular" or "natural"): Matters only if some member gives the observation
                probability zero. The regular extension drops those members. The natural extension
                then knows nothing but which states the observation rules out.

        >>> credal = lk.CredalSet([[1, 0, 0], [0.2, 0.4, 0.4]])
        >>> print(credal.update([0, 1, 1]).prob(1))
        [0.5, 0.5]
        >>> print(credal.update([0, 1, 1], extension="natural").prob(1))
        [0, 1]
        """
        if extension not in ("regular", "natural"):
            raise ValueError(f'extension must be "regular" or "natural", but got {extension!r}')
        logs = self._read_likelihood(likelihood, log_likelihood)
        possible = (self._log_vertices + logs).max(axis=1) > -np.inf
        if not possible.any():
            raise ValueError(
                "the observation is impossible: the likelihood is 0 in every state to which "
                "the credal set gives any probability"
            )
        if extension == "natural" and not possible.all():
            corners_left = CredalSet.vacuous(len(logs)).vertices[logs > -np.inf]
            return CredalSet(corners_left)._with(_labels=self._labels)
        joint = special.log_softmax(self._log_vertices[possible] + (logs - logs.max()), axis=1)
        return self._with(**_distinct(np.exp(joint), joint, self._priors[possible]))

    @check.quietly
    def _read_likelihood(self, likelihood: Any, log_likelihood: Any) -> Array:
        if (likelihood is None) == (log_likelihood is None):
            raise ValueError("give either likelihood or log_likelihood, with one entry per state")
        if likelihood is None:
            logs = self._labels.read(log_likelihood, "log_likelihood", finite=False)
            check.require(logs < np.inf, logs, "log_likelihood", "be finite or -inf")
            return logs
        values = self._labels.read(likelihood, "likelihood")
        rule = "be 0 or more (pass logarithms as log_likelihood=)"
        check.require(values >= 0, values, "likelihood", rule)
        return np.log(values)

    def _latex(self) -> str:
        rows = typeset(show(self.vertices, 4)[1:-1]).replace("[", "(").replace("]", ")")
        return rf"\mathcal{{M}} = \operatorname{{conv}}\{{{rows}\}}"


def _distinct(vertices: Array, log_vertices: Array, priors: Array) -> dict[str, Array]:
    """A credal set's tables, without repeated rows."""
    rows = list({row.tobytes(): i for i, row in enumerate(log_vertices)}.values())
    tables = {"vertices": vertices, "_log_vertices": log_vertices, "_priors": priors}
    kept = rows if len(rows) < len(vertices) else slice(None)  # large tables are slow to copy
    return {name: check.frozen(table[kept]) for name, table in tables.items()}
