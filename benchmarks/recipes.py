"""What a competent user would write with plain SciPy, where SciPy has no single call.

Laws are frozen SciPy laws.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, stats
from scipy.integrate import quad

import lecturekit as lk

from .goals import LEVEL, Pair, game_value, scipy_extreme

Function = Callable[..., Any]


def best(risk: Function, low: float = 0, high: float = 1) -> float:
    """Where a function with one valley is least."""
    return optimize.minimize_scalar(risk, bounds=(low, high)).x


def risk(law: Any, loss: Function, action: float) -> float:
    return law.expect(lambda theta: loss(action, theta))


class Box(NamedTuple):
    """The posteriors of a Bernoulli set, searched by L-BFGS-B over log n0 and y0."""

    post: lk.PriorSet

    @property
    def ranges(self) -> list[Any]:
        return [tuple(np.log(self.post.n0)), tuple(self.post.y0)]

    def law(self, log_n0: float, y0: float) -> Any:
        n0 = np.exp(log_n0)
        return stats.beta(n0 * y0 + self.post.total, n0 * (1 - y0) + self.post.n - self.post.total)

    def extreme(self, g: Function, sign: int) -> float:
        return scipy_extreme(lambda *point: g(self.law(*point)), sign, self.ranges)

    def bounds(self, g: Function) -> list[float]:
        return [self.extreme(g, sign) for sign in (-1, 1)]

    def var(self) -> Pair:
        """The upper variance, with mixtures, is the least upper E (θ − c)²."""

        def worst(c: float) -> float:
            return self.extreme(lambda s: s.var() + (s.mean() - c) ** 2, 1)

        return self.extreme(lambda s: s.var(), -1), worst(best(worst))

    def credible_interval(self) -> Pair:
        def end(start: float) -> float:
            return self.extreme(lambda s: s.ppf(min(1, s.cdf(start) + LEVEL)), 1)

        latest = self.extreme(lambda s: s.ppf(1 - LEVEL), -1)
        start = best(lambda start: end(start) - start, 0, latest)
        return start, end(start)

    def prob_greater(self, other: "Box") -> list[float]:
        def greater(*point: float) -> float:
            return self.law(*point[:2]).expect(other.law(*point[2:]).cdf)

        return [scipy_extreme(greater, sign, self.ranges + other.ranges) for sign in (-1, 1)]

    def risks(self, losses: Sequence[Function], steps: int = 3) -> np.ndarray:
        """Expected losses [action][member], on a coarse grid of members that has the corners."""
        n0, y0 = (np.linspace(*ends, steps) for ends in self.ranges)
        return np.array([[self.law(n, y).expect(f) for n in n0 for y in y0] for f in losses])


def maximal(risks: np.ndarray) -> np.ndarray:
    return np.flatnonzero(~(risks[:, None] > risks).all(axis=2).any(axis=1))


def e_admissible(risks: np.ndarray) -> np.ndarray:
    return np.flatnonzero([game_value(risks - own) > -1e-9 for own in risks])


class Posterior:
    """Prior times a normal likelihood, by `quad` around the mean of the data."""

    def __init__(self, prior: Any, n: int, total: float) -> None:
        self.prior, self.likelihood = prior, stats.norm(total / n, n**-0.5)
        self.low, self.high = self.likelihood.interval(1 - 1e-15)
        self.evidence = quad(self.kernel, self.low, self.high)[0]

    def kernel(self, theta: float) -> float:
        return self.prior.pdf(theta) * self.likelihood.pdf(theta)

    def expect(self, f: Function) -> float:
        return quad(lambda t: f(t) * self.kernel(t), self.low, self.high)[0] / self.evidence

    def hpd(self) -> Pair:
        """Two equations: the ends have the same density, and the level lies between them."""

        def misfit(ends: np.ndarray) -> list[float]:
            mass = quad(self.kernel, *ends)[0] / self.evidence
            return [mass - LEVEL, np.log(self.kernel(ends[0]) / self.kernel(ends[1]))]

        mean = self.expect(lambda theta: theta)
        return optimize.fsolve(misfit, mean + 1.5 * self.likelihood.std() * np.array([-1, 1]))

    def predictive_cdf(self, x: float) -> float:
        return self.expect(partial(stats.norm.cdf, x))

    def predictive_quantile(self, p: float) -> float:
        return optimize.brentq(lambda x: self.predictive_cdf(x) - p, self.low - 9, self.high + 9)


def raised_expectation(law: Any, f: Function, cuts: Sequence[float], weights: list[int]) -> float:
    """E f under a density that is multiplied by one weight on each piece between the cuts."""
    ends = [law.ppf(1e-15), *cuts, law.isf(1e-15)]
    parts = [law.expect(f, lb=a, ub=b) for a, b in pairwise(ends)]
    return np.dot(weights, parts) / np.dot(weights, np.diff(law.cdf(ends)))


def density_ratio_mean(law: Any) -> list[float]:
    """For a ratio of 2. The extreme density jumps at its own mean."""

    def root(weights: list[int]) -> float:
        return optimize.brentq(
            lambda t: raised_expectation(law, lambda x: x - t, [t], weights), *law.interval(0.5)
        )

    return [root([2, 1]), root([1, 2])]


def density_ratio_minimax(law: Any) -> float:
    """For a ratio of 2 and quadratic loss. The worst density is raised far from the action."""
    scale = law.std()

    def worst(action: float) -> float:
        def gain(reach: float) -> float:
            cuts = [action - reach, action + reach]
            return -raised_expectation(law, lambda x: (x - action) ** 2, cuts, [2, 1, 2])

        return -optimize.minimize_scalar(
            gain, bounds=(0, 3 * scale), options={"xatol": scale / 100}
        ).fun

    return best(worst, *law.interval(0.5))


class Contamination:
    """A normal prior of a normal mean, a tenth of which is a point mass anywhere."""

    def __init__(self, prior: Any, n: int, total: float) -> None:
        self.likelihood, share = stats.norm(total / n, n**-0.5), prior.var() / (prior.var() + 1 / n)
        self.centre = stats.norm(
            prior.mean() + share * (total / n - prior.mean()), (share / n) ** 0.5
        )
        self.evidence = stats.norm.pdf(total / n, prior.mean(), (prior.var() + 1 / n) ** 0.5)

    def weight(self, point: float) -> float:
        """The posterior probability of the point mass."""
        return 1 / (1 + 9 * self.evidence / self.likelihood.pdf(point))

    def mean(self) -> list[float]:
        mean = self.centre.mean()

        def pull(sign: int) -> float:
            reach = 8 * self.likelihood.std() * sign
            share = best(lambda share: -share * self.weight(mean + share * reach))
            return share * reach * self.weight(mean + share * reach)

        return [mean + pull(-1), mean + pull(1)]

    def credible_interval(self) -> Pair:
        peak, far = self.likelihood.mean(), self.likelihood.isf(1e-15)

        def lower(a: float, b: float) -> float:
            outside = max(self.weight(min(a, peak)), self.weight(max(b, peak)))
            return (self.centre.cdf(b) - self.centre.cdf(a)) * (1 - outside)

        def end(start: float) -> float:
            return optimize.brentq(lambda b: lower(start, b) - LEVEL, start, far)

        first = self.likelihood.ppf(1e-15)
        latest = optimize.brentq(lambda a: lower(a, far) - LEVEL, first, peak)
        share = best(lambda x: end(start := first + x * (latest - first)) - start)
        return (start := first + share * (latest - first)), end(start)


def mixture_hpd_width(laws: Any, weights: np.ndarray) -> float:
    """For one frozen law with an array of shapes on [0, 1]: cut its density at the right height."""
    grid = np.linspace(0, 1, 1001)
    heights = laws.pdf(grid[:, None]) @ weights

    def ends(height: float) -> list[float]:
        return [
            optimize.brentq(lambda x: laws.pdf(x) @ weights - height, grid[i], grid[i + 1])
            for i in np.flatnonzero(np.diff(heights > height))
        ]

    def excess(height: float) -> float:
        return np.diff([laws.cdf(x) @ weights for x in ends(height)])[::2].sum() - LEVEL

    return np.diff(ends(optimize.brentq(excess, 1e-3, 0.99 * heights.max())))[::2].sum()


def root(f: Callable[[float], float], lower: float, upper: float) -> float:
    return optimize.brentq(f, lower, upper, xtol=1e-13)


def raised_means(x: np.ndarray, ratio: float) -> Pair:
    """The mean's bounds if each draw's weight may be raised: the generalized Bayes rule."""
    lower = root(lambda t: np.where(x < t, ratio, 1) @ (x - t), x.min(), x.max())
    return lower, root(lambda t: np.where(x > t, ratio, 1) @ (x - t), x.min(), x.max())


def distance(first: Any, second: Any) -> float:
    """The total variation distance, where the first law lies."""
    ends = first.interval(1 - 1e-9)
    return quad(lambda t: abs(first.pdf(t) - second.pdf(t)), *ends)[0] / 2
