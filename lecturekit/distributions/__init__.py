"""Probability distributions, with their modes and highest-density regions."""

from lecturekit.distributions.base import Distribution
from lecturekit.distributions.continuous import Continuous
from lecturekit.distributions.dirichlet import Dirichlet, DirichletMultinomial
from lecturekit.distributions.discrete import Discrete
from lecturekit.distributions.draws import Draws
from lecturekit.distributions.families import Beta, Gamma, InverseGamma, Normal, StudentT
from lecturekit.distributions.foreign import as_distribution
from lecturekit.distributions.mixture import Mixture
from lecturekit.distributions.predictive import BetaBinomial, BetaPrime, NegativeBinomial
from lecturekit.distributions.transformed import Scale, Transformed

__all__ = [
    "Beta",
    "BetaBinomial",
    "BetaPrime",
    "Continuous",
    "Dirichlet",
    "DirichletMultinomial",
    "Discrete",
    "Distribution",
    "Draws",
    "Gamma",
    "InverseGamma",
    "Mixture",
    "NegativeBinomial",
    "Normal",
    "Scale",
    "StudentT",
    "Transformed",
    "as_distribution",
]
