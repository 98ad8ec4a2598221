"""Walley's imprecise Dirichlet model."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.formatting import latex_number, show
from lecturekit.imprecise.finite import FiniteMember, FiniteSet
from lecturekit.imprecise.prior_set import PriorSet, read_inside, updated
from lecturekit.imprecise.shapes import latex_range, read_strength, show_range
from lecturekit.intervals import Interval
from lecturekit.models import Bernoulli, Categorical
from lecturekit.numerics.hull import hull
from lecturekit.numerics.search import Array
from lecturekit.numerics.simplex import cheapest, corners, event_bounds, reachable


class IDM(FiniteSet):
    r"""The imprecise Dirichlet model: the priors Dirichlet(n0·y0), and the counts so far.

    With y0 anywhere in the simplex, the next observation falls in an event A, seen
    :math:`n_A` times in n, with a probability in

    .. math:: \left[\frac{n_A}{n + n^{(0)}},\ \frac{n_A + n^{(0)}}{n + n^{(0)}}\right].

    An *event* is a list or a set of categories, one category, or True or False for each category.

    Args:
        categories (list): The names of the possible outcomes.
        n0 (float or pair of floats): The prior strength, Walley's s.
        y0_lower, y0_upper (list, mapping or float, optional): Bounds on the prior guess for each
            category: in order, by name, or one for all. By default 0 and 1.

    Attributes:
        y0_lower (array): The lower bounds, each tightened to a value that some y0 in the simplex
            reaches.
        y0_upper (array): The upper bounds, likewise.
        counts (array): How often each category has been seen; `n` is their sum.

    >>> bag = lk.IDM(["red", "green", "blue"], n0=2)
    >>> bag = bag.update(["blue", "green", "blue", "blue", "green", "red"])
    >>> bag.predictive_prob("red"), bag.predictive_prob(["red", "green"])
    ([0.125, 0.375], [0.375, 0.625])
    """

    _fields = ("categories", "n0", "y0_lower", "y0_upper", "counts")
    categories: tuple[Hashable, ...]
    n0: Interval
    y0_lower: Array
    y0_upper: Array
    counts: Array
    n: int
    _model: Categorical

    def __init__(
        self,
        categories: Iterable[Hashable],
        n0: ArrayLike = 2,
        y0_lower: Any = None,
        y0_upper: Any = None,
    ) -> None:
        model = Categorical(categories)
        lower, upper = reachable(
            _read_bounds(model, y0_lower, "y0_lower", default=0),
            _read_bounds(model, y0_upper, "y0_upper", default=1),
            ("y0_lower", "y0_upper"),
        )
        self._set(_model=model, _labels=model._labels)
        self._set(categories=model.categories, n0=read_strength(n0), n=0)
        self._set(y0_lower=check.frozen(lower), y0_upper=check.frozen(upper))
        self._set(counts=check.frozen(np.zeros(len(lower), dtype=int)))

    def update(self, data: Any = None, *, counts: Any = None) -> "IDM":
        """The model after further observations.

        Args:
            data (list, array or Series): One category per observation.
            counts (list, mapping or Series): Instead of `data`. A list follows the order of the
                categories; a mapping or a Series, such as pandas' ``value_counts()``, is matched by
                label.
        """
        n, seen = self._model.summarise(data, counts=counts)
        return self._with(n=self.n + n, counts=check.frozen(self.counts + seen.astype(int)))

    @property
    def n1(self) -> Interval:
        """The range of the posterior strength."""
        return Interval(self.n0.lower + self.n, self.n0.upper + self.n)

    @property
    def y1(self) -> Interval:
        """Every category's lower and upper predictive probability, as an Interval of two arrays."""
        lower = [updated(n0, self.y0_lower, self.n, self.counts) for n0 in self.n0]
        upper = [updated(n0, self.y0_upper, self.n, self.counts) for n0 in self.n0]
        return Interval(np.minimum(*lower), np.maximum(*upper))

    def marginal(self, event: Any) -> PriorSet:
        """The Bernoulli set for the chance of `event`.

        >>> lk.IDM(["red", "green", "blue"], n0=2).update(counts=[1, 2, 3]).marginal("red")
        PriorSet(Bernoulli(), n0=2, y0=(0, 1)).update(n=6, total=1)
        """
        inside = self._labels.event(event)
        sums = [y0[part].sum() for part in (inside, ~inside) for y0 in self._y0_bounds]
        priors = PriorSet(Bernoulli(), n0=self.n0, y0=event_bounds(*sums))
        return priors.update(n=self.n, total=self.counts[inside].sum())

    def predictive_prob(self, event: Any) -> Interval:
        """Bounds on the probability that the next observation falls in `event`."""
        return self.marginal(event).y1

    def conflict(self, event: Any) -> float:
        """The distance from the relative frequency of `event` to its prior interval."""
        return self.marginal(event).conflict()

    def merge(self, groups: Mapping[Hashable, Any]) -> "IDM":
        """Join categories, together with their counts and their bounds on y0.

        Args:
            groups (mapping): ``{new: [old, ...]}``. A new category takes the place of the earliest
                of its old ones; categories that are not named stay.

        >>> bag = lk.IDM(["red", "green", "blue"], n0=2).update(counts=[1, 2, 3])
        >>> coarse = bag.merge({"other": ["green", "blue"]})
        >>> coarse.categories, coarse.predictive_prob("red")
        (('red', 'other'), [0.125, 0.375])
        """
        if not isinstance(groups, Mapping):
            raise TypeError(f"groups must look like {{'new': ['a', 'b']}}, but got {groups!r}")
        names, leader = list(self.categories), np.arange(len(self.categories))
        merged: set[int] = set()
        for name, event in groups.items():
            members = np.flatnonzero(self._labels.event(event)).tolist()
            if not members:
                raise ValueError(f"groups must name some category for {name!r}")
            if twice := merged.intersection(members):
                raise ValueError(f"groups puts {self.categories[min(twice)]!r} into two groups")
            merged.update(members)
            names[min(members)], leader[members] = name, min(members)
        kept, group = np.unique(leader, return_inverse=True)
        lower, upper = (np.bincount(group, y0).clip(0, 1) for y0 in self._y0_bounds)
        coarse = IDM([names[j] for j in kept], self.n0, lower, upper)
        return coarse.update(counts=np.bincount(group, self.counts))

    def vertices(self, n0: float | None = None) -> Array:
        """The corners of the set of y1, one per row; at most a million numbers in all.

        If n0 is an interval, these are the corners for both its ends, whose convex hull is the
        set. Pass `n0` for the corners at one strength.

        >>> lk.IDM(["a", "b"], n0=2).update(counts=[5, 3]).vertices().tolist()
        [[0.7, 0.3], [0.5, 0.5]]
        """
        chosen = self.n0 if n0 is None else [read_inside(check.number(n0, "n0"), "n0", self.n0)]
        prior = corners(*self._y0_bounds)
        strengths = sorted(set(chosen))[: 2 if self.n else 1]
        return np.vstack([updated(strength, prior, self.n, self.counts) for strength in strengths])

    def outline(self) -> Array:
        """For three categories: the closed boundary of the set of y1, one point per row."""
        if len(self.categories) != 3:
            raise ValueError(
                f"an outline needs 3 categories, but there are {len(self.categories)}; "
                "use merge() to join some, or y1 for each category's interval"
            )
        return hull(self.vertices())

    @property
    def _y0_bounds(self) -> tuple[Array, Array]:
        return self.y0_lower, self.y0_upper

    def _lowest(self, values: Array) -> FiniteMember:
        # y1 lies between y0 and the observed shares, so the best n0 is at an end.
        y0 = cheapest(*self._y0_bounds, values)
        weak, strong = (updated(n0, y0, self.n, self.counts) for n0 in self.n0)
        is_strong = np.vecdot(strong - weak, values) < 0
        y1 = np.where(is_strong[..., None], strong, weak)
        n0 = check.plain(np.asarray(np.where(is_strong, self.n0.upper, self.n0.lower)))
        return FiniteMember(y0, y1, n0=n0, y0=y0)

    def _restrictions(self) -> dict[str, Array]:
        if self.y0_lower.any() or (self.y0_upper < 1).any():
            return {"y0_lower": self.y0_lower, "y0_upper": self.y0_upper}
        return {}

    def __repr__(self) -> str:
        bounds = "".join(f", {name}={show(y0)}" for name, y0 in self._restrictions().items())
        text = f"IDM({check.listing(self.categories)}, n0={show_range(self.n0)}{bounds})"
        return text + (f".update(counts={show(self.counts)})" if self.n else "")

    def _latex(self) -> str:
        parts = [f"k = {len(self.categories)}", latex_range("n^{(0)}", self.n0)]
        if self._restrictions():
            parts.append(r" \le y^{(0)} \le ".join(map(latex_number, self._y0_bounds)))
        if self.n:
            parts.append(rf"\tau(x) = {latex_number(self.counts)}")
        return r"\mathrm{IDM}:\ " + r",\ ".join(parts)


def _read_bounds(model: Categorical, bounds: Any, name: str, default: float) -> Array:
    bounds = default if bounds is None else bounds
    if not isinstance(bounds, Iterable) or getattr(bounds, "ndim", 1) == 0:
        return np.full(len(model.categories), check.number(bounds, name))
    return model._labels.read(bounds, name, absent=default)
