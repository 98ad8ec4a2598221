"""An explorer for a page with no kernel: every frame is computed ahead and packed."""

import base64
import gzip
import itertools
import json
import math
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lecturekit.explore.engine.controls import Choice, Control
from lecturekit.explore.engine.drawing import Drawing
from lecturekit.explore.engine.panel import Panel, Shapes
from lecturekit.explore.engine.scene import Frame, markup

MAX_FRAMES = 20_000


def render(
    frame: Callable[..., Frame],
    controls: Sequence[Control],
    panels: Sequence[Panel],
    alt: str,
    second: Mapping[str, Any],
) -> str:
    """The explorer's HTML, at its starting values, with a frame for every position."""
    moving = [control for control in controls if control.on_page]
    if (count := math.prod(len(control.values) for control in moving)) > MAX_FRAMES:
        raise ValueError(
            f"a page holds at most {MAX_FRAMES:,} frames, and these controls need {count:,}: "
            "take larger steps, or give a control on_page=False"
        )
    start = {control.name: control.start for control in controls}
    frames = [frame(**start | values) for values in positions(moving)]
    if len({len(frame.numbers) for frame in frames}) > 1:
        raise ValueError("every frame of an explorer must read out as many numbers")
    drawings, slots = [], []
    for panel in panels:
        placed = [panel.placed(frame.shapes) for frame in frames]
        drawings.append(Drawing(panel.holding(placed, margin=0.03), len(panels) == 1))
        slots += [_encoded(drawings[-1], name, placed) for name in panel.slots]
    slots += map(list, zip(*(frame.words() for frame in frames), strict=True))

    def state(values: Mapping[str, Any]) -> list[str]:
        index = 0
        for control in moving:
            index = index * len(control.values) + control.values.index(values[control.name])
        return [slot[index] for slot in slots]

    then = start | dict(second)
    return markup(
        drawings,
        state(start),
        alt,
        second=state(then) if state(then) != state(start) else (),
        controls=[_described(c, moving, start, then) for c in moving],
        frames=_packed(slots),
    )


def positions(controls: Sequence[Control]) -> Iterator[dict[str, Any]]:
    """Every combination of the controls' values, with the last control moving fastest."""
    return map(dict, itertools.product(*([(c.name, x) for x in c.values] for c in controls)))


def _encoded(drawing: Drawing, name: str, frames: Sequence[Shapes]) -> list[str]:
    """One slot in every frame. Most follow few of the controls, so shapes recur."""
    known: dict[Any, str] = {}
    column = []
    for placed in frames:
        shape = placed.get(name)
        key = shape.tobytes() if isinstance(shape, np.ndarray) else repr(shape)
        if key not in known:
            known[key] = drawing.encode(name, shape)
        column.append(known[key])
    return column


def _packed(slots: list[list[str]]) -> str:
    """For each slot, its distinct strings and the steps between the frames' places in them."""
    tables = []
    for column in slots:
        places: dict[str, int] = {}
        order = [places.setdefault(string, len(places)) for string in column]
        tables.append({"strings": list(places), "steps": np.diff(order, prepend=0).tolist()})
    text = json.dumps(tables, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _described(
    control: Control, moving: Sequence[Control], start: Mapping[str, Any], then: Mapping[str, Any]
) -> dict[str, Any]:
    name, value = control.only_if or (None, None)
    return {
        "id": f"lk{secrets.token_hex(4)}",
        "name": control.name,
        "label": control.label,
        "color": control.color,
        "menu": isinstance(control, Choice),
        "words": [words for words, _ in control.positions],
        "start": control.values.index(control.start),
        "second": control.values.index(then[control.name]),
        "hidden": not control._shows(start),
        "only_if": next(
            ([i, c.values.index(value)] for i, c in enumerate(moving) if c.name == name), None
        ),
    }
