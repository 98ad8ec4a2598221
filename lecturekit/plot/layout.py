"""Panels and axes for figures that compare several labelled things."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from matplotlib.axes import Axes

from lecturekit.plot import style

Thing = TypeVar("Thing")

SAMPLE_SIZE = "sample size $n$"


def by_label(things: Mapping[str, Thing], name: str, example: str) -> dict[str, Thing]:
    """A caller's dictionary, with its labels ready to be drawn."""
    if not isinstance(things, Mapping) or not things:
        raise TypeError(
            f"{name} must be a dictionary such as {{'a label': {example}}}, but got {things!r}"
        )
    return {style.text(label): thing for label, thing in things.items()}


def panel_grid(count: int, row_height: float = 2, **options: Any) -> list[Axes]:
    """Panels two abreast in the width of one plot, which keeps their type legible on a phone."""
    columns, rows = min(count, 2), (count + 1) // 2
    size = (style.WIDTH, 3.3 if rows == 1 else 0.5 + row_height * rows)
    grid = list(style.panels(columns, rows, squeeze=False, figsize=size, **options).flat)
    for ax in grid[count:]:
        ax.remove()
    for index, ax in enumerate(grid):
        ax.yaxis.label.set_visible(index % 2 == 0)
        ax.xaxis.label.set_visible(index >= count - 2)
        ax.tick_params(labelbottom=True)
    return grid[:count]


def count_observations(ax: Axes) -> None:
    """Make the horizontal axis one of sample sizes."""
    ax.set_xlabel(SAMPLE_SIZE)
    ax.locator_params(axis="x", nbins=6, integer=True, steps=[1, 2, 5, 10])


def sample_sizes(largest: int, count: int) -> np.ndarray:
    """At most ``count`` evenly spread sizes, from 0 to the largest."""
    return np.unique(np.linspace(0, largest, count).round().astype(int))
