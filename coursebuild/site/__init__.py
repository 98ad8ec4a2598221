"""The Sphinx extension that ``_config.yml`` loads. Each module adds one thing to the site."""

from importlib import import_module

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from coursebuild.patches import look_at_pages_once


def setup(app: Sphinx) -> ExtensionMetadata:
    for module in (
        "parallel",
        "faults",
        "contents",
        "notebook_pages",
        "cells",
        "maths",
        "boxes",
        "questions",
        "labels",
        "omitted",
        "citations",
        "freshness",
        "rewriting",
        "layout",
        "glossary",
        "search",
        "sheets",
    ):
        import_module(f"{__name__}.{module}").setup(app)
    look_at_pages_once()
    return {"parallel_read_safe": True}
