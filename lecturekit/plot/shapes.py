"""Distributions and sets of them as vertices, for figures and explorers alike."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions import Discrete, Distribution, Draws, as_distribution
from lecturekit.imprecise import PriorSet
from lecturekit.imprecise.base import DistributionSet
from lecturekit.imprecise.neighbourhoods import Neighbourhood
from lecturekit.imprecise.prior_set import updated
from lecturekit.intervals import Interval
from lecturekit.models import ScalarModel
from lecturekit.plot import curves, geometry, style
from lecturekit.plot.curves import Limits, Points
from lecturekit.plot.geometry import Vertices

Set = TypeVar("Set", bound=DistributionSet)


def parameter_label(priors: DistributionSet) -> str:
    """The book's symbol for the parameter that a set is about."""
    if isinstance(priors, Neighbourhood) and priors._data:
        return priors._data[-1].model._words.theta
    return priors.model._words.theta if isinstance(priors, PriorSet) else style.THETA


def predicts_chance(model: ScalarModel) -> bool:
    """Whether the mean of θ is the probability that the next observation is a 1."""
    return model.is_discrete and model.mean_space == model.parameter_space == Interval(0, 1)


@check.quietly
def estimate(model: ScalarModel, n: float, total: float) -> list[float]:
    """The θ at which the likelihood peaks, or nothing if it rises for ever."""
    theta = model._theta_at(np.divide(total, n))
    return [float(theta)] if np.isfinite(theta) else []


def with_density(posterior: object) -> Any:
    """The caller's posterior, if it is continuous."""
    law = as_distribution(posterior, "posterior")
    if law.is_discrete:
        raise TypeError(f"posterior must be continuous, such as lk.Beta(4, 17), not {law!r}")
    return law


def modes(law: Any) -> Points:
    """A density's modes; a flat one has none."""
    try:
        return np.array(law.modes())
    except ValueError:
        return np.empty(0)


def view(*things: Distribution | DistributionSet, points: Sequence[float] = ()) -> Limits:
    """Limits that show the bulk and the peaks of some distributions or sets, and some points."""
    ends = np.ravel([_bulk(thing) for thing in things])
    left, right = ends.min(), ends.max()
    margin, support = 0.04 * np.ptp([left, right, *points]), things[-1].support
    around = np.clip(np.add.outer(points, [-margin, margin]), *support).ravel()
    return float(min([left, *points, *around])), float(max([right, *points, *around]))


def _bulk(thing: Distribution | DistributionSet) -> Limits:
    first, last = thing.support
    if isinstance(thing, Discrete) and 1 < len(thing.values) <= 100:
        return first, last
    levels = np.array([0.001, 0.25, 0.75, 0.999])
    lower, upper = bounds = np.broadcast_to(thing.quantile(levels), (2, 4))
    if isinstance(thing, Neighbourhood):  # a contamination may put a quantile anywhere
        lower, upper = np.where(np.isinf(bounds), thing.centre.quantile(levels), bounds)
    upper = np.where(np.isinf(upper), 10 * lower, upper)  # a set with no upper bound
    reach = 5 * (upper[2] - lower[1]) or np.inf  # a heavy tail would flatten the rest
    left, right = max(lower[0], lower[1] - reach), min(upper[3], upper[2] + reach)
    if isinstance(thing, Distribution):
        peaks = curves.outer_peaks(thing)
        left, right = min([left, *peaks]), max([right, *peaks])
    span = right - left or 1e-3 * abs(right) or 1.0
    # An end of the support that is near belongs in the picture.
    left = first if left - first < span else left - 0.04 * span
    right = last if last - right < span else right + 0.04 * span
    return float(left), float(right)


def grid_over(thing: Distribution | DistributionSet, xlim: Limits, points: int) -> Points:
    """Points between the limits, and as many again where the distribution functions rise."""
    lower, upper = np.broadcast_to(thing.quantile(special.ndtr([-3.5, 3.5])), (2, 2))
    first, last = np.clip([lower, upper], *xlim).T
    rises = np.linspace(first, last, points // 2)
    steep = rises[:, np.ptp(rises, axis=0) < 0.5 * (xlim[1] - xlim[0])]
    # Even points crowd towards the ends, where a density with a pole rises vertically.
    return np.union1d(np.interp(np.cos(np.linspace(np.pi, 0, points)), [-1, 1], xlim), steep)


def region(d: Distribution, level: float, central: bool = False) -> Sequence[Interval]:
    """The pieces of the HPD region or the equal-tailed interval. Single values have no width."""
    if central or isinstance(d, Draws):
        return [d.central_interval(level) if central else d.hpd_interval(level)]
    return [Interval(x, x) for x in d.hpd(level)] if d.is_discrete else d.hpd(level)


def cdf_outline(priors: DistributionSet, xlim: Limits, points: int) -> Vertices:
    """The area between the lower and the upper distribution function."""
    t = grid_over(priors, xlim, points)
    return geometry.band(t, *priors.cdf(t))


def member_curves(priors: PriorSet, xlim: Limits, means: int = 5) -> Vertices:
    """The densities of some members: evenly spaced y0, at each end of the strengths.

    If the range of y0 depends on the strength, there are members from its middle too.
    """
    strengths, space = np.geomspace(*priors.n0, 3), priors.model.mean_space
    ranges = np.transpose(priors.y0_at(strengths))
    members = []
    for j in (0, 1, 2) if np.ptp(ranges, axis=0).any() else (0, 2) if priors.n0.width else (0,):
        y0 = np.unique(np.linspace(ranges[j, 0], ranges[j, 1], means))
        # A prior at an end of the mean space has no density, so step inside.
        y0 += 0.1 * np.ptp(y0) / means * (1.0 * (y0 == space.lower) - (y0 == space.upper))
        members += [priors._members(strengths[j], y) for y in y0 if y not in tuple(space)]
    return geometry.join(*(curves.density_curve(d, xlim) for d in members))


def before_data(priors: Set) -> Set:
    """The set of priors that a set of posteriors came from."""
    if isinstance(priors, Neighbourhood):
        return type(priors)(*priors._values()[:2])
    return priors._with(n=0, total=0.0)


def y1_against_mean(priors: PriorSet, n: float, means: Points) -> Interval:
    """The bounds of y1 after n more observations, for each of some means of theirs."""
    totals = priors.total + check.positive(n, "n") * means[:, None]
    n0 = np.geomspace(*priors.n0, 200)
    lower, upper = (updated(n0, y0, priors.n + n, totals) for y0 in priors.y0_at(n0))
    return Interval(lower.min(axis=1), upper.max(axis=1))
