"""Counting a problem's versions, and changing a sheet without changing its numbers."""

import pytest

from coursebuild.sheets.page import site_page
from coursebuild.sheets.preview import preview_sheet
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import read_sheet
from coursebuild.sheets.versions import count_versions

DRAW = "calls = rng.integers(300, 500)"
LAST_LINE = 'answer("tails", "P(tails)")\n```'
LATE_DRAW = "```{code-cell}\n:tags: [numbers]\nk = rng.integers(3)\n```\n\nWhy is it lower?"


@pytest.mark.parametrize(
    ("changes", "count"),
    [
        ((), 100),
        ((DRAW, "calls = rng.integers(300, 307)"), 5 * 7),
        ((DRAW, "calls = 300\n_unseen = rng.random()"), 5),
        ((DRAW, "calls = 300", "Why is it lower?", LATE_DRAW), 5 * 3),
    ],
)
def test_versions_are_counted(write_sheet, changes, count):
    sheet = read_sheet(write_sheet(*changes))
    assert count_versions(sheet, sheet.problems[0], 1) == count


def test_preview_points_at_a_graded_problem_with_few_versions(write_sheet, tmp_path):
    report = preview_sheet(write_sheet(), tmp_path / "out", seeds=1)
    assert "3.5 points, 100 versions or more\n" in report
    assert "graded, fixed (in a class of 100, students must share one)" in report


def test_an_extra_problem_leaves_the_others_as_they_are(write_sheet):
    before = solve(read_sheet(write_sheet()), 1)
    extra = f"\n\n## More (2 points, extra)\n\n{LATE_DRAW}\n\n### Solution\n\nBecause."
    after = solve(read_sheet(write_sheet(LAST_LINE, LAST_LINE + extra)), 1)
    assert after.problems[:2] == before.problems
    assert "6.5 points and 2 extra" in site_page(after)
    assert "*2 points, extra, beyond the two hours*" in site_page(after)


def test_a_seed_can_be_pinned(write_sheet):
    sheet = read_sheet(write_sheet(DRAW, f"{DRAW}\nif seed == 4:\n    calls = 17"))
    pages = [site_page(solve(sheet, seed)) for seed in (4, 5)]
    assert ["There are 17 calls" in page for page in pages] == [True, False]
