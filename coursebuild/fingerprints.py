"""Fingerprints of what each kind of output depends on."""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import lecturekit

BUILD = Path(__file__).parent
PACKAGE = Path(lecturekit.__file__).parent


def fingerprint(*inputs: object) -> str:
    """Of values whose ``repr`` tells all about them."""
    return sha256(repr(inputs).encode()).hexdigest()


def code_digest(*parts: Path | str, libraries: tuple[str, ...] = ()) -> str:
    """Of these files and folders, which may be named within the build, and of these versions."""
    digest = sha256(" ".join(map(version, libraries)).encode())
    for part in parts:
        for path in sorted([BUILD / part, *(BUILD / part).rglob("[!.]*")]):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def kernel_digest() -> str:
    """What the outputs of a page's code depend on, besides that code and its data."""
    files = ("kernel", "values.py", "datafiles.py", "runs.py", "patches.py")
    libraries = ("numpy", "scipy", "matplotlib", "pandas", "statsmodels", "ipython")
    return code_digest(PACKAGE, *files, libraries=libraries)


def package_digest() -> str:
    """What reading a page or solving a sheet depends on. Later steps start from the built page."""
    return kernel_digest() + code_digest("site", "sheets", "course.py", "macros.py", "omissions.py")
