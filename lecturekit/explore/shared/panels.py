"""Panels that several explorers have. Further options go to `Panel`."""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit.explore.engine import Mark, Panel
from lecturekit.plot import geometry, rows, simplex, style
from lecturekit.plot.curves import Limits

Marks = Mapping[str, Mark]

_NOTHING = np.empty((0, 2))


def densities(marks: Marks, xlim: Limits, top: float, xlabel: str, **options: Any) -> Panel:
    """Densities, on an axis that is ``top`` high unless a frame needs more."""
    options = {"ylim": (0, top), "ylabel": "density"} | options
    return Panel(marks, xlim, xlabel=xlabel, rescale=True, **options)


def distribution_functions(marks: Marks, xlim: Limits, xlabel: str, **options: Any) -> Panel:
    """Bands between lower and upper distribution functions."""
    options = {"ylim": (-0.02, 1.02), "ylabel": "distribution function"} | options
    return Panel(marks, xlim, xlabel=xlabel, yticks=[0, 0.5, 1], **options)


def parameter_plane(marks: Marks, strongest: float, ylim: Limits, **options: Any) -> Panel:
    """The plane of strength and main parameter."""
    xlabel, ylabel = f"strength {style.N0}, then {style.N1}", f"{style.Y0}, then {style.Y1}"
    return Panel(marks, (0, 1.03 * strongest), ylim, xlabel, ylabel, **options)


def triangle(marks: Marks, names: Sequence[object], priors: ArrayLike | None = None) -> Panel:
    """The distributions over three categories, with the corners of a prior set if there is one."""

    def setup(ax: Axes) -> None:
        simplex.draw_triangle(ax, names)
        if priors is not None:
            simplex.shade_priors(ax, priors, "prior set")

    return Panel(marks, simplex.XLIM, simplex.YLIM, setup=setup, size=(3.7, 3.1))


def named_rows(
    marks: Marks,
    names: Sequence[object],
    xlim: Limits,
    xlabel: str,
    setup: Callable[[Axes], object],
    **options: Any,
) -> Panel:
    """A row for each name, at the heights 0, 1, ... from the top."""
    width, lines = (16, 3) if len(names) <= 4 else (28, 2)
    labels = (textwrap.fill(str(name), width, max_lines=lines, placeholder="…") for name in names)
    options["yticks"] = dict(enumerate(map(style.literal, labels)))
    options["setup"] = lambda ax: setup(rows.without_left_axis(ax))
    return Panel(marks, xlim, (len(names) - 0.5, -0.5), xlabel, **options)


def probability_rows(
    marks: Marks,
    names: Sequence[object],
    priors: ArrayLike = _NOTHING,
    xlabel: str = "probability of the next observation",
    **options: Any,
) -> Panel:
    """Named rows of probabilities, with the shape ``priors`` shaded behind."""

    def shade(ax: Axes) -> None:
        style.fill(ax, priors, style.PRIOR, opacity=0.1)

    ticks = {x: f"{x:g}" for x in np.linspace(0, 1, 5)}
    return named_rows(marks, names, (-0.02, 1.02), xlabel, shade, xticks=ticks, **options)


def row_bars(bounds: Iterable[Any], half: float, offset: float = 0) -> geometry.Vertices:
    """For each row a bar from its lower to its upper value."""
    lower, upper = bounds
    heights = np.arange(np.size(lower)) + offset
    return geometry.box(lower, upper, heights - half, heights + half)
