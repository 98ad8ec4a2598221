"""Checks on arguments. Each error names the argument, the value and what is allowed."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, KeysView, Mapping, Sequence, Set
from decimal import Decimal
from functools import wraps
from math import isfinite
from numbers import Real
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

Numbers: TypeAlias = float | np.ndarray
# What a formula gives: an array if any of its arguments or parameters is one, and else a float.
# Only the caller knows which, so a type checker is told to allow both, as for NumPy's ufuncs.
Result: TypeAlias = Any
Seed: TypeAlias = "np.random.Generator | int | None"
Method = TypeVar("Method", bound=Callable[..., Any])

NUMERAL = re.compile(r"\s*[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?\s*")
_FROM_0_TO_1 = "lie between 0 and 1 (write 0.95 for 95%)"

# Formulas pass through log(0) and inf on purpose; this decorator keeps NumPy from warning.
quietly = np.errstate(all="ignore")


def by_keyword(method: Method) -> Method:
    """Answer a call with unnamed or misnamed arguments by showing the names to use."""
    code = method.__code__
    known = dict.fromkeys(code.co_varnames[1 : 1 + code.co_kwonlyargcount]).keys()
    names = ", ".join(f"{name}=..." for name in known)

    @wraps(method)
    def checked(self: Any, *unnamed: Any, **named: Any) -> Any:
        if unnamed or not named.keys() <= known:
            call = method.__qualname__.removesuffix(".__init__").split(".")[-1]
            raise TypeError(f"conventions differ, so name the arguments like this: {call}({names})")
        return method(self, **named)

    return cast(Method, checked)


def plain(value: Numbers) -> Result:
    """A single number as a Python float, an array as it is."""
    return value if getattr(value, "ndim", 0) else float(value)


def every(mask: Any) -> bool:
    """``np.all``, without its overhead on a few values."""
    return np.count_nonzero(mask) == mask.size if isinstance(mask, np.ndarray) else bool(mask)


def frozen(array: np.ndarray) -> np.ndarray:
    """The same array, made read-only."""
    array.flags.writeable = False
    return array


def _position(flat_index: Any, shape: tuple[int, ...]) -> str:
    index = ", ".join(str(i) for i in np.unravel_index(flat_index, shape))
    return f" at position {index} (counting from 0)" if shape else ""


def require(ok: Any, values: ArrayLike, name: str, rule: str) -> None:
    """Raise "``name`` must ``rule``" for the first of ``values`` where ``ok`` is false."""
    if not every(ok):
        first = np.argmin(ok)
        value = np.broadcast_to(values, np.shape(ok)).flat[first]
        text = f"{value:.15g}" if float(f"{value:.15g}") == value else str(value)
        raise ValueError(f"{name} must {rule}, but got {text}{_position(first, np.shape(ok))}")


def instance(value: Any, kind: type, name: str) -> None:
    """Raise unless ``value`` is of this ``kind``."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise TypeError(f"{name} must be {article} {kind.__name__}, not {value!r}")


def is_missing(item: Any) -> bool:
    """Whether ``item`` is None, NaN, masked, or one of pandas' markers."""
    if item is None or type(item).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return True
    return isinstance(item, Real) and item != item


def complete(missing: ArrayLike, name: str) -> None:
    """Raise if any entry is ``missing``."""
    if np.any(missing):
        where = _position(np.argmax(missing), np.shape(missing))
        raise ValueError(f"{name} has a missing value{where}; remove it or fill it in")


def _text_error(items: np.ndarray, name: str) -> Exception:
    """One word makes pandas read its whole column as text, so blame a word before a numeral."""
    texts = {index: str(item) for index, item in enumerate(items.flat) if isinstance(item, str)}
    words = [index for index, text in texts.items() if not NUMERAL.fullmatch(text)]
    index = (words or list(texts))[0]
    text, hint = texts[index], ""
    if words and len(words) < len(texts):
        hint = f" (if it marks a gap, read the file with na_values={text!r})"
    elif "," in text and not words:
        hint = (
            " (for decimal commas, read the file with decimal=',', and thousands='.' for 1.200,5)"
        )
    elif name == "data" and text.isalpha() and items.ndim == 1:
        # Unlike ==, this does not count a gap or another spelling as 0.
        hint = " (for two outcomes, use column.map({'yes': 1, 'no': 0}) with your own words)"
    return (ValueError if items.ndim else TypeError)(
        f"{name} must be numeric, but got the text {text!r}{_position(index, items.shape)}; "
        f"convert it to a number{hint}"
    )


@quietly
def _as_typed(singles: np.ndarray) -> np.ndarray:
    """Doubles from float32, with 0.1 read as 0.1 and not as 0.10000000149."""
    exact = singles.astype(float)
    scale = 10 ** np.clip(5 - np.floor(np.log10(np.abs(exact))), 0, 22)
    six_digits = np.round(exact * scale) / scale
    return np.where(six_digits.astype(np.float32) == singles, six_digits, exact)


def _from_objects(items: np.ndarray, name: str) -> np.ndarray:
    """Entries that NumPy did not recognise as numbers, one by one. Missing ones become NaN."""
    result = np.full(items.shape, np.nan)
    for index, item in enumerate(items.flat):
        if isinstance(item, Real | Decimal | np.bool_):
            result.flat[index] = float(item)
        elif isinstance(item, str):
            raise _text_error(items, name)
        elif not is_missing(item):
            where = _position(index, items.shape)
            raise TypeError(f"{name} must be numeric, but got {item!r}{where}")
    return result


def ordered(values: Any, name: str) -> Any:
    """Refuse sets and mappings, and turn a generator into a list."""
    if isinstance(values, Set | Mapping) and not isinstance(values, KeysView):
        raise TypeError(
            f"{name} must be a list or an array, with its entries in order and repeats kept, "
            f"but got a {type(values).__name__}"
        )
    is_stream = isinstance(values, Iterable) and not hasattr(values, "__getitem__")
    return list(values) if is_stream else values


def numbers(value: Any, name: str, finite: bool = True) -> Result:
    """A float, or a read-only copy as an array of floats, with nothing missing."""
    if isinstance(value, (float, int)) and isfinite(value):
        return float(value)
    if not isinstance(value, list | np.ndarray):
        value = ordered(value, name)
    if hasattr(value, "columns") and hasattr(value, "iloc") and len(set(value.dtypes)) > 1:
        parts = [numbers(x, f"column {key!r} of {name}", finite) for key, x in value.items()]
        return frozen(np.transpose(parts))
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length") from None
    if array.dtype.kind in "mM":
        raise TypeError(f"{name} must be numeric, but got dates or durations; divide by a unit")
    if array.dtype == np.float32:
        array = _as_typed(array)
    elif array.dtype.kind in "biuf":
        array = array.astype(float)
    else:
        array = _from_objects(np.asarray(value, dtype=object), name)
    if hasattr(value, "recordmask"):  # a masked array
        array[np.ma.getmaskarray(value)] = np.nan
    if not every(np.isfinite(array)):
        complete(np.isnan(array), name)
        require(not finite or np.isfinite(array), array, name, "be finite")
    return plain(frozen(array))


def number(value: Any, name: str, finite: bool = True) -> float:
    """One float."""
    result = numbers(value, name, finite)
    if not isinstance(result, float):
        raise TypeError(f"{name} must be one number, but got an array of shape {result.shape}")
    return result


def vector(values: Any, name: str, finite: bool = True) -> np.ndarray:
    """A one-dimensional array of floats, from a list, a table's only column or one number."""
    array = numbers(values, name, finite)
    return frozen(np.array([array])) if isinstance(array, float) else column(array, name)


def column(values: Any, name: str) -> Any:
    """A table's only column; anything but a table is left as it is."""
    if getattr(values, "ndim", 1) <= 1:
        return values
    if values.shape[1:] != (1,):
        raise ValueError(
            f"{name} must be one list or column, but got a table of shape {values.shape}; "
            "pick one column"
        )
    return getattr(values, "iloc", values)[:, 0]


def one_each(values: Any, name: str, count: int, thing: str, finite: bool = True) -> np.ndarray:
    """One number for each of ``count`` things."""
    array = vector(values, name, finite)
    if len(array) != count:
        raise ValueError(f"{name} must have {count} entries, one per {thing}, but has {len(array)}")
    return array


def table(values: Any, name: str, finite: bool = True) -> np.ndarray:
    """A table of numbers with at least one row and one column."""
    array = numbers(values, name, finite)
    if np.ndim(array) != 2 or not array.size:
        raise ValueError(
            f"{name} must be a table, a list of rows such as [[0.2, 0.8], [0.6, 0.4]], "
            f"but has the shape {np.shape(array)}"
        )
    return array


def positive(value: Any, name: str) -> Result:
    """Finite numbers above 0."""
    result = numbers(value, name)
    require(result > 0, result, name, "be positive")
    return result


def whole(value: Any, name: str, least: int = 0) -> int:
    """A whole number. Rounding error, as in ``0.07 * 100``, is forgiven."""
    exact = number(value, name)
    nearest = round(exact)
    is_whole = abs(exact - nearest) <= 1e-14 * abs(nearest)
    require(is_whole and nearest >= least, exact, name, f"be a whole number, {least} or more")
    return nearest


def counts(array: np.ndarray, name: str, rule: str = "be 0, 1, 2, ...") -> np.ndarray:
    """Like ``whole``, for an array of floats."""
    nearest = np.rint(array)
    if not every((array == nearest) & (array >= 0)):
        require(abs(array - nearest) <= 1e-14 * nearest, array, name, rule)
    return nearest


def level(value: Any, name: str = "level") -> float:
    """The probability of a region."""
    result = number(value, name)
    require(0 < result < 1, result, name, "lie strictly between 0 and 1 (write 0.95 for 95%)")
    return result


def probability(value: Any, name: str) -> Result:
    """Numbers from 0 to 1."""
    result = numbers(value, name)
    require((result >= 0) & (result <= 1), result, name, _FROM_0_TO_1)
    return result


def probabilities(values: Any, name: str) -> np.ndarray:
    """A probability vector. A sum within single precision of 1 is rescaled."""
    array = vector(values, name)
    require((array >= 0) & (array <= 1), array, name, _FROM_0_TO_1)
    total = array.sum()
    if abs(total - 1) > 2e-7:
        raise ValueError(
            f"{name} must sum to 1, but the sum is {total:.10g}; write fractions in full "
            "(1/3 for 0.333), or divide by the sum"
        )
    return array if abs(total - 1) < 1e-15 else frozen(array / total)


def probability_rows(values: Any, name: str) -> np.ndarray:
    """A table whose rows are probability vectors."""
    rows = table(values, name)
    require((rows >= 0) & (rows <= 1), rows, name, _FROM_0_TO_1)
    sums = rows.sum(axis=1, keepdims=True)
    worst = np.abs(sums - 1).argmax()
    probabilities(rows[worst], f"row {worst} of {name}")
    return rows / np.where(np.abs(sums - 1) < 1e-15, 1, sums) + 0.0  # + 0.0 turns -0.0 into 0.0


def same_shape(**arrays: Numbers) -> None:
    """Check that the arrays broadcast against each other."""
    shapes = {name: value.shape for name, value in arrays.items() if isinstance(value, np.ndarray)}
    try:
        if len(shapes) > 1:
            np.broadcast_shapes(*shapes.values())
    except ValueError:
        raise ValueError(f"the shapes of the arguments must match, but got {shapes}") from None


def labels(values: Any, name: str) -> tuple[Hashable, ...]:
    """Distinct names, in the order given."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list of names such as ['a', 'b'], but got {values!r}")
    if isinstance(values, range):
        return tuple(values)
    items = tuple(ordered(values, name))
    if not set(map(type, items)) <= {str, int}:  # which need no closer look
        items = tuple(x.item() if isinstance(x, np.generic) else x for x in items)
        complete([*map(is_missing, items)], name)
        for item in items:
            if not isinstance(item, Hashable):
                raise TypeError(f"{name} must be a flat list of names, but holds {item!r}")
    if len(set(items)) < len(items):
        repeated = Counter(items).most_common(1)[0][0]
        raise ValueError(f"{name} must be distinct, but {repeated!r} occurs more than once")
    return items


def listing(names: Sequence[Any]) -> str:
    """Names as text, cut short if there are many."""
    return f"[{', '.join([*map(repr, names[:10])] + ['...'] * (len(names) > 10))}]"


def sample_size(size: Any) -> int | tuple[int, ...]:
    """How many values to draw: a number or a shape."""
    return tuple(whole(k, "size") for k in size) if isinstance(size, tuple) else whole(size, "size")
