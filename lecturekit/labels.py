"""The one rule for labelled input: labels win, and what is ambiguous is refused.

A list or an array is read by position, and a mapping or a pandas object by label. pandas' default
index 0, 1, 2, ... counts as no labels, and columns of one table stay side by side. If two of these
readings are possible and differ, neither is taken. pandas itself is never imported.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lecturekit import validation as check

Places = NDArray[np.intp]

_WHEN_OR_WHO = re.compile(
    r"(.*[ _])?(year|quarter|month|week|day|hour|date|period|id|index|row|obs|observation|trial"
    r"|run|sample|patient|person|subject|unit|no|nr)"
)


@dataclass(frozen=True, eq=False)
class Labels:
    """The names of some categories, states or values, in order."""

    names: Sequence[Hashable]  # a tuple, or a range if they are numbered
    thing: str = "label"  # what errors call one of them
    given: bool = True  # False if they are merely numbered 0, 1, 2, ...
    index: Any = None  # the pandas index that they came with

    @classmethod
    def numbered(cls, count: int, thing: str, beside: object = None) -> Self:
        """For things without names, which may stand in the pandas column ``beside``."""
        return cls(range(count), thing, False, _index(beside))

    @classmethod
    def listed(cls, names: object, name: str, thing: str) -> Self:
        """From a user's list or column of names."""
        names = check.column(names, name)
        return cls(check.labels(names, name), thing, True, _index(names))

    @classmethod
    def on(cls, values: Any, thing: str = "label") -> Self | None:
        """The keys of a mapping or the index of a pandas object; None for anything else."""
        if isinstance(values, Mapping):
            return cls(tuple(values), thing)
        index = _index(values)
        return None if index is None else cls._of_index(index, thing)

    @classmethod
    def _of_index(cls, index: Any, thing: str) -> Self:
        flat = index.get_level_values(0) if index.nlevels == 1 else index
        return cls(tuple(flat.tolist()), thing, not _is_default(index), index)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def places(self) -> dict[Hashable, int]:
        """The position of each name."""
        return {name: place for place, name in enumerate(self.names)}

    def place(self, label: Any, where: str = "") -> int:
        """The position of one name; ``where`` tells an error where it was found."""
        if isinstance(label, Hashable) and label in self.places:
            return self.places[label]
        label = label.item() if isinstance(label, np.generic) else label
        known = f"the {self.thing} names are {check.listing(self.names)}"
        if not self.given:
            known = f"these have no names, only positions from 0 to {len(self) - 1}"
        raise ValueError(f"{label!r}{where} is not one of the {_plural(self.thing)}: {known}")

    def match(self, keys: "Labels", name: str, partial: bool = False) -> Places:
        """The position here of each entry of the argument ``name``, which is labelled ``keys``.

        If ``partial``, some of the names may be absent from the keys.
        """
        count, in_order = len(self), np.arange(len(self))
        if keys is self:
            return in_order
        readings = {}
        if self.index is not None and keys.index is not None:
            if self.index.is_(keys.index):
                keys = replace(keys, given=False, index=None)  # two columns of one table
            elif (rows := _same_rows(self.index, keys.index)) is not None:
                readings["as rows of one table"] = rows
        if not keys.given and len(keys) == count:
            if keys.index is None:
                return in_order
            readings["by position"] = in_order
        fits = len(keys) == len(keys.places) and (partial or len(keys) == count)
        has_labels = keys.given or keys.index is not None
        if has_labels and fits and keys.places.keys() <= self.places.keys():
            readings["by label"] = np.array([self.places[key] for key in keys.names], dtype=np.intp)
        if len({places.tobytes() for places in readings.values()}) > 1:
            raise ValueError(
                f"{name} is ambiguous: its index {check.listing(keys.names)} can be matched to the "
                f"{_plural(self.thing)} {check.listing(self.names)} {' or '.join(readings)}; "
                "use .to_dict() to match it by label, or .to_numpy() to read it in order"
            )
        if not readings:
            raise self._mismatch(keys, name)
        return readings.popitem()[1]

    def _mismatch(self, keys: "Labels", name: str) -> ValueError:
        if not keys.given:
            return ValueError(
                f"{name} must have {len(self)} entries, one per {self.thing}, but has {len(keys)}"
            )
        check.labels(keys.names, f"the labels of {name}")
        try:
            for key in keys.names:
                self.place(key, f", a label in {name},")
        except ValueError as error:
            return ValueError(f"{error}; a list or .to_numpy() is read in order")
        absent = next(label for label in self.names if label not in keys.places)
        return ValueError(f"{name} has no entry for the {self.thing} {absent!r}")

    def read(
        self, values: Any, name: str, absent: float | None = None, finite: bool = True
    ) -> np.ndarray:
        """One number for each name. Names that labelled ``values`` leave out get ``absent``."""
        values = check.column(values, name)
        keys = Labels.on(values)
        if keys is None:
            return check.one_each(values, name, len(self), self.thing, finite)
        places = self.match(keys, name, partial=absent is not None)
        array = np.full(len(self), absent, dtype=float)
        array[places] = _entries(values, name, finite)
        return check.frozen(array)

    def probabilities(self, values: Any, name: str) -> np.ndarray:
        """A distribution over the names; those that it leaves out have probability 0."""
        return check.probabilities(self.read(values, name, absent=0), name)

    def event(self, event: Any, name: str = "event") -> NDArray[np.bool_]:
        """A mask, from one name, several, or True or False for each.

        If no name is a number, numbers stand for positions.
        """
        if isinstance(event, np.ndarray) and not event.ndim:
            event = event.item()
        is_name = isinstance(event, str) or (isinstance(event, tuple) and event in self.places)
        if is_name or not isinstance(event, Iterable):
            members = [event]
        else:
            event = check.column(event, name)
            members = list(event.values() if isinstance(event, Mapping) else event)
            keys = Labels.on(event)
            if _is_mask(members) and ((keys and keys.given) or not _is_mask(self.names)):
                return self.read(members if keys is None else event, name, absent=0) == 1
            if not isinstance(event, Set):
                check.ordered(event, name)
        if len(members) == len(self) > 2 and all(x in (0, 1) for x in members):
            raise ValueError(f"{name} must list distinct names, or True or False for each: {event}")
        are_numbers = all(isinstance(x, Real) for x in members) and not _is_mask(members)
        by_position = are_numbers and not self._has_numbers
        known = Labels.numbered(len(self), self.thing) if by_position else self
        inside = np.zeros(len(self), dtype=bool)
        inside[[known.place(member, f" in {name}") for member in members]] = True
        return inside

    @cached_property
    def _has_numbers(self) -> bool:
        return any(isinstance(x, Real) or check.NUMERAL.fullmatch(str(x)) for x in self.names)


def vector(values: Any, name: str, thing: str) -> tuple[np.ndarray, Labels]:
    """Numbers that bring their own labels, if they have any."""
    values = check.column(values, name)
    array = _entries(values, name)
    keys = Labels.on(values, thing)
    return array, Labels.numbered(len(array), thing) if keys is None else _distinct(keys, name)


def table(
    values: Any, name: str, rows: Labels | str, columns: Labels | str, finite: bool = True
) -> tuple[np.ndarray, Labels, Labels]:
    """A table from a DataFrame, or from a list or a mapping of rows, and its labels.

    Rows and columns are matched to the Labels given. For a word such as "state" in their place,
    the table brings its own.
    """
    row_thing, thing = (axis if isinstance(axis, str) else axis.thing for axis in (rows, columns))
    row_keys, keys = Labels.on(values, row_thing), None
    if hasattr(values, "columns") and row_keys is not None:
        keys = Labels._of_index(values.columns, thing)
        lying = [(rows, keys), (columns, row_keys)]
        if any(_same_names(*pair) for pair in lying) and not (
            _same_names(rows, row_keys) or _same_names(columns, keys)
        ):
            raise ValueError(
                f"{name} must have a row per {row_thing} and a column per {thing}, but its rows "
                f"are {check.listing(row_keys.names)} and its columns "
                f"{check.listing(keys.names)}; transpose it with .T"
            )
    elif not isinstance(values, np.ndarray) and isinstance(values, Iterable):
        values = list(
            values.values() if isinstance(values, Mapping) else check.ordered(values, name)
        )
        if found := [
            own for row in values if hasattr(row, "keys") and (own := Labels.on(row, thing))
        ]:
            if isinstance(columns, str):
                columns = next((own for own in found if own.given), found[0])
            titles = Labels(tuple(getattr(row, "name", None) for row in values))
            row_keys = row_keys or (titles if _same_names(rows, titles) else None)
            values = [
                columns.read(row, f"row {i} of {name}", finite=finite)
                for i, row in enumerate(values)
            ]
    array, axes = check.table(values, name, finite), []
    for axis, (wanted, own) in enumerate([(rows, row_keys), (columns, keys)]):
        count = array.shape[axis]
        if isinstance(wanted, str):
            wanted = own or Labels.numbered(count, wanted)
        elif (own and own.given) or count == len(wanted):
            places = wanted.match(own or Labels.numbered(count, wanted.thing), name)
            array = array.take(np.argsort(places), axis)
        else:
            raise ValueError(
                f"{name} must have one {('row', 'column')[axis]} per {wanted.thing}, "
                f"{len(wanted)}, but has {count}"
            )
        axes.append(wanted)
    return check.frozen(array), axes[0], _distinct(axes[1], name)


def per_value(values: Any, entries: Any, name: str, absent: float | None = None) -> np.ndarray:
    """One number for each of the numbers ``values``, which serve as their labels."""
    points = check.vector(values, "values")
    if not hasattr(entries, "keys"):  # spare a long grid the making of its labels
        return check.one_each(entries, name, len(points), "value")
    return Labels(tuple(points.tolist()), "value", index=_index(values)).read(entries, name, absent)


def beside(leader: object, values: Any, name: str) -> Any:
    """``values``, with one entry per row of ``leader``, in the order of those rows."""
    rows, index = _index(leader), _index(values)
    if rows is not None and isinstance(values, Mapping):
        return Labels._of_index(rows, "row").read(values, name)
    if rows is None or index is None or rows.equals(index):
        return values
    places = Labels._of_index(rows, "row").match(Labels._of_index(index, "row"), name)
    return values.iloc[np.argsort(places)]


def observations(
    data: Any, name: str = "data", validate: Callable[[np.ndarray], object] = np.asarray
) -> np.ndarray:
    """Numeric observations, and never a table of their frequencies.

    ``validate`` raises a ValueError for numbers that the model cannot observe.
    """

    def are_outcomes(level: Any) -> bool:
        if _says_when_or_who(level):
            return False
        if hasattr(level[0], "mid"):  # the classes of pd.cut
            return True
        try:
            validate(check.vector(level, name))
        except (TypeError, ValueError):
            return False
        return True

    if may_be_tally(check.column(data, name), are_outcomes):
        raise TypeError(
            f"{name} must list the observations, but this {type(data).__name__} may be a table of "
            "frequencies; give the column that was counted, or, if these numbers are themselves "
            "the observations, give them as a list or with .to_numpy()"
        )
    return check.vector(data, name)


def may_be_tally(data: Any, are_outcomes: Callable[[Any], bool]) -> bool:
    """Whether ``data`` may say how often each of its labels occurred.

    A Series may, if its numbers can be frequencies and its labels can be outcomes, unless the
    labels are plainly the row numbers of a table. ``are_outcomes`` judges one level of the index.
    """
    index = _index(data)
    if index is None:
        return isinstance(data, Mapping)
    is_counted, is_named = data.name in ("count", "proportion"), any(index.names)
    is_column = not (is_counted or is_named or data.name is None)
    if is_column or _is_default(index) or not _are_frequencies(data):
        return False
    in_sequence = index.is_monotonic_increasing and not isinstance(index[0], str)
    if is_counted and data.is_monotonic_decreasing and data.all() and not in_sequence:
        return True  # just what value_counts() makes
    has_gaps = index.dtype.kind == "i" and np.ptp(index.to_numpy()) >= len(index)
    if not is_named and has_gaps and not data.all():
        return False  # a tally that lists its zeros has no gaps, so this was filtered
    levels = (index.get_level_values(i).dropna() for i in range(index.nlevels))
    levels = (level[level != "All"] for level in levels)  # less the margin of crosstab()
    return any(len(level) and are_outcomes(level) for level in levels)


def _are_frequencies(data: Any) -> bool:
    """Whether a Series holds counts or shares, one for each of its labels."""
    if data.empty or data.dtype.kind not in "iuf":
        return False
    values = data.to_numpy(float, na_value=np.nan)
    are_shares = data.name == "proportion" or abs(values.sum() - 1) < 1e-9
    # Without any name, floats are what dropna() leaves of a list.
    has_name = data.name is not None or any(data.index.names)
    are_counts = data.dtype.kind != "f" or (has_name and (values == np.rint(values)).all())
    return bool((are_shares or are_counts) and (values >= 0).all() and data.index.is_unique)


def _says_when_or_who(level: Any) -> bool:
    """Counts by year or by patient are observations, not frequencies of years or patients."""
    are_years = level.dtype.kind in "iuf" and 1500 <= level.min() <= level.max() <= 2200
    return are_years or bool(_WHEN_OR_WHO.fullmatch(str(level.name).lower()))


def _index(values: Any) -> Any:
    return values.index if hasattr(values, "iloc") else None


def _is_default(index: Any) -> bool:
    return getattr(index, "step", 0) == 1 and index.start == 0 and index.name is None


def _same_rows(rows: Any, index: Any) -> Places | None:
    """Where each label of ``index`` is among ``rows``, if both may come from one table."""
    if rows.names != index.names or len(rows) != len(index):
        return None
    if rows.equals(index):
        return np.arange(len(rows))
    if rows.is_unique and index.is_unique and index.isin(rows).all():
        return rows.get_indexer(index)
    return None


def _same_names(first: Labels | str, second: Labels) -> bool:
    named = isinstance(first, Labels) and first.given and second.given
    return named and set(first.names) == set(second.names)  # type: ignore[union-attr]


def _entries(values: Any, name: str, finite: bool = True) -> np.ndarray:
    return check.vector(values.values() if isinstance(values, Mapping) else values, name, finite)


def _distinct(keys: Labels, name: str) -> Labels:
    if keys.given:
        check.labels(keys.names, f"the labels of {name}")
    return keys


def _is_mask(items: Iterable[Any]) -> bool:
    return {type(item) for item in items} in ({bool}, {np.bool_}, {bool, np.bool_})


def _plural(thing: str) -> str:
    return re.sub("y$", "ie", thing) + "s"
