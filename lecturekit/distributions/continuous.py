"""Distributions with a density: named families with formulas, and the others, with searches."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions.base import Distribution
from lecturekit.intervals import Interval, Region
from lecturekit.numerics.functions import smooth
from lecturekit.numerics.integration import Integrand, Quadrature
from lecturekit.numerics.landscape import Landscape
from lecturekit.validation import Numbers, Result, quietly


class Continuous(Distribution):
    """A distribution with a density."""

    @abstractmethod
    def _score(self, x: Numbers) -> Result:
        """The derivative of the log density, inside the support."""

    @quietly
    def _grid(self, points: int = 321) -> np.ndarray:
        """Points that follow the probability, out to 8 standard deviations of a normal tail."""
        tails = special.ndtr(np.linspace(-8, 0, points // 2 + 1))
        tails = tails.reshape(-1, *[1] * len(self._shape))
        grid = np.concatenate([self._quantile(tails), self._quantile(tails[-2::-1], upper=True)])
        if self._shape:  # where laws overlap, one point serves all that take steps of its size
            gaps = np.diff(grid, axis=0, prepend=grid[:1], append=grid[-1:])
            steps = 2 ** np.floor(np.log2(np.minimum(gaps[:-1], gaps[1:])))
            cells = np.floor(grid / steps) + 1j * steps
            grid = grid.flat[np.unique(cells, return_index=True, equal_nan=False)[1]]
        return np.unique(grid)

    def _hpd_interval(self, level: float) -> Interval:
        self._single("hpd_interval()")
        region = self._hpd(level)
        if len(region) > 1:
            raise ValueError(f"the HPD region of {self} is in pieces, {region}; hpd() gives them")
        return region[0]

    def _bulk(self) -> np.ndarray:
        """A column (left, right) for each peak of each law, about two standard deviations wide."""
        return self._quantile(np.array([[0.16], [0.84]]))

    def _quadrature(self) -> Quadrature:
        return Quadrature(self, self._ends, self._bulk())

    def _point_masses(self) -> tuple[np.ndarray, np.ndarray]:
        return self._quadrature().point_masses()

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        if not self._shape:
            return self._quadrature().integrate(integrand)
        parameters = np.reshape(np.broadcast_arrays(*self._values()), (len(self._fields), -1))
        bulk = self._of(*parameters)._bulk()

        def together(laws: np.ndarray) -> np.ndarray:
            """Laws that lie far apart would gain nothing from sharing panels."""
            quadrature = Quadrature(self._of(*parameters[:, laws]), self._ends, bulk[:, laws])
            if len(laws) < 64 or len(laws) * len(quadrature.edges) < 30_000:
                return quadrature.integrate(integrand)
            return np.hstack([together(half) for half in np.array_split(laws, 2)])

        order = np.argsort(bulk.sum(axis=0))
        return together(order)[:, np.argsort(order)]

    def _misses_by(self, kernel: Numbers, action: Numbers) -> tuple[Result, Result]:
        """``_misses``, given that E (θ − E θ; θ > action) is ``kernel`` times the density there."""
        excess, gap = np.nan_to_num(kernel * np.exp(self._logpdf(action))), action - self._mean()
        if not check.every(gap > -np.inf):
            return Distribution._misses(self, action)
        under, over = excess - gap * self._sf(action), excess + gap * self._cdf(action)
        return np.maximum(under, 0), np.maximum(over, 0)

    def _to_scipy(self, stats: Any) -> Any:
        law = self

        class Wrapped(stats.rv_continuous):
            _pdf, _logpdf = staticmethod(law.pdf), staticmethod(law.logpdf)
            _cdf, _sf = staticmethod(law.cdf), staticmethod(law.sf)
            _ppf = staticmethod(law.quantile)

            def _stats(self) -> tuple[float, float, None, None]:
                return law.mean(), law.var(), None, None

        return Wrapped(a=self._ends[0], b=self._ends[1], name=type(self).__name__)()


class Surveyed(Continuous):
    """A density whose peaks and highest-density regions have no formula, and are searched for."""

    def _mean(self) -> Result:
        centre = self._known_bulk[0, 0]  # so that the error is small against the spread
        return centre + self._expect(smooth(lambda theta: theta - centre))

    def _var(self) -> Result:
        mean = self._mean()
        return self._expect(smooth(lambda theta: (theta - mean) ** 2))

    def _score(self, x: Numbers) -> Result:
        (first, last), (left, right) = self._ends, self._known_bulk
        scale = (right - left + 1e-2 * np.abs(np.expand_dims(x, -1) - left)).min(axis=-1)
        step = 1e-5 * np.minimum(np.minimum(x - first, last - x), scale)
        return (self._logpdf(x + step) - self._logpdf(x - step)) / (2 * step)

    @cached_property
    def _known_bulk(self) -> np.ndarray:
        return self._bulk()

    @cached_property
    def _landscape(self) -> Landscape:
        return Landscape(self, self._logpdf, self._score, self._grid())

    def _landmarks(self) -> np.ndarray:
        peaks = self._bulk().mean(axis=0)
        return np.union1d(super()._landmarks(), peaks[np.argsort(-self._logpdf(peaks))[:20]])

    def _modes(self) -> list[float]:
        return list(self._landscape.modes())

    def _hpd(self, level: float) -> Region:
        return Region(self._landscape.hpd(level))


class Family(Continuous):
    """A named density with one peak, whose parameters may be arrays."""

    def _hpd_ends(self, level: float) -> tuple[Result, Result]:
        """The lowest and the highest point of the highest-density region; here, by symmetry."""
        return self._quantile((1 - level) / 2), self._quantile((1 - level) / 2, upper=True)

    @abstractmethod
    def _inverse(self, p: Numbers, upper: bool) -> Result:
        """SciPy's value for ``_quantile``."""

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        # SciPy's inverse functions go wrong at some extreme shapes: verify, and search if need be.
        x = self._inverse(p, upper)
        ordinary = (p > 1e-20) & (p < 1 - 1e-9) & (x == x)
        for name in {"a", "b", "shape", "df"}.intersection(self._fields):
            ordinary = ordinary & (getattr(self, name) > 0.1) & (getattr(self, name) < 500)
        if check.every(ordinary):
            return x
        margin = 1e-10 * abs(x) + 1e-300
        tail = self._sf if upper else self._cdf
        less, more = (x + margin, x - margin) if upper else (x - margin, x + margin)
        right = (tail(less) <= p * (1 + 1e-13)) & (tail(more) >= p * (1 - 1e-13)) | np.isinf(x)
        if check.every(right):
            return x
        x, wrong = np.array(x), ~right
        p, *parameters = (np.broadcast_to(v, x.shape)[wrong] for v in (p, *self._values()))
        x[wrong] = Distribution._quantile(self._of(*parameters), p, upper)
        return x

    def _modes(self) -> list[float]:
        return [self._mode()]

    def _hpd(self, level: float) -> Region:
        return Region([self._hpd_ends(level)])

    def _hpd_interval(self, level: float) -> Interval:
        return Interval(*self._hpd_ends(level))
