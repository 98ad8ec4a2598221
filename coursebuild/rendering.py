"""Formulas and roles in the Markdown of sheets and decks, which Sphinx does not read."""

import re
from collections.abc import Callable, Iterable

from markdown_it import MarkdownIt
from markdown_it.token import Token

FORMULAS = ("math_inline", "math_inline_double", "math_block")


def render_with(parser: MarkdownIt, kinds: Iterable[str], html: Callable[[Token], str]) -> None:
    """Have ``parser`` write each token of these kinds as ``html`` does."""
    for kind in kinds:
        parser.add_render_rule(kind, lambda _, tokens, index, *options: html(tokens[index]))


def words_and_label(reference: str) -> tuple[str, str]:
    """Split a role's "some words <label>"; the words are empty if only a label is given."""
    match = re.fullmatch(r"(.+?)\s*<(.+)>", reference, re.DOTALL)
    return (match[1], match[2]) if match else ("", reference)
