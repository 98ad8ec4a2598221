"""Each patch still fits the library under it, and the library still needs it."""

import inspect
import io
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from coursebuild import patches

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))


@pytest.mark.parametrize("patch", patches.VERSIONS)
def test_a_patch_has_a_reason_a_bound_and_a_test(patch):
    wanted = Requirement(patches.VERSIONS[patch])
    extras = PROJECT["project"]["optional-dependencies"]
    assert patches.VERSIONS[patch] in extras["book"] + extras["dev"]
    assert "<" in str(wanted.specifier)
    assert version(wanted.name) in wanted.specifier
    assert getattr(patches, patch).__doc__
    assert f"test_{patch}" in globals()


def test_rewrite_formulas():
    from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer

    methods = {
        name for name in dir(SphinxRenderer) if name.startswith("render_") and "math" in name
    }
    assert methods - {"render_math_single"} == {f"render_{kind}" for kind in patches.FORMULAS}
    for name in methods:
        assert "token.content" in inspect.getsource(getattr(SphinxRenderer, name))


def test_record_runs():
    from myst_nb.core import execute

    client = execute.inline.NotebookClientInline
    assert "return NotebookClientInline(" in inspect.getsource(execute.create_client)
    methods = {name for name in vars(client) if not name.startswith("__")}
    overridden = {"start_client", "finalise_client", "close_client"}
    assert methods == overridden | {"code_cell_outputs", "eval_variable"}
    for attribute in ("self._client =", "self._cell_error"):
        assert attribute in inspect.getsource(client.start_client)


def test_use_socket_files():
    from myst_nb.core.execute import inline

    start = inspect.getsource(inline.NotebookClientInline.start_client)
    assert "ModifiedNotebookClient(" in start
    assert "create_kernel_manager()" in start
    assert "transport" not in start


def test_number_chapters_in_parallel():
    import sphinx_multitoc_numbering

    assert "parallel_read_safe" not in inspect.getsource(sphinx_multitoc_numbering)
    assert "assign_section_numbers" in inspect.getsource(sphinx_multitoc_numbering.setup)


def test_name_failing_pages():
    from sphinx.builders import Builder

    for reading in (Builder._read_serial, Builder._read_parallel):
        assert "self.read_doc(docname" in inspect.getsource(reading)
    assert list(inspect.signature(Builder.read_doc).parameters) == ["self", "docname", "_cache"]


def test_skip_search_index():
    from sphinx.builders.html import StandaloneHTMLBuilder

    assert StandaloneHTMLBuilder.search is True
    assert "if self.search:" in inspect.getsource(StandaloneHTMLBuilder.prepare_writing)


def test_look_at_pages_once():
    from sphinx.domains import std
    from sphinx.environment.collectors import toctree

    assert "env.get_doctree(docname).ids.get(labelid)" in inspect.getsource(std)
    assert "doctree = env.get_doctree(docname)" in inspect.getsource(toctree)


def test_measure_texts_once(monkeypatch):
    import matplotlib.text
    from matplotlib.figure import Figure

    def drawn(font):
        settings = {"svg.hashsalt": "", "font.sans-serif": font}
        with matplotlib.rc_context(settings):
            figure, svg = Figure(), io.StringIO()
            figure.suptitle("Wide or narrow?")
            figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
        return svg.getvalue()

    fonts = ["DejaVu Sans", "DejaVu Sans Mono"]
    before = list(map(drawn, fonts))
    monkeypatch.setattr(matplotlib.text, "TextToPath", matplotlib.text.TextToPath)
    patches.measure_texts_once()
    assert list(map(drawn, fonts)) == before
    assert "text.TextToPath()" in inspect.getsource(matplotlib.backend_bases.RendererBase.__init__)


def test_skip_address_grammars():
    script = "from coursebuild import patches; patches.skip_address_grammars()\n"
    script += "import nbformat, sys; nbformat.validate(nbformat.v4.new_notebook())\n"
    script += "assert 'jsonschema' in sys.modules and 'lark' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_hide_results():
    from IPython.core.displayhook import DisplayHook

    call = inspect.getsource(DisplayHook.__call__)
    assert "format_dict, md_dict = self.compute_format_data(result)" in call
    assert "if format_dict:" in call


def test_keep_printed_lines_whole():
    from ipykernel.iostream import OutStream

    assert OutStream.flush_interval < 1
    assert "self.flush_interval" in inspect.getsource(OutStream._schedule_flush)


def test_draw_no_local_constants():
    from hypothesis.internal.conjecture import providers

    assert "is_local_module_file(" in inspect.getsource(providers._get_local_constants)
    assert not providers.is_local_module_file(__file__)
