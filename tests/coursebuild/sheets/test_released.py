"""What lecturers have handed out keeps working.

release-0.1.0.zip holds that release's sheets, what their `numbers` cells gave for three seeds, and
the hand-out notebooks of seed 1 with their keys. It is never made anew.
"""

import json
import re
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from coursebuild.course import Course
from coursebuild.sheets.model import Listing
from coursebuild.sheets.notebooks import sheet_notebook
from coursebuild.sheets.paper import sheet_pdf
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import read_sheet, sheet_paths
from coursebuild.sheets.versions import wording
from coursebuild.starter import Starter
from lecturekit.checks import check

ROOT = Path(__file__).parents[3]
RELEASE = ZipFile(Path(__file__).with_name("release-0.1.0.zip"))
NUMBERS = json.loads(RELEASE.read("numbers.json"))
COURSE = Course("Course", "", "", "")

# The seeds that a problem has kept, where that is not all. CHANGELOG.md names each of these.
KEPT = {
    "Accepting a delivery": [],
    "Convincing a committee": ["1"],
    "Hotel ratings": ["1"],
    "Germination": ["1"],
    "Two web pages": ["1"],
    "Weighing a sample": ["1", "2028"],
}


def numbers(problem):
    items = [item for passage in wording(problem) for item in passage]
    return [item.code for item in items if isinstance(item, Listing) and not item.on_paper]


def marked_cells(notebook):
    return {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}


@pytest.fixture
def old_sheet(name, tmp_path):
    return read_sheet(Path(RELEASE.extract(f"sheets/{name}.md", tmp_path)))


@pytest.mark.parametrize("name", NUMBERS)
def test_an_old_source_gives_its_old_numbers(name, old_sheet):
    for seed in ("1", "7", "2028"):
        sheet = solve(old_sheet, int(seed), show=False)
        drawn = {problem.title: numbers(problem) for problem in sheet.problems}
        assert drawn == {title: seeds[seed] for title, seeds in NUMBERS[name].items()}


@pytest.mark.parametrize("name", NUMBERS)
def test_an_old_hand_out_can_be_solved_checked_and_marked(name, old_sheet):
    sheet = solve(old_sheet, 1, show=False)
    old = marked_cells(nbformat.reads(RELEASE.read(f"handouts/{name}.ipynb").decode(), 4))
    source = sheet_notebook(sheet, COURSE, lambda role: role.content, Starter(), solutions=True)
    new = marked_cells(nbformat.reads(source, 4))
    assert [new[key].metadata.nbgrader for key in old] == [
        c.metadata.nbgrader for c in old.values()
    ]

    names, verdicts = {}, []
    for key, cell in old.items():
        if call := re.fullmatch(r'check\((\w+), "(.*)"\)', cell.source):
            verdicts.append(check(names[call[1]], call[2]).status)
        elif key.startswith("given"):
            assert new[key].source == cell.source
            exec(cell.source, names)
        elif key.endswith("-code"):
            exec(new[key].source, names)
    assert set(verdicts) == {"right"}


@pytest.mark.parametrize("name", ["sheet-04", "sheet-10"])
def test_an_old_source_prints(name, old_sheet):
    sheet = solve(old_sheet, 1)
    pdf = sheet_pdf(sheet, old_sheet.path, COURSE, lambda role: role.content, solutions=True)
    assert pdf.startswith(b"%PDF")


@pytest.mark.parametrize(
    "path", [path for path in sheet_paths(ROOT) if path.stem in NUMBERS], ids=lambda path: path.stem
)
def test_todays_sheet_keeps_the_problems_and_numbers_that_were_handed_out(path):
    source = read_sheet(path)
    for seed in ("1", "7", "2028"):
        problems = solve(source, int(seed), show=False).problems
        for problem, (title, seeds) in zip(problems, NUMBERS[path.stem].items(), strict=False):
            assert problem.title == title
            if seed in KEPT.get(title, seeds):
                assert numbers(problem) == seeds[seed], f"{title}, seed {seed}"
