"""Every deck of the course, or one for a preview; a deck is made again only when it must be."""

import json
import shutil
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from coursebuild.course import BuildError, Page, read_course, reading_order, source_file
from coursebuild.fingerprints import code_digest, fingerprint, package_digest
from coursebuild.macros import read_macros
from coursebuild.omissions import omitted_labels
from coursebuild.outputs import write_whole
from coursebuild.printing.typeset import printer_digest
from coursebuild.runs import read_record, record_file
from coursebuild.slides.book import Book
from coursebuild.slides.deck import Assembly, Slide
from coursebuild.slides.paper import Paper
from coursebuild.slides.screen import copy_assets, to_html
from coursebuild.slides.source import read_deck
from coursebuild.website import preview_pages

LEGIBLE = 70  # per cent of the usual size of text


def digest(files: Iterable[Path], *settings: object) -> str:
    contents = [file.read_bytes() if file.is_file() else b"" for file in files]
    return sha256(repr(settings).encode() + b"\0".join(contents)).hexdigest()


def deck_of(root: Path, page: Page) -> Path:
    return root / "slides" / f"{page.stem}.md"


class Decks:
    """Makes decks in a folder that outlives the site, and copies them into the site."""

    def __init__(self, root: Path, build: Path, book: Book) -> None:
        self.root, self.book, self.course = root, book, read_course(root)
        self.cache, self.out = build / ".slides", build / "html" / "slides"
        code = code_digest("slides", "macros.py", libraries=("sphinx-revealjs",))
        self.settings = repr([code, printer_digest(), self.course, book.pages, read_macros(root)])
        copy_assets(self.out / "assets")

    def publish(self, chapter: Page) -> list[str]:
        """Put the deck into the site, and return a line for each crowded slide."""
        file = self.cache / f"{chapter.stem}.json"
        record = json.loads(file.read_bytes()) if file.exists() else {"inputs": []}
        if record.get("key") != digest(map(Path, record["inputs"]), self.settings, str(self.root)):
            file.unlink(missing_ok=True)
            record = self._make(chapter, record)
            write_whole(file, json.dumps(record).encode())
        for name in (f"{chapter.stem}.html", f"{chapter.stem}.pdf"):
            shutil.copyfile(self.cache / name, self.out / name)
        return [
            f"{deck_of(self.root, chapter)}:{line}: crowded, at {size}% of the usual size; "
            "split the slide, or take a part of its box"
            for line, size in record["sizes"]
            if size < LEGIBLE
        ]

    def _make(self, chapter: Page, before: dict[str, object]) -> dict[str, object]:
        source, page = deck_of(self.root, chapter), self.book.file(chapter)
        self.book.consulted = {source, page}
        slides = Assembly(source, chapter, self.book).slides()
        html = to_html(slides, self.course, chapter)
        write_whole(self.cache / f"{chapter.stem}.html", html.encode())

        pictures = [
            str(image["src"]) for slide in slides for image in slide.select("img[src^='.']")
        ]
        self.book.consulted.update(page.parent / unquote(picture) for picture in pictures)

        paper = Paper(self.cache, page)
        markup = paper.markup(slides)
        printed, sizes = fingerprint(markup, self.settings), before.get("sizes")
        if printed != before.get("printed"):  # most edits of a chapter leave its slides alone
            pdf, sizes = paper.typeset(markup, source, self.course, chapter)
            write_whole(self.cache / f"{chapter.stem}.pdf", pdf)
        inputs = sorted(self.book.consulted)
        return {
            "inputs": [str(file) for file in inputs],
            "key": digest(inputs, self.settings, str(self.root)),
            "printed": printed,
            "sizes": sizes,
            "lectures": lecture_lengths(slides),
        }


def lecture_lengths(slides: list[Slide]) -> list[int]:
    """How many slides each lecture has. A question and its answer count once."""
    lengths = [0]
    for slide in slides:
        lengths[-1] += slide.kind != "answer"
        if slide.kind == "end":
            lengths.append(0)
    return [length for length in lengths if length]


def build_slides(root: Path, build: Path) -> None:
    """Write ``slides/CHAPTER.html`` and ``.pdf`` into the site, for each listed chapter's deck."""
    pages = reading_order(root)
    chapters = [page for page in pages if not page.is_sheet and deck_of(root, page).is_file()]
    unlisted = {*root.glob("slides/[!.]*.md")} - {deck_of(root, page) for page in chapters}
    if unlisted:
        names = ", ".join(sorted(f"slides/{file.name}" for file in unlisted))
        print("  left out, since _toc.yml lists no chapter of that name:", names)
    shutil.rmtree(build / "html" / "slides", ignore_errors=True)
    decks = Decks(root, build, Book(root, build))
    for chapter in chapters:
        for line in decks.publish(chapter):
            print(f"  {line}")


def preview_deck(root: Path, source: Path, out: Path) -> str:
    """Build one deck, and the chapters that it takes from if they have changed. Report on it."""
    pages = {page.stem: page for page in reading_order(root) if not page.is_sheet}
    if source.stem not in pages:
        raise BuildError(f"{source} needs the name of a chapter that _toc.yml lists.")
    takes = [str(tag["data-take"]).split() for tag in read_deck(source).select("[data-take]")]
    home = pages[source.stem].name
    elsewhere = omitted_labels(root, {home})
    lenders = {
        thing.page for words in takes if words and (thing := elsewhere.get(words[0].lower()))
    }
    names = sorted({home, *lenders} & {page.name for page in pages.values()})

    files = [source_file(root, name) for name in names]
    inputs = [*files, *(out / "html" / f"{name}.html" for name in names)]
    inputs += [root / "_config.yml", root / "_toc.yml"]

    def key() -> str:
        records = [read_record(record_file(out / ".doctrees", name)) for name in names]
        return digest(inputs, package_digest(), [record.digest_data(root) for record in records])

    stamp = out / ".slides" / "chapters.key"
    if not stamp.exists() or stamp.read_text("ascii") != key():
        preview_pages(root, files, out)
        write_whole(stamp, key().encode())

    decks = Decks(root, out, Book(root, out, only=names))
    crowded = decks.publish(pages[source.stem])
    lengths = json.loads((decks.cache / f"{source.stem}.json").read_bytes())["lectures"]
    written = [str(decks.out / f"{source.stem}{suffix}") for suffix in (".html", ".pdf")]
    return "\n".join([*crowded, f"Slides by lecture: {', '.join(map(str, lengths))}", *written])
