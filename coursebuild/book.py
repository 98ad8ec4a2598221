"""The whole build, step by step."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from coursebuild.moodle.bank import build_bank
from coursebuild.notebooks import export_notebooks
from coursebuild.pack import build_pack
from coursebuild.printing.book import build_book
from coursebuild.sheets.build import build_sheets
from coursebuild.slides.build import build_slides
from coursebuild.website import WORKERS, build_site, preview_pages

# The first step runs alone, and so does the last. The others run side by side, the longest first.
STEPS: dict[str, Callable[[Path, Path], object]] = {
    "Site": build_site,
    "Book as PDF": build_book,
    "Moodle bank": build_bank,
    "Slides": build_slides,
    "Exercise sheets": build_sheets,
    "Notebooks": export_notebooks,
    "Course pack": build_pack,
}


def run_step(name: str, root: Path, build: Path) -> str:
    start = time.perf_counter()
    STEPS[name](root, build)
    return f"{name}: done in {time.perf_counter() - start:.1f} s"


def preview_all(root: Path, files: Sequence[Path], out: Path) -> list[Path]:
    """Make every form of these chapters alone, in ``out``, to find what the whole build would."""
    pages = preview_pages(root, files, out)
    export_notebooks(root, out, [page for page in pages if page.downloads])
    return [*(out / "html" / f"{page.name}.html" for page in pages), build_book(root, out, pages)]


def build_all(root: Path, build: Path, report: Callable[[str], None]) -> None:
    """Make every form of the course in ``root``, in ``build``, and ``report`` the progress."""
    first, *others, last = STEPS
    report(run_step(first, root, build))
    with ProcessPoolExecutor(WORKERS) as pool:
        for step in as_completed([pool.submit(run_step, name, root, build) for name in others]):
            report(step.result())
    report(run_step(last, root, build))
