"""The named densities: Beta, Gamma, inverse Gamma, normal and Student's t."""

import math
from typing import Any

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions.continuous import Family
from lecturekit.formatting import latex_number, show
from lecturekit.intervals import Interval, Region
from lecturekit.numerics import hpd
from lecturekit.numerics.special import (
    LARGE,
    beta_cdf,
    deviance,
    gamma_tail,
    log_beta,
    log_beta_density,
    log_gamma_rest,
)
from lecturekit.validation import Numbers, Result, every


def _unit(x: Numbers) -> Result:
    return np.minimum(np.maximum(x, 0.0), 1.0)


class Beta(Family):
    r"""The Beta distribution, with density :math:`\theta^{a-1}(1-\theta)^{b-1} / B(a, b)`.

    Args:
        a, b (float or array): Positive shapes.

    >>> d = lk.Beta(3, 9)
    >>> d.mean(), d.mode(), d.hpd_interval(0.95)
    (0.25, 0.2, [0.04056, 0.4837])
    >>> lk.Beta(0.5, 0.5).modes()
    [0.0, 1.0]
    """

    _fields = ("a", "b")
    _ends = (0.0, 1.0)
    a: Numbers
    b: Numbers

    def __init__(self, a: Numbers, b: Numbers) -> None:
        self._accept(a=check.positive(a, "a"), b=check.positive(b, "b"))

    def __repr__(self) -> str:
        return f"Beta({show(self.a)}, {show(self.b)})"

    def _latex(self) -> str:
        return rf"\mathrm{{Beta}}({latex_number(self.a)},\ {latex_number(self.b)})"

    def _logpdf(self, x: Numbers) -> Result:
        a, b = self.a, self.b
        if not every(a + b < LARGE):
            return log_beta_density(a, b, x)
        kernel = (a - 1) * np.log(x) + (b - 1) * np.log1p(-x)
        if not every(inside := (x > 0) & (x < 1)):
            at_zero, at_one = special.xlogy(a - 1, 0), special.xlogy(b - 1, 0)
            kernel = np.select([inside, x == 0, x == 1], [kernel, at_zero, at_one], -np.inf)
        return kernel - log_beta(a, b)

    def _score(self, x: Numbers) -> Result:
        return (self.a - 1) / x - (self.b - 1) / (1 - x)

    def _cdf(self, x: Numbers) -> Result:
        return special.betainc(self.a, self.b, _unit(x))

    def _sf(self, x: Numbers) -> Result:
        x = _unit(x)
        return beta_cdf(self.b, self.a, 1 - x, x)

    def _inverse(self, p: Numbers, upper: bool) -> Result:
        x = (special.betainccinv if upper else special.betaincinv)(self.a, self.b, p)
        return x * (x > 3e-308)  # SciPy stops at the smallest normal double

    def _mean(self) -> Result:
        return self.a / (self.a + self.b)

    def _var(self) -> Result:
        total = self.a + self.b
        return (self.a / total) * (self.b / total) / (total + 1)

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        return self._misses_by(action * (1 - action) / (self.a + self.b), action)

    def _modes(self) -> list[float]:
        return [0.0, 1.0] if self.a < 1 and self.b < 1 else [self._mode()]

    def _mode(self) -> Result:
        a, b = self.a, self.b
        if not every((a != 1) | (b != 1)):
            raise ValueError("Beta(1, 1) is flat: no value is a mode more than any other")
        if not every((a >= 1) | (b >= 1)):
            raise ValueError(f"{self} is U-shaped, with modes at 0 and 1; modes() lists them")
        return np.where((a > 1) & (b > 1), np.divide(a - 1, (a - 1) + (b - 1)), a > b)

    def _hpd_ends(self, level: float) -> tuple[Result, Result]:
        if every((self.a > 1) & (self.b > 1)):
            return hpd.beta_peak(self.a, self.b, level)
        a, b = np.broadcast_arrays(self.a, self.b)
        lower, upper = np.zeros(a.shape), np.ones(a.shape)
        peak, flat = (a > 1) & (b > 1), (a == 1) & (b == 1)
        falling, rising = (a <= 1) & (b >= 1) & ~flat, (a >= 1) & (b <= 1) & ~flat
        if peak.any():
            lower[peak], upper[peak] = hpd.beta_peak(a[peak], b[peak], level)
        if falling.any():
            upper[falling] = Beta._of(a[falling], b[falling])._quantile(level)
        if rising.any():
            lower[rising] = Beta._of(a[rising], b[rising])._quantile(level, upper=True)
        lower[flat], upper[flat] = (1 - level) / 2, (1 + level) / 2
        return lower, upper

    def _hpd(self, level: float) -> Region:
        if self.a < 1 and self.b < 1:
            left, right = hpd.beta_valley(self.a, self.b, level)
            return Region([(0, left), (right, 1)])
        return super()._hpd(level)

    def _hpd_interval(self, level: float) -> Interval:
        if not every((self.a >= 1) | (self.b >= 1)):
            raise ValueError(
                f"{self} is U-shaped where both shapes are below 1, so its HPD region is in two "
                "pieces; hpd() gives them"
            )
        return super()._hpd_interval(level)

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.beta(self.a, self.b, size)

    def _to_scipy(self, stats: Any) -> Any:
        return stats.beta(self.a, self.b)


def _log_gamma_density(shape: Numbers, z: Numbers) -> Result:
    """log (z^shape e^(−z) / Γ(shape)): z times the density of Gamma(shape, rate 1)."""
    if every(shape < LARGE):
        return shape * np.log(z) - z - special.gammaln(shape)
    return -deviance(shape, z) - log_gamma_rest(shape)


class Gamma(Family):
    r"""The Gamma distribution, with density proportional to :math:`\theta^{a-1} e^{-b\theta}`.

    Args:
        shape, rate (float or array): The positive numbers a and b. The mean is shape / rate.

    >>> d = lk.Gamma(shape=4, rate=2)
    >>> d.mean(), d.mode(), d.hpd_interval(0.95)
    (2.0, 1.5, [0.3563, 3.974])
    """

    _fields = ("shape", "rate")
    shape: Numbers
    rate: Numbers

    @check.by_keyword
    def __init__(self, *, shape: Numbers, rate: Numbers) -> None:
        self._accept(shape=check.positive(shape, "shape"), rate=check.positive(rate, "rate"))

    def _logpdf(self, x: Numbers) -> Result:
        z = self.rate * x
        at_zero = special.xlogy(self.shape - 1, 0.0) + np.log(self.rate)
        inside = _log_gamma_density(self.shape, z) - np.log(x)
        return np.where((z > 0) & (z < np.inf), inside, np.where(z == 0, at_zero, -np.inf))

    def _score(self, x: Numbers) -> Result:
        return (self.shape - 1) / x - self.rate

    def _cdf(self, x: Numbers) -> Result:
        return np.minimum(gamma_tail(self.shape, self.rate * np.maximum(x, 0.0)), 1.0)

    def _sf(self, x: Numbers) -> Result:
        return gamma_tail(self.shape, self.rate * np.maximum(x, 0.0), upper=True)

    def _inverse(self, p: Numbers, upper: bool) -> Result:
        return (special.gammainccinv if upper else special.gammaincinv)(self.shape, p) / self.rate

    def _mean(self) -> Result:
        return self.shape / self.rate

    def _var(self) -> Result:
        return self.shape / self.rate / self.rate

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        return self._misses_by(action / self.rate, action)

    def _mode(self) -> Result:
        return np.maximum(self.shape - 1, 0) / self.rate

    def _hpd_ends(self, level: float) -> tuple[Result, Result]:
        peak = self.shape > 1
        if every(peak):
            lower, upper = hpd.gamma_peak(self.shape, level)
        else:
            lower, upper = np.array(hpd.gamma_peak(np.where(peak, self.shape, 2.0), level))
            lower = np.where(peak, lower, 0.0)
            upper = np.where(peak, upper, Gamma._of(self.shape, 1.0)._quantile(level))
        return lower / self.rate, upper / self.rate

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.standard_gamma(self.shape, size) / self.rate

    def _to_scipy(self, stats: Any) -> Any:
        return stats.gamma(self.shape, scale=1 / self.rate)


class InverseGamma(Family):
    r"""The law of 1 / Gamma, with density proportional to :math:`\theta^{-a-1} e^{-b/\theta}`.

    Args:
        shape, scale (float or array): The positive numbers a and b. The mean is scale / (shape − 1)
            if the shape exceeds 1.

    >>> d = lk.InverseGamma(shape=3, scale=4)
    >>> d.mean(), d.mode(), d.var()
    (2.0, 1.0, 4.0)
    """

    _fields = ("shape", "scale")
    shape: Numbers
    scale: Numbers

    @check.by_keyword
    def __init__(self, *, shape: Numbers, scale: Numbers) -> None:
        self._accept(shape=check.positive(shape, "shape"), scale=check.positive(scale, "scale"))

    def _standard(self, x: Numbers) -> Result:
        return self.scale / np.abs(np.maximum(x, 0.0))

    def _logpdf(self, x: Numbers) -> Result:
        z = self._standard(x)
        inside = _log_gamma_density(self.shape, z) - np.log(x)
        return np.where((z > 0) & (z < np.inf), inside, -np.inf)

    def _score(self, x: Numbers) -> Result:
        return (self.scale / x - self.shape - 1) / x

    def _cdf(self, x: Numbers) -> Result:
        return gamma_tail(self.shape, self._standard(x), upper=True)

    def _sf(self, x: Numbers) -> Result:
        return np.minimum(gamma_tail(self.shape, self._standard(x)), 1.0)

    def _inverse(self, p: Numbers, upper: bool) -> Result:
        return self.scale / (special.gammaincinv if upper else special.gammainccinv)(self.shape, p)

    def _mean(self) -> Result:
        return self.scale / np.maximum(self.shape - 1, 0)

    def _var(self) -> Result:
        return np.where(self.shape > 2, self._mean() ** 2 / (self.shape - 2), np.inf)

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        return self._misses_by(action * action / (self.shape - 1), action)

    def _mode(self) -> Result:
        return self.scale / (self.shape + 1)

    def _hpd_ends(self, level: float) -> tuple[Result, Result]:
        z1, z2 = hpd.gamma_peak(self.shape, level, inverse=True)
        return self.scale / z2, self.scale / z1

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return self.scale / rng.standard_gamma(self.shape, size)

    def _to_scipy(self, stats: Any) -> Any:
        return stats.invgamma(self.shape, scale=self.scale)


class Normal(Family):
    r"""The normal distribution :math:`N(\mu, \sigma^2)`.

    Args:
        mu (float or array): The mean.
        sigma (float or array): The standard deviation, not the variance.

    >>> d = lk.Normal(mu=10, sigma=2)
    >>> d.var(), d.hpd_interval(0.95)
    (4.0, [6.08, 13.92])
    """

    _fields = ("mu", "sigma")
    _ends = (-math.inf, math.inf)
    mu: Numbers
    sigma: Numbers

    @check.by_keyword
    def __init__(self, *, mu: Numbers = 0, sigma: Numbers = 1) -> None:
        self._accept(mu=check.numbers(mu, "mu"), sigma=check.positive(sigma, "sigma"))

    def _logpdf(self, x: Numbers) -> Result:
        z = (x - self.mu) / self.sigma
        return -z * z / 2 - np.log(self.sigma * math.sqrt(2 * math.pi))

    def _score(self, x: Numbers) -> Result:
        return (self.mu - x) / self.sigma / self.sigma

    def _cdf(self, x: Numbers) -> Result:
        return special.ndtr((x - self.mu) / self.sigma)

    def _sf(self, x: Numbers) -> Result:
        return special.ndtr((self.mu - x) / self.sigma)

    def _inverse(self, p: Numbers, upper: bool) -> Result:
        return self.mu + (-self.sigma if upper else self.sigma) * special.ndtri(p)

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        return self._inverse(p, upper)  # reliable everywhere

    def _mean(self) -> Result:
        return self.mu

    def _var(self) -> Result:
        return self.sigma * self.sigma

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        return self._misses_by(self._var(), action)

    def _mode(self) -> Result:
        return self.mu

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.normal(self.mu, self.sigma, size)

    def _to_scipy(self, stats: Any) -> Any:
        return stats.norm(self.mu, self.sigma)


class StudentT(Family):
    r"""Student's t: density proportional to :math:`(1 + z^2 / \nu)^{-(\nu + 1)/2}`.

    Here z = (θ − μ) / σ. Its tails are heavier than a normal's, and with ν = 1 it is Cauchy's.

    Args:
        df (float or array): The degrees of freedom ν. There is a mean if ν > 1, and a finite
            variance if ν > 2.
        mu, sigma (float or array): The centre and the scale. The variance is σ² ν / (ν − 2).

    >>> d = lk.StudentT(df=3, mu=10, sigma=2)
    >>> d.var(), d.hpd_interval(0.95)
    (12.0, [3.635, 16.36])
    """

    _fields = ("df", "mu", "sigma")
    _ends = (-math.inf, math.inf)
    df: Numbers
    mu: Numbers
    sigma: Numbers

    @check.by_keyword
    def __init__(self, *, df: Numbers, mu: Numbers = 0, sigma: Numbers = 1) -> None:
        df, sigma = check.positive(df, "df"), check.positive(sigma, "sigma")
        self._accept(df=df, mu=check.numbers(mu, "mu"), sigma=sigma)

    def _logpdf(self, x: Numbers) -> Result:
        root = np.sqrt(self.df)
        log_square = 2 * np.log(np.abs(x - self.mu) / (self.sigma * root))  # z² / ν may overflow
        constant = log_beta(self.df / 2, 0.5) + np.log(self.sigma * root)
        return -(self.df + 1) / 2 * np.logaddexp(0, log_square) - constant

    def _score(self, x: Numbers) -> Result:
        gap = x - self.mu
        return -(self.df + 1) * gap / (self.df * self.sigma**2 + gap * gap)

    def _cdf(self, x: Numbers) -> Result:
        return special.stdtr(self.df, (x - self.mu) / self.sigma)

    def _sf(self, x: Numbers) -> Result:
        return special.stdtr(self.df, (self.mu - x) / self.sigma)

    def _inverse(self, p: Numbers, upper: bool) -> Result:
        z = np.where(p == 0, -np.inf, special.stdtrit(self.df, p))
        return self.mu + (-self.sigma if upper else self.sigma) * z

    def _mean(self) -> Result:
        if not every(self.df > 1):
            raise ValueError(f"{self} has no mean: that needs df > 1")
        return self.mu

    def _var(self) -> Result:
        return self.sigma**2 * self.df / np.maximum(self.df - 2, 0)

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        if not every(self.df > 1):
            return super()._misses(action)
        kernel = (self.df * self.sigma**2 + (action - self.mu) ** 2) / (self.df - 1)
        return self._misses_by(kernel, action)

    def _mode(self) -> Result:
        return self.mu

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return self.mu + self.sigma * rng.standard_t(self.df, size)

    def _to_scipy(self, stats: Any) -> Any:
        return stats.t(self.df, self.mu, self.sigma)
