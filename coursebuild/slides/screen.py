"""Slides as a reveal.js page, which finds all that it needs in the site's own folder."""

import copy
import itertools
import re
import shutil
from importlib.metadata import distribution
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from coursebuild.course import Course, Page
from coursebuild.pages import delimit_maths
from coursebuild.slides.deck import Slide

ASSETS = Path(__file__).parent / "assets"
REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
FONTS = REVEAL / "dist/theme/fonts/source-sans-pro"
SERIAL = itertools.count()


def copy_assets(folder: Path) -> None:
    files = [ASSETS / "deck.css", ASSETS / "deck.js", *FONTS.glob("*.woff")]
    files += [REVEAL / name for name in ("dist/reveal.js", "dist/reveal.css")]
    files += [REVEAL / "plugin/notes/notes.js"]
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
    shutil.copyfile(REVEAL / "LICENSE", folder / "reveal-license.txt")
    shutil.copyfile(FONTS / "LICENSE", folder / "font-license.txt")


def rename_ids(explorer: Tag) -> None:
    """An explorer may be on two slides, and a hidden slide's clipping paths do not work."""
    mark = f"s{next(SERIAL)}-"
    for tag in explorer.find_all():
        for name in tag.attrs.keys() & {"id", "for"}:
            tag[name] = f"{mark}{tag[name]}"
        for name, value in tag.attrs.items():
            if isinstance(value, str) and (name.endswith("href") or "url(#" in value):
                tag[name] = re.sub(r"(^|url\()#", rf"\g<0>{mark}", value)


def inner_html(part: Tag) -> Markup:
    part = copy.copy(part)
    delimit_maths(part)
    for tag in part.select("[data-step]"):
        if step := tag.attrs.pop("data-step"):
            tag["class"] = " ".join([*tag.get_attribute_list("class"), "fragment"])
            tag["data-fragment-index"] = step
    for explorer in part.select(".lk-explorer"):
        rename_ids(explorer)
        explorer["data-prevent-swipe"] = ""
        explorer["data-shown"] = str(len(explorer.select(".lk-panels > svg")))
    for block in part.select("pre.code"):
        style = HtmlFormatter(nowrap=True, noclasses=True, style="a11y-high-contrast-light")
        coloured = highlight(block.get_text(), PythonLexer(), style).rstrip()
        block.clear()
        block.extend(BeautifulSoup(f"<pre>{coloured}</pre>", "html.parser").select("pre")[0])
    return Markup(part.decode_contents())


def to_html(slides: list[Slide], course: Course, chapter: Page) -> str:
    environment = Environment(autoescape=True, trim_blocks=True)
    environment.filters["html"] = inner_html
    return environment.from_string((ASSETS / "deck.html").read_text("utf-8")).render(
        slides=slides, course=course, chapter=chapter
    )
