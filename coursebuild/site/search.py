"""The search index: every passage of the book, with its address and the terms that it defines.

Sphinx's own search knows only whole pages, and fetches them for its excerpts, which a page opened
from a file may not do; nor may it load Pagefind's index. So the passages go into one script, and
``search.js`` ranks them.
"""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import sphinx.search
from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from coursebuild.course import reading_order
from coursebuild.outputs import write_whole
from coursebuild.pages import PASSAGE, bare_tex
from coursebuild.patches import skip_search_index
from coursebuild.site.glossary import BETWEEN

HERE = Path(__file__).parent
STEMMER = Path(sphinx.search.__file__).parent / "minified-js"
MATHS = "\ue000"  # encloses TeX
HEAVY = re.compile(r"<(svg|script|pre)\b.*?</\1>", re.DOTALL)
# An excerpt must not give an answer away.
UNSEARCHED = (
    "details.admonition:not(.proof), .solution, .lk-why, .lk-explorer, .cell_input, summary,"
    ".headerlink, .eqno, .footnote-reference, .backrefs, .label, #by-german-name, .toctree-wrapper,"
    ".tag_unseen-cell"
)


def mark_passages(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Give each block of running text an anchor, so that a hit can land on it."""
    blocks = (nodes.paragraph, nodes.bullet_list, nodes.enumerated_list, nodes.Admonition)
    for number, node in enumerate(doctree.findall(nodes.Element)):
        in_text = isinstance(node, blocks) and isinstance(node.parent, nodes.section)
        if (in_text or isinstance(node, nodes.row)) and not node["ids"]:
            node["ids"].append(f"{PASSAGE}{number}")


def words(*tags: Tag | None) -> str:
    return " ".join(" ".join(tag.get_text() for tag in tags if tag).split())


def passage(tag: Tag, kind: str, title: str, names: list[str], text: str) -> dict[str, Any]:
    anchor = tag if tag.has_attr("id") else tag.find_parent(id=True)
    return {
        "anchor": anchor["id"] if anchor else "",
        "kind": kind,
        "title": title,
        "names": names,
        "text": text,
    }


def entry(term: Tag, heading: str) -> dict[str, Any]:
    """Of the glossary, the reference or any other list of terms."""
    meaning = term.find_next_siblings("dd", limit=1)[0]
    if "lk-term" in term.get_attribute_list("class"):
        english, _, german = (name.strip() for name in words(term).partition(BETWEEN))
        names = re.split(r" \(|\)|, ", english) + german.split(", ")
        found = passage(term, "glossary", words(term), [*filter(None, names)], words(meaning))
        link = meaning.select_one("a[href*='#']")
        return found | {"see": link["href"] if link else ""}
    if name := term.select_one(".sig-name"):
        full = str(term.get("id", name.get_text())).removeprefix("lecturekit.")
        return passage(term, "code", full, [name.get_text(), full], words(meaning.find("p")))
    return passage(term, "text", heading, [], words(term, meaning))


def passages(section: Tag) -> Iterator[dict[str, Any]]:
    title = section.find_all(recursive=False, name=re.compile(r"h\d"))[0].extract()
    heading = words(title)
    name = re.sub(r"^[\d.]+ ", "", heading)
    opening = passage(section, "heading", heading, [name], "")
    yield opening | {"lead": words(section.find("p"))[:600]}
    for block in section.find_all(recursive=False):
        classes = block.get_attribute_list("class")
        if block.name == "section":
            yield from passages(block)
        elif block.name == "dl":
            yield from (entry(term, heading) for term in block.select("dt:not(.field-list > dt)"))
        elif parts := "admonition" not in classes and block.select("figure, tbody tr, .citation"):
            for part in parts:
                yield passage(part, "text", heading, [], words(*part.find_all("p")))
        elif block.get_text().strip() and "math" not in classes:
            head = block.select_one(":scope > .admonition-title")
            label = words(head.extract()) if head else ""
            names = [words(bold) for bold in block.select("strong")]
            if numbered := re.fullmatch(r"(\w+ [\d.]+)(?: ?\((.*)\))?", label):
                names += filter(None, numbered.groups())
            kind = "definition" if "definition" in classes else "box" if label else "text"
            yield passage(block, kind, label or heading, names, words(block))


def read_passages(body: str) -> list[dict[str, Any]]:
    page = BeautifulSoup(body, "html.parser")
    for tag in page.select(UNSEARCHED):
        tag.extract()
    for formula in page.select(".math"):
        formula.string = f"{MATHS}{bare_tex(formula.get_text())}{MATHS}"
    return [found for top in page.find_all("section", recursive=False) for found in passages(top)]


def stored(app: Sphinx, page: str) -> Path:
    return Path(app.doctreedir) / "passages" / f"{page}.json"


def index_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None:
        return
    body, file = HEAVY.sub("", context["body"]), stored(app, page)
    key = sha256(body.encode() + Path(__file__).read_bytes()).hexdigest()
    if not file.exists() or json.loads(file.read_bytes())["key"] != key:
        write_whole(file, json.dumps({"key": key, "passages": read_passages(body)}).encode())


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    pages = []
    for page in reading_order(Path(app.srcdir)):
        if page.name in app.env.found_docs and stored(app, page.name).exists():
            found = json.loads(stored(app, page.name).read_bytes())["passages"]
            pages.append({"url": f"{page.name}.html", "passages": found})
    index = json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
    write_whole(Path(app.outdir) / "searchindex.js", f"const BOOK = {index};".encode())


def configure(app: Sphinx, config: Config) -> None:
    scripts = [HERE / "search.js", STEMMER / "base-stemmer.js", STEMMER / "porter-stemmer.js"]
    config.html_static_path = [*config.html_static_path, *map(str, scripts)]
    config.html_additional_pages = {**config.html_additional_pages, "search": "search.html"}


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("builder-inited", skip_search_index)
    app.connect("doctree-resolved", mark_passages)
    app.connect("html-page-context", index_page)
    app.connect("build-finished", write_index)
