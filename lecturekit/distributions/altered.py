"""The extreme members of a neighbourhood: a density raised in places, or one with a point mass."""

import numpy as np

from lecturekit.distributions.base import Distribution, WithoutDensity
from lecturekit.distributions.continuous import Continuous, Surveyed
from lecturekit.formatting import show
from lecturekit.intervals import Region
from lecturekit.numerics.functions import Function
from lecturekit.numerics.integration import Integrand, weighted_sum
from lecturekit.validation import Numbers, Result, quietly


class Raised(Surveyed):
    """The density of ``base``, multiplied by ``ratio`` on ``region``, and normalised."""

    _fields = ("base", "ratio", "region")
    _shape = ()
    base: Continuous
    ratio: float
    region: Region
    _cuts: np.ndarray
    _total: float

    @quietly
    def __init__(self, base: Continuous, ratio: float, cuts: np.ndarray) -> None:
        """``cuts`` are the ends of the region's pieces, in ascending order."""
        region = Region(cuts.reshape(-1, 2).tolist())
        self._set(base=base, ratio=ratio, region=region, _cuts=cuts, _ends=base._ends)
        self._set(_total=self._mass(-np.inf, np.inf))

    def _latex(self) -> str:
        factor = rf"\times {show(self.ratio)} \text{{ on }} {self.region._latex()}"
        return rf"{self.base._latex()},\ {factor}"

    def _mass(self, a: Numbers, b: Numbers) -> Result:
        cuts = np.clip(self._cuts, np.asarray(a)[..., None], np.asarray(b)[..., None])
        raised = np.sum(self.base._prob(cuts[..., ::2], cuts[..., 1::2]), axis=-1)
        return self.base._prob(np.asarray(a), np.asarray(b)) + (self.ratio - 1) * raised

    def _factor(self, theta: Numbers) -> np.ndarray:
        is_raised = np.searchsorted(self._cuts, theta, side="right") % 2
        return np.where(is_raised, self.ratio, 1) / self._total

    def _logpdf(self, x: Numbers) -> Result:
        return self.base._logpdf(x) + np.log(self._factor(x))

    def _cdf(self, x: Numbers) -> Result:
        return self._mass(-np.inf, x) / self._total

    def _sf(self, x: Numbers) -> Result:
        return self._mass(x, np.inf) / self._total

    def _landmarks(self) -> np.ndarray:
        return self.base._landmarks()

    def _bulk(self) -> np.ndarray:
        return self.base._bulk()

    def _grid(self, points: int = 321) -> np.ndarray:
        return np.r_[self.base._grid(points), self._cuts, np.nextafter(self._cuts, -np.inf)]

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        # Far from 0, rounding moves some mass across a cut: divide by the mass that is found.
        left, right = self._bulk()
        is_far = bool(np.any(np.abs(left) > 500 * np.abs(right - left)))

        def raised(theta: np.ndarray, rows: np.ndarray) -> np.ndarray:
            values = np.reshape(integrand.f(theta, rows), (*theta.shape, -1))
            values = np.dstack([values, np.ones(theta.shape)]) if is_far else values
            return values * self._factor(theta)[..., None]

        marks = np.hstack([integrand.marks, np.tile(self._cuts, (len(integrand.marks), 1))])
        sums = self.base._integrate(
            Integrand(Function(raised, integrand.f), marks, integrand.probe)
        )
        return sums[..., :-1] / sums[..., -1:] if is_far else sums


class Spiked(WithoutDensity):
    """(1 − ``weight``) times ``base``, and the probability ``weight`` at ``point``."""

    _fields = ("base", "point", "weight")
    _instead = "see its base and its point"
    _shape = ()
    base: Distribution
    point: float
    weight: float

    def __init__(self, base: Distribution, point: float, weight: float) -> None:
        self._set(base=base, point=float(point), weight=float(weight), _ends=base._ends)

    def _latex(self) -> str:
        mass = rf"{show(self.weight, 4)}\, \delta_{{{show(self.point)}}}"
        return rf"{show(1 - self.weight, 4)}\, {self.base._latex()} + {mass}"

    def _mixed(self, of_base: Numbers, of_point: Numbers) -> Result:
        return (1 - self.weight) * of_base + self.weight * of_point

    def _just_below(self, x: Numbers) -> Result:
        return np.nextafter(self.base._just_below(x), -np.inf)

    def _cdf(self, x: Numbers) -> Result:
        return self._mixed(self.base._cdf(x), x >= self.point)

    def _sf(self, x: Numbers) -> Result:
        return self._mixed(self.base._sf(x), x < self.point)

    def _mean(self) -> Result:
        return self._mixed(self.base._mean(), self.point)

    def _var(self) -> Result:
        gap = self.base._mean() - self.point
        return self._mixed(self.base._var() + self.weight * gap * gap, 0)

    def _landmarks(self) -> np.ndarray:
        return np.union1d(self.base._landmarks(), [self.point])

    def _point_masses(self) -> tuple[np.ndarray, np.ndarray]:
        values, probs = self.base._point_masses()
        place = np.searchsorted(values, self.point)
        probs = np.insert(probs * (1 - self.weight), place, self.weight)
        return np.insert(values, place, self.point), probs

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        at_point = weighted_sum(integrand, np.array([self.point]), np.ones(1))
        return np.asarray(self._mixed(self.base._integrate(integrand), at_point))
