"""The number that minimises an expected loss, wherever on the line it lies."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

import numpy as np

from lecturekit.numerics.search import Array, Rows, maximise

Risk = Callable[[Array], Array]  # the expected loss of each action, NaN where there is none

_OUTWARDS = np.array([0.1, 0.4, 1, 3, 10, 1e2, 1e4, 1e7])  # in widths of the bulk
_TO_THE_END = np.array([0.3, 1e-2, 1e-4, 1e-8, 0])  # shares of the distance from it
_MAX_TERMS = 4_000_000  # actions times atoms


def best_action(
    forms: Sequence[Risk],
    quantiles: Array,
    ends: tuple[float, float],
    marks: Array,
    atoms: Array | None = None,
    least_dip: float = 1e-3,
) -> float:
    """Scan the support and both its sides, and narrow down every valley.

    ``forms`` of the risk come from the quickest to the most careful, and the search stops when the
    next one confirms its result. ``quantiles`` and ``ends`` say where θ lies, ``atoms`` are its
    values if it is discrete, and ``marks`` are the numbers that the loss mentions. A risk that is
    level but for a dip of less than ``least_dip`` is refused: the integrator may miss such dips.
    """
    search = partial(_search, quantiles=quantiles, ends=ends, marks=marks, atoms=atoms)
    for quick, careful in pairwise(forms):
        with suppress(ValueError):  # the last form decides whether there is no best action
            action = search(quick, least_dip=np.inf)
            spots = np.array([action, quantiles[len(quantiles) // 3]])
            if np.allclose(careful(spots), quick(spots), rtol=1e-8, atol=0):
                return action
    return search(forms[-1], least_dip=least_dip)


def _search(
    risk: Risk,
    quantiles: Array,
    ends: tuple[float, float],
    marks: Array,
    atoms: Array | None,
    least_dip: float,
) -> float:
    grid = _scan_points(quantiles, ends, marks)
    scanned, typical = risk(grid), np.searchsorted(grid, quantiles)
    risks, is_lost = _or_infinite(scanned), np.isnan(scanned[typical]).all()
    highest = risks.max()
    is_level = risks >= highest - 1e-13 * abs(highest)
    if atoms is None and is_level.sum() > 3 and is_level[typical].any():
        depth = highest - risks.min()
        if 1e-12 * abs(highest) < depth < least_dip * max(abs(highest), 1):
            raise ValueError(
                "the loss dips on too narrow a range of θ to be integrated; widen the dip, or "
                "use ToleranceLoss"
            )
    if atoms is not None and not _is_convex(grid, risks, len(atoms)):
        grid = np.union1d(grid, _steps(atoms, marks, grid[risks.argmin()]))
        risks = _or_infinite(risk(grid))
    # Far from θ, the growth that makes an expected loss infinite may be out of the doubles' reach.
    beside_best = risks[max(risks.argmin() - 1, 0) : risks.argmin() + 2]
    if risks.min() == np.inf or (is_lost and np.isinf(beside_best).any()):
        raise ValueError("no action is best: none that was tried has a finite expected loss")
    if np.ptp(risks) <= 1e-12 * abs(risks.min()):
        raise ValueError("no action is best: all that were tried have the same expected loss")

    valleys = _valleys(grid, risks, ends)
    is_inner = (valleys > 0) & (valleys < len(grid) - 1)
    triples, outer = np.add.outer(valleys[is_inner], [-1, 0, 1]), valleys[~is_inner]

    def gain(actions: Array, _: Rows) -> Array:
        return -_or_infinite(risk(actions.ravel())).reshape(actions.shape)

    gains, actions = maximise(gain, grid[triples], rtol=1e-13, noise=1e-14, scan=-risks[triples])
    if not len(gains) or (outer.size and risks[outer].min() < -gains.max()):
        raise ValueError("no action is best: the expected loss keeps falling with the action")
    return float(actions[gains.argmax()])


def _or_infinite(risks: Array) -> Array:
    return np.where(np.isnan(risks), np.inf, risks)


def _scan_points(quantiles: Array, ends: tuple[float, float], marks: Array) -> Array:
    left, right = quantiles.min(), quantiles.max()
    span = right - left or abs(left) or 1.0
    points = [quantiles, np.linspace(left, right, 7)[1:-1], marks, -marks]
    for start, end, side in (left, ends[0], -1), (right, ends[1], 1):
        if np.isfinite(end):
            points += [end + (start - end) * _TO_THE_END, end + side * span * np.array([1e-6])]
        points.append(start + side * span * _OUTWARDS)
    # An estimate of 2θ lies far from a narrow law, and one of θ² further still.
    points.append(np.outer([-1, 1], np.array([0.5, 2, 100, 1e7]) * max(abs(left), abs(right), 1)))
    return np.unique(np.concatenate([np.ravel(part) for part in points]))


def _is_convex(grid: Array, risks: Array, atoms: int) -> bool:
    """Whether the scan shows one smooth valley. With few atoms, a closer look costs nothing."""
    finite = np.isfinite(risks)
    slopes = np.diff(risks[finite]) / np.diff(grid[finite])
    return atoms > 100 and bool(np.all(np.diff(slopes) >= -1e-6 * np.abs(slopes[1:])))


def _steps(atoms: Array, marks: Array, near: float) -> Array:
    """Where an expected loss over atoms may jump, and a point between any two such places."""
    most = _MAX_TERMS // len(atoms) // 2
    places = [atoms, (atoms[1:] + atoms[:-1]) / 2, np.linspace(atoms[0], atoms[-1], 500)]
    places += [np.add.outer(atoms, marks).ravel(), np.subtract.outer(atoms, marks).ravel()]
    steps = np.unique(np.concatenate(places))
    steps = np.sort(steps[np.argsort(np.abs(steps - near))[:most]])
    return np.r_[steps, (steps[1:] + steps[:-1]) / 2]


def _valleys(grid: Array, risks: Array, ends: tuple[float, float]) -> Rows:
    """The places of the lowest local minima; of a level stretch, its middle."""
    starts = np.flatnonzero(np.append(True, risks[1:] != risks[:-1]))
    stops = np.append(starts[1:], len(grid)) - 1
    levels = np.concatenate([[np.inf], risks[starts], [np.inf]])
    is_valley = (levels[1:-1] < levels[:-2]) & (levels[1:-1] < levels[2:])
    places = ((starts + stops) // 2)[is_valley]
    inside = (grid >= ends[0]) & (grid <= ends[1])
    # Outside the support a formula may plunge into a pole, or for ever, as (a − θ)² / a does.
    # That is no rival to a proper minimum inside.
    left, right = np.maximum(places - 1, 0), np.minimum(places + 1, len(grid) - 1)
    is_proper = (right - left == 2) & np.isfinite(risks[left] + risks[right])
    if (is_proper & (grid[places] > ends[0]) & (grid[places] < ends[1])).any():
        places = places[inside[places] | (is_proper & ~inside[left] & ~inside[right])]
    return places[np.argsort(risks[places], kind="stable")[:6]]
