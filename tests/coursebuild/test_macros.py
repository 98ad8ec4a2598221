import pytest

from coursebuild.course import BuildError
from coursebuild.macros import expand, read_macros

CONFIG = r"""
macros:
  Risk: '\mathrm{R}'
  \abs: '\lvert#1\rvert'
  loop: 'a\loop'
sphinx:
  config:
    mathjax3_config:
      tex:
        macros: {Ex: ['\operatorname{E}_{#1}[#2]', 2, '\pi'], eps: '\varepsilon'}
"""


@pytest.fixture
def macros(tmp_path):
    (tmp_path / "_config.yml").write_text(CONFIG, "utf-8")
    return read_macros(tmp_path)


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"\Risk(\theta) \Risky \\Risk", r"\mathrm{R}(\theta) \Risky \\Risk"),
        (r"\abs{x^{2} \} } + \abs\eps y", r"\lvert x^{2} \} \rvert + \lvert\varepsilon\rvert y"),
        (r"\Ex{\Risk} \Ex[Q] x", r"\operatorname{E}_{\pi}[\mathrm{R}] \operatorname{E}_{Q}[x]"),
        (r"\newcommand{\pair}[2]{(#2, #1)}\pair a{bc}", "(bc, a)"),
        (r"\def\half#1{#1/2}\renewcommand\Risk{r}\half\Risk", "r/2"),
        (r"\DeclareMathOperator*{\am}{arg\,min}\am_a", r"\operatorname*{arg\,min}_a"),
    ],
)
def test_macros_expand_as_in_tex(macros, tex, plain):
    assert expand(tex, macros) == plain


@pytest.mark.parametrize(
    ("tex", "message"), [(r"\loop", "itself"), (r"{\abs}", "lacks"), (r"\abs{x", "lacks")]
)
def test_a_faulty_macro_is_named(macros, tex, message):
    with pytest.raises(BuildError, match=message):
        expand(tex, macros)


def test_a_faulty_setting_shows_the_form(tmp_path):
    (tmp_path / "_config.yml").write_text("macros: [a, b]", "utf-8")
    with pytest.raises(BuildError, match="write lines such as"):
        read_macros(tmp_path)


@pytest.mark.parametrize(
    "text", ["$5 and a fine of $100", "$1,000.50 (or $2)", "$5, $6", "5$ oder 6$", "$5 to\n$6"]
)
def test_two_prices_are_not_taken_for_a_formula(text):
    with pytest.raises(BuildError, match=r"write \\\$ for money"):
        expand(text.split("$")[1], {})


@pytest.mark.parametrize("tex", ["2 np ", "2 + x ", " x + 1", r"1 \text{ or } 2 ", "1-", "1, 2"])
def test_a_loosely_typed_formula_is_not_taken_for_prices(tex):
    assert expand(tex, {}) == tex
