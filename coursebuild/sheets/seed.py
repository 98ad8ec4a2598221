"""The seed that the site and the hand-outs share. It is kept with the sources, not in _build."""

from pathlib import Path

from coursebuild.sheets.source import SheetError

DEFAULT_SEED, SEED_FILE = 1, "sheets/seed.txt"


def read_seed(root: Path) -> int:
    file = root / SEED_FILE
    if not file.exists():
        return DEFAULT_SEED
    try:
        return int(file.read_text(encoding="utf-8-sig"))
    except ValueError:
        raise SheetError(file, 1, "this file must hold one whole number, the seed") from None
