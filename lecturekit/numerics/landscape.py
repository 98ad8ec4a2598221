"""Modes and highest-density regions of a density with any number of peaks."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import scipy

from lecturekit.numerics.bisection import first_true
from lecturekit.validation import Result, quietly


class Landscape:
    """A log density, surveyed at points between which it is monotone.

    Args:
        law (Continuous): Gives the probabilities.
        height, slope (callable): The log density, or any increasing function of it, and its
            derivative.
        grid (array): Points with at most one turning point between neighbours.
    """

    def __init__(self, law: Any, height: Callable, slope: Callable, grid: np.ndarray) -> None:
        first, last = law._ends
        grid = np.unique(grid[(grid > first) & (grid < last)])
        rising = slope(grid) > 0
        turn = np.flatnonzero(rising[:-1] != rising[1:])
        close = _closer(slope, grid[turn], grid[turn + 1])
        turns = first_true(lambda x: (slope(x) > 0) != rising[turn], *close)
        self.law, self.height = law, height
        self.candidates = np.r_[first, turns[rising[turn]], last]
        self.points = np.unique(np.r_[first, grid, turns, last])
        self.heights = height(self.points)
        self.is_flat = bool(np.all(np.isclose(self.heights, self.heights[0], rtol=0, atol=1e-11)))

    def modes(self) -> Result:
        """The highest of the peaks and the two ends."""
        if self.is_flat:
            raise ValueError("the density is flat: no value is a mode more than any other")
        heights = self.height(self.candidates)
        tops = self.candidates[heights >= heights.max() - 1e-8]
        # Rounding in the slope can split one peak into several with nothing between them.
        return tops[np.diff(self.law._cdf(tops), prepend=-1) > 1e-5]

    def above(self, water: float) -> np.ndarray:
        """The intervals on which the height is at least ``water``, one per row."""
        dry = self.heights >= water
        shore = np.flatnonzero(dry[:-1] != dry[1:])
        close = _closer(lambda x: self.height(x) - water, *self.points[[shore, shore + 1]])
        crossings = first_true(lambda x: (self.height(x) >= water) != dry[shore], *close)
        ends = [self.points[:1][dry[:1]], crossings, self.points[-1:][dry[-1:]]]
        return np.concatenate(ends).reshape(-1, 2)

    def hpd(self, level: float) -> np.ndarray:
        """Lower the water until the dry land has probability ``level``."""
        if self.is_flat:
            return np.array([self.law.central_interval(level)])

        above = cache(self.above)

        def surplus(water: float) -> float:
            return np.diff(self.law._cdf(above(water))).sum() - level

        # Counting each stretch at its lower end, then at its higher end, brackets the water line.
        masses = np.diff(self.law._cdf(self.points))
        finite = self.heights[np.isfinite(self.heights)]
        heights = np.clip(self.heights, finite.min() - 800, finite.max() + 800)
        bracket = []
        for pick, margin in (np.minimum, -1e-9), (np.maximum, 1e-9):
            stretch = pick(heights[:-1], heights[1:])
            order = np.argsort(-stretch)
            reached = np.searchsorted(np.cumsum(masses[order])[:-1], level)
            bracket.append(stretch[order[reached]] + margin)
        if surplus(bracket[0]) < 0 or surplus(bracket[1]) > 0:
            raise ValueError(f"double precision does not resolve the HPD region of level {level}")
        return above(scipy.optimize.brentq(surplus, *bracket, xtol=1e-14, maxiter=500))


@quietly
def _closer(f: Callable, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Tight brackets of the roots of f where the secant method finds them, and else the same."""
    ends = np.array([left, right])
    (old, x), (f_old, f_x) = ends, f(ends)
    for _ in range(6):
        guess = x - f_x * (x - old) / (f_x - f_old)
        old, f_old, x = x, f_x, np.where((guess > left) & (guess < right), guess, x)
        f_x = f(x)
    tight = np.clip([x - 1e-13 * np.abs(x), x + 1e-13 * np.abs(x)], left, right)
    return np.where(np.sign(f(tight)).prod(axis=0) < 0, tight, ends)
