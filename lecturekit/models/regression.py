"""Linear regression with Zellner's prior, in which n0 again counts observations."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import scipy

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.distributions import Discrete, InverseGamma, Normal, StudentT, as_distribution
from lecturekit.distributions.foreign import is_scipy
from lecturekit.formatting import latex_number, show
from lecturekit.immutable import Immutable
from lecturekit.labels import Labels
from lecturekit.models.base import Model
from lecturekit.models.normal import NormalVariance
from lecturekit.numerics.least_squares import LeastSquares
from lecturekit.validation import Result, Seed


class Regression(Model):
    r"""The linear model :math:`y \sim N(X\beta, \sigma^2 I)`, with independent normal errors.

    Args:
        X (table of numbers): One row per observation and one column per coefficient; for an
            intercept, include a column of ones. A DataFrame's columns name the coefficients, and
            its index names the rows.

    Attributes:
        n (int): The number of rows.
        names (tuple): The coefficients' names, or their positions.

    >>> line = lk.Regression([[1, -1], [1, -1], [1, 1], [1, 1]])
    >>> fit = line.posterior(line.prior(n0=4, y0=[0, 1], sigma=4), [0, 2, 6, 8])
    >>> fit.y1.round(10), fit.marginal([0, 1]).central_interval()
    (array([2., 2.]), [-0.7718, 4.772])
    """

    n: int
    names: tuple[Hashable, ...]
    _columns: Labels
    _rows: object
    _solver: LeastSquares

    def __init__(self, X: Any) -> None:
        if isinstance(X, Mapping):
            raise TypeError("X must be a table, but got a dictionary; use pandas.DataFrame(X)")
        if getattr(X, "ndim", 2) == 1:
            raise ValueError(
                "X must be a table with a column per coefficient, but got one list of numbers; "
                "for a straight line in x, use pandas.DataFrame({'intercept': 1, 'slope': x})"
            )
        table, _, columns = labels.table(X, "X", "row", "coefficient")
        if len(table) < len(columns):
            raise ValueError(
                "X must have a row per observation and a column per coefficient, and so at least "
                f"as many rows as columns, but has the shape {table.shape}"
            )
        solver = LeastSquares(table)
        if (place := solver.first_dependent()) is not None:
            raise ValueError(
                f"the columns of X must be independent, but column {columns.names[place]!r} is a "
                "combination of those before it, or too nearly so; drop it, or centre the columns"
            )
        rows = X.iloc[:, :0] if hasattr(X, "iloc") else None
        names = tuple(columns.names)
        self._set(n=len(table), names=names, _columns=columns, _rows=rows, _solver=solver)

    def _key(self) -> tuple[Any, ...]:
        return self.names, self._solver.reflectors.tobytes()

    def __repr__(self) -> str:
        return f"Regression({self.n:,} rows, coefficients {check.listing(self.names)})"

    def _latex(self) -> str:
        shape = rf"{self.n} \times {len(self.names)}"
        return rf"y \sim \operatorname{{N}}(X\beta, \sigma^2 I),\ X \in \mathbb{{R}}^{{{shape}}}"

    @check.by_keyword
    def prior(
        self,
        *,
        n0: float,
        y0: Any,
        sigma: float | None = None,
        variance: InverseGamma | None = None,
    ) -> "Coefficients":
        r"""Zellner's prior, which depends on the design X.

        Given the variance, :math:`\beta \sim N(y^{(0)}, \sigma^2 (n/n^{(0)}) (X^T X)^{-1})`.

        Args:
            n0 (float): The prior strength, in observations.
            y0 (list, or a dictionary or a Series by name): The guess for each coefficient.
            sigma (float): The standard deviation of the errors, if it is known.
            variance (InverseGamma): Otherwise, the prior of their variance.
        """
        if (sigma is None) == (variance is None):
            raise TypeError("give either sigma=, if it is known, or variance=, an InverseGamma")
        if variance is None:
            law: Any = Discrete([check.positive(check.number(sigma, "sigma"), "sigma") ** 2], [1])
        else:
            law = as_distribution(variance, "variance") if is_scipy(variance) else variance
            check.instance(law, InverseGamma, "variance")
            law._single("variance=")
        n0, y0 = check.positive(check.number(n0, "n0"), "n0"), self._columns.read(y0, "y0")
        return Coefficients(self, n0, y0, law)

    def least_squares(self, y: Any) -> np.ndarray:
        r"""The estimate :math:`\hat\beta = (X^T X)^{-1} X^T y`."""
        return self._solver.fit(self._column(y, "y"))[0]

    def posterior(self, prior: "Coefficients", y: Any) -> "Coefficients":
        """The law of the coefficients and the variance after the responses ``y``, one per row."""
        estimate, squares = self._squares(prior, y)
        n0, y0, n = prior.n1, prior.y1, self.n
        y1 = check.frozen((n0 * y0 + n * estimate) / (n0 + n))  # thm-regression-update
        variance = NormalVariance().posterior(prior.variance, n=n, total=squares)
        return prior._with(n1=n0 + n, y1=y1, variance=variance)

    def log_evidence(self, prior: "Coefficients", y: Any) -> float:
        """The log density of the responses, with β and the variance integrated out."""
        _, squares = self._squares(prior, y)
        # Integrating out each coefficient leaves the factor √(n0 / (n0 + n)).
        occam = -len(self.names) / 2 * math.log1p(self.n / prior.n1)
        return occam + NormalVariance().log_evidence(prior.variance, n=self.n, total=squares)

    def log_bayes_factor(self, prior1: Any, prior0: Any, data: Any = None) -> float:
        """The difference of two log evidences. To compare two designs, subtract theirs."""
        return self._log_ratio(*(self.log_evidence(prior, data) for prior in (prior1, prior0)))

    def _squares(self, prior: "Coefficients", y: Any) -> tuple[np.ndarray, float]:
        """β̂, and RSS + n0 / (n0 + n) · (β̂ − y0)ᵀ XᵀX (β̂ − y0) (thm-regression-conflict)."""
        if not isinstance(prior, Coefficients):
            raise TypeError(f"prior must come from this model's prior(...), but got {prior!r}")
        other = prior.model
        is_alike = (other.n, other.names) == (self.n, self.names)
        if not (is_alike and self._solver.matches(other._solver)):
            raise ValueError(
                f"prior was made for another X, {other}. Zellner's prior depends on the design, so "
                "make it with this model's prior(...); for more rows, put them all in one X"
            )
        estimate, residual = self._solver.fit(self._column(y, "y"))
        conflict = np.square(self._solver.root @ (estimate - prior.y1)).sum()
        return estimate, residual + prior.n1 / (prior.n1 + self.n) * conflict

    def _column(self, values: Any, name: str) -> np.ndarray:
        """One number per row of X, in the order of those rows."""
        return check.one_each(labels.beside(self._rows, values, name), name, self.n, "row of X")

    def _vectors(self, c: Any, name: str, absent: float | None = None) -> np.ndarray:
        """One number per coefficient, or a table of such rows."""
        is_name = isinstance(c, str) or (isinstance(c, int | np.integer) and c in self.names)
        if absent is not None and is_name:
            c = {c: 1}
        c = c if isinstance(c, Mapping) else check.ordered(c, name)
        has_rows = isinstance(c, list | tuple) and len(c) and np.iterable(c[0])
        if has_rows or getattr(c, "ndim", 1) > 1:
            return labels.table(c, name, "row", self._columns)[0]
        return self._columns.read(c, name, absent)

    def _combinations(self, c: Any) -> np.ndarray:
        vectors = self._vectors(c, "c", absent=0)
        check.require(vectors.any(axis=-1), 0, "c", "have an entry that is not 0")
        return vectors

    def _spread(self, c: np.ndarray) -> Result:
        """n · cᵀ(XᵀX)⁻¹c: the variance of cᵀβ, in units of σ², at a strength of 1."""
        return self.n * self._solver.inverse_form(c)


class Coefficients(Immutable):
    r"""The joint law of a regression's coefficients and variance, before or after the data.

    Given the variance, :math:`\beta \sim N(y^{(1)}, \sigma^2 (n/n^{(1)}) (X^T X)^{-1})`. It comes
    from `Regression.prior` or `Regression.posterior`.

    Attributes:
        n0, y0 (float, array): The strength and the coefficients' means before any data.
        n1, y1 (float, array): The same after the data so far, in the order of ``model.names``.
        variance (distribution): The law of σ²: an InverseGamma, or one point if σ is known.
    """

    _fields = ("model", "n1", "y1", "variance")
    model: Regression
    n0: float
    y0: np.ndarray
    n1: float
    y1: np.ndarray
    variance: InverseGamma | Discrete

    def __init__(
        self, model: Regression, n0: float, y0: np.ndarray, variance: InverseGamma | Discrete
    ) -> None:
        self._set(model=model, n0=n0, y0=y0, n1=n0, y1=y0, variance=variance)

    def __repr__(self) -> str:
        known = isinstance(self.variance, Discrete)
        noise = (
            f"sigma={show(self.variance.mean() ** 0.5)}" if known else f"variance={self.variance}"
        )
        return f"Coefficients(n1={show(self.n1)}, y1={show(self.y1)}, {noise})"

    def _latex(self) -> str:
        known, variance = isinstance(self.variance, Discrete), self.variance
        noise = f"= {latex_number(variance.mean())}" if known else rf"\sim {variance._latex()}"
        return (
            rf"n^{{(1)}} = {latex_number(self.n1)},\ y^{{(1)}} = {latex_number(self.y1)},\ "
            rf"\sigma^2 {noise}"
        )

    def marginal(self, c: Any) -> Normal | StudentT:
        """The law of cᵀβ: one coefficient, a contrast, or the mean response at a row of covariates.

        ``c`` is a coefficient's name, or one number per coefficient (0 for names left out). A table
        of rows gives an array of laws, such as a band around the fitted line.
        """
        return self._law(self.model._combinations(c), noise=0)

    def predictive(self, x: Any) -> Normal | StudentT:
        """The law of a new response at the covariates ``x``: a row as in X, or a table of them."""
        return self._law(self.model._vectors(x, "x"), noise=1)

    def _law(self, c: np.ndarray, noise: float) -> Normal | StudentT:
        """The law of something that is normal given σ², with a variance in proportion to it."""
        centre, factor = c @ self.y1, noise + self.model._spread(c) / self.n1
        if isinstance(self.variance, Discrete):
            return Normal(mu=centre, sigma=np.sqrt(factor * self.variance.mean()))
        shape, scale = self.variance.shape, self.variance.scale  # thm-normal-inverse-gamma
        return StudentT(df=2 * shape, mu=centre, sigma=np.sqrt(factor * scale / shape))

    @check.quietly
    def sample(self, size: int, rng: Seed = None) -> np.ndarray:
        """``size`` draws of the coefficients, one per row; ``rng`` is a generator or a seed."""
        size, rng = check.whole(size, "size"), np.random.default_rng(rng)
        spread = np.sqrt(self.variance.sample(size, rng) * self.model.n / self.n1)
        noise = rng.standard_normal((len(self.y1), size))
        return self.y1 + (spread * scipy.linalg.solve_triangular(self.model._solver.root, noise)).T
