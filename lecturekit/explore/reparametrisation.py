"""The explorer of one prior on two scales."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.distributions import Beta, Transformed
from lecturekit.explore.engine import Area, Choice, Explorer, Frame, Line, Mark, Panel, Steps, Text
from lecturekit.plot import curves, geometry, style
from lecturekit.plot.chapters.noninformative_priors import CHANCE, SCALES, ChanceScale

_SHAPES = (0.1, 0.25, 0.5, 1, 2, 3)
_CUTS = (0.05, 0.1, 0.25, 0.5, 0.75, 0.8)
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

    @lru_cache(maxsize=256)
    def views(a: float, b: float, scale: str) -> tuple["_View", "_View"]:
        prior = Beta(a, b)
        moved, second = Transformed(prior, scale), SCALES[scale]
        room = max(_room(prior, CHANCE), _room(moved, second))
        return _View(prior, CHANCE, "chance", room), _View(moved, second, "other", room)

    def frame(a: float, b: float, scale: str, cut: float) -> Frame:
        chance, other = views(a, b, scale)
        image, name = float(other.law.scale.forward(cut)), SCALES[scale].symbol
        verdicts = {
            (True, False): f"flat in θ, but not in {name}",
            (False, True): f"flat in {name}, but not in θ",
        }
        verdict = verdicts.get((chance.is_flat, other.is_flat), f"flat neither in θ nor in {name}")
        numbers = {
            f"P(θ ≤ {cut:g})": f"{chance.law.cdf(cut):.3f}",
            f"P({name} ≤ {image:.3g})": f"{other.law.cdf(image):.3f}",
        }
        text = f"Beta({a:g}, {b:g}) is {verdict}."
        if (beyond := SCALES[scale].beyond(other.law)) >= 0.005:
            text += f" A probability of {beyond:.2f} lies beyond the second axis."
        return Frame(chance.shapes(cut, cut) | other.shapes(cut, image), text, numbers)

    controls = [
        Choice("scale", "Second scale", {s.label: key for key, s in SCALES.items()}, scale),
        Steps("a", "Shape a", _SHAPES, a, color=style.PRIOR),
        Steps("b", "Shape b", _SHAPES, b, color=style.PRIOR),
        Steps("cut", "Shade θ up to", _CUTS, cut, color=style.PRIOR),
    ]
    alt = (
        "The density of a Beta prior for a chance, and beside it the same prior on a second "
        "scale. One event is shaded in both, and has the same probability in both."
    )
    return Explorer(
        frame,
        controls,
        [_panel("chance"), _panel("other")],
        alt=alt,
        second_still={"a": 0.5, "b": 0.5, "scale": "arcsine"},
    )


class _View:
    """A density squeezed into the unit square. The axes change with the scale, so they move too."""

    def __init__(self, law: Any, scale: ChanceScale, side: str, room: float) -> None:
        self.law, self._scale, self._side = law, scale, side
        curve = scale.curve(law)
        heights = curve[1:-1, 1]
        self.is_flat = bool(np.ptp(heights) < 1e-9 * heights.max())
        self._top = top = room / np.ptp(scale.limits)
        self._fixed = {
            "density": self._squeezed(curve),
            "name": (0.5, -0.21, scale.label),
            **{f"x{i}": (x, -0.08, f"{scale.ticks[i]:g}") for i, x in enumerate(_TICKS)},
            **{f"y{i}": (-0.035, y, f"{y * top:g}") for i, y in enumerate(_TICKS[::2])},
        }

    def _squeezed(self, points: geometry.Vertices) -> geometry.Vertices:
        left, right = self._scale.limits
        return (points - [left, 0]) / [right - left, self._top]

    def shapes(self, cut: float, image: float) -> dict[str, Any]:
        area = self._scale.area(self.law, 0, cut)
        left, right = self._scale.limits
        edge = geometry.curve(image, [0, self._top]) if left <= image <= right else area[:0]
        marks = self._fixed | {"event": self._squeezed(area), "cut": self._squeezed(edge)}
        return {f"{self._side} {name}": shape for name, shape in marks.items()}


def _room(law: Any, scale: ChanceScale) -> float:
    """The usual room, doubled until it holds the density."""
    needed = curves.height(scale.curve(law)) * np.ptp(scale.limits) / _ROOM
    return float(_ROOM * 2 ** np.ceil(np.log2(needed) - 1e-9)) if needed > 1 else _ROOM


def _panel(side: str) -> Panel:
    def draw_axes(ax: Axes) -> None:
        ax.set_axis_off()
        lines = geometry.join(
            [(0, 1), (0, 0), (1, 0)],
            geometry.segments(_TICKS, 0, _TICKS, -0.025),
            geometry.segments(0, _TICKS[::2], -0.018, _TICKS[::2]),
        )
        ax.plot(*lines.T, color=style.GREY, linewidth=0.8)
        ax.text(-0.19, 0.5, "density", rotation=90, ha="center", va="center")

    marks: dict[str, Mark] = {
        "event": Area(style.PRIOR, overflow=True),
        "cut": Line(style.GREY, width=1, style=":", overflow=True),
        "density": Line(style.PRIOR),
        "name": Text(size=10.5),
        **{f"x{i}": Text() for i in range(len(_TICKS))},
        **{f"y{i}": Text(align="end") for i in range(len(_TICKS[::2]))},
    }
    named = {f"{side} {name}": mark for name, mark in marks.items()}
    return Panel(named, xlim=(-0.23, 1.05), ylim=(-0.27, 1.04), setup=draw_axes)
