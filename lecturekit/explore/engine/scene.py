"""Frames, and the markup that shows one: the same on a page and in a notebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import jinja2

from lecturekit.explore.engine.drawing import Drawing
from lecturekit.explore.engine.panel import Shapes

ASSETS = files("lecturekit.explore") / "assets"
_TEMPLATE = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(
    (ASSETS / "explorer.html").read_text(encoding="utf-8")
)


@dataclass(frozen=True)
class Frame:
    """What an explorer shows at one position of its controls.

    Args:
        shapes: The (x, y) vertices of each mark, by name. A mark that is left out is hidden. A
            vertex of infinite height is a pole, and is marked as one.
        text: A sentence or two that say what the picture shows.
        numbers: Labels and formatted values, as many in every frame.
    """

    shapes: Shapes
    text: str
    numbers: Mapping[str, str] = field(default_factory=dict)

    def words(self) -> list[str]:
        """The read-out: the text, then each label and its value."""
        return [self.text, *(str(word) for pair in self.numbers.items() for word in pair)]


def markup(
    drawings: Sequence[Drawing], state: list[str], alt: str, second: Sequence[str] = (), **page: Any
) -> str:
    """The explorer's HTML at one state. A page adds its controls, frames and a second state."""
    panels, slot = [], 0
    for drawing in drawings:
        panels.append(drawing.svg(state, second, slot))
        slot += len(drawing.panel.slots)
    is_tall = len(drawings) > 2 or any(drawing.is_tall for drawing in drawings)
    words = {"state": state, "second": second, "text_slot": slot, "alt": alt}
    return _TEMPLATE.render(panels=panels, is_tall=is_tall, **words, **page)
