"""Expected losses and best actions, for one distribution or for a set of them."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import scipy

from lecturekit import validation as check
from lecturekit.decision.losses import (
    LinearLoss,
    Loss,
    OwnLoss,
    QuadraticLoss,
    ToleranceLoss,
    read_loss,
)
from lecturekit.distributions import Discrete, Distribution, as_distribution
from lecturekit.imprecise import DistributionSet, PriorSet, survey
from lecturekit.imprecise.base import Bounds, Member, interval, weighted
from lecturekit.imprecise.finite import FiniteSet, NumberedStates
from lecturekit.intervals import Interval
from lecturekit.numerics.actions import best_action
from lecturekit.numerics.functions import Function
from lecturekit.numerics.search import Array, Rows
from lecturekit.validation import Numbers, plain, quietly

Belief: TypeAlias = Distribution | DistributionSet | FiniteSet

_LEVELS = np.array([1e-3, 0.05, 0.25, 0.5, 0.75, 0.95, 1 - 1e-3])
_BATCH = 32  # actions that share one search over the members


@quietly
def expected_loss(d: Belief, loss: Callable, action: Numbers) -> Any:
    r"""The expected loss :math:`\int L(a, \theta)\, \pi(d\theta)` of each action a.

    Args:
        d (distribution, or set of distributions): What is known about θ. A set gives an Interval,
            from the lower to the upper expected loss. For a `CredalSet` or an `IDM`, θ is the name
            of the state, which must be a number.
        loss (Loss or callable): A named loss, which has a closed form, or any function whose two
            arguments are named ``action`` and ``theta``.
        action (float or array): The actions a.

    >>> lk.expected_loss(lk.Normal(mu=0, sigma=1), lk.QuadraticLoss(), [0, 2])
    array([1., 5.])
    >>> lk.expected_loss(lk.PriorSet(lk.NormalMean(), n0=1, y0=(0, 3)), lk.QuadraticLoss(), 2)
    [1, 5]
    """
    d, loss, action = _read(d), read_loss(loss), check.numbers(action, "action")
    if isinstance(d, DistributionSet):
        lower, upper = _risks(d, loss, np.ravel(action))
        return interval((lower, upper), np.shape(action))
    return plain(loss._expected(d, d._points(action, "action")))


@quietly
def bayes_estimate(d: Belief, loss: Callable) -> Any:
    """An action of least expected loss.

    Args:
        d (distribution, or set of distributions): What is known about θ. A set gives an Interval:
            the range of its members' estimates.
        loss (Loss or callable): A named loss, or any function whose two arguments are named
            ``action`` and ``theta``. For a function the estimate has about six digits, and may lie
            outside the support.

    >>> relative = lambda action, theta: (action - theta) ** 2 / theta
    >>> round(lk.bayes_estimate(lk.Gamma(shape=4, rate=2), relative), 5)
    1.5
    >>> lk.bayes_estimate(lk.PriorSet(lk.Poisson(), n0=2, y0=(2, 3)), relative)
    [1.5, 2.5]
    """
    d, loss = _read(d), read_loss(loss)
    if not isinstance(d, DistributionSet):
        return plain(loss._estimate(d))
    if not d.support.width:  # all members are the same point mass
        return Interval(*[loss._estimate(Discrete([d.support.lower], [1]))] * 2)
    if isinstance(loss, QuadraticLoss):
        return d.mean()
    if isinstance(loss, LinearLoss):
        return d.quantile(loss.under / (loss.under + loss.over))
    if isinstance(loss, ToleranceLoss) and isinstance(d, PriorSet):
        return _centres(d, loss)
    if _is_convex(d, loss):
        return interval((_furthest_estimate(d, loss, -1), _furthest_estimate(d, loss, 1)))
    if isinstance(d, PriorSet):
        return d.bounds(loss._estimate)
    raise ValueError(
        f"the range of the estimates over {d} needs a loss that is convex in the action, or in "
        "its logarithm; expected_loss and gamma_minimax_estimate take any loss"
    )


@quietly
def gamma_minimax_estimate(d: Belief, loss: Callable) -> float:
    """The action whose upper expected loss over a set of distributions is least.

    It need not be the midpoint of `bayes_estimate`, which takes the same arguments.

    >>> post = lk.PriorSet(lk.NormalMean(sigma=1), n0=(1, 25), y0=(3, 4)).update(n=10, total=80)
    >>> round(lk.gamma_minimax_estimate(post, lk.QuadraticLoss()), 4)
    6.0422
    """
    d = _read(d)
    if not isinstance(d, DistributionSet):
        return bayes_estimate(d, loss)
    loss, thetas = read_loss(loss), _typical(d)

    def worst(actions: Numbers) -> Array:
        return _risks(d, loss, np.atleast_1d(actions), only_upper=True)[-1]

    if not isinstance(d, PriorSet) and d.support.width and _is_convex(d, loss):
        # Each action costs a search of its own. The only valley lies among the members' estimates.
        least, most = bayes_estimate(d, loss)
        if most - least < np.inf:
            found = scipy.optimize.minimize_scalar(
                lambda share: worst(least + share * (most - least))[0],
                bounds=(0, 1),
                options={"xatol": 1e-8},
            )
            return float(least + found.x * (most - least))

    def risk(actions: Array) -> Array:
        """NaN for an action that has no expected loss, such as a negative one under a logarithm."""
        usable = np.isfinite(loss._value(thetas[:, None], actions)).all(axis=0)
        risks = np.full(len(actions), np.nan)
        try:
            risks[usable] = worst(actions[usable])
        except ValueError:
            if len(actions) > 1:
                return np.concatenate([risk(half) for half in np.array_split(actions, 2)])
        return risks

    worst(thetas[len(thetas) // 2])  # a refusal of the set itself must show
    least_dip = 1e-3 if isinstance(loss, OwnLoss) else 0  # a named loss has a formula
    return best_action([risk], thetas, tuple(d.support), _stated(loss), d._atoms, least_dip)


def _read(d: Belief) -> Distribution | DistributionSet:
    if isinstance(d, FiniteSet):
        return NumberedStates(d)
    return d if isinstance(d, DistributionSet) else as_distribution(d, "d")


def _risks(d: DistributionSet, loss: Loss, actions: Array, only_upper: bool = False) -> list[Array]:
    """Each action's lower and upper expected loss. The lower one may be left out to save time."""
    if isinstance(d, PriorSet) and not isinstance(loss, OwnLoss):
        # A named loss has one valley in θ, so it is highest on a side, and least on an edge.
        def risk(laws: Any, rows: Rows) -> Array:
            return loss._expected(laws, actions[rows % len(actions)])

        if only_upper:
            worst, _ = d._box.along_n0(risk, np.repeat([0, 1], len(actions)))
            return [worst.reshape(2, -1).max(axis=0)]
        aims = d.model._mean_at(actions)
        least, most = d._box.peaked_bounds(lambda laws, rows: -risk(laws, rows), aims)
        return [-most, -least]
    if isinstance(loss, ToleranceLoss):
        least, most = d._prob(actions - loss._reach, actions + loss._reach)
        return [1 - most, 1 - least]
    signs = [-1] if only_upper else [1, -1]
    lowest = np.empty((len(signs), len(actions)))
    for start in range(0, len(actions), _BATCH):
        losses = [_loss_of(loss, action) for action in actions[start : start + _BATCH]]
        lowest[:, start : start + _BATCH] = d._lowest(losses, signs)[0].reshape(len(signs), -1)
    return [sign * row for sign, row in zip(signs, lowest, strict=True)]


def _loss_of(loss: Loss, action: float) -> Function:
    """The loss of one action, as a function of θ."""
    sources = [loss.function] if isinstance(loss, OwnLoss) else []
    f = Function(lambda theta: loss._value(theta, action), *sources)
    # A loss tends to bend or jump where θ is the action, or a stated distance from it.
    f.marks = np.unique(np.r_[f.marks, action - _stated(loss), action + _stated(loss)])
    f.is_smooth = not sources
    return f


def _stated(loss: Loss) -> Array:
    """The numbers that the loss mentions, and 0."""
    if isinstance(loss, OwnLoss):
        return loss.function.marks
    return np.array([0, loss.epsilon] if isinstance(loss, ToleranceLoss) else [0.0])


def _typical(d: DistributionSet) -> Array:
    """Values of θ that span the bulk of all members, in ascending order."""
    thetas = np.unique(d._quantile(_LEVELS))
    thetas = thetas[(thetas > d.support.lower) & (thetas < d.support.upper)]
    if len(thetas) > 1:
        return thetas
    middle = np.clip(0, *d.support)  # the set says next to nothing
    first, last = np.where(np.isfinite(d.support), d.support, middle + np.array([-1e3, 1e3]))
    return np.linspace(first, last, 9)[1:-1]


def _centres(d: PriorSet, loss: ToleranceLoss) -> Interval:
    """The most probable window moves with y0, so its extremes lie on the two sides of the set."""
    box = d._box
    centre = survey.functional(box, loss._estimate)

    def twice(n0: Array, y0: Array) -> Bounds:
        centres = centre(n0.ravel(), np.broadcast_to(y0, n0.shape).ravel()).reshape(n0.shape)
        return centres, centres

    return interval(box.outermost(twice))


def _is_convex(d: DistributionSet, loss: Loss) -> bool:
    """Whether every expected loss has one valley, as far as a fine table of the loss shows."""
    if not isinstance(loss, OwnLoss):
        return not isinstance(loss, ToleranceLoss)
    thetas = _typical(d)
    least, most = thetas[[0, -1]]
    scales = [np.linspace(1.5 * least - most / 2, 1.5 * most - least / 2, 2001)]
    scales += [np.geomspace(least / 2, 2 * most, 2001)] if least > 0 else []
    for actions in scales:
        actions = actions[(actions > d.support.lower) & (actions < d.support.upper)]
        # θ lies on the grid, so that even the narrowest dip around it shows.
        on_grid = actions[np.searchsorted(actions[:-1], thetas)]
        table = loss._value(on_grid[:, None], actions)
        if np.all(np.diff(table, 2) >= -1e-12 * np.abs(table).max(axis=1, keepdims=True)):
            return True
    return False


def _furthest_estimate(d: DistributionSet, loss: Loss, direction: int) -> float:
    """The members' lowest (−1) or highest (1) estimate, under a convex loss.

    Take the member that gains most from a step beyond the present action, and move to its
    estimate. We are done when that lies no further out.
    """
    thetas, end = _typical(d), d.support[direction > 0]
    action, step = float(np.median(thetas)), 1e-5 * np.ptp(thetas) * direction

    def best_step(action: float) -> tuple[float, Member]:
        losses = [_loss_of(loss, action + step), _loss_of(loss, action - step)]
        (change,), (member,) = d._lowest([weighted(losses, [1, -1])])
        return change, member

    for attempt in range(8):
        change, member = best_step(action)
        if change == -np.inf:
            return direction * np.inf
        last, action = action, float(loss._estimate(member.posterior))
        if attempt and (action - last) / step < 0.1:
            furthest = max(last, action, key=lambda a: direction * a)
            return end if abs(furthest - end) < 1e-4 * abs(step) else furthest
    # A point mass beside a kink holds each estimate back. Seek the action where the gains end.
    for beyond in np.clip(action + step * 4.0 ** np.arange(6, 30), *d.support):
        if best_step(beyond)[0] >= 0:
            return scipy.optimize.brentq(
                lambda a: best_step(a)[0], last, beyond, xtol=abs(step) / 9
            )
    return end
