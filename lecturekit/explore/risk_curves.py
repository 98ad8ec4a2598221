"""The risk of a Bayes estimator of a chance, beside the sample share's and the minimax risk."""

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Panel, Slider, Steps
from lecturekit.plot import geometry, style

_THETA = np.linspace(0, 1, 201)
_SIZES = (1, 4, 9, 16, 25, 100, 400, 2_500, 10_000)
_STRENGTHS = (0, 1, 2, 3, 4, 5, 7, 10, 20, 50, 100)  # with the root of each size


def risk_curves(n: int = 16, n0: float = 10, y0: float = 0.3) -> Explorer:
    """The mean squared error of the posterior mean of a chance, as a function of that chance.

    Args:
        n: The number of trials at the start.
        n0, y0: The strength and the mean of the Beta prior. Strength 0 gives the sample share.

    >>> lk.explore.risk_curves(n=16, n0=4, y0=0.5).at().numbers["Largest risk, Bayes"]
    '0.01'
    """
    n, n0 = check.whole(n, "n", least=1), check.number(n0, "n0")
    check.require(n0 >= 0, n0, "n0", "be 0 or more")
    y0 = check.number(check.probability(y0, "y0"), "y0")

    def frame(n: int, n0: float, y0: float) -> Frame:
        w = n0 / (n0 + n)

        def risk(theta: np.ndarray) -> np.ndarray:
            return w**2 * (theta - y0) ** 2 + (1 - w) ** 2 * theta * (1 - theta) / n

        # The risk is a parabola, so it is largest at an end or at its vertex.
        bias, variance = w**2, (1 - w) ** 2 / n
        is_flat = np.isclose(bias, variance, atol=0) and y0 == 0.5
        vertex = (variance / 2 - bias * y0) / (variance - bias) if variance > bias else 0
        largest = risk(np.clip([0, 1, vertex], 0, 1)).max()
        minimax = 1 / (4 * (1 + np.sqrt(n)) ** 2)
        shapes = {
            "bayes": geometry.curve(_THETA, n * risk(_THETA)),
            "minimax": geometry.curve([0, 1], n * minimax),
        }
        text = "With strength 0 the estimator is the sample share."
        if n0 > 0:
            low, high = _better_than_share(n, n0, y0)
            theta = np.linspace(low, high, 80)
            shapes["gain"] = geometry.band(theta, n * risk(theta), theta * (1 - theta))
            text = (
                f"The Bayes estimator gives the prior weight {w:.2g}, and is better than the "
                f"sample share for θ from {low:.2f} to {high:.2f}."
            )
        if is_flat:
            text += " Its risk is constant."
        risks = {
            "Largest risk, Bayes": largest,
            "Largest risk, share": 1 / (4 * n),
            "Minimax risk": minimax,
        }
        return Frame(shapes, text, {name: f"{value:.3g}" for name, value in risks.items()})

    def setup(ax: Axes) -> None:
        ax.plot(_THETA, _THETA * (1 - _THETA), "--", color=style.DATA, label="sample share")

    marks = {
        "gain": Area(style.POSTERIOR, "gain", opacity=0.18),
        "minimax": Line(style.CONTRAST, "minimax risk", style=":", width=1.6),
        "bayes": Line(style.POSTERIOR, "Bayes estimator", overflow=True),
    }
    panel = Panel(
        marks,
        xlim=(0, 1),
        ylim=(0, 0.5),
        xlabel=r"true chance $\theta$",
        ylabel=r"$n$ × risk",
        setup=setup,
    )
    controls = [
        Steps("n0", "Prior strength n⁽⁰⁾", _STRENGTHS, n0, color=style.PRIOR),
        Slider("y0", "Prior mean y⁽⁰⁾", 0.1, 0.9, 0.1, y0, color=style.PRIOR),
        Steps("n", "Trials n", _SIZES, n, color=style.DATA),
    ]
    return Explorer(
        frame,
        controls,
        [panel],
        alt="Risk against the true chance. The sample share's risk is an arch. The Bayes "
        "estimator's lies below it near the prior mean, and above it far away.",
        second_still={"n": 16, "n0": 4, "y0": 0.5},
    )


def _better_than_share(n: int, n0: float, y0: float) -> tuple[float, float]:
    """The roots of (θ − y0)² = c θ (1 − θ), where the two risks are equal."""
    c = 1 / n + 2 / n0
    root = np.sqrt(c**2 + 4 * c * y0 * (1 - y0))
    return (2 * y0 + c - root) / (2 + 2 * c), (2 * y0 + c + root) / (2 + 2 * c)
