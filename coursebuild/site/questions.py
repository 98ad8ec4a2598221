"""``{question}``: a concept question, with one right option and an explanation for each."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec
from sphinx.writers.html5 import HTML5Translator

from coursebuild.site.boxes import details, summary

logger = logging.getLogger(__name__)
RIGHT, WRONG = ("[x] ", "[X] "), "[ ] "
MOST_OPTIONS = 6


class Malformed(Exception):
    """What is wrong with a question, and the option at fault if there is one."""

    def __init__(self, message: str, node: nodes.Node | None = None) -> None:
        super().__init__(message)
        self.node = node


class question(nodes.admonition):
    """A box that Sphinx numbers by chapter."""


def to_option(item: nodes.Node) -> nodes.list_item:
    """An option that unfolds its explanation when it is picked."""
    text, *rest = item.children or [nodes.paragraph()]
    start = text.children[0] if isinstance(text, nodes.paragraph) and text.children else None
    if not isinstance(start, nodes.Text) or not start.startswith((*RIGHT, WRONG)):
        raise Malformed("an option is '- [ ] text', or '- [x] text' for the right one", item)
    if len(rest) != 1 or not isinstance(rest[0], nodes.block_quote) or not rest[0].astext():
        raise Malformed("each option needs one explanation below it, as '  > text'", item)
    right = start.startswith(RIGHT)
    why = nodes.container("", *rest[0].children, classes=["lk-why"])
    if not isinstance(why[0], nodes.paragraph):
        why.insert(0, nodes.paragraph())
    verdict = nodes.strong("", "Right." if right else "No.", classes=["lk-verdict"])
    next(why.findall(nodes.paragraph)).insert(0, [verdict, nodes.Text(" ")])
    words = nodes.inline("", start[len(WRONG) :], *text.children[1:])
    # An option that is only a formula has no name for some screen readers.
    fold = details("", summary("", "", words, title="Choose this answer"), why)
    return nodes.list_item("", fold, classes=["lk-right" if right else "lk-wrong"])


class Question(SphinxDirective):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {"label": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        try:
            return [self.box()]
        except Malformed as fault:
            logger.warning("question: %s", fault, location=fault.node or self.get_location())
            return []

    def box(self) -> question:
        if "label" not in self.options:
            raise Malformed("it needs a label, as ':label: q-something'")
        box = question(classes=["lk-question"])
        self.set_source_info(box)
        self.state.nested_parse(self.content, self.content_offset, box)
        if len(box) < 2 or not isinstance(items := box.pop(), nodes.bullet_list):
            raise Malformed("it must have some text, and end with its list of options")
        options = [to_option(item) for item in items]
        if not 2 <= len(options) <= MOST_OPTIONS:
            raise Malformed(f"it needs 2 to {MOST_OPTIONS} options, not {len(options)}")
        if (marked := sum("lk-right" in option["classes"] for option in options)) != 1:
            raise Malformed(f"exactly one option must be marked '[x]', not {marked}")
        box += nodes.enumerated_list("", *options, enumtype="upperalpha", classes=["lk-options"])

        name = f"({self.arguments[0]})" if self.arguments else ""
        box.insert(0, nodes.title(name, "", *self.state.inline_text(name, self.lineno)[0]))
        self.options["name"] = self.options["label"]
        self.add_name(box)
        return box


def open_box(translator: HTML5Translator, node: question) -> None:
    translator.visit_admonition(node)


def close_box(translator: HTML5Translator, node: question) -> None:
    translator.depart_admonition(node)


def name_numbers(app: Sphinx, config: Config) -> None:
    config.numfig_format = {"question": "Question %s", **config.numfig_format}


def setup(app: Sphinx) -> None:
    app.add_directive("question", Question)
    app.add_enumerable_node(question, "question", lambda _: "question", html=(open_box, close_box))
    app.connect("config-inited", name_numbers)
