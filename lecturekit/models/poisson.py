"""Events at a constant rate: their counts, and the waiting times between them."""

from typing import Any

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions import BetaPrime, Gamma, NegativeBinomial
from lecturekit.distributions.predictive import PoissonCount
from lecturekit.models.contract import Words
from lecturekit.models.scalar import ScalarModel
from lecturekit.noninformative import ImproperPrior
from lecturekit.numerics.special import deviance
from lecturekit.validation import Numbers, Result


class Poisson(ScalarModel):
    """Counts with mean θ.

    τ(x) = x, and the conjugate prior is Gamma(shape n0·y0, rate n0), with mean y0.

    With ``exposure=``, one number for each count or one for all, a count has the mean θ times its
    exposure. Then n is the total exposure, and n0 is in the same unit.

    >>> model = lk.Poisson()
    >>> model.posterior(model.prior(n0=2, y0=3), [4, 7, 5])
    Gamma(shape=22, rate=5)
    >>> model.posterior(model.prior(n0=4, y0=0.5), [2, 1], exposure=[4.5, 8])
    Gamma(shape=5, rate=16.5)
    """

    family = Gamma
    is_discrete = _ends_allowed = True
    _words = Words(r"$\lambda$")
    _totals_give_likelihood = False
    _design = "exposure"

    def _tau(self, x: np.ndarray) -> np.ndarray:
        return check.counts(x, "data", "be 0, 1, 2, ... for Poisson()")

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        # θ^total exp(−nθ), divided by its maximum so that large totals keep their digits. The
        # logarithm is −(total log(total / nθ) + nθ − total).
        return -deviance(total, n * theta)

    def _log_rest(self, sample: Any) -> float:
        # That maximum: the log likelihood at θ = total / n.
        n, total, counts, exposures = sample
        repeats: np.ndarray = np.ones(len(counts))
        if exposures is None and len(counts) > 100:
            counts, repeats = np.unique(counts, return_counts=True)
        means = total / n * (1 if exposures is None else exposures)
        if counts.max() > 1000:  # the terms below would cancel
            return PoissonCount._of(means)._log_mass(counts) @ repeats
        return (special.xlogy(counts, means) - means - special.gammaln(counts + 1)) @ repeats

    def _total_law(self, theta: Numbers, n: float) -> PoissonCount:
        return PoissonCount._of(n * theta)

    def _information(self, theta: Numbers) -> Result:
        return 1 / theta

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        return deviance(true, theta)  # θ* log(θ*/θ) + θ − θ*

    def _member(self, n0: Numbers, y0: Numbers) -> Gamma:
        return Gamma._of(n0 * y0, n0)  # thm-six-models

    def _pseudo_data(self, law: Gamma) -> tuple[Result, Result]:
        return law.rate, law.shape

    def _update(self, law: Gamma, n: Numbers, total: Numbers) -> Gamma:
        return Gamma._of(law.shape + total, law.rate + n)  # thm-conjugate-pairs

    def _predictive(self, law: Gamma, n: float) -> NegativeBinomial:
        return NegativeBinomial._of(law.shape, law.rate / n)

    def jeffreys_prior(self) -> ImproperPrior:
        """π(θ) ∝ 1 / √θ."""
        return ImproperPrior(-0.5)


class Exponential(ScalarModel):
    """Waiting times with rate θ, and so with mean 1 / θ.

    τ(x) = x, and the conjugate prior is Gamma(shape n0 + 1, rate n0·y0), under which 1 / θ has
    the mean y0.

    ``censored=`` is True for each time at which the unit was still running. Then n counts the
    failures, and may be 0, while the total is that of all the times.

    >>> model = lk.Exponential()
    >>> model.posterior(model.prior(n0=3, y0=2), n=5, total=13)
    Gamma(shape=9, rate=19)
    >>> model.posterior(model.prior(n0=3, y0=2), [5, 30], censored=[False, True])
    Gamma(shape=5, rate=41)
    """

    family = Gamma
    theta_falls = True
    _words = Words(r"rate $\lambda$", estimate="1 / sample mean")
    _design = "censored"

    def _tau(self, x: np.ndarray) -> np.ndarray:
        check.require(x >= 0, x, "data", "be 0 or more for Exponential()")
        return x

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        # θ^n exp(−θ total): a failure gives θ exp(−θx), and a censored time exp(−θx)
        return n * np.log(theta) - theta * total

    def _total_law(self, theta: Numbers, n: float) -> Gamma:
        return Gamma._of(n, theta)

    def _information(self, theta: Numbers) -> Result:
        return 1 / theta**2

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        return deviance(1.0, theta / true)  # θ/θ* − 1 − log(θ/θ*)

    def _member(self, n0: Numbers, y0: Numbers) -> Gamma:
        return Gamma._of(n0 + 1, n0 * y0)  # thm-six-models

    def _pseudo_data(self, law: Gamma) -> tuple[Result, Result]:
        return law.shape - 1, law.rate

    def _update(self, law: Gamma, n: Numbers, total: Numbers) -> Gamma:
        return Gamma._of(law.shape + n, law.rate + total)  # thm-canonical-update

    def _predictive(self, law: Gamma, n: float) -> BetaPrime:
        return BetaPrime._of(n, law.shape, law.rate)

    @check.quietly
    def _theta_at(self, y: Numbers) -> Result:
        return np.divide(1, y)

    def _mean_at(self, theta: Numbers) -> Result:
        return self._theta_at(theta)

    def jeffreys_prior(self) -> ImproperPrior:
        """π(θ) ∝ 1 / θ."""
        return ImproperPrior(-1)
