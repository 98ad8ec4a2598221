"""SciPy's laws, where SciPy's own formulas are wrong or give out."""

import numpy as np
import pytest
from scipy import special, stats

import lecturekit as lk


@pytest.mark.parametrize("shape", [0.4, 0.7, 1.5, 2])
def test_a_moment_that_does_not_exist_is_infinite_whatever_scipy_says(shape):
    assert lk.expected_loss(stats.invweibull(shape), lk.QuadraticLoss(), 0) == np.inf


def test_a_mean_exists_only_if_the_tail_allows():
    with pytest.raises(ValueError, match="no finite mean"):
        lk.bayes_estimate(stats.invweibull(0.7), lk.QuadraticLoss())
    for law, mean in [
        (stats.invweibull(1.5), special.gamma(1 / 3)),
        (stats.lognorm(20), np.e**200),
    ]:
        assert lk.bayes_estimate(law, lk.QuadraticLoss()) == pytest.approx(mean)


def test_a_laplace_prior_gives_way_to_distant_data():
    d = lk.NormalMean(sigma=1).posterior(stats.laplace(0, 0.01), n=10_000, total=100_000)
    assert (d.mean(), d.std()) == pytest.approx((9.99, 0.01))


@pytest.mark.parametrize(
    ("law", "cause"), [(stats.zipf(4), "tail"), (stats.vonmises(2), "periodic")]
)
def test_a_law_that_cannot_be_summed_is_refused(law, cause):
    with pytest.raises(ValueError, match=cause):
        lk.expected_loss(law, lk.AbsoluteLoss(), 2)


@pytest.mark.parametrize(
    ("new", "frozen"),
    [
        (stats.Normal(mu=1, sigma=2), stats.norm(1, 2)),
        (stats.truncate(stats.Normal(), lb=0), stats.halfnorm()),
        (stats.exp(stats.Normal()), stats.lognorm(1)),
        (2 * stats.make_distribution(stats.gamma)(a=3) + 1, stats.gamma(3, 1, 2)),
        (stats.Uniform(a=0, b=3), stats.uniform(0, 3)),
    ],
)
def test_scipys_newer_classes_serve_like_frozen_laws(new, frozen):
    def results(law):
        post, alone = lk.NormalMean().posterior(law, [2.5]), lk.Mixture([law], [1])
        risk = lk.expected_loss(law, lk.QuadraticLoss(), 1)
        return [post.mean(), *post.hpd_interval(), *alone.central_interval(), alone.sf(2), risk]

    assert results(new) == pytest.approx(results(frozen), rel=1e-7)
    assert lk.Mixture([new], [1]).sample(2000, 0).mean() == pytest.approx(frozen.mean(), rel=0.2)


def test_a_narrow_component_of_scipys_mixture_is_seen():
    parts, weights = [stats.Normal(), stats.Normal(mu=7.3, sigma=1e-4)], [0.99, 0.01]
    theirs, ours = stats.Mixture(parts, weights=weights), lk.Mixture(parts, weights)
    found, exact = (lk.NormalMean(sigma=3).posterior(d, [4]) for d in (theirs, ours))
    assert found.mean() == pytest.approx(exact.mean(), rel=1e-7)
    assert lk.bayes_estimate(theirs, lk.ToleranceLoss(1e-4)) == pytest.approx(7.3)


@pytest.mark.skipif(not hasattr(stats, "Binomial"), reason="needs SciPy 1.16")
def test_scipys_newer_counts():
    poisson = stats.make_distribution(stats.poisson)(mu=3.3)
    assert lk.bayes_estimate(poisson, lk.AbsoluteLoss()) == 3
    assert lk.expected_loss(stats.Binomial(n=4, p=0.5), lk.AbsoluteLoss(), 2) == pytest.approx(0.75)


@pytest.mark.parametrize("law", [stats.Normal(mu=0, sigma=-1), stats.Normal(mu=[0, 1], sigma=1)])
def test_a_newer_law_must_be_single_and_valid(law):
    with pytest.raises(ValueError, match="one law with valid"):
        lk.NormalMean().posterior(law, [1])


def test_a_tail_that_is_heavier_than_any_power():
    log_t = stats.exp(stats.make_distribution(stats.t)(df=5))
    assert lk.expected_loss(log_t, lk.QuadraticLoss(), 0) == np.inf
    assert lk.Mixture([log_t], [1]).mean() == np.inf
