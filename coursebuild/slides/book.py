"""The built book, as a deck sees it: things to take, and numbers to cite, by label."""

import copy
import json
import re
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from bs4 import Tag
from docutils.nodes import make_id

from coursebuild.course import Page, reading_order, source_file
from coursebuild.kernel import MATHS_MARK
from coursebuild.omissions import Omitted, omitted_labels
from coursebuild.pages import new_tag, read_article
from coursebuild.rendering import words_and_label

EXPLORER = "explore."
STATEMENTS = ("theorem", "lemma", "corollary", "proposition")
COMPANIONS = ("proof", "solution", "predict", "answer")


class NotInBook(Exception):
    """What a deck asks for and cannot have."""


class Unbuilt(NotInBook):
    """A label of a chapter that is left out of the course, or of the preview."""

    def __init__(self, thing: Omitted) -> None:
        super().__init__(f"it takes {thing.words}")
        self.thing = thing


def caption_number(tag: Tag) -> str:
    """Such as "Theorem 3.1"; empty if ``tag`` has no number of its own."""
    number = tag.select_one(":scope > :is(.box-title, figcaption, caption) .caption-number")
    return number.get_text().strip() if number else ""


def heading_of(tag: Tag) -> tuple[str, Tag]:
    """The number and the title of the section that ``tag`` is or opens."""
    title = copy.copy(tag.find_all_next(["h1", "h2", "h3", "h4"], limit=1)[0])
    number = title.select_one(".section-number")
    title.name, title.attrs = "span", {}
    return number.extract().get_text().strip(". ") if number else "", title


def companion(tag: Tag, label: str, word: str) -> Tag:
    """The box that goes with ``tag``, and has no label of its own."""
    if word == "predict":
        earlier = tag.find_previous(lambda other: other.get("data-kind") == "predict")
        between = earlier and earlier.find_next(class_="lk-explorer")
        if earlier and between is tag.select_one(".lk-explorer"):
            return earlier
    elif word == "proof":
        article = tag.find_parents("article")[0]
        for link in article.find_all("a", href=re.compile(f"#{re.escape(label)}$")):
            if link.css.match("[data-kind=proof] > .box-title a"):
                return link.find_parents(class_="box")[0]
    for box in tag.find_all_next("div", class_="box", limit=20) if word != "predict" else []:
        if any(parent is tag for parent in box.parents):
            continue
        if word == "proof" and box["data-kind"] == "proof":
            return box
        if word != "proof" and box.has_attr("data-folded") and box["data-kind"] != "proof":
            return box
        if box["data-kind"] in (*STATEMENTS, "exercise", "predict", "question"):
            break
    raise NotInBook(f"the book has no {word} box that goes with {label!r}")


class Chapter:
    """A built page, with what a deck looks up in it."""

    def __init__(self, file: Path) -> None:
        self.article = read_article(file, live=True)
        self.labelled = {tag["id"]: tag for tag in reversed(self.article.find_all(id=True))}
        explorers = self.article.find_all(class_="lk-explorer")
        self.explorer_cells = [
            cell for tag in explorers for cell in tag.find_parents(class_="cell")
        ]
        listed = self.article.find("script", class_="lk-values")
        self.values = json.loads(str(listed.string) if listed else "[]")


class Book:
    """The site in ``build``. With ``only``, its other pages are mere titles, as in a preview."""

    def __init__(self, root: Path, build: Path, only: list[str] | None = None) -> None:
        self.root, self.html = root, build / "html"
        self.pages = [page for page in reading_order(root) if only is None or page.name in only]
        self.is_preview = only is not None
        self.consulted: set[Path] = set()
        self._read = cache(Chapter)

    def file(self, page: Page) -> Path:
        return self.html / f"{page.name}.html"

    def chapter(self, page: Page) -> Chapter:
        self.consulted.add(self.file(page))
        return self._read(self.file(page))

    @cached_property
    def _ids(self) -> dict[Page, set[str]]:
        texts = {page: self.file(page).read_text("utf-8") for page in self.pages}
        return {page: set(re.findall(r' id="([^"]+)"', text)) for page, text in texts.items()}

    @cached_property
    def _omitted(self) -> dict[str, Omitted]:
        return omitted_labels(self.root, {page.name for page in self.pages})

    def find(self, label: str, home: Page) -> Tag:
        """What has this label. It is the book's own element, so copy it before any change."""
        ids = [label, make_id(label), make_id(f"equation-{label}")]
        for page in (home, *self.pages):
            for name in filter(self._ids[page].__contains__, ids):
                if tag := self.chapter(page).labelled.get(name):
                    is_alias = tag.name == "span" and not tag.contents
                    return tag.find_parents()[0] if is_alias else tag
        if thing := self._omitted.get(label.lower()):
            self.consulted.add(source_file(self.root, thing.page))
            raise Unbuilt(thing)
        raise NotInBook(f"the book has nothing labelled {label!r}")

    def explorer(self, label: str, home: Page) -> Tag:
        """The cell of ``home`` that shows ``explore.name``; ``explore.name.2`` is the second."""
        name, _, place = label.removeprefix(EXPLORER).partition(".")
        call = re.compile(rf"\bexplore\.{re.escape(name)}\(")
        cells = self.chapter(home).explorer_cells
        showing = [cell for cell in cells if cell.pre and call.search(cell.pre.get_text())]
        numbered = {str(number): cell for number, cell in enumerate(showing, 1)}
        if (place or "1") not in numbered:
            raise NotInBook(
                f"{home.stem} has {len(showing)} cells that show lk.explore.{name}(...). "
                "Another chapter's explorer, or one of your own, needs a figure name"
            )
        return numbered[place or "1"]

    def _value(self, code: str, home: Page, in_maths: bool) -> tuple[bool, str]:
        """Whether the chapter has this ``{eval}`` in a formula, and what it gives there."""
        found = {
            (maths, text)
            for other, maths, text in self.chapter(home).values
            if "".join(other.split()) == "".join(code.split())
        }
        values = sorted({value for value in found if value[0] == in_maths} or found)
        if not values:
            raise NotInBook(f"{home.stem} has no {{eval}}`{code}`; copy one from its text")
        if len(values) > 1:
            both = " and ".join(text for _, text in values)
            raise NotInBook(f"{{eval}}`{code}` is {both} at different places in {home.stem}")
        return values[0]

    def value_as_tex(self, code: str, home: Page) -> str:
        is_tex, text = self._value(code, home, in_maths=True)
        return (
            text if is_tex else text.replace(MATHS_MARK, "").replace("−", "-").replace("%", r"\%")
        )

    def value_as_text(self, code: str, home: Page) -> Tag:
        is_tex, text = self._value(code, home, in_maths=False)
        words = new_tag("span")
        for index, piece in enumerate(["", text] if is_tex else text.split(MATHS_MARK)):
            words.append(new_tag("span", piece, "math inline") if index % 2 else piece)
        return words

    def reference(self, role: str, content: str, home: Page) -> Tag:
        """The words that the book would print for a role."""
        if role == "eval":
            return self.value_as_text(content, home)
        if role not in ("prf:ref", "ref", "numref", "eq"):
            raise NotInBook(f"a deck knows prf:ref, ref, numref, eq and eval, but not {{{role}}}")
        words, label = words_and_label(content)
        if words and role != "numref":
            with suppress(Unbuilt):
                self.find(label, home)
            return new_tag("span", words)
        try:
            target = self.find(label, home)
        except Unbuilt as fault:
            return new_tag("span", self._stand_in(role, words, fault.thing))
        if target.name == "section":
            number, title = heading_of(target)
            if role != "numref":
                return title
            name = f"{'Section' if '.' in number else 'Chapter'} {number}"
        elif target.has_attr("data-number"):
            number = str(target["data-number"])
            name = f"({number})"
        else:
            name = caption_number(target)
            number = name.rpartition(" ")[2]
        if not number:
            raise NotInBook(f"{label!r} has no number to refer to")
        return new_tag("span", re.sub("%s|{number}", number, words) or name)

    def _stand_in(self, role: str, words: str, thing: Omitted) -> str:
        if not self.is_preview:
            return thing.words
        unknown = "(?.?)" if role == "eq" else f"{thing.kind.capitalize() or 'Chapter'} ?.?"
        return re.sub("%s|{number}", "?", words) or unknown
