"""Figures of posteriors as the sample grows."""

from collections.abc import Mapping, Sequence
from functools import partial
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter
from numpy.typing import ArrayLike

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.asymptotics import (
    log_likelihood_path,
    normal_approximation,
    posterior_if_proper,
    total_variation,
)
from lecturekit.intervals import Interval
from lecturekit.models import ScalarModel
from lecturekit.plot import geometry, layout, shapes, style
from lecturekit.plot.laws import Prior, density


@style.styled()
def interval_paths(
    model: ScalarModel,
    priors: Mapping[str, Prior],
    data: ArrayLike,
    level: float = 0.95,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw the posterior mean and HPD interval of several priors against the sample size.

    The path of an improper prior starts where its posterior becomes proper.
    """
    data = labels.observations(data, "data")
    check.require(len(data) > 1, len(data), "the number of observations", "be 2 or more")
    sizes = np.unique(np.geomspace(1, len(data), 150).round().astype(int))
    paths = {}
    for label, prior in layout.by_label(priors, "priors", "prior").items():
        posteriors = (posterior_if_proper(model, prior, data[:n]) for n in sizes)
        paths[label] = np.transpose(
            [[np.nan] * 3 if d is None else [d.mean(), *d.hpd_interval(level)] for d in posteriors]
        )
    ax = style.axes(ax)
    for (label, (means, lower, upper)), look in zip(paths.items(), style.looks(), strict=False):
        ax.fill_between(sizes, lower, upper, color=look["color"], alpha=0.2, linewidth=0)
        ax.plot(sizes, means, label=label, **look)
    ax.set(xscale="log", xlim=(1, len(data)), xlabel=layout.SAMPLE_SIZE, ylabel=model._words.theta)
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if len(data) < 1000 else (1,)))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.xaxis.set_minor_formatter(NullFormatter())
    return style.finish(ax)


@style.styled()
def posterior_paths(path: ArrayLike, values: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw the result of `lecturekit.posterior_path`, one curve for each of the values."""
    table, values = check.probability(path, "path"), check.vector(values, "values")
    if np.shape(table)[1:] != values.shape:
        raise ValueError(
            f"path must have a column for each of the {len(values)} values, "
            f"but has the shape {np.shape(table)}"
        )
    ax = style.axes(ax)
    looks, figures = style.looks(dashes=("--", "-", ":", "-.")), style.figures(values)
    for value, probs in zip(values, table.T, strict=True):
        ax.plot(probs, linewidth=1.5, label=rf"$\theta={value:.{figures}g}$", **next(looks))
    layout.count_observations(ax)
    return style.finish(ax, xmargin=0, ylim=(-0.02, 1.02), ylabel="posterior probability")


@style.styled()
def evidence_walks(
    model: ScalarModel,
    truth: float,
    rivals: ArrayLike,
    samples: ArrayLike,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw the log likelihood ratio of the truth against each rival, and its expectation.

    Each row of ``samples`` is one sequence of observations, and gives one walk for each rival.
    """
    rivals, rows = check.vector(rivals, "rivals"), np.atleast_2d(check.numbers(samples, "samples"))
    check.require(rows.size > 0, rows.size, "the number of observations", "be 1 or more")
    logs = np.array([log_likelihood_path(model, [truth, *rivals], row) for row in rows])
    slopes = model.kl_divergence(truth, rivals)
    check.require(slopes < np.inf, rivals, "rivals", "allow every observation that the truth does")
    ends = np.array([0, rows.shape[1]])
    ax = style.axes(ax)
    looks = style.looks([c for c in style.PALETTE if c != style.POSTERIOR], ("--", ":", "-."))
    for column, (rival, slope, look) in enumerate(zip(rivals, slopes, looks, strict=False), 1):
        ax.plot((logs[..., 0] - logs[..., column]).T, c=look["color"], lw=0.6, alpha=0.35)
        label = rf"against $\theta={rival:.{style.figures([truth, *rivals])}g}$"
        ax.plot(ends, ends * slope, lw=2.6, label=label, zorder=3, **look)
    ax.axhline(0, color=style.INK, linewidth=0.8)
    layout.count_observations(ax)
    return style.finish(ax, xlim=tuple(ends), ylabel="log likelihood ratio")


@style.styled()
def normal_approximations(
    model: ScalarModel, prior: Prior, data: ArrayLike, sizes: Sequence[int]
) -> list[Axes]:
    """Draw the posterior and its normal approximation after the first n observations.

    There is one panel for each n in ``sizes``, titled with the total variation distance.
    """
    data = labels.observations(data, "data")
    sizes = [check.whole(n, "sizes", least=1) for n in check.vector(sizes, "sizes")]
    check.require(len(sizes) > 0, len(sizes), "the number of sizes", "be 1 or more")
    check.require(np.less_equal(sizes, len(data)), sizes, "sizes", f"be at most {len(data)}")
    pairs = [
        (model.posterior(prior, data[:n]), normal_approximation(model, data[:n])) for n in sizes
    ]
    grid = layout.panel_grid(len(sizes))
    for ax, n, (posterior, limit) in zip(grid, sizes, pairs, strict=True):
        distance = total_variation(posterior, limit)
        ax.set_title(f"$n$ = {n:,}, distance {distance:.2f}")
        # The usual view, without the empty stretches that lead to the ends of the support.
        ends = [d.quantile([5e-4, 1 - 5e-4]) for d in (posterior, limit)]
        xlim = tuple(np.clip([np.min(ends), np.max(ends)], *shapes.view(posterior, limit)))
        draw = partial(density, xlim=xlim, xlabel=model._words.theta, ax=ax)
        draw(posterior, label="posterior")
        draw(limit, label="normal approximation", color=style.CONTRAST, style="--")
    return grid


@style.styled()
def coverage(
    intervals: Mapping[str, Interval], truth: float, xlabel: str = style.THETA, *, shown: int = 40
) -> list[Axes]:
    """Draw the intervals from repeated studies, and say how often they hold the true value.

    ``intervals`` maps each method's name to an `Interval` whose ends are arrays, with an entry
    for each study. The first ``shown`` are drawn, and all are counted.
    """
    truth, shown = check.number(truth, "truth"), check.whole(shown, "shown", least=1)
    named = layout.by_label(intervals, "intervals", "lk.Interval(lower_ends, upper_ends)")
    grid = layout.panel_grid(len(named), sharex=True, sharey=True)
    for ax, (name, interval) in zip(grid, named.items(), strict=True):
        lower, upper = np.atleast_1d(*interval)
        covers = (lower <= truth) & (truth <= upper)
        ax.set_title(fill(f"{name}: {covers.mean():.0%} cover", 22))
        study = np.arange(min(shown, len(lower)))
        hit, miss = study[covers[study]], study[~covers[study]]
        for rows, color in ((hit, style.PRIOR), (miss, style.POSTERIOR)):
            bars = geometry.segments(lower[rows], rows + 1, upper[rows], rows + 1)
            ax.plot(*bars.T, color=color, linewidth=1.4)
        ax.plot((lower + upper)[miss] / 2, miss + 1, "x", color=style.POSTERIOR, markersize=4)
        ax.axvline(truth, color=style.INK, linewidth=1)
        style.finish(ax, xlabel=xlabel, ylabel="study")
    grid[0].locator_params(axis="y", integer=True)
    return grid
