"""A built page as plain semantic HTML, which is where notebooks and print both start.

Sphinx has by then numbered everything, resolved every reference and computed every number.
Besides ordinary text elements, an article holds only:

- ``span.math.inline`` and, inside ``div.equation[data-number]``, ``span.math.display``: bare TeX;
- ``div.box[data-kind][data-folded]``, which opens with ``p.box-title``;
- a box of kind ``question`` with each ``p.option``, then a folded one with each ``div.why``;
- ``div.cell[data-input]``, with ``pre.code`` and ``div.outputs``;
- ``figure``, with an ``img`` or a ``div.lk-explorer`` at its starting values;
- ``div.citation`` and ``aside.footnote``.
"""

import mimetypes
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import ascii_uppercase
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

BOX_KINDS = (
    *("theorem", "lemma", "corollary", "proposition", "definition", "example", "remark"),
    *("exercise", "solution", "predict", "trap", "stop", "proof", "question"),
)
# HTML parsers put names in lower case, and SVG outside a browser needs them as they were.
SVG_NAMES = {
    name.lower(): name
    for name in ("viewBox", "clipPath", "preserveAspectRatio", "patternUnits", "linearGradient")
}
# The page gives each of amsmath's displays one number, which only these forms can stand beside.
INNER_FORMS = {
    **{"equation": "", "align": "aligned", "flalign": "aligned", "alignat": "alignedat"},
    **{"gather": "gathered", "multline": "gathered", "eqnarray": "array"},
}
# Half of a page's tags only colour its code. Parsing them would take most of the time.
COLOURED_CODE = re.compile(r'<div class="highlight"><pre>.*?</pre>|<code\b.*?</code>', re.DOTALL)
PASSAGE = "lk-p"  # starts the anchors that only the search needs
TAG_MAKER = BeautifulSoup("", "html.parser")


def new_tag(name: str, text: str = "", kind: str = "") -> Tag:
    tag = TAG_MAKER.new_tag(name, attrs={"class": kind} if kind else {})
    if text:
        tag.string = text
    return tag


def recast(tag: Tag, name: str, kind: str) -> None:
    """Make ``tag`` a ``name`` of the one class ``kind``, keeping its id."""
    tag.name = name
    tag.attrs = {"id": tag["id"]} if tag.has_attr("id") else {}
    tag["class"] = [kind]  # type: ignore[assignment]


def bare_tex(text: str) -> str:
    """The TeX between MathJax's delimiters, less the ``split`` that Sphinx adds around lines."""
    tex = text.strip()[2:-2].strip()
    if whole := re.fullmatch(r"\\begin\{(\w+)\*?\}(.*)\\end\{\1\*?\}", tex, re.DOTALL):
        inner, opening = INNER_FORMS.get(whole[1]), "{rcl}" * (whole[1] == "eqnarray")
        lines = re.sub(r"\\(nonumber|notag)\b", "", whole[2])
        if inner is not None:
            return f"\\begin{{{inner}}}{opening}{lines}\\end{{{inner}}}" if inner else lines.strip()
    if wrapped := re.fullmatch(r"\\begin\{split\}(.*)\\end\{split\}", tex, re.DOTALL):
        tex = wrapped[1].strip()
        outside = re.sub(r"\\begin\{(\w+)\}.*?\\end\{\1\}|\\substack\{.*", "", tex, flags=re.DOTALL)
        if "\\\\" in outside:
            tex = f"\\begin{{aligned}}{tex}\\end{{aligned}}"
    return tex


def simplify_maths(article: Tag) -> None:
    for formula in article.select("span.math"):
        formula.replace_with(new_tag("span", bare_tex(formula.get_text()), "math inline"))
    for formula in article.select("div.math"):
        recast(formula, "div", "equation")
        if number := formula.select_one(".eqno"):
            formula["data-number"] = number.extract().get_text().strip("()")
        tex = bare_tex(formula.get_text())
        formula.clear()
        formula.append(new_tag("span", tex, "math display"))


def simplify_code(article: Tag) -> None:
    for block in article.select("div.notranslate:has(> .highlight)"):
        kind = "output" if block.find_parent(class_="cell_output") else "code"
        listing = new_tag("pre", block.get_text().strip("\n"), kind)
        language = block.get_attribute_list("class")[0].removeprefix("highlight-")
        if kind == "code" and not re.fullmatch(r"i?python3?|default|pycon|doctest", language):
            listing["data-language"] = language
        block.replace_with(listing)
    for cell in article.select("div.cell"):
        tags = cell.get_attribute_list("class")
        code, outputs = cell.select_one("pre.code"), cell.select_one(".cell_output")
        recast(cell, "div", "cell")
        cell["data-input"] = "shown"
        if {"tag_unseen-cell", "tag_unseen-input"}.intersection(tags):
            cell["data-input"] = "unseen"
        elif code and code.find_parent("details", class_="hide"):
            cell["data-input"] = "folded"
        if outputs:
            recast(outputs, "div", "outputs")
        shown = [code, None if "tag_unseen-cell" in tags else outputs]
        kept = [part.extract() for part in shown if part]
        cell.clear()
        cell.extend(kept)


def simplify_questions(article: Tag) -> None:
    """The explanations leave their options for a folded box, as an exercise's solution has."""
    for box in article.select(".lk-question"):
        box["class"] = ["admonition", "question"]  # type: ignore[assignment]
        number = box.select(".caption-number")[0].get_text().strip()
        answer = new_tag("details", kind="admonition solution")
        answer.append(new_tag("summary", f"Answer to {number}"))
        for letter, item in zip(ascii_uppercase, box.select(".lk-options > li"), strict=False):
            option, why = item.select("summary > span")[0], item.select(".lk-why")[0]
            recast(option, "p", "option")
            recast(why, "div", "why")
            if "lk-right" in item.get_attribute_list("class"):
                why["data-right"] = "true"
            for paragraph in (option, why.select("p")[0]):
                paragraph.insert(0, " ")
                paragraph.insert(0, new_tag("strong", f"({letter})", "lk-letter"))
            box.append(option)
            answer.append(why)
        box.select(".lk-options")[0].extract()
        box.insert_after(answer)


def simplify_boxes(article: Tag) -> None:
    for box in article.select(".admonition, aside.sidebar, aside.topic"):
        classes, folded = set(box.get_attribute_list("class")), box.name == "details"
        if "proof-body" not in classes:  # sphinx-proof gives this class to all its boxes
            classes.discard("proof")
        recast(box, "div", "box")
        box["data-kind"] = next((kind for kind in BOX_KINDS if kind in classes), "note")
        if folded:
            box["data-folded"] = "true"
        titles = "summary, .admonition-title, .sidebar-title, .topic-title"
        if not (title := box.select_one(f":scope > :is({titles})")):
            box.insert(0, title := new_tag("p"))
        recast(title, "p", "box-title")


def simplify_explorers(article: Tag) -> None:
    for group in article.select(".lk-described"):
        for explorer in group.select(".lk-explorer"):
            explorer["aria-label"] = group["aria-label"]
        group.unwrap()
    for drawing in article.find_all("svg"):
        for tag in (drawing, *drawing.find_all()):
            tag.name = SVG_NAMES.get(tag.name, tag.name)
            tag.attrs = {SVG_NAMES.get(name, name): value for name, value in tag.attrs.items()}


def simplify_media(article: Tag) -> None:
    """What plays, or shows another site, becomes a pointer to where it does."""
    for player in article.select("iframe, video, audio, embed, object"):
        source = player if player.has_attr("src") else player.select_one("[src]") or player
        address, note = str(source.get("src", "")), new_tag("em")
        if address.startswith(("https://", "http://")):
            note.extend(["Embedded on the book's website: ", link := new_tag("a", address)])
            link["href"] = address
        else:
            note.string = "The book's website has a recording or an embedded page here."
        player.replace_with(note)


def read_article(path: Path, *, live: bool = False) -> Tag:
    """The text of the built page at ``path``; if ``live``, with the data in its scripts."""
    html = path.read_text("utf-8")
    html = html[html.index("<article") : html.rindex("</article>")]
    html = COLOURED_CODE.sub(lambda code: re.sub("</?span[^>]*>", "", code[0]), html)
    (article,) = BeautifulSoup(html, "html.parser").find_all("article", recursive=False)
    clutter = ".headerlink, .toctree-wrapper, .backrefs, .citation > .label, hr.footnotes"
    for tag in article.select(clutter if live else f"script, {clutter}"):
        tag.extract()
    for tag in article.select(".pst-scrollable-table-container, .citation-list"):
        tag.unwrap()
    if not live:
        simplify_media(article)
    for tag in article.find_all(id=re.compile(f"^{PASSAGE}")):
        del tag["id"]
    simplify_maths(article)
    simplify_code(article)
    simplify_questions(article)
    simplify_boxes(article)
    simplify_explorers(article)
    return article


def page_digest(path: Path, settings: str) -> str:
    """A fingerprint of the built page at ``path``, its pictures and ``settings``."""
    html = path.read_text("utf-8")
    digest = sha256((settings + html).encode())
    for picture in re.findall(r'<img[^>]* src="([./]*_images/[^"]+)"', html):
        digest.update((path.parent / unquote(picture)).read_bytes())
    return digest.hexdigest()


def delimit_maths(part: Tag) -> None:
    """Put back the delimiters by which MathJax finds a formula."""
    for formula in part.select("span.math"):
        inline = "inline" in formula.get_attribute_list("class")
        formula.string = (r"\({}\)" if inline else r"\[{}\]").format(formula.get_text())


def data_address(picture: Path) -> str:
    content = b64encode(picture.read_bytes()).decode()
    return f"data:{mimetypes.guess_type(picture)[0]};base64,{content}"


def detach_from_site(article: Tag, url: str, folder: Path) -> None:
    """Point links at the published page ``url``, or with none make them text; embed pictures."""
    for link in article.select("a:not(.footnote-reference)"):
        target = urljoin(url, str(link.get("href", "")))
        if urlsplit(target).scheme and not str(link.get("href", "#")).startswith("#"):
            link["href"] = target
        else:
            link.unwrap()
    for image in article.select("img:not(.outputs img)"):
        if not urlsplit(source := str(image["src"])).scheme:
            image["src"] = data_address(folder / unquote(source))
