"""Reading and solving a sheet. Whatever is malformed must stop the build at its line."""

import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import lecturekit as lk
from coursebuild.sheets.model import Figure, Printed
from coursebuild.sheets.page import site_page
from coursebuild.sheets.solve import solve
from coursebuild.sheets.source import SheetError, read_sheet
from coursebuild.values import typeset

QUESTION = "Why is it lower?"
CODE = "mean = (6 + calls) / (2 + hours)"
ASK_MEAN = (
    '```{code-cell}\nmean = 1\n```\n```{code-cell}\n:tags: [remove-cell]\nanswer("mean", "it")'
)


def solved(path, seed=1):
    return solve(read_sheet(path), seed)


def cell(tag, code):
    return f"```{{code-cell}}\n:tags: [{tag}]\n{code}\n```"


# What is replaced, by what, the text of the line that gets the blame, and part of the message.
FAULTS = [
    ("### Solution", "### Soluton", "### Soluton", "unexpected heading"),
    ("### Solution", "#### Solution", "#### Solution", "unexpected heading"),
    ("### Solution", "## Solution", "### (a)", "no '### Solution'"),
    ("### Solution", "###Solution", "###Solution", "markup"),
    ("### Solution", "**Solution.**", "**Solution.**", "reach the students"),
    ("### Solution\n\nSecretly the", "Secretly the", "### (b)", "no '### Solution'"),
    ("### Solution\n\nSecretly the", "Lösung:\n\nSecretly the", "Lösung", "reach the students"),
    (QUESTION, f"{QUESTION}\n\n```{{solution}}\nx\n```", "{solution}", "directive"),
    (QUESTION, f"{QUESTION}\n\n:::{{solution}}\nx\n:::", "{solution}", "markup"),
    (QUESTION, f"{QUESTION} <!-- the prior -->", "<!--", "comments"),
    (QUESTION, f"{QUESTION}\n% the prior", "% the", "markup"),
    (QUESTION, f"{QUESTION}\n\n<div hidden>x</div>", "<div", "HTML"),
    (QUESTION, "Why {evl}`calls`?", "{evl}", "roles"),
    (QUESTION, "Why\n{eval}`cals`?", "cals", "NameError"),
    (QUESTION, "Why {eval} `calls`?", "Why", "markup"),
    (QUESTION, "Why is\n$$\nm\n$$\nlower?", "Why", "empty line"),
    (QUESTION, "Why <span hidden>x</span>?", "Why", "HTML"),
    (QUESTION, "Why {eval}`float('nan')`?", "Why", "NaN"),
    (QUESTION, "Why is $m lower?", "Why", "not closed"),
    (QUESTION, "", "### (b)", "nothing is asked"),
    ("Secretly the prior pulls it down.", "", "### (b)", "empty"),
    ("### (b) 1.5 points", "### (c) 1.5 points", "### (c)", "expected part (b)"),
    ("### (b) 1.5 points", "### (b)", "### (b)", "unexpected heading"),
    ("(3 points, graded)", "(3 points, grated)", "A coin", "may end in"),
    ("(3 points, graded)", "[graded]", "A coin", "may end in"),
    ("## A help desk", "## A help desk (gradde)", "A help", "may end in"),
    ("## A help desk", "## A help desk (2 points)", "### (a)", "in the parts"),
    ("## A coin", "## A help desk", "(3 points", "two problems"),
    ("```{code-cell}\n:tags: [given]", "```{code-cell} a\n:tags: [gven]", "} a", "not gven"),
    ("```{code-cell}\n:tags: [given]", "```{code-cell} a", "} a", "not no tag"),
    ("```{code-cell}\n:tags: [given]", "```{code-cell} a\n:tag: [given]", "} a", "one option"),
    (f"```{{code-cell}}\n{CODE}\n```", f"```{{code-cell}} a\n{CODE}", "} a", "not closed"),
    (CODE, f"{CODE}\nassert mean < 0, 'too big'", "assert", "seed 1: AssertionError: too big"),
    (CODE, f"{CODE}\nx = (", "x = (", "SyntaxError"),
    (CODE, f"{CODE}\nx = rng.random()", "x = rng", "NameError"),
    (QUESTION, f"{QUESTION}\n\n{cell('given', 'print(mean)')}", "print", "NameError"),
    ("hours = rng.integers(4, 9)", "hours = rng.random()", "hours = rng", "round it"),
    ('answer("mean"', 'answer("maen"', "maen", "is not one"),
    ('Forgot the prior?": calls / hours', 'Add": 1, f"{mean:.4f}": 2', "Add", "gives the answer"),
    ("tails = 1 - heads", "tails = Fraction = 1 - heads", "## A coin", "changes Fraction"),
    (
        "tails = 1 - heads",
        f"tails = 1 - heads\n```\n{ASK_MEAN}",
        "## A coin",
        "in use in problem 1",
    ),
]


@pytest.mark.parametrize(("old", "new", "blamed", "words"), FAULTS)
def test_a_fault_is_reported_with_its_file_and_line(write_sheet, old, new, blamed, words):
    path = write_sheet(old, new)
    lines = path.read_text(encoding="utf-8").split("\n")
    line = next(number for number, text in enumerate(lines, 1) if blamed in text)
    with pytest.raises(SheetError) as error:
        solved(path)
    assert str(error.value).startswith(f"{path}:{line}: ")
    assert words in str(error.value)


def test_no_lost_line_leaks_a_solution(write_sheet):
    path = write_sheet()
    lines = path.read_text("utf-8").split("\n")
    refused = 0
    for lost in range(len(lines)):
        path.write_text("\n".join(lines[:lost] + lines[lost + 1 :]), "utf-8")
        try:
            page = site_page(solved(path))
        except SheetError:
            refused += 1
        else:
            assert not re.search(r"(?i)secretly|6 \+ calls|answer\(", page), lines[lost]
    assert 20 < refused < len(lines)


def test_windows_files_read_the_same(write_sheet):
    path = write_sheet()
    before = solved(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert solved(path) == before


def test_two_prices_are_text(write_sheet):
    path = write_sheet(QUESTION, "Is $5 or $6 fair for $2 m$, or ${eval}`7` and ${eval}`8`?")
    text = solved(path).problems[0].parts[1].statement[0].text
    assert text == r"Is \$5 or \$6 fair for $2 m$, or \$7 and \$8?"


def test_points(write_sheet):
    sheet = solved(write_sheet())
    assert [(p.points, p.graded) for p in sheet.problems] == [(3.5, False), (3, True)]


def test_text_and_notebook_carry_the_same_numbers(write_sheet):
    problem = solved(write_sheet(), seed=5).problems[0]
    listing, text = problem.statement
    hours, calls = map(int, re.fullmatch(r"hours = (\d)\ncalls = (\d+)", listing.code).groups())
    assert text.text == f"There are {calls} calls in {hours} hours."
    shown = re.search(r"m = ([\d.]+)", problem.parts[0].solution[-1].text)[1]
    assert float(shown) == pytest.approx((6 + calls) / (2 + hours), rel=5e-4)


def test_the_seed_alone_decides_the_numbers(write_sheet):
    def numbers(sheet):
        return sheet.problems[-2].statement[0].code

    path = write_sheet()
    first = solved(path, 1)
    assert first == solved(path, 1)
    assert len({numbers(solved(path, seed)) for seed in (1, 2, -3, 10**30)}) == 4
    draw = cell("numbers", "k = rng.integers(9)")
    extra = f"## New (1 point)\n\n{draw}\n\nAsk.\n\n### Solution\n\nSo."
    longer = solved(write_sheet("## A help desk", f"{extra}\n\n## A help desk"))
    assert numbers(longer) == numbers(first)


def test_a_numbers_cell_hands_out_values_and_keeps_its_code(write_sheet):
    code = "_u = 3\nxs = [_u * k / 10 + 0.1 for k in range(40)]\nfor i in (1, 2):\n    j = 0.1 * _u"
    listing = solved(write_sheet("hours = rng", f"{code}\nhours = rng")).problems[0].statement[0]
    names = {}
    exec(listing.code, {}, names)
    assert list(names) == ["xs", "j", "hours", "calls"]
    assert names["xs"] == [(3 * k + 1) / 10 for k in range(40)]
    assert names["j"] == 0.3


def test_outputs(write_sheet):
    code = "import matplotlib.pyplot as plt\nprint(mean > 0)\nplt.plot([1, 2])"
    part = solved(write_sheet(CODE, f"{CODE}\n{code}")).problems[0].parts[0]
    printed, figure = part.solution[0].outputs
    assert printed == Printed("True")
    assert isinstance(figure, Figure)


@pytest.mark.parametrize(
    ("value", "in_text", "in_maths"),
    [
        (0.1 + 0.2, "0.3", "0.3"),
        (1097.75, "1097.75", "1097.75"),
        (100 * 0.07, "7", "7"),
        (np.float64(-1 / 3), "−0.3333", "-0.3333"),
        (0.99996123, "0.99996", "0.99996"),
        (123456.789, "123457", "123457"),
        (1.23456e-9, r"$1.235 \times 10^{-9}$", r"1.235 \times 10^{-9}"),
        (Fraction(-3, 7), "−3/7", r"-\frac{3}{7}"),
        (np.array([1, 2]), "1, 2", "1, 2"),
        ((0.5, 0.25), "(0.5, 0.25)", "(0.5, 0.25)"),
    ],
)
def test_numbers_in_the_text(value, in_text, in_maths):
    assert (typeset(value, False), typeset(value, True)) == (in_text, in_maths)


def test_an_interval_in_the_text():
    assert typeset(lk.Interval(1 / 8, 3 / 7), False) == "[0.125, 0.4286]"


def test_the_example_in_the_docs(tmp_path):
    docs = (Path(__file__).parents[3] / "docs" / "sheets.md").read_text(encoding="utf-8")
    path = tmp_path / "sheet-12.md"
    path.write_text(docs.split("````")[1].removeprefix("markdown"), encoding="utf-8")
    assert {solved(path, seed).points for seed in range(30)} == {3}


def test_macros_are_expanded_and_a_wrapped_formula_is_no_list(write_sheet, tmp_path):
    path = write_sheet(QUESTION, "Why is $\\abs{m}\n+ 1$ lower?")
    (tmp_path / "_config.yml").write_text("macros:\n  abs: '|#1|'\n")
    assert "Why is $|m| + 1$ lower?" in site_page(solved(path))
