"""A deck's source and the book, put together as the slides that screen and paper both show."""

import copy
import mimetypes
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from bs4 import Tag

from coursebuild.course import BuildError, Page
from coursebuild.macros import expand, read_macros
from coursebuild.pages import data_address, new_tag
from coursebuild.runs import EVAL
from coursebuild.slides.book import Book, NotInBook, Unbuilt, companion, heading_of
from coursebuild.slides.source import DeckError, read_deck
from coursebuild.slides.takes import as_picture, take

END = "end of lecture"
BESIDE_A_PICTURE = 0.38  # the share of the width that text gets
ANSWER_WORDS = 85  # with more, the wrong options make room for the explanation


@dataclass
class Slide:
    """``kind`` is title, section, end, question, answer or plain.

    What comes into view later has its step in ``data-step``; ``pauses`` are steps that start at
    a ``. . .``.
    """

    kind: str
    line: int
    title: Tag
    columns: list[Tag] = field(default_factory=lambda: [new_tag("div", kind="column")])
    notes: Tag = field(default_factory=lambda: new_tag("aside", kind="notes"))
    pauses: list[int] = field(default_factory=list)

    def select(self, selector: str) -> list[Tag]:
        return [tag for column in self.columns for tag in column.select(selector)]

    @property
    def sources(self) -> str:
        return ", ".join(str(tag["data-source"]) for tag in self.select(":scope > [data-source]"))

    @property
    def shares(self) -> list[float]:
        """How the columns divide the width."""
        weights = [
            1 - BESIDE_A_PICTURE if column.find(class_="picture") else BESIDE_A_PICTURE
            for column in self.columns
        ]
        return [weight / sum(weights) for weight in weights]


class Assembly:
    """The deck at ``path``, filled from the book."""

    def __init__(self, path: Path, chapter: Page, book: Book) -> None:
        self.path, self.chapter, self.book = path, chapter, book

    def slides(self) -> list[Slide]:
        deck = read_deck(self.path)
        self._references(deck)
        self._formulas(deck)
        self._images(deck)
        blocks = deck.find_all(recursive=False)
        if not blocks or blocks[0].name != "h1":
            title = heading_of(self.book.chapter(self.chapter).article)[1]
            title.name, title["data-line"] = "h1", "1"
            blocks.insert(0, title)
        starts = [index for index, block in enumerate(blocks) if block.name in ("h1", "h2")]
        slides = []
        for start, end in zip(starts, [*starts[1:], len(blocks)], strict=True):
            title, *body = blocks[start:end]
            kind = "title" if start == 0 else "section" if title.name == "h1" else "plain"
            kind = "end" if title.get_text().lower().startswith(END) else kind
            slide = Slide(kind, int(str(title["data-line"])), title)
            try:
                self._fill(slide, body)
            except Unbuilt as fault:
                print(f"  {self.path.name}:{slide.line}: slide skipped: {fault}")
                continue
            slides += self._with_answer(slide)
        return slides

    def _references(self, deck: Tag) -> None:
        for role in deck.select("[data-role]"):
            try:
                words = self.book.reference(str(role["data-role"]), role.get_text(), self.chapter)
            except NotInBook as fault:
                raise DeckError(self.path, role["data-line"], fault) from None
            role.replace_with(words)

    def _formulas(self, deck: Tag) -> None:
        macros = read_macros(self.book.root)
        for formula in deck.select("span.math[data-line]"):
            try:
                tex = EVAL.sub(
                    lambda role: self.book.value_as_tex(role[1], self.chapter), formula.get_text()
                )
                formula.string = expand(tex, macros)
            except (NotInBook, BuildError) as fault:
                raise DeckError(self.path, formula["data-line"], fault) from None

    def _images(self, deck: Tag) -> None:
        """A lecturer's own pictures travel inside the page."""
        for image in deck.select("img"):
            file = self.path.parent / unquote(str(image["src"]))
            kind = mimetypes.guess_type(file)[0] or ""
            if not (file.is_file() and kind.startswith("image/")):
                message = f"{image['src']} is no picture beside this file; save it there"
                raise DeckError(self.path, image["data-line"], message)
            self.book.consulted.add(file)
            image["src"] = data_address(file)
            if (paragraph := image.parent) and paragraph.name == "p" and len(paragraph) == 1:
                paragraph.replace_with(as_picture(image))

    def _taken(self, block: Tag) -> list[Tag]:
        if not block.has_attr("data-take"):
            return [block]
        try:
            return take(str(block["data-take"]), self.book, self.chapter)
        except Unbuilt:
            raise
        except NotInBook as fault:
            raise DeckError(self.path, block["data-line"], fault) from None

    def _fill(self, slide: Slide, body: list[Tag]) -> None:
        place, step = slide.columns[0], 0
        for block in body:
            mark = block.get("data-mark")
            if mark and place is slide.notes:
                raise DeckError(self.path, block["data-line"], "the notes come last on a slide")
            if mark == "notes":
                place = slide.notes
            elif mark == "column":
                slide.columns.append(place := new_tag("div", kind="column"))
            elif mark == "pause":
                slide.pauses.append(step := step + 1)
            for piece in [] if mark else self._taken(block):
                place.append(piece)
                items = piece.select("li[data-step]") if place is not slide.notes else []
                if slide.pauses and place is not slide.notes:
                    piece["data-step"] = str(step)
                    step -= bool(items) and step == slide.pauses[-1]  # one key for both
                for item in items:
                    item["data-step"] = str(step := step + 1)
        first = slide.columns[0].find(True)
        if not slide.title.get_text() and first and (title := first.select_one(".box-title")):
            slide.title.extend(title.extract().contents[:])

    def _with_answer(self, slide: Slide) -> list[Slide]:
        """A question is shown twice: for the vote, and with its answer."""
        questions = slide.select("[data-kind=question]")
        if not questions:
            return [slide]
        if len(questions) > 1:
            raise DeckError(self.path, slide.line, "a slide holds one question")
        reasons = companion(questions[0], "", "answer").extract().select(".why")
        slide.kind = "question"
        answer = replace(
            slide,
            kind="answer",
            columns=[copy.copy(column) for column in slide.columns],
            notes=new_tag("aside", kind="notes"),
            pauses=[],
        )
        for tag in answer.select("[data-step]"):
            del tag["data-step"]
        for option, reason in zip(answer.select(".option"), reasons, strict=True):
            answer.notes.append(copy.copy(reason))
            option["data-verdict"] = "right" if reason.has_attr("data-right") else "wrong"
            if reason.has_attr("data-right"):
                reason.select(".lk-letter")[0].extract()
                option.append(reason)
        for option in slide.select(".option") + answer.select(".option"):
            option.name = "div"
            option["data-letter"] = option.select(".lk-letter")[0].extract().get_text().strip("()")
        if len(answer.select("[data-kind=question]")[0].get_text().split()) > ANSWER_WORDS:
            for option in answer.select("[data-verdict=wrong]"):
                option.extract()
        return [slide, answer]
