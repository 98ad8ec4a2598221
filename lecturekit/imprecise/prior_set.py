"""Sets of conjugate priors: one prior, iLUCK models and generalized iLUCK models."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.distributions import Discrete
from lecturekit.distributions.comparison import prob_greater
from lecturekit.formatting import latex_number, show
from lecturekit.imprecise import survey
from lecturekit.imprecise.base import Bounds, DistributionSet, Member, interval, read_ends, stacked
from lecturekit.imprecise.box import JUST_INSIDE, Box, settled
from lecturekit.imprecise.shapes import Rectangle, latex_range, read_shape
from lecturekit.intervals import Interval
from lecturekit.models import ScalarModel
from lecturekit.numerics.functions import Function
from lecturekit.numerics.search import Array, Rows, climb_2d
from lecturekit.validation import Numbers, Result


class PriorSet(DistributionSet):
    r"""The conjugate priors with (n0, y0) in a region, their finite mixtures, and the data so far.

    After n observations with total :math:`\tau(x)`, each member has

    .. math:: n^{(1)} = n^{(0)} + n, \qquad y^{(1)} = \frac{n^{(0)} y^{(0)} + \tau(x)}{n^{(0)} + n}.

    The methods give bounds over the set, about the model's parameter θ. For the Exponential
    model that is the rate, while y is about its reciprocal.

    Args:
        model (Bernoulli, Poisson, Exponential, NormalMean, NormalVariance or ConjugateModel): The
            sampling model. For categorical data, see `IDM`.
        n0 (float or pair of floats): The prior strength, in virtual observations.
        y0 (float, pair of floats, or function): The prior guess. It may touch a finite end of its
            range, as in ``y0=(0, 1)``; bounds are then limits from inside, and may be infinite. For
            other shapes than a box, give a function that maps one n0 to the pair (lower, upper).

    Attributes:
        n0 (Interval): The prior strengths, which updating leaves as they are.
        y0 (Interval): The prior guesses over all strengths, likewise.
        n (float): The number of observations so far, or their exposure.
        total (float): Their total.

    >>> priors = lk.PriorSet(lk.NormalMean(sigma=1), n0=(1, 25), y0=(3, 4))
    >>> priors.update(n=10, total=40).y1
    [3.286, 4]
    >>> surprised = priors.update(n=10, total=80)
    >>> surprised.y1, surprised.conflict()
    ([4.429, 7.636], 4.0)
    >>> wedge = lk.PriorSet(lk.Bernoulli(), n0=(2, 10), y0=lambda n0: (0.5 - 1 / n0, 0.5 + 1 / n0))
    >>> wedge.y0_at(4), wedge.update(n=8, total=4).y1
    ([0.25, 0.75], [0.4, 0.6])
    """

    _fields = ("model", "_region", "n", "total")
    model: ScalarModel
    _region: Rectangle
    n: float
    total: float

    def __init__(
        self, model: ScalarModel, n0: ArrayLike, y0: ArrayLike | Callable[[float], ArrayLike]
    ) -> None:
        if not isinstance(model, ScalarModel):
            raise TypeError(
                "model must be a model with one parameter, such as lk.Bernoulli() or "
                f"lk.NormalMean(sigma=1), but got {model!r}; for categories, use lk.IDM"
            )
        region = read_shape(n0, y0, model.mean_space)
        if region.y0 not in model.mean_space:
            raise ValueError(f"y0 must lie in {model.mean_space} for {model}, but got {region.y0}")
        self._set(model=model, _region=region, n=0, total=0.0)

    def update(
        self,
        data: ArrayLike | None = None,
        *,
        n: float | None = None,
        total: float | None = None,
        **design: ArrayLike,
    ) -> "PriorSet":
        """The set after further observations, given as `data` or as their `n` and `total`.

        ``exposure=`` and ``censored=`` go with the data, as in the model's ``posterior``.
        """
        n, total = self.model.summarise(data, n=n, total=total, **design)
        return self._with(n=self.n + n, total=self.total + total)

    # The set of parameters

    @property
    def n0(self) -> Interval:
        """The range of the prior strength."""
        return self._region.n0

    @property
    def y0(self) -> Interval:
        """The range of the prior guess, over all strengths."""
        return self._region.y0

    def y0_at(self, n0: ArrayLike) -> Interval:
        """The range of the prior guess at the strength `n0`, which may be an array."""
        strength = read_inside(n0, "n0", self.n0)
        return Interval(*np.broadcast_arrays(*self._region.sides(strength), strength)[:2])

    @property
    def n1(self) -> Interval:
        """The range of the posterior strength."""
        return Interval(self.n0.lower + self.n, self.n0.upper + self.n)

    @property
    def y1(self) -> Interval:
        """The range of the posterior main parameter."""
        return Interval(*self._region.range_of(lambda n0, y0: updated(n0, y0, self.n, self.total)))

    def conflict(self) -> float:
        r"""The prior-data conflict pdc: the distance from :math:`\bar\tau` to the interval of y0.

        It is 0 before any data. After a test without failures, total / n and pdc are infinite.
        """
        if not self.n:
            return np.inf if self.total else 0.0
        mean = self.total / self.n
        distance = max(self.y0.lower - mean, mean - self.y0.upper)
        # A mean that lies on an end may miss it by a rounding error.
        return distance if distance > 1e-14 * max(map(abs, self.y0)) else 0.0

    @check.quietly
    def member(self, n0: ArrayLike, y0: ArrayLike) -> Any:
        """The posterior of the conjugate prior with these parameters, which may be arrays.

        At an end of the range of y0 it is the limit from inside, which may be a point mass.

        >>> post = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1)).update([1, 1, 1])
        >>> post.member(2, 0.5), post.member(2, 0), post.member(2, 1).support
        (Beta(4, 1), Beta(3, 2), [1, 1])
        """
        strength, guess = read_inside(n0, "n0", self.n0), check.numbers(y0, "y0")
        check.same_shape(n0=strength, y0=guess)
        slack = 1e-9 * max(map(abs, self.y0)) * self._region.is_curved
        allowed = self.y0_at(strength) if self._region.is_curved else self.y0
        box, guess = self._parameters, read_inside(guess, "y0", allowed, slack)
        if not np.any(box.collapses(strength, guess)):
            return box.members(strength, guess, depth=0)
        theta = survey.point_masses(box, strength, guess)
        if np.ndim(theta) or theta == np.inf:
            limit = "a point mass, which no array can hold" if np.ndim(theta) else "no distribution"
            raise ValueError(
                f"y0 must lie strictly inside {self.model.mean_space} here, but got {show(guess)}: "
                f"at that end the posteriors tend to {limit}"
            )
        return Discrete([theta], [1])

    def _members(self, n0: Numbers, y0: Numbers) -> Any:
        """`member` for drawing: unchecked, and with a law next to a point mass in its place."""
        return self._parameters.members(n0, y0)

    def outline(self, points: int = 50) -> Array:
        """The closed boundary of the set of (n1, y1), with `points` points along n0 on each side.

        A shape other than a box gets further points where it bends.

        >>> priors = lk.PriorSet(lk.Poisson(), n0=(1, 4), y0=(1, 6))
        >>> priors.update(n=1, total=6).outline(points=2).tolist()
        [[2.0, 3.5], [5.0, 2.0], [5.0, 6.0], [2.0, 6.0], [2.0, 3.5]]
        """
        least, most = self.n1
        steps = np.arange(check.whole(points, "points", 2)) / (points - 1)
        side = self.n0.lower + least * np.expm1(steps * np.log(most / least))  # dense in the bend
        side[-1] = self.n0.upper
        if self._region.is_curved:
            side = np.union1d(side, self._region.knots())
        n0 = np.concatenate([side, side[::-1], side[:1]])
        y0 = self._region.y0_at(n0, np.repeat([0, 1, 0], [len(side), len(side), 1]))
        return np.column_stack([n0 + self.n, updated(n0, y0, self.n, self.total)])

    def bounding_rectangle(self) -> "PriorSet":
        """A fresh set with the box n1 × y1.

        It holds more than this set does, so updating it gives other answers than `update`.
        """
        return PriorSet(self.model, n0=self.n1, y0=self.y1)

    # Bounds

    @property
    def support(self) -> Interval:
        """The model's parameter space."""
        return self.model.parameter_space

    def _lowest(
        self, functions: Sequence[Function], signs: Sequence[int] = (1,)
    ) -> tuple[Array, list[Member]]:
        box = self._box
        means, opposite = survey.expectations(box, functions), [-sign for sign in signs]
        found = survey.Survey(box, means, opposite, stacked(functions))
        return -found.best, [ConjugateMember(self, *pair) for pair in np.c_[found.n0, found.y0]]

    def _mean(self) -> Bounds:
        return self._region.range_of(partial(self._parameters.evaluate, lambda laws: laws._mean()))

    def _cdf(self, t: Array) -> Bounds:
        return self._box.monotone_bounds(lambda laws, x: laws._cdf(x), t, rises=False)

    def _quantile(self, p: Array) -> Bounds:
        return self._box.monotone_bounds(lambda laws, x: laws._quantile(x), p, rises=True)

    def _prob(self, a: Array, b: Array) -> Bounds:
        aims = self.model._mean_at(np.clip([a, b], *self.support).mean(axis=0))
        return self._box.peaked_bounds(lambda laws, rows: laws._prob(a[rows], b[rows]), aims)

    def _shortest(self, level: float, earliest: float, latest: float) -> tuple[float, float]:
        return self._box.shortest_interval(level, earliest, latest)

    @check.quietly
    def var(self) -> Interval:
        """The lower and upper variance of θ over the credal set, mixtures included.

        >>> priors = lk.PriorSet(lk.NormalMean(sigma=1), n0=1, y0=(0, 4))
        >>> priors.var(), priors.bounds(lambda d: d.var())
        ([1, 5], [1, 1])
        """
        box = self._box
        least, _ = box.along_n0(lambda laws, _: -laws._var(), box.sides_by_theta)
        return interval((-least.max(), box.largest_variance()))

    @check.quietly
    def pdf(self, t: ArrayLike) -> Interval:
        """The envelope of the densities at `t`, which may be an array. It is no density itself."""
        points = check.numbers(t, "t", finite=False)
        flat = np.ravel(points)
        bounds = self._box.peaked_bounds(
            lambda laws, rows: np.exp(laws._logpdf(flat[rows])), self.model._mean_at(flat), parts=1
        )
        return interval(bounds, np.shape(points))

    @check.quietly
    def predictive_prob(self, a: Numbers, b: Numbers) -> Interval:
        """Bounds on the probability that the next observation lies in [a, b]; arrays give a band.

        >>> priors = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1))
        >>> priors.update(n=10, total=7).predictive_prob(1, 1)
        [0.5833, 0.75]
        """
        a, b = read_ends(a, b)
        left, right, model = a.ravel(), b.ravel(), self.model

        def prob(laws: Any, rows: Rows) -> Array:
            ends = (left[rows], right[rows]) if a.ndim else (float(a), float(b))  # quicker to check
            return model.observation_prob(laws, *ends)

        lower, upper = self._box.peaked_bounds(prob, model._observation_peak(left, right))
        if not a.ndim and not upper[0] and _is_out_of_range(model, left[0], right[0]):
            raise ValueError(
                f"no observation of {model} can lie between a = {show(a)} and b = {show(b)}. These "
                "are the ends of an interval for the next single observation; for a total of "
                "several, use bounds(lambda d: model.predictive(d, n=5).prob(a, b))"
            )
        return interval((lower, upper), a.shape)

    @check.quietly
    def prob_greater(self, other: "PriorSet") -> Interval:
        r"""Bounds on :math:`P(\theta > \theta')`, with θ′ independent and described by `other`.

        In the ECMO trial 9 of 9 infants survived, against 6 of 10 under the usual treatment.

        >>> ignorant = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1))
        >>> ignorant.update(n=9, total=9).prob_greater(ignorant.update(n=10, total=6))
        [0.8151, 1]
        """
        if not isinstance(other, PriorSet) or other.model.family is not self.model.family:
            raise TypeError(
                f"other must be a PriorSet of {self.model.family.__name__} priors, like those "
                f"of {self.model}, but got {other!r}"
            )
        mine, theirs = self._box, other._box

        def extreme(sign: int, side: float, other_side: float) -> float:
            def signed(u: Array, v: Array) -> Array:
                x, y = (u, mine.shape.y0_at(u, side)), (v, theirs.shape.y0_at(v, other_side))
                greater = prob_greater(mine.members(*x), theirs.members(*y))
                return sign * settled(greater, mine.collapses(*x) | theirs.collapses(*y))

            noise = 1e-9  # of the quadrature
            return sign * climb_2d(signed, mine.shape.knots(), theirs.shape.knots(), noise)

        (low, high), (other_low, other_high) = mine.sides_by_theta, theirs.sides_by_theta
        return interval((extreme(-1, low, other_high), extreme(1, high, other_low)))

    @check.quietly
    def bounds(self, f: Callable[[Any], float]) -> Interval:
        """The range of ``f(posterior)`` over the conjugate members, without their mixtures.

        The search visits members under a standard deviation apart, which resolves whatever f
        computes from their probabilities, and then narrows down the peaks. It refuses a set that
        needs more than 100,000 of them. At an end of the range of y0 it takes the limit of f.

        >>> post = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1)).update(n=10, total=7)
        >>> post.bounds(lambda d: d.mode())
        [0.6, 0.8]
        """
        if not callable(f):
            raise TypeError(f"f must be a function such as lambda d: d.var(), but got {f!r}")
        box = self._box
        lower, upper = survey.Survey(box, survey.functional(box, f), signs=(-1, 1)).best
        return interval((-lower, upper))

    # Interval estimates

    @check.quietly
    def hpd_union(self, level: float = 0.95) -> Interval:
        """The smallest interval around the HPD regions of all conjugate members.

        >>> post = lk.PriorSet(lk.NormalMean(sigma=1), n0=(1, 25), y0=(3, 4)).update(n=10, total=80)
        >>> post.hpd_union(0.95), post.credible_interval(0.95)
        ([4.097, 8.227], [4.151, 8.132])
        """
        box, level = self._box, check.level(level)

        def ends(n0: Array, y0: Array) -> Bounds:
            collapsed = box.collapses(n0, y0)
            # A limit may be flat although no member is, and its region is then unlike theirs.
            laws = box.members(n0, y0, depth=np.where(collapsed, JUST_INSIDE, 1e-12))
            lower, upper = laws._hpd_ends(level)
            return settled(lower, collapsed), settled(upper, collapsed)

        return interval(box.outermost(ends))

    @property
    def _parameters(self) -> Box:
        return Box(self.model, self._region, self.n, self.total)

    @property
    def _box(self) -> Box:
        """The parameters, fit for a search."""
        box = self._parameters
        box.require_searchable()
        return box

    def __repr__(self) -> str:
        text = f"PriorSet({self.model}, {self._region})"
        data = f".update(n={show(self.n, 15)}, total={show(self.total)})"
        return text + data * bool(self.n or self.total)

    def _latex(self) -> str:
        parts = [self._region._latex()]
        if self.n or self.total:
            parts += [f"n = {show(self.n, 15)}", rf"\tau(x) = {latex_number(self.total)}"]
            parts += [latex_range("y^{(1)}", self.y1)]
        return self.model._latex() + r":\ " + r",\ ".join(parts)


class ConjugateMember(Member):
    """The member of a `PriorSet` with the prior strength ``n0`` and the prior guess ``y0``."""

    _fields = ("n0", "y0")
    n0: float
    y0: float
    _owner: PriorSet

    def __init__(self, owner: PriorSet, n0: float, y0: float) -> None:
        self._set(_owner=owner, n0=float(n0), y0=float(y0))

    @property
    def prior(self) -> Any:  # type: ignore[override]
        """The conjugate prior, or its limit."""
        return self._owner._with(n=0, total=0.0).member(self.n0, self.y0)

    @property
    def posterior(self) -> Any:  # type: ignore[override]
        """Its posterior, or the limit of that."""
        return self._owner.member(self.n0, self.y0)

    @check.quietly
    def _expect(self, functions: Sequence[Function]) -> Array:
        means = survey.expectations(self._owner._box, functions)
        return means(np.array([self.n0]), np.array([self.y0]))[0]


def updated(n0: Numbers, y0: Numbers, n: float, total: Numbers) -> Result:
    """y1, the weighted mean of y0 and the data's mean."""
    return (n0 * y0 + total) / (n0 + n) if n else y0 + total / n0


def read_inside(value: ArrayLike, name: str, allowed: Interval, slack: float = 0) -> Result:
    """Numbers that lie in the range `allowed`."""
    values = check.numbers(value, name)
    nearest = np.clip(values, *allowed)  # forgives the rounding of, say, np.geomspace
    inside = abs(values - nearest) <= 1e-12 * abs(nearest) + slack
    if not check.every(inside):
        given = np.broadcast_to(values, np.shape(inside))[()]
        check.require(inside, given, name, f"lie in the set's range {allowed}")
    return check.plain(nearest)


def _is_out_of_range(model: ScalarModel, a: float, b: float) -> bool:
    """Whether [a, b] lies beyond all observations. A lower tail counts as meant, even if empty."""
    for x in a, np.ceil(a), b:
        with suppress(ValueError):
            model.summarise([x])
            return False
    return a > -np.inf
