"""One distribution seen on another scale."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from lecturekit import validation as check
from lecturekit.distributions.affine import Image
from lecturekit.distributions.continuous import Continuous, Surveyed
from lecturekit.distributions.foreign import as_distribution
from lecturekit.immutable import Immutable
from lecturekit.intervals import Interval, Region
from lecturekit.numerics.landscape import Landscape
from lecturekit.validation import Numbers, Result, quietly


class Scale(Immutable):
    """A smooth one-to-one map φ = g(θ).

    Args:
        forward, inverse, derivative (callable): g, its inverse, and the derivative g′(θ), each
            written with NumPy's functions.
        name (str): What to call it in print.

    >>> percent = lk.Scale(lambda t: 100 * t, lambda y: y / 100, lambda t: 100, name="percent")
    >>> round(lk.Transformed(lk.Beta(1, 1), percent).pdf(30), 12)
    0.01
    """

    _fields = ("forward", "inverse", "derivative", "name")
    forward: Callable
    inverse: Callable
    derivative: Callable
    name: str

    def __init__(
        self, forward: Callable, inverse: Callable, derivative: Callable, name: str = "g"
    ) -> None:
        functions = {"forward": forward, "inverse": inverse, "derivative": derivative}
        for role, function in functions.items():
            if not callable(function):
                raise TypeError(f"{role} must be a function, but got {function!r}")
        self._set(**functions, name=str(name))

    def __reduce_ex__(self, protocol: Any) -> Any:
        # The named scales hold lambdas, which cannot be pickled.
        if SCALES.get(self.name) is self:
            return _named, (self.name,)
        return super().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return f"Scale({self.name!r})"

    def _latex(self) -> str:
        return rf"\mathrm{{{''.join(filter(str.isalnum, self.name))}}}"


SCALES = {
    scale.name: scale
    for scale in [
        Scale(special.logit, special.expit, lambda t: 1 / (t * (1 - t)), "logit"),
        Scale(np.log, np.exp, np.reciprocal, "log"),
        Scale(lambda t: t / (1 - t), lambda y: 1 / (1 + 1 / y), lambda t: (1 - t) ** -2, "odds"),
        Scale(np.square, np.sqrt, lambda t: 2 * t, "square"),
        Scale(np.sqrt, np.square, lambda t: 0.5 / np.sqrt(t), "sqrt"),
        Scale(lambda t: 1 / t, lambda y: 1 / y, lambda t: -(t**-2), "reciprocal"),
        Scale(
            lambda t: np.arcsin(np.sqrt(t)),
            lambda y: np.sin(y) ** 2,
            lambda t: 0.5 / np.sqrt(t * (1 - t)),
            "arcsine",
        ),
    ]
}


def _named(name: str) -> Scale:
    return SCALES[name]


class Transformed(Image, Surveyed):
    r"""The distribution of φ = g(θ), with density :math:`\pi(\theta) / |g'(\theta)|`.

    Quantiles move with the scale; modes and highest-density regions do not. Everything is
    computed from θ. A value of φ that no double θ reaches (a logit above 36) counts as the end of
    the support, or is an error if more than 1e-7 of the probability lies that far out.

    Args:
        base (distribution): The density of θ.
        scale (str or Scale): "logit", "log", "odds", "square", "sqrt", "reciprocal", "arcsine"
            (arcsin √θ), or your own.

    >>> log_odds = lk.Transformed(lk.Beta(3, 2), "logit")
    >>> round(float(log_odds.scale.inverse(log_odds.mode())), 8)
    0.6
    """

    _fields = ("base", "scale")
    base: Continuous
    scale: Scale

    @quietly
    def __init__(self, base: object, scale: str | Scale) -> None:
        base = as_distribution(base, "base")
        if not isinstance(base, Continuous):
            raise TypeError(f"base must be a distribution with a density, but got {base!r}")
        base._single("Transformed")
        if not isinstance(scale, Scale):
            if not (isinstance(scale, str) and scale in SCALES):
                raise (ValueError if isinstance(scale, str) else TypeError)(
                    f"scale must be one of {list(SCALES)} or a Scale(forward, inverse, "
                    f"derivative), but got {scale!r}"
                )
            scale = SCALES[scale]
        self._set(base=base, scale=scale)
        self._check_scale()

    def _check_scale(self) -> None:
        """Try the three functions on points all over the support, and find the direction."""
        first, last = self.base._ends
        steps = np.array([0.1, 0.3, 0.7, 1.5, 4.0])
        if np.isfinite([first, last]).all():
            theta = first + (last - first) * steps / (1 + steps)
        else:
            theta = np.r_[first + steps, last - steps, steps, -steps]
            theta = np.unique(theta[(theta > first) & (theta < last)])
        g, h = self.scale.forward, 1e-6 * np.abs(theta)
        ends, slope = g(np.array([first, last], dtype=float)), self.scale.derivative(theta)
        if not (np.all(slope >= 0) or np.all(slope <= 0)) or np.isnan(g(theta)).any():
            ends = np.full(2, np.nan)
        if np.isnan(ends).any() or ends[0] == ends[1] or np.any((ends[1] - ends[0]) * slope < 0):
            raise ValueError(
                f"the scale {self.scale.name!r} must be defined and one-to-one on all of "
                f"{self.base.support}, the support of {self.base}"
            )
        if not np.allclose(self.scale.inverse(g(theta)), theta):
            raise ValueError(f"the inverse of the scale {self.scale.name!r} must undo forward")
        if not np.allclose((g(theta + h) - g(theta - h)) / (2 * h), slope, rtol=1e-3):
            raise ValueError(f"the derivative of {self.scale.name!r} must be that of forward")
        self._set(_ends=(ends.min(), ends.max()), _falls=bool(ends[0] > ends[1]))

    def __repr__(self) -> str:
        return f"Transformed({self.base!r}, {self.scale.name!r})"

    def _latex(self) -> str:
        return rf"{self.scale._latex()}(\theta),\ \theta \sim {self.base._latex()}"

    def _image(self, z: Numbers) -> Result:
        return self.scale.forward(z)

    def _preimage(self, x: Numbers) -> Result:
        return np.clip(self.scale.inverse(np.clip(x, *self._ends)), *self.base._ends)

    def _standard(self, x: Numbers) -> Result:
        (first, last), theta = self.base._ends, self._preimage(x)
        at_first, at_last = x <= self._ends[0], x >= self._ends[1]
        if self._falls:
            at_first, at_last = at_last, at_first
        self._require_resolved(theta, ~(at_first | at_last))
        return np.where(at_first, first, np.where(at_last, last, theta))

    def _require_resolved(self, theta: Numbers, inner: Numbers) -> None:
        """Refuse an inner point of an unbounded φ whose θ has been rounded to an end."""
        first, last = self.base._ends
        for end, tail, other in (first, self.base._cdf, last), (last, self.base._sf, first):
            is_rounded = np.any(inner & (theta == end)) and np.isinf(self._image(np.float64(end)))
            if is_rounded and tail(np.nextafter(end, other)) > 1e-7:
                raise ValueError(
                    f"this far out in {self}, double precision cannot tell θ from {end}"
                )

    def _log_stretch(self, theta: Numbers) -> Result:
        return np.log(np.abs(self.scale.derivative(theta)))

    @cached_property
    def _limits(self) -> list[float]:
        """The log density at the two ends of θ, where the formula may read 0 / 0."""
        limits = []
        for end, inward, image in zip(
            self.base._ends, (1, -1), self._ends[:: -1 if self._falls else 1], strict=True
        ):
            gaps = np.array([1e-13, 1e-15]) * abs(end) if end else np.array([1e-60, 1e-120])
            theta = end + inward * gaps if np.isfinite(end) else -inward * np.array([1e60, 1e120])
            near, nearer = self.base._logpdf(theta) - self._log_stretch(theta)
            limit = nearer if abs(nearer - near) < 1e-5 else np.inf if nearer > near else -np.inf
            limits.append(limit if np.isfinite(image) else -np.inf)
        return limits

    def _height(self, theta: Numbers) -> Result:
        """The log density of φ at g(θ)."""
        height = self.base._logpdf(theta) - self._log_stretch(theta)
        for end, limit in zip(self.base._ends, self._limits, strict=True):
            height = np.where(theta == end, limit, height)
        return np.where(np.isnan(height), -np.inf, height)

    def _slope(self, theta: Numbers) -> Result:
        """The derivative of ``_height``; that of the scale comes from a central difference."""
        first, last = self.base._ends
        room = np.minimum(np.minimum(theta - first, last - theta), 1 + np.abs(theta))
        left, right = theta - 1e-5 * room, theta + 1e-5 * room
        bend = (self._log_stretch(right) - self._log_stretch(left)) / (right - left)
        return self.base._score(theta) - bend

    def _score(self, x: Numbers) -> Result:
        return self._slope(self._standard(x)) / self.scale.derivative(self._standard(x))

    def _logpdf(self, x: Numbers) -> Result:
        inside = (x >= self._ends[0]) & (x <= self._ends[1])
        return np.where(inside, self._height(self._standard(x)), -np.inf)

    @quietly
    def quantile(self, p: ArrayLike) -> Result:
        """The smallest x in the support with P(φ ≤ x) ≥ p."""
        levels = check.probability(p, "p")
        theta = self.base._quantile(levels, self._falls)
        self._require_resolved(theta, (levels > 0) & (levels < 1))
        return super().quantile(p)

    @quietly
    def central_interval(self, level: float = 0.95) -> Interval:
        """The interval that leaves (1 − level) / 2 in each tail."""
        self._require_resolved(np.array(self.base.central_interval(level)), True)
        return super().central_interval(level)

    @cached_property
    def _landscape(self) -> Landscape:
        first, last = self.base._ends
        grid = self.base._grid()
        # Right beside an end, the difference in _slope has no digits left.
        room = np.minimum(grid - first, last - grid)
        grid = grid[room > np.maximum(1e-9 * np.abs(grid), 1e-100)]
        return Landscape(self.base, self._height, self._slope, grid)

    def _modes(self) -> list[float]:
        return sorted(self.scale.forward(self._landscape.modes()))

    def _hpd(self, level: float) -> Region:
        pieces = self._landscape.hpd(level)
        self._require_resolved(pieces, True)
        return Region(np.sort(self.scale.forward(pieces)).tolist())
