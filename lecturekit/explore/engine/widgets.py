"""An explorer in a notebook: each move computes one frame and sends its path data."""

from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import ipywidgets
import traitlets

from lecturekit.explore.engine.controls import Control
from lecturekit.explore.engine.drawing import Drawing
from lecturekit.explore.engine.entries import Entries
from lecturekit.explore.engine.panel import Panel
from lecturekit.explore.engine.scene import ASSETS, Frame, markup


class Picture(anywidget.AnyWidget):
    """The panels, the read-out, and the entered data on their way into the cell."""

    _esm = "".join((ASSETS / name).read_text("utf-8") for name in ("player.js", "widget.js"))
    _css = "".join((ASSETS / name).read_text("utf-8") for name in ("explorer.css", "widget.css"))
    markup = traitlets.Unicode().tag(sync=True)
    state: Any = traitlets.List().tag(sync=True)
    entered: Any = traitlets.Dict().tag(sync=True)
    written = traitlets.Unicode().tag(sync=True)


class LiveExplorer(ipywidgets.VBox):
    """Controls above a picture that follows them."""

    def __init__(
        self,
        frame: Callable[..., Frame],
        controls: Sequence[Control],
        panels: Sequence[Panel],
        alt: str,
        entries: Entries | None,
    ) -> None:
        self._frame, self._controls, self._panels, self._alt = frame, controls, panels, alt
        self._first: list[Drawing] = []
        self._drawings: list[Drawing] = []
        self.inputs = {control.name: control.widget() for control in controls}
        self.picture = Picture()
        super().__init__([ipywidgets.Box(list(self.inputs.values())), self.picture])
        self.add_class("lk-live")
        for widget in self.inputs.values():
            widget.observe(self._move, "value")
        self._move()
        if entries:
            self._keep(entries)

    def __repr__(self) -> str:
        return f"Explorer: {self._alt}"

    def values(self) -> dict[str, Any]:
        """Where the controls stand."""
        return {c.name: c._accept(self.inputs[c.name].value) for c in self._controls}

    def _keep(self, entries: Entries) -> None:
        """Report what is entered here, and follow what is entered in an earlier run's widget."""

        def enter(name: str, entry: Any) -> None:
            if entries.state[name] != entry:
                entries.state[name] = entry
                for widget in tuple(entries.widgets):
                    widget._follow(entries)

        for name in entries.state:
            self.inputs[name].observe(lambda change, name=name: enter(name, change.new), "entry")
        self.picture.written = entries.written
        self.picture.observe(lambda change: setattr(entries, "written", change.new), "written")
        entries.widgets.append(self)
        if len(entries.widgets) > 3:  # each costs a frame at every entry
            entries.widgets.popleft().close()
        for widget in tuple(entries.widgets):
            widget._follow(entries)

    def _follow(self, entries: Entries) -> None:
        texts = {"comment": entries.comment(), "code": entries.code()}
        self.picture.entered = texts | {"cell": entries.cell, "prefix": entries.prefix}
        for name in entries.state:
            self.inputs[name].entry = entries.state[name]

    def _move(self, _change: object = None) -> None:
        try:
            values = self.values()
            self._show(self._frame(**values))
        except Exception as error:
            # Jupyter hides a callback's traceback, and the old picture would pass for the new.
            self._show(Frame({}, f"No picture here: {error}"))
            raise
        for control in self._controls:
            self.inputs[control.name].layout.display = None if control._shows(values) else "none"

    def _show(self, frame: Frame) -> None:
        before = self._drawings
        placed = [panel.placed(frame.shapes) for panel in self._panels]
        self._drawings = [self._drawing(*pair) for pair in enumerate(placed)]
        self._first = self._first or self._drawings
        pairs = zip(self._drawings, placed, strict=True)
        state = [d.encode(name, shapes.get(name)) for d, shapes in pairs for name in d.panel.slots]
        state += frame.words()
        with self.picture.hold_sync():
            if self._drawings != before or len(state) != len(self.picture.state):
                self.picture.markup = markup(self._drawings, state, self._alt)
            self.picture.state = state

    def _drawing(self, index: int, placed: dict[str, Any]) -> Drawing:
        """The panel as it was first or last drawn, or afresh if the frame fits in neither."""
        for old in self._first[index : index + 1] + self._drawings[index : index + 1]:
            if old.panel.holding([placed], 0) is old.panel:
                return old
        # A generous margin, so that a curve that keeps growing seldom needs new axes.
        panel = self._panels[index].holding([placed], 0.3 if self._first else 0.04)
        return Drawing(panel, len(self._panels) == 1)
