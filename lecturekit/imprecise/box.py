"""The conjugate posteriors of a region of (n0, y0), and where in it their extremes lie.

For fixed n0 these laws are an exponential family in y0. So a distribution function is monotone
in y0, and the probability of an interval has a single peak; and in y0 and n0 together that
probability has no stationary point. Every such bound is therefore reached on an edge of the
region, be it a box or not. The same holds for the expectation of any function with a single peak.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import methodcaller
from typing import Any

import numpy as np

from lecturekit.distributions import Beta, Normal
from lecturekit.imprecise.base import Bounds, shortest
from lecturekit.imprecise.shapes import Rectangle
from lecturekit.models import ScalarModel
from lecturekit.models.families import inner_point
from lecturekit.numerics import search
from lecturekit.numerics.search import Array, Mask, Rows
from lecturekit.validation import Numbers, Result

# f(laws, rows) evaluates quantity number rows[i] for the laws in row i; rows is a column.
Quantity = Callable[[Any, Rows], Array]

MAX_MEMBERS = 100_000  # in a grid that follows their spread
_MAX_SHAPE = 1e12  # beyond it, the special functions are slow and lose their digits
_STEP = 0.6  # of that grid, in standard deviations
_SHARES = search.linear_grid(0, 1)
JUST_INSIDE = 1e-200  # so near to an end that a formula gives its limit, but for `settled`


@dataclass(frozen=True)
class Box:
    """Prior parameters and pooled data. Nothing is checked here; `PriorSet` does that.

    A member is given by n0 and by y0, or by its share: 0 on the lower side and 1 on the upper one.
    """

    model: ScalarModel
    shape: Rectangle
    n: float
    total: float

    def require_searchable(self) -> None:
        """Refuse members that are too sharp for anything but closed forms."""
        law = self.members(self.shape.n0.upper, np.array([*self.shape.y0]))
        if isinstance(law, Normal):
            name, size = "mean in standard deviations", np.max(np.abs(law.mu) / law.sigma)
        elif isinstance(law, Beta):
            name, size = "shape", np.max(np.maximum(law.a, law.b))
        else:
            name, size = "shape", np.max(law.shape)
        if size > _MAX_SHAPE:
            raise ValueError(
                f"with {self.shape}, n={self.n:g} and total={self.total:g}, a posterior's {name} "
                f"is {size:.3g}, but bounds are searched for only up to {_MAX_SHAPE:g}; y1 and "
                "mean() have no such limit"
            )

    # Members, and their limits at an end of the mean space

    def at_end(self, y0: Numbers) -> Mask:
        """Whether y0 is an end of the mean space, where the prior is only a limit."""
        return (y0 == self.model.mean_space.lower) | (y0 == self.model.mean_space.upper)

    @cached_property
    def touches_end(self) -> bool:
        return bool(self.at_end(self.shape.y0.lower) or self.at_end(self.shape.y0.upper))

    def _reach(self, n0: Numbers) -> Result:
        """The change of y0 that is worth one observation, or the set's width if that is less."""
        width = self.shape.y0.width or min(1, self.model.mean_space.width)
        return np.minimum(width, np.maximum(1 / n0, 1e-12 * abs(self.shape.y0.upper)))

    def members(self, n0: Numbers, y0: Numbers, depth: Numbers = JUST_INSIDE) -> Any:
        """The posterior for each (n0, y0); at an end, the one `depth` observations inside."""
        law = self.model.conjugate(n0, y0, self.n, self.total)
        if not self.touches_end:
            return law
        first, last = self.model.mean_space
        inwards = self._reach(n0) * (1.0 * (y0 == first) - (y0 == last))
        inner = self.model.conjugate(n0, y0 + inwards, self.n, self.total)
        pairs = zip(law._values(), inner._values(), strict=True)
        return law._of(*(end + depth * (inside - end) for end, inside in pairs))

    def collapses(self, n0: Numbers, y0: Numbers) -> Mask:
        """Whether a parameter is 0, so that all probability moves to an end of the range of θ."""
        if not self.touches_end:
            return np.zeros(np.broadcast(n0, y0).shape, dtype=bool)
        first, second = self.model.conjugate(n0, y0, self.n, self.total)._values()
        return self.at_end(y0) & ((first == 0) | (second == 0))

    def evaluate(self, f: Callable[[Any], Array], n0: Numbers, y0: Numbers) -> Array:
        """A formula f(laws) for these members, or its limit."""
        values = f(self.members(n0, y0))
        return settled(values, self.collapses(n0, y0)) if self.touches_end else values

    # Grids

    def spaced(
        self, member: Callable[[Rows, Array], tuple[Array, Array]], curve: Rows, x: Array
    ) -> tuple[Rows, Array]:
        """Refine grids along curves of members, until neighbours overlap well."""

        def length(curve: Rows, left: Array, right: Array) -> Array:
            return self._distance(*member(curve, left), *member(curve, right)) / _STEP

        grid = search.subdivide(length, curve, x, MAX_MEMBERS)
        if grid is None:
            raise ValueError(
                f"the posteriors of {self.shape} are so narrow for their range that more than "
                f"{MAX_MEMBERS:,} of them would have to be searched; choose a smaller upper n0 or "
                "a narrower y0, or use mean, cdf or quantile, which need no such grid"
            )
        return grid

    def _distance(self, n0: Array, y0: Array, other_n0: Array, other_y0: Array) -> Array:
        """√(−8 log ∫ √(p q)): for two normal laws, their distance in standard deviations.

        √(p q) is that integral times the density of the member halfway between, at every θ.
        """
        strengths, guesses = np.array([n0, other_n0]), np.array([y0, other_y0])
        if self.touches_end:  # which is infinitely far away
            first, last = self.model.mean_space
            margin = 1e-4 * self._reach(strengths)
            guesses = guesses.clip(first + margin, last - margin)
        weighted = (strengths * guesses).sum(axis=0) / strengths.sum(axis=0)
        halfway = self.model.conjugate(strengths.mean(axis=0), weighted, self.n, self.total)
        theta = inner_point(halfway)
        logs = self.model.conjugate(strengths, guesses, self.n, self.total)._logpdf(theta)
        return np.sqrt(8 * np.abs(halfway._logpdf(theta) - logs.mean(axis=0)))

    # Searches along the edges

    @property
    def sides_by_theta(self) -> Rows:
        """The shares of the two sides: first the one that makes θ small."""
        return np.array([1, 0] if self.model.theta_falls else [0, 1])

    def along_n0(
        self, f: Quantity, sides: Rows, parts: int = 1, rtol: float = 1e-9
    ) -> tuple[Array, Array]:
        """The maximum over n0 of quantity i on ``sides[i]``, and the n0 that gives it."""
        grids = np.tile(self.shape.knots(parts), (len(sides), 1))
        return search.maximise(self._on_sides(f, sides), grids, rtol)

    def _on_sides(self, f: Quantity, sides: Rows) -> search.Functions:
        return lambda n0, rows: self.evaluate(
            lambda laws: f(laws, rows), n0, self.shape.y0_at(n0, sides[rows])
        )

    def outermost(self, f: Callable[[Array, Array], Bounds]) -> Bounds:
        """The hull of the members' intervals f(n0, y0), if both their ends move with θ."""
        sides = self.sides_by_theta

        def outwards(n0: Array, rows: Rows) -> Array:
            lower, upper = f(n0, self.shape.y0_at(n0, sides[rows]))
            return np.where(rows == 0, -lower, upper)

        (left, right), _ = search.maximise(outwards, np.tile(self.shape.knots(), (2, 1)))
        return -left, right

    def monotone_bounds(self, f: Callable[[Any, Array], Array], x: Array, rises: bool) -> Bounds:
        """Bounds on f(law, x) for each x, if f rises (or falls) as the law moves to the right."""
        xs, signs = np.tile(x, 2), np.repeat([-1.0, 1.0], len(x))
        sides = np.repeat(self.sides_by_theta[:: 1 if rises else -1], len(x))
        best, _ = self.along_n0(lambda laws, rows: signs[rows] * f(laws, xs[rows]), sides)
        return -best[: len(x)], best[len(x) :]

    def peaked_bounds(self, f: Quantity, aims: Array, parts: int = 6) -> Bounds:
        """Bounds on each quantity i, if it has one peak in y0, near y1 = ``aims[i]``.

        Every grid passes through the member with that y1, since the peak may be narrow. Two tails
        can pull against each other along n0, so the steps of that grid are divided into `parts`.
        """
        shape, size = self.shape, len(aims)
        sides, aims = np.repeat([0, 1], size), np.concatenate([aims, aims])

        def twice(laws: Any, rows: Rows) -> Array:
            return f(laws, rows % size)

        knots = shape.knots(parts)
        if shape.is_curved:
            both = np.repeat([0, 1], len(knots)), np.tile(knots, 2)
            _, knots = self.spaced(lambda side, n0: (n0, shape.y0_at(n0, side)), *both)
            grids = np.tile(np.unique(knots), (2 * size, 1))
        else:
            y0 = np.array([*shape.y0])[sides]
            grids = search.through(knots, (self.total - self.n * aims) / (aims - y0))
        least, most = search.value_range(self._on_sides(twice, sides), grids)

        n0 = np.array([*shape.n0])[sides]
        lower, upper = shape.sides(n0)
        targets = ((aims * (n0 + self.n) - self.total) / n0 - lower) / (upper - lower)

        def across(share: Array, rows: Rows) -> Array:
            y0 = shape.y0_at(n0[rows], share)
            return self.evaluate(lambda laws: twice(laws, rows), n0[rows], y0)

        peaks, _ = search.maximise(across, search.through(_SHARES, targets))
        return least.reshape(2, size).min(axis=0), np.fmax(most, peaks).reshape(2, size).max(axis=0)

    # Searches that add members until none makes a difference

    def shortest_interval(self, level: float, earliest: float, latest: float) -> Bounds:
        """The shortest interval to which every member gives the probability `level`.

        Find it for a few members. If no other member gives it less, we are done; else add the
        one on each side that gives it least.
        """
        n0, sides = np.repeat([*self.shape.n0], 2), np.array([0, 1, 0, 1])

        def end_from(start: Array) -> Array:
            def end(laws: Any) -> Array:
                above = (1 - level) - laws._cdf(start[..., None])
                return laws._quantile(np.maximum(above, 0), upper=True)

            return self.evaluate(end, n0, self.shape.y0_at(n0, sides)).max(axis=-1)

        def outside(laws: Any, _rows: Rows | None = None) -> Array:
            return laws._cdf(start) + laws._sf(end)

        for _ in range(50):
            start, end = shortest(end_from, earliest, latest)
            known = self.evaluate(outside, n0, self.shape.y0_at(n0, sides)).max()
            worst, found = self.along_n0(outside, np.array([0, 1]), parts=16, rtol=1e-12)
            is_worse = worst > max(known, 1 - level) * (1 + 1e-10)
            if not is_worse.any():
                break
            n0, sides = np.append(n0, found[is_worse]), np.append(sides, np.flatnonzero(is_worse))
        return start, end

    def largest_variance(self) -> float:
        """The largest variance of a mixture of members.

        Two members suffice. Find the best pair among those known; then add the member with the
        largest E[(θ − c)²] around the pair's mean c. No mixture's variance exceeds that number,
        so we are done when the pair reaches it.
        """
        sides = self.sides_by_theta
        n0, shares = np.repeat([*self.shape.n0], 2), np.tile(sides, 2)
        for _ in range(50):
            y0 = self.shape.y0_at(n0, shares)
            moments = [self.evaluate(methodcaller(name), n0, y0) for name in ("_mean", "_var")]
            if np.isinf(moments).any():
                return np.inf
            variance, centre = _widest_pair(*moments)
            spread, found = self.along_n0(
                lambda laws, _, c=centre: laws._var() + (laws._mean() - c) ** 2,  # type: ignore[misc]
                sides,
            )
            if spread.max() <= variance * (1 + 1e-11):
                break
            n0, shares = np.append(n0, found), np.append(shares, sides)
        return variance


def settled(values: Array, collapsed: Mask) -> Array:
    """Values of a formula, with the limits 0 and inf written as such where a law has collapsed."""
    if not np.any(collapsed):
        return values
    size = np.abs(values)
    limits = np.where(size > 1e60, np.copysign(np.inf, values), values * (size > 1e-60))
    return np.where(collapsed, limits, values)


def _widest_pair(means: Array, variances: Array) -> tuple[float, float]:
    """The largest variance of a mixture of two of these laws, and that mixture's mean."""
    gap, gain = means - means[:, None], variances - variances[:, None]
    weight = np.nan_to_num(0.5 + gain / (2 * gap**2)).clip(0, 1)
    mixed = variances[:, None] + weight * gain + weight * (1 - weight) * gap**2
    return mixed.max(), (means[:, None] + weight * gap).flat[mixed.argmax()]
