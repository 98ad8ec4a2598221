"""An explorer's page is kept, since its thousands of frames take most of a chapter's time.

It is used again only for an explorer that is the same through and through: its data, controls and
panels, and all that its functions have enclosed. The functions must be the package's own, whose
fingerprint names the folder. Any other explorer is rendered each time.
"""

import ast
import io
import pickle
import sys
from contextlib import redirect_stderr
from hashlib import sha256
from pathlib import Path
from types import FunctionType, MappingProxyType
from typing import TYPE_CHECKING, Any

import matplotlib
import numpy as np

from coursebuild.datafiles import Watcher
from coursebuild.outputs import write_whole

if TYPE_CHECKING:
    from lecturekit.explore import Explorer

FINGERPRINTED = {"lecturekit", "numpy", "scipy", "matplotlib", "pandas", *sys.stdlib_module_names}


class Describer(pickle.Pickler):
    """Writes down local functions too, and refuses code that might change unnoticed."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, FunctionType | type):
            module = thing.__module__ if isinstance(thing, type) else thing.__globals__["__name__"]
            if module.partition(".")[0] not in FINGERPRINTED:
                raise pickle.PicklingError(f"{thing} is the page's own")
        if isinstance(thing, FunctionType) and "<" in thing.__code__.co_qualname:
            parts = {
                "place": [module, *thing.__code__.co_positions()],
                "enclosed": [cell.cell_contents for cell in thing.__closure__ or ()],
                "settings": [thing.__defaults__, thing.__kwdefaults__, vars(thing)],
            }
        elif hasattr(type(thing), "cache_info"):
            parts = {"cached": thing.__wrapped__}
        elif isinstance(thing, MappingProxyType):
            parts = dict(thing)
        else:
            return NotImplemented
        return dict, (), None, None, iter(parts.items())


def may_alter_package(node: ast.AST) -> bool:
    """As ``style.PRIOR = "red"`` and ``style.SIZES["small"] = 8`` would."""
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return isinstance(node, ast.Attribute) or isinstance(node.value, ast.Attribute)
    return isinstance(node, ast.Name) and node.id in ("setattr", "exec", "patch", "mock")


class KeptExplorers:
    """Those of one page, as files in ``folder``. IPython shows it each cell, through `visit`."""

    def __init__(self, folder: Path, files: Watcher) -> None:
        self.folder, self.files = folder, files
        self.altered = False
        self.shown: set[Path] = set()

    def visit(self, cell: ast.AST) -> ast.AST:
        self.altered |= any(map(may_alter_package, ast.walk(cell)))
        return cell

    def html(self, explorer: "Explorer") -> str:
        file = self._file(explorer)
        if file is None or file in self.shown:  # a twin on one page needs ids of its own
            return explorer.to_html()
        self.shown.add(file)
        if file.is_file():
            return file.read_bytes().decode()
        with redirect_stderr(io.StringIO()) as warnings:
            html = explorer.to_html()
        if warnings.getvalue():  # they fail the build, and must do so next time too
            sys.stderr.write(warnings.getvalue())
        else:
            write_whole(file, html.encode())
        return html

    def _file(self, explorer: "Explorer") -> Path | None:
        if self.altered or any(name.endswith(".py") for name in self.files.read):
            return None
        settings = repr([dict.items(matplotlib.rcParams), np.get_printoptions(), np.geterr()])
        try:
            Describer(description := io.BytesIO()).dump([explorer, settings])
        except Exception:  # whatever cannot be written down cannot be compared
            return None
        return self.folder / f"{sha256(description.getvalue()).hexdigest()}.html"
