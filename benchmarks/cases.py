"""Every public call of the computation and the general plots, as statements to time.

A group makes fresh inputs of a given size. Its statements use those names, and each may name the
same call in SciPy. Those that SciPy needs a recipe for are in `searches`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy import stats

import lecturekit as lk

from .group import Group, Names, alone
from .searches import SEARCHES, prior_set


def _uniform(rng: Generator, low: float, high: float, size: int) -> Any:
    return rng.uniform(low, high, size if size > 1 else None)


# Distributions

LAWS: dict[str, Callable[[float, float], Any]] = {
    "Beta": lk.Beta,
    "Gamma": lambda a, b: lk.Gamma(shape=a, rate=b),
    "InverseGamma": lambda a, b: lk.InverseGamma(shape=a, scale=b),
    "Normal": lambda a, b: lk.Normal(mu=a, sigma=b),
    "StudentT": lambda a, b: lk.StudentT(df=a, sigma=b),
    "BetaPrime": lambda a, b: lk.BetaPrime(a, b, scale=2),
    "BetaBinomial": lambda a, b: lk.BetaBinomial(30, a, b),
    "NegativeBinomial": lambda a, b: lk.NegativeBinomial(shape=a, rate=b / 20),
}


def _law(name: str, rng: Generator, size: int) -> Names:
    a, b = rng.uniform(3, 30, 2).tolist()
    d = LAWS[name](a, b)
    x = LAWS[name](a, b).sample(size, rng)  # from a twin, so that d has nothing cached
    p = _uniform(rng, 0, 1, size)
    return {"d": d, "s": d.to_scipy(), "x": x if size > 1 else x.item(), "p": p}


def _law_group(name: str) -> Group:
    discrete = LAWS[name](1, 1).is_discrete
    density = "pmf" if discrete else "pdf"
    statements = {
        f"d.{density}(x)": f"s.{density}(x)",
        "d.logpdf(x)": f"s.log{density}(x)",
        "d.cdf(x)": "s.cdf(x)",
        "d.sf(x)": "s.sf(x)",
        "d.quantile(p)": "s.ppf(p)",
        "d.sample(size, rng)": "s.rvs(size, rng)",
    }
    sizes = 1, 2_000 if name == "BetaBinomial" else 100_000  # SciPy sums for each point
    return Group(name, "points", sizes, partial(_law, name), statements)


def _summaries(rng: Generator, size: int) -> Names:
    a, b = (size * rng.uniform(1, 2, 2)).tolist()
    d, count = lk.Beta(a, b), lk.BetaBinomial(size, 3, rng.uniform(2, 5))
    return {"a": a, "b": b, "d": d, "s": d.to_scipy(), "count": count, "t": count.to_scipy()}


def _mixture(rng: Generator, size: int) -> Names:
    parts = [lk.Beta(*rng.uniform(2, 80, 2)) for _ in range(size)]
    weights = rng.dirichlet(np.ones(size))
    return {
        "parts": parts,
        "w": weights,
        "d": lk.Mixture(parts, weights),
        "x": rng.random(200),
        "s": stats.beta(*np.array([(d.a, d.b) for d in parts]).T),
    }


def _finite(rng: Generator, size: int) -> Names:
    values, probs = np.sort(rng.random(size)), rng.dirichlet(np.ones(size))
    d = lk.Discrete(values, probs)
    return {"values": values, "probs": probs, "d": d, "data": rng.random(100) < 0.4}


def _draws(rng: Generator, size: int) -> Names:
    x = rng.normal(size=size)
    return {"x": x, "d": lk.Draws(x)}


def _dirichlet(rng: Generator, size: int) -> Names:
    alpha, x = rng.uniform(2, 9, size), rng.dirichlet(np.ones(size))
    d, counts = lk.Dirichlet(alpha), lk.DirichletMultinomial(20, alpha)
    laws = {"d": d, "s": d.to_scipy(), "c": counts, "t": stats.dirichlet_multinomial(alpha, 20)}
    return laws | {"alpha": alpha, "x": x, "k": rng.multinomial(20, x)}


# Models and sets of priors

# Each model, and SciPy's log density of an observation for θ = 0.4
MODELS = {
    lk.Bernoulli(): "stats.bernoulli.logpmf(data, 0.4)",
    lk.Poisson(): "stats.poisson.logpmf(data, 0.4)",
    lk.Exponential(): "stats.expon.logpdf(data, scale=2.5)",
    lk.NormalMean(): "stats.norm.logpdf(data, 0.4)",
    lk.NormalVariance(): "stats.norm.logpdf(data, 0, 0.4**0.5)",
}


def _sample(model: Any, rng: Generator, size: int) -> Names:
    prior, rival = (model.prior(n0=rng.uniform(2, 9), y0=rng.uniform(0.3, 0.7)) for _ in range(2))
    return {"m": model, "prior": prior, "rival": rival, "data": model.sample(0.5, size, rng)}


def _model_group(model: Any) -> Group:
    statements = {"m.log_likelihood(0.4, data)": f"{MODELS[model]}.sum()"} | alone(
        "m.posterior(prior, data)",
        "m.log_evidence(prior, data)",
        "m.bayes_factor(prior, rival, data)",
        "m.predictive(prior, n=size).cdf(size / 2)",
        "m.sample(0.5, size, rng)",
    )
    return Group(repr(model), "observations", (10, 10**6), partial(_sample, model), statements)


def _regression(rng: Generator, size: int) -> Names:
    table, y0 = rng.normal(size=(size, 5)), rng.normal(size=5)
    line = lk.Regression(table)
    return {
        "table": table,
        "y": rng.normal(size=size),
        "line": line,
        "prior": line.prior(n0=5, y0=y0, variance=lk.InverseGamma(shape=3, scale=8)),
        "priors": lk.RegressionSet(line, (1, 25), y0 - 1, y0 + 1, sigma=1),
    }


def _categories(rng: Generator, size: int) -> Names:
    names = [f"c{j}" for j in range(size)]
    model, theta = lk.Categorical(names), rng.dirichlet(np.ones(size))
    data = model.sample(theta, 10 * size, rng)
    idm = lk.IDM(names, n0=(1, 5), y0_lower=0.1 / size).update(data)
    inputs = {"names": names, "event": names[::2], "data": data, "theta": theta}
    return inputs | {"m": model, "prior": model.flat_prior(), "idm": idm}


def _set_group(model: Any) -> Group:
    statements = alone(
        "post.var()",
        "post.cdf(t)",
        "post.pdf(t)",
        "post.quantile(0.9)",
        "post.prob(a, b)",
        "post.predictive_prob(0.5, 1)",
        "post.prob_greater(other)",
        "post.bounds(lambda d: d.var())",
        "post.attained_by(np.cos)",
        "lk.gamma_minimax_estimate(post, lk.QuadraticLoss())",
        "post.hpd_union()",
        "post.credible_interval()",
    )
    title = f"PriorSet of {model}, with 200 points t"
    return Group(title, "upper n0", (5, 10**6), partial(prior_set, model), statements)


# Finitely many states


def _credal(rng: Generator, size: int) -> Names:
    vertices, centre = rng.dirichlet(np.ones(size), 10 * size), rng.dirichlet(np.ones(size))
    lower, upper = centre.copy(), centre.copy()
    lower[:8], upper[:8] = centre[:8] / 2, np.minimum(1.5 * centre[:8], 1)
    inputs = {"vertices": vertices, "p": centre, "lower": lower, "upper": upper}
    return inputs | {"credal": lk.CredalSet(vertices), "f": rng.random(size)}


def _decision(rng: Generator, size: int) -> Names:
    loss, vertices = rng.random((size, 4)), rng.dirichlet(np.ones(4), 6)
    inputs = {"loss": loss, "p": vertices[0], "test": rng.dirichlet(np.ones(2), 4)}
    return inputs | {"problem": lk.DecisionProblem(loss), "credal": lk.CredalSet(vertices)}


def _path(rng: Generator, size: int) -> Names:
    model, prior = lk.Bernoulli(), lk.Discrete([0.2, 0.5, 0.8], rng.dirichlet(np.ones(3)))
    data = model.sample(0.5, size, rng)
    data[:2] = 0, 1
    logs = lk.log_likelihood_path(model, prior.values, data)
    credal = lk.CredalSet.contamination(prior.probs, 0.1)
    return {"m": model, "prior": prior, "data": data, "logs": logs, "credal": credal}


def _figure(rng: Generator, size: int) -> Names:
    model, k = lk.Bernoulli(), int(rng.binomial(size, 0.7))
    priors, prior = lk.PriorSet(model, n0=(2, 20), y0=(0.2, 0.4)), lk.Beta(*rng.uniform(1, 5, 2))
    x, y = rng.normal(size=(2, size))
    line = lk.Regression(np.vander(x, 2))
    return {
        "m": model,
        "k": k,
        "prior": prior,
        "d": model.posterior(prior, n=size, total=k),
        "priors": priors,
        "post": priors.update(n=size, total=k),
        "idm": lk.IDM(["a", "b", "c"]).update(counts=rng.multinomial(size, [0.2, 0.3, 0.5])),
        "problem": lk.DecisionProblem(rng.random((min(size, 1000), 2))),
        "draws": lk.Draws(x),
        "x": x,
        "y": y,
        "fit": line.posterior(line.prior(n0=1, y0=[0, 0], sigma=1), y),
    }


CALLS = [
    *map(_law_group, LAWS),
    Group(
        "Summaries of one Beta, and of one BetaBinomial",
        "shapes and trials",
        (5, 100_000),
        _summaries,
        {
            "lk.Beta(a, b)": "stats.beta(a, b)",
            "d.mean()": "s.mean()",
            "d.var()": "s.var()",
            "d.std()": "s.std()",
            "d.median()": "s.median()",
            "d.support": "s.support()",
            "d.prob(0.4, 0.6)": "s.cdf(0.6) - s.cdf(0.4)",
            "d.central_interval(0.9)": "s.interval(0.9)",
            "d.expect(np.square)": "s.expect(np.square)",
            "lk.total_variation(d, lk.Beta(a + 1, b))": "recipes.distance(s, stats.beta(a + 1, b))",
            "count.entropy()": "stats.entropy(t.pmf(np.arange(size + 1)))",
        }
        | alone(
            "d.mode()",
            "d.modes()",
            "d.hpd()",
            "d.hpd_interval()",
            "d.to_scipy()",
            "count.hpd()",
            "lk.Transformed(d, 'logit').hpd()",
            "lk.Transformed(d, 'logit').mean()",
            "lk.expected_loss(d, lk.LinearLoss(under=3, over=1), 0.5)",
            "lk.bayes_estimate(d, lk.QuadraticLoss())",
            "lk.bayes_estimate(d, lk.AbsoluteLoss())",
            "lk.bayes_estimate(d, lk.ToleranceLoss(0.001))",
            "lk.Interval(a, a + b).width",
            "lk.Region([(0, a), (a + b, 2 * a + b)]).width",
        ),
    ),
    Group(
        "Mixture of Betas, with 200 points x",
        "components",
        (2, 100),
        _mixture,
        {"d.quantile(0.3)": "recipes.root(lambda t: w @ s.cdf(t) - 0.3, 0, 1)"}
        | alone(
            "lk.Mixture(parts, w)",
            "d.pdf(x)",
            "d.cdf(x)",
            "d.modes()",
            "d.sample(1000, rng)",
            "lk.Bernoulli().posterior(d, n=20, total=7)",
            "lk.Bernoulli().predictive(d, n=20).hpd()",
            "lk.Bernoulli().predictive(d, n=20).sample(1000, rng)",
        ),
    ),
    Group(
        "Draws",
        "draws",
        (1000, 1_000_000),
        _draws,
        {
            "d.quantile(0.3)": "np.quantile(x, 0.3, method='inverted_cdf')",
            "d.var()": "x.var()",
            "lk.DensityRatio(d, 2).mean()": "recipes.raised_means(x, 2)",
        }
        | alone("lk.Draws(x)", "d.hpd_interval()"),
    ),
    Group(
        "Discrete",
        "values",
        (10, 100_000),
        _finite,
        {
            "lk.Discrete(values, probs)": "stats.rv_discrete(values=(values, probs))",
            "d.entropy()": "stats.entropy(probs)",
            "lk.Bernoulli().predictive(d, n=20).pmf(7)": "probs @ stats.binom.pmf(7, 20, values)",
        }
        | alone(
            "d.cdf(0.5)",
            "d.quantile(0.3)",
            "d.hpd()",
            "d.sample(1000, rng)",
            "lk.Bernoulli().posterior(d, data)",
            "lk.maximum_entropy(values, mean=d.mean())",
        ),
    ),
    Group(
        "Dirichlet and DirichletMultinomial",
        "categories",
        (3, 1_000),
        _dirichlet,
        {
            "lk.Dirichlet(alpha)": "stats.dirichlet(alpha)",
            "d.logpdf(x)": "s.logpdf(x)",
            "d.mean()": "s.mean()",
            "d.var()": "s.var()",
            "d.cov()": "s.cov()",
            "d.sample(100, rng)": "s.rvs(100, rng)",
            "c.pmf(k)": "t.pmf(k)",
            "c.var()": "t.var()",
        }
        | alone("d.mode()", "d.marginal([0, 1])", "c.marginal(0)", "c.sample(100, rng)"),
    ),
    *map(_model_group, MODELS),
    Group(
        "What the models share",
        "observations",
        (10, 10**6),
        partial(_sample, lk.Bernoulli()),
        {
            "m.kl_divergence(0.5, 0.2 + data / 2)": (
                "stats.entropy([[0.5], [0.5]], [0.2 + data / 2, 0.8 - data / 2])"
            )
        }
        | alone(
            "m.prior(n0=size, y0=0.3)",
            "m.summarise(data)",
            "m.canonical_parameters(m.prior_from_interval(0.1, 0.4))",
            "lk.Poisson().log_evidence(lk.Gamma(shape=2, rate=4), data, exposure=1 + data)",
            "lk.Exponential().summarise(data, censored=data == 0)",
            "m.log_bayes_factor(prior, rival, data)",
            "m.posterior(lk.ImproperPrior(-0.5), data)",
            "m.jeffreys_prior(), m.flat_prior(), m.haldane_prior()",
            "m.fisher_information(0.2 + data / 2)",
            "m.observation_prob(m.conjugate(2, 0.2 + data / 2), 1, 1)",
            "lk.PriorSet(m, n0=(1, 5), y0=(0, 1)).update(data)",
        ),
    ),
    Group(
        "Regression and RegressionSet, with five coefficients",
        "rows",
        (10, 10**5),
        _regression,
        alone(
            "lk.Regression(table)",
            "line.least_squares(y)",
            "line.posterior(prior, y)",
            "line.log_evidence(prior, y)",
            "prior.marginal(table[0])",
            "prior.predictive(table)",
            "priors.update(y).marginal(table[0])",
            "priors.mean(table)",
        ),
    ),
    Group(
        "Categorical and IDM, with ten observations a category",
        "categories",
        (3, 10_000),
        _categories,
        alone(
            "lk.Categorical(names)",
            "m.posterior(prior, data)",
            "m.log_evidence(prior, data)",
            "m.predictive(prior, n=5)",
            "m.sample(theta, 10 * size, rng)",
            "lk.IDM(names)",
            "idm.update(data)",
            "idm.n1, idm.y1",
            "idm.predictive_prob(event)",
            "idm.marginal(event)",
            "idm.conflict(event)",
            "idm.expect(theta)",
            "lk.gamma_minimax_estimate(lk.IDM(range(size)).update([0, 1, 1]), lk.QuadraticLoss())",
            "idm.merge({'even': event})",
            "idm.merge({'rest': names[2:]}).vertices()",
            "idm.merge({'rest': names[2:]}).outline()",
        ),
    ),
    Group(
        "PriorSet: closed forms",
        "upper n0",
        (5, 10**6),
        partial(prior_set, lk.Bernoulli()),
        alone(
            "post.n1, post.y1",
            "post.conflict()",
            "post.mean()",
            "post.member(2, post.y0.lower)",
            "post.outline()",
            "post.bounding_rectangle()",
            "lk.PriorSet(post.model, post.n0, lambda n0: (0.2, 0.4 + 0.3 / n0)).y1",
            "post.y0_at(2)",
        ),
    ),
    *map(_set_group, MODELS),
    *SEARCHES,
    Group(
        "CredalSet, with ten vertices a state",
        "states",
        (3, 300),
        _credal,
        alone(
            "lk.CredalSet(vertices)",
            "lk.CredalSet.from_intervals(lower, upper)",
            "lk.CredalSet.contamination(p, 0.1)",
            "lk.CredalSet.vacuous(size)",
            "credal.expectation(f)",
            "credal.attained_by(f)",
            "credal.prob([0, 1])",
            "credal.update(f)",
        ),
    ),
    Group(
        "DecisionProblem, with 4 states and 6 vertices",
        "actions",
        (3, 300),
        _decision,
        alone(
            "lk.DecisionProblem(loss)",
            "problem.expected_loss(p)",
            "problem.bayes_risk(p)",
            "problem.bayes_actions(p)",
            "problem.minimax()",
            "problem.randomised_minimax()",
            "problem.admissible()",
            "problem.admissible(randomised=True)",
            "problem.expected_loss_bounds(credal)",
            "problem.gamma_minimax(credal)",
            "problem.randomised_gamma_minimax(credal)",
            "problem.e_admissible(credal)",
            "problem.hurwicz(credal, 0.7)",
            "problem.maximal(credal)",
            "problem.interval_undominated(credal)",
            "problem.e_admissible(lk.IDM(range(4)).update([0, 1, 1]))",
            "problem.with_data(test)",
            "problem.with_data(test).maximal(credal)",
            "problem.bayes_rule(p, test)",
            "problem.value_of_information(p, test)",
        ),
    ),
    Group(
        "Large samples",
        "observations",
        (10, 100_000),
        _path,
        alone(
            "lk.log_likelihood_path(m, prior.values, data)",
            "lk.posterior_path(m, prior, data)",
            "lk.credal_path(credal, logs)",
            "lk.normal_approximation(m, data)",
        ),
    ),
]

PLOTS = [
    Group(
        "General plots, made and rendered",
        "observations",
        (10, 10**6),
        _figure,
        alone(
            "lk.plot.density(d, 0.95)",
            "lk.plot.densities({'prior': prior, 'posterior': d})",
            "lk.plot.prior_to_posterior(m, prior, n=size, total=k)",
            "lk.plot.density_set(post)",
            "lk.plot.cdf_band(post)",
            "lk.plot.parameter_set(post)",
            "lk.plot.width_against_conflict(priors, n=size)",
            "lk.plot.triangle(idm)",
            "lk.plot.intervals({'before': priors.y1, 'after': post.y1})",
            "lk.plot.risk_set(problem, [0.5, 0.5])",
            "lk.plot.density(draws, 0.95)",
            "lk.plot.regression(fit, x, y)",
        ),
    )
]
