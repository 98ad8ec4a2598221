"""Slides as a PDF, set by Typst in the layout of the screen."""

import copy
import shutil
from dataclasses import asdict, replace
from pathlib import Path

from bs4 import Tag

from coursebuild.course import Course, Page
from coursebuild.printing.pictures import at_second_position, image_arguments, still
from coursebuild.printing.typeset import (
    PrintError,
    becomes,
    call,
    code_block,
    convert_formulas,
    find_marks,
    mark,
    quoted,
    swap,
    to_pdf,
    to_typst,
    typesetter,
)
from coursebuild.slides.deck import Slide
from coursebuild.slides.screen import ASSETS, FONTS


class Paper:
    """Typesets in ``folder`` the slides that take from the built ``page``."""

    def __init__(self, folder: Path, page: Path) -> None:
        self.folder, self.page = folder, page

    def markup(self, slides: list[Slide]) -> str:
        """HTML for `to_typst`. A pause starts a new page, so that nothing shows too early."""
        pages = []
        for number, slide in enumerate(slides, 1):
            pages += [self._page(slide, number, step) for step in [*slide.pauses, None]]
            if slide.select("[data-second]"):  # paper's nearest thing to moving the slider
                moved = replace(slide, columns=[*map(at_second_position, slide.columns)])
                pages.append(self._page(moved, number, None))
        return "".join(pages)

    def _page(self, slide: Slide, number: int, hidden_from: int | None) -> str:
        title = call("title-of", self._content(slide.title, None).strip(), tag="span")
        columns = [
            call(
                f"column({share:.3f}, {len(column.select('.picture'))}, {slide.line})",
                self._content(column, hidden_from),
            )
            for column, share in zip(slide.columns, slide.shares, strict=True)
        ]
        opening = f"slide({quoted(slide.kind)}, {number}, {quoted(slide.sources)})"
        return call(opening, f"<p>{title}</p>{''.join(columns)}")

    def _content(self, part: Tag, hidden_from: int | None) -> str:
        part = copy.copy(part)
        for tag in part.select("[data-step]") if hidden_from else []:
            if hidden_from and int(str(tag["data-step"]) or 0) >= hidden_from and tag.name != "li":
                tag.wrap(mark("hide", "div"))
        self._pictures(part)
        for box in part.select(".box"):
            becomes(box, f"framed({quoted(str(box['data-kind']))})")
        for option in part.select(".option"):
            verdict = quoted(str(option.get("data-verdict", "")))
            becomes(option, f"option({quoted(str(option['data-letter']))}, {verdict})")
        for tag in part.select(".box-title, h3, h4"):
            becomes(tag, "subhead")
        for tag in part.select(".why, .caption, figcaption"):
            becomes(tag, "smaller")
        for tag in part.select(".caption-number"):
            becomes(tag, "strong", "span")
        for block in part.select("pre"):
            swap(block, code_block(block.get_text(), output="output" in block["class"]))
        for equation in part.select("div.equation"):
            number = equation.get("data-number")
            becomes(equation, f"formula({quoted(f'({number})' if number else '')})")
        convert_formulas(part)
        for wrapper in part.select("figure, section"):
            wrapper.unwrap()
        return part.decode_contents()

    def _pictures(self, part: Tag) -> None:
        for explorer in part.select(".lk-explorer"):
            swap(explorer, still(explorer, self.folder))
        for image in part.select("img"):
            arguments = image_arguments(image, self.page, self.folder)
            if image.find_parent(class_="picture"):
                swap(image, call(f"picture({arguments})"))
            else:
                swap(image, call(f"inset-picture({arguments})", tag="span"))

    def typeset(
        self, markup: str, deck: Path, course: Course, chapter: Page
    ) -> tuple[bytes, list[list[int]]]:
        """The PDF, and each slide's line with the percentage to which its text had to shrink."""
        shutil.copyfile(ASSETS / "deck.typ", self.folder / "deck.typ")
        imports, body = to_typst(markup, str(deck)).split("\n", 1)
        main = self.folder / f"{deck.name}.typ"  # Typst's errors then name the deck
        main.write_text(f'{imports}\n#import "/deck.typ": *\n#show: deck\n{body}', "utf-8")
        data = asdict(course) | {"chapter": chapter.number}
        pages = typesetter(self.folder, main.name, data, FONTS)
        try:
            pdf = to_pdf(pages)
        except PrintError as error:
            raise PrintError(f"{deck}: {error}") from None
        sizes = sorted(find_marks(pages, "size"), reverse=True)
        return pdf, sorted(map(list, dict(sizes).items()))
