"""Four Metropolis chains, as their step size and their length change."""

from functools import cache

import numpy as np

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Choice, Explorer, Frame, Line, Panel, Steps
from lecturekit.explore.shared import panels
from lecturekit.plot import curves, geometry
from lecturekit.plot.style import CONTRAST, GREY, INK, POSTERIOR, SKY, THETA

_TWO_PEAKS = lk.Mixture([lk.Beta(20, 80), lk.Beta(80, 20)], [0.3, 0.7])
_CASES: dict[str, tuple[lk.Distribution, list[float]]] = {
    "One peak": (lk.Beta(6, 3), [0.1, 0.4, 0.7, 0.95]),
    "Two peaks, starts apart": (_TWO_PEAKS, [0.1, 0.4, 0.7, 0.95]),
    "Two peaks, starts together": (_TWO_PEAKS, [0.1, 0.15, 0.25, 0.3]),
}
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 1, 2, 5)
_LENGTHS = (20, 50, 100, 200, 300, 400, 500)


def metropolis(step: float = 0.02, *, seed: int = 1) -> Explorer:
    """The paths of four Metropolis chains, and their draws against the exact posterior.

    The posterior is Beta(6, 3), or 0.3 Beta(20, 80) + 0.7 Beta(80, 20). The first half of each
    chain is warm-up, and counts towards the acceptance rate only.

    Args:
        step: The standard deviation of a proposed move, at the start.
        seed: Another seed gives other chains.

    >>> lk.explore.metropolis().at(step=0.4).numbers["Exact mean"]
    '0.667'
    """
    seed = check.whole(seed, "seed")
    slider = Steps("step", "Step size h", _STEPS, check.positive(step, "step"), color=POSTERIOR)
    chains = cache(lambda case: _run(*_CASES[case], slider.values, seed))
    exact = {case: curves.density_curve(law, (0, 1)) for case, (law, _) in _CASES.items()}

    def frame(step: float, length: int, case: str) -> Frame:
        check.require(step in slider.values, step, "step", f"be one of {slider.values}")
        paths = chains(case)[slider.values.index(step), :, : length + 1]
        kept = paths[:, length // 2 + 1 :]
        heights, edges = np.histogram(kept, 25, range=(0, 1), density=True)
        shapes = {f"chain {i}": geometry.curve(range(length + 1), p) for i, p in enumerate(paths)}
        shapes["warm-up"] = geometry.box(0, length // 2, 0, 1)
        shapes["draws"] = geometry.band(edges.repeat(2)[1:-1], 0, heights.repeat(2))
        shapes["exact"] = exact[case]
        accepted = np.mean(np.diff(paths) != 0)
        within, between = kept.var(axis=1).mean(), kept.mean(axis=1).var(ddof=1)
        r_hat = np.sqrt(1 + between / within) if np.ptp(kept, axis=1).any() else np.inf
        numbers = {
            "Accepted": f"{accepted:.0%}",
            "R-hat": f"{r_hat:.{3 if r_hat < 1.05 else 2}f}" if r_hat < 100 else "over 100",
            "Mean of the draws": f"{kept.mean():.3f}",
            "Exact mean": f"{_CASES[case][0].mean():.3f}",
        }
        missed = case != "One peak" and kept.max() < 0.5
        return Frame(shapes, _verdict(accepted, round(r_hat, 3), missed), numbers)

    lines = {f"chain {i}": Line(c, width=1) for i, c in enumerate([POSTERIOR, CONTRAST, SKY, GREY])}
    traces = {"warm-up": Area(GREY, "warm-up", opacity=0.15), **lines}
    histogram = {
        "draws": Area(POSTERIOR, "draws", edge=0.8),
        "exact": Line(INK, "exact posterior", width=1.4, style="--"),
    }
    left = Panel(traces, (0, _LENGTHS[-1]), (0, 1), "step", f"{THETA} in four chains")
    right = panels.densities(histogram, (0, 1), 4, THETA)
    length = Steps("length", "Steps taken", _LENGTHS, _LENGTHS[-1])
    controls = [slider, length, Choice("case", "Posterior", list(_CASES))]
    alt = (
        "The paths of four chains, and a histogram of their draws under the exact density. "
        "With small steps the paths creep, and with large steps they stand still for long spells."
    )
    return Explorer(frame, controls, [left, right], alt=alt, second_still={"step": 0.4})


def _run(law: lk.Distribution, starts: list[float], steps: list[float], seed: int) -> np.ndarray:
    """Step sizes × chains × time. Every step size uses the same random numbers."""
    rng, shape = np.random.default_rng(seed), (_LENGTHS[-1], len(starts))
    moves = np.reshape(steps, (-1, 1)) * rng.normal(size=shape)[:, None]
    path = [np.tile(starts, (len(steps), 1))]
    height = law.logpdf(path[0])
    for move, log_u in zip(moves, np.log(rng.random(shape)), strict=True):
        proposed = law.logpdf(path[-1] + move)
        accept = log_u < proposed - height
        height = np.where(accept, proposed, height)
        path.append(path[-1] + accept * move)
    return np.stack(path, axis=-1)


def _verdict(accepted: float, r_hat: float, missed: bool) -> str:
    if missed:
        return "No chain is in the higher peak, and nothing in the paths shows that it exists."
    if r_hat < 1.01:
        return "The chains overlap, and R-hat is below 1.01."
    if r_hat < 1.05:
        return "The chains look alike, but R-hat is not yet below 1.01. They should run longer."
    if accepted < 0.15:
        return "The chains disagree. Most proposals are refused, so they seldom move."
    return "The chains disagree. They move, but have not yet covered the same ground."
