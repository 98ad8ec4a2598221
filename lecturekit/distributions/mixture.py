"""Finite mixtures."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, reduce
from itertools import groupby
from typing import Any, Self

import numpy as np
import scipy
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions.base import Distribution
from lecturekit.distributions.continuous import Continuous, Family, Surveyed
from lecturekit.distributions.dirichlet import Dirichlet
from lecturekit.distributions.discrete import Count
from lecturekit.distributions.families import Beta
from lecturekit.distributions.foreign import as_distribution
from lecturekit.distributions.predictive import BetaPrime
from lecturekit.formatting import latex_number, show
from lecturekit.immutable import Immutable
from lecturekit.labels import Labels
from lecturekit.numerics.integration import Integrand
from lecturekit.numerics.landscape import Landscape
from lecturekit.numerics.special import log_sum
from lecturekit.validation import Numbers, Result, Seed, frozen

MAX_PEAKS = 500


class Blend(Immutable):
    """Components with weights: what every mixture holds, and how it prints."""

    _fields = ("components", "weights")
    components: tuple[Any, ...]
    weights: np.ndarray
    _log_weights: np.ndarray

    @classmethod
    def _from_logs(
        cls, components: Iterable[Any], log_weights: np.ndarray, weights: Any = None
    ) -> Self:
        """Unchecked. The logarithms are kept, so later data can revive a tiny weight."""
        law = object.__new__(cls)
        weights = frozen(np.exp(log_weights) if weights is None else weights)
        law._set(components=tuple(components), weights=weights, _log_weights=log_weights)
        return law

    def _terms(self, number: Callable, law: Callable, dots: str) -> str:
        pairs = list(zip(self.weights, self.components, strict=True))
        terms = [f"{number(weight)} {law(component)}" for weight, component in pairs[:6]]
        return " + ".join(terms + [dots] * (len(pairs) > 6))

    def __repr__(self) -> str:
        return f"Mixture({self._terms(lambda weight: show(weight, 4), repr, '...')})"

    def _latex(self) -> str:
        return self._terms(lambda w: latex_number(w) + r"\,", lambda d: d._latex(), r"\ldots")


class Weighted(Blend, Distribution):
    """The formulas that mixtures of densities and mixtures of counts share."""

    _shape = ()

    @cached_property
    def _present(self) -> np.ndarray:
        return self._log_weights > -np.inf

    @staticmethod
    def _stack(laws: list[Any]) -> Any:
        """Laws of one family as one law with arrays for parameters."""
        return laws[0]._of(*np.array([d._values() for d in laws]).T)

    @cached_property
    def _stacks(self) -> list[Any]:
        """The components of positive weight, with each run of one family stacked."""
        present = (d for d, kept in zip(self.components, self._present, strict=True) if kept)
        stacks = []
        for kind, run in groupby(present, type):
            laws, takes_arrays = list(run), issubclass(kind, Family | BetaPrime | Count)
            stacks += [self._stack(laws)] if takes_arrays else laws
        return stacks

    def _sizes(self) -> list[Result]:
        return [size for stack in self._stacks for size in stack._sizes()]

    def _each(self, formula: str, *x: Numbers) -> np.ndarray:
        """A formula for every component, along a new last axis."""
        x = tuple(np.asarray(value)[..., None] for value in x)
        return np.concatenate([np.atleast_1d(getattr(d, formula)(*x)) for d in self._stacks], -1)

    def _average(self, values: np.ndarray) -> Result:
        weights = np.maximum(self.weights[self._present], 5e-324)  # so that 0 · inf is inf
        return values @ weights

    @cached_property
    def _ends(self) -> tuple[float, float]:  # type: ignore[override]
        ends = np.concatenate([np.ravel(end) for stack in self._stacks for end in stack._ends])
        return ends.min(), ends.max()

    def _logpdf(self, x: Numbers) -> Result:
        return log_sum(self._each("_logpdf", x) + self._log_weights[self._present])

    def _cdf(self, x: Numbers) -> Result:
        return np.minimum(self._average(self._each("_cdf", x)), 1.0)

    def _sf(self, x: Numbers) -> Result:
        return np.minimum(self._average(self._each("_sf", x)), 1.0)

    def _mean(self) -> Result:
        mean = self._average(self._each("_mean"))
        if np.isnan(mean):
            raise ValueError(f"{self} has no mean: both its tails are too heavy")
        return mean

    def _var(self) -> Result:
        mean = self._mean()
        spread = self._each("_var") + (self._each("_mean") - mean) ** 2
        return self._average(spread) if np.isfinite(mean) else np.inf

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        counts = rng.multinomial(np.prod(size, dtype=int), self.weights / self.weights.sum())
        draws = [d._sample(k, rng) for d, k in zip(self.components, counts, strict=True)]
        return rng.permutation(np.concatenate(draws)).reshape(size)


class Mixture(Weighted, Surveyed):
    r"""A finite mixture, with density :math:`\sum_j w_j \pi_j(\theta)`.

    Args:
        components (sequence of distributions): Any distributions with densities, SciPy's laws
            and other mixtures too. Dirichlet components give a mixture with ``pdf``, ``mean``,
            ``var``, ``marginal`` and ``sample``. To give one point positive probability, compare it
            with the rest by ``model.bayes_factor``.
        weights (sequence of float): Their probabilities, which sum to 1.

    >>> d = lk.Mixture([lk.Normal(mu=-3, sigma=1), lk.Normal(mu=3, sigma=1)], [0.5, 0.5])
    >>> d.var(), d.hpd(0.9)
    (10.0, [-4.645, -1.355] ∪ [1.355, 4.645])
    """

    @check.quietly
    def __new__(cls, components: Iterable[Any], weights: Any) -> Any:
        if not isinstance(components, Iterable):
            raise TypeError(f"components must be a list of distributions, but got {components!r}")
        given = list(check.ordered(components, "components"))
        names = Labels.numbered(len(given), "component", components)
        weights = names.probabilities(weights, "weights")
        if all(isinstance(d, Dirichlet) for d in given):
            if len({len(d.alpha) for d in given}) > 1:
                raise ValueError(f"components must have equally many categories, but got {given}")
            categories = max((d._labels for d in given), key=lambda own: own.given)
            given = [d._ordered(categories, "a component") for d in given]
            return VectorMixture._from_logs(given, np.log(weights), weights)
        parts: list[Distribution] = []
        shares: list[float] = []
        for component, weight in zip(given, weights, strict=True):
            component = as_distribution(component, "each of the components")
            component._single("each place in components")
            if isinstance(component, Mixture):
                parts += component.components
                shares.extend(weight * component.weights)
            elif isinstance(component, Continuous):
                parts.append(component)
                shares.append(weight)
            else:
                raise TypeError(
                    f"components must have densities, but got {component!r}; to weigh a point "
                    "against a density, use model.bayes_factor"
                )
        return cls._from_logs(parts, np.log(shares), np.array(shares))

    def _search(self, p: Numbers, upper: bool) -> Result:
        """One quantile lies among the components' own. Try Brent's method there, and verify."""
        if np.ndim(p) == 0 and 0 < p < 1:
            tail = self._sf if upper else self._cdf
            own = np.hstack([stack._quantile(p, upper) for stack in self._stacks])
            with suppress(ValueError, RuntimeError):
                x = scipy.optimize.brentq(lambda x: tail(x) - p, own.min(), own.max(), xtol=1e-300)
                short, enough = self._reaches(x + np.array([-1e-13, 1e-13]) * abs(x), p, upper)
                if enough and not short:
                    return x
        return super()._search(p, upper)

    def _reaches(self, x: Numbers, p: Numbers, upper: bool) -> Result:
        # Count each component by its smaller tail. Between distant components, the distribution
        # function itself is constant to double precision.
        near, far = self._each("_cdf", x), self._each("_sf", x)
        if upper:
            near, far = far, near
        passed = near > 0.5
        excess = (self._average(passed) - p) + self._average(np.where(passed, -far, near))
        return excess <= 0 if upper else excess >= 0

    def _prob(self, a: Numbers, b: Numbers) -> Result:
        return np.minimum(self._average(self._each("_prob", a, b)), 1.0)

    def _score(self, x: Numbers) -> Result:
        logs = self._each("_logpdf", x) + self._log_weights[self._present]
        shares = special.softmax(logs, axis=-1)
        return np.where(shares > 0, shares * self._each("_score", x), 0).sum(axis=-1)

    def _bulk(self) -> np.ndarray:
        return np.hstack([stack._bulk() for stack in self._stacks])

    def _grid(self, points: int = 321) -> np.ndarray:
        count = np.count_nonzero(self._present)
        if count > MAX_PEAKS:
            raise ValueError(f"the search for peaks takes {MAX_PEAKS} components, but got {count}")
        grid = np.concatenate([s._grid(min(points, 8000 // count)) for s in self._stacks])
        grid = np.unique(grid[np.isfinite(grid)])
        # Quantiles crowd at poles, so add even steps; and the density may jump at 0 and 1.
        beside = [-1e-300, 0.0, 1e-300, 1 - 1e-16, 1.0, 1 + 3e-16]
        return np.r_[grid, np.linspace(grid[0], grid[-1], points), beside]

    @cached_property
    def _landscape(self) -> Landscape:
        # A uniform component raises the density everywhere and so moves no level set. Leaving it
        # out keeps the tails of the others from being lost in rounding.
        uneven = np.array([d != Beta(1, 1) for d in self.components]) & self._present
        shaped, grid = self, self._grid()
        if (
            self._ends == (0, 1)
            and 0 < uneven.sum() < self._present.sum()
            and np.ptp(self._logpdf(grid[(grid >= 0) & (grid <= 1)])) > 1e-11
        ):
            shaped = self._from_logs(self.components, np.where(uneven, self._log_weights, -np.inf))
        return Landscape(self, shaped._logpdf, shaped._score, grid)

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        each = np.hstack([stack._integrate(integrand) for stack in self._stacks])
        return np.expand_dims(self._average(each.transpose(0, 2, 1)), 1)

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        pairs = zip(self.components, self.weights, strict=True)
        under, over = np.sum([w * np.array(d._misses(action)) for d, w in pairs if w], axis=0)
        return under, over


class CountMixture(Weighted, Count):
    """A mixture of counts: the predictive of a mixed or a finite prior."""

    def _log_mass(self, k: Numbers) -> Result:
        pairs = zip(self.components, self._log_weights, strict=True)
        return reduce(np.logaddexp, (d._log_mass(k) + log_weight for d, log_weight in pairs))

    def _tail(self, k: Numbers, upper: bool) -> Result:
        return self._sf(k) if upper else self._cdf(k)

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        pairs = zip(self.components, self.weights, strict=True)
        return np.sum([weight * d._integrate(integrand) for d, weight in pairs if weight], axis=0)

    @staticmethod
    def _stack(laws: list[Any]) -> Any:
        stack = Weighted._stack(laws)
        if hasattr(stack, "n"):  # all components share the number of trials
            stack._set(n=laws[0].n)
        return stack


class VectorMixture(Blend):
    """A mixture of Dirichlet distributions, or of the vectors of counts that they predict."""

    def _average(self, f: Callable[[Any], Result]) -> Result:
        pairs = zip(self.components, self.weights, strict=True)
        return check.plain(sum(weight * f(d) for d, weight in pairs if weight))

    @check.quietly
    def pdf(self, x: Any) -> Result:
        """The density of a probability vector, or the probability of a vector of counts."""
        return check.plain(np.exp(self.logpdf(x)))

    pmf = pdf

    def logpdf(self, x: Any) -> Result:
        """The logarithm of ``pdf``; it does not underflow."""
        pairs = zip(self.components, self._log_weights, strict=True)
        logs = [d.logpdf(x) + log_weight for d, log_weight in pairs if log_weight > -np.inf]
        return check.plain(np.logaddexp.reduce(logs))

    def mean(self) -> np.ndarray:
        """The mean of each entry."""
        return self._average(lambda d: d.mean())

    def var(self) -> np.ndarray:
        """The variance of each entry."""
        mean = self.mean()
        return self._average(lambda d: d.var() + (d.mean() - mean) ** 2)

    def std(self) -> np.ndarray:
        """The standard deviation of each entry."""
        return np.sqrt(self.var())

    def marginal(self, event: Any) -> Weighted:
        """The distribution of one entry, or of the sum of several, as for a Dirichlet."""
        return mix([d.marginal(event) for d in self.components], self._log_weights)

    def sample(self, size: int, rng: Seed = None) -> np.ndarray:
        """``size`` independent vectors; ``rng`` is a NumPy generator or a seed."""
        rng = np.random.default_rng(rng)
        counts = rng.multinomial(check.whole(size, "size"), self.weights / self.weights.sum())
        draws = [d.sample(k, rng) for d, k in zip(self.components, counts, strict=True)]
        return rng.permutation(np.concatenate(draws))


def mix(components: list[Any], log_weights: np.ndarray) -> Any:
    """The mixture of laws of any one kind, with weights proportional to exp(log_weights)."""
    kinds = {Continuous: Mixture, Count: CountMixture, object: VectorMixture}
    kind: Any = next(kinds[base] for base in kinds if isinstance(components[0], base))
    return kind._from_logs(components, special.log_softmax(log_weights))
