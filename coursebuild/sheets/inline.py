"""Roles in a sheet's text: computed numbers, and references to the book."""

import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coursebuild.macros import BETWEEN_PRICES

REFERENCE_ROLES = ("prf:ref", "ref", "doc", "eq", "numref")

_TOKEN = re.compile(
    r"\{(?P<role>[a-z][\w:-]*)\}(?P<ticks>`+)(?P<content>.+?)(?P=ticks)"
    r"|(?P<code>`+).+?(?P=code)|\\.|(?P<dollar>\$\$?)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Role:
    name: str
    content: str
    source: str
    offset: int  # lines from the start of the text
    in_maths: bool


@functools.lru_cache(1024)  # a problem's versions have the same text
def scan(text: str) -> tuple[tuple[re.Match[str], bool], ...]:
    """Each role, code span and dollar sign, and whether maths is open after it."""
    found, in_maths = [], False
    for match in _TOKEN.finditer(text):
        in_maths ^= bool(match["dollar"])
        found.append((match, in_maths))
    return tuple(found)


def find_roles(text: str) -> Iterator[Role]:
    for match, in_maths in scan(text):
        if match["role"]:
            content = match["content"].replace("\n", " ").strip()
            offset = text.count("\n", 0, match.start())
            yield Role(match["role"], content, match[0], offset, in_maths)


def replace_roles(text: str, replacement: Callable[[Role], str]) -> str:
    roles = find_roles(text)
    return _TOKEN.sub(lambda match: replacement(next(roles)) if match["role"] else match[0], text)


@functools.lru_cache(1024)
def escape_prices(text: str) -> str:
    """Keep the words between two prices, typed or computed, from being read as a formula."""
    dollars = [match.start() for match, _ in scan(text) if match["dollar"]]
    for start, end in reversed(list(zip(dollars[::2], dollars[1::2], strict=False))):
        if BETWEEN_PRICES.fullmatch(replace_roles(text[start + 1 : end], lambda _: "0")):
            text = "\\".join([text[:start], text[start:end], text[end:]])
    return text


def replace_maths(text: str, replacement: Callable[[str], str]) -> str:
    """Change each formula's TeX. One that is left empty loses its dollars too.

    One within a sentence is put on one line, or Markdown would read a leading + as a list.
    """
    dollars = [match for match, _ in scan(text) if match["dollar"]]
    pieces, done = [], 0
    for opening, closing in zip(dollars[::2], dollars[1::2], strict=False):
        tex = replacement(text[opening.end() : closing.start()])
        if opening[0] == "$":
            quoted = text[: opening.start()].rpartition("\n")[2].lstrip().startswith(">")
            tex = re.sub(r"\n *>? *" if quoted else r"\n *", " ", tex)
        pieces += [
            text[done : opening.start()],
            opening[0] + tex + closing[0] if tex.strip() else "",
        ]
        done = closing.end()
    return "".join([*pieces, text[done:]])
