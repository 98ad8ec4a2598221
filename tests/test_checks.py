import base64
import json
import re
import struct
import zlib
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecturekit as lk
from lecturekit.checks import check, seal

sizes = st.floats(1e-9, 1e9)
signs = st.sampled_from([1, -1])


def status(value, answer, hints=None, **options):
    return check(value, seal(answer, hints, **options)).status


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (2 / 3, [0.67, 0.667, 0.666, 0.6667, Fraction(2, 3), "2/3", "66,7 %"], [0.7, 0.66, 1, 0]),
        (2 / 3, [np.float32(2 / 3), np.array(2 / 3), [2 / 3], Decimal("0.667")], [-2 / 3, 66.7]),
        (0.125, [0.12, 0.13, "1/8"], [0.1, 0.124, 0.1201]),
        (0.018734, [0.019, 0.0187], [0.02, 0.018, 0]),
        (0.9984, [0.998], [1, 0.99]),
        (4.4286, [4.43, 4.429], [4.4, 4, 4.45]),
        (1097.75, [1098, 1097.8], [1100, 1000]),
        (-0.31416, [-0.31, "−0.314"], [0.31, -0.3]),
        (1234, [1234, 1234.0, np.int64(1234)], [1235, 1230, 1234.4]),
        (0.0, [0, -0.0, 1e-16], [1e-4]),
        (np.inf, [float("inf")], [1e300, -np.inf, float("nan")]),
        (True, [True, np.True_, "Yes", "true"], [False, "no", 0]),
        ("Wait", [" wait ", "WAIT"], ["act", 1]),
    ],
)
def test_what_counts_as_right(answer, right, wrong):
    assert [status(value, answer) for value in right] == ["right"] * len(right)
    assert [status(value, answer) for value in wrong] == ["wrong"] * len(wrong)


def test_near_certainty_is_not_certainty():
    assert status(1, 0.9996) == "wrong"
    assert status(0.9996, 0.9996) == "right"
    assert status(0.9999999999999999, 1.0) == "right"


@given(sizes, signs, st.floats(-0.00099, 0.00099))
def test_a_tenth_of_a_per_cent_is_close_enough(size, sign, error):
    value = sign * size * (1 + error)
    assert value == 1 or status(value, sign * size) == "right"


@given(sizes, st.floats(0.06, 0.9), signs)
def test_six_per_cent_is_not(size, error, sign):
    assert status(size * (1 + sign * error), size) == "wrong"


def test_tolerance():
    assert status(0.52, 0.5, rtol=0.05) == "right"
    assert status(0.54, 0.5, rtol=0.05) == "wrong"
    assert status(0.516276, 0.5162755, rtol=1e-5) == "right"
    assert status(0.516, 0.5162755, rtol=1e-5) == "wrong"


def test_intervals_and_pairs_are_interchangeable():
    interval = lk.Interval(1 / 8, 3 / 7)
    for value in [interval, (0.125, 0.43), np.array([1 / 8, 3 / 7]), pd.Series(["1/8", "3/7"])]:
        assert status(value, interval) == status(value, (1 / 8, 3 / 7)) == "right"
    assert status((3 / 7, 1 / 8), interval) == "wrong"
    assert "2 values" in check(1 / 8, seal(interval)).message


@pytest.mark.parametrize(
    ("value", "answer", "words"),
    [
        ((0, 25), 0.25, "not a comma"),
        ((0, 125, 0, 375), (0.125, 0.375), "not a comma"),
        ("[0.125, 0.375]", (0.125, 0.375), "Quotes"),
        ("1 - 0.75", 0.25, "a single number. Quotes"),
        ((0.375, 0.125), (0.125, 0.375), "order"),
        (31.25, 0.3125, "percentage"),
        (float("nan"), 0.25, "NaN"),
        (0.3, 0.3125, "more digits"),
        (1, True, "True or False"),
        (0, "wait", "a name"),
        ((15, 1080), lk.Gamma(shape=15, rate=1080), "is a distribution"),
        (lk.Beta(1, 3), (1, 2, 3), "3 values"),
    ],
)
def test_a_slip_is_named(value, answer, words):
    verdict = check(value, seal(answer))
    assert not verdict
    assert words in verdict.message


@pytest.mark.parametrize(
    ("value", "answer", "rounded"),
    [
        (1 / 16, 0.3125, False),
        (0.25, 0.3125, False),
        (1, 0.3125, False),
        (3, 4, False),
        ((0.1, 0.5), (0.125, 0.375), False),
        ((0.1, 0.375), (0.125, 0.375), True),
        (1100, 1097.75, True),
        (1, 0.9996, True),
        (-0.3, -0.3125, True),
        (lk.Beta(4.4, 2), lk.Beta(4.4286, 2), True),
    ],
)
def test_more_digits_are_asked_for_only_where_they_would_help(value, answer, rounded):
    verdict = check(value, seal(answer))
    assert not verdict
    assert ("more digits" in verdict.message) == rounded


def test_the_patterns_for_a_distribution_run():
    message = check((4, 2), seal(lk.Gamma(shape=4, rate=2))).message
    patterns = [eval(pattern) for pattern in re.findall(r"lk\.\w+\(.*?\)", message)]
    assert [type(pattern) for pattern in patterns] == [lk.Beta, lk.Gamma]


def test_labels_alone_do_not_make_a_dict_or_a_table_right():
    neither = {"wheat": False, "millet": False}
    for value in (neither, pd.Series(neither), pd.DataFrame([neither]), neither.items()):
        assert status(value, {"wheat", "millet"}) == "wrong"
    assert status(neither.keys(), {"wheat", "millet"}) == "right"
    assert status(neither, neither, ordered=False) == "right"
    assert status(neither | {"wheat": True}, neither, ordered=False) == "wrong"


def test_a_set_is_no_ranking_and_a_pair_no_decimal():
    assert status({"act", "wait"}, ["act", "wait"], ordered=True) == "wrong"
    assert status("0, 25", 0.25) == "wrong"


def test_a_wrong_choice_learns_nothing_about_the_right_one():
    for value, answer in [
        (False, True),
        ("act", "wait"),
        (lk.Beta(4, 2), lk.Normal(mu=4, sigma=2)),
    ]:
        assert check(value, seal(answer)).message == "✗ Not right."


def test_a_table_is_read_by_its_values():
    assert status(pd.DataFrame({"p": [0.2, 0.8]}), (0.2, 0.8)) == "right"


def test_distributions_need_the_same_family_and_parameters():
    answer = lk.Gamma(shape=4, rate=2)
    hints = {"A rate, not a scale.": lk.Gamma(shape=4, rate=1 / 2)}
    assert status(lk.Gamma(shape=4.0, rate=2.0), answer, hints) == "right"
    assert status(lk.Gamma(shape=4, rate=0.5), answer, hints) == "hint"
    assert status(lk.InverseGamma(shape=4, scale=2), answer, hints) == "wrong"


def test_sets_of_labels():
    answer = {"wait", "act"}
    for value in (["act", "wait"], ("Wait", "act", "act"), np.array(["wait", "act"])):
        assert status(value, answer) == "right"
    for value in (["act"], [], ["act", "wait", "test"], "act"):
        assert check(value, seal(answer)).message == "✗ Not right."
    assert status("act", {"act"}) == status([], set()) == "right"


def test_rules_keep_their_inner_order():
    answer = [("go", "stop"), ("go", "go")]
    assert status(answer[::-1], answer, ordered=False) == "right"
    assert status([("stop", "go"), ("go", "go")], answer, ordered=False) == "wrong"
    assert status(answer[::-1], answer, ordered=True) == "wrong"


@pytest.mark.parametrize("blank", [..., None, "", (..., ...), [0.2, ...], {...}])
def test_no_answer(blank):
    verdict = check(blank, seal((0.2, 0.4)))
    assert verdict.status == "unanswered"
    assert not verdict


def test_hints():
    key = seal(0.4, {"Forgot the prior?": 1 / 3, "Upside down.": 2.5})
    assert check(0.33, key).message.endswith("Forgot the prior?")
    assert check(2.5, key).message.endswith("Upside down.")
    assert check(0.9, key).status == "wrong"
    assert not check(2.5, key)


def test_a_mistake_is_not_passed_as_a_rounding():
    assert status(0.5, 0.503, {"That is the prior.": 0.5}) == "hint"


def test_a_mistake_that_gives_the_right_number_is_right():
    assert status(0.5, 0.5, {"That is the prior.": 0.5}) == "right"


@pytest.mark.parametrize("value", [object(), len, 1j, 10**400, {"a": object()}, lk.Draws([1, 2])])
def test_odd_values_are_wrong_and_raise_nothing(value):
    assert status(value, 0.5) == "wrong"


def test_the_key_does_not_hold_the_answer():
    key = seal((0.734521, "Launch"), {"Try again.": (0.265479, "Scrub")}, salt="0.734521")
    opened = key.encode() + zlib.decompress(base64.b64decode(key))
    for trace in (b"7345", b"0.73", b"2654", b"aunch", b"crub", struct.pack("d", 0.734521)):
        assert trace not in opened
    assert "Try" not in key


@pytest.mark.parametrize("answer", [..., float("nan"), 1e-17, ["wait", "act"]])
def test_answers_that_cannot_be_checked_are_refused(answer):
    with pytest.raises(ValueError, match=r"answer|order"):
        seal(answer)


def test_a_damaged_key_says_so():
    with pytest.raises(ValueError, match="altered"):
        check(0.5, seal(0.5)[:-9])


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_keys_of_earlier_releases_open(release):
    """That release sealed them. A law's key rests on its class's name and parameters."""
    keys = json.loads(Path(__file__).with_name("released_keys.json").read_text())[release]
    assert [answer for answer, key in keys.items() if not check(eval(answer), key)] == []
    assert not any(check(0.123, key) for key in keys.values())
