"""A regression's fitted line, over its data."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit.imprecise.regression_set import RegressionSet
from lecturekit.models import Coefficients, Regression
from lecturekit.plot import style
from lecturekit.plot.bands import bounds_along
from lecturekit.plot.curves import Limits, Points


@style.styled()
def regression(
    fit: Coefficients | RegressionSet,
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    row: Callable[[float], ArrayLike] | None = None,
    level: float = 0.95,
    predictive: bool = False,
    xlim: Limits | None = None,
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a regression's mean response against the covariate x, over the responses y.

    A prior or posterior gives a line and its credible band; ``predictive=True`` adds the band for
    a new response. A `RegressionSet` gives the band of its members' lines. Unless the design is a
    polynomial in x with an intercept, give its row at x, as in ``row=lambda x: [1, x, 0]``.

    >>> x, y = [1, 2, 3, 4], [2.1, 2.9, 4.2, 4.8]
    >>> line = lk.Regression([[1, value] for value in x])
    >>> prior = line.prior(n0=1, y0=[0, 1], sigma=0.3)
    >>> ax = lk.plot.regression(line.posterior(prior, y), x, y)
    """
    if not isinstance(fit, Coefficients | RegressionSet):
        raise TypeError(f"fit must be a regression's prior, posterior or set, but got {fit!r}")
    if predictive and isinstance(fit, RegressionSet):
        raise TypeError("predictive= needs a single prior; a set has marginal(c).predictive_prob")
    model = fit.model
    places = model._column(x, "x")
    margin = 0.04 * np.ptp(places) or 1
    left, right = xlim or (places.min() - margin, places.max() + margin)
    t = np.linspace(left, right, 120)
    rows = [row(value) for value in t] if row else _polynomial_rows(model, places, t)
    ax = style.axes(ax, title)
    if isinstance(fit, RegressionSet):
        name, color = ("fitted", style.POSTERIOR) if fit.n else ("prior", style.PRIOR)
        bounds_along(t, fit.mean(rows), label=f"{name} lines", color=color, ax=ax)
    else:
        has_data, law = fit.n1 > fit.n0, fit.marginal(rows)
        name, color = ("posterior", style.POSTERIOR) if has_data else ("prior", style.PRIOR)
        ax.plot(t, law.median(), color=color, ls="-" if has_data else "--")
        ax.fill_between(t, *law.central_interval(level), color=color, alpha=0.25, lw=0)
        ax.collections[-1].set_label(f"{name}, {100 * level:g}%")
        for end in fit.predictive(rows).central_interval(level) if predictive else ():
            ax.plot(t, end, ":", color=color, lw=1.4, label="new response")
    if y is not None:
        dots = ax.plot(places, model._column(y, "y"), "o", c=style.DATA, mew=0, label="data")[0]
        size = np.clip(50 / model.n**0.5, 2, 5)
        dots.set(markersize=size, rasterized=model.n > 5000, zorder=0.9)
    xlabel = xlabel or column_name(x, ax.get_xlabel() or "$x$")
    ylabel = ylabel or column_name(y, ax.get_ylabel() or "response")
    return style.finish(ax, xlim=(left, right), xlabel=xlabel, ylabel=ylabel)


def column_name(column: object, otherwise: str) -> str:
    """An axis label: the name of a pandas column, if it has one."""
    name = getattr(column, "name", None)
    return style.literal(name) if isinstance(name, str) else otherwise


def _polynomial_rows(model: Regression, x: Points, t: Points) -> Points:
    """The design's rows at t. If X B holds the powers of x, they are the powers of t times B⁻¹."""
    count = len(model.names)
    seen, wanted = (np.vander((v - x.mean()) / (x.std() or 1), count) for v in (x, t))
    columns, residuals = zip(*map(model._solver.fit, seen.T), strict=True)
    if len(np.unique(x)) < count or max(residuals) > 1e-10 * len(x):
        raise ValueError(
            "the columns of X are no polynomial in x with an intercept, so say which row of X "
            "belongs to a value of x, as in row=lambda x: [1, x, 0]"
        )
    return np.linalg.solve(columns, wanted.T).T
