"""Priors that are meant to say little: improper ones, and those of maximum entropy."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from scipy import special

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.distributions import Discrete
from lecturekit.formatting import show, typeset
from lecturekit.immutable import Immutable
from lecturekit.numerics.special import log_sum
from lecturekit.validation import Numbers, Result


class ImproperPrior(Immutable):
    r"""A prior known up to a constant, :math:`\pi(\theta) \propto \theta^p (1-\theta)^q`.

    It has no probabilities or moments of its own. ``model.posterior`` accepts it if the data
    make the posterior proper. For a categorical model it is :math:`\prod_j \theta_j^p`.

    Args:
        power, complement_power (float): p and q. The second is for the Bernoulli model only.

    >>> haldane = lk.Bernoulli().haldane_prior()
    >>> haldane, lk.Bernoulli().posterior(haldane, n=5, total=2)
    (ImproperPrior(π(θ) ∝ θ^-1 (1−θ)^-1), Beta(2, 3))
    """

    _fields = ("power", "complement_power")
    power: float
    complement_power: float

    def __init__(self, power: float = 0, complement_power: float = 0) -> None:
        self._set(
            power=check.number(power, "power"),
            complement_power=check.number(complement_power, "complement_power"),
        )

    @check.quietly
    def pdf(self, theta: Numbers) -> Result:
        """The formula's value, which no constant can turn into a density."""
        theta = check.numbers(theta, "theta")
        p, q = self.power, self.complement_power
        inside = ((theta >= 0) | (p == q == 0)) & ((theta <= 1) | (q == 0))
        log_value = special.xlogy(p, theta) + special.xlog1py(q, -theta)
        return check.plain(np.where(inside, np.exp(log_value), 0.0))

    def _formula(self, *factors: str) -> str:
        pairs = zip(factors, self._values(), strict=True)
        return " ".join(factor % show(power) for factor, power in pairs if power) or "1"

    def __repr__(self) -> str:
        return f"ImproperPrior(π(θ) ∝ {self._formula('θ^%s', '(1−θ)^%s')})"

    def _latex(self) -> str:
        return r"\pi(\theta) \propto " + typeset(self._formula(r"\theta^{%s}", r"(1-\theta)^{%s}"))


@check.quietly
def maximum_entropy(
    values: Any,
    *,
    mean: float | None = None,
    constraints: Iterable[tuple[Any, float]] | Mapping[Callable, float] = (),
    reference: Any = None,
) -> Discrete:
    r"""The distribution of greatest entropy on ``values`` among those with the given moments.

    It is :math:`p_i \propto r_i \exp(\sum_k \lambda_k f_k(x_i))`, with the λ that give
    :math:`E f_k` its target.

    Args:
        values (sequence of float): The points x.
        mean (float, optional): The target for E x.
        constraints (sequence of pairs, optional): Pairs ``(f, target)``, where f is a function or
            its list of values.
        reference (sequence of float, optional): Weights r, relative to which entropy is measured.
            By default all are equal.

    >>> lk.maximum_entropy([1, 2, 3, 4, 5, 6], mean=4.5).probs.round(3)
    array([0.054, 0.079, 0.114, 0.165, 0.24 , 0.347])
    """
    given, values = values, check.vector(values, "values")
    if not len(values):
        raise ValueError("values must hold at least one number, but is empty")

    def per_value(entries: Any, name: str) -> np.ndarray:
        entries = [entries(x) for x in values] if callable(entries) else entries
        return labels.per_value(given, entries, name)

    weights = np.ones(len(values)) if reference is None else per_value(reference, "reference")
    check.require((weights >= 0) & weights.any(), weights, "reference", "be 0 or more, not all 0")
    pairs = list(constraints.items() if isinstance(constraints, Mapping) else constraints)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(f"constraints must be a list of pairs (f, target), but got {constraints!r}")
    moments = [(per_value(f, "a constraint"), check.number(t, "a target")) for f, t in pairs]
    if mean is not None:
        mean, span = check.number(mean, "mean"), [values.min(), values.max()]
        check.require(span[0] <= mean <= span[1], mean, "mean", f"lie in {show(span)}")
        moments.append((values, mean))
    gaps = [np.where(abs(f - t) <= 5e-16 * abs(t), 0, f - t) for f, t in moments]  # 3·0.3 is 0.9
    possible = weights > 0
    for gap in gaps * len(gaps):  # a target at the end of its range rules out all other points
        if (gap[possible] >= 0).all() or (gap[possible] <= 0).all():
            possible &= gap == 0
    probs = np.zeros(len(values))
    table = np.reshape(gaps, (len(gaps), len(values))).T
    probs[possible] = _tilt(np.log(weights[possible]), table[possible])
    return Discrete(values, probs)


def _tilt(log_weights: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """The probabilities ∝ weights · exp(gaps @ λ) under which each column of gaps has mean 0.

    Newton's method minimises the convex function log Σ weights · exp(gaps @ λ).
    """
    if len(gaps):
        # Orthonormal columns state the same constraints, without repeats and on one scale.
        gaps = gaps / np.abs(gaps).max(axis=0, initial=1e-300)
        _, sizes, turn = np.linalg.svd(gaps, full_matrices=False)
        kept = sizes > 1e-13 * sizes.max(initial=0)
        gaps = gaps @ turn[kept].T / sizes[kept]  # unlike the SVD's U, this keeps small rows exact
        logs = log_weights - log_sum(log_weights)
        for _ in range(300):
            probs = special.softmax(logs)
            error = probs @ gaps
            if np.all(np.abs(error) <= 1e-13 * (probs @ np.abs(gaps)) + 1e-30):
                return probs
            covariance = (gaps - error).T * probs @ (gaps - error)
            step = gaps @ np.linalg.lstsq(covariance, -error)[0]
            while log_sum(logs + step) > log_sum(logs) + 1e-14:
                step /= 2
            logs = logs + step - log_sum(logs + step)
            if not np.isfinite(logs).all():
                break
    raise ValueError("no distribution on these values meets all the constraints; relax one")
