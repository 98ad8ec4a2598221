from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import lecturekit as lk

COIN = lk.Bernoulli()


@pytest.mark.parametrize(
    ("model", "data", "log_density"),
    [
        (COIN, [1, 0, 0, 1], lambda x, t: stats.bernoulli.logpmf(x, t)),
        (lk.Poisson(), [0, 3, 1, 7], lambda x, t: stats.poisson.logpmf(x, t)),
        (lk.Exponential(), [0.5, 4, 0], lambda x, t: stats.expon.logpdf(x, scale=1 / t)),
        (lk.NormalMean(sigma=2), [-1, 3.5], lambda x, t: stats.norm.logpdf(x, t, 2)),
        (lk.NormalVariance(mu=1), [-1, 3.5], lambda x, t: stats.norm.logpdf(x, 1, t**0.5)),
    ],
)
def test_log_likelihood_ratios_match_scipy(model, data, log_density):
    logs = lk.log_likelihood_path(model, [0.2, 0.7], data)
    steps = log_density(np.array(data), 0.2) - log_density(np.array(data), 0.7)
    assert logs[:, 0] - logs[:, 1] == pytest.approx([0, *steps.cumsum()])


@given(st.lists(st.booleans(), max_size=30))
def test_posterior_path_matches_exact_fractions(data):
    values = [Fraction(3, 10), Fraction(2, 5), Fraction(3, 5)]
    weights = [Fraction(2), Fraction(1), Fraction(7)]
    path = lk.posterior_path(COIN, lk.Discrete([0.3, 0.4, 0.6], [0.2, 0.1, 0.7]), data)
    assert path[0] == pytest.approx([0.2, 0.1, 0.7])
    for row, x in zip(path[1:], data, strict=True):
        weights = [w * (t if x else 1 - t) for w, t in zip(weights, values, strict=True)]
        assert row == pytest.approx([float(w / sum(weights)) for w in weights])


def test_a_value_recovers_from_below_the_smallest_double():
    path = lk.posterior_path(COIN, lk.Discrete([0.1, 0.9], [0.5, 0.5]), [1] * 1000 + [0] * 1001)
    assert path[1000, 0] == 0
    assert path[-1] == pytest.approx([0.9, 0.1])


def test_an_earlier_posterior_keeps_its_tiny_probabilities():
    earlier = COIN.posterior(lk.Discrete([0.1, 0.9], [0.5, 0.5]), n=1000, total=1000)
    assert lk.posterior_path(COIN, earlier, [0] * 1001)[-1] == pytest.approx([0.9, 0.1])


def test_the_sign_is_never_learnt_from_its_square():
    model, prior = lk.NormalMean(sigma=1), lk.Discrete([-1, 0, 1], [0.1, 0.6, 0.3])
    path = lk.posterior_path(model, prior, model.sample(1, 200, rng=0), link=np.square)
    assert path[:, 2] / path[:, 0] == pytest.approx(3)
    assert path[-1] == pytest.approx([0.25, 0, 0.75], abs=1e-9)


def test_evidence_grows_at_the_kullback_leibler_rate():
    logs = lk.log_likelihood_path(COIN, [0.4, 0.3], COIN.sample(0.4, 200_000, rng=0))
    rate = 0.4 * np.log(4 / 3) + 0.6 * np.log(6 / 7)
    assert (logs[-1, 0] - logs[-1, 1]) / 200_000 == pytest.approx(rate, rel=0.08)


@given(st.lists(st.booleans(), max_size=40), st.floats(0, 0.5))
def test_two_values_attain_the_bound_from_the_proof(data, floor):
    logs = lk.log_likelihood_path(COIN, [0.25, 0.75], data)
    credal = lk.CredalSet([[floor, 1 - floor], [1 - floor, floor]])
    lower, upper = lk.credal_path(credal, logs)
    ratio = 3.0 ** (2 * sum(data) - len(data))
    assert lower[-1, 1] == pytest.approx(floor * ratio / (floor * ratio + 1 - floor))
    assert upper[-1, 0] == pytest.approx(1 - lower[-1, 1])


def test_the_vacuous_set_learns_only_by_refutation():
    logs = lk.log_likelihood_path(COIN, [0, 0.5], [0] * 50 + [1])
    lower, upper = lk.credal_path(lk.CredalSet.vacuous(2), logs)
    assert (lower[:51] == 0).all()
    assert (upper[:51] == 1).all()
    assert lower[51].tolist() == upper[51].tolist() == [0, 1]


def test_normal_approximation_of_a_rate():
    limit = lk.normal_approximation(lk.Exponential(), [1, 2, 3, 14])
    assert (limit.mu, limit.sigma) == pytest.approx((0.2, 0.1))


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        (lk.Normal(mu=0, sigma=1), lk.Normal(mu=1, sigma=1), 2 * stats.norm.cdf(0.5) - 1),
        (lk.Gamma(shape=1, rate=1), lk.Gamma(shape=1, rate=2), 0.25),
        (lk.Beta(2, 2), lk.Normal(mu=50, sigma=1), 1),
        (lk.Beta(2, 2), lk.Beta(2, 2), 0),
    ],
)
def test_total_variation(first, second, distance):
    assert lk.total_variation(first, second) == pytest.approx(distance, abs=1e-6)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: lk.posterior_path(COIN, lk.Beta(1, 1), [1]), TypeError, "Discrete"),
        (lambda: lk.posterior_path(COIN, lk.Discrete([0], [1]), [0, 1]), ValueError, "first 2"),
        (lambda: lk.log_likelihood_path(COIN, [0.5], [1, None]), ValueError, "position 1"),
        (lambda: lk.log_likelihood_path(COIN, [0.5], [1, 2]), ValueError, "0 or 1"),
        (lambda: lk.log_likelihood_path(COIN, [40], [1]), ValueError, "values must"),
        (lambda: lk.log_likelihood_path(lk.Categorical([1, 2]), [1], [1]), TypeError, "one param"),
        (lambda: lk.credal_path(lk.CredalSet.vacuous(3), [[0, 0]]), ValueError, "per state, 3"),
        (lambda: lk.normal_approximation(COIN, n=5, total=0), ValueError, "inside"),
        (lambda: lk.normal_approximation(COIN, []), ValueError, "inside"),
        (lambda: lk.total_variation(lk.Discrete([0], [1]), lk.Beta(1, 1)), TypeError, "first"),
    ],
)
def test_errors_name_the_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_link_must_give_one_parameter_for_each_value():
    with pytest.raises(ValueError, match="link must have 2 entries"):
        lk.posterior_path(lk.Bernoulli(), lk.Discrete([1, 2], [0.5, 0.5]), [1], link=lambda _: 0.5)


def test_total_variation_refuses_mass_that_doubles_cannot_resolve():
    """P(θ > 1 − t) is t^b, and for b and 2b the largest gap between the two is ¼."""
    assert lk.total_variation(lk.Beta(1, 0.3), lk.Beta(1, 0.6)) == pytest.approx(0.25, abs=1e-4)
    with pytest.raises(ValueError, match="than doubles can resolve"):
        lk.total_variation(lk.Beta(1, 0.01), lk.Beta(1, 0.02))


def test_total_variation_of_named_families_is_exact_or_refused():
    # N(0, 1) and N(0, 4) cross at ±c.
    c = np.sqrt(8 * np.log(2) / 3)
    exact = 2 * (stats.norm.cdf(c) - stats.norm.cdf(c / 2))
    found = lk.total_variation(lk.Normal(mu=0, sigma=1), lk.Normal(mu=0, sigma=2))
    assert found == pytest.approx(exact, rel=1e-10)
    with pytest.raises(ValueError, match="doubles"):
        lk.total_variation(lk.Normal(mu=1e9, sigma=1e-9), lk.Normal(mu=1e9, sigma=2e-9))
