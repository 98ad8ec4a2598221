"""The students' notebook and nbgrader's source notebook.

Both have the same cells under the same nbgrader ids, so a student may hand in either the hand-out
or what nbgrader released.
"""

import itertools
import re
from collections.abc import Iterable

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursebuild.course import Course
from coursebuild.notebooks import METADATA
from coursebuild.sheets.markdown import as_markdown, labelled, problem_points, problem_title
from coursebuild.sheets.model import Answer, Figure, Item, Listing, Part, Problem, Sheet
from coursebuild.sheets.references import Resolve
from coursebuild.sheets.versions import version_code
from coursebuild.starter import FOLDED, Starter

WRITTEN_STUB = "*Write your answer here.*"

INSTRUCTIONS = (
    "Run the cells from the top. In an answer cell, replace each `...` and add the lines you need;"
    " the cell below it then tells you whether you are right, unless the problem is graded. Give"
    " a formula, a fraction or at least three significant digits, and an interval as a pair."
    " Double-click a text cell to write in it. Add cells for rough work, but put each answer into"
    " its own cell, and do not copy or delete the given ones."
)


def sheet_notebook(
    sheet: Sheet, course: Course, resolve: Resolve, starter: Starter, *, solutions: bool
) -> str:
    writer = _Writer(resolve, solutions)
    byline = re.sub(r"[\\`*_\[\]<>&$#~|]", r"\\\g<0>", course.byline)  # text, not markup
    summary = f"{sheet.worth}. Version {sheet.version}."
    writer.text(f"# {sheet.title}\n\n{byline}\n\n{summary}\n\n{INSTRUCTIONS}")
    checked = [part for problem in sheet.problems if not problem.graded for part in problem.parts]
    if answers := [answer for part in checked for answer in part.answers]:
        title = "# @title Run this to prepare the checks of your answers."
        writer.code("\n".join([title, *_checks(answers)]), "checks", locked=True)
        writer.cells[-1].metadata.update(FOLDED)
    writer.statement(sheet.preamble)
    for problem in sheet.problems:
        writer.numbers = version_code(sheet, [problem])
        writer.text(f"## {problem_title(problem)}\n\n*{problem_points(problem)}*")
        writer.statement(problem.statement)
        for part in problem.parts:
            writer.part(problem, part)
    for number, cell in enumerate(writer.cells):
        cell.id = f"cell-{number}"
    notebook = new_notebook(cells=writer.cells, metadata=METADATA)
    starter.equip(notebook, "handouts", sheet.data)
    return nbformat.writes(notebook) + "\n"


def _checks(answers: list[Answer]) -> list[str]:
    keys = [f'    "{answer.name}": "{answer.key}",' for answer in answers]
    return ["from lecturekit.checks import check", "_keys = {", *keys, "}"]


class _Writer:
    def __init__(self, resolve: Resolve, solutions: bool) -> None:
        self.resolve, self.solutions = resolve, solutions
        self.cells: list[nbformat.NotebookNode] = []
        self.numbers = ""  # the fingerprint of the problem that is being written

    def text(self, source: str) -> None:
        self.cells.append(new_markdown_cell(source))

    def code(self, source: str, name: str, points: float | None = None, **flags: bool) -> None:
        self.cells.append(new_code_cell(source, metadata=self.metadata(name, points, **flags)))

    def metadata(self, name: str, points: float | None, **flags: bool) -> dict[str, object]:
        return _nbgrader(name, points, **flags) | {"numbers": self.numbers}

    def statement(self, items: Iterable[Item], part: Part | None = None) -> None:
        for is_code, group in itertools.groupby(items, lambda item: isinstance(item, Listing)):
            if not is_code:
                text = as_markdown(group, self.resolve)
                self.text(labelled(part, text) if part else text)
                part = None
                continue
            for listing in group:
                assert isinstance(listing, Listing)
                self.code(listing.code, f"given-{len(self.cells)}", locked=True)
                self.cells[-1].metadata["drawn"] = not listing.on_paper

    def part(self, problem: Problem, part: Part) -> None:
        name = f"problem-{problem.number}{part.letter}"
        self.statement(part.statement, part)
        code = [item.code for item in part.solution if isinstance(item, Listing)]
        if code:
            lines = [f"{answer.name} = ...  # {answer.meaning}" for answer in part.answers]
            lines = lines or ["# Your code"]
            if self.solutions:
                lines += ["### BEGIN SOLUTION", *code, "### END SOLUTION"]
            self.code("\n".join(lines), f"{name}-code", solution=True)
        for answer, points in zip(part.answers, _shares(part), strict=True):
            self.test(answer, f"{name}-{answer.name}", points, problem.graded)
        if not part.answers:
            # nbgrader replaces the text of such a cell as a whole.
            words = [item for item in part.solution if not isinstance(item, Listing | Figure)]
            text = as_markdown(words, self.resolve) if self.solutions else ""
            metadata = self.metadata(name, part.points, solution=True)
            self.cells.append(new_markdown_cell(text or WRITTEN_STUB, metadata=metadata))

    def test(self, answer: Answer, name: str, points: float, graded: bool) -> None:
        call = f'check({answer.name}, _keys["{answer.name}"])'
        lines = [f"# {answer.name} is marked after you hand in." if graded else call]
        if self.solutions:
            # The test trusts no name that a student could have changed. It ends in no value,
            # which nbgrader would try to read as partial credit.
            after = [f"assert (_verdict := {call}), _verdict", "display(_verdict)"]
            before = [*_checks([answer]), "from IPython.display import display"]
            lines = [*_hidden(before), *lines, *_hidden(after)]
        self.code("\n".join(lines), name, points, locked=True)


def _hidden(lines: list[str]) -> list[str]:
    return ["### BEGIN HIDDEN TESTS", *lines, "### END HIDDEN TESTS"]


def _shares(part: Part) -> list[float]:
    """A part's points, split over its answers in eighths, which add up exactly."""
    count = len(part.answers)
    edges = [round(8 * part.points * i / count) / 8 for i in range(count + 1)] if count else []
    return [upper - lower for lower, upper in itertools.pairwise(edges)]


def _nbgrader(
    name: str, points: float | None, *, solution: bool = False, locked: bool = False
) -> dict[str, object]:
    fields = {"grade": points is not None, "solution": solution, "locked": locked, "task": False}
    scored = {} if points is None else {"points": points}
    grade_id = name.encode("ascii", "backslashreplace").decode().replace("\\", "")
    return {
        "deletable": False,
        "editable": not locked,
        "nbgrader": {"schema_version": 3, "grade_id": grade_id, **fields, **scored},
    }
