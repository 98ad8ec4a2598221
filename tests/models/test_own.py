"""Making a model of one's own, and the mistakes that one makes at it."""

import math
import pickle

import mpmath as mp
import numpy as np
import pytest
from scipy import stats

import lecturekit as lk

GEOMETRIC = {
    "observation": lambda theta: stats.geom(theta, loc=-1),
    "tau": lambda x: x,
    "prior": lambda n0, y0: lk.Beta(n0 + 1, n0 * y0),
    "mean_space": (0, np.inf),
}


def rate(n0, y0):
    return lk.Gamma(shape=n0 + 1, rate=n0 * y0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"prior": lambda n0, y0: lk.Beta(n0 * y0, n0 + 1)}, "not conjugate"),
        ({"tau": np.square}, "not conjugate with this tau"),
        ({"tau": lambda x: x + 1}, "not conjugate with this tau"),
        (
            {"prior": lambda n0, y0: lk.Beta(n0, n0 * y0)},
            r"must be Beta\(3, 4\), but is Beta\(2, 4",
        ),
        ({"prior": rate}, "distribution for every θ"),
        ({"prior": lambda n0, y0: stats.triang(1 / n0)}, "must return an lk.Beta"),
        ({"prior": lk.Beta(3, 4)}, "prior must be a function"),
        ({"prior": lambda n0: lk.Beta(n0, 1)}, "n0"),
        ({"mean_space": (0, 1)}, r"whole range .* \[0, inf\]"),
        ({"mean_space": (-np.inf, np.inf)}, r"whole range .* \[0, inf\]"),
        ({"mean_space": 3}, "must be a pair"),
        ({"observation": lambda theta: stats.geom(math.sqrt(theta))}, "NumPy's functions"),
        ({"tau": np.log}, "finite for every possible x"),
        ({"observation": lambda theta: theta}, "frozen SciPy law"),
        ({"observation": lambda t: stats.uniform(0, 1 / t), "prior": rate}, "depend on θ"),
        ({"observation": lambda t: stats.expon(scale=t), "prior": rate}, "not conjugate"),
        ({"observation": lambda t: stats.cauchy(scale=t), "tau": abs, "prior": rate}, "not conj"),
    ],
)
def test_mistakes_get_an_error_that_teaches(change, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lk.ConjugateModel(**GEOMETRIC | change)


def test_functions_of_single_numbers_and_our_own_laws_will_do():
    lognormal = lk.ConjugateModel(
        lambda theta: stats.lognorm(1, scale=np.exp(theta)),
        math.log,
        lambda n0, y0: lk.Normal(mu=y0, sigma=1 / math.sqrt(n0)),
        (-math.inf, math.inf),
    )
    assert lognormal.summarise([1, math.e]) == pytest.approx((2, 1))
    own = lk.ConjugateModel(lambda t: lk.Gamma(shape=1, rate=t), lambda x: x, rate, (0, np.inf))
    prior, times = rate(2, 3), [0.5, 0, 4]
    assert own.log_evidence(prior, times) == pytest.approx(
        lk.Exponential().log_evidence(prior, times)
    )


def test_the_prior_may_be_scipys():
    model = lk.ConjugateModel(**GEOMETRIC | {"prior": lambda n0, y0: stats.beta(n0 + 1, n0 * y0)})
    assert model.posterior(model.prior(n0=2, y0=2), [4, 0, 7, 3]) == lk.Beta(7, 18)


def test_a_variable_that_changes_afterwards_is_noticed():
    """As when models for several shapes are made in a loop."""
    k, sigma = 2, 1
    weibull = lk.ConjugateModel(
        lambda t: stats.weibull_min(k, scale=t ** (-1 / k)), lambda x: x**k, rate, (0, np.inf)
    )
    normal = lk.ConjugateModel(
        lambda t: stats.norm(t, sigma),
        lambda x: x,
        lambda n0, y0: lk.Normal(mu=y0, sigma=sigma / n0**0.5),
        (-np.inf, np.inf),
    )
    k, sigma = 3, 2
    for call in (
        lambda: weibull.posterior(rate(1, 1), [2]),
        lambda: weibull.observation_prob(rate(1, 1), 0, 2),
        lambda: normal.log_evidence(lk.Normal(), [2]),
        lambda: normal.sample(0, 3),
    ):
        with pytest.raises(ValueError, match="has changed since"):
            call()


def test_a_model_of_named_functions_can_be_pickled():
    model = lk.ConjugateModel(stats.pareto, np.log, rate, (0, np.inf))
    post = lk.PriorSet(model, n0=(1, 4), y0=(0.5, 1)).update([2, 3], censored=[False, True])
    back = pickle.loads(pickle.dumps(post))
    assert back.update([5]).predictive_prob(2, 4) == post.update([5]).predictive_prob(2, 4)


@pytest.mark.parametrize("sigma", [1e-6, 3, 1e7])
def test_units_do_not_matter(sigma):
    own = lk.ConjugateModel(
        lambda theta: stats.norm(theta, sigma),
        lambda x: x,
        lambda n0, y0: lk.Normal(mu=y0, sigma=sigma / n0**0.5),
        (-np.inf, np.inf),
    )
    known, data = lk.NormalMean(sigma=sigma), sigma * np.array([1000, 1002.5])
    prior = known.prior(n0=2, y0=999 * sigma)
    assert own.posterior(prior, data).mu == pytest.approx(known.posterior(prior, data).mu, 1e-12)
    assert own.log_evidence(prior, data) == pytest.approx(known.log_evidence(prior, data))
    ends = data[0], data[1]
    assert own.observation_prob(prior, *ends) == pytest.approx(known.observation_prob(prior, *ends))


def test_an_outlier_whose_density_underflows_in_scipy(case_named):
    likelihood = case_named("Laplace").model.log_likelihood(1, [2] * 999 + [5002])
    assert likelihood == pytest.approx(-1000 * math.log(2) - 5000)


def test_a_tau_that_is_neither_monotone_nor_symmetric():
    lopsided = lk.ConjugateModel(
        lambda theta: stats.laplace_asymmetric(2, scale=1 / theta),
        lambda x: np.maximum(2 * x, -x / 2),
        rate,
        (0, np.inf),
    )
    # Below 0 lies 4/5 of the probability, and on either side τ follows the Lomax law.
    expected = 0.8 * stats.lomax.cdf(0.5, 3, scale=2) + 0.2 * stats.lomax.cdf(6, 3, scale=2)
    assert lopsided.observation_prob(rate(2, 1), -1, 3) == pytest.approx(expected)


@pytest.mark.parametrize("n", [1, 7, 150])
def test_the_long_tail_of_the_geometric_predictive(case_named, n):
    law = case_named("geometric").model.predictive(lk.Beta(2.5, 4), n)
    with mp.workdps(40):
        masses = [
            mp.binomial(n + k - 1, k) * mp.beta(2.5 + n, 4 + k) / mp.beta(2.5, 4)
            for k in range(2001)
        ]
        assert law.sf(2000) == pytest.approx(float(1 - sum(masses)), rel=1e-8)
    masses = np.array(masses, dtype=float)
    assert law.cdf([0, 30]) == pytest.approx([masses[0], masses[:31].sum()], rel=1e-8)
    assert law.mode() == masses.argmax()
    likeliest = np.argsort(-masses)
    assert law.hpd(0.5) == sorted(likeliest[: 1 + np.searchsorted(masses[likeliest].cumsum(), 0.5)])
    assert law.mean() == pytest.approx(n * 4 / 1.5)
    over = masses[:3] @ [2.5, 1.5, 0.5]
    assert lk.expected_loss(law, lk.AbsoluteLoss(), 2.5) == pytest.approx(
        2 * over + law.mean() - 2.5
    )


def test_sums_over_the_long_tail_converge_or_raise(case_named):
    predictive = case_named("geometric").model.predictive
    assert predictive(lk.Beta(3, 4)).expect(lambda x: x > 0) == pytest.approx(4 / 7)
    assert predictive(lk.Beta(7, 18)).expect(lambda x: x) == pytest.approx(3)
    for law, power in (lk.Beta(3, 4), 3), (lk.Beta(1, 1), 1):
        with pytest.raises(ValueError, match="infinite"):
            predictive(law).expect(lambda x, power=power: x**power)
