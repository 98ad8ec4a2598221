"""Settings for the tests, and for the examples in the package's docstrings."""

import os

import numpy as np
import pytest
from hypothesis import settings

import lecturekit as lk
from coursebuild.patches import draw_no_local_constants

os.environ["MPLBACKEND"] = "agg"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
draw_no_local_constants()


@pytest.fixture(autouse=True)
def close_figures():
    yield
    import matplotlib.pyplot as plt  # after the backend is chosen

    plt.close("all")


@pytest.fixture(autouse=True, scope="session")
def names_in_examples(doctest_namespace):
    doctest_namespace.update(lk=lk, np=np)
