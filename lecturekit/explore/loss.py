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
from lecturekit.explore.shared.laws import continuous
from lecturekit.explore.shared.words import decimals
from lecturekit.plot import curves, geometry, shapes, style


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
    law = lk.Beta(4, 17) if posterior is None else continuous(posterior)
    ratio = check.positive(check.number(ratio, "ratio"), "ratio")
    spread = check.number(law.std(), "the posterior's standard deviation")
    step = float(f"{spread / 8:.0e}")
    epsilon = float(f"{4 * step:.0e}") if epsilon is None else lk.ToleranceLoss(epsilon).epsilon
    digits = decimals(figures=1, size=spread / 80)
    xlim = shapes.view(law)
    actions = np.linspace(*xlim, 161)
    density = curves.density_curve(law, xlim)
    top = curves.height(density)

    @cache
    def picture(chosen: Any, text: str) -> Frame:
        best = lk.bayes_estimate(law, chosen)
        expected, least = (lk.expected_loss(law, chosen, a) for a in (actions, best))
        theta = np.union1d(np.linspace(*xlim, 601), np.clip(best, *xlim))
        cost = chosen(theta, best)
        reach = getattr(chosen, "epsilon", None)
        drawn = {
            "posterior": density,
            "cost": geometry.curve(theta, top * cost / (cost.max() or 1)),
            "estimate": [(best, 0), (best, top)],
            "expected": geometry.curve(actions, expected / (expected.max() or 1)),
            "drop": [(best, 0), (best, least / (expected.max() or 1))],
            "least": [(best, least / (expected.max() or 1))],
        }
        if reach is not None:
            drawn["window"] = curves.under_density(
                law, [lk.Interval(best - reach, best + reach)], xlim
            )
        numbers = {
            "Bayes estimate": f"{best:.{digits}f}",
            "Its expected loss": f"{least:.3g}",
            "Probability below it": f"{law.cdf(best):.3f}",
        }
        return Frame(drawn, text, numbers)

    def frame(kind: str, ratio: float, epsilon: float) -> Frame:
        if kind == "linear":
            text = f"An underestimate costs {ratio:g} for every 1 that an overestimate costs. "
            text += f"The best estimate is the {ratio / (ratio + 1):.4g}-quantile."
            return picture(lk.LinearLoss(under=ratio, over=1), text)
        if kind == "tolerance":
            text = "Under tolerance loss the best estimate is the centre of the most probable "
            return picture(lk.ToleranceLoss(epsilon), text + f"window of width {2 * epsilon:.3g}.")
        if kind == "absolute":
            text = "Under absolute loss the best estimate is the posterior median."
            return picture(lk.AbsoluteLoss(), text)
        text = "Under quadratic loss the best estimate is the posterior mean."
        return picture(lk.QuadraticLoss(), text)

    marks = {
        "window": Area(style.POSTERIOR, overflow=True),
        "posterior": Line(style.POSTERIOR, "posterior"),
        "cost": Line(style.CONTRAST, "loss (scaled)", style="--", width=1.6),
        "estimate": Line(style.INK, "estimate", style=":", width=1.4),
    }
    left = Panel(marks, xlim=xlim, ylim=(0, 1.05 * top), xlabel=style.THETA, ylabel="density")
    right = Panel(
        {
            "expected": Line(style.CONTRAST, "posterior expected loss"),
            "drop": Line(style.INK, style=":", width=1.4),
            "least": Dots(style.INK, "minimum"),
        },
        xlim=xlim,
        ylim=(0, 1.05),
        xlabel="estimate $a$",
        ylabel="expected loss (scaled)",
    )
    ratios = [0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 3, 4, 5, 9, 19]
    controls = [
        Choice("kind", "Loss", ["quadratic", "absolute", "linear", "tolerance"], kind),
        Steps("ratio", "Cost ratio", ratios, ratio, only_if=("kind", "linear")),
        Slider(
            "epsilon", "Tolerance ε", step, 20 * step, step, epsilon, only_if=("kind", "tolerance")
        ),
    ]
    return Explorer(
        frame,
        controls,
        [left, right],
        alt="A posterior density with the loss of the best estimate drawn over it. Beside it, the "
        "posterior expected loss of every estimate, with its minimum marked.",
        second_still={"ratio": 0.25} if kind == "linear" else {},
    )
