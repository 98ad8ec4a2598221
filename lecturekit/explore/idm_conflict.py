"""Prior-data conflict for three categories, in the triangle."""

from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.explore.engine import Area, Count, Dots, Explorer, Frame, Panel
from lecturekit.explore.shared import panels, sets
from lecturekit.explore.shared.words import decimals
from lecturekit.imprecise import IDM
from lecturekit.plot import geometry, style

_PAGE_COUNTS = [0, 1, 2, 3, 4, 5, 10, 20]


def idm_conflict(
    priors: IDM | None = None, data: Any = None, *, counts: Any = None, fixed: float | None = None
) -> Explorer:
    """Move three counts, and compare a fixed strength with an interval of strengths.

    A category's pdc is the distance from its observed share to its prior interval.

    Args:
        priors: An `IDM` with three categories, bounds on y0 and an interval of strengths. The
            default is the book's pumps, with n0 in [1, 25] and the counts (0, 1, 4).
        data, counts: The observations to start from, or their counts.
        fixed: The strength of the set to compare with. The default is the geometric mean of the
            ends.

    >>> lk.explore.idm_conflict().at().numbers["P(motor)"]
    '[0.133, 0.767]'
    """
    if priors is None:
        priors = IDM(["seal", "bearing", "motor"], (1, 25), [0.2, 0.2, 0], [0.8, 0.8, 0.6])
        counts = [0, 1, 4] if data is None and counts is None else counts
    check.instance(priors, IDM, "priors")
    if len(priors.categories) != 3:
        raise ValueError(
            f"a triangle shows 3 categories, not {len(priors.categories)}; use priors.merge"
        )
    if data is not None or counts is not None:
        priors = priors.update(data, counts=counts)
    names, box = priors.categories, (priors.y0_lower, priors.y0_upper)
    strength = sets.fixed_strength(priors, fixed)
    varying, single = IDM(names, priors.n0, *box), IDM(names, strength, *box)

    def frame(count0: int, count1: int, count2: int) -> Frame:
        bending, rigid = (m.update(counts=[count0, count1, count2]) for m in (varying, single))
        y1 = bending.y1
        digits = max(2, decimals(rigid.y1.width.max(), figures=1))
        moving = {
            "varying set": geometry.in_triangle(bending.outline()),
            "fixed set": geometry.in_triangle(rigid.outline()),
            "varying bars": panels.row_bars(y1, 0.08),
            "fixed bars": panels.row_bars(rigid.y1, 0.08, 0.24),
        }
        if bending.n:
            shares = bending.counts / bending.n
            moving["point"] = geometry.in_triangle(shares)
            moving["shares"] = geometry.curve(shares, np.arange(3) - 0.24)
        numbers = {
            f"P({name})": f"[{low:.{digits + 1}f}, {high:.{digits + 1}f}]"
            for name, low, high in zip(names, *y1, strict=True)
        }
        for label, model in [("Widths", bending), (f"Widths, n⁽⁰⁾ fixed at {strength:.3g}", rigid)]:
            numbers[label] = ", ".join(f"{width:.{digits}f}" for width in model.y1.width)
        return Frame(moving, _story(bending), numbers)

    controls = [
        Count(f"count{j}", str(name), _PAGE_COUNTS, int(count), color=style.DATA)
        for j, (name, count) in enumerate(zip(names, priors.counts, strict=True))
    ]
    alt = (
        "The prior set and two posterior sets in the triangle, beside each category's intervals. "
        "When the observed shares leave the prior set, the set with an interval of strengths "
        "stretches towards them, and the set with a fixed strength keeps its shape."
    )
    return Explorer(
        frame,
        controls,
        _panels(varying),
        alt=alt,
        second_still={"count0": 2, "count1": 2, "count2": 1},
    )


def _story(model: IDM) -> str:
    if not model.n:
        return "Nothing has been observed yet, so both posterior sets are the prior set."
    each = {name: model.marginal([name]) for name in model.categories}
    clashes = [
        f"{name} (pdc {alone.conflict():.2g})"
        for name, alone in each.items()
        if sets.side_of_mean(alone) != "within"
    ]
    if not clashes:
        return "The observed shares lie in the prior set. There is no conflict."
    return f"The observed shares lie outside the prior set. In conflict: {', '.join(clashes)}."


def _panels(priors: IDM) -> list[Panel]:
    regions = {
        "varying set": Area(style.POSTERIOR, edge=1.4),
        "fixed set": Area(style.CONTRAST, opacity=0.1, edge=1.2, hatch="/////"),
        "point": Dots(style.DATA, "observed shares"),
    }
    bars = {
        "varying bars": Area(style.POSTERIOR, "interval of strengths", edge=1.4),
        "fixed bars": Area(style.CONTRAST, "fixed strength", opacity=0.1, edge=1.2, hatch="/////"),
        "shares": Dots(style.DATA),
    }
    names, before = priors.categories, panels.row_bars(priors.y1, 0.08, -0.24)
    return [
        panels.triangle(regions, names, priors.outline()),
        panels.probability_rows(bars, names, before, size=(3.7, 3.0)),
    ]
