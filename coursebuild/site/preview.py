"""The extension behind ``lecturekit preview``: every other page shrinks to its title."""

import logging
import re
from pathlib import Path, PurePosixPath

from nbformat.v4 import new_markdown_cell, new_notebook, writes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import getLogger
from sphinx.util.typing import ExtensionMetadata

from coursebuild.course import page_name
from coursebuild.omissions import all_labels, labels_in, text_of
from coursebuild.site.faults import UNRESOLVED

logger = getLogger(__name__)
TITLE = re.compile(r"^(\(\S+\)=\s*)?# [^{\n]*", re.MULTILINE)
BIBLIOGRAPHY = re.compile(r"^(```|:::)\{bibliography\}.*?^\1", re.MULTILINE | re.DOTALL)


def shrink(app: Sphinx, page: str, source: list[str]) -> None:
    """A bibliography stays, since citations on any page need it."""
    if page not in app.config.lecturekit_preview:
        file = Path(app.env.doc2path(page))
        title, works = TITLE.search(text_of(file)), BIBLIOGRAPHY.search(text_of(file))
        text = works[0] if works else "This page is not in the preview."
        source[0] = f"{title[0] if title else '# ' + page}\n\n{text}\n"
        if file.suffix == ".ipynb":
            source[0] = writes(new_notebook(cells=[new_markdown_cell(source[0])]))


def always_run(app: Sphinx, env: BuildEnvironment, *changes: object) -> list[str]:
    return app.config.lecturekit_preview


def check_labels(app: Sphinx, env: BuildEnvironment) -> None:
    """The other pages are not read, so their labels are looked up in their text."""
    root, previewed = Path(app.srcdir), app.config.lecturekit_preview
    own = {label: page for page in previewed for label in env.metadata[page].get("labels", [])}
    for other in sorted(env.found_docs.difference(previewed)):
        for label in own.keys() & labels_in(root, other).keys():
            logger.warning("label %r is also used in %s", label, other, location=own[label])


def setup(app: Sphinx) -> ExtensionMetadata:
    unresolved: set[str] = set()
    elsewhere = {PurePosixPath(label).name for label in all_labels(Path(app.srcdir))}

    def is_fault(record: logging.LogRecord) -> bool:
        match = record.levelno >= logging.WARNING and UNRESOLVED.search(record.getMessage())
        if match and PurePosixPath(page_name(match[1].lower())).name in elsewhere:
            unresolved.add(match[1])
            return False
        return True

    def report(app: Sphinx, error: Exception | None) -> None:
        if unresolved:
            print("Left for the whole book to resolve:", ", ".join(sorted(unresolved)))

    for handler in logging.getLogger("sphinx").handlers:
        handler.filters.insert(0, is_fault)
    app.add_config_value("lecturekit_preview", [], "env")
    app.connect("source-read", shrink, priority=100)
    app.connect("env-get-outdated", always_run)
    app.connect("env-check-consistency", check_labels, priority=50)
    app.connect("build-finished", report)
    return {"parallel_read_safe": True}
