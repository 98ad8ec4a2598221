"""A Beta prior learning a chance, one observation at a time."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import lecturekit as lk
from lecturekit import labels
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Observations, Panel, Steps
from lecturekit.explore.shared import panels, words
from lecturekit.plot import curves
from lecturekit.plot.geometry import Vertices, band, curve
from lecturekit.plot.style import DATA, GREY, INK, POSTERIOR, PRIOR, THETA

_THROWS = tuple(int(x) for x in "101101101110101101101110011101")
_FADING = (0.6, 0.42, 0.28, 0.16)  # opacity, from the last posterior backwards


def beta_sequence(data: ArrayLike | None = None, *, a: float = 1, b: float = 1) -> Explorer:
    r"""Step through successes and failures, with the earlier posteriors fading behind.

    After :math:`t` successes in :math:`n` trials the posterior is Beta(a + t, b + n − t). In a
    notebook, buttons add a success or a failure after those shown, and take the last one back.

    Args:
        data: Up to 2,000 zeros and ones; ``[]`` starts a class's own experiment. Without it, the
            explorer stands at the fourth of the book's thirty throws.
        a, b: The shapes of the prior.

    >>> lk.explore.beta_sequence([1, 0, 1, 1]).at().numbers["Posterior"]
    'Beta(4, 2)'
    """
    a, b = check.number(a, "a"), check.number(b, "b")
    top = max(5.5, 1.2 * curves.height(_density(a, b)))
    throws, start = _THROWS, 4
    if data is not None:
        values = labels.observations(data, "data", validate=lk.Bernoulli()._tau)
        start = int(lk.Bernoulli().summarise(values)[0])
        throws = tuple(values.astype(int).tolist())
    outcomes = {"Success": 1, "Failure": 0}
    controls = [
        Observations("seen", "Observations", throws, start, outcomes=outcomes, color=DATA),
        Steps("a", "Prior shape a", [1, 2, 5, 10], a, color=PRIOR),
        Steps("b", "Prior shape b", [1, 2, 5, 10], b, color=PRIOR),
    ]
    alt = (
        "The Beta posterior of a chance, with the prior and the earlier posteriors fading behind "
        "it. Beside it, the probability of the next success after each observation."
    )
    both = _panels(top, max(len(throws), 10))
    return Explorer(_frame, controls, both, alt=alt, second_still={"seen": throws})


@lru_cache(maxsize=4096)
def _density(a: float, b: float) -> Vertices:
    return curves.density_curve(lk.Beta(a, b), (0, 1), 100)


def _frame(seen: tuple[int, ...], a: float, b: float) -> Frame:
    n, outcomes = len(seen), np.array(seen, dtype=int)
    steps = np.arange(n + 1)
    successes = np.concatenate([[0], outcomes.cumsum()])
    a1, b1 = a + successes, b + (steps - successes)
    means = a1 / (a1 + b1)
    marked = np.union1d(steps[:: 1 + n // 200], n)  # quantiles are slow, and pixels are few
    lower, upper = lk.Beta(a1[marked], b1[marked]).central_interval(0.9)
    shapes = {
        "prior": _density(a, b),
        "posterior": curves.under(_density(a1[n], b1[n])),
        "mean": [(means[n], 0)],
        "band": band(marked, lower, upper),
        "range": curve(n, [lower[-1], upper[-1]]),
        "path": curve(steps, means),
        "now": [(n, means[n])],
        "successes": curve(steps[1:][outcomes == 1], 1.07),
        "failures": curve(steps[1:][outcomes == 0], -0.07),
    }
    for age, step in enumerate(range(n - 1, 0, -1)[: len(_FADING)]):
        shapes[f"earlier{age}"] = _density(a1[step], b1[step])
    digits = max(3, words.decimals(abs(means[n] - means[n - 1]), 1))  # enough to see the change
    text = "Nothing has been observed yet, so the posterior is the prior."
    if n:
        result, shape, way = ("success", "a", "rises") if seen[-1] else ("failure", "b", "falls")
        text = (
            f"Observation {n:,} is a {result}, which adds 1 to {shape}. The probability of the "
            f"next success {way} from {means[n - 1]:.{digits}f} to {means[n]:.{digits}f}."
        )
    numbers = {
        "Successes": f"{successes[n]:,} of {n:,}",
        "Posterior": f"Beta({a1[n]:.10g}, {b1[n]:.10g})",
        "Next success": f"{means[n]:.{digits}f}",
        "Middle 90% of θ": f"[{lower[-1]:.{digits}f}, {upper[-1]:.{digits}f}]",
    }
    return Frame(shapes, text, numbers)


def _panels(top: float, last: int) -> list[Panel]:
    def setup(ax: Axes) -> None:
        ax.locator_params(axis="x", integer=True, nbins=5)
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
        for edge in (0, 1):
            ax.axhline(edge, c=GREY, lw=0.6, alpha=0.5)

    earlier = {
        f"earlier{age}": Line(POSTERIOR, "" if age else "earlier", width=1.5, opacity=opacity)
        for age, opacity in enumerate(_FADING)
    }
    densities = {
        "posterior": Area(POSTERIOR, "posterior", opacity=0.12, edge=2.5),
        "prior": Line(PRIOR, "prior", style="--"),
        "mean": Dots(INK, "mean"),
    }
    history = {
        "band": Area(POSTERIOR, r"middle 90% of $\theta$", opacity=0.15),
        "range": Line(POSTERIOR, width=1.2),
        "path": Line(POSTERIOR, "next success"),
        "now": Dots(INK),
        "successes": Dots(DATA, "success", size=4.5),
        "failures": Dots(GREY, "failure", size=4, square=True),
    }
    xlim = (-0.03 * last, 1.03 * last)
    course = Panel(history, xlim, (-0.14, 1.14), "observations", "probability", setup=setup)
    return [panels.densities(earlier | densities, (0, 1), top, THETA), course]
