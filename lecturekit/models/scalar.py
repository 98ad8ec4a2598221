"""What a user can do with a one-parameter model, written once for all of them."""

from abc import abstractmethod
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.distributions import Beta, as_distribution
from lecturekit.formatting import show
from lecturekit.models import families
from lecturekit.models.bayes import Likelihood, predictive
from lecturekit.models.contract import ExponentialFamily, Sample
from lecturekit.models.data import read, size
from lecturekit.noninformative import ImproperPrior
from lecturekit.validation import Numbers, Result, Seed, plain, quietly


class ScalarModel(ExponentialFamily):
    """A model with one parameter. All such models share these methods, your own included.

    The data enter through the sample size ``n`` and the ``total`` Σ τ(xᵢ). Give either the
    observations (a list, an array or a pandas Series) or these two numbers. Wherever observations
    go, counts may come with ``exposure=`` (see `Poisson`) and lifetimes with ``censored=`` (see
    `Exponential`).

    Attributes:
        parameter_space (Interval): Where θ lies.
        mean_space (Interval): Where the mean of τ(x) lies, and with it y0.
        theta_falls (bool): Whether θ falls as that mean rises.
        is_discrete (bool): Whether the observations are counts.
    """

    def summarise(
        self, data: Any = None, *, n: Any = None, total: Any = None, **design: Any
    ) -> tuple[float, float]:
        """The sample size and the total Σ τ(xᵢ), checked against the model.

        >>> lk.NormalVariance(mu=1).summarise([3, 0])
        (2, 5.0)
        >>> lk.Exponential().summarise([5, 30], censored=[False, True])
        (1, 35.0)
        """
        return read(self, data, n, total, design)[:2]

    # Priors

    @check.by_keyword
    def prior(self, *, n0: Numbers, y0: Numbers) -> Any:
        """The conjugate prior worth ``n0`` observations whose τ(x) has the mean ``y0``.

        >>> lk.Bernoulli().prior(n0=4, y0=0.25)
        Beta(1, 3)
        """
        n0, y0 = check.positive(n0, "n0"), check.numbers(y0, "y0")
        check.same_shape(n0=n0, y0=y0)
        self._require_in(self.mean_space, y0, "y0")
        return families.checked(self._member(n0, y0))

    @quietly
    def prior_from_interval(self, lower: float, upper: float, level: float = 0.95) -> Any:
        """The conjugate prior under which θ lies between two values with probability ``level``.

        The rest of the probability lies half below and half above. The values are about θ: for
        the Exponential model they are rates, not mean lifetimes.

        >>> lk.Bernoulli().prior_from_interval(0.1, 0.4, level=0.9).central_interval(0.9)
        [0.1, 0.4]
        """
        lower, upper = check.number(lower, "lower"), check.number(upper, "upper")
        self._require_in(self.parameter_space, lower, "lower")
        self._require_in(self.parameter_space, upper, "upper")
        check.require(lower < upper, lower, "lower", f"be less than upper = {show(upper, 15)}")
        return families.with_tails(self.family, lower, upper, (1 - check.level(level)) / 2)

    def canonical_parameters(self, d: Any) -> tuple[Result, Result]:
        """The strength and the main parameter of a conjugate law: the inverse of ``prior``.

        >>> lk.Bernoulli().canonical_parameters(lk.Beta(1, 3))
        (4.0, 0.25)
        """
        d = as_distribution(d, "d")
        check.instance(d, self.family, "d")
        n0, total = self._pseudo_data(d)
        if not check.every(n0 > 0):
            raise ValueError(
                f"{d} is too vague to have a strength and a main parameter under {self}: "
                "the mean of τ is infinite under it"
            )
        return plain(n0), plain(total / n0)

    @abstractmethod
    def jeffreys_prior(self) -> Any:
        """The prior proportional to the square root of the Fisher information."""

    def flat_prior(self) -> Any:
        """Laplace's prior, with a constant density in θ; improper on an unbounded space."""
        return Beta(1, 1) if self.family is Beta else ImproperPrior()

    # Learning from data

    def posterior(
        self, prior: Any, data: Any = None, *, n: Any = None, total: Any = None, **design: Any
    ) -> Any:
        r"""Bayes' theorem: :math:`\pi(\theta \mid x) \propto f(x \mid \theta)\, \pi(\theta)`.

        Args:
            prior (distribution): Any distribution on the parameter space, such as a frozen SciPy
                law or `Draws`, or an ImproperPrior. A `Contaminated` or `DensityRatio` class gives
                the set of posteriors.
            data (sequence, optional): The observations.
            n, total (float, optional): In place of the data, their number and Σ τ(xᵢ).
            **design: ``exposure=`` for counts, or ``censored=`` for lifetimes.

        >>> lk.Bernoulli().posterior(lk.Beta(1, 1), [1, 0, 1, 1])
        Beta(4, 2)
        >>> lk.Poisson().posterior(lk.Gamma(shape=6, rate=2), n=3, total=16)
        Gamma(shape=22, rate=5)
        """
        sample = read(self, data, n, total, design)
        return Likelihood(self, sample.n, sample.total).posterior(prior)

    @quietly
    def log_likelihood(
        self, theta: Numbers, data: Any = None, *, n: Any = None, total: Any = None, **design: Any
    ) -> Result:
        """Σ log f(xᵢ | θ), for one θ or an array.

        Totals may fix it only up to a constant, which is then left out. From the totals of
        Poisson and NormalMean data, the result is relative to the maximum over θ.

        >>> lk.Exponential().log_likelihood(1, [0.5, 2.5])
        -3.0
        """
        theta, sample = self._theta(theta), read(self, data, n, total, design)
        return plain(self._log_kernel(theta, sample.n, sample.total) + self._known_rest(sample))

    @quietly
    def log_evidence(
        self, prior: Any, data: Any = None, *, n: Any = None, total: Any = None, **design: Any
    ) -> Result:
        r"""The log of :math:`\int f(x \mid \theta)\, \pi(d\theta)`, for the data in their order.

        Totals will do if they determine the likelihood, which for Poisson and NormalMean they
        do not.

        >>> round(lk.Bernoulli().log_evidence(lk.Beta(1, 1), [1, 0]), 6)  # log(1/6)
        -1.791759
        """
        sample = read(self, data, n, total, design)
        log_marginal = Likelihood(self, sample.n, sample.total).log_marginal(prior)
        if sample.x is None and not self._totals_give_likelihood:
            raise ValueError(
                f"n and total do not determine the evidence under {self}; give the data, or "
                "compare two priors with bayes_factor, for which totals are enough"
            )
        return plain(log_marginal + self._known_rest(sample))

    def _known_rest(self, sample: Sample) -> float:
        return self._log_rest(sample) if sample.x is not None and sample.n else 0.0

    @quietly
    def log_bayes_factor(
        self, prior1: Any, prior0: Any, data: Any = None, **keywords: Any
    ) -> Result:
        """The logarithm of ``bayes_factor``; it neither overflows nor underflows."""
        log_marginal = Likelihood(self, *self.summarise(data, **keywords)).log_marginal
        return self._log_ratio(log_marginal(prior1, "prior1"), log_marginal(prior0, "prior0"))

    def predictive(self, d: Any, n: float = 1) -> Any:
        """The distribution of the total Σ τ(xᵢ) of the next ``n`` observations if θ follows ``d``.

        For the Poisson model, ``n`` may be any exposure.

        >>> lk.NormalMean(sigma=4).predictive(lk.Normal(mu=1, sigma=3))
        Normal(mu=1, sigma=5)
        """
        return predictive(self, d, size(self, n, least=1))

    def observation_prob(self, law: Any, a: Numbers, b: Numbers) -> Result:
        """The probability that the next observation lies in [a, b], if θ follows ``law``."""
        return self.predictive(law).prob(a, b)

    # For a known θ

    def sample(self, theta: float, size: Any, rng: Seed = None) -> np.ndarray:
        """``size`` observations for the parameter ``theta``; ``rng`` is a generator or a seed."""
        theta = self._theta(check.number(theta, "theta"))
        return self._draw(theta, check.sample_size(size), np.random.default_rng(rng))

    @quietly
    def fisher_information(self, theta: Numbers) -> Result:
        """The Fisher information of one observation, −E ∂² log f(x | θ) / ∂θ².

        >>> lk.Bernoulli().fisher_information(0.5)
        4.0
        """
        return plain(self._information(self._theta(theta)))

    @quietly
    def kl_divergence(self, theta_true: Numbers, theta: Numbers) -> Result:
        """E log (f(x | theta_true) / f(x | theta)) for one observation drawn under ``theta_true``.

        >>> lk.NormalMean(sigma=1).kl_divergence(0, 2)
        2.0
        """
        theta_true, theta = self._theta(theta_true, "theta_true"), self._theta(theta)
        check.same_shape(theta_true=theta_true, theta=theta)
        return plain(self._divergence(theta_true, theta))
