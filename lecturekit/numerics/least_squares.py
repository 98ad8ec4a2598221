"""Least squares by Householder's X = QR. XᵀX is never formed, as that squares the condition."""

from bisect import bisect_left

import numpy as np
import scipy

from lecturekit.validation import Result

_WORST_CONDITION = 1e11  # of columns scaled to length 1; it leaves about five digits


class LeastSquares:
    """A factored table X with at least as many rows as columns. ``root`` is R, so RᵀR = XᵀX."""

    def __init__(self, table: np.ndarray) -> None:
        # In blocks of columns: one by one, LAPACK spends most of its time waking its threads.
        count = table.shape[1]
        self.reflectors, self._factors, _ = scipy.linalg.lapack.dgeqrt(min(count, 8), table)
        self.root = np.triu(self.reflectors[:count])
        self._lengths = np.hypot.reduce(self.root, axis=0, initial=0)

    def first_dependent(self) -> int | None:
        """The first column that the earlier ones determine, as far as doubles can tell."""
        unit = self.root / np.where(self._lengths > 0, self._lengths, 1)

        def fails(count: int) -> bool:
            return bool(np.linalg.cond(unit[:count, :count]) > _WORST_CONDITION)

        count = len(unit)
        return bisect_left(range(1, count), True, key=fails) if fails(count) else None

    def matches(self, other: "LeastSquares") -> bool:
        """Whether XᵀX is the same for both, as it is if only the order of the rows differs."""
        mine, theirs = (s.root * np.sign(np.diag(s.root))[:, None] for s in (self, other))
        return bool((np.abs(mine - theirs) <= 1e-9 * self._lengths).all())

    def fit(self, y: np.ndarray) -> tuple[np.ndarray, float]:
        """The coefficients and the residual sum of squares."""
        turned, _ = scipy.linalg.lapack.dgemqrt(
            self.reflectors, self._factors, y[:, None], trans="T"
        )
        explained, rest = np.split(turned[:, 0], [len(self.root)])
        return scipy.linalg.solve_triangular(self.root, explained), float(rest @ rest)

    def inverse_form(self, c: np.ndarray) -> Result:
        """cᵀ(XᵀX)⁻¹c, for one vector or for each row."""
        return np.square(scipy.linalg.solve_triangular(self.root, c.T, trans="T")).sum(axis=0)
