"""Where a user's function may jump or peak.

A window such as ``1999.5 < theta < 2000.5`` can slip through any grid, so the integrator is told
where to look. There are two sources.

- `contents` lists the numbers that the function mentions.
- `switches` calls it with a symbol for θ, which notes each step of the arithmetic, and finds the
  θ at which a step changes its sign. So ``abs(1.8 * theta + 32 - 98.6) < 0.001`` gives 37.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from types import CellType, CodeType, ModuleType

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from lecturekit.numerics.bisection import crossings
from lecturekit.validation import quietly

MAX_NUMBERS = 24
_COMPARISONS = {np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal}
# The factor π keeps the grid off the round numbers, where steps tend to have their roots.
_GRID = np.sort(np.outer([-np.pi, np.pi], np.geomspace(1e-30, 1e30, 301)), axis=None)

Formula = Callable[[np.ndarray], np.ndarray]


def contents(thing: object, depth: int = 4) -> Iterator[float | CodeType]:
    """The numbers within reach of a function, and the code that it runs."""
    if isinstance(thing, int | float | np.number):
        if -1e300 < np.real(thing) < 1e300:
            yield float(np.real(thing))
        return
    if isinstance(thing, CodeType):
        yield thing
    if code := getattr(thing, "__code__", None):
        yield from contents(code, depth)
    for part in _parts(thing) if depth else ():
        yield from contents(part, depth - 1)


def _parts(thing: object) -> list[object]:
    """What a function refers to, or what a small container or an object holds."""
    match thing:
        case CodeType():
            return list(thing.co_consts)
        case partial():
            return [*thing.args, *thing.keywords.values(), thing.func]
        case object(__code__=code, __defaults__=defaults, __closure__=cells, __globals__=names):
            enclosed = [cell.cell_contents for cell in cells or () if cell != CellType()]
            owner = getattr(thing, "__self__", None)
            return [*(defaults or ()), owner, *enclosed, *map(names.get, code.co_names)]
        case tuple() | list() | dict() if len(thing) <= MAX_NUMBERS:
            return list(thing.values() if isinstance(thing, dict) else thing)
        case type() | ModuleType():
            return []
        case object(__array__=as_array, size=size) if size <= MAX_NUMBERS:
            return list(as_array().flat)
    return list(getattr(thing, "__dict__", {}).values())[:MAX_NUMBERS]


class _Symbol(NDArrayOperatorsMixin):
    """Stands for a formula in θ. Each operation on it gives a new one, and is noted in ``steps``.

    A comparison is noted as the difference of its sides. An ``if`` gets the next of ``answers``.
    """

    def __init__(
        self, text: str, formula: Formula, steps: dict[str, Formula], answers: Iterator[bool]
    ) -> None:
        self.text, self.formula, self.steps, self.answers = text, formula, steps, answers

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return next(self.answers)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *given: object, **_: object) -> object:
        text = f"{ufunc.__name__}{given}"
        operands = [x if isinstance(x, _Symbol) else np.asarray(x).item() for x in given]
        # SciPy's special functions may take very long at the far ends of the grid.
        if not hasattr(np, ufunc.__name__) or method != "__call__" or len(text) > 1000:
            return NotImplemented

        def apply(operation: np.ufunc, theta: np.ndarray) -> np.ndarray:
            return operation(*(x.formula(theta) if isinstance(x, _Symbol) else x for x in operands))

        self.steps[text] = partial(apply, np.subtract if ufunc in _COMPARISONS else ufunc)
        return _Symbol(text, partial(apply, ufunc), self.steps, self.answers)


@quietly
def switches(f: Callable[..., object], numbers: list[float]) -> list[float]:
    """Where a step of f changes its sign. If f takes no symbol, guesses from these numbers too."""
    steps: dict[str, Formula] = {}
    found: list[float] = []
    for branch in product([True, False], repeat=3):
        script = [*branch, *[False] * 20]  # the answers to each `if` in turn
        answers = iter(script)
        try:
            f(_Symbol("θ", np.positive, steps, answers))
        except Exception:  # as with math.log
            found = _guesses(numbers[:4])
        if list(answers) == script:  # f has no branches
            break
    # A window's edges lie on both sides of an earlier step's root, so the roots join the grid.
    grid = _GRID
    for step in list(steps.values())[:100]:
        roots = _roots(step, grid)
        if roots.size:
            grid = np.sort(np.append(grid, np.outer(roots, [1 - 1e-12, 1 + 1e-12])))
            found += roots.tolist()
    return found


def _roots(step: Formula, grid: np.ndarray) -> np.ndarray:
    """Where the sign changes, away from 0; nothing for a wave, which the grid cannot follow."""
    try:
        signs = np.sign(step(grid).astype(float, casting="same_kind"))
    except Exception:  # the step gives no real number
        return np.array([])
    turn = np.flatnonzero((signs[:-1] * signs[1:] < 0) & (grid[:-1] * grid[1:] > 0))
    return crossings(step, 0, grid[turn], grid[turn + 1]) if 0 < len(turn) <= 8 else np.array([])


def _guesses(numbers: list[float]) -> list[float]:
    """Where aθ, θ / a, θ ± a, 1 / θ, θ², log θ or exp θ is ±b, for these numbers a and b."""
    b = np.abs(numbers)
    a = b[:, None]
    found = np.vstack([b / a, b * a, b + a, b - a, 1 / b, b**0.5, np.exp([b, -b]), np.log(b)])
    found = found[np.abs(found) < 1e100]
    return [*found, *-found]
