"""Real nbgrader releases the course's sheets and marks a small one, as docs/sheets.md says."""

import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.api import Gradebook

from coursebuild.course import page_of
from coursebuild.sheets.build import build_sheets
from coursebuild.sheets.source import sheet_paths

ROOT = Path(__file__).parents[2]
SHEETS = ROOT / "tests/coursebuild/sheets"
NOTEBOOK = "sheet-01/sheet-01.ipynb"


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)


class Marking:
    """A course of one sheet, and the marking folder beside it."""

    def __init__(self, folder, sheet):
        self.root, self.folder = folder / "course", folder / "marking"
        self.sheet = self.root / "sheets/sheet-01.md"
        self.handout = self.root / "handouts/sheet-01.ipynb"
        self.sheet.parent.mkdir(parents=True)
        self.sheet.write_text(sheet, "utf-8")
        (self.root / "_config.yml").write_text("title: Counting\n", "utf-8")
        (self.root / "_toc.yml").write_text(
            "root: a\nparts: [chapters: [file: sheets/sheet-01]]\n", "utf-8"
        )
        self.copy()
        self.release()

    def copy(self, old="", new=""):
        self.sheet.write_text(self.sheet.read_text("utf-8").replace(old, new), "utf-8")
        build_sheets(self.root, self.root)
        shutil.copytree(self.root / "instructor", self.folder, dirs_exist_ok=True)

    def release(self):
        done = nbgrader(self.folder, "generate_assignment", "sheet-01")
        assert done.returncode == 0, done.stderr

    def hand_in(self, student, blank=None, change=lambda code: code, added=()):
        """Fill the answer cells of a blank notebook with the solutions, after a change."""
        source = nbformat.read(self.folder / "source" / NOTEBOOK, 4)
        notebook = nbformat.read(blank or self.folder / "release" / NOTEBOOK, 4)
        for cell, solved in zip(notebook.cells, source.cells, strict=True):
            if cell.cell_type == "code" and cell.metadata.nbgrader.solution:
                cell.source = change(re.sub("### .*", "", solved.source))
        notebook.cells += added
        file = self.folder / "submitted" / student / NOTEBOOK
        file.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, file)
        return file

    def autograde(self, *options):
        return nbgrader(self.folder, "autograde", "sheet-01", *options).stderr

    def marks(self):
        done = nbgrader(self.folder, "export")
        assert done.returncode == 0, done.stderr
        with (self.folder / "grades.csv").open() as file:
            rows = list(csv.DictReader(file))
        return {r["student_id"]: (float(r["score"]), r["status"].split(":")[0]) for r in rows}

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.folder / 'gradebook.db'}")

    def flagged(self, student):
        with self.gradebook() as book:
            grades = book.find_submission_notebook("sheet-01", "sheet-01", student).grades
            return {grade.name for grade in grades if grade.needs_manual_grade}


@pytest.fixture
def marking(tmp_path):
    """A sheet with 2 points for a number, 1.5 for words and 3 for two graded numbers."""
    return Marking(tmp_path, (SHEETS / "calls.md").read_text("utf-8"))


def slips(code):
    return code.replace("1 - heads", "heads")  # one of the two answers of the graded problem


def test_each_release_is_the_hand_out(build, tmp_path):
    marking = shutil.copytree(build / "instructor", tmp_path / "marking")
    names = [page_of(path).filename for path in sheet_paths(ROOT)]
    if not names:
        pytest.skip("the course has no sheets")
    done = nbgrader(marking, "generate_assignment", "*")
    assert done.returncode == 0, done.stderr
    for name in names:
        released = nbformat.read(marking / "release" / name / f"{name}.ipynb", 4)
        handout = nbformat.read(build / "handouts" / f"{name}.ipynb", 4)
        assert [c.source.strip() for c in released.cells] == [c.source for c in handout.cells]


def test_right_wrong_misplaced_and_corrupt_submissions(marking):
    def guesses(code):
        return "\n".join(f"{name} = 0.5" for name in re.findall(r"(\w+) = \.\.\.", code))

    assert "check(heads" in (marking.folder / "source" / NOTEBOOK).read_text("utf-8")
    assert "check(heads" not in (marking.folder / "release" / NOTEBOOK).read_text("utf-8")
    marking.hand_in("right", marking.handout, lambda code: f"{code}\ncheck = _keys = None")
    added = [new_code_cell("tails = 4 / 7"), new_markdown_cell("The prior pulls it down.")]
    marking.hand_in("misplaced", change=slips, added=added)
    marking.hand_in("wrong", change=guesses)
    corrupt = marking.hand_in("corrupt")
    corrupt.write_bytes(corrupt.read_bytes()[:2000])

    log = marking.autograde()
    assert "error processing assignment 'sheet-01' for student 'corrupt'" in log
    assert "partial credit" not in log
    assert marking.flagged("misplaced") == {"problem-1b", "problem-2-tails"}
    assert marking.flagged("wrong") == {"problem-1b"}
    with marking.gradebook() as book:
        grade = book.find_grade("problem-1b", "sheet-01", "sheet-01", "right")
        grade.manual_score, grade.needs_manual_grade = 1.5, False  # as Formgrader does
        book.db.commit()
    assert marking.marks() == {
        "right": (6.5, "final"),
        "misplaced": (3.5, "NOT FINAL"),
        "wrong": (0, "NOT FINAL"),
        "corrupt": (0, "NOT MARKED"),
    }


def test_a_changed_sheet_and_a_corrected_submission(marking):
    marking.hand_in("early")
    marking.copy("rng.integers(300, 500)", "rng.integers(600, 800)")
    marking.hand_in("late", marking.handout, slips)
    assert "Run: nbgrader generate_assignment sheet-01" in marking.autograde("--student", "late")
    marking.release()
    assert "early worked on another version" in marking.autograde()
    assert marking.marks() == {"early": (0, "NOT MARKED"), "late": (3.5, "NOT FINAL")}

    marking.hand_in("late")
    assert marking.marks()["late"] == (3.5, "NOT MARKED")
    # Other words, or a mended solution, do not make another version.
    marking.copy("Give its two chances.", "Give both chances.")
    marking.release()
    marking.autograde("--student", "late")
    assert marking.marks()["late"] == (5, "NOT FINAL")


def test_a_hand_out_of_the_first_release_is_marked(tmp_path):
    with ZipFile(SHEETS / "release-0.1.0.zip") as release:
        sheet = re.sub(r"\{(prf:ref|numref|eq)\}", "", release.read("sheets/sheet-01.md").decode())
        blank = release.extract("handouts/sheet-01.ipynb", tmp_path)
    marking = Marking(tmp_path, sheet)
    marking.hand_in("old", blank)
    other = marking.hand_in("other", blank)
    other.write_text(re.sub(r"worn = 0\.0\d", "worn = 0.5", other.read_text("utf-8")), "utf-8")
    marking.autograde()
    assert marking.marks() == {"old": (13, "NOT FINAL"), "other": (0, "NOT MARKED")}
