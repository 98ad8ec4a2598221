"""The risk set, and the prior's line that touches it."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.decision import DecisionProblem
from lecturekit.explore.engine import Dots, Explorer, Frame, Line, Panel, Slider
from lecturekit.explore.shared.words import decimals
from lecturekit.plot import decision_shapes, style
from lecturekit.plot.decisions import draw_risks


def _shuttle_rules() -> DecisionProblem:
    shuttle = DecisionProblem([[0, 9], [1, 0]], ["launch", "postpone"], ["harmless", "harmful"])
    counts = (lk.Bernoulli().predictive(lk.Discrete([chance], [1]), n=4) for chance in (0.15, 0.6))
    return shuttle.with_data([count.pmf(np.arange(5)) for count in counts])


def risk_set(problem: DecisionProblem | None = None, probability: float = 0.05) -> Explorer:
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
    start = check.probability(check.number(probability, "probability"), "probability")
    names = decision_shapes.short_names(rules)
    risks = dict(zip(rules.actions, rules.loss, strict=True))
    kind = "rule" if decision_shapes.has_rules(rules) else "action"
    lowest = decision_shapes.lowest_line(rules.loss)
    digits = decimals(figures=1, size=decision_shapes.spans(lowest)[1] / 100)

    def frame(probability: float) -> Frame:
        prior = [1 - probability, probability]
        best, least = rules.bayes_actions(prior), rules.bayes_risk(prior)
        first, second = risks[best[0]]
        drawn = {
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
        return Frame(drawn, text, numbers)

    low, span = rules.loss.min(axis=0), decision_shapes.spans(rules.loss)
    xlim, ylim = np.transpose([low - 0.08 * span, low + 1.05 * span])
    plane = Panel(
        {
            "line": Line(style.PRIOR, "prior's line", style="--", width=1.6, overflow=True),
            "best": Dots(style.INK, f"Bayes {kind}", size=9),
        },
        xlim=tuple(xlim),
        ylim=tuple(ylim),
        setup=lambda ax: draw_risks(ax, rules),
    )
    bottom, height = lowest[:, 1].min(), decision_shapes.spans(lowest)[1]
    curve = Panel(
        {
            "tangent": Line(style.INK, f"this {kind}", style=":", width=1.4, overflow=True),
            "least": Dots(style.INK, size=9),
        },
        xlim=(0, 1),
        ylim=(bottom, bottom + 1.5 * height),
        xlabel=decision_shapes.state_axis("prior probability of", rules),
        ylabel="Bayes risk",
        setup=lambda ax: ax.plot(*lowest.T, color=style.POSTERIOR, lw=1.6, label="smallest"),
    )
    label = f"Prior probability of “{rules.states[1]}”"
    return Explorer(
        frame,
        [Slider("probability", label, 0, 1, 0.002, start, color=style.PRIOR)],
        [plane, curve],
        alt=f"The two risks of every {kind} as points, with a line that turns with the prior and "
        f"touches them at the Bayes {kind}. Beside it, the smallest Bayes risk against the prior.",
        second_still={"probability": 0.5},
    )


def _in_words(rule: Any) -> str:
    """What a rule does, if that can be said briefly."""
    if isinstance(rule, tuple):
        switches = [x for x in range(1, len(rule)) if rule[x] != rule[x - 1]]
        if not switches:
            return f"says “{rule[0]}” whatever is observed"
        if len(switches) == 1:
            return f"says “{rule[-1]}” if x ≥ {switches[0]} and “{rule[0]}” otherwise"
    return "has the smallest Bayes risk"
