"""Data as people hold it gives the clean result, or an error that names the cause."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import lecturekit as lk

COIN, FLAT = lk.Bernoulli(), lk.Beta(1, 1)
COLOURS = lk.Categorical(["red", "green", "blue"])
GAMMA = lk.Gamma(shape=1, rate=1)


@pytest.mark.parametrize(
    "data",
    [
        (True, False, True),
        np.array([1, 0, 1], dtype=np.uint8),
        np.ma.array([1, 0, 1]),
        [Decimal(1), Fraction(0), np.True_],
        (x for x in [1, 0, 1]),
        {"a": 1, "b": 0, "c": 1}.values(),
        pd.Series([1, 0, 1], index=[7, 3, 5]),
        pd.Series([1, 0, 1], dtype="Int64"),
        pd.Series([True, False, True], dtype="boolean"),
        pd.Series([1, 0, 1], dtype="category"),
        pd.Series([1, 0, 1], dtype=object),
        pd.Series([1, 0, 1], dtype="float32"),
        pd.Series([1, 0, 1], dtype="Float64"),
        pd.Series([1, 0, 1], dtype="Sparse[int]"),
        pd.DataFrame({"x": [1, 0, 1]}),
        np.array([[1], [0], [1]]),
    ],
)
def test_containers_of_numbers(data):
    assert COIN.posterior(FLAT, data) == lk.Beta(3, 2)


def test_small_integer_types_do_not_overflow():
    assert lk.NormalVariance().summarise(np.array([100, 100], dtype=np.int8)) == (2, 20000)


@pytest.mark.parametrize(
    "data",
    [
        [1, None, 0],
        [1, math.nan, 0],
        [1, pd.NA, 0],
        np.ma.array([1, 1, 0], mask=[0, 1, 0]),
        pd.Series([1, None, 0], dtype="Int64"),
        pd.Series([True, None, False], dtype="boolean"),
        pd.Series([1, None, 0], dtype="category"),
    ],
)
def test_a_missing_value_is_reported_with_its_position(data):
    for model in COIN, lk.Categorical([0, 1]):
        with pytest.raises(ValueError, match="missing value at position 1"):
            model.summarise(data)


def test_categories_by_label():
    seen = pd.Series(["blue", "blue", "red"])
    for data in seen, seen.astype("category"), seen.to_frame(), np.array(seen.tolist()), iter(seen):
        assert COLOURS.summarise(data)[1].tolist() == [1, 0, 2]
    tally = seen.value_counts()
    for counts in tally, tally.to_frame(), seen.to_frame().value_counts():
        assert COLOURS.summarise(counts=counts)[1].tolist() == [1, 0, 2]
    assert lk.Categorical({"a": 1, "b": 2}.keys()).categories == ("a", "b")


def test_float32_is_read_as_it_was_typed():
    typed = [0.1, 0.6, 0.3]
    single = np.array(typed, dtype=np.float32)
    assert lk.Discrete(single, single) == lk.Discrete(typed, typed)
    assert lk.IDM(range(3), 2, single, single) == lk.IDM(range(3), 2, typed, typed)
    untyped = np.array([0, 2**24 + 2, 1 / 3, -1e-40, 3e38], dtype=np.float32)
    np.testing.assert_allclose(lk.Normal(mu=untyped).mu, untyped.astype(float), rtol=1e-15)


def test_counts_forgive_rounding():
    computed = np.array([0.07, 0.29, 0.64]) * 100
    assert COLOURS.summarise(counts=computed)[1].tolist() == [7, 29, 64]
    assert lk.Poisson().summarise(computed[:1]) == (1, 7)


BACKWARDS = pd.Series({"blue": 0.5, "green": 0.3, "red": 0.2})


def test_true_and_false_select_categories():
    assert lk.Dirichlet([1, 2, 3]).marginal([False, False, True]) == lk.Beta(3, 3)
    assert lk.Dirichlet([1, 2, 4]).marginal([True, False, True]) == lk.Beta(5, 2)
    bag = lk.IDM(COLOURS.categories).update(counts=[1, 2, 5])
    assert bag.predictive_prob(BACKWARDS > 0.4) == bag.predictive_prob("blue")


BAD_VALUES = [
    (lambda: COIN.posterior(FLAT, ["yes", "no"]), "column.map"),
    (lambda: COIN.posterior(FLAT, [1 + 2**-52]), "got 1.0000000000000002"),
    (lambda: COLOURS.summarise(counts=[1e19, 0, 0]), "1e15 at most"),
    (lambda: lk.Discrete([1, 2, 3], [0.333] * 3), "1/3 for 0.333"),
    (lambda: lk.Dirichlet([2, 2, 2]).pdf([0.333] * 3), "1/3 for 0.333"),
    (lambda: lk.Dirichlet([2, 2, 2]).marginal([1, 0, 1]), "distinct"),
    (lambda: lk.Dirichlet([2, 2, 2]).marginal("red"), "positions from 0 to 2"),
    (lambda: COIN.posterior(FLAT, [1, 2]), "0 or 1.*got 2 at position 1"),
    (lambda: COIN.posterior(FLAT, [1, "1,5"]), "text '1,5' at position 1"),
    (lambda: COIN.posterior(FLAT, pd.Series(["1", "0"])), "text '1'"),
    (lambda: COIN.posterior(FLAT, pd.DataFrame({"x": [1], "y": [0]})), "pick one column"),
    (lambda: COIN.posterior(FLAT, [[1, 0], [1]]), "rows of equal length"),
    (lambda: COIN.posterior(FLAT, n=10, total=0.7), "total must be a whole number"),
    (lambda: COIN.posterior(FLAT, n=-1, total=0), "n must be a whole number"),
    (lambda: COIN.posterior(lk.Discrete([0], [1]), [1]), "impossible"),
    (lambda: COIN.posterior(lk.Discrete([0.5, 2], [0.5, 0.5]), [1]), "values of prior.*got 2"),
    (lambda: COIN.posterior(COIN.haldane_prior(), n=5, total=0), "posterior is improper"),
    (lambda: COIN.bayes_factor(COIN.haldane_prior(), FLAT, [1, 0]), "proper priors"),
    (lambda: COIN.prior(n0=2, y0=1), r"y0 must lie strictly inside \[0, 1\]"),
    (lambda: lk.Poisson().posterior(GAMMA, [1.5]), "0, 1, 2"),
    (lambda: lk.Poisson().posterior(COIN.haldane_prior(), [1]), "parameters of Poisson"),
    (lambda: lk.Poisson().log_evidence(GAMMA, n=2, total=3), "give the data"),
    (lambda: lk.Exponential().posterior(GAMMA, [math.inf]), "finite"),
    (lambda: lk.Poisson().posterior(GAMMA, n=0, total=3), "0 if n is 0"),
    (lambda: lk.NormalMean().posterior(lk.ImproperPrior(), []), "posterior is improper"),
    (lambda: COLOURS.summarise(["red", "Red"]), "'Red' at position 1.*not one of"),
    (lambda: COLOURS.summarise(counts=[1, 2]), "3 entries"),
    (lambda: COLOURS.summarise(counts=[1, 2, -1]), "counts must be 0, 1, 2"),
    (lambda: COLOURS.posterior(lk.Dirichlet([1, 1]), []), "3 entries"),
    (lambda: lk.Categorical(["a", "a"]), "distinct"),
    (lambda: lk.Beta(0, 1), "a must be positive, but got 0"),
    (lambda: lk.Beta([1, 2], [1, 2, 3]), "shapes"),
    (lambda: lk.Beta([1, 2], 3).hpd(), "one distribution"),
    (lambda: FLAT.hpd(95), "0.95 for 95%"),
    (lambda: FLAT.quantile(50), "between 0 and 1"),
    (lambda: FLAT.cdf(math.nan), "missing"),
    (lambda: FLAT.prob(0.6, 0.4), "not exceed b"),
    (lambda: lk.Discrete([1, 2], [0.5, 0.4]), "sum is 0.9"),
    (lambda: lk.Discrete([1, 1], [0.5, 0.5]), "distinct"),
    (lambda: lk.Discrete([1, 2, 3], [0.4, 0.2, 0.4]).hpd_interval(0.7), "skips"),
    (lambda: lk.Dirichlet([1, 1, 1]).mode(), "flat"),
    (lambda: lk.Transformed(lk.Normal(), "square"), "one-to-one"),
    (lambda: lk.Transformed(GAMMA, "odds"), "one-to-one"),
    (lambda: lk.Transformed(FLAT, "probit"), "one of"),
    (lambda: lk.Transformed(FLAT, lk.Scale(np.exp, np.log, np.cos)), "derivative"),
    (lambda: lk.maximum_entropy([1, 2], mean=3), r"lie in \[1, 2\]"),
    (lambda: lk.maximum_entropy([1, 2, 3], mean=2, constraints=[(np.square, 3)]), "meets all"),
    (lambda: lk.bayes_estimate(lk.Normal(), lambda theta, action: action), "keeps falling"),
    (lambda: COIN.predictive(FLAT, n=10**9).cdf(3), "too many"),
    (lambda: lk.Interval(2, 1), "not exceed"),
]
BAD_KINDS = [
    (lambda: lk.Categorical([1, 2]).summarise(pd.Series([1, 1, 2]).value_counts()), "counts="),
    (lambda: lk.Gamma(shape=4, scale=2), r"Gamma\(shape=..., rate=...\)"),
    (lambda: lk.bayes_estimate(FLAT, lambda a, theta: max(a - theta, 0)), "by keyword"),
    (lambda: COIN.posterior(FLAT, {0, 1}), "got a set"),
    (lambda: COIN.posterior(FLAT, {0: 3, 1: 4}), "table of frequencies"),
    (lambda: COIN.posterior(FLAT, "101"), "text"),
    (lambda: COIN.posterior(FLAT, [1j]), "numeric"),
    (lambda: COIN.posterior(FLAT, [1], n=1, total=1), "either"),
    (lambda: COIN.posterior(FLAT, n=1), "both n= and total="),
    (lambda: COIN.posterior(0.5, [1]), "prior must be"),
    (lambda: COLOURS.summarise({"red": 2}), "counts="),
    (lambda: lk.Exponential().summarise(pd.to_timedelta([1, 2], unit="D")), "durations"),
    (lambda: lk.Gamma(4, 2), r"Gamma\(shape=..., rate=...\)"),
    (lambda: lk.Mixture([FLAT, lk.Discrete([0.5], [1])], [0.5, 0.5]), "bayes_factor"),
    (lambda: lk.bayes_estimate(FLAT, lk.QuadraticLoss), "brackets"),
]


@pytest.mark.parametrize(("call", "message"), BAD_VALUES)
def test_bad_values(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("call", "message"), BAD_KINDS)
def test_wrong_kinds_of_object(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (["3,5", None, "k.A.", "2"], r"'k\.A\.' at position 2 .*na_values='k\.A\.'"),
        (["3.5", "-", "2"], "'-' at position 1 .*na_values"),
        (["3,5", "1.200,5"], "decimal=','.*thousands"),
        (["ja", None, "nein"], r"column\.map"),
    ],
)
def test_a_column_read_as_text_names_the_cause(column, words):
    with pytest.raises(ValueError, match=words):
        lk.Exponential().posterior(lk.Gamma(shape=2, rate=1), column)


def test_a_table_of_mixed_types_names_the_column_at_fault():
    table = pd.DataFrame({"dummy": [True, False, True], "wind": np.float32([0.1, 0.7, 0.2])})
    assert lk.Regression(table) == lk.Regression(
        table.assign(dummy=[1.0, 0, 1], wind=[0.1, 0.7, 0.2])
    )
    for column, words in (["A", "B", "A"], "must be numeric"), ([1, None, 3], "has a missing"):
        with pytest.raises(ValueError, match=f"column 'site' of X {words}"):
            lk.Regression(table.assign(site=column))
