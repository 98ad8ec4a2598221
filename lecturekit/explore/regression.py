"""A set's band of fitted lines, and three intervals for the slope, as the prior slope moves."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import lecturekit as lk
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Panel, Steps
from lecturekit.explore.shared import sets
from lecturekit.explore.shared.words import decimals, round_values, rounded
from lecturekit.plot import geometry
from lecturekit.plot.fits import column_name
from lecturekit.plot.style import CONTRAST, DATA, POSTERIOR, PRIOR

_SLOPE = np.array([0.0, 1.0])


def regression(
    priors: lk.RegressionSet | None = None, x: ArrayLike | None = None, y: ArrayLike | None = None
) -> Explorer:
    """Turn the prior lines away from the data, and watch the band of fitted lines open.

    Beside it stand 95% intervals for the slope: from least squares, from the set, and from one
    prior in the middle of the set that has to learn σ.

    Args:
        priors, x, y: A set before any data, whose design has the columns 1 and x, and the
            responses. The default is the book's heat pump.

    >>> lk.explore.regression().at(slope=-0.5).numbers["Estimates of the slope"]
    '[-1.89, -0.71]'
    """
    xlabel, ylabel = column_name(x, "$x$"), column_name(y, "response")
    if priors is None and x is None and y is None:
        xlabel, ylabel = "temperature (°C)", "daily use (kWh)"
        x, y = np.arange(-9, 10, 2), [49, 42, 43, 35, 29, 27, 27, 23, 12, 13]
        model = lk.Regression(np.vander(x, 2, increasing=True))
        priors = lk.RegressionSet(model, (1, 25), [27, -2.3], [33, -1.7], sigma=3)
    if not isinstance(priors, lk.RegressionSet) or priors.n:
        raise TypeError(f"priors must be a RegressionSet before any data, but got {priors!r}")
    model, sigma, (lower, upper) = priors.model, priors.sigma, priors.y0
    places, responses = model._column(x, "x"), model._column(y, "y")
    _require_straight_line(model, places)

    estimate, centre = model.least_squares(responses), (lower + upper) / 2
    error = sigma * float(model._spread(_SLOPE) / model.n) ** 0.5
    classical = lk.Normal(mu=estimate[1], sigma=error).central_interval()
    start, digits = rounded(centre[1], 10), decimals(error, figures=2)
    least, most = min(start, estimate[1] - 6 * error), max(start, estimate[1] + 12 * error)
    slopes = round_values(least, most, 40, (-np.inf, np.inf))
    middle = rounded(sets.fixed_strength(priors.n0), 10)
    variance = lk.InverseGamma(shape=3, scale=2 * sigma**2)  # has mean σ²
    margin = 0.04 * np.ptp(places)
    t = np.linspace(places.min() - margin, places.max() + margin, 79)
    rows = np.vander(t, 2, increasing=True)

    def frame(slope: float, weakest: float, strongest: float) -> Frame:
        turn = (slope - centre[1]) * _SLOPE
        strengths = (weakest, strongest)
        before = lk.RegressionSet(model, strengths, lower + turn, upper + turn, sigma=sigma)
        after = before.update(responses)
        prior = model.prior(n0=middle, y0=centre + turn, variance=variance)
        fit, members = model.posterior(prior, responses), after.marginal(_SLOPE)
        single, union = fit.marginal(_SLOPE).central_interval(), members.hpd_union()
        shapes = {
            "before": geometry.band(t, *before.mean(rows)),
            "after": geometry.band(t, *after.mean(rows)),
            "single": geometry.curve(single, 1),
            "union": geometry.curve(union, 2),
        }
        text = "The least-squares slope is among the prior slopes, so the band is narrow."
        if members.conflict() > 1e-9 * error:
            text = f"The least-squares slope is {members.conflict():.{digits}f} from the prior's. "
            text += (
                "The members disagree on how far to follow it, and the range of slopes widens."
                if weakest < strongest
                else "With one strength the band turns and keeps its width."
            )
        numbers = {
            "Estimates of the slope": f"{members.y1:.{digits}f}",
            "σ under the single prior": f"{fit.variance.mean() ** 0.5:.{decimals(sigma, 2)}f}",
        }
        return Frame(shapes, text, numbers)

    def draw_data(ax: Axes) -> None:
        ax.plot(places, responses, "o", color=DATA, ms=5, mew=0, label="data", zorder=4)

    def draw_rows(ax: Axes) -> None:
        ax.spines["left"].set_visible(False)
        ax.set_xlabel("95% interval for the slope")
        ax.plot(classical, [0, 0], color=DATA, linewidth=5, solid_capstyle="butt")
        names = ["least squares", f"single prior, strength {middle:.3g}", "set of priors"]
        for row, name in enumerate(names):
            ax.text(0.02, row - 0.17, name, va="bottom", transform=ax.get_yaxis_transform())

    bands = {
        "before": Area(PRIOR, "prior lines", opacity=0.12, edge=1, style="--"),
        "after": Area(POSTERIOR, "fitted lines", opacity=0.35, edge=1.4),
    }
    bars = {"single": Line(CONTRAST, width=5), "union": Line(POSTERIOR, width=5)}
    reach = responses.min() - sigma, responses.max() + sigma
    left = Panel(bands, (t[0], t[-1]), reach, xlabel, ylabel, setup=draw_data)
    right = Panel(bars, (slopes[0], slopes[-1]), (2.5, -0.7), yticks=[], setup=draw_rows)
    low, high = priors.n0
    controls = [
        Steps("slope", "Centre of the prior slopes", slopes, start, color=PRIOR),
        Steps("weakest", "Least strength", [low / 5, middle], low, color=PRIOR),
        Steps("strongest", "Greatest strength", [middle, 4 * high], high, color=PRIOR),
    ]
    alt = (
        "Data with a band of prior lines and a band of fitted lines, beside three intervals for "
        "the slope. As the prior lines turn away from the data, the fitted band opens at its ends."
    )
    return Explorer(frame, controls, [left, right], alt=alt, second_still={"slope": slopes[-1]})


def _require_straight_line(model: lk.Regression, x: np.ndarray) -> None:
    """The columns of X are 1 and x exactly if X fits those two perfectly, with unit vectors."""
    fits = [model._solver.fit(column) for column in (np.ones_like(x), x)]
    if len(model.names) != 2 or not all(
        np.allclose(estimate, unit, atol=1e-6) and rest <= 1e-12 * (len(x) + x @ x)
        for (estimate, rest), unit in zip(fits, np.eye(2), strict=True)
    ):
        raise ValueError(
            f"the design of priors must have the columns 1 and x, in this order, but is {model}"
        )
