"""A diagnostic test, for one prevalence or an interval of them."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Steps, Text
from lecturekit.explore.shared.words import percent, rounded
from lecturekit.imprecise.shapes import read_range
from lecturekit.plot.geometry import box, curve, join
from lecturekit.plot.style import DATA, GREY, INK, POSTERIOR, PRIOR

_BAR = (-0.3, -0.16)  # bottom and top of the bar of positives, under the square of everyone
_PREVALENCES = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 50)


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
    middle = sum(check.probability(end, "prevalence") for end in ends) / 2
    check.require(0 < middle < 1, middle, "prevalence", "lie strictly between 0 and 1")
    least = min(4e-4, middle / 4)
    grid = np.geomspace(least, 1, 90)

    def frame(prevalence: float, doubt: float, sensitivity: float, specificity: float) -> Frame:
        p, found, alarm = prevalence / 100, sensitivity / 100, 1 - specificity / 100
        check.probability([p, found, alarm], "the rates, divided by 100,")
        before = np.minimum(1, [p * (1 - doubt / 100), p * (1 + doubt / 100)])
        positive, negative = _bayes(before, found, alarm), _bayes(before, 1 - found, 1 - alarm)
        true, false = p * found, (1 - p) * alarm
        share, (low, high) = true / (true + false), positive
        left, right = max(before[0], least), before[1]
        line = curve(grid, _bayes(grid, found, alarm))
        edge = np.vstack([(left, low), line[(left < grid) & (grid < right)], (right, high)])
        shapes = {
            "true": join(box(0, p, 0, found), box(0, share, *_BAR)),
            "false": join(box(p, 1, 0, alarm), box(share, 1, *_BAR)),
            "divide": curve(p, [0, 1]),
            "ill": (0, 1.07, f"ill {percent(p)}"),
            "healthy": (1, 1.07, f"healthy {percent(1 - p)}"),
            "before": np.vstack([(left, 0), edge, (right, 0)]),
            "after": np.vstack([(least, low), edge, (least, high)]),
            "positive": line,
            "negative": curve(grid, _bayes(grid, 1 - found, 1 - alarm)),
            "guide": [(p, 0), (p, share), (least, share)],
            "point": [(p, share)],
        }
        text = (
            f"Per 10,000 people at a prevalence of {percent(p)}, the positives are "
            f"{_people(true)} ill and {_people(false)} healthy. {_verdict(low, high)}"
        )
        if before[0] == 0 and alarm == 0:
            text += " The prevalence 0 cannot explain a positive result, and is dropped."
        chances = {"P(ill)": before, "P(ill | positive)": positive, "P(ill | negative)": negative}
        return Frame(shapes, text, {name: _bounds(*pair) for name, pair in chances.items()})

    doubt = rounded(100 * (ends.upper / middle - 1))
    controls = [
        Steps("prevalence", "Prevalence, %", _PREVALENCES, rounded(100 * middle), color=PRIOR),
        Steps("doubt", "Doubt, ± % of that", [0, 25, 50, 75, 100], doubt, color=PRIOR),
        _right_results("sensitivity", [50, 70, 80, 90, 95, 99, 100], sensitivity),
        _right_results("specificity", [50, 80, 90, 95, 99, 99.9, 100], specificity),
    ]
    alt = (
        "A square of all people, divided into the ill and the healthy, with those who test "
        "positive shaded. Beside it, the probability of disease after each result against the "
        "prevalence."
    )
    second = {"doubt": 100} if ends.width else {"specificity": 99}
    return Explorer(frame, controls, _panels(least), alt=alt, second_still=second)


def _bayes(p: np.ndarray, if_ill: float, if_healthy: float) -> np.ndarray:
    """P(ill | result), which rises with the prevalence p, unless the result alone settles it."""
    if not (if_ill and if_healthy):
        return np.full(p.shape, float(if_ill > 0))
    return p * if_ill / (p * if_ill + (1 - p) * if_healthy)


def _right_results(name: str, steps: list[float], rate: float) -> Steps:
    """A slider for the rate of right results. At 0, some positions would rule a result out."""
    rate = check.probability(check.number(rate, name), name)
    check.require(rate > 0, rate, name, "be above 0")
    return Steps(name, f"{name.capitalize()}, %", steps, rounded(100 * rate), color=DATA)


def _people(share: float) -> str:
    count = 10_000 * share
    return f"{count:.2g}" if count < 1 else f"{count:,.1f}".removesuffix(".0")


def _bounds(low: float, high: float) -> str:
    lower, upper = percent(low), percent(high)
    return lower if lower == upper else f"[{lower}, {upper}]"


def _verdict(low: float, high: float) -> str:
    if high < 0.5 - 1e-12:
        return "Most positives are false alarms."
    if low > 0.5 + 1e-12:
        return "Most positives are ill." if low < 1 else "Every positive is ill."
    if low < high:
        return "Whether most positives are ill depends on the prevalence."
    return "Half of the positives are ill."


def _panels(least: float) -> list[Panel]:
    def draw_square(ax: Axes) -> None:
        ax.set_axis_off()
        ax.plot(*box(0, 1, 0, 1).T, c=GREY, lw=0.8)
        ax.text(0.5, -0.1, "the positives alone, rescaled", ha="center", va="center", size=9.5)

    def in_percent(ax: Axes) -> None:
        ax.set(xlabel="prevalence (log scale)", ylabel="probability of disease")
        ax.locator_params(axis="x", numticks=6)
        ax.xaxis.set_major_formatter(lambda value, _: percent(value))
        ax.yaxis.set_major_formatter("{x:.0%}")

    people = {
        "divide": Line(GREY, width=0.8),
        "false": Area(PRIOR, "healthy, positive", hatch="////"),
        "true": Area(POSTERIOR, "ill, positive", opacity=1),
        "ill": Text(align="start"),
        "healthy": Text(align="end"),
    }
    chances = {
        "before": Area(PRIOR, opacity=0.3),
        "after": Area(POSTERIOR, opacity=0.3),
        "negative": Line(GREY, "if negative", width=1.5, style="--"),
        "positive": Line(POSTERIOR, "if positive"),
        "guide": Line(INK, width=1, style=":"),
        "point": Dots(POSTERIOR),
    }
    square = Panel(people, (-0.03, 1.03), (-0.32, 1.12), setup=draw_square)
    return [square, Panel(chances, (least, 1), (0, 1.02), xscale="log", setup=in_percent)]
