"""Ellsberg's urn: four bets, priced by one distribution and by a set."""

import numpy as np

from lecturekit import validation as check
from lecturekit.explore.engine import Area, Dots, Explorer, Frame, Line, Slider
from lecturekit.explore.shared import panels
from lecturekit.imprecise import CredalSet
from lecturekit.plot import geometry, style

_RED, _OTHERS = 30, 60
_BETS = {
    "I: red": [0],
    "II: black": [1],
    "III: red or yellow": [0, 2],
    "IV: black or yellow": [1, 2],
}
_ROWS = np.arange(4)


def ellsberg(guess: int = 30, doubt: int = 0) -> Explorer:
    """Price the four bets on an urn of 30 red balls and 60 that are black or yellow.

    The set holds every urn whose number of black balls is within ``doubt`` of ``guess``.

    >>> lk.explore.ellsberg(doubt=30).at().numbers["II: black"]
    '[0.000, 0.667]'
    """
    guess, doubt = check.whole(guess, "guess"), check.whole(doubt, "doubt")
    check.require(guess <= _OTHERS, guess, "guess", f"be at most {_OTHERS}")

    def frame(guess: int, doubt: int) -> Frame:
        ends = max(0, guess - doubt), min(_OTHERS, guess + doubt)
        credal, single = _urns(*ends), _urns(guess)
        prices = {bet: credal.prob(event) for bet, event in _BETS.items()}
        buying, selling = np.transpose([tuple(price) for price in prices.values()])
        marks = {
            "set": geometry.in_triangle(credal.vertices),
            "guess": geometry.in_triangle(single.vertices),
            "prices": panels.row_bars((buying, selling), 0.2),
            "buying": geometry.segments(buying, _ROWS - 0.32, buying, _ROWS + 0.32),
            "fair": geometry.curve([single.prob(event).lower for event in _BETS.values()], _ROWS),
        }
        return Frame(marks, _verdict(*buying), {bet: f"{p:.3f}" for bet, p in prices.items()})

    urns = {
        "set": Line(style.PRIOR, "credal set", width=5),
        "guess": Dots(style.CONTRAST, "your guess"),
    }
    bets = {
        "prices": Area(style.PRIOR),
        "buying": Line(style.PRIOR, "buying price", width=2.5),
        "fair": Dots(style.CONTRAST, "fair by your guess"),
    }
    both = [
        panels.triangle(urns, ["red", "black", "yellow"]),
        panels.probability_rows(bets, [*_BETS], xlabel="price of a bet that pays 1"),
    ]
    controls = [
        Slider(
            "guess", "Your guess at the black balls", 0, _OTHERS, 2, guess, color=style.CONTRAST
        ),
        Slider("doubt", "Give or take", 0, _OTHERS // 2, 2, doubt, color=style.PRIOR),
    ]
    alt = (
        "The possible urns as a segment in a triangle, beside the price ranges of four bets. "
        "As the segment grows, the ranges of bets II and III widen, and I and IV keep one price."
    )
    return Explorer(frame, controls, both, alt=alt, second_still={"doubt": 20})


def _urns(*black: int) -> CredalSet:
    return CredalSet(np.array([[_RED, b, _OTHERS - b] for b in black]) / (_RED + _OTHERS))


def _verdict(first: float, second: float, third: float, fourth: float) -> str:
    def compare(a: str, b: str, gap: float) -> str:
        if abs(gap) < 1e-12:
            return f"the same for {a} as for {b}"
        return f"more for {a} than for {b}" if gap > 0 else f"more for {b} than for {a}"

    usual = min(first - second, fourth - third) > 1e-12
    return (
        f"You would pay {compare('I', 'II', first - second)}, and "
        f"{compare('III', 'IV', third - fourth)}. "
        f"That is {'' if usual else 'not '}the usual pattern, I over II and IV over III."
    )
