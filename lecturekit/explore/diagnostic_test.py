"""A diagnostic test, for one prevalence or an interval of them."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import validation
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Steps, Text
from lecturekit.explore.shared.words import percent
from lecturekit.imprecise import CredalSet
from lecturekit.imprecise.shapes import read_range
from lecturekit.intervals import Interval
from lecturekit.plot import geometry, style

_BAR = (-0.3, -0.16)  # bottom and top of the bar of positives, under the square of everyone


def diagnostic_test(
    prevalence: ArrayLike = 0.01, sensitivity: float = 0.9, specificity: float = 0.9
) -> Explorer:
    r"""The probability of disease after a test, as the prevalence and the test change.

    For the prevalence :math:`p`, sensitivity :math:`s` and specificity :math:`c`, a positive
    result gives :math:`sp / (sp + (1 - c)(1 - p))`.

    Args:
        prevalence: A probability or a pair of them. The sliders, in per cent, hold a pair as its
            midpoint and a doubt relative to that midpoint.
        sensitivity, specificity: The probability of a right result for the ill, and for the
            healthy.

    >>> lk.explore.diagnostic_test(prevalence=(0.005, 0.015)).at().numbers["P(ill | positive)"]
    '[4.33%, 12.1%]'
    """
    ends = read_range(prevalence, "prevalence")
    middle = np.mean([validation.probability(end, "prevalence") for end in ends])
    validation.require(0 < middle < 1, middle, "prevalence", "lie strictly between 0 and 1")
    least = min(4e-4, middle / 4)
    grid = np.geomspace(least, 1, 90)

    def posterior_curve(if_ill: float, if_healthy: float) -> geometry.Vertices:
        p = grid.clip(max=1 - 1e-9)  # short of 1, every result is possible
        return geometry.curve(p, p * if_ill / (p * if_ill + (1 - p) * if_healthy))

    def frame(prevalence: float, doubt: float, sensitivity: float, specificity: float) -> Frame:
        p, found, alarm = prevalence / 100, sensitivity / 100, 1 - specificity / 100
        before = Interval(p * (1 - doubt / 100), min(1, p * (1 + doubt / 100)))
        priors = CredalSet([[end, 1 - end] for end in before])
        positive = priors.update([found, alarm]).prob(0)
        negative = priors.update([1 - found, 1 - alarm]).prob(0)
        true, false = p * found, (1 - p) * alarm
        share = true / (true + false)
        left, right = max(before.lower, least), before.upper
        low, high = positive
        curve = posterior_curve(found, alarm)
        between = curve[(curve[:, 0] > left) & (curve[:, 0] < right)]
        edge = np.vstack([(left, low), between, (right, high)])
        shapes = {
            "true": geometry.join(geometry.box(0, p, 0, found), geometry.box(0, share, *_BAR)),
            "false": geometry.join(geometry.box(p, 1, 0, alarm), geometry.box(share, 1, *_BAR)),
            "divide": geometry.curve(p, [0, 1]),
            "ill": (0, 1.07, f"ill {percent(p)}"),
            "healthy": (1, 1.07, f"healthy {percent(1 - p)}"),
            "before": np.vstack([(left, 0), edge, (right, 0)]),
            "after": np.vstack([(least, low), edge, (least, high)]),
            "positive": curve,
            "negative": posterior_curve(1 - found, 1 - alarm),
            "guide": [(p, 0), (p, share), (least, share)],
            "point": [(p, share)],
        }
        text = (
            f"Per 10,000 people at a prevalence of {percent(p)}, the positives are "
            f"{_people(true)} ill and {_people(false)} healthy. {_verdict(positive)}"
        )
        if before.lower == 0 and alarm == 0:
            text += " The prevalence 0 cannot explain a positive result, and is dropped."
        numbers = {
            "P(ill)": _bounds(before),
            "P(ill | positive)": _bounds(positive),
            "P(ill | negative)": _bounds(negative),
        }
        return Frame(shapes, text, numbers)

    sensitivity = _right_result(sensitivity, "sensitivity")
    specificity = _right_result(specificity, "specificity")
    sliders: list[tuple[str, str, list[float], float]] = [
        ("prevalence", "Prevalence, %", [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 50], middle),
        ("doubt", "Doubt, ± % of that", [0, 25, 50, 75, 100], ends.upper / middle - 1),
        ("sensitivity", "Sensitivity, %", [50, 70, 80, 90, 95, 99, 100], sensitivity),
        ("specificity", "Specificity, %", [50, 80, 90, 95, 99, 99.9, 100], specificity),
    ]
    colours = (style.PRIOR, style.PRIOR, style.DATA, style.DATA)
    controls = [
        Steps(name, label, values, float(f"{100 * start:.12g}"), color=colour)
        for (name, label, values, start), colour in zip(sliders, colours, strict=True)
    ]
    alt = (
        "A square of all people, divided into the ill and the healthy, with those who test "
        "positive shaded. Beside it, the probability of disease after each result against the "
        "prevalence."
    )
    return Explorer(
        frame,
        controls,
        [_population_panel(), _curve_panel(grid)],
        alt=alt,
        second_still={"doubt": 100} if ends.width else {"specificity": 99},
    )


def _right_result(rate: float, name: str) -> float:
    """The probability of a right result. At 0, some slider positions would rule a result out."""
    rate = validation.probability(validation.number(rate, name), name)
    validation.require(rate > 0, rate, name, "be above 0")
    return rate


def _people(share: float) -> str:
    count = 10_000 * share
    return f"{count:.2g}" if count < 1 else f"{count:,.1f}".removesuffix(".0")


def _bounds(chance: Interval) -> str:
    lower, upper = percent(chance.lower), percent(chance.upper)
    return lower if lower == upper else f"[{lower}, {upper}]"


def _verdict(positive: Interval) -> str:
    if positive.upper < 0.5 - 1e-12:
        return "Most positives are false alarms."
    if positive.lower > 0.5 + 1e-12:
        return "Most positives are ill." if positive.lower < 1 else "Every positive is ill."
    if positive.width > 0:
        return "Whether most positives are ill depends on the prevalence."
    return "Half of the positives are ill."


def _population_panel() -> Panel:
    def setup(ax: Axes) -> None:
        ax.set_axis_off()
        ax.plot(*geometry.box(0, 1, 0, 1).T, c=style.GREY, lw=0.8)
        ax.text(0.5, -0.1, "the positives alone, rescaled", ha="center", va="center", size=9.5)

    marks = {
        "divide": Line(style.GREY, width=0.8),
        "false": Area(style.PRIOR, "healthy, positive", hatch="////"),
        "true": Area(style.POSTERIOR, "ill, positive", opacity=1),
        "ill": Text(align="start"),
        "healthy": Text(align="end"),
    }
    return Panel(marks, xlim=(-0.03, 1.03), ylim=(-0.32, 1.12), setup=setup)


def _curve_panel(grid: np.ndarray) -> Panel:
    def setup(ax: Axes) -> None:
        ax.locator_params(axis="x", numticks=6)
        ax.xaxis.set_major_formatter(lambda value, _: percent(value))
        ax.yaxis.set_major_formatter(lambda value, _: f"{value:.0%}")

    marks = {
        "before": Area(style.PRIOR, opacity=0.3),
        "after": Area(style.POSTERIOR, opacity=0.3),
        "negative": Line(style.GREY, "if negative", width=1.5, style="--"),
        "positive": Line(style.POSTERIOR, "if positive"),
        "guide": Line(style.INK, width=1, style=":"),
        "point": Dots(style.POSTERIOR),
    }
    return Panel(
        marks,
        xlim=(grid[0], 1),
        ylim=(0, 1.02),
        xlabel="prevalence (log scale)",
        ylabel="probability of disease",
        xscale="log",
        setup=setup,
    )
