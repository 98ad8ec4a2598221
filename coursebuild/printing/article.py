"""One built page for print: its boxes, links and figures become calls of the templates."""

import posixpath
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag

from coursebuild.course import Page
from coursebuild.pages import new_tag, read_article
from coursebuild.printing.pictures import at_second_position, image_arguments, still
from coursebuild.printing.tables import fit_table
from coursebuild.printing.typeset import (
    becomes,
    call,
    code_block,
    convert_formulas,
    mark,
    maths,
    quoted,
    swap,
    to_typst,
)

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


def page_to_typst(page: Page, file: Path, folder: Path, *, explains: bool) -> str:
    """Convert the built page in file. Its images go into folder.

    If it ``explains``, its first still tells the reader what a still is.
    """
    return to_typst(_Article(page, file, folder, explains).for_print(), f"{page.name}.md")


def _take_text(tag: Tag | None) -> str:
    return tag.extract().get_text().strip() if tag else ""


def _end_with(box: Tag, function: str) -> None:
    """Put a mark on the last line of box, so that it cannot be left alone on the next page."""
    marker, last = mark(function), box
    while last is box or last.name in ("ol", "ul", "li"):
        if not (children := last.find_all(True, recursive=False)):
            break
        last = children[-1]
    if last.name == "p":
        last.append(marker)
    elif last.select_one(":scope > span.math.display") and not last.has_attr("data-number"):
        last.wrap(mark("block(width: 100%)", "div")).append(marker)
        marker.wrap(mark("beside", "div"))
    else:
        box.append(marker)


class _Article:
    def __init__(self, page: Page, file: Path, folder: Path, explains: bool) -> None:
        self.page, self.file, self.folder, self.explains = page, file, folder, explains
        self.root = read_article(file)

    def for_print(self) -> str:
        for table in self.root.select("table"):
            fit_table(table)
        self._floats()
        self._explorers()
        self._images()
        self._footnotes()
        self._solutions()
        self._anchors()
        self._links()
        self._headings()
        self._cells()
        self._boxes()
        self._figures()
        self._entries()
        self._formulas()
        for wrapper in self.root.select("section, aside, details"):
            wrapper.unwrap()
        return self.root.decode_contents()

    def _label(self, anchor: str, page: str | None = None) -> str:
        return quoted(f"{page or self.page.name}#{anchor}")

    def _floats(self) -> None:
        """A numbered figure may move on rather than leave a gap.

        An explorer's still may not, since the text after it answers the prompt before it.
        """
        for number, tag in enumerate(self.root.select("figure:has(.caption-number)")):
            if not tag.find_parent(class_="box") and not tag.select_one(".lk-explorer"):
                tag["data-floats"] = str(number)

    def _explorers(self) -> None:
        for explorer in self.root.select("div.lk-explorer:has([data-second])"):
            explorer.insert_after(at_second_position(explorer))
        for index, explorer in enumerate(self.root.select("div.lk-explorer")):
            explained = f"explained: {str(self.explains and index == 0).lower()}"
            swap(explorer, still(explorer, self.folder, explained))

    def _images(self) -> None:
        for svg in self.root.select("svg:not(svg svg)"):
            svg["xmlns"] = "http://www.w3.org/2000/svg"
            swap(svg, f'<img src="data:image/svg+xml,{quote(str(svg))}">')
        for image in self.root.select("img[src]"):
            function = f"drawing({image_arguments(image, self.file, self.folder)})"
            image.replace_with(mark(function))

    def _footnotes(self) -> None:
        notes = {note["id"]: note.extract() for note in self.root.select("aside.footnote[id]")}
        for marker in self.root.select("a.footnote-reference"):
            note = notes[str(marker["href"]).removeprefix("#")]
            text = " ".join(paragraph.decode_contents() for paragraph in note.select("p"))
            swap(marker, call("footnote", text, tag="span"))

    def _solutions(self) -> None:
        """Paper cannot fold, so solutions move out of sight, to the end of their chapter."""
        solutions = self.root.select("div.box[data-kind=solution][data-folded]")
        for number, solution in enumerate(solutions):
            before = solution.find_previous_sibling("div")
            label = self._label(f"printed-solution-{number}")
            title = solution.select("p.box-title")[0]
            if before and before.get("data-kind") in ("exercise", "question"):
                if exercise := before.select_one("span.caption-number"):
                    word = "Answer" if before["data-kind"] == "question" else "Solution"
                    title.string = f"{word} to {exercise.get_text().strip()}"
                _end_with(before, f"solution-page({label})")
            title.insert(0, mark(f"anchor({label})"))
        if solutions:
            end = mark("solutions", "div")
            end.extend(solutions)
            self.root.append(end)

    def _anchors(self) -> None:
        """Put each link target inside the first line of its element, to keep them on one page."""
        seen = set()
        for tag in self.root.select("[id]"):
            anchor = tag.attrs.pop("id")
            if anchor in seen:
                continue
            seen.add(anchor)
            marker = mark(f"anchor({self._label(str(anchor))})")
            if tag.name == "section" or (tag.name == "span" and tag.parent.name == "section"):  # type: ignore[union-attr]
                heading = tag.find(_HEADINGS) or tag.find_next_sibling(_HEADINGS)
                (heading or tag).insert_after(marker)
            elif tag.name in ("table", "ul", "ol", "dl", "pre"):
                tag.insert_before(marker)
            else:
                (tag.select_one(":scope > p.box-title") or tag).insert(0, marker)

    def _links(self) -> None:
        for link in self.root.select("a"):
            address = urlsplit(str(link.get("href", "")))
            if address.scheme in ("http", "https", "mailto"):
                continue
            if address.path and not address.path.endswith(".html"):  # a download
                link.unwrap()
                continue
            path = posixpath.join(posixpath.dirname(self.page.name), unquote(address.path))
            page = posixpath.normpath(path).removesuffix(".html") if address.path else None
            labels = f"{self._label(unquote(address.fragment), page)}, {self._label('', page)}"
            becomes(link, f"goto({labels})", "span")

    def _headings(self) -> None:
        lists_sections = self.page.number is not None or bool(self.root.select_one("dt.sig"))
        for heading in self.root.find_all(_HEADINGS):
            number = _take_text(heading.select_one("span.section-number")).rstrip(".")
            depth = int(heading.name[1])
            listed = depth == 1 or (depth == 2 and lists_sections)
            if depth == 1:
                heading.insert_after(mark(f"anchor({self._label('')})"))
            if self.page.is_sheet and depth == 2:
                self._take_points(heading)
            function = f"titled({depth}, {quoted(number)}, listed: {str(listed).lower()})"
            becomes(heading, function, "span")
            heading.wrap(new_tag("p"))

    def _take_points(self, heading: Tag) -> None:
        """A problem's points stand beside its title, as on the hand-out."""
        below = heading.find_next_sibling("p")
        if below and below.em and below.contents == [below.em]:
            becomes(below, "aside", "span")
            below.string = below.get_text().strip()
            heading.append(below)

    def _cells(self) -> None:
        for code in self.root.select("div.cell:not([data-input=shown]) > pre.code"):
            code.decompose()
        for value in self.root.select("div.outputs > div.equation"):
            formula = maths(value.get_text(), display=False)
            swap(value, call("result", formula))
        for block in self.root.select("pre"):
            outputs = block.find_next_sibling("div", class_="outputs")
            stays = bool(outputs and outputs.select(":scope > :not(figure[data-floats])"))
            number = outputs and outputs.select_one("figure[data-floats] .caption-number")
            draws = quoted(number.get_text()) if number else "none"
            is_output = "output" in block.get_attribute_list("class")
            language = str(block.get("data-language", "python"))
            html = code_block(
                block.get_text(), output=is_output, sticky=stays, draws=draws, language=language
            )
            swap(block, html)

    def _boxes(self) -> None:
        for box in self.root.select("div.box"):
            kind = quoted(str(box["data-kind"]))
            title = box.select("p.box-title")[0]
            if number := title.select_one("span.caption-number"):
                becomes(number, "strong", "span")
            becomes(title, f"box-title({kind}, numbered: {str(bool(number)).lower()})")
            if box["data-kind"] in ("proof", "example", "remark"):  # these have no frame
                _end_with(box, f"end-mark({kind})")
            becomes(box, f"boxed({kind})")

    def _figures(self) -> None:
        for caption in self.root.select("figcaption, table > caption"):
            if number := caption.select_one("span.caption-number"):
                becomes(number, "strong", "span")
            if caption.name == "caption":
                caption.parent.insert_before(caption)  # type: ignore[union-attr]
            becomes(caption, f"captioned(sticky: {str(caption.name == 'caption').lower()})")
        for tag in self.root.select("figure, [data-floats]"):
            floats = tag.has_attr("data-floats")
            becomes(tag, f"movable({tag['data-floats']})" if floats else "illustration")

    def _entries(self) -> None:
        """Works cited, and the terms of the glossary and the reference."""
        for citation in self.root.select("div.citation"):
            becomes(citation, "cited-work")
        for entry in self.root.select("dl:has(> dt.sig):not(dd dl)"):
            entry.wrap(mark("entry", "div"))
        for signature in self.root.select("dt.sig"):
            member = str(bool(signature.find_parent("dd"))).lower()
            becomes(signature, f"signature(member: {member})", "span")
            signature.wrap(new_tag("p"))
        for term in self.root.select("dt, p.rubric"):
            becomes(term, "term")
        for definition in self.root.select("dd"):
            becomes(definition, "indented")
        for terms in self.root.select("dl"):
            terms.unwrap()

    def _formulas(self) -> None:
        for equation in self.root.select("div.equation"):
            number = equation.get("data-number")
            becomes(equation, f"displayed(number: {quoted(f'({number})') if number else 'none'})")
        convert_formulas(self.root)
