"""A water line lowered over a density."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.explore.engine import Area, Choice, Dots, Explorer, Frame, Line, Slider
from lecturekit.explore.shared import panels, words
from lecturekit.formatting import show
from lecturekit.plot import curves, shapes
from lecturekit.plot.geometry import box, curve, segments
from lecturekit.plot.style import CONTRAST, DATA, GREY, INK, POSTERIOR, PRIOR, SKY, THETA

_EXAMPLES = {
    "skewed: Beta(3, 9)": lk.Beta(3, 9),
    "falling: Beta(1, 4)": lk.Beta(1, 4),
    "U-shaped: Beta(½, ½)": lk.Beta(0.5, 0.5),
    "two peaks: a mixture": lk.Mixture([lk.Beta(6, 18), lk.Beta(22, 7)], [0.6, 0.4]),
}


def hpd(posterior: Any = None, level: float = 0.9) -> Explorer:
    """Lower a water line over a density, and compare what stands above it with equal tails.

    Args:
        posterior: A continuous distribution. The default is a menu of four shapes.
        level: The probability to start from.

    >>> lk.explore.hpd(lk.Gamma(shape=4, rate=2), level=0.95).at().numbers["HPD region"]
    '[0.36, 3.97]'
    """
    laws = _EXAMPLES if posterior is None else {repr(posterior): shapes.with_density(posterior)}
    xlim = shapes.view(*laws.values())
    lines = {name: curves.density_curve(d, xlim, 300) for name, d in laws.items()}
    centres = {name: (shapes.modes(d), d.median(), d.mean()) for name, d in laws.items()}
    digits = max(words.decimals(d.central_interval(0.9).width) for d in laws.values())
    top = 1.1 * max(map(curves.height, lines.values()))

    def frame(level: float, shape: str = next(iter(laws))) -> Frame:
        d, (modes, median, mean), line = laws[shape], centres[shape], lines[shape]
        region, central = d.hpd(level), d.central_interval(level)
        ends = np.array([list(piece) for piece in region])
        water, peaks = d.pdf(ends).min(), curve(modes, d.pdf(modes))
        drawn = {
            "water": box(*xlim, 0, water),
            "water line": curve(xlim, water),
            "mass": curves.under(line, region),
            "density": line,
            "region": segments(ends[:, 0], -0.08, ends[:, 1], -0.08),
            "central": curve(list(central), -0.16),
            "mode": peaks[np.isfinite(peaks[:, 1])],
            "median": curve(median, [0, d.pdf(median)]),
            "mean": [(mean, 0)] if xlim[0] <= mean <= xlim[1] else None,
        }
        places = " and ".join(f"{mode:z.{digits}f}" for mode in modes) or "none"
        numbers = {
            "HPD region": f"{region:z.{digits}f}",
            "Equal tails": f"{central:z.{digits}f}",
            "Mode; median; mean": f"{places}; {median:z.{digits}f}; {mean:z.{digits}f}",
        }
        if not len(modes):
            text = f"The density is flat, so every region of probability {level:g} is an HPD region"
            return Frame(drawn, f"{text}. The central one is shown.", numbers)
        pieces = "one interval" if len(region) == 1 else f"{len(region)} pieces"
        text = (
            f"With the water at height {show(water, 3)}, the dry part has probability {level:g}. "
            f"It is {pieces} of length {show(region.width, 3)}{' in all' * (len(region) > 1)}, "
            f"against {show(central.width, 3)} for the equal-tailed interval."
        )
        return Frame(drawn, text, numbers)

    marks = {
        "water": Area(SKY, opacity=0.18),
        "mass": Area(POSTERIOR, opacity=0.3, overflow=True),
        "water line": Line(PRIOR, "water line", width=1.5),
        "density": Line(POSTERIOR),
        "region": Line(POSTERIOR, "HPD region", width=6, overflow=True, relative=True),
        "central": Line(CONTRAST, "equal tails", width=2.5, overflow=True, relative=True),
        "mode": Dots(INK, "mode"),
        "median": Line(INK, "median", width=1.2, style="--"),
        "mean": Dots(DATA, "mean", square=True),
    }
    axis: dict[str, Any] = {"ylim": (-0.22 * top, top), "ylabel": "posterior density"}
    axis["setup"] = lambda ax: ax.axhline(0, color=GREY, linewidth=0.8)
    panel = panels.densities(marks, xlim, top, THETA, **axis)
    probability = Slider("level", "Probability γ", 0.05, 0.99, 0.01, level, color=POSTERIOR)
    menu = [Choice("shape", "Posterior", laws.keys())] if len(laws) > 1 else []
    alt = (
        "A posterior density with a horizontal water line. The values whose density stands "
        "above the line form the HPD region, drawn as a bar over the equal-tailed interval."
    )
    second = {"shape": list(laws)[-1]} if menu else {"level": 0.5}
    return Explorer(frame, [probability, *menu], [panel], alt=alt, second_still=second)
