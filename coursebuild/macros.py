"""TeX macros. They are expanded when a page is read, so every later form sees plain TeX."""

import re
from dataclasses import dataclass
from pathlib import Path

from coursebuild.course import BuildError, read_yaml

_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|.)", re.DOTALL)
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)", re.DOTALL)
_DEFINITION = re.compile(
    r"\\(?P<how>(?:new|renew|provide)command\*?|DeclareMathOperator\*?|def)\s*"
    r"(?P<brace>\{)?\s*\\(?P<name>[a-zA-Z]+)\s*(?(brace)\})"
    r"(?P<parameters>(?:#\d)*)\s*(?:\[(?P<count>\d)\])?(?:\[(?P<default>[^\]]*)\])?"
)
_MOST_EXPANSIONS = 2000
# What stands between the signs in "$5 and a fine of $100", or in "5$ or 6$".
_WORDS = r"[^\\^_=]*(?<=[\s(])(?:[^\W\d]{3,}|to|or)\b[^\\^_=]*"
BETWEEN_PRICES = re.compile(rf"\d{_WORDS}[\s(]|\d[\d.,]*[,;] |(?=[\s,.]){_WORDS}\d")


@dataclass(frozen=True)
class Macro:
    """With a ``default``, the first of the ``count`` arguments is optional."""

    body: str
    count: int = 0
    default: str | None = None


def read_macros(root: Path) -> dict[str, Macro]:
    """Those under ``macros`` in ``_config.yml``, and those that it gives to MathJax."""
    path = root / "_config.yml"
    config = mathjax = read_yaml(path)
    for key in ("sphinx", "config", "mathjax3_config", "tex", "macros"):
        mathjax = mathjax.get(key) or {}
    try:
        own = config.get("macros", "")
        given = {**mathjax, **({} if own in ("", "null", "~") else own)}
        return {name.removeprefix("\\"): _from_setting(value) for name, value in given.items()}
    except (TypeError, ValueError) as error:
        example = r"Risk: '\mathrm{R}' or abs: '\lvert #1 \rvert'"
        raise BuildError(f"{path}: under macros, write lines such as {example}.") from error


def _from_setting(value: str | list[str]) -> Macro:
    if isinstance(value, str):
        return Macro(value, max(map(int, re.findall(r"(?<!\\)#(\d)", value)), default=0))
    body, count, *default = value
    return Macro(body, int(count), *default)


def _argument(tex: str, start: int, name: str) -> tuple[str, int]:
    """The token or the group in braces at ``start``, and where it ends."""
    depth, position, inside = 0, start, start
    while token := _TOKEN.match(tex, position):
        depth += {"{": 1, "}": -1}.get(token[1], 0)
        if position == start:
            if depth == 0:
                return token[1], token.end()
            inside = token.end()
        position = token.end()
        if depth == 0:
            return tex[inside : position - 1], position
        if depth < 0:
            break
    raise BuildError(rf"\{name} lacks an argument in {tex.strip()}")


def _joined(*pieces: str) -> str:
    r"""Keeps ``\alpha`` and ``x`` from running together."""
    text = ""
    for piece in pieces:
        gap = piece[:1].isalpha() and re.search(r"\\[a-zA-Z]+\Z", text)
        text += " " * bool(gap) + piece
    return text


def _call(macro: Macro, name: str, tex: str, position: int) -> tuple[str, int]:
    arguments = []
    if macro.default is not None:
        given = re.compile(r"\s*\[([^\]]*)\]").match(tex, position)
        arguments.append(given[1] if given else macro.default)
        position = given.end() if given else position
    while len(arguments) < macro.count:
        argument, position = _argument(tex, position, name)
        arguments.append(argument)
    pieces = re.split(rf"(?<!\\)#([0-{macro.count}])", macro.body)
    pieces[1::2] = [arguments[int(number) - 1] for number in pieces[1::2]]
    return _joined(*pieces), position


def expand(tex: str, macros: dict[str, Macro]) -> str:
    r"""``tex`` without macros. What it defines with ``\newcommand`` is added to ``macros``."""
    if BETWEEN_PRICES.fullmatch(tex):
        raise BuildError(rf"${tex}$ would be set as a formula; write \$ for money")
    position = expansions = 0
    while command := _COMMAND.search(tex, position):
        position, name = command.start(), command[1]
        if new := _DEFINITION.match(tex, position):
            body, end = _argument(tex, new.end(), new["how"])
            if new["how"].startswith("Declare"):
                body = rf"\operatorname{'*' * new['how'].endswith('*')}{{{body}}}"
            count = int(new["count"] or new["parameters"].count("#"))
            macros[new["name"]], text = Macro(body, count, new["default"]), ""
        elif name in macros:
            text, end = _call(macros[name], name, tex, command.end())
            if (expansions := expansions + 1) > _MOST_EXPANSIONS:
                raise BuildError(rf"the macro \{name} is defined by means of itself")
        else:
            position = command.end()
            continue
        tex = _joined(tex[:position], text, tex[end:])
    return tex
