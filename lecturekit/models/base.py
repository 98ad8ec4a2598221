"""What all sampling models share."""

from abc import ABC, abstractmethod
from typing import Any, NoReturn

import numpy as np

from lecturekit.formatting import show
from lecturekit.immutable import Immutable
from lecturekit.noninformative import ImproperPrior
from lecturekit.validation import Numbers, Result, every, plain, quietly


class Model(Immutable, ABC):
    """A sampling model: independent observations, with a law that depends on a parameter θ."""

    @abstractmethod
    def log_bayes_factor(self, prior1: Any, prior0: Any, data: Any = None) -> Result:
        """The logarithm of the Bayes factor."""

    @quietly
    def bayes_factor(self, prior1: Any, prior0: Any, data: Any = None, **totals: Any) -> Result:
        """The evidence under ``prior1`` divided by that under ``prior0``.

        Give the data, or their summary as for ``posterior``. A point hypothesis is a prior such
        as ``Discrete([0.5], [1])``. Beyond 1e308 the result is ``inf``; use ``log_bayes_factor``.

        >>> fair = lk.Discrete([0.5], [1])
        >>> round(lk.Bernoulli().bayes_factor(lk.Beta(1, 1), fair, n=3, total=3), 12)
        2.0
        """
        return plain(np.exp(self.log_bayes_factor(prior1, prior0, data, **totals)))

    @staticmethod
    def _log_ratio(log_evidence1: Numbers, log_evidence0: Numbers) -> Result:
        result = log_evidence1 - log_evidence0
        if np.isnan(result).any():
            raise ValueError("the data are impossible under both priors: there is no Bayes factor")
        if not every(1e-10 * np.abs(log_evidence0) <= np.maximum(np.abs(result), 1)):
            raise ValueError(
                f"the log evidences are both near {show(log_evidence0)}, so their difference is "
                "lost in rounding: the sample is too large for a Bayes factor"
            )
        return plain(result)

    @staticmethod
    def _refuse_improper(prior: ImproperPrior) -> NoReturn:
        raise ValueError(
            f"{prior} is fixed only up to a constant; evidence, Bayes factors and predictives "
            "need proper priors, so update it with data first"
        )
