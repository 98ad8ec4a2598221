"""Figures of single distributions."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.distributions import Distribution, as_distribution
from lecturekit.models import ScalarModel
from lecturekit.noninformative import ImproperPrior
from lecturekit.plot import curves, geometry, layout, shapes
from lecturekit.plot import style as book
from lecturekit.plot.curves import Limits
from lecturekit.plot.geometry import Vertices

Prior: TypeAlias = Distribution | ImproperPrior


@book.styled()
def density(
    d: Prior,
    level: float | None = None,
    *,
    central: bool = False,
    label: str = "",
    color: str = book.POSTERIOR,
    style: str = "-",
    xlim: Limits | None = None,
    xlabel: str = book.THETA,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a density, or the probabilities of a discrete distribution as stems.

    ``d`` may be a frozen SciPy law, or `Draws`, which give a histogram. A pole is marked ∞. With a
    ``level`` the HPD region is marked, or the equal-tailed interval if ``central``.

    >>> ax = lk.plot.density(lk.Beta(3, 9), level=0.9)
    """
    law = _drawable(d, xlim is not None and level is None)
    region = [] if level is None else shapes.region(law, level, central)
    limits = _limits(xlim) if xlim is not None else shapes.view(law)
    ax = book.axes(ax, title)
    caption = f"{100 * level:g}% {'equal tails' if central else 'HPD region'}" if level else ""
    look = {"linestyle": style, "label": book.text(label)}
    if curves.has_stems(law):
        tops = _stems(ax, law, limits, xlim is None, color=color, **look)
        if region:
            held = [any(value in piece for piece in region) for value in tops[:, 0]]
            ax.plot(*tops[held].T, "o", ms=12, mfc="none", mec=color, label=caption, clip_on=False)
    else:
        line = curves.density_curve(law, limits)
        draw_densities(ax, line, limits, color, **look)
        if region:
            book.fill(ax, capped(ax, curves.under(line, region)), color, label=caption)
    return book.finish(ax, xlabel=xlabel)


def _drawable(d: Prior, may_be_improper: bool) -> Any:
    if isinstance(d, ImproperPrior) and not may_be_improper:
        raise TypeError(f"{d} is no distribution: it needs xlim= and has no regions")
    if not isinstance(d, ImproperPrior):
        d = as_distribution(d, "d")
        d._single("a plot")
    return d


def _limits(xlim: Limits) -> Limits:
    left, right = check.one_each(xlim, "xlim", 2, "end")
    if not left < right:
        raise ValueError(f"xlim must have the smaller end first, but got {xlim}")
    return left, right


def draw_densities(ax: Axes, lines: Vertices, xlim: Limits, color: str, **look: Any) -> None:
    """Add density curves, mark their poles, and widen the axes to hold these and what was there."""
    book.include(ax, xlim, (0, 1.06 * curves.height(lines)))
    ax.plot(*capped(ax, lines).T, color=color, **look)
    top = ax.get_xaxis_transform()
    for pole in curves.poles(lines):
        side = 1 if pole < np.mean(xlim) else -1
        ax.scatter(pole, 0.98, 40, color, marker="^", transform=top, clip_on=False, zorder=3)
        ax.annotate("∞", (pole, 0.98), (18 * side, -5), top, "offset points", size=13, ha="center")
    ax.set_ylabel("density")


def capped(ax: Axes, shape: Vertices) -> Vertices:
    """A shape whose poles end far above the axes, since infinite points are not drawn."""
    return np.minimum(shape, [np.inf, 1e3 * ax.get_ylim()[1]])


def _stems(ax: Axes, d: Distribution, xlim: Limits, pad: bool, **look: Any) -> Vertices:
    x, mass = (tops := curves.mass_curve(d, xlim)).T
    if np.all(x == x.round()):
        ax.locator_params(axis="x", integer=True)
    margin = 0.05 * (xlim[1] - xlim[0] or 10) * pad
    book.include(ax, (xlim[0] - margin, xlim[1] + margin), (0, 1.1 * mass.max(initial=1e-300)))
    look |= {"marker": "o", "markevery": (1, 3), "markersize": 6 if len(x) < 40 else 2}
    ax.plot(*geometry.segments(x, 0, x, mass).T, linewidth=1.3, **look)
    ax.set_ylabel("probability")
    return tops


def densities(laws: Mapping[str, Prior], *, xlim: Limits | None = None, **options: Any) -> Axes:
    """Draw several labelled densities, each in its own colour and line style.

    The options ``xlabel``, ``title`` and ``ax`` are those of `density`.

    >>> ax = lk.plot.densities(
    ...     {"vague": lk.Beta(2, 2), "firm": lk.Beta(20, 20)}
    ... )
    """
    named = layout.by_label(laws, "laws", "lk.Beta(2, 2)")
    named = {label: _drawable(d, True) for label, d in named.items()}
    proper = [d for d in named.values() if isinstance(d, Distribution)]
    if xlim is None and not all(map(curves.has_stems, proper)):
        xlim = shapes.view(*proper)
    for (label, d), look in zip(named.items(), book.looks(), strict=False):
        options |= {"label": label, "color": look["color"], "style": look["linestyle"]}
        options["ax"] = density(d, xlim=xlim, **options)
    return options["ax"]


@book.styled()
def prior_to_posterior(
    model: ScalarModel,
    prior: Prior,
    data: ArrayLike | None = None,
    *,
    level: float | None = None,
    xlim: Limits | None = None,
    xlabel: str | None = None,
    title: str = "",
    ax: Axes | None = None,
    **summary: Any,
) -> Axes:
    """Draw a prior, the likelihood and the posterior.

    Give the data as to ``model.posterior``, also with ``n=`` and ``total=``, ``exposure=`` or
    ``censored=``. The likelihood is scaled to area 1 within the picture, or to the height of a
    discrete posterior. An improper prior is scaled to a quarter of the posterior's height.

    >>> coin, prior = lk.Bernoulli(), lk.Beta(2, 2)
    >>> ax = lk.plot.prior_to_posterior(coin, prior, n=10, total=7)
    """
    check.instance(model, ScalarModel, "model")
    prior, (n, total) = _drawable(prior, True), model.summarise(data, **summary)
    posterior = model.posterior(prior, n=n, total=total)
    stems = curves.has_stems(posterior)
    if xlim is None:
        shown = [d for d in (prior, posterior) if isinstance(d, Distribution)]
        peak = [] if stems else shapes.estimate(model, n, total)
        if peak and n * model.mean_space.lower < total < n * model.mean_space.upper:
            shown.append(model.conjugate(n, total / n))  # as wide as the likelihood
        left, right = shapes.view(*shown, points=peak)
        margin = 0.05 * (right - left or 10) * stems
        xlim = left - margin, right + margin
    ax, xlim = book.axes(ax, title), _limits(xlim)
    draw = partial(density, xlim=xlim, xlabel=xlabel or model._words.theta, ax=ax)
    inside = tuple(np.clip(xlim, *model.parameter_space))
    if isinstance(prior, ImproperPrior):
        line = curves.density_curve(prior, inside)
        line[:, 1] *= curves.height(curves.density_curve(posterior, xlim)) / 4 / curves.height(line)
        draw_densities(ax, line, xlim, book.PRIOR, linestyle="--", label="prior (scaled)")
    else:
        draw(prior, label="prior", color=book.PRIOR, style="--")
    if n or total:
        log = partial(model._log_kernel, n=n, total=total)
        x, y = curves.likelihood_curve(log, np.linspace(inside[0], inside[1], 160)).T
        y *= curves.mass_curve(posterior, xlim)[:, 1].max() if stems else 1 / np.trapezoid(y, x)
        look = {"linestyle": ":", "label": "likelihood (scaled)"}
        draw_densities(ax, geometry.curve(x, y), xlim, book.DATA, **look)
    return draw(posterior, level, label="posterior")
