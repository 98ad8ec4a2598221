"""The functions from which a user makes a model, with errors that say which one is wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Distribution, as_distribution
from lecturekit.distributions.foreign import is_scipy
from lecturekit.formatting import show
from lecturekit.intervals import Interval
from lecturekit.models.translated import STANDARD
from lecturekit.numerics.functions import UserFunction
from lecturekit.validation import Numbers, Result

_LEVELS = np.array([1e-4, 0.02, 0.3, 0.55, 0.8, 0.98, 1 - 1e-4])  # of the quantiles that are tried


def member(prior: Callable[[float, float], Any], n0: float, y0: float) -> Any:
    """The user's prior."""
    try:
        law = prior(n0, y0)
        law = as_distribution(law, "prior") if is_scipy(law) else law
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"prior fails at n0={show(n0)}, y0={show(y0)} ({error}). It must work for every "
            "n0 > 0 and every mean y0 that τ(x) can have: check tau, prior and mean_space"
        ) from error
    if type(law) not in STANDARD:
        raise ValueError(
            f"prior must return an lk.Beta, Gamma, InverseGamma or Normal, but got {law!r}. "
            "Choose a θ that has such a prior (a rate or a chance, say), and use "
            "lk.Transformed to look at the results on another scale"
        )
    return law


def guesses(mean_space: Interval) -> tuple[float, float]:
    """Two values of y0 to try, in ascending order."""
    first, last = mean_space
    if np.isfinite(mean_space.width):
        return first + (last - first) / 4, first + (last - first) * 5 / 8
    if np.isfinite(last):
        return last - 2 * max(1, abs(last)), last - max(1, abs(last)) / 2
    start = first if np.isfinite(first) else 0.0
    return start + max(1, abs(start)) / 2, start + 2 * max(1, abs(start))


class Observation:
    """The user's law of x and statistic τ, tried at a ``theta`` that is likely under ``probe``.

    ``points`` are observations from far in one tail to far in the other.
    """

    def __init__(self, law: Callable[..., Any], tau: Callable[..., Any], probe: Any) -> None:
        self.functions, self._tau = (law, tau), UserFunction(tau, "tau")
        self.theta, self._thetas = probe.quantile(0.45), probe.quantile(_LEVELS[1:-1])
        typical = self.law(self.theta)
        self.name, self.is_discrete = typical.dist.name, hasattr(typical.dist, "pmf")
        firsts, _ = self.law(self._thetas).support()
        if np.isnan(firsts).any():
            raise ValueError(
                f"observation must be a distribution for every θ in {probe.support}, where the "
                f"prior lies, but is none for θ = {show(self._thetas[np.isnan(firsts).argmax()])}"
            )
        x = np.unique(typical.ppf(_LEVELS))
        if len(x) == 1:  # a count that is nearly always the same
            x = x + np.array([-1, 0, 1])
        self.points = x[np.isfinite(self.log_density(x, self.theta))]
        self._taus, self._logs = self._tau(self.points), self.log_density(self.points, self.theta)
        self.support = ends = np.array(typical.support(), dtype=float)
        self._closed = np.isfinite(self.log_density(ends, self.theta) + self._tau(ends))

    def tau(self, x: Numbers) -> np.ndarray:
        """τ(x)."""
        _require_unchanged("tau", self._tau(self.points), self._taus)
        return self._tau(x)

    def require_same_law(self) -> None:
        """Refuse if ``law`` is no longer the one that was checked."""
        _require_unchanged("observation", self.log_density(self.points, self.theta), self._logs)

    def law(self, theta: Numbers) -> Any:
        """The law of an observation, as a frozen SciPy law."""
        try:
            law = self.functions[0](theta)
        except TypeError as error:
            raise TypeError(
                f"observation must take θ, which may be an array, but failed ({error}); write it "
                "with NumPy's functions, such as np.sqrt in place of math.sqrt"
            ) from error
        law = law.to_scipy() if isinstance(law, Distribution) else law
        if not (hasattr(law, "dist") and hasattr(law, "ppf")):
            raise TypeError(
                "observation must return a frozen SciPy law, as scipy.stats.geom(theta) is, or one "
                f"of lecturekit's, but returned {law!r}"
            )
        return law

    def log_density(self, x: Numbers, theta: Numbers) -> Result:
        """log f(x | θ)."""
        law = self.law(theta)
        return law.logpmf(np.rint(x)) if self.is_discrete else law.logpdf(x)

    def possible(self, x: np.ndarray, model: object) -> np.ndarray:
        """The observations, if all have a positive and finite density."""
        if self.is_discrete:  # forgive the rounding in 0.07 * 100
            x = np.where(np.isclose(x, np.rint(x), rtol=1e-14, atol=0), np.rint(x), x)
        first, last = self.support
        inside = (x > first) & (x < last) | np.isin(x, self.support[self._closed])
        left, right = np.where(self._closed, ["[", "]"], ["(", ")"])
        rule = f"in {left}{show(first)}, {show(last)}{right} for {model}"
        if self.is_discrete:
            check.require(inside & (x == np.rint(x)), x, "data", f"be whole numbers {rule}")
        check.require(inside, x, "data", f"lie {rule}")
        return x

    def require_conjugate(self, prior: Callable[[float, float], Any], y0: float) -> None:
        """The prior at n0 = 2 times the likelihood, over the updated prior, must be free of θ."""
        theta, x, before = self._thetas, self.points, prior(2, y0)
        likelihoods, tau = self.log_density(x[:, None], theta), self._taus
        check.require(np.isfinite(tau), x, "tau(x)", "be finite for every possible x")
        if np.ptp(np.nan_to_num(self.law(theta).support()[0])) or np.isinf(likelihoods).any():
            raise ValueError(
                "observation is no exponential family, as the values that it can take depend on θ; "
                "for such a model, multiply a prior on a grid by the likelihood"
            )
        for point, statistic, likelihood in zip(x, tau, likelihoods, strict=True):
            after = prior(3, (2 * y0 + statistic) / 3)
            terms = np.array([before.logpdf(theta), likelihood, -after.logpdf(theta)])
            if not np.ptp(terms.sum(axis=0)) <= 1e-8 * (1 + np.abs(terms).max()):
                raise ValueError(
                    f"prior is not conjugate with this tau. For n0=2 and y0={show(y0)} it is "
                    f"{before}. After x = {show(point)}, with τ(x) = {show(statistic)}, it should "
                    f"become prior(n0 + 1, (n0·y0 + τ(x)) / (n0 + 1)) = {after}, but the prior "
                    "times the likelihood is not proportional to that. Write f(x | θ) as "
                    "h(x) exp(ψ(θ) τ(x) − d(θ)); the prior is then proportional to "
                    "exp(n0 (ψ(θ) y0 − d(θ))) |ψ′(θ)|"
                )


def _require_unchanged(name: str, now: np.ndarray, before: np.ndarray) -> None:
    if not check.every(np.abs(now - before) <= 1e-12 * np.abs(before)):
        raise ValueError(
            f"{name} has changed since the model was made, as a variable that it uses has a new "
            "value; make the model again, or bind the value, as in lambda x, k=k: x**k"
        )
