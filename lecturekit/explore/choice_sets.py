"""The explorer of decisions under a set of priors."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Slider
from lecturekit.explore.shared import words
from lecturekit.plot import decision_shapes, decisions, geometry
from lecturekit.plot.style import GREY, INK, literal

_PLANS = lk.DecisionProblem(
    [[0, 12], [2, 7], [9, 1], [5, 5], [13, 0], [4, 11]], list("ABCDEF"), ["reliable", "unreliable"]
)


def choice_sets(
    problem: lk.DecisionProblem = _PLANS, centre: float = 0.4, epsilon: float = 0.5
) -> Explorer:
    """Actions entering the four choice sets as an ε-contamination set grows.

    Args:
        problem: A problem with two states and up to 12 actions. By default, the maintenance plans.
        centre: The probability of the second state that is contaminated.
        epsilon: The share of an arbitrary distribution.

    >>> lk.explore.choice_sets().at(epsilon=0.5).numbers["E-admissible"]
    'A, B, C'
    """
    decision_shapes.require_two_states(problem, 12)
    centre, epsilon = check.probability(centre, "centre"), check.probability(epsilon, "epsilon")
    names = decision_shapes.short_names(problem)
    criteria = decision_shapes.CRITERIA | {"E-admissible": _on_the_lowest_line}
    span = np.ptp(problem.loss) or 1.0
    ylim = (problem.loss.min() - 0.03 * span, problem.loss.max() + 0.03 * span)

    def frame(epsilon: float, centre: float) -> Frame:
        credal = lk.CredalSet.contamination([1 - centre, centre], epsilon)
        lower, upper = credal.prob([1])
        chosen = {name: criterion(problem, credal) for name, criterion in criteria.items()}
        rows = enumerate(chosen.values())
        shapes = {
            "band": geometry.box(lower, upper, *ylim),
            "lowest": decision_shapes.lowest_line(problem.loss, lower, upper),
            "members": [(problem.actions.index(a), row) for row, members in rows for a in members],
        }
        distinct = len({tuple(members) for members in chosen.values()})
        digits = max(3, words.decimals(min(upper, 1 - lower), figures=2))  # for rare states
        bounds = f"[{lower:.{digits}f}, {upper:.{digits}f}]"
        text = f"The probability of “{problem.states[1]}” lies in {bounds}. "
        text += f"The criteria give {distinct} different answers." if distinct > 1 else "All agree."
        numbers = {name: ", ".join(names[a] for a in members) for name, members in chosen.items()}
        return Frame(shapes, text, numbers)

    def draw_table(ax: Axes) -> None:
        labels = [literal(name) for name in names.values()]
        ax.set_xticks(range(len(labels)), labels, rotation=90 * (len("".join(labels)) > 16))
        ax.set_yticks(range(4), [name.replace("-un", "-\nun") for name in criteria])
        column, row = np.meshgrid(range(len(labels)), range(4))
        ax.plot(column.ravel(), row.ravel(), "o", mfc="none", mec=GREY, ms=7, label="out")
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.xaxis.set_label_position("top")
        ax.spines[:].set_visible(False)

    marks = {
        "band": Area(GREY, "credal set", opacity=0.15, edge=0.6),
        "lowest": Line(INK, "smallest", width=5, opacity=0.3),
    }
    lines = Panel(marks, (0, 1), ylim, setup=partial(decisions.draw_loss_lines, problem=problem))
    members = {"members": Dots(INK, "in the choice set", size=12)}
    table = Panel(members, (-0.5, len(names) - 0.5), (3.5, -0.5), "action", setup=draw_table)
    controls = [
        Slider("epsilon", "Contamination ε", 0, 1, 0.025, epsilon),
        Slider("centre", "Central probability p₀", 0.1, 0.9, 0.1, centre),
    ]
    alt = (
        "Each action's expected loss as a line, with the credal set as a band that widens. "
        "Beside it, a table that marks the actions in each of the four choice sets."
    )
    return Explorer(frame, controls, [lines, table], alt=alt, second_still={"epsilon": 0})


def _on_the_lowest_line(problem: lk.DecisionProblem, credal: lk.CredalSet) -> list[Any]:
    """The E-admissible actions for two states. Linear programmes would make the slider lag."""
    corners = decision_shapes.lowest_line(problem.loss, *credal.prob([1]))[:, 0]
    between = (corners[1:] + corners[:-1]) / 2  # rounding can break the tie at a corner
    best = {a for p in (*corners, *between) for a in problem.bayes_actions([1 - p, p])}
    return [action for action in problem.actions if action in best]
