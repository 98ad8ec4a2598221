"""Modes and HPD regions of mixtures, of densities on other scales and of discrete laws."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import lecturekit as lk
from lecturekit.distributions import as_distribution


def normals(*means, sigma=1):
    components = [lk.Normal(mu=mean, sigma=sigma) for mean in means]
    return lk.Mixture(components, [1 / len(means)] * len(means))


shapes = st.floats(math.log(0.6), math.log(500)).map(math.exp).filter(lambda a: abs(a - 1) > 1e-3)


@given(st.lists(st.tuples(shapes, shapes), min_size=2, max_size=3), st.floats(0.1, 0.99))
def test_a_mixtures_region_is_a_level_set_with_the_stated_mass(pairs, level):
    d = lk.Mixture([lk.Beta(*pair) for pair in pairs], [1 / len(pairs)] * len(pairs))
    # Not the ends: the density may cross the water line between 1 and the last double below it.
    region, x = d.hpd(level), np.linspace(0, 1, 1001)[1:-1]
    assert sum(d.prob(*piece) for piece in region) == pytest.approx(level, abs=1e-8)
    inside = np.any([(x >= lower) & (x <= upper) for lower, upper in region], axis=0)
    assert d.pdf(x[inside]).min(initial=np.inf) >= d.pdf(x[~inside]).max(initial=0) * (1 - 1e-9)
    assert d.pdf(d.modes()).min() >= d.pdf(x).max() * (1 - 1e-8)


def test_distant_and_barely_separate_components():
    assert normals(-300, 300).modes() == pytest.approx([-300, 300])
    assert normals(-30, 30).median() == pytest.approx(0, abs=1e-9)
    left, right = normals(-1.01, 1.01).modes()
    assert -left == pytest.approx(right) == 1.01 * math.tanh(1.01 * right)
    assert normals(-0.5, 0.5).mode() == pytest.approx(0, abs=1e-12)


def test_mirrored_peaks_tie_at_large_shapes():
    d = lk.Mixture([lk.Beta(1e6, 2e6), lk.Beta(2e6, 1e6)], [0.5, 0.5])
    assert d.modes() == pytest.approx([1 / 3, 2 / 3], rel=1e-6)


def test_a_uniform_component_does_not_hide_the_tails():
    d = lk.Mixture([lk.Beta(1, 1), lk.Beta(500, 500)], [0.5, 0.5])
    assert tuple(d.hpd_interval(0.95)) == pytest.approx((0.05, 0.95))


def test_a_pole_stays_one_piece():
    d = lk.Mixture([lk.Gamma(shape=0.01, rate=1), lk.Gamma(shape=5, rate=1)], [0.5, 0.5])
    assert len(d.hpd(0.8)) == 2
    assert d.modes() == [0]


def test_a_jump_in_the_density():
    d = lk.Mixture([lk.Normal(), lk.Gamma(shape=1, rate=1)], [0.5, 0.5])
    lower, upper = d.hpd_interval(0.5)
    assert (d.mode(), lower, d.prob(lower, upper)) == pytest.approx((0, 0, 0.5))


@pytest.mark.parametrize(
    "flat",
    [
        lk.Mixture([lk.Beta(2, 1), lk.Beta(1, 2)], [0.5, 0.5]),
        lk.Mixture([lk.Beta(2, 1), lk.Beta(1, 1), lk.Beta(1, 2)], [0.3, 0.4, 0.3]),
        lk.Transformed(lk.Beta(2, 1), "square"),
        lk.Transformed(lk.Beta(0.5, 0.5), "arcsine"),
    ],
    ids=repr,
)
def test_flat_densities_in_disguise(flat):
    width = flat.support.width
    assert flat.pdf([0, 0.3, width]) == pytest.approx(1 / width)
    assert tuple(flat.hpd_interval(0.9)) == pytest.approx((0.05 * width, 0.95 * width))
    with pytest.raises(ValueError, match="flat"):
        flat.modes()


@pytest.mark.parametrize(
    ("scale", "density", "mode"),
    [
        ("logit", math.exp(-2) / (1 + math.exp(-2)) ** 2, 0),
        ("odds", 1 / 9, 0),
        ("reciprocal", 1 / 4, 1),
        ("log", 0, 0),
        ("square", 0, 0),
        ("sqrt", 0, 1),
        ("arcsine", 0, math.pi / 4),
    ],
)
def test_the_uniform_prior_on_other_scales(scale, density, mode):
    d = lk.Transformed(lk.Beta(1, 1), scale)
    assert d.pdf(2) == pytest.approx(density)
    assert d.mode() == pytest.approx(mode, abs=1e-9)
    x = d.quantile(0.3)
    assert d.cdf(x) == pytest.approx(0.3)
    assert d.pdf(x) == pytest.approx(d.prob(x - 1e-6, x + 1e-6) / 2e-6)


def test_known_laws_by_way_of_a_scale():
    d = lk.Transformed(lk.Gamma(shape=3, rate=2), "reciprocal")
    same = lk.InverseGamma(shape=3, scale=2)
    assert (*d.hpd_interval(), d.mode(), d.var()) == pytest.approx(
        (*same.hpd_interval(), same.mode(), same.var()), rel=1e-8
    )
    lognormal = lk.Transformed(lk.Normal(), lk.Scale(np.exp, np.log, np.exp))
    assert (lognormal.mode(), lognormal.mean()) == pytest.approx((math.exp(-1), math.exp(0.5)))


def test_a_scale_refuses_what_doubles_cannot_resolve():
    d = lk.Transformed(lk.Beta(0.01, 0.01), "logit")
    assert d.pdf(5) == pytest.approx(d.pdf(-5))
    for call in lambda: d.cdf(40), lambda: d.quantile(0.9), d.central_interval, d.hpd:
        with pytest.raises(ValueError, match="double precision"):
            call()
    with pytest.raises(ValueError, match="infinite"):
        lk.Transformed(lk.Beta(1, 1), "odds").mean()


def test_discrete_ties_and_rounding():
    d = lk.Discrete([4, 1, 2, 3, 0], [0.1, 0.1 + 0.2, 0.3, 0.3, 0])
    assert d.modes() == d.hpd(0.2) == d.hpd(0.9) == [1, 2, 3]
    assert d.quantile([0, 0.3, 0.9, 0.91, 1]).tolist() == [1, 1, 3, 4, 4]
    grid = lk.Discrete(np.linspace(0, 1, 11), [1 / 11] * 11)
    assert (grid.pmf(0.3), grid.prob(0.3, 0.7)) == pytest.approx((1 / 11, 5 / 11))
    assert grid.entropy() == pytest.approx(math.log(11))


def test_computed_masses_tie_too():
    assert len(lk.BetaBinomial(1000, 1, 1).hpd(0.5)) == 1001
    assert lk.NegativeBinomial(shape=3, rate=1).modes() == [1, 2]
    assert lk.Poisson().predictive(lk.Discrete([1e5], [1])).modes() == [99999, 100000]


@pytest.mark.parametrize(
    "d",
    [
        lk.BetaBinomial(300, 0.02, 0.7),
        lk.NegativeBinomial(shape=0.05, rate=0.01),
        lk.NegativeBinomial(shape=1e5, rate=300),
    ],
)
def test_many_counts_at_once_agree_with_scipy(d):
    p, k, law = np.linspace(0.001, 0.999, 700), np.arange(-1, 700), d.to_scipy()
    assert d.quantile(p).tolist() == law.ppf(p).tolist()
    assert d.quantile(p[400]) == law.ppf(p[400])
    np.testing.assert_allclose(d.pmf(k), law.pmf(k), rtol=1e-7)
    np.testing.assert_allclose(d.cdf(k), law.cdf(k), rtol=1e-7)


def test_a_count_spread_over_billions_has_quantiles_and_draws():
    geometric = lk.NegativeBinomial(shape=1, rate=1e-9)
    assert geometric.median() == np.ceil(np.log(2) / np.log1p(1e-9)) - 1
    assert geometric.sample(4000, 0).mean() == pytest.approx(1e9, rel=0.05)


@pytest.mark.parametrize("model", [lk.Bernoulli(), lk.Poisson()])
def test_draws_from_the_predictive_of_a_finite_prior(model):
    d = model.predictive(lk.Discrete([0.1, 0.9], [0.25, 0.75]), n=10)
    draws = d.sample(20_000, 0)
    assert draws.dtype.kind == "i"
    assert (draws.mean(), draws.var()) == pytest.approx((7, d.var()), rel=0.03)


def test_a_certain_count_has_one_point_for_its_support():
    assert tuple(lk.Bernoulli().predictive(lk.Discrete([1], [1]), n=4).support) == (4, 4)
    assert tuple(lk.Poisson().predictive(lk.Discrete([0], [1])).support) == (0, 0)


def test_log_masses_of_count_vectors_do_not_underflow():
    model, priors = lk.Categorical([0, 1]), [lk.Dirichlet([900, 1]), lk.Dirichlet([800, 2])]
    logs = [lk.BetaBinomial(5000, *d.alpha).to_scipy().logpmf(0) for d in priors]
    mixed = model.predictive(lk.Mixture(priors, [0.5, 0.5]), n=5000)
    assert mixed.logpdf([0, 5000]) == pytest.approx(np.logaddexp(*logs) - np.log(2))
    assert mixed.std()[0] == pytest.approx(mixed.marginal(0).std())


STEPS = stats.rv_histogram(([1, 3, 2], [0, 1, 2, 3]), density=False)
UNIFORMS = lk.Mixture([stats.uniform(0, 1), stats.uniform(0, 3)], [0.5, 0.5])


@pytest.mark.parametrize(
    ("law", "level", "ends"),
    [
        (stats.trapezoid(0.2, 0.8), 0.3, (0.2, 0.8)),
        (STEPS, 0.3, (1, 2)),
        (STEPS, 0.6, (1, 3)),
        (UNIFORMS, 0.3, (0, 1)),
        (UNIFORMS, 0.8, (0, 3)),
    ],
)
def test_a_plateau_is_in_the_region_as_a_whole_and_is_no_mode(law, level, ends):
    d = as_distribution(law, "d")
    assert tuple(d.hpd_interval(level)) == pytest.approx(ends, abs=1e-9)
    with pytest.raises(ValueError, match="flat"):
        d.mode()


def test_a_narrow_bin_of_a_histogram_is_in_the_region():
    bins = stats.rv_histogram(([1, 0.002, 1, 3], [0, 1, 1.0001, 2, 3]), density=False)
    assert np.ravel(as_distribution(bins, "d").hpd(0.5)) == pytest.approx([1, 1.0001, 2, 3])


def test_a_mode_at_a_jump_on_a_slope():
    d = lk.Mixture([lk.Normal(), stats.expon(0.5, 0.25)], [0.5, 0.5])
    assert d.mode() == pytest.approx(0.5)
    raised = lk.DensityRatio(lk.Beta(3, 3), 3).attained_by(lambda t: t)[0].posterior
    assert raised.mode() == pytest.approx(raised.mean())


@pytest.mark.parametrize("law", [stats.dweibull(0.5), stats.gennorm(4)])
def test_a_pole_inside_the_support_and_a_blunt_peak(law):
    assert as_distribution(law, "d").mode() == pytest.approx(0, abs=1e-3)


def test_a_mode_beyond_the_survey_is_refused():
    with pytest.raises(ValueError, match="too far out"):
        as_distribution(stats.lognorm(9), "d").modes()


def test_the_probability_between_distant_components():
    assert normals(-30, 30).prob(-20, 20) == pytest.approx(stats.norm.sf(10), rel=1e-9, abs=0)


def test_heavy_tails_of_a_mixture():
    assert lk.Mixture([stats.levy_l(), lk.Normal()], [0.5, 0.5]).var() == np.inf
    with pytest.raises(ValueError, match="no mean"):
        lk.Mixture([stats.levy_l(), stats.levy()], [0.5, 0.5]).mean()


def test_huge_whole_values_stay_apart():
    d = lk.Discrete(1.7e15 + np.arange(3), [0.2, 0.3, 0.5])
    assert (d.pmf(1.7e15 + 1), d.cdf(1.7e15)) == pytest.approx((0.3, 0.2))


def test_draws_of_odds_with_tiny_shapes():
    assert np.mean(lk.BetaPrime(1e-3, 1e-3).sample(1000, 0) <= 1) == pytest.approx(0.5, abs=0.05)
