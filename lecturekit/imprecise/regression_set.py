"""Sets of priors for a regression whose σ is known."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import validation as check
from lecturekit.distributions import Normal
from lecturekit.formatting import latex_number, show
from lecturekit.immutable import Immutable
from lecturekit.imprecise.prior_set import PriorSet, updated
from lecturekit.imprecise.shapes import latex_range, read_strength, show_range
from lecturekit.intervals import Interval
from lecturekit.models import NormalMean, Regression
from lecturekit.models.contract import Words
from lecturekit.validation import Numbers, Result


class RegressionSet(Immutable):
    """Zellner's priors with n0 in an interval and y0 in a box, and the responses so far.

    Each cᵀβ then follows a generalized iLUCK model. A box belongs to its covariates: after they
    are centred, the same priors no longer form a box.

    Args:
        model (Regression):
        n0 (float or pair of floats): The prior strength, in observations.
        y0_lower, y0_upper (list, or a dictionary or a Series by name): The least and the greatest
            guess for each coefficient.
        sigma (float): The standard deviation of the errors.

    Attributes:
        n0, y0 (Interval): The prior strengths, and the guesses with one entry per coefficient.
        n (int): The number of responses so far.

    >>> line = lk.Regression([[1, -1], [1, -1], [1, 1], [1, 1]])
    >>> priors = lk.RegressionSet(line, n0=(1, 4), y0_lower=[-1, 0], y0_upper=[1, 1], sigma=2)
    >>> priors.update([0, 2, 6, 8]).marginal([0, 1]).mean()
    [1.5, 2.6]
    """

    _fields = ("model", "n0", "y0", "sigma", "n", "_total")
    model: Regression
    n0: Interval
    y0: Interval
    sigma: float
    n: int
    _total: np.ndarray  # n β̂

    def __init__(
        self, model: Regression, n0: ArrayLike, y0_lower: Any, y0_upper: Any, *, sigma: float
    ) -> None:
        check.instance(model, Regression, "model")
        lower = model._columns.read(y0_lower, "y0_lower")
        upper = model._columns.read(y0_upper, "y0_upper")
        check.require(lower <= upper, lower, "y0_lower", f"not exceed y0_upper = {show(upper, 15)}")
        self._set(model=model, n0=read_strength(n0), y0=Interval(lower, upper), n=0)
        self._set(sigma=check.positive(check.number(sigma, "sigma"), "sigma"), _total=0 * lower)

    def update(self, y: Any) -> "RegressionSet":
        """The set after the responses ``y``, one for each row of X."""
        n = self.model.n
        return self._with(n=self.n + n, _total=self._total + n * self.model.least_squares(y))

    @property
    def n1(self) -> Interval:
        """The range of the posterior strength."""
        return Interval(self.n0.lower + self.n, self.n0.upper + self.n)

    @property
    def y1(self) -> Interval:
        """The range of each coefficient's posterior mean."""
        return self.mean(np.eye(len(self._total)))

    def mean(self, c: Any) -> Interval:
        """The lower and upper expectation of cᵀβ. A table of rows gives a band of fitted lines."""
        c = self.model._vectors(c, "c", absent=0)
        ends = [updated(n0, y0, self.n, c @ self._total) for n0 in self.n0 for y0 in self._guess(c)]
        return Interval(np.min(ends, axis=0), np.max(ends, axis=0))

    def marginal(self, c: Any) -> PriorSet:
        """The set of laws of cᵀβ, for a coefficient's name or for one number per coefficient.

        Its ``predictive_prob`` is about a new response at the covariates ``c``.
        """
        c = self.model._combinations(c)
        if c.ndim > 1 and len(c) > 1:
            raise ValueError(f"c must be one row, but has {len(c)}; mean(c) takes a table")
        c = c.ravel()
        # thm-regression-sets: it is as if n observations of cᵀβ had the mean cᵀβ̂.
        model = FittedValue(sigma=self.sigma * self.model._spread(c) ** 0.5)._with(noise=self.sigma)
        return PriorSet(model, self.n0, self._guess(c)).update(n=self.n, total=c @ self._total)

    def _guess(self, c: np.ndarray) -> Interval:
        """The range of cᵀy0 over the box."""
        ends = c * self.y0.lower, c * self.y0.upper
        return Interval(np.minimum(*ends).sum(axis=-1), np.maximum(*ends).sum(axis=-1))

    def __repr__(self) -> str:
        after = f", after {self.n:,} responses" if self.n else ""
        return (
            f"RegressionSet(n0={show_range(self.n0)}, y0_lower={show(self.y0.lower)}, "
            f"y0_upper={show(self.y0.upper)}, sigma={show(self.sigma)}{after})"
        )

    def _latex(self) -> str:
        box = r" \times ".join(Interval(*ends)._latex() for ends in zip(*self.y0, strict=True))
        return (
            rf"{latex_range('n^{(0)}', self.n0)},\ y^{{(0)}} \in {box},\ "
            rf"\sigma = {latex_number(self.sigma)},\ n = {self.n}"
        )


class FittedValue(NormalMean):
    """The model of cᵀβ. A new response differs from it by an error of size ``noise``."""

    _fields = ("sigma", "noise")  # type: ignore[assignment]
    _words = Words(r"$c^\top\beta$", "least-squares estimate", "least-squares estimate")
    noise: float

    def observation_prob(self, law: Normal, a: Numbers, b: Numbers) -> Result:
        """The probability that a new response at the covariates c lies in [a, b]."""
        return NormalMean(sigma=self.noise).observation_prob(law, a, b)
