"""Neighbourhoods of one distribution: ε-contamination, and the density ratio class."""

from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions import Discrete, Distribution, Draws, as_distribution
from lecturekit.distributions.altered import Raised, Spiked
from lecturekit.distributions.continuous import Continuous
from lecturekit.formatting import show
from lecturekit.imprecise.base import Bounds, DistributionSet, Integrand, Member
from lecturekit.intervals import Interval
from lecturekit.models.bayes import Likelihood, Neighbours
from lecturekit.numerics.extremes import Survey
from lecturekit.numerics.search import Array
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

    @property
    def _atoms(self) -> Array | None:
        return np.unique(self.d.values) if isinstance(self.d, Discrete) else None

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
    def _survey(self) -> Survey:
        """Values of θ that follow the centre and the likelihood, out to the ends of the support."""
        centre: Any = self.centre
        bulks = [centre._bulk(), *(np.clip(data.bulk(), *centre._ends) for data in self._data)]
        return Survey(centre._ends, np.hstack(bulks))

    @abstractmethod
    def _challenger(self, g: Integrand, mean: float) -> Challenger:
        """For a number t, the member that makes E[(g − t) · likelihood] the most negative.

        It comes with its posterior expectation of g. ``mean`` is that of the centre.
        """

    def _lowest(self, f: Integrand) -> tuple[float, Member]:
        """The generalized Bayes rule: the root t of lower E[(f − t) · likelihood] (thm-gbr-root).

        If that is negative at t, the member that shows it has a posterior expectation below t.
        Take that as the next t, until no member improves on it. This is Newton's method.
        """
        t, best = float(self.centre._expect(f)), Member(self.d, self.centre)
        if np.isinf(t):
            raise ValueError(f"the expectation under the centre {self.centre} is infinite")
        challenger, start = self._challenger(f, t), t
        for _ in range(100):
            value, member = challenger(t)
            if not value < t:
                break
            t, best, gain = value, member, t - value
            if gain <= 1e-5 * (start - t):  # the next gain would be about its square
                break
        return t, best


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

    def _challenger(self, g: Integrand, mean: float) -> Challenger:
        """It is as high as it may be where g is below t, and as low as it may be elsewhere."""
        if isinstance(self.centre, Discrete):
            values = g(self.centre.values)
            return lambda t: self._tried(g, lambda d: self._reweighted(d, values < t))
        below = self._survey.below(g)
        return lambda t: self._tried(g, partial(Raised, ratio=self.ratio, cuts=below(t)))

    def _tried(self, g: Integrand, altered: Callable[[Any], Distribution]) -> tuple[float, Member]:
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

    def _best_start(self, level: float) -> float:
        if isinstance(self.centre, Discrete):  # any of its values may be the start
            shortest = Draws(self.centre.values, self.centre.probs)._hpd_interval
            return shortest(self._needed(level)).lower
        return super()._best_start(level)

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

    def _log_odds(self, theta: Array) -> Array:
        """Of the posterior weight of a point mass at θ: ε f(x | θ) against (1 − ε) m(x)."""
        prior_odds = np.full(np.shape(theta), special.logit(self.epsilon))
        return (
            prior_odds + self._data[0].log(theta) - self._log_evidence if self._data else prior_odds
        )

    def _challenger(self, g: Integrand, mean: float) -> Challenger:
        """Q is one point. Measured against its own evidence, the same point is best for every t."""
        if not self.epsilon:
            return lambda _: (mean, Member(self.d, self.centre))

        def pull(theta: Array) -> Array:
            weight, gap = special.expit(self._log_odds(theta)), g(theta) - mean
            is_felt = (weight > 1e-15) | (~np.isnan(gap) & (weight > 0))
            return np.where(is_felt, weight * gap, 0)

        if isinstance(self.d, Discrete):
            atoms = _possible_values(self.d)
            pulls = pull(atoms)
            point, least = atoms[pulls.argmin()], pulls.min()
        else:
            point, least = self._survey.minimum(pull, g)
        weight = special.expit(self._log_odds(point))
        member = Member(Spiked(self.d, point, self.epsilon), Spiked(self.centre, point, weight))
        return lambda _: (mean + least, member)  # a limit, if the member only approaches it

    def _mean(self) -> Bounds:
        mean = float(self.centre._mean())  # which spares two integrals
        if not np.isfinite(mean):
            return super()._mean()
        lower, _ = self._challenger(np.positive, mean)(mean)
        upper, _ = self._challenger(np.negative, -mean)(-mean)
        return np.minimum(lower, mean), np.maximum(-upper, mean)

    def _highest_odds(self, a: Array, b: Array, closed: bool) -> Array:
        """The largest log odds of a point between a and b; -inf if there is no such point."""
        if isinstance(self.d, Discrete):
            atoms = _possible_values(self.d)
            left, right = (a, b) if closed else (np.nextafter(a, b), np.nextafter(b, a))
            inside = (
                (left[:, None] <= atoms) & (atoms <= right[:, None]) & (closed | (a < b))[:, None]
            )
            return np.where(inside, self._log_odds(atoms), -np.inf).max(axis=1)
        first, last = self.d._ends
        meets = (a <= last) & (b >= first) if closed else (a < last) & (b > first)
        nearest = np.clip(np.clip(self._data[0].peak() if self._data else 0, a, b), first, last)
        return np.where(meets & (a < np.inf) & (b > -np.inf), self._log_odds(nearest), -np.inf)

    def _prob(self, a: Array, b: Array) -> Bounds:
        """Q sits where the likelihood is highest: outside [a, b], and then inside."""
        endless, centre = np.full(np.shape(a), np.inf), self.centre._prob(a, b)
        sides = self._highest_odds(-endless, a, False), self._highest_odds(b, endless, False)
        inside = special.expit(self._highest_odds(a, b, True))
        return centre * special.expit(-np.maximum(*sides)), centre + inside * (1 - centre)

    def _quantile(self, p: Array) -> Bounds:
        lower, upper = np.array(super()._quantile(p))
        return np.where(lower < -1e300, -np.inf, lower), np.where(upper > 1e300, np.inf, upper)


def _possible_values(d: Discrete) -> Array:
    return d.values[d._log_probs > -np.inf]
