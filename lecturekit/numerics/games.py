"""Compare the rows of a table [action][prior] of expected losses.

`low` and `high` are that table rounded down and up. An action beats another only if its `high` is
below the other's `low`, so rounding never breaks a tie.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from lecturekit.numerics.search import Array

ROUNDING = 1e-13  # expected losses this close, relative to their terms, are tied
_SOLVER_ROUNDING = 1e-9  # the same for the value of a linear programme
_ILL_SCALED = "the losses differ too much in size for a linear programme; cap the extreme ones"


def undominated(low: Array, high: Array, strictly: bool) -> NDArray[np.intp]:
    """The rows that no row beats in every column (`strictly`), or in some without losing any."""
    alive = np.argsort(high.sum(axis=1), kind="stable")  # the best first: they remove the most
    low, high, done = low[alive].T.copy(), high[alive].T.copy(), 0
    while done < len(alive):
        wins = high[:, [done]] < low
        if strictly:
            beaten = wins.all(axis=0)
        else:
            beaten = wins.any(axis=0) & (low[:, [done]] <= high).all(axis=0)
        done += 1 - int(np.count_nonzero(np.ravel(beaten)[:done]))
        if beaten.any():
            alive, low, high = (v.compress(~beaten, axis=-1) for v in (alive, low, high))
    return np.sort(alive)


def sometimes_bayes(low: Array, high: Array, positive: bool) -> NDArray[np.intp]:
    """The rows that are best under some mixture of the columns, all of them used if `positive`."""
    front = undominated(low, high, strictly=not positive)
    low, high = low[front], high[front]
    bayes = np.zeros(len(front), dtype=bool)
    for action in range(len(front)):
        if bayes[action]:
            continue
        is_bayes, prior = (_positive_prior if positive else prior_or_rival)(low, high, action)
        if is_bayes:  # the prior serves all rows tied with this one
            bayes |= low @ prior <= (high @ prior).min()
            bayes[action] = True
    return front[bayes]


def prior_or_rival(low: Array, high: Array, action: int) -> tuple[bool, Array]:
    """True and a mixture of the columns under which `action` is best, or False and a mixture of
    the rows that beats it in every column.

    By the minimax theorem, exactly one exists. Few rows matter, so they are called in only when
    they beat `action` under the latest mixture.
    """
    prior, rows = np.zeros(low.shape[1]), np.zeros(0, dtype=np.intp)
    prior[(low[action] - high.min(axis=0)).argmin()] = 1
    while True:
        margins = high @ prior - low[action] @ prior
        margins[rows] = margins[action] = 0
        called = np.argsort(margins)[: min(np.count_nonzero(margins < 0), 30)]
        if not called.size:
            return True, prior
        rows = np.concatenate([rows, called])
        excess, row_sizes, column_sizes = _excess(low, high, action, rows)
        is_prior, mixture = _separate(excess)
        if not is_prior:
            weights = np.zeros(len(low))
            weights[rows] = mixture / row_sizes
            return False, weights / weights.sum()
        prior = mixture / column_sizes
        prior /= prior.sum()


def _excess(
    low: Array, high: Array, action: int, rows: NDArray[np.intp] | slice
) -> tuple[Array, Array, Array]:
    """How much more each of these rows loses than row `action`; ties are exactly 0.

    Only the signs of mixtures of this table matter, so rows and columns are scaled to size 1,
    and their sizes are returned. That makes the solvers blind to the units of the loss.
    """
    above, below = low[rows] - high[action], high[rows] - low[action]
    excess, sizes = np.where((above <= 0) & (below >= 0), 0, above + below), []
    for axis in (1, 0):
        size = np.abs(excess).max(axis=axis)
        sizes.append(np.where(size > 0, size, 1))
        excess = excess / np.expand_dims(sizes[-1], axis)
    return excess, sizes[0], sizes[1]


def _separate(excess: Array) -> tuple[bool, Array]:
    """True and a mixture of the columns with no negative excess, or False and one of the rows."""
    for weights, prior in _attempts(excess):
        if prior.any() and _nowhere_negative(excess, prior):
            return True, prior
        if (weights @ excess < -_SOLVER_ROUNDING / 2 * (weights @ np.abs(excess))).all():
            return False, weights
    raise ValueError(_ILL_SCALED)


def _attempts(excess: Array) -> Iterator[tuple[Array, Array]]:
    """Mixtures of the rows and of the columns, one of which may settle the matter.

    Mix the rows so that the sum of squares of what stays above 0 is least. What stays is then a
    mixture of the columns with no negative excess. Each least-squares step guesses which columns
    stay. A linear programme is much slower, but decides near ties.
    """
    clear, weights = excess + 1e-6, np.full(len(excess), 1 / len(excess))
    for _ in range(12):
        system = np.vstack([np.ones(len(excess)), clear.T[weights @ clear > 0]])
        try:
            weights = scipy.optimize.nnls(system, np.eye(1, len(system))[0])[0]
        except RuntimeError:  # it may cycle at a tie
            break
        yield weights, np.maximum(weights @ clear, 0)
    yield _game_programme(excess + _SOLVER_ROUNDING * np.abs(excess))  # let rounding break no tie


def _nowhere_negative(table: Array, mixture: Array) -> bool:
    return bool((table @ mixture >= -2 * _SOLVER_ROUNDING * (np.abs(table) @ mixture)).all())


def _positive_prior(low: Array, high: Array, action: int) -> tuple[bool, Array]:
    """Like `prior_or_rival`, for a prior with every weight positive.

    Look for a mixture of the rows whose excess is nowhere positive and somewhere negative.
    If there is none, the dual solution gives the prior.
    """
    excess, row_sizes, column_sizes = _excess(low, high, action, slice(None))
    result = _minimise(excess.sum(axis=1), excess.T, np.ones(len(excess)), (0, None))
    prior, weights = 1 - result.ineqlin.marginals, np.abs(result.x)
    if _nowhere_negative(excess, prior):
        return True, prior / column_sizes
    if _nowhere_negative(-excess.T, weights) and not _nowhere_negative(excess.T, weights):
        return False, weights / row_sizes
    raise ValueError(_ILL_SCALED)


def solve_game(loss: Array) -> tuple[Array, Array]:
    """Optimal mixtures of the rows, which minimise the loss, and of the columns.

    SciPy's answer stands only if no row and no column improves on it.
    """
    worst, best = loss.max(axis=1), loss.min(axis=0)
    weights, prior = np.zeros_like(worst), np.zeros_like(best)
    weights[worst.argmin()] = prior[best.argmax()] = 1
    gap = worst.min() - best.max()  # the value lies in this gap, so it is the natural unit
    if gap <= ROUNDING * abs(worst.min()):
        return weights, prior
    rows = undominated(loss, loss, strictly=True)  # a ruinous action would spoil the scale
    weights[:] = 0
    with np.errstate(over="ignore"):
        weights[rows], prior = _game_programme((loss[rows] - best.max()) / gap)
    above, below = (weights @ loss).max(), (loss @ prior).min()
    rounding = 10 * ROUNDING * (weights @ np.abs(loss) @ prior)
    if not above - below <= _SOLVER_ROUNDING * min(abs(above), gap) + rounding:
        raise ValueError(_ILL_SCALED)
    return weights, prior


def _game_programme(loss: Array) -> tuple[Array, Array]:
    """Minimise v over (weights, v) with ``weights @ loss <= v``; the dual mixes the columns."""
    rows, columns = loss.shape
    is_weight = np.append(np.ones(rows), 0)
    at_most_v = np.column_stack([loss.T, -np.ones(columns)])
    result = _minimise(1 - is_weight, at_most_v, is_weight, [(0, None)] * rows + [(None, None)])
    weights, prior = np.abs(result.x[:-1]), np.abs(result.ineqlin.marginals)
    return weights / weights.sum(), prior / prior.sum()


def _minimise(cost: Array, not_positive: Array, sums_to_one: Array, bounds: Any) -> Any:
    if not np.isfinite(not_positive).all():
        raise ValueError(_ILL_SCALED)
    result = scipy.optimize.linprog(
        cost,
        A_ub=not_positive,
        b_ub=np.zeros(len(not_positive)),
        A_eq=sums_to_one[None, :],
        b_eq=[1],
        bounds=bounds,
        options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
    )
    if not result.success:
        raise ValueError(_ILL_SCALED)
    return result
