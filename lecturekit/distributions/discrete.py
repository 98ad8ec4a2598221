"""Distributions on finitely or countably many values."""

from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from scipy import special

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.distributions.base import Distribution
from lecturekit.formatting import show
from lecturekit.intervals import Interval
from lecturekit.numerics.bisection import first_whole
from lecturekit.numerics.integration import Integrand, series, weighted_sum
from lecturekit.validation import Numbers, Result, frozen

TIE = 1e-12  # masses, and values, that agree to this relative difference are equal
MAX_VALUES = 20_000_000


class Atomic(Distribution):
    """A distribution with a probability mass function."""

    is_discrete = True

    @abstractmethod
    def _atoms(self) -> tuple[np.ndarray, np.ndarray]:
        """The values in ascending order, and their probabilities."""

    def pmf(self, x: Numbers) -> Result:
        """The probability of ``x``; the same as ``pdf``."""
        return self.pdf(x)

    def entropy(self) -> float:
        """Shannon's entropy −Σ p log p, with natural logarithms."""
        self._single("entropy()")
        return float(special.entr(self._atoms()[1]).sum())

    def _reaches(self, x: Numbers, p: Numbers, upper: bool) -> Result:
        return super()._reaches(x, p * (1 + TIE if upper else 1 - TIE), upper)

    def _modes(self) -> list[float]:
        values, probs = self._atoms()
        return list(values[probs >= probs.max() * (1 - self._tie())])

    def _tie(self) -> float:
        return TIE

    def _hpd(self, level: float) -> list[float]:
        values, probs = self._atoms()
        descending = np.sort(probs[probs > 0])[::-1]
        lowest = descending[np.searchsorted(np.cumsum(descending)[:-1], level * (1 - TIE))]
        return values[probs >= lowest * (1 - self._tie())].tolist()

    def _hpd_interval(self, level: float) -> Interval:
        self._single("hpd_interval()")
        kept, (values, _) = self._hpd(level), self._atoms()
        if np.count_nonzero((values >= kept[0]) & (values <= kept[-1])) > len(kept):
            raise ValueError(f"the HPD region {show(kept)} skips some values; hpd() lists it")
        return Interval(kept[0], kept[-1])

    def _point_masses(self) -> tuple[np.ndarray, np.ndarray]:
        return self._atoms()

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        self._single("an expectation")
        values, probs = self._atoms()
        return weighted_sum(integrand, values[probs > 0], probs[probs > 0])

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        self._single("a linear loss")
        values, probs = self._atoms()
        mean, split = self._mean(), np.searchsorted(values, action)
        centre = mean if mean < np.inf else 0  # sums about the mean keep their digits
        below = np.r_[0, np.cumsum(probs * (values - centre))][split]  # E (θ − centre; θ < action)
        over = (action - centre) * np.r_[0, np.cumsum(probs)][split] - below
        return np.maximum(over - (action - mean), 0), np.maximum(over, 0)

    def _to_scipy(self, stats: Any) -> Any:
        return stats.rv_discrete(values=self._atoms())()


def _rounding(x: Numbers) -> Result:
    """How far a value may be off by rounding. Whole numbers stay apart, however large."""
    return np.minimum(1e-15 * np.abs(x), 0.1)


class Discrete(Atomic):
    """A distribution on finitely many numbers.

    Args:
        values (sequence of float): Distinct numbers, in any order. ``Discrete([0.5], [1])`` is a
            point hypothesis.
        probs (sequence of float): Their probabilities, which sum to 1.

    >>> d = lk.Discrete([1, 2, 4], [0.5, 0.125, 0.375])
    >>> d.mean(), d.cdf(2), d.mode(), d.hpd(0.8)
    (2.25, 0.625, 1.0, [1.0, 4.0])
    """

    _fields = ("values", "probs")
    _shape = ()
    values: np.ndarray
    probs: np.ndarray
    _log_probs: np.ndarray

    @check.quietly
    def __init__(self, values: Any, probs: Any) -> None:
        probs = check.probabilities(labels.per_value(values, probs, "probs", absent=0), "probs")
        values = check.vector(values, "values")
        ascending = np.sort(values)
        if (repeats := ascending[1:][np.diff(ascending) == 0]).size:
            raise ValueError(f"values must be distinct, but {show(repeats[0])} is repeated")
        self._set(values=values, probs=probs, _log_probs=np.log(probs))

    def _reweighted(self, log_probs: np.ndarray) -> Self:
        """New probabilities. Their logarithms are kept, so later data can revive a tiny one."""
        law = self._of(self.values, frozen(np.exp(log_probs)))
        law._set(_log_probs=log_probs)
        return law

    @cached_property
    def _order(self) -> np.ndarray:
        return np.argsort(self.values)

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The ascending values, and the probability before and from each place among them."""
        values, probs = self._atoms()
        before, after = np.r_[0, np.cumsum(probs)], np.r_[np.cumsum(probs[::-1])[::-1], 0]
        return values, before / before[-1], after / after[0]

    @cached_property
    def _ends(self) -> tuple[float, float]:  # type: ignore[override]
        possible = self.values[self._log_probs > -np.inf]
        return possible.min(), possible.max()

    def _atoms(self) -> tuple[np.ndarray, np.ndarray]:
        return self.values[self._order], self.probs[self._order]

    def _place(self, x: Numbers) -> Result:
        """How many values are at most x. A grid's 0.30000000000000004 counts as 0.3."""
        return np.searchsorted(self._table[0], x + _rounding(x), side="right")

    def _just_below(self, x: Numbers) -> Result:
        return np.nextafter(x - 2 * _rounding(x), -np.inf)

    def _logpdf(self, x: Numbers) -> Result:
        place = self._place(x)
        hit = place > self._place(self._just_below(x))
        return np.where(hit, self._log_probs[self._order[place - 1]], -np.inf)

    def _cdf(self, x: Numbers) -> Result:
        return self._table[1][self._place(x)]

    def _sf(self, x: Numbers) -> Result:
        return self._table[2][self._place(x)]

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        values, before, after = self._table
        if upper:
            x = values[np.searchsorted(-after[1:], -p * (1 + TIE))]
        else:
            x = values[np.searchsorted(before[1:], p * (1 - TIE))]
        return np.where(p == (0 if upper else 1), self._ends[1], np.maximum(x, self._ends[0]))

    def _mean(self) -> Result:
        return self.values @ self.probs

    def _var(self) -> Result:
        return (self.values - self._mean()) ** 2 @ self.probs


class Count(Atomic):
    """A distribution on 0, 1, 2, ..., given by formulas for whole numbers k in its support."""

    @abstractmethod
    def _log_mass(self, k: Numbers) -> Result: ...

    @abstractmethod
    def _tail(self, k: Numbers, upper: bool) -> Result:
        """P(X ≤ k), or P(X > k) if ``upper``, for k below the top of the support."""

    def _just_below(self, x: Numbers) -> Result:
        return np.ceil(x) - 1

    def _at(self, formula: Callable[[np.ndarray], Result], k: np.ndarray) -> Result:
        """A formula at the counts k, by way of a table if there are enough of them to repeat."""
        if k.size > 64 and not self._shape and (top := k.max()) < k.size:
            return formula(np.arange(top + 1))[k.astype(int)]
        return formula(k)

    def _logpdf(self, x: Numbers) -> Result:
        top = self._ends[1]  # laws of an array share the counts, and so the terms in k alone
        is_count = (x >= 0) & (x <= np.max(top, initial=0)) & (x == np.floor(x)) & (x < np.inf)
        logs = self._at(self._log_mass, np.where(is_count, x, 0.0))
        return np.where(is_count & (x <= top), logs, -np.inf)

    def _any_tail(self, x: Numbers, upper: bool) -> Result:
        inside = (x >= 0) & (x < np.minimum(self._ends[1], 1e18))
        formula = partial(self._tail, upper=upper)
        if check.every(inside):
            return np.minimum(self._at(formula, np.asarray(np.floor(x), dtype=float)), 1.0)
        tail = self._at(formula, np.where(inside, np.floor(x), 0.0))
        return np.where(inside, np.minimum(tail, 1.0), (x < 0) == upper)

    def _cdf(self, x: Numbers) -> Result:
        return self._any_tail(x, upper=False)

    def _sf(self, x: Numbers) -> Result:
        return self._any_tail(x, upper=True)

    def _search(self, p: Numbers, upper: bool) -> Result:
        # Cantelli's inequality brackets a quantile, and only whole numbers need be tried.
        mean, deviation = self._mean(), self._var() ** 0.5
        reach = np.sqrt(np.divide(1 - p, p) if upper else np.divide(p, 1 - p))
        low = np.fmax(np.floor(mean - deviation / reach) - 1, -1)
        high = np.fmin(np.ceil(mean + deviation * reach), self._ends[1])
        if not check.every(high < 1e15):
            return super()._search(p, upper)
        if not np.ndim(high) and high - low < 200:  # few enough to try them all
            counts = np.arange(low + 1, high)
            tails = self._tail(counts, upper)
            reached = tails <= p * (1 + TIE) if upper else tails >= p * (1 - TIE)
            return high - np.count_nonzero(reached)
        return first_whole(lambda k: self._reaches(k, p, upper), low, high)

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        self._single("an expectation")
        if self._ends[1] < np.inf:
            return super()._integrate(integrand)
        return series(integrand, *self._possible)

    @cached_property
    def _possible(self) -> tuple[np.ndarray, np.ndarray]:
        """All values whose mass a double can hold: a fast-growing f gives them weight."""
        steps = np.ceil(1.3 ** np.arange(80))
        trials = np.round(self._mean()) + np.r_[-steps[::-1], 0, steps]
        seen = np.flatnonzero(self._logpdf(trials) > -745)
        first, last = trials[np.clip([seen[0] - 1, seen[-1] + 1], 0, len(trials) - 1)]
        if last - max(first, 0) > MAX_VALUES / 10:
            return self._likely
        values = np.arange(max(first, 0), last + 1)
        probs = np.exp(self._log_mass(values))
        return values[probs > 0], probs[probs > 0] / probs.sum()

    def _tie(self) -> float:
        return TIE + 1e-14 * self._mean()  # computed masses lose digits as the counts grow

    def _atoms(self) -> tuple[np.ndarray, np.ndarray]:
        return self._likely

    @cached_property
    @check.quietly
    def _likely(self) -> tuple[np.ndarray, np.ndarray]:
        """All values but those in tails of probability 1e-30."""
        first, last = self._quantile(1e-30), self._quantile(1e-30, upper=True)
        if last - first > MAX_VALUES:
            raise ValueError(f"{self} is spread over more than {MAX_VALUES:,} values: too many")
        values = np.arange(first, last + 1)
        probs = np.exp(self._log_mass(values))
        return values, probs / probs.sum()
