"""A chapter that is an ``.ipynb`` file."""

import json
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from coursebuild.course import page_name, reading_order, source_file


def include_notebooks(app: Sphinx, config: Config) -> None:
    """Only those in the contents, and none that Jupytext pairs with a Markdown file."""
    root = Path(app.srcdir)
    names = {*map(page_name, config.external_site_map), *(p.name for p in reading_order(root))}
    notebooks = [f"{name}.ipynb" for name in names if source_file(root, name).suffix == ".ipynb"]
    in_chapters = sorted(name for name in notebooks if name.startswith("chapters/"))
    config.include_patterns = [*config.include_patterns, *in_chapters]


def complete_notebook(app: Sphinx, page: str, source: list[str]) -> None:
    """Name a kernel, and embed the pictures that were pasted into cells."""
    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    notebook["metadata"].setdefault("kernelspec", {"name": "python3", "display_name": "Python 3"})
    for cell in notebook["cells"]:
        for name, forms in cell.pop("attachments", {}).items():
            kind, content = next(iter(forms.items()))
            address = f"data:{kind};base64,{''.join(''.join(content).split())}"
            cell["source"] = "".join(cell["source"]).replace(f"attachment:{name}", address)
    source[0] = json.dumps(notebook)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", include_notebooks, priority=950)  # after the contents are read
    app.connect("source-read", complete_notebook, priority=200)
