"""References from a sheet to the book. Sphinx resolves them; it is shown the labels alone."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from coursebuild.sheets.cache import private_folder
from coursebuild.sheets.inline import REFERENCE_ROLES, Role, find_roles
from coursebuild.sheets.source import SheetError, Source, Text

Resolve = Callable[[Role], str]


def references_in(sheet: Source) -> Iterator[tuple[int, Role]]:
    """Each reference in the problems and solutions, with its line."""
    blocks = list(sheet.preamble)
    for problem in sheet.problems:
        blocks += problem.statement
        for part in problem.parts:
            blocks += part.statement + (part.solution or [])
    for block in blocks:
        for role in find_roles(block.source) if isinstance(block, Text) else ():
            if role.name in REFERENCE_ROLES:
                yield block.line + role.offset, role


def references_file(build: Path) -> Path:
    return private_folder(build) / "references.json"


def recorded_references(build: Path) -> dict[str, list[str]]:
    """What the last build of the site wrote down."""
    file = references_file(build)
    return json.loads(file.read_bytes()) if file.exists() else {}


def resolver(sheet: Source, known: dict[str, list[str]], baseurl: str) -> Resolve:
    """Write references as plain Markdown, linked to the site if it has an address."""
    for line, role in references_in(sheet):
        if role.source not in known:
            raise SheetError(sheet.path, line, f"build the book first, to resolve {role.source}")

    def resolve(role: Role) -> str:
        text, address = known[role.source]
        return f"[{text}]({baseurl}{address})" if baseurl and address else text

    return resolve
