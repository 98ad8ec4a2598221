import math
import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

import lecturekit as lk

NORMAL = lk.NormalMean(sigma=1)
CLASSES = [lambda d: lk.Contaminated(d, epsilon=0.1), lambda d: lk.DensityRatio(d, ratio=3)]
FUNCTIONS = [lambda t: t, lambda t: np.cos(9 * t), lambda t: abs(t - 0.4), lambda t: t > 0.6]


@pytest.mark.parametrize(
    "alone", [lambda d: lk.Contaminated(d, 0), lambda d: lk.DensityRatio(d, 1)]
)
def test_the_smallest_class_is_the_single_prior(alone):
    for data in [], [4, 1]:
        post, d = NORMAL.posterior(alone(lk.Normal()), data), NORMAL.posterior(lk.Normal(), data)
        for call in "mean()", "prob(0, 1)", "cdf(0.3)", "quantile(0.2)", "expect(np.exp)":
            bounds, value = (eval(f"x.{call}", {"x": x, "np": np}) for x in (post, d))
            assert [*bounds] == pytest.approx([value] * 2, abs=1e-9)
        assert [*post.credible_interval(0.9)] == pytest.approx([*d.hpd_interval(0.9)], abs=1e-5)


@pytest.mark.parametrize("f", FUNCTIONS)
@pytest.mark.parametrize("total", [0, 7])
def test_against_a_fine_grid(f, total):
    theta = (np.arange(200_000) + 0.5) / 200_000
    likelihood = theta**total * (1 - theta) ** (10 - total)
    joint, g = 6 * theta * (1 - theta) * likelihood / len(theta), 1.0 * f(theta)
    spiked = (0.9 * joint @ g + 0.1 * likelihood * g) / (0.9 * joint.sum() + 0.1 * likelihood)

    def weight(t):
        return t**total * (1 - t) ** (10 - total)

    def raised(sign):
        def lower(t):
            return joint @ np.minimum(sign * g - t, 3 * (sign * g - t))

        return sign * optimize.brentq(lower, -2, 2)

    for around, bounds in zip(
        CLASSES, [(spiked.min(), spiked.max()), (raised(1), raised(-1))], strict=True
    ):
        post = lk.Bernoulli().posterior(around(lk.Beta(2, 2)), n=10, total=total)
        assert [*post.expect(f)] == pytest.approx(bounds, abs=2e-5)
        for member, bound in zip(post.attained_by(f), post.expect(f), strict=True):
            assert member.posterior.expect(f) == pytest.approx(bound, abs=1e-8)
            by_bayes = member.prior.expect(lambda t: f(t) * weight(t)) / member.prior.expect(weight)
            assert by_bayes == pytest.approx(bound, abs=1e-7)


@given(st.floats(-30, 30), st.floats(-3, 3), st.floats(0.01, 3))
def test_formulas_for_events_agree_with_the_solver(x, start, length):
    a, b = x / 2 + start, x / 2 + start + length
    for around in CLASSES:
        post = NORMAL.posterior(around(lk.Normal()), [x])
        bounds = post.expect(lambda t: (t >= a) & (t <= b))
        assert [*post.prob(a, b)] == pytest.approx([*bounds], abs=1e-8)


@given(st.floats(-8, 8), st.floats(0.05, 5), st.floats(-6, 6))
def test_members_lie_within_the_bounds(mu, sigma, x):
    post = NORMAL.posterior(lk.Contaminated(lk.Normal(), 0.1), [x])
    prior = lk.Mixture([lk.Normal(), lk.Normal(mu=mu, sigma=sigma)], [0.9, 0.1])
    member = NORMAL.posterior(prior, [x])
    assert member.mean() in post.mean()
    assert member.quantile(0.9) in post.quantile(0.9)


@pytest.mark.parametrize("around", CLASSES)
@pytest.mark.parametrize("prior", [lk.Gamma(shape=2, rate=1), stats.lognorm(1)])
def test_credible_intervals_and_updates_in_steps(around, prior):
    model = lk.Poisson()
    post = model.posterior(model.posterior(around(prior), [4, 1]), [6])
    assert [*post.mean()] == pytest.approx([*model.posterior(around(prior), n=3, total=11).mean()])
    assert post.prob(*post.credible_interval(0.9)).lower == pytest.approx(0.9, abs=1e-8)
    assert pickle.loads(pickle.dumps(post)).mean() == post.mean()


def test_finitely_many_values():
    d, likelihood = lk.Discrete([0.2, 0.5, 0.9], [0.5, 0.3, 0.2]), np.array([0.2, 0.5, 0.9])
    extremes = [0.9 * d.probs + 0.1 * np.eye(3), d.probs * list(product([1, 3], repeat=3))]
    for around, priors in zip(CLASSES, extremes, strict=True):
        posteriors = priors * likelihood / (priors @ likelihood)[:, None]
        post, means = lk.Bernoulli().posterior(around(d), [1]), posteriors @ d.values
        assert [*post.mean()] == pytest.approx([means.min(), means.max()])
        assert [*post.prob(0.5, 0.5)] == pytest.approx([*np.sort(posteriors[:, 1])[[0, -1]]])


@pytest.mark.parametrize(
    ("d", "f", "bounds"),
    [
        (lk.Normal(), np.square, [0.9, np.inf]),
        (lk.Normal(), math.exp, [0.9 * math.exp(0.5), np.inf]),
        (lk.Normal(), np.arctan, [-0.05 * np.pi, 0.05 * np.pi]),
        (lk.Normal(), lambda t: np.exp(-((t - 530.3) ** 2)), [0, 0.1]),
        (lk.Normal(), lambda t: t == 3, [0, 0.1]),
        (lk.Beta(2, 1), np.log, [-np.inf, -0.45]),
        (lk.Beta(1, 2), lambda t: np.log(1 - t), [-np.inf, -0.45]),
        (lk.Beta(1, 1), lambda t: np.log(abs(2 * t - 1)), [-np.inf, -0.9]),
    ],
)
def test_contamination_reaches_the_whole_support(d, f, bounds):
    assert [*lk.Contaminated(d, 0.1).expect(f)] == pytest.approx(bounds, abs=1e-8)


def test_infinite_quantiles():
    priors = lk.Contaminated(lk.Normal(), 0.1)
    assert [*priors.quantile(0.05)] == pytest.approx([-np.inf, stats.norm.ppf(0.05 / 0.9)])
    assert tuple(priors.quantile(1)) == (np.inf, np.inf)
    assert priors.credible_interval(0.95) == lk.Interval(-np.inf, np.inf)


@pytest.mark.parametrize("around", CLASSES)
def test_estimates(around):
    post = NORMAL.posterior(around(lk.Discrete(np.arange(-4, 7), np.full(11, 1 / 11))), [3])
    own = lk.bayes_estimate(post, lambda action, theta: (action - theta) ** 2)
    assert [*own] == pytest.approx([*post.mean()], abs=1e-4)
    best = lk.gamma_minimax_estimate(post, lk.QuadraticLoss())
    worst = lk.expected_loss(post, lk.QuadraticLoss(), best + np.array([-0.01, 0, 0.01])).upper
    assert worst.argmin() == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lk.Contaminated(lk.Normal(), 10), "epsilon"),
        (lambda: lk.DensityRatio(lk.Normal(), 0.5), "ratio"),
        (lambda: lk.Bernoulli().posterior(lk.Contaminated(lk.Normal(), 0.1), [1]), "support"),
        (lambda: lk.DensityRatio(lk.StudentT(df=1), 2).mean(), "undefined"),
        (lambda: lk.Contaminated(lk.Normal(mu=50), 0.1).expect(np.log), "give a number"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize("around", CLASSES)
def test_the_members_are_distributions(around):
    post = NORMAL.posterior(around(lk.Normal(sigma=2)), [3])
    member = post.attained_by(lambda t: t)[1].posterior
    mean = lk.bayes_estimate(member, lambda action, theta: (action - theta) ** 2)
    assert [member.mean(), mean] == pytest.approx([post.mean().upper] * 2, rel=1e-6)
    assert member.var() == pytest.approx(member.expect(lambda t: (t - mean) ** 2))
    assert member.cdf(member.quantile(0.2)) == pytest.approx(0.2)
    assert member.prob(2, 4) == pytest.approx(member.expect(lambda t: 2 <= t <= 4))


def test_a_credible_interval_from_draws():
    priors = lk.DensityRatio(lk.Draws([1, 2, 2, 2.5, 3, 3.2, 4, 7, 9, 30]), ratio=1.5)
    assert priors.credible_interval(0.5) == lk.Interval(2, 4)


def test_a_density_ratio_class_far_from_zero_is_as_wide_as_at_zero():
    near, far = (lk.DensityRatio(lk.Normal(mu=mu, sigma=0.01), 2).mean() for mu in (0, 1e6))
    assert tuple(far - 1e6) == pytest.approx(tuple(near), rel=1e-5)


def test_contamination_reaches_the_ends_of_the_support_and_windows_below_zero():
    tenths = lk.Contaminated(lk.Beta(2, 2), 0.1).expect(lambda t: np.floor(10 * t))
    assert tuple(tenths) == pytest.approx((0.9 * 4.5, 0.9 * 4.5 + 0.1 * 10))
    window = lk.Contaminated(stats.norm(), 0.1).expect(lambda t: abs(t + 40) < 0.01)
    assert tuple(window) == pytest.approx((0, 0.1))


@pytest.mark.parametrize(
    ("f", "least", "greatest"),
    [
        (lambda t: 1 / (1 + math.exp(-t)), 0, 1),
        (lambda t: np.exp(t) / (1 + np.exp(t)), 0, 1),
        (lambda t: t * t / (1 + t * t), 0, 1),
        (lambda t: abs(t - 1) - abs(t), -1, 1),
        (lambda t: abs(t - 0.3) - abs(t + 2), -2.3, 2.3),
        (lambda t: (1 + abs(t)) ** -0.1, 0, 1),
    ],
)
def test_contamination_finds_a_limit_past_which_f_overflows_or_cancels(f, least, greatest):
    d = lk.Normal(mu=0, sigma=1)
    expected = 0.9 * d.expect(f) + 0.1 * np.array([least, greatest])
    assert tuple(lk.Contaminated(d, 0.1).expect(f)) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(("around", "expected"), list(zip(CLASSES, [0.1, 0.4], strict=True)))
def test_a_function_need_not_be_defined_at_an_end(around, expected):
    bounds = around(lk.Beta(1, 1)).expect(lambda t: [-1, 0, 1][int(3 * t)])
    assert tuple(bounds) == pytest.approx((-expected, expected))


def test_quadratic_losses_are_compared_though_their_difference_overflows():
    problem = lk.DecisionProblem({a: lambda t, a=a: (t - a) ** 2 for a in (-1, 0, 5)})
    assert problem.maximal(lk.Contaminated(stats.norm(), 0.1)) == [-1, 0, 5]
    assert problem.maximal(lk.Contaminated(stats.expon(), 0.1)) == [0, 5]


@pytest.mark.parametrize(
    ("d", "f", "least", "greatest"),
    [
        (lk.Normal(), lambda t: (t + 3) ** 2 - t * t - 6 * t, 9, 9),
        (lk.Normal(sigma=1000), lambda t: (t + 3) ** 2 - t * t - 6 * t, 9, 9),
        (lk.Normal(), lambda t: (t - 1) ** 2 - t * t, -np.inf, np.inf),
        (lk.Normal(), lambda t: np.log(1 + t * t), 0, np.inf),
        (lk.Normal(), lambda t: np.log(abs(t)), -np.inf, np.inf),
        (lk.Normal(), lambda t: t * np.sin(t), -np.inf, np.inf),
        (lk.Normal(), lambda t: np.cos(7 * t), -1, 1),
        (lk.Normal(), lambda t: 1 + 1e-20 * t, -np.inf, np.inf),
        (lk.Gamma(shape=2, rate=1), lambda t: (1 - np.exp(-t)) / t, 0, 1),
        (lk.Gamma(shape=2, rate=1), lambda t: np.sqrt(t * t + t) - t, 0, 0.5),
        (lk.Beta(2, 2), lambda t: (1 - (1 - t) ** 10) / t, 1, 10),
        (lk.Beta(2, 2), lambda t: 2 + np.sqrt(1 - t), 2, 3),
    ],
)
def test_contamination_tells_a_tail_from_its_rounding(d, f, least, greatest):
    expected = 0.9 * d.expect(f) + 0.1 * np.array([least, greatest])
    assert tuple(lk.Contaminated(d, 0.1).expect(f)) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("f", "words"),
    [
        (lambda t: np.log(np.log(3 + abs(t))), "no limit"),
        (lambda t: 1 / np.log(3 + abs(t)), "no limit"),
        (lambda t: np.log(2 + abs(t)) * np.sin(t), "no limit"),
        (lambda t: np.sqrt(100 - t), "give a number"),
    ],
)
def test_a_tail_that_doubles_cannot_follow_is_refused(f, words):
    with pytest.raises(ValueError, match=words):
        lk.Contaminated(lk.Normal(), 0.1).expect(f)


def test_a_pole_that_the_likelihood_does_not_quite_tame():
    post = lk.Bernoulli().posterior(lk.Contaminated(lk.Beta(5, 2), 0.1), [1, 1])
    assert post.expect(lambda t: t**-2.1).upper == np.inf
    assert post.expect(lambda t: t**-2.0).upper == pytest.approx(56 / 27)  # E θ² is 15 / 28


@pytest.mark.parametrize(
    ("model", "d", "data"),
    [
        (NORMAL, lk.Normal(), [60]),
        (lk.Bernoulli(), lk.Beta(1, 1e4), [0] * 50),
        (lk.NormalVariance(), lk.InverseGamma(shape=3, scale=2), [1]),
        (lk.NormalVariance(), lk.InverseGamma(shape=3, scale=2), [1, 2, 1]),
    ],
)
def test_the_quick_search_for_the_mean_agrees_with_the_solver(model, d, data):
    post = model.posterior(lk.Contaminated(d, 0.1), data)
    assert [*post.mean()] == pytest.approx([*post.expect(lambda t: t)], rel=1e-8)


@pytest.mark.parametrize("level", [0.45, 0.7, 0.72, 0.8])
def test_quantiles_and_credible_intervals_of_finitely_many_values(level):
    values, probs = np.array([0, 1, 2]), np.array([0.2, 0.5, 0.3])
    extremes = [0.9 * probs + 0.1 * np.eye(3), probs * list(product([1, 3], repeat=3))]
    for around, priors in zip(CLASSES, extremes, strict=True):
        near, priors = around(lk.Discrete(values, probs)), priors / priors.sum(1, keepdims=True)
        quantiles = (priors.cumsum(axis=1) >= level - 1e-12).argmax(axis=1)
        assert tuple(near.quantile(level)) == (quantiles.min(), quantiles.max())
        enough = [
            (b - a, a, b)
            for a, b in product(values, values)
            if priors[:, a : b + 1].sum(axis=1).min() >= level - 1e-12
        ]
        assert tuple(near.credible_interval(level)) == min(enough)[1:]
