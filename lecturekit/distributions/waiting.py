"""The predictive distribution of geometric and negative binomial counts."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from lecturekit.distributions.comparison import prob_greater
from lecturekit.distributions.discrete import MAX_VALUES, Count
from lecturekit.distributions.families import Beta
from lecturekit.intervals import Interval
from lecturekit.numerics.special import log_beta, log_beta_ratio, log_sum
from lecturekit.validation import Numbers, Result


class BetaNegativeBinomial(Count):
    r"""The failures before the n-th success, whose chance follows Beta(a, b).

    .. math:: P(k) = \binom{n + k - 1}{k} \frac{B(a + n, b + k)}{B(a, b)}
    """

    _fields = ("n", "a", "b")
    n: float
    a: Numbers
    b: Numbers

    def _log_mass(self, k: Numbers) -> Result:
        orders = -np.log(self.n + k) - log_beta(self.n, k + 1)
        return orders + log_beta_ratio([self.a, self.b], [self.n, k])

    def _tail(self, k: Numbers, upper: bool) -> Result:
        if self.n % 1 or self.n > 100:
            # For a known chance θ, P(X ≤ k) is the probability that Beta(n, k + 1) lies below θ.
            chance, rival = Beta._of(self.a, self.b), Beta._of(self.n, k + 1)
            return prob_greater(rival, chance) if upper else prob_greater(chance, rival)
        # More than k failures means fewer than n successes in n + k trials.
        a, b, trials = (np.asarray(value)[..., None] for value in (self.a, self.b, self.n + k))
        successes = np.arange(self.n)
        failures = trials - successes
        orders = -np.log(trials + 1) - log_beta(successes + 1, failures + 1)
        logs = np.where(successes, orders, 0) + log_beta_ratio([a, b], [successes, failures])
        log_tail = np.minimum(log_sum(logs), 0)
        return np.exp(log_tail) if upper else -np.expm1(log_tail)

    def _mean(self) -> Result:
        return self.n * self.b / np.maximum(self.a - 1, 0)

    def _var(self) -> Result:
        n, a, b = self.n, self.a, self.b
        ratio = np.divide((n + a - 1) * (a + b - 1), (a - 1) * (a - 2))
        return np.where(a > 2, self._mean() * ratio, np.inf)

    # The tail is polynomial, and so too long to list.

    def _up_to(self, last: float) -> tuple[np.ndarray, np.ndarray]:
        if last > MAX_VALUES:
            raise ValueError(f"this takes more than {MAX_VALUES:,} values of {self}: too many")
        values = np.arange(last + 1)
        return values, np.exp(self._log_mass(values))

    @cached_property
    def _possible(self) -> tuple[np.ndarray, np.ndarray]:
        """One far value stands for all the rest, so a sum that depends on those is refused."""
        last = min(self._quantile(1e-30, upper=True), 2e5 + 100 * self._quantile(0.5))
        values, probs = self._up_to(last)
        return np.append(values, 2 * last + 1), np.append(probs, self._sf(last))

    def _head(self, last: float) -> Self:
        """A copy that lists only the values up to ``last``."""
        return self._with(_likely=self._up_to(last))

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        self._single("a linear loss")
        return Count._misses(self._head(np.max(action)), action)

    def _modes(self) -> list[float]:
        return Count._modes(self._head(2 * self._quantile(0.9) + 2))

    def _hpd(self, level: float) -> list[float]:
        return Count._hpd(self._head(2 * self._quantile(max(level, 0.9)) + 2), level)

    def _hpd_interval(self, level: float) -> Interval:
        self._single("hpd_interval()")
        values = self._hpd(level)
        return Interval(values[0], values[-1])

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return rng.negative_binomial(self.n, rng.beta(self.a, self.b, size))

    def _to_scipy(self, stats: Any) -> Any:
        if self.n % 1:
            raise ValueError(f"SciPy's betanbinom takes only a whole n, so it cannot be {self}")
        return stats.betanbinom(int(self.n), self.a, self.b)
