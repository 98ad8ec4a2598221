"""Distributions over three categories, drawn in a triangle."""

from collections.abc import Sequence
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.formatting import show
from lecturekit.imprecise import IDM, CredalSet
from lecturekit.labels import Labels
from lecturekit.numerics.hull import hull
from lecturekit.plot import geometry, style

XLIM, YLIM = (-0.12, 1.12), (-0.15, 0.99)


def draw_triangle(ax: Axes, categories: Sequence[object]) -> None:
    """Draw the empty triangle: each corner is one category's certainty, with lines every 0.2."""
    ticks, unit = np.arange(1, 5) / 5, np.eye(3)
    for j, offset in enumerate([(-0.05, 0.025), (0, -0.055), (0.05, 0.025)]):
        here, near, far = unit[j], unit[j - 1], unit[j - 2]
        starts = geometry.in_triangle(np.outer(ticks, here) + np.outer(1 - ticks, near))
        ends = geometry.in_triangle(np.outer(ticks, here) + np.outer(1 - ticks, far))
        ax.plot(*geometry.segments(*starts.T, *ends.T).T, c=style.GREY, lw=0.5, alpha=0.4, zorder=0)
        for tick, (x, y) in zip(ticks, starts + offset, strict=True):
            ax.text(x, y, f"{tick:.1f}"[1:], c=style.GREY, size="small", ha="center", va="center")
    ax.plot(*geometry.CORNERS[[0, 1, 2, 0]].T, color=style.GREY, linewidth=1, zorder=0)
    places = [
        (-0.1, -0.09, "left", "top"),
        (1.1, -0.09, "right", "top"),
        (0.5, 0.9, "center", "bottom"),
    ]
    for name, (x, y, across, up) in zip(categories, places, strict=True):
        ax.text(x, y, style.literal(fill(str(name), 16)), ha=across, va=up)
    ax.set(xlim=XLIM, ylim=YLIM, aspect="equal")
    ax.set_axis_off()


def _triangle_axes(ax: Axes | None, title: str, categories: Sequence[object]) -> Axes:
    ax = style.axes(ax, title, height=4.2)
    if ax.axison:  # or an earlier call has drawn the triangle
        draw_triangle(ax, categories)
    return ax


def shade_priors(ax: Axes, corners: ArrayLike, label: str) -> None:
    """Draw a set of priors faintly, to stand behind its posteriors."""
    look = style.set_look(False, label)
    style.fill(ax, geometry.in_triangle(corners), opacity=0.12, linewidth=1.4, **look)


def require_three_categories(idm: IDM, name: str) -> None:
    """Refuse anything but an IDM that a triangle can show."""
    check.instance(idm, IDM, name)
    if len(idm.categories) != 3:
        raise ValueError(
            f"a triangle shows 3 categories, not {len(idm.categories)}; "
            f"merge some with {name}.merge, or draw lk.plot.intervals"
        )


@style.styled()
def triangle(
    idm: IDM,
    *,
    prior: bool = True,
    label: str | None = None,
    color: str | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the set of y1 of an IDM with three categories, and the observed proportions.

    The set of y0 is drawn behind it unless ``prior=False``.

    >>> idm = lk.IDM(["red", "green", "blue"], n0=2)
    >>> ax = lk.plot.triangle(idm.update(counts=[1, 2, 3]))
    """
    require_three_categories(idm, "idm")
    ax = _triangle_axes(ax, title, idm.categories)
    if idm.n and prior:
        shade_priors(ax, IDM(idm.categories, 1, idm.y0_lower, idm.y0_upper).outline(), "priors")
    look = style.set_look(bool(idm.n), label or None, color)
    style.fill(ax, geometry.in_triangle(idm.outline()), linewidth=1.4, **look)
    if idm.n:
        seen = geometry.in_triangle(idm.counts / idm.n)
        ax.plot(*seen.T, "o", color=style.DATA, label="data", zorder=4)
    return style.finish(ax)


@style.styled()
def credal_triangle(
    credal: CredalSet,
    states: Sequence[object] | None = None,
    *,
    gamble: ArrayLike | None = None,
    label: str = "credal set",
    color: str = style.PRIOR,
    dashes: str = "-",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a credal set on three states in the triangle, with its vertices.

    ``states`` names the left, right and top corner. With a ``gamble``, one value per state, two
    lines show where its expectation equals the lower and the upper expectation.

    >>> credal = lk.CredalSet.contamination([0.5, 0.3, 0.2], 0.2)
    >>> ax = lk.plot.credal_triangle(credal, "abc", gamble=[9, 0, 2])
    """
    check.instance(credal, CredalSet, "credal")
    if len(credal.states) != 3:
        raise ValueError(f"a triangle shows 3 states, but the set has {len(credal.states)}")
    names = credal._labels if states is None else Labels.listed([*states], "states", "state")
    vertices = credal.vertices[:, np.argsort(names.match(credal._labels, "credal"))]
    ax = _triangle_axes(ax, title, names.names)
    corners = hull(geometry.in_triangle(vertices))
    style.fill(ax, corners, color, linewidth=1.4, linestyle=dashes, label=style.text(label))
    ax.plot(*corners.T, "o", color=color, markersize=4)
    if gamble is not None:
        values = names.read(gamble, "gamble")
        for price, line in zip(np.sort(vertices @ values)[[0, -1]], ("--", ":"), strict=True):
            ends = geometry.in_triangle(_level_line(values, price))
            name = f"expectation {show(price, 4)}"
            ax.plot(*ends.T, c=style.POSTERIOR, lw=1.5, ls=line, label=name)
    return style.finish(ax)


@check.quietly
def _level_line(values: np.ndarray, level: float) -> np.ndarray:
    """The distributions on the triangle's sides that give `values` the expectation `level`."""
    share = ((level - values) / (np.roll(values, -1) - values))[:, None]
    points = (1 - share) * np.eye(3) + share * np.roll(np.eye(3), -1, axis=0)
    return points[np.abs(share[:, 0] - 0.5) <= 0.5 + 1e-12]
