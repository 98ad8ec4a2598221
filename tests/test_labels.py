"""Labels win, what is ambiguous is refused, and frequencies are never taken for observations."""

from collections import Counter
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecturekit as lk
from lecturekit import labels

PROBS, LOSSES = [0.5, 0.2, 0.3], [7, 1, 4]
NAMES = st.sampled_from([["a", "b", "c"], [1, 2, 3], [2, 0, 1], [0.5, 9, -1], [(0, 1), (1, 0), 5]])
ORDERS = st.permutations(range(3))


def series(values, names, order=range(3)):
    return pd.Series(values, pd.Index(names, tupleize_cols=False, name="k")).iloc[list(order)]


@given(NAMES, ORDERS, ORDERS, st.sampled_from([lambda s: s, pd.Series.to_dict]))
def test_the_order_of_labelled_input_changes_nothing(names, first, second, form):
    p, loss = form(series(PROBS, names, first)), form(series(LOSSES, names, second))
    same_p, mean = form(series(PROBS, names, second)), pytest.approx(4.9)
    for credal in [
        lk.CredalSet([p, same_p]),
        lk.CredalSet.contamination(p, 0),
        lk.CredalSet.from_intervals(p, same_p),
    ]:
        assert credal.expectation(loss).upper == mean
        assert credal.prob([names[1]]).lower == pytest.approx(0.2)
        assert credal.prob(series(LOSSES, names, second) < 5).lower == pytest.approx(0.5)
        assert credal.update(loss).prob(names[0]).lower == pytest.approx(3.5 / 4.9)
        assert lk.DecisionProblem([loss]).expected_loss_bounds(credal).lower[0] == mean
    problem = lk.DecisionProblem({"x": loss, "y": p}, ["y", "x"], names)
    assert problem.loss.tolist() == [PROBS, LOSSES]
    assert problem.expected_loss(p)[1] == mean
    model = lk.Categorical(names)
    posterior = model.posterior(lk.Dirichlet(p), counts=loss)
    assert posterior.alpha.tolist() == [7.5, 1.2, 4.3]
    assert posterior.marginal(names[1]) == lk.Beta(1.2, 11.8)
    assert posterior.logpdf(p) == posterior.logpdf([same_p])[0] == posterior.logpdf(PROBS)
    assert model.predictive(posterior, n=12).pmf(loss) == model.predictive(posterior, 12).pmf(
        LOSSES
    )
    mixture = lk.Mixture([lk.Dirichlet(p), lk.Dirichlet(same_p)], [0.5, 0.5])
    assert mixture.mean() == pytest.approx([PROBS[i] for i in first])
    assert lk.IDM(names, 2, p, same_p).update(counts=loss) == (
        lk.IDM(names, 2, PROBS, PROBS).update(counts=LOSSES)
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda t: t,
        lambda t: t.sort_values("k"),
        lambda t: t.sort_values("count"),
        lambda t: t.set_axis([4, 9, 6]),
        lambda t: t.set_index("k", drop=False),
    ],
)
def test_columns_of_one_table_stay_side_by_side(change):
    t = change(pd.Series([2, 2, 2, 0, 0, 1], name="k").value_counts().reset_index())
    p = t["count"] / 6
    assert lk.IDM(t.k).update(counts=t["count"]).predictive_prob(2) == lk.Interval(0.375, 0.625)
    assert lk.Discrete(t.k, p).mean() == pytest.approx(7 / 6)
    assert lk.maximum_entropy(t.k, reference=p).mean() == pytest.approx(7 / 6)
    assert lk.DecisionProblem([t.k], states=t.k).bayes_risk(p) == pytest.approx(7 / 6)
    assert lk.CredalSet([p]).expectation(t.k).lower == pytest.approx(7 / 6)


def test_numbers_as_labels_are_labels():
    shares = pd.Series([0, 1, 1, 1]).value_counts(normalize=True)  # 1 comes first
    assert lk.Discrete([0, 1, 2], shares).mean() == lk.Discrete(shares.index, shares).mean() == 0.75
    assert lk.CredalSet.contamination(shares, 0).prob(1).lower == 0.75
    assert lk.CredalSet([[1, 0]]).expectation(shares).lower == 0.25
    assert lk.Mixture([lk.Beta(1, 1), lk.Beta(2, 2)], shares).weights.tolist() == [0.25, 0.75]
    assert lk.maximum_entropy([0, 1], reference=shares).mean() == pytest.approx(0.75)


def test_positions_serve_only_where_no_name_is_a_number():
    assert lk.Dirichlet({"a": 1, "b": 3}).marginal(1) == lk.Beta(3, 1)
    for names in [1, 2], ["1", "2"]:
        with pytest.raises(ValueError, match="0 in event is not one of"):
            lk.Categorical(names).flat_prior().marginal(0)


def test_two_columns_label_the_cells_of_a_table():
    counts = pd.DataFrame({"g": list("aabb"), "k": [0, 1, 1, 1]}).value_counts()
    idm = lk.IDM([("a", 0), ("a", 1), ("b", 0), ("b", 1)]).update(counts=counts)
    assert idm.counts.tolist() == [1, 1, 0, 2]
    assert idm.predictive_prob(("b", 1)).lower == pytest.approx(1 / 3)


FRAME = pd.DataFrame({"wait": [0, 10], "treat": [3, 1]}, index=["well", "ill"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lk.IDM([2, 0, 1]).update(counts=pd.Series([3, 2, 1])), "ambiguous"),
        (lambda: lk.IDM(pd.Series([1, 0])).update(counts=pd.Series([3, 2])), "ambig"),
        (lambda: lk.Discrete([1, 0], pd.Series([0.9, 0.1])), "by position or by label"),
        (lambda: lk.Discrete([1, 2], pd.Series([0.9, 0.1], [5, 2])), "5, a label in probs"),
        (lambda: lk.DecisionProblem(FRAME, ["wait", "treat"], ["well", "ill"]), r"with \.T"),
        (lambda: lk.DecisionProblem(FRAME.T, states=["sound", "ill"]), "'well', a label in loss"),
        (lambda: lk.DecisionProblem([{"a": 1, "b": 2}, {"a": 1}]), "no entry for the state 'b'"),
        (lambda: lk.CredalSet.vacuous(2).expectation(FRAME.wait), "no names"),
        (lambda: lk.Dirichlet(pd.Series([1, 2], ["a", "a"])), "distinct"),
        (lambda: labels.beside(FRAME, pd.Series([1, 2], ["ill", "old"]), "y"), "'old'"),
    ],
)
def test_what_is_ambiguous_or_does_not_fit_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_column_follows_the_rows_of_another():
    assert labels.beside(FRAME, FRAME.wait[::-1], "y").tolist() == [0, 10]


RAW = pd.DataFrame({"k": [1, 1, 2, 3, 3, 3], "other": list("xyxyxx")})


@pytest.mark.parametrize(
    "table",
    [
        RAW.k.value_counts(),
        RAW.k.value_counts().sort_index(),
        RAW.k.value_counts().to_frame(),
        RAW.k.value_counts().rename("n"),
        RAW.k.value_counts().reindex(range(1, 4)),
        RAW.k.value_counts(normalize=True),
        RAW.k.astype("category").value_counts(sort=False),
        RAW.k.astype(float).value_counts(),
        pd.Series(RAW.k.tolist()).value_counts().sort_index(),
        RAW[["k"]].value_counts(),
        RAW.value_counts(),
        RAW.groupby("k").size(),
        RAW.groupby("k").size() / 6,
        RAW[::-1].groupby("k", sort=False).size(),
        RAW.groupby("k").count(),
        RAW.groupby("k")["other"].count(),
        RAW.groupby(["other", "k"]).size(),
        pd.crosstab(RAW.k, "n"),
        pd.crosstab(RAW.k, RAW.other)["y"],
        pd.crosstab(RAW.k, "n", margins=True)["n"],
        pd.Series(RAW.k.tolist()).groupby(RAW.k.tolist()).size(),
        RAW.other.value_counts(),
        Counter(RAW.k),
        pd.Series(Counter(RAW.k)),
        pd.Series(Counter([3, 0, 0, 1, 3, 3])),
        pd.Series({1: 2, 2: 0, 3: 3}),
        pd.Series(RAW.k.tolist()).value_counts().reindex(range(1, 4), fill_value=0).sort_values(),
        pd.Series([1, 1, 3]).value_counts().reindex(range(1, 4), fill_value=0),
        pd.read_csv(StringIO("deaths,corps\n0,3\n1,2\n2,1"), index_col="deaths").corps,
    ],
)
def test_frequencies_are_not_observations(table):
    for model in lk.Poisson(), lk.Exponential(), lk.NormalMean(), lk.Categorical([0, 1, 2, 3]):
        with pytest.raises(TypeError, match="table of"):
            model.summarise(table)
    with pytest.raises(TypeError, match="table of"):
        lk.log_likelihood_path(lk.Poisson(), [1, 2], table)


def test_frequencies_of_two_outcomes_are_not_observations():
    with pytest.raises(TypeError, match="table of"):
        lk.Bernoulli().summarise(pd.Series([0, 1]).value_counts())


@pytest.mark.parametrize("name", [None, "count", "cases"])
@pytest.mark.parametrize(
    "index",
    [
        None,
        pd.Index([1990, 1991, 1993, 1994], name="Jahr"),
        pd.Index([1990, 1991, 1992, 1993]),
        pd.Index([1, 2, 3, 4], name="week"),
        pd.Index([4, 7, 8, 11], name="patient_id"),
        pd.Index([1, 2, 3, 4], name="Nr"),
        pd.Index(list("dcab"), name="ward"),
        pd.date_range("2024-01-01", periods=4),
        pd.MultiIndex.from_product([["a", "b"], [2001, 2002]], names=["site", "year"]),
    ],
)
def test_observations_may_have_any_ordinary_index(index, name):
    data = pd.Series([2, 1, 3, 1], index, name=name)
    assert lk.Poisson().summarise(data) == (4, 7)
    assert lk.Categorical([1, 2, 3]).summarise(data)[1].tolist() == [2, 1, 1]


def test_filtered_and_sorted_columns_are_observations():
    table = pd.DataFrame({"count": [2, 9, 0, 3, 1], "cases": [2, 9, 1, 3, 1]})
    kept = table[table.cases < 9]
    for part in kept, kept.sort_values("cases"), kept.sample(frac=1, random_state=0):
        assert lk.Poisson().summarise(part["count"]) == (4, 6)
        assert lk.Poisson().summarise(part.cases) == (4, 7)
        assert lk.Poisson().summarise(part.cases - part["count"]) == (4, 1)
    assert lk.Poisson().summarise(table.cases.sort_values(ascending=False)[1:]) == (4, 7)
    assert lk.Poisson().summarise(pd.Series([1, None, 3, 2]).dropna()) == (3, 6)
    for index in pd.period_range("2024-01", periods=3, freq="M"), [2020, 2021, 2022]:
        assert lk.Poisson().summarise(pd.Series([3, 2, 1], index, name="count")) == (3, 6)
    outcomes = pd.Series(np.ones(3, int), pd.Index([2, 5, 6], name="plot"))
    assert lk.Bernoulli().summarise(outcomes) == (3, 3)
