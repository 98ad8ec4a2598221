"""A distribution that is known through draws from it."""

import math
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.distributions.base import WithoutDensity
from lecturekit.distributions.discrete import TIE, Discrete
from lecturekit.formatting import show
from lecturekit.intervals import Interval
from lecturekit.validation import Numbers, Result

_BLOCK = 2**15


class Draws(WithoutDensity, Discrete):
    """Draws of one number from a sampler, as a distribution that gives each draw its weight.

    Means, probabilities, quantiles and losses are those of the draws, and carry their Monte Carlo
    error. ``hpd_interval`` is the shortest interval between two draws that holds the level. Draws
    have no density and no mode.

    Args:
        x (array): One list of draws, or chains × draws, such as ``idata.posterior["mu"]`` from
            PyMC.
        weights (array, optional): One for each draw, as in importance sampling. They need not sum
            to 1.

    Attributes:
        values, probs (array): The draws in one row, and their weights divided by the sum.

    >>> d = lk.Draws([1, 2, 2, 2.5, 3, 3.2, 4, 7, 9, 30])
    >>> d.median(), d.hpd_interval(0.6)
    (3.0, [2, 4])
    >>> lk.Draws([1, 2, 10], weights=[2, 1, 1]).mean()
    3.5
    """

    _instead = "use prob(a, b), hpd_interval() or lk.plot.density"
    _is_even = False  # whether all draws are known to have the same weight

    @check.quietly
    def __init__(self, x: ArrayLike, weights: ArrayLike | None = None) -> None:
        values = _chains(x, "x")
        if weights is None:
            probs = np.full(values.size, 1 / values.size)
            self._set(_is_even=True)
        else:
            given = _chains(labels.beside(x, weights, "weights"), "weights")
            if given.size != values.size or (given.ndim > 1 and given.shape != values.shape):
                raise ValueError(
                    f"weights must have one entry for each draw, in the shape {values.shape}, but "
                    f"has the shape {given.shape}"
                )
            rule = "be 0 or more, and not all 0 (for log weights w, give np.exp(w - w.max()))"
            check.require((given >= 0) & given.any(), given, "weights", rule)
            probs = given.ravel() / given.max()
            probs /= probs.sum()
        self._set(values=values.ravel(), probs=check.frozen(probs), _log_probs=np.log(probs))

    @property
    def effective_size(self) -> float:
        """(Σ w)² / Σ w²: what the weights leave of the number of draws.

        It does not allow for the correlation between the draws of a Markov chain.
        """
        return float(1 / (self.probs @ self.probs))

    # Without weights, NumPy has quicker ways than the general sums.

    def _atoms(self) -> tuple[np.ndarray, np.ndarray]:
        return (np.sort(self.values), self.probs) if self._is_even else super()._atoms()

    def _mean(self) -> Result:
        return self.values.sum() / len(self.values) if self._is_even else super()._mean()

    def _var(self) -> Result:
        if not self._is_even:
            return super()._var()
        count, mean = len(self.values), self._mean()
        # Blocks stay in the processor's cache.
        blocks = (self.values[start : start + _BLOCK] - mean for start in range(0, count, _BLOCK))
        return sum(gaps @ gaps for gaps in blocks) / count

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        if upper or np.ndim(p) or not self._is_even or "_table" in vars(self):
            return super()._quantile(p, upper)
        place = max(math.ceil(p * (1 - TIE) * len(self.values)) - 1, 0)
        return np.partition(self.values, place)[place]  # one quantile needs no sorting

    def __repr__(self) -> str:
        return f"Draws({len(self.values):,} draws with mean {show(self.mean(), 4)})"

    def _latex(self) -> str:
        return rf"\text{{{self!r}}}"

    @check.quietly
    def _hpd_interval(self, level: float) -> Interval:
        values, before, _ = self._table
        last = np.searchsorted(before[1:], before[:-1] + level * (1 - 1000 * TIE))
        first = np.flatnonzero(last < len(values))
        best = first[np.argmin(values[last[first]] - values[first])]
        return Interval(values[best], values[last[best]])

    def entropy(self) -> NoReturn:
        """Draws have none; this is an error."""
        self._refuse()


def _chains(x: ArrayLike, name: str) -> np.ndarray:
    """The draws of one number. Those of several must not be pooled."""
    dims = getattr(x, "dims", None)
    if isinstance(dims, tuple) and {"chain", "draw", "sample"}.intersection(dims):
        if others := set(dims) - {"chain", "draw", "sample"}:
            raise ValueError(
                f"{name} must hold draws of one number, but also has the dimension "
                f"{min(others)!r}; pick one with .sel() or .isel()"
            )
        return np.atleast_1d(check.numbers(x.transpose(*sorted(dims)).values, name))  # type: ignore[union-attr]
    if hasattr(x, "iloc"):
        return _not_empty((labels.observations if name == "x" else check.vector)(x, name), name)
    array = np.atleast_1d(check.numbers(x, name))
    if array.ndim > 2 or (array.ndim == 2 and 1 < array.shape[1] < len(array)):
        raise ValueError(
            f"{name} must hold draws of one number, as a list or as chains × draws, but has the "
            f"shape {array.shape}; pick one parameter, or transpose draws × chains"
        )
    return _not_empty(array, name)


def _not_empty(array: np.ndarray, name: str) -> np.ndarray:
    if not array.size:
        raise ValueError(f"{name} must hold at least one draw, but is empty")
    return array
