"""A model of the user's own.

If a canonical prior (thm-canonical-update) is a Beta, Gamma, inverse Gamma or normal law, it fixes
the law of τ(x). So every such model is one of a few standard ones, seen through τ: the squares of
Weibull data of shape 2 are exponential, and so are the logarithms of Pareto data. `ConjugateModel`
finds out which, and then has that model's exact formulas.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Distribution
from lecturekit.distributions.affine import affine
from lecturekit.intervals import Interval
from lecturekit.models.contract import Words
from lecturekit.models.families import inner_point
from lecturekit.models.recipe import Recipe
from lecturekit.models.reduction import Reduction
from lecturekit.models.scalar import ScalarModel
from lecturekit.validation import Numbers, Result, quietly


class ConjugateModel(ScalarModel):
    """A one-parameter exponential family of your own, with all that the other models can do.

    It checks at a few points that the prior times the likelihood is the updated prior, and that
    y0 is the prior mean of τ(x). If not, a ValueError says what to change.

    Args:
        observation (function): Maps θ to the law of one observation: a frozen ``scipy.stats`` law,
            or one of ours. θ may be an array, so write it with NumPy's functions.
        tau (function): The statistic τ(x) of one observation.
        prior (function): Maps n0 and y0 to the canonical prior: a Beta, Gamma, InverseGamma or
            Normal.
        mean_space (pair of floats): The range of the mean of τ(x).

    Lifetimes with the survival function exp(−θ τ(x)), such as Weibull and Pareto data, take
    ``censored=``. As for every model, ``predictive`` is about the total of τ, while
    ``observation_prob`` and a set's ``predictive_prob`` are about x itself.

    >>> from scipy import stats
    >>> geometric = lk.ConjugateModel(
    ...     observation=lambda theta: stats.geom(theta, loc=-1),
    ...     tau=lambda x: x,
    ...     prior=lambda n0, y0: lk.Beta(n0 + 1, n0 * y0),
    ...     mean_space=(0, np.inf),
    ... )
    >>> geometric.posterior(geometric.prior(n0=2, y0=2), [4, 0, 7, 3])
    Beta(7, 18)
    """

    _fields = ("_recipe",)
    _recipe: Recipe
    _as: Reduction
    _branches: tuple[float, float] | None

    @quietly
    def __init__(
        self,
        observation: Callable[[Numbers], Any],
        tau: Callable[[Numbers], Result],
        prior: Callable[[float, float], Distribution],
        mean_space: tuple[float, float],
    ) -> None:
        recipe = Recipe.checked(observation, tau, prior, mean_space)
        reduction = recipe.reduction()
        core = reduction.core
        self._set(
            _recipe=recipe,
            _as=reduction,
            _origin=reduction.origin,
            family=type(recipe.probe),
            parameter_space=core.parameter_space,
            mean_space=recipe.mean_space,
            is_discrete=core.is_discrete,
            _ends_allowed=core._ends_allowed and not reduction.flipped,
        )
        y, theta, x = np.array(recipe.guesses), recipe.theta, recipe.points
        estimates = self._theta_at(y)
        mean = "sample mean" if np.array_equal(recipe.statistic(x), x) else "mean of τ"
        estimate = mean if np.allclose(estimates, y, atol=0) else "maximum likelihood estimate"
        rest = recipe.log_density(x, theta) - self._log_kernel(theta, 1, recipe.statistic(x))
        self._set(
            theta_falls=bool(estimates[1] < estimates[0]),
            _words=Words(mean=mean, estimate=estimate),
            _totals_give_likelihood=core._totals_give_likelihood and np.abs(rest).max() < 1e-9,
            _branches=self._find_branches(),
        )
        if core._design == "censored" and reduction.size == 1 and self._branches == (-np.inf, 0):
            self._set(_design="censored")

    def __repr__(self) -> str:
        return f"ConjugateModel({self._recipe.name}, {self.family.__name__} prior)"

    def _latex(self) -> str:
        return rf"\text{{{self!r}}}".replace("_", " ")

    # What only the user's functions know: the law of x itself

    def _tau(self, x: np.ndarray) -> np.ndarray:
        tau = self._recipe.statistic(self._recipe.possible(x, str(self)))
        check.require(np.isfinite(tau), x, "data", "have a finite τ(x)")
        return tau

    def _log_rest(self, sample: Any) -> float:
        # log f(x | θ) less the kernel is free of θ. Take each x at a θ that suits it, where
        # SciPy's density cannot underflow.
        x = sample.x if sample.sizes is None else sample.x[sample.sizes > 0]
        tau = self._recipe.statistic(x)
        near = inner_point(self.conjugate(1e-9, self._recipe.guesses[0], 1, tau))
        rests = self._recipe.log_density(x, near) - self._log_kernel(near, 1, tau)
        # Some kernels are relative to their maximum, so they do not simply add up.
        n, total = len(tau), tau.sum()
        theta = inner_point(self.conjugate(1e-9, self._recipe.guesses[0], n, total))
        return (rests + self._log_kernel(theta, 1, tau)).sum() - self._log_kernel(theta, n, total)

    def _draw(self, theta: float, size: Any, rng: np.random.Generator) -> np.ndarray:
        return self._recipe.law(theta).rvs(size=size, random_state=rng)

    def _find_branches(self) -> tuple[float, float] | None:
        """The x at which the standard observation turns from falling to rising, and P(X < x).

        It may rise all the way, fall all the way, or do both, as |x| does for Laplace data.
        """
        recipe, law = self._recipe, self._recipe.law(self._recipe.theta)
        standard = self._as.core._total_law(self._as.theta(recipe.theta), self._as.size)
        leftmost = recipe.points[0]  # if it falls there, P(X ≤ x) = share · P(Z ≥ z)
        share = float(law.cdf(leftmost) / standard._sf(self._standard(leftmost, 1)))
        for branches in (-np.inf, 0), (np.inf, 1), (float(law.ppf(share)), share):
            below = self._prob(standard, branches, np.float64(-np.inf), recipe.points)
            if np.allclose(below, law.cdf(recipe.points), rtol=1e-7, atol=1e-10):
                return branches
        return None

    def _prob(self, standard: Any, branches: tuple[float, float], a: Any, b: Any) -> Result:
        """P(a ≤ X ≤ b), from the law of the standard observation."""
        (turn, share), (first, last) = branches, self._recipe.support
        a, b = np.maximum(a, first), np.minimum(b, last)
        if self.is_discrete:
            a, b = np.ceil(a), np.floor(b)
        result: Numbers = 0.0
        for sign, weight, left, right in (
            (-1, share, a, np.minimum(b, turn)),
            (1, 1 - share, np.maximum(a, turn), b),
        ):
            if weight:
                ends = [self._standard(left, -sign), self._standard(right, sign)]
                if np.isfinite(turn):  # there it is 0, which rounding would miss
                    ends = [z * (x != turn) for z, x in zip(ends, (left, right), strict=True)]
                result += weight * np.where(left <= right, standard._prob(*ends[::sign]), 0)
        return result

    def _standard(self, x: np.ndarray, outwards: int) -> np.ndarray:
        """The standard observation. At the ends of the support, τ(x) itself may be undefined."""
        z = self._as.scale * (self._recipe.statistic(x) - self._origin)
        return np.where(np.isnan(z), outwards * np.inf, np.rint(z) if self.is_discrete else z)

    @quietly
    def observation_prob(self, law: Any, a: Numbers, b: Numbers) -> Result:
        """The probability that the next x itself lies in [a, b], for a conjugate law."""
        a, b = Interval(a, b)
        if self._branches is None:
            raise ValueError(
                f"probabilities of x under {self} need a τ that is monotone, or has one valley at "
                "a fixed quantile; predictive() gives the law of τ(x)"
            )
        standard = self._as.core._predictive(self._as.law(law), self._as.size)
        return check.plain(self._prob(standard, self._branches, a, b))

    @quietly
    def _observation_peak(self, a: Numbers, b: Numbers) -> Result:
        ends = (self._recipe.statistic(np.clip(x, *self._recipe.support)) for x in (a, b))
        return super()._observation_peak(*ends)

    # The rest is the standard model's, translated there and back.

    def _log_kernel(self, theta: Numbers, n: Numbers, total: Numbers) -> Result:
        return self._as.core._log_kernel(self._as.theta(theta), *self._as.data(n, total))

    def _total_law(self, theta: Numbers, n: float) -> Distribution:
        standard = self._as.core._total_law(self._as.theta(theta), self._as.size * n)
        return affine(standard, n * self._origin, 1 / self._as.scale)

    def _information(self, theta: Numbers) -> Result:
        information = self._as.size * self._as.core._information(self._as.theta(theta))
        return information * self._as.slope(theta) ** 2  # thm-jeffreys

    def _divergence(self, true: Numbers, theta: Numbers) -> Result:
        return self._as.size * self._as.core._divergence(*map(self._as.theta, (true, theta)))

    def _member(self, n0: Numbers, y0: Numbers) -> Any:
        return self._as.member(n0, y0)

    def _pseudo_data(self, law: Any) -> tuple[Result, Result]:
        n0, total = self._as.core._pseudo_data(self._as.law(law))
        return n0 / self._as.size, n0 / self._as.size * self._origin + total / self._as.scale

    def _update(self, law: Any, n: Numbers, total: Numbers) -> Any:
        return self._as.law(self._as.core._update(self._as.law(law), *self._as.data(n, total)))

    def _predictive(self, law: Any, n: float) -> Distribution:
        standard = self._as.core._predictive(self._as.law(law), self._as.size * n)
        return affine(standard, n * self._origin, 1 / self._as.scale)

    def _log_marginal(self, law: Any, n: float, total: float) -> Result:
        return self._as.core._log_marginal(self._as.law(law), *self._as.data(n, total))

    @quietly
    def _theta_at(self, y: Numbers) -> Result:
        return self._as.theta(self._as.core._theta_at(self._as.mean(y)))

    @quietly
    def _mean_at(self, theta: Numbers) -> Result:
        mean = self._as.core._mean_at(self._as.theta(theta))
        return self._origin + mean * self._as.size / self._as.scale

    def _total_near(self, n: float, mean: float) -> float:
        if not self.is_discrete:
            return n * mean
        return n * self._origin + round(self._as.data(n, n * mean)[1]) / self._as.scale

    def jeffreys_prior(self) -> Any:
        """The prior proportional to the square root of the Fisher information."""
        return self._as.prior(self._as.core.jeffreys_prior())
