"""``_toc.yml`` alone decides which pages there are. Any other is a draft, and stays private."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from coursebuild.course import page_name
from coursebuild.site.faults import PageError

logger = logging.getLogger(__name__)


def leave_out_drafts(
    app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    """Jupyter Book's ``only_build_toc_files`` would run every page again for each new draft."""
    listed = set(map(page_name, app.config.external_site_map))
    if missing := sorted(listed - env.found_docs):
        toc = Path(app.config.external_toc_path).name
        raise PageError(
            f"{toc} lists {missing[0]}, which is no page in chapters/, sheets/ or exams/."
        )
    drafts = env.found_docs - listed
    if pages := sorted(name for name in drafts if not name.startswith("exams/")):
        print("  left out, since _toc.yml does not list them:", ", ".join(pages))
    for names in (env.found_docs, added, changed):
        names.difference_update(drafts)
    removed.update(drafts & env.all_docs.keys())
    return []


def check_title(app: Sphinx, doctree: nodes.document) -> None:
    """The site would number a second title as a chapter that print and notebooks do not have."""
    titles = [child for child in doctree.children if isinstance(child, nodes.section)]
    if len(titles) != 1:
        message = "a page needs exactly one '# Title', and '##' for its sections"
        logger.warning(message, location=(app.env.docname, titles[1].line if titles else 1))


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", leave_out_drafts, priority=100)
    app.connect("doctree-read", check_title)
