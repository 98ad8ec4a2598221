"""P(X > Y) for two independent variables whose laws are of the same family."""

from typing import Any

import numpy as np
from scipy import special

from lecturekit.distributions import Beta, Gamma, Normal
from lecturekit.numerics.search import Array
from lecturekit.numerics.special import beta_cdf, log_beta, log_beta_density
from lecturekit.validation import Numbers

_STEP = 0.08  # of the trapezoid rule
_VANISHING = 1e-100  # a smaller shape stands for the limit 0
_BATCH = 500  # pairs per pass, to bound the memory


def prob_greater(x: Any, y: Any) -> Array:
    """P(X > Y), entry by entry if the laws have array parameters."""
    if isinstance(x, Normal):
        return special.ndtr((x.mu - y.mu) / np.hypot(x.sigma, y.sigma))
    if isinstance(x, Beta):
        return _beta_greater(x.a, x.b, y.a, y.b)
    if isinstance(x, Gamma):
        return _gamma_greater(x.shape, x.rate, y.shape, y.rate)
    return _gamma_greater(y.shape, y.scale, x.shape, x.scale)  # inverse Gamma: 1/Y > 1/X


def _gamma_greater(a: Numbers, r: Numbers, c: Numbers, s: Numbers) -> Array:
    """For X ~ Gamma(a, rate r) and Y ~ Gamma(c, rate s), sY / (rX + sY) is Beta(c, a)."""
    return _log_odds_cdf(*np.broadcast_arrays(c, a, np.log(s) - np.log(r)))


def _beta_greater(a: Numbers, b: Numbers, c: Numbers, d: Numbers) -> Array:
    """For X ~ Beta(a, b) and Y ~ Beta(c, d) there is no closed form."""
    a, b, c, d = np.broadcast_arrays(a, b, c, d)
    # Integrate the less likely order, so that a tiny probability keeps its digits.
    swap = np.log(a) - np.log(b) > np.log(c) - np.log(d)
    shapes = np.where(swap, [c, d, a, b], [a, b, c, d]).reshape(4, -1, 1)
    unlikely = np.zeros(a.size)
    overlapping = np.flatnonzero(np.minimum(shapes[0], shapes[3]) > _VANISHING)
    for start in range(0, overlapping.size, _BATCH):
        batch = overlapping[start : start + _BATCH]
        unlikely[batch] = _integrate(*shapes[:, batch])
    return np.where(swap.ravel(), 1 - unlikely, unlikely).reshape(a.shape)


def _integrate(a: Array, b: Array, c: Array, d: Array) -> Array:
    """Integrate X's density times Y's distribution function over the log odds z.

    There the integrand is smooth and has one peak. Putting z = centre + scale·sinh(t) sets nodes
    densely where the two laws overlap and sparsely in the tails, however long those are.
    The general integrator would not do: it pairs every function with every density, and works
    with θ, which cannot hold the odds that a shape near 0 gives.
    """
    centre = np.log((a + c) / (b + d))
    scale = np.minimum(1, np.sqrt(1 / (a + c) + 1 / (b + d)))
    extent = 40 + 40 / np.minimum(a + c, b)  # far out, the two tails decay at these rates
    reach = np.arcsinh(extent / scale).max()
    t = np.arange(-reach, reach, _STEP)
    z = centre + scale * np.sinh(t)
    log_density = a * special.log_expit(z) + b * special.log_expit(-z) - log_beta(a, b)
    if (is_sharp := np.minimum(a, b) > 1e4).any():  # there the three terms nearly cancel
        x, rest = special.expit(z), special.expit(-z)
        safe = log_beta_density(a, b, x, rest) + np.log(x * rest)
        log_density = np.where(is_sharp & (x * rest > 0), safe, log_density)
    weights = np.exp(log_density) * scale * np.cosh(t) * _STEP
    # The distribution function is the costly part: skip it where it cannot matter.
    needed = weights > 1e-16 * weights[:, [len(t) // 2]] * _log_odds_cdf(c, d, z[:, [len(t) // 2]])
    terms = np.zeros_like(z)
    terms[needed] = _log_odds_cdf(*(v[needed] for v in np.broadcast_arrays(c, d, z)))
    return (weights * terms).sum(axis=1)


def _log_odds_cdf(c: Array, d: Array, z: Array) -> Array:
    """P(logit Y <= z) for Y ~ Beta(c, d), also where expit(z) rounds to 0 or 1."""
    cdf = np.array(beta_cdf(c, d, special.expit(z), special.expit(-z)))
    far = np.abs(z) > 600  # here the tail is exponential
    rate = np.where(z < 0, c, d)[far]
    tail = np.exp(-rate * np.abs(z[far]) - np.log(rate) - special.betaln(c[far], d[far]))
    cdf[far] = np.where(z[far] < 0, tail, 1 - tail)
    return cdf
