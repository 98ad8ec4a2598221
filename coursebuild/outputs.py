"""Write generated files without publishing a solution or losing what someone has edited."""

import itertools
import json
import os
import shutil
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from coursebuild.course import BuildError

# Folders of the course whose contents reach students: in the site, the wheel or the course pack.
PUBLISHED = ("_static", "lecturekit", "_build/html", "_build/handouts", "_build/notebooks")


def refuse_published(root: Path, out: Path) -> None:
    """Raise unless ``out`` is a safe place for solutions."""
    for name in PUBLISHED:
        if out.resolve().is_relative_to((root / name).resolve()):
            raise BuildError(f"{root / name} is published, and cannot take the solutions.")


def write_whole(file: Path, content: bytes) -> None:
    """Write so that an interrupted build leaves the old file or the new one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{file.name}.{os.getpid()}.part")
    partial.write_bytes(content)
    partial.replace(file)


class Outputs:
    """Files in ``folder``, each made from inputs that a key stands for.

    The file ``ledger`` there remembers what was written, to skip what is current. A file that
    someone has edited moves to the course's ``classroom/edited/``, which no command empties.
    """

    def __init__(self, root: Path, folder: Path, ledger: str) -> None:
        self.folder, self.ledger = folder, folder / ledger
        self.refuge = root / "classroom" / "edited"
        self.written: dict[str, list[str]] = {}  # name: key of the inputs, digest of the file
        if self.ledger.exists():
            self.written = json.loads(self.ledger.read_text("utf-8"))

    def is_current(self, name: str, key: str) -> bool:
        return self.written.get(name) == [key, self._digest(name)]

    def write(self, name: str, content: bytes, key: str = "") -> None:
        digest = sha256(content).hexdigest()
        if self._digest(name) != digest:
            self._clear(name)
            write_whole(self.folder / name, content)
        self.written[name] = [key, digest]
        self._save()

    def keep_only(self, names: Iterable[str]) -> None:
        """Remove all else that was once written here."""
        for name in self.written.keys() - names:
            self._clear(name)
            del self.written[name]
            self._save()

    def _digest(self, name: str) -> str:
        file = self.folder / name
        return sha256(file.read_bytes()).hexdigest() if file.exists() else ""

    def _save(self) -> None:
        write_whole(self.ledger, json.dumps(self.written, indent=1, sort_keys=True).encode())

    def _clear(self, name: str) -> None:
        file = self.folder / name
        if self._digest(name) in ["", *self.written.get(name, [])[1:]]:
            file.unlink(missing_ok=True)
            return
        self.refuge.mkdir(parents=True, exist_ok=True)
        places = (self.refuge / f"{file.stem}-{n}{file.suffix}" for n in itertools.count(1))
        place = next(place for place in places if not place.exists())
        shutil.move(file, place)
        print(f"{file} had been edited; that version is now {place}")
