"""The sheets' pages, and how solutions are kept out of the site.

Sphinx is never shown a sheet's source, only the page made from it, so no search index, executed
notebook or error report can hold a solution.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util.docutils import new_document

from coursebuild.outputs import write_whole
from coursebuild.rendering import words_and_label
from coursebuild.sheets.cache import sheet_key, solved_sheet
from coursebuild.sheets.inline import Role
from coursebuild.sheets.page import site_page
from coursebuild.sheets.references import references_file, references_in
from coursebuild.sheets.seed import read_seed
from coursebuild.sheets.source import SheetError, exam_paths, read_sheet, solution_heading_line
from coursebuild.site.omitted import omitted

_FOLDERS = ("sheets", "exams")
_DOMAINS = {"prf:ref": "prf", "eq": "math"}


class SheetBuildError(SphinxError):
    category = "Error in an exercise sheet"


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", _outdated)
    app.connect("source-read", _replace_source, priority=100)
    app.connect("env-check-consistency", _refuse_copies)
    app.connect("html-page-context", _withhold_source, priority=100)
    app.connect("build-finished", _record_references, priority=100)


@contextmanager
def _reported() -> Iterator[None]:
    """Sphinx prints its own kind of error without a traceback."""
    try:
        yield
    except SheetError as error:
        raise SheetBuildError(str(error)) from None


def _sheets(app: Sphinx) -> dict[str, Path]:
    """Every Markdown file in sheets/ and exams/, listed in the contents or not."""
    root = Path(app.srcdir)
    files = sorted(file for name in _FOLDERS for file in (root / name).rglob("[!.]*.md"))
    return {file.relative_to(root).with_suffix("").as_posix(): file for file in files}


def _build(app: Sphinx) -> Path:
    return Path(app.outdir).parent


def _outdated(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Pages whose numbers are stale, because the seed, the package or a data file has changed.

    This solves them, so a faulty sheet is reported at once and not after minutes of other pages.
    """
    listed = {name: path for name, path in _sheets(app).items() if name in env.found_docs}
    with _reported():
        seed = read_seed(Path(app.srcdir))
        keys = {name: sheet_key(path, seed, _build(app)) for name, path in listed.items()}
    before = getattr(env, "sheet_keys", {})
    env.sheet_keys = keys  # type: ignore[attr-defined]
    return [name for name in keys if keys[name] != before.get(name)]


def _replace_source(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    with _reported():
        if _sheets(app).get(docname) == path:
            source[0] = site_page(solved_sheet(path, read_seed(Path(app.srcdir)), _build(app)))
        elif line := solution_heading_line(source[0]):
            message = "this looks like a sheet, but only those in sheets/ and exams/ lose solutions"
            raise SheetError(path, line, message)


def _refuse_copies(app: Sphinx, env: BuildEnvironment) -> None:
    """Stop a page that includes a sheet's source or offers it for download."""
    sources = {path.resolve() for path in _sheets(app).values()}
    for docname, files in env.dependencies.items():
        for file in files:
            if (Path(app.srcdir) / file).resolve() in sources:
                message = f"it would publish {file} with its solutions; link to the sheet's page"
                raise SheetBuildError(f"{env.doc2path(docname)}: {message}")


def _withhold_source(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    """Sphinx copies a page's file to _sources/ only if it has a sourcename."""
    if page.partition("/")[0] in _FOLDERS:
        context["sourcename"] = ""
        context["page_source_suffix"] = ""  # nor any button that leads to it


def _record_references(app: Sphinx, error: Exception | None) -> None:
    """Write down the text and address that the site gives to each reference, for other forms."""
    if error:
        return
    paths = {path for name, path in _sheets(app).items() if name in app.env.all_docs}
    if app.config.lecturekit_downloads:  # the whole site, and no preview
        paths.update(exam_paths(Path(app.srcdir)))
    found = {}
    with _reported():
        for path in sorted(paths):
            page = f"{path.parent.name}/{path.stem}"
            for line, role in references_in(read_sheet(path)):
                if not (link := _link(app, page, role, path, line)):
                    raise SheetError(path, line, f"the book has nothing called {role.source}")
                address = link.get("refuri", "")
                found[role.source] = [link.astext(), address and urljoin(f"{page}.html", address)]
    write_whole(references_file(_build(app)), json.dumps(found).encode())


def _link(app: Sphinx, docname: str, role: Role, path: Path, line: int) -> nodes.reference | None:
    caption, target = words_and_label(role.content)
    if role.name in ("ref", "numref"):
        target = target.lower()
    pending = addnodes.pending_xref(
        "",
        nodes.inline("", caption or target),
        refdoc=docname,
        refdomain=_DOMAINS.get(role.name, "std"),
        reftype=role.name.removeprefix("prf:"),
        reftarget=target,
        refexplicit=bool(caption),
    )
    pending.source, pending.line = str(path), line
    document = new_document(str(path))
    document.settings.env = app.env
    # Words that stand for an omitted chapter are written as in mid-sentence.
    document += nodes.paragraph("", "", nodes.Text("as "), pending)
    app.env.apply_post_transforms(document, docname)
    if omitted(app.env, pending):
        return nodes.reference("", document.astext().removeprefix("as "), refuri="")
    return next(document.findall(nodes.reference), None)
