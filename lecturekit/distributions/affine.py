"""The law of a monotone function of a variable, and its simplest case: a change of units."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from lecturekit.distributions.base import Distribution
from lecturekit.distributions.continuous import Continuous
from lecturekit.distributions.discrete import Atomic
from lecturekit.formatting import latex_number, show
from lecturekit.intervals import Interval, Region
from lecturekit.numerics.functions import Function
from lecturekit.numerics.integration import Integrand
from lecturekit.validation import Numbers, Result


class Image(Distribution):
    """The law of g(Z), where Z follows ``base`` and g is monotone. Z's formulas give most of it."""

    base: Any
    _falls: bool

    @abstractmethod
    def _image(self, z: Numbers) -> Result:
        """g(z)."""

    @abstractmethod
    def _preimage(self, x: Numbers) -> Result:
        """The z with g(z) = x."""

    def _standard(self, x: Numbers) -> Result:
        """The z at which to evaluate Z's formulas for x."""
        return self._preimage(x)

    @property
    def _shape(self) -> tuple[int, ...]:
        return self.base._shape

    def _sizes(self) -> list[Result]:
        return self.base._sizes()

    def _cdf(self, x: Numbers) -> Result:
        return (self.base._sf if self._falls else self.base._cdf)(self._standard(x))

    def _sf(self, x: Numbers) -> Result:
        return (self.base._cdf if self._falls else self.base._sf)(self._standard(x))

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        return self._image(self.base._quantile(p, upper != self._falls))

    def _bulk(self) -> np.ndarray:
        return np.sort(self._image(self.base._bulk()), axis=0)

    def _point_masses(self) -> tuple[np.ndarray, np.ndarray]:
        z, probs = self.base._point_masses()
        order = slice(None, None, -1 if self._falls else 1)
        return self._image(z)[order], probs[order]

    def _integrate(self, integrand: Integrand) -> np.ndarray:
        f = Function(lambda z, rows: integrand.f(self._image(z), rows), integrand.f)
        marks = np.nan_to_num(self._preimage(integrand.marks))
        return self.base._integrate(Integrand(f, marks, integrand.probe))

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return self._image(self.base._sample(size, rng))


def affine(base: Distribution, shift: float, scale: float) -> Distribution:
    """The law of shift + scale · Z, where Z follows ``base``. A count needs a positive scale."""
    if shift == 0 and scale == 1:
        return base
    law = object.__new__(AffineCount if base.is_discrete else AffineDensity)
    law._set(base=base, shift=shift, scale=scale, _falls=scale < 0)
    return law


class Affine(Image):
    """The law of ``shift`` + ``scale`` · Z. Its moments and modes, too, are those of Z, moved."""

    _fields = ("base", "shift", "scale")
    shift: float
    scale: float

    def __repr__(self) -> str:
        return self._formula(show, repr(self.base), "×")

    def _latex(self) -> str:
        return self._formula(latex_number, self.base._latex(), r"\cdot")

    def _formula(self, number: Callable[[float], str], base: str, times: str) -> str:
        shift = f"{number(self.shift)} + " if self.shift else ""
        return shift + (base if self.scale == 1 else f"{number(self.scale)} {times} {base}")

    def _image(self, z: Numbers) -> Result:
        return self.shift + self.scale * np.asarray(z, dtype=float)

    def _preimage(self, x: Numbers) -> Result:
        return (x - self.shift) / self.scale

    @property
    def _ends(self) -> tuple[Result, Result]:  # type: ignore[override]
        first, last = map(self._image, self.base._ends)
        return (last, first) if self._falls else (first, last)

    def _mean(self) -> Result:
        return self._image(self.base._mean())

    def _var(self) -> Result:
        return self.scale**2 * self.base._var()

    def _modes(self) -> list[float]:
        return sorted(self._image(self.base._modes()))

    def _hpd_interval(self, level: float) -> Interval:
        return self.shift + self.scale * self.base._hpd_interval(level)


class AffineDensity(Affine, Continuous):
    """A density, shifted and scaled."""

    def _logpdf(self, x: Numbers) -> Result:
        return self.base._logpdf(self._standard(x)) - np.log(abs(self.scale))

    def _score(self, x: Numbers) -> Result:
        return self.base._score(self._standard(x)) / self.scale

    def _hpd(self, level: float) -> Region:
        return Region(self.shift + self.scale * piece for piece in self.base._hpd(level))


class AffineCount(Affine, Atomic):
    """A count, shifted and scaled."""

    def _standard(self, x: Numbers) -> Result:
        z = self._preimage(x)
        return np.where(np.abs(z - np.rint(z)) < 1e-9, np.rint(z), z)  # 0.3 / 0.1 is 3

    def _just_below(self, x: Numbers) -> Result:
        return self._image(self.base._just_below(self._standard(x)))

    def _logpdf(self, x: Numbers) -> Result:
        return self.base._logpdf(self._standard(x))

    def _atoms(self) -> tuple[np.ndarray, np.ndarray]:
        values, probs = self.base._atoms()
        return self._image(values), probs

    def _hpd(self, level: float) -> list[float]:
        return self._image(self.base._hpd(level)).tolist()
