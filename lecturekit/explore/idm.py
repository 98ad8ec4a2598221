"""The imprecise Dirichlet model beside the rule of succession."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Steps, Text
from lecturekit.explore.shared import panels, sets, words
from lecturekit.plot.geometry import CORNERS, curve, in_triangle, segments
from lecturekit.plot.style import CONTRAST, DATA, GREY, POSTERIOR, PRIOR

_MACHINE_STOPS = {"electrical": 4, "mechanical": 2, "software": 0}
_LENS = np.array([0.96, 0.7])  # the free corner of the triangle's panel
_AROUND = np.eye(3)[[0, 1, 2, 0]]
_TRIANGLE_MARKS = {
    "rays": Line(GREY, width=1, style="--"),
    "posterior set": Area(POSTERIOR, "posterior set", opacity=0.3, edge=1.5),
    "enlarged set": Area(POSTERIOR, opacity=0.3, edge=1.5),
    "laplace point": Dots(CONTRAST, size=5.5, square=True),
    "share point": Dots(DATA, size=6),
    "zoom": Text(GREY, size=9),
}
_ROW_MARKS = {
    "intervals": Area(POSTERIOR, "IDM", opacity=0.3, edge=1.5),
    "laplace": Dots(CONTRAST, "rule of succession", size=5.5, square=True),
    "shares": Dots(DATA, "observed share", size=6),
}


def idm(
    categories: Iterable[Hashable] | None = None,
    counts: Any = None,
    *,
    data: Any = None,
    n0: float = 2,
) -> Explorer:
    r"""Each category's predictive interval under the IDM, as the counts and the strength move.

    The interval is :math:`[n_j, n_j + n^{(0)}] / (n^{(0)} + n)`, and the rule of succession is
    :math:`(n_j + 1) / (n + k)`. Three categories are also drawn in the triangle.

    Args:
        categories: From 2 to 60 names. Counts that have names may stand alone in their place. If
            left out, they are those of ``counts``, or those that occur in ``data``.
        counts: A list in the order of the categories, a mapping, or pandas' ``value_counts()``.
        data: The observations themselves, in place of ``counts``.
        n0: The prior strength.

    >>> lk.explore.idm({"red": 1, "other": 5}).at().numbers["P(red)"]
    '[0.125, 0.375]'
    """
    if counts is None and data is None:
        categories, counts = (None, _MACHINE_STOPS) if categories is None else _alone(categories)
    if categories is None:
        categories = _names_in(counts, data)
    start = lk.IDM(categories, n0=check.number(n0, "n0"))
    names, k = start.categories, len(start.categories)
    check.labels([str(name) for name in names], "the categories, written as text,")
    check.require(k <= 60, k, "the number of categories", "be at most 60 (merge some)")
    if counts is not None or data is not None:
        start = start.update(data, counts=counts)
    before = cache(lambda n0: lk.IDM(names, n0=n0))

    def frame(n0: float, **counts: int) -> Frame:
        return _frame(before(n0).update(counts=[counts[f"count{j}"] for j in range(k)]))

    strength = Steps("n0", "Prior strength n⁽⁰⁾", [1, 2, 3, 10], n0, color=PRIOR)
    controls = [*sets.count_controls(start, [0, 1, 2, 3, 4, 6, 10, 20, 40]), strength]
    size = (3.7, 3.0) if k == 3 else (5.0, max(2.2, 0.7 + 0.36 * k))
    vacuous = panels.row_bars(([0] * k, 1), 0.14)
    shown, second = [panels.probability_rows(_ROW_MARKS, names, vacuous, size=size)], {}
    alt = "Each category's predictive interval under the IDM"
    alt += ", with the rule of succession and the observed share."
    if k == 3:
        shown.insert(0, panels.triangle(_TRIANGLE_MARKS, names, _AROUND))
        alt = f"The posterior set as a small triangle inside the prior one. {alt}"
        second = {"count0": 40, "count1": 20}
    return Explorer(frame, controls, shown, alt=alt, second_still=second)


def _alone(value: Any) -> tuple[Any, Any]:
    """The categories and the counts, when only the first argument is given."""
    if isinstance(value, Mapping) or getattr(value, "name", None) in ("count", "proportion"):
        return None, value
    names = check.ordered(value, "categories")
    if not all(isinstance(name, Real) for name in names):
        return names, None
    if hasattr(value, "keys") and not all(isinstance(key, Real) for key in value.index):
        return None, value  # a pandas Series of numbers by name
    raise ValueError(
        "numbers alone could be categories, counts or observations; "
        "write idm(['red', 'blue'], counts=[1, 5]) or idm(data=[1, 2, 2])"
    )


def _names_in(counts: Any, data: Any) -> list[Hashable]:
    if hasattr(counts, "keys"):
        return list(counts.keys())
    if np.ndim(data) != 1:
        raise ValueError(
            "name the categories, as in idm(['red', 'blue'], counts=[1, 5]), "
            "or give one column as data="
        )
    # The update reports a missing value, with its position.
    names = [name for name in dict.fromkeys(data) if not check.is_missing(name)]
    return sorted(names, key=lambda name: (isinstance(name, str), name))


def _frame(model: lk.IDM) -> Frame:
    names, n, n0, y1 = model.categories, model.n, model.n0.lower, model.y1
    rows, width = np.arange(len(names)), n0 / (n0 + n)
    laplace, shares = (model.counts + 1) / (n + len(names)), model.counts / max(n, 1)
    shapes = {
        "intervals": panels.row_bars(y1, 0.14),
        "laplace": curve(laplace, rows - 0.26),
        "shares": curve(shares, rows + 0.26) if n else None,
    }
    if len(names) == 3:
        shapes |= _in_triangle(y1.lower, width, laplace, shares)

    digits = max(3, 1 - int(np.log10(width)))  # enough to tell an interval's ends apart
    text = "Nothing has been observed yet, so every probability lies between 0 and 1."
    if n:
        seen = "1 observation" if n == 1 else f"{n:,} observations"
        text = f"After {seen} every interval has the width {n0:g}/{n0 + n:,.10g} = {width:.3g}."
    text += " The rule of succession gives " + ", ".join(f"{p:.{digits}f}" for p in laplace)
    outside = rows[(laplace < y1.lower - 1e-12) | (laplace > y1.upper + 1e-12)]
    if len(outside):
        text += f", outside the interval for {', '.join(str(names[j]) for j in outside)}"
    return Frame(shapes, text + ".", words.probabilities(names, y1, digits))


def _in_triangle(lower: np.ndarray, width: float, laplace: np.ndarray, shares: np.ndarray) -> dict:
    """The posterior set and the two estimates. Dots would hide a small set, so that is enlarged."""
    corners, seen = in_triangle(lower + width * np.eye(3)), in_triangle(shares)
    shapes: dict[str, Any] = {"posterior set": corners, "laplace point": in_triangle(laplace)}
    if shares.any():
        shapes |= {"share point": seen, "rays": segments(*CORNERS.T, *seen[0])}
    if width < 0.12:
        zoom, centre = words.rounded(0.24 / width, 2), corners.mean(axis=0)
        shapes["enlarged set"] = corners
        for name in ("enlarged set", "laplace point", "share point"):
            shapes[name] = _LENS + zoom * (shapes[name] - centre)
        shapes["zoom"] = (_LENS[0], 0.92, f"enlarged ×{zoom:,g}")
    return shapes
