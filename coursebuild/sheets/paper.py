"""The hand-out and the solutions, as PDFs."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from markdown_it.token import Token

from coursebuild.course import Course, front_matter
from coursebuild.printing.typeset import (
    PrintError,
    call,
    code_block,
    maths,
    quoted,
    store_image,
    to_pdf,
    to_typst,
    typesetter,
)
from coursebuild.rendering import FORMULAS, render_with
from coursebuild.sheets.inline import replace_roles
from coursebuild.sheets.markdown import problem_points, problem_title
from coursebuild.sheets.model import (
    Figure,
    Item,
    Listing,
    Part,
    Printed,
    Problem,
    Prose,
    Sheet,
    in_words,
)
from coursebuild.sheets.references import Resolve
from coursebuild.sheets.source import SheetError, markdown_parser
from coursebuild.sheets.versions import version_code


def _formula(token: Token) -> str:
    if token.type == "math_inline":
        return maths(token.content, display=False)
    return call(
        "displayed", maths(token.content, display=True), tag="div" if token.block else "span"
    )


_MARKDOWN = markdown_parser().enable("smartquotes")
_MARKDOWN.options["typographer"] = True
render_with(_MARKDOWN, FORMULAS, _formula)


def sheet_pdf(
    sheet: Sheet, path: Path, course: Course, resolve: Resolve, *, solutions: bool
) -> bytes:
    """Typeset the sheet that was read from path."""
    title = sheet.title + (" (solutions)" if solutions else "")
    data = _heading(title, course, sheet.worth, sheet.version)
    return _pdf(
        path, resolve, "sheet.typ", data, lambda paper: paper.sheet(sheet, title, solutions)
    )


def exam_pdf(
    exam: Sheet, path: Path, course: Course, resolve: Resolve, *, solutions: bool
) -> bytes:
    """Typeset the exam that was read from path, or its marking scheme."""
    title = exam.title + (" (marking scheme)" if solutions else "")
    minutes = str(front_matter(path).get("minutes", ""))
    if minutes and not minutes.isdecimal():
        raise SheetError(path, 1, f"minutes must be a whole number, not {minutes!r}")
    facts = [f"Version {exam.version}", minutes and f"{minutes} minutes", exam.worth]
    # By this code a marker sees that the scheme is still that of the printed paper.
    version = f"{exam.version} · {version_code(exam, exam.problems)[:6]}"
    data = _heading(title, course, " · ".join(filter(None, facts)), version)
    if solutions:
        return _pdf(path, resolve, "sheet.typ", data, lambda paper: paper.sheet(exam, title, True))
    data |= {"marks": [f"{p.points:g}" for p in exam.problems], "total": f"{exam.points:g}"}
    return _pdf(path, resolve, "exam.typ", data, lambda paper: paper.exam(exam))


def _heading(title: str, course: Course, points: str, version: str) -> dict[str, object]:
    return {
        "title": title,
        "course": course.title,
        "lecturer": course.lecturer,
        "term": course.term,
        "points": points,
        "footer": f"{title} · Version {version}",
    }


def _pdf(
    path: Path,
    resolve: Resolve,
    template: str,
    data: dict[str, object],
    write: Callable[["_Paper"], str],
) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        paper = _Paper(Path(name), resolve)

        def typeset(html: str) -> bytes:
            body = to_typst(html, "in print")
            (paper.folder / "body.typ").write_text(body, encoding="utf-8")
            return to_pdf(typesetter(paper.folder, template, data))

        try:
            return typeset(write(paper))
        except PrintError as error:
            # Neither tool knows the source's lines, so try the passages one by one.
            for line, html in paper.passages:
                try:
                    typeset(html)
                except PrintError as cause:
                    raise SheetError(path, line, str(cause)) from None
            raise SheetError(path, 1, str(error)) from None


class _Paper:
    def __init__(self, folder: Path, resolve: Resolve) -> None:
        self.folder, self.resolve = folder, resolve
        self.passages: list[tuple[int, str]] = []

    def sheet(self, sheet: Sheet, title: str, solutions: bool) -> str:
        html = call("masthead", _MARKDOWN.renderInline(title)) + self.items(sheet.preamble)
        for problem in sheet.problems:
            html += self.opening(problem)
            for part in problem.parts:
                html += self.part(part, sticky=solutions)
                if solutions:
                    html += call("solution", self.items(part.solution))
        return html

    def exam(self, exam: Sheet) -> str:
        html = call("masthead", _MARKDOWN.renderInline(exam.title))
        html += call("cover", self.items(exam.preamble))
        for problem in exam.problems:
            html += self.opening(problem)
            for part in problem.parts:
                html += call(f"with-room({part.points:g})", self.part(part, sticky=False))
        return html

    def opening(self, problem: Problem) -> str:
        points = call("aside", problem_points(problem), tag="span")
        title = _MARKDOWN.renderInline(problem_title(problem))
        return f"<h1>{title}{points}</h1>{self.items(problem.statement)}"

    def part(self, part: Part, sticky: bool) -> str:
        statement = self.items(part.statement)
        letter, worth = quoted(f"({part.letter})"), quoted(in_words(part.points))
        label = f"part({letter}, {worth}, sticky: {str(sticky).lower()})"
        return call(label, statement) if part.letter else statement

    def items(self, items: Iterable[Item]) -> str:
        html = ""
        for item in items:
            match item:
                case Prose(line, text):
                    passage = _MARKDOWN.render(replace_roles(text, self.resolve))
                    self.passages.append((line, passage))
                    html += passage
                case Printed(text):
                    html += code_block(text, output=True)
                case Figure(svg):
                    html += call(
                        f"drawing({quoted(store_image(self.folder, svg.encode(), '.svg'))})"
                    )
                case Listing(code, outputs, on_paper=True):
                    html += code_block(code, output=False, sticky=bool(outputs))
                    html += self.items(outputs)
        return html
