"""Author-year citations in round brackets: Walley (1991), or (Walley, 1991)."""

from dataclasses import dataclass, field
from typing import Any

import pybtex.plugin
from pybtex.backends.plaintext import Backend as PlainText
from pybtex.style.formatting.plain import Style as PlainStyle
from sphinx.application import Sphinx
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle


def round_brackets() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ", sep2="; ", last_sep="; ")


@dataclass
class RoundAuthorYear(AuthorYearReferenceStyle):
    bracket_parenthetical: BracketStyle = field(default_factory=round_brackets)
    bracket_textual: BracketStyle = field(default_factory=round_brackets)


class SurnameFirst(PlainStyle):
    """Entries that start with the name they are cited and sorted by."""

    def __init__(self) -> None:
        super().__init__(name_style="lastfirst", abbreviate_names=True)


def mend_list_roles(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Screen readers no longer take docutils' role for an item of the list around it."""
    if "body" in context:
        context["body"] = context["body"].replace('role="doc-biblioentry"', 'role="listitem"')


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", mend_list_roles)
    # Otherwise pybtex searches all installed packages for this one, at every citation.
    pybtex.plugin.register_plugin("pybtex.backends", "plaintext", PlainText, force=True)
    pybtex.plugin.register_plugin("pybtex.style.formatting", "surname", SurnameFirst, force=True)
    register_plugin("sphinxcontrib.bibtex.style.referencing", "author_year_round", RoundAuthorYear)
