"""Posteriors followed observation by observation, and their large-sample approximation."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.distributions import Discrete, Normal, as_distribution
from lecturekit.distributions.continuous import Family
from lecturekit.imprecise import CredalSet
from lecturekit.intervals import Interval
from lecturekit.models import ScalarModel
from lecturekit.models.bayes import ImproperPosterior
from lecturekit.models.data import one_by_one
from lecturekit.numerics.bisection import crossings


@check.quietly
def log_likelihood_path(
    model: ScalarModel, values: ArrayLike, data: ArrayLike, **design: ArrayLike
) -> np.ndarray:
    r"""The log likelihood of some parameter values after each observation.

    Row n holds :math:`\sum_{i \le n} \log f(x_i \mid \theta)`, up to a term that is free of
    θ, with one column for each value; row 0 is zero. The difference of two columns is the log
    likelihood ratio. ``exposure=`` and ``censored=`` go with the data as in ``model.posterior``.

    >>> np.exp(lk.log_likelihood_path(lk.Bernoulli(), [0.2, 0.5], [1, 0]))
    array([[1.  , 1.  ],
           [0.2 , 0.5 ],
           [0.16, 0.25]])
    """
    _require_scalar(model)
    values = model._theta(check.vector(values, "values"), "values")
    steps = model._log_kernel(values, *one_by_one(model, data, design)[..., None])
    return np.vstack([np.zeros(len(values)), steps.cumsum(axis=0)])


def posterior_path(
    model: ScalarModel,
    prior: Discrete,
    data: ArrayLike,
    *,
    link: Callable[[np.ndarray], ArrayLike] | None = None,
    **design: ArrayLike,
) -> np.ndarray:
    r"""The posterior probabilities of finitely many values after each observation.

    Row n holds :math:`\pi(\theta \mid x_1, \dots, x_n)` for each of ``prior.values``, and row 0
    is the prior.

    Args:
        model (a model with one parameter):
        prior (Discrete):
        data (list of numbers): The observations, in the order in which they arrive.
        link (function, optional): Maps the prior's values to the model's parameter. It need not be
            one-to-one.
        **design: ``exposure=`` for counts, or ``censored=`` for lifetimes.

    >>> prior = lk.Discrete([0.25, 0.75], [0.5, 0.5])
    >>> lk.posterior_path(lk.Bernoulli(), prior, [1, 1])
    array([[0.5 , 0.5 ],
           [0.25, 0.75],
           [0.1 , 0.9 ]])
    """
    given = as_distribution(prior, "prior")
    if not isinstance(given, Discrete):
        raise TypeError(f"prior must be an lk.Discrete on the possible values, but got {prior!r}")
    prior = given
    values = link(prior.values) if link else prior.values
    values = check.one_each(values, "the result of link", len(prior.values), "value")
    logs = log_likelihood_path(model, values, data, **design)
    return _envelope(prior._log_probs[None], logs).lower


def credal_path(credal: CredalSet, log_likelihoods: ArrayLike) -> Interval:
    r"""The lower and upper posterior probability of each state after each observation.

    The ends are tables with :math:`\underline{P}(\{\theta\} \mid x_1, \dots, x_n)` and
    :math:`\overline{P}(\{\theta\} \mid x_1, \dots, x_n)` in row n. Priors that give the data
    so far probability zero are dropped.

    Args:
        credal (CredalSet):
        log_likelihoods (table of numbers): One column for each state, as `log_likelihood_path`
            returns it.

    >>> logs = lk.log_likelihood_path(lk.Bernoulli(), [0.25, 0.75], [1, 1])
    >>> lk.credal_path(lk.CredalSet([[0.9, 0.1], [0.5, 0.5]]), logs).lower[:, 1]
    array([0.1 , 0.25, 0.5 ])
    """
    if not isinstance(credal, CredalSet):
        raise TypeError(f"credal must be an lk.CredalSet, but got {credal!r}")
    logs, *_ = labels.table(
        log_likelihoods, "log_likelihoods", "step", credal._labels, finite=False
    )
    check.require(logs < np.inf, logs, "log_likelihoods", "be finite or -inf")
    return _envelope(credal._log_vertices, logs)


@check.quietly
def _envelope(log_priors: np.ndarray, logs: np.ndarray) -> Interval:
    lower = upper = np.full(logs.shape, np.nan)
    for log_prior in log_priors:
        # A prior that rules the data out gives NaN, which fmin and fmax pass over.
        posterior = softmax(logs + log_prior, axis=1)
        lower, upper = np.fmin(lower, posterior), np.fmax(upper, posterior)
    if np.isnan(lower).any():
        raise ValueError(
            f"the first {np.isnan(lower[:, 0]).argmax()} observations are impossible: their "
            "likelihood is 0 at every value that has prior probability"
        )
    return Interval(lower, upper)


def posterior_if_proper(model: ScalarModel, prior: Any, data: Any = None, **totals: Any) -> Any:
    """Like ``model.posterior``, but None while the data leave an improper prior improper."""
    _require_scalar(model)
    try:
        return model.posterior(prior, data, **totals)
    except ImproperPosterior:
        return None


def normal_approximation(model: ScalarModel, data: Any = None, **keywords: Any) -> Normal:
    r"""The large-sample posterior of the Bernstein-von Mises theorem.

    This is :math:`\mathrm{N}(\hat\theta, 1/(n I(\hat\theta)))`, with the maximum likelihood
    estimate :math:`\hat\theta` and the Fisher information I. It needs no prior. Give the data,
    or ``n=`` and ``total=``, as for ``model.posterior``.

    >>> lk.normal_approximation(lk.Bernoulli(), n=100, total=20)
    Normal(mu=0.2, sigma=0.04)
    """
    _require_scalar(model)
    size, tau = model.summarise(data, **keywords)
    if not size or not model.mean_space.lower < tau / size < model.mean_space.upper:
        raise ValueError(
            "the normal approximation needs an estimate inside the parameter space, but "
            f"n = {size:g} and total = {tau:g} give none; use the exact posterior"
        )
    estimate = model._theta_at(tau / size)
    return Normal(mu=estimate, sigma=(size * model.fisher_information(estimate)) ** -0.5)


@check.quietly
def total_variation(first: Any, second: Any) -> float:
    r"""The largest difference between the probabilities that two densities give to an event.

    :math:`\sup_A |P(A) - Q(A)|` is taken over unions of cells that hold at most 1/10,000 of
    either distribution, so the result is too small by at most that much for each point where
    the densities cross. For two named families the crossings themselves are found.

    >>> round(lk.total_variation(lk.Beta(1, 1), lk.Beta(2, 1)), 4)
    0.25
    """
    first, second = as_distribution(first, "first"), as_distribution(second, "second")
    for name, law in {"first": first, "second": second}.items():
        if law.is_discrete or law._shape:
            raise TypeError(f"{name} must be one continuous distribution, but got {law!r}")
    if isinstance(first, Family) and isinstance(second, Family):
        cuts, fullest = _where_they_cross(first, second), 0.1
    else:
        levels = np.linspace(0, 1, 10_001)
        cuts, fullest = np.union1d(first.quantile(levels), second.quantile(levels)), 1e-3
    ends = np.array([first._ends, second._ends], dtype=float)
    cuts = np.union1d(cuts, [ends, np.nextafter(ends, ends[:, ::-1])])
    p, q = (np.diff(law.cdf(cuts)) for law in (first, second))
    is_unresolved = np.nextafter(cuts[:-1], np.inf) >= cuts[1:]
    if np.any(np.minimum(p, q) > np.where(is_unresolved, 1e-3, fullest)):
        raise ValueError(
            f"{first} and {second} both have much probability closer to one point than doubles "
            "can resolve, so their densities cannot be compared there"
        )
    return float(np.abs(p - q).sum() / 2)


def _where_they_cross(first: Family, second: Family) -> np.ndarray:
    """A coarse grid with the crossings in it. Named densities are smooth, and cross few times."""

    def gap(theta: np.ndarray) -> np.ndarray:
        return first._logpdf(theta) - second._logpdf(theta)

    grid = np.union1d(first._grid(81), second._grid(81))
    (cells,) = np.nonzero(np.diff(gap(grid) > 0))
    return np.append(grid, crossings(gap, 0, grid[cells], grid[cells + 1]) if cells.size else [])


def _require_scalar(model: object) -> None:
    if not isinstance(model, ScalarModel):
        raise TypeError(f"model must have one parameter, as lk.Bernoulli() has, but got {model!r}")
