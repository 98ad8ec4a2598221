"""Many roots at once: among whole numbers, among all doubles, and of a smooth function."""

from collections.abc import Callable

import numpy as np

from lecturekit.validation import Numbers, Result, every, quietly

Condition = Callable[[np.ndarray], np.ndarray]
_SIGN = np.uint64(1 << 63)


def _rank(x: Numbers) -> np.ndarray:
    """The place of x in the ordered list of all doubles."""
    bits = np.asarray(x, dtype=float).view(np.uint64)
    return np.where(bits >= _SIGN, ~bits, bits | _SIGN)


def _double(rank: np.ndarray) -> np.ndarray:
    return np.where(rank >= _SIGN, rank ^ _SIGN, ~rank).view(float)


def first_whole(holds: Condition, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """The smallest integer above ``low`` at which ``holds`` turns true, or else ``high``.

    This is bisection, but each round tries several points at once, stacked along a new first axis.
    """
    while (widest := (high - low).max(initial=0)) > 1:
        parts = int(min(widest, 64, max(2, 512 // low.size)))
        multiples = np.arange(1, parts, dtype=low.dtype).reshape(-1, *[1] * low.ndim)
        step = (high - low + (parts - 1)) // parts
        fails = ~holds(np.minimum(low + step * multiples, high))
        low = np.minimum(low + step * fails.cumprod(axis=0).sum(axis=0, dtype=low.dtype), high)
        high = np.minimum(low + step, high)
    return high


def first_true(holds: Condition, lower: Numbers, upper: Numbers) -> Result:
    """The same among the doubles. It is exact at every scale, and the ends may be infinite."""
    low, high = np.broadcast_arrays(_rank(lower), _rank(upper))
    return _double(first_whole(lambda rank: holds(_double(rank)), low, high)) + 0.0


@quietly
def crossings(f: Callable, level: float, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Where f passes the level: by the secant method, and by bisection if that falls short."""
    (old, x), (f_old, f_x) = (left, right), f(np.array([left, right]))
    starts_above = f_old > level
    for _ in range(7):
        guess = x - (f_x - level) * (x - old) / (f_x - f_old)
        old, f_old, x = x, f_x, np.where((guess > left) & (guess < right), guess, x)
        if every(abs(x - old) <= 1e-14 * abs(x)):
            break
        f_x = f(x)
    tight = np.clip([x - 1e-13 * abs(x), x + 1e-13 * abs(x)], left, right)
    is_found = np.not_equal(*(f(tight) > level))
    if every(is_found):
        return x
    left, right = np.where(is_found, tight, [left, right])
    return first_true(lambda x: (f(x) > level) != starts_above, left, right)
