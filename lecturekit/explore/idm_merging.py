"""One event's prediction as the categories are split."""

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Slider, Steps
from lecturekit.explore.shared import words
from lecturekit.plot.geometry import bars, box, curve
from lecturekit.plot.style import CONTRAST, DATA, INK, POSTERIOR, PRIOR, literal

_PARTS, _XLIM = np.arange(1, 21), (0.5, 20.5)


def idm_merging(*, event: str = "red", count: int = 1, n: int = 6, n0: float = 2) -> Explorer:
    r"""An event's probability under the IDM and the rule of succession, as categories split.

    If the event is made of :math:`m` of :math:`k` categories, the rule of succession gives it
    :math:`(n_A + m) / (n + k)`. The IDM gives :math:`[n_A, n_A + n^{(0)}] / (n^{(0)} + n)`.

    Args:
        event: The event's name.
        count, n: It occurred ``count`` times in ``n`` observations.
        n0: The IDM's strength.

    >>> frame = lk.explore.idm_merging().at(outside=9)
    >>> frame.numbers["IDM"], frame.numbers["Rule of succession"]
    ('[0.125, 0.375]', '2/16 = 0.125')
    """
    n, count = check.whole(n, "n"), check.whole(count, "count")
    check.require(count <= n, count, "count", f"not exceed n = {n}")
    top = 1.05 * (max(count, n - count) + 1)

    def frame(outside: int, inside: int, n0: float) -> Frame:
        # The observations are dealt out evenly to the parts of each side.
        k, sides = inside + outside, [(count, inside), (n - count, outside)]
        counts = np.concatenate([(seen + np.arange(m)[::-1]) // m for seen, m in sides])
        lower, upper = lk.IDM(range(k), n0=n0).update(counts=counts).predictive_prob(range(inside))
        laplace = (count + inside) / (n + inside + _PARTS)
        rule, middles = laplace[outside - 1], (np.arange(k) + 0.5) / k
        shapes = {
            "seen": bars(middles, counts, 0.8 / k),
            "added": bars(middles, 1, 0.8 / k, bottom=counts),
            "divide": curve(inside / k, [0, top]),
            "idm": box(*_XLIM, lower, upper),
            "rule": curve(_PARTS, laplace),
            "now": [(outside, rule)],
        }
        place = "below" if rule < lower - 1e-12 else "above" if rule > upper + 1e-12 else "inside"
        text = (
            f"The rule of succession adds {k} virtual observations and gives {inside} of them to "
            f"{event}. Its answer lies {place} the IDM's interval."
        )
        digits = max(3, words.decimals(upper - lower, figures=2))
        numbers = {
            "Categories": str(k),
            "Rule of succession": f"{count + inside}/{n + k} = {rule:.{digits}f}",
            "IDM": f"[{lower:.{digits}f}, {upper:.{digits}f}]",
        }
        return Frame(shapes, text, numbers)

    # Axis labels have room for a short name only; the sliders and the text give it in full.
    name = literal(event if len(str(event)) <= 14 else "the event")

    def name_sides(ax: Axes) -> None:
        ax.set_xticks([0, 1], [name, f"not {name}"])
        for label, side in zip(ax.get_xticklabels(), ("left", "right"), strict=True):
            label.set(horizontalalignment=side)
        ax.tick_params(axis="x", length=0)
        ax.locator_params(axis="y", integer=True)

    tally = {
        "seen": Area(DATA, "observed", opacity=0.6),
        "added": Area(CONTRAST, "added by the rule", opacity=0.15, edge=1),
        "divide": Line(INK, width=1, style=":"),
    }
    prediction = {
        "idm": Area(POSTERIOR, "IDM", edge=1),
        "rule": Line(CONTRAST, "rule of succession", style="--", width=1.5),
        "now": Dots(CONTRAST, square=True),
    }
    xlabel, ylabel = f"parts of “not {name}”", f"probability of {name}"
    left = Panel(tally, (0, 1), (0, top), "categories", "count", setup=name_sides)
    right = Panel(prediction, _XLIM, (0, 1), xlabel, ylabel, xticks=[1, 5, 10, 15, 20])
    controls = [
        Slider("outside", f"Parts of “not {event}”", 1, len(_PARTS), 1, 2, color=CONTRAST),
        Slider("inside", f"Parts of “{event}”", 1, len(_PARTS), 1, 1, color=CONTRAST),
        Steps("n0", "IDM's strength n⁽⁰⁾", [1, 2, 4], check.number(n0, "n0"), color=PRIOR),
    ]
    alt = (
        "Bars of the counts, each topped by the one observation that the rule of succession adds. "
        "Beside them, the IDM's interval is a level band, and the rule a curve that falls as the "
        "other categories are split."
    )
    return Explorer(frame, controls, [left, right], alt=alt, second_still={"outside": 15})
