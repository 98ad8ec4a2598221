"""A model of the user's own: a translated standard model, and the law of x itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Distribution
from lecturekit.distributions.affine import Affine
from lecturekit.formatting import show
from lecturekit.intervals import Interval
from lecturekit.models import recipe
from lecturekit.models.contract import Words
from lecturekit.models.families import inner_point
from lecturekit.models.translated import Translated
from lecturekit.validation import Numbers, Result, quietly


class ConjugateModel(Translated):
    """A one-parameter exponential family of your own, with all that the other models can do.

    It checks at a few points that the prior times the likelihood is the updated prior, and that
    y0 is the prior mean of τ(x). If not, a ValueError says what to change.

    Args:
        observation (function): Maps θ to the law of one observation: a frozen ``scipy.stats`` law,
            or one of ours. θ may be an array, so write it with NumPy's functions.
        tau (function): The statistic τ(x) of one observation.
        prior (function): Maps n0 and y0 to the canonical prior: a Beta, Gamma, InverseGamma or
            Normal, ours or SciPy's.
        mean_space (pair of floats): The range of the mean of τ(x).

    Lifetimes with the survival function exp(−θ τ(x)), such as Weibull and Pareto data, take
    ``censored=``. As for every model, ``predictive`` is about the total of τ, while
    ``observation_prob`` and a set's ``predictive_prob`` are about x itself. To pickle the model,
    write its functions with ``def``, as Python cannot pickle a ``lambda``.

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

    _x: recipe.Observation
    _branches: tuple[float, float] | None

    @quietly
    def __init__(
        self,
        observation: Callable[[Numbers], Any],
        tau: Callable[[Numbers], Result],
        prior: Callable[[float, float], Distribution],
        mean_space: tuple[float, float],
    ) -> None:
        for name, function, example in (
            ("observation", observation, "lambda theta: scipy.stats.geom(theta, loc=-1)"),
            ("tau", tau, "lambda x: x"),
            ("prior", prior, "lambda n0, y0: lk.Beta(n0 + 1, n0 * y0)"),
        ):
            if not callable(function):
                raise TypeError(f"{name} must be a function such as {example}, not {function!r}")
        ends = check.vector(mean_space, "mean_space", finite=False)
        if len(ends) != 2 or not ends[0] < ends[1]:
            raise ValueError(f"mean_space must be a pair such as (0, np.inf), but got {show(ends)}")
        self._set(mean_space=Interval(*ends))
        member, (low, high) = partial(recipe.member, prior), recipe.guesses(self.mean_space)
        probe = member(2, high)
        self._set(_x=recipe.Observation(observation, tau, probe), family=type(probe))
        for y0 in low, high:
            self._x.require_conjugate(member, y0)
        self._recognise(member, low, high)
        if not np.allclose(self._member(2, high)._values(), probe._values(), rtol=1e-9, atol=0):
            raise ValueError(
                "prior is conjugate, but y0 is not its mean of τ(x), as the formulas for sets of "
                f"priors need. For n0=2 and y0={show(high)} it must be {self._member(2, high)}, "
                f"but is {probe}. The canonical prior is a density in the natural parameter ψ: "
                "have you left out the Jacobian |ψ′(θ)|?"
            )
        self._describe(np.array([low, high]))

    def _describe(self, y: np.ndarray) -> None:
        """Set what the other models state as facts about themselves."""
        core, x, theta = self._core, self._x.points, self._x.theta
        estimates, tau = self._theta_at(y), self._x.tau(x)
        mean = "sample mean" if np.array_equal(tau, x) else "mean of τ"
        estimate = mean if np.allclose(estimates, y, atol=0) else "maximum likelihood estimate"
        rest = self._x.log_density(x, theta) - self._log_kernel(theta, 1, tau)
        self._set(
            parameter_space=core.parameter_space,
            is_discrete=core.is_discrete,
            theta_falls=bool(estimates[1] < estimates[0]),
            _ends_allowed=core._ends_allowed and not self._flipped,
            _words=Words(mean=mean, estimate=estimate),
            _totals_give_likelihood=core._totals_give_likelihood and np.abs(rest).max() < 1e-9,
        )
        self._set(_branches=self._find_branches())
        if core._design == "censored" and self._size == 1 and self._branches == (-np.inf, 0):
            self._set(_design="censored")

    def _key(self) -> tuple[Any, ...]:
        return self._x.functions  # they determine the rest

    def __repr__(self) -> str:
        return f"ConjugateModel({self._x.name}, {self.family.__name__} prior)"

    def _latex(self) -> str:
        return rf"\text{{{self!r}}}".replace("_", " ")

    @quietly
    def _tau(self, x: np.ndarray) -> np.ndarray:
        tau = self._x.tau(self._x.possible(x, self))
        check.require(np.isfinite(tau), x, "data", "have a finite τ(x)")
        return tau

    def _log_rest(self, sample: Any) -> float:
        self._x.require_same_law()
        # log f(x | θ) less the kernel is free of θ. Take each x at a θ that suits it, where
        # SciPy's density cannot underflow.
        x = sample.x if sample.sizes is None else sample.x[sample.sizes > 0]
        tau, y0 = self._x.tau(x), self._mean_at(self._x.theta)
        near = inner_point(self.conjugate(1e-9, y0, 1, tau))
        rests = self._x.log_density(x, near) - self._log_kernel(near, 1, tau)
        # Some kernels are relative to their maximum, so they do not simply add up.
        n, total = len(tau), tau.sum()
        theta = inner_point(self.conjugate(1e-9, y0, n, total))
        return (rests + self._log_kernel(theta, 1, tau)).sum() - self._log_kernel(theta, n, total)

    def _draw(self, theta: float, size: Any, rng: np.random.Generator) -> np.ndarray:
        self._x.require_same_law()
        return self._x.law(theta).rvs(size=size, random_state=rng)

    def _find_branches(self) -> tuple[float, float] | None:
        """The x at which the standard observation turns from falling to rising, and P(X < x).

        It may rise all the way, fall all the way, or do both, as |x| does for Laplace data.
        """
        x, law = self._x.points, self._x.law(self._x.theta)
        standard = self._core._total_law(self._flip(self._x.theta), self._size)
        # If it falls at the leftmost point, then P(X ≤ x) = share · P(Z ≥ z) there.
        share = float(law.cdf(x[0]) / standard._sf(self._standard(x[0], 1)))
        for branches in (-np.inf, 0), (np.inf, 1), (float(law.ppf(share)), share):
            below = self._prob(standard, branches, np.float64(-np.inf), x)
            if np.allclose(below, law.cdf(x), rtol=1e-7, atol=1e-10):
                return branches
        return None

    def _prob(self, standard: Any, branches: tuple[float, float], a: Any, b: Any) -> Result:
        """P(a ≤ X ≤ b), from the law of the standard observation."""
        (turn, share), (first, last) = branches, self._x.support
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
        z = self._scale * (self._x.tau(x) - self._origin)
        return np.where(np.isnan(z), outwards * np.inf, np.rint(z) if self.is_discrete else z)

    @quietly
    def observation_prob(self, law: Any, a: Numbers, b: Numbers) -> Result:
        """The probability that the next x itself lies in [a, b], if θ follows ``law``."""
        a, b = Interval(a, b)
        if self._branches is None:
            raise ValueError(
                f"probabilities of x under {self} need a τ that is monotone, or has one valley at "
                "a fixed quantile; predictive() gives the law of τ(x)"
            )
        total = self.predictive(law)
        standard = total.base if isinstance(total, Affine) else total
        return check.plain(self._prob(standard, self._branches, a, b))

    @quietly
    def _observation_peak(self, a: Numbers, b: Numbers) -> Result:
        ends = (self._x.tau(np.clip(x, *self._x.support)) for x in (a, b))
        return super()._observation_peak(*ends)
