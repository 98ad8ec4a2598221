"""The chapters as plain notebooks, made from their built pages."""

import ast
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from bs4 import Tag
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursebuild.course import Course, Page, chapters, read_course
from coursebuild.fingerprints import code_digest
from coursebuild.markdown import to_markdown
from coursebuild.outputs import Outputs
from coursebuild.pages import detach_from_site, new_tag, page_digest, read_article
from coursebuild.runs import chapter_data
from coursebuild.starter import FOLDED, read_starter

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
CELL_STARTS = {"h2", "h3", "box"}
HOW_TO_RUN = (
    "Run all cells to draw the figures and start the sliders. "
    "If lecturekit is missing, the course pack's README says how to install it. "
    "Numbers in the text are the book's, and stay as they are when you change the code."
)


def by_surname(work: str) -> tuple[str, str]:
    """Sorts a reference by its first author's last name."""
    author = re.split(r",| and |(?<=\w\w)\.", work)[0]
    return author.rpartition(" ")[2].casefold(), work


def add_references(article: Tag) -> None:
    """List the works cited, since the notebook travels without the bibliography."""
    cited = {str(link["title"]) for link in article.select(".bibtex-citation a[title]")}
    if cited and not article.select_one(".citation"):
        works = new_tag("ul")
        works.extend([new_tag("li", work) for work in sorted(cited, key=by_surname)])
        article.extend([new_tag("h2", "References"), works])


def fold_code(article: Tag) -> None:
    """In a folded box code becomes text, since a cell that ran would show the answer."""
    for cell in article.select("[data-folded] .cell"):
        for drawing in cell.select(".outputs img, .lk-explorer"):
            drawing.replace_with(new_tag("p", "Copy this code into a cell to see the figure."))
        for style in cell.select("style"):
            style.extract()
        for output in cell.select("pre.output"):
            output.insert_before(new_tag("p", "Output:"))  # JupyterLab sets it flush with the code
        cell.unwrap()


def code_of(cell: Tag) -> str:
    """The cell's code. As in the book, a plotting call at its end shows no ``<Axes: ...>``."""
    code = "".join(block.get_text() for block in cell.select(":scope > pre.code"))
    if not cell.select_one(".outputs img"):
        return code
    try:
        last = ast.parse(code).body[-1]
    except SyntaxError:  # IPython's own syntax
        return code
    shows_more = cell.select_one(".outputs :is(pre, table, .equation)")
    if shows_more or not (isinstance(last, ast.Expr) and isinstance(last.value, ast.Call)):
        return code
    lines = code.encode().splitlines()  # columns count bytes
    row, column = (last.end_lineno or 0) - 1, last.end_col_offset
    lines[row] = lines[row][:column] + b";" + lines[row][column:].removeprefix(b";")
    return b"\n".join(lines).decode()


def code_cell(cell: Tag) -> nbformat.NotebookNode:
    """Code that the page folds or hides is folded here too, in JupyterLab, VS Code and Colab."""
    return new_code_cell(code_of(cell), metadata={} if cell["data-input"] == "shown" else FOLDED)


def blocks(parent: Tag) -> Iterator[Tag]:
    """Code cells and the blocks of prose between them, in reading order."""
    for child in parent.find_all(recursive=False):
        if "cell" in child.get_attribute_list("class"):
            yield child
            yield from child.select("figcaption")
        elif child.name == "section" or child.select_one(".cell"):
            if title := child.select_one(":scope > .box-title"):
                title.wrap(new_tag("p"))
                title.name = "strong"
            yield from blocks(child)
        else:
            yield child


def to_notebook(path: Path, course: Course, name: str) -> nbformat.NotebookNode:
    """The notebook of the page ``name``, which was built as ``path``."""
    article = read_article(path)
    for drawing in article.select(".lk-explorer"):
        drawing.clear()
    add_references(article)
    detach_from_site(article, course.baseurl and f"{course.baseurl}{name}.html", path.parent)
    fold_code(article)
    article.select("h1")[0].insert_after(new_tag("p", course.byline), new_tag("p", HOW_TO_RUN))

    # Prose is cut at headings and boxes, so that a reader can add a cell where they need one.
    runs: list[nbformat.NotebookNode | list[Tag]] = []
    for block in list(blocks(article)):
        classes = block.get_attribute_list("class")
        if "cell" in classes:
            runs.append(code_cell(block))
        elif runs and isinstance(runs[-1], list) and not {block.name, *classes} & CELL_STARTS:
            runs[-1].append(block)
        else:
            runs.append([block])
    prose = iter(to_markdown([run for run in runs if isinstance(run, list)]))
    cells = [new_markdown_cell(next(prose)) if isinstance(run, list) else run for run in runs]
    cells = [cell for cell in cells if cell.source]
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
    return new_notebook(cells=cells, metadata=METADATA)


def export_notebooks(root: Path, build: Path, only: list[Page] | None = None) -> None:
    """Fill ``build / "notebooks"`` from the site, converting only pages that have changed."""
    course, outputs = read_course(root), Outputs(root, build, ".notebooks.json")
    pages = {page.downloads[0]: page for page in (chapters(root) if only is None else only)}
    reads = {name: chapter_data(root, build, page) for name, page in pages.items()}
    data = {
        posixpath.normpath(f"notebooks/{name}"): file
        for files in reads.values()
        for name, file in files.items()
    }
    starter = read_starter(root)
    code = ("notebooks.py", "markdown.py", "pages.py", "pandoc.py", "starter.py")
    settings = f"{code_digest(*code, libraries=('pypandoc_binary',))} {course} {starter}"
    outputs.keep_only([*pages, *data])
    for name, file in data.items():
        outputs.write(name, file.read_bytes())
    for name, page in pages.items():
        path = build / "html" / f"{page.name}.html"
        key = page_digest(path, f"{settings} {list(reads[name])}")
        if not outputs.is_current(name, key):
            notebook = to_notebook(path, course, page.name)
            starter.equip(notebook, "notebooks", reads[name])
            outputs.write(name, nbformat.writes(notebook).encode(), key)
