"""HTML to PDF without TeX: pandoc writes Typst, and Typst sets the pages."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any, cast

import matplotlib
import typst
from bs4 import BeautifulSoup, Tag

from coursebuild.course import BuildError
from coursebuild.fingerprints import code_digest
from coursebuild.pages import new_tag
from coursebuild.pandoc import pandoc

TEMPLATES = Path(__file__).parent / "templates"
_COLUMNS = 84  # of code that fit on a line
_FILTERS = ("maths.lua", "ties.lua", "structure.lua")


class PrintError(BuildError):
    """Something on a page that cannot be printed."""


def printer_digest() -> str:
    """A fingerprint of the code, templates and tools that turn HTML into pages."""
    parts = ("printing", "pages.py", "pandoc.py", "rendering.py")
    return code_digest(*parts, libraries=("typst", "pypandoc_binary"))


def quoted(text: str) -> str:
    """A Typst string literal, so that a user's text stays text."""
    return json.dumps(" ".join(text.split()), ensure_ascii=False)


def store_image(folder: Path, data: bytes, suffix: str) -> str:
    """Put an image where Typst finds it, and return its path for Typst."""
    name = f"images/{hashlib.sha256(data).hexdigest()[:20]}{suffix}"
    (folder / "images").mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)
    return "/" + name


def maths(tex: str, *, display: bool) -> str:
    """A formula in the HTML that `to_typst` reads."""
    kind = "display" if display else "inline"
    return f'<span data-{kind}="{escape(tex.strip())}"></span>'


def call(function: str, html: str = "", *, tag: str = "div") -> str:
    """HTML that `to_typst` turns into a call of a template's function on html."""
    return f'<{tag} data-typst="{escape(function)}">{html}</{tag}>'


def becomes(tag: Tag, function: str, name: str = "div") -> None:
    """Make ``tag`` what `call` would give for its content."""
    tag.name, tag.attrs = name, {"data-typst": function}


def mark(function: str, name: str = "span") -> Tag:
    """A call of a template's function, as an element that is still empty."""
    becomes(tag := new_tag(name), function, name)
    return tag


def swap(tag: Tag, html: str) -> None:
    tag.replace_with(BeautifulSoup(html, "html.parser"))


def convert_formulas(part: Tag) -> None:
    """Make each formula in a part of an article what `maths` would give."""
    for formula in part.select("span.math"):
        kind = "display" if "display" in formula["class"] else "inline"
        formula.attrs = {f"data-{kind}": formula.get_text().strip()}
        formula.clear()


def code_block(
    text: str, *, output: bool, sticky: bool = False, draws: str = "none", language: str = "python"
) -> str:
    """Code or what it printed, in the HTML that `to_typst` reads.

    A short block stays on one page, and a ``sticky`` one on the page of what follows it.
    """
    text = text.rstrip()
    whole = f"whole: {str(len(text.splitlines()) <= 12).lower()}"
    if output:
        # Wide lines are set smaller, since a printed table that wraps cannot be read.
        widest = max(map(len, text.splitlines()), default=0)
        size = 8 * _COLUMNS / widest if _COLUMNS < widest <= 1.7 * _COLUMNS and "\n" in text else 8
        return call(f"result({whole}, size: {size:.2f}pt)", f"<pre>{escape(text)}</pre>")
    function = f"listing({whole}, sticky: {str(sticky).lower()}, draws: {draws})"
    return call(function, f'<pre class="{escape(language)}">{escape(text)}</pre>')


def to_typst(html: str, page: str) -> str:
    """Convert HTML to Typst, or raise a PrintError that names the page."""
    filters = [f"--lua-filter={TEMPLATES / name}" for name in _FILTERS]
    try:
        source = pandoc(html, "--from=html-auto_identifiers", "--to=typst", *filters)
    except BuildError as error:
        raise PrintError(f"{page}: {error}") from None
    return '#import "/common.typ": *\n' + source


def typesetter(folder: Path, main: str, data: Mapping[str, object], *fonts: Path) -> typst.Compiler:
    """Sets ``main``, a template or a file in ``folder``, which reads ``data``.

    The other fonts are Typst's own and matplotlib's, so that every machine prints the same pages.
    """
    for template in TEMPLATES.glob("*.typ"):
        shutil.copyfile(template, folder / template.name)
    if not (folder / "fonts").exists():
        # Copied, because matplotlib's folder also has a font that draws a box for any character.
        source = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
        unwanted = shutil.ignore_patterns("[!D]*", "*Serif*", "*Disp*")
        shutil.copytree(source, folder / "fonts", ignore=unwanted)
    paths = [str(path) for path in (folder / "fonts", *fonts)]
    return typst.Compiler(
        folder / main,
        root=folder,
        font_paths=typst.Fonts(include_system_fonts=False, font_paths=paths),
        sys_inputs={"data": json.dumps(data)},
    )


def to_pdf(pages: typst.Compiler) -> bytes:
    try:
        # PDF/A forbids a missing glyph, so Typst reports it instead of printing a box.
        return cast(bytes, pages.compile(pdf_standards=["a-2b"]))
    except typst.TypstError as error:
        raise PrintError(error.diagnostic) from None


def find_marks(pages: typst.Compiler, label: str) -> Any:
    """The values of the marks with this label."""
    try:
        return json.loads(pages.query(f"<{label}>", field="value"))
    except RuntimeError as error:
        to_pdf(pages)  # fails too, and shows the place
        raise PrintError(str(error)) from None
