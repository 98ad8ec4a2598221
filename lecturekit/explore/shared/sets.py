"""What the explorers of sets of priors have in common."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Count
from lecturekit.plot import shapes, style


def given_or_example(priors: lk.PriorSet | None, n0: Any) -> lk.PriorSet:
    """The caller's set, or else the book's normal example with these strengths."""
    if priors is None:
        return lk.PriorSet(lk.NormalMean(sigma=1), n0=n0, y0=(3, 4))
    check.instance(priors, lk.PriorSet, "priors")
    return priors


def sample_mean(after: lk.PriorSet, otherwise: float) -> float:
    """The mean of τ in the set's data, if it has any."""
    if after.total and not after.n:
        raise ValueError("this explorer needs a sample mean, and a test without failures has none")
    return after.total / after.n if after.n else otherwise


def first_sample(priors: lk.PriorSet, data: Any, n: Any, total: Any) -> tuple[float, float]:
    """The size and mean to start from: all data so far, or ten at the upper end of y0."""
    if data is not None or n is not None or total is not None:
        priors = priors.update(data, n=n, total=total)
    return priors.n or 10, sample_mean(priors, otherwise=priors.y0.upper)


def after_mean(priors: lk.PriorSet, n: Any, mean: float) -> lk.PriorSet:
    """The set after n observations with this mean, or the nearest that counts can have."""
    return priors.update(n=n, total=priors.model._total_near(n, mean))


def fixed_strength(strengths: lk.Interval, fixed: float | None = None) -> float:
    """The strength to compare with: the caller's, or the geometric mean of the set's ends."""
    if fixed is None:
        return math.sqrt(math.prod(strengths))
    return float(check.positive(check.number(fixed, "fixed"), "fixed"))


def is_box(priors: lk.PriorSet) -> bool:
    """Whether every strength has the same range of y0."""
    guesses = shapes.before_data(priors).outline()[:, 1, None]
    return bool(np.isclose(guesses, [*priors.y0], rtol=1e-12, atol=0).any(axis=1).all())


def side_of_mean(after: lk.PriorSet) -> str:
    """Where the sample mean lies: "below", "within" or "above" the interval of y0."""
    if not after.conflict():
        return "within"
    return "above" if after.total / after.n > after.y0.upper else "below"


def shaded(priors: lk.PriorSet) -> Callable[[Axes], None]:
    """A panel's setup that shows the priors in the plane of strength and main parameter."""
    outline = priors.outline()
    return lambda ax: style.fill(ax, outline, style.PRIOR, linewidth=1.2, ls="--", label="priors")


def count_controls(idm: lk.IDM, page_counts: list[int]) -> list[Count]:
    """The controls count0, count1, ... for the categories. A page has room to move three."""
    return [
        Count(f"count{j}", str(name), page_counts, int(count), color=style.DATA, on_page=j < 3)
        for j, (name, count) in enumerate(zip(idm.categories, idm.counts, strict=True))
    ]
