"""Eighteen batting averages, pulled towards one centre and judged by the rest of the season."""

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.explore.engine import Choice, Dots, Explorer, Frame, Line, Panel, Slider
from lecturekit.plot.geometry import curve, segments
from lecturekit.plot.style import CONTRAST, DATA, INK, POSTERIOR, PRIOR

# Efron and Morris (1975): hits in the first 45 at-bats of 1970, and the later averages.
_HITS = (18, 17, 16, 15, 14, 14, 13, 12, 11, 11, 10, 10, 10, 10, 10, 9, 8, 7)
_LATER = (346, 298, 276, 222, 273, 270, 263, 210, 269, 230, 264, 256, 303, 264, 226, 285, 316, 200)


def shrinkage(weight: float = 0) -> Explorer:
    """Pull 18 batting averages towards a centre. How well do they predict the rest of the season?

    Args:
        weight: The weight of the centre at the start. At 0 each player keeps his own average.

    >>> lk.explore.shrinkage().at(weight=0.8).numbers["Total squared error"]
    '0.0213'
    """
    start = check.probability(weight, "weight")
    early, later = np.array(_HITS) / 45, np.array(_LATER) / 1000
    k, mean = len(early), early.mean()
    players, weights, xlim = np.arange(1, k + 1), np.linspace(0, 1, 51), (0.3, k + 0.7)
    variance, own_errors = mean * (1 - mean) / 45, (early - later) ** 2

    def frame(weight: float, centre: float) -> Frame:
        estimates = early + weight * (centre - early)
        errors = (estimates - later) ** 2
        total = errors.sum()
        totals = ((early + np.outer(weights, centre - early) - later) ** 2).sum(axis=1)
        dimensions = k - 1 if centre == mean else k  # estimating the centre uses one up
        stein = (dimensions - 2) * variance / ((early - centre) ** 2).sum()
        shapes = {
            "centre": curve(xlim, centre),
            "errors": segments(players, estimates, players, later),
            "estimates": curve(players, estimates),
            "total": curve(weights, totals),
            "stein": [(stein, 0), (stein, 1)],
            "now": [(weight, total)],
        }
        share, worse = total / own_errors.sum(), (errors > own_errors).sum()
        text = "Each player is judged by his own average."
        if weight > 0:
            text = f"The total error is {share:.0%} of that without shrinking. "
            text += f"The prediction has become worse for {worse} of the {k} players."
        numbers = {"Total squared error": f"{total:.4f}", "James-Stein weight": f"{stein:.2f}"}
        return Frame(shapes, text, numbers)

    def setup(ax: Axes) -> None:
        ax.plot(players, early, "o", color=DATA, mfc="none", ms=7, label="first 45")
        ax.plot(players, later, "x", color=INK, ms=5, label="later")
        ax.set_xticks([1, 6, 12, 18])

    averages = {
        "centre": Line(PRIOR, "centre", style="--", width=1.2),
        "errors": Line(POSTERIOR, width=1, opacity=0.6),
        "estimates": Dots(POSTERIOR, "estimate", size=5.5),
    }
    error = {
        "stein": Line(CONTRAST, "James-Stein weight", style=":", relative=True),
        "total": Line(POSTERIOR, overflow=True),
        "now": Dots(INK, size=8),
    }
    left = Panel(averages, xlim, (0.13, 0.42), "player", "batting average", setup=setup)
    right = Panel(error, (-0.03, 1.03), (0, 0.1), "weight $w$ of the centre", "total squared error")
    centres = {"the overall mean": mean} | {f"{c:.3f}": c for c in (0.2, 0.25, 0.3, 0.33)}
    controls = [
        Slider("weight", "Weight w", 0, 1, 0.01, start, color=PRIOR),
        Choice("centre", "Shrink towards", centres, color=PRIOR),
    ]
    alt = (
        "Each player's early average, later average and estimate. As the estimates move "
        "towards the centre, their total squared error falls and then rises again."
    )
    return Explorer(frame, controls, [left, right], alt=alt, second_still={"weight": 0.79})
