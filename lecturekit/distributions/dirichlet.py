"""Distributions of probability vectors and of count vectors."""

from typing import Any

import numpy as np
from scipy import special

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.distributions.families import Beta
from lecturekit.distributions.predictive import BetaBinomial
from lecturekit.formatting import latex_number, show
from lecturekit.immutable import Immutable
from lecturekit.labels import Labels
from lecturekit.numerics.special import deviance, log_factorial_rest, log_gamma_rest
from lecturekit.validation import Result, Seed, plain, quietly

_PLAIN = 1e6  # up to this sum of α and the counts, the plain formulas keep eight decimals


def _log_beta(alpha: np.ndarray) -> Result:
    """log B(α) along the last axis."""
    return special.gammaln(alpha).sum(axis=-1) - special.gammaln(alpha.sum(axis=-1))


def _log_beta_rest(alpha: np.ndarray) -> Result:
    """log B(α) − Σ α log(α / Σ α) along the last axis: what is left without its large terms."""
    return log_gamma_rest(alpha).sum(axis=-1) - log_gamma_rest(alpha.sum(axis=-1))


class Dirichlet(Immutable):
    r"""The Dirichlet distribution: density proportional to :math:`\prod_j \theta_j^{\alpha_j-1}`.

    Args:
        alpha (sequence of float): Two or more positive numbers, one per category. A mapping or a
            Series names the categories.

    >>> d = lk.Dirichlet([2, 2, 4])
    >>> d.mean(), d.mode(), d.marginal([0, 1])
    (array([0.25, 0.25, 0.5 ]), array([0.2, 0.2, 0.6]), Beta(4, 4))
    """

    _fields = ("alpha",)
    alpha: np.ndarray
    _labels: Labels

    @quietly
    def __init__(self, alpha: Any) -> None:
        alpha, categories = labels.vector(alpha, "alpha", "category")
        check.require(alpha > 0, alpha, "alpha", "be positive")
        if len(alpha) < 2:
            raise ValueError(f"alpha must have 2 or more entries, but got {show(alpha)}")
        self._set(alpha=alpha, _labels=categories)
        self._total(1e150)

    def _total(self, limit: float) -> float:
        """Σ α, unless it is past the limit up to which doubles can give the result."""
        total = float(self.alpha.sum())
        if total > limit:
            raise ValueError(f"the sum of alpha must be {limit:g} at most, but got {total:g}")
        return total

    def _ordered(self, categories: Labels, name: str) -> "Dirichlet":
        """The same law, with its entries in the order of these categories."""
        alpha = self.alpha[np.argsort(categories.match(self._labels, name))]
        return self._with(alpha=check.frozen(alpha), _labels=categories)

    def __repr__(self) -> str:
        return f"Dirichlet({show(self.alpha)})"

    def _latex(self) -> str:
        return rf"\mathrm{{Dirichlet}}({latex_number(self.alpha)[1:-1]})"

    def _vectors(self, x: Any, name: str) -> np.ndarray:
        """One vector with an entry per category, or an array of them along its last axis."""
        if hasattr(x, "columns") or (isinstance(x, list | tuple) and x and hasattr(x[0], "keys")):
            return labels.table(x, name, "vector", self._labels)[0]
        if hasattr(x, "keys"):
            return self._labels.read(x, name, absent=0)
        x = check.numbers(x, name)
        if np.shape(x)[-1:] != self.alpha.shape:
            raise ValueError(
                f"{name} must have {len(self.alpha)} entries, one per category, but has the shape "
                f"{np.shape(x)}"
            )
        return x

    @quietly
    def logpdf(self, x: Any) -> Result:
        """The log density at a probability vector, or at an array of them along the last axis."""
        x = self._vectors(x, "x")
        least, sums = x.min(axis=-1), x.sum(axis=-1)
        check.require(abs(sums - 1) < 2e-7, sums, "the sum of x", "be 1 (write 1/3 for 0.333)")
        alpha, total = self.alpha, self._total(1e16)
        if total < _PLAIN and check.every(least > 0):
            return plain(np.log(x / sums[..., None]) @ (alpha - 1) - _log_beta(alpha))
        # The same, with the large terms of the two parts cancelled by hand.
        inside = least >= -1e-15
        terms = -deviance(alpha, total * x) - np.log(x)
        at_zero = special.xlogy(alpha - 1, 0) + alpha * (1 - np.log(alpha / total))
        kernel = np.where(x > 0, terms, at_zero).sum(axis=-1)
        if not check.every(~inside | (kernel == kernel)):
            raise ValueError(f"the density of {self} has no limit at x, where 0 meets infinity")
        return plain(np.where(inside, kernel - _log_beta_rest(alpha), -np.inf))

    @quietly
    def pdf(self, x: Any) -> Result:
        """The density with respect to all entries of ``x`` but the last; they sum to 1."""
        return plain(np.exp(self.logpdf(x)))

    def mean(self) -> np.ndarray:
        """α / Σ α."""
        return self.alpha / self.alpha.sum()

    def var(self) -> np.ndarray:
        """The variance of each entry."""
        total = float(self.alpha.sum())
        others, largest = total - self.alpha, self.alpha.argmax()
        if others[largest] < 0.01 * total:  # it drowns them in the total
            others[largest] = np.delete(self.alpha, largest).sum()
        return self.alpha / total * (others / (total * (total + 1)))

    def std(self) -> np.ndarray:
        """The standard deviation of each entry."""
        return np.sqrt(self.var())

    def cov(self) -> np.ndarray:
        """The covariance matrix."""
        mean = self.mean()
        matrix = mean[:, None] * (mean / -(self.alpha.sum() + 1))
        matrix.flat[:: len(mean) + 1] = self.var()  # the diagonal
        return matrix

    def mode(self) -> np.ndarray:
        """(α − 1) / Σ (α − 1); an error unless the density has exactly one highest point."""
        excess = self.alpha - 1
        if len(excess) == 2:
            first = self.marginal(0).mode()
            return np.array([first, 1 - first])
        if excess.min() < 0 or not excess.any():
            shape = "is flat" if not excess.any() else "is infinite along a side of the simplex"
            raise ValueError(f"{self} has no single mode: its density {shape}")
        return excess / excess.sum()

    def marginal(self, event: Any) -> Beta:
        """The Beta distribution of one entry, or of the sum of several.

        Give the categories by name. If none of the names is a number, positions serve as well.
        """
        inside = self._labels.event(event)
        if inside.all() or not inside.any():
            raise ValueError(f"event must hold some categories but not all, but got {event!r}")
        return Beta(self.alpha[inside].sum(), self.alpha[~inside].sum())

    def sample(self, size: Any, rng: Seed = None) -> np.ndarray:
        """``size`` independent probability vectors; ``rng`` is a NumPy generator or a seed."""
        return np.random.default_rng(rng).dirichlet(self.alpha, check.sample_size(size))

    def to_scipy(self) -> Any:
        """The same distribution as a frozen ``scipy.stats`` object."""
        from scipy import stats

        return stats.dirichlet(self.alpha)


class DirichletMultinomial(Immutable):
    r"""The counts in n draws from categories whose chances follow Dirichlet(α).

    .. math:: P(k) = \frac{n!}{\prod_j k_j!} \frac{B(\alpha + k)}{B(\alpha)}

    Args:
        n (int): The number of draws.
        alpha (sequence of float): Two or more positive numbers, one per category.

    >>> d = lk.Categorical(["a", "b", "c"]).predictive(lk.Dirichlet([1, 1, 2]), n=2)
    >>> d.mean(), round(d.pmf([0, 0, 2]), 12), d.marginal(2)
    (array([0.5, 0.5, 1. ]), 0.3, BetaBinomial(n=2, a=2, b=2))
    """

    _fields = ("n", "alpha")
    n: int
    alpha: np.ndarray
    _chances: Dirichlet

    def __init__(self, n: int, alpha: Any) -> None:
        chances = alpha if isinstance(alpha, Dirichlet) else Dirichlet(alpha)
        self._set(n=check.whole(n, "n", least=1), alpha=chances.alpha, _chances=chances)

    @quietly
    def logpdf(self, counts: Any) -> Result:
        """The logarithm of ``pmf``; it does not underflow."""
        k = self._chances._vectors(counts, "counts")
        possible = ((k >= 0) & (k == np.floor(k))).all(axis=-1) & (k.sum(axis=-1) == self.n)
        check.require(self.n <= 1e15, self.n, "n", "be 1e15 at most")
        alpha, total = self.alpha, self._chances._total(1e22)
        if total + self.n < _PLAIN and check.every(possible):
            orders = special.gammaln(self.n + 1) - special.gammaln(k + 1).sum(axis=-1)
            return plain(orders + _log_beta(alpha + k) - _log_beta(alpha))
        # The same, with its large terms cancelled by hand at the posterior mean.
        theta = (alpha + k) / (total + self.n)
        misfit = deviance(k, self.n * theta) + deviance(alpha, total * theta)
        orders = log_factorial_rest(float(self.n)) - log_factorial_rest(k).sum(axis=-1)
        log_mass = orders + _log_beta_rest(alpha + k) - _log_beta_rest(alpha) - misfit.sum(axis=-1)
        return plain(np.where(possible, log_mass, -np.inf))

    def pmf(self, counts: Any) -> Result:
        """The probability of a vector of counts, or of an array of them along the last axis."""
        return plain(np.exp(self.logpdf(counts)))

    pdf = pmf

    def sample(self, size: Any, rng: Seed = None) -> np.ndarray:
        """``size`` independent vectors of counts; ``rng`` is a NumPy generator or a seed."""
        rng = np.random.default_rng(rng)
        return rng.multinomial(self.n, self._chances.sample(size, rng))

    def mean(self) -> np.ndarray:
        """The expected counts; for n = 1, the probabilities of the categories."""
        return self.n * self._chances.mean()

    def var(self) -> np.ndarray:
        """The variance of each count."""
        return self.n * self._chances.var() * (self.alpha.sum() + self.n)

    def std(self) -> np.ndarray:
        """The standard deviation of each count."""
        return np.sqrt(self.var())

    def marginal(self, event: Any) -> BetaBinomial:
        """The distribution of one count, or of the sum of several, as for a Dirichlet."""
        chance = self._chances.marginal(event)
        return BetaBinomial(self.n, chance.a, chance.b)
