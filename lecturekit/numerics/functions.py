"""A user's function of θ, made fit for arrays."""

import dis
import math
from collections.abc import Callable
from types import CodeType
from typing import Any

import numpy as np

from lecturekit.numerics.marks import MAX_NUMBERS, contents, switches
from lecturekit.validation import Numbers

_SPOT_CHECKS = 12


class Function:
    """A function of arrays, and what is known about where it may jump or peak.

    ``Function(g, f1, f2)`` is an array function g that is computed from the functions f1 and f2,
    and inherits their marks.

    Attributes:
        marks (array): Values of θ that the integrator must look at.
        size (float): The largest number that it mentions.
        is_smooth (bool): Whether it is known to have no spike away from those.
    """

    marks: np.ndarray
    is_smooth = False

    def __init__(self, on_arrays: Callable[..., Any], *sources: Callable[..., Any]) -> None:
        self._call = on_arrays
        self._sources = [f for f in sources if isinstance(f, Function)]
        self.marks = np.unique(np.concatenate([[0.0], *(f.marks for f in self._sources)]))
        self.size: float = max((f.size for f in self._sources), default=0.0)

    def __call__(self, *arrays: Numbers) -> np.ndarray:
        return self._call(*arrays)

    @property
    def is_quick(self) -> bool:
        """Whether it runs at NumPy's speed, as far as its calls so far have shown."""
        return all(f.is_quick for f in self._sources)


def smooth(f: Callable[[np.ndarray], np.ndarray]) -> Function:
    """An array function of our own, in which the integrator need not look for spikes."""
    function = Function(f)
    function.is_smooth = True
    return function


class UserFunction(Function):
    """What a user wrote: for arrays, or else for single numbers, or a constant.

    Where it overflows or is undefined the result is NaN, so an infinite result is a meant one.
    ``name`` is for errors, and a loss gets θ and the action by keyword.
    """

    def __init__(self, f: Callable[..., Any], name: str, is_loss: bool = False) -> None:
        if not callable(f):
            raise TypeError(f"{name} must be a function such as lambda theta: theta**2, not {f!r}")
        self._apply, self._name = f, name
        if is_loss:
            self._apply = lambda theta, action: f(theta=theta, action=action)
        self._takes_arrays: bool | None = None
        found = dict.fromkeys(contents(f))
        numbers = [x for x in found if isinstance(x, float) and x][:MAX_NUMBERS]
        operations = b"".join(x.co_code[::2] for x in found if isinstance(x, CodeType))
        self.size = max(map(abs, numbers), default=0.0)
        self.compares = dis.opmap["COMPARE_OP"] in operations
        # True + True is 2 for Python's numbers only, and ~True is False for NumPy's only.
        self._singles = list if dis.opmap["UNARY_INVERT"] in operations else np.ndarray.tolist
        marks = [0.0, *numbers]
        if not is_loss:  # a loss's numbers are combined with the action instead
            marks += [-x for x in numbers] + switches(f, numbers if self.compares else [])
        self.marks = np.unique(marks)

    @property
    def is_quick(self) -> bool:
        return self._takes_arrays is not False

    def __call__(self, *arrays: Numbers) -> np.ndarray:
        shape = np.broadcast(*arrays).shape
        flat = [np.full(shape, array, dtype=float).ravel() for array in arrays]
        if self._takes_arrays is not False:
            values = self._all_at_once(flat)
            if values is not None and (self._takes_arrays or self._agrees(values, flat)):
                # A few points prove too little: `if theta > 0` accepts an array of one.
                self._takes_arrays = self._takes_arrays or len(values) >= _SPOT_CHECKS or None
                return values.reshape(shape)
            self._takes_arrays = False
        return self._one_by_one(flat).reshape(shape)

    def _all_at_once(self, flat: list[np.ndarray]) -> np.ndarray | None:
        accidents: list[str] = []
        with np.errstate(
            all="ignore", over="call", divide="call", call=lambda kind, _: accidents.append(kind)
        ):
            try:
                result = np.asarray(self._apply(*(array.copy() for array in flat)))
                if not result.ndim:  # a constant needs no θ; `theta in interval` is no constant
                    self._apply(*[None] * len(flat))
                values = np.full(len(flat[0]), result.astype(float, casting="same_kind"))
            except Exception:  # a real mistake shows again on a single number
                return None
        return np.where(np.isinf(values), np.nan, values) if accidents else values

    def _agrees(self, values: np.ndarray, flat: list[np.ndarray]) -> bool:
        """``np.max(theta)`` and ``(theta > 1) + (theta > 2)`` run on arrays, and mean otherwise."""
        places = [np.arange(len(values))]
        if self.compares:  # a sum of conditions goes wrong only where it gives 1
            places.append(np.flatnonzero(values == 1)[::-1])
        spots = np.concatenate([some[:: max(1, len(some) // _SPOT_CHECKS)] for some in places])
        try:
            single = self._one_by_one([array[spots] for array in flat])
        except (AttributeError, TypeError):  # written for arrays alone
            return np.ndim(self._apply(*(array.copy() for array in flat))) == 1
        return not np.any(np.abs(single - values[spots]) > 1e-9 * np.abs(single) + 1e-14)

    def _one_by_one(self, flat: list[np.ndarray]) -> np.ndarray:
        results: list[Any] = []
        pending = map(self._apply, *map(self._singles, flat))
        with np.errstate(over="raise", divide="raise", invalid="ignore"):
            while len(results) < len(flat[0]):
                try:
                    results.extend(pending)
                except (ArithmeticError, IndexError, ValueError):  # such as math.log(0); go on
                    results.append(math.nan)
                except TypeError:  # math.comb(n, k) and costs[k] want a count as an int
                    if flat[0].dtype == int or np.any(flat[0] % 1) or abs(flat[0]).max() > 1e15:
                        raise
                    return self._one_by_one([flat[0].astype(int), *flat[1:]])
        return self._as_floats(results)

    def _as_floats(self, results: list[Any]) -> np.ndarray:
        for kind in set(map(type, results)):
            example: Any = next(result for result in results if type(result) is kind)
            if kind is complex:  # Python's answer to the root of a negative number
                results = [math.nan if type(result) is kind else result for result in results]
            elif not hasattr(kind, "__float__") or np.ndim(example):
                raise TypeError(f"{self._name} must give one number, but gave {example!r}")
        return np.array(results, dtype=float)
