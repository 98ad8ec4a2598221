"""One set of axes, and the marks that move on it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes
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
    xlim: Limits
    ylim: Limits
    xlabel: str = ""
    ylabel: str = ""
    _: KW_ONLY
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
        labels = {name: Text(align="end") for name in self._moving_ticks}
        return {**self.marks, "(poles)": Poles(relative=True), **labels}

    @cached_property
    def _moving_ticks(self) -> dict[str, float]:
        ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, self.ylim[1])
        return {f"(tick {y})": y for y in ticks if self.rescale and y <= self.ylim[1]}

    def placed(self, shapes: Shapes) -> dict[str, Any]:
        """A frame's shapes for this panel's slots, in the units of its limits.

        Under "(held)" are the points that must be in view: of a pole's flank only the foot.
        """
        placed = {name: shapes[name] for name in self.marks if shapes.get(name) is not None}
        drawn = {name: _vertices(self.marks[name], shape) for name, shape in placed.items()}
        everything, held = np.concatenate([_NOTHING, *drawn.values()]), [_NOTHING]
        if has_poles := np.inf in everything[:, 1]:
            placed["(poles)"] = geometry.curve(curves.poles(everything), 1)
        for name, points in drawn.items():
            if has_poles and np.inf in points[:, 1]:
                points = np.minimum(points, [np.inf, curves.height(points)])
            if not self.marks[name].overflow:
                held.append(points * [1, np.nan] if self.marks[name].relative else points)
        placed["(held)"] = np.concatenate(held)
        return placed | self._rescaled(placed) if self.rescale else placed

    def _rescaled(self, placed: Shapes) -> dict[str, Any]:
        """The axis's labels, and the shapes shrunk by a round factor if they are too high."""
        needed = np.fmax.reduce(placed["(held)"][:, 1], initial=0) / self.ylim[1]
        power = 10.0 ** math.floor(math.log10(max(1, needed)))
        factor = next(k * power for k in (1, 2, 3, 5, 10) if k * power >= needed)
        changed: dict[str, Any] = {"(held)": placed["(held)"] / [1, factor]}
        for name, mark in self.marks.items():
            if factor > 1 and name in placed and not mark.relative:
                shrunk = _vertices(mark, placed[name]) / [1, factor]
                changed[name] = (*shrunk[0], placed[name][2]) if isinstance(mark, Text) else shrunk
        labels = {name: (0, y, f"{y * factor:.4g}") for name, y in self._moving_ticks.items()}
        return changed | labels

    def holding(self, frames: Sequence[Shapes], margin: float) -> Self:
        """This panel if the placed shapes fit in it, and a copy with wider limits if not."""
        x, y = np.concatenate([placed["(held)"] for placed in frames]).T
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
        if name in self._moving_ticks:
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
                add_patch(ax, mark, Path(np.minimum(points, [np.inf, ceiling])))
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
            heights = list(self._moving_ticks.values())
            ax.set_yticks(heights, [f"{10 * y if y >= 1 else y:.4g}0" for y in heights], alpha=0)
        ax.set(xlim=self.xlim, ylim=self.ylim)
        if self.setup:
            self.setup(ax)

    def _legend(self, ax: Axes) -> tuple[list[Any], list[str]]:
        handles, labels = ax.get_legend_handles_labels()
        named = [mark for mark in self.marks.values() if mark.label]
        return [m.swatch() for m in named] + handles, [m.label for m in named] + labels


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


def add_patch(ax: Axes, mark: Mark, path: Path) -> PathPatch:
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
