"""Ellsberg's urn: four bets, priced by one distribution and by a set."""

import numpy as np

from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Slider
from lecturekit.explore.shared import panels
from lecturekit.plot.geometry import curve, in_triangle, segments
from lecturekit.plot.style import CONTRAST, PRIOR

_BETS = ("I: red", "II: black", "III: red or yellow", "IV: black or yellow")
_PAYS = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 1]])  # for red, black and yellow
_ROWS = np.arange(4)


def ellsberg(guess: int = 30, doubt: int = 0) -> Explorer:
    """Price the four bets on an urn of 30 red balls and 60 that are black or yellow.

    The set holds every urn whose number of black balls is within ``doubt`` of ``guess``.

    >>> lk.explore.ellsberg(doubt=30).at().numbers["II: black"]
    '[0.000, 0.667]'
    """
    guess, doubt = check.whole(guess, "guess"), check.whole(doubt, "doubt")
    urns = {"set": Line(PRIOR, "credal set", width=5), "guess": Dots(CONTRAST, "your guess")}
    bets = {
        "prices": Area(PRIOR),
        "buying": Line(PRIOR, "buying price", width=2.5),
        "fair": Dots(CONTRAST, "fair by your guess"),
    }
    both = [
        panels.triangle(urns, ["red", "black", "yellow"]),
        panels.probability_rows(bets, _BETS, xlabel="price of a bet that pays 1"),
    ]
    controls = [
        Slider("guess", "Your guess at the black balls", 0, 60, 2, guess, color=CONTRAST),
        Slider("doubt", "Give or take", 0, 30, 2, doubt, color=PRIOR),
    ]
    alt = (
        "The possible urns as a segment in a triangle, beside the price ranges of four bets. "
        "As the segment grows, the ranges of bets II and III widen, and I and IV keep one price."
    )
    return Explorer(_frame, controls, both, alt=alt, second_still={"doubt": 20})


def _frame(guess: int, doubt: int) -> Frame:
    check.require(0 <= guess <= 60, guess, "guess", "be from 0 to 60")
    black = max(0, guess - doubt), guess, min(60, guess + doubt)
    urns = np.array([[30, b, 60 - b] for b in black])
    prices = urns @ _PAYS / 90
    buying, selling = prices.min(axis=0), prices.max(axis=0)
    shapes = {
        "set": in_triangle(urns[::2] / 90),
        "guess": in_triangle(urns[1] / 90),
        "prices": panels.row_bars((buying, selling), 0.2),
        "buying": segments(buying, _ROWS - 0.32, buying, _ROWS + 0.32),
        "fair": curve(prices[1], _ROWS),
    }
    first, second, third, fourth = buying
    usual = first > second and fourth > third
    text = (
        f"You would pay {_compare('I', 'II', first - second)}, and "
        f"{_compare('III', 'IV', third - fourth)}. "
        f"That is {'' if usual else 'not '}the usual pattern, I over II and IV over III."
    )
    ranges = zip(_BETS, buying, selling, strict=True)
    return Frame(shapes, text, {bet: f"[{low:.3f}, {high:.3f}]" for bet, low, high in ranges})


def _compare(a: str, b: str, gap: float) -> str:
    if gap == 0:
        return f"the same for {a} as for {b}"
    return f"more for {a} than for {b}" if gap > 0 else f"more for {b} than for {a}"
