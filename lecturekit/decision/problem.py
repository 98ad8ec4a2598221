"""Decision problems with finitely many actions."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import product
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.decision.criteria import ExpectedLosses
from lecturekit.decision.expected import LossFunctions, LossTable
from lecturekit.distributions import Distribution
from lecturekit.formatting import latex_name, latex_table, show
from lecturekit.immutable import Immutable
from lecturekit.imprecise.base import DistributionSet, Member
from lecturekit.imprecise.finite import FiniteSet
from lecturekit.intervals import Interval
from lecturekit.labels import Labels
from lecturekit.numerics.games import sometimes_bayes, undominated
from lecturekit.numerics.search import Array

Prior: TypeAlias = ArrayLike | Mapping[Any, float] | Distribution
Priors: TypeAlias = FiniteSet | DistributionSet

MAX_RULES = 100_000


class RandomisedAction(Immutable):
    """A lottery over the actions whose worst expected loss is as small as possible.

    Attributes:
        weights (array): The probability of each action.
        value (float): The worst expected loss.
        least_favourable (array): A prior under which no action has an expected loss below `value`.
            For a set of distributions of a number θ it is a mixture of members: a tuple of pairs
            (weight, member).
    """

    _fields = ("weights", "value", "least_favourable")
    weights: Array
    value: float
    least_favourable: Array | tuple[tuple[float, Member], ...]

    def __init__(self, weights: ArrayLike, value: float, least_favourable: Any) -> None:
        self._set(
            weights=check.probabilities(weights, "weights"),
            value=check.number(value, "value"),
            least_favourable=least_favourable,
        )

    @classmethod
    def _best(cls, expected: ExpectedLosses) -> "RandomisedAction":
        weights, mixture, value = expected.lottery()
        if isinstance(expected.members[0], Member):
            pairs = zip(mixture.tolist(), expected.members, strict=True)
            return cls(weights, value, tuple(pair for pair in pairs if pair[0]))
        return cls(weights, value, check.frozen(mixture @ np.array(expected.members)))

    def _latex(self) -> str:
        if isinstance(self.least_favourable, tuple):  # members do not fit on a line
            return self._with(_fields=self._fields[:2], least_favourable=None)._latex()
        return super()._latex().replace("least_favourable", r"least\ favourable")


class DecisionProblem(Immutable):
    r"""Losses :math:`L(a, \theta)`, and the criteria for choosing an action.

    Each criterion lists all actions that qualify, in the order given. For utilities, pass their
    negatives.

    A table of losses takes a probability for each state, or a `Discrete` distribution whose values
    are the states; as a set, it takes a `CredalSet` or an `IDM`. Functions of θ take any
    distribution and any set. Under a `CredalSet` or an `IDM`, θ is the name of the state.

    Args:
        loss (table of numbers, or mapping): ``loss[action][state]``; a pandas DataFrame brings its
            own names. Or ``{action: f}``, where f is a function of θ or a constant.
        actions, states (list, optional): Names for the rows and the columns of a table; by default
            0, 1, 2, ...

    >>> problem = lk.DecisionProblem([[0, 10], [10, 0], [6, 6]], actions=["a", "b", "hedge"])
    >>> problem.bayes_actions([0.7, 0.3])
    ['a']
    >>> credal = lk.CredalSet([[0.3, 0.7], [0.7, 0.3]])
    >>> problem.gamma_minimax(credal), problem.e_admissible(credal)
    (['hedge'], ['a', 'b'])
    >>> batch = lk.DecisionProblem({"ship": lambda theta: 100 * theta, "scrap": 22})
    >>> post = lk.PriorSet(lk.Bernoulli(), n0=(2, 20), y0=(0.05, 0.15)).update(n=20, total=6)
    >>> batch.bayes_actions(lk.Beta(3, 9)), batch.maximal(post)
    (['scrap'], ['ship', 'scrap'])
    """

    actions: tuple[Any, ...]
    _losses: LossTable | LossFunctions

    def __init__(
        self,
        loss: ArrayLike | Mapping[Any, Any],
        actions: Iterable[Hashable] | None = None,
        states: Iterable[Hashable] | None = None,
    ) -> None:
        rows = "action" if actions is None else Labels.listed(actions, "actions", "action")
        columns = "state" if states is None else Labels.listed(states, "states", "state")
        if (
            isinstance(loss, Mapping)
            and loss
            and all(callable(f) or isinstance(f, Real) for f in loss.values())
        ):
            if actions is not None or states is not None:
                raise TypeError("actions= and states= go with a table; functions bring their names")
            names = check.labels(loss.keys(), "actions")
            self._set(actions=names, _losses=LossFunctions(list(loss.values()), names))
        else:
            table, rows, columns = labels.table(loss, "loss", rows, columns)
            names = check.labels(rows.names, "actions")
            self._set(actions=names, _losses=LossTable(table, columns))

    @property
    def _table(self) -> LossTable:
        if isinstance(self._losses, LossFunctions):
            raise TypeError(
                "this needs a table loss[action][state], but the losses are functions of θ; "
                "evaluate them at finitely many states, and make a DecisionProblem of that table"
            )
        return self._losses

    @property
    def loss(self) -> Array:
        """The table ``loss[action][state]``."""
        return self._table.loss

    @property
    def states(self) -> tuple[Any, ...]:
        """The names of the table's columns."""
        return tuple(self._table.states.names)

    # One prior

    def expected_loss(self, probs: Prior) -> Array:
        r"""Each action's :math:`E[L(a, \theta)]`.

        For a table, `probs` is a list in the order of the states, or a mapping from their names.
        For functions, it is a distribution, ours or SciPy's, or `Draws`.
        """
        return self._under_prior(probs).table[:, 0]

    def bayes_risk(self, probs: Prior) -> float:
        """The smallest expected loss."""
        return float(self.expected_loss(probs).min())

    def bayes_actions(self, probs: Prior) -> list[Any]:
        """The actions with the smallest expected loss."""
        return self._named(self._under_prior(probs).hurwicz(0))

    # No prior, for a table

    def minimax(self) -> list[Any]:
        r"""The actions with the smallest :math:`\max_\theta L(a, \theta)`."""
        return self._named(self._by_state().hurwicz(0))

    def randomised_minimax(self) -> RandomisedAction:
        """A lottery over the actions with the smallest worst expected loss.

        >>> best = lk.DecisionProblem([[0, 3], [1, 0]]).randomised_minimax()
        >>> best.weights.round(4), round(best.value, 4), best.least_favourable.round(4)
        (array([0.25, 0.75]), 0.75, array([0.75, 0.25]))
        """
        weights, prior, value = self._by_state().lottery()
        return RandomisedAction(weights, value, check.frozen(prior))

    def admissible(self, randomised: bool = False) -> list[Any]:
        """The actions that no rival dominates, being never worse and in some state better.

        Args:
            randomised (bool): By default the rivals are the listed actions. If True, all lotteries
                over them are rivals too, which leaves the Bayes actions of the priors that rule out
                no state. That can be refused if losses differ in size by a factor of a million or
                more.

        >>> problem = lk.DecisionProblem([[0, 10], [10, 0], [6, 6], [7, 6]])
        >>> problem.admissible(), problem.admissible(randomised=True)
        ([0, 1, 2], [0, 1])
        """
        low, high = self._by_state().rounded()
        if randomised:
            return self._named(sometimes_bayes(low, high, positive=True))
        return self._named(undominated(low, high, strictly=False))

    # A set of priors

    def expected_loss_bounds(self, credal: Priors) -> Interval:
        """Each action's lower and upper expected loss, as an Interval of two arrays."""
        return Interval(*self._under_set(credal).bounds())

    def gamma_minimax(self, credal: Priors) -> list[Any]:
        r"""The actions with the smallest :math:`\overline{E}[L(a, \theta)]`."""
        return self._named(self._under_set(credal).hurwicz(0))

    def hurwicz(self, credal: Priors, optimism: float) -> list[Any]:
        r"""The actions with the smallest weighted mean of the lower and the upper expected loss.

        The lower one has the weight `optimism`, so 0 gives `gamma_minimax`.

        >>> problem = lk.DecisionProblem([[0, 10], [4, 4]], actions=["bold", "safe"])
        >>> credal = lk.CredalSet([[0.3, 0.7], [0.8, 0.2]])
        >>> problem.hurwicz(credal, optimism=0.5), problem.hurwicz(credal, optimism=0.7)
        (['safe'], ['bold'])
        """
        optimism = check.probability(check.number(optimism, "optimism"), "optimism")
        return self._named(self._under_set(credal).hurwicz(optimism))

    def randomised_gamma_minimax(self, credal: Priors) -> RandomisedAction:
        """A lottery over the actions with the smallest upper expected loss.

        >>> credal = lk.CredalSet([[0.3, 0.7], [0.7, 0.3]])
        >>> best = lk.DecisionProblem([[0, 10], [10, 0], [6, 6]]).randomised_gamma_minimax(credal)
        >>> best.weights.round(4), round(best.value, 4)
        (array([0.5, 0.5, 0. ]), 5.0)
        """
        return RandomisedAction._best(self._under_set(credal))

    def e_admissible(self, credal: Priors) -> list[Any]:
        """The actions that are Bayes under some member of the set.

        That member may be a mixture of vertices, or of conjugate priors.
        """
        return self._named(self._under_set(credal).e_admissible())

    def maximal(self, credal: Priors) -> list[Any]:
        r"""The actions a that no single action b beats under every member.

        That is, :math:`\underline{E}[L(a, \theta) - L(b, \theta)] > 0` for no b.
        """
        return self._named(self._under_set(credal).maximal())

    def interval_undominated(self, credal: Priors) -> list[Any]:
        r"""The actions whose lower expected loss exceeds no action's upper expected loss.

        That is, :math:`\underline{E}[L(a, \theta)] > \overline{E}[L(b, \theta)]` for no b.
        """
        return self._named(self._under_set(credal).interval_undominated())

    # An experiment, for a table

    def with_data(self, likelihood: ArrayLike) -> "DecisionProblem":
        r"""The problem of choosing a rule d, which names an action for each observation x.

        Its actions are all the rules, as tuples, and its losses are their risks
        :math:`R(d, \theta) = \sum_x L(d(x), \theta) f(x \mid \theta)`.
        More than 100,000 rules are refused; `bayes_rule` has no limit.

        Args:
            likelihood (table of numbers): ``likelihood[state][x]``; each row sums to 1.

        >>> problem = lk.DecisionProblem([[0, 4], [2, 0]], actions=["wait", "treat"])
        >>> test = [[0.9, 0.1], [0.1, 0.9]]
        >>> problem.with_data(test).bayes_actions([0.5, 0.5])
        [('wait', 'treat')]
        >>> problem.bayes_rule([0.5, 0.5], test)
        ('wait', 'treat')
        >>> round(problem.value_of_information([0.5, 0.5], test), 4)
        0.7
        """
        experiment = self._experiment(likelihood)
        outcomes = experiment.shape[1]
        if len(self.actions) ** outcomes > MAX_RULES:
            raise ValueError(
                f"{len(self.actions)} actions and {outcomes} observations give "
                f"{len(self.actions)}^{outcomes} rules; the limit for listing them is "
                f"{MAX_RULES:,}, but bayes_rule(probs, likelihood) finds a best rule"
            )

        def risks(loss: Array) -> Array:
            total = np.zeros((1, len(self.states)))
            for chances in experiment.T:
                total = (total[:, None, :] + loss * chances).reshape(-1, len(self.states))
            return total

        table = LossTable(risks(self.loss), self._table.states, risks(self._table.slack))
        return self._with(actions=tuple(product(self.actions, repeat=outcomes)), _losses=table)

    def bayes_rule(self, probs: Prior, likelihood: ArrayLike) -> tuple[Any, ...]:
        """One best rule: for each observation, the first action of least posterior loss."""
        low, high = self._by_outcome(probs, likelihood).rounded()
        return tuple(self._named((low <= high.min(axis=0)).argmax(axis=0)))

    def value_of_information(self, probs: Prior, likelihood: ArrayLike) -> float:
        """The Bayes risk without the experiment, less the Bayes risk with it."""
        by_outcome = self._by_outcome(probs, likelihood).table
        regret = by_outcome - by_outcome.min(axis=0)
        return float(regret.sum(axis=1).min())

    def _by_state(self) -> ExpectedLosses:
        return ExpectedLosses(self._table.loss, self._table.slack)

    def _by_outcome(self, probs: Prior, likelihood: ArrayLike) -> ExpectedLosses:
        """Each outcome's posterior expected losses, times its probability."""
        return self._table.under(self._experiment(likelihood).T * self._table.prior(probs))

    def _under_prior(self, probs: Prior) -> ExpectedLosses:
        if isinstance(probs, FiniteSet | DistributionSet):
            raise TypeError(
                f"probs must be one distribution, but got a {type(probs).__name__}; for a set, use "
                "expected_loss_bounds, or a criterion such as gamma_minimax or e_admissible"
            )
        return self._losses.under_prior(probs)

    def _under_set(self, credal: Priors) -> ExpectedLosses:
        if not isinstance(credal, FiniteSet | DistributionSet):
            raise TypeError(
                "credal must be a set of distributions, such as a CredalSet, an IDM or a PriorSet, "
                f"but got a {type(credal).__name__}; for one distribution, use bayes_actions"
            )
        return self._losses.under_set(credal)

    def _experiment(self, likelihood: ArrayLike) -> Array:
        name = "likelihood[state][x]"
        rows, *_ = labels.table(likelihood, name, self._table.states, "outcome")
        return check.probability_rows(rows, name)

    def _named(self, positions: Iterable[Any]) -> list[Any]:
        return [self.actions[i] for i in positions]

    def _key(self) -> tuple[Any, ...]:
        states = self.states if isinstance(self._losses, LossTable) else ()
        return self._losses, self.actions, states

    def __repr__(self) -> str:
        actions = check.listing(self.actions)
        if isinstance(self._losses, LossFunctions):
            return f"DecisionProblem(functions of θ, actions={actions})"
        states = check.listing(self.states)
        return f"DecisionProblem(loss={show(self.loss)}, actions={actions}, states={states})"

    def _latex(self) -> str:
        if isinstance(self._losses, LossFunctions):
            names = ", ".join(map(latex_name, self.actions))
            return rf"L(a, \theta),\ a \in \{{{names}\}}"
        return latex_table("L", self.actions, self.states, self.loss)
