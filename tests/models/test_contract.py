"""Every one-parameter model, built in or a user's own, against Bayes' theorem by brute force."""

import math

import numpy as np
import pytest
from scipy import integrate, optimize

import lecturekit as lk

THETA = np.array([0.2, 0.5, 0.7])  # lies in every parameter space


def log_f(case, x, theta):
    law = case.observation(theta)
    return law.logpmf(x) if case.model.is_discrete else law.logpdf(x)


def priors(case):
    conjugate = case.prior(5, case.y0[0])
    mixture = lk.Mixture([conjugate, case.prior(9, case.y0[1])], [0.3, 0.7])
    return conjugate, mixture, lk.Discrete([0.2, 0.5, 0.9], [0.5, 0.25, 0.25])


def average(prior, f):
    """E f(θ) by Gauss's rule on many panels, for an f that takes an array."""
    if prior.is_discrete:
        return f(prior.values) @ prior.probs
    tails = np.geomspace(1e-13, 0.5, 60)
    edges = prior.quantile(np.r_[tails, 1 - tails[-2::-1]])
    nodes, weights = np.polynomial.legendre.leggauss(12)
    half = np.diff(edges)[:, None] / 2
    theta = (edges[:-1, None] + half * (1 + nodes)).ravel()
    return f(theta) @ (prior.pdf(theta) * (half * weights).ravel())


def over_x(case, theta, f):
    """E f(X) for a known θ."""
    law = case.observation(theta)
    if case.model.is_discrete:
        x = np.arange(law.support()[0], law.isf(1e-15) + 1)
        return f(x) @ law.pmf(x)
    halves = integrate.tanhsinh(lambda p: f(law.ppf(p)), [1e-14, 0.5], [0.5, 1 - 1e-14], rtol=1e-9)
    return halves.integral.sum()


def x_prob(case, theta, a, b):
    law = case.observation(theta)
    return law.cdf(b) - law.cdf(np.ceil(a) - 1 if case.model.is_discrete else a)


def updated(case, n0, y0):
    n, total = len(case.data), case.tau(np.array(case.data)).sum()
    return case.prior(n0 + n, (n0 * y0 + total) / (n0 + n))


def test_the_prior_is_the_books(case):
    prior = case.model.prior(n0=5, y0=case.y0[0])
    assert prior.cdf(THETA) == pytest.approx(case.prior(5, case.y0[0]).cdf(THETA), rel=1e-12)
    assert case.model.canonical_parameters(prior) == pytest.approx((5, case.y0[0]))
    assert tuple(case.model.mean_space) == case.mean_space


def test_evidence_and_posterior(case):
    model, data = case.model, case.data

    def likelihood(theta):
        return np.exp(log_f(case, np.c_[data], theta).sum(axis=0))

    assert model.log_likelihood(THETA, data) == pytest.approx(np.log(likelihood(THETA)))
    for prior in priors(case):
        evidence = average(prior, likelihood)
        assert model.log_evidence(prior, data) == pytest.approx(math.log(evidence), rel=1e-8)
        expected = prior.pdf(0.5) * likelihood(0.5)[0] / evidence
        assert model.posterior(prior, data).pdf(0.5) == pytest.approx(expected, rel=1e-7)


def test_sequential_equals_batch_and_totals(case):
    model, data = case.model, case.data
    n, total = model.summarise(data)
    for prior in priors(case):
        stepwise = prior
        for x in data:
            stepwise = model.posterior(stepwise, [x])
        batch = model.posterior(prior, n=n, total=total)
        assert (stepwise.mean(), stepwise.var()) == pytest.approx((batch.mean(), batch.var()))
        assert model.posterior(prior, []) == prior
        assert model.log_evidence(prior, []) == 0
    first, _, second = priors(case)
    assert model.log_bayes_factor(first, second, n=n, total=total) == pytest.approx(
        model.log_evidence(first, data) - model.log_evidence(second, data)
    )
    if model._totals_give_likelihood:
        from_totals = model.log_evidence(first, n=n, total=total)
        assert from_totals == pytest.approx(model.log_evidence(first, data))
    else:
        with pytest.raises(ValueError, match="give the data"):
            model.log_evidence(first, n=n, total=total)


def test_impossible_data_are_refused(case):
    with pytest.raises(ValueError, match=r"data must .* position 1"):
        case.model.summarise([case.data[0], case.impossible])
    for end, outwards in zip(case.mean_space, (-1, 1), strict=True):
        if np.isfinite(end):
            with pytest.raises(ValueError, match="total must"):
                case.model.summarise(n=2, total=2 * end + outwards)


def test_predictive_against_simulation(case):
    rng = np.random.default_rng(1)
    for prior in priors(case):
        draws = case.observation(prior.sample(20_000, rng)).rvs((3, 20_000), random_state=rng)
        totals, predictive = case.tau(draws).sum(axis=0), case.model.predictive(prior, n=3)
        points = predictive.quantile([0.2, 0.5, 0.8])
        shares = [np.mean(totals <= x + 1e-9) for x in points]
        assert predictive.cdf(points) == pytest.approx(shares, abs=0.013)
        assert predictive.sf(points) == pytest.approx(1 - predictive.cdf(points))
        assert np.mean(predictive.sample(20_000, rng) <= points[1]) == pytest.approx(
            shares[1], 0.04
        )


def test_the_moments_of_the_predictive(case):
    n, total = case.model.summarise(case.data)
    posterior = case.model.posterior(case.prior(25, case.y0[0]), case.data)
    predictive = case.model.predictive(posterior)
    assert predictive.mean() == pytest.approx((25 * case.y0[0] + total) / (25 + n))
    assert predictive.expect(lambda x: x * x) == pytest.approx(
        predictive.var() + predictive.mean() ** 2
    )
    assert predictive.prob(*predictive.hpd_interval(0.9)) >= 0.9 - 1e-9
    assert predictive.mode() in predictive.hpd_interval(0.1)


def test_the_next_observation(case):
    low, high = min(case.data), max(case.data)
    a, b = np.array([[-np.inf, low], [low, high], [low, low], [high - 0.5, np.inf], [-9, -8]]).T
    laws = case.model.prior(n0=np.c_[[3, 8]], y0=np.c_[list(case.y0)])
    expected = [
        average(case.prior(n0, y0), lambda t: x_prob(case, t, a[:, None], b[:, None]))
        for n0, y0 in zip([3, 8], case.y0, strict=True)
    ]
    result = case.model.observation_prob(laws, a, b)
    assert result == pytest.approx(np.array(expected), abs=1e-8)


def test_the_next_observation_under_any_prior(case):
    low, high = min(case.data), max(case.data)
    for prior in *priors(case)[1:], lk.Beta(3, 4), lk.Draws([0.2, 0.4, 0.7]):
        expected = average(prior, lambda theta: x_prob(case, theta, low, high))
        assert case.model.observation_prob(prior, low, high) == pytest.approx(expected, abs=1e-8)


def test_samples_for_a_known_theta(case):
    draws = case.model.sample(0.5, 5000, rng=1)
    middle = np.quantile(draws, 0.4, method="lower")
    assert np.mean(draws <= middle) == pytest.approx(case.observation(0.5).cdf(middle), abs=0.025)
    assert case.model.sample(0.5, (2, 3), rng=1).shape == (2, 3)


def test_theta_and_the_mean_of_tau(case):
    model, means = case.model, [over_x(case, theta, case.tau) for theta in THETA[1:]]
    assert model._mean_at(THETA[1:]) == pytest.approx(means)
    assert model._theta_at(np.array(means)) == pytest.approx(THETA[1:])
    assert model.theta_falls == (means[1] < means[0])
    variance = over_x(case, 0.5, lambda x: (case.tau(x) - means[0]) ** 2)
    assert model._tau_std(means[0]) == pytest.approx(variance**0.5)
    guesses = lk.Interval(*case.y0)
    assert guesses in model._likely_means(guesses) in model.mean_space
    model.summarise(n=7, total=model._total_near(7, case.y0[0] + 0.01))


def test_divergence_information_and_jeffreys_rule(case):
    model = case.model
    divergence = over_x(case, 0.7, lambda x: log_f(case, x, 0.7) - log_f(case, x, 0.5))
    assert model.kl_divergence(0.7, 0.5) == pytest.approx(divergence)
    information = model.fisher_information(THETA)
    assert 2 * model.kl_divergence(THETA, THETA + 1e-6) / 1e-12 == pytest.approx(information, 1e-4)
    likelihood = log_f(case, np.c_[case.data], THETA).sum(axis=0)
    for prior, shape in (model.jeffreys_prior(), information**0.5), (model.flat_prior(), 1):
        assert np.ptp(np.log(prior.pdf(THETA) / shape)) < 1e-12
        posterior = model.posterior(prior, case.data)
        assert np.ptp(posterior.logpdf(THETA) - likelihood - np.log(shape)) < 1e-11


@pytest.mark.parametrize("ends", [(0.1, 0.4), (1e-6, 0.9), (0.5, 0.5001), (0.97, 0.9999)])
def test_a_prior_from_an_interval(case, ends):
    prior = case.model.prior_from_interval(*ends, level=0.9)
    assert prior.to_scipy().cdf(ends) == pytest.approx([0.05, 0.95], abs=1e-8)
    assert type(case.model.posterior(prior, case.data)) is type(case.prior(1, case.y0[0]))


def test_large_samples(case):
    model, data = case.model, np.tile(case.data, 50)

    def log_likelihood(theta):
        return log_f(case, data, theta).sum()

    bracket = tuple(updated(case, 1, case.y0[0]).central_interval(0.99))
    peak = optimize.minimize_scalar(
        lambda t: -log_likelihood(t), bounds=bracket, options={"xatol": 1e-9}
    ).x
    curvature = np.diff([log_likelihood(peak + h) for h in (-1e-4, 0, 1e-4)], 2)[0] / 1e-8
    limit = lk.normal_approximation(model, data)
    assert (limit.mu, limit.var()) == pytest.approx((peak, -1 / curvature), rel=1e-4)
    prior = priors(case)[2]
    path = lk.posterior_path(model, prior, case.data)
    assert path[-1] == pytest.approx(model.posterior(prior, case.data).probs)


def test_a_set_against_a_grid_of_its_members(case):
    post = lk.PriorSet(case.model, n0=(3, 9), y0=case.y0).update(case.data)
    grid = np.meshgrid(np.geomspace(3, 9, 41), np.linspace(*case.y0, 41))
    members = updated(case, *(axis.ravel() for axis in grid))
    a, b = np.quantile(members.median(), [0.3, 0.9])

    def assert_spans(bounds, values):
        assert tuple(bounds) == pytest.approx((np.min(values), np.max(values)), rel=2e-3)
        assert bounds.lower - 1e-9 <= np.min(values) <= np.max(values) <= bounds.upper + 1e-9

    assert_spans(post.mean(), members.mean())
    assert_spans(post.cdf(a), members.cdf(a))
    assert_spans(post.pdf(a), members.pdf(a))
    assert_spans(post.prob(a, b), members.prob(a, b))
    assert_spans(post.quantile(0.9), members.quantile(0.9))
    assert_spans(post.hpd_union(0.9), list(members.hpd_interval(0.9)))
    low, high = sorted(case.data)[-2:]
    assert_spans(post.predictive_prob(low, high), case.model.observation_prob(members, low, high))
    assert post.var().lower == pytest.approx(members.var().min(), rel=2e-3)
    assert members.prob(*post.credible_interval(0.9)).min() == pytest.approx(0.9, abs=1e-3)
    assert sum(post.prob_greater(post)) == pytest.approx(1)


def test_a_set_that_touches_an_end_of_the_mean_space(case):
    ends = [end if np.isfinite(end) else y for end, y in zip(case.mean_space, case.y0, strict=True)]
    touching, inside = (
        lk.PriorSet(case.model, n0=(3, 9), y0=y0).update(case.data)
        for y0 in (ends, (ends[0] + 1e-9, ends[1] - 1e-9))
    )
    x = case.data[0]
    for bounds in lambda s: s.quantile(0.3), lambda s: s.predictive_prob(x, x + 1):
        assert tuple(bounds(touching)) == pytest.approx(tuple(bounds(inside)), abs=1e-6)


def test_expectations_and_decisions_over_a_set(case):
    post = lk.PriorSet(case.model, n0=(3, 9), y0=case.y0).update(case.data)
    assert tuple(post.expect(lambda theta: theta)) == pytest.approx(tuple(post.mean()))
    estimates = lk.bayes_estimate(post, lk.AbsoluteLoss())
    assert tuple(estimates) == pytest.approx(tuple(post.quantile(0.5)))


def test_a_conjugate_prior_from_scipy_gives_the_conjugate_answer(case):
    model, prior = case.model, case.prior(5, case.y0[0])
    foreign = prior.to_scipy()
    exact, found = (model.posterior(d, case.data) for d in (prior, foreign))
    assert found.quantile([0.1, 0.9]) == pytest.approx(exact.quantile([0.1, 0.9]))
    assert model.log_evidence(foreign, case.data) == pytest.approx(
        model.log_evidence(prior, case.data)
    )
    points = model.predictive(exact, 2).quantile([0.2, 0.8])
    assert model.predictive(found, 2).cdf(points) == pytest.approx(
        model.predictive(exact, 2).cdf(points)
    )
