"""The risk of a Bayes estimator of a chance, beside the sample share's and the minimax risk."""

import numpy as np
from matplotlib.axes import Axes

from lecturekit import validation as check
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Panel, Slider, Steps
from lecturekit.plot.geometry import band, curve
from lecturekit.plot.style import CONTRAST, DATA, POSTERIOR, PRIOR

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
    n, n0, y0 = check.whole(n, "n", least=1), check.number(n0, "n0"), check.probability(y0, "y0")
    check.require(n0 >= 0, n0, "n0", "be 0 or more")

    def setup(ax: Axes) -> None:
        ax.plot(_THETA, _THETA * (1 - _THETA), "--", color=DATA, label="sample share")

    marks = {
        "gain": Area(POSTERIOR, "gain", opacity=0.18),
        "minimax": Line(CONTRAST, "minimax risk", style=":", width=1.6),
        "bayes": Line(POSTERIOR, "Bayes estimator", overflow=True),
    }
    panel = Panel(marks, (0, 1), (0, 0.5), r"true chance $\theta$", "$n$ × risk", setup=setup)
    controls = [
        Steps("n0", "Prior strength n⁽⁰⁾", _STRENGTHS, n0, color=PRIOR),
        Slider("y0", "Prior mean y⁽⁰⁾", 0.1, 0.9, 0.1, y0, color=PRIOR),
        Steps("n", "Trials n", _SIZES, n, color=DATA),
    ]
    alt = (
        "Risk against the true chance. The sample share's risk is an arch. The Bayes "
        "estimator's lies below it near the prior mean, and above it far away."
    )
    return Explorer(_frame, controls, [panel], alt=alt, second_still={"n": 16, "n0": 4, "y0": 0.5})


def _frame(n: int, n0: float, y0: float) -> Frame:
    w = n0 / (n0 + n)
    bias, variance = w**2, (1 - w) ** 2 / n

    def risk(theta: np.ndarray) -> np.ndarray:
        return bias * (theta - y0) ** 2 + variance * theta * (1 - theta)

    # The risk is a parabola, so it is largest at an end or at its vertex.
    vertex = (variance / 2 - bias * y0) / (variance - bias) if variance > bias else 0
    largest, minimax = risk(np.clip([0, 1, vertex], 0, 1)).max(), 1 / (4 * (1 + np.sqrt(n)) ** 2)
    shapes = {"bayes": curve(_THETA, n * risk(_THETA)), "minimax": curve([0, 1], n * minimax)}
    text = "With strength 0 the estimator is the sample share."
    if n0 > 0:
        # The two risks are equal at the roots of (θ − y0)² = c θ (1 − θ).
        c = 1 / n + 2 / n0
        root = np.sqrt(c**2 + 4 * c * y0 * (1 - y0))
        theta = np.linspace(2 * y0 + c - root, 2 * y0 + c + root, 80) / (2 + 2 * c)
        shapes["gain"] = band(theta, n * risk(theta), theta * (1 - theta))
        text = (
            f"The Bayes estimator gives the prior weight {w:.2g}, and is better than the "
            f"sample share for θ from {theta[0]:.2f} to {theta[-1]:.2f}."
        )
    if np.isclose(bias, variance, atol=0) and y0 == 0.5:
        text += " Its risk is constant."
    numbers = {
        "Largest risk, Bayes": f"{largest:.3g}",
        "Largest risk, share": f"{1 / (4 * n):.3g}",
        "Minimax risk": f"{minimax:.3g}",
    }
    return Frame(shapes, text, numbers)
