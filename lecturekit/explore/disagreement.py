"""Prior-data conflict at first sight: one panel, and no symbol."""

from matplotlib.axes import Axes

from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Panel, Slider
from lecturekit.explore.shared import panels, sets
from lecturekit.plot.style import CONTRAST, DATA, GREY, POSTERIOR, PRIOR, fill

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
    expected = both[0].y0

    def frame(average: float) -> Frame:
        fixed, varying = (sets.after_mean(priors, 10, average).y1 for priors in both)
        bars = {
            "fixed": panels.row_bars(fixed, 0.15, 2),
            "varying": panels.row_bars(varying, 0.15, 3),
        }
        text = "The measurements agree with you, and both ranges of estimates are narrow."
        if average not in expected:
            text = (
                "The measurements disagree with you. With a fixed weight the range is as narrow "
                f"as ever. With a varying weight it has widened to {varying.width:.2f}."
            )
        ranges = {"With a fixed weight": fixed, "With a varying weight": varying}
        numbers = {name: f"{low:.2f} to {high:.2f}" for name, (low, high) in ranges.items()}
        return Frame(bars | {"average": [(average, 1)]}, text, numbers)

    def setup(ax: Axes) -> None:
        ax.spines["left"].set_visible(False)
        ax.set(xlabel="value of the quantity", yticks=[])
        ax.hlines(range(4), 0, 8, color=GREY, linewidth=0.5, alpha=0.5, zorder=0)
        fill(ax, panels.row_bars(expected, 0.15), PRIOR, linewidth=1.4)
        for row, words in enumerate(_ROWS):
            ax.text(0, row - 0.25, words, va="bottom")

    marks = {
        "average": Dots(DATA, size=11),
        "fixed": Area(CONTRAST, edge=1.4, hatch="/////"),
        "varying": Area(POSTERIOR, edge=1.4, opacity=0.4),
    }
    panel = Panel(marks, (-0.2, 8.2), (3.4, -0.6), setup=setup, size=(4.4, 2.5))
    slider = Slider("average", "Average of your ten measurements", 0, 8, 0.1, average, color=DATA)
    alt = (
        "Your expectation, the measured average and two ranges of estimates along one axis. "
        "As the average leaves your expectation, one range slides along and the other widens."
    )
    return Explorer(frame, [slider], [panel], alt=alt, second_still={"average": 8})
