"""Regression against the textbook's matrix formulas, and against exact arithmetic."""

import itertools
import tracemalloc

import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.datasets import longley

import lecturekit as lk

RNG = np.random.default_rng(3)
X = np.c_[np.ones(12), RNG.normal(5, 2, (12, 2))]
Y = X @ [1, 2, -1] + RNG.normal(size=12)
Y0, C, VARIANCE = np.array([0, 1, 0.5]), np.array([1, -2, 7]), lk.InverseGamma(shape=3, scale=8)
LINE, FRAME = lk.Regression(X), pd.DataFrame(X, list("abcdefghijkl"), ["one", "age", "dose"])


def textbook(n0, y0):
    """The mean and the covariance over σ² after Y, and the covariance of Y itself over σ²."""
    precision = n0 / len(X) * X.T @ X
    covariance = np.linalg.inv(precision + X.T @ X)
    of_y = np.eye(len(X)) + X @ np.linalg.inv(precision) @ X.T
    return covariance @ (precision @ y0 + X.T @ Y), covariance, of_y


def test_known_variance():
    prior, (mean, covariance, of_y) = LINE.prior(n0=5, y0=Y0, sigma=2), textbook(5, Y0)
    fit = LINE.posterior(prior, Y)
    assert (fit.n1, *fit.y1) == pytest.approx((17, *mean))
    assert fit.marginal(C).var() == pytest.approx(4 * C @ covariance @ C)
    assert fit.predictive(C).var() == pytest.approx(4 + 4 * C @ covariance @ C)
    evidence = stats.multivariate_normal(X @ Y0, 4 * of_y).logpdf(Y)
    assert LINE.log_evidence(prior, Y) == pytest.approx(evidence)
    assert np.cov(fit.sample(20_000, 1).T) == pytest.approx(4 * covariance, rel=0.05, abs=0.002)


def test_unknown_variance():
    prior, (mean, covariance, of_y) = LINE.prior(n0=5, y0=Y0, variance=VARIANCE), textbook(5, Y0)
    fit, gap = LINE.posterior(prior, Y), Y - X @ Y0
    scale = 8 + gap @ np.linalg.solve(of_y, gap) / 2
    assert (fit.variance.shape, fit.variance.scale) == pytest.approx((9, scale))
    new = stats.t(18, C @ mean, np.sqrt(scale / 9 * (1 + C @ covariance @ C)))
    assert fit.predictive(C).quantile(0.9) == pytest.approx(new.ppf(0.9))
    assert fit.marginal(np.eye(3)).var() == pytest.approx(scale / 8 * np.diag(covariance))
    evidence = stats.multivariate_t(X @ Y0, 8 / 3 * of_y, df=6).logpdf(Y)
    assert LINE.log_evidence(prior, Y) == pytest.approx(evidence)
    known = LINE.prior(n0=5, y0=Y0, sigma=2)
    factor = np.exp(evidence - LINE.log_evidence(known, Y))
    assert LINE.bayes_factor(prior, known, Y) == pytest.approx(factor)


def test_a_second_round_of_responses_equals_a_doubled_design():
    twice = lk.Regression(np.r_[X, X])
    batch = twice.posterior(twice.prior(n0=5, y0=Y0, variance=VARIANCE), np.r_[Y, Y[::-1]])
    fit = LINE.posterior(LINE.posterior(LINE.prior(n0=5, y0=Y0, variance=VARIANCE), Y), Y[::-1])
    assert fit.predictive(C).quantile(0.9) == pytest.approx(batch.predictive(C).quantile(0.9))


def test_longleys_ill_conditioned_data():
    data = longley.load_pandas()
    table = data.exog.assign(one=1)
    line = lk.Regression(table)
    fit = line.posterior(line.prior(n0=1e-12, y0=np.zeros(7), sigma=1), data.endog)
    with mp.workdps(60):
        exact = mp.matrix(table.to_numpy().tolist())
        inverse = (exact.T * exact) ** -1
        estimate = [float(b) for b in inverse * exact.T * mp.matrix(data.endog.tolist())]
    assert fit.y1 == pytest.approx(estimate, rel=1e-10)
    assert fit.marginal("YEAR").var() == pytest.approx(float(inverse[5, 5]), rel=1e-10)


def test_a_data_frame_is_read_by_its_labels():
    line, fit = lk.Regression(FRAME), LINE.posterior(LINE.prior(n0=5, y0=Y0, sigma=2), Y)
    prior = line.prior(n0=5, y0={"dose": 0.5, "one": 0, "age": 1}, sigma=2)
    named = line.posterior(prior, pd.Series(Y, FRAME.index).sort_values())
    assert named.y1 == pytest.approx(fit.y1)
    assert named.marginal("age").mean() == pytest.approx(fit.y1[1])
    assert named.marginal({"dose": -1, "age": 1}).mean() == pytest.approx(fit.y1 @ [0, 1, -1])
    backwards = FRAME.iloc[:2, ::-1]
    for rows in backwards, backwards.to_dict("records"), X[:2].tolist():
        assert named.predictive(rows).mean() == pytest.approx(X[:2] @ fit.y1)
    assert named.predictive(backwards.iloc[1]).mean() == pytest.approx(X[1] @ fit.y1)
    shuffled = lk.Regression(FRAME.sort_values("age"))
    assert shuffled.posterior(prior, pd.Series(Y, FRAME.index)).y1 == pytest.approx(fit.y1)


def test_a_set_against_its_members():
    lower, upper = Y0 - [1, 0.2, 0], Y0 + 0.5
    post = lk.RegressionSet(LINE, (2, 30), lower, upper, sigma=2).update(Y)
    corners = np.array(list(itertools.product(*zip(lower, upper, strict=True))))
    fits = [textbook(n0, y0)[:2] for n0 in np.geomspace(2, 30, 30) for y0 in corners]
    means, covariances = map(np.array, zip(*fits, strict=True))
    centres, variances = means @ C, 4 * covariances @ C @ C

    def span(values):
        return pytest.approx(np.array([values.min(axis=0), values.max(axis=0)]), rel=1e-3)

    assert np.array(post.y1) == span(means)
    assert np.array(post.mean(X)) == span(means @ X.T)
    assert np.array(post.marginal(C).quantile(0.9)) == span(
        stats.norm(centres, variances**0.5).ppf(0.9)
    )
    assert np.array(post.marginal(C).predictive_prob(-5, np.inf)) == span(
        stats.norm(centres, (4 + variances) ** 0.5).sf(-5)
    )


def test_memory_is_linear_in_the_rows():
    table = RNG.normal(size=(20_000, 5))
    tracemalloc.start()
    line = lk.Regression(table)
    line.posterior(line.prior(n0=1, y0=np.zeros(5), sigma=1), table[:, 0]).predictive(table)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10 * table.nbytes


NAMED = lk.Regression(FRAME)
PRIOR = NAMED.prior(n0=5, y0=Y0, sigma=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lk.Regression(FRAME.assign(sum=FRAME.age + FRAME.dose, z=Y)), "column 'sum'"),
        (lambda: lk.Regression(np.c_[0 * Y, Y]), "column 0 is a combination"),
        (lambda: lk.Regression(X.T), "at least as many rows"),
        (lambda: lk.Regression({"one": X[:, 0], "age": X[:, 1]}), "DataFrame"),
        (lambda: lk.Regression(FRAME.where(FRAME < 7)), "missing value"),
        (lambda: NAMED.prior(n0=5, y0=Y0), "either sigma="),
        (lambda: NAMED.prior(n0=5, y0=Y0, variance=4), "must be an InverseGamma"),
        (lambda: NAMED.prior(n0=5, y0={"one": 0, "age": 1}, sigma=1), "no entry for .*'dose'"),
        (lambda: NAMED.posterior(PRIOR, Y[1:]), "12 entries"),
        (lambda: NAMED.posterior(PRIOR, pd.Series(Y, list("abcdefghijkz"))), "'z'"),
        (lambda: NAMED.posterior(lk.Normal(), Y), "must come from"),
        (lambda: lk.Regression(2 * FRAME).posterior(PRIOR, Y), "another X"),
        (lambda: PRIOR.marginal("weight"), "'weight'"),
        (lambda: PRIOR.marginal([0, 0, 0]), "not 0"),
        (lambda: PRIOR.predictive({"age": 3, "dose": 1}), "no entry for .*'one'"),
        (lambda: lk.RegressionSet(LINE, 2, Y0, Y0 - 1, sigma=1), "not exceed y0_upper"),
        (lambda: lk.RegressionSet(LINE, 2, Y0, Y0, sigma=1).marginal(X), "one row"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("column", [np.array, pd.Series])
def test_a_bare_covariate_is_told_how_to_become_a_design(column):
    with pytest.raises(ValueError, match="'intercept': 1, 'slope': x"):
        lk.Regression(column([1.0, 2, 4]))


def test_a_coefficient_may_be_named_by_a_number():
    for design, name in (X, 1), (pd.DataFrame(X, columns=[2, 0, 1]), 0):
        model = lk.Regression(design)
        fit = model.posterior(model.prior(n0=2, y0=Y0, sigma=1), Y)
        assert fit.marginal(name) == fit.marginal([0, 1, 0])


def test_ambiguous_responses_can_be_given_as_the_error_advises():
    table, y = pd.DataFrame({"level": 1, "slope": [0, 1, 2]}), pd.Series([1, 3, 5])
    line = lk.Regression(table[::-1])
    with pytest.raises(ValueError, match=r"ambiguous.*to_dict"):
        line.least_squares(y)
    assert line.least_squares(y.to_dict()) == pytest.approx([1, 2])
    assert line.least_squares(y.to_numpy()) == pytest.approx([5, -2])


def test_draws_from_a_prior_so_vague_that_some_overflow():
    line = lk.Regression([[1], [1]])
    prior = line.prior(n0=1, y0=[0], variance=lk.InverseGamma(shape=1e-3, scale=1e-3))
    share = np.mean(np.abs(prior.sample(4000, rng=1)) < 1e50)
    assert share == pytest.approx(2 * stats.t.cdf(1e50, 2e-3) - 1, abs=0.02)
