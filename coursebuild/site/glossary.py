"""The glossary's entries, written ``Term · *German*``, get anchors and a list by German name."""

import unicodedata
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

PAGE, BETWEEN = "chapters/glossary", "·"


def as_in_a_dictionary(name: str) -> str:
    """An umlaut sorts as its vowel, and ß as ss."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


class IndexGlossary(SphinxTransform):
    default_priority = 650  # entries of omitted chapters are gone, the contents not yet collected

    def apply(self, **kwargs: Any) -> None:
        if self.env.docname != PAGE:
            return
        entries = []
        for term in self.document.findall(nodes.term):
            english, _, german = (part.strip() for part in term.astext().partition(BETWEEN))
            term["names"].append(f"term {english.lower()}")
            anchor = self.document.set_id(term)
            term["classes"].append("lk-term")
            for italics in term.findall(nodes.emphasis):
                italics["classes"].append("language-de")
            entries += [(name, english, anchor) for name in german.split(", ") if name]
        if not entries:
            return
        listed = nodes.bullet_list(classes=["lk-german"])
        for name, english, anchor in sorted(entries, key=lambda e: as_in_a_dictionary(e[0])):
            line = nodes.paragraph("", "", nodes.emphasis("", name, classes=["language-de"]))
            line += [nodes.Text(f" {BETWEEN} "), nodes.reference("", english, refid=anchor)]
            listed += nodes.list_item("", line)
        title = nodes.title("", "By German name")
        page = next(self.document.findall(nodes.section))
        page += nodes.section("", title, listed, ids=["by-german-name"])


def setup(app: Sphinx) -> None:
    app.add_transform(IndexGlossary)
