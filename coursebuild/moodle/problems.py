"""A sheet's automatically marked problems, each as many Cloze questions."""

import functools
import itertools
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from html import escape
from urllib.parse import quote

from markdown_it.token import Token

from coursebuild.moodle.cloze import box, how_to_fill, without_boxes
from coursebuild.rendering import FORMULAS, render_with
from coursebuild.sheets import model
from coursebuild.sheets.markdown import as_markdown, fenced
from coursebuild.sheets.references import Resolve
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import Block, Code, Problem, SheetError, Source, markdown_parser
from coursebuild.sheets.versions import ENOUGH, distinct_seeds

FOR_PRACTICE = 20  # versions of a problem that is not graded
INSTRUCTIONS = "<p><i>Give numbers as decimals, with at least four significant digits.</i></p>"
_PLOT = re.compile(r"(?m)^lk\.plot\.\w+\(.*\);?\Z")


def _formula(token: Token) -> str:
    """With the delimiters that Moodle's MathJax filter knows by default."""
    tex = escape(token.content.strip(), quote=False)
    if token.type == "math_inline":
        return rf"\({tex}\)"
    return rf"<p>\[{tex}\]</p>" if token.block else rf"\[{tex}\]"


_MARKDOWN = markdown_parser()
render_with(_MARKDOWN, FORMULAS, _formula)
_render = functools.lru_cache(256)(_MARKDOWN.render)  # most passages are the same in each version


def versions(sheet: Source, problem: Problem, seed: int) -> list[model.Sheet]:
    """Sheets that hold only this problem, with distinct numbers.

    Those of the hand-out come last, since their solution may be known.
    """
    parts = [replace(part, solution=_for_answers(part.solution or [])) for part in problem.parts]
    alone = replace(sheet, problems=[replace(problem, parts=parts)])

    def solved(seeds: Iterable[int]) -> Iterator[model.Sheet]:
        for other in seeds:
            try:
                yield solve(alone, other, show_solutions=False)
            except SheetError as error:
                failures.append(error)
                if len(failures) == ENOUGH:
                    return

    failures: list[SheetError] = []
    seeds = distinct_seeds(sheet, problem, seed)
    handed_out = next(seeds)
    count = ENOUGH if problem.graded else FOR_PRACTICE
    found = list(itertools.islice(itertools.chain(solved(seeds), solved([handed_out])), count))
    if failures:
        print(f"  Moodle gets no version that fails, such as {failures[0]}")
    return found


def _for_answers(solution: list[Block]) -> list[Block]:
    """The code, without a plot at its end: most of a solution's time goes into that."""
    cells = [block for block in solution if isinstance(block, Code)]
    return [replace(cell, source=_PLOT.sub("", cell.source)) for cell in cells]


def question_text(sheet: model.Sheet, resolve: Resolve) -> str:
    """The sheet's only problem as HTML, up to its last part with a box."""
    (problem,) = sheet.problems
    last = max(i for i, part in enumerate(problem.parts) if part.answers)
    parts = problem.parts[: last + 1]
    # Weights must be whole, so the points are scaled.
    scale = math.lcm(*(_share(p, answer).denominator for p in parts for answer in p.answers))

    def html(items: Iterable[model.Item], label: str = "") -> str:
        pieces = [
            fenced(item.code, "python")
            if isinstance(item, model.Listing) and not item.on_paper
            else as_markdown([item], resolve)
            for item in items
        ]
        text = without_boxes(_render("\n\n".join(pieces)))
        text = text.replace("<table>", '<table class="table w-auto">')
        return f"<p>{label}{text[3:]}" if text.startswith("<p>") else label + text

    text = html(sheet.preamble) + html(problem.statement)
    for name in sheet.data:
        link = f'<a href="@@PLUGINFILE@@/{quote(name)}">{without_boxes(escape(name))}</a>'
        text += f"<p>Data: {link}</p>"
    for part in parts:
        note = "" if part.answers else "<i>Not marked here.</i> "
        text += html(part.statement, f"<b>({part.letter})</b> {note}" if part.letter else "")
        for answer in part.answers:
            weight = int(_share(part, answer) * scale)
            boxes = [
                " ".join(filter(None, [_plain(b.label), box(b, weight), how_to_fill(b)]))
                for b in answer.blanks
            ]
            text += f"<p>{_plain(answer.meaning)}: {' '.join(boxes)}</p>"
    return text + INSTRUCTIONS


def _share(part: model.Part, answer: model.Answer) -> Fraction:
    return Fraction(part.points) / len(part.answers) / len(answer.blanks)


def _plain(text: str) -> str:
    return without_boxes(escape(text, quote=False))
