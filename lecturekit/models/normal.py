"""Normal observations with one of the two parameters known."""

import math
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import BetaPrime, Gamma, InverseGamma, Normal
from lecturekit.intervals import Interval
from lecturekit.models.contract import Words
from lecturekit.models.scalar import ScalarModel
from lecturekit.noninformative import ImproperPrior
from lecturekit.numerics.special import deviance
from lecturekit.validation import Numbers, Result


class NormalMean(ScalarModel):
    """Normal observations with unknown mean θ and known standard deviation.

    τ(x) = x, and the conjugate prior is normal with mean y0 and variance σ² / n0.

    Args:
        sigma (float): The standard deviation of one observation.

    >>> model = lk.NormalMean(sigma=2)
    >>> model.posterior(model.prior(n0=1, y0=0), [3, 4, 5])
    Normal(mu=3, sigma=1)
    """

    _fields = ("sigma",)
    family = Normal
    parameter_space = mean_space = Interval(-math.inf, math.inf)
    _words = Words(r"$\mu$")
    _totals_give_likelihood = False
    sigma: float

    @check.by_keyword
    def __init__(self, *, sigma: float = 1) -> None:
        self._set(sigma=check.positive(check.number(sigma, "sigma"), "sigma"))

    def _tau(self, x: np.ndarray) -> np.ndarray:
        return x

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        # Σ (xᵢ − θ)² = n (θ − x̄)² + Σ (xᵢ − x̄)², and only the first term has θ in it.
        mean = total / (n + (n == 0))
        return -n * ((theta - mean) / self.sigma) ** 2 / 2

    def _log_rest(self, sample: Any) -> float:
        return Normal._of(sample.total / sample.n, self.sigma)._logpdf(sample.x).sum()

    def _total_law(self, theta: Numbers, n: float) -> Normal:
        return Normal._of(n * theta, self.sigma * n**0.5)

    def _information(self, theta: Numbers) -> Result:
        return np.full(np.shape(theta), self.sigma**-2)

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        return ((theta - true) / self.sigma) ** 2 / 2

    def _member(self, n0: Numbers, y0: Numbers) -> Normal:
        return Normal._of(y0, self.sigma / n0**0.5)  # thm-six-models

    def _pseudo_data(self, law: Normal) -> tuple[Result, Result]:
        n0 = (self.sigma / law.sigma) ** 2
        return n0, n0 * law.mu

    def _update(self, law: Normal, n: Numbers, total: Numbers) -> Normal:
        n0 = (self.sigma / law.sigma) ** 2
        y1 = n0 / (n0 + n) * law.mu + total / (n0 + n)  # thm-canonical-update
        return self._member(n0 + n, y1)

    def _predictive(self, law: Normal, n: float) -> Normal:
        return Normal._of(n * law.mu, np.hypot(self.sigma * n**0.5, n * law.sigma))

    def _log_marginal(self, law: Normal, n: float, total: float) -> Result:
        # The sample mean is N(μ, σ²/n + s²); the kernel is its density without the constant.
        error = self.sigma / n**0.5
        spread = np.hypot(error, law.sigma)
        return np.log(error / spread) - ((total / n - law.mu) / spread) ** 2 / 2

    def jeffreys_prior(self) -> ImproperPrior:
        """π(θ) ∝ 1, the flat prior."""
        return ImproperPrior()


class NormalVariance(ScalarModel):
    """Normal observations with known mean and unknown variance θ.

    τ(x) = (x − μ)², and the conjugate prior is InverseGamma(shape n0/2 + 1, scale n0·y0/2), with
    mean y0.

    Args:
        mu (float): The mean of the observations.

    >>> model = lk.NormalVariance(mu=1)
    >>> model.posterior(model.prior(n0=4, y0=2), [3, -1])
    InverseGamma(shape=4, scale=8)
    """

    _fields = ("mu",)
    family = InverseGamma
    _words = Words(r"$\sigma^2$", "mean squared deviation", "mean squared deviation")
    mu: float

    def __init__(self, mu: float = 0) -> None:
        self._set(mu=check.number(mu, "mu"))

    def _tau(self, x: np.ndarray) -> np.ndarray:
        return (x - self.mu) ** 2

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        return -(n * np.log(2 * np.pi * theta) + total / theta) / 2  # (2πθ)^(−n/2) exp(−total / 2θ)

    def _total_law(self, theta: Numbers, n: float) -> Gamma:
        return Gamma._of(n / 2, 1 / (2 * theta))  # θ times a χ² with n degrees of freedom

    def _draw(self, theta: float, size: Any, rng: np.random.Generator) -> np.ndarray:
        return rng.normal(self.mu, theta**0.5, size)

    def _information(self, theta: Numbers) -> Result:
        return 1 / (2 * theta**2)

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        return deviance(1.0, true / theta) / 2  # (θ*/θ − 1 − log(θ*/θ)) / 2

    def _member(self, n0: Numbers, y0: Numbers) -> InverseGamma:
        return InverseGamma._of(n0 / 2 + 1, n0 * y0 / 2)  # thm-six-models

    def _pseudo_data(self, law: InverseGamma) -> tuple[Result, Result]:
        return 2 * (law.shape - 1), 2 * law.scale

    def _update(self, law: InverseGamma, n: Numbers, total: Numbers) -> InverseGamma:
        return InverseGamma._of(law.shape + n / 2, law.scale + total / 2)  # thm-canonical-update

    def _predictive(self, law: InverseGamma, n: float) -> BetaPrime:
        return BetaPrime._of(n / 2, law.shape, 2 * law.scale)

    @check.quietly
    def observation_prob(self, law: Any, a: Numbers, b: Numbers) -> Result:
        """The probability that the next x itself lies in [a, b], if θ follows ``law``."""
        (a, b), squares = Interval(a, b), self.predictive(law)
        left, right = a - self.mu, b - self.mu
        # x is symmetric about μ, so these are the tails beyond the two ends.
        first, second = squares._sf(np.square(left)) / 2, squares._sf(np.square(right)) / 2
        return check.plain(
            np.where((left < 0) & (right > 0), 1 - first - second, np.abs(first - second))
        )

    def _observation_peak(self, a: Numbers, b: Numbers) -> Result:
        return (np.square(a - self.mu) + np.square(b - self.mu)) / 2

    def jeffreys_prior(self) -> ImproperPrior:
        """π(θ) ∝ 1 / θ, for the variance θ."""
        return ImproperPrior(-1)
