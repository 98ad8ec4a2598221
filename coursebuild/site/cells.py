"""Code cells and computed numbers."""

import re
from functools import partial
from html import escape
from pathlib import Path

from docutils import nodes
from myst_nb.core.variables import RetrievalError, VariableOutput, render_variable_outputs
from myst_nb.ext.eval import EvalRoleAny, eval_warning, retrieve_eval_data
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config

from coursebuild.kernel import INLINE, KERNEL_NAME, MATHS_MARK
from coursebuild.kernel.launch import install_kernel
from coursebuild.patches import record_runs, rewrite_formulas
from coursebuild.results import prepare
from coursebuild.runs import EVAL, Run, record_file

Computed = str | list[VariableOutput]
REMOVAL_IN_JSON = re.compile(r'("tags": \[[^\]]*?")remove[-_](cell|input)\b')
REMOVAL_TAG = re.compile(r"^(:?tags:.*?|\s*- [\"']?)\bremove[-_](cell|input)\b", re.MULTILINE)


def evaluate(document: nodes.document, code: str, line: int, *, in_maths: bool) -> Computed:
    """The value of ``code`` in the page's kernel, as text or as rich output. A fault gives "?"."""
    renderer = document.get("nb_renderer")
    if renderer and getattr(renderer.renderer.nb_client, "_cell_error", None):
        return "?"  # the failed cell is the one thing worth reporting
    try:
        outputs = retrieve_eval_data(document, f"{INLINE}(({code}), {in_maths})")
        if not all(output.data for output in outputs):
            raise RetrievalError("it prints or warns, and may only return a value")
    except RetrievalError as error:
        eval_warning(f"{{eval}}`{code}`: {error}", document, line)
        return "?"
    if list(outputs[0].data) != ["text/plain"]:
        return outputs
    text, env = outputs[0].data["text/plain"], document.settings.env
    env.metadata[env.docname].setdefault("values", []).append([code, in_maths, text])  # for decks
    return text


class ComputedText(EvalRoleAny):
    """``{eval}`` in a sentence, by the rule of ``coursebuild.values``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        value = evaluate(self.document, self.text, self.line, in_maths=False)
        if not isinstance(value, str):
            shown = render_variable_outputs(
                value, self.document, self.line, self.source, inline=True
            )
            return shown, []
        return [
            nodes.math(piece, piece) if index % 2 else nodes.Text(piece)
            for index, piece in enumerate(value.split(MATHS_MARK))
        ], []


def computed_formula(document: nodes.document, tex: str, line: int) -> str:
    """``tex``, with the value in place of each ``{eval}``."""
    return EVAL.sub(lambda role: str(evaluate(document, role[1], line, in_maths=True)), tex)


def use_own_kernel(app: Sphinx, config: Config) -> None:
    root, doctrees = Path(app.srcdir), Path(app.doctreedir)
    tools = install_kernel(root)
    config.nb_kernel_rgx_aliases = {".*": KERNEL_NAME}

    def open_run(path: Path, notebook: NotebookNode) -> Run:
        page = app.env.docname
        announce = partial(print, f"  running {page}\n", end="", flush=True)  # in one write
        return Run(root, record_file(doctrees, page), notebook, tools, announce)

    record_runs(open_run, prepare)


def keep_removed_code(app: Sphinx, docname: str, source: list[str]) -> None:
    """Have the style sheet hide such code instead: the page's notebook cannot run without it."""
    is_notebook = str(app.env.doc2path(docname)).endswith(".ipynb")
    source[0] = (REMOVAL_IN_JSON if is_notebook else REMOVAL_TAG).sub(r"\1unseen-\2", source[0])


def notice_maths(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx loads MathJax only where it has seen a formula, and does not look into HTML."""
    if any('class="math"' in raw.astext() for raw in doctree.findall(nodes.raw)):
        app.env.domaindata["math"]["has_equations"][app.env.docname] = True


def describe_explorers(app: Sphinx, doctree: nodes.document) -> None:
    """Give an explorer its cell's alt text, which MyST-NB gives to images only."""
    for cell in doctree.findall(nodes.container):
        alt = cell.attributes.get("cell_metadata", {}).get("mystnb", {}).get("image", {}).get("alt")
        for raw in list(cell.findall(nodes.raw)) if alt else []:
            if "lk-explorer" in raw.astext():
                label = escape(" ".join(str(alt).split()))
                group = f'<div class="lk-described" role="group" aria-label="{label}">'
                raw[:] = [nodes.Text(f"{group}{raw.astext()}</div>")]


def setup(app: Sphinx) -> None:
    rewrite_formulas(computed_formula)
    app.add_role("eval", ComputedText(), override=True)
    app.connect("config-inited", use_own_kernel)
    app.connect("source-read", keep_removed_code)
    app.connect("doctree-read", describe_explorers)
    app.connect("doctree-read", notice_maths, priority=900)
