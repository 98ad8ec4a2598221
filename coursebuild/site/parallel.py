"""What it takes for Sphinx to run several pages at once, each in a process of its own."""

from itertools import chain
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.parallel import make_chunks, parallel_available
from sphinx_proof.domain import ProofDomain

from coursebuild.patches import number_chapters_in_parallel, use_socket_files


class MergingProofDomain(ProofDomain):
    def merge_domaindata(self, *arguments: object) -> None:
        """Sphinx insists on this method; sphinx-proof merges its labels elsewhere."""


def share_out(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Sphinx hands each process a run of this list; deal the longest pages evenly among them."""
    pages.sort(key=lambda page: Path(env.doc2path(page)).stat().st_size, reverse=True)
    first_round = sum(map(len, make_chunks(pages, app.parallel)[: app.parallel]))
    hands = [pages[start : first_round : app.parallel] for start in range(app.parallel)]
    pages[:first_round] = chain.from_iterable(hands)


def setup(app: Sphinx) -> None:
    if app.parallel > 1 and parallel_available:
        use_socket_files()
        app.connect("env-before-read-docs", share_out)
    app.add_domain(MergingProofDomain, override=True)
    number_chapters_in_parallel(app)
