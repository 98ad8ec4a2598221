"""Loads the libraries once, and forks a fresh kernel for each page that asks.

Loading takes longer than most chapters' code. The server ends with the build, which holds its
standard input open, and a kernel ends with the process that asked for it.
"""

import atexit
import gc
import io
import json
import os
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from importlib import import_module

COMMON = (
    *("ipykernel.kernelapp", "matplotlib.pyplot", "scipy.stats", "pandas"),
    *("lecturekit.plot", "lecturekit.explore", "coursebuild.kernel.extension"),
)


def preload() -> None:
    from matplotlib.figure import Figure

    for name in COMMON:
        import_module(name)
    figure = Figure()
    figure.suptitle(r"Loads the fonts and the grammar of $\theta$")
    figure.savefig(io.BytesIO(), format="svg")


def await_page(listener: socket.socket) -> socket.socket:
    """Returns in a new process each time, with the line to whoever asked."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # nobody waits for a kernel's exit status
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        line, _ = listener.accept()
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setsid()
            os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
            listener.close()
            return line
        line.close()
    sys.exit()


def be_kernel(line: socket.socket) -> None:
    from ipykernel.kernelapp import IPKernelApp

    def end_with_asker() -> None:
        line.recv(1)
        os.killpg(0, signal.SIGKILL)  # this kernel's own group, with what its cells have started

    with line.makefile() as request:
        folder, options = json.loads(request.readline())
    os.chdir(folder)
    threading.Thread(target=end_with_asker, daemon=True).start()
    IPKernelApp.launch_instance(options, parent_handle=os.getppid())


if __name__ == "__main__":
    gc.disable()
    # A fault in the package shows again in the cell that imports it, with its place.
    with suppress(Exception):
        preload()
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)  # no search for garbage at the end
    be_kernel(await_page(socket.socket(fileno=int(sys.argv[1]))))
