"""How a page's kernel starts.

It is this very Python, whatever "python3" means to the user's Jupyter, and reads none of their
IPython or matplotlib settings.
"""

import atexit
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from coursebuild.fingerprints import kernel_digest
from coursebuild.kernel import KERNEL_NAME

FORKS = sys.platform == "linux"  # macOS's own libraries are not safe in a copied process
# Jupyter wants a process to start, watch and kill. This one stands for the server's copy.
STAND_IN = """
import json, os, signal, socket, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)  # as a kernel between cells does
line = socket.socket(socket.AF_UNIX)
line.connect(sys.argv[1])
line.sendall(json.dumps([os.getcwd(), sys.argv[2:]]).encode() + b"\\n")
line.recv(1)
"""


def install_kernel(root: Path) -> str:
    """Let this process start ``KERNEL_NAME``. Returns the fingerprint of the code in it."""
    tools = kernel_digest()
    os.environ["JUPYTER_PATH"] = str(_jupyter_folder(root.resolve(), tools))
    return tools


@cache
def _jupyter_folder(root: Path, tools: str) -> Path:
    folder = Path(tempfile.mkdtemp(dir="/tmp" if FORKS else None))  # a socket's path must be short
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    drawings = root / "_build" / ".drawings" / tools
    for outdated in set(drawings.parent.glob("*")) - {drawings}:
        shutil.rmtree(outdated, ignore_errors=True)
    environment = {
        "LECTUREKIT_STATIC": "1",
        "LECTUREKIT_COURSE": str(root),
        "LECTUREKIT_DRAWINGS": str(drawings),
        "PYTHONHASHSEED": "0",  # so that a set, and a drawing that holds one, is always the same
        "IPYTHONDIR": str(folder),
        "MATPLOTLIBRC": os.devnull,
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        # Pages run side by side, and their arrays are small.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = ["-m", "ipykernel_launcher"]
    if FORKS:
        _start_server(folder / "server", environment)
        command = ["-IS", "-c", STAND_IN, str(folder / "server")]
    options = [
        "--InteractiveShellApp.extra_extensions=coursebuild.kernel.extension",
        "--HistoryManager.enabled=False",
        "--InteractiveShell.colors=nocolor",
        "--log-level=ERROR",
    ]
    spec = {
        "display_name": "lecturekit",
        "language": "python",
        "argv": [sys.executable, *command, "-f", "{connection_file}", *options],
        "env": environment,
    }
    file = folder / "kernels" / KERNEL_NAME / "kernel.json"
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps(spec), encoding="utf-8")
    return folder


def _start_server(address: Path, environment: dict[str, str]) -> None:
    """The socket is open at once, so a page may ask while the server still loads."""
    with socket.create_server(str(address), family=socket.AF_UNIX) as listener:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "coursebuild.kernel.server", str(listener.fileno())],
            env=os.environ | environment,
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            start_new_session=True,  # Ctrl-C is for the build
        )
    atexit.register(server.wait)
    atexit.register(server.kill)
