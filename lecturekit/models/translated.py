"""A standard model in other units, or by another parameter.

If a canonical prior (thm-canonical-update) is a Beta, Gamma, inverse Gamma or normal law, it fixes
the law of τ(x). So every such model is one of a few standard ones, seen through τ: the squares of
Weibull data of shape 2 are exponential, and so are the logarithms of Pareto data.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecturekit.distributions import Beta, Distribution, Gamma, InverseGamma, Normal
from lecturekit.distributions.affine import affine
from lecturekit.intervals import Interval
from lecturekit.models.bernoulli import Bernoulli, Geometric
from lecturekit.models.normal import NormalMean
from lecturekit.models.poisson import Exponential, Poisson
from lecturekit.models.scalar import ScalarModel
from lecturekit.noninformative import ImproperPrior
from lecturekit.validation import Numbers, Result, quietly

# The standard models whose canonical prior is of each family, and whether they must be flipped
STANDARD: dict[type, list[tuple[ScalarModel, bool]]] = {
    Beta: [(Bernoulli(), False), (Bernoulli(), True), (Geometric(), False), (Geometric(), True)],
    Gamma: [(Poisson(), False), (Exponential(), False)],
    InverseGamma: [(Poisson(), True), (Exponential(), True)],
    Normal: [(NormalMean(), False)],
}


class Translated(ScalarModel):
    """``_scale`` · (τ(x) − ``_origin``) is the total of ``_size`` observations of ``_core``.

    If ``_flipped``, the core's parameter is 1 − θ for a chance, and 1 / θ for a rate.
    """

    _core: ScalarModel
    _flipped: bool
    _size: float
    _scale: float

    def _recognise(self, prior: Callable[[float, float], Any], low: float, high: float) -> None:
        """Find the standard model from a conjugate prior, tried at two strengths and guesses."""
        laws = prior(2, low), prior(4, low), prior(4, high)
        for core, flipped in STANDARD[self.family]:
            self._set(_core=core, _flipped=flipped)
            # What the core would take these priors for: so many observations, with this total.
            n, total = np.transpose([core._pseudo_data(self._flip_law(law)) for law in laws])
            size, scale = (n[1] - n[0]) / 2, (total[2] - total[1]) / (4 * (high - low))
            is_forward = scale > 0 or (scale < 0 and not core.is_discrete)
            if size > 0 and np.isclose(n[1], n[2], rtol=1e-11, atol=0) and is_forward:
                break
        else:
            raise ValueError(
                "prior is conjugate, but y0 is not its mean of τ(x), or else τ(x) counts downwards;"
                " take the prior proportional to exp(n0 (ψ(θ) y0 − d(θ))) |ψ′(θ)|, or −τ for τ"
            )
        origin = low - (total[1] - total[0]) / (2 * scale)
        for exact in 0.0, *self.mean_space:
            if abs(exact - origin) <= 1e-9 * max(abs(low), abs(high)):
                origin = exact
        self._set(_size=_tidy(size), _scale=_tidy(scale), _origin=origin)
        whole = Interval(*sorted(map(self._from_core_mean, core.mean_space)))
        if not np.allclose(whole, self.mean_space, rtol=1e-12, atol=0):
            raise ValueError(
                f"mean_space must be the whole range of the mean of τ(x), which is {whole:.15g}, "
                f"but got {self.mean_space:.15g}"
            )

    # There and back

    def _flip(self, theta: Numbers) -> Result:
        if not self._flipped:
            return theta
        return 1 - theta if self.family is Beta else np.divide(1, theta)

    def _flip_law(self, law: Any) -> Any:
        if not self._flipped:
            return law
        if isinstance(law, Beta):
            return Beta._of(law.b, law.a)
        return (InverseGamma if isinstance(law, Gamma) else Gamma)._of(*law._values())

    def _core_data(self, n: Numbers, total: Numbers) -> tuple[Result, Result]:
        n, total = self._size * n, self._scale * (total - n * self._origin)
        first, last = self._core.mean_space  # which rounding must not leave
        return n, total if first < 0 else np.clip(total, 0, n if last == 1 else None)

    def _core_mean(self, y: Numbers) -> Result:
        return self._core_data(1, y)[1] / self._size + 0.0

    def _from_core_mean(self, y: Numbers) -> Result:
        return self._origin + y * self._size / self._scale

    # The contract

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        return self._core._log_kernel(self._flip(theta), *self._core_data(n, total))

    def _total_law(self, theta: Numbers, n: float) -> Distribution:
        standard = self._core._total_law(self._flip(theta), self._size * n)
        return affine(standard, n * self._origin, 1 / self._scale)

    def _information(self, theta: Numbers) -> Result:
        slope = theta**-2.0 if self.family is InverseGamma else 1  # of the flip; thm-jeffreys
        return self._size * self._core._information(self._flip(theta)) * slope**2

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        return self._size * self._core._divergence(self._flip(true), self._flip(theta))

    def _member(self, n0: Numbers, y0: Numbers) -> Any:
        return self._flip_law(self._core._member(self._size * n0, self._core_mean(y0)))

    def _pseudo_data(self, law: Any) -> tuple[Result, Result]:
        n0, total = self._core._pseudo_data(self._flip_law(law))
        return n0 / self._size, n0 / self._size * self._origin + total / self._scale

    def _update(self, law: Any, n: Numbers, total: Numbers) -> Any:
        return self._flip_law(self._core._update(self._flip_law(law), *self._core_data(n, total)))

    def _predictive(self, law: Any, n: float) -> Distribution:
        standard = self._core._predictive(self._flip_law(law), self._size * n)
        return affine(standard, n * self._origin, 1 / self._scale)

    def _log_marginal(self, law: Any, n: float, total: float) -> Result:
        return self._core._log_marginal(self._flip_law(law), *self._core_data(n, total))

    @quietly
    def _theta_at(self, y: Numbers) -> Result:
        return self._flip(self._core._theta_at(self._core_mean(y)))

    @quietly
    def _mean_at(self, theta: Numbers) -> Result:
        return self._from_core_mean(self._core._mean_at(self._flip(theta)))

    def _total_near(self, n: float, mean: float) -> float:
        if not self.is_discrete:
            return n * mean
        return n * self._origin + round(self._core_data(n, n * mean)[1]) / self._scale

    def jeffreys_prior(self) -> Any:
        """The prior proportional to the square root of the Fisher information."""
        prior = self._core.jeffreys_prior()
        if not (self._flipped and isinstance(prior, ImproperPrior)):
            return self._flip_law(prior)
        p, q = prior.power, prior.complement_power
        return ImproperPrior(q, p) if self.family is Beta else ImproperPrior(-p - 2)


def _tidy(value: float) -> float:
    """The value without the rounding error that finding it has left."""
    short = float(f"{value:.6g}")
    return short if abs(short - value) <= 1e-12 * abs(value) else float(value)
