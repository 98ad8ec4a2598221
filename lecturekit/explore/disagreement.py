"""Prior-data conflict at first sight: one panel, and no symbol."""

from matplotlib.axes import Axes

from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Panel, Slider
from lecturekit.explore.shared import sets
from lecturekit.plot import geometry, style

_ROWS = (
    "What you expected",
    "What you measured",
    "Estimates if the weight of your guess is fixed",
    "Estimates if that weight may vary",
)


def disagreement(average: float = 4) -> Explorer:
    """You expect 3 to 4, and ten measurements have some average. Which answer notices a clash?

    This is the example of `conflict` in plain words. The guess is worth 5 measurements in one
    set of priors, and 1 to 25 in the other.

    >>> lk.explore.disagreement().at(average=8).numbers
    {'With a fixed weight': '6.33 to 6.67', 'With a varying weight': '4.43 to 7.64'}
    """
    both = [sets.given_or_example(None, n0) for n0 in (5, (1, 25))]

    def frame(average: float) -> Frame:
        fixed, varying = (sets.after_mean(priors, 10, average).y1 for priors in both)
        shapes = {
            "average": [(average, 1)],
            "fixed": geometry.box(fixed.lower, fixed.upper, 1.85, 2.15),
            "varying": geometry.box(varying.lower, varying.upper, 2.85, 3.15),
        }
        text = "The measurements agree with you, and both ranges of estimates are narrow."
        if average not in both[0].y0:
            text = (
                "The measurements disagree with you. With a fixed weight the range is as narrow "
                f"as ever. With a varying weight it has widened to {varying.width:.2f}."
            )
        ranges = {"With a fixed weight": fixed, "With a varying weight": varying}
        return Frame(shapes, text, {k: f"{a:.2f} to {b:.2f}" for k, (a, b) in ranges.items()})

    def setup(ax: Axes) -> None:
        ax.spines["left"].set_visible(False)
        ax.hlines(range(4), 0, 8, color=style.GREY, linewidth=0.5, alpha=0.5, zorder=0)
        style.fill(ax, geometry.box(3, 4, -0.15, 0.15), style.PRIOR, linewidth=1.4)
        for row, words in enumerate(_ROWS):
            ax.text(0, row - 0.25, words, va="bottom")

    marks = {
        "average": Dots(style.DATA, size=11),
        "fixed": Area(style.CONTRAST, edge=1.4, hatch="/////"),
        "varying": Area(style.POSTERIOR, edge=1.4, opacity=0.4),
    }
    panel = Panel(
        marks,
        xlim=(-0.2, 8.2),
        ylim=(3.4, -0.6),
        xlabel="value of the quantity",
        yticks=[],
        setup=setup,
        size=(4.4, 2.5),
    )
    label = "Average of your ten measurements"
    return Explorer(
        frame,
        [Slider("average", label, 0, 8, 0.1, average, color=style.DATA)],
        [panel],
        alt="Your expectation, the measured average and two ranges of estimates along one axis. "
        "As the average leaves your expectation, one range slides along and the other widens.",
        second_still={"average": 8},
    )
