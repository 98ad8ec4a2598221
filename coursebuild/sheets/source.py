"""Read a sheet's source into problems, parts and solutions, and refuse anything doubtful.

A solution runs from its heading to the next part or problem, so it has no end marker to forget,
and a part whose solution heading is missing or misspelt is an error instead of a leak.
"""

import difflib
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_lowercase
from typing import NoReturn

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from coursebuild.course import LineError, reading_order, sheet_title, source_file
from coursebuild.macros import Macro, read_macros

STATEMENT_TAGS = ("numbers", "given", "remove-input", "remove-cell")
SOLUTION_TAGS = ("", "remove-input", "remove-cell")

_POINTS = r"(?P<points>\d+(?:\.5)?) points?"
_PART = re.compile(rf"\((?P<letter>[a-z])\) {_POINTS}")
_NOTE = (
    rf"(?:{_POINTS}|(?P<graded>graded)|(?P<extra>extra)|needs (?P<needs>[\w-]+(?: and [\w-]+)*))"
)
_PROBLEM = re.compile(rf"(?P<title>.+?)(?: \((?:{_NOTE}(?:, (?!\))|(?=\))))*\))?")
# What a lecturer might write, in English or German, believing that it hides a solution.
_SOLUTION_WORD = r"(solutions?|answers?|l(ö|oe)sung(en)?|musterlösung)"
_FALSE_MARKER = re.compile(
    rf"[#*_>\s]*((begin|model|sample)\s+)?{_SOLUTION_WORD}[*_\s]*([.:]|$)", re.IGNORECASE
)
# MyST comments, colon fences, cell breaks, targets, headings without a space, images, broken roles.
_FOREIGN_MARKUP = re.compile(
    r"^\s*(%|:::|\+\+\+|#{2,}|\([\w-]+\)=\s*$)|<!--|!\[.*\]\(|\{(eval|prf:ref)\}(?!`)"
)


class SheetError(LineError):
    """A fault in a sheet."""


@dataclass(frozen=True)
class Text:
    line: int
    source: str


@dataclass(frozen=True)
class Code:
    line: int  # of the first line of code
    source: str
    tag: str


Block = Text | Code


@dataclass
class Part:
    line: int
    letter: str  # empty in a problem without parts
    points: float
    statement: list[Block] = field(default_factory=list)
    solution: list[Block] | None = None


@dataclass
class Problem:
    line: int
    title: str
    graded: bool
    extra: bool
    needs: list[str]  # the chapters without which it is left out
    statement: list[Block] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)


@dataclass
class Source:
    path: Path
    title: str
    preamble: list[Block] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    macros: dict[str, Macro] = field(default_factory=dict)


def markdown_parser() -> MarkdownIt:
    """Markdown as the site reads it, less the MyST directives."""
    parser = MarkdownIt("commonmark").enable("table").use(front_matter_plugin)
    return parser.use(dollarmath_plugin, double_inline=True)


def sheet_paths(root: Path) -> list[Path]:
    """The sheets that the table of contents lists. Any other is a draft, and is not handed out."""
    pages = reading_order(root)
    return [root / f"{page.name}.md" for page in pages if page.is_sheet and not page.is_exam]


def exam_paths(root: Path) -> list[Path]:
    """Every exam, since listing one would publish it."""
    return sorted(root.glob("exams/[!.]*.md"))


def is_exam(path: Path) -> bool:
    return path.parent.name == "exams"


def solution_heading_line(text: str) -> int | None:
    """Where some other page's source has both a sheet's points and its solution heading."""
    match = re.search(r'(?m)^(\s*")?### Solution(\\n)?"?,?[ \r]*$', text)
    if match and re.search(rf"## .*{_POINTS}", text):
        return text.count("\n", 0, match.end()) + 1
    return None


def read_sheet(path: Path) -> Source:
    """Parse the sheet at path, or raise SheetError."""
    try:
        sheet = _parsed(path, path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SheetError(path, line, "save this file as UTF-8") from None
    root = path.parent.parent
    macros = read_macros(root) if (root / "_config.yml").is_file() else {}
    title = sheet_title(path, sheet.title)
    return Source(path, title, sheet.preamble, _problems_set(sheet, root), macros)


@functools.lru_cache(64)
def _parsed(path: Path, text: str) -> Source:
    return _Reader(path, text).read()


def _problems_set(sheet: Source, root: Path) -> list[Problem]:
    """Those whose chapters are taught. In an exam, an extra one only fills the gap of another."""
    needed = {f"chapters/{name}": p.line for p in sheet.problems for name in p.needs}
    for name, line in needed.items():
        if not source_file(root, name).is_file():
            raise SheetError(sheet.path, line, f"this problem needs {name}, which is no file")
    taught = {page.stem for page in reading_order(root)} if needed else set()
    kept = [problem for problem in sheet.problems if taught.issuperset(problem.needs)]
    if is_exam(sheet.path):
        spares, kept = [p for p in kept if p.extra], [p for p in kept if not p.extra]
        full = sum(problem.points for problem in sheet.problems if not problem.extra)
        for spare in spares:
            if sum(problem.points for problem in [*kept, spare]) <= full:
                kept.append(replace(spare, extra=False))
    if not kept:
        raise SheetError(sheet.path, 1, "no problem is left with the chapters in _toc.yml")
    return kept


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.lines = path, text.split("\n")
        self.sheet = Source(path, "")
        self.blocks = self.sheet.preamble  # where the next block goes
        self.in_solution = False

    def fail(self, line: int, message: str) -> NoReturn:
        raise SheetError(self.path, line, message)

    def read(self) -> Source:
        start = 0
        for token, heading in self._landmarks():
            assert token.map
            self._add_text(start, token.map[0])
            start = token.map[1]
            if token.type == "fence":
                self._add_code(token)
            elif token.type == "heading_open":
                self._open(token.map[0] + 1, token.markup, heading)
        self._add_text(start, len(self.lines))
        self._close_problem()
        if not self.sheet.problems:
            self.fail(1, "a sheet needs a '# Title' and at least one '## Problem title'")
        return self.sheet

    def _landmarks(self) -> Iterator[tuple[Token, str]]:
        """The front matter, headings and code cells. Whatever lies between them is text."""
        tokens = markdown_parser().parse("\n".join(self.lines))
        for index, token in enumerate(tokens):
            line = token.map[0] + 1 if token.map else 1
            inner = {child.type for child in token.children or []}
            is_cell = token.type == "fence" and token.info.startswith("{code-cell}")
            if token.type == "fence":
                assert token.map
                if self.lines[token.map[1] - 1].strip(" >") != token.markup or (
                    re.search(rf"^{token.markup}\S", token.content, re.MULTILINE)
                ):
                    self.fail(line, f"this block is not closed by {token.markup}")
                if "{" in token.info and not is_cell:
                    self.fail(line, f"a sheet knows no directive but code-cell: {token.info}")
            elif token.type == "math_block_label":
                self.fail(line, "equations in a sheet take no labels")
            elif "math_inline_double" in inner:
                self.fail(line, "a $$ formula needs an empty line before it and after it")
            elif token.type == "html_block" or "html_inline" in inner:
                self.fail(line, "a sheet takes no HTML or comments; they would reach the students")
            if is_cell or token.type in ("front_matter", "heading_open"):
                if token.level:
                    self.fail(line, "headings and code cells cannot stand inside a list or quote")
                yield token, tokens[index + 1].content if token.type == "heading_open" else ""

    def _add_text(self, start: int, stop: int) -> None:
        numbered = [(n + 1, self.lines[n]) for n in range(start, stop)]
        filled = [number for number, line in numbered if line.strip()]
        if not filled:
            return
        if not self.sheet.title:
            self.fail(filled[0], "a sheet starts with its title, such as '# Sheet 1: Priors'")
        for number, line in numbered:
            if _FOREIGN_MARKUP.search(line):
                self.fail(number, f"a sheet does not know this markup: {line.strip()}")
            if not self.in_solution and _FALSE_MARKER.match(line):
                self.fail(number, "this would reach the students; a solution needs '### Solution'")
        self.blocks.append(Text(filled[0], "\n".join(self.lines[filled[0] - 1 : filled[-1]])))

    def _add_code(self, token: Token) -> None:
        assert token.map
        line = token.map[0] + 1
        # Options are `:key: value` lines, or YAML between dashes as Jupytext may write them.
        head = re.match(r"(?:---\n(?s:(.*?))\n---\n|((?::.*\n)*))\n*", token.content)
        assert head
        try:
            options = yaml.safe_load(head[1] or re.sub(r"(?m)^:", "", head[2])) or {}
        except yaml.YAMLError:
            options = None
        tags = options.pop("tags", []) if isinstance(options, dict) else None
        if options or not isinstance(tags, list) or len(tags) > 1:
            self.fail(line, "a code cell takes one option with one tag, such as ':tags: [given]'")
        tag = str(tags[0]) if tags else ""
        allowed = SOLUTION_TAGS if self.in_solution else STATEMENT_TAGS
        if tag not in allowed:
            place = "in a solution" if self.in_solution else "outside a solution"
            choices = ", ".join(name or "no tag" for name in allowed)
            self.fail(line, f"a code cell {place} needs one of: {choices}; not {tag or 'no tag'}")
        code = token.content[head.end() :].rstrip()
        if re.search(r"(?im)#\s*(begin|end)\s+(solution|hidden)", code):
            self.fail(line, "a sheet needs no nbgrader markers; put the code under '### Solution'")
        self.blocks.append(Code(line + 1 + head[0].count("\n"), code, tag))

    def _open(self, line: int, marks: str, text: str) -> None:
        if marks == "#" and not self.sheet.title:
            self.sheet.title = text
        elif marks == "##" and self.sheet.title:
            self._open_problem(line, text)
        elif marks == "###" and self.sheet.problems and text == "Solution":
            self._open_solution(line)
        elif marks == "###" and self.sheet.problems and (match := _PART.fullmatch(text)):
            self._open_part(line, match["letter"], float(match["points"]))
        else:
            self.fail(
                line,
                f"unexpected heading '{text}'; after one '# Title', a sheet has only "
                "'## Problem title', '### (a) 2 points' and '### Solution'",
            )

    def _open_problem(self, line: int, text: str) -> None:
        self._close_problem()
        match = _PROBLEM.fullmatch(text)
        title = match["title"] if match else ""
        last_bracket = re.search(r"(?:^|\s)[(\[{][^$]*$", title)
        if not match or last_bracket or re.search(r"(?i)\bgraded\b|\d ?points?\b", title):
            self.fail(
                line,
                "a problem's title may end in '(graded)', '(extra)', '(4 points)', "
                "'(needs 05-asymptotics)' or several of these, as in '(4 points, graded)', "
                f"and has no other brackets: {text}",
            )
        if difflib.get_close_matches(title.lower(), ["solution"], cutoff=0.85):
            self.fail(line, "a solution starts with '### Solution', with three #")
        if any(title == other.title for other in self.sheet.problems):
            self.fail(line, f"two problems are called '{title}'")
        needs = match["needs"].split(" and ") if match["needs"] else []
        problem = Problem(line, title, bool(match["graded"]), bool(match["extra"]), needs)
        self.sheet.problems.append(problem)
        self.blocks, self.in_solution = problem.statement, False
        if match["points"]:
            problem.parts.append(Part(line, "", float(match["points"])))
            self.blocks = problem.parts[0].statement

    def _open_part(self, line: int, letter: str, points: float) -> None:
        parts = self.sheet.problems[-1].parts
        if parts and not parts[0].letter:
            self.fail(line, "a problem with parts gives its points in the parts, not in its title")
        if parts:
            self._close_part(parts[-1])
        if letter != (expected := ascii_lowercase[len(parts) % 26]):
            self.fail(line, f"expected part ({expected}), not ({letter})")
        parts.append(Part(line, letter, points))
        self.blocks, self.in_solution = parts[-1].statement, False

    def _open_solution(self, line: int) -> None:
        parts = self.sheet.problems[-1].parts
        if not parts:
            self.fail(line, "give points first: '## Title (4 points)' or '### (a) 2 points'")
        if self.in_solution:
            self.fail(line, "a second solution for one part; is a part's heading missing?")
        self.blocks = parts[-1].solution = []
        self.in_solution = True

    def _close_problem(self) -> None:
        for problem in self.sheet.problems[-1:]:
            if not problem.parts:
                self.fail(problem.line, "this problem has no points, parts or solution")
            self._close_part(problem.parts[-1])

    def _close_part(self, part: Part) -> None:
        if not any(isinstance(block, Text) for block in part.statement):
            self.fail(part.line, "nothing is asked here")
        if part.solution is None:
            self.fail(part.line, "no '### Solution' follows this heading")
        if all(isinstance(block, Code) and block.tag == "remove-cell" for block in part.solution):
            self.fail(part.line, "the solution of this part is empty")
