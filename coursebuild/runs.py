"""The record of a page's run: what its code gave, and which files it read.

While the code, its data and the package stay the same, the record answers in the kernel's place.
"""

import json
import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode, from_dict

from coursebuild import datafiles
from coursebuild.course import BuildError, Page
from coursebuild.fingerprints import fingerprint
from coursebuild.kernel import FILES
from coursebuild.outputs import write_whole

Question = int | str  # the outputs of the cell with this index, or the value of this expression
Kernel = Callable[[Question], list[NotebookNode]]
EVAL = re.compile(r"\{eval\}`([^`]+)`")
_PRIVATE = re.compile(r"sheets/.*\.md|(exams|classroom|_build)/.*")


@dataclass
class Record:
    key: str = ""
    read: list[str] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    data: str = datafiles.digest(Path(), [])
    answers: list[tuple[Question, list[NotebookNode]]] = field(default_factory=list)

    def digest_data(self, root: Path) -> str:
        return datafiles.digest(root, [*self.read, *self.listed])


def record_file(doctrees: Path, page: str) -> Path:
    return doctrees / "runs" / f"{page}.json"


def read_record(file: Path) -> Record:
    """All but the answers, which are long, and stand on the second line."""
    if not file.is_file():
        return Record()
    with file.open(encoding="utf-8") as lines:
        return Record(**json.loads(lines.readline()))


def chapter_data(root: Path, build: Path, page: Page) -> dict[str, Path]:
    """The files that the chapter's code read, by their paths as seen from its notebook."""
    folder = f"{PurePosixPath(page.name).parent}/"
    return {
        name.removeprefix(folder) if name.startswith(folder) else f"../{name}": root / name
        for name in read_record(record_file(build / ".doctrees", page.name)).read
    }


class Run:
    """Answers a page's questions from the record in ``file``, and else from its kernel."""

    def __init__(
        self, root: Path, file: Path, page: NotebookNode, tools: str, announce: Callable[[], None]
    ) -> None:
        self.root, self.file, self.announce = root, file, announce
        steps = [
            [cell.source, cell.metadata.get("tags"), EVAL.findall(str(cell.metadata))]
            if cell.cell_type == "code"
            else EVAL.findall(cell.source)
            for cell in page.cells
        ]
        self.code = "\n".join(cell.source for cell in page.cells if cell.cell_type == "code")
        self.key = fingerprint(tools, steps)
        self.answers: list[tuple[Question, list[NotebookNode]]] = []
        self.recorded: list[tuple[Question, list[NotebookNode]]] = []
        self.live = False
        record = read_record(file)
        if record.key == self.key and record.data == record.digest_data(root):
            self.recorded = from_dict(json.loads(file.read_bytes().partition(b"\n")[2]))
        if not self.code:
            file.unlink(missing_ok=True)

    def answer(self, question: Question, kernel: Kernel) -> list[NotebookNode]:
        if not self.live and self.recorded and self.recorded[0][0] == question:
            outputs = self.recorded.pop(0)[1]
        else:
            if not self.live:  # the kernel must first catch up with what the record answered
                self.announce()
                self.answers = [(asked, kernel(asked)) for asked, _ in self.answers]
                self.live = True
            outputs = kernel(question)
        self.answers.append((question, outputs))
        return deepcopy(outputs)

    def save(self, kernel: Kernel, *, replayable: bool) -> None:
        """Keep the run, unless it read a file that students must not or cannot get."""
        read, listed, outside = json.loads(kernel(f"{FILES}()")[0].data["text/plain"])
        for name in filter(_PRIVATE.fullmatch, read):
            raise BuildError(f"the code reads {name}, which is private and cannot go to students")
        for path in [self.root, *map(Path, outside)]:
            ending = rf"""['"/\\]{re.escape(path.name)}['"]"""
            if f"{path.as_posix()}/" in self.code or (path.suffix and re.search(ending, self.code)):
                raise BuildError(
                    f"the code names {path}, which students do not have. "
                    "Put the data beside the chapter, and read them by a relative path"
                )
        # What went wrong may lie outside the key, such as a missing library, so it is tried again.
        went_wrong = any(
            output.get("output_type") == "error" or output.get("name") == "stderr"
            for _, outputs in self.answers
            for output in outputs
        )
        record = Record(self.key if replayable and not went_wrong else "", read, listed)
        record.data = record.digest_data(self.root)
        write_whole(self.file, f"{json.dumps(asdict(record))}\n{json.dumps(self.answers)}".encode())
