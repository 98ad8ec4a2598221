"""Eighteen batting averages, pulled towards one centre and judged by the rest of the season."""

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.explore.engine import Choice, Dots, Explorer, Frame, Line, Panel, Slider
from lecturekit.plot import geometry, style

# Efron and Morris (1975): hits in the first 45 at-bats of 1970, and the later averages.
_AT_BATS = 45
_HITS = (18, 17, 16, 15, 14, 14, 13, 12, 11, 11, 10, 10, 10, 10, 10, 9, 8, 7)
_LATER = (346, 298, 276, 222, 273, 270, 263, 210, 269, 230, 264, 256, 303, 264, 226, 285, 316, 200)


def shrinkage(weight: float = 0) -> Explorer:
    """Pull 18 batting averages towards a centre. How well do they predict the rest of the season?

    Args:
        weight: The weight of the centre at the start. At 0 each player keeps his own average.

    >>> lk.explore.shrinkage().at(weight=0.8).numbers["Total squared error"]
    '0.0213'
    """
    start = check.number(check.probability(weight, "weight"), "weight")
    early, later = np.array(_HITS) / _AT_BATS, np.array(_LATER) / 1000
    k, mean = len(early), early.mean()
    variance = mean * (1 - mean) / _AT_BATS
    players, weights = np.arange(1, k + 1), np.linspace(0, 1, 51)
    own_errors = (early - later) ** 2

    def frame(weight: float, centre: float) -> Frame:
        def shrunk(w: float | np.ndarray) -> np.ndarray:
            return early + np.multiply.outer(w, centre - early)

        def total(w: float | np.ndarray) -> np.ndarray:
            return ((shrunk(w) - later) ** 2).sum(axis=-1)

        dimensions = k - 1 if centre == mean else k  # estimating the centre uses one up
        stein = (dimensions - 2) * variance / ((early - centre) ** 2).sum()
        estimates = shrunk(weight)
        worse = ((estimates - later) ** 2 > own_errors).sum()
        shapes = {
            "centre": geometry.curve([0.3, k + 0.7], centre),
            "errors": geometry.segments(players, estimates, players, later),
            "estimates": geometry.curve(players, estimates),
            "total": geometry.curve(weights, total(weights)),
            "stein": [(stein, 0), (stein, 1)],
            "now": [(weight, total(weight))],
        }
        text = "Each player is judged by his own average."
        if weight > 0:
            text = (
                f"The total error is {total(weight) / own_errors.sum():.0%} of that without "
                f"shrinking. The prediction has become worse for {worse} of the {k} players."
            )
        numbers = {
            "Total squared error": f"{total(weight):.4f}",
            "James-Stein weight": f"{stein:.2f}",
        }
        return Frame(shapes, text, numbers)

    def setup(ax: Axes) -> None:
        ax.plot(players, early, "o", color=style.DATA, mfc="none", ms=7, label="first 45")
        ax.plot(players, later, "x", color=style.INK, ms=5, label="later")

    averages = Panel(
        {
            "centre": Line(style.PRIOR, "centre", style="--", width=1.2),
            "errors": Line(style.POSTERIOR, width=1, opacity=0.6),
            "estimates": Dots(style.POSTERIOR, "estimate", size=5.5),
        },
        xlim=(0.3, k + 0.7),
        ylim=(0.13, 0.42),
        xlabel="player",
        ylabel="batting average",
        xticks=[1, 6, 12, 18],
        setup=setup,
    )
    errors = Panel(
        {
            "stein": Line(style.CONTRAST, "James-Stein weight", style=":", relative=True),
            "total": Line(style.POSTERIOR, overflow=True),
            "now": Dots(style.INK, size=8),
        },
        xlim=(-0.03, 1.03),
        ylim=(0, 0.1),
        xlabel="weight $w$ of the centre",
        ylabel="total squared error",
    )
    centres = {"the overall mean": mean} | {f"{c:.3f}": c for c in (0.2, 0.25, 0.3, 0.33)}
    controls = [
        Slider("weight", "Weight w", 0, 1, 0.01, start, color=style.PRIOR),
        Choice("centre", "Shrink towards", centres, color=style.PRIOR),
    ]
    return Explorer(
        frame,
        controls,
        [averages, errors],
        alt="Each player's early average, later average and estimate. As the estimates move "
        "towards the centre, their total squared error falls and then rises again.",
        second_still={"weight": 0.79},
    )
