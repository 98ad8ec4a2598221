"""The course's own work, against the way one would do it with SciPy."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, special, stats
from scipy.integrate import quad
from statsmodels.regression.linear_model import OLS

import lecturekit as lk

LEVEL = 0.95
ROUNDS = 5
Pair = tuple[float, float]


class Result(NamedTuple):
    """One row: the seconds, ours first and then the baseline's, and how the answers compare."""

    work: str
    seconds: Pair
    goal: int
    agreement: str = ""


def scipy_hpd(law: Any) -> Pair:
    """The shortest interval between two quantiles of a frozen SciPy law."""
    tail = optimize.minimize_scalar(
        lambda p: law.ppf(p + LEVEL) - law.ppf(p), bounds=(0, 1 - LEVEL), options={"xatol": 1e-10}
    ).x
    return law.ppf(tail), law.ppf(tail + LEVEL)


def scipy_extreme(f: Callable[..., float], sign: int, box: Sequence[Pair], **options: Any) -> float:
    """The maximum (sign 1) or minimum (sign -1) of f(n0, y0), by L-BFGS-B from the box's centre."""
    start = np.mean(box, axis=1)
    found = optimize.minimize(
        lambda point: -sign * f(*point), start, method="L-BFGS-B", bounds=box, options=options
    )
    return -sign * found.fun


def _timed(f: Callable[..., Any], inputs: Sequence[Any]) -> tuple[list[float], list[Any]]:
    seconds, answers = [], []
    for arguments in inputs:
        start = perf_counter()
        answers.append(f(*arguments))
        seconds.append(perf_counter() - start)
    return seconds, answers


def _race(
    ours: Callable[..., Any], baseline: Callable[..., Any], draw: Callable[[], Any], calls: int
) -> tuple[Pair, np.ndarray, np.ndarray]:
    """Median seconds of both, and their answers. They take turns on the same fresh inputs."""
    for f in ours, baseline:
        f(*draw())  # leave out what is loaded on first use
    rounds = []
    for _ in range(ROUNDS):
        inputs = [draw() for _ in range(calls)]
        rounds.append([*_timed(ours, inputs), *_timed(baseline, inputs)])
    seconds, answers, other_seconds, other_answers = map(np.concatenate, zip(*rounds, strict=True))
    return (median(seconds), median(other_seconds)), answers, other_answers


def same(ours: np.ndarray, baseline: np.ndarray, tolerance: float) -> str:
    """Stop the run unless the answers agree."""
    np.testing.assert_allclose(ours, baseline, rtol=0, atol=tolerance)
    return f"within {np.abs(ours - baseline).max():.0e}"


def never_beaten(ours: np.ndarray, baseline: np.ndarray, tolerance: float) -> str:
    """Compare bounds, indexed [case][lower, upper], with a local optimiser that may stall.

    Stop the run if it finds a member outside our bounds, or if it mostly fails to reach them.
    """
    shortfall = np.stack([baseline[:, 0] - ours[:, 0], ours[:, 1] - baseline[:, 1]])
    np.testing.assert_array_less(-tolerance, shortfall)
    stalled = np.mean(shortfall > 1e-4)
    np.testing.assert_array_less(stalled, 0.5)
    if not stalled:
        return f"within {np.abs(shortfall).max():.0e}"
    return (
        f"the baseline stops short of {stalled:.0%} of the bounds, by up to {shortfall.max():.2g}"
    )


def beta_update(rng: np.random.Generator) -> Result:
    def draw() -> tuple[float, float, int, int]:
        n = int(rng.integers(1, 1000))
        return rng.uniform(0.5, 20), rng.uniform(0.5, 20), n, int(rng.integers(0, n + 1))

    seconds, ours, baseline = _race(
        lambda a, b, n, k: lk.Bernoulli().posterior(lk.Beta(a, b), n=n, total=k).mean(),
        lambda a, b, n, k: stats.beta(a + k, b + n - k).mean(),
        draw,
        calls=200,
    )
    return Result("Beta update and posterior mean", seconds, 20, same(ours, baseline, 1e-14))


def _shapes(rng: np.random.Generator, *size: int) -> np.ndarray:
    return np.exp(rng.uniform(np.log(1.5), np.log(500), (2, *size)))


def one_hpd(rng: np.random.Generator) -> Result:
    seconds, ours, baseline = _race(
        lambda a, b: tuple(lk.Beta(a, b).hpd_interval(LEVEL)),
        lambda a, b: scipy_hpd(stats.beta(a, b)),
        lambda: _shapes(rng).tolist(),
        calls=30,
    )
    # The width is flat at its minimum, so the baseline's ends are good to about 1e-8 only.
    return Result("One Beta HPD interval", seconds, 40, same(ours, baseline, 1e-6))


def many_hpds(rng: np.random.Generator, size: int = 10_000, looped: int = 50) -> Result:
    (one_call, loop), ours, baseline = _race(
        lambda a, b: np.transpose(lk.Beta(a, b).hpd_interval(LEVEL))[:looped],
        lambda a, b: [scipy_hpd(stats.beta(a[i], b[i])) for i in range(looped)],
        lambda: _shapes(rng, size),
        calls=1,
    )
    work = f"{size:,} Beta HPD intervals in one call"
    return Result(work, (one_call, loop * size / looped), 500, same(ours, baseline, 1e-6))


def band(rng: np.random.Generator) -> Result:
    points = np.linspace(0, 1, 200)

    def draw() -> tuple[Pair, Pair, int, int]:
        n, guess = int(rng.integers(5, 40)), rng.uniform(0.1, 0.6)
        n0 = rng.uniform(1, 4), rng.uniform(8, 40)
        return n0, (guess, guess + rng.uniform(0.1, 0.3)), n, int(rng.integers(0, n + 1))

    def by_lecturekit(n0: Pair, y0: Pair, n: int, k: int) -> np.ndarray:
        return np.array(lk.PriorSet(lk.Bernoulli(), n0, y0).update(n=n, total=k).cdf(points))

    def by_scipy(n0: Pair, y0: Pair, n: int, k: int) -> list[list[float]]:
        def cdf_at(t: float) -> Callable[[float, float], float]:
            return lambda m, y: special.betainc(m * y + k, m * (1 - y) + n - k, t)

        return [[scipy_extreme(cdf_at(t), sign, [n0, y0]) for t in points] for sign in (-1, 1)]

    seconds, ours, baseline = _race(by_lecturekit, by_scipy, draw, calls=2)
    work = "Band of a Bernoulli set at 200 points"
    return Result(work, seconds, 50, never_beaten(ours, baseline, 1e-8))


def hpd_union(rng: np.random.Generator) -> Result:
    def draw() -> tuple[Pair, Pair, int, float]:
        n, guess = int(rng.integers(5, 40)), rng.uniform(1, 5)
        n0 = rng.uniform(1, 4), rng.uniform(8, 40)
        return n0, (guess, guess + rng.uniform(0.5, 2)), n, n * rng.uniform(1, 9)

    def by_lecturekit(n0: Pair, y0: Pair, n: int, total: float) -> Pair:
        post = lk.PriorSet(lk.Exponential(), n0, y0).update(n=n, total=total)
        return tuple(post.hpd_union(LEVEL))

    def by_scipy(n0: Pair, y0: Pair, n: int, total: float) -> list[float]:
        def end(side: int) -> Callable[[float, float], float]:
            return lambda m, y: scipy_hpd(stats.gamma(m + n + 1, scale=1 / (m * y + total)))[side]

        # The default step of the finite differences would drown in the inner search's error.
        return [scipy_extreme(end(side), 2 * side - 1, [n0, y0], eps=1e-4) for side in (0, 1)]

    seconds, ours, baseline = _race(by_lecturekit, by_scipy, draw, calls=2)
    work = "`hpd_union` of an Exponential set"
    return Result(work, seconds, 150, never_beaten(ours, baseline, 1e-6))


def regression(rng: np.random.Generator, rows: int = 100_000, columns: int = 20) -> Result:
    def draw() -> tuple[np.ndarray, np.ndarray]:
        table = rng.normal(size=(rows, columns))
        return table, table @ rng.normal(size=columns) + rng.normal(size=rows)

    def by_lecturekit(table: np.ndarray, y: np.ndarray) -> np.ndarray:
        line, variance = lk.Regression(table), lk.InverseGamma(shape=3, scale=8)
        return line.posterior(line.prior(n0=5, y0=np.zeros(columns), variance=variance), y).y1

    seconds, ours, baseline = _race(
        by_lecturekit, lambda table, y: OLS(y, table).fit().params * rows / (rows + 5), draw, 1
    )
    work = f"Regression, {rows:,} × {columns}, against statsmodels' OLS"
    return Result(work, seconds, 1, same(ours, baseline, 1e-12))


def game_value(risks: np.ndarray) -> float:
    """The least, over mixtures of the rows, of the highest column."""
    rows, columns = risks.shape
    limits = np.c_[risks.T, -np.ones(columns)], np.zeros(columns), [[1] * rows + [0]], [1]
    return optimize.linprog([0] * rows + [1], *limits, [(0, 1)] * rows + [(None, None)]).fun


def e_admissible(rng: np.random.Generator, actions: int = 1000, looped: int = 4) -> Result:
    def by_lecturekit(loss: np.ndarray, vertices: np.ndarray) -> np.ndarray:
        chosen = lk.DecisionProblem(loss).e_admissible(lk.CredalSet(vertices))
        return 1.0 * np.isin(range(looped), chosen)

    def by_scipy(loss: np.ndarray, vertices: np.ndarray) -> list[bool]:
        # As a game, since HiGHS can run without end when it must prove a programme infeasible.
        table = loss @ vertices.T
        return [game_value(table - row) > -1e-9 for row in table[:looped]]

    (one_call, loop), ours, baseline = _race(
        by_lecturekit,
        by_scipy,
        lambda: (rng.random((actions, 100)), rng.dirichlet(np.ones(100), 200)),
        calls=1,
    )
    work = f"`e_admissible`: {actions:,} actions, 100 states, 200 vertices"
    return Result(work, (one_call, loop * actions / looped), 20, same(ours, baseline, 0))


def own_loss(rng: np.random.Generator, kinked: bool = False) -> Result:
    def draw() -> tuple[float, float, Callable[..., Any]]:
        c = rng.uniform(1, 4)
        losses = [
            lambda action, theta: np.exp(c * (action - theta)) - c * (action - theta) - 1,
            lambda action, theta: abs(action - theta) * (1 + c * (action < theta)),
        ]
        return rng.uniform(2, 40), rng.uniform(2, 40), losses[kinked]

    def by_scipy(a: float, b: float, loss: Callable[..., Any]) -> float:
        law = stats.beta(a, b)
        return optimize.minimize_scalar(
            lambda action: law.expect(lambda theta: loss(action, theta)), bounds=(0, 1)
        ).x

    seconds, ours, baseline = _race(
        lambda a, b, loss: lk.bayes_estimate(lk.Beta(a, b), loss), by_scipy, draw, calls=3
    )
    work = f"Estimate under your own loss, {'with a kink' if kinked else 'smooth'}"
    return Result(work, seconds, 10, same(ours, baseline, 1e-3))


def any_prior(rng: np.random.Generator) -> Result:
    def by_lecturekit(centre: float, n: int, mean: float) -> list[float]:
        post = lk.NormalMean().posterior(stats.t(3, centre), n=n, total=n * mean)
        return [post.mean(), *post.quantile([0.025, 0.975])]

    def by_scipy(centre: float, n: int, mean: float) -> list[float]:
        prior, ends = stats.t(3, centre), (mean - 12 / n**0.5, mean + 12 / n**0.5)

        def product(theta: float) -> float:
            return prior.pdf(theta) * np.exp(-n * (theta - mean) ** 2 / 2)

        def quantile(p: float) -> float:
            return optimize.brentq(lambda x: quad(product, ends[0], x)[0] - p * total, *ends)

        total = quad(product, *ends)[0]
        return [quad(lambda t: t * product(t), *ends)[0] / total, quantile(0.025), quantile(0.975)]

    seconds, ours, baseline = _race(
        by_lecturekit,
        by_scipy,
        lambda: (rng.uniform(-2, 2), int(rng.integers(1, 30)), rng.uniform(-5, 5)),
        calls=3,
    )
    return Result("Mean and two quantiles under a t prior", seconds, 50, same(ours, baseline, 1e-5))


def expectation(rng: np.random.Generator) -> Result:
    def draw() -> tuple[Pair, Pair, int, int, Callable[[Any], Any]]:
        n, guess, waves = int(rng.integers(5, 40)), rng.uniform(0.1, 0.6), rng.uniform(1, 9)
        n0, y0 = (rng.uniform(1, 4), rng.uniform(8, 40)), (guess, guess + rng.uniform(0.1, 0.3))
        return n0, y0, n, int(rng.integers(1, n)), lambda theta: np.sin(waves * theta)

    def by_lecturekit(n0: Pair, y0: Pair, n: int, k: int, f: Callable[[Any], Any]) -> Pair:
        return tuple(lk.PriorSet(lk.Bernoulli(), n0, y0).update(n=n, total=k).expect(f))

    def by_scipy(n0: Pair, y0: Pair, n: int, k: int, f: Callable[[Any], Any]) -> list[float]:
        def expect(m: float, y: float) -> float:
            return stats.beta(m * y + k, m * (1 - y) + n - k).expect(f)

        return [scipy_extreme(expect, sign, [n0, y0]) for sign in (-1, 1)]

    seconds, ours, baseline = _race(by_lecturekit, by_scipy, draw, calls=3)
    work = "Bounds on E f(θ) over a Bernoulli set"
    return Result(work, seconds, 20, never_beaten(ours, baseline, 1e-7))


def importing(_: np.random.Generator) -> Result:
    def seconds(module: str) -> float:
        script = (
            f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
        )
        return float(subprocess.check_output([sys.executable, "-c", script]))

    runs = [(seconds("lecturekit"), seconds("scipy.stats")) for _ in range(ROUNDS + 2)]
    return Result("`import lecturekit`", tuple(np.median(runs, axis=0)), 2)


def results(rng: np.random.Generator) -> Iterator[Result]:
    """Measure each row in turn."""
    for measure in (
        beta_update,
        one_hpd,
        many_hpds,
        band,
        hpd_union,
        own_loss,
        partial(own_loss, kinked=True),
        any_prior,
        expectation,
        regression,
        e_admissible,
        importing,
    ):
        yield measure(rng)
