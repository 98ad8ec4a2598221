"""A kept figure or explorer is used again for the same one, and never for another."""

import ast
import sys

import matplotlib
import matplotlib.pyplot as plt
import pytest

import lecturekit as lk
from coursebuild.datafiles import Watcher
from coursebuild.kernel.drawings import KeptDrawings


@pytest.fixture
def is_rendered(tmp_path):
    """Runs a page that ends in a drawing, and says whether that had to be rendered."""
    rendered = []

    def render(drawing):
        rendered.append(drawing)
        return f"<p>{len(rendered)}</p>"

    def run(code, read=(), times=1):
        files, names, before = Watcher(tmp_path), {"lk": lk, "__name__": "__main__"}, len(rendered)
        files.read.update(read)
        page = KeptDrawings(tmp_path, files)
        exec(compile(page.visit(ast.parse(code)), "cell", "exec"), names)
        assert len({page.rendered(render, names["shown"]) for _ in range(times)}) == times
        plt.close("all")
        return len(rendered) > before

    return run


def test_an_edit_elsewhere_keeps_the_explorer(is_rendered):
    assert is_rendered("shown = lk.explore.hpd(lk.Beta(2, 3))")
    assert not is_rendered("other = 3\nshown = lk.explore.hpd(lk.Beta(2, 3))")


@pytest.mark.parametrize(
    "call",
    [
        "diagnostic_test(prevalence=(0.005, 0.01{}5))",
        "loss(lk.Beta(2, 3 + {}e-9))",
        "hpd(lk.Gamma(shape=3, rate=1 + {}))",
    ],
)
def test_other_data_are_rendered(is_rendered, call):
    assert is_rendered("shown = lk.explore." + call.format(0))
    assert is_rendered("shown = lk.explore." + call.format(1))


def test_other_settings_of_matplotlib_are_rendered(is_rendered):
    is_rendered("shown = lk.explore.ellsberg()")
    with matplotlib.rc_context({"font.family": "serif"}):
        assert is_rendered("shown = lk.explore.ellsberg()")


OWN = """
panel = lk.explore.Panel({}, xlim=(0, 1), ylim=(0, 1), xlabel="x", ylabel="y")
slider = lk.explore.Slider("a", "A", 0, 1, 1, 0)
shown = lk.explore.Explorer(lambda a: lk.explore.Frame({}, "text"), [slider], [panel], alt="Own.")
"""


@pytest.mark.parametrize(
    ("code", "read"),
    [
        (OWN, ()),
        ("lk.plot.style.INK = lk.plot.style.INK\nshown = lk.explore.ellsberg()", ()),
        ("shown = lk.explore.ellsberg()", ["chapters/helpers.py"]),
    ],
    ids=["own function", "altered package", "own module"],
)
def test_what_depends_on_the_pages_own_code_is_never_kept(is_rendered, code, read):
    assert is_rendered(code, read)
    assert is_rendered(code, read)


def test_twins_on_one_page_have_their_own_ids(is_rendered):
    assert is_rendered("shown = lk.explore.ellsberg()", times=2)
    assert is_rendered("shown = lk.explore.ellsberg()", times=2)


def test_a_warning_shows_every_time(tmp_path, capsys):
    def render(drawing):
        print("overflow", file=sys.stderr)
        return "<svg/>"

    for _ in range(2):
        KeptDrawings(tmp_path, Watcher(tmp_path)).rendered(render, lk.explore.ellsberg())
        assert "overflow" in capsys.readouterr().err


@pytest.mark.parametrize(
    "change",
    [
        "ax.set_xlabel('p')",
        "ax.set_xlim(0, 0.9)",
        "ax.lines[0].set_color('red')",
        "ax.lines[0].set_ydata(ax.lines[0].get_ydata() + 1e-9)",
        "ax.lines[0].set_transform(ax.transAxes)",
        "ax.figure.set_figheight(5)",
        "ax.xaxis.set_major_formatter(lambda x, _: 'own')",
    ],
)
def test_a_figure_is_kept_until_anything_in_it_changes(is_rendered, change):
    page = "ax = lk.plot.density(lk.Beta(2, 3))\n{}\nshown = ax.figure"
    assert is_rendered(page.format(""))
    assert not is_rendered(page.format("other = 3"))
    assert is_rendered(page.format(change))
