"""What ``_config.yml`` and ``_toc.yml`` say about the course."""

import json
import re
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml


class BuildError(ValueError):
    """A failure whose message is all that the user needs to see."""


class LineError(BuildError):
    """A fault in a source, with its file and line."""

    def __init__(self, path: Path, line: object, message: object) -> None:
        super().__init__(path, line, str(message))  # as it is rebuilt when a worker hands it back

    def __str__(self) -> str:
        return "{}:{}: {}".format(*self.args)


@dataclass(frozen=True)
class Course:
    """The course's settings, as plain text; one that is not set is empty."""

    title: str
    term: str
    lecturer: str
    baseurl: str
    public_pack: str = ""  # a copy of the course pack on GitHub, as OWNER/NAME/BRANCH

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, [self.title, self.lecturer, self.term]))


@dataclass(frozen=True)
class Page:
    """A page of the book. ``name`` is its path without a suffix, as in ``_toc.yml``.

    A chapter has a ``number``, and a sheet that goes with a chapter ``follows`` that number.
    """

    name: str
    part: str = ""
    number: int | None = None
    follows: int | None = None

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def is_sheet(self) -> bool:
        return self.name.startswith(("sheets/", "exams/"))

    @property
    def is_exam(self) -> bool:
        """A mock exam: a sheet that is handed out on paper only."""
        return self.name.startswith("exams/")

    @property
    def filename(self) -> str:
        """The stem of its downloads. A number in it is the one that the book gives it today."""
        number = self.follows or self.number
        place = r"(?<=-)\d\d?$" if self.is_sheet else r"^\d\d?(?=-)"
        if not number:
            return self.stem
        return re.sub(place, lambda old: str(number).zfill(len(old[0])), self.stem)

    @property
    def downloads(self) -> list[str]:
        """The files that students get of this page, relative to the build folder."""
        if self.is_exam:
            return [f"handouts/{self.filename}.pdf"]
        if self.is_sheet:
            return [f"handouts/{self.filename}.pdf", f"handouts/{self.filename}.ipynb"]
        return [f"notebooks/{self.filename}.ipynb"] if self.number is not None else []


@cache
def _parse(text: str) -> Any:
    """A build asks for the contents, and so for each sheet's front matter, dozens of times."""
    return yaml.load(text, yaml.BaseLoader)


def read_yaml(path: Path) -> dict[str, Any]:
    """The mapping in a YAML file, with every value as typed: ``term: 2027.10`` stays text."""
    try:
        content = deepcopy(_parse(path.read_text("utf-8-sig")))
    except yaml.YAMLError as error:
        advice = "Put text in single quotes, and double any inside it: 'O''Neil'."
        raise BuildError(f"Cannot read {path}: {error}\n{advice}") from error
    except (OSError, UnicodeError) as error:
        raise BuildError(f"Cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise BuildError(f"{path} must hold lines of the form 'key: value'.")
    return content


def read_course(root: Path) -> Course:
    """The settings of the course in the folder ``root``."""
    path = root / "_config.yml"
    config = read_yaml(path)
    settings = {key: config.get(key, "") for key in ("title", "term", "author", "public_pack")}
    settings["baseurl"] = (config.get("html") or {}).get("baseurl", "")
    for key, value in settings.items():
        if not isinstance(value, str):
            raise BuildError(f"{path}: {key} must be text, not {value!r}. Put it in quotes.")
    title, term, lecturer, pack, baseurl = settings.values()
    if baseurl and not baseurl.startswith(("https://", "http://")):
        raise BuildError(f"{path}: baseurl must start with https:// or http://, not {baseurl!r}.")
    if pack and not baseurl:
        raise BuildError(f"{path}: public_pack needs a baseurl, from which Colab installs.")
    pack = pack and _repository(path, pack)
    return Course(title, term, lecturer, baseurl and baseurl.rstrip("/") + "/", pack)


def _repository(path: Path, address: str) -> str:
    pattern = r"(?:https://github\.com/)?([\w-]+/[\w.-]+?)(?:\.git|/tree/([\w.-]+))?/?"
    if not (match := re.fullmatch(pattern, address.strip(), re.ASCII)):
        example = "https://github.com/OWNER/NAME, with /tree/BRANCH unless the branch is main"
        raise BuildError(f"{path}: public_pack must be {example}; not {address!r}.")
    return f"{match[1]}/{match[2] or 'main'}"


def reading_order(root: Path) -> list[Page]:
    """All pages, the welcome page first. Chapters are numbered through the numbered parts."""
    path = root / "_toc.yml"
    toc = read_yaml(path)
    number = 0
    try:
        pages = [Page(page_name(toc["root"]))]
        for part in toc["parts"]:
            numbered = part.get("numbered", "false").lower() not in ("false", "0")
            for entry in part.get("chapters", ()):
                if "sections" in entry:
                    raise BuildError(f"{path}: list every page under 'chapters', not 'sections'.")
                number += numbered
                name = page_name(entry["file"])
                pages.append(Page(name, part.get("caption", ""), number if numbered else None))
    except (AttributeError, KeyError, TypeError) as error:
        raise BuildError(
            f"{path} must have a 'root' and 'parts', each with 'chapters' given as '- file: ...'."
        ) from error
    numbers = {page.stem: page.number for page in pages if not page.is_sheet}
    return [
        replace(page, follows=numbers.get(chapter_of(source_file(root, page.name))))
        if page.is_sheet
        else page
        for page in pages
    ]


def page_name(file: str) -> str:
    return file.removesuffix(".md").removesuffix(".ipynb")


def source_file(root: Path, name: str) -> Path:
    """The file of the page called ``name``: Markdown, or else a notebook."""
    markdown, notebook = root / f"{name}.md", root / f"{name}.ipynb"
    return notebook if notebook.is_file() and not markdown.is_file() else markdown


def place_of(file: Path, pattern: str) -> str:
    """``file``, with the line where ``pattern`` first stands, or in a notebook with the cell."""
    text = file.read_text("utf-8-sig", errors="replace")
    if file.suffix == ".ipynb":
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            if re.search(pattern, "".join(cell["source"]), re.IGNORECASE):
                return f"{file}: cell {number}"
    elif match := re.search(pattern, text, re.IGNORECASE):
        return f"{file}:{text.count(chr(10), 0, match.start()) + 1}"
    return str(file)


def front_matter(file: Path) -> dict[str, Any]:
    """The lines between the dashes that open a page, or a notebook's metadata.

    Empty if they cannot be read; whatever reads the page itself then says why.
    """
    try:
        text = file.read_text("utf-8-sig")
        if file.suffix == ".ipynb":
            return dict(json.loads(text)["metadata"])
        head = re.match(r"---\n(.*?)\n---", text, re.DOTALL)
        return dict(_parse(head[1])) if head else {}
    except (OSError, ValueError, TypeError, KeyError, yaml.YAMLError):
        return {}


def chapter_of(sheet: Path) -> str:
    """The stem of the chapter that a sheet says it goes with, if any."""
    return page_name(str(front_matter(sheet).get("chapter", ""))).rpartition("/")[2]


def page_of(file: Path) -> Page:
    """The page that ``file``, in a folder of the course, is or would be."""
    root, name = file.parent.parent, f"{file.parent.name}/{file.stem}"
    pages = reading_order(root) if (root / "_toc.yml").is_file() else []
    return next((page for page in pages if page.name == name), Page(name))


def sheet_title(sheet: Path, title: str) -> str:
    """``title``, with its chapter's number in place of the first number in it."""
    number = page_of(sheet).follows
    return re.sub(r"\d+", str(number), title, count=1) if number else title


def chapters(root: Path) -> list[Page]:
    """The numbered pages, each of which is also a notebook."""
    return [page for page in reading_order(root) if page.number and not page.is_sheet]


def student_files(root: Path) -> list[str]:
    """Every page's downloads. Going by name keeps out whatever else lies in the same folders."""
    return [file for page in reading_order(root) for file in page.downloads]


def find_root(start: Path) -> Path:
    """The nearest folder at or above ``start`` that holds a book."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / "_config.yml").is_file() and (folder / "_toc.yml").is_file():
            return folder
    raise BuildError(f"No _config.yml and _toc.yml in or above {start}. Go to the course's folder.")
