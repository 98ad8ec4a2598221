import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lecturekit as lk

READING = lk.NormalMean(sigma=1)
WELL = lk.PriorSet(READING, n0=(1, 25), y0=(3, 4))
OWN_DATA = [
    (lk.Bernoulli(), (0, 1), [True, True, False]),
    (lk.Bernoulli(), (0.8, 0.9), [0, 0, 0, 0]),
    (lk.Poisson(), (0, 3), [0, 0]),
    (lk.Poisson(), (2, 2), [7]),
    (lk.Exponential(), (0, 90), pd.Series([7, 9, 130], index=[5, 3, 1], name="hours")),
    (lk.NormalMean(sigma=1e-4), (-2e-3, -1e-3), [-1e-3, 4e-4]),
    (lk.NormalMean(sigma=170), (1000, 1200), [774, 840, 874]),
    (lk.NormalVariance(mu=1), (0.5, 2), [3.0, -1.5, 1.0]),
]


@pytest.mark.parametrize(
    ("controls", "y1", "imprecision"),
    [
        ({}, "[3.67, 4.00]", "0.333"),
        ({"mean": 8}, "[6.33, 6.67]", "0.333"),
        ({"n": 45}, "[3.90, 4.00]", "0.100"),
        ({"n": 0}, "[3.00, 4.00]", "1.000"),
        ({"n0": 10, "mean": 2}, "[2.50, 3.00]", "0.500"),
    ],
)
def test_iluck_reaches_the_values_of_the_text(controls, y1, imprecision):
    explorer = lk.explore.iluck()
    numbers = explorer.at(**controls).numbers
    assert (numbers["y⁽¹⁾"], numbers["Imprecision"]) == (y1, imprecision)
    assert all(controls.get(c.name, c.start) in c.values for c in explorer.controls)


def test_iluck_band_is_that_of_the_extreme_members():
    lower, upper = np.split(lk.explore.iluck().at(mean=8).shapes["band"], 2)
    assert lower[:, 1] == pytest.approx(stats.norm.cdf(lower[:, 0], 20 / 3, 15**-0.5))
    assert upper[:, 1] == pytest.approx(stats.norm.cdf(upper[:, 0], 19 / 3, 15**-0.5))


def test_read_outs_tell_the_ends_apart_after_a_large_sample():
    ignorant = lk.PriorSet(lk.Bernoulli(), n0=2, y0=(0, 1))
    numbers = lk.explore.iluck(ignorant, n=999_998, total=500_000).at().numbers
    assert numbers["y⁽¹⁾"] == "[0.500000, 0.500002]"
    numbers = lk.explore.idm_conflict(counts=[4000, 4000, 1975]).at().numbers
    assert [float(width) for width in numbers["Widths"].split(",")] == pytest.approx(
        [0.6 * 25 / 10_000] * 3, abs=6e-4
    )


@pytest.mark.parametrize(("model", "y0", "data"), OWN_DATA)
def test_every_model_works_with_the_readers_data(model, y0, data):
    fixed, varying = (lk.PriorSet(model, n0=n0, y0=y0) for n0 in (2, (1, 8)))
    for explorer in lk.explore.iluck(fixed, data), lk.explore.sequential_conflict(varying, data):
        for panel in explorer.panels:
            assert np.isfinite([panel.xlim, panel.ylim]).all()
            assert panel.xlim[0] < panel.xlim[1]
            assert panel.ylim[0] < panel.ylim[1]
        for end in (0, -1):
            frame = explorer.at(**{c.name: c.values[end] for c in explorer.controls})
            assert "nan" not in " ".join(frame.words()).replace("banana", "")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lk.explore.iluck(WELL), "one strength"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
