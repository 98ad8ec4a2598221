"""A density that is known up to a constant: its peaks, its constant, and its tail probabilities."""

from collections.abc import Callable

import numpy as np

from lecturekit.numerics.axis import Axis
from lecturekit.numerics.functions import Function
from lecturekit.numerics.integration import MAX_DOUBT, Integrand, Quadrature, rule
from lecturekit.validation import Numbers

_MAX_PEAKS = 100


def subdivided(edges: np.ndarray, parts: int) -> np.ndarray:
    """The edges, with each gap cut into equal parts."""
    places = np.arange(parts * (len(edges) - 1) + 1) / parts
    return np.interp(places, np.arange(len(edges)), edges)


def find_peaks(
    log_density: Callable[[np.ndarray], np.ndarray], axis: Axis, grid: np.ndarray
) -> tuple[np.ndarray, float]:
    """A column (left, right) of θ around each peak of the density of z, and the greatest height.

    A peak may be far narrower than the cells of the ``grid`` of z, so each is zoomed in on.
    """

    def height(z: np.ndarray) -> np.ndarray:
        theta = axis.theta(z)
        return np.fmax(log_density(theta) + np.log(axis.stretch(theta)), -np.inf)

    heights = np.pad(height(grid), 1, constant_values=-np.inf)
    tops = np.flatnonzero((heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:]))
    if not tops.size:
        return np.zeros((2, 0)), -np.inf
    tops = tops[np.argsort(-heights[tops + 1])[:_MAX_PEAKS], None] + np.arange(3)
    z, heights = np.pad(grid, 1, mode="edge")[tops], heights[tops]
    each = np.arange(len(z))[:, None]
    for _ in range(12):
        steep = heights[:, 1] - heights[:, ::2].min(axis=1) > 2
        if not (steep & (heights[:, 1] + np.ptp(heights, axis=1) > heights.max() - 700)).any():
            break
        trials = np.array([subdivided(bracket, 8) for bracket in z])
        found = height(trials)
        best = 1 + found[:, 1:-1].argmax(axis=1)[:, None] + np.arange(-1, 2)
        z, heights = (
            np.where(steep[:, None], new[each, best], old)
            for new, old in [(trials, z), (found, heights)]
        )
    drop = np.clip(heights[:, 1] - heights[:, ::2].mean(axis=1), 1e-3, 1e3)
    spread = np.minimum(np.ptp(z, axis=1) / np.sqrt(8 * drop), 1)  # as if it were a normal curve
    bulk = axis.theta(z[:, 1] + np.outer([-1, 1], spread))
    return bulk[:, heights[:, 1] > heights.max() - 700], heights.max()


class Table:
    """The masses of a quadrature's panels, and the distribution function that they give."""

    def __init__(self, quadrature: Quadrature) -> None:
        self.quadrature, self.axis = quadrature, quadrature.axis
        # Narrow panels keep the digits of small tail probabilities.
        marks = self.axis.theta(subdivided(quadrature.edges, 3))
        one = Function(lambda theta, _: np.ones(theta.shape))
        panels = quadrature.panels(Integrand(one, marks[None], probe=False))
        order = np.argsort(panels.left)
        self.edges = np.append(panels.left[order], quadrature.edges[-1])
        outside = [quadrature.spilt_mass(side)[0] for side in (0, 1)]
        masses = np.r_[outside[0], panels.integral[order, 0, 0], outside[1]]
        self.total = masses.sum()
        # That mass is right only if the tilt has settled there, which a pole of its own has not.
        ends = self.axis.z(self.axis.inside)[:, None] + [[0, 1], [0, -1]]
        change = np.diff(quadrature.tilt(self.axis.theta(ends))) if quadrature.tilt else np.zeros(2)
        doubt = panels.doubt.sum() + np.fmin(np.abs(change).ravel(), 1) @ outside
        self.is_reliable = bool(doubt < MAX_DOUBT * self.total < np.inf)
        # The probability below each edge, and that above it.
        below, above = np.cumsum(masses)[:-1], np.cumsum(masses[::-1])[-2::-1]
        self.tails = np.array([below, above]) / self.total

    def _tail(self, z: np.ndarray, panel: np.ndarray, upper: bool) -> tuple[np.ndarray, np.ndarray]:
        """The tail probability of z, which lies in this panel, and the density of z there."""
        start = self.edges[panel + upper]
        points = start[..., None] + (z - start)[..., None] * rule().nodes
        density = self.quadrature.weights(self.axis.theta(points))[..., 0] / self.total
        part = density @ rule().weights * np.abs(z - start)
        tails = self.tails[int(upper)]
        return np.minimum(tails[panel + upper] + part, tails[panel + 1 - upper]), density[..., -1]

    def tail(self, theta: Numbers, upper: bool) -> np.ndarray:
        """P(θ ≤ theta), or P(θ > theta) if ``upper``."""
        z = np.clip(self.axis.z(np.asarray(theta)), self.edges[0], self.edges[-1])
        panel = np.minimum(np.searchsorted(self.edges, z, side="right"), len(self.edges) - 1) - 1
        inside = np.minimum(self._tail(z, panel, upper)[0], 1)
        is_outside = (theta <= self.axis.first) | (theta >= self.axis.last)
        return np.where(is_outside, (theta <= self.axis.first) == upper, inside)

    def quantile(self, p: Numbers, upper: bool) -> np.ndarray:
        """Newton's method for the logarithm of the tail, within the panel that holds the answer."""
        p, sign, tails = np.asarray(p), -1 if upper else 1, self.tails[int(upper)]
        panel = np.clip(np.searchsorted(sign * tails, sign * p) - 1, 0, len(tails) - 2)
        low, high = self.edges[panel], self.edges[panel + 1]
        share = np.nan_to_num((p - tails[panel]) / (tails[panel + 1] - tails[panel]))
        z, enough = low + (high - low) * np.clip(share, 0, 1), 1e-7 * (high - low)
        for _ in range(60):
            tail, density = self._tail(z, panel, upper)
            excess = sign * np.log(tail / p)
            low, high = np.where(excess < 0, z, low), np.where(excess < 0, high, z)
            target = z - excess * tail / density
            z, before = np.where((target >= low) & (target <= high), target, (low + high) / 2), z
            if np.all(np.abs(z - before) <= enough):
                break
        return self.axis.theta(z)
