"""A panel as SVG: drawn once by matplotlib, with its moving marks left open."""

import io
import re
import secrets
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

import matplotlib as mpl
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.path import Path

from lecturekit.explore.engine.marks import Text
from lecturekit.explore.engine.panel import Panel, add_patch
from lecturekit.plot import style


class Drawing:
    """A panel's SVG, and the map from its data to its SVG coordinates."""

    def __init__(self, panel: Panel, alone: bool) -> None:
        self.panel = panel
        width, height = panel.size or ((5.0, 3.0) if alone else (3.7, 2.8))
        self.is_tall = height > width
        with style.styled(9.5), mpl.rc_context({"svg.fonttype": "path"}):
            top = 1 if panel.title else 1 - 0.14 / height  # leaves room for the sign of a pole
            layout = ConstrainedLayoutEngine(rect=(0, 0, 1, top))
            figure = Figure((width, height), dpi=72, layout=layout, frameon=False)
            ax = figure.add_subplot()
            panel._draw_background(ax)
            handles, labels = panel._legend(ax)
            if labels:
                columns = style.legend_columns(labels, width)
                figure.legend(handles, labels, loc="outside lower center", ncols=columns)
                figure.set_figheight(height + 0.1 + 0.21 * -(-len(labels) // columns))
            for name, mark in panel.slots.items():
                stand_in = add_patch(ax, mark, Path([(0.4, 0.4), (0.6, 0.4), (0.5, 0.6)]))
                stand_in.set(gid=f"mark:{name}", transform=ax.transAxes)
            self._source = io.StringIO()
            FigureCanvasSVG(figure).print_svg(self._source)  # savefig would draw it twice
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
        root = _inlinable(self._source.getvalue())
        groups = {group.attrib.pop("id", None): group for group in root.iter("g")}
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
        return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)


def _inlinable(source: str) -> ElementTree.Element:
    """matplotlib's SVG for a page that other panels share: with no style sheet, and its own ids."""
    root, prefix = ElementTree.fromstring(source), f"lk{secrets.token_hex(4)}-"
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = element.tail = None
        element.attrib = {k.rpartition("}")[2]: " ".join(v.split()) for k, v in element.items()}
        for key, value in element.items():
            if key == "id" and element.tag != "g":
                element.set(key, prefix + value)
            elif key == "href" or "url(#" in value:
                element.set(key, re.sub(r"^#|url\(#", rf"\g<0>{prefix}", value))
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if child.tag not in ("metadata", "style")]
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "stroke-linejoin": "round"}
    return root


def _make_text(element: ElementTree.Element, mark: Text, state: str) -> None:
    x, y, element.text = state.split(" ", 2) if state else ("0", "0", "")
    element.tag = "text"
    font = {"font-size": f"{mark.size}", "font-family": "DejaVu Sans, Verdana, sans-serif"}
    place = {"x": x, "y": y, "dy": "0.35em", "text-anchor": mark.align}
    element.attrib = place | font | {"fill": mark.color}
