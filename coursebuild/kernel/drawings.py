"""Rendered figures and explorers are kept, since they take most of a chapter's time.

The chapter's code always runs. A drawing is used again only if the object that the code has made is
the same through and through, with all that its functions have enclosed. Those functions must be
from the package or its libraries, whose fingerprint names the folder. Any other is rendered anew.
"""

import ast
import io
import pickle
import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from hashlib import sha256
from pathlib import Path
from types import FunctionType, MappingProxyType
from typing import Any, TypeVar

import matplotlib
import numpy as np
from matplotlib.transforms import TransformNode

from coursebuild.datafiles import Watcher
from coursebuild.outputs import write_whole

Drawing = TypeVar("Drawing")
FINGERPRINTED = {"lecturekit", "numpy", "scipy", "matplotlib", "pandas", *sys.stdlib_module_names}


class Describer(pickle.Pickler):
    """Writes down local functions too, and refuses code that might change unnoticed."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, FunctionType | type):
            module = thing.__module__ if isinstance(thing, type) else thing.__globals__["__name__"]
            if module.partition(".")[0] not in FINGERPRINTED:
                raise pickle.PicklingError(f"{thing} is the page's own")
        if isinstance(thing, FunctionType) and "<" in thing.__code__.co_qualname:
            parts: dict[str, object] = {
                "place": [module, *thing.__code__.co_positions()],
                "enclosed": [cell.cell_contents for cell in thing.__closure__ or ()],
                "settings": [thing.__defaults__, thing.__kwdefaults__, vars(thing)],
            }
        elif isinstance(thing, TransformNode):  # it lists those that depend on it, by address
            parts = {**vars(thing), "_parents": None, "class": type(thing)}
        elif hasattr(type(thing), "cache_info"):
            parts = {"cached": thing.__wrapped__}
        elif isinstance(thing, MappingProxyType):
            parts = dict(thing)
        else:
            return NotImplemented
        return dict, (), None, None, iter(parts.items())


def may_alter_package(node: ast.AST) -> bool:
    """As ``style.PRIOR = "red"`` and ``style.SIZES["small"] = 8`` would."""
    if isinstance(node, ast.Attribute):
        return not isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Attribute):
        return not isinstance(node.ctx, ast.Load) and node.value.attr not in ("rcParams", "loc")
    return isinstance(node, ast.Name) and node.id in ("setattr", "exec", "patch", "mock")


class KeptDrawings:
    """Those of one page, as files in ``folder``. IPython shows it each cell, through `visit`."""

    def __init__(self, folder: Path, files: Watcher) -> None:
        self.folder, self.files = folder, files
        self.altered = False
        self.shown: set[Path] = set()

    def visit(self, cell: ast.AST) -> ast.AST:
        self.altered |= any(map(may_alter_package, ast.walk(cell)))
        return cell

    def rendered(self, render: Callable[[Drawing], str], drawing: Drawing) -> str:
        file = self._file(drawing)
        if file is None or file in self.shown:  # a twin on one page needs ids of its own
            return render(drawing)
        self.shown.add(file)
        if file.is_file():
            return file.read_bytes().decode()
        with redirect_stderr(io.StringIO()) as warnings:
            text = render(drawing)
        if warnings.getvalue():  # they fail the build, and must do so next time too
            sys.stderr.write(warnings.getvalue())
        elif text:
            write_whole(file, text.encode())
        return text

    def _file(self, drawing: object) -> Path | None:
        if self.altered or any(name.endswith((".py", ".ttf", ".otf")) for name in self.files.read):
            return None
        settings = repr([dict.items(matplotlib.rcParams), np.get_printoptions(), np.geterr()])
        try:
            Describer(description := io.BytesIO()).dump([drawing, settings])
        except Exception:  # whatever cannot be written down cannot be compared
            return None
        return self.folder / sha256(description.getvalue()).hexdigest()
