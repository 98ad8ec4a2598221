"""The canonical update as a balance between the prior guess and the data."""

from functools import cache, partial
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore.engine import Area, Explorer, Frame, Line, Panel, Steps, Text
from lecturekit.explore.shared import panels, sets
from lecturekit.explore.shared.words import percent, round_values
from lecturekit.models import ScalarModel
from lecturekit.plot import curves, shapes
from lecturekit.plot.geometry import Vertices, bars, curve
from lecturekit.plot.style import DATA, INK, POSTERIOR, PRIOR, TAU_BAR, Y0


def conjugate_update(
    model: ScalarModel | None = None,
    data: ArrayLike | None = None,
    *,
    n0: float = 4,
    y0: float = 0.25,
    n: int | None = None,
    total: float | None = None,
) -> Explorer:
    r"""Prior, likelihood and posterior, beside the weighted mean drawn as a balance.

    The balance is level at :math:`y^{(1)} = (n^{(0)} y^{(0)} + n \bar\tau) / (n^{(0)} + n)`.

    Args:
        model: A model with one parameter; Bernoulli if left out.
        data, n, total: The observations, or their number and the sum of τ. If left out, 12 with the
            total 9.
        n0, y0: The strength and the main parameter of the prior.

    >>> kicks = lk.explore.conjugate_update(lk.Poisson(), n0=2, y0=1, n=200, total=122)
    >>> kicks.at().numbers["New guess y⁽¹⁾"]
    '0.6139'
    """
    family = lk.Bernoulli() if model is None else model
    if data is None and n is None and total is None:
        n, total = 12, 9
    n0, y0 = check.number(n0, "n0"), check.number(y0, "y0")
    sample = lk.PriorSet(family, n0=n0, y0=y0).update(data, n=n, total=total)
    average = sets.sample_mean(sample, otherwise=y0)
    guesses, averages = _positions(family, y0, average)
    ends = min(averages[0], y0), max(averages[-1], y0)
    span = ends[1] - ends[0]
    start = family.conjugate(n0, y0, sample.n, sample.total)
    firm = [family.conjugate(max(24, n0), guess) for guess in guesses[[0, -1]]]
    # Every other peak lies between those of the extreme strengths, guesses and samples.
    extremes = product((min(1, n0), n0), (y0, *guesses[[0, -1]]), (0, max(48, sample.n)), ends)
    laws = (family.conjugate(a, b, m, m * mean) for a, b, m, mean in set(extremes))
    peaks = [x for law in laws for x in shapes.modes(law) if law.pdf(x) < np.inf]
    left, right = shapes.view(family.conjugate(n0, y0), start, *firm)
    xlim = min(left, *peaks), max(right, *peaks)
    inside = np.linspace(*xlim, 160) + 1e-9 * np.ptp(xlim) * np.linspace(1, -1, 160)
    typical = start, family.conjugate(24, y0, 48, 48 * average)
    top = 1.05 * max(curves.height(curves.density_curve(law, xlim)) for law in typical)

    @cache
    def density(law: lk.Distribution) -> Vertices:
        return curves.density_curve(law, xlim)

    @cache
    def likelihood(n: int, total: float) -> Vertices:
        log = partial(family._log_kernel, n=n, total=total)
        return curves.likelihood_curve(log, inside) * [1, 0.35]

    def frame(n0: float, y0: float, n: int, average: float) -> Frame:
        weight, y1 = n / (n0 + n), (n0 * y0 + n * average) / (n0 + n)
        drawn = _balance(n0, y0, n, average, y1, span) | {
            "prior": density(family.conjugate(n0, y0)),
            "posterior": curves.under(density(family.conjugate(n0, y0, n, n * average))),
            "likelihood": likelihood(n, n * average) if n else None,
        }
        numbers = {
            "Weight of the prior": percent(1 - weight),
            "Weight of the data": percent(weight),
            "New guess y⁽¹⁾": _short(y1, span),
            "New strength n⁽¹⁾": f"{n0 + n:,.10g}",
        }
        text = (
            f"y⁽¹⁾ = ({n0:g} × {_short(y0, span)} + {n:,} × {_short(average, span)}) / "
            f"{n0 + n:,.10g} = {_short(y1, span)}. The guess moves {percent(weight)} "
            f"of the way to the {family._words.mean}."
        )
        return Frame(drawn, text if n else "Without data, the posterior is the prior.", numbers)

    marks = {
        "posterior": Area(POSTERIOR, "posterior", opacity=0.15, edge=2),
        "prior": Line(PRIOR, "prior", style="--"),
        "likelihood": Line(DATA, "likelihood", style=":", relative=True),
    }
    both = [panels.densities(marks, xlim, top, family._words.theta), _balance_panel(*ends)]
    controls = [
        Steps("n0", "Prior strength n⁽⁰⁾", [1, 2, 4, 8, 12, 24], n0, color=PRIOR),
        Steps("y0", "Prior guess y⁽⁰⁾", guesses, y0, color=PRIOR),
        Steps("n", "Sample size n", [0, 4, 12, 24, 48], sample.n, color=DATA),
        Steps("average", family._words.mean.capitalize(), averages, average, color=DATA),
    ]
    alt = (
        "The prior, the likelihood and the posterior. Beside them, a beam that carries the prior's "
        "weight and the data's weight, and balances at the posterior's main parameter."
    )
    return Explorer(frame, controls, both, alt=alt, second_still={"n0": 24})


def _positions(model: ScalarModel, y0: float, average: float) -> tuple[np.ndarray, np.ndarray]:
    """Round values for the prior guess and the sample mean, around the given ones."""
    (low, high), (least, most) = model.mean_space, sorted([y0, average])
    if min(most - low, high - least) == np.inf:
        reach = max((most - least) / 2, model._tau_std(y0))
        left, right = least - reach, most + reach
    elif min(most - low, high - least) >= 0.1 * (high - low):
        guesses = low + (high - low) * np.array([0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9])
        averages = np.linspace(low, high, 5) if model.is_discrete else guesses
        return guesses, np.union1d(averages, average)
    elif most - low < high - least:  # zoom in on the nearer end
        left, right = low, low + 1.5 * (most - low)
    else:
        left, right = high - 1.5 * (high - least), high
    values = round_values(left, right, 7, model.mean_space)
    return values, np.union1d(values, average)


def _short(value: float, span: float) -> str:
    """The value, to about a ten-thousandth of the span."""
    return np.format_float_positional(value + 0.0, max(0, 4 - int(np.log10(span))), trim="-")


def _balance(n0: float, y0: float, n: int, average: float, y1: float, span: float) -> dict:
    prior, data = n0 / (n0 + n), n / (n0 + n)
    prior_tag, data_tag = prior + 0.09, data + 0.09
    if n and abs(y0 - average) < 0.25 * span:  # the labels would meet
        prior_tag = max(prior_tag, data_tag)
        data_tag = prior_tag + 0.11
    left, right = sorted([y0, average if n else y0])
    return {
        "beam": curve([left - 0.045 * span, right + 0.045 * span], 0),
        "prior weight": bars(y0, prior, 0.07 * span),
        "data weight": bars(average, data, 0.07 * span) if n else None,
        "prior tag": (y0, prior_tag, f"n⁽⁰⁾ = {n0:g}"),
        "data tag": (average, data_tag, f"n = {n:,}") if n else None,
        "pivot": curve(y1 + 0.035 * span * np.array([0, -1, 1]), [0, -0.13, -0.13]),
        "pivot tag": (y1, -0.21, "y⁽¹⁾"),
    }


def _balance_panel(left: float, right: float) -> Panel:
    def setup(ax: Axes) -> None:
        ax.spines["left"].set_bounds(0, 1)
        ax.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"])
        ax.locator_params(axis="x", nbins=6)

    marks = {
        "prior weight": Area(PRIOR, f"prior, at {Y0}", opacity=0.4, edge=1.2),
        "data weight": Area(DATA, f"data, at {TAU_BAR}", edge=1.2, hatch="////"),
        "pivot": Area(POSTERIOR, opacity=1),
        "beam": Line(INK, width=3),
        "prior tag": Text(PRIOR),
        "data tag": Text(DATA),
        "pivot tag": Text(POSTERIOR),
    }
    margin = 0.13 * (right - left)
    xlim = (left - margin, right + margin)
    return Panel(marks, xlim, (-0.3, 1.25), r"mean of $\tau$", "weight", setup=setup)
