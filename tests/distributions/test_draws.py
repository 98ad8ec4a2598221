from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from hypothesis import given
from hypothesis import strategies as st

import lecturekit as lk

CHAINS = np.random.default_rng(1).normal(size=(4, 500))


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 4)), min_size=1, max_size=8))
def test_a_weight_counts_like_repeats(pairs):
    x, weights = np.transpose(pairs)
    repeated, d = np.repeat(x, weights), lk.Draws(x, weights)
    assert [d.mean(), d.var()] == pytest.approx([repeated.mean(), repeated.var()])
    assert d.quantile(0.3) == np.quantile(repeated, 0.3, method="inverted_cdf")
    assert d.prob(5, 10) == pytest.approx(np.mean((repeated >= 5) & (repeated <= 10)))
    shortest = min(
        b - a
        for a, b in combinations_with_replacement(sorted(x), 2)
        if np.mean((repeated >= a) & (repeated <= b)) >= 0.6
    )
    assert d.hpd_interval(0.6).width == shortest
    assert d.prob(*d.hpd_interval(0.6)) >= 0.6 - 1e-12


def test_arrays_as_samplers_hand_them_out():
    labelled = xr.DataArray(CHAINS, dims=["chain", "draw"])
    stacked = labelled.stack(sample=["chain", "draw"])
    for x in CHAINS, labelled, labelled.T, stacked, pd.Series(CHAINS.ravel()):
        assert lk.Draws(x) == lk.Draws(CHAINS.ravel())
    weights = np.exp(labelled).T
    assert lk.Draws(labelled, weights) == lk.Draws(CHAINS, np.exp(CHAINS))


def test_weights_follow_their_labels():
    x = pd.Series([1.0, 5.0], index=["a", "b"])
    assert lk.Draws(x, pd.Series({"b": 3, "a": 1})).mean() == 4
    tally = pd.Series([4, 4, 7]).value_counts()
    assert lk.Draws(tally.index, tally).mean() == pytest.approx(5)
    assert lk.Draws([1, 2, 3], [2, 1, 1]).effective_size == pytest.approx(16 / 6)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((xr.DataArray(CHAINS, dims=["school", "sample"]),), "'school'"),
        ((CHAINS.T,), "one parameter"),
        ((np.ones((2, 9, 3)),), "one parameter"),
        ((pd.DataFrame({"mu": [1, 2], "tau": [3, 4]}),), "one column"),
        (([],), "at least one"),
        (([1, np.nan],), "missing"),
        (([1, 2], [-3.0, -0.5]), "log weights"),
        (([1, 2], [1]), "one entry for each"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(ValueError, match=words):
        lk.Draws(*arguments)


def test_losses():
    d, x = lk.Draws(CHAINS), CHAINS.ravel()
    assert lk.expected_loss(d, lk.AbsoluteLoss(), 0.3) == pytest.approx(np.abs(x - 0.3).mean())
    linex = lambda action, theta: np.exp(action - theta) - (action - theta)  # noqa: E731
    assert lk.bayes_estimate(d, linex) == pytest.approx(-np.log(np.exp(-x).mean()), abs=1e-6)
    miss = lambda action, theta: abs(action - theta) > 0.2  # noqa: E731
    fullest = max(np.mean((x >= start) & (x <= start + 0.4)) for start in x)
    for loss in miss, lk.ToleranceLoss(0.2):
        assert lk.expected_loss(d, miss, lk.bayes_estimate(d, loss)) == pytest.approx(1 - fullest)
    with pytest.raises(ValueError, match="no density"):
        d.mode()


def test_draws_as_a_prior():
    model, d = lk.NormalMean(sigma=1), lk.Draws(CHAINS)
    assert model.posterior(d, [1]).mean() == pytest.approx(0.5, abs=0.05)
    assert model.predictive(d).var() == pytest.approx(1 + CHAINS.var())
    with pytest.raises(ValueError, match="use more draws"):
        model.posterior(d, n=100, total=600)


@pytest.mark.parametrize("size", [1, 10, 70_000])
def test_equal_weights_need_not_be_given(size):
    x = 1e6 + np.random.default_rng(2).normal(size=size)
    weighted = lk.Draws(x, np.ones(size))
    for p in 0, 0.1, 0.3, 0.7, 1:
        assert lk.Draws(x).quantile(p) == weighted.quantile(p)
    assert (lk.Draws(x).mean(), lk.Draws(x).var()) == pytest.approx((x.mean(), x.var()), rel=1e-9)


@pytest.mark.parametrize("ratio", [1, 3, 1e9])
def test_a_density_ratio_around_draws_is_bounded_by_the_best_cut(ratio):
    x = np.sort(np.random.default_rng(5).normal(size=60))
    cuts = np.where(np.tri(61, 60, -1), ratio, 1)
    means = [np.average(x, weights=w) for w in [*cuts, *cuts[:, ::-1]]]
    priors, expected = lk.DensityRatio(lk.Draws(x), ratio), (min(means), max(means))
    assert tuple(priors.mean()) == pytest.approx(expected, rel=1e-9)
    assert tuple(priors.expect(lambda theta: theta)) == pytest.approx(expected, rel=1e-9)
