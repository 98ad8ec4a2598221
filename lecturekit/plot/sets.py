"""Figures of sets of priors."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.imprecise import PriorSet
from lecturekit.imprecise.base import DistributionSet
from lecturekit.plot import layout, shapes, style
from lecturekit.plot.curves import Limits
from lecturekit.plot.laws import draw_densities
from lecturekit.plot.shapes import Set


def _layers(
    priors: Set, label: str | None, color: str | None, prior: bool
) -> list[tuple[Set, dict[str, Any]]]:
    """The sets to draw, each with its look: the priors dashed, behind their posteriors."""
    start = shapes.before_data(priors)
    behind = [(start, style.set_look(False))] if prior and start != priors else []
    return [*behind, (priors, style.set_look(start != priors, label, color))]


@style.styled()
def density_set(
    priors: PriorSet,
    *,
    prior: bool = True,
    label: str | None = None,
    color: str | None = None,
    xlim: Limits | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the densities of some members of a set, and of their priors unless ``prior=False``.

    >>> priors = lk.PriorSet(lk.Poisson(), n0=5, y0=(3, 4))
    >>> ax = lk.plot.density_set(priors.update([6, 4, 7]))
    """
    if isinstance(priors, DistributionSet) and not isinstance(priors, PriorSet):
        raise TypeError(
            f"a few densities would not show how much a {type(priors).__name__} holds, as its "
            "members may have any shape; draw lk.plot.cdf_band"
        )
    check.instance(priors, PriorSet, "priors")
    layers = _layers(priors, label, color, prior)
    xlim = xlim or shapes.view(*(layer for layer, _ in layers))
    ax = style.axes(ax, title)
    for layer, look in layers:
        draw_densities(ax, shapes.member_curves(layer, xlim), xlim, linewidth=1.2, **look)
    return style.finish(ax, xlabel=shapes.parameter_label(priors))


@style.styled()
def cdf_band(
    priors: DistributionSet,
    *,
    prior: bool = True,
    label: str | None = None,
    color: str | None = None,
    xlim: Limits | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the band between a set's lower and upper distribution function.

    It takes every set of distributions of one number. The priors of a set of posteriors are drawn
    behind it unless ``prior=False``.

    >>> priors = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1))
    >>> ax = lk.plot.cdf_band(priors.update(n=10, total=7))
    """
    if not isinstance(priors, DistributionSet):
        raise TypeError(
            f"priors must be a set of distributions, such as a PriorSet, not {priors!r}"
        )
    layers = _layers(priors, label, color, prior)
    xlim = xlim or shapes.view(*(layer for layer, _ in layers))
    ax = style.axes(ax, title)
    for layer, look in layers:
        style.fill(ax, shapes.cdf_outline(layer, xlim, 200), linewidth=1.4, **look)
    style.include(ax, xlim, (-0.02, 1.02))
    return style.finish(ax, xlabel=shapes.parameter_label(priors), ylabel="distribution function")


@style.styled()
def parameter_set(
    priors: PriorSet,
    *,
    prior: bool = True,
    label: str | None = None,
    color: str | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a set in the plane of strength and main parameter, with the sample mean as a line.

    >>> gauge = lk.NormalMean(sigma=1)
    >>> priors = lk.PriorSet(gauge, n0=(1, 25), y0=(3, 4))
    >>> ax = lk.plot.parameter_set(priors.update(n=10, total=80))
    """
    check.instance(priors, PriorSet, "priors")
    layers = _layers(priors, label, color, prior)
    ax = style.axes(ax, title)
    heights = [y for layer, _ in layers for y in layer.y1]
    for layer, look in layers:
        if layer.n0.width:
            style.fill(ax, layer.outline(), linewidth=1.4, **look)
        else:
            look["linestyle"] = "-"
            ax.plot(layer.n1, layer.y1, marker="_", lw=3, ms=8, mew=1.5, **look)
    if priors.n:
        heights.append(priors.total / priors.n)
        ax.axhline(heights[-1], color=style.DATA, linestyle=":", label=priors.model._words.mean)
    margin = 0.08 * (np.ptp(heights) or 1)
    style.include(ax, (0, 1.06 * priors.n1.upper), (min(heights) - margin, max(heights) + margin))
    stages = {int(bool(layer.n or layer.total)) for layer, _ in layers}
    stages |= {j for j, n in enumerate([style.N0, style.N1]) if n in ax.get_xlabel()}
    n, y = (", ".join(f"${symbol}^{{({j})}}$" for j in sorted(stages)) for symbol in "ny")
    return style.finish(ax, xlabel=f"strength {n}", ylabel=f"main parameter {y}")


@style.styled()
def width_against_conflict(
    sets: PriorSet | Mapping[str, PriorSet],
    *,
    n: float,
    means: Limits | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the width of y1 against the mean of ``n`` observations, for one or several sets.

    The shaded strip is the first set's interval of y0, where pdc is 0.

    >>> gauge = lk.NormalMean(sigma=1)
    >>> priors = lk.PriorSet(gauge, n0=(1, 25), y0=(3, 4))
    >>> ax = lk.plot.width_against_conflict(priors, n=10)
    """
    named = layout.by_label(sets if isinstance(sets, Mapping) else {"": sets}, "sets", "priors")
    for priors in named.values():
        check.instance(priors, PriorSet, "each set")
    first = next(iter(named.values()))
    left, right = means or first.model._likely_means(first.y0)
    ax = style.axes(ax, title)
    varying = style.looks((style.POSTERIOR, style.PRIOR, style.DATA), ("-", "-.", ":"))
    fixed = style.looks((style.CONTRAST, style.GREY), ("--", ":"))
    for label, priors in named.items():
        grid = np.union1d(np.linspace(left, right, 100), np.clip(priors.y0, left, right))
        widths = shapes.y1_against_mean(priors, n, grid).width
        ax.plot(grid, widths, label=label, **next(varying if priors.n0.width else fixed))
        style.include(ax, (left, right), (0, 1.08 * widths.max() or 1))
    ax.axvspan(*first.y0, color=style.PRIOR, alpha=0.12, linewidth=0, label="no conflict")
    xlabel = f"{first.model._words.mean} {style.TAU_BAR}"
    return style.finish(ax, xlabel=xlabel, ylabel=f"width of {style.Y1}")
