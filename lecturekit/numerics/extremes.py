"""Where on a whole support a function is least, and the limit that it approaches at an end."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lecturekit.numerics.axis import Axis
from lecturekit.numerics.bisection import first_true
from lecturekit.numerics.functions import Function
from lecturekit.numerics.search import Array, maximise
from lecturekit.numerics.tabulation import subdivided

_HUGE = 1e100  # a function that gets this far is on its way to overflow
_NO_WEIGHT = 1e-15
_TAIL = 3  # starts this far beyond the bulk on the natural scale: about 20 times as far out


def limit(values: Array, noise: float = 0) -> Array:
    """The limits of sequences whose last four arguments approach a point geometrically.

    Steps that shrink by a steady ratio are summed (Aitken's method), and steps that do not shrink
    give an infinite limit. Otherwise it is NaN.
    """
    last, (first_step, step, last_step) = values[-1], np.diff(values[-4:], axis=0)
    before, ratio = step / first_step, last_step / step
    is_still = np.isinf(last) | (abs(last_step) <= noise + 1e-10 * abs(last))
    doubt = abs(last_step * (ratio - before)) / (1 - ratio) ** 2
    converges = (abs(ratio) < 0.9) & (doubt <= 1e-5 * np.fmax.reduce(abs(values)))
    diverges = (before > 0.99) & (ratio > 0.99) & (first_step != 0)
    total = last + last_step * ratio / (1 - ratio)
    total = np.where(abs(total) < abs(last) / 2, 0, total)
    return np.select([is_still, converges, diverges], [last, total, last_step * np.inf], np.nan)


class SupportGrid:
    """Values of θ that follow the peaks in ``bulk``, and reach the ``ends``."""

    def __init__(self, ends: tuple[float, float], bulk: Array) -> None:
        self.axis = Axis(*ends, bulk)
        self.edges = self.axis.edges(bulk)
        self.bulk = np.array([bulk.min(), bulk.max()])

    def spread(self, count: int) -> Array:
        """About so many points, in ascending order."""
        return self.axis.theta(subdivided(self.edges, max(4, count // len(self.edges))))

    def points(self, f: Function) -> Array:
        """The grid, with the ends, the marks of f and their surroundings."""
        axis, marks = self.axis, f.marks[:, None]
        near = marks + np.maximum(np.abs(marks) * 1e-13, 1e-300) * np.array([-1, 0, 1])
        near = np.append(near, [axis.first, axis.last])
        near = near[(near >= axis.first) & (near <= axis.last) & np.isfinite(near)]
        return np.union1d(self.spread(800 if f.is_smooth else 8000), near)

    def below(self, f: Function) -> Callable[[float], Array]:
        """For a level, the ends of the intervals on which f lies below it, in ascending order."""
        theta = self.points(f)
        values = f(theta)
        theta, values = theta[~np.isnan(values)], values[~np.isnan(values)]

        def cuts(level: float) -> Array:
            low = values < level
            turn = np.flatnonzero(low[:-1] != low[1:])
            found = first_true(lambda x: (f(x) < level) != low[turn], theta[turn], theta[turn + 1])
            return np.r_[[self.axis.first] * int(low[0]), found, [self.axis.last] * int(low[-1])]

        return cuts

    # The lower (side 0) and the upper (side 1) tail of a function

    def _noise(self, f: Function, theta: Array) -> Array:
        """The rounding error of f: its fourth difference over steps too small to show a bend."""
        steps = 1e-8 * np.arange(-2, 3)[:, None] * self.axis.stretch(theta)
        return np.abs(np.diff(f(theta + steps), 4, axis=0)[0]) / 8

    def noise_near(self, f: Function, point: float) -> float:
        """A change of f near this point that is too large to be rounding."""
        beside = point + self.axis.stretch(np.array(point)) * np.linspace(-0.05, 0.05, 16)
        return 20 * np.sort(np.nan_to_num(self._noise(f, beside)))[-4]  # the rest may be jumps

    def last_trusted(self, f: Function, side: int, level: float = 0) -> float:
        """How far f − level can be followed into a tail; infinite if to the end.

        Rounding spoils |θ − 1| − |θ| far out, and (eᶿ − 1) / θ near 0. Overflow ends a tail too,
        if it comes very late or f has settled by then; otherwise f may be undefined there.
        """
        axis, sign = self.axis, 2 * side - 1
        outwards = self.spread(2000)[::sign]
        inner = [self.bulk[side]] if axis.bounded[side] else [self.bulk[side], sign * f.size]
        depth = sign * axis.z(outwards) - (sign * axis.z(np.array(inner))).max()
        tail, depth = outwards[depth > _TAIL], depth[depth > _TAIL]
        values = f(tail)
        size = np.abs(values) + abs(level) + 1e-300
        change = np.abs(np.diff(values, prepend=np.nan)) / size
        is_noisy = self._noise(f, tail) / size > np.fmax(1e-10, 1e-5 * change)
        # Rounding may also show as a step on a level stretch: a tiny one, or one where θ + 1 is θ.
        is_tiny = (change < 1e-6) & (np.roll(change, -1) == 0)
        is_late = (abs(tail) > 1e15) & (abs(tail) < 1e20)
        is_stair = (np.roll(change, 1) == 0) & (change > 1e-11) & (is_tiny | is_late)
        for i in np.flatnonzero(is_stair | is_noisy | np.isnan(values))[:1]:
            is_settled = i > 2 and change[i - 2 : i].max() <= 1e-12
            if not np.isnan(values[i]) or is_settled or depth[i] > 20:
                return tail[max(i - 1, 0)]
        return sign * np.inf

    def path(self, side: int, point: float) -> Array:
        """The edge of the bulk, and four points in a tail that approach this one and end in it."""
        start, stop = self.axis.z(np.array([self.bulk[side], point]))
        return self.axis.theta(start + (stop - start) * np.array([0, 0.7, 0.8, 0.9, 1]))

    def continued(self, f: Function, side: int) -> tuple[Function, float]:
        """f, with its limit in place of values that rounding has spoilt; and that limit, or NaN."""
        last = self.last_trusted(f, side)
        path = self.path(side, last)
        values = f(path)
        found = float(limit(values, self.noise_near(f, path[-1])))
        if not np.isfinite([last, found]).all():
            return f, found
        low, high = sorted([values[-1], found])

        def mended(theta: Array) -> Array:
            given, is_trusted = f(theta), theta <= last if side else theta >= last
            return np.where(is_trusted | ((low <= given) & (given <= high)), given, found)

        return Function(mended, f), found


@dataclass(frozen=True)
class Pull:
    """The function weight(θ) · (f(θ) − level), for a weight with one peak, on a whole support."""

    grid: SupportGrid
    weight: Callable[[Array], Array]
    f: Function
    level: float

    def __call__(self, theta: Array) -> Array:
        return self.weight(theta) * (self.f(theta) - self.level)

    def minimum(self) -> tuple[float, float]:
        """Where it is least, or nearly so, and its infimum, which may be -inf."""
        axis, theta = self.grid.axis, self.grid.points(self.f)
        first, last = (self.grid.last_trusted(self.f, side, self.level) for side in (0, 1))
        is_trusted = (first <= theta) & (theta <= last)
        is_end = (theta == axis.first) | (theta == axis.last)
        theta = theta[(is_trusted | is_end) & (self.weight(theta) > 0)]
        values = self(theta)
        # f may fail at a single point, as sin(θ) / θ does, or overflow after it has grown huge.
        is_unknown = np.isnan(values)
        gaps = theta[1:][is_unknown[1:] & is_unknown[:-1]]
        theta, values = theta[~is_unknown], values[~is_unknown]
        is_overflow = np.interp(gaps, theta, np.abs(values) > _HUGE) > 0
        if (gaps := gaps[~is_overflow & (self.weight(gaps) > _NO_WEIGHT)]).size:
            raise ValueError(
                f"f must give a number, but does not at {gaps[abs(gaps).argmin()]:.6g}: it is "
                "undefined there, or overflows"
            )
        if values.min() < -_HUGE:
            return theta[values.argmin()], -np.inf
        found = self._deepest_valley(theta, values)
        for side, outwards in enumerate([slice(None, None, -1), slice(None)]):
            if found[1] > -np.inf:
                beyond = self._beyond(theta[outwards], values[outwards], side)
                found = beyond if beyond[1] < found[1] else found
        return found

    def _noise_near(self, point: float) -> float:
        noise = self.grid.noise_near(self.f, point) + 1e-9 * abs(self.level)
        return noise * float(self.weight(np.array(point)))

    def _deepest_valley(self, theta: Array, values: Array) -> tuple[float, float]:
        """Narrow down the lowest valleys of the grid, and see whether the deepest is a pole."""
        padded = np.pad(values, 1, constant_values=np.inf)
        valleys = np.flatnonzero((values < padded[:-2]) & (values <= padded[2:]))
        valleys = valleys[np.argsort(values[valleys])[:20], None] + np.arange(3)
        brackets = np.pad(theta, 1, mode="edge")[valleys]
        gains, places = maximise(lambda x, _: np.fmax(-self(x), -np.inf), brackets, rtol=1e-13)
        place = places[gains.argmax()]
        gaps = abs(place) * np.geomspace(1e-6, 1e-12, 4)
        if abs(place) < 1e-200:
            gaps = np.geomspace(1e-50, 1e-200, 4)
        paths = np.clip(place + np.outer(gaps, [-1, 1]), *self.grid.axis.inside)
        is_pole = (limit(self(paths), self._noise_near(place)) == -np.inf).any()
        return place, -np.inf if is_pole else -gains.max()

    def _beyond(self, theta: Array, values: Array, side: int) -> tuple[float, float]:
        """The last of these points, which run outwards, and how low the function gets past it."""
        end, sign = (self.grid.axis.first, self.grid.axis.last)[side], 2 * side - 1
        if theta[-1] == end and values[-1] > values[-2]:  # it jumps at the end itself
            theta, values = theta[:-1], values[:-1]
        has_faded = self.weight(theta[-1]) < _NO_WEIGHT and values[-1] > 1e-9 * values.min()
        if theta[-1] == end or has_faded:
            return theta[-1], values[-1]
        path, noise = self.grid.path(side, theta[-1]), self._noise_near(theta[-1])
        is_outer, found = sign * theta > sign * path[1], values[-1]
        steps = np.diff(values[is_outer])
        if np.count_nonzero(np.diff(steps[abs(steps) > noise] > 0)) > 6:  # it swings, as θ sin θ
            is_inner = ~is_outer & (sign * theta >= sign * self.grid.bulk[1 - side])
            growth = values[is_outer].min() / values[is_inner].min(initial=-1e-300)
            found = found if growth < 1.01 else -np.inf if growth > 10 else np.nan
        elif (along := self(path))[-1] < along[-2]:
            found = float(limit(along, noise))
        if np.isnan(found):
            raise ValueError(
                f"f has no limit that can be found as θ tends to {end:g}, where a member may put "
                "probability; cap f, or choose a distribution with a bounded support"
            )
        return theta[-1], found
