"""The Bayes estimate as the loss changes."""

from functools import cache
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import (
    Area,
    Choice,
    Dots,
    Explorer,
    Frame,
    Line,
    Panel,
    Slider,
    Steps,
)
from lecturekit.explore.shared import words
from lecturekit.plot import curves, geometry, shapes
from lecturekit.plot.style import CONTRAST, INK, POSTERIOR, THETA


def loss(
    posterior: Any = None, kind: str = "linear", ratio: float = 9, epsilon: float | None = None
) -> Explorer:
    """The posterior expected loss of every estimate, and its minimiser, as the loss changes.

    Args:
        posterior: A continuous distribution with a finite variance. By default, Beta(4, 17).
        kind: The loss at the start: "quadratic", "absolute", "linear" or "tolerance".
        ratio: For the linear loss, the cost of an underestimate over that of an overestimate.
        epsilon: The tolerance. By default, about half a posterior standard deviation.

    >>> lk.explore.loss(lk.Beta(2, 6)).at(kind="quadratic").numbers["Bayes estimate"]
    '0.250'
    """
    law = lk.Beta(4, 17) if posterior is None else shapes.with_density(posterior)
    ratio = check.positive(ratio, "ratio")
    spread = check.number(law.std(), "the posterior's standard deviation")
    step = words.rounded(spread / 8, 1)
    epsilon = words.rounded(4 * step, 1) if epsilon is None else lk.ToleranceLoss(epsilon).epsilon
    xlim = shapes.view(law)
    actions, density = np.linspace(*xlim, 161), curves.density_curve(law, xlim)
    top = curves.height(density)

    @cache
    def picture(chosen: Any, text: str) -> Frame:
        best = lk.bayes_estimate(law, chosen)
        expected, least = (lk.expected_loss(law, chosen, a) for a in (actions, best))
        theta = np.union1d(np.linspace(*xlim, 601), np.clip(best, *xlim))
        cost, unit = chosen(theta, best), expected.max() or 1
        drawn = {
            "posterior": density,
            "cost": geometry.curve(theta, top * cost / (cost.max() or 1)),
            "estimate": [(best, 0), (best, top)],
            "expected": geometry.curve(actions, expected / unit),
            "drop": [(best, 0), (best, least / unit)],
            "least": [(best, least / unit)],
        }
        if isinstance(chosen, lk.ToleranceLoss):
            drawn["window"] = curves.under(density, [best + chosen.epsilon * np.array([-1, 1])])
        numbers = {
            "Bayes estimate": f"{best:.{words.decimals(spread / 80, figures=1)}f}",
            "Its expected loss": f"{least:.3g}",
            "Probability below it": f"{law.cdf(best):.3f}",
        }
        return Frame(drawn, text, numbers)

    def frame(kind: str, ratio: float, epsilon: float) -> Frame:
        if kind == "linear":
            text = f"An underestimate costs {ratio:g} for every 1 that an overestimate costs. "
            text += f"The best estimate is the {ratio / (ratio + 1):.4g}-quantile."
            return picture(lk.LinearLoss(under=ratio, over=1), text)
        chosen, answer = {
            "quadratic": (lk.QuadraticLoss(), "posterior mean"),
            "absolute": (lk.AbsoluteLoss(), "posterior median"),
            "tolerance": (
                lk.ToleranceLoss(epsilon),
                f"centre of the most probable window of width {2 * epsilon:.3g}",
            ),
        }[kind]
        return picture(chosen, f"Under {kind} loss the best estimate is the {answer}.")

    before = {
        "window": Area(POSTERIOR, overflow=True),
        "posterior": Line(POSTERIOR, "posterior"),
        "cost": Line(CONTRAST, "loss (scaled)", style="--", width=1.6),
        "estimate": Line(INK, "estimate", style=":", width=1.4),
    }
    averaged = {
        "expected": Line(CONTRAST, "posterior expected loss"),
        "drop": Line(INK, style=":", width=1.4),
        "least": Dots(INK, "minimum"),
    }
    left = Panel(before, xlim, (0, 1.05 * top), THETA, "density")
    right = Panel(averaged, xlim, (0, 1.05), "estimate $a$", "expected loss (scaled)")
    ratios, most = [0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 3, 4, 5, 9, 19], 20 * step
    controls = [
        Choice("kind", "Loss", ["quadratic", "absolute", "linear", "tolerance"], kind),
        Steps("ratio", "Cost ratio", ratios, ratio, only_if=("kind", "linear")),
        Slider("epsilon", "Tolerance ε", step, most, step, epsilon, only_if=("kind", "tolerance")),
    ]
    alt = (
        "A posterior density with the loss of the best estimate drawn over it. Beside it, the "
        "posterior expected loss of every estimate, with its minimum marked."
    )
    second = {"ratio": 0.25} if kind == "linear" else {}
    return Explorer(frame, controls, [left, right], alt=alt, second_still=second)
