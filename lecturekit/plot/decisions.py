"""Figures of decision problems: risks, and expected losses under a set of priors."""

from collections.abc import Iterable
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.decision import DecisionProblem
from lecturekit.decision.expected import LossFunctions
from lecturekit.decision.problem import Priors
from lecturekit.imprecise.base import DistributionSet
from lecturekit.numerics.hull import hull
from lecturekit.plot import decision_shapes as shapes
from lecturekit.plot import geometry, rows, style
from lecturekit.plot.shapes import parameter_label, view


@style.styled()
def risk_set(
    problem: DecisionProblem, prior: Any = None, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw each action of a problem with two states as a point, with their convex hull.

    The corners of the hull are named, as far as there is room; a rule is spelt with the initials
    of its actions, or their positions if initials clash. With a ``prior``, the line of smallest
    Bayes risk is added, and only the Bayes actions are named.

    >>> problem = lk.DecisionProblem([[0, 4], [2, 0]])
    >>> rules = problem.with_data([[0.9, 0.1], [0.1, 0.9]])
    >>> ax = lk.plot.risk_set(rules, prior=[0.5, 0.5])
    """
    shapes.require_two_states(problem)
    ax = style.axes(ax, title, height=4.0)
    draw_risks(ax, problem)
    if prior is None:
        _name_corners(ax, problem, hull(problem.loss))
    else:
        line = shapes.prior_line(problem, prior)
        ax.plot(*line.T, "--", color=style.PRIOR, lw=1.5, label="smallest Bayes risk")
        best = [problem.actions.index(action) for action in problem.bayes_actions(prior)]
        ring(ax, problem.loss[best], "Bayes")
        _name_corners(ax, problem, problem.loss[best], gap=8)
    low, span = problem.loss.min(axis=0), shapes.spans(problem.loss)
    longest = max(len(line) for name in ax.texts for line in name.get_text().split("\n"))
    margin = span * [0.045 * max(longest, 5), 0.12]
    xlim, ylim = np.transpose([low - margin, low + span + margin])
    ax.set(xlim=xlim, ylim=ylim)
    for axis, least, size in zip((ax.xaxis, ax.yaxis), low, span, strict=True):
        ticks = np.asarray(axis.get_ticklocs())  # the margins are for names only
        axis.set_ticks(ticks[np.abs(ticks - least - size / 2) < 0.6 * size])
    return style.finish(ax)


def draw_risks(ax: Axes, problem: DecisionProblem) -> None:
    """The points, their hull and its admissible edge, on labelled axes."""
    are_rules = shapes.has_rules(problem)
    ax.fill(*hull(problem.loss).T, color=style.GREY, alpha=0.15, lw=0)
    label = "a rule" if are_rules else "an action"
    letters = shapes.action_letters(problem).items()
    if any(letter != str(action)[:1].upper() for action, letter in letters):
        label += ": " + ", ".join(f"{letter} = {style.literal(a)}" for a, letter in letters)
    many = len(problem.actions) > 2_000
    ax.plot(*problem.loss.T, "o", color=style.GREY, ms=4, mew=0, label=label, rasterized=many)
    edge = shapes.admissible_edge(problem.loss)
    ax.plot(*edge.T, "o-", color=style.POSTERIOR, ms=5, lw=1.6, label="admissible edge")
    words = "risk if" if are_rules else "loss if"
    ax.set(xlabel=shapes.state_axis(words, problem, 0), ylabel=shapes.state_axis(words, problem))


def _name_corners(ax: Axes, problem: DecisionProblem, corners: Any, gap: float = 4) -> None:
    """Write names outside the hull, leaving out those that would run into the previous ones."""
    names, span = shapes.short_names(problem), shapes.spans(problem.loss)
    outline = hull(problem.loss)
    taken: list[Any] = []
    for corner in corners:
        if any((np.abs(corner - other) / span < [0.2, 0.06]).all() for other in taken):
            continue
        taken.append(corner)
        side = np.where((corner - outline.mean(axis=0)) > 0, 1, -1)
        if (corner == shapes.admissible_edge(outline)).all(axis=1).any():
            side = np.array([-1, -1])
        elif (-corner == shapes.admissible_edge(-outline)).all(axis=1).any():
            side = np.array([1, 1])
        action = problem.actions[(problem.loss == corner).all(axis=1).argmax()]
        ax.annotate(
            style.literal(fill(names[action], 11, break_long_words=False)),
            corner,
            xytext=(gap * side[0], gap * side[1]),
            textcoords="offset points",
            ha="left" if side[0] > 0 else "right",
            va="bottom" if side[1] > 0 else "top",
            size=10,
        )


def ring(ax: Axes, points: geometry.Vertices, label: str) -> None:
    """Circle some points."""
    ax.plot(*points.T, "o", ms=13, mfc="none", mec=style.INK, mew=1.3, label=label)


@style.styled()
def expected_losses(
    problem: DecisionProblem,
    credal: Priors,
    *,
    actions: Iterable[Any] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw each action's expected loss against the probability of the second of two states.

    The credal set is a band, in which a broad line follows the smallest expected loss. With
    ``actions``, only those are drawn, without that line. Losses that are functions are drawn
    against θ, over the set's 95% credible interval.

    >>> problem = lk.DecisionProblem([[0, 10], [10, 0], [6, 6]])
    >>> credal = lk.CredalSet([[0.3, 0.7], [0.7, 0.3]])
    >>> ax = lk.plot.expected_losses(problem, credal)
    """
    shapes.require_problem(problem)
    if isinstance(problem._losses, LossFunctions) and isinstance(credal, DistributionSet):
        return _loss_curves(style.axes(ax, title), problem, problem._losses, credal, actions)
    shapes.require_two_states(problem)
    lower, upper = shapes.extreme_priors(problem, credal)[:, 1]
    ax = style.axes(ax, title, height=3.6)
    ax.axvspan(lower, upper, fc=(style.GREY, 0.15), ec=style.GREY, lw=0.6, label="credal set")
    if actions is None:
        lowest = shapes.lowest_line(problem.loss, lower, upper)
        ax.plot(*lowest.T, c=style.INK, lw=5, alpha=0.3, solid_capstyle="butt", label="smallest")
    draw_loss_lines(ax, problem, actions)
    if len(ax.get_shared_y_axes().get_siblings(ax)) > 1:
        ax.label_outer()
    return style.finish(ax)


def _loss_curves(
    ax: Axes, problem: DecisionProblem, losses: LossFunctions, credal: DistributionSet, actions: Any
) -> Axes:
    left, right = view(credal)
    likely = np.clip(credal.credible_interval(), left, right)
    ax.axvspan(*likely, fc=(style.GREY, 0.15), ec=style.GREY, lw=0.6, label="95% credible")
    theta, functions = np.linspace(left, right, 802)[1:-1], losses.on_arrays()
    for position, action in enumerate(_shown(problem, actions)):
        loss = functions[problem.actions.index(action)](theta)
        ax.plot(theta, loss, label=style.literal(action), **shapes.action_look(position))
    return style.finish(ax, xlim=(left, right), xlabel=parameter_label(credal), ylabel="loss")


def _shown(problem: DecisionProblem, actions: Iterable[Any] | None) -> list[Any]:
    shown = list(problem.actions if actions is None else check.labels(actions, "actions"))
    shapes.require_few(shown, 12, "actions")
    if not shown or any(action not in problem.actions for action in shown):
        raise ValueError(f"actions must list some of the problem's actions, but got {shown}")
    return shown


def draw_loss_lines(
    ax: Axes, problem: DecisionProblem, actions: Iterable[Any] | None = None
) -> None:
    """One line for each action, named at its right end, on labelled axes."""
    shown, names = _shown(problem, actions), shapes.short_names(problem)
    losses = problem.loss[[problem.actions.index(action) for action in shown]]
    span = np.ptp(losses) or 1.0
    heights = shapes.spread_labels(losses[:, 1], 0.08 * span)
    for position, (action, loss, height) in enumerate(zip(shown, losses, heights, strict=True)):
        look = shapes.action_look(position)
        ax.plot([0, 1], loss, lw=1.6, **look)
        ax.text(1.02, height, style.literal(names[action]), va="center")
    ax.set(
        xlim=(0, 1), ylim=(losses.min() - 0.03 * span, max(losses.max(), *heights) + 0.03 * span)
    )
    ax.set(xlabel=shapes.state_axis("probability of", problem), ylabel="expected loss")


@style.styled()
def loss_intervals(
    problem: DecisionProblem, credal: Priors, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw each action's lower and upper expected loss, and mark the smallest upper one.

    It takes every problem and every set that ``expected_loss_bounds`` does.

    >>> batch = lk.DecisionProblem({"ship": lambda t: 9 * t, "bin": 2})
    >>> priors = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1))
    >>> ax = lk.plot.loss_intervals(batch, priors.update(n=20, total=6))
    """
    shapes.require_problem(problem, 40)
    lower, upper = problem.expected_loss_bounds(credal)
    lower = np.where(np.isclose(lower, upper, rtol=1e-8, atol=0), upper, lower)  # then it is a dot
    ax = rows.intervals(
        dict(enumerate(zip(lower, upper, strict=True))),
        reference=upper.min(),
        reference_label="smallest upper expected loss",
        color=[shapes.action_look(i)["color"] for i in range(len(lower))],
        xlabel="expected loss",
        title=title,
        ax=ax,
    )
    ax.set_yticklabels([style.literal(name) for name in shapes.short_names(problem).values()])
    return ax
