"""The things that move in a panel, and how their vertices become SVG path data."""

from dataclasses import KW_ONLY, dataclass
from math import isnan
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path

from lecturekit.plot.geometry import Vertices, join
from lecturekit.plot.style import INK

_TURN = np.linspace(0, 2 * np.pi, 25)
_INFINITY = np.column_stack([5.5 * np.sin(_TURN), 8 + 2.4 * np.sin(2 * _TURN)])
_ARROWHEAD = np.array([[-3.5, -3], [0, 3], [3.5, -3]])


@dataclass(frozen=True)
class Mark:
    """Something that moves. A ``label`` puts it in the legend.

    A panel widens its limits to keep a mark in view, unless ``overflow`` lets it be cut off, as
    suits a line without ends. With ``relative``, its heights are shares of the panel's top.
    """

    color: str = INK
    label: str = ""
    _: KW_ONLY
    opacity: float = 1.0
    overflow: bool = False
    relative: bool = False

    def paint(self) -> dict[str, Any]:
        """The properties of the matplotlib patch that stands for this mark."""
        return {"fill": False, "edgecolor": to_rgba(self.color, self.opacity)}

    def swatch(self) -> Artist:
        """The mark's entry in a legend."""
        return Patch(**self.paint())

    def encode(self, points: Vertices) -> str:
        """Path data for vertices in SVG coordinates."""
        return _path_data(points)


@dataclass(frozen=True, kw_only=True)
class Line(Mark):
    """A moving curve, with a ``width`` in points and a matplotlib line ``style``."""

    width: float = 2.0
    style: Any = "-"

    def paint(self) -> dict[str, Any]:
        stroke = {"linewidth": self.width, "linestyle": self.style, "joinstyle": "round"}
        return super().paint() | stroke

    def swatch(self) -> Artist:
        return Line2D([], [], c=self.color, alpha=self.opacity, lw=self.width, ls=self.style)


@dataclass(frozen=True, kw_only=True)
class Area(Mark):
    """A moving shape, with an outline ``edge`` points wide; a ``hatch`` replaces the fill."""

    opacity: float = 0.25
    edge: float = 0.0
    style: Any = "-"
    hatch: str | None = None

    def paint(self) -> dict[str, Any]:
        return {
            "fill": not self.hatch,
            "facecolor": to_rgba(self.color, self.opacity),
            "edgecolor": self.color,
            "linewidth": self.edge,
            "linestyle": self.style,
            "joinstyle": "round",
            "hatch": self.hatch,
        }

    def encode(self, points: Vertices) -> str:
        return "".join(f"M{piece}z" for piece in _path_data(points).split("M")[1:])


@dataclass(frozen=True, kw_only=True)
class Dots(Mark):
    """A round or ``square`` dot, ``size`` points across, at each vertex."""

    size: float = 7.0
    square: bool = False

    def paint(self) -> dict[str, Any]:
        cap = "projecting" if self.square else "round"
        return super().paint() | {"linewidth": self.size, "capstyle": cap}

    def swatch(self) -> Line2D:
        look: dict[str, Any] = {"marker": "s" if self.square else "o", "ms": self.size, "mew": 0}
        return Line2D([], [], c=self.color, alpha=self.opacity, ls="", **look)

    def encode(self, points: Vertices) -> str:
        # A dot is the cap of a very short line.
        return "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in points.tolist() if not isnan(x + y))


@dataclass(frozen=True, kw_only=True)
class Poles(Dots):
    """An arrowhead under the sign ∞, where a curve leaves the panel on its way to a pole."""

    def paint(self) -> dict[str, Any]:
        return Line(self.color, width=1.1).paint()

    def swatch(self) -> Line2D:
        marker = Path.make_compound_path(Path(_ARROWHEAD), Path(_INFINITY))
        size = 2 * abs(_INFINITY).max()
        return Line2D([], [], c=self.color, ls="", marker=marker, ms=size, mfc="none", mew=1.1)

    def encode(self, points: Vertices) -> str:
        parts = (point + part * [1, -1] for point in points for part in (_ARROWHEAD, _INFINITY))
        return _path_data(join(*parts))


@dataclass(frozen=True, kw_only=True)
class Text(Mark):
    """Moving plain text. Its shape is ``(x, y, text)``; ``align`` is start, middle or end."""

    size: float = 9.5
    align: str = "middle"

    def encode(self, points: Vertices) -> str:
        return "".join(f"{x:.1f} {y:.1f} " for x, y in points.tolist())


def _path_data(points: Vertices) -> str:
    """Steps between rounded vertices: they compress well, and their errors do not add up."""
    path = Path(points)
    path.should_simplify = True  # drops the vertices that the eye would not miss
    cleaned = path.cleaned(remove_nans=True, simplify=True)
    tenths = np.rint(10 * np.asarray(cleaned.vertices)[:-1])
    starts = np.asarray(cleaned.codes)[:-1] == Path.MOVETO
    tenths[1:] -= tenths[:-1] * ~starts[1:, None]
    template = "".join(["M%g %g" if start else "l%g %g" for start in starts.tolist()])
    return template % tuple((tenths.ravel() / 10 + 0.0).tolist())
