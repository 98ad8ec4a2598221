"""Every label names one thing in the whole book."""

from pathlib import PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx_proof.directive import ElementDirective
from sphinx_proof.proof_type import PROOF_TYPES

logger = logging.getLogger(__name__)


class Statement(ElementDirective):
    """A theorem or the like. sphinx-proof's own labels for unlabelled ones clash between pages."""

    def run(self) -> list[nodes.Node]:
        page, number = PurePosixPath(self.env.docname).name, self.env.new_serialno("statement")
        self.options.setdefault("label", f"statement-{page}-{number}")
        return super().run()


def note_labels(app: Sphinx, doctree: nodes.document) -> None:
    env, page = app.env, app.env.docname
    proofs = getattr(env, "proof_list", {})
    env.metadata[page]["labels"] = [
        *(name for name, place in env.domaindata["std"]["anonlabels"].items() if place[0] == page),
        *(name for name, place in env.domaindata["math"]["objects"].items() if place[0] == page),
        *(name for name, place in proofs.items() if place["docname"] == page),
    ]


def check_labels(app: Sphinx, env: BuildEnvironment) -> None:
    """Sphinx checks this as it reads, and so misses two pages that are read at the same time."""
    owners: dict[str, str] = {}
    for page in sorted(env.found_docs):
        for label in env.metadata[page].get("labels", []):
            if owners.setdefault(label, page) != page:
                other = env.doc2path(owners[label])
                logger.warning("label %r is also used in %s", label, other, location=page)


def setup(app: Sphinx) -> None:
    for kind in PROOF_TYPES:
        app.add_directive_to_domain("prf", kind, Statement, override=True)
    app.connect("doctree-read", note_labels, priority=900)
    # Before the ledger of clean pages is written, so that both pages are read again.
    app.connect("env-check-consistency", check_labels, priority=50)
