"""Neighbourhoods of one distribution: ε-contamination, and the density ratio class."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions import Discrete, Distribution, Draws, as_distribution
from lecturekit.distributions.altered import Raised, Spiked
from lecturekit.distributions.continuous import Continuous
from lecturekit.distributions.discrete import TIE
from lecturekit.formatting import show
from lecturekit.imprecise.base import Bounds, DistributionSet, Member, shortest, weighted
from lecturekit.intervals import Interval
from lecturekit.models.bayes import Likelihood, Neighbours
from lecturekit.numerics.bisection import first_true
from lecturekit.numerics.extremes import Pull, SupportGrid
from lecturekit.numerics.functions import Function
from lecturekit.numerics.search import Array, value_range
from lecturekit.validation import Numbers, Result

Challenger = Callable[[float], tuple[float, Member]]


class Neighbourhood(DistributionSet, Neighbours):
    """Priors near one distribution ``d``, and the data so far.

    Attributes:
        d (distribution): The prior at the centre.
        centre (distribution): Its posterior.
    """

    d: Distribution
    centre: Distribution
    _data: tuple[Likelihood, ...] = ()

    def _centre_on(self, d: object) -> None:
        law = as_distribution(d, "d")
        law._single(type(self).__name__)
        if not isinstance(law, Continuous | Discrete):
            if law._ends[1] == np.inf:
                raise ValueError(f"d must have a density or finitely many values, but got {law}")
            law = Discrete(*law._point_masses())
        self._set(d=law, centre=law)

    @property
    def support(self) -> Interval:
        """That of ``d``."""
        return self.d.support

    @cached_property
    def _atoms(self) -> Array | None:
        d = self.d
        return np.unique(d.values[d._log_probs > -np.inf]) if isinstance(d, Discrete) else None

    def _given(self, likelihood: Likelihood) -> Self:
        centre = likelihood.posterior(self.centre)
        if self._data and self._data[-1].model == likelihood.model:
            data = (*self._data[:-1], self._data[-1].pooled(likelihood))
        else:
            data = (*self._data, likelihood)
        # Made anew, so that nothing that was cached for the old data stays.
        fields = {name: getattr(self, name) for name in self._fields}
        updated = object.__new__(type(self))
        updated._set(**fields | {"centre": centre, "_data": data})
        return updated

    def _arguments(self) -> dict[str, str]:
        shown = {name: text for name, text in super()._arguments().items() if name != "_data"}
        return shown | ({"given": str(list(self._data))} if self._data else {})

    def _latex(self) -> str:
        size = rf"\text{{{self._fields[1]} {show(self._values()[1])}}}"
        text = rf"\mathrm{{{type(self).__name__}}}({self.d._latex()},\ {size})"
        return text + rf",\ n = {show(sum(data.n for data in self._data))}" * bool(self._data)

    @cached_property
    def _grid(self) -> SupportGrid:
        """Values of θ that follow the centre and the likelihood, out to the ends of the support."""
        centre: Any = self.centre
        bulks = [centre._bulk(), *(np.clip(data.bulk(), *centre._ends) for data in self._data)]
        return SupportGrid(centre._ends, np.hstack(bulks))

    @abstractmethod
    def _challenger(self, g: Function, mean: float) -> Challenger:
        """For a number t, the member that makes E[(g − t) · likelihood] the most negative.

        It comes with its posterior expectation of g. ``mean`` is that of the centre.
        """

    def _lowest(
        self, functions: Sequence[Function], signs: Sequence[int] = (1,)
    ) -> tuple[Array, list[Member]]:
        means = [float(self.centre._expect(f)) for f in functions]
        if np.isinf(means).any():
            raise ValueError(f"the expectation under the centre {self.centre} is infinite")
        roots = [
            self._root(weighted([f], [sign]), sign * mean)
            for sign in signs
            for f, mean in zip(functions, means, strict=True)
        ]
        return np.array([t for t, _ in roots]), [member for _, member in roots]

    def _root(self, f: Function, mean: float) -> tuple[float, Member]:
        """The generalized Bayes rule: the root t of lower E[(f − t) · likelihood] (thm-gbr-root).

        If that is negative at t, the member that shows it has a posterior expectation below t.
        Take that as the next t, until no member improves on it. This is Newton's method.
        """
        t, best, challenger = mean, Member(self.d, self.centre), self._challenger(f, mean)
        for _ in range(100):
            value, member = challenger(t)
            if not value < t:
                break
            t, best, gain = value, member, t - value
            if gain <= 1e-5 * (mean - t):  # the next gain would be about its square
                break
        return t, best

    @abstractmethod
    def _end_from(self, start: Array, level: float) -> Array:
        """For each start, the first end up to which every member has the probability `level`."""

    def _shortest(self, level: float, earliest: float, latest: float) -> tuple[float, float]:
        end_from = partial(self._end_from, level=level)
        if (atoms := self._atoms) is not None:
            starts = atoms[atoms <= self._quantile(np.array([1 - level + 1e-9]))[0]]
            ends = self._end_from(starts, level * (1 - TIE))
            ends = np.append(atoms, np.inf)[np.searchsorted(atoms, ends)]
            return starts[np.argmin(ends - starts)], ends[np.argmin(ends - starts)]
        if earliest == -np.inf:  # equal tails make no finite interval, but unequal ones may
            starts, _ = self._quantile((1 - level) * (1 - 0.5 ** np.arange(2, 30, 3)))
            width = np.fmin.reduce(end_from(starts) - starts)
            earliest = latest - width if width < np.inf else latest
        return shortest(end_from, earliest, latest)


class DensityRatio(Neighbourhood):
    """Every density between that of ``d`` and ``ratio`` times it, normalised.

    ``model.posterior`` gives the same class around the posterior of ``d`` (thm-density-ratio). All
    methods of `DistributionSet` apply. Bounds are attained by ``d``, raised on a region.

    Args:
        d (distribution): One of ours, a frozen SciPy law, or `Draws`.
        ratio (float): 1 or more. The odds of any event may be up to this factor higher or lower
            than under ``d``.

    >>> priors = lk.DensityRatio(lk.Beta(2, 2), ratio=3)
    >>> priors.prob(0.5, 1), lk.Bernoulli().posterior(priors, n=10, total=7).prob(0.5, 1)
    ([0.25, 0.75], [0.684, 0.9512])
    """

    _fields = ("d", "ratio", "_data")
    ratio: float

    def __init__(self, d: object, ratio: float) -> None:
        self._centre_on(d)
        self._set(ratio=check.number(ratio, "ratio"))
        check.require(1 <= self.ratio <= 1e9, self.ratio, "ratio", "lie between 1 and 1e9")

    def _challenger(self, g: Function, mean: float) -> Challenger:
        """It is as high as it may be where g is below t, and as low as it may be elsewhere."""
        if isinstance(self.centre, Discrete):
            is_possible = self.centre.probs > 0  # elsewhere g may be infinite
            values = np.where(is_possible, g(self.centre.values), mean)
            is_raised = values <= max(self._least_mean(self.centre, values), values.min())
            best = self._tried(g, lambda d: self._reweighted(d, is_raised))
            return lambda _: best
        below = self._grid.below(g)
        return lambda t: self._tried(g, partial(Raised, ratio=self.ratio, cuts=below(t)))

    def _least_mean(self, d: Discrete, values: Array) -> float:
        """Newton's steps of `_root` for finitely many values, as plain sums."""
        t = mean = float(d.probs @ values)
        gain = self.ratio - 1
        while True:
            extra = d.probs * (values < t)
            lower = float((mean + gain * (extra @ values)) / (1 + gain * extra.sum()))
            if not lower < t:
                return t
            t = lower

    def _mean(self) -> Bounds:
        if isinstance(d := self.centre, Discrete):
            return self._least_mean(d, d.values), -self._least_mean(d, -d.values)
        return super()._mean()

    def _tried(self, g: Function, altered: Callable[[Any], Distribution]) -> tuple[float, Member]:
        posterior = altered(self.centre)
        prior = altered(self.d) if self._data else posterior
        return float(posterior._expect(g)), Member(prior, posterior)

    def _reweighted(self, d: Discrete, is_raised: np.ndarray) -> Discrete:
        return d._reweighted(special.log_softmax(d._log_probs + np.log(self.ratio) * is_raised))

    def _prob(self, a: Array, b: Array) -> Bounds:
        inside, ratio = self.centre._prob(a, b), self.ratio
        outside = self.centre._cdf(self.centre._just_below(a)) + self.centre._sf(b)
        return inside / (inside + ratio * outside), ratio * inside / (ratio * inside + outside)

    def _quantile(self, p: Array) -> Bounds:
        lower, upper = p / (p + self.ratio * (1 - p)), self._needed(p)
        return self.centre._quantile(lower), self.centre._quantile(upper)

    def _end_from(self, start: Array, level: float) -> Array:
        mass = self.centre._cdf(self.centre._just_below(start)) + self._needed(level)
        return np.where(mass <= 1 + 1e-12, self.centre._quantile(np.minimum(mass, 1)), np.inf)

    def _needed(self, level: Numbers) -> Result:
        """The centre's probability of an event whose lower probability is ``level``."""
        return self.ratio * level / (self.ratio * level + (1 - level))


class Contaminated(Neighbourhood):
    """The priors (1 − ε) d + ε Q, for every distribution Q on the support of ``d``.

    ``model.posterior`` gives the set of their posteriors (thm-contamination). All methods of
    `DistributionSet` apply. In the members that attain or approach bounds, Q is a point mass.

    Args:
        d (distribution): One of ours or a frozen SciPy law. If it has finitely many values, Q keeps
            to those with a positive probability; `CredalSet.contamination` reaches the others too.
        epsilon (float): At least 0, and less than 1.

    >>> priors = lk.Contaminated(lk.Normal(mu=0, sigma=2**0.5), epsilon=0.1)
    >>> priors.mean(), lk.NormalMean(sigma=1).posterior(priors, [4]).mean()
    ([-inf, inf], [2.485, 4.132])
    """

    _fields = ("d", "epsilon", "_data")
    epsilon: float

    def __init__(self, d: object, epsilon: float) -> None:
        if isinstance(d, Draws):
            raise TypeError("Draws do not show where Q may lie; use a density, or DensityRatio")
        self._centre_on(d)
        self._set(epsilon=check.number(epsilon, "epsilon"))
        check.require(0 <= self.epsilon < 1, self.epsilon, "epsilon", "be at least 0 and below 1")

    def _given(self, likelihood: Likelihood) -> Self:
        if self._data and self._data[0].model != likelihood.model:
            raise ValueError(f"{self} takes further data from {self._data[0].model} only")
        return super()._given(likelihood)

    @cached_property
    def _log_evidence(self) -> float:
        return float(self._data[0].log_marginal(self.d))

    def _log_odds(self, theta: Numbers) -> Array:
        """Of the posterior weight of a point mass at θ: ε f(x | θ) against (1 − ε) m(x)."""
        if not self._data:
            return np.full(np.shape(theta), special.logit(self.epsilon))
        return self._data[0].log(theta) + (special.logit(self.epsilon) - self._log_evidence)

    def _weight(self, theta: Array) -> Array:
        return special.expit(self._log_odds(theta))

    def _challenger(self, g: Function, mean: float) -> Challenger:
        """Q is one point. Measured against its own evidence, the same point is best for every t."""
        if not self.epsilon:
            return lambda _: (mean, Member(self.d, self.centre))
        if (atoms := self._atoms) is not None:
            weights = self._weight(atoms)
            pulls = np.where(weights > 0, weights * (g(atoms) - mean), 0)
            point, least = atoms[pulls.argmin()], pulls.min()
        else:
            point, least = Pull(self._grid, self._weight, g, mean).minimum()
        posterior = Spiked(self.centre, point, float(self._weight(point)))
        member = Member(Spiked(self.d, point, self.epsilon), posterior)
        return lambda _: (mean + least, member)  # a limit, if the member only approaches it

    def _mean(self) -> Bounds:
        """θ itself holds no surprise, so a coarse search will do unless the tails matter."""
        mean = float(self.centre._mean())
        if isinstance(self.d, Discrete) or not np.isfinite(mean):
            return super()._mean()
        theta = self._grid.axis.theta(self._grid.edges)
        if np.any(self._weight(theta[[0, -1]])[np.isinf(self.d._ends)] > 0):
            return super()._mean()
        lower, upper = value_range(lambda x, _: self._weight(x) * (x - mean), theta[None, :])
        return mean + lower, mean + upper

    @cached_property
    def _peak(self) -> float:
        return self._data[0].peak() if self._data else 0

    def _odds_within(self, a: Numbers, b: Numbers) -> Array:
        """The largest log odds of a point in [a, b]; -inf if there is no such point.

        The likelihood has one peak, so it is the point nearest to that, on either side.
        """
        if (atoms := self._atoms) is not None:
            beside = np.searchsorted(atoms, np.clip(self._peak, a, b))
            near = atoms[np.clip([beside - 1, beside], 0, len(atoms) - 1)]
            return np.where((a <= near) & (near <= b), self._log_odds(near), -np.inf).max(axis=0)
        a, b = np.maximum(a, self.d._ends[0]), np.minimum(b, self.d._ends[1])
        meets = (a <= b) & (a < np.inf) & (b > -np.inf)
        return np.where(meets, self._log_odds(np.minimum(np.maximum(self._peak, a), b)), -np.inf)

    def _odds_below(self, a: Array) -> Array:
        return self._odds_within(-np.inf, np.nextafter(a, -np.inf))

    def _odds_above(self, b: Array) -> Array:
        return self._odds_within(np.nextafter(b, np.inf), np.inf)

    def _prob(self, a: Array, b: Array) -> Bounds:
        """Q sits where the likelihood is highest: outside [a, b], and then inside."""
        centre, inside = self.centre._prob(a, b), special.expit(self._odds_within(a, b))
        outside = np.maximum(self._odds_below(a), self._odds_above(b))
        return centre * special.expit(-outside), centre + inside * (1 - centre)

    def _quantile(self, p: Array) -> Bounds:
        if (atoms := self._atoms) is not None:
            late, early = (np.searchsorted(cdf[:-1], p * (1 - TIE)) for cdf in self._cdf(atoms))
            return atoms[early], atoms[late]
        first, last = self.support
        start = np.full(len(p), np.nextafter(first, -np.inf))
        lower = first_true(lambda t: self._cdf(t)[1] >= p, start, last)
        upper = first_true(lambda t: self._cdf(t)[0] >= p, start, last)
        ends = np.select([p == 0, p == 1], [first, last], np.array([lower, upper]))
        lower, upper = np.where(np.abs(ends) > 1e300, ends * np.inf, ends)
        return lower, upper

    def _end_from(self, start: Array, level: float) -> Array:
        missed, odds = self.centre._cdf(self.centre._just_below(start)), self._odds_below(start)

        def enough(end: Array) -> Array:
            outside = np.maximum(odds, self._odds_above(end))
            return (self.centre._cdf(end) - missed) * special.expit(-outside) >= level

        end = first_true(enough, np.nextafter(start, -np.inf), self.support.upper)
        return np.where(enough(end), end, np.inf)
