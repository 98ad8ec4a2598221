"""From full pooling to none, as the spread between the groups grows."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Slider
from lecturekit.explore.shared import panels, words
from lecturekit.plot.geometry import curve
from lecturekit.plot.style import DATA, POSTERIOR, PRIOR

# Coaching effects in eight schools, and their standard errors (Rubin 1981).
_EFFECTS = dict(zip("ABCDEFGH", (28, 8, -3, 7, -1, 1, 18, 12), strict=True))
_ERRORS = (15, 10, 16, 11, 9, 11, 10, 18)


def pooling(estimates: ArrayLike | None = None, errors: ArrayLike | None = None) -> Explorer:
    """Each group's posterior in the normal hierarchical model, given the spread ρ.

    The groups' common mean has a flat prior. The second panel shows the likelihood of ρ.

    Args:
        estimates, errors: The estimates of 2 to 12 groups and their standard errors; by default the
            eight schools. A dictionary or a Series names the groups.

    >>> lk.explore.pooling({"north": 6, "south": 0}, [2, 2]).at(spread=2).numbers["Mean of north"]
    '4.5'
    """
    if (estimates is None) != (errors is None):
        raise ValueError("give both estimates and errors, or neither for the eight schools")
    x, groups = labels.vector(_EFFECTS if estimates is None else estimates, "estimates", "group")
    check.require(2 <= len(x) <= 12, len(x), "the number of estimates", "be from 2 to 12")
    sigma = check.positive(groups.read(_ERRORS if errors is None else errors, "errors"), "errors")
    rows, top = np.arange(len(x)), int(x.argmax())
    name = groups.names[top] if groups.given else "the highest"
    figures = 3 + int(np.log10(max(1, abs(x[top]) / sigma[top])))
    step = words.rounded(max(np.ptp(x), 2 * np.median(sigma)) / 30, 1)
    spreads = np.linspace(0, 40 * step, 201)
    logs = np.array([_given(spread, x, sigma)[2] for spread in spreads])

    def frame(spread: float) -> Frame:
        centre, variance, log_likelihood = _given(spread, x, sigma)
        w = sigma**2 / (sigma**2 + spread**2)
        mean, sd = w * centre + (1 - w) * x, np.sqrt(w * spread**2 + w**2 * variance)
        likelihood = np.exp(log_likelihood - logs.max())
        shapes = {
            "centre": curve(centre, [-0.5, len(x) - 0.5]),
            "bars": panels.row_bars((mean - sd, mean + sd), 0.2),
            "means": curve(mean, rows),
            "now": [(spread, likelihood)],
        }
        text = f"The estimates move {w.min():.0%} to {w.max():.0%} of the way to the common mean."
        numbers = {
            f"Mean of {name}": f"{mean[top]:.{figures}g}",
            "Its standard deviation": f"{sd[top]:.3g}",
            "Its prior weight w": f"{w[top]:.2f}",
            "Relative likelihood": f"{likelihood:.2f}",
        }
        return Frame(shapes, text if spread else "Full pooling: all groups are alike.", numbers)

    def observed(ax: Axes) -> None:
        ax.plot(x, rows, "x", color=DATA, mew=2, label="observed")

    def likelihoods(ax: Axes) -> None:
        ax.plot(spreads, np.exp(logs - logs.max()), color=DATA, label="likelihood")
        ax.set(xlabel=r"spread $\rho$", ylabel="relative likelihood")

    marks = {
        "centre": Line(PRIOR, width=1.2, style="--"),
        "bars": Area(POSTERIOR),
        "means": Dots(POSTERIOR, "posterior mean ± sd"),
    }
    xlim, now = (min(x - sigma), max(x + sigma)), Dots(PRIOR, "chosen spread", size=9)
    left = panels.named_rows(marks, groups.names, xlim, "effect", observed)
    right = Panel({"now": now}, (-step, 41 * step), (-0.03, 1.05), setup=likelihoods)
    slider = Slider("spread", "Spread ρ", 0, 40 * step, step, 0, color=PRIOR)
    alt = (
        "Each group's posterior beside its observed estimate, and the likelihood of the spread. "
        "As the spread grows, the posteriors leave the common mean for their own estimates."
    )
    second = {"spread": slider.values[15]}
    return Explorer(frame, [slider], [left, right], alt=alt, second_still=second)


def _given(spread: float, x: np.ndarray, sigma: np.ndarray) -> tuple[float, float, float]:
    """The common mean's posterior mean and variance, and the spread's log likelihood."""
    precision = 1 / (sigma**2 + spread**2)
    variance = 1 / precision.sum()
    centre = variance * precision @ x
    misfit = precision @ (x - centre) ** 2
    return centre, variance, (np.log(variance) + np.log(precision).sum() - misfit) / 2
