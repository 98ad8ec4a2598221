"""What is particular to one model, and large samples. See test_contract.py for all models."""

import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import lecturekit as lk


def test_divergence_has_the_right_direction():
    assert lk.Bernoulli().kl_divergence([0, 0.5], [0.5, 0]).tolist() == [math.log(2), math.inf]
    assert lk.Poisson().kl_divergence(1, 2) == pytest.approx(1 - math.log(2))
    assert lk.Exponential().kl_divergence(1, 2) == pytest.approx(1 - math.log(2))
    assert lk.NormalVariance().kl_divergence(2, 1) == pytest.approx((1 - math.log(2)) / 2)


@given(st.integers(0, 10**7), st.floats(0, 1), st.floats(0.01, 1e6), st.floats(0.01, 1e6))
def test_evidence_of_large_samples(n, share, a, b):
    total = round(n * share)
    with mp.workdps(40):
        a_, b_ = mp.mpf(a), mp.mpf(b)
        exact = float(mp.log(mp.beta(a_ + total, b_ + n - total) / mp.beta(a_, b_)))
    result = lk.Bernoulli().log_evidence(lk.Beta(a, b), n=n, total=total)
    assert result == pytest.approx(exact, rel=1e-9, abs=1e-8)


@pytest.mark.parametrize("mean", [3, 900, 10**12])
@pytest.mark.parametrize("exposure", [None, [1, 0.5, 1]])
def test_the_likelihood_of_small_and_huge_counts(mean, exposure):
    means = mean * np.array(exposure or [1, 1, 1])
    counts = np.round(means + means**0.5 * [1, -1, 1])
    with mp.workdps(40):
        terms = zip(map(mp.mpf, counts), map(mp.mpf, means.tolist()), strict=True)
        exact = float(sum(k * mp.log(m) - m - mp.loggamma(k + 1) for k, m in terms))
    result = lk.Poisson().log_likelihood(mean, counts, exposure=exposure)
    assert result == pytest.approx(exact, abs=1e-8)


def test_bayes_factors_of_large_samples():
    z, n = 1.96, 10**8  # Lindley's paradox, far from the origin
    point, vague = lk.Discrete([1000], [1]), lk.Normal(mu=1000, sigma=1)
    factor = lk.NormalMean().bayes_factor(point, vague, n=n, total=n * 1000 + z * n**0.5)
    assert factor == pytest.approx((1 + n) ** 0.5 * math.exp(-(z**2) / 2 * n / (1 + n)), rel=1e-8)
    n, total = 10**7, 10**10 + 12345
    with mp.workdps(40):
        vague = mp.loggamma(2 + total) - (2 + total) * mp.log(n + 0.5) + 2 * mp.log(0.5)
        exact = float(vague - (total * mp.log(1000) - n * 1000))
    result = lk.Poisson().log_bayes_factor(lk.Gamma(shape=2, rate=0.5), point, n=n, total=total)
    assert result == pytest.approx(exact, abs=1e-8)


@pytest.mark.parametrize("n", [1, 40, 10**5])
def test_predictive_counts_against_mpmath(n):
    k, a, b = n // 3, 1e6, 2e6 + 0.5
    successes = lk.Bernoulli().predictive(lk.Beta(a, b), n)
    counts = lk.Poisson().predictive(lk.Gamma(shape=a, rate=3e6), n)
    with mp.workdps(40):
        exact = mp.binomial(n, k) * mp.beta(a + k, b + n - k) / mp.beta(a, b)
        assert successes.pmf(k) == pytest.approx(float(exact), rel=1e-8)
        assert successes.prob(k, k) == pytest.approx(float(exact), rel=1e-8)
        q = mp.mpf(n) / (3e6 + n)
        exact = mp.binomial(a + k - 1, k) * (1 - q) ** a * q**k
        assert counts.pmf(k) == pytest.approx(float(exact), rel=1e-8)
        assert counts.prob(k, k) == pytest.approx(float(exact), rel=1e-8)


def test_later_data_revive_a_weight_that_underflowed():
    model = lk.Bernoulli()
    narrow = lk.Mixture([lk.Beta(3e5, 7e5), lk.Beta(7e5, 3e5)], [0.5, 0.5])
    for prior in lk.Discrete([0.3, 0.7], [0.5, 0.5]), narrow:
        swayed = model.posterior(prior, n=5000, total=0)
        assert model.posterior(swayed, n=5000, total=5000).mean() == pytest.approx(0.5)


def test_categorical_agrees_with_bernoulli_for_two_categories():
    model, coin = lk.Categorical(["hit", "miss"]), lk.Bernoulli()
    prior, data, flips = model.prior(n0=4, y0=[0.25, 0.75]), ["hit", "miss", "hit"], [1, 0, 1]
    assert model.posterior(prior, data).marginal(0) == coin.posterior(lk.Beta(1, 3), flips)
    assert model.bayes_factor(prior, [0.5, 0.5], data) == pytest.approx(
        coin.bayes_factor(lk.Beta(1, 3), lk.Discrete([0.5], [1]), flips)
    )
    counts, successes = model.predictive(prior, n=5), coin.predictive(lk.Beta(1, 3), n=5)
    assert (counts.pmf([2, 3]), counts.var()[0]) == pytest.approx(
        (successes.pmf(2), successes.var())
    )
    assert model.fisher_information([0.2, 0.8])[0, 0] == pytest.approx(coin.fisher_information(0.2))
    assert model.sample([0, 1], 2, 0) == ["miss", "miss"]


def test_maximum_entropy():
    die = np.arange(1, 7)
    d = lk.maximum_entropy(die, mean=4.5)
    assert d.mean() == pytest.approx(4.5, rel=1e-12)
    assert np.ptp(np.diff(np.log(d.probs))) < 1e-12
    assert lk.maximum_entropy(die).probs == pytest.approx(1 / 6)
    assert lk.maximum_entropy(die, mean=6).probs.tolist() == [0, 0, 0, 0, 0, 1]
    binomial = lk.maximum_entropy([0, 1, 2], mean=0.6, reference=[1, 2, 1])
    assert binomial.probs == pytest.approx([0.49, 0.42, 0.09])
    x = np.linspace(-50, 50, 1001)
    normal = lk.maximum_entropy(x, mean=1, constraints=[(np.square, 2)])
    assert normal.probs == pytest.approx(0.1 * stats.norm.pdf(x, 1), abs=1e-10)


def test_maximum_entropy_meets_targets_near_the_end_of_their_range():
    assert lk.maximum_entropy(np.geomspace(1, 1e12, 13), mean=2).mean() == pytest.approx(2, 1e-12)
    rare = lk.maximum_entropy([0, 1, 2], constraints=[(lambda x: x > 0, 1e-12)])
    assert rare.probs[1:] * 1e12 == pytest.approx([0.5, 0.5], rel=1e-9)
    rounded = lk.maximum_entropy([0.1, 0.2, 0.3], constraints=[(lambda x: 3 * x, 0.9)])
    assert rounded.probs.tolist() == [0, 0, 1]


def test_divergence_of_categories_that_are_nearly_alike():
    divergence, step = lk.Categorical(["a", "b", "c"]).kl_divergence, 2**-30
    near = divergence([0.25, 0.25, 0.5], [0.25 + step, 0.25 - step, 0.5])
    assert near / step**2 == pytest.approx(4, rel=1e-6)
    assert divergence([0, 0, 1], [0, 0.5, 0.5]) == pytest.approx(math.log(2))
    assert divergence([0, 0.5, 0.5], [0, 0, 1]) == math.inf


def test_a_mixture_of_dirichlets_agrees_with_its_marginal():
    model, coin, data = lk.Categorical([1, 0]), lk.Bernoulli(), [1, 0, 1, 1]
    prior = lk.Mixture([lk.Dirichlet([2, 8]), lk.Dirichlet([8, 2])], [0.3, 0.7])
    vector, scalar = model.posterior(prior, data), coin.posterior(prior.marginal(0), data)
    assert vector.weights == pytest.approx(scalar.weights)
    assert (vector.var()[0], vector.pdf([0.4, 0.6])) == pytest.approx(
        (scalar.var(), scalar.pdf(0.4))
    )
    assert model.log_evidence(prior, data) == pytest.approx(
        coin.log_evidence(prior.marginal(0), data)
    )
    counts, successes = model.predictive(vector, 3), coin.predictive(scalar, 3)
    assert counts.pmf([1, 2]) == pytest.approx(successes.pmf(1))
    assert counts.marginal(1).cdf(1) == pytest.approx(successes.cdf(1))
    assert counts.sample(2000, 0).mean(axis=0) == pytest.approx(counts.mean(), abs=0.07)


@pytest.mark.parametrize("size", [1e9, 1e15, 1e20, 1e100])
def test_evidence_under_a_prior_that_is_all_but_sure(size):
    alpha, counts = size * np.array([1, 1, 2]), [300, 200, 500]
    with mp.workdps(150):
        rises = [mp.rf(mp.mpf(a), k) for a, k in zip(alpha, counts, strict=True)]
        three = float(mp.log(mp.fprod(rises) / mp.rf(4 * mp.mpf(size), 1000)))
        two = float(mp.log(rises[0] * rises[1] / mp.rf(2 * mp.mpf(size), 500)))
    die = lk.Categorical(["a", "b", "c"])
    assert die.log_evidence(lk.Dirichlet(alpha), counts=counts) == pytest.approx(three, abs=1e-9)
    evidence = lk.Bernoulli().log_evidence(lk.Beta(size, size), n=500, total=300)
    assert evidence == pytest.approx(two, abs=1e-9)


@pytest.mark.parametrize(
    "model", [lk.Poisson(), lk.Exponential(), lk.NormalMean(), lk.NormalVariance()], ids=repr
)
def test_a_sure_prior_is_a_point_hypothesis_or_is_refused(model):
    point, data = lk.Discrete([1], [1]), [0, 3, 1, 2]
    for n0 in 1e12, 1e15, 1e18, 1e22:
        assert model.bayes_factor(model.prior(n0=n0, y0=1), point, data) == pytest.approx(1, 1e-7)
    sure = model.prior(n0=1e40, y0=1)
    if model.family is lk.Normal:
        assert model.bayes_factor(sure, point, data) == pytest.approx(1)
    else:
        with pytest.raises(ValueError, match="too narrow"):
            model.log_evidence(sure, data)


def test_huge_samples_keep_their_evidence_but_lose_their_bayes_factor():
    coin, flat, n = lk.Bernoulli(), lk.Beta(1, 1), 10**15
    assert coin.log_evidence(flat, n=n, total=n) == pytest.approx(-math.log(n + 1), rel=1e-12)
    with pytest.raises(ValueError, match="lost in rounding"):
        coin.bayes_factor(flat, lk.Discrete([0.5], [1]), n=n, total=n // 2)


def test_the_predictive_of_a_fine_grid_is_the_weighted_sum():
    theta = np.linspace(0, 1, 5001)
    probs = theta / theta.sum()
    prior, k = lk.Discrete(theta, probs), np.arange(21)
    counts = lk.Bernoulli().predictive(prior, n=20)
    assert counts.pmf(k) == pytest.approx(stats.binom.pmf(k[:, None], 20, theta) @ probs, rel=1e-9)
    assert counts.hpd(0.1) == [19, 20]
    readings = lk.NormalMean(sigma=0.1).predictive(prior)
    assert stats.norm.cdf(readings.quantile(0.3), theta, 0.1) @ probs == pytest.approx(0.3)
