"""The explorer of posterior consistency."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import lecturekit as lk
from lecturekit import validation as check
from lecturekit.explore import engine
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Slider, Steps, Text
from lecturekit.explore.shared import words
from lecturekit.models import ScalarModel
from lecturekit.plot import layout
from lecturekit.plot.geometry import band, bars, curve, join
from lecturekit.plot.style import CONTRAST, DATA, GREY, POSTERIOR, PRIOR, THETA, figures

_SAMPLES = (1, 2, 3, 4)


def consistency(
    values: ArrayLike = (0.3, 0.4, 0.6),
    truth: float | None = None,
    floor: float | None = None,
    n: int | None = None,
    *,
    model: ScalarModel | None = None,
    data: ArrayLike | None = None,
    seed: int = 183,
) -> Explorer:
    """Posterior paths and their credal band as the sample grows.

    The credal set holds every prior that gives each of the values at least the floor.

    Args:
        values: The parameter space: 2 to 12 numbers.
        truth: The parameter that generates the data, by default the middle value. It need not be
            one of the values. The paths are those of the value closest to it in divergence.
        floor, n: Where these sliders start.
        model: A model with one parameter; Bernoulli by default.
        data: Your own observations, in place of simulated ones and of ``truth``. The paths are then
            those of the value with the largest likelihood.
        seed: Another seed gives other simulated samples. At the default values, the four of this
            seed range from quick to slow learning as samples typically do.

    >>> explorer = lk.explore.consistency([0.25, 0.75], floor=0.1, data=[1, 1])
    >>> explorer.at().numbers["Bounds for θ = 0.75"]
    '[0.500, 0.988]'
    """
    model, seed = model or lk.Bernoulli(), check.whole(seed, "seed")
    space = np.sort(check.vector(values, "values"))
    k = len(check.labels(space, "values"))
    check.require(2 <= k <= 12, k, "the number of values", "be from 2 to 12")
    own = lk.log_likelihood_path(model, space, [] if data is None else data)  # checks all three
    floor = (0.1 if k <= 5 else 0.01) if floor is None else check.number(floor, "floor")
    check.require(0 <= floor <= 1 / k, floor, "floor", f"lie between 0 and 1/{k}")
    if data is None:
        n = 200 if n is None else check.whole(n, "n")
        check.require(n <= 100_000, n, "n", "be at most 100,000")
        sizes = [0, 10, 25, 50, 100, 200, 300, 400, 600, 800, n]
    elif truth is not None:
        raise ValueError("give either truth, to simulate observations, or your own data")
    else:
        size = len(own) - 1
        check.require(size > 0, size, "the number of observations", "be 1 or more")
        n = size if n is None else check.whole(n, "n")
        check.require(n <= size, n, "n", f"be at most {size}, the number of observations")
        sizes = layout.sample_sizes(size, 41).tolist()
    longest, names = max(sizes), [f"{value:.{figures(space)}g}" for value in space]
    drawn = layout.sample_sizes(longest, 101)

    @cache
    def bounds(truth: float | None, sample: int, floor: float) -> lk.Interval:
        logs = own
        if truth is not None:
            rng = np.random.default_rng([seed, sample])
            logs = lk.log_likelihood_path(model, space, model.sample(truth, longest, rng))
        return lk.credal_path(lk.CredalSet.contamination(np.full(k, 1 / k), 1 - k * floor), logs)

    def frame(n: int, floor: float, truth: float | None = None, sample: int = 1) -> Frame:
        lower, upper = bounds(truth, sample, floor)
        uniform = bounds(truth, sample, 1 / k).lower
        best = np.argmin(-own[-1] if truth is None else model.kl_divergence(truth, space))
        name, x = f"θ = {names[best]}", np.append(drawn[drawn < n], n)
        others = [bounds(truth, s, 1 / k) for s in _SAMPLES if truth is not None and s != sample]
        shapes = {
            "title": (0, 1.06, f"Paths for {name}"),
            "others": join(*(curve(x, other.lower[x, best]) for other in others)),
            "band": band(x, lower[x, best], upper[x, best]),
            "path": curve(x, uniform[x, best]),
            "now": [(n, uniform[n, best])],
            "ranges": bars(range(k), upper[n] - lower[n], 0.5, lower[n]),
            "dots": curve(range(k), uniform[n]),
        }
        reached = np.flatnonzero(lower[: n + 1, best] >= 0.95)
        numbers = {
            f"Bounds for {name}": f"[{lower[n, best]:.3f}, {upper[n, best]:.3f}]",
            "From the uniform prior": f"{uniform[n, best]:.3f}",
            "Lower bound hit 0.95": f"at n = {reached[0]:,}" if len(reached) else "not yet",
        }
        return Frame(shapes, _outlook(model, space, names, truth, floor), numbers)

    floors = [(f"{x:g}", x) for x in sorted({0, 0.001, 0.01, 0.1, floor}) if x < 1 / k]
    floors.append((f"1/{k}", 1 / k))
    controls = [
        Steps("n", "Sample size n", sizes, n, color=DATA),
        engine.Control("floor", "Floor ε of the priors", floors, floor, color=PRIOR),
    ]
    if data is None:
        truth = float(space[k // 2]) if truth is None else check.number(truth, "truth")
        between = map(words.rounded, np.linspace(space[0], space[-1], 7))
        # Data that every value rules out would leave no posterior to draw.
        truths = [x for x in between if np.isfinite(model.kl_divergence(x, space)).any()]
        controls.append(Steps("truth", "True value θ*", [*truths, *space], truth, color=DATA))
        controls.append(Slider("sample", "Simulated sample", 1, len(_SAMPLES), 1, start=1))
    alt = (
        "The posterior probability of the best value against the sample size, in the band between "
        "its lower and upper probability, and beside it the current bounds for every value."
    )
    both = _panels(names, longest, data is None)
    return Explorer(frame, controls, both, alt=alt, second_still={"n": longest})


def _outlook(
    model: ScalarModel, space: np.ndarray, names: list[str], truth: float | None, floor: float
) -> str:
    """What the theorems say about the long run."""
    if floor == 0:
        return "With floor 0 the set holds every prior. It learns only by ruling a value out."
    if truth is None:
        return f"The set holds every prior that gives each value at least {floor:.3g}."
    divergence = np.asarray(model.kl_divergence(truth, space))
    best, second = np.argsort(divergence, kind="stable")[:2]
    rate = divergence[second] - divergence[best]
    if rate <= 1e-9 * divergence[best] < np.inf:
        low, high = (names[j] for j in sorted([best, second]))
        return f"No value is true, and {low} and {high} are equally close: neither wins."
    verdict = "the true value" if truth in space else "the least wrong value"
    outlook = f"In the long run all priors in the set agree on {names[best]}, {verdict}."
    if np.isinf(rate):
        return f"{outlook} Sooner or later an observation rules out each rival."
    growth = f"its log odds against {names[second]} grow by {rate:.3g} per observation"
    return f"{outlook} On average {growth}."


def _panels(labels: list[str], longest: int, simulated: bool) -> list[Panel]:
    step = 1 + len(labels) * (1 + max(map(len, labels))) // 40  # about 40 characters fit
    ticks = {i: label if i % step == 0 else "" for i, label in enumerate(labels)}
    ylim, ylabel = (-0.03, 1.03), "posterior probability"
    paths = {
        "title": Text(align="start", size=10.5, relative=True),
        "others": Line(GREY, "other samples" if simulated else "", width=0.7, opacity=0.6),
        "band": Area(POSTERIOR, "credal band", edge=0.6),
        "path": Line(CONTRAST, "uniform prior", width=1.6),
        "now": Dots(CONTRAST),
    }
    now = {
        "ranges": Area(POSTERIOR, "bounds now", edge=1.2),
        "dots": Dots(CONTRAST, "uniform prior"),
    }
    return [
        Panel(paths, (0, longest), ylim, ylabel=ylabel, setup=layout.count_observations),
        Panel(now, (-0.6, len(labels) - 0.4), ylim, THETA, ylabel, xticks=ticks),
    ]
