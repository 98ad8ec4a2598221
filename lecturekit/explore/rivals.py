"""Single robust priors beside a set of priors, as the sample mean leaves the prior guess."""

from functools import cache

from matplotlib.axes import Axes

from lecturekit.distributions import Mixture, StudentT
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Panel, Slider, Steps
from lecturekit.explore.shared import panels, sets
from lecturekit.intervals import Interval
from lecturekit.models import NormalMean
from lecturekit.plot import curves, geometry, style

_SIZE, _XLIM = 10, (2.4, 9)
_COLORS = {
    "rigid": style.PRIOR,
    "no prior": style.DATA,
    "mixture": style.CONTRAST,
    "t prior": style.INK,
    "set": style.POSTERIOR,
}
_ROWS = {name: row for row, name in enumerate(_COLORS)}


def rivals(mean: float = 3.5, doubt: float = 0.2) -> Explorer:
    """Five answers to ten readings with σ = 1, when the records say 3.5 and are worth 25.

    The mixture gives the weight ``doubt`` to a part of strength 1. The t prior has 3 degrees of
    freedom and scale 0.2. The set has y0 in [3, 4] and n0 in [1, 25], and shows its HPD union.

    >>> numbers = lk.explore.rivals().at(mean=8).numbers
    >>> numbers["Mixture"], numbers["t prior"], numbers["Set"]
    ('7.59', '7.91', '[4.43, 7.64]')
    """
    model = NormalMean(sigma=1)
    rigid, weak = (model.prior(n0=n0, y0=3.5) for n0 in (25, 1))
    heavy, priors = StudentT(df=3, mu=3.5, sigma=0.2), sets.given_or_example(None, (1, 25))

    def bar(name: str, ends: Interval, half: float = 0.1) -> geometry.Vertices:
        return geometry.box(ends.lower, ends.upper, _ROWS[name] - half, _ROWS[name] + half)

    @cache
    def without_mixture(mean: float) -> tuple[dict[str, geometry.Vertices], list[float], Interval]:
        laws = {
            name: model.posterior(prior, n=_SIZE, total=_SIZE * mean)
            for name, prior in {
                "rigid": rigid,
                "no prior": model.flat_prior(),
                "t prior": heavy,
            }.items()
        }
        after = sets.after_mean(priors, _SIZE, mean)
        shapes = {name: bar(name, d.central_interval(0.95)) for name, d in laws.items()}
        shapes |= {f"{name} density": curves.density_curve(d, _XLIM) for name, d in laws.items()}
        shapes["set"] = bar("set", after.hpd_union(0.95))
        shapes["set means"] = bar("set", after.y1, half=0.22)
        return shapes, [d.mean() for d in laws.values()], after.y1

    def frame(mean: float, doubt: float) -> Frame:
        shapes, (stiff, flat, tailed), y1 = without_mixture(mean)
        mixture = Mixture([rigid, weak], [1 - doubt, doubt])
        mixed = model.posterior(mixture, n=_SIZE, total=_SIZE * mean)
        shapes = shapes | {
            "mixture": bar("mixture", mixed.central_interval(0.95)),
            "mixture density": curves.density_curve(mixed, _XLIM),
            "means": geometry.curve([stiff, flat, mixed.mean(), tailed], range(4)),
        }
        weight = mixed.weights[1]
        text = (
            f"The weight of the mixture's weak part has gone from {doubt:g} to {weight:.2f}. "
            f"The set's estimates are up to {y1.width:.2f} apart."
        )
        estimates = {"Rigid": stiff, "Mixture": mixed.mean(), "t prior": tailed, "Set": y1}
        return Frame(shapes, text, {name: f"{value:.2f}" for name, value in estimates.items()})

    def setup(ax: Axes) -> None:
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        ax.axvline(3.5, color=style.GREY, linewidth=1, linestyle=":", label="the records' value")

    bars = {name: Area(color, edge=1.2) for name, color in _COLORS.items()}
    means = {
        "set means": Area(style.POSTERIOR, opacity=0.9),
        "means": Dots(style.INK, "estimate", size=6),
    }
    intervals = Panel(
        bars | means,
        xlim=_XLIM,
        ylim=(4.5, -0.5),
        xlabel=r"95% interval for $\mu$",
        yticks=dict(enumerate(_ROWS)),
        setup=setup,
    )
    dashes = {"rigid": "--", "no prior": ":", "mixture": "-", "t prior": "-."}
    lines = {f"{k} density": Line(_COLORS[k], k, width=1.6, style=s) for k, s in dashes.items()}
    controls = [
        Slider("mean", "Sample mean", 3.5, 8, 0.1, mean, color=style.DATA),
        Steps(
            "doubt", "Prior weight of the weak part", [0.01, 0.2, 0.5], doubt, color=style.CONTRAST
        ),
    ]
    return Explorer(
        frame,
        controls,
        [intervals, panels.densities(lines, _XLIM, 2.5, r"$\mu$", ylabel="posterior density")],
        alt="Five intervals and four posterior densities. As the sample mean rises, the mixture "
        "and the t prior widen and then follow it, the rigid prior lags, and the set stretches.",
        second_still={"mean": 6.5},
    )
