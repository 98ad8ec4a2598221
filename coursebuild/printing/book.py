"""The whole book as one PDF, from the built site."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from coursebuild.course import Course, Page, place_of, read_course, reading_order, source_file
from coursebuild.fingerprints import fingerprint
from coursebuild.outputs import write_whole
from coursebuild.pages import page_digest
from coursebuild.printing.article import page_to_typst
from coursebuild.printing.floats import place_figures
from coursebuild.printing.typeset import PrintError, printer_digest, quoted, to_pdf, typesetter

_EXPLORER = 'class="lk-explorer'


def build_book(root: Path, build: Path, pages: list[Page] | None = None) -> Path:
    """Write build/book.pdf from the site in build/html, converting only pages that changed."""
    pages = pages or reading_order(root)
    try:
        return _print(read_course(root), build, pages)
    except PrintError as error:
        raise PrintError(_with_place(root, pages, str(error))) from None


def _with_place(root: Path, pages: list[Page], message: str) -> str:
    """Open the message with the source's file, and the line of the formula or text at fault."""
    for page in pages:
        file = source_file(root, page.name)
        if f"{page.name}.md" in message and file.is_file():
            culprit = re.search(r'for print: (.+)|the page: (.+)|the text `"(.+?)"`', message)
            text = culprit[culprit.lastindex or 0] if culprit else ""
            place = place_of(file, re.escape(text[-40:])) if text else file
            return f"{place}: {message.removeprefix(f'{page.name}.md: ')}"
    return message


def _print(course: Course, build: Path, pages: list[Page]) -> Path:
    folder = build / ".print"
    keys = _convert(pages, build, folder, asdict(course))

    lines, part = ['#import "/common.typ": *'], ""
    for page in pages:
        if page.part != part:
            part = page.part
            lines.append(f"#book-part({quoted(part)})")
        lines.append(f"#include {quoted(f'/{page.name}.md.typ')}")
    body = "\n".join(lines)

    pdf, stamp = build / "book.pdf", folder / "book.key"
    key = fingerprint(keys, body, course).encode()
    if not (pdf.exists() and stamp.exists() and stamp.read_bytes() == key):
        stamp.unlink(missing_ok=True)
        write_whole(folder / "body.typ", body.encode())
        write_whole(pdf, to_pdf(typesetter(folder, "book.typ", asdict(course))))
        write_whole(stamp, key)
    return pdf


def _convert(pages: list[Page], build: Path, folder: Path, data: dict[str, object]) -> list[str]:
    """Bring each page's Typst file up to date, and return the fingerprints in their first lines."""
    files = {page: build / "html" / f"{page.name}.html" for page in pages}
    first = next((page for page in pages if _EXPLORER in files[page].read_text("utf-8")), None)
    printer = printer_digest()
    stamps = {
        page: f"// {page_digest(file, f'{printer} {page} {page == first}')}"
        for page, file in files.items()
    }

    def is_current(page: Page) -> bool:
        # The ".md" ends up in Typst's error messages, which so point to the page.
        file = folder / f"{page.name}.md.typ"
        return file.exists() and file.read_text("utf-8").startswith(stamps[page])

    def to_source(page: Page) -> str:
        return page_to_typst(page, files[page], folder, explains=page == first)

    stale = [page for page in pages if not is_current(page)]
    with ThreadPoolExecutor() as pool:
        sources = list(pool.map(to_source, stale))
    for page, source in zip(stale, sources, strict=True):
        place_figures(source, folder, f"{page.name}.md", data, stamps[page])
    return list(stamps.values())
