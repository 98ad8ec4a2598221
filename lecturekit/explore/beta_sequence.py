"""A Beta prior learning a chance, one observation at a time."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import labels, validation
from lecturekit.distributions import Beta
from lecturekit.explore.engine import (
    Area,
    Dots,
    Explorer,
    Frame,
    Line,
    Mark,
    Observations,
    Panel,
    Steps,
)
from lecturekit.explore.shared import panels
from lecturekit.models import Bernoulli
from lecturekit.plot import geometry, style
from lecturekit.plot.curves import density_curve, height

_THROWS = tuple(int(x) for x in "101101101110101101101110011101")
_FADING = (0.6, 0.42, 0.28, 0.16)  # opacity, from the last posterior backwards
_TAPE = {1: 1.07, 0: -0.07}  # where successes and failures are marked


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
    a, b = validation.number(a, "a"), validation.number(b, "b")
    prior = Beta(a, b)
    if data is None:
        throws, start = _THROWS, 4
    else:
        values = labels.observations(data, "data", validate=Bernoulli()._tau)
        start = int(Bernoulli().summarise(values)[0])
        throws = tuple(values.astype(int).tolist())
    shapes, outcomes = [1, 2, 5, 10], {"Success": 1, "Failure": 0}
    controls = [
        Observations("seen", "Observations", throws, start, outcomes=outcomes, color=style.DATA),
        Steps("a", "Prior shape a", shapes, a, color=style.PRIOR),
        Steps("b", "Prior shape b", shapes, b, color=style.PRIOR),
    ]
    alt = (
        "The Beta posterior of a chance, with the prior and the earlier posteriors fading behind "
        "it. Beside it, the probability of the next success after each observation."
    )
    both = _panels(prior, len(throws))
    return Explorer(_frame, controls, both, alt=alt, second_still={"seen": throws})


@lru_cache(maxsize=4096)
def _beta_curve(a: float, b: float) -> geometry.Vertices:
    return density_curve(Beta(a, b), (0, 1), 100)


def _frame(seen: tuple[int, ...], a: float, b: float) -> Frame:
    n, outcomes = len(seen), np.array(seen, dtype=int)
    steps = np.arange(n + 1)
    successes = np.concatenate([[0], outcomes.cumsum()])
    a1, b1 = a + successes, b + (steps - successes)
    means = Beta(a1, b1).mean()
    marked = np.union1d(steps[:: 1 + n // 200], n)  # quantiles are slow, and pixels are few
    lower, upper = Beta(a1[marked], b1[marked]).central_interval(0.9)
    now = Beta(a1[n], b1[n])
    curve = _beta_curve(a1[n], b1[n])
    shapes: dict[str, Any] = {
        "prior": _beta_curve(a, b),
        "posterior": geometry.band(curve[:, 0], curve[:, 1], 0),
        "mean": [(means[n], 0)],
        "band": geometry.band(marked, lower, upper),
        "range": geometry.curve(n, [lower[-1], upper[-1]]),
        "path": geometry.curve(steps, means),
        "now": [(n, means[n])],
        "successes": geometry.curve(steps[1:][outcomes == 1], _TAPE[1]),
        "failures": geometry.curve(steps[1:][outcomes == 0], _TAPE[0]),
    }
    for age, step in zip(range(len(_FADING)), range(n - 1, 0, -1), strict=False):
        shapes[f"earlier{age}"] = _beta_curve(a1[step], b1[step])
    change = abs(means[n] - means[n - 1])
    digits = max(3, -int(np.floor(np.log10(change or 1))))  # enough to see the change
    if n == 0:
        text = "Nothing has been observed yet, so the posterior is the prior."
    else:
        result, shape, way = ("success", "a", "rises") if seen[-1] else ("failure", "b", "falls")
        text = (
            f"Observation {n:,} is a {result}, which adds 1 to {shape}. The probability of the "
            f"next success {way} from {means[n - 1]:.{digits}f} to {means[n]:.{digits}f}."
        )
    numbers = {
        "Successes": f"{successes[n]:,} of {n:,}",
        "Posterior": f"Beta({now.a:.10g}, {now.b:.10g})",
        "Next success": f"{means[n]:.{digits}f}",
        "Middle 90% of θ": f"[{lower[-1]:.{digits}f}, {upper[-1]:.{digits}f}]",
    }
    return Frame(shapes, text, numbers)


def _panels(prior: Beta, length: int) -> list[Panel]:
    def mark_tape(ax: Axes) -> None:
        ax.locator_params(axis="x", integer=True, nbins=5)
        for edge in (0, 1):
            ax.axhline(edge, c=style.GREY, lw=0.6, alpha=0.5)

    earlier: dict[str, Mark] = {
        f"earlier{age}": Line(style.POSTERIOR, "" if age else "earlier", width=1.5, opacity=opacity)
        for age, opacity in enumerate(_FADING)
    }
    densities = earlier | {
        "posterior": Area(style.POSTERIOR, "posterior", opacity=0.12, edge=2.5),
        "prior": Line(style.PRIOR, "prior", style="--"),
        "mean": Dots(style.INK, "mean", size=7),
    }
    history = {
        "band": Area(style.POSTERIOR, r"middle 90% of $\theta$", opacity=0.15),
        "range": Line(style.POSTERIOR, width=1.2),
        "path": Line(style.POSTERIOR, "next success"),
        "now": Dots(style.INK, size=7),
        "successes": Dots(style.DATA, "success", size=4.5),
        "failures": Dots(style.GREY, "failure", size=4, square=True),
    }
    last, top = max(length, 10), max(5.5, 1.2 * height(density_curve(prior, (0, 1), 100)))
    return [
        panels.densities(densities, (0, 1), top, style.THETA),
        Panel(
            history,
            xlim=(-0.03 * last, 1.03 * last),
            ylim=(-0.14, 1.14),
            xlabel="observations",
            ylabel="probability",
            yticks=[0, 0.25, 0.5, 0.75, 1],
            setup=mark_tape,
        ),
    ]
