"""Which pages are read again, so that no old number stays and no fault is forgotten.

Sphinx alone goes by the age of a page's file. It misses a change in the package or in a data file
and an edit made while the page was running, and it reports a warning only in the build that reads
the page.
"""

import logging
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from coursebuild.course import reading_order
from coursebuild.fingerprints import fingerprint, package_digest
from coursebuild.runs import read_record, record_file


class Ledger(logging.Handler):
    """For each page that was read without a warning, a file with a fingerprint of its inputs.

    The file goes before the page is read and returns once Sphinx has saved what it read. So
    wherever a build stops, the next one reads the page again.
    """

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.root, self.doctrees = Path(app.srcdir), Path(app.doctreedir)
        self.folder = self.doctrees / "clean"
        self.package = package_digest()
        # Their entries drop out with the chapters that they are about.
        pages = reading_order(self.root)
        self.unnumbered = {page.name for page in pages if not (page.number or page.is_sheet)}
        self.reading: dict[str, str] = {}
        self.faulty: set[str] = set()
        self.warned = False

    def inputs(self, env: BuildEnvironment, page: str) -> str:
        source = Path(env.doc2path(page)).read_bytes()
        omitted = list(env.config.lecturekit_omitted) if page in self.unnumbered else []
        return fingerprint(self.package, omitted, source)

    def is_current(self, env: BuildEnvironment, page: str) -> bool:
        stamp, record = self.folder / page, read_record(record_file(self.doctrees, page))
        return (
            stamp.is_file()
            and stamp.read_text("ascii") == self.inputs(env, page)
            and record.data == record.digest_data(self.root)
        )

    def outdated(self, app: Sphinx, env: BuildEnvironment, *changes: object) -> list[str]:
        return [page for page in env.found_docs if not self.is_current(env, page)]

    def start_reading(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        for page in pages:
            (self.folder / page).unlink(missing_ok=True)
            self.reading[page] = self.inputs(env, page)
            # All at once: a label that moves to an earlier page would meet its old self.
            app.emit("env-purge-doc", env, page)
            env.clear_doc(page)

    def emit(self, record: logging.LogRecord) -> None:
        self.warned = True
        text = f"{getattr(record, 'location', '')} {record.getMessage()}".replace("\\", "/")
        self.faulty.update([page for page in self.reading if page in text] or self.reading)

    def finish_reading(self, app: Sphinx, env: BuildEnvironment) -> None:
        for page in self.reading.keys() - self.faulty:
            (self.folder / page).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / page).write_text(self.reading[page], "ascii")

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        logging.getLogger("sphinx").removeHandler(self)
        if self.warned:
            app.statuscode = 1


def setup(app: Sphinx) -> None:
    ledger = Ledger(app)
    logging.getLogger("sphinx").addHandler(ledger)
    app.connect("env-get-outdated", ledger.outdated)
    app.connect("env-before-read-docs", ledger.start_reading, priority=900)
    app.connect("env-check-consistency", ledger.finish_reading, priority=100)
    app.connect("build-finished", ledger.finish, priority=900)
