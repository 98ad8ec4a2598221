r"""The predictive of any prior (def-predictive): :math:`\int f(x \mid \theta)\, \pi(d\theta)`."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from lecturekit.distributions import Distribution
from lecturekit.distributions.affine import Affine
from lecturekit.distributions.continuous import Surveyed
from lecturekit.distributions.discrete import Count
from lecturekit.formatting import show
from lecturekit.models.contract import ExponentialFamily
from lecturekit.numerics.functions import smooth
from lecturekit.numerics.tabulation import subdivided
from lecturekit.validation import Numbers, Result, quietly

_BATCH = 64  # totals that share the integrator's panels


@quietly
def compound(model: ExponentialFamily, prior: Distribution, n: float) -> Distribution:
    """The law of the total of n observations if θ follows ``prior``."""
    typical = model._total_law(np.float64(prior._quantile(np.float64(0.5))), n)
    law = (CompoundCount if typical.is_discrete else CompoundDensity)(model, prior, n)
    return typical._with(base=law) if isinstance(typical, Affine) else law


class Compound(Distribution):
    """Each formula is the prior expectation of the same formula for a known θ."""

    _fields = ("model", "prior", "n")
    _shape = ()
    model: ExponentialFamily
    prior: Distribution
    n: float

    def __init__(self, model: ExponentialFamily, prior: Distribution, n: float) -> None:
        self._set(model=model, prior=prior, n=n)
        first, last = self._given(prior._quantile(np.array([1e-9, 0.5, 1 - 1e-9])))._ends
        self._set(_ends=(float(np.min(first)), float(np.max(last))))

    def __repr__(self) -> str:
        return f"Predictive({self.model}, {self.prior}, n={show(self.n)})"

    def _latex(self) -> str:
        return rf"\int f(x \mid \theta)\, \pi(d\theta),\ \theta \sim {self.prior._latex()}"

    def _given(self, theta: Numbers) -> Any:
        law = self.model._total_law(theta, self.n)
        return law.base if isinstance(law, Affine) else law

    def _average(self, formula: Callable[[Any, np.ndarray], Result], x: Numbers) -> np.ndarray:
        """E formula(law given θ, x), for each x."""

        def averages(some: np.ndarray) -> np.ndarray:
            f = smooth(lambda theta: formula(self._given(theta[..., None]), some))
            # Under a vague prior, only the few θ that suit a total contribute to it.
            f.marks = np.nan_to_num(self._estimates(some))
            return np.asarray(self.prior._expect(f)) if some.size else some

        totals, place = np.unique(x, return_inverse=True)
        batches = np.array_split(totals, 1 + len(totals) // _BATCH)
        return np.concatenate(list(map(averages, batches)))[place].reshape(np.shape(x))

    def _estimates(self, totals: np.ndarray) -> np.ndarray:
        law = self.model._total_law(np.float64(0.5), self.n)
        totals = law._image(totals) if isinstance(law, Affine) else totals
        return np.asarray(self.model._theta_at(totals / self.n))

    def _log_average(self, x: Numbers) -> Result:
        return np.log(self._average(lambda law, x: np.exp(law._logpdf(x)), x))

    def _tail(self, k: Numbers, upper: bool) -> Result:
        return np.minimum(self._average(lambda law, x: law._sf(x) if upper else law._cdf(x), k), 1)

    def _moment(self, f: Callable[[Any], Result]) -> float:
        try:
            return float(
                self.prior._expect(smooth(lambda theta: f(self._given(theta)) + 0 * theta))
            )
        except ValueError:
            if self._ends[0] < 0:
                raise
            return np.inf  # a positive quantity has a mean, if only an infinite one

    @cached_property
    def _moments(self) -> tuple[float, float]:
        mean = self._moment(lambda law: law._mean())
        if mean == np.inf:
            return mean, mean
        try:
            return mean, self._moment(lambda law: law._var() + (law._mean() - mean) ** 2)
        except ValueError:
            return mean, np.inf

    def _mean(self) -> Result:
        return self._moments[0]

    def _var(self) -> Result:
        return self._moments[1]

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return self._given(self.prior._sample(size, rng))._sample(size, rng)


class CompoundCount(Compound, Count):
    """The predictive of counts."""

    def _log_mass(self, k: Numbers) -> Result:
        return self._log_average(k)


class CompoundDensity(Compound, Surveyed):
    """The predictive of measurements."""

    def _logpdf(self, x: Numbers) -> Result:
        return self._log_average(x)

    def _cdf(self, x: Numbers) -> Result:
        return self._tail(x, upper=False)

    def _sf(self, x: Numbers) -> Result:
        return self._tail(x, upper=True)

    def _bulk(self) -> np.ndarray:
        return self._given(self.prior._landmarks())._bulk()

    def _grid(self, points: int = 321) -> np.ndarray:
        axis = self._quadrature().axis
        edges = axis.edges(self._bulk())
        theta = axis.theta(edges)
        is_inner = np.minimum(self._cdf(theta), self._sf(theta)) > 1e-12
        return axis.theta(subdivided(edges[np.convolve(is_inner, [1, 1, 1], "same") > 0], 4))
