"""SciPy's distributions, accepted wherever one of ours is."""

from functools import cached_property
from typing import Any

import numpy as np

from lecturekit.distributions.base import Distribution
from lecturekit.distributions.continuous import Surveyed
from lecturekit.distributions.discrete import MAX_VALUES, Count, Discrete
from lecturekit.distributions.families import Beta, Gamma, InverseGamma, Normal, StudentT
from lecturekit.formatting import latex_name, show
from lecturekit.numerics.tabulation import subdivided
from lecturekit.validation import Numbers, Result

# What SciPy's newer classes, such as stats.Normal, call the methods of a frozen law.
_NEW_NAMES = {"sf": "ccdf", "ppf": "icdf", "isf": "iccdf", "var": "variance"}


class _FromSciPy(Distribution):
    """The formulas that SciPy's densities and its laws of counts share."""

    _fields = ("law",)
    _shape = ()
    law: Any

    def __init__(self, law: Any) -> None:
        self._set(law=law, _ends=tuple(map(float, law.support())))

    def _call(self, method: str, *x: Numbers) -> Result:
        return getattr(self.law, method if _is_frozen(self.law) else _NEW_NAMES[method])(*x)

    def __repr__(self) -> str:
        return _text(self.law)

    def _latex(self) -> str:
        return latex_name(repr(self))

    def _diverges(self, order: int) -> bool:
        """Whether a tail is too heavy for this moment, which SciPy may still evaluate."""
        logs = self._logpdf(np.outer([-1, 1], [1e30, 1e60, 1e90]))
        near, far = np.diff(logs).T / np.log(1e30)
        return bool(np.any((far > near - 1e-6) & (far > -order - 1 - 1e-9)))

    def _mean(self) -> Result:
        mean = np.inf if self._diverges(1) else self.law.mean()
        # SciPy calls some undefined means infinite, and some infinite ones undefined.
        return mean if np.isfinite(mean) else self._unbounded_mean()

    def _unbounded_mean(self) -> float:
        if np.isinf(self._ends).all():
            raise ValueError(f"{self} has no mean: its tails are too heavy")
        return sum(self._ends)

    def _var(self) -> Result:
        variance = np.inf if self._diverges(2) else self._call("var")
        return np.nan_to_num(variance, nan=np.inf, posinf=np.inf)

    def _sample(self, size: Any, rng: np.random.Generator) -> Result:
        if _is_frozen(self.law):
            return self.law.rvs(size=size, random_state=rng)
        return self.law.sample(size, rng=rng)

    def _to_scipy(self, stats: Any) -> Any:
        return self.law


class SciPyDensity(_FromSciPy, Surveyed):
    """A continuous law of ``scipy.stats``."""

    def _logpdf(self, x: Numbers) -> Result:
        # SciPy takes the log of this density, which underflows.
        if _is_frozen(self.law) and self.law.dist.name == "laplace":
            loc, scale = _parameters(self.law)
            return -np.abs(x - loc) / scale - np.log(2 * scale)
        return np.fmax(self.law.logpdf(x), -np.inf)

    def _cdf(self, x: Numbers) -> Result:
        return self.law.cdf(x)

    def _sf(self, x: Numbers) -> Result:
        return self._call("sf", x)

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        return self._call("isf" if upper else "ppf", p)

    @cached_property
    def _components(self) -> list["SciPyDensity"]:
        """Those of a ``stats.Mixture``, whose own quantiles may skip a peak."""
        return [SciPyDensity(law) for law in getattr(self.law, "components", ())]

    def _bulk(self) -> np.ndarray:
        return np.hstack([d._bulk() for d in self._components] or [super()._bulk()])

    def _grid(self, points: int = 321) -> np.ndarray:
        if _is_frozen(self.law) and hasattr(self.law.dist, "_hbins"):  # the bins of a histogram
            loc, scale = _parameters(self.law)
            return loc + scale * subdivided(self.law.dist._hbins, 4)
        return np.hstack([d._grid(points) for d in self._components] or [super()._grid(points)])


class SciPyCount(_FromSciPy, Count):
    """A law of ``scipy.stats`` on 0, 1, 2, ... without end."""

    def _log_mass(self, k: Numbers) -> Result:
        return self.law.logpmf(k)

    def _tail(self, k: Numbers, upper: bool) -> Result:
        # Without a formula, SciPy lists all values up to k, whatever memory that takes.
        formulas = vars(type(self.law.dist)) if _is_frozen(self.law) else {}
        has_formula = "_cdf" in formulas or (upper and "_sf" in formulas)
        if np.max(k, initial=0) > MAX_VALUES and not has_formula:
            raise ValueError(f"{self} has no formula for its tail, which is too long to sum")
        return self._call("sf", k) if upper else self.law.cdf(k)


def _is_frozen(law: object) -> bool:
    return hasattr(law, "dist")


def _text(law: Any) -> str:
    if not _is_frozen(law):
        return " ".join(str(law).split())
    named = [f"{key}={show(value)}" for key, value in law.kwds.items()]
    return f"stats.{law.dist.name}({', '.join([*map(show, law.args), *named])})"


def is_scipy(law: object) -> bool:
    """Whether this comes from ``scipy.stats``, which is too slow to import just for asking."""
    return any(kind.__module__.startswith("scipy.stats") for kind in type(law).__mro__)


def _parameters(law: Any) -> list[Any]:
    """The shapes, the location and the scale of a frozen density."""
    names = [*(law.dist.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = {"loc": 0, "scale": 1} | dict(zip(names, law.args, strict=False)) | law.kwds
    return [given[name] for name in names]


def _named_family(law: Any) -> Distribution | None:
    """The same law as one of our families, which is exact and may be conjugate."""
    from scipy import stats

    if not _is_frozen(law):
        return Normal(mu=law.mu, sigma=law.sigma) if isinstance(law, stats.Normal) else None
    *shapes, loc, scale = _parameters(law)
    for family, fits, ours in [
        (stats.norm, True, lambda: Normal(mu=loc, sigma=scale)),
        (stats.t, np.isfinite(shapes).all(), lambda: StudentT(df=shapes[0], mu=loc, sigma=scale)),
        (stats.beta, (loc, scale) == (0, 1), lambda: Beta(*shapes)),
        (stats.gamma, loc == 0, lambda: Gamma(shape=shapes[0], rate=1 / scale)),
        (stats.invgamma, loc == 0, lambda: InverseGamma(shape=shapes[0], scale=scale)),
    ]:
        if type(law.dist) is type(family) and fits:
            return ours()
    return None


def as_distribution(law: Any, name: str) -> Distribution:
    """One of our distributions as it is, and one of SciPy's as one of ours."""
    if isinstance(law, Distribution):
        return law
    if not is_scipy(law):
        raise TypeError(f"{name} must be a distribution of one number, but got {law!r}")
    if not _is_frozen(law) and getattr(law, "numargs", None) == 0:
        law = law()  # such as rv_histogram(...), which has no parameters to freeze
    if not hasattr(law, "support") or not (_is_frozen(law) or hasattr(law, "ccdf")):
        raise TypeError(
            f"{name} must be a frozen law of one number, as stats.norm(0, 1) or stats.t(3) is, but "
            f"got SciPy's {type(law).__name__}"
        )
    first, last = law.support()
    if np.ndim(first) or not first <= last:
        raise ValueError(f"{name} must be one law with valid parameters, but got {_text(law)}")
    if not any("discrete" in kind.__name__.lower() for kind in type(law).__mro__):
        if _text(law).startswith("stats.vonmises("):
            raise ValueError(f"{name} is periodic, and no law on the line; use stats.vonmises_line")
        return _named_family(law) or SciPyDensity(law)
    if _is_frozen(law) and hasattr(law.dist, "xk"):
        return Discrete(law.dist.xk + (first - law.dist.xk[0]), law.dist.pk)
    if last - first < 1e6:
        values = np.arange(first, last + 1)
        return Discrete(values, law.pmf(values))
    if first < 0 or first % 1:
        raise ValueError(f"{name} must be a count or have under a million values: {_text(law)}")
    return SciPyCount(law)
