"""The colours, type and symbols that every figure and explorer shares."""

import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any, cast

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import is_math_text
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.mathtext import MathTextParser
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.ticker import AutoLocator
from numpy.typing import ArrayLike

# Hues from Okabe and Ito's palette, which readers with colour blindness can tell apart.
PRIOR = "#0072B2"  # blue
POSTERIOR = "#D55E00"  # red-orange
DATA = "#009E73"  # green
CONTRAST = "#B8579B"  # purple: the answer that the main one is compared with
ACCENT = "#E69F00"  # yellow
SKY = "#56B4E9"
GREY = "#767676"
INK = "#222222"
PALETTE = (PRIOR, POSTERIOR, DATA, CONTRAST, ACCENT, SKY)
LINE_STYLES = ("-", "--", "-.", ":")

N0, Y0, N1, Y1 = "$n^{(0)}$", "$y^{(0)}$", "$n^{(1)}$", "$y^{(1)}$"
TAU_BAR = r"$\bar\tau$"
THETA = r"$\theta$"

# A phone shows a figure of this width at about 0.85 px to the point, so its type at over 9 px.
WIDTH, TYPE_SIZE = 5.4, 11

# As in Markdown, a price starts no formula: the dollars hug it, and no letter or digit hugs them.
_FORMULA = re.compile(r"(?<![\w\\])(\$(?!\s)[^$]+(?<![\s\\])\$)(?!\d)")
_PARSER = MathTextParser("path")
_OURS = "lecturekit-panels"  # marks figures made here: those of a user keep their own legends

_SETTINGS: dict[Any, Any] = {
    "axes.titlesize": "medium",
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.facecolor": "none",
    "axes.prop_cycle": mpl.rcsetup.cycler(color=PALETTE),
    "axes.formatter.useoffset": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.columnspacing": 1.0,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.4,
    "lines.linewidth": 2,
    "hatch.linewidth": 0.6,
}


@contextmanager
def styled(size: float = TYPE_SIZE) -> Iterator[None]:
    """Draw in the book's style inside a ``with`` block, or in a function that this decorates."""
    # Unlike rc_context, this leaves alone what a notebook's backend sets on its first figure.
    sizes = dict.fromkeys(["xtick.labelsize", "ytick.labelsize", "legend.fontsize"], size)
    settings: dict[Any, Any] = _SETTINGS | sizes | {"font.size": size + 0.5}
    before = {key: mpl.rcParams[key] for key in settings}
    mpl.rcParams.update(settings)
    try:
        yield
    finally:
        mpl.rcParams.update(before)


class RoomyTicks(AutoLocator):
    """The usual ticks on a horizontal axis, thinned out where long numbers would collide."""

    def __call__(self) -> Any:
        ticks, axis = super().__call__(), cast(Any, self.axis)
        points = axis.axes.bbox.width * 72 / axis.figure.dpi
        spacing = points * (ticks[1] - ticks[0]) / np.ptp(axis.get_view_interval())
        digits = max(map(len, axis.get_major_formatter().format_ticks(ticks)))
        needed = 0.61 * axis.majorTicks[0].label1.get_size() * digits + 6
        return ticks[:: int(np.ceil(needed / spacing))]


@styled()
def panels(columns: int = 2, rows: int = 1, **options: Any) -> Any:
    """New axes side by side in the book's style, to pass to plots as ``ax=``.

    Options such as ``sharey=True`` or ``figsize=`` go to ``matplotlib.pyplot.subplots``.

    >>> left, right = lk.plot.panels(sharey=True)
    >>> ax = lk.plot.density(lk.Beta(2, 5), title="Before", ax=left)
    >>> ax = lk.plot.density(lk.Beta(9, 8), title="After", ax=right)
    """
    import matplotlib.pyplot as plt  # explorers need neither pyplot nor its backend

    options.setdefault("figsize", (WIDTH, 3.3 if rows == 1 else 0.5 + 2 * rows))
    layout = ConstrainedLayoutEngine(wspace=0.05, hspace=0.04)
    figure, grid = plt.subplots(rows, columns, layout=layout, **options)
    figure.set_gid(_OURS)
    for index, ax in enumerate(figure.axes):
        ax.xaxis.set_major_locator(RoomyTicks())
        ax.locator_params(steps=[1, 2, 5, 10])  # quarters would need one more digit
        ax.yaxis.label.set_visible(index % columns == 0 or not options.get("sharey"))
    return grid


def axes(ax: Axes | None, title: str = "", *, height: float = 3.3) -> Axes:
    """The axes that the caller gave, or new ones of this height in inches."""
    if ax is not None and not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    ax = ax or panels(1, figsize=(WIDTH, height))
    if title:
        ax.set_title(text(title), loc="left")
    return ax


def finish(ax: Axes, **settings: Any) -> Axes:
    """Apply settings such as ``xlim=`` and ``xlabel=``, and add the legend."""
    ax.set(**{key: text(v) if key.endswith("label") else v for key, v in settings.items()})
    legend(ax)
    return ax


def looks(
    colors: Sequence[str] = PALETTE, dashes: Sequence[str] = LINE_STYLES
) -> Iterator[dict[str, Any]]:
    """A colour and a line style for one curve after another."""
    return ({"color": c, "linestyle": d} for c, d in zip(cycle(colors), cycle(dashes)))


def set_look(has_data: bool, label: str | None = None, color: str | None = None) -> dict[str, Any]:
    """The label, colour and line style of a set of posteriors, or else of priors."""
    name, shade, dashes = ("posteriors", POSTERIOR, "-") if has_data else ("priors", PRIOR, "--")
    name = name if label is None else text(label)
    return {"label": name, "color": shade if color is None else color, "linestyle": dashes}


def include(ax: Axes, xlim: Any, ylim: Any) -> None:
    """Set the limits, widened to keep what an earlier call or a shared axis showed."""
    ax.set_xlim(_hull(xlim, () if ax.get_autoscalex_on() else ax.get_xlim()))
    ax.set_ylim(_hull(ylim, () if ax.get_autoscaley_on() else ax.get_ylim()))


def _hull(new: Any, old: Any) -> tuple[float, float]:
    return min(*new, *old), max(*new, *old)


def fill(ax: Axes, outline: Any, color: str, *, opacity: float = 0.25, **look: Any) -> None:
    """Shade a shape that may be in pieces. Its edge is drawn if it has a ``linewidth``."""
    look = {"linewidth": 0, "joinstyle": "round"} | look
    ax.add_artist(PathPatch(Path(outline), fc=to_rgba(color, opacity), ec=color, **look))


def legend_columns(labels: list[str], inches: float) -> int:
    """How many legend entries fit beside each other."""
    font = FontProperties(size=mpl.rcParams["legend.fontsize"])
    measure = text_to_path.get_text_width_height_descent
    widths = [measure(s, font, is_math_text(s))[0] + 3 * font.get_size() for s in labels]
    for rows in range(1, len(labels)):
        columns = np.array_split(widths, -(-len(labels) // rows))
        if sum(map(max, columns)) - 4 <= 72 * inches:
            return len(columns)
    return 1


@styled()
def legend(ax: Axes) -> None:
    """List the labelled artists above the axes, where no curve can run into them.

    `panels` get one legend between them if one of them lists all that the others do.
    """
    figure: Any = ax.get_figure(root=True)
    group = figure.axes if figure.get_gid() == _OURS else []
    if figure.legends and group:
        figure.legends.clear()
        for panel in group:
            _legend_above(panel)
    _legend_above(ax)
    lists = [_entries(panel) for panel in group if panel.get_legend()]
    entries = dict(ChainMap(*lists))
    if len(lists) == len(group) > 1 and len(entries) == max(map(len, lists)):
        for panel in group:
            panel.get_legend().remove()
            panel.set_title(panel.get_title("left"), loc="left")
        columns = legend_columns(list(entries), figure.get_figwidth() - 0.2)
        figure.legend(entries.values(), entries, loc="outside upper center", ncols=columns)


def _entries(ax: Axes) -> dict[str, Any]:
    handles, labels = ax.get_legend_handles_labels()
    return dict(zip(labels, handles, strict=True))  # overlaid plots repeat their labels


def _legend_above(ax: Any) -> None:
    entries, grid = _entries(ax), ax.get_gridspec()
    if not entries:
        return
    inches = ax.get_figure(root=True).get_figwidth() / (grid.ncols if grid else 1) - 0.7
    columns = legend_columns(list(entries), inches)
    place = {"loc": "lower left", "bbox_to_anchor": (0, 1.01), "borderaxespad": 0}
    ax.legend(entries.values(), entries, ncols=columns, **place)
    if title := ax.get_title("left"):
        ax.set_title(title, loc="left", pad=10 + 17 * -(-len(entries) // columns))


def figures(values: ArrayLike) -> int:
    """The significant figures that tell some numbers apart: six, or more if they are close."""
    x = np.unique(np.asarray(values, dtype=float))
    closeness = np.max(abs(x[1:]) / np.diff(x), initial=1)
    return int(np.clip(np.ceil(np.log10(closeness)) + 1, 6, 12))


def literal(name: object) -> str:
    """A name from the user's data, such as a category, escaped so that it shows as typed."""
    return _listed(str(name).replace("$", r"\$"))


def text(label: object) -> str:
    """A label that the user wrote: "$n = 5$" is a formula, and "$5 to $10" shows as typed."""
    parts = _FORMULA.split(str(label))
    parts[::2] = [re.sub(r"(?<!\\)\$", r"\\$", part) for part in parts[::2]]
    try:
        for formula in parts[1::2]:
            _PARSER.parse(formula)
    except ValueError:
        return literal(label)
    return _listed("".join(parts))


def _listed(label: str) -> str:
    # A legend skips labels that start with an underscore.
    return "\N{ZERO WIDTH SPACE}" + label if label.startswith("_") else label
