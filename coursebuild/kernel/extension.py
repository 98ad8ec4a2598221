"""The IPython extension in a page's kernel: how values, figures and explorers are shown."""

import builtins
import gc
import json
import os
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure

from coursebuild import datafiles, patches
from coursebuild.kernel import FILES, INLINE, MATHS_MARK
from coursebuild.kernel.drawings import KeptDrawings
from coursebuild.values import is_drawing, typeset


class Plain(str):
    """Text that displays as itself, without quotes or escapes."""

    def __repr__(self) -> str:
        return str(self)


def inline(value: object, in_maths: bool = False) -> object:
    """``value`` as it should read in a sentence or a formula. A picture or a table stays one."""
    try:
        return Plain(typeset(value, in_maths, MATHS_MARK))
    except TypeError:
        if in_maths or value is None:
            raise
        return value


def keep_drawings(shell: Any, kept: KeptDrawings) -> None:
    def show(explorer: Any) -> None:
        display({"text/html": kept.rendered(type(explorer).to_html, explorer)}, raw=True)

    shell.ast_transformers.append(kept)
    forms = shell.display_formatter
    forms.ipython_display_formatter.for_type("lecturekit.explore.engine.explorer.Explorer", show)
    svg = forms.formatters["image/svg+xml"]
    svg.for_type(Figure, partial(kept.rendered, svg.lookup_by_type(Figure)))


def load_ipython_extension(shell: Any) -> None:
    """Draw figures as transparent SVG, and keep ``<Axes: ...>`` off the page."""
    from matplotlib_inline.config import InlineBackend  # hooks into the shell as it is imported

    gc.set_threshold(200_000)  # by default, a sixth of a page's time goes into looking for garbage
    backend: Any = InlineBackend.instance(parent=shell)
    backend.print_figure_kwargs = {
        "bbox_inches": "tight",
        "facecolor": "none",
        "metadata": {"Date": None},
    }
    backend.figure_formats = {"svg"}
    plt.rcParams.update({"axes.facecolor": "none", "svg.hashsalt": "lecturekit"})
    plt.uninstall_repl_displayhook()  # which would first draw each figure as pixels, for nobody

    patches.hide_results(shell, is_drawing)
    patches.keep_printed_lines_whole()
    patches.measure_texts_once()
    watcher = datafiles.watch(Path(os.environ["LECTUREKIT_COURSE"]))
    keep_drawings(shell, KeptDrawings(Path(os.environ["LECTUREKIT_DRAWINGS"]), watcher))

    def show_files() -> None:
        files = [watcher.read, watcher.listed, set(map(str, watcher.outside))]
        display(Plain(json.dumps(list(map(sorted, files)))))

    # Displayed and not returned, since a semicolon that ends the last cell would silence a result.
    setattr(builtins, INLINE, lambda value, in_maths: display(inline(value, in_maths)))
    setattr(builtins, FILES, show_files)
