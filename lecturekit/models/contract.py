"""The contract of a one-parameter model: all that the rest of the package may ask of it.

Such a model is an exponential family (def-exponential-family). Its data enter through their number
n and their total Σ τ(xᵢ), and its conjugate prior has a strength n0 and a main parameter y0
(thm-canonical-update).

A name with an underscore is for the package, not for its users. It checks nothing, takes arrays,
and takes any real n and total. Likewise ``Beta._of(a, b)`` is ``Beta(a, b)`` without the checks.
A model writes the abstract methods; the others are right unless it says otherwise.
"""

import math
from abc import abstractmethod
from typing import Any, NamedTuple

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Distribution
from lecturekit.intervals import Interval
from lecturekit.models.base import Model
from lecturekit.models.families import inner_point
from lecturekit.validation import Numbers, Result


class Words(NamedTuple):
    """What figures call a model's quantities."""

    theta: str = r"$\theta$"  # the parameter, for an axis
    mean: str = "sample mean"  # total / n
    estimate: str = "sample mean"  # _theta_at(total / n)


class Sample(NamedTuple):
    """Checked data. If only the totals were given, ``x`` is None."""

    n: float
    total: float
    x: np.ndarray | None = None
    sizes: np.ndarray | None = None  # what each x adds to n, if not 1: its exposure; 0 if censored


class ExponentialFamily(Model):
    """The formulas of a model with one parameter θ."""

    family: Any  # of the conjugate prior: Beta, Gamma, InverseGamma or Normal
    parameter_space = Interval(0, math.inf)
    mean_space = Interval(0, math.inf)
    theta_falls = False
    is_discrete = False
    _words = Words()
    _ends_allowed = False  # whether θ may equal an end of the parameter space
    _totals_give_likelihood = True  # whether _log_rest is 0
    _design: str | None = None  # the keyword that may go with the data: exposure or censored
    _origin = 0.0  # τ of a lifetime that ends at once

    # The observations

    @abstractmethod
    def _tau(self, x: np.ndarray) -> np.ndarray:
        """The statistic of each observation. Here alone, impossible values are refused."""

    @abstractmethod
    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        """The log likelihood, less ``_log_rest``."""

    def _log_rest(self, sample: Any) -> float:
        """The part of the log likelihood that the totals do not determine. It is free of θ."""
        return 0.0

    @abstractmethod
    def _total_law(self, theta: Numbers, n: float) -> Distribution:
        """The law of the total for a known θ."""

    def _draw(self, theta: float, size: Any, rng: np.random.Generator) -> np.ndarray:
        """Observations for a known θ; here, if τ(x) = x."""
        return self._total_law(theta, 1)._sample(size, rng)

    @abstractmethod
    def _information(self, theta: Numbers) -> Result:
        """The Fisher information (def-fisher-information)."""

    @abstractmethod
    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        """The Kullback-Leibler divergence (def-kl-divergence)."""

    # The conjugate prior

    @abstractmethod
    def _member(self, n0: Numbers, y0: Numbers) -> Any:
        """The conjugate law with strength n0 and main parameter y0 (thm-six-models)."""

    @abstractmethod
    def _pseudo_data(self, law: Any) -> tuple[Result, Result]:
        """The n0 and the n0·y0 of a conjugate law: the inverse of ``_member``."""

    @abstractmethod
    def _update(self, law: Any, n: Numbers, total: Numbers) -> Any:
        """Add the data to the law's own parameters."""

    @abstractmethod
    def _predictive(self, law: Any, n: float) -> Any:
        """The law of the total if θ follows a conjugate law (def-predictive)."""

    def _log_marginal(self, law: Any, n: float, total: float) -> Result:
        """The log evidence, less ``_log_rest``; here, under a Gamma or an inverse Gamma law."""
        # Bayes' theorem, solved for its denominator: m(x) = f(x | θ) π(θ) / π(θ | x), at any θ.
        posterior = self._update(law, n, total)
        theta = inner_point(posterior)
        if not check.every(posterior.shape < 1e24):  # no double would lie in its bulk
            raise ValueError(
                f"the posterior {posterior} is too narrow for its evidence to be computed; "
                "for a prior that is sure of θ, use lk.Discrete([theta], [1])"
            )
        return self._log_kernel(theta, n, total) + (law._logpdf(theta) - posterior._logpdf(theta))

    def conjugate(self, n0: Numbers, y0: Numbers, n: Numbers = 0, total: Numbers = 0) -> Any:
        """``posterior(prior(n0, y0), n=n, total=total)`` for arrays, with nothing checked."""
        return self._update(self._member(n0, y0), n, total)

    # Between θ and the mean of τ, for sets of priors and for figures

    def _theta_at(self, y: Numbers) -> Result:
        """The θ under which τ(x) has the mean ``y``; for y = total / n, the likelihood's peak."""
        return y

    def _mean_at(self, theta: Numbers) -> Result:
        """The mean of τ(x) under ``theta``: the inverse of ``_theta_at``."""
        return theta

    @check.quietly
    def _tau_std(self, y: Numbers) -> Result:
        """The standard deviation of one τ(x) whose mean is ``y``."""
        return np.sqrt(self._total_law(np.asarray(self._theta_at(y)), 1)._var())

    def _total_near(self, n: float, mean: float) -> float:
        """n · mean, or the nearest total that n observations can have."""
        return round(n * mean) if self.is_discrete else n * mean

    def _likely_means(self, y0: Interval) -> Interval:
        """A range of sample means, from agreement with the guesses ``y0`` to plain conflict."""
        first, last = self.mean_space
        room = y0.upper - first if first > -math.inf else last - y0.lower
        reach = 4 * max(y0.width, room / 2 if room < math.inf else self._tau_std(y0.upper))
        return Interval(max(y0.lower - reach, first), min(y0.upper + reach, last))

    def _observation_peak(self, a: Numbers, b: Numbers) -> Result:
        """Roughly the y at which ``observation_prob`` is largest; it may be infinite or NaN."""
        return (np.clip(a, *self.mean_space) + np.clip(b, *self.mean_space)) / 2

    def _theta(self, theta: Any, name: str = "theta") -> Result:
        """A user's θ, checked against the parameter space."""
        theta = check.numbers(theta, name)
        self._require_in(self.parameter_space, theta, name, self._ends_allowed)
        return np.asarray(theta)[()]

    def _require_in(self, space: Interval, x: Numbers, name: str, closed: bool = False) -> None:
        first, last = space
        inside = (x >= first) & (x <= last) if closed else (x > first) & (x < last)
        if not check.every(inside):
            rule = f"lie {'in' if closed else 'strictly inside'} {space} for {self}"
            check.require(inside, x, name, rule)
