"""Trials that succeed or fail: the Bernoulli model, and the wait for its first success."""

from typing import Any

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions import Beta, BetaBinomial, NegativeBinomial
from lecturekit.distributions.predictive import Binomial
from lecturekit.distributions.waiting import BetaNegativeBinomial
from lecturekit.intervals import Interval
from lecturekit.models.scalar import ScalarModel
from lecturekit.noninformative import ImproperPrior
from lecturekit.numerics.special import deviance, log_beta_ratio
from lecturekit.validation import Numbers, Result


class Bernoulli(ScalarModel):
    """Successes (1) and failures (0) with chance θ.

    τ(x) = x, and the conjugate prior is Beta(n0·y0, n0·(1 − y0)), with mean y0.

    >>> model = lk.Bernoulli()
    >>> model.posterior(model.prior(n0=2, y0=0.5), n=10, total=7)
    Beta(8, 4)
    """

    family = Beta
    parameter_space = mean_space = Interval(0, 1)
    is_discrete = _ends_allowed = True

    def _tau(self, x: np.ndarray) -> np.ndarray:
        rule = "be 0 or 1 (or False or True) for Bernoulli()"
        check.require((x == 0) | (x == 1), x, "data", rule)
        return x

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        # θ^total (1 − θ)^(n − total), with 0 log 0 = 0
        return special.xlogy(total, theta) + special.xlog1py(n - total, -theta)

    def _total_law(self, theta: Numbers, n: float) -> Binomial:
        return Binomial._of(n, theta)

    def _draw(self, theta: float, size: Any, rng: np.random.Generator) -> np.ndarray:
        return (rng.random(size) < theta).astype(int)

    def _information(self, theta: Numbers) -> Result:
        return 1 / (theta * (1 - theta))

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        # θ* log(θ*/θ) + (1 − θ*) log((1 − θ*)/(1 − θ)), in two terms that cannot cancel
        return deviance(true, theta) + deviance(1 - true, 1 - theta)

    def _member(self, n0: Numbers, y0: Numbers) -> Beta:
        return Beta._of(n0 * y0, n0 * (1 - y0))  # thm-six-models

    def _pseudo_data(self, law: Beta) -> tuple[Result, Result]:
        return law.a + law.b, law.a

    def _update(self, law: Beta, n: Numbers, total: Numbers) -> Beta:
        return Beta._of(law.a + total, law.b + (n - total))  # thm-conjugate-pairs

    def _predictive(self, law: Beta, n: float) -> BetaBinomial:
        return BetaBinomial._of(n, law.a, law.b)

    def _log_marginal(self, law: Beta, n: float, total: float) -> Result:
        # B(a + total, b + n − total) / B(a, b)
        return log_beta_ratio([law.a, law.b], [total, n - total])

    def jeffreys_prior(self) -> Beta:
        """Beta(½, ½)."""
        return Beta(0.5, 0.5)

    def haldane_prior(self) -> ImproperPrior:
        """π(θ) ∝ 1 / (θ(1 − θ)), flat in the log odds. It needs a success and a failure."""
        return ImproperPrior(-1, -1)


class Geometric(ScalarModel):
    """The failures before the first success, whose chance is θ. `ConjugateModel` builds on it.

    τ(x) = x, and the conjugate prior is Beta(n0 + 1, n0·y0), under which (1 − θ) / θ has the mean
    y0. The data are n successes and ``total`` failures.
    """

    family = Beta
    parameter_space = Interval(0, 1)
    is_discrete = theta_falls = True

    def _tau(self, x: np.ndarray) -> np.ndarray:
        return check.counts(x, "data")

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        return special.xlogy(n, theta) + special.xlog1py(total, -theta)  # θ^n (1 − θ)^total

    def _total_law(self, theta: Numbers, n: float) -> NegativeBinomial:
        return NegativeBinomial._of(n, theta / (1 - theta))

    def _information(self, theta: Numbers) -> Result:
        return 1 / (theta**2 * (1 - theta))

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        return Bernoulli()._divergence(true, theta) / true  # a wait has 1 / θ* trials on average

    def _member(self, n0: Numbers, y0: Numbers) -> Beta:
        return Beta._of(n0 + 1, n0 * y0)

    def _pseudo_data(self, law: Beta) -> tuple[Result, Result]:
        return law.a - 1, law.b

    def _update(self, law: Beta, n: Numbers, total: Numbers) -> Beta:
        return Beta._of(law.a + n, law.b + total)

    def _predictive(self, law: Beta, n: float) -> BetaNegativeBinomial:
        return BetaNegativeBinomial._of(n, law.a, law.b)

    def _log_marginal(self, law: Beta, n: float, total: float) -> Result:
        return log_beta_ratio([law.a, law.b], [n, total])  # B(a + n, b + total) / B(a, b)

    def _theta_at(self, y: Numbers) -> Result:
        return 1 / (1 + y)

    def _mean_at(self, theta: Numbers) -> Result:
        return np.divide(1 - theta, theta)

    def jeffreys_prior(self) -> ImproperPrior:
        """π(θ) ∝ 1 / (θ √(1 − θ))."""
        return ImproperPrior(-1, -0.5)
