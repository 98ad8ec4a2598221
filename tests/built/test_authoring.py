"""A lecturer cuts, reorders and adds to the small course, and every form follows."""

import json
import re
import socket
import time
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from pypdf import PdfReader

HEAD = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n\n"
OWN, DICE = "chapters/03-own.md", "chapters/02-dice.md"
WELCOME = """
| No. | Chapter |
|---|---|
| {numref}`%s <ch-dice>` | dice |
| {numref}`%s <ch-extra>` | extra |
| {numref}`%s <ch-own>` | own |

Spare
: A word. {prf:ref}`thm-extra`.

## Further

Read {doc}`extra`.
"""
SHEET = """---
chapter: 03-own
---

# Sheet 3: Calls

## Count (1 point)

Recall {prf:ref}`thm-extra`.

### Solution

Nine.
"""


def cell(code):
    return f"\n```{{code-cell}} ipython3\n{code}\n```\n"


def lecturekit(course, *arguments, passes=True):
    result = course.run("-m", "lecturekit", *arguments)
    assert (result.returncode == 0) == passes, result.stdout
    return result.stdout


def article(course, name):
    return BeautifulSoup(course.read(f"_build/html/{name}.html"), "html.parser").article


def words(course, name):
    return " ".join(article(course, name).text.split())


@pytest.fixture(scope="module")
def course(small_course):
    course = small_course
    (course.root / "sheets").mkdir(exist_ok=True)
    course.edit("_config.yml", "\nmacros:\n", "\nmacros:\n  abs: '\\lvert #1 \\rvert'\n")
    course.edit(DICE, "# Dice", "(ch-dice)=\n# Dice")
    course.write("chapters/00-welcome.md", course.read("chapters/00-welcome.md") + WELCOME)
    theorem = "```{prf:theorem}\n:label: thm-extra\nSo.\n```\n"
    course.write("chapters/extra.md", f"(ch-extra)=\n# Extra\n\n{theorem}")
    course.write("sheets/sheet-03.md", SHEET)
    course.write("chapters/calls.csv", "calls\n4\n2\n3\n")
    course.write("chapters/unread.csv", "1\n")
    course.write(
        OWN,
        HEAD
        + "(ch-own)=\n# Own\n\n$\\newcommand{\\Risk}{\\mathrm{R}}$\n"
        + cell('import pandas as pd\ncalls = pd.read_csv("calls.csv")["calls"]')
        + cell('pd.DataFrame({r"$\\theta$": ["$5 or $6"]})')
        + cell('from IPython.display import Latex\nLatex(r"The mean is $\\alpha/2$.")')
        + "\nThe total is {eval}`calls.sum()`, and $\\Risk = \\abs{{eval}`-calls.mean() / 7`}$.\n"
        + "{numref}`Chapter %s <ch-extra>` has more, by {prf:ref}`thm-extra`.\n",
    )
    cells = [
        new_markdown_cell("# From Jupyter"),
        new_code_cell("x = 6", metadata={"tags": ["remove-cell"]}),
        new_code_cell("print(7 * x)", outputs=[new_output("stream", text="STALE")]),
    ]
    course.write("chapters/lab.ipynb", nbformat.writes(new_notebook(cells=cells)))
    entries = "      - file: chapters/03-own\n      - file: chapters/lab\n"
    entries += "  - caption: All cut\n    numbered: 2\n    chapters:\n"
    entries += "  - caption: Sheets\n    chapters:\n      - file: sheets/sheet-03\n"
    course.edit("_toc.yml", "  - caption: Appendices", f"{entries}  - caption: Appendices")
    lecturekit(course, "book")
    return course


def test_references_to_an_omitted_chapter_read_as_words(course):
    omitted = "omitted chapter “Extra”"
    assert f"The {omitted} has more, by a theorem in the {omitted}." in words(course, OWN[:-3])
    assert f"Recall a theorem in the {omitted}." in course.read("_build/handouts/sheet-03.ipynb")
    assert words(course, "chapters/00-welcome").endswith("No. Chapter 2 dice 3 own")


def test_a_part_without_chapters_drops_out(course):
    menu = course.read("_build/html/chapters/01-coins.html")
    assert "Part II" in menu
    assert "All cut" not in menu


def test_data_files_reach_the_students(course):
    with ZipFile(course.root / "_build/html/downloads/course-pack.zip") as pack:
        data = [name for name in pack.namelist() if name.endswith(".csv")]
        assert data == ["course-pack/notebooks/calls.csv"]
        assert pack.read(data[0]) == (course.root / "chapters/calls.csv").read_bytes()


def test_macros_and_maths_in_results_are_typeset_in_every_form(course):
    formula = r"\mathrm{R} = \lvert -0.4286 \rvert"
    formulas = [tag.text[2:-2] for tag in article(course, OWN[:-3]).select("span.math")]
    assert formulas == [r"\theta", r"\alpha/2", formula]
    assert json.dumps(formula)[1:-1] in course.read("_build/notebooks/03-own.ipynb")
    pages = [page.extract_text() for page in PdfReader(course.root / "_build/book.pdf").pages]
    printed = "".join(next(page for page in pages if "The total is" in page).split())
    assert "𝜃0$5or$6" in printed
    assert "Themeanis𝛼/2." in printed


def test_a_notebook_is_a_chapter_and_runs_afresh(course):
    page = article(course, "chapters/lab")
    assert page.select_one(".cell_output").text.strip() == "42"
    assert "x = 6" in course.read("_build/notebooks/lab.ipynb")


def test_folds_and_stops_in_notebook_and_print(course):
    notebook = nbformat.reads(course.read("_build/notebooks/01-coins.ipynb"), 4)
    drawing = next(cell for cell in notebook.cells if "plt.subplots" in cell.source)
    assert drawing.metadata.jupyter.source_hidden
    prose = "\n".join(cell.source for cell in notebook.cells)
    assert re.search(r"<summary><b>Proof \(Another way\).*\s+Count \$s = 7\$ heads", prose)
    printed = "".join(
        page.extract_text() for page in PdfReader(course.root / "_build/book.pdf").pages
    )
    assert "heads, or −2.333 in" in printed
    assert "A place to stop" in printed
    assert "plt.subplots" not in printed


def test_an_edit_to_prose_runs_nothing_and_writes_its_page_alone(course):
    other = course.root / "_build/html/chapters/01-coins.html"
    written = other.stat().st_mtime_ns
    course.edit(OWN, "The total is", "The sum is")
    assert "running" not in lecturekit(course, "update")
    assert "The sum is 9," in words(course, OWN[:-3])
    assert other.stat().st_mtime_ns == written


def test_a_changed_data_file_reruns_its_page(course):
    course.write("chapters/calls.csv", "calls\n4\n2\n30\n")
    assert re.findall(r"running (\S+)", lecturekit(course, "update")) == ["chapters/03-own"]
    assert " is 36," in words(course, OWN[:-3])


def test_after_a_swap_every_number_agrees(course):
    dice, own = "      - file: chapters/02-dice\n", "      - file: chapters/03-own\n"
    course.edit("_toc.yml", dice + own, own + dice)
    assert "running" not in lecturekit(course, "book")
    assert words(course, "chapters/00-welcome").endswith("2 own 3 dice")
    assert "Theorem 3.1" in words(course, "chapters/01-coins")
    assert words(course, "sheets/sheet-03").startswith("Sheet 2: Calls")
    assert "# Sheet 2: Calls" in course.read("_build/handouts/sheet-02.ipynb")
    assert "# 3. Dice" in course.read("_build/notebooks/03-dice.ipynb")
    assert not (course.root / "_build/notebooks/02-dice.ipynb").exists()


def test_a_preview_names_each_fault_with_its_line(course, tmp_path):
    slider = "from ipywidgets import interact\ninteract(lambda a: undefined, a=(1, 5));"
    align = "\n\\begin{align}\na &= 1 \\label{first}\n\\end{align}\n"
    typo = "\nBy\n{prf:ref}`thm-updat`.\n"
    twin = "\n$$\nx\n$$ (eq-update)\n"
    course.write(
        "chapters/draft.md", f"{HEAD}# Draft\n{cell(slider)}{align}{typo}{cell('1 / 0')}{twin}"
    )
    output = lecturekit(course, "preview", "chapters/draft.md", "--out", tmp_path, passes=False)
    for fault in (r"9: .*Explorer", r"13: .*\{eq\}", r"18: .*thm-updat", r"21: .*cell fails"):
        assert re.search(rf"draft\.md:{fault}", output), output
    assert "'eq-update' is also used in chapters/01-coins" in output

    course.write("chapters/draft.md", "# Draft\n\nSee $\\nosuchmacro x$.\n")
    output = lecturekit(course, "preview", "chapters/draft.md", "--out", tmp_path, passes=False)
    assert re.search(r"draft\.md:3: .*nosuchmacro", output), output


def test_a_save_reloads_the_open_page_and_deck(course, browser):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with course.start("-m", "lecturekit", "watch", "--port", str(port)) as server:
        try:
            assert any("Start detecting" in line for line in server.stdout)
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{port}/chapters/03-own.html")
            assert any("Browser Connected" in line for line in server.stdout)
            time.sleep(3)  # livereload drops a reload that follows another so soon
            course.write(OWN, course.read(OWN) + "\nSaved just now.\n")
            page.get_by_text("Saved just now.").wait_for(timeout=120_000)

            page.goto(f"http://127.0.0.1:{port}/slides/01-coins.html")
            time.sleep(3)
            deck = "slides/01-coins.md"
            course.write(deck, course.read(deck) + "\n## A late slide\n")
            page.get_by_text("A late slide").wait_for(state="attached", timeout=120_000)
        finally:
            server.terminate()
