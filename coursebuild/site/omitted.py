"""References to chapters that are left out become words, and entries about them drop out."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join

from coursebuild.course import page_name, reading_order
from coursebuild.omissions import Omitted, omitted_labels

ENTRIES = (nodes.row, nodes.list_item, nodes.definition_list_item)
LISTS = (nodes.table, nodes.bullet_list, nodes.enumerated_list, nodes.definition_list)


def find_omitted(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    # A preview's contents lack the sheets, and may have drafts.
    listed = {*map(page_name, config.external_site_map), *(p.name for p in reading_order(root))}
    config.lecturekit_omitted = omitted_labels(root, listed)


def references(node: nodes.Element) -> list[addnodes.pending_xref]:
    found = node.findall(addnodes.pending_xref)
    return [link for link in found if link.get("refdomain") not in ("cite", "py")]


def omitted(env: BuildEnvironment, link: addnodes.pending_xref) -> Omitted | None:
    target, labels = str(link["reftarget"]), env.config.lecturekit_omitted
    page = docname_join(link.get("refdoc", ""), page_name(target.partition("#")[0]))
    return labels.get(target.lower().removeprefix("#")) or labels.get(page.lower())


class DropEntries(SphinxTransform):
    """Runs as the page is read, so that its contents and the search never see what is dropped."""

    default_priority = 600

    def apply(self, **kwargs: Any) -> None:
        pages = reading_order(Path(self.app.srcdir))
        if not any(
            page.name == self.env.docname and not (page.number or page.is_sheet) for page in pages
        ):
            return
        for part in list(self.document.findall(nodes.Element)):
            if self.drops_out(part):
                part.parent.remove(part)
        for whole in list(self.document.findall(nodes.Element)):
            body = whole.next_node(nodes.tbody) if isinstance(whole, nodes.table) else whole
            if isinstance(whole, LISTS) and body is not None and not body.children:
                whole.parent.remove(whole)

    def drops_out(self, part: nodes.Element) -> bool:
        if isinstance(part, ENTRIES):
            links = references(part)[:1]
        elif isinstance(part, nodes.section) and part.parent is not self.document:
            links = references(part)
        else:
            return False
        return bool(links) and all(omitted(self.env, link) for link in links)


def opens_sentence(link: nodes.Element) -> bool:
    before = "".join(node.astext() for node in link.parent[: link.parent.index(link)])
    return bool(re.search(r"(\A|[.!?][)”\"]?\s)\s*\Z", before))


class NameOmitted(SphinxPostTransform):
    default_priority = 1  # before anything tries to resolve them

    def run(self, **kwargs: Any) -> None:
        for link in references(self.document):
            if not (thing := omitted(self.env, link)):
                continue
            text = link.astext()
            if link.get("refexplicit") and not re.search(r"%s|\{(number|name)\}", text):
                link.replace_self(link.children[0].children)
            elif text in ("%s", "{number}"):
                link.replace_self(nodes.Text(f"“{thing.title}” (omitted)"))
            else:
                first = thing.words[0].upper() if opens_sentence(link) else thing.words[0]
                link.replace_self(nodes.Text(first + thing.words[1:]))


def order_rows(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """A table whose rows start with chapters' numbers lists them in order."""
    for body in doctree.findall(nodes.tbody):
        firsts = [row.children[0] for row in body.children]
        if all(
            first.astext().isdecimal() and first.next_node(addnodes.number_reference)
            for first in firsts
        ):
            body.children.sort(key=lambda row: int(row.children[0].astext()))


def setup(app: Sphinx) -> None:
    app.add_config_value("lecturekit_omitted", {}, "")
    app.connect("config-inited", find_omitted, priority=950)  # after the contents are read
    app.add_transform(DropEntries)
    app.add_post_transform(NameOmitted)
    app.connect("doctree-resolved", order_rows)
