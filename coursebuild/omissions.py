"""Pages that ``_toc.yml`` leaves out: which may be, and what others can still say of them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from coursebuild.course import (
    BuildError,
    Page,
    chapter_of,
    front_matter,
    page_name,
    place_of,
    reading_order,
    source_file,
)

# These pages are never run, so their labels are found in the text.
_MARKUP = re.compile(
    r"^[ >]*(?:[`:]{3,}\{(?:prf:)?(?P<opens>[\w-]+)\}"
    r"|\((?P<target>[^\s()]+)\)=(?:\s*(?P<title># ))?"
    r"|(?::label|:name|label|name): *(?P<option>\S+)"
    r"|.*\$\$ *\((?P<equation>[^\s()]+)\))",
    re.MULTILINE,
)
_KINDS = {"code-cell": "figure", "math": "equation", "admonition": "note", "list-table": "table"}


@dataclass(frozen=True)
class Omitted:
    """Something in a page that is left out. ``kind`` is empty for the page itself."""

    page: str
    title: str
    kind: str

    @property
    def words(self) -> str:
        page = f"the omitted {self.page.partition('/')[0].removesuffix('s')}"
        article = "an" if self.kind.startswith(tuple("aeio")) else "a"
        return f"{article} {self.kind} in " * bool(self.kind) + f"{page} “{self.title}”"


def text_of(file: Path) -> str:
    """A page's Markdown, without its front matter."""
    text = file.read_text("utf-8-sig", errors="replace")
    if file.suffix != ".ipynb":
        return re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.DOTALL)
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
    except (ValueError, KeyError, TypeError):
        return ""
    return "\n\n".join("".join(cell["source"]) for cell in cells)


def labels_in(root: Path, name: str) -> dict[str, Omitted]:
    """What a reference can point to in the page called ``name``, the page itself included."""
    text = text_of(source_file(root, name))
    heading = re.search(r"^# (?:Sheet \d+: )?(.+)", text, re.MULTILINE)
    title, kinds, directive = heading[1].strip() if heading else name, {name: ""}, ""
    for match in _MARKUP.finditer(text):
        directive = match["opens"] or directive
        if match["target"]:
            kinds[match["target"]] = "" if match["title"] else "section"
        elif match["option"]:
            kinds[match["option"]] = _KINDS.get(directive, directive.removesuffix("-start"))
        elif match["equation"]:
            kinds[match["equation"]] = "equation"
    return {label.lower(): Omitted(name, title, kind) for label, kind in kinds.items()}


def pages_on_disk(root: Path) -> list[str]:
    files = [*root.glob("chapters/[!.]*.md"), *root.glob("chapters/[!.]*.ipynb")]
    files += [*root.glob("sheets/[!.]*.md"), *root.glob("exams/[!.]*.md")]
    return sorted({page_name(file.relative_to(root).as_posix()) for file in files})


def omitted_labels(root: Path, listed: set[str] | None = None) -> dict[str, Omitted]:
    """By lower-case label or page name, what exists only in pages that are not ``listed``."""
    listed = listed or {page.name for page in reading_order(root)}
    found = {name: labels_in(root, name) for name in pages_on_disk(root)}
    kept = {label for name in listed & found.keys() for label in found[name]}
    return {
        label: thing
        for labels in found.values()
        for label, thing in labels.items()
        if label not in kept
    }


def all_labels(root: Path) -> dict[str, Omitted]:
    """By lower-case label or page name, what exists in any page, listed or not."""
    return dict(item for name in pages_on_disk(root) for item in labels_in(root, name).items())


def check_contents(root: Path) -> None:
    """Raise if ``_toc.yml`` leaves out a prerequisite, or gives two downloads one name."""
    pages = reading_order(root)
    check_prerequisites(root, pages)
    owners: dict[str, str] = {}
    for page in pages:
        for file in page.downloads:
            if owners.setdefault(file, page.name) != page.name:
                raise BuildError(f"{owners[file]} and {page.name} both become {file}. Rename one.")


def check_prerequisites(root: Path, pages: list[Page]) -> None:
    """Raise if a page builds on a chapter that is left out, or on one that does not exist."""
    listed, faults = {page.name for page in [*reading_order(root), *pages]}, []
    for page in pages:
        file = source_file(root, page.name)
        given = front_matter(file).get("builds_on") or []
        needs = [*([given] if isinstance(given, str) else given), chapter_of(file)]
        for need in filter(None, needs):
            name = "chapters/" + page_name(str(need)).rpartition("/")[2]
            if not source_file(root, name).is_file():
                fault = "which is no file in chapters/"
            elif name not in listed:
                fault = "which _toc.yml leaves out. List both or neither"
            else:
                continue
            place = place_of(file, re.escape(str(need)))
            faults.append(f"{place}: {page.name} builds on {name}, {fault}.")
    if faults:
        raise BuildError("\n".join(faults))
