import numpy as np
import pytest
from scipy import stats

import lecturekit as lk


def paths(frame):
    return np.array([frame.shapes[f"chain {i}"][:, 1] for i in range(4)])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_well_tuned_chains_follow_the_posterior(seed):
    frame = lk.explore.metropolis(0.4, seed=seed).at()
    assert stats.kstest(paths(frame)[:, 251:].ravel(), stats.beta(6, 3).cdf).statistic < 0.11
    # In equilibrium the flow between two points is the smaller density times the proposal's.
    grid = np.linspace(0, 1, 401)
    density = stats.beta.pdf(grid, 6, 3)
    flow = np.minimum.outer(density, density) * stats.norm.pdf(grid[:, None], grid, 0.4)
    accepted = float(frame.numbers["Accepted"][:-1]) / 100
    assert accepted == pytest.approx(flow.sum() / 400**2, abs=0.04)
    assert "overlap" in frame.text


def test_the_read_out_leaves_out_the_warm_up():
    frame = lk.explore.metropolis().at(length=100)
    kept = paths(frame)[:, 51:]
    ratio = stats.f_oneway(*kept).statistic / 49  # between over within, with 50 draws a chain
    assert frame.numbers["R-hat"] == f"{np.sqrt(1 + ratio):.2f}"
    assert frame.numbers["Mean of the draws"] == f"{kept.mean():.3f}"
    x, y = frame.shapes["draws"].T
    assert abs(np.trapezoid(y, x)) == pytest.approx(1)


def test_only_starts_apart_reveal_a_second_peak():
    explorer = lk.explore.metropolis(0.05)
    together = explorer.at(case="Two peaks, starts together")
    assert float(together.numbers["R-hat"]) < 1.05
    assert float(together.numbers["Mean of the draws"]) == pytest.approx(0.2, abs=0.02)
    assert together.numbers["Exact mean"] == "0.620"
    assert "No chain" in together.text
    assert float(explorer.at(case="Two peaks, starts apart").numbers["R-hat"]) > 5


def test_chains_that_never_move_do_not_agree():
    assert lk.explore.metropolis(1e6).at().numbers["R-hat"] == "over 100"


def test_a_step_must_be_positive():
    with pytest.raises(ValueError, match="step must be positive"):
        lk.explore.metropolis(0)


def test_only_an_r_hat_below_the_chapters_limit_passes():
    explorer = lk.explore.metropolis()
    frames = [explorer.at(step=step) for step in explorer.controls[0].values]
    r_hats = np.array([float(frame.numbers["R-hat"]) for frame in frames])
    assert ((r_hats > 1.01) & (r_hats < 1.05)).any()
    assert ["overlap" in frame.text for frame in frames] == list(r_hats < 1.01)
