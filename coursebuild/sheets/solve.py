"""Draw a sheet's numbers for a seed, run its code and fill in its text."""

import ast
import contextlib
import functools
import hashlib
import pprint
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import ismodule

import matplotlib
import matplotlib.pyplot as plt
import numpy as np

from coursebuild.datafiles import files_read
from coursebuild.macros import expand
from coursebuild.sheets import model, source
from coursebuild.sheets.blanks import blanks
from coursebuild.sheets.cells import Names, blamed_on, run_cell
from coursebuild.sheets.inline import (
    REFERENCE_ROLES,
    Role,
    escape_prices,
    replace_maths,
    replace_roles,
    scan,
)
from coursebuild.sheets.source import Block, Code, SheetError, Source, Text, is_exam
from coursebuild.values import typeset
from lecturekit import checks


@dataclass
class _Scope:
    """The names that three people have, so that no visible cell leans on something unseen."""

    blank: Names = field(default_factory=dict)  # a student who has answered nothing
    solved: Names = field(default_factory=dict)  # a student who has typed the solutions
    author: Names = field(default_factory=dict)  # hidden cells too

    def copy(self) -> "_Scope":
        return _Scope(dict(self.blank), dict(self.solved), dict(self.author))

    def restore(self, earlier: "_Scope") -> None:
        """In place, because functions defined earlier keep these dicts as their globals."""
        for names, before in zip(vars(self).values(), vars(earlier).values(), strict=True):
            names.clear()
            names.update(before)


def solve(
    sheet: Source, seed: int, *, show: bool = True, show_solutions: bool = True
) -> model.Sheet:
    """Work the sheet out for a seed. Without show, outputs are not rendered, which is quicker."""
    if matplotlib.get_backend(auto_select=False) != "agg":
        plt.switch_backend("agg")
    with contextlib.chdir(sheet.path.parent):
        return _Solver(sheet, seed, show, show_solutions).sheet()


class _Solver:
    def __init__(self, sheet: Source, seed: int, show: bool, show_solutions: bool) -> None:
        self.source, self.path, self.seed = sheet, sheet.path, seed
        self.show_statements, self.show_solutions = show, show and show_solutions
        self.macros = dict(sheet.macros)
        self.scope = _Scope(author={"seed": seed})
        self.answers: list[model.Answer] | None = None  # a list only within a solution
        self.asked: set[str] = set()  # in this problem
        self.assigned: set[str] = set()  # by this part's visible solution code
        self.owners: dict[str, int] = {}  # the problem that gives or asks for each name
        self.salt = ""
        self.root = sheet.path.parent.parent
        self.data: set[str] = set()

    @property
    def show(self) -> bool:
        return self.show_statements if self.answers is None else self.show_solutions

    def sheet(self) -> model.Sheet:
        self._start("")
        with files_read(self.root) as read:
            preamble = self._items(self.source.preamble)
            shared = self.scope.copy()
            problems = tuple(
                self._problem(number, problem, shared)
                for number, problem in enumerate(self.source.problems, 1)
            )
        files = tuple(sorted(read)), tuple(sorted(self.data))
        version = "A" if is_exam(self.path) else str(self.seed)
        return model.Sheet(
            self.path.stem, self.source.title, self.seed, preamble, problems, *files, version
        )

    def _start(self, title: str) -> None:
        """Seed by title, so that adding or moving a problem leaves the others' numbers alone."""
        self.salt = f"{self.seed} {self.path.stem} {title}"
        entropy = int.from_bytes(hashlib.sha256(self.salt.encode()).digest())
        self.scope.author.update(rng=np.random.default_rng(entropy), answer=self._answer)
        self.asked = set()

    def _problem(self, number: int, problem: source.Problem, shared: _Scope) -> model.Problem:
        self.scope.restore(shared)
        self._start(problem.title)
        statement = self._items(problem.statement)
        parts = tuple(self._part(part) for part in problem.parts)
        for name, value in shared.solved.items():
            if self.scope.solved.get(name) is not value:
                message = f"this problem changes {name}, which the later problems share"
                raise SheetError(self.path, problem.line, message)
        self._claim_names(number, problem, shared)
        return model.Problem(number, problem.title, problem.graded, problem.extra, statement, parts)

    def _claim_names(self, number: int, problem: source.Problem, shared: _Scope) -> None:
        """With a name in two problems, going back to the first would check the wrong value."""
        given = self.scope.blank
        values = {name for name in given if not (callable(given[name]) or ismodule(given[name]))}
        for name in sorted((values - shared.blank.keys() | self.asked) - {"_", "__builtins__"}):
            if (first := self.owners.setdefault(name, number)) != number:
                message = f"{name} is already in use in problem {first}; choose another name"
                raise SheetError(self.path, problem.line, message)

    def _part(self, part: source.Part) -> model.Part:
        statement = self._items(part.statement)
        self.answers, self.assigned = [], set()
        solution = self._items(part.solution or [])
        answers, self.answers = tuple(self.answers), None
        return model.Part(part.letter, part.points, statement, solution, answers)

    def _items(self, blocks: list[Block]) -> tuple[model.Item, ...]:
        items: list[model.Item] = []
        for block in blocks:
            if isinstance(block, Text):
                items.append(self._prose(block))
            else:
                with blamed_on(self.path, block.line, self.seed):
                    items += self._code(block)
        return tuple(items)

    def _code(self, cell: Code) -> list[model.Item]:
        if cell.tag == "remove-cell":
            run_cell(self.path, cell, self.scope.author, show=False)
            return []
        if cell.tag == "remove-input":
            return list(run_cell(self.path, cell, self.scope.author, show=self.show))
        if cell.tag == "numbers":
            run_cell(self.path, cell, self.scope.author, show=False)
            names = [name for name in _assigned(cell) if not name.startswith("_")]
            code = "\n".join(_assignment(name, self.scope.author[name]) for name in names)
            self._visible(Code(cell.line, code, "given"))
            return [model.Listing(code, on_paper=False)]
        return [model.Listing(cell.source, tuple(self._visible(cell)))]

    def _visible(self, cell: Code) -> list[model.Output]:
        scope, given = self.scope, cell.tag == "given"
        before = dict(scope.solved)
        outputs = self._given(cell) if given else []
        outputs += run_cell(self.path, cell, scope.solved, show=self.show and not given)
        changed = {k for k, v in scope.solved.items() if k not in before or before[k] is not v}
        changed.update(name for name in _assigned(cell) if name in scope.solved)
        if "check" in changed:
            raise ValueError("the name check belongs to the self-checks; choose another")
        scope.author.update({name: scope.solved[name] for name in changed})
        if not given:
            self.assigned |= changed
        return outputs

    def _given(self, cell: Code) -> list[model.Output]:
        """Run a cell as a student who has answered nothing. The files that it reads go to them."""
        with files_read(self.root) as read:
            outputs = run_cell(self.path, cell, self.scope.blank, show=self.show)
        for file in (self.root / name for name in read):
            if not file.is_relative_to(self.path.parent):
                raise ValueError(f"students need {file}, so move it into {self.path.parent}")
            if file.suffix == ".md":
                raise ValueError(f"students would get {file}, which may hold solutions")
            self.data.add(file.relative_to(self.path.parent).as_posix())
        return outputs

    def _answer(
        self,
        name: str,
        meaning: str,
        hints: Mapping[str, object] | None = None,
        *,
        rtol: float = checks.RTOL,
        ordered: bool | None = None,
    ) -> None:
        """The `answer` of a sheet's hidden cells: ask students for the variable called name."""
        if self.answers is None:
            raise ValueError("answer() belongs in a solution")
        if not isinstance(name, str) or name not in self.assigned:
            raise ValueError(
                f"answer() takes the name, in quotes, of a variable that this part's visible "
                f"solution code sets; {name!r} is not one"
            )
        if name in self.asked or name in self.scope.blank:
            raise ValueError(f"{name} is already in use in this problem; choose another name")
        if not isinstance(meaning, str) or "\n" in meaning:
            raise TypeError("the second argument of answer() says in one line what is asked for")
        value = self.scope.solved[name]
        key = checks.seal(value, hints, rtol=rtol, ordered=ordered, salt=f"{self.salt} {name}")
        for text in [meaning, *(hints or {})]:
            for number in re.findall(r"\d+\.\d{3,}", text):
                if checks.check(number, key):
                    raise ValueError(f"this text gives the answer away: {text}")
        self.asked.add(name)
        blind = tuple(text for text, wrong in (hints or {}).items() if checks.check(wrong, key))
        boxes = blanks(value, hints or {}, rtol, ordered)
        self.answers.append(model.Answer(name, meaning, key, blind, boxes))

    def _prose(self, text: Text) -> model.Prose:
        def fill(role: Role) -> str:
            line = text.line + role.offset
            if role.name in REFERENCE_ROLES and not role.in_maths:
                return role.source
            if role.name != "eval":
                known = ", ".join(("eval", *REFERENCE_ROLES))
                message = f"a sheet knows the roles {known}, and in maths only eval"
                raise SheetError(self.path, line, f"{message}: {role.source}")
            with blamed_on(self.path, line, self.seed):
                return typeset(eval(role.content, self.scope.author), role.in_maths)

        self._check_dollars(text)
        filled = replace_roles(escape_prices(text.source), fill)
        with blamed_on(self.path, text.line, self.seed):
            filled = replace_maths(filled, lambda tex: expand(tex, self.macros))
        return model.Prose(text.line, filled)

    def _check_dollars(self, text: Text) -> None:
        line = text.line
        for paragraph in text.source.split("\n\n"):
            if [in_maths for _, in_maths in scan(paragraph)][-1:] == [True]:
                message = r"a $ in this paragraph is not closed; write \$ for money"
                raise SheetError(self.path, line, message)
            line += paragraph.count("\n") + 2


@functools.lru_cache(256)
def _assigned(cell: Code) -> tuple[str, ...]:
    """The names that a cell's assignments set, in order; not loop variables or locals."""
    names: dict[str, None] = {}

    def visit(node: ast.AST) -> None:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names[node.id] = None
        elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.comprehension):
            for child in ast.iter_child_nodes(node):
                if not (isinstance(node, ast.For) and child is node.target):
                    visit(child)

    visit(ast.parse(cell.source))
    return tuple(names)


def _assignment(name: str, value: object) -> str:
    literal = pprint.pformat(_plain(name, value), width=84, compact=True, sort_dicts=False)
    if "\n" in literal and isinstance(value, list | np.ndarray):
        literal = "[\n" + textwrap.indent(" " + literal[1:-1], "   ") + "\n]"
    return f"{name} = {literal}"


def _plain(name: str, value: object) -> object:
    """A drawn value in Python's own types, with 0.30000000000000004 as 0.3."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        return type(value)(_plain(name, member) for member in value)
    if isinstance(value, dict):
        return {_plain(name, key): _plain(name, member) for key, member in value.items()}
    if isinstance(value, float):
        short = float(f"{value:.12g}")
        if not np.isfinite(value) or short != float(f"{value:.6g}"):
            raise ValueError(f"{name} holds {value}; round it to what the paper sheet can show")
        return short
    if isinstance(value, int | str):
        return value
    raise TypeError(
        f"{name} is a {type(value).__name__}, but a numbers cell hands out only numbers, labels, "
        "and lists, tuples and dicts of them; start a name with _ to keep it back"
    )
