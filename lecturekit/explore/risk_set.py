"""The risk set, and the prior's line that touches it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Dots, Explorer, Frame, Line, Panel, Slider
from lecturekit.explore.shared import words
from lecturekit.plot import decision_shapes, decisions
from lecturekit.plot.style import INK, POSTERIOR, PRIOR


def risk_set(problem: lk.DecisionProblem | None = None, probability: float = 0.05) -> Explorer:
    """The risks of all rules in the plane, and the line of the prior that picks the Bayes rule.

    Args:
        problem: A problem with two states, often from ``with_data``. By default, the shuttle's 32
            rules.
        probability: The prior probability of the second state at the start.

    >>> lk.explore.risk_set().at(probability=0.5).numbers["Bayes rule"]
    'LPPPP'
    """
    rules = _shuttle_rules() if problem is None else problem
    decision_shapes.require_two_states(rules)
    start = check.probability(probability, "probability")
    names = decision_shapes.short_names(rules)
    risks = dict(zip(rules.actions, rules.loss, strict=True))
    kind = "rule" if decision_shapes.has_rules(rules) else "action"
    lowest = decision_shapes.lowest_line(rules.loss)
    bottom, height = lowest[:, 1].min(), decision_shapes.spans(lowest)[1]
    digits = words.decimals(height / 100, figures=1)

    def frame(probability: float) -> Frame:
        prior = [1 - probability, probability]
        best, least = rules.bayes_actions(prior), rules.bayes_risk(prior)
        first, second = risks[best[0]]
        shapes = {
            "line": decision_shapes.prior_line(rules, prior),
            "best": [risks[rule] for rule in best],
            "tangent": [(0, first), (1, second)],
            "least": [(probability, least)],
        }
        listed = ", ".join(names[rule] for rule in best[:3]) + (", …" if len(best) > 3 else "")
        text = f"The prior's line first touches the risk set at {listed}"
        text += ": these tie." if len(best) > 1 else f", which {_in_words(best[0])}."
        numbers = {
            f"Bayes {kind}": listed,
            "Its risks": f"{first:,.{digits}f} and {second:,.{digits}f}",
            "Bayes risk": f"{least:,.{digits}f}",
        }
        return Frame(shapes, text, numbers)

    def draw_lowest(ax: Axes) -> None:
        ax.plot(*lowest.T, color=POSTERIOR, lw=1.6, label="smallest")
        ax.set_xlabel(decision_shapes.state_axis("prior probability of", rules))

    plane = {
        "line": Line(PRIOR, "prior's line", style="--", width=1.6, overflow=True),
        "best": Dots(INK, f"Bayes {kind}", size=9),
    }
    curve = {
        "tangent": Line(INK, f"this {kind}", style=":", width=1.4, overflow=True),
        "least": Dots(INK, size=9),
    }
    low, span = rules.loss.min(axis=0), decision_shapes.spans(rules.loss)
    xlim, ylim = zip(low - 0.08 * span, low + 1.05 * span, strict=True)
    left = Panel(plane, xlim, ylim, setup=lambda ax: decisions.draw_risks(ax, rules))
    heights = (bottom, bottom + 1.5 * height)
    right = Panel(curve, (0, 1), heights, ylabel="Bayes risk", setup=draw_lowest)
    label = f"Prior probability of “{rules.states[1]}”"
    slider = Slider("probability", label, 0, 1, 0.002, start, color=PRIOR)
    alt = (
        f"The two risks of every {kind} as points, with a line that turns with the prior and "
        f"touches them at the Bayes {kind}. Beside it, the smallest Bayes risk against the prior."
    )
    return Explorer(frame, [slider], [left, right], alt=alt, second_still={"probability": 0.5})


def _shuttle_rules() -> lk.DecisionProblem:
    shuttle = lk.DecisionProblem([[0, 9], [1, 0]], ["launch", "postpone"], ["harmless", "harmful"])
    counts = (lk.Bernoulli().predictive(lk.Discrete([chance], [1]), n=4) for chance in (0.15, 0.6))
    return shuttle.with_data([count.pmf(np.arange(5)) for count in counts])


def _in_words(rule: Any) -> str:
    """What a rule does, if that can be said briefly."""
    if isinstance(rule, tuple):
        switches = [x for x in range(1, len(rule)) if rule[x] != rule[x - 1]]
        if not switches:
            return f"says “{rule[0]}” whatever is observed"
        if len(switches) == 1:
            return f"says “{rule[-1]}” if x ≥ {switches[0]} and “{rule[0]}” otherwise"
    return "has the smallest Bayes risk"
