"""The Moodle bank, read back by the rules of Moodle's importer and marked by those of its quiz."""

import base64
import html
import re
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import lecturekit as lk
from coursebuild.course import Course, Page
from coursebuild.moodle import bank
from coursebuild.moodle.bank import build_bank
from coursebuild.moodle.cloze import box
from coursebuild.questions import Option, Question
from coursebuild.sheets.blanks import blanks
from lecturekit.checks import RTOL, check, seal

BOX = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.DOTALL)
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
NASTY = r"a}b ~c #d {1:SHORTANSWER:=e} {#1} <b>f</b> &amp; \} ]]> $$ g" + "\\"


@dataclass
class Box:
    weight: int
    kind: str
    options: list[tuple[bool, str, str]]

    def mark(self, response):
        """Whether the first option that fits is right, and its feedback as a student reads it."""
        for right, text, feedback in self.options:
            if self.kind == "NUMERICAL":
                value, tolerance = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", text).groups())
                fits = abs(float(response) - value) <= tolerance + 1e-14 * abs(value)
            else:
                pieces = [re.escape(p.replace(r"\*", "*")) for p in re.split(r"(?<!\\)\*", text)]
                fits = re.fullmatch(".*".join(pieces), response.strip(), re.IGNORECASE)
            if fits:
                return right, BeautifulSoup(f"<p>{feedback}</p>", "html.parser").get_text()
        return False, ""


def boxes(text):
    def decoded(piece):
        return html.unescape(piece).replace(r"\}", "}").replace(r"\#", "#")

    def option(written):
        match = re.fullmatch(r"(=|%0%)(.+?)(?:(?<!\\)#(.*))?", written, re.DOTALL)
        return match[1] == "=", decoded(match[2]), decoded(match[3] or "")

    return [
        Box(int(weight), kind, [option(written) for written in re.split(r"(?<!\\)~", options)])
        for weight, kind, options in BOX.findall(text)
    ]


def boxes_for(value, hints=None, rtol=RTOL, ordered=None):
    return boxes(" ".join(box(blank, 1) for blank in blanks(value, hints or {}, rtol, ordered)))


@pytest.fixture
def questions(write_sheet, tmp_path):
    """Builds the bank of the small sheet after some changes; returns its questions by category."""

    def build(*changes, title="Counting"):
        write_sheet(*changes)
        (tmp_path / "_config.yml").write_text(f"title: '{title}'\n")
        build_bank(tmp_path, tmp_path / "_build")
        found = {}
        for element in ElementTree.parse(tmp_path / "_build/instructor/moodle/sheet-01.xml").iter(
            "question"
        ):
            if element.get("type") == "category":
                versions = found[element.findtext("category/text")] = []
            else:
                assert element.get("type") == "cloze"
                versions.append(element)
        return found

    return build


def text_of(question):
    return question.findtext("questiontext/text")


def test_each_version_marks_its_own_numbers(questions):
    desk, coin = questions("## A help desk", "## A help desk (graded)").values()
    drawn = set()
    for version in desk:
        text = text_of(version)
        calls, hours = map(int, re.search(r"(\d+) calls in (\d) hours", text).groups())
        drawn.add((calls, hours))
        (mean,) = boxes(text)
        assert mean.mark((6 + calls) / (2 + hours)) == (True, "")
        assert mean.mark(calls / hours) == (False, "Forgot the prior?")
        assert "ecretly" not in ElementTree.tostring(version, "unicode")
    assert len(drawn) == len({version.findtext("name/text") for version in desk}) == 100
    assert [b.mark(x)[0] for b, x in zip(boxes(text_of(coin[0])), (0.429, 0.57), strict=True)] == [
        True,
        True,
    ]


def test_weights_follow_the_points(questions):
    pair = "```{code-cell}\nends = (1.5, 2.5)\n```\n"
    pair += '```{code-cell}\n:tags: [remove-cell]\nanswer("ends", "it")\n```'
    desk, _ = questions("Secretly the prior pulls it down.", pair).values()
    assert [b.weight for b in boxes(text_of(desk[0]))] == [8, 3, 3]  # 2 points, and 1.5 in halves


def test_versions_that_fail_are_left_out_and_the_bank_is_kept(questions, capsys, monkeypatch):
    change = 'answer("mean"', 'assert seed == 1 or hours == 5\nanswer("mean"'
    desk, _ = questions(*change).values()
    assert all("in 5 hours" in text_of(version) for version in desk[:-1])
    assert "sheet-01.md:32" in capsys.readouterr().out
    monkeypatch.setattr(bank, "versions", None)
    assert questions(*change)


def test_text_stays_text_and_maths_gets_moodles_delimiters(questions):
    found = questions(
        *("Forgot the prior?", NASTY.replace("\\", "\\\\")),
        *('"the mean"', repr(NASTY + "\x0b")),
        *("Find the posterior mean.", "Is $a<b$? Type `{1:NUMERICAL:=5}`.\n\n$$\nx_{1:N}\n$$"),
        title="Yes/no <b>",
    )
    category, desk = next(iter(found.items()))
    assert category == "$course$/top/Yes//no &lt;b&gt;/Sheet 1: Calls/Problem 1: A help desk"
    text = text_of(desk[0])
    (mean,) = boxes(text)
    calls, hours = map(int, re.search(r"(\d+) calls in (\d) hours", text).groups())
    assert mean.mark(calls / hours) == (False, NASTY)
    assert "{#" not in text
    shown = BeautifulSoup(BOX.sub("", text), "html.parser").get_text()
    for words in (NASTY, r"Is \(a<b\)?", "{1:NUMERICAL:=5}", r"\[x_{1:N}\]"):
        assert words in shown


def test_figures_and_data_travel_with_the_question(questions, tmp_path):
    (tmp_path / "sheets/data").mkdir(parents=True)
    (tmp_path / "sheets/data/a b.csv").write_text("1\n2\n")
    code = "import numpy, matplotlib.pyplot as plt\nplt.plot(numpy.loadtxt('data/a b.csv'));"
    given_cell = f"```{{code-cell}}\n:tags: [given]\n{code}\n```\n\nGive its two chances."
    _, (coin,) = questions("Give its two chances.", given_cell).values()
    assert "data:image/svg+xml" in text_of(coin)
    assert "@@PLUGINFILE@@/data/a%20b.csv" in text_of(coin)
    file = coin.find("questiontext/file")
    assert (file.get("path"), file.get("name")) == ("/data/", "a b.csv")
    assert base64.b64decode(file.text) == b"1\n2\n"


@given(
    st.floats(1e-7, 1e7),
    st.sampled_from([1, -1]),
    st.integers(1, 6),
    st.sampled_from([1, 1.004, 0.9]),
)
def test_a_number_is_marked_as_the_self_check_marks_it(size, sign, digits, factor):
    answer = sign * size
    response = float(f"{answer * factor:.{digits}g}")
    # The self-check's hashes blur its tolerance by a quarter.
    if not 0.00099 < abs(response / answer - 1) < 0.00126:
        assert boxes_for(answer)[0].mark(response)[0] == bool(check(response, seal(answer)))


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (12, ["12", "12.0"], ["12.01", "13"]),
        (0.0, ["0"], ["0.0001"]),
        (0.9996, ["0.9996", "0.999"], ["1"]),
        (np.inf, ["inf", "∞"], ["1e300", "-inf"]),
        (True, ["True"], ["False"]),
        ("Wait & see #1}*", ["wait & see #1}*"], ["wait & see #1}x"]),
        ({"wait", "act"}, ["act, wait", "Wait,act"], ["act", "act, test, wait"]),
        ({10, 2}, ["2, 10"], ["2"]),
        (set(), ["none"], ["act"]),
    ],
)
def test_other_kinds_of_answer(answer, right, wrong):
    (only,) = boxes_for(answer)
    assert [x for x in right + wrong if only.mark(x)[0]] == right


def test_a_distribution_has_a_box_for_each_parameter():
    hints = {"A rate.": lk.Gamma(shape=4, rate=0.5), "Another family.": lk.Beta(3, 3)}
    shape, rate = boxes_for(lk.Gamma(shape=4, rate=2), hints)
    assert [shape.mark(4), shape.mark(3)] == [(True, ""), (False, "")]
    assert [rate.mark(2), rate.mark(0.5)] == [(True, ""), (False, "A rate.")]


def test_a_concept_question_is_multiple_choice_with_its_explanations():
    options = Option("<p>Up</p>", "<p>It cannot.</p>", False), Option("Down", "It must.", True)
    question = Question(Page("chapters/a", number=2), "q", "Is a < b?", r"<p>\(a\)?</p>", options)
    written = bank.quiz(bank.concept_questions([question], Course("Counting", "", "", "")))
    category, element = ElementTree.fromstring(written)
    assert (
        category.findtext("category/text") == "$course$/top/Counting/Concept questions/Chapter 02"
    )
    assert (element.get("type"), text_of(element)) == ("multichoice", question.stem)
    assert [
        (answer.findtext("text"), answer.findtext("feedback/text"), answer.get("fraction"))
        for answer in element.iter("answer")
    ] == [("<p>Up</p>", "<p>It cannot.</p>", "0"), ("Down", "It must.", "100")]
