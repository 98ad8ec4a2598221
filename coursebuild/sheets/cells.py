"""Run one code cell as a notebook would, without the second or two that a kernel takes to start."""

import ast
import contextlib
import functools
import io
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.figure import Figure as Drawing

from coursebuild.sheets.model import Figure, Output, Printed, Prose
from coursebuild.sheets.source import Code, SheetError
from coursebuild.values import is_drawing

Names = dict[str, Any]


@contextlib.contextmanager
def blamed_on(path: Path, line: int, seed: int) -> Iterator[None]:
    """Turn an exception or numerical warning into a SheetError at the sheet's own line."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", RuntimeWarning)
            yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines = [error.lineno]
        reason = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, NameError):
            reason += (
                " (a problem sees only the names above the first problem and its own; visible"
                " code sees no hidden cell's names, and given code no solution's)"
            )
        where = (lines and lines[-1]) or line
        raise SheetError(path, where, f"with seed {seed}: {reason}") from error


def run_cell(path: Path, cell: Code, names: Names, *, show: bool) -> list[Output]:
    """Run a cell in names. With show, return what it printed, its last value and its figures."""
    body, last = _compiled(path, cell)
    before = set(plt.get_fignums())
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*non-interactive.*")  # plt.show()
            exec(body, names)
            value = last and eval(last, names)
        if not show:
            return []
        outputs: list[Output] = [Printed(printed.getvalue().rstrip())] * bool(printed.getvalue())
        drawings = [plt.figure(number) for number in plt.get_fignums() if number not in before]
        if isinstance(value, Artist):
            drawings = drawings or [value.figure]  # type: ignore[list-item]
        elif value is not None and not is_drawing(value) and not cell.source.endswith(";"):
            outputs.append(_shown(value, cell.line))
        return outputs + [_figure(drawing) for drawing in drawings]
    finally:
        for number in set(plt.get_fignums()) - before:
            plt.close(number)


@functools.lru_cache(256)  # a problem's versions run the same cells
def _compiled(path: Path, cell: Code) -> tuple[CodeType, CodeType | None]:
    """A cell's statements, and the expression that it ends in."""
    # Leading newlines make Python's line numbers those of the sheet.
    tree, last = ast.parse("\n" * (cell.line - 1) + cell.source, str(path)), None
    if tree.body and isinstance(end := tree.body[-1], ast.Expr):
        last = compile(ast.Expression(end.value), str(path), "eval")
        tree.body.pop()
    return compile(tree, str(path), "exec"), last


def _shown(value: object, line: int) -> Output:
    for method in ("_repr_markdown_", "_repr_latex_"):
        if text := getattr(value, method, lambda: None)():
            return Prose(line, text)
    if hasattr(value, "_repr_mimebundle_"):
        raise TypeError("a sheet cannot show an explorer or widget; refer to it in the book")
    return Printed(repr(value))


def _figure(drawing: Drawing) -> Figure:
    svg = io.StringIO()
    with plt.rc_context({"svg.hashsalt": "sheet", "svg.fonttype": "path"}):
        drawing.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    return Figure(svg.getvalue())
