"""Shapes as arrays of (x, y) vertices, for figures and explorers alike.

A row of NaN separates the pieces of a shape.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vertices = NDArray[np.float64]

_GAP = np.full((1, 2), np.nan)
CORNERS = np.array([[0.0, 0.0], [1.0, 0.0], [0.5, np.sqrt(3) / 2]])


def curve(x: ArrayLike, y: ArrayLike) -> Vertices:
    """The points (x, y); a number stands for the same coordinate throughout."""
    vertices = np.empty((np.broadcast(x, y).size, 2))
    vertices[:, 0], vertices[:, 1] = x, y
    return vertices


def band(x: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Vertices:
    """The outline of the area between two curves."""
    return np.concatenate([curve(x, lower), curve(x, upper)[::-1]])


def box(left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike) -> Vertices:
    """A closed rectangle, or one for each entry if the sides are arrays."""
    return _pieces(left, bottom, right, bottom, right, top, left, top, left, bottom)


def join(*pieces: ArrayLike) -> Vertices:
    """Several shapes as one."""
    parts = [part for piece in pieces for part in (np.reshape(piece, (-1, 2)), _GAP)]
    return np.concatenate(parts[:-1]) if parts else np.empty((0, 2))


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> Vertices:
    """Straight lines from each (x0, y0) to its (x1, y1)."""
    return _pieces(x0, y0, x1, y1)


def bars(x: ArrayLike, height: ArrayLike, width: float, bottom: ArrayLike = 0) -> Vertices:
    """Upright bars centred on x."""
    return box(np.subtract(x, width / 2), np.add(x, width / 2), bottom, np.add(bottom, height))


def in_triangle(probs: ArrayLike) -> Vertices:
    """Where distributions over three categories lie; the corners are left, right and top."""
    return np.atleast_2d(probs) @ CORNERS


def _pieces(*coordinates: ArrayLike) -> Vertices:
    """A piece with the vertices (x0, y0), (x1, y1), ... for each entry of x0, y0, x1, y1, ..."""
    table = np.full((*np.broadcast(*coordinates).shape, len(coordinates) + 2), np.nan)
    for column, values in enumerate(coordinates):
        table[..., column] = values
    return table.reshape(-1, 2)[:-1]
