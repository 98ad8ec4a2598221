"""A deck's Markdown as HTML of the plain kind that ``pages.py`` describes.

What is to come from the book is left as ``[data-take]`` or ``[data-role]``, with its line.
"""

import re
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from coursebuild.course import BuildError, LineError
from coursebuild.rendering import FORMULAS, render_with

MARKS = {". . .": "pause", "|||": "column"}
NOTES = "Notes:"


class DeckError(LineError):
    """A fault in a deck."""


def mark(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A line of the deck's own syntax. It needs no blank line before it."""
    start = state.bMarks[line] + state.tShift[line]
    text = state.src[start : state.eMarks[line]].strip()
    if not (text in MARKS or text.startswith(("@", NOTES))):
        return False
    if not silent:
        token = state.push("mark", "hr", 0)
        token.map, state.line = [line, line + 1], line + 1
        if text.startswith("@"):
            token.attrSet("data-take", text[1:])
        else:
            token.attrSet("data-mark", MARKS.get(text, "notes"))
        if text.startswith(NOTES):  # the rest of the line is read next
            state.bMarks[line], state.tShift[line], state.line = start + len(NOTES), 0, line
    return True


def note_lines(state: StateCore) -> None:
    line = 1
    for token in state.tokens:
        line = token.map[0] + 1 if token.map else line
        token.attrs["data-line"] = token.meta["line"] = line
        if token.type == "list_item_open" and token.markup == "+":
            token.attrSet("data-step", "")
        for child in token.children or []:
            line += child.type in ("softbreak", "hardbreak")
            child.meta["line"] = line
            if child.type == "image":
                child.attrSet("data-line", line)


def formula(token: Token) -> str:
    kind, line = "inline" if token.type == "math_inline" else "display", token.meta["line"]
    span = f'<span class="math {kind}" data-line="{line}">{escape(token.content.strip())}</span>'
    return span if kind == "inline" else f'<div class="equation">{span}</div>'


def role(token: Token) -> str:
    name, line = escape(token.meta["name"]), token.meta["line"]
    return f'<span data-role="{name}" data-line="{line}">{escape(token.content)}</span>'


def code(token: Token) -> str:
    place = f'data-info="{escape(token.info)}" data-line="{token.attrGet("data-line")}"'
    return f'<pre class="code" {place}>{escape(token.content.rstrip())}</pre>'


def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "typographer": True})
    markdown.enable(["table", "smartquotes"]).disable(["code", "lheading"])
    markdown.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(myst_role_plugin)
    markdown.block.ruler.before("table", "mark", mark, {"alt": ["paragraph", "blockquote"]})
    markdown.core.ruler.push("lines", note_lines)
    render_with(markdown, FORMULAS, formula)
    render_with(markdown, ["myst_role"], role)
    render_with(markdown, ["fence"], code)
    return markdown


def read_deck(path: Path) -> Tag:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeError as error:
        raise BuildError(f"Cannot read {path}: {error}") from error
    text = re.sub(r"<!--.*?-->", lambda hit: "\n" * hit[0].count("\n"), text, flags=re.DOTALL)
    deck = BeautifulSoup(parser().render(text), "html.parser")
    for tag in deck.select("[data-info^='{'], p"):
        if tag.name == "pre" or tag.get_text().startswith(":::"):
            message = "a deck has no directives: write it in the chapter and take it as '@label'"
            raise DeckError(path, tag.get("data-line"), message)
    for tag in deck.select(":is(li, blockquote) :is([data-take], [data-mark], h1, h2)"):
        raise DeckError(path, tag["data-line"], "this line cannot stand in a list or a quotation")
    for rule in deck.select("hr:not([data-take], [data-mark])"):
        raise DeckError(path, rule["data-line"], "start a new slide with '##', not with a rule")
    return deck
