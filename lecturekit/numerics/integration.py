"""The integrator: expectations of many functions under many densities at once.

The functions are evaluated once, on panels that cover all the densities, and each density is a
row of weights. A panel is split until a polynomial describes the integrand on it. The rule is
Gauss-Lobatto's, which looks at both ends of a panel, so no jump hides beside an edge.
"""

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.polynomial import legendre

from lecturekit.numerics.axis import Axis
from lecturekit.numerics.functions import Function
from lecturekit.validation import Numbers, Result

_DEGREE = 16
_PARTS = 8  # into which a panel is split
_TOLERANCE = 1e-9  # for each panel, relative to E |f|
MAX_DOUBT = 1e-6  # a result whose error may be larger is not given
_NO_MASS = 1e-15  # f need not be defined where there is less probability than this
_UNDERFLOW = -650.0  # smaller log weights count as 0: doubles near their limit are slow
_MANY_STEPS = 500  # panels; it takes about 40 to close in on one jump
_MAX_CELLS = 1_000_000  # panels times densities, in one round


class Rule(NamedTuple):
    nodes: np.ndarray  # in (0, 1)
    weights: np.ndarray
    coefficients: np.ndarray  # turns values at the nodes into a Legendre series


@cache
def rule() -> Rule:
    top = legendre.Legendre.basis(_DEGREE)
    x = np.r_[-1, top.deriv().roots(), 1]
    # The outer nodes lie just inside, so a jump at an edge is seen from the panel's own side.
    x *= 1 - 2e-10 * (np.abs(x) == 1)
    coefficients = np.linalg.inv(legendre.legvander(x, _DEGREE))
    return Rule((x + 1) / 2, coefficients[0], coefficients)


@cache
def _probes(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Evenly spaced points of a panel, and the matrix that interpolates there from the nodes."""
    places = (np.arange(count) + 0.5) / count
    return places, legendre.legvander(2 * places - 1, _DEGREE) @ rule().coefficients


def gauss_rule(values: np.ndarray, probs: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """``count`` point masses with the same first 2 · count − 1 moments as these (Golub–Welsch)."""
    centre = values[probs.argmax()]
    reach = np.abs(values - centre).max() or 1.0
    x = (values - centre) / reach
    basis = np.linalg.qr(np.sqrt(probs)[:, None] * legendre.legvander(x, count - 1)).Q
    nodes, vectors = np.linalg.eigh(basis.T @ (x[:, None] * basis))
    return centre + reach * nodes, probs.sum() * vectors[0] ** 2


class Density(Protocol):
    """One density, or a flat array of them."""

    def _logpdf(self, x: Numbers) -> Result: ...

    def _prob(self, a: Numbers, b: Numbers) -> Result: ...


class Integrand(NamedTuple):
    """Some functions of θ, each of which gets panels of its own.

    ``f(theta, rows)`` evaluates function ``rows[i, 0]`` at the points ``theta[i]``. It may add an
    axis of columns, which share panels. ``marks`` has a row of edges for each function.
    """

    f: Function
    marks: np.ndarray
    probe: bool = True  # whether to look for spikes between the nodes


class Panels(NamedTuple):
    """Stretches of z. ``integral`` and ``doubt`` are indexed [panel][density][column]."""

    left: np.ndarray
    width: np.ndarray
    row: np.ndarray
    integral: np.ndarray
    size: np.ndarray  # the integral of the absolute value
    doubt: np.ndarray


class Quadrature:
    """Integrals with respect to ``density``, times ``exp(tilt(θ))`` if that is given.

    ``bulk`` has a column (left, right) for each peak, about two standard deviations apart.
    """

    def __init__(
        self,
        density: Density,
        ends: tuple[float, float],
        bulk: np.ndarray,
        tilt: Callable[[np.ndarray], np.ndarray] | None = None,
    ) -> None:
        self.density, self.tilt, self.axis = density, tilt, Axis(*ends, bulk)
        edges = self.axis.edges(bulk)
        alive = np.flatnonzero((self.log_weights(self.axis.theta(edges)) > _UNDERFLOW).any(axis=-1))
        first, last = alive[[0, -1]] if alive.size else (0, len(edges))
        self.edges = edges[max(first - 1, 0) : last + 2]
        # Probability may lie between the last double and an end of the support.
        self._spills = [first == 0 or not alive.size, last >= len(edges) - 1]

    def normalised(self, total: float) -> "Quadrature":
        """The same, with the weights divided by ``total``."""
        scaled, tilt = copy(self), self.tilt or np.zeros_like
        scaled.tilt = lambda theta: tilt(theta) - np.log(total)
        return scaled

    def log_weights(self, theta: np.ndarray, tilted: bool = True) -> np.ndarray:
        """The log densities of z, along a new last axis."""
        common = np.log(self.axis.stretch(theta))
        if self.tilt and tilted:
            common = common + self.tilt(theta)
        return self.density._logpdf(theta[..., None]) + common[..., None]

    def weights(self, theta: np.ndarray, tilted: bool = True) -> np.ndarray:
        logs = self.log_weights(theta, tilted)
        return np.exp(logs, out=np.zeros(logs.shape), where=logs > _UNDERFLOW)

    def point_masses(self) -> tuple[np.ndarray, np.ndarray]:
        """The nodes and weights of the first panels: enough for one density and a smooth f."""
        width = np.diff(self.edges)[:, None]
        theta = self.axis.theta(self.edges[:-1, None] + width * rule().nodes)
        return theta.ravel(), (self.weights(theta)[..., 0] * width * rule().weights).ravel()

    def integrate(self, integrand: Integrand) -> np.ndarray:
        """The integrals, [function][density][column]; NaN for those that cannot be found."""
        panels, count = self.panels(integrand), len(integrand.marks)
        total, size, doubt = (_by_row(part, panels.row, count) for part in panels[3:])
        for side in np.flatnonzero(self._spills).tolist():
            spilt, unsure = self._spill(integrand.f, side, count)
            total, size, doubt = total + spilt, size + np.abs(spilt), doubt + unsure
        doubt = doubt + size * self._mass_lost_to_rounding(panels)
        return np.where((doubt <= MAX_DOUBT * size + 1e-250) | np.isinf(total), total, np.nan)

    def _mass_lost_to_rounding(self, panels: Panels) -> Numbers:
        """Next to 0, doubles turn (1 − exp(−θ)) / θ into steps, and within those into plain 0."""
        is_split = panels.width < 1e-3
        if is_split.sum() < _MANY_STEPS:
            return 0.0
        reach = min(1, np.abs(self.axis.theta(self.edges)).max())
        distance = np.abs(self.axis.theta(panels.left))
        is_step = is_split & (distance < 1e-6 * reach)
        if np.bincount(panels.row[is_step], minlength=1).max() < _MANY_STEPS:
            return 0.0
        nearest = np.quantile(distance[is_step], 0.2)  # past any stray jump, as where θ² underflows
        return np.reshape(self.density._prob(-nearest, nearest), (-1, 1))

    def spilt_mass(self, side: int) -> np.ndarray:
        """The mass beyond the outermost double, at the lower (0) or the upper (1) end."""
        edge, end = self.axis.inside[side], (self.axis.first, self.axis.last)[side]
        log_mass = np.log(np.atleast_1d(self.density._prob(*np.sort([edge, end]))))
        return np.nan_to_num(np.exp(log_mass + (self.tilt(np.asarray(edge)) if self.tilt else 0)))

    def _spill(self, f: Function, side: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        """That mass counts as if it lay on that double, which is right if f has settled there."""
        theta = self.axis.theta(self.edges[-side] + np.array([0, 1 - 2 * side]))
        values = _evaluate(f, np.tile(theta, (count, 1)), np.arange(count))
        mass = self.spilt_mass(side)[:, None]
        known = np.isfinite(values).all(axis=1, keepdims=True)
        outer, inner = np.where(known, values[:, :1], 0), np.where(known, values[:, 1:], 0)
        return mass * outer, np.where(known | (mass < _NO_MASS), mass * abs(outer - inner), np.inf)

    def panels(self, integrand: Integrand) -> Panels:
        """Split the panels until the integrand is resolved on each."""
        count = len(integrand.marks)
        marks = np.clip(self.axis.z(integrand.marks), self.edges[0], self.edges[-1])
        edges = np.sort(np.hstack([np.tile(self.edges, (count, 1)), marks]))
        row, place = np.nonzero(np.diff(edges) > 0)
        left, width = edges[row, place], np.diff(edges)[row, place]
        finished: list[Panels] = []
        finished_size: Numbers = 0.0
        for depth in range(24):
            panels, error = self._try(integrand, left, width, row, depth)
            size = finished_size + _by_row(panels.size, row, count)
            again = (error > _TOLERANCE * size[row]).any(axis=(1, 2))
            if not again.any():
                finished.append(panels)
                break
            if depth == 23 or _PARTS * again.sum() * max(size.shape[1], 20) > _MAX_CELLS:
                finished.append(panels._replace(doubt=panels.doubt + error))
                break
            finished.append(Panels(*(part[~again] for part in panels)))
            finished_size = finished_size + _by_row(finished[-1].size, finished[-1].row, count)
            width = width[again] / _PARTS
            left = (left[again, None] + width[:, None] * np.arange(_PARTS)).ravel()
            width, row = np.repeat(width, _PARTS), np.repeat(row[again], _PARTS)
        return Panels(*map(np.concatenate, zip(*finished, strict=True)))

    def _try(
        self, integrand: Integrand, left: np.ndarray, width: np.ndarray, row: np.ndarray, depth: int
    ) -> tuple[Panels, np.ndarray]:
        """One use of the rule on each panel, and the error that splitting could remove."""
        nodes, node_weights, coefficients = rule()
        theta = self.axis.theta(left[:, None] + width[:, None] * nodes)
        values = _evaluate(integrand.f, theta, row)  # [panel][node][column]
        # How far rounding has moved each node, as a share of the panel or of a unit of z.
        shift = np.abs(theta) / self.axis.stretch(theta) + np.abs(left[:, None])
        noise = np.minimum(1, 2e-16 * shift / np.minimum(width[:, None], 1))[..., None]
        weights = self.weights(theta).transpose(0, 2, 1)  # [panel][density][node]

        def total(terms: np.ndarray, factors: np.ndarray = node_weights) -> np.ndarray:
            return weights @ (terms * (width[:, None] * factors)[..., None])

        blurred_mass = total(noise)
        self._correct(weights, left, width, theta, blurred_mass)
        mass = total(np.ones_like(noise))

        largest = np.abs(values).max()
        is_finite = largest < 1e300
        if not is_finite:
            # Rounding can put an outer node on the edge, where f may have a pole such as log's.
            outer, is_thin = values[:, [0, -1]], width[:, None, None] < 1e-5
            values = values.copy()
            values[:, [0, -1]] = np.where(np.isnan(outer) & is_thin, values[:, [1, -2]], outer)
            # Values close to overflow are as good as unknown
            given = np.where(np.isfinite(values) & (np.abs(values) >= 1e300), np.nan, values)
            values = np.where(np.isfinite(given), given, 0)
        integral, size = total(values), total(np.abs(values))
        error = sum(np.abs(total(values, highest)) for highest in coefficients[-2:])
        if integrand.probe and depth < 4:
            error += mass * self._surprise(integrand.f, left, width, row, values, mass, depth)
        blur = total(noise * np.abs(values))
        error = np.where((error > 30 * blur) | (width[:, None, None] > 1), error, 0)
        doubt = np.minimum(blur, blurred_mass * np.ptp(values, axis=1, keepdims=True))
        if not largest < 1e30:  # the integrand must have died away before the weights end
            is_last = weights.min(axis=2, keepdims=True) < 1e-250
            doubt += np.where(is_last, size / np.minimum(width, 1)[:, None, None], 0)
            error = np.maximum(error, np.where(depth < 2, doubt, 0))

        if not is_finite:
            for sign in 1, -1:
                integral += np.where(total(given == sign * np.inf) > 0, sign * np.inf, 0)
            # Close in on a point from which f is unknown. There the integrand must have died away.
            is_unknown = np.isnan(given)
            is_border = is_unknown.any(axis=1, keepdims=True) & (total(~is_unknown) > 0)
            error = np.where(is_border, np.inf if depth < 10 else 0, error)
            doubt += np.where(is_border, size / np.minimum(width, 1)[:, None, None], 0)
            hopeless = total(is_unknown) > _NO_MASS
            doubt[hopeless] = np.inf
            error[hopeless | np.isinf(integral)] = 0
        return Panels(left, width, row, integral, size, doubt), error

    def _correct(
        self,
        weights: np.ndarray,
        left: np.ndarray,
        width: np.ndarray,
        theta: np.ndarray,
        blurred_mass: np.ndarray,
    ) -> None:
        """Where doubles are too coarse for the rule, as at a pole at 1, use the exact mass."""
        is_coarse = (blurred_mass > 1e-11).any(axis=(1, 2))
        if self.tilt:  # a difference of the density's own tails is exact enough only at an end
            gaps = np.minimum(theta[:, 0] - self.axis.first, self.axis.last - theta[:, 0])
            is_coarse &= gaps < 1e-3 * np.abs(theta[:, 0])
        if is_coarse.any():
            ends = self.axis.theta(np.array([left, left + width])[:, is_coarse, None])
            found = rule().weights @ self.weights(theta[is_coarse], tilted=False)
            ratio = self.density._prob(*ends) / (found * width[is_coarse, None])
            is_usable = np.isfinite(ratio) & ((ratio > 0) | (ends[0] == ends[1]))
            weights[is_coarse] *= np.where(is_usable, ratio, 1)[..., None]

    def _surprise(
        self,
        f: Function,
        left: np.ndarray,
        width: np.ndarray,
        row: np.ndarray,
        values: np.ndarray,
        mass: np.ndarray,
        depth: int,
    ) -> np.ndarray:
        """How far f strays, on average, from the polynomial through its values at the nodes.

        A split panel's parts are probed at the very same points, until these become nodes.
        """
        surprise = np.zeros((len(left), 1, values.shape[2]))
        is_cheap = f.is_quick and len(self.edges) * values.shape[2] < 120
        count = (4096 if is_cheap else 512) // _PARTS**depth
        heavy = np.flatnonzero(mass.max(axis=(1, 2)) > 1e-4 / 100**depth)
        step = 1 + _MAX_CELLS // (16 * count * values.shape[2] + 1)
        for start in range(0, heavy.size if count > 1 else 0, step):
            some, (places, interpolate) = heavy[start : start + step], _probes(count)
            theta = self.axis.theta(left[some, None] + width[some, None] * places)
            gaps = np.abs(_evaluate(f, theta, row[some]) - interpolate @ values[some])
            surprise[some, 0] = np.fmax(gaps, 0).mean(axis=1)
        return surprise


def _evaluate(f: Function, theta: np.ndarray, row: np.ndarray) -> np.ndarray:
    return np.asarray(f(theta, row[:, None]), dtype=float).reshape(*theta.shape, -1)


def _by_row(parts: np.ndarray, row: np.ndarray, count: int) -> np.ndarray:
    if count == 1:
        return parts.sum(axis=0, keepdims=True)
    sums = np.zeros((count, *parts.shape[1:]))
    np.add.at(sums, row, parts)
    return sums


def weighted_sum(integrand: Integrand, values: np.ndarray, probs: np.ndarray) -> np.ndarray:
    """Like `Quadrature.integrate`, for point masses."""
    rows = np.arange(len(integrand.marks))
    step = 1 + _MAX_CELLS // len(values)
    batches = [rows[start : start + step] for start in range(0, len(rows), step)]
    sums = [
        probs @ _evaluate(integrand.f, np.broadcast_to(values, (len(batch), len(values))), batch)
        for batch in batches
    ]
    return np.concatenate(sums)[:, None]


def series(integrand: Integrand, values: np.ndarray, probs: np.ndarray) -> np.ndarray:
    """The same for an endless sequence of masses, given for as long as they are not 0."""
    sums = []
    for row in np.arange(len(integrand.marks))[:, None]:
        terms = probs[:, None] * _evaluate(integrand.f, values[None], row)[0]
        is_unknown = np.isnan(terms)
        size = np.nansum(np.abs(terms), axis=0)
        # The terms must have died away where the masses end, and beside a point where f is unknown.
        is_last = np.pad(is_unknown[1:], [(0, 1), (0, 0)], constant_values=True)
        is_last[1:] |= is_unknown[:-1]
        unseen = 100 * np.nansum(np.abs(terms) * is_last, axis=0)
        is_known = (unseen <= _TOLERANCE * size) & (probs @ is_unknown < _NO_MASS)
        sums.append(np.where(is_known, np.nansum(terms, axis=0), np.nan))
    return np.array(sums)[:, None]
