"""The imprecise Dirichlet model beside the rule of succession."""

from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from lecturekit import validation
from lecturekit.distributions import Dirichlet
from lecturekit.explore.engine import Area, Count, Dots, Explorer, Frame, Line, Steps, Text
from lecturekit.explore.shared import panels
from lecturekit.imprecise import IDM
from lecturekit.plot import geometry, style

_MACHINE_STOPS = {"electrical": 4, "mechanical": 2, "software": 0}
_MOST_CATEGORIES = 60
_LENS = np.array([0.96, 0.7])  # the free corner of the triangle's panel
_TRIANGLE_MARKS = {
    "rays": Line(style.GREY, width=1, style="--"),
    "posterior set": Area(style.POSTERIOR, "posterior set", opacity=0.3, edge=1.5),
    "enlarged set": Area(style.POSTERIOR, opacity=0.3, edge=1.5),
    "laplace point": Dots(style.CONTRAST, size=5.5, square=True),
    "share point": Dots(style.DATA, size=6),
    "zoom": Text(style.GREY, size=9),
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
    start = IDM(categories, n0=validation.number(n0, "n0"))
    names, k = start.categories, len(start.categories)
    validation.labels([str(name) for name in names], "the categories, written as text,")
    if k > _MOST_CATEGORIES:
        raise ValueError(
            f"at most {_MOST_CATEGORIES} categories can be shown, but got {k:,}; merge some"
        )
    if counts is not None or data is not None:
        start = start.update(data, counts=counts)

    def frame(n0: float, **counts: int) -> Frame:
        return _frame(IDM(names, n0=n0).update(counts=[counts[f"count{j}"] for j in range(k)]))

    page_counts = [0, 1, 2, 3, 4, 6, 10, 20, 40]
    controls: list[Steps] = [
        Count(f"count{j}", str(name), page_counts, int(count), color=style.DATA, on_page=j < 3)
        for j, (name, count) in enumerate(zip(names, start.counts, strict=True))
    ]
    controls.append(Steps("n0", "Prior strength n⁽⁰⁾", [1, 2, 3, 10], n0, color=style.PRIOR))
    marks = {
        "intervals": Area(style.POSTERIOR, "IDM", opacity=0.3, edge=1.5),
        "laplace": Dots(style.CONTRAST, "rule of succession", size=5.5, square=True),
        "shares": Dots(style.DATA, "observed share", size=6),
    }
    size = (3.7, 3.0) if k == 3 else (5.0, max(2.2, 0.7 + 0.36 * k))
    vacuous = panels.row_bars(([0] * k, [1] * k), 0.14)
    shown = [panels.probability_rows(marks, names, vacuous, size=size)]
    alt = "Each category's predictive interval under the IDM"
    if k == 3:
        shown.insert(0, panels.triangle(_TRIANGLE_MARKS, names, np.eye(3)[[0, 1, 2, 0]]))
        alt = f"The posterior set as a small triangle inside the prior one. {alt}"
    alt += ", with the rule of succession and the observed share."
    second = {"count0": 40, "count1": 20} if k == 3 else {}
    return Explorer(frame, controls, shown, alt=alt, second_still=second)


def _alone(value: Any) -> tuple[Any, Any]:
    """The categories and the counts, when only the first argument is given."""
    if isinstance(value, Mapping) or getattr(value, "name", None) in ("count", "proportion"):
        return None, value
    names = validation.ordered(value, "categories")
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
    names = [name for name in dict.fromkeys(data) if not validation.is_missing(name)]
    return sorted(names, key=lambda name: (isinstance(name, str), name))


def _frame(model: IDM) -> Frame:
    n, n0, (lower, upper) = model.n, model.n0.lower, model.y1
    rows = np.arange(len(model.categories))
    laplace = Dirichlet(model.counts + 1).mean()
    shapes: dict[str, Any] = {
        "intervals": panels.row_bars((lower, upper), 0.14),
        "laplace": geometry.curve(laplace, rows - 0.26),
    }
    if n:
        shapes["shares"] = geometry.curve(model.counts / n, rows + 0.26)
    if len(rows) == 3:
        shapes |= _in_triangle(model, laplace)

    width = n0 / (n0 + n)
    digits = max(3, 1 - int(np.log10(width)))  # enough to tell an interval's ends apart
    if n:
        seen = "1 observation" if n == 1 else f"{n:,} observations"
        text = f"After {seen} every interval has the width {n0:g}/{n0 + n:,.10g} = {width:.3g}."
    else:
        text = "Nothing has been observed yet, so every probability lies between 0 and 1."
    outside = np.flatnonzero((laplace < lower - 1e-12) | (laplace > upper + 1e-12))
    text += " The rule of succession gives " + ", ".join(f"{p:.{digits}f}" for p in laplace)
    if len(outside):
        text += f", outside the interval for {', '.join(str(model.categories[j]) for j in outside)}"
    numbers = {
        f"P({name})": f"[{low:.{digits}f}, {high:.{digits}f}]"
        for name, low, high in zip(model.categories, lower, upper, strict=True)
    }
    return Frame(shapes, text + ".", numbers)


def _in_triangle(model: IDM, laplace: np.ndarray) -> dict[str, Any]:
    """The posterior set and the two estimates. Dots would hide a small set, so that is enlarged."""
    corners, width = geometry.in_triangle(model.vertices()), model.y1.width.max()
    shapes: dict[str, Any] = {
        "posterior set": corners,
        "laplace point": geometry.in_triangle(laplace),
    }
    if model.n:
        shapes["share point"] = point = geometry.in_triangle(model.counts / model.n)
        shapes["rays"] = geometry.segments(*geometry.CORNERS.T, *point[0])
    if width < 0.12:
        zoom, centre = float(f"{0.24 / width:.2g}"), corners.mean(axis=0)
        shapes["enlarged set"] = _LENS + zoom * (corners - centre)
        for name in ("laplace point", "share point"):
            shapes[name] = _LENS + zoom * (shapes[name] - centre)
        shapes["zoom"] = (_LENS[0], 0.92, f"enlarged ×{zoom:,g}")
    return shapes
