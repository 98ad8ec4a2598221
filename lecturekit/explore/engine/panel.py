"""One set of axes: drawn once by matplotlib, with its moving marks left open."""

import io
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Self
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox, TransformedBbox, offset_copy

from lecturekit.explore.engine.marks import Dots, Line, Mark, Poles, Text
from lecturekit.plot import curves, geometry, style
from lecturekit.plot.curves import Limits
from lecturekit.plot.geometry import Vertices

Shapes = Mapping[str, Any]
Ticks = Sequence[float] | Mapping[Any, str]

_NOTHING = np.empty((0, 2))
_WITH_STROKES = Bbox([[-0.025, -0.025], [1.025, 1.008]])


@dataclass(frozen=True)
class Panel:
    """Axes with named moving marks, drawn in the order given.

    Args:
        marks: A `Line`, `Area`, `Dots` or `Text` for each name that frames give a shape to.
        xlim, ylim: The least that is shown. Limits grow to hold every mark that may not overflow.
        xticks, yticks: Places for the ticks, or a dictionary of places and labels.
        rescale: Whether the vertical axis shrinks for just the frames that need it, so that one
            high density does not flatten all the others. What ``setup`` draws does not follow it.
        setup: Draws what never moves on the matplotlib axes. Labelled artists join the legend.
        size: Width and height in inches, without the legend.
    """

    marks: Mapping[str, Mark]
    _: KW_ONLY
    xlim: Limits
    ylim: Limits
    xlabel: str = ""
    ylabel: str = ""
    title: str = ""
    xscale: str = "linear"
    yscale: str = "linear"
    xticks: Ticks | None = None
    yticks: Ticks | None = None
    rescale: bool = False
    setup: Callable[[Axes], object] | None = field(default=None, repr=False)
    size: tuple[float, float] | None = None

    @cached_property
    def slots(self) -> dict[str, Mark]:
        """All that moves: the marks, the signs for poles, and an axis's labels if it rescales."""
        labels = {f"(tick {y})": Text(align="end") for y in self._moving_ticks}
        return {**self.marks, "(poles)": Poles(relative=True), **labels}

    @cached_property
    def _moving_ticks(self) -> list[float]:
        ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, self.ylim[1])
        return [y for y in ticks if y <= self.ylim[1]] if self.rescale else []

    def placed(self, shapes: Shapes) -> dict[str, Any]:
        """A frame's shapes for this panel's slots, in the units of its limits."""
        placed = {name: shapes[name] for name in self.marks if shapes.get(name) is not None}
        drawn = {name: _vertices(self.marks[name], shape) for name, shape in placed.items()}
        points = np.concatenate([_NOTHING, *drawn.values()])
        if (points[:, 1] == np.inf).any():
            placed["(poles)"] = geometry.curve(curves.poles(points), 1)
        if self.rescale:
            needed = np.nanmax(self._held(placed)[:, 1], initial=0) / self.ylim[1]
            power = 10 ** np.floor(np.log10(max(1, needed)))
            factor = next(k * power for k in (1, 2, 3, 5, 10) if k * power >= needed)
            for name, vertices in drawn.items() if factor > 1 else ():
                if not self.marks[name].relative:
                    shrunk = vertices / [1, factor]
                    is_text = isinstance(self.marks[name], Text)
                    placed[name] = (*shrunk[0], placed[name][2]) if is_text else shrunk
            placed |= {f"(tick {y})": (0, y, f"{y * factor:.4g}") for y in self._moving_ticks}
        return placed

    def _held(self, placed: Shapes) -> Vertices:
        """The points that must be in view: of a pole's flank only the foot."""
        held = [_NOTHING]
        for name, mark in self.marks.items():
            if not mark.overflow and name in placed:
                points = _vertices(mark, placed[name])
                if mark.relative:
                    points = points * [1, np.nan]
                elif "(poles)" in placed and (points[:, 1] == np.inf).any():
                    points = np.minimum(points, [np.inf, curves.height(points)])
                held.append(points)
        return np.concatenate(held)

    def holding(self, frames: Sequence[Shapes], margin: float) -> Self:
        """This panel if the placed shapes fit in it, and a copy with wider limits if not."""
        x, y = np.concatenate([self._held(placed) for placed in frames]).T
        xlim = _widened(self.xlim, x, margin, self.xscale == "log")
        ylim = _widened(self.ylim, y, margin, self.yscale == "log")
        if (xlim, ylim) == (self.xlim, self.ylim):
            return self
        wider = replace(self, xlim=xlim, ylim=ylim)
        vars(wider)["_moving_ticks"] = self._moving_ticks  # the shapes name them
        return wider

    def _points(self, name: str, shape: Any) -> Vertices:
        mark = self.slots[name]
        points = _vertices(mark, shape)
        if name.startswith("(tick"):
            return geometry.curve(self.xlim[0] - 0.03 * np.ptp(self.xlim), points[:, 1])
        return points * [1, self.ylim[1]] if mark.relative else points

    def draw(self, ax: Axes, placed: Shapes) -> None:
        """Draw the panel, with its slots at the given shapes, on ordinary axes."""
        self._draw_background(ax)
        for name, mark in self.slots.items():
            points = self._points(name, placed.get(name))
            if not len(points):
                continue
            if isinstance(mark, Text):
                side = {"start": "left", "middle": "center", "end": "right"}[mark.align]
                text = style.literal(placed[name][2])
                x, y = points[0]
                ax.text(x, y, text, c=mark.color, size=mark.size, ha=side, va="center")
            elif isinstance(mark, Dots):
                dots = ax.add_line(mark.swatch())
                dots.set(data=points.T, clip_on=mark.overflow, zorder=3)
            else:
                ceiling = 100 * np.abs(self.ylim).max()  # in place of a pole
                _add_patch(ax, mark, Path(np.minimum(points, [np.inf, ceiling])))
        handles, labels = self._legend(ax)
        if labels:
            below = offset_copy(ax.transAxes, ax.get_figure(root=True), y=-34, units="points")
            place: dict[str, Any] = {"bbox_to_anchor": (0.5, 0), "bbox_transform": below}
            columns = style.legend_columns(labels, 3.6)
            ax.legend(handles, labels, ncols=columns, loc="upper center", **place)

    def _draw_background(self, ax: Axes) -> None:
        ax.set(xscale=self.xscale, yscale=self.yscale, xlabel=self.xlabel, ylabel=self.ylabel)
        ax.set_title(self.title)
        if self.xscale == "linear":
            ax.xaxis.set_major_locator(style.RoomyTicks())
        for axis, ticks in (ax.xaxis, self.xticks), (ax.yaxis, self.yticks):
            if ticks is not None:
                axis.set_ticks(list(ticks), ticks.values() if isinstance(ticks, Mapping) else None)
        if self.rescale:  # unseen labels keep room for those that move
            room = [f"{10 * y:.4g}0" if y >= 1 else f"{y:.4g}0" for y in self._moving_ticks]
            ax.set_yticks(self._moving_ticks, room, alpha=0)
        ax.set(xlim=self.xlim, ylim=self.ylim)
        if self.setup:
            self.setup(ax)

    def _legend(self, ax: Axes) -> tuple[list[Any], list[str]]:
        handles, labels = ax.get_legend_handles_labels()
        named = [mark for mark in self.marks.values() if mark.label]
        return [m.swatch() for m in named] + handles, [m.label for m in named] + labels


class Drawing:
    """A panel as SVG, and the map from its data to its SVG coordinates."""

    def __init__(self, panel: Panel, alone: bool) -> None:
        self.panel = panel
        width, height = panel.size or ((5.0, 3.0) if alone else (3.7, 2.8))
        self.is_tall = height > width
        with style.styled(9.5), mpl.rc_context({"svg.fonttype": "path", "savefig.bbox": None}):
            top = 1 if panel.title else 1 - 0.14 / height  # leaves room for the sign of a pole
            layout = ConstrainedLayoutEngine(rect=(0, 0, 1, top))
            figure = Figure((width, height), dpi=72, layout=layout)
            ax = figure.add_subplot()
            panel._draw_background(ax)
            handles, labels = panel._legend(ax)
            if labels:
                columns = style.legend_columns(labels, width)
                figure.legend(handles, labels, loc="outside lower center", ncols=columns)
                figure.set_figheight(height + 0.1 + 0.21 * -(-len(labels) // columns))
            for name, mark in panel.slots.items():
                stand_in = _add_patch(ax, mark, Path([(0.4, 0.4), (0.6, 0.4), (0.5, 0.6)]))
                stand_in.set(gid=f"mark:{name}", transform=ax.transAxes)
            source = io.BytesIO()
            figure.savefig(source, format="svg", transparent=True)
        self._source = source.getvalue()
        self._to_points: Any = ax.transData.frozen()
        self._height = 72 * figure.get_figheight()

    def encode(self, name: str, shape: Any) -> str:
        """What the player needs to show one mark at one shape."""
        mark, vertices = self.panel.slots[name], self.panel._points(name, shape)
        if not len(vertices):
            return ""
        # An infinite density is drawn as a very high one.
        points = self._to_points.transform(vertices.clip(-1e200, 1e200)).clip(-9e3, 9e3)
        points[:, 1] = self._height - points[:, 1]
        return mark.encode(points) + (str(shape[2]) if isinstance(mark, Text) else "")

    def svg(self, state: list[str], second: Sequence[str], first_slot: int) -> str:
        """The SVG with its marks as in ``state``, numbered from ``first_slot``."""
        root = _inlinable(self._source)
        groups = {group.get("id"): group for group in root.iter("g")}
        for slot, (name, mark) in enumerate(self.panel.slots.items(), first_slot):
            group = groups[f"mark:{name}"]
            group.attrib = {"data-mark": name}
            element = group[0]
            if isinstance(mark, Text):
                _make_text(element, mark, state[slot])
            else:
                element.set("d", state[slot])
            element.set("data-slot", str(slot))
            if second and second[slot] != state[slot]:
                element.set("data-second", second[slot])
        _prefix_ids(root, f"lk{secrets.token_hex(4)}-")
        return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)


def _vertices(mark: Mark, shape: Any) -> Vertices:
    """A frame's shape for a mark as an array of vertices; none hides the mark."""
    if shape is None:
        return _NOTHING
    vertices = np.asarray(shape[:2] if isinstance(mark, Text) else shape, dtype=float)
    if vertices.size and vertices.shape[-1] != 2:
        raise ValueError(
            f"a shape is a list of (x, y) points, not an array of shape {vertices.shape}; "
            "lk.plot.geometry.curve(x, y) makes one"
        )
    return vertices.reshape(-1, 2)


def _add_patch(ax: Axes, mark: Mark, path: Path) -> PathPatch:
    """Curves end at the top, where a pole leaves; elsewhere their strokes may cross the axes."""
    visible = Line(mark.color) if isinstance(mark, Text) else mark
    patch = PathPatch(path, zorder=3, snap=False, in_layout=False, **visible.paint())
    ax.add_artist(patch)
    if not mark.overflow:
        top = TransformedBbox(_WITH_STROKES, ax.transAxes)
        patch.set(clip_box=top, clip_on=not isinstance(mark, Dots))
    return patch


def _widened(limits: Limits, values: Any, margin: float, log: bool) -> Limits:
    values = values[np.isfinite(values) & ((values > 0) | (not log))]
    if not values.size:
        return limits
    ends = np.array([min(limits), max(limits), values.min(), values.max()])
    low, high, least, most = np.log(ends) if log else ends
    slack, span = 1e-6 * (high - low), max(high, most) - min(low, least)
    if least >= low - slack and most <= high + slack:
        return limits
    low = least - margin * span if least < low - slack else low
    high = most + margin * span if most > high + slack else high
    low, high = np.exp([low, high]) if log else (low, high)
    return (low, high) if limits[0] < limits[1] else (high, low)


def _inlinable(source: bytes) -> ElementTree.Element:
    """matplotlib's SVG without namespaces, or the style sheet that would apply to the page."""
    root = ElementTree.fromstring(source)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {
            key.rpartition("}")[2]: " ".join(value.split()) for key, value in element.items()
        }
        element.text = element.tail = None
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if child.tag not in ("metadata", "style")]
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "stroke-linejoin": "round"}
    return root


def _make_text(element: ElementTree.Element, mark: Text, state: str) -> None:
    x, y, element.text = state.split(" ", 2) if state else ("0", "0", "")
    element.tag = "text"
    element.attrib = {
        "x": x,
        "y": y,
        "dy": "0.35em",
        "fill": mark.color,
        "font-size": f"{mark.size}",
        "font-family": "DejaVu Sans, Verdana, sans-serif",
        "text-anchor": mark.align,
    }


def _prefix_ids(root: ElementTree.Element, prefix: str) -> None:
    """Several panels share a page, and matplotlib gives them all the same ids."""
    for element in root.iter():
        if element.tag == "g":
            element.attrib.pop("id", None)
        for key, value in element.items():
            if key == "id":
                element.set(key, prefix + value)
            elif key == "href" and value.startswith("#"):
                element.set(key, f"#{prefix}{value[1:]}")
            else:
                element.set(key, value.replace("url(#", f"url(#{prefix}"))
