"""The book's concept questions as data."""

import re
from dataclasses import dataclass
from pathlib import Path

from bs4 import Tag

from coursebuild.course import Page, chapters
from coursebuild.pages import delimit_maths, detach_from_site, new_tag, read_article


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str
    right: bool


@dataclass(frozen=True)
class Question:
    r"""``stem`` and the options are HTML that stands alone, with maths in ``\( \)`` and ``\[ \]``.

    ``name`` is plain text, such as "Question 2.1 (Twice the data)".
    """

    chapter: Page
    label: str
    name: str
    stem: str
    options: tuple[Option, ...]


def to_question(chapter: Page, box: Tag, folder: Path) -> Question:
    answer = box.find_next_siblings("div", limit=1)[0]
    both = new_tag("div")
    both.extend([box, answer])
    detach_from_site(both, "", folder)
    delimit_maths(both)
    for mark in both.select(".lk-letter, .lk-verdict"):
        mark.extract()
    options = tuple(
        Option(
            option.extract().decode_contents().strip(),
            re.sub(r"<p> +", "<p>", why.decode_contents().strip()),
            why.has_attr("data-right"),
        )
        for option, why in zip(box.select(".option"), answer.select(".why"), strict=True)
    )
    name = " ".join(box.select(".box-title")[0].extract().get_text().split())
    return Question(chapter, str(box["id"]), name, box.decode_contents().strip(), options)


def read_questions(root: Path, build: Path) -> list[Question]:
    """All questions in the chapters of the site in ``build``, in reading order."""
    files = {page: build / "html" / f"{page.name}.html" for page in chapters(root)}
    return [
        to_question(page, box, file.parent)
        for page, file in files.items()
        for box in read_article(file).select("div.box[data-kind=question]")
    ]
