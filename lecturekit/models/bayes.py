"""Bayes' theorem (thm-bayes) for a one-parameter model and every kind of prior."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import special

from lecturekit.distributions import (
    Continuous,
    Discrete,
    Distribution,
    Draws,
    Mixture,
    as_distribution,
)
from lecturekit.distributions.affine import Affine
from lecturekit.distributions.discrete import Atomic
from lecturekit.distributions.mixture import mix
from lecturekit.distributions.posterior import Posterior
from lecturekit.formatting import show
from lecturekit.models import families
from lecturekit.models.compound import compound
from lecturekit.models.contract import ExponentialFamily
from lecturekit.noninformative import ImproperPrior
from lecturekit.numerics.special import log_sum
from lecturekit.validation import Numbers, Result, quietly


class ImproperPosterior(ValueError):
    """The data are too few to make an improper prior proper."""


class Neighbours(ABC):
    """A set of priors around one distribution ``d``, which can apply Bayes' theorem to itself."""

    d: Distribution

    @abstractmethod
    def _given(self, likelihood: "Likelihood") -> Self:
        """The set of posteriors."""


class Likelihood(NamedTuple):
    """A model and the totals of its data, which may be none. As a function of θ it has one peak."""

    model: ExponentialFamily
    n: float
    total: float

    def __repr__(self) -> str:
        return f"{self.model}, n={show(self.n)}, total={show(self.total)}"

    def posterior(self, prior: Any) -> Any:
        """The prior times the likelihood, normalised."""
        model, n, total = self
        if isinstance(prior, ImproperPrior):
            return self._made_proper(prior)
        if isinstance(prior, Neighbours):  # def-generalized-bayes-rule
            _proper(model, prior.d, "prior")
            return prior._given(self) if n or total else prior
        prior = _proper(model, prior, "prior")
        if not (n or total):
            return prior
        if isinstance(prior, model.family):
            return model._update(prior, n, total)
        if isinstance(prior, Discrete) or _mixes(model.family, prior):
            return self._reweighted(prior)
        earlier = prior.likelihood if isinstance(prior, Posterior) else None
        if isinstance(earlier, Likelihood) and earlier.model == model:
            return Posterior(prior.prior, earlier.pooled(self))
        return Posterior(prior, self)

    @quietly
    def log_marginal(self, prior: Any, name: str = "prior") -> Result:
        """The log evidence, less the model's ``_log_rest``."""
        model, n, total = self
        prior = _proper(model, prior, name)
        if not (n or total):
            return prior._per_law(0.0)
        if isinstance(prior, model.family):
            return model._log_marginal(prior, n, total)
        if isinstance(prior, Draws):
            self._reweighted(prior)  # refuses if too few draws carry the evidence
        if isinstance(prior, Discrete) or _mixes(model.family, prior):
            return log_sum(self._log_joint(prior))
        # Bayes' theorem, solved for its denominator: m(x) = f(x | θ) π(θ) / π(θ | x), at any θ.
        posterior = self.posterior(prior)
        theta = posterior._bulk()[:, 0].mean()
        log_ratio = prior._logpdf(theta) - posterior._logpdf(theta)
        return model._log_kernel(theta, n, total) + log_ratio

    @quietly
    def _log_joint(self, prior: Any) -> np.ndarray:
        """log (weight × evidence) for each value of a finite prior, or each part of a mixture."""
        model, n, total = self
        if isinstance(prior, Discrete):
            return prior._log_probs + model._log_kernel(prior.values, n, total)
        parts = Mixture._stack(list(prior.components))
        return prior._log_weights + model._log_marginal(parts, n, total)

    @quietly
    def _reweighted(self, prior: Any) -> Any:
        """The posterior of a prior in parts; for draws, this is thm-importance-sampling."""
        model, n, total = self
        joint = self._log_joint(prior)
        if joint.max() == -np.inf:
            raise ValueError(
                f"the data (n={n}, total={show(total)}) are impossible under every value "
                f"that {prior} allows, so there is no posterior"
            )
        if isinstance(prior, Mixture):
            return mix([model._update(d, n, total) for d in prior.components], joint)
        posterior = prior._reweighted(special.log_softmax(joint))
        are_draws = isinstance(prior, Draws)
        if are_draws and posterior.effective_size < min(30, prior.effective_size / 30):
            raise ValueError(
                f"the data leave only about {posterior.effective_size:.0f} of the prior's draws "
                "with any weight; use more draws, or give the prior as a density"
            )
        return posterior

    def _made_proper(self, prior: ImproperPrior) -> Any:
        """Update the formula as if it were a conjugate law, and see whether the result is one."""
        formal = families.formal(self.model.family, prior)
        if formal is None:
            raise ValueError(
                f"prior must be a function on the parameters of {self.model}, not {prior}"
            )
        law = self.posterior(formal)
        try:
            return families.checked(law)
        except ValueError:
            raise ImproperPosterior(
                f"the posterior is improper: {prior} with n={self.n} and total={show(self.total)} "
                f"gives {law}, whose integral is infinite; use more data or a proper prior"
            ) from None

    def pooled(self, later: "Likelihood") -> "Likelihood":
        """The likelihood of both samples of one model."""
        return Likelihood(self.model, self.n + later.n, self.total + later.total)

    def log(self, theta: Numbers) -> np.ndarray:
        """The log likelihood up to a constant; at an end of the parameter space, its limit."""
        theta = np.clip(theta, *self.model.parameter_space)
        logs = self.model._log_kernel(theta, self.n, self.total)
        if np.isnan(logs).any():
            inside = np.where(theta == 0, 1e-300, np.clip(theta, -1e300, 1e300))
            logs = np.where(
                np.isnan(logs), self.model._log_kernel(inside, self.n, self.total), logs
            )
        return np.fmax(logs, -np.inf)

    @quietly
    def peak(self) -> float:
        """The maximum likelihood estimate, which may be an end of the parameter space."""
        return float(self.model._theta_at(np.divide(self.total, self.n)))

    def bulk(self) -> np.ndarray:
        """A column (left, right) around the peak: the posterior bulk under a very weak prior."""
        first, last = self.model.mean_space
        guess = np.clip(0.0, first + min(1, (last - first) / 2), last - min(1, (last - first) / 2))
        if self.n and first < self.total / self.n < last:
            guess = self.total / self.n
        return self.model.conjugate(1e-2 * min(self.n or 1, 1), guess, self.n, self.total)._bulk()


def predictive(model: ExponentialFamily, d: Any, n: float) -> Any:
    """The law of the total of the next n observations if θ follows ``d`` (def-predictive)."""
    d = _proper(model, d, "d")
    if isinstance(d, model.family):
        return model._predictive(d, n)
    if _mixes(model.family, d):
        parts, log_weights = [model._predictive(part, n) for part in d.components], d._log_weights
    elif isinstance(d, Discrete) and not isinstance(d, Draws) and len(d.values) <= 2000:
        # A finer grid is summed as one array below, without a component for each value.
        with np.errstate(all="ignore"):
            parts, log_weights = [model._total_law(theta, n) for theta in d.values], d._log_probs
    else:
        return compound(model, d, n)
    if len(parts) == 1:
        return parts[0]
    if isinstance(parts[0], Affine):  # all have the same shift and scale
        return parts[0]._with(base=mix([part.base for part in parts], log_weights))
    return mix(parts, log_weights)


def _mixes(family: type, prior: Distribution) -> bool:
    return isinstance(prior, Mixture) and all(type(d) is family for d in prior.components)


def _proper(model: ExponentialFamily, prior: Any, name: str) -> Any:
    """The prior as a `Discrete` or as a density of ours, if it keeps to the parameter space."""
    if isinstance(prior, model.family):
        return prior
    if isinstance(prior, ImproperPrior):
        model._refuse_improper(prior)
    if isinstance(prior, Neighbours):
        raise TypeError(
            f"{prior} is a set, and has no one evidence or predictive; bound a probability "
            "P(x | θ) with its expect(), or use the distribution at its centre"
        )
    if not isinstance(prior, Distribution):
        return _proper(model, as_distribution(prior, name), name)
    prior._single(f"a {name} that is not conjugate")
    if isinstance(prior, Atomic) and not isinstance(prior, Discrete) and prior._ends[1] < np.inf:
        prior = Discrete(*prior._atoms())
    if isinstance(prior, Discrete):
        model._theta(prior.values, f"the values of {name}")
    elif not isinstance(prior, Continuous):
        raise TypeError(f"{name} must have a density or finitely many values, but got {prior!r}")
    elif prior.support not in model.parameter_space:
        raise ValueError(
            f"{name} must keep to {model.parameter_space}, where θ lies under {model}, but {prior} "
            f"has the support {prior.support}; truncate it, as scipy.stats.truncnorm does"
        )
    return prior
