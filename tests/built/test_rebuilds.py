"""A rebuild runs what has changed and no more, and never passes with stale or faulty pages."""

import os
import re
import signal
import time

import pytest

BUILD_SITE = """
from pathlib import Path
from coursebuild.patches import skip_address_grammars
skip_address_grammars()
from coursebuild.website import build_site
build_site(Path.cwd(), Path.cwd() / "_build")
"""
COINS, DICE = "chapters/01-coins.md", "chapters/02-dice.md"
UNLABELLED = "```{prf:remark}\nNo label, like the others.\n```\n"
DICE_PAGE = "_build/html/chapters/02-dice.html"


def rebuild(course, passes=True):
    result = course.run("-c", BUILD_SITE)
    assert (result.returncode == 0) == passes, result.stdout
    return result.stdout


def pages_run(output):
    return set(re.findall(r"running chapters/(\S+)", output))


def cell(code):
    return f"\n```{{code-cell}} ipython3\n{code}\n```\n"


@pytest.fixture(scope="module")
def built_course(small_course):
    small_course.write("lecturekit/sides.py", "SIDES = 6\n")
    uses_package = cell("from lecturekit.sides import SIDES") + "\nIt has {eval}`SIDES` sides.\n"
    small_course.write(DICE, small_course.read(DICE) + uses_package)
    # With more than five pages to read, Sphinx reads them in parallel.
    for name in "abcd":
        small_course.write(f"chapters/{name}.md", f"# Appendix {name}\n\n{UNLABELLED}")
        small_course.write(
            "_toc.yml", small_course.read("_toc.yml") + f"      - file: chapters/{name}\n"
        )
    rebuild(small_course)
    return small_course


@pytest.fixture
def course(built_course):
    """The built course, with its second chapter put back after the test."""
    source = built_course.read(DICE)
    yield built_course
    built_course.write(DICE, source)


def test_an_edit_reruns_one_chapter_and_renumbers_the_others(course):
    rebuild(course)
    course.write("stray.md", "# Not in the book\n")
    theorem = "```{prf:theorem}\nA new one, on {eval}`heads` heads.\n```\n"
    course.edit(COINS, "## The update\n", f"## The update\n\n{theorem}")
    os.utime(course.root / COINS, (0, 0))  # as when an older copy is moved into place
    update = course.run("-m", "lecturekit", "update")
    assert update.returncode == 0, update.stdout
    assert pages_run(update.stdout) == {"01-coins"}
    assert "Theorem 1.2" in course.read(DICE_PAGE)


def test_an_update_writes_no_page_that_reads_as_before_and_forgets_no_fault(course):
    def update():
        return course.run("-m", "lecturekit", "update")

    rebuild(course)
    unconcerned = course.root / "_build/html/chapters/a.html"
    written = unconcerned.stat().st_mtime_ns
    course.edit(DICE, ":label: thm-dice", ":label: thm-renamed")
    for _ in range(2):
        assert re.search(r"01-coins.*thm-dice", update().stdout)
    course.edit(DICE, ":label: thm-renamed", ":label: thm-dice")
    assert update().returncode == 0
    assert "02-dice.html#thm-dice" in course.read("_build/html/chapters/01-coins.html")
    assert unconcerned.stat().st_mtime_ns == written

    course.edit(DICE, "# Dice", "# Cubes")
    assert update().returncode == 0
    assert "Cubes" in unconcerned.read_text("utf-8")


def test_pages_run_where_kernels_are_not_forked(course):
    course.write(DICE, course.read(DICE) + cell("import sys\nprint(sys.orig_argv[1:3])"))
    as_on_windows = "from coursebuild.kernel import launch\nlaunch.FORKS = False"
    result = course.run("-c", as_on_windows + BUILD_SITE)
    assert result.returncode == 0, result.stdout
    assert "ipykernel_launcher" in course.read(DICE_PAGE)


def test_drawings_are_kept_until_their_data_change(course):
    def shown():
        figures = re.findall(r'src="../(_images/[^"]+)', course.read(DICE_PAGE))
        return [course.read(DICE_PAGE), *(course.read(f"_build/html/{name}") for name in figures)]

    cells = ["import lecturekit as lk\nthrows = [1, 0]", "lk.explore.beta_sequence(throws)"]
    cells += ["lk.plot.density(lk.Beta(2, 2 + sum(throws)))"]
    course.write(DICE, course.read(DICE) + "".join(map(cell, cells)))
    rebuild(course)
    for kept in course.root.glob("_build/.drawings/*/*"):
        kept.write_text(kept.read_text("utf-8") + "<!-- kept -->", "utf-8")
    for throws, is_kept in [("[1] + [0]", True), ("[1, 1]", False)]:
        course.write(DICE, re.sub("throws = .*", f"throws = {throws}", course.read(DICE)))
        rebuild(course)
        assert ["<!-- kept -->" in text for text in shown()] == [is_kept, is_kept]


def test_a_change_in_the_package_changes_the_numbers(course):
    assert "It has 6 sides" in course.read(DICE_PAGE)
    course.write("lecturekit/sides.py", "SIDES = 20\n")
    rebuild(course)
    assert "It has 20 sides" in course.read(DICE_PAGE)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (cell("1 / 0"), "ZeroDivisionError"),
        ("\n{eval}`undefined_name`\n", "NameError"),
        ("\n{prf:ref}`thm-nowhere`\n", "thm-nowhere"),
        ("\n# A second title\n", "exactly one '# Title'"),
    ],
    ids=["cell", "eval", "reference", "title"],
)
def test_a_fault_fails_every_build_until_it_is_mended(course, fault, message):
    course.write(DICE, course.read(DICE) + fault)
    course.write(COINS, course.read(COINS) + "\nA sound edit.\n")
    for _ in range(2):
        output = rebuild(course, passes=False)
        assert message in output
        assert re.search(r"02-dice.*WARNING", output)
    assert pages_run(output) <= {"02-dice"}


@pytest.mark.parametrize(
    "fault",
    [cell("---\nmystnb: {caption: a: b}\n---\n1"), "\n```{solution-start} ex-half\n```\n"],
    ids=["metadata", "unclosed"],
)
def test_a_page_that_cannot_be_parsed_is_named(course, fault):
    course.write(DICE, course.read(DICE) + fault)
    assert "02-dice.md: " in rebuild(course, passes=False)


def test_a_label_on_two_pages_that_run_at_once_fails(course):
    course.write("lecturekit/unused.py", "")  # so that all pages are read, in parallel
    course.write(
        "chapters/c.md", "# Appendix c\n\n```{prf:lemma}\n:label: thm-update\nTwin.\n```\n"
    )
    assert re.search(r"c\.md.*thm-update.*01-coins", rebuild(course, passes=False))
    course.write("chapters/c.md", "# Appendix c\n")
    rebuild(course)
    assert '01-coins.html#thm-update">Theorem 1.' in course.read(DICE_PAGE)


def test_a_theorem_can_move_to_an_earlier_page(course):
    lemma = "\n```{prf:lemma}\n:label: lem-moved\nOn the move.\n```\n"
    course.write("chapters/c.md", "# Appendix c\n" + lemma)
    rebuild(course)
    course.write("chapters/c.md", "# Appendix c\n")
    course.write(DICE, course.read(DICE) + lemma)
    rebuild(course)
    assert 'id="lem-moved"' in course.read(DICE_PAGE)


def test_a_line_that_is_printed_slowly_stays_one_line(course):
    slow = "import time\nprint(6 * 7, end='')\ntime.sleep(1)\nprint(6 * 9)"
    course.write(DICE, course.read(DICE) + cell(slow))
    rebuild(course)
    assert "4254" in course.read(DICE_PAGE)


@pytest.mark.skipif(os.name != "posix", reason="stops a process group")
def test_a_killed_build_recovers(course):
    waits = "import pathlib, time\nif pathlib.Path('wait').exists():\n"
    waits += "    pathlib.Path('waiting').touch()\n    time.sleep(20)"
    course.write(DICE, course.read(DICE) + cell(waits) + "\nThe end.\n")
    course.write("chapters/wait", "")
    with course.start("-c", BUILD_SITE, start_new_session=True) as process:
        while not (course.root / "chapters/waiting").exists():
            assert process.poll() is None
            time.sleep(0.1)
        os.killpg(process.pid, signal.SIGKILL)
    (course.root / "chapters/wait").unlink()
    assert pages_run(rebuild(course)) == {"02-dice"}
    assert "The end." in course.read(DICE_PAGE)


def test_a_page_outside_the_contents_is_a_draft(course):
    rebuild(course)
    entry, page = "      - file: chapters/d\n", course.root / "_build/html/chapters/d.html"
    assert page.exists()
    course.edit("_toc.yml", entry, "")
    course.write("chapters/draft.md", "# A draft\n\n{prf:ref}`thm-nowhere`\n")
    output = course.run("-m", "lecturekit", "update").stdout
    assert "up to date" in output
    assert "chapters/d, chapters/draft" in output
    assert pages_run(output) <= {"00-welcome"}
    assert not page.exists()
    assert "Appendix d" not in course.read("_build/html/searchindex.js") + course.read(DICE_PAGE)

    course.write("_toc.yml", course.read("_toc.yml") + entry)
    assert pages_run(rebuild(course)) <= {"00-welcome", "d"}
    assert page.exists()


def test_a_misspelt_page_in_the_contents_fails_before_any_page_runs(course):
    course.edit("_toc.yml", "02-dice", "02-dise")
    output = rebuild(course, passes=False)
    course.edit("_toc.yml", "02-dise", "02-dice")
    assert "_toc.yml lists chapters/02-dise" in output
    assert not pages_run(output)
