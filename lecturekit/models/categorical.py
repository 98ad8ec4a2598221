"""Observations that fall into one of several named categories."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from scipy import special

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.distributions.dirichlet import Dirichlet, DirichletMultinomial
from lecturekit.distributions.mixture import VectorMixture, mix
from lecturekit.formatting import show
from lecturekit.labels import Labels
from lecturekit.models.base import Model
from lecturekit.noninformative import ImproperPrior
from lecturekit.numerics.special import deviance, log_beta_ratio, log_sum
from lecturekit.validation import Seed, quietly


class Categorical(Model):
    """Draws from named categories, whose chances form the vector θ.

    τ(x) is the indicator vector, and the conjugate prior is Dirichlet(n0·y0), with mean y0.
    Wherever one number per category is needed, give a list in the order of the categories, or a
    dictionary or a pandas Series by label, such as ``value_counts()``.

    Args:
        categories (sequence): Two or more distinct names or numbers.

    >>> model = lk.Categorical(["red", "green", "blue"])
    >>> model.posterior(model.flat_prior(), ["red", "blue", "red"])
    Dirichlet([3, 1, 2])
    >>> model.posterior(model.flat_prior(), counts={"blue": 1, "red": 2})
    Dirichlet([3, 1, 2])
    """

    _fields = ("categories",)
    categories: tuple[Hashable, ...]
    _labels: Labels

    def __init__(self, categories: Iterable[Hashable]) -> None:
        names = Labels.listed(categories, "categories", "category")
        if len(names) < 2:
            raise ValueError(f"categories must hold 2 or more names, but got {list(names.names)}")
        self._set(categories=tuple(names.names), _labels=names)

    def __repr__(self) -> str:
        return f"Categorical({check.listing(self.categories)})"

    def _latex(self) -> str:
        return rf"\mathrm{{Categorical}}({len(self.categories)}\ \text{{categories}})"

    def _count(self, data: Any) -> np.ndarray:
        data = check.column(data, "data")
        if labels.may_be_tally(data, lambda level: level.isin(self.categories).all()):
            raise TypeError(
                "data must list the observations, but this may be a table of counts; give that "
                "as counts=, or give the observations as a list"
            )
        items = data.tolist() if hasattr(data, "tolist") else check.ordered(data, "data")
        if isinstance(items, str) or not isinstance(items, Iterable):
            items = [items]
        try:
            tally = Counter(items)
        except TypeError:
            raise TypeError("data must be a flat list of categories, but holds lists") from None
        if not tally.keys() <= self._labels.places.keys():
            check.complete([*map(check.is_missing, items)], "data")
            for position, item in enumerate(items):
                self._labels.place(item, f" at position {position} (counting from 0) of data")
        return np.array([tally.get(name, 0) for name in self.categories], dtype=float)

    def summarise(self, data: Any = None, *, counts: Any = None) -> tuple[int, np.ndarray]:
        """The sample size and the count of each category, from the data or from their counts."""
        if (data is None) == (counts is None):
            raise TypeError("give either the data or counts=")
        counts = self._count(data) if counts is None else self._labels.read(counts, "counts", 0)
        counts = check.counts(counts, "counts")
        check.require(counts.sum() <= 1e15, counts.sum(), "the sum of counts", "be 1e15 at most")
        return int(counts.sum()), counts

    def _chances(self, theta: Any, name: str = "theta") -> np.ndarray:
        return self._labels.probabilities(theta, name)

    def _conjugate(self, prior: Any, name: str = "prior") -> Dirichlet:
        """The prior, in the order of the categories."""
        if isinstance(prior, ImproperPrior):
            self._refuse_improper(prior)
        if not isinstance(prior, Dirichlet):
            raise TypeError(f"{name} must be a Dirichlet or a Mixture of them, but got {prior!r}")
        return prior._ordered(self._labels, name)

    def _dirichlet(self, alpha: np.ndarray) -> Dirichlet:
        return Dirichlet(alpha)._with(_labels=self._labels)

    @check.by_keyword
    def prior(self, *, n0: float, y0: Any) -> Dirichlet:
        """The conjugate prior Dirichlet(n0·y0), for a positive probability vector ``y0``."""
        n0 = check.positive(check.number(n0, "n0"), "n0")
        return self._dirichlet(n0 * check.positive(self._chances(y0, "y0"), "y0"))

    def posterior(self, prior: Any, data: Any = None, *, counts: Any = None) -> Any:
        """Dirichlet(α + counts), for a Dirichlet prior, a Mixture of them or an improper prior."""
        _, counts = self.summarise(data, counts=counts)
        if isinstance(prior, VectorMixture):
            updated = [self.posterior(d, counts=counts) for d in prior.components]
            return mix(updated, self._log_joint(prior, counts))
        if not isinstance(prior, ImproperPrior):
            return self._dirichlet(self._conjugate(prior).alpha + counts)
        if prior.complement_power:
            raise ValueError(f"prior must be a function on the parameters of {self}, not {prior}")
        alpha = prior.power + 1 + counts
        if alpha.min() <= 0:
            raise ValueError(
                f"the posterior is improper: {prior} with these counts gives "
                f"Dirichlet({show(alpha)}); use more data or a proper prior"
            )
        return self._dirichlet(alpha)

    def _log_joint(self, prior: VectorMixture, counts: np.ndarray) -> np.ndarray:
        return prior._log_weights + [self.log_evidence(d, counts=counts) for d in prior.components]

    def predictive(self, d: Any, n: int = 1) -> Any:
        """The distribution of the counts of the next ``n`` observations if θ follows ``d``."""
        if isinstance(d, VectorMixture):
            return mix([self.predictive(part, n) for part in d.components], d._log_weights)
        return DirichletMultinomial(n, self._conjugate(d, "d"))

    def log_likelihood(self, theta: Any, data: Any = None, *, counts: Any = None) -> float:
        """Σ counts · log θ: the log probability of the data in their order."""
        _, counts = self.summarise(data, counts=counts)
        return float(special.xlogy(counts, self._chances(theta)).sum())

    @quietly
    def log_evidence(self, prior: Any, data: Any = None, *, counts: Any = None) -> float:
        """log B(α + counts) − log B(α): the log probability of the data in their order.

        A probability vector in place of the prior is a point hypothesis.
        """
        _, counts = self.summarise(data, counts=counts)
        if isinstance(prior, VectorMixture):
            return float(log_sum(self._log_joint(prior, counts)))
        if isinstance(prior, Iterable):
            return self.log_likelihood(prior, counts=counts)
        return float(log_beta_ratio(self._conjugate(prior).alpha, counts))

    def log_bayes_factor(
        self, prior1: Any, prior0: Any, data: Any = None, *, counts: Any = None
    ) -> float:
        """The difference of two log evidences. A probability vector is a point hypothesis."""
        _, counts = self.summarise(data, counts=counts)
        return self._log_ratio(*(self.log_evidence(d, counts=counts) for d in (prior1, prior0)))

    def sample(self, theta: Any, size: int, rng: Seed = None) -> list[Hashable]:
        """A list of ``size`` categories; ``rng`` is a NumPy generator or a seed."""
        chances, size = self._chances(theta), check.whole(size, "size")
        places = np.random.default_rng(rng).choice(len(chances), size, p=chances)
        return [self.categories[place] for place in places]

    def fisher_information(self, theta: Any) -> np.ndarray:
        """The information matrix of one observation about all chances but the last."""
        chances = check.positive(self._chances(theta), "theta")
        return np.diag(1 / chances[:-1]) + 1 / chances[-1]

    @quietly
    def kl_divergence(self, theta_true: Any, theta: Any) -> float:
        """Σ theta_true · log (theta_true / theta)."""
        true = self._chances(theta_true, "theta_true")
        return float(deviance(true, self._chances(theta)).sum())  # terms that cannot cancel

    def jeffreys_prior(self) -> Dirichlet:
        """Dirichlet(½, ..., ½)."""
        return self._dirichlet(np.full(len(self.categories), 0.5))

    def flat_prior(self) -> Dirichlet:
        """Laplace's prior, Dirichlet(1, ..., 1)."""
        return self._dirichlet(np.ones(len(self.categories)))

    def haldane_prior(self) -> ImproperPrior:
        r""":math:`\pi(\theta) \propto 1 / \prod_j \theta_j`. Every category must be observed."""
        return ImproperPrior(-1)
