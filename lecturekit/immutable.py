"""How the package's objects stay fixed, print and compare."""

from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from lecturekit.formatting import show, typeset
from lecturekit.validation import frozen


class Immutable:
    """An object that is fixed once made, and that prints and compares by its ``_fields``."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def _set(self, **attributes: Any) -> None:
        self.__dict__.update(attributes)

    def _with(self, **changes: Any) -> Self:
        """A copy with some attributes changed, unchecked."""
        copy = object.__new__(type(self))
        copy._set(**(vars(self) | changes))
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        kind = type(self)
        state = {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(kind, name, None), cached_property)
        }
        return object.__new__, (kind,), state  # a Mixture's own __new__ needs arguments

    def __setstate__(self, state: dict[str, Any]) -> None:
        for value in state.values():
            if isinstance(value, np.ndarray):
                frozen(value)  # a copy of a read-only array is writeable
        self._set(**state)

    def _values(self) -> list[Any]:
        return [getattr(self, field) for field in self._fields]

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed; make a new one instead")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def _key(self) -> tuple[Any, ...]:
        return tuple((v.shape, *v.flat) if isinstance(v, np.ndarray) else v for v in self._values())

    def __eq__(self, other: Any) -> bool:
        return type(self) is type(other) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _arguments(self) -> dict[str, str]:
        return {
            field: show(value) if isinstance(value, int | float | np.ndarray) else repr(value)
            for field, value in zip(self._fields, self._values(), strict=True)
        }

    def __repr__(self) -> str:
        arguments = ", ".join(f"{field}={text}" for field, text in self._arguments().items())
        return f"{type(self).__name__}({arguments})"

    def _latex(self) -> str:
        symbols = {"mu": r"\mu", "sigma": r"\sigma", "alpha": r"\alpha", "epsilon": r"\varepsilon"}
        arguments = r",\ ".join(
            symbols.get(field, rf"\mathrm{{{field}}}") + " = " + typeset(text)
            for field, text in self._arguments().items()
        )
        return rf"\mathrm{{{type(self).__name__}}}" + (f"({arguments})" if arguments else "")

    def _repr_latex_(self) -> str:
        return f"${self._latex()}$"
