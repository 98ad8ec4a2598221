"""Run Jupyter Book, on the whole course or on a few pages."""

import os
import shutil
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml
from jupyter_book.sphinx import build_sphinx
from sphinx.util.console import color_terminal, nocolor

from coursebuild.course import BuildError, Page, read_course, read_yaml, reading_order, source_file
from coursebuild.omissions import check_contents, check_prerequisites
from coursebuild.outputs import write_whole

# One more than there are cores, since a page often waits for its kernel.
WORKERS = min((os.cpu_count() or 1) + 1, 4)


def run_sphinx(root: Path, build: Path, settings: dict[str, Any], **options: Any) -> None:
    """Build into ``build / "html"``, with ``settings`` on top of ``_config.yml``."""
    read_course(root)  # reports a broken _config.yml in a line, where Jupyter Book would crash
    if not color_terminal():
        nocolor()
    status = build_sphinx(
        root,
        build / "html",
        noconfig=True,
        path_config=root / "_config.yml",
        confoverrides={"latex_individualpages": False, **settings},
        **options,
    )
    if isinstance(status, KeyboardInterrupt):
        raise status
    if status != 0:
        raise BuildError("The build failed. The warnings above name each file at fault.")


def contents_file(root: Path, build: Path) -> Path:
    """``_toc.yml``, or a copy without the parts that have no chapter left, which Sphinx refuses."""
    contents = yaml.safe_load((root / "_toc.yml").read_bytes())
    parts = [part for part in contents["parts"] if part.get("chapters")]
    if parts == contents["parts"]:  # as `jupyter-book build` has it, so that the two share a cache
        return root / "_toc.yml"
    write_whole(build / "_toc.yml", yaml.safe_dump(contents | {"parts": parts}).encode())
    return build / "_toc.yml"


def build_site(root: Path, build: Path, *, update: bool = False) -> None:
    """Write the whole site afresh, or in an ``update`` only the pages that have changed."""
    check_contents(root)
    site, listed = build / "html", {page.name for page in reading_order(root)}
    pages = (
        file for folder in ("chapters", "sheets", "exams") for file in site.glob(f"{folder}/*.html")
    )
    withdrawn = any(f"{file.parent.name}/{file.stem}" not in listed for file in pages)
    if site.exists() and (withdrawn or not update):
        shutil.rmtree(site)
    settings = {
        "external_toc_path": contents_file(root, build).as_posix(),
        "lecturekit_downloads": True,
        "lecturekit_update": update,
    }
    run_sphinx(root, build, settings, quiet=True, jobs=WORKERS)
    (site / ".nojekyll").touch()  # or GitHub Pages would drop _static/ and _images/


def preview_pages(root: Path, files: Sequence[Path], out: Path) -> list[Page]:
    """Build only the pages in ``files``, into ``out``."""
    names = []
    for file in files:
        if file.suffix not in (".md", ".ipynb") or not file.resolve().is_relative_to(root):
            raise BuildError(f"{file} is not a Markdown page or notebook inside {root}.")
        names.append(file.resolve().relative_to(root).with_suffix("").as_posix())

    # The other pages stay in the contents, so that the chapter has its own number.
    pages = [
        page
        for page in reading_order(root)
        if source_file(root, page.name).is_file() and (page.name in names or not page.is_sheet)
    ]
    listed = {page.name for page in pages}
    pages += [Page(name, "Drafts", 0) for name in names if name not in listed]
    parts = [
        {
            "caption": caption,
            "numbered": 2 if numbered else False,
            "chapters": [{"file": page.name} for page in group],
        }
        for (caption, numbered), group in groupby(
            pages[1:], lambda page: (page.part, page.number is not None)
        )
    ]
    check_prerequisites(root, [page for page in pages if page.name in names])
    out = out.resolve()
    toc = out / ".preview-toc.yml"
    if (out / "html").exists() and not toc.exists():
        raise BuildError(f"{out / 'html'} is not a preview, and would be overwritten.")
    out.mkdir(parents=True, exist_ok=True)
    contents = {"format": "jb-book", "root": pages[0].name} | ({"parts": parts} if parts else {})
    toc.write_text(yaml.safe_dump(contents), encoding="utf-8")

    extensions = read_yaml(root / "_config.yml")["sphinx"]["config"]["extensions"]
    settings = {
        "extensions": [*extensions, "coursebuild.site.preview"],
        "external_toc_path": toc.as_posix(),
        "include_patterns": [f"{page.name}.md" for page in pages],
        "lecturekit_preview": names,
    }
    run_sphinx(root, out, settings, quiet=True)
    return [page for page in pages if page.name in names]
