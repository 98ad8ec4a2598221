"""The explorer of one prior on two scales."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Choice, Explorer, Frame, Line, Panel, Steps, Text
from lecturekit.plot import curves, geometry
from lecturekit.plot.chapters.noninformative_priors import CHANCE, SCALES, ChanceScale
from lecturekit.plot.style import GREY, PRIOR

_SHAPES = (0.1, 0.25, 0.5, 1, 2, 3)
_TICKS = np.linspace(0, 1, 5)
_ROOM = 4  # a panel's width times its height, in the units of its axes


def reparametrisation(
    a: float = 1, b: float = 1, scale: str = "square", cut: float = 0.5
) -> Explorer:
    """One Beta prior seen on two scales, with the same event shaded on both.

    The axes are chosen so that equal probabilities cover equal areas of the two panels.

    Args:
        a, b: The shapes of the prior for the chance θ.
        scale: The second scale: "square", "odds", "logit" or "arcsine".
        cut: The shaded event is θ ≤ ``cut``.

    >>> lk.explore.reparametrisation().at().numbers
    {'P(θ ≤ 0.5)': '0.500', 'P(θ² ≤ 0.25)': '0.500'}
    """
    a, b, cut = check.number(a, "a"), check.number(b, "b"), check.number(cut, "cut")
    check.require(0 < cut < 1, cut, "cut", "lie strictly between 0 and 1")
    controls = [
        Choice("scale", "Second scale", {s.label: key for key, s in SCALES.items()}, scale),
        Steps("a", "Shape a", _SHAPES, a, color=PRIOR),
        Steps("b", "Shape b", _SHAPES, b, color=PRIOR),
        Steps("cut", "Shade θ up to", [0.05, 0.1, 0.25, 0.5, 0.75, 0.8], cut, color=PRIOR),
    ]
    alt = (
        "The density of a Beta prior for a chance, and beside it the same prior on a second "
        "scale. One event is shaded in both, and has the same probability in both."
    )
    both, second = [_panel("chance"), _panel("other")], {"a": 0.5, "b": 0.5, "scale": "arcsine"}
    return Explorer(_frame, controls, both, alt=alt, second_still=second)


def _frame(a: float, b: float, scale: str, cut: float) -> Frame:
    prior, other, name = lk.Beta(a, b), SCALES[scale], SCALES[scale].symbol
    moved = lk.Transformed(prior, scale)
    image = float(moved.scale.forward(cut))
    line, flat, room = _density(prior, CHANCE)
    other_line, other_flat, other_room = _density(moved, other)
    room = max(room, other_room)
    shapes = _squeezed("chance", CHANCE, line, cut, room)
    shapes |= _squeezed("other", other, other_line, image, room)
    text = f"Beta({a:g}, {b:g}) is flat neither in θ nor in {name}."
    if flat != other_flat:
        first, second = ("θ", name) if flat else (name, "θ")
        text = f"Beta({a:g}, {b:g}) is flat in {first}, but not in {second}."
    if (beyond := other.beyond(moved)) >= 0.005:
        text += f" A probability of {beyond:.2f} lies beyond the second axis."
    chances = {f"θ ≤ {cut:g}": prior.cdf(cut), f"{name} ≤ {image:.3g}": moved.cdf(image)}
    return Frame(shapes, text, {f"P({event})": f"{p:.3f}" for event, p in chances.items()})


@cache
def _density(law: lk.Distribution, scale: ChanceScale) -> tuple[geometry.Vertices, bool, float]:
    """The curve, whether it is flat, and the usual room, doubled until it holds the curve."""
    line = curves.density_curve(law, scale.limits, 400)
    heights, needed = line[1:-2, 1], curves.height(line) * np.ptp(scale.limits) / _ROOM
    room = _ROOM * 2 ** np.ceil(np.log2(max(1, needed)) - 1e-9)
    return line, bool(np.ptp(heights) < 1e-9 * heights.max()), room


def _squeezed(
    side: str, scale: ChanceScale, line: geometry.Vertices, cut: float, room: float
) -> dict[str, Any]:
    """A density in the unit square. The axes change with the scale, so their labels move too."""
    left, right = scale.limits
    top, place = room / (right - left), (cut - left) / (right - left)
    line = (line - [left, 0]) / [right - left, top]
    shapes = {
        "density": line,
        "event": curves.under(line, [(0, place)]),
        "cut": geometry.curve(place, [0, 1]) if 0 <= place <= 1 else None,
        "name": (0.5, -0.21, scale.label),
        **{f"x{i}": (x, -0.08, f"{left + x * (right - left):g}") for i, x in enumerate(_TICKS)},
        **{f"y{i}": (-0.035, y, f"{y * top:g}") for i, y in enumerate(_TICKS[::2])},
    }
    return {f"{side} {name}": shape for name, shape in shapes.items()}


def _panel(side: str) -> Panel:
    def draw_axes(ax: Axes) -> None:
        ax.set_axis_off()
        across = geometry.segments(_TICKS, 0, _TICKS, -0.025)
        up = geometry.segments(0, _TICKS[::2], -0.018, _TICKS[::2])
        ax.plot(*geometry.join([(0, 1), (0, 0), (1, 0)], across, up).T, color=GREY, linewidth=0.8)
        ax.text(-0.19, 0.5, "density", rotation=90, ha="center", va="center")

    marks = {
        "event": Area(PRIOR, overflow=True),
        "cut": Line(GREY, width=1, style=":", overflow=True),
        "density": Line(PRIOR),
        "name": Text(size=10.5),
        **{f"x{i}": Text() for i in range(5)},
        **{f"y{i}": Text(align="end") for i in range(3)},
    }
    named = {f"{side} {name}": mark for name, mark in marks.items()}
    return Panel(named, (-0.23, 1.05), (-0.27, 1.04), setup=draw_axes)
