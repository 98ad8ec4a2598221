"""Exams on paper, and the course's own two."""

import re
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from coursebuild.sheets.build import build_sheets
from coursebuild.sheets.model import Prose
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import SheetError, exam_paths, read_sheet

ROOT = Path(__file__).parents[3]
# A lecturer's further exams may be of any size and kind.
OWN = [path for path in exam_paths(ROOT) if path.stem in ("mock-exam", "final-exam")]
each_exam = pytest.mark.parametrize("path", OWN, ids=lambda path: path.stem)


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.fixture
def exam(write_sheet, tmp_path):
    sheet = write_sheet("# Sheet 1: Calls", "---\nminutes: 45\n---\n\n# June")
    (tmp_path / "exams").mkdir()
    (tmp_path / "_toc.yml").write_text("root: intro\nparts: []\n")
    return sheet.rename(tmp_path / "exams/june.md")


def test_two_versions_each_with_its_scheme(exam, tmp_path):
    build_sheets(tmp_path, tmp_path / "_build")
    assert not (tmp_path / "_build/handouts").exists()
    drawn = []
    for letter in "AB":
        cover, *inside = pages(tmp_path / f"_build/instructor/exams/june-{letter}.pdf")
        scheme = " ".join(pages(tmp_path / f"_build/instructor/exams/june-{letter}-marking.pdf"))
        for words in ("Name", "Points 3.5 3 6.5", f"Version {letter} · 45 minutes"):
            assert words in cover
        assert "Problem 1:" not in cover
        assert "Problem 2:" in inside[1]
        assert "ecretly" not in " ".join(inside)

        calls, hours = map(int, re.search(r"(\d+) calls in (\d) hours", inside[0]).groups())
        mean = float(re.search(r"Secretly it is . ?= ?(\d+\.?\d*)", scheme)[1])
        assert mean == pytest.approx((6 + calls) / (2 + hours), rel=1e-3)
        assert re.search(rf"Version {letter} · \w{{6}} \d /", inside[0])[0][:18] in scheme
        drawn.append((calls, hours))
    assert all(a != b for a, b in zip(*drawn, strict=True))


def test_a_problem_cannot_need_a_mistyped_chapter(exam):
    exam.write_text(exam.read_text().replace("help desk", "help desk (needs 01-coin)"))
    with pytest.raises(SheetError, match=r"june.md:12: .*chapters/01-coin"):
        read_sheet(exam)


def without(chapters, path, folder):
    """The exam in a course that leaves out these chapters."""
    (folder / "chapters").mkdir()
    for chapter in (ROOT / "chapters").glob("*.md"):
        (folder / "chapters" / chapter.name).touch()
    kept = [file.stem for file in folder.glob("chapters/*") if file.stem[:2] not in chapters]
    listed = ", ".join(f"file: chapters/{name}" for name in kept)
    (folder / "_toc.yml").write_text(f"root: intro\nparts: [chapters: [{listed}]]\n")
    (folder / "exams").mkdir()
    return read_sheet(Path(shutil.copy(path, folder / "exams")))


@each_exam
@pytest.mark.parametrize("omitted", [(), ("05", "06"), ("10",)])
def test_the_marks_add_up_whatever_is_left_out(path, omitted, tmp_path):
    source = without(omitted, path, tmp_path)
    assert not {name[:2] for problem in source.problems for name in problem.needs} & set(omitted)
    for seed in range(5):
        exam = solve(source, seed, show=False)
        assert exam.worth == "60 points"
        for part in (part for problem in exam.problems for part in problem.parts):
            text = " ".join(item.text for item in part.solution if isinstance(item, Prose))
            assert sum(map(int, re.findall(r"\*\*\[(\d)\]\*\*", text))) == part.points


@each_exam
def test_part_one_alone_still_has_an_exam(path, tmp_path):
    source = without(("07", "08", "09", "10"), path, tmp_path)
    assert solve(source, 1, show=False).worth == "50 points"
