"""The calls that integrate or search, each beside its recipe in plain SciPy."""

import math

import numpy as np
from numpy.random import Generator
from scipy import stats

import lecturekit as lk

from . import recipes
from .group import Group, Names, alone


def prior_set(model: lk.ConjugateModel, rng: Generator, size: int) -> Names:
    def draw() -> lk.PriorSet:
        guess = rng.uniform(0.2, 0.5)
        priors = lk.PriorSet(model, n0=(1, size), y0=(guess, guess + 0.2))
        return priors.update(model.sample(rng.uniform(0.4, 0.8), 20, rng))

    post = draw()
    a, b = post.mean()
    return {"post": post, "other": draw(), "a": a, "b": b, "t": np.linspace(a / 2, 1.5 * b, 200)}


def _searched_set(rng: Generator, size: int) -> Names:
    names, waves = prior_set(lk.Bernoulli(), rng, size), rng.uniform(1, 9)
    return names | {
        "box": recipes.Box(names["post"]),
        "f": lambda theta: np.sin(waves * theta),
        "loss": lambda action, theta: np.exp(waves * (action - theta)) - waves * (action - theta),
    }


def _guesses(rng: Generator, size: int) -> Names:
    losses = [lambda theta, a=guess: (theta - a) ** 2 for guess in rng.random(size)]
    post = lk.PriorSet(lk.Bernoulli(), n0=(2, 20), y0=(0.1, 0.9)).update(n=10, total=3)
    problem, box = lk.DecisionProblem(dict(enumerate(losses))), recipes.Box(post)
    return {"problem": problem, "post": post, "box": box, "losses": losses, "s": stats.beta(3, 9)}


def _own_losses(rng: Generator, size: int) -> Names:
    d, c = lk.Beta(*size * rng.uniform(1, 2, 2)), rng.uniform(1, 9)
    return {
        "d": d,
        "s": d.to_scipy(),
        "linex": lambda action, theta: np.exp(c * (action - theta)) - c * (action - theta),
        "single": lambda action, theta: math.exp(c * (action - theta)) - c * (action - theta),
        "kinked": lambda action, theta: abs(action - theta) ** 1.5,
    }


def _any_prior(rng: Generator, size: int) -> Names:
    model, prior = lk.NormalMean(), stats.t(3, rng.uniform(-1, 1))
    totals = {"n": size, "total": size * rng.uniform(-2, 2)}
    d, s = model.posterior(prior, **totals), recipes.Posterior(prior, size, totals["total"])
    return {"m": model, "prior": prior, "totals": totals, "d": d, "s": s}


def _neighbourhoods(rng: Generator, size: int) -> Names:
    model, centre = lk.NormalMean(), lk.Normal(mu=rng.uniform(-1, 1), sigma=2)
    total = size * rng.uniform(-2, 2)
    recipe = recipes.Contamination(centre.to_scipy(), size, total)
    return {
        "ratio": model.posterior(lk.DensityRatio(centre, 2), n=size, total=total),
        "mixed": model.posterior(lk.Contaminated(centre, 0.1), n=size, total=total),
        "recipe": recipe,
        "s": recipe.centre,
    }


def _mixture(rng: Generator, size: int) -> Names:
    shapes, weights = rng.uniform(5, 80, (size, 2)), rng.dirichlet(np.ones(size))
    d = lk.Mixture([lk.Beta(a, b) for a, b in shapes], weights)
    return {"d": d, "s": stats.beta(*shapes.T), "w": weights}


SEARCHES = [
    Group(
        "PriorSet of Bernoulli(), against L-BFGS-B",
        "upper n0",
        (5, 10_000),
        _searched_set,
        {
            "post.cdf(a)": "box.bounds(lambda s: s.cdf(a))",
            "post.pdf(a)": "box.bounds(lambda s: s.pdf(a))",
            "post.quantile(0.9)": "box.bounds(lambda s: s.ppf(0.9))",
            "post.prob(a, b)": "box.bounds(lambda s: s.cdf(b) - s.cdf(a))",
            "post.var()": "box.var()",
            "post.predictive_prob(1, 1)": "box.bounds(lambda s: s.mean())",
            "post.prob_greater(other)": "box.prob_greater(recipes.Box(other))",
            "post.credible_interval()": "box.credible_interval()",
            "post.bounds(lambda d: d.var())": "box.bounds(lambda s: s.var())",
            "post.bounds(lambda d: d.expect(f))": "box.bounds(lambda s: s.expect(f))",
            "post.expect(f)": "box.bounds(lambda s: s.expect(f))",
            "[m.posterior.expect(f) for m in post.attained_by(f)]": (
                "box.bounds(lambda s: s.expect(f))"
            ),
            "lk.expected_loss(post, loss, a)": "box.bounds(lambda s: risk(s, loss, a))",
            "lk.bayes_estimate(post, loss)": (
                "box.bounds(lambda s: best(lambda x: risk(s, loss, x)))"
            ),
            "lk.gamma_minimax_estimate(post, loss)": (
                "best(lambda x: box.extreme(lambda s: risk(s, loss, x), 1))"
            ),
        },
        rtol=2e-2,  # a local optimiser may settle on the wrong corner
    ),
    Group(
        "DecisionProblem with losses as functions, against 3 × 3 members of a Bernoulli set",
        "actions",
        (3, 30),
        _guesses,
        {
            "problem.bayes_actions(lk.Beta(3, 9))": "[np.argmin([s.expect(f) for f in losses])]",
            "problem.gamma_minimax(post)": "[box.risks(losses).max(axis=1).argmin()]",
            "problem.randomised_gamma_minimax(post).value": "recipes.game_value(box.risks(losses))",
            "problem.maximal(post)": "recipes.maximal(box.risks(losses))",
            "problem.e_admissible(post)": "recipes.e_admissible(box.risks(losses))",
        },
    ),
    Group(
        "Estimates of a Beta under losses of your own",
        "shapes",
        (5, 500),
        _own_losses,
        {
            f"lk.bayes_estimate(d, {loss})": f"best(lambda x: risk(s, {loss}, x))"
            for loss in ("linex", "single", "kinked")
        },
        rtol=1e-4,
    ),
    Group(
        "A t prior for a normal mean",
        "observations",
        (1, 1_000_000),
        _any_prior,
        {
            "m.posterior(prior, **totals).mean()": (
                "recipes.Posterior(prior, **totals).expect(lambda theta: theta)"
            ),
            "d.hpd_interval()": "s.hpd()",
            "m.predictive(d).cdf(0.5)": "s.predictive_cdf(0.5)",
            "m.predictive(d).quantile(0.3)": "s.predictive_quantile(0.3)",
        }
        | alone("d.quantile(0.3)", "d.hpd()", "d.sample(1000, rng)"),
        rtol=1e-6,
    ),
    Group(
        "Neighbourhoods of a normal prior",
        "observations",
        (1, 1_000_000),
        _neighbourhoods,
        {
            "ratio.mean()": "recipes.density_ratio_mean(s)",
            "lk.gamma_minimax_estimate(ratio, lk.QuadraticLoss())": (
                "recipes.density_ratio_minimax(s)"
            ),
            "mixed.mean()": "recipe.mean()",
            "mixed.credible_interval()": "recipe.credible_interval()",
        }
        | alone("ratio.credible_interval()", "mixed.prob(0, 1)", "mixed.expect(np.cos)"),
        rtol=1e-3,
    ),
    Group(
        "The HPD region of a mixture of Betas",
        "components",
        (2, 100),
        _mixture,
        {"d.hpd().width": "recipes.mixture_hpd_width(s, w)"},
    ),
]
