"""Try one sheet with many seeds and look at its forms, without building the book."""

import posixpath
from collections import Counter
from pathlib import Path

from sphinx_proof.proof_type import PROOF_TYPES

from coursebuild.course import read_course
from coursebuild.omissions import all_labels
from coursebuild.rendering import words_and_label
from coursebuild.sheets.build import data_files, forms, sheet_outputs
from coursebuild.sheets.markdown import problem_points
from coursebuild.sheets.references import (
    recorded_references,
    references_in,
    resolver,
)
from coursebuild.sheets.seed import read_seed
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import SheetError, Source, read_sheet
from coursebuild.sheets.versions import ENOUGH, count_versions
from coursebuild.starter import read_starter


def preview_sheet(sheet: Path, out: Path, seeds: int = 20) -> str:
    """Solve the sheet with that many seeds, write its forms under out, and report on it."""
    path = sheet.resolve()
    root = path.parent.parent
    outputs = sheet_outputs(root, out)
    source, seed = read_sheet(path), read_seed(root)
    check_references(source, root)
    versions = [solve(source, seed + step, show=False) for step in range(max(seeds, 1))]
    if solve(source, seed, show=False) != versions[0]:
        raise SheetError(path, 1, "two runs with one seed differ; draw all numbers from rng")

    known = recorded_references(root / "_build")
    roles = [role for _, role in references_in(source) if role.source not in known]
    labels = {role.source: [f"⟨{words_and_label(role.content)[1]}⟩", ""] for role in roles}
    course = read_course(root)
    resolve = resolver(source, known | labels, course.baseurl)
    solved = solve(source, seed)
    files = forms(solved, source, course, resolve, read_starter(root)) | data_files(solved, path)
    for name, content in files.items():
        outputs.write(name, content)

    lines = [f"{source.title}: {versions[0].worth}, solved with {len(versions)} seeds"]
    for problems in zip(*(version.problems for version in versions), strict=True):
        first = problems[0]
        count = count_versions(source, source.problems[first.number - 1], seed)
        variety = {1: "fixed", ENOUGH: f"{ENOUGH} versions or more"}.get(count, f"{count} versions")
        if first.graded and count < ENOUGH and any(part.answers for part in first.parts):
            variety += f" (in a class of {ENOUGH}, students must share one)"
        lines.append(f"  {first.number}. {first.title}: {problem_points(first)}, {variety}")
        blind_spots = Counter(
            (answer.name, hint)
            for problem in problems
            for part in problem.parts
            for answer in part.answers
            for hint in answer.blind_spots
        )
        for (name, hint), count in blind_spots.items():
            lines.append(f"     with {count} seeds, this mistake in {name} counts as right: {hint}")
    if labels:
        lines.append(f"Numbered by the next build of the book: {', '.join(labels)}")
    return "\n".join([*lines, *(f"Wrote {out / name}" for name in files)])


def check_references(source: Source, root: Path) -> None:
    """The book is not built here, so its labels are looked up in its text."""
    labels = all_labels(root)
    for line, role in references_in(source):
        label = words_and_label(role.content)[1].lower()
        if role.name == "doc":
            label = posixpath.normpath(posixpath.join(source.path.parent.name, label)).lstrip("/")
        if label not in labels:
            raise SheetError(source.path, line, f"the book has nothing called {role.source}")
        kind = labels[label].kind
        needed = "eq" if kind == "equation" else "prf:ref" if kind in PROOF_TYPES else None
        if needed != (role.name if role.name in ("eq", "prf:ref") else None):
            message = f"{role.source} has the wrong role; write {{{needed or 'numref'}}}"
            raise SheetError(source.path, line, message)
