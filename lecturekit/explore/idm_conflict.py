"""Prior-data conflict for three categories, in the triangle."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.explore.engine import Area, Dots, Explorer, Frame
from lecturekit.explore.shared import panels, sets, words
from lecturekit.plot import simplex
from lecturekit.plot.geometry import curve, in_triangle
from lecturekit.plot.style import CONTRAST, DATA, POSTERIOR


def idm_conflict(
    priors: lk.IDM | None = None,
    data: Any = None,
    *,
    counts: Any = None,
    fixed: float | None = None,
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
        priors = lk.IDM(["seal", "bearing", "motor"], (1, 25), [0.2, 0.2, 0], [0.8, 0.8, 0.6])
        counts = [0, 1, 4] if data is None and counts is None else counts
    simplex.require_three_categories(priors, "priors")
    if data is not None or counts is not None:
        priors = priors.update(data, counts=counts)
    names, box = priors.categories, (priors.y0_lower, priors.y0_upper)
    strength = sets.fixed_strength(priors.n0, fixed)
    varying, single = lk.IDM(names, priors.n0, *box), lk.IDM(names, strength, *box)

    def frame(count0: int, count1: int, count2: int) -> Frame:
        bending, rigid = (m.update(counts=[count0, count1, count2]) for m in (varying, single))
        y1, rigid_y1 = bending.y1, rigid.y1
        shapes = {
            "varying set": in_triangle(bending.outline()),
            "fixed set": in_triangle(rigid.outline()),
            "varying bars": panels.row_bars(y1, 0.08),
            "fixed bars": panels.row_bars(rigid_y1, 0.08, 0.24),
        }
        if bending.n:
            shares = bending.counts / bending.n
            shapes |= {"point": in_triangle(shares), "shares": curve(shares, np.arange(3) - 0.24)}
        digits = max(2, words.decimals(rigid_y1.width.max(), figures=1))
        numbers = words.probabilities(names, y1, digits + 1)
        for label, bounds in ("Widths", y1), (f"Widths, n⁽⁰⁾ fixed at {strength:.3g}", rigid_y1):
            numbers[label] = ", ".join(f"{width:.{digits}f}" for width in bounds.width)
        return Frame(shapes, _story(bending), numbers)

    regions = {
        "varying set": Area(POSTERIOR, edge=1.4),
        "fixed set": Area(CONTRAST, edge=1.2, hatch="/////"),
        "point": Dots(DATA, "observed shares"),
    }
    bars = {
        "varying bars": Area(POSTERIOR, "interval of strengths", edge=1.4),
        "fixed bars": Area(CONTRAST, "fixed strength", edge=1.2, hatch="/////"),
        "shares": Dots(DATA),
    }
    before = panels.row_bars(varying.y1, 0.08, -0.24)
    rows = panels.probability_rows(bars, names, before, size=(3.7, 3.0))
    both = [panels.triangle(regions, names, varying.outline()), rows]
    controls = sets.count_controls(priors, [0, 1, 2, 3, 4, 5, 10, 20])
    alt = (
        "The prior set and two posterior sets in the triangle, beside each category's intervals. "
        "When the observed shares leave the prior set, the set with an interval of strengths "
        "stretches towards them, and the set with a fixed strength keeps its shape."
    )
    second = {"count0": 2, "count1": 2, "count2": 1}
    return Explorer(frame, controls, both, alt=alt, second_still=second)


def _story(model: lk.IDM) -> str:
    if not model.n:
        return "Nothing has been observed yet, so both posterior sets are the prior set."
    each = {name: model.conflict([name]) for name in model.categories}
    if clashes := ", ".join(f"{name} (pdc {pdc:.2g})" for name, pdc in each.items() if pdc):
        return f"The observed shares lie outside the prior set. In conflict: {clashes}."
    return "The observed shares lie in the prior set. There is no conflict."
