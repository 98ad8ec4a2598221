"""Solved sheets, kept so that the page and the other forms come from one run of the code."""

import functools
import pickle
from dataclasses import replace
from pathlib import Path

from coursebuild.datafiles import digest
from coursebuild.fingerprints import fingerprint, package_digest
from coursebuild.outputs import write_whole
from coursebuild.sheets.model import Sheet
from coursebuild.sheets.source import read_sheet

_loaded_package = functools.cache(package_digest)


def private_folder(build: Path) -> Path:
    """Beside the site, not in it: it holds solutions."""
    return build / ".sheets"


def code_key(path: Path, seed: int) -> str:
    """Changes whenever the solved sheet might, unless through a data file."""
    source = replace(read_sheet(path), path=Path(path.name))
    return fingerprint(source, seed, _loaded_package())


def sheet_key(path: Path, seed: int, build: Path) -> str:
    """Changes whenever the solved sheet might."""
    return code_key(path, seed) + _data_key(path, solved_sheet(path, seed, build))


def solved_sheet(path: Path, seed: int, build: Path) -> Sheet:
    file = private_folder(build) / f"{path.parent.name}.{path.stem}.{seed}.pickle"
    code = code_key(path, seed).encode()
    if file.exists() and (stored := file.read_bytes()).startswith(code):
        data, sheet = pickle.loads(stored.removeprefix(code))
        if data == _data_key(path, sheet):
            return sheet
    from coursebuild.sheets.solve import solve  # and so matplotlib, which an update seldom needs

    sheet = solve(read_sheet(path), seed)
    write_whole(file, code + pickle.dumps((_data_key(path, sheet), sheet)))
    return sheet


def _data_key(path: Path, sheet: Sheet) -> str:
    return digest(path.parent.parent, sheet.reads)
