"""Expectations and other quantities over a PriorSet, against closed forms and dense grids."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

import lecturekit as lk

NORMAL = lk.NormalMean(sigma=1)
IGNORANT = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1))
RATES = lk.PriorSet(lk.Exponential(), n0=(1, 2), y0=(0, 1))


def assert_tight(bounds, values, reach=2e-3):
    """Every value is inside the bounds, and both bounds are approached."""
    assert bounds.lower - 1e-9 <= values.min() <= values.max() <= bounds.upper + 1e-9
    assert tuple(bounds) == pytest.approx((values.min(), values.max()), abs=reach)


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_several_narrow_peaks_against_their_closed_form(seed):
    rng = np.random.default_rng(seed)
    n, top = int(rng.choice([0, 3, 200])), rng.choice([5, 60, 400])
    post = lk.PriorSet(NORMAL, n0=(1, top), y0=(0, 6)).update(n=n, total=n * rng.uniform(-2, 8))
    places, heights = rng.uniform(*post.y1, 5), rng.uniform(-1, 1, 5)

    def smoothed(mean, variance):
        spread = 0.1**2 + np.asarray(variance)[..., None]
        gaps = np.asarray(mean)[..., None] - places
        return 0.1 / np.sqrt(spread) * np.exp(-(gaps**2) / (2 * spread)) @ heights

    n0, y0 = np.geomspace(1, top, 150)[:, None], np.linspace(0, 6, 1500)
    values = smoothed((n0 * y0 + post.total) / (n0 + n), 1 / (n0 + n))
    assert_tight(post.expect(lambda theta: smoothed(theta, 0)), values, reach=5e-3)
    assert_tight(post.bounds(lambda d: smoothed(d.mean(), d.var())), values, reach=5e-3)


@settings(max_examples=10)
@given(st.integers(0, 12), st.integers(0, 12), st.integers(1, 9), st.integers(1, 9))
def test_beta_moments_with_both_ends_touched(successes, failures, j, k):
    post = lk.PriorSet(lk.Bernoulli(), n0=(1, 30), y0=(0, 1))
    post = post.update(n=successes + failures, total=successes)
    n0, y0 = np.geomspace(1, 30, 40)[:, None], np.linspace(1e-12, 1 - 1e-12, 400)
    a, b = n0 * y0 + successes, n0 * (1 - y0) + failures
    peak = j**j * k**k / (j + k) ** (j + k)
    values = np.exp(special.betaln(a + j, b + k) - special.betaln(a, b)) / peak
    assert_tight(post.expect(lambda theta: theta**j * (1 - theta) ** k / peak), values)


def test_one_narrow_peak_in_a_wide_set():
    wide = lk.PriorSet(NORMAL, n0=25, y0=(0, 1000))
    bounds = wide.expect(lambda theta: np.exp(-((theta - 530.3) ** 2)))
    assert tuple(bounds) == pytest.approx((0, 1 / math.sqrt(1 + 2 / 25)), abs=1e-9)
    window = (0, 2 * stats.norm.cdf(2.5) - 1)
    assert tuple(wide.bounds(lambda d: d.prob(530, 531))) == pytest.approx(window, abs=1e-9)
    assert tuple(wide.expect(lambda theta: 530 < theta < 531)) == pytest.approx(window, abs=1e-8)


def test_attained_by_names_the_priors():
    post = lk.PriorSet(NORMAL, n0=(1, 25), y0=(3, 4)).update(n=10, total=80)
    low, high = post.attained_by(math.exp)
    assert (low.n0, low.y0, high.n0, high.y0) == (25, 3, 1, 4)
    assert high.prior == lk.Normal(mu=4, sigma=1)
    assert high.posterior.expect(np.exp) == pytest.approx(math.exp(84 / 11 + 1 / 22))
    _, inner = post.attained_by(lambda theta: -((theta - 4.8) ** 2))
    assert (inner.n0, inner.y0) == pytest.approx((25, (35 * 4.8 - 80) / 25), abs=1e-4)


@pytest.mark.parametrize(
    ("post", "f", "expected"),
    [
        (IGNORANT, lambda theta: theta * (1 - theta), (0, 1 / 6)),
        (IGNORANT, lambda theta: math.sqrt(1 - theta), (0, 1)),
        (IGNORANT, lambda theta: theta > 0, (1, 1)),
        (IGNORANT.update([1, 1, 1]), np.log, (-7 / 12, 0)),
        (RATES, lambda theta: theta, (1.5, np.inf)),
        (RATES, lambda theta: 1 / theta, (0, 1)),
    ],
)
def test_expectations_are_limits_at_an_end(post, f, expected):
    assert tuple(post.expect(f)) == pytest.approx(expected, rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("post", "f", "expected"),
    [
        (IGNORANT.update([0, 0, 0]), lambda d: special.logit(d.mean()), (-np.inf, math.log(2 / 3))),
        (IGNORANT, lambda d: d.std(), (0, 12**-0.5)),
        (IGNORANT, lambda d: math.sqrt(d.a), (0, 2**0.5)),
        (RATES, lambda d: math.log(d.mean()), (math.log(1.5), np.inf)),
        (lk.PriorSet(lk.Bernoulli(), 1, (0, 1)).update([1]), lambda d: d.mode(), (1, 1)),
    ],
)
def test_bounds_are_limits_at_an_end(post, f, expected):
    assert tuple(post.bounds(f)) == pytest.approx(expected, rel=1e-8, abs=0)


def test_a_member_at_an_end_is_the_limit():
    low, high = IGNORANT.update([1]).attained_by(lambda theta: theta)
    assert (low.prior, low.posterior) == (lk.Discrete([0], [1]), lk.Beta(1, 2))
    assert high.posterior == lk.Discrete([1], [1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lk.PriorSet(NORMAL, 25, (0, 1e6)).expect(np.cos), "100,000"),
        (lambda: lk.PriorSet(NORMAL, 25, (0, 1e6)).bounds(lambda d: d.var()), "100,000"),
        (lambda: lk.PriorSet(lk.Bernoulli(), (1, 1e20), 0.3).cdf(0.3), "up to 1e\\+12"),
        (lambda: lk.PriorSet(NORMAL, 1e40, (2, 3)).credible_interval(), "up to 1e\\+12"),
        (lambda: lk.PriorSet(lk.Poisson(), (0.5, 4), (1, 2)).expect(np.exp), "infinite"),
        (lambda: lk.PriorSet(NORMAL, 1, (1, 2)).expect(np.log), "undefined"),
        (lambda: IGNORANT.bounds(lambda d: 1 / math.log(d.mean() / 2)), "no limit"),
        (lambda: IGNORANT.member(2, [0, 0.5]), "point mass"),
        (lambda: RATES.member(2, 0), "no distribution"),
    ],
)
def test_what_cannot_be_found_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("post", "f", "expected"),
    [
        (IGNORANT, lambda theta: (1 - (1 - theta) ** 10) / theta, (1, 10)),
        (IGNORANT, lambda theta: 1 - (1 - theta) ** 10**6, (0, 1)),
        (lk.PriorSet(lk.Poisson(), 2, (0, 1)), lambda t: (1 - np.exp(-t)) / t, (2 / 3, 1)),
        (RATES, lambda theta: np.maximum(theta - 1e3, 0) - theta, (-1e3, -1.5)),
    ],
)
def test_a_limit_at_an_end_is_not_read_from_rounding(post, f, expected):
    assert tuple(post.expect(f)) == pytest.approx(expected, rel=1e-6)
