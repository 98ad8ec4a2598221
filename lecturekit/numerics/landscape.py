"""Modes and highest-density regions of a density with any number of peaks."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import scipy

from lecturekit.numerics.bisection import crossings
from lecturekit.validation import Result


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
        turns = crossings(slope, 0, grid[turn], grid[turn + 1])
        self.law, self.height = law, height
        self.candidates = np.r_[first, turns[rising[turn]], last]
        self.points = np.unique(np.r_[first, grid, turns, last])
        self.heights = height(self.points)
        self.is_flat = bool(np.all(np.isclose(self.heights, self.heights[0], rtol=0, atol=1e-11)))

    def modes(self) -> Result:
        """The highest of the peaks and the two ends."""
        highest = self.heights.argmax()
        is_top = np.isclose(self.heights, self.heights[highest], rtol=0, atol=1e-13)
        plateau = self.points[np.flatnonzero(is_top[:-1] & is_top[1:])[:, None] + np.arange(2)]
        if self.is_flat or np.diff(self.law._cdf(plateau)).sum() > 1e-3:
            raise ValueError("the density is flat at its top: no value there is the mode")
        tops = self.candidates[self.height(self.candidates) >= self.heights[highest] - 1e-8]
        if not tops.size:  # the top is at a jump, which only a close neighbour pins down
            around = self.points.take(highest + np.arange(-1, 2), mode="clip")
            is_outermost = highest in (1, len(self.points) - 2)
            if is_outermost or np.diff(self.law._cdf(around)).min() > 1e-9:
                raise ValueError(f"the mode of {self.law} is at a jump or too far out to be placed")
            tops = self.points[[highest]]
        # Rounding in the slope can split one peak into several with nothing between them.
        return tops[np.diff(self.law._cdf(tops), prepend=-1) > 1e-5]

    def above(self, water: float) -> np.ndarray:
        """The intervals on which the height exceeds ``water``, one per row."""
        dry = self.heights > water
        shore = np.flatnonzero(dry[:-1] != dry[1:])
        inner = crossings(self.height, water, *self.points[[shore, shore + 1]])
        ends = [self.points[:1][dry[:1]], inner, self.points[-1:][dry[-1:]]]
        return np.concatenate(ends).reshape(-1, 2)

    def hpd(self, level: float) -> np.ndarray:
        """Lower the water until the dry land has probability ``level``."""
        if self.is_flat:
            return np.array([self.law.central_interval(level)])

        above = cache(self.above)

        def surplus(water: float) -> float:
            return np.diff(self.law._cdf(above(water))).sum() - level

        # The survey's points on the dry land bracket the water line, with their wet neighbours.
        finite = self.heights[np.isfinite(self.heights)]
        levels = [finite.max() + 800, *np.unique(finite)[::-1], finite.min() - 800]
        low, high = (
            bisect_left(levels, level, hi=len(levels) - 1, key=partial(self._rough_mass, beyond))
            for beyond in (0, 1)
        )
        bracket = levels[low] - 1e-9, levels[max(high - 1, 0)] + 1e-9
        if surplus(bracket[0]) < 0 or surplus(bracket[1]) > 0:
            raise ValueError(f"double precision does not resolve the HPD region of level {level}")
        water = scipy.optimize.brentq(surplus, *bracket, xtol=1e-14, maxiter=500)
        # A plateau at the water line belongs to the region as a whole.
        return above(water if abs(surplus(water)) < 1e-7 else water - 1e-12 * (1 + abs(water)))

    def _rough_mass(self, beyond: int, water: float) -> float:
        """The probability of the runs of dry points, each extended by ``beyond`` points."""
        runs = np.flatnonzero(np.diff(self.heights > water, prepend=False, append=False))
        places = runs.reshape(-1, 2) + np.array([-beyond, beyond - 1])
        return np.diff(self.law._cdf(self.points.take(places, mode="clip"))).sum()
