"""An explorer: controls, panels, and a function from the one to the other."""

import copy
import math
import os
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecturekit.explore.engine import page
from lecturekit.explore.engine.controls import Control, Count
from lecturekit.explore.engine.entries import entries_of
from lecturekit.explore.engine.panel import Panel
from lecturekit.explore.engine.scene import Frame
from lecturekit.plot import style


class Explorer:
    """A picture that moves, in a notebook and on a web page with no kernel.

    Args:
        frame: A pure function that takes each control's value, by name, and returns a `Frame`.
        controls: `Slider`, `Steps`, `Choice` and `Observations`. A page holds a frame for every
            combination of their positions, and at most 20,000.
        panels: The axes, with the marks that the frames move.
        alt: What the picture shows, for a reader who cannot see it.
        second_still: Positions of some controls, by name, at which print shows the picture a second
            time.

    >>> from lecturekit.explore import Explorer, Frame, Line, Panel, Slider
    >>> theta = np.linspace(0, 1, 200)
    >>> def frame(a):
    ...     prior = lk.Beta(a, 2)
    ...     shapes = {"density": lk.plot.geometry.curve(theta, prior.pdf(theta))}
    ...     return Frame(shapes, f"The mean is {prior.mean():.2f}.")
    >>> panel = Panel({"density": Line()}, xlim=(0, 1), ylim=(0, 3), xlabel="θ", ylabel="density")
    >>> shape = Slider("a", "Shape a", 1, 10, 1, start=2)
    >>> Explorer(frame, [shape], [panel], alt="A Beta density.").at(a=6).text
    'The mean is 0.75.'
    """

    def __init__(
        self,
        frame: Callable[..., Frame],
        controls: Sequence[Control],
        panels: Sequence[Panel],
        *,
        alt: str,
        second_still: Mapping[str, Any] | None = None,
    ) -> None:
        if len({control.name for control in controls}) < len(controls):
            raise ValueError(f"controls need different names, not {[c.name for c in controls]}")
        taking: list[Any] = [control for control in controls if control.takes_data]
        self._entries = entries = entries_of(taking) if taking else None
        held = {c.name: c._holding(*entries.state[c.name]) for c in taking if entries}
        self.controls = tuple(held.get(control.name, control) for control in controls)
        self.panels, self.alt, self._frame = tuple(panels), alt, frame
        self._start = {control.name: control.start for control in self.controls}
        self._marks = {name for panel in panels for name in panel.marks}
        self._second = dict(second_still or {})
        for name, value in self._second.items():
            if not any(c.name == name and c.on_page and value in c.values for c in controls):
                raise ValueError(f"second_still: no control {name!r} on the page has {value!r}")
        if any(
            value not in held[name].values for name, value in self._second.items() if name in held
        ):
            self._second = {}  # it was chosen for other data
        self.at()  # a mistake shows where the explorer is made
        for values in _off_the_page(self.controls):
            try:
                self._checked(**self._start | values)
            except Exception as error:
                error.add_note(f"The explorer fails at {values}.")
                raise

    def _checked(self, **values: Any) -> Frame:
        frame = self._frame(**values)
        if unknown := frame.shapes.keys() - self._marks:
            raise ValueError(f"no panel has a mark {min(unknown)!r}; use {sorted(self._marks)}")
        return frame

    def at(self, **values: Any) -> Frame:
        """The frame at the given control values. The others stay where they stand."""
        if unknown := values.keys() - self._start.keys():
            raise ValueError(f"no control is named {min(unknown)!r}; use {list(self._start)}")
        now = self.widget.values() if "widget" in vars(self) else self._start
        return self._checked(**now | values)

    @property
    def data(self) -> Any:
        """What has been entered: the list of all observations, or the counts by category."""
        if not self._entries:
            raise AttributeError("this explorer takes no data; at() gives its numbers")
        return copy.deepcopy(self._entries.data())

    @style.styled(9.5)
    def figure(self, **values: Any) -> Figure:
        """The picture at the given control values as a matplotlib figure, for slides."""
        import matplotlib.pyplot as plt

        shapes = self.at(**values).shapes
        columns, rows = min(2, len(self.panels)), (len(self.panels) + 1) // 2
        width, height = np.max([(4.2, 2.9), *(p.size for p in self.panels if p.size)], axis=0)
        size = (width * columns, (height + 0.9) * rows)
        grid = style.panels(columns, rows, figsize=size, squeeze=False)
        for panel, ax in zip(self.panels, grid.flat, strict=False):
            placed = panel.placed(shapes)
            panel.holding([placed], margin=0.04).draw(ax, placed)
        for ax in grid.flat[len(self.panels) :]:
            ax.remove()
        plt.close(grid[0, 0].figure)  # or a notebook would show it once more
        return grid[0, 0].figure

    def to_html(self) -> str:
        """The explorer as the book's pages hold it, with all its frames."""
        return page.render(self._checked, self.controls, self.panels, self.alt, self._second)

    @cached_property
    def widget(self) -> Any:
        """The explorer in a notebook. Its ``inputs`` are the ipywidgets controls, by name."""
        from lecturekit.explore.engine.widgets import LiveExplorer

        return LiveExplorer(self._checked, self.controls, self.panels, self.alt, self._entries)

    def __repr__(self) -> str:
        return f"Explorer: {self.alt}"

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if os.environ.get("LECTUREKIT_STATIC") == "1":
            display({"text/html": self.to_html()}, raw=True)
        else:
            display(self.widget)


def _off_the_page(controls: Sequence[Control]) -> Iterator[dict[str, Any]]:
    """Positions to try that no page computes: the ends, and under a build or a test many more."""
    unseen = [c for c in controls if not c.on_page and not isinstance(c, Count)]
    if not unseen:
        return
    thorough = {"LECTUREKIT_STATIC", "PYTEST_CURRENT_TEST"} & os.environ.keys()
    for control in unseen:
        values = control.values if thorough else (control.values[0], control.values[-1])
        yield from ({control.name: value} for value in values)
    if thorough and math.prod(len(c.values) for c in controls) <= page.MAX_FRAMES:
        yield from page.positions(controls)
    elif thorough:
        pick = random.Random(0).choice
        yield from ({c.name: pick(c.values) for c in controls} for _ in range(2_000))
