"""The hand-outs and the instructor's files, written without a site or a kernel."""

import nbformat
import pytest
from pypdf import PdfReader

from coursebuild.sheets.build import build_sheets, save_seed
from coursebuild.sheets.preview import preview_sheet
from coursebuild.sheets.source import SheetError
from coursebuild.starter import student_data


def pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def contents(folder):
    files = [file for name in ("handouts", "instructor") for file in (folder / name).rglob("*.*")]
    return {file.relative_to(folder): file.read_bytes() for file in files}


def test_the_four_forms(write_sheet, tmp_path):
    write_sheet()
    title, lecturer = "Counting #1 $x$ *now* <b> @a", 'Jörg "J" \\ O’Neil'
    (tmp_path / "_config.yml").write_text(
        f"title: '{title}'\nauthor: '{lecturer}'\nterm: 2027.10", "utf-8"
    )
    build = tmp_path / "_build"
    build_sheets(tmp_path, build)

    handout = pdf_text(build / "handouts/sheet-01.pdf")
    for words in (title, lecturer, "2027.10", "6.5 points", "3 points, graded", "Version 1"):
        assert words in handout
    assert "ecretly" not in handout
    assert pdf_text(build / "instructor/sheet-01-solutions.pdf").count("ecretly") == 3
    box = PdfReader(build / "handouts/sheet-01.pdf").pages[0].mediabox
    assert (round(box.width), round(box.height)) == (595, 842)

    student = nbformat.read(build / "handouts/sheet-01.ipynb", 4)
    source = nbformat.read(build / "instructor/source/sheet-01/sheet-01.ipynb", 4)
    assert "ecretly" not in nbformat.writes(student)
    assert [cell.metadata for cell in student.cells] == [cell.metadata for cell in source.cells]
    checked = [c.source.split(",")[0] for c in student.cells if "check(" in c.source]
    assert checked == ["check(mean"]
    marked = [
        c.metadata.nbgrader for c in source.cells if c.metadata.get("nbgrader", {}).get("grade")
    ]
    assert [(cell.points, cell.solution) for cell in marked] == [
        (2, False),
        (1.5, True),
        (1.5, False),
        (1.5, False),
    ]


def test_seeds_and_rebuilds(write_sheet, tmp_path, capsys):
    write_sheet()
    build, other = tmp_path / "_build", tmp_path / "other"
    notebook = build / "handouts/sheet-01.ipynb"
    save_seed(tmp_path, 7)
    build_sheets(tmp_path, build)
    seventh, written = contents(build), notebook.stat().st_mtime_ns
    assert "Version 7" in notebook.read_text("utf-8")

    build_sheets(tmp_path, build, seed=8, out=other)
    build_sheets(tmp_path, build)
    assert notebook.stat().st_mtime_ns == written
    assert "Version 8" in pdf_text(other / "handouts/sheet-01.pdf")
    with pytest.raises(ValueError, match="folder of its own"):
        build_sheets(tmp_path, build, seed=8)
    with pytest.raises(ValueError, match="is published"):
        build_sheets(tmp_path, build, out=build / "html" / "sheets")

    notebook.write_text("my own work", "utf-8")
    build_sheets(tmp_path, build)
    assert (tmp_path / "classroom/edited/sheet-01-1.ipynb").read_text("utf-8") == "my own work"
    assert "edited" in capsys.readouterr().out
    assert notebook.read_bytes() == seventh[notebook.relative_to(build)]

    (tmp_path / "_toc.yml").write_text("root: intro\nparts: []\n", "utf-8")
    build_sheets(tmp_path, build)
    assert not list((build / "handouts").iterdir())


def test_a_seed_that_breaks_a_solution_is_not_saved(write_sheet, tmp_path):
    write_sheet('answer("mean"', 'assert calls < 0\nanswer("mean"')
    with pytest.raises(SheetError, match="with seed 3"):
        save_seed(tmp_path, 3)
    assert not (tmp_path / "sheets/seed.txt").exists()


@pytest.mark.parametrize(
    ("text", "words"), [(r"Why $\nosuchcommand x$?", "nosuchcommand"), ("Why 漢?", "漢")]
)
def test_what_cannot_be_printed_is_named_with_its_line(write_sheet, tmp_path, text, words):
    path = write_sheet("Find the posterior mean.", text)
    with pytest.raises(SheetError, match=rf"(?s)sheet-01.md:20: .*{words}"):
        preview_sheet(path, tmp_path / "out", seeds=1)


def test_preview_finds_a_mistake_that_a_check_would_pass(write_sheet, tmp_path):
    report = preview_sheet(
        write_sheet("calls / hours}", "mean * 1.0001}"), tmp_path / "out", seeds=4
    )
    assert "with 4 seeds, this mistake in mean counts as right: Forgot the prior?" in report


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("{prf:ref}`thm-rat`", "nothing called"),
        ("{doc}`../chapters/rate`", "nothing called"),
        ("{eq}`thm-rate`", "write {prf:ref}"),
    ],
)
def test_preview_finds_a_mistyped_label(write_sheet, tmp_path, reference, message):
    (tmp_path / "chapters").mkdir()
    theorem = "# Rates\n\n```{prf:theorem}\n:label: thm-rate\nSo.\n```\n"
    (tmp_path / "chapters/rates.md").write_text(theorem, "utf-8")
    sound = "By {prf:ref}`thm-rate` in {doc}`../chapters/rates`,"
    path = write_sheet("Find the posterior mean.", f"{sound}\nfind {reference}.")
    with pytest.raises(SheetError, match=f"sheet-01.md:21: .*{message}"):
        preview_sheet(path, tmp_path / "out", seeds=1)


def test_preview_finds_numbers_that_ignore_the_seed(write_sheet, tmp_path):
    path = write_sheet("rng.integers(300, 500)", "__import__('secrets').randbits(40)")
    with pytest.raises(SheetError, match="draw all numbers from rng"):
        preview_sheet(path, tmp_path / "out", seeds=1)


@pytest.mark.parametrize("folder", ["_static/b", "lecturekit", "_build/html", "_build/notebooks"])
def test_no_command_writes_solutions_where_they_are_published(write_sheet, tmp_path, folder):
    path = write_sheet()
    with pytest.raises(ValueError, match="is published"):
        preview_sheet(path, tmp_path / folder, seeds=1)
    with pytest.raises(ValueError, match="is published"):
        build_sheets(tmp_path, tmp_path / "_build", seed=2, out=tmp_path / folder)
    assert not (tmp_path / folder).exists()


def test_preview_keeps_a_notebook_that_was_worked_in(write_sheet, tmp_path):
    (tmp_path / "out/handouts").mkdir(parents=True)
    (tmp_path / "out/handouts/sheet-01.ipynb").write_text("my own work", "utf-8")
    preview_sheet(write_sheet(), tmp_path / "out", seeds=1)
    assert (tmp_path / "classroom/edited/sheet-01-1.ipynb").read_text("utf-8") == "my own work"


def reading(tag, file):
    code = f"with open({file!r}) as _file:\n    print(_file.read())"
    return f"```{{code-cell}}\n:tags: [{tag}]\n{code}\n```"


def test_students_get_the_files_that_their_code_reads_and_no_others(write_sheet, tmp_path):
    asked, solved = "Why is it lower?", "Secretly the prior pulls it down."
    path = write_sheet(
        *(asked, f"{reading('given', 'data/calls.csv')}\n\n{asked}"),
        *(solved, f"{solved}\n\n{reading('remove-input', 'data/key.csv')}"),
    )
    (path.parent / "data").mkdir()
    build = tmp_path / "_build"
    for calls, key in [("first", "one"), ("second", "one"), ("second", "another")]:
        (path.parent / "data/calls.csv").write_text(f"{calls}-calls", "utf-8")
        (path.parent / "data/key.csv").write_text(f"{key}-key", "utf-8")
        build_sheets(tmp_path, build)
        assert f"{calls}-calls" in pdf_text(build / "handouts/sheet-01.pdf")
        assert f"{key}-key" in pdf_text(build / "instructor/sheet-01-solutions.pdf")
        for folder in ("handouts", "instructor/source/sheet-01"):
            assert (build / folder / "data/calls.csv").read_text("utf-8") == f"{calls}-calls"
    assert student_data(tmp_path, build) == ["handouts/data/calls.csv"]
    assert not list(build.rglob("key.csv"))


@pytest.mark.parametrize(
    ("file", "words"), [("sheet-01.md", "may hold solutions"), ("../_toc.yml", "move it into")]
)
def test_a_file_that_students_cannot_be_given_is_refused(write_sheet, tmp_path, file, words):
    write_sheet("Why is it lower?", f"{reading('given', file)}\n\nWhy?")
    with pytest.raises(SheetError, match=words):
        build_sheets(tmp_path, tmp_path / "_build")
