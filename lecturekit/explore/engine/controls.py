"""What the reader moves: a list of positions on a page, and a widget in a notebook."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from types import ModuleType
from typing import Any

import numpy as np

from lecturekit import validation as check
from lecturekit.plot import style


class Control:
    """Named positions, one of which is the start.

    ``name`` is the frame function's argument and ``label`` is plain text for the reader.
    With ``on_page=False`` a control moves in notebooks only, and costs the page no frames.
    With ``only_if=("kind", "linear")`` it shows only while the control "kind" has that value.
    """

    takes_data = False  # whether what the reader does to it is data, and so is kept

    def __init__(
        self,
        name: str,
        label: str,
        positions: Iterable[tuple[str, Any]],
        start: Any,
        *,
        color: str = style.GREY,
        on_page: bool = True,
        only_if: tuple[str, Any] | None = None,
    ) -> None:
        self.name, self.label, self.start = name, label, start
        self.color, self.on_page, self.only_if = color, on_page, only_if
        self.positions = list(positions)
        self.values = [value for _, value in self.positions]
        if start not in self.values:
            raise ValueError(f"{name} must be one of {self.values}, not {start!r}")

    def widget(self) -> Any:
        """An ipywidgets control whose ``value`` goes to the frame function."""
        return _inputs().labelled("SelectionSlider", self, options=self.positions, value=self.start)

    def _accept(self, value: Any) -> Any:
        """What the reader typed, for the frame function; or a ValueError."""
        return value

    def _shows(self, values: Mapping[str, Any]) -> bool:
        return not self.only_if or values[self.only_if[0]] == self.only_if[1]

    def _options(self) -> dict[str, Any]:
        return {"color": self.color, "on_page": self.on_page, "only_if": self.only_if}


class Steps(Control):
    """A slider over the listed numbers, such as sample sizes 1, 10, 100, and over ``start``."""

    def __init__(
        self, name: str, label: str, values: Iterable[float], start: float, **options: Any
    ) -> None:
        check.number(start, name)
        numbers = sorted({*np.asarray(list(values)).tolist(), start})
        self._figures = style.figures(numbers)
        super().__init__(name, label, [(self._show(x), x) for x in numbers], start, **options)

    def _show(self, value: float) -> str:
        return f"{value:,.0f}" if value == round(value) else f"{value:,.{self._figures}g}"


class Slider(Steps):
    """A slider from ``low`` to ``high`` in equal steps. It stretches to reach ``start``.

    In a notebook the reader can also type any number in its range. Values are integers
    if ``low``, ``step`` and ``start`` all are.
    """

    def __init__(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        step: float,
        start: float,
        **options: Any,
    ) -> None:
        if not (step > 0 and 0 < (high - low) / step <= 100_000):
            raise ValueError(
                f"{name} needs low < high and a positive step, with at most 100,000 steps, "
                f"not {low}, {high} and {step}"
            )
        check.number(start, name)
        self._step = step
        self._whole = all(isinstance(x, int | np.integer) for x in (low, step, start))
        self._digits = max(_decimals(low), _decimals(step), min(_decimals(start), 4))
        grid = low + step * np.arange(int((high - low) / step + 1e-9) + 1)
        values = grid.round(max(_decimals(low), _decimals(step))) + 0
        super().__init__(name, label, values, start, **options)

    def _show(self, value: float) -> str:
        return f"{value:,.{self._digits}f}"

    def widget(self) -> Any:
        return _inputs().NumberBox(self, self.values[0], self.values[-1], self._step)

    def _accept(self, value: float) -> float:
        low, high = self.values[0], self.values[-1]
        rule = f"lie between {self._show(low)} and {self._show(high)}"
        check.require(low <= value <= high, value, self.label, rule)
        check.require(not self._whole or value % 1 == 0, value, self.label, "be a whole number")
        return int(value) if self._whole else value


class Count(Steps):
    """A few counts on a page, and every whole number in a notebook."""

    takes_data = True

    def widget(self) -> Any:
        return _inputs().NumberBox(self, 0, max(50, 2 * self.start), 1)

    def _accept(self, value: float) -> int:
        return check.whole(value, f"the count of {self.label}")

    def _entry(self) -> tuple[int, None]:
        return self.start, None

    def _holding(self, data: int, shown: None) -> "Count":
        return Count(self.name, self.label, self.values, self._accept(data), **self._options())


class Choice(Control):
    """A menu. ``options`` lists words, or maps the words shown to the values passed on."""

    def __init__(
        self,
        name: str,
        label: str,
        options: Mapping[str, Any] | Iterable[str],
        start: Any = None,
        **more: Any,
    ) -> None:
        named = dict(options) if isinstance(options, Mapping) else {x: x for x in options}
        start = next(iter(named.values())) if start is None else start
        super().__init__(name, label, named.items(), start, **more)

    def widget(self) -> Any:
        return _inputs().labelled("Dropdown", self, options=self.positions, value=self.start)


class Observations(Control):
    """A slider through data, whose value is the tuple of the observations so far.

    In a notebook, a button for each of ``outcomes`` (its words and its value) adds an
    observation after those shown, and another takes back the last one shown. Later ones stay.
    The slider counts the observations, or shows their ``names``, such as years.
    """

    def __init__(
        self,
        name: str,
        label: str,
        data: Iterable[Any],
        start: int = 0,
        *,
        outcomes: Mapping[str, Any] | None = None,
        names: Sequence[str] = (),
        **options: Any,
    ) -> None:
        self.outcomes = {words: _literal(x) for words, x in (outcomes or {}).items()}
        self.takes_data = bool(self.outcomes)
        self.data = tuple(map(_literal, data) if self.takes_data else data)
        if len(self.data) > 2_000:
            raise ValueError(
                f"at most 2,000 observations can be stepped through, not {len(self.data):,}"
            )
        words = ["none", *names] if names else map(str, range(len(self.data) + 1))
        prefixes = (self.data[:seen] for seen in range(len(self.data) + 1))
        positions = zip(words, prefixes, strict=True)
        super().__init__(name, label, positions, self.data[:start], **options)

    def widget(self) -> Any:
        return _inputs().ObservationBox(self) if self.takes_data else super().widget()

    def _entry(self) -> tuple[list[Any], int]:
        return list(self.data), len(self.start)

    def _holding(self, data: list[Any], shown: int | None) -> "Observations":
        possible = [*dict.fromkeys([*self.outcomes.values(), *self.data])]
        if others := [x for x in data if x not in possible]:
            raise ValueError(f"an observation must be one of {possible}, not {others[0]!r}")
        start = len(data) if shown is None else shown
        options: dict[str, Any] = self._options() | {"outcomes": self.outcomes}
        return Observations(self.name, self.label, data, start, **options)


def _inputs() -> ModuleType:
    from lecturekit.explore.engine import inputs  # a page is built without ipywidgets

    return inputs


def _literal(value: Any) -> Any:
    """An observation that can be kept as code."""
    try:
        return ast.literal_eval(repr(value.item() if isinstance(value, np.generic) else value))
    except (ValueError, SyntaxError):
        raise TypeError(f"observations with buttons must be numbers or text: {value!r}") from None


def _decimals(number: float) -> int:
    return max(0, -int(Decimal(f"{number:.12g}").as_tuple().exponent))
