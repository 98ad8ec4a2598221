"""Numbers as sliders and read-outs write them."""

import math
from collections.abc import Iterable

import numpy as np
from matplotlib.ticker import MaxNLocator

from lecturekit.intervals import Interval


def percent(chance: float) -> str:
    """Three digits, and more where those would make a doubtful thing look certain."""
    digits = 3 if not 0.999 < chance < 1 else 2 - int(np.log10(1 - chance) - 1e-9)
    return np.format_float_positional(100 * chance, digits, fractional=False, trim="-") + "%"


def decimals(size: float, figures: int = 3) -> int:
    """The decimal places that show a number of this size to so many significant figures."""
    return max(0, figures - 1 - math.floor(math.log10(size or 1)))


def rounded(value: float, figures: int = 12) -> float:
    """The value to so many significant figures; by default, without its rounding error."""
    return float(f"{value:.{figures}g}")


def round_values(low: float, high: float, count: int, space: Iterable[float]) -> np.ndarray:
    """At most about ``count`` round numbers that span low to high, strictly inside ``space``."""
    ticks = MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(low, high)
    lower, upper = space
    return np.array([x for x in map(rounded, ticks) if lower < x < upper])


def probabilities(names: Iterable[object], bounds: Interval, digits: int) -> dict[str, str]:
    """The read-out of each category's lower and upper probability."""
    each = zip(names, *bounds, strict=True)
    return {f"P({name})": f"[{low:.{digits}f}, {high:.{digits}f}]" for name, low, high in each}
