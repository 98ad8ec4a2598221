"""How a computed value shows, in chapters and in sheets.

Sheets that were handed out depend on this rule: with the same seed they must read the same.
"""

import numbers
from collections.abc import Set
from fractions import Fraction

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

import lecturekit as lk


def typeset(value: object, in_maths: bool, dollar: str = "$") -> str:
    """A value as it reads in a sentence or a formula. In a sentence, ``dollar`` encloses maths."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, str):
        return value
    if isinstance(value, Fraction) and value.denominator != 1 and in_maths:
        sign = "-" if value < 0 else ""
        return rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    if isinstance(value, numbers.Rational):
        return str(value) if in_maths else str(value).replace("-", "−")
    if isinstance(value, float):
        return _decimal(value, in_maths, dollar)
    if isinstance(value, lk.Interval):
        return f"[{typeset(list(value), in_maths, dollar)}]"
    if isinstance(value, list | tuple | Set):
        members = sorted(value) if isinstance(value, Set) else value
        text = ", ".join(typeset(member, in_maths, dollar) for member in members)
        return f"({text})" if isinstance(value, tuple) else text
    if latex := getattr(value, "_repr_latex_", lambda: None)():
        return latex.strip("$") if in_maths else dollar + latex.strip("$") + dollar
    raise TypeError(f"cannot write a {type(value).__name__} into the text; use an f-string")


def _decimal(x: float, in_maths: bool, dollar: str) -> str:
    """Short decimals such as 1097.75 stay exact; the rest get four significant digits."""
    if np.isnan(x):
        raise ValueError("the value is NaN")
    if np.isinf(x):
        formula = r"\infty" if x > 0 else r"-\infty"
    elif x != 0 and not 1e-5 <= abs(x) < 1e12:
        mantissa, exponent = f"{x:.3e}".split("e")
        formula = rf"{float(mantissa):g} \times 10^{{{int(exponent)}}}"
    else:
        if float(f"{x:.6g}") == float(f"{x:.12g}"):
            text = np.format_float_positional(float(f"{x:.6g}") + 0.0, trim="-")
        else:
            decimals = max(3 - int(np.floor(np.log10(abs(x)))), 0)
            while abs(round(x, decimals)) == 1:  # 0.99996 is not certainty
                decimals += 1
            text = f"{x:.{decimals}f}"
        return text if in_maths else text.replace("-", "−")
    return formula if in_maths else dollar + formula + dollar


def is_drawing(value: object) -> bool:
    """Whether ``value`` is what a plotting call returns; pyplot shows the figure by itself."""
    if isinstance(value, Figure):
        return value.canvas.manager is not None
    if isinstance(value, np.ndarray):
        value = list(value.flat) if value.dtype == object else None
    if isinstance(value, list | tuple):
        return any(map(is_drawing, value))
    return isinstance(value, Artist)
