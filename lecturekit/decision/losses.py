"""Loss functions for estimating a number, each with its expectation and its best action."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any, ClassVar

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Distribution
from lecturekit.immutable import Immutable
from lecturekit.numerics.actions import Risk, best_action
from lecturekit.numerics.bisection import first_true
from lecturekit.numerics.functions import Function, UserFunction
from lecturekit.numerics.integration import Integrand, gauss_rule
from lecturekit.validation import Numbers, Result, plain


class Loss(Immutable, ABC):
    """A loss L(a, θ). Call it as ``loss(action=a, theta=θ)``."""

    @abstractmethod
    def _value(self, theta: Numbers, action: Numbers) -> Result: ...

    @abstractmethod
    def _expected(self, d: Distribution, action: Numbers) -> Result:
        """E L(action, θ). The actions broadcast against an array of laws."""

    @abstractmethod
    def _estimate(self, d: Distribution) -> Result: ...

    def __call__(self, theta: Numbers, action: Numbers) -> Result:
        theta, action = check.numbers(theta, "theta"), check.numbers(action, "action")
        check.same_shape(theta=theta, action=action)
        return plain(self._value(theta, action))


class OwnLoss(Loss):
    """A user's function as a loss. It is integrated, and its best action is searched for."""

    _fields = ("function",)
    function: UserFunction

    def __init__(self, loss: Callable[..., Numbers]) -> None:
        self._set(function=UserFunction(loss, "loss", is_loss=True))

    def _value(self, theta: Numbers, action: Numbers) -> Result:
        return self.function(np.asarray(theta), np.asarray(action))

    def _risks(self, d: Distribution, actions: np.ndarray, probe: bool = True) -> np.ndarray:
        """Expected losses, [action][law], with NaN for those that cannot be found."""
        # A loss tends to bend or jump where θ is the action, or a stated distance from it.
        stated = self.function.marks
        marks = [
            actions[:, None] + stated,
            actions[:, None] - stated,
            np.tile(stated, (len(actions), 1)),
        ]
        if self.function.compares:  # or a stated multiple of it
            marks += [actions[:, None] * np.r_[-1, stated], -marks[-1]]
        f = Function(lambda theta, rows: self.function(theta, actions[rows]), self.function)
        return d._integrate(Integrand(f, np.hstack(marks), probe))[..., 0]

    def _expected(self, d: Distribution, action: Numbers) -> Result:
        actions, place = np.unique(action, return_inverse=True)
        laws = np.arange(math.prod(d._shape)).reshape(d._shape)
        return d._known(self._risks(d, actions)[place.reshape(np.shape(action)), laws], "the loss")

    def _summed(self, values: np.ndarray, probs: np.ndarray, actions: np.ndarray) -> np.ndarray:
        batches = np.array_split(actions, 1 + len(actions) * len(values) // 1_000_000)
        return np.concatenate([self.function(values, a[:, None]) @ probs for a in batches])

    def _estimate(self, d: Distribution) -> Result:
        d._single("the estimate under your own loss")
        values, probs = d._point_masses()
        values, probs = values[probs > 1e-17], probs[probs > 1e-17]
        summed, landmarks = partial(self._summed, values, probs), d._landmarks()
        if not d.is_discrete:
            spot = landmarks[[len(landmarks) // 3]]
            risk = summed(spot)
            if not self.function.is_quick:  # every node costs a call, and a smooth loss needs few
                short = partial(self._summed, *gauss_rule(values, probs, 12))
                summed = short if abs(short(spot) - risk) <= 1e-9 * abs(risk) else summed
        forms: list[Risk] = [
            summed,
            lambda actions: self._risks(d, actions, probe=False)[:, 0],
            lambda actions: self._risks(d, actions)[:, 0],
        ]
        atoms = values if d.is_discrete else None
        return best_action(forms, landmarks, d._ends, self.function.marks, atoms)


class QuadraticLoss(Loss):
    """The loss L(a, θ) = (a − θ)². Its Bayes estimate is the mean.

    >>> lk.bayes_estimate(lk.Beta(3, 9), lk.QuadraticLoss())
    0.25
    """

    def _value(self, theta: Numbers, action: Numbers) -> Result:
        return (action - theta) ** 2

    def _expected(self, d: Distribution, action: Numbers) -> Result:
        return d._var() + (action - d._mean()) ** 2

    def _estimate(self, d: Distribution) -> Result:
        mean = d.mean()
        if not np.isfinite(mean).all():
            raise ValueError(f"{d} has no finite mean, so no action has a finite quadratic loss")
        return mean


class LinearLoss(Loss):
    """A loss proportional to the error, at one price for each direction.

    Its Bayes estimate is the quantile of under / (under + over).

    Args:
        under, over (float): The cost per unit by which the action is below θ, and above θ.

    >>> lk.bayes_estimate(lk.Beta(1, 1), lk.LinearLoss(under=3, over=1))
    0.75
    """

    _fields: ClassVar[tuple[str, ...]] = ("under", "over")
    under: float
    over: float

    @check.by_keyword
    def __init__(self, *, under: float, over: float) -> None:
        self._set(
            under=check.positive(check.number(under, "under"), "under"),
            over=check.positive(check.number(over, "over"), "over"),
        )

    def _value(self, theta: Numbers, action: Numbers) -> Result:
        return np.maximum(self.under * (theta - action), self.over * (action - theta)) + 0.0

    def _expected(self, d: Distribution, action: Numbers) -> Result:
        under, over = d._misses(action)
        return self.under * under + self.over * over

    def _estimate(self, d: Distribution) -> Result:
        return d.quantile(self.under / (self.under + self.over))


class AbsoluteLoss(LinearLoss):
    r"""The loss :math:`L(a, \theta) = |a - \theta|`. Its Bayes estimate is the median.

    >>> round(lk.expected_loss(lk.Beta(1, 1), lk.AbsoluteLoss(), 0.5), 12)
    0.25
    """

    _fields = ()

    def __init__(self) -> None:
        super().__init__(under=1, over=1)


class ToleranceLoss(Loss):
    """The loss 1 if the error exceeds ``epsilon``, and 0 otherwise.

    Its Bayes estimate is the centre of the most probable interval of width 2 · epsilon. For a
    continuous density with one peak, that approaches the mode as epsilon falls.

    Args:
        epsilon (float): The largest error that costs nothing.

    >>> round(lk.bayes_estimate(lk.Beta(3, 9), lk.ToleranceLoss(0.001)), 4)
    0.2
    """

    _fields = ("epsilon",)
    epsilon: float

    def __init__(self, epsilon: float) -> None:
        self._set(epsilon=check.positive(check.number(epsilon, "epsilon"), "epsilon"))

    @property
    def _reach(self) -> float:
        return self.epsilon * (1 + 1e-12)  # in doubles, 0.4 − 0.3 exceeds 0.1

    def _value(self, theta: Numbers, action: Numbers) -> Result:
        return 1.0 * (np.abs(action - theta) > self._reach)

    def _expected(self, d: Distribution, action: Numbers) -> Result:
        reach = self._reach if d.is_discrete else self.epsilon
        return np.minimum(d._cdf(d._just_below(action - reach)) + d._sf(action + reach), 1.0)

    def _estimate(self, d: Any) -> Result:
        d._single("the estimate under a tolerance loss")
        epsilon, (first, last) = self.epsilon, d._ends
        if last - first <= 2 * epsilon:
            return (first + last) / 2
        if d.is_discrete:
            values, probs = d._atoms()
            values = values[probs > 0]
            furthest = np.searchsorted(values, values + 2 * self._reach, side="right") - 1
            candidates = (values + values[furthest]) / 2
        else:
            # Moving the interval to the right pays while the density is higher at its right end.
            def past_peak(a: np.ndarray) -> np.ndarray:
                return d._logpdf(a + epsilon) <= d._logpdf(a - epsilon)

            ends = np.array([first + epsilon, last - epsilon])
            grid = d._grid()
            grid = np.unique(np.clip(np.r_[grid - epsilon, grid, grid + epsilon, ends], *ends))
            grid = grid[np.isfinite(grid)]
            past = past_peak(grid)
            turn = np.flatnonzero(~past[:-1] & past[1:])
            peaks = first_true(past_peak, grid[turn], grid[turn + 1])
            candidates = np.sort(np.r_[peaks, ends[np.isfinite(ends)]])
        losses = self._expected(d, candidates)
        return candidates[np.argmax(losses <= losses.min() * (1 + 1e-14))]


def read_loss(loss: Any) -> Loss:
    """A named loss as it is, and a user's function as a `Loss`."""
    if isinstance(loss, Loss):
        return loss
    if isinstance(loss, type) or not callable(loss):
        raise TypeError(
            "loss must be a loss such as QuadraticLoss(), with its brackets, or a function such "
            f"as lambda action, theta: abs(action - theta), but got {loss!r}"
        )
    try:
        signature(loss).bind(theta=0, action=0)
    except (TypeError, ValueError):
        raise TypeError(
            "a loss is called by keyword, so name its two arguments theta and action, in either "
            "order, as in lambda action, theta: abs(action - theta)"
        ) from None
    return OwnLoss(loss)
