"""Self-checks for the exercise notebooks.

`seal` turns an answer, and the typical mistakes beside it, into a key that holds only salted
hashes of them. `check` hashes a student's value in the same way and looks it up. Nobody can read
the answer from a key, but a loop over candidates finds it, so graded problems get no check.
"""

import base64
import contextlib
import hashlib
import inspect
import json
import math
import numbers
import zlib
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Literal

import numpy as np

__all__ = ["Verdict", "check", "seal"]

Entry = float | str
Status = Literal["right", "wrong", "hint", "unanswered"]

RTOL = 1e-3
_STEPS = 4  # bins of log|x| per tolerance
_ZERO = 1e-12  # below this a number may be rounding noise
_DIGEST_BYTES = 5
_DISTRIBUTION = "a distribution"


@dataclass(frozen=True)
class Verdict:
    """What a check found. It is true only for a right answer.

    Attributes:
        status ({"right", "wrong", "hint", "unanswered"}): A "hint" is a wrong answer that matches a
            typical mistake.
        message (str): The same in words, for the student.
    """

    status: Status
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return self.message


def seal(
    answer: object,
    hints: Mapping[str, object] | None = None,
    *,
    rtol: float = RTOL,
    ordered: bool | None = None,
    salt: str = "",
) -> str:
    """Return the key with which `check` recognises an answer.

    Args:
        answer (object): A number, truth value, label, distribution or Interval, or a collection of
            these.
        hints (mapping, optional): From the text of a hint to the wrong value that earns it.
        rtol (float): The relative error allowed. A tolerance below the default also rules out
            rounding to two or three digits. An answer of type ``int`` must be met exactly.
        ordered (bool, optional): Whether order matters. A list of labels needs this; a set is
            unordered, the rest ordered.
        salt (str): Makes the keys of equal answers differ.

    >>> from lecturekit.checks import check, seal
    >>> key = seal(2 / 3, {"Did you forget the prior?": 0.75})
    >>> check(0.67, key)
    ✓ Right.
    >>> check("3/4", key)
    ✗ Not right. Hint: Did you forget the prior?
    """
    if not 1e-10 <= rtol <= 0.2:
        raise ValueError(f"rtol must lie between 1e-10 and 0.2, not {rtol!r}")
    if _is_blank(answer):
        raise ValueError(f"the answer is {answer!r}, which stands for no answer")
    entries = _entries(answer)
    if ordered is None:
        ordered = not isinstance(answer, Set)
        labels = all(isinstance(entry, str) for entry in entries)
        if ordered and labels and isinstance(answer, list | tuple | np.ndarray):
            raise ValueError(f"say whether the order of {answer!r} matters: ordered=True or False")
    if any(isinstance(x, float) and (math.isnan(x) or 0 < abs(x) < _ZERO) for x in entries):
        raise ValueError(
            f"the answer {answer!r} is NaN or too close to 0 to be told from rounding noise; "
            "round it, or ask for its logarithm"
        )
    if _is_whole(answer):
        rtol = 1e-10

    hints = hints or {}
    lock = _Lock(hashlib.sha256(salt.encode()).hexdigest()[:8], rtol, ordered)
    digests = {
        lock.digest(case, place, mark)
        for case, value in enumerate([answer, *hints.values()])
        for place, entry in lock.places(value)
        for mark in lock.stored_marks(entry)
    }
    form = _form(answer) if ordered else None
    header = json.dumps([lock.salt, rtol, ordered, form, list(hints)]).encode()
    return base64.b64encode(zlib.compress(header + b"\n" + b"".join(sorted(digests)))).decode()


def check(value: object, key: str) -> Verdict:
    """Compare a value with the answer sealed in a key.

    A number is right if it is within 0.1 % of the answer, or is the answer rounded to three
    significant digits (two, if it is below 1). Numbers of 1000 and more keep their units digit,
    and nothing may be rounded up to 1.

    Args:
        value (object): The student's answer; ``...`` or ``None`` while there is none. A number may
            be a fraction, a NumPy value or a text such as ``"3/7"`` or ``"25 %"``, and an Interval
            may be a pair.
        key (str): From `seal`.

    >>> from lecturekit.checks import check, seal
    >>> key = seal((1 / 8, 3 / 8))
    >>> check([0.125, 0.38], key).status
    'right'
    >>> check(..., key)
    … Not answered yet.
    """
    try:
        header, packed = zlib.decompress(base64.b64decode(key)).split(b"\n", 1)
    except (ValueError, zlib.error):
        raise ValueError("this check was altered; copy its cell from the hand-out again") from None
    salt, rtol, ordered, form, hints = json.loads(header)
    digests = {packed[i : i + _DIGEST_BYTES] for i in range(0, len(packed), _DIGEST_BYTES)}
    lock = _Lock(salt, rtol, ordered)

    if _is_blank(value):
        return Verdict("unanswered", "… Not answered yet.")
    try:
        places = lock.places(value)
        if ordered and isinstance(value, Set) and len(value) > 1:
            raise TypeError("the order matters, and a set has none; use round brackets")
    except (TypeError, OverflowError) as error:
        return Verdict("wrong", f"✗ Not right: {error}.")

    def fits(places: list[tuple[int, Entry]], case: int = 0, rounded: bool = True) -> bool:
        return all(
            any(lock.digest(case, place, mark) in digests for mark in lock.marks(x, rounded))
            for place, x in places
        )

    # A close match with a mistake outranks a match with the answer that needs rounding.
    for rounded in (False, True):
        for case, hint in enumerate([None, *hints]):
            if fits(places, case, rounded):
                if hint is None:
                    return Verdict("right", "✓ Right.")
                return Verdict("hint", f"✗ Not right. Hint: {hint}")

    form = form and form.partition(" from ")[0]  # keys of release 0.1.0 say more
    if form and form != _form(value):
        return Verdict("wrong", f"✗ Not right: the answer is {form}.{_typing_advice(value, form)}")

    values = [x for _, x in places if isinstance(x, float)]
    advice = ""
    if any(map(math.isnan, values)):
        advice = " Your value is NaN: look for 0/0, an overflow or a gap in the data."
    elif fits(lock.places(values[::-1])):
        advice = " Check the order of your values."
    elif fits(lock.places([x / 100 for x in values])):
        advice = " Is this a percentage? Write 0.25 for 25 %."
    elif all(any(fits([(place, y)]) for y in _unrounded(x)) for place, x in places):
        advice = " If you rounded, keep more digits."
    return Verdict("wrong", f"✗ Not right.{advice}")


def _form(value: object) -> str:
    """What kind of thing a value is, in words that give nothing else away."""
    if _is_distribution(value):
        return _DISTRIBUTION
    match _entries(value):
        case ["true" | "false"]:
            return "True or False"
        case [str()]:
            return "a name, in quotes"
        case [_]:
            return "a single number"
        case entries:
            return f"{len(entries)} values"


def _typing_advice(value: object, form: str) -> str:
    """Why Python may have read a value otherwise than the student meant."""
    if form == _DISTRIBUTION:
        return " Name its parameters, as in lk.Beta(a=2, b=3) or lk.Gamma(shape=2, rate=3)."
    if isinstance(value, str) and isinstance(_read(value), str):
        return " Quotes make a single text of what you typed."
    if isinstance(value, tuple | list) and value and len(value) % 2 == 0 and _is_whole(value):
        return " Decimals take a point, not a comma."
    return ""


def _unrounded(x: Entry) -> list[Entry]:
    """An entry, and a fine grid of the numbers that round to it."""
    if isinstance(x, str) or x == 0 or not math.isfinite(x):
        return [x]
    last_digit = 10.0 ** int(Decimal(f"{x:.12g}").normalize().as_tuple().exponent)
    return [x, *(x + last_digit * np.linspace(-0.5, 0.5, 1001)).tolist()]


@dataclass(frozen=True)
class _Lock:
    """Hashes values. Two entries agree if one's marks meet the other's stored marks."""

    salt: str
    rtol: float
    ordered: bool

    def digest(self, case: int, place: int, mark: str) -> bytes:
        text = f"{self.salt} {case} {place} {mark}"
        return hashlib.sha256(text.encode()).digest()[:_DIGEST_BYTES]

    def places(self, value: object) -> list[tuple[int, Entry]]:
        """Number the entries of a value, after one that holds their count."""
        if self.ordered:
            entries = _entries(value)
        else:
            distinct = {tuple(_entries(member)) for member in _members(value)}
            in_order = sorted(distinct, key=lambda row: [(isinstance(x, str), x) for x in row])
            entries = [entry for member in in_order for entry in member]
        return list(enumerate([f"{len(entries)} entries", *entries]))

    def stored_marks(self, x: Entry) -> list[str]:
        if isinstance(x, str) or x == 0 or not math.isfinite(x):
            return [f"is {x}"]
        roundings = _roundings(x) if self.rtol >= RTOL else []
        marks = [self._bin(x, 0), *(f"rounds to {r:.10e}" for r in roundings)]
        # 1.0002 may be rounded to 1, but a probability of 0.9996 is not certainty.
        return [*marks, "is 1.0"] if -1e-9 < x - 1 < self.rtol else marks

    def marks(self, x: Entry, rounded: bool) -> list[str]:
        if isinstance(x, str) or not math.isfinite(x):
            return [f"is {x}"]
        if abs(x) < _ZERO:
            return ["is 0.0"]
        if x == 1:
            return ["is 1.0"]
        near = [self._bin(x, step) for step in range(-_STEPS, _STEPS + 1)]
        return [*near, f"rounds to {x:.10e}"] if rounded else near

    def _bin(self, x: float, step: int) -> str:
        width = -math.log1p(-self.rtol) / _STEPS
        return f"near {x > 0} {round(math.log(abs(x)) / width) + step}"


def _roundings(x: float) -> list[float]:
    """The short forms of x that count as right."""
    exact = Decimal(f"{x:.12g}")
    third_digit = Decimal(1).scaleb(min(exact.adjusted() - 2, 0))
    ways = [(third_digit, way) for way in (ROUND_HALF_UP, ROUND_DOWN) if abs(x) < 1e4]
    if abs(x) < 1:
        ways += [(third_digit.scaleb(1), way) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)]
    return [float(exact.quantize(unit, way)) for unit, way in ways]


def _entries(value: object) -> list[Entry]:
    """Flatten a value into numbers and labels."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return [str(value).lower()]
    if isinstance(value, numbers.Real | Decimal):
        return [float(value) + 0.0]  # no negative zero
    if isinstance(value, str):
        return [_read(value)]
    if isinstance(value, Iterable):
        return [entry for member in _members(value) for entry in _entries(member)]
    kind = type(value).__name__
    if _is_distribution(value):
        names = inspect.signature(type(value)).parameters
        if all(hasattr(value, name) for name in names):
            return [kind, *_entries([getattr(value, name) for name in names])]
    if callable(value):
        raise TypeError("this is a function; call it, with brackets, to get its value")
    raise TypeError(f"expected numbers, names or a distribution such as lk.Beta, not a {kind}")


def _read(text: str) -> Entry:
    """A typed number such as 3/7, 0,25 or 25 %, and otherwise a label."""
    text = " ".join(text.casefold().split())
    number = text.replace("−", "-").replace(", ", ";").replace(",", ".").replace(" ", "")
    with contextlib.suppress(ValueError, ZeroDivisionError, OverflowError):
        return float(Fraction(number.removesuffix("%")) / (100 if number.endswith("%") else 1))
    return {"yes": "true", "no": "false"}.get(text, text)


def _is_distribution(value: object) -> bool:
    return type(value).__module__.startswith("lecturekit.distributions")


def _members(value: object) -> list[object]:
    """What a collection holds. A plain loop would see only the labels of a dict or a table."""
    if isinstance(value, Mapping):
        return [(key, value[key]) for key in sorted(value, key=lambda key: str(key).casefold())]
    if isinstance(value, Set):
        return sorted(value, key=str)
    if isinstance(value, str) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        return [value]
    return list(np.asarray(value) if hasattr(value, "columns") else value)


def _is_blank(value: object) -> bool:
    if isinstance(value, list | tuple | Set):
        return any(member is ... for member in value)
    return value is ... or value is None or (isinstance(value, str) and not value.strip())


def _is_whole(value: object) -> bool:
    if isinstance(value, list | tuple | Set):
        return all(_is_whole(member) for member in value)
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "iu"
    return isinstance(value, numbers.Integral)
