import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure

from coursebuild.kernel.extension import inline
from coursebuild.values import is_drawing


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("it's a\\b", "it's a\\b"),
        (np.float64(0.25), "0.25"),
        (np.True_, "True"),
        (-2 / 3, "−0.6667"),
    ],
)
def test_values_read_plainly_in_a_sentence(value, text):
    assert repr(inline(value)) == text


def test_only_what_plotting_returns_is_kept_off_the_page():
    figure, axes = plt.subplots(2)
    returned = [figure, axes, axes[0], (figure, axes), axes[0].plot([1]), axes[0].hist([1])]
    assert all(map(is_drawing, returned))
    assert not any(map(is_drawing, [Figure(), [], np.arange(3), np.array(1.0), "Axes", (1, 2)]))
    plt.close(figure)
