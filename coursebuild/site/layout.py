"""What surrounds a page's text: the course's name, links to downloads, scripts and styles."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import escape
from sphinx.application import Sphinx
from sphinx.config import Config

from coursebuild.course import read_course, reading_order
from coursebuild.fingerprints import PACKAGE

HERE = Path(__file__).parent
EXPLORER_ASSETS = PACKAGE / "explore" / "assets"
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"


def configure(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    course = read_course(root)
    config.html_title = course.title
    config.templates_path = [*config.templates_path, str(HERE / "templates")]
    config.html_context = {**config.html_context, "course": course, "default_mode": "auto"}
    if config.lecturekit_downloads:
        downloads = {page.name: page.downloads for page in reading_order(root)}
        config.html_context["downloads"] = downloads
        config.html_context["decks"] = {
            f"chapters/{deck.stem}": f"slides/{deck.stem}" for deck in root.glob("slides/*.md")
        }

    mathjax = Path(str(distribution("sphinx-mathjax-offline").locate_file(MATHJAX)))
    assets = [mathjax, EXPLORER_ASSETS / "player.js", EXPLORER_ASSETS / "explorer.css"]
    config.html_static_path = [*config.html_static_path, *map(str, assets)]
    config.mathjax_path = mathjax.name


def complete_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    # The theme's search page uses the title as it comes, and the other pages escape it.
    context["docstitle"] = escape(app.config.html_title)
    if "lk-explorer" in context.get("body", ""):
        app.add_js_file("player.js", loading_method="defer")
        app.add_css_file("explorer.css")
    if values := app.env.metadata.get(page, {}).get("values"):  # which a deck may repeat
        listed = htmlsafe_json_dumps(values)
        context["body"] += f'<script type="application/json" class="lk-values">{listed!s}</script>'


def setup(app: Sphinx) -> None:
    app.add_config_value("lecturekit_downloads", False, "html")
    # Jupyter Book sets this even without the extension that defines it.
    app.add_config_value("comments_config", {}, "")
    app.connect("config-inited", configure)
    app.connect("html-page-context", complete_page)
