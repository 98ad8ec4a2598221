"""The distinct versions of one problem, which is solved apart from the rest of its sheet."""

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256

from coursebuild.sheets import model
from coursebuild.sheets.markdown import as_markdown
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import Block, Code, Problem, SheetError, Source

ENOUGH = 100  # versions of a graded problem


def distinct_seeds(sheet: Source, problem: Problem, first: int) -> Iterator[int]:
    """Seeds from first on that each give other numbers, until no more turn up."""
    drawing = replace(sheet, problems=[_up_to_last_draw(problem)])
    seen: set[object] = set()
    newest = first
    for seed in itertools.count(first):
        # Among equally likely versions, one hides for this long once in 20,000 times.
        if seed - newest > 10 * (len(seen) + 1):
            return
        with contextlib.suppress(SheetError):  # an assert rules these numbers out
            drawn = solve(drawing, seed, show=False)
            if (version := (drawn.preamble, wording(drawn.problems[0]))) not in seen:
                seen.add(version)
                newest = seed
        if newest == seed and seen:
            yield seed


def count_versions(sheet: Source, problem: Problem, first: int) -> int:
    """How many there are, up to ENOUGH."""
    return len(list(itertools.islice(distinct_seeds(sheet, problem, first), ENOUGH)))


def wording(problem: model.Problem) -> tuple[tuple[model.Item, ...], ...]:
    """All that a student is told."""
    return (problem.statement, *(part.statement for part in problem.parts))


def version_code(sheet: model.Sheet, problems: Iterable[model.Problem]) -> str:
    """Tells versions of these problems apart, and stays when only words are changed."""
    told = []
    for item in itertools.chain(sheet.preamble, *(items for p in problems for items in wording(p))):
        if isinstance(item, model.Listing) and not item.on_paper:
            told.append(item.code)
        elif not isinstance(item, model.Figure):
            text = item.code if isinstance(item, model.Listing) else as_markdown([item], _unnamed)
            told += re.findall(r"\d+", text)
    return sha256(repr(told).encode()).hexdigest()[:12]


def _unnamed(reference: object) -> str:
    return ""


def _up_to_last_draw(problem: Problem) -> Problem:
    """The solutions take most of the time, and telling versions apart seldom needs them."""

    def draws(blocks: list[Block]) -> bool:
        return any(isinstance(block, Code) and "rng" in block.source for block in blocks)

    last = max((i for i, part in enumerate(problem.parts) if draws(part.statement)), default=0)
    parts = [*problem.parts[:last], replace(problem.parts[last], solution=[])]
    return replace(problem, parts=parts)
