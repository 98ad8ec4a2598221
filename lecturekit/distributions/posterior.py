"""The posterior of any prior density, for which there need be no formula."""

from typing import Protocol

import numpy as np

from lecturekit.distributions.continuous import Continuous, Surveyed
from lecturekit.numerics.axis import Axis
from lecturekit.numerics.integration import Quadrature
from lecturekit.numerics.tabulation import Table, find_peaks, subdivided
from lecturekit.validation import Numbers, Result, quietly


class Likelihood(Protocol):
    """What data say about θ."""

    def log(self, theta: Numbers) -> np.ndarray:
        """The log likelihood, up to a constant."""

    def bulk(self) -> np.ndarray:
        """A column (left, right) around its peak."""


class Posterior(Surveyed):
    r""":math:`\pi(\theta \mid x) = f(x \mid \theta)\, \pi(\theta) / m(x)`, by integration.

    Under conflict the mass lies in the prior's far tail, or in two places. So the panels follow
    the prior, the likelihood, and every peak of their product.
    """

    _fields = ("prior", "likelihood")
    _shape = ()
    prior: Continuous
    likelihood: Likelihood
    _peaks: np.ndarray
    _shift: float  # keeps the product within the range of doubles
    _table: Table

    @quietly
    def __init__(self, prior: Continuous, likelihood: Likelihood) -> None:
        self._set(prior=prior, likelihood=likelihood, _ends=prior._ends, _shift=0.0)
        guides = np.hstack([prior._bulk(), np.clip(likelihood.bulk(), *self._ends)])
        axis = Axis(*self._ends, guides)
        grid = subdivided(axis.edges(guides), 4)
        peaks, height = find_peaks(self._log_product, axis, grid)
        # Where the prior's formula has underflowed, the likelihood must not outweigh that.
        theta = axis.theta(grid)
        unseen = likelihood.log(theta[prior._logpdf(theta) == -np.inf]).max(initial=-np.inf)
        if unseen - 700 < height:
            self._set(_peaks=peaks, _shift=height)
            bulk = np.hstack([peaks, guides])
            self._set(_table=Table(Quadrature(prior, self._ends, bulk, self._log_tilt)))
            if self._table.is_reliable:
                return
        raise ValueError(
            f"the posterior of {prior} given {likelihood} is improper, or double precision cannot "
            "resolve it: the data may lie too far from the prior, or the prior may have a pole "
            "inside its support. Use a conjugate prior, or one with heavier tails"
        )

    def __repr__(self) -> str:
        return f"Posterior({self.prior}, {self.likelihood})"

    def _latex(self) -> str:
        return rf"\pi(\theta \mid x) \propto f(x \mid \theta) \cdot {self.prior._latex()}"

    def _log_tilt(self, theta: Numbers) -> np.ndarray:
        return self.likelihood.log(theta) - self._shift

    def _log_product(self, theta: Numbers) -> np.ndarray:
        # A likelihood that vanishes at an end outweighs a pole there.
        return np.fmax(self.prior._logpdf(theta) + self._log_tilt(theta), -np.inf)

    def _logpdf(self, x: Numbers) -> Result:
        return self._log_product(x) - np.log(self._table.total)

    def _cdf(self, x: Numbers) -> Result:
        return self._table.tail(x, upper=False)

    def _sf(self, x: Numbers) -> Result:
        return self._table.tail(x, upper=True)

    def _quantile(self, p: Numbers, upper: bool = False) -> Result:
        p, (first, last) = np.asarray(p), self._ends
        x, smaller = np.zeros(p.shape), np.minimum(p, 1 - p)
        for side in False, True:  # solve in the nearer tail, where the digits are
            if (chosen := ((p > 0.5) != upper) == side).any():
                x[chosen] = self._table.quantile(smaller[chosen], side)
        return np.where(smaller > 0, x, np.where((p > 0.5) != upper, last, first))

    def _bulk(self) -> np.ndarray:
        return self._peaks

    def _grid(self, points: int = 321) -> np.ndarray:
        table = self._table
        edges = table.edges[np.convolve(table.tails.min(axis=0) > 1e-16, [1, 1, 1], "same") > 0]
        return table.axis.theta(subdivided(edges, 1 + points // max(len(edges), 40)))

    def _quadrature(self) -> Quadrature:
        return self._table.quadrature.normalised(self._table.total)
