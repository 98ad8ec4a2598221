"""Markdown to HTML, for the forms that do not pass through Sphinx."""

from collections.abc import Callable, Iterable

from markdown_it import MarkdownIt
from markdown_it.token import Token

FORMULAS = ("math_inline", "math_inline_double", "math_block")


def render_with(parser: MarkdownIt, kinds: Iterable[str], html: Callable[[Token], str]) -> None:
    """Have ``parser`` write each token of these kinds as ``html`` does."""
    for kind in kinds:
        parser.add_render_rule(kind, lambda _, tokens, index, *options: html(tokens[index]))
