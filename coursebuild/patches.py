"""Every change that the project makes to another library's internals.

Each patch gives its reason and the versions that it was written for, to which ``pyproject.toml``
keeps. ``tests/coursebuild/test_patches.py`` fails when the code underneath one changes. Imports
are local, since the kernel and the tests each need one patch and not Sphinx.
"""

import sys
from collections.abc import Callable
from copy import deepcopy
from functools import cache, partial
from logging import WARNING, getLogger
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import uuid4

if TYPE_CHECKING:
    from docutils.nodes import document
    from IPython.core.interactiveshell import InteractiveShell
    from sphinx.application import Sphinx

    from coursebuild.runs import Run

Patch = TypeVar("Patch", bound=Callable[..., None])
FORMULAS = ("math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath")
VERSIONS: dict[str, str] = {}


def patches(requirement: str) -> Callable[[Patch], Patch]:
    def register(patch: Patch) -> Patch:
        VERSIONS[patch.__name__] = requirement
        return patch

    return register


@patches("myst-nb>=1.4,<1.5")
def rewrite_formulas(rewrite: Callable[["document", str, int], str]) -> None:
    """MyST-NB has no hook for a formula at the time when the kernel stands at its place."""
    from myst_nb.sphinx_ import SphinxNbRenderer
    from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer

    def render(renderer: SphinxNbRenderer, token: Any) -> None:
        line = token.map[0] if token.map else 0
        token.token.content = rewrite(renderer.document, token.content, line)
        getattr(SphinxRenderer, f"render_{token.type}")(renderer, token)

    for kind in FORMULAS:
        setattr(SphinxNbRenderer, f"render_{kind}", render)


@patches("myst-nb>=1.4,<1.5")
def record_runs(
    open_run: Callable[[Path, Any], "Run"], prepare: Callable[[dict[str, str]], None]
) -> None:
    """MyST-NB has no cache for pages with ``{eval}``, so an edit to prose would run all code.

    Nor has it a hook for a cell's outputs, which pass through ``prepare`` here.
    """
    from myst_nb.core import execute

    class Client(execute.inline.NotebookClientInline):
        def start_client(self) -> None:
            assert self.path
            self.run, self._cell_error = open_run(self.path, self.notebook), None
            self.notebook.metadata["language_info"] = {
                "name": "python",
                "pygments_lexer": "ipython3",
            }
            for cell in self.notebook.cells:
                if cell.cell_type == "code":
                    cell.outputs = []

        def ask_kernel(self, question: int | str) -> list[Any]:
            if not hasattr(self, "_client"):
                super().start_client()
            if isinstance(question, str):
                return [] if self._cell_error else super().eval_variable(question)
            failed_before = self._cell_error
            outputs = super().code_cell_outputs(question)[1]
            if self._cell_error and not failed_before:
                self.logger.warning("this cell fails", line=self.cell_line(question))
            return deepcopy(outputs)

        def code_cell_outputs(self, cell_index: int) -> tuple[int | None, list[Any]]:
            outputs = self.run.answer(cell_index, self.ask_kernel)
            try:
                for output in outputs:
                    prepare(output.get("data", {}))
            except ValueError as error:
                self.logger.warning(str(error), line=self.cell_line(cell_index))
            return None, outputs

        def eval_variable(self, name: str) -> list[Any]:
            return self.run.answer(name, self.ask_kernel)

        def finalise_client(self) -> None:
            """It would store the state of widgets, which no page shows."""

        def close_client(self, *error: object) -> None:
            if not hasattr(self, "_client"):
                return
            try:
                if not (self._cell_error or any(error)):
                    # Glued values are taken out of the outputs, so those cannot be played again.
                    self.run.save(self.ask_kernel, replayable=not self.glue_data)
            finally:
                super().close_client(*error)

    execute.NotebookClientInline = Client  # type: ignore[misc]


@patches("myst-nb>=1.4,<1.5")
def use_socket_files() -> None:
    """Two kernels that start together can pick the same port, and MyST-NB has no setting for it."""
    from myst_nb.core.execute import inline

    def create_kernel_manager(client: Any) -> Any:
        manager = inline.NotebookClient.create_kernel_manager(client)
        manager.transport = "ipc"
        manager.ip = f"/tmp/lecturekit-{uuid4().hex}"  # a socket's path must be short
        return manager

    inline.ModifiedNotebookClient.create_kernel_manager = create_kernel_manager  # type: ignore[assignment, method-assign]


@patches("sphinx-multitoc-numbering>=0.1.3,<0.2")
def number_chapters_in_parallel(app: "Sphinx") -> None:
    """It starts work when all pages have been read, but does not say so, and forces one process."""
    app.setup_extension("sphinx_multitoc_numbering")
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True


@patches("sphinx>=7.4,<8")
def name_failing_pages(app: "Sphinx", failure: type[Exception]) -> None:
    """Sphinx has no event for a crash in a page, and in parallel does not say which page it was."""
    from sphinx.util.logging import suppress_logging

    read = app.builder.read_doc

    def read_and_name(page: str, **options: bool) -> None:
        with suppress_logging() as held:
            try:
                read(page, **options)
            except Exception as error:
                # A process that crashes hands back its exception alone, so that must say it all.
                place = "" if f"{page}.md" in str(error) else f"{app.env.doc2path(page)}: "
                warnings = [line.getMessage() for line in held.buffer if line.levelno >= WARNING]
                raise failure("\n".join([f"{place}{error}", *warnings])) from error
        for record in held.clear():
            if record.levelno >= WARNING and not getattr(record, "location", None):
                record.location = page
            getLogger("sphinx").handle(record)

    app.builder.read_doc = read_and_name  # type: ignore[assignment, method-assign, misc]


@patches("sphinx>=7.4,<8")
def skip_search_index(app: "Sphinx") -> None:
    """The site has its own search, and Sphinx has no setting that turns off its index."""
    app.builder.search = False  # type: ignore[attr-defined]


@patches("sphinx>=7.4,<8")
def look_at_pages_once() -> None:
    """Sphinx unpickles a whole page anew for each ``{numref}`` to it, only to look at one node."""
    from unittest.mock import patch

    from sphinx.domains.std import StandardDomain
    from sphinx.environment import BuildEnvironment
    from sphinx.environment.collectors.toctree import TocTreeCollector

    load = cache(BuildEnvironment.get_doctree)

    def sharing(method: Callable[..., object]) -> Any:
        def look(self: object, env: BuildEnvironment, *arguments: object) -> object:
            with patch.object(env, "get_doctree", partial(load, env)):
                return method(self, env, *arguments)

        return look

    # Both run after all reading, and change no page.
    StandardDomain._resolve_numref_xref = sharing(StandardDomain._resolve_numref_xref)  # type: ignore[method-assign]
    TocTreeCollector.assign_figure_numbers = sharing(TocTreeCollector.assign_figure_numbers)  # type: ignore[method-assign]


@patches("matplotlib>=3.10,<4")
def measure_texts_once() -> None:
    """Saving a figure makes three renderers, each of which parses and measures every text anew."""
    import matplotlib.text
    from matplotlib.textpath import TextToPath

    @cache
    def converter(settings: str) -> TextToPath:
        new: Any = TextToPath()
        measure = cache(new.get_text_width_height_descent)
        # A font can be changed afterwards, so it is no key until it is copied.
        new.get_text_width_height_descent = lambda s, font, ismath: measure(s, font.copy(), ismath)
        return new

    settings = matplotlib.rcParams
    names = [name for name in settings if name.startswith(("font.", "mathtext.", "text."))]
    names.remove("font.size")  # which each font holds itself
    matplotlib.text.TextToPath = lambda: converter(repr([settings[name] for name in names]))  # type: ignore[assignment, misc]


@patches("jsonschema>=4.18,<5")
def skip_address_grammars() -> None:
    """If JupyterLab is installed, importing nbformat compiles 39 grammars that no notebook needs.

    That is a quarter of the time of an update. jsonschema does without a module that is missing.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


@patches("ipython>=8.18,<10")
def hide_results(shell: "InteractiveShell", hidden: Callable[[object], bool]) -> None:
    """IPython's formatters go by type, but ``[<Line2D>]`` is a list like any other."""
    hook: Any = shell.displayhook
    format_result = hook.compute_format_data
    hook.compute_format_data = lambda result: ({}, {}) if hidden(result) else format_result(result)


@patches("ipykernel>=6.29,<8")
def keep_printed_lines_whole() -> None:
    """MyST-NB ends each message with a line break, so a timed flush could split a printed line."""
    sys.stdout.flush_interval = 3600  # type: ignore[attr-defined, union-attr]


@patches("hypothesis>=6.179,<7")
def draw_no_local_constants() -> None:
    """Hypothesis draws constants from the modules loaded so far, which depends on test order."""
    from hypothesis.internal.conjecture import providers

    providers.is_local_module_file = lambda path: False  # type: ignore[assignment, attr-defined]
