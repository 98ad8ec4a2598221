"""Losses over sets of distributions, against closed forms for normal members."""

import math

import numpy as np
import pytest
from scipy import optimize, stats

import lecturekit as lk

POST = lk.PriorSet(lk.NormalMean(sigma=1), n0=(1, 25), y0=(3, 4)).update(n=10, total=55)
N0, Y0 = np.geomspace(1, 25, 400)[:, None], np.linspace(3, 4, 201)
MEAN, STD = (N0 * Y0 + 55) / (N0 + 10), (N0 + 10) ** -0.5


def linex(action, theta):
    return np.exp(2 * (action - theta)) - 2 * (action - theta) - 1


def linear_risk(a):
    z = (a - MEAN) / STD
    return STD * (4 * stats.norm.pdf(z) + z * (4 * stats.norm.cdf(z) - 3))


def tolerance_risk(a):
    return stats.norm.cdf(a - 0.7, MEAN, STD) + stats.norm.sf(a + 0.7, MEAN, STD)


LOSSES = {
    "quadratic": (lk.QuadraticLoss(), lambda a: STD**2 + (a - MEAN) ** 2, MEAN),
    "linear": (lk.LinearLoss(under=3, over=1), linear_risk, stats.norm.ppf(0.75, MEAN, STD)),
    "tolerance": (lk.ToleranceLoss(0.7), tolerance_risk, MEAN),
    "linex": (linex, lambda a: np.exp(2 * (a - MEAN + STD**2)) - 2 * (a - MEAN) - 1, MEAN - STD**2),
    "own linear": (
        lambda theta, action: max(3 * (theta - action), action - theta),
        linear_risk,
        stats.norm.ppf(0.75, MEAN, STD),
    ),
    "own tolerance": (lambda theta, action: abs(theta - action) > 0.7, tolerance_risk, MEAN),
}


@pytest.mark.parametrize("name", LOSSES)
def test_bounds_and_estimates_over_a_prior_set(name):
    loss, risk, estimates = LOSSES[name]
    actions = np.array([3.0, 4.1, 4.9])
    ranges = np.transpose([(risk(a).min(), risk(a).max()) for a in actions])
    np.testing.assert_allclose(lk.expected_loss(POST, loss, actions), ranges, rtol=1e-4)
    expected = estimates.min(), estimates.max()
    assert tuple(lk.bayes_estimate(POST, loss)) == pytest.approx(expected, abs=1e-5)
    best = optimize.minimize_scalar(lambda a: risk(a).max(), bounds=(3, 6), options={"xatol": 1e-8})
    assert lk.gamma_minimax_estimate(POST, loss) == pytest.approx(best.x, abs=1e-5)


def test_a_loss_that_negative_actions_do_not_have():
    def relative(theta, action):
        return math.log(action / theta) ** 2

    priors = lk.PriorSet(lk.Exponential(), n0=3, y0=(1, 4))  # log θ only shifts with y0
    lower, upper = lk.bayes_estimate(priors, relative)
    centre = math.exp(stats.loggamma(4).mean())
    assert (lower, upper) == pytest.approx((centre / 12, centre / 3), rel=1e-5)
    assert lk.gamma_minimax_estimate(priors, relative) == pytest.approx(centre / 6, rel=1e-5)


def test_near_ignorance():
    ignorant = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1))
    assert lk.gamma_minimax_estimate(ignorant, lk.QuadraticLoss()) == pytest.approx(0.5)
    assert tuple(lk.expected_loss(ignorant, lk.AbsoluteLoss(), 0)) == (0, 1)
    assert tuple(lk.bayes_estimate(ignorant, lk.ToleranceLoss(0.1))) == pytest.approx((0.1, 0.9))
    assert tuple(lk.bayes_estimate(ignorant, lambda theta, action: (theta - action) ** 2)) == (0, 1)
    rates = lk.PriorSet(lk.Exponential(), n0=2, y0=(0, 1))
    assert lk.expected_loss(rates, lk.QuadraticLoss(), 1).upper == np.inf
    with pytest.raises(ValueError, match="finite expected loss"):
        lk.gamma_minimax_estimate(rates, lk.QuadraticLoss())


def test_a_neighbourhood():
    near = lk.Contaminated(lk.Beta(3, 5), epsilon=0.3)

    def upper(a):
        return 0.7 * (stats.beta(3, 5).var() + (a - 3 / 8) ** 2) + 0.3 * max(a, 1 - a) ** 2

    def square(theta, action):
        return (theta - action) ** 2

    assert lk.expected_loss(near, square, 0.2).upper == pytest.approx(upper(0.2))
    assert tuple(lk.bayes_estimate(near, square)) == pytest.approx((0.2625, 0.5625), abs=1e-6)
    assert lk.gamma_minimax_estimate(near, lk.QuadraticLoss()) == pytest.approx(0.5, abs=1e-6)
    assert lk.gamma_minimax_estimate(near, lk.ToleranceLoss(1e-3)) == pytest.approx(1 / 3, abs=1e-4)
    with pytest.raises(ValueError, match="convex"):
        lk.bayes_estimate(near, lk.ToleranceLoss(0.1))


def test_one_distribution_is_a_set_of_one():
    assert lk.gamma_minimax_estimate(lk.Beta(3, 9), lk.QuadraticLoss()) == 0.25
    sure = lk.CredalSet([{5: 1}])
    estimates = [*lk.bayes_estimate(sure, linex), lk.gamma_minimax_estimate(sure, linex)]
    assert estimates == pytest.approx([5] * 3)


def test_a_kink_beside_a_point_mass_gives_the_range_of_the_medians():
    post = lk.NormalMean().posterior(lk.Contaminated(lk.Normal(), 0.1), [3])
    medians = lk.bayes_estimate(post, lambda action, theta: abs(action - theta))
    assert tuple(medians) == pytest.approx(tuple(post.quantile(0.5)), rel=5e-5)


def test_a_tolerance_far_narrower_than_the_set():
    apart = lk.PriorSet(lk.NormalMean(), n0=25, y0=(0, 2))
    assert lk.gamma_minimax_estimate(apart, lk.ToleranceLoss(0.1)) == pytest.approx(1, abs=1e-5)


def test_a_finite_set_whose_states_are_numbers():
    demand = lk.IDM([3, 0, 1, 7], n0=(1, 4)).update(counts=[4, 2, 5, 1])
    states, members = np.array(demand.categories), demand.vertices()
    listed = lk.CredalSet([dict(zip(demand.categories, row, strict=True)) for row in members])
    actions = np.linspace(0, 7, 7001)
    for loss in lk.QuadraticLoss(), lk.LinearLoss(under=2.1, over=1), linex:
        risks = loss(action=actions[:, None], theta=states) @ members.T
        estimates, minimax = actions[risks.argmin(axis=0)], actions[risks.max(axis=1).argmin()]
        for finite in demand, listed:
            bounds = risks[2000].min(), risks[2000].max()
            assert tuple(lk.expected_loss(finite, loss, 2)) == pytest.approx(bounds)
            bounds = estimates.min(), estimates.max()
            assert tuple(lk.bayes_estimate(finite, loss)) == pytest.approx(bounds, abs=1e-3)
            assert lk.gamma_minimax_estimate(finite, loss) == pytest.approx(minimax, abs=1e-3)
    assert lk.gamma_minimax_estimate(demand, lk.ToleranceLoss(0.5)) == pytest.approx(0.5)
    far = lk.bayes_estimate(lk.IDM([2000, 5000]), lambda action, theta: (action - theta) ** 2)
    assert tuple(far) == pytest.approx((2000, 5000))
    with pytest.raises(TypeError, match="states that are numbers"):
        lk.bayes_estimate(lk.IDM(["red", "blue"]), lk.QuadraticLoss())
