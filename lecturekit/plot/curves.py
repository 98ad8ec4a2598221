"""The points of a curve, chosen so that no peak is lost.

A pole is a vertex of infinite height. Every other vertex is a true value, however high, and only
the flank of a pole may leave the picture.
"""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit.distributions import Discrete, Distribution, Draws
from lecturekit.distributions.affine import Affine
from lecturekit.distributions.foreign import SciPyDensity
from lecturekit.noninformative import ImproperPrior
from lecturekit.plot import geometry
from lecturekit.plot.geometry import Vertices

Limits = tuple[float, float]
Points = NDArray[np.float64]

_TOLERANCE = 0.002  # of the height: under a pixel
_CUTS = np.arange(1, 6) / 6
_TOWARDS_POLE = np.geomspace(1e-12, 0.03, 30)


@np.errstate(all="ignore")
def density_curve(d: Distribution | ImproperPrior, xlim: Limits, points: int = 160) -> Vertices:
    """A density between the limits: at even steps, and at more points wherever it needs them.

    A step is cut up while the area under its chord is not its probability. So a peak shows even
    if it lies between two points. Draws give the outline of their histogram.
    """
    if isinstance(d, Draws):
        return _histogram(d, xlim)
    left, right = np.clip(xlim, *d.support) if isinstance(d, Distribution) else xlim
    # A pole inside the support is at an end of a component, or in the middle of SciPy's dgamma.
    inner = [0, 1, *(end for law in getattr(d, "components", ()) for end in law.support)]
    inner += [d.median()] if isinstance(d, SciPyDensity) else []
    x = np.union1d(np.linspace(left, right, points), np.clip(inner, left, right))
    y = d.pdf(x)
    if np.isinf(y).any():
        near = x[np.isinf(y), None] + (right - left) * np.r_[-_TOWARDS_POLE, _TOWARDS_POLE]
        x = np.union1d(x, np.clip(near, left, right))
        y = d.pdf(x)
    while isinstance(d, Distribution) and 1 < len(x) < 30 * points:
        steps = np.diff(x)
        mean = np.diff(d.cdf(x)) / steps
        low, high = np.minimum(y[:-1], y[1:]), np.maximum(y[:-1], y[1:])
        top = max(height(geometry.curve(x, y)), mean[mean > 1.01 * high].max(initial=0))
        coarse = (abs(mean - (low + high) / 2) > _TOLERANCE * top) | (high - low > top / 4)
        coarse &= (low < top) & (high < np.inf)
        coarse &= steps > 1e-12 * np.maximum(abs(x[1:]), 1e-280 * (right - left))
        if not coarse.any():
            break
        x = np.union1d(x, x[:-1][coarse, None] + steps[coarse, None] * _CUTS)
        y = d.pdf(x)
    line = geometry.curve(x, y)
    # Where the support ends inside the picture, the density drops to 0.
    drops = geometry.curve(np.nextafter([left, right], xlim), 0)
    return np.concatenate([drops[: int(xlim[0] < left)], line, drops[1 : 1 + int(right < xlim[1])]])


def _histogram(d: Draws, xlim: Limits) -> Vertices:
    # Freedman and Diaconis's rule, from the densest quarter so that distant peaks stay sharp.
    width = 4.2 * (d.hpd_interval(0.25).width or d.std() or 1) / d.effective_size ** (1 / 3)
    start = d.values.min()
    if (d.values == d.values.round()).all():  # every bin gets equally many whole numbers
        start, width = start - 0.5, np.ceil(width)
    bins = np.unique((d.values - start) // width)
    edges = start + width * np.union1d(bins, bins + 1)
    y = np.histogram(d.values, edges, weights=d.probs)[0] / np.diff(edges)
    steps = geometry.curve(np.repeat(edges.clip(*xlim), 2)[1:-1], np.repeat(y, 2))
    steps = steps[np.repeat(np.diff(edges.clip(*xlim)) > 0, 2)]
    return np.concatenate([steps[:1] * [1, 0], steps, steps[-1:] * [1, 0]])


def has_stems(d: Distribution | ImproperPrior) -> bool:
    """Whether a law is drawn value by value. Draws are, if they are counts of a small range."""
    if isinstance(d, Draws):
        return bool(np.ptp(d.values) <= 100 and (d.values == d.values.round()).all())
    return isinstance(d, Distribution) and d.is_discrete


def mass_curve(d: Distribution, xlim: Limits) -> Vertices:
    """The values between the limits and their probabilities; of very many counts, a selection."""
    if isinstance(d, Affine):
        return mass_curve(d.base, tuple(d._standard(np.array(xlim)))) * [d.scale, 1] + [d.shift, 0]
    left, right = np.clip(xlim, *d.support)
    if isinstance(d, Discrete):
        x = d.values
    elif right - left < 400:
        x = np.arange(np.ceil(left), np.floor(right) + 1)
    else:
        x = np.r_[np.linspace(left, right, 200).round(), d.quantile(np.linspace(0, 1, 201)[1:-1])]
    x = np.unique(x[(left <= x) & (x <= right)])
    return geometry.curve(x, d.prob(x, x))


@np.errstate(all="ignore")
def likelihood_curve(log: Callable[[Points], Points], x: ArrayLike) -> Vertices:
    """A likelihood with one peak, scaled to height 1: at x, and at more points around the peak."""
    x = np.array(x, dtype=float)
    # A formula may be NaN at an end of the parameter space, where the peak may be: step inside.
    x[[0, -1]] += 1e-12 * np.ptp(x) * np.isnan(log(x[[0, -1]])) * [1, -1]
    for _ in range(200):
        values = log(x)
        high = np.flatnonzero(values >= values.max() - 8)
        if len(high) >= 50 or not len(high):
            break
        x = np.union1d(x, np.linspace(x[max(high[0] - 1, 0)], x[: high[-1] + 2][-1], 80))
    return geometry.curve(x, np.exp(log(x) - values.max()))


def poles(curves: Vertices) -> Points:
    """The places at which some curves rise without bound."""
    return np.unique(curves[np.isinf(curves[:, 1]), 0])


def height(curves: Vertices) -> float:
    """How high the axes must be: for every finite peak, and for the foot of every pole."""
    x, y = curves.T
    shown = np.where(np.isfinite(y), y, 0)
    for pole in np.flatnonzero(np.isinf(y)):
        for side in np.arange(pole + 1, len(y)), np.arange(pole)[::-1]:
            falls = y[side] < np.append(np.inf, y[side])[:-1]
            flank = side[np.logical_and.accumulate(falls)]
            if len(flank):
                away = abs(x[flank] - x[pole])
                # Stay near enough to see the mass, which lies where distance × density is largest.
                foot = min(0.03 * np.ptp(x[x == x]), away[np.argmax(away * y[flank])] / 2)
                shown[flank] = np.minimum(y[flank], 1.2 * np.interp(foot, away, y[flank]))
    return float(shown.max(initial=1e-300))


def under(line: Vertices, pieces: Iterable[Iterable[float]] = ((-np.inf, np.inf),)) -> Vertices:
    """The area under a curve, or under its stretches over some intervals."""
    x, y = line.T
    areas = []
    for piece in pieces if len(line) else ():
        left, right = ends = np.clip([*piece], x[0], x[-1])
        first, last = geometry.curve(ends, np.interp(ends, x, y))
        places, heights = np.vstack([first, line[(left < x) & (x < right)], last]).T
        areas.append(geometry.band(places, heights, 0))
    return geometry.join(*areas)


def outer_peaks(d: Distribution) -> Points:
    """The ends of a range that holds all peaks of a distribution; none if it has only one."""
    if isinstance(d, Draws):  # their tails have peaks by chance
        return d.quantile(np.array([0.01, 0.99]))
    trace = mass_curve if d.is_discrete else density_curve
    x, y = trace(d, tuple(np.clip(d.quantile([1e-7, 1 - 1e-7]), -1e300, 1e300))).T
    peaks = np.flatnonzero((y > np.r_[0, y[:-1]]) & (y >= np.r_[y[1:], 0]))
    if len(peaks) < 2:
        return np.empty(0)
    return np.r_[x[y >= 0.01 * y[peaks[0]]][0], x[y >= 0.01 * y[peaks[-1]]][-1]]
