"""Expectations of awkward functions under awkward laws: right, or refused."""

import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import special

import lecturekit as lk


def normal(mu, sigma):
    return lk.Normal(mu=mu, sigma=sigma)


def gamma(shape, rate):
    return lk.Gamma(shape=shape, rate=rate)


def inverse_gamma(shape, scale):
    return lk.InverseGamma(shape=shape, scale=scale)


def counts(shape, rate):
    return lk.NegativeBinomial(shape=shape, rate=rate)


VAGUE = gamma(3, 0.001)
WINDOW = SimpleNamespace(low=700.25, high=700.26)
VALUES = [
    (normal(0, 1), lambda t: t * t, 1),
    (normal(0, 1), lambda t: 22, 22),
    (normal(1e9, 1), lambda t: (t - 1e9) ** 2, 1),
    (normal(1e6, 1), lambda t: (t - 1e6) ** 2, 1),
    (normal(0, 1e-30), lambda t: t * t, 1e-60),
    (normal(0, 20), np.exp, math.exp(200)),
    (normal(0, 20), math.exp, math.exp(200)),
    (normal(0, 1), lambda t: t > 10, special.ndtr(-10)),
    (normal(0, 1), lambda t: (t > 1) + (t > 1.5), special.ndtr(-1) + special.ndtr(-1.5)),
    (normal(0, 1), lambda t: np.exp(t) > 3, special.ndtr(-math.log(3))),
    (normal(100, 1), np.log, math.log(100) - 0.5e-4 - 0.75e-8),
    (normal(0, 1), lambda t: np.log(abs(t)), -(np.euler_gamma + math.log(2)) / 2),
    (normal(0, 1), lambda t: np.sin(t) / t, math.sqrt(math.pi / 2) * math.erf(2**-0.5)),
    (normal(0, 1), lambda t: np.cos(300 * t) + 1, 1),
    (normal(0, 1), lambda t: np.inf if t > 3 else 0, np.inf),
    (normal(0, 1), lambda t: np.where(t > 3, -np.inf, 0), -np.inf),
    (normal(0, 1), lambda t: max(t, 0), (2 * np.pi) ** -0.5),
    (normal(0, 1), lambda t: np.max([t, 0]), (2 * np.pi) ** -0.5),
    (normal(0, 1), lambda t: np.mean(t), 0),
    (normal(0, 1), lambda t: t.clip(0), (2 * np.pi) ** -0.5),
    (normal(0, 1), lambda t: np.exp(1j * (t - 2)).real, math.cos(2) * math.exp(-0.5)),
    (normal(0, 30), lambda t: divmod(t, 1)[0], -0.5),
    (normal(0, 30), np.floor, -0.5),
    (
        normal(0, 1e4),
        lambda t: np.exp(-((t - 530.3) ** 2)),
        normal(0, (1e8 + 0.5) ** 0.5).pdf(530.3) * np.pi**0.5,
    ),
    (VAGUE, lambda t: 1999.5 < t < 2000.5, VAGUE.prob(1999.5, 2000.5)),
    (VAGUE, lambda t: abs(t - 1234) < 1e-3, VAGUE.prob(1234 - 1e-3, 1234 + 1e-3)),
    (VAGUE, lambda t: abs(t / 2 - 1000) < 0.25, VAGUE.prob(1999.5, 2000.5)),
    (gamma(0.1, 1), math.log, special.digamma(0.1)),
    (gamma(0.001, 0.001), lambda t: t, 1),
    (gamma(1.5, 1), lambda t: 1 / t, 2),
    (gamma(3, 1), lambda t: np.exp(0.9 * t), 1000),
    (gamma(1e8, 1), lambda t: (t - 1e8) ** 2, 1e8),
    (lk.Beta(0.01, 0.01), lambda t: t * t, 0.5 * 1.01 / 1.02),
    (lk.Beta(3, 0.001), lambda t: 1 - t, 0.001 / 3.001),
    (lk.Beta(0.5, 0.5), lambda t: np.log(1 - t), -2 * math.log(2)),
    (lk.Beta(3, 9), lambda t: t / (1 - t), 3 / 8),
    (lk.Beta(1e7, 3), lambda t: 1 - t, 3 / (1e7 + 3)),
    (lk.Beta(1e-200, 3), lambda t: t + 1, 1),
    (lk.Beta(3, 1e-200), lambda t: t + 1, 2),
    (inverse_gamma(2.1, 1), lambda t: t * t, 1 / 0.11),
    (inverse_gamma(0.01, 1), lambda t: 1 / t, 0.01),
    (counts(6, 2), math.exp, 128023.82778729925),
    (counts(6, 2), np.exp, 128023.82778729925),
    (counts(1e6, 1), lambda k: k, 1e6),
    (lk.BetaBinomial(20, 3, 9), lambda k: k, 5),
    (lk.Transformed(lk.Beta(3, 2), "logit"), lambda k: k, 0.5),
    (lk.Mixture([normal(0, 1), normal(1000, 0.001)], [0.5, 0.5]), lambda k: k, 500),
    (lk.Beta(1.99, 0.01), lambda t: 1 + 0 * t, 1),
    (lk.StudentT(df=3), lambda t: t * t, 3),
    (VAGUE, lambda t: WINDOW.low < t < WINDOW.high, VAGUE.prob(700.25, 700.26)),
]
INFINITE_OR_UNDEFINED = [
    (lk.StudentT(df=5), lambda t: np.exp(t - 30_000)),
    (normal(0, 1), lambda t: np.exp(t * t)),
    (normal(0, 1), lambda t: 1 / t),
    (normal(1, 1), lambda t: 1 / abs(t - 0.7)),
    (normal(1, 1), lambda t: 1 / (3 * t - 1)),
    (normal(1, 1), np.log),
    (normal(1, 1), math.sqrt),
    (normal(1, 1), lambda t: t**0.5),
    (gamma(0.001, 0.001), np.log),
    (gamma(1, 1), lambda t: 1 / t),
    (gamma(1, 1), np.exp),
    (lk.Beta(0.5, 0.5), lambda t: t / (1 - t)),
    (lk.Beta(2, 1), lambda t: t / (1 - t)),
    (inverse_gamma(2, 1), lambda t: t * t),
    (inverse_gamma(1, 1), lambda t: t),
    (counts(2, 1), lambda k: 2.0**k),
    (counts(2, 1), lambda k: 1 / k),
    (gamma(2, 1), lambda t: (1e-10 / t) ** 2),
    (lk.StudentT(df=1), lambda t: t),
]


@pytest.mark.parametrize(("d", "f", "expected"), VALUES)
def test_value(d, f, expected):
    assert d.expect(f) == pytest.approx(expected, rel=1e-7, abs=1e-12 * (expected == 0))


@pytest.mark.parametrize(("d", "f"), INFINITE_OR_UNDEFINED)
def test_no_number_is_made_up(d, f):
    with pytest.raises(ValueError, match="infinite or undefined"):
        d.expect(f)


def test_an_array_of_laws():
    mu = np.linspace(0, 300, 600).reshape(2, -1)
    assert normal(mu, 0.2).expect(np.cos) == pytest.approx(np.cos(mu) * math.exp(-0.02), abs=1e-9)


@pytest.mark.parametrize("f", [lambda t: None, lambda t: "1", lambda t: [t, t], 3])
def test_f_must_be_a_function_with_a_number_for_its_value(f):
    with pytest.raises(TypeError, match="f must"):
        normal(0, 1).expect(f)


def test_a_mistake_in_f_shows_as_it_is():
    with pytest.raises(KeyError):
        normal(0, 1).expect(lambda t: {}["price"] * t)


LIMITS, NARROW = pd.Series({"low": 530, "high": 530.002}), lk.Interval(530, 530.002)
NOMINAL, TOLERANCE = 500, 30


@pytest.mark.parametrize(
    "window",
    [
        lambda t: abs(t + 530.001) < 0.001,
        lambda t: abs(2 * t - 1060.002) < 0.002,
        lambda t: NOMINAL + TOLERANCE < t < NOMINAL + TOLERANCE + 0.002,
        lambda t: 1 / 530.002 < 1 / t < 1 / 530,
        lambda t: sum(abs(t - 530.001) < 0.001 for _ in "a"),
        lambda t: LIMITS.low < t < LIMITS.high,
        lambda t: t in NARROW,
        lambda t: abs(1.8 * t + 32 - 986.0018) < 0.0018,
        lambda t: ((t - 30) / 4 - 125.00025) ** 2 < 0.00025**2,
        lambda t: (t / (1 + t) > 530 / 531) & (t / (1 + t) < 530.002 / 531.002),
        lambda t: t > 0 and abs(np.log(t / 2 / (265 * 265.001) ** 0.5)) < np.log1p(1 / 265e3) / 2,
        lambda t: 0 if t < 1 else (0 if t < 2 or 3 * t + 10 < 1600 else 3 * t + 10 < 1600.006),
        lambda t: math.fabs(2 * t - 1060.002) < 0.002,
    ],
)
def test_a_narrow_window_is_found_however_it_is_written(window):
    d = lk.Normal(mu=0, sigma=1000)
    assert d.expect(window) == pytest.approx(d.prob(530, 530.002), rel=1e-6)


@pytest.mark.parametrize(
    ("d", "f", "expected"),
    [
        (lk.Beta(1, 1), lambda t: np.where(~(t > 0.25), 1, 0), 0.25),
        (lk.Draws([0] * 999 + [5]), lambda t: (t > 1) + (t > 2), 0.002),
        (lk.BetaBinomial(4, 1, 1), lambda k: math.comb(4, k), 16 / 5),
        (lk.NegativeBinomial(shape=2, rate=1), lambda k: [1, 2, 3][k] if k < 3 else 0, 21 / 16),
    ],
)
def test_a_function_means_what_its_writer_meant(d, f, expected):
    assert d.expect(f) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("bump", "area"),
    [
        (lambda t: np.exp(-(((2 * t - 1060.6) / 0.002) ** 2)), 0.001 * math.sqrt(math.pi)),
        (lambda t: np.maximum(0, 1 - abs(2 * t - 1060.6) / 0.002), 0.001),
        (lambda t: np.isclose(2 * t, 1060.6, rtol=0, atol=0.002), 0.002),
    ],
)
def test_a_narrow_bump_is_found_without_a_comparison(bump, area):
    d = lk.Normal(mu=0, sigma=1000)
    assert d.expect(bump) == pytest.approx(area * d.pdf(530.3), rel=1e-6)


def test_a_function_with_a_loop():
    def halvings(t):
        count = 0
        while not t < 1:
            t, count = t / 2, count + 1
        return count

    assert lk.Beta(1, 1).expect(lambda t: halvings(4 * t)) == pytest.approx(1.25)


@pytest.mark.parametrize(
    ("law", "f"),
    [
        (gamma(0.001, 0.001), lambda theta: (1 - np.exp(-theta)) / theta),
        (lk.Beta(0.05, 2), lambda theta: (1 - (1 - theta) ** 10) / theta),
        (lk.Beta(0.2, 2), lambda theta: (1 - np.cos(theta)) / theta**2),
    ],
)
def test_a_function_that_rounds_to_0_where_a_vague_prior_lies_is_refused(law, f):
    with pytest.raises(ValueError, match="keeps its digits"):
        law.expect(f)


def test_the_same_function_serves_if_it_keeps_its_digits_or_the_prior_is_not_vague():
    # (1 − e^−θ) / θ is the mean of e^−uθ over u in (0, 1), and E e^−uθ = (1 + u)^−a.
    a = 0.1
    exact = (2 ** (1 - a) - 1) / (1 - a)
    assert gamma(a, 1).expect(lambda t: -np.expm1(-t) / t) == pytest.approx(exact, rel=1e-8)
    assert gamma(2, 1).expect(lambda t: (1 - np.exp(-t)) / t) == pytest.approx(0.5, rel=1e-8)
