"""Whatever goes wrong in a page names the page's file, and the line in it."""

import logging
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.logging import get_node_location

from coursebuild.course import page_name, place_of, source_file
from coursebuild.patches import name_failing_pages

UNRESOLVED = re.compile(
    r"(?:^label(?=.*not found)|undefined label:|equation not found:|unknown document:"
    r"|reference target not found:|local id not found in doc '.*':) '?([^'\s]+)"
)
LINES_A_CELL = 10000  # MyST-NB counts a notebook's lines so


class PageError(SphinxError):
    category = "Cannot read a page"


def true_place(root: Path, location: object, message: str) -> str | None:
    """Sphinx and its extensions give no line for some references, or a file that does not exist."""
    if isinstance(location, nodes.Node):
        location = get_node_location(location)
    if isinstance(location, tuple):
        location = f"{location[0]}:{location[1]}"
    place = re.fullmatch(r"(.*?)(?:\.rst)?(?::(\d*|None))?", str(location))
    if not (place and (file := source_file(root, page_name(place[1]))).is_file()):
        return None
    if label := UNRESOLVED.search(message):
        found = place_of(file, rf"[`<(#]{re.escape(label[1])}[`>).]")
        return found if found != str(file) else f"{file}:"  # Sphinx takes a bare name for a page
    if file.suffix == ".ipynb" and (place[2] or "").isdecimal():
        cell, line = divmod(int(place[2]), LINES_A_CELL)
        return f"{file}: cell {cell}, line {line}" if cell else None
    return None


def watch_warnings(app: Sphinx) -> None:
    def relocate(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING and (location := getattr(record, "location", None)):
            record.location = (
                true_place(Path(app.srcdir), location, record.getMessage()) or location
            )
        return True

    for handler in logging.getLogger("sphinx").handlers:
        handler.filters.insert(0, relocate)
    name_failing_pages(app, PageError)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", watch_warnings)
