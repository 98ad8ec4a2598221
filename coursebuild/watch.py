"""Serve the site on this computer, and bring it up to date whenever a source is saved."""

import subprocess
import sys
from pathlib import Path

from livereload import Server

NOT_SOURCES = ("_build", "classroom", "__pycache__", "tests", "docs", "benchmarks")


def watch_course(root: Path, port: int) -> None:
    """Runs until Ctrl-C. An open page or deck reloads after each update."""

    def update() -> None:
        # In a new process, which sees edits to the package and survives a failing page.
        command = [sys.executable, "-m", "lecturekit", "update", "--slides"]
        subprocess.run(command, cwd=root, check=False)

    server = Server()
    server.watcher.ignore_dirs(*NOT_SOURCES, *(folder.name for folder in root.glob(".*")))
    server.watcher.ignore_dirs(".ipynb_checkpoints", ".venv", "venv")
    server.watch(str(root), update, ignore=lambda file: Path(file).name.startswith("."))
    update()
    server.serve(port=port, root=str(root / "_build" / "html"), live_css=False, restart_delay=0)
