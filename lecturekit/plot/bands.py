"""Data and bands of bounds along an axis, such as time or the prior strength."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import ConciseDateFormatter
from numpy.typing import ArrayLike

from lecturekit import labels
from lecturekit import validation as check
from lecturekit.formatting import show
from lecturekit.intervals import Interval
from lecturekit.plot import geometry, style


@style.styled()
def series(
    times: ArrayLike,
    data: ArrayLike,
    *,
    split: Any = None,
    xlabel: str = "time",
    ylabel: str = "observation",
    ax: Axes | None = None,
) -> Axes:
    """Draw observations in their order, with the mean before ``split`` and the mean from it on.

    ``times`` are numbers or dates, and ``split`` is of the same kind, such as ``"2024-03-01"``.

    >>> years, flow = [1897, 1898, 1899, 1900], [10, 11, 7, 8]
    >>> ax = lk.plot.series(years, flow, split=1899)
    """
    dated = np.asarray(times).dtype.kind == "M"
    times = np.asarray(times) if dated else check.vector(times, "times")
    data = labels.observations(data, "data")
    check.same_shape(times=times, data=data)
    if not data.size:
        raise ValueError("there are no observations to draw")
    ax = style.axes(ax, height=2.8)
    ax.plot(times, data, "o-", color=style.DATA, linewidth=0.6, markersize=3.5)
    early = times < (times.min() if split is None else np.array(split, times.dtype))
    for part, color, dashes in [(early, style.PRIOR, "--"), (~early, style.INK, ":")]:
        if part.any():
            mean = data[part].mean()
            first, last = times[part].min(), times[part].max()
            ax.plot([first, last], [mean, mean], c=color, ls=dashes, label=f"mean {show(mean, 4)}")
    if dated:
        ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.get_major_locator()))
    else:
        ax.locator_params(axis="x", integer=True)
    return style.finish(ax, xlabel=xlabel, ylabel=ylabel)


@style.styled()
def bounds_along(
    x: ArrayLike,
    bounds: Interval | Callable[[Any], Interval],
    single: ArrayLike | Callable[[Any], Interval | float] | None = None,
    *,
    label: str = "set of priors",
    single_label: str = "single prior",
    color: str = style.POSTERIOR,
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw bounds as a band over x, and a ``single`` prior's answer as a line.

    Each is a function of one x, or its values: an `Interval` with arrays as ends, and an array.
    An infinite bound leaves the picture.

    >>> priors = lk.PriorSet(lk.Exponential(), n0=2, y0=(10, 30))
    >>> post, hours = priors.update([12, 31, 7]), range(60)
    >>> ax = lk.plot.bounds_along(
    ...     hours, post.predictive_prob(hours, float("inf")),
    ...     xlabel="hours", ylabel="chance of survival",
    ... )
    """
    count = len(check.vector(x, "x"))
    if count < 2:
        raise ValueError("x must list at least two places, such as range(1, 11)")
    places = np.asarray(x).tolist()  # whole numbers stay whole, so they can index data
    ends = np.transpose([tuple(bounds(t)) for t in places]) if callable(bounds) else bounds
    lower, upper = (check.one_each(end, "bounds", count, "x", finite=False) for end in ends)
    order = np.argsort(places, kind="stable")
    band = geometry.band(*(np.take(values, order) for values in (places, lower, upper)))
    finite = band[np.isfinite(band[:, 1])]
    band[:, 1] = band[:, 1].clip(*np.array([-1e3, 1e3]) * abs(finite[:, 1]).max(initial=1))
    ax = style.axes(ax, title)
    style.fill(ax, band, color, linewidth=1.4, label=style.text(label))
    ax.update_datalim([*finite, *geometry.curve(places, finite[0, 1] if len(finite) else 0)])
    if single is not None:
        values = [_one_number(single(t)) for t in places] if callable(single) else single
        line = check.one_each(values, "single", count, "x", finite=False)[order]
        ax.plot(band[:count, 0], line, "--", color=style.CONTRAST, label=style.text(single_label))
    ax.margins(x=0, y=0.03)
    return style.finish(ax, xlabel=xlabel or ax.get_xlabel(), ylabel=ylabel or ax.get_ylabel())


def _one_number(answer: Interval | float) -> float:
    if not isinstance(answer, Interval):
        return answer
    if not np.isclose(answer.lower, answer.upper, rtol=1e-6):
        raise ValueError(f"single must give one prior's answer, but gave the interval {answer}")
    return float(answer.lower)
