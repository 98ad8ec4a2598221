"""Proofs, and boxes that fold."""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.nodes import solution_node


class Proof(SphinxDirective):
    """``{prf:proof}``. Unlike sphinx-proof's, it may have a title and open with a formula."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {"class": directives.class_option}

    def run(self) -> list[nodes.Node]:
        text = " ".join(self.arguments)
        if not text.startswith("Proof"):
            text = f"Proof {text}" if not text or text.startswith("of ") else f"Proof ({text})"
        title, messages = self.state.inline_text(text.strip(), self.lineno)
        box = nodes.admonition(classes=["proof", "proof-body", *self.options.get("class", [])])
        box += nodes.title(text, "", *title)
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box, *messages]


class details(nodes.General, nodes.Element):
    """The HTML element, which folds without scripts and by keyboard."""


class summary(nodes.General, nodes.TextElement):
    """The part of ``details`` that always shows."""


def open_tag(translator: HTML5Translator, node: nodes.Element) -> None:
    title = {"title": node["title"]} if "title" in node else {}
    translator.body.append(translator.starttag(node, node.tagname, "", False, **title))


def close_tag(translator: HTML5Translator, node: nodes.Element) -> None:
    translator.body.append(f"</{node.tagname}>\n")


class TidyBoxes(SphinxPostTransform):
    """Fold boxes of class ``dropdown``; unwrap the sections, all of one id, that boxes hold."""

    default_priority = 900
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for section in list(self.document.findall(nodes.section)):
            parent = section.parent
            if isinstance(parent, nodes.Element) and isinstance(parent, nodes.Admonition):
                parent.replace(section, section.children)
        for box in list(self.document.findall(nodes.Element)):
            if "dropdown" not in box["classes"] or not isinstance(box, nodes.Admonition):
                continue
            if isinstance(box, nodes.admonition | solution_node):
                title, *body = box.children
                heading = summary("", "", *title.children)
            elif type(box).__module__ == nodes.__name__:  # note, hint and their like
                heading, body = summary("", box.tagname.capitalize()), box.children
            else:
                continue
            box.replace_self(details("", heading, *body, classes=["admonition"]))


def setup(app: Sphinx) -> None:
    app.add_directive_to_domain("prf", "proof", Proof, override=True)
    app.add_node(details, html=(open_tag, close_tag))
    app.add_node(summary, html=(open_tag, close_tag))
    app.add_post_transform(TidyBoxes)
