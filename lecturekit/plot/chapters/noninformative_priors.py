"""Figures of the rules for non-informative priors, and of how they disagree."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import cycle, pairwise
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.asymptotics import posterior_if_proper
from lecturekit.distributions import Continuous, Discrete, Transformed
from lecturekit.imprecise import CredalSet, PriorSet
from lecturekit.labels import Labels
from lecturekit.models import Bernoulli, ScalarModel
from lecturekit.plot import curves, layout, shapes, style
from lecturekit.plot.bands import bounds_along
from lecturekit.plot.laws import Prior, capped, draw_densities


@dataclass(frozen=True)
class ChanceScale:
    """How to draw a density on one scale for a chance: its names and the ends of its axis."""

    label: str
    symbol: str
    limits: curves.Limits

    def beyond(self, law: Continuous) -> float:
        """The probability that the axis leaves out."""
        return float(1 - law.prob(*self.limits))


CHANCE = ChanceScale("chance θ", "θ", (0, 1))
SCALES = {  # by their names in Transformed
    "square": ChanceScale("square θ²", "θ²", (0, 1)),
    "odds": ChanceScale("odds θ/(1 − θ)", "odds", (0, 4)),
    "logit": ChanceScale("log odds", "log odds", (-4, 4)),
    "arcsine": ChanceScale("arcsin √θ", "arcsin √θ", (0, 1.6)),
}
_RULE_COLOURS = (style.CONTRAST, style.DATA, style.ACCENT, style.SKY)


@style.styled()
def prior_on_scales(prior: Continuous) -> list[Axes]:
    """Draw a distribution of a chance as one of θ, θ², the odds and the log odds.

    Ten stripes mark the same ten equally probable events in each panel. A note says how much
    probability lies beyond an axis.
    """
    if not isinstance(prior, Continuous) or not 0 <= min(prior.support) <= max(prior.support) <= 1:
        raise TypeError(f"prior must be a proper density on (0, 1), such as a Beta, not {prior!r}")
    views = [(Transformed(prior, name), SCALES[name]) for name in ("square", "odds", "logit")]
    grid = layout.panel_grid(4)
    for ax, (law, scale) in zip(grid, [(prior, CHANCE), *views], strict=True):
        line, cuts = curves.density_curve(law, scale.limits), law.quantile(np.linspace(0, 1, 11))
        draw_densities(ax, line, scale.limits, style.PRIOR)
        for first, opacity in ((0, 0.4), (1, 0.12)):
            stripes = curves.under(line, list(pairwise(cuts))[first::2])
            style.fill(ax, capped(ax, stripes), style.PRIOR, opacity=opacity)
        note = f"\n({beyond:.0%} beyond the axis)" if (beyond := scale.beyond(law)) >= 0.005 else ""
        ax.set_xlabel(scale.label + note, visible=True)
        ax.set_xticks(ticks := np.linspace(*scale.limits, 5), [f"{tick:g}" for tick in ticks])
    return grid


@style.styled()
def likelihood_ruler(n: int = 200, count: int = 9) -> tuple[Axes, Axes]:
    """Draw Bernoulli likelihoods whose peaks are equally far apart under Jeffreys' prior.

    There are ``count`` samples of size ``n``, on the scale of θ and on the arcsine scale.
    """
    n, count = check.whole(n, "n", least=1), check.whole(count, "count", least=1)
    model = Bernoulli()
    peaks = model.jeffreys_prior().quantile(np.arange(1, count + 1) / (count + 1))
    theta = np.sin(np.linspace(0, np.pi / 2, 401)) ** 2
    upper, lower = style.panels(1, 2, figsize=(style.WIDTH, 3.6))
    for total, color in zip(np.rint(n * peaks), cycle((style.DATA, style.PRIOR))):
        x, y = curves.likelihood_curve(partial(model.log_likelihood, n=n, total=total), theta).T
        upper.plot(x, y, color=color, linewidth=1.5)
        lower.plot(np.arcsin(np.sqrt(x)), y, color=color, linewidth=1.5)
    upper.set(xlim=(0, 1), xlabel=CHANCE.label)
    lower.set(xlim=(0, np.pi / 2), xlabel=r"$\arcsin\sqrt{\theta}$")
    lower.set_xticks(np.pi / 8 * np.arange(5), ["0", "π/8", "π/4", "3π/8", "π/2"])
    for ax in (upper, lower):
        ax.set(ylim=(0, 1.08), yticks=[0, 1], ylabel="likelihood")
    return upper, lower


@style.styled()
def choice_within_set(
    chosen: Discrete,
    credal: CredalSet,
    xlabel: str = style.THETA,
    *,
    label: str = "maximum entropy",
    ax: Axes | None = None,
) -> Axes:
    """Draw one distribution in front of each value's lower and upper probability.

    If the states of the credal set have no names, state j stands for ``chosen.values[j]``.
    """
    if not (isinstance(chosen, Discrete) and isinstance(credal, CredalSet)):
        raise TypeError(f"give an lk.Discrete and an lk.CredalSet, not {chosen!r} and {credal!r}")
    values, names = chosen.values, Labels.listed(chosen.values, "values", "value")
    vertices = credal.vertices[:, np.argsort(names.match(credal._labels, "credal"))]
    lower, upper = vertices.min(axis=0), vertices.max(axis=0)
    width = 0.5 * np.diff(np.sort(values)).min(initial=np.ptp(values) or 1)
    ax = style.axes(ax)
    look: dict[str, Any] = {"color": style.PRIOR, "alpha": 0.3, "label": "range over the set"}
    ax.bar(values, upper - lower, width, lower, **look)
    ax.plot(values, chosen.probs, "o", color=style.CONTRAST, ms=8, label=style.text(label))
    if len(values) <= 12:
        ax.set_xticks(values)
    top = 1.05 * max(*upper, *chosen.probs)
    return style.finish(ax, xlabel=xlabel, ylabel="probability", ylim=(0, top))


@style.styled()
def rival_posteriors(
    model: ScalarModel, priors: Mapping[str, Prior], records: Mapping[str, tuple[int, float]]
) -> list[Axes]:
    """Draw the posterior distribution functions of several priors, one panel for each record.

    A record is a pair (n, total). Where a posterior is improper, the panel says so.
    """
    named, posteriors = layout.by_label(priors, "priors", "prior"), {}
    for title, record in layout.by_label(records, "records", "(n, total)").items():
        if np.shape(record) != (2,):
            raise ValueError(f"each record must be a pair (n, total), but got {record!r}")
        n, total = record
        posteriors[title] = {
            name: posterior_if_proper(model, prior, n=n, total=total)
            for name, prior in named.items()
        }
    proper = [d for found in posteriors.values() for d in found.values() if d is not None]
    xlim = shapes.view(*proper) if proper else (0, 1)
    grid = layout.panel_grid(len(records), sharey=True)
    for ax, (title, found) in zip(grid, posteriors.items(), strict=True):
        style.axes(ax, fill(title, 22))
        for (name, d), look in zip(found.items(), style.looks(_RULE_COLOURS), strict=False):
            t = np.empty(0) if d is None else shapes.grid_over(d, xlim, 150)
            ax.plot(t, t if d is None else d.cdf(t), label=name, **look)
        missing = [f"{name}: improper" for name, d in found.items() if d is None]
        ax.text(0.05, 0.95, "\n".join(missing), transform=ax.transAxes, va="top", c=style.INK)
        ax.set(xlim=xlim, ylim=(0, 1.02))
        style.finish(ax, xlabel=model._words.theta, ylabel="distribution function")
    return grid


@style.styled()
def rules_within_set(
    rules: Mapping[str, Prior],
    priors: PriorSet,
    data: ArrayLike,
    *,
    threshold: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the posterior means of single priors and of a set of priors, as data arrive.

    In the Bernoulli model these are the predictive probabilities of a 1. The curve of an
    improper prior starts where its posterior becomes proper.
    """
    check.instance(priors, PriorSet, "priors")
    data, model = labels.observations(data, "data"), priors.model
    check.require(len(data) > 0, len(data), "the number of observations", "be 1 or more")
    sizes = layout.sample_sizes(len(data), 200)
    ylabel = "predictive probability" if shapes.predicts_chance(model) else "posterior mean"
    ax = bounds_along(sizes, lambda n: priors.update(data[:n]).mean(), ylabel=ylabel, ax=ax)
    looks = style.looks(_RULE_COLOURS)
    for name, prior in layout.by_label(rules, "rules", "prior").items():
        posteriors = (posterior_if_proper(model, prior, data[:n]) for n in sizes)
        means = [np.nan if d is None else d.mean() for d in posteriors]
        ax.plot(sizes, means, label=name, **next(looks))
    if threshold is not None:
        ax.axhline(threshold, color=style.INK, linewidth=1, linestyle=":", label="threshold")
    layout.count_observations(ax)
    return style.finish(ax)
