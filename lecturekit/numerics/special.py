"""Special functions for large arguments."""

import numpy as np
from scipy import special

from lecturekit.validation import Numbers, Result, every

LARGE = 1e4  # from here on, the terms of a log density cancel, and a safer form takes over


def log_gamma_rest(a: Numbers) -> Result:
    """log Γ(a) − (a log a − a): what is left of log Γ once its large terms are taken out."""
    rest = special.gammaln(a) - a * np.log(a) + a
    if every(a < 1000):
        return rest
    stirling = np.log(2 * np.pi / a) / 2 + (1 - 1 / np.square(a) / 30) / (12 * a)
    return np.where(a < 1000, rest, stirling)


def log_factorial_rest(k: Numbers) -> Result:
    """log k! − (k log k − k)."""
    return np.where(k > 0, log_gamma_rest(k) + np.log(k), 0)


def log_beta(a: Numbers, b: Numbers) -> Result:
    """log B(a, b), without the cancellation between three huge values of log Γ."""
    rest = log_gamma_rest(a) + log_gamma_rest(b) - log_gamma_rest(a + b)
    return rest - a * np.log1p(b / a) - b * np.log1p(a / b)


def deviance(k: Numbers, mean: Numbers) -> Result:
    """k log(k / mean) + mean − k, accurate also where the terms nearly cancel."""
    t = np.log(np.divide(mean, k))
    by_ratio, ordinary = k * (np.expm1(t) - t), np.abs(t) < 10
    if every(ordinary):
        return by_ratio
    direct = special.xlogy(k, k) - k * np.log(mean + (k == 0)) + mean - k
    return np.where(ordinary, by_ratio, direct)


def log_beta_density(a: Numbers, b: Numbers, x: Numbers, rest: Numbers | None = None) -> Result:
    """The log density of Beta(a, b), for any x and for shapes of any size. ``rest`` is 1 − x."""
    rest = 1 - x if rest is None else rest
    gaps = deviance(a, (a + b) * x) + deviance(b, (a + b) * rest)
    inside = log_gamma_rest(a + b) - log_gamma_rest(a) - log_gamma_rest(b) - gaps - np.log(x * rest)
    at_end = special.xlogy(a - 1, x) + special.xlogy(b - 1, rest) - log_beta(a, b)
    return np.where((x < 0) | (rest < 0), -np.inf, np.where((a + b) * x * rest > 0, inside, at_end))


def beta_cdf(a: Numbers, b: Numbers, x: Numbers, rest: Numbers) -> Result:
    """P(θ ≤ x) under Beta(a, b), given x and also 1 − x, which has the digits if x is nearly 1."""
    below = special.betainc(a, b, x)
    if every(rest > 1e-4):
        return below
    below = np.array(below)  # betaincc is slow, so it gets only the entries that need it
    a, b, rest = np.broadcast_arrays(a, b, rest)
    near = rest <= 1e-4
    below[near] = special.betaincc(b[near], a[near], rest[near])
    return below


def odds_cdf(a: Numbers, b: Numbers, odds: Numbers) -> Result:
    """P(θ / (1 − θ) ≤ odds) under Beta(a, b)."""
    return beta_cdf(a, b, 1 / (1 + np.divide(1, odds)), 1 / (1 + odds))


def gamma_tail(a: Numbers, z: Numbers, upper: bool = False) -> Result:
    """P(Z ≤ z), or P(Z > z) if ``upper``, for Z ~ Gamma(a, rate 1)."""
    tail = (special.gammaincc if upper else special.gammainc)(a, z)
    if every(a < 1e5):
        return tail
    # Far below a large mean SciPy's series stops early. Temme's expansion does not.
    excess, half_square = z / a - 1, deviance(a, z)
    eta = -np.sqrt(2 * half_square / a)
    first = 1 / excess - 1 / eta
    second = 1 / eta**3 - 1 / excess**3 - 1 / excess**2 - 1 / (12 * excess)
    correction = np.exp(-half_square) / np.sqrt(2 * np.pi * a) * (first + second / a)
    below = np.maximum(special.ndtr(eta * np.sqrt(a)) - correction, 0)
    return np.where((a >= 1e5) & (z < a - 4 * np.sqrt(a)), 1 - below if upper else below, tail)


def log_sum(logs: np.ndarray) -> Result:
    """log Σ exp along the last axis."""
    return np.logaddexp.reduce(logs, axis=-1)


def log_beta_ratio(
    shapes: list[Numbers] | np.ndarray, counts: list[Numbers] | np.ndarray
) -> Result:
    """log B(shapes + counts) − log B(shapes), with one entry of each per category.

    Stirling's leading terms are cancelled by hand, so this is right for shapes of any size.
    """

    def growth(a: Numbers, k: Numbers) -> Result:
        return log_gamma_rest(a + k) - log_gamma_rest(a) + a * np.log1p(k / a)

    if isinstance(shapes, list) or isinstance(counts, list):  # two, which may be arrays
        (a, b), (j, k) = shapes, counts
        shares = special.xlog1py(j, (b + k) / (a + j)) + special.xlog1py(k, (a + j) / (b + k))
        return growth(a, j) + growth(b, k) - growth(a + b, j + k) - shares
    sums, none = shapes + counts, np.zeros_like(shapes[:1])
    # Added up, not subtracted from the total, in which one category may drown the others.
    others = np.concatenate([none, sums[:-1]]).cumsum(axis=0)
    others += np.concatenate([none, sums[:0:-1]]).cumsum(axis=0)[::-1]
    terms = growth(shapes, counts) - special.xlog1py(counts, others / sums)
    return terms.sum(axis=0) - growth(shapes.sum(axis=0), counts.sum(axis=0))
