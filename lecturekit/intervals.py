"""Intervals and unions of intervals."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NoReturn, Self

import numpy as np

from lecturekit import validation as check
from lecturekit.formatting import show, typeset
from lecturekit.immutable import Immutable
from lecturekit.validation import Numbers, Result


class Interval(Immutable, tuple[Any, Any]):
    """The closed interval from ``lower`` to ``upper``.

    It unpacks into its two ends, and ``in`` means between them. A number can scale or shift it,
    and ``pandas.DataFrame`` makes a list of Intervals into the columns ``lower`` and ``upper``.

    Args:
        lower, upper (float or array): The ends, which may be infinite. Arrays give one interval per
            entry, such as a band.

    >>> i = lk.Interval(11 / 3, 4)
    >>> i, 3.9 in i, f"{i:.2f}"
    ([3.667, 4], True, '[3.67, 4.00]')
    >>> 100 * (1 - lk.Interval(0.125, 0.5))
    [50, 87.5]
    """

    _fields = ("lower", "upper")
    lower: Result
    upper: Result

    __array_priority__ = -1  # NumPy's scalars leave arithmetic to this class; its arrays see a pair

    def __new__(cls, lower: Numbers, upper: Numbers) -> Self:
        lower = check.numbers(lower, "lower", finite=False)
        upper = check.numbers(upper, "upper", finite=False)
        if not (isinstance(lower, float) and isinstance(upper, float)):
            check.same_shape(lower=lower, upper=upper)
            lower, upper = (check.frozen(end) for end in np.broadcast_arrays(lower, upper))
        if not check.every(lower <= upper):
            check.require(lower <= upper, lower, "lower", f"not exceed upper = {show(upper, 15)}")
        self = tuple.__new__(cls, (lower, upper))  # pandas takes column names from a named tuple
        self._set(lower=lower, upper=upper)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self)

    @property
    @check.quietly
    def width(self) -> Result:
        """The upper end less the lower end."""
        return check.plain(np.where(self.lower == self.upper, 0.0, self.upper - self.lower))

    @check.quietly
    def _moved(self, move: Callable[[Numbers, float], Result], by: Any) -> "Interval":
        """The image under a monotone map that involves the number ``by``."""
        if isinstance(by, np.ndarray) and by.ndim:
            return NotImplemented  # type: ignore[no-any-return]
        if isinstance(by, Sequence):
            raise TypeError(f"an Interval can be scaled or shifted by a number, but got {by!r}")
        by = check.number(by, "the number that scales or shifts an Interval")
        ends = move(self.lower, by), move(self.upper, by)
        return Interval(np.minimum(*ends) + 0.0, np.maximum(*ends) + 0.0)

    def __add__(self, shift: Any) -> "Interval":
        return self._moved(np.add, shift)

    def __sub__(self, shift: Any) -> "Interval":
        return self._moved(np.subtract, shift)

    def __rsub__(self, shift: Any) -> "Interval":
        return -self + shift

    def __mul__(self, factor: Any) -> "Interval":
        return self._moved(lambda end, by: by * (end if by else np.sign(end)), factor)  # 0 · inf

    def __truediv__(self, divisor: Any) -> "Interval":
        if np.ndim(divisor) == 0 and divisor == 0:
            raise ZeroDivisionError("an Interval cannot be divided by 0")
        return self._moved(np.divide, divisor)

    def __neg__(self) -> "Interval":
        return self * -1

    __radd__, __rmul__ = __add__, __mul__

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError("Intervals have no order; compare their .lower or .upper")

    __le__ = __gt__ = __ge__ = __lt__

    def __contains__(self, x: object) -> bool:
        first, last = x if isinstance(x, Interval) else [check.numbers(x, "x", finite=False)] * 2
        return check.every((self.lower <= first) & (last <= self.upper))

    def __format__(self, spec: str) -> str:
        if not spec:
            return repr(self)
        if np.ndim(self.lower):
            return f"[{', '.join(format(Interval(*e), spec) for e in zip(*self, strict=True))}]"
        return f"[{self.lower:{spec}}, {self.upper:{spec}}]"

    def __repr__(self) -> str:
        if np.ndim(self.lower):
            return f"Interval(lower={show(self.lower, 4)}, upper={show(self.upper, 4)})"
        digits, size = 4, max(abs(self.lower), abs(self.upper))
        if 1e-12 * size < self.width < math.inf:  # enough digits to show two of the width
            digits = max(digits, 2 + math.ceil(math.log10(size / self.width)))
        return f"[{show(self.lower, digits)}, {show(self.upper, digits)}]"

    def _latex(self) -> str:
        return super()._latex() if np.ndim(self.lower) else typeset(repr(self))


class Region(Immutable, Sequence[Interval]):
    """A union of intervals: a sequence of its pieces, from left to right.

    Args:
        intervals (sequence of Interval or of pairs): Pieces that do not overlap.

    >>> region = lk.Beta(0.5, 0.5).hpd(0.9)
    >>> region, len(region), 0.5 in region
    ([0, 0.4218] ∪ [0.5782, 1], 2, False)
    """

    _fields = ("intervals",)
    intervals: tuple[Interval, ...]

    def __init__(self, intervals: Iterable[Sequence[float]]) -> None:
        pieces = sorted((Interval(*piece) for piece in intervals), key=tuple)
        for left, right in pairwise(pieces):
            if left.upper > right.lower:
                raise ValueError(f"intervals must not overlap, but got {left} and {right}")
        self._set(intervals=tuple(pieces))

    @property
    def width(self) -> float:
        """The total length of the pieces."""
        return math.fsum(piece.width for piece in self)

    def __len__(self) -> int:
        return len(self.intervals)

    def __getitem__(self, index: Any) -> Any:
        return self.intervals[index]

    def __contains__(self, x: object) -> bool:
        return any(x in piece for piece in self)

    def __format__(self, spec: str) -> str:
        return " ∪ ".join(format(piece, spec) for piece in self) or "∅"

    def __repr__(self) -> str:
        return format(self)

    def _latex(self) -> str:
        return typeset(repr(self))


def require_ends(a: object, b: object) -> None:
    """Refuse the pieces of a region, as in ``prob(*region)``, where two ends are meant."""
    if isinstance(a, Interval | Region) or isinstance(b, Interval | Region):
        raise TypeError(
            f"a and b must be the two ends of one interval, but got {a} and {b}; for a region in "
            "pieces, add up prob(*piece) over them"
        )
