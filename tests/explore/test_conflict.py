import pytest

import lecturekit as lk


def test_conflict_starts_at_the_books_example_and_reaches_eight():
    explorer = lk.explore.conflict()
    assert {4, 8} <= set(explorer.controls[0].values)
    assert list(explorer.at().numbers.values()) == ["0.00", "[3.67, 4.00]", "[3.29, 4.00]"]
    assert list(explorer.at(mean=8).numbers.values()) == ["4.00", "[6.33, 6.67]", "[4.43, 7.64]"]
    assert explorer.at(mean=8).shapes["varying dot"] == [(8, pytest.approx(84 / 11 - 155 / 35))]
    assert "mean, 1, lies below" in explorer.at(mean=1).text


def test_conflict_names_the_mean_that_counts_can_have():
    priors = lk.PriorSet(lk.Bernoulli(), n0=(2, 10), y0=(0.6, 0.8))
    assert "0.666667, lies within" in lk.explore.conflict(priors, [1, 0, 0]).at(mean=0.55).text


def test_conflict_shows_the_widths_after_a_large_sample():
    assert "widened to 0.0001210" in lk.explore.conflict(n=10**6, total=8e6).at().text


def test_conflict_needs_an_interval_of_strengths():
    with pytest.raises(ValueError, match="interval of strengths"):
        lk.explore.conflict(lk.PriorSet(lk.Poisson(), n0=5, y0=(1, 2)))


def test_the_fixed_set_is_drawn_with_its_way_from_the_priors():
    strengths, y = lk.explore.conflict().at(mean=8).shapes["fixed way"].T
    assert (strengths.min(), strengths.max()) == pytest.approx((5, 15))
    guesses = (strengths * y - 8 * (strengths - 5)) / 5  # the update, undone
    assert set(guesses.round(9)) == {3, 4}
