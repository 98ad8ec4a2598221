"""What every distribution of one number can do.

A public method checks its arguments and calls the formula of the same name with an underscore,
which checks nothing and takes arrays. Only the package itself uses these:

- ``Family._of(a, b)`` makes a law from parameters that are known to be right, and may be arrays.
- ``_logpdf``, ``_cdf``, ``_sf``, ``_quantile``, ``_mean`` and ``_var`` are the law's formulas.
  ``_ends`` is its support, and ``_shape`` the shape of an array of laws.
- ``_expect(f)`` is E f(θ) for a function of arrays, by way of ``_integrate``.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.formatting import show
from lecturekit.immutable import Immutable
from lecturekit.intervals import Interval, require_ends
from lecturekit.numerics.bisection import first_true
from lecturekit.numerics.functions import Function, UserFunction
from lecturekit.numerics.integration import Integrand
from lecturekit.validation import Numbers, Result, Seed, plain, quietly

MAX_SHAPE = 1e13


class Distribution(Immutable, ABC):
    """A distribution of one number. All such distributions share these methods.

    >>> d = lk.Beta(2, 1)
    >>> round(d.pdf(0.5), 12), d.cdf(0.5), d.sf(0.5), d.quantile(0.25), d.mode()
    (1.0, 0.25, 0.75, 0.5, 1.0)
    """

    is_discrete: ClassVar[bool] = False
    _ends: tuple[Result, Result] = (0.0, math.inf)

    def _accept(self, **parameters: Numbers) -> None:
        check.same_shape(**parameters)
        self._set(**parameters)

    @classmethod
    def _of(cls, *parameters: Numbers) -> Self:
        """The distribution with these parameters, unchecked."""
        law = object.__new__(cls)
        law.__dict__.update(zip(cls._fields, map(plain, parameters), strict=True))
        return law

    @property
    def _shape(self) -> tuple[int, ...]:
        """The shape of the array of distributions; () for a single one."""
        shapes = [value.shape for value in self._values() if isinstance(value, np.ndarray)]
        return np.broadcast_shapes(*shapes) if shapes else ()

    def _single(self, purpose: str) -> None:
        if self._shape:
            raise ValueError(f"{purpose} takes one distribution, but {self} holds an array of them")

    def _require_resolved_shapes(self) -> None:
        """Refuse a law so narrow, or so wide, that doubles cannot tell its values apart."""
        for size in self._sizes():
            if not check.every(size <= MAX_SHAPE):
                raise ValueError(
                    f"{self} has a shape or a count above {MAX_SHAPE:g}, so only its mean and "
                    "variance can be computed; use a Normal with those"
                )

    def _sizes(self) -> list[Result]:
        return [getattr(self, name) for name in self._fields if name in ("a", "b", "shape", "n")]

    def _points(self, x: ArrayLike, name: str) -> Result:
        self._require_resolved_shapes()
        points = check.numbers(x, name, finite=False)
        if isinstance(points, float):
            return np.float64(points)
        check.same_shape(**{name: points, "parameters": np.broadcast_to(0, self._shape)})
        return points

    @abstractmethod
    def _logpdf(self, x: Numbers) -> Result: ...

    @abstractmethod
    def _cdf(self, x: Numbers) -> Result: ...

    @abstractmethod
    def _sf(self, x: Numbers) -> Result: ...

    @abstractmethod
    def _mean(self) -> Result: ...

    @abstractmethod
    def _var(self) -> Result: ...

    @abstractmethod
    def _modes(self) -> list[float]: ...

    @abstractmethod
    def _hpd(self, level: float) -> Any: ...

    @abstractmethod
    def _hpd_interval(self, level: float) -> Interval: ...

    @abstractmethod
    def _integrate(self, integrand: Integrand) -> np.ndarray:
        """Expectations, [function][law][column], with NaN for those that cannot be found."""

    @abstractmethod
    def _point_masses(self) -> tuple[np.ndarray, np.ndarray]:
        """Ascending values with probabilities, which give E f(θ) if f is smooth."""

    def _landmarks(self) -> np.ndarray:
        """A few points that show where the probability lies."""
        return self._quantile(np.array([1e-3, 0.03, 0.12, 0.3, 0.5, 0.7, 0.88, 0.97, 0.999]))

    @quietly
    def _expect(self, f: Callable[[np.ndarray], np.ndarray]) -> Result:
        """E f(θ). The result has the shape of the law, and then any axes that f adds."""
        added: list[int] = []

        def flat(theta: np.ndarray, _: np.ndarray) -> np.ndarray:
            values = np.asarray(f(theta))
            added[:] = values.shape[theta.ndim :]
            return values

        function, probe = Function(flat, f), not getattr(f, "is_smooth", False)
        result = self._integrate(Integrand(function, function.marks[None], probe))
        return self._known(result, "f").reshape((*self._shape, *added))[()]

    def _known(self, expectations: np.ndarray, name: str) -> np.ndarray:
        if np.isnan(expectations).any():
            raise ValueError(
                f"the expectation of {name} under {self} is infinite or undefined, or double "
                f"precision cannot resolve it; check that {name} gives a number all over "
                f"{self.support}, does not grow too fast towards its ends, and keeps its digits "
                "next to 0 (np.expm1 and np.log1p do)"
            )
        return expectations

    def _just_below(self, x: Numbers) -> Result:
        """A point at which the distribution function equals P(θ < x)."""
        return x

    def _prob(self, a: Numbers, b: Numbers) -> Result:
        a = self._just_below(a)
        below = self._cdf(a)
        # Subtract in the nearer tail, where the digits are.
        return np.maximum(np.where(below < 0.5, self._cdf(b) - below, self._sf(a) - self._sf(b)), 0)

    def _reaches(self, x: Numbers, p: Numbers, upper: bool) -> Result:
        """Whether x is at or beyond the point that leaves p in the lower (or upper) tail."""
        return self._sf(x) <= p if upper else self._cdf(x) >= p

    def _search(self, p: Numbers, upper: bool) -> Result:
        """The first x that ``_reaches`` p."""
        first, last = self._ends
        start = np.full(np.broadcast_shapes(np.shape(p), self._shape), np.nextafter(first, -np.inf))
        return first_true(lambda x: self._reaches(x, p, upper), start, last)

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        """The point that leaves p in the lower (or upper) tail."""
        (first, last), x = self._ends, self._search(p, upper)
        if check.every((p > 0) & (p < 1)):
            return x
        return np.where(p == (0 if upper else 1), last, np.where(p == upper, first, x))

    def _mode(self) -> Result:
        modes = self.modes()
        if len(modes) != 1:
            raise ValueError(f"{self} has {len(modes)} modes, {show(modes)}; modes() lists them")
        return modes[0]

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        return self._quantile(np.maximum(rng.random(size), 1e-300))

    def _misses(self, action: Numbers) -> tuple[Result, Result]:
        """E max(θ − action, 0) and E max(action − θ, 0), the two halves of a linear loss."""

        self._single("a linear loss")
        actions = np.reshape(action, (-1, 1))

        def both(theta: np.ndarray, rows: np.ndarray) -> np.ndarray:
            return np.maximum((theta[..., None] - actions[rows]) * [1, -1], 0)

        sums = self._integrate(Integrand(Function(both), actions, probe=False))
        # These are never undefined, so one that has no value is infinite.
        under, over = np.nan_to_num(sums[:, 0].T, nan=np.inf).reshape(2, *np.shape(action))
        return under, over

    @property
    def support(self) -> Interval:
        """The smallest closed interval of probability 1."""
        return Interval(*self._ends)

    @quietly
    def logpdf(self, x: ArrayLike) -> Result:
        """The logarithm of the density at ``x``; it does not underflow."""
        return plain(self._logpdf(self._points(x, "x")))

    @quietly
    def pdf(self, x: ArrayLike) -> Result:
        """The density at ``x``; for a discrete distribution, the probability of ``x``."""
        return plain(np.exp(self._logpdf(self._points(x, "x"))))

    @quietly
    def cdf(self, x: ArrayLike) -> Result:
        """P(θ ≤ x)."""
        return plain(self._cdf(self._points(x, "x")))

    @quietly
    def sf(self, x: ArrayLike) -> Result:
        """P(θ > x), accurate also where ``1 - cdf(x)`` rounds to 0."""
        return plain(self._sf(self._points(x, "x")))

    @quietly
    def prob(self, a: Numbers, b: Numbers) -> Result:
        """P(a ≤ θ ≤ b). The ends may be infinite."""
        require_ends(a, b)
        a, b = self._points(a, "a"), self._points(b, "b")
        check.same_shape(a=a, b=b)
        check.require(a <= b, a, "a", "not exceed b")
        return plain(self._prob(a, b))

    @quietly
    def quantile(self, p: ArrayLike) -> Result:
        """The smallest x in the support with P(θ ≤ x) ≥ p."""
        return plain(self._quantile(self._points(check.probability(p, "p"), "p")))

    def median(self) -> Result:
        """The quantile of ½."""
        return self.quantile(0.5)

    def _per_law(self, value: Numbers) -> Result:
        shape = self._shape
        return np.broadcast_to(value, shape).copy() if shape else float(value)

    @quietly
    def mean(self) -> Result:
        """E θ; ``inf`` if the tail is too heavy."""
        return self._per_law(self._mean())

    @quietly
    def var(self) -> Result:
        """E (θ − E θ)²; ``inf`` if the tail is too heavy."""
        return self._per_law(self._var())

    def std(self) -> Result:
        """The square root of the variance."""
        return self.var() ** 0.5

    @quietly
    def modes(self) -> list[float]:
        """All global maxima of the density, or all its poles. A flat density is an error."""
        self._single("modes()")
        return [float(mode) for mode in self._modes()]

    @quietly
    def mode(self) -> Result:
        """The maximum posterior density estimate; an error unless there is exactly one mode."""
        return self._per_law(self._mode())

    @quietly
    def central_interval(self, level: float = 0.95) -> Interval:
        """The interval that leaves (1 − level) / 2 in each tail."""
        self._require_resolved_shapes()
        tail = (1 - check.level(level)) / 2
        lower = self._quantile(tail)
        return Interval(lower, np.maximum(lower, self._quantile(tail, upper=True)))

    @quietly
    def hpd(self, level: float = 0.95) -> Any:
        """The smallest level set {θ : π(θ) ≥ c} whose probability reaches ``level``.

        A sequence of intervals; for a flat density, the central interval. For a discrete
        distribution, the values in the set in ascending order, with all ties.
        """
        self._single("hpd()")
        self._require_resolved_shapes()
        return self._hpd(check.level(level))

    @quietly
    def hpd_interval(self, level: float = 0.95) -> Interval:
        """The highest-density region as one interval; an error if it is in pieces."""
        self._require_resolved_shapes()
        return self._hpd_interval(check.level(level))

    @quietly
    def expect(self, f: Callable[[Numbers], Result]) -> Result:
        """E f(θ), for a function of arrays, or else of single numbers.

        An expectation that is undefined is an error, and an infinite one is ``inf`` or an error.
        """
        self._require_resolved_shapes()
        return plain(self._expect(UserFunction(f, "f")))

    @quietly
    def sample(self, size: Any, rng: Seed = None) -> np.ndarray:
        """``size`` independent draws; ``rng`` is a NumPy generator or a seed.

        For array parameters the result has the shape of ``size`` followed by theirs.
        """
        size = check.sample_size(size)
        shape = (*(size if isinstance(size, tuple) else (size,)), *self._shape)
        return self._sample(shape, np.random.default_rng(rng))

    def to_scipy(self) -> Any:
        """The same distribution as a frozen ``scipy.stats`` object."""
        from scipy import stats

        return self._to_scipy(stats)

    @abstractmethod
    def _to_scipy(self, stats: Any) -> Any: ...


class WithoutDensity(Distribution):
    """A distribution that has neither a density nor a mass function to speak of."""

    _instead: ClassVar[str]

    def _refuse(self) -> NoReturn:
        raise ValueError(f"{self} has no density, mode or HPD region; {self._instead}")

    def _logpdf(self, x: Numbers) -> NoReturn:
        self._refuse()

    def _modes(self) -> NoReturn:
        self._refuse()

    def _hpd(self, level: float) -> NoReturn:
        self._refuse()

    def _hpd_interval(self, level: float) -> Interval:
        self._refuse()

    def _to_scipy(self, stats: Any) -> NoReturn:
        self._refuse()
