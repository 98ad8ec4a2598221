"""The distributions of a future total, for a known parameter and for a conjugate law."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions.continuous import Surveyed
from lecturekit.distributions.discrete import MAX_VALUES, Count
from lecturekit.distributions.families import Beta
from lecturekit.numerics.special import (
    LARGE,
    beta_cdf,
    deviance,
    gamma_tail,
    log_beta,
    log_beta_density,
    log_factorial_rest,
    odds_cdf,
)
from lecturekit.validation import Numbers, Result


def _log_choose(n: Numbers, k: Numbers) -> Result:
    return -np.log(n + 1) - log_beta(k + 1, n - k + 1)


class Binomial(Count):
    """The number of successes in n trials with chance p."""

    _fields = ("n", "p")
    n: Numbers
    p: Numbers

    @property
    def _ends(self) -> tuple[Result, Result]:  # type: ignore[override]
        return self.n * (self.p == 1), self.n * (self.p > 0)

    def _log_mass(self, k: Numbers) -> Result:
        n, p = self.n, self.p
        if check.every(n < LARGE):
            return _log_choose(n, k) + special.xlogy(k, p) + special.xlog1py(n - k, -p)
        return log_beta_density(k + 1, n - k + 1, p) - np.log(n + 1)

    def _tail(self, k: Numbers, upper: bool) -> Result:
        if upper:
            return special.betainc(k + 1, self.n - k, self.p)
        return beta_cdf(self.n - k, k + 1, 1 - self.p, self.p)

    def _mean(self) -> Result:
        return self.n * self.p

    def _var(self) -> Result:
        return self.n * self.p * (1 - self.p)

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.binomial(int(self.n), self.p, size)


class PoissonCount(Count):
    """The Poisson distribution with mean ``rate``."""

    _fields = ("rate",)
    rate: Numbers

    @property
    def _ends(self) -> tuple[float, Result]:  # type: ignore[override]
        return 0.0, np.where(self.rate > 0, np.inf, 0.0)

    def _log_mass(self, k: Numbers) -> Result:
        return -deviance(k, self.rate) - log_factorial_rest(k)

    def _tail(self, k: Numbers, upper: bool) -> Result:
        return gamma_tail(k + 1, self.rate, upper=not upper)

    def _mean(self) -> Result:
        return self.rate

    def _var(self) -> Result:
        return self.rate

    def _sizes(self) -> list[Result]:
        return [self.rate]

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.poisson(self.rate, size)


class BetaBinomial(Count):
    r"""The number of successes in n trials whose chance follows Beta(a, b).

    .. math:: P(k) = \binom{n}{k} \frac{B(a + k, b + n - k)}{B(a, b)}

    Args:
        n (int): The number of trials.
        a, b (float or array): The shapes of the chance's distribution.

    >>> d = lk.Bernoulli().predictive(lk.Beta(1, 1), n=3)
    >>> d, round(d.pmf(2), 12)
    (BetaBinomial(n=3, a=1, b=1), 0.25)
    """

    _fields = ("n", "a", "b")
    n: float
    a: Numbers
    b: Numbers

    def __init__(self, n: int, a: Numbers, b: Numbers) -> None:
        chance = Beta(a, b)
        self._set(n=check.whole(n, "n", least=1), a=chance.a, b=chance.b)

    @property
    def _ends(self) -> tuple[float, Result]:  # type: ignore[override]
        return 0.0, self.n

    def _log_mass(self, k: Numbers) -> Result:
        n, a, b = self.n, self.a, self.b
        a1, b1 = a + k, b + (n - k)
        if check.every(a + b + n < LARGE):
            return _log_choose(n, k) + log_beta(a1, b1) - log_beta(a, b)
        # Bayes' theorem, solved for its denominator, at a θ where no density is extreme.
        theta = (a1 + 1) / (a1 + b1 + 2), (b1 + 1) / (a1 + b1 + 2)
        likelihood = log_beta_density(k + 1, n - k + 1, *theta) - np.log(n + 1)
        return likelihood + log_beta_density(a, b, *theta) - log_beta_density(a1, b1, *theta)

    @cached_property
    def _masses(self) -> np.ndarray:
        """P(0), ..., P(n) along the first axis, from the ratios of neighbours."""
        n, a, b = self.n, self.a, self.b
        if n * np.prod(self._shape) > MAX_VALUES:
            raise ValueError(f"{self} has more than {MAX_VALUES:,} probabilities to add: too many")
        k = np.arange(n).reshape(-1, *[1] * len(self._shape))
        steps = np.log((n - k) / (k + 1) * (a + k) / (b + (n - k - 1)))
        logs = np.concatenate([np.zeros((1, *self._shape)), steps])
        # Adding outwards from the highest mass keeps the sums small where they matter.
        past_top = np.arange(n + 1).reshape(-1, *k.shape[1:]) > np.cumsum(logs, axis=0).argmax(0)
        rightwards = np.cumsum(logs * past_top, axis=0)
        rightwards[:-1] -= np.cumsum((logs * ~past_top)[:0:-1], axis=0)[::-1]
        masses = np.exp(rightwards)
        return masses / masses.sum(axis=0)

    @cached_property
    def _tails(self) -> tuple[np.ndarray, np.ndarray]:
        return np.cumsum(self._masses, axis=0), np.cumsum(self._masses[:0:-1], axis=0)[::-1]

    def _tail(self, k: Numbers, upper: bool) -> Result:
        return self._tails[upper][(np.asarray(k, dtype=int), *np.indices(self._shape, sparse=True))]

    @check.quietly
    def _atoms(self) -> tuple[np.ndarray, np.ndarray]:
        return np.arange(self.n + 1.0), self._masses

    def _tie(self) -> float:
        return 1e-12

    def _mean(self) -> Result:
        return self.n * self.a / (self.a + self.b)

    def _var(self) -> Result:
        return self.n * Beta._of(self.a, self.b)._var() * (self.a + self.b + self.n)

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.binomial(int(self.n), rng.beta(self.a, self.b, size))

    def _to_scipy(self, stats: Any) -> Any:
        return stats.betabinom(int(self.n), self.a, self.b)


class NegativeBinomial(Count):
    r"""A Poisson count whose mean follows a Gamma distribution with shape a and rate b.

    .. math:: P(k) = \frac{\Gamma(a + k)}{\Gamma(a)\, k!} \frac{b^a}{(b + 1)^{a + k}}

    Args:
        shape, rate (float or array): The positive numbers a and b.

    >>> d = lk.Poisson().predictive(lk.Gamma(shape=6, rate=4), n=2)
    >>> d, d.mean(), d.var()
    (NegativeBinomial(shape=6, rate=2), 3.0, 4.5)
    """

    _fields = ("shape", "rate")
    shape: Numbers
    rate: Numbers

    @check.by_keyword
    def __init__(self, *, shape: Numbers, rate: Numbers) -> None:
        self._accept(shape=check.positive(shape, "shape"), rate=check.positive(rate, "rate"))

    def _log_mass(self, k: Numbers) -> Result:
        a, b = self.shape, self.rate
        if check.every(np.minimum(a, k) < LARGE):
            return -np.log(a + k) - log_beta(a, k + 1) - a * np.log1p(1 / b) - k * np.log1p(b)
        return log_beta_density(a, k + 1, b / (1 + b), 1 / (1 + b)) - np.log((a + k) * (1 + 1 / b))

    def _tail(self, k: Numbers, upper: bool) -> Result:
        if upper:
            return odds_cdf(k + 1, self.shape, 1 / self.rate)
        return odds_cdf(self.shape, k + 1, self.rate)

    def _mean(self) -> Result:
        return self.shape / self.rate

    def _sizes(self) -> list[Result]:
        return [self.shape, self._mean() / 100]

    def _var(self) -> Result:
        return self._mean() * (1 + 1 / self.rate)

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.poisson(rng.standard_gamma(self.shape, size) / self.rate)

    def _to_scipy(self, stats: Any) -> Any:
        return stats.nbinom(self.shape, self.rate / (1 + self.rate))


class BetaPrime(Surveyed):
    r"""``scale`` times the odds of a Beta(a, b) variable: a Gamma total with a Gamma rate.

    The density is proportional to :math:`x^{a-1} (\text{scale} + x)^{-a-b}`. With a = 1 this is
    the Lomax distribution.

    Args:
        a, b (float or array): Positive shapes.
        scale (float or array): The unit of x.

    >>> d = lk.Exponential().predictive(lk.Gamma(shape=3, rate=4))
    >>> d, d.mean(), d.sf(4)
    (BetaPrime(a=1, b=3, scale=4), 2.0, 0.125)
    """

    _fields = ("a", "b", "scale")
    a: Numbers
    b: Numbers
    scale: Numbers

    def __init__(self, a: Numbers, b: Numbers, *, scale: Numbers = 1) -> None:
        chance = Beta(a, b)
        self._accept(a=chance.a, b=chance.b, scale=check.positive(scale, "scale"))

    def _odds(self, x: Numbers) -> Result:
        return np.abs(np.maximum(x, 0.0)) / self.scale

    def _logpdf(self, x: Numbers) -> Result:
        a, b, odds = self.a, self.b, self._odds(x)
        if check.every(np.minimum(a, b) < LARGE):
            logs = -special.xlog1py(a - 1, 1 / odds) - (b + 1) * np.log1p(odds) - log_beta(a, b)
        else:
            logs = log_beta_density(a, b, 1 / (1 + 1 / odds), 1 / (1 + odds)) - 2 * np.log1p(odds)
        return np.where(x >= 0, logs - np.log(self.scale), -np.inf)

    def _score(self, x: Numbers) -> Result:
        return (self.a - 1) / x - (self.a + self.b) / (self.scale + x)

    def _cdf(self, x: Numbers) -> Result:
        return odds_cdf(self.a, self.b, self._odds(x))

    def _sf(self, x: Numbers) -> Result:
        return odds_cdf(self.b, self.a, 1 / self._odds(x))

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        chance = Beta._of(self.a, self.b)._quantile(p, upper)
        if check.every(chance < 0.9999):
            return self.scale * chance / (1 - chance)
        return self.scale * chance / Beta._of(self.b, self.a)._quantile(p, not upper)

    def _mean(self) -> Result:
        return self.scale * self.a / np.maximum(self.b - 1, 0)

    def _var(self) -> Result:
        ratio = np.divide(self.a + self.b - 1, self.a * (self.b - 2))
        return np.where(self.b > 2, self._mean() ** 2 * ratio, np.inf)

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        return self._misses_by(action * (self.scale + action) / (self.b - 1), action)

    def _mode(self) -> Result:
        return self.scale * np.maximum(self.a - 1, 0) / (self.b + 1)

    def _modes(self) -> list[float]:
        return [self._mode()]

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        if not check.every(np.maximum(self.a, self.b) > 0.1):  # both draws may underflow
            return super()._sample(size, rng)
        return self.scale * rng.standard_gamma(self.a, size) / rng.standard_gamma(self.b, size)

    def _to_scipy(self, stats: Any) -> Any:
        return stats.betaprime(self.a, self.b, scale=self.scale)
