"""Which figures stand where the text has them, and which move on to the next page.

Typst floats a figure to an edge of the page even if it would fit in its place, at times above
the heading of its section. So a chapter is set on trial, to see which of its figures fit.
"""

from collections.abc import Mapping
from pathlib import Path

from coursebuild.outputs import write_whole
from coursebuild.printing.typeset import PrintError, find_marks, typesetter

_TRIALS = 4


def place_figures(
    source: str, folder: Path, name: str, data: Mapping[str, object], stamp: str
) -> None:
    """Write the page's Typst ``source`` into ``folder``, with the places of its figures settled.

    Once they are, the file's first line is ``stamp``.
    """
    imports, body = source.split("\n", 1)

    def write(comment: str, fitting: set[int]) -> None:
        # Typst remembers the paragraphs that it has set for as long as their file keeps its name
        # and its syntax tree. So the numbers are one string, and the trial is the file itself.
        numbers = f'#let movable = movable.with(fitting: "{sorted(fitting)}")'
        write_whole(folder / f"{name}.typ", "\n".join([comment, imports, numbers, body]).encode())

    fitting: set[int] = set()
    for trials_left in reversed(range(_TRIALS if "#movable(" in source else 0)):
        write("// on trial", fitting)
        trial = typesetter(folder, "book.typ", {**data, "body": f"/{name}.typ"})
        try:
            marks = find_marks(trial, "movable")
        except PrintError as error:
            raise PrintError(f"{name}: {error}") from None
        pages = {(number, role): page for number, role, page in marks}
        found = {n for n, _ in pages if pages[n, "place"] == pages[n, "figure"]}
        if found == fitting:
            break
        # In doubt a figure floats, which leaves no gap.
        fitting = found if trials_left else found & fitting
    write(stamp, fitting)
