"""What a user writes to pose a problem."""

import functools
import json
import types
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from . import _native
from ._errors import BadInput

_Function = TypeVar("_Function", bound=Callable[..., Any])

KINDS = ("mutation", "ruin_recreate", "local_search", "crossover", "reduction", "exploration")
_MARK = "_journeyman_kind"


class Problem:
    """An object that stands for an instance and, by its class, for the domain."""

    @classmethod
    def _plugin(cls, about: dict[str, Any], find: Callable[[bytes], Any]) -> _native.Plugin:
        """The domain. `find` gives the object that an instance file stands for, or None."""
        raise NotImplementedError

    @classmethod
    def _facts(cls, instances: list[Any]) -> dict[str, Any]:
        """What the domain says of itself that depends on the instances of one call."""
        return {}

    def _solution_file(self, solution: Any) -> tuple[str, bytes]:
        """For `start` and `evaluate`."""
        raise NotImplementedError

    def _solution_of(self, found: _native.Solution) -> Any:
        """The member `solution` of a result's solution."""
        raise NotImplementedError


class Domain(Problem):
    """A problem of your own. An object of your subclass is one instance.

    Define `construct`, `objective` and at least one heuristic: a method under `@mutation`,
    `@ruin_recreate`, `@local_search` or `@crossover`. A solution is any Python object.

    >>> class Colouring(jm.Domain):
    ...     def __init__(self, edges, nodes): ...
    ...     def construct(self, rng):
    ...         return rng.integers(3, size=self.nodes)
    ...     def objective(self, colours):
    ...         return sum(colours[a] == colours[b] for a, b in self.edges)
    ...     @jm.mutation
    ...     def recolour(self, colours, rng):
    ...         colours[rng.integers(self.nodes)] = rng.integers(3)
    ...         return colours

    Attributes:
        maximise: True to maximise the objective, or a truth value for each of several.
        objective_names: What outputs call the objectives.
        name: On the class, the domain's name, by default the class's in lower case. On an object,
            the instance's name.
        recommended_solver: The solver to use where none is named.
    """

    __module__ = "journeyman"

    maximise: bool | Sequence[bool] = False
    objective_names: str | Sequence[str] = ()
    recommended_solver: ClassVar[str] = ""

    def construct(self, rng: "np.random.Generator") -> Any:
        """Returns a first solution, which need not be good or feasible."""
        raise NotImplementedError

    def objective(self, solution: Any) -> float | Sequence[float]:
        """Returns a number to minimise, or a tuple of them for a Pareto front.

        An infinitely bad objective marks the solution as infeasible.
        """
        raise NotImplementedError

    def violation(self, solution: Any) -> float | Sequence[float]:
        """Optional. By how much the solution breaks the constraints, in all or each.

        A constraint is met at 0 or less.
        """
        return 0

    def copy(self, solution: Any) -> Any:
        """Optional. A copy for a heuristic to change, by default a deep one.

        Define it where solutions refer to large data that they can share.
        """
        return _native.copy(solution, self)

    def distance(self, a: Any, b: Any) -> float:
        """Optional. The share of their structure in which two solutions differ, from 0 to 1."""
        raise NotImplementedError

    def draw(self, solution: Any) -> tuple[Any, Sequence[Sequence[int]]]:
        """Optional, for `plot`. Returns points as rows of x and y, and lines as lists of rows."""
        raise NotImplementedError

    def write_solution(self, solution: Any) -> str:
        """Optional. The text of a solution file, in place of JSON."""
        raise NotImplementedError

    def read_solution(self, text: str) -> Any:
        """The inverse of `write_solution`, for `start` and `evaluate`."""
        raise NotImplementedError

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Optional. Reads an instance file. Further arguments with defaults are set by `--set`.

        By default the file is a JSON object of the constructor's arguments.
        """
        return cls(**json.loads(text))

    @classmethod
    def recognise(cls, text: str) -> bool:
        """Optional. Whether a file that begins so poses this problem, and needs no `--domain`."""
        return False

    @classmethod
    def generate(cls, size: int, rng: "np.random.Generator") -> str:
        """Optional. The text of a random instance file, for `generate`, `train` and `check`."""
        raise NotImplementedError

    @classmethod
    def _plugin(cls, about: dict[str, Any], find: Callable[[bytes], Any]) -> _native.Plugin:
        from ._adapter import plugin_of

        return plugin_of(cls, about, find)

    def _solution_file(self, solution: Any) -> tuple[str, bytes]:
        from ._adapter import file_for

        return file_for(self, solution)

    def _solution_of(self, found: _native.Solution) -> Any:
        return found.object()

    def _heuristics(self) -> list[tuple[str, int, Callable[..., Any]]]:
        """The name, the kind and the function of each. A method that overrides one is one too."""
        kinds = {}
        own = [cls for cls in reversed(type(self).__mro__) if cls not in Domain.__mro__]
        for space in map(vars, [*own, self]):
            for name, member in space.items():
                if (kind := kind_of(member)) is not None:
                    kinds[name] = kind
        found = [(name, kind, getattr(self, name)) for name, kind in kinds.items()]
        return [heuristic for heuristic in found if heuristic[2] is not None]


def kind_of(member: Any) -> int | None:
    """None for anything but a heuristic."""
    if isinstance(member, staticmethod | classmethod):
        member = member.__func__
    marked = isinstance(member, types.FunctionType | functools.partial)
    return vars(member).get(_MARK) if marked else None


def _marked(function: _Function, kind: str) -> _Function:
    target: Any = (
        function.__func__ if isinstance(function, staticmethod | classmethod) else function
    )
    if not callable(target):
        raise BadInput(f"@{kind} takes a function, not {function!r}")
    if not isinstance(target, types.FunctionType):
        function = target = functools.partial(target)  # type: ignore[assignment]
    setattr(target, _MARK, KINDS.index(kind))
    return function


def mutation(function: _Function) -> _Function:
    """Marks a heuristic that makes a small random change.

    Like every heuristic, it gets a copy of a solution and returns the result, or None if it has
    changed the copy in place. It also gets those of these parameters that it declares:

    - `rng`, a `numpy.random.Generator`;
    - `intensity`, how much to change, from 0 to 1;
    - `depth`, how long to search, from 0 to 1;
    - `cost`, a function that gives the number which the solver wants low, for any solution;
    - `expired`, a function that says whether the time is up.
    """
    return _marked(function, "mutation")


def ruin_recreate(function: _Function) -> _Function:
    """Marks a heuristic that removes a part of a solution and rebuilds it. See `mutation`."""
    return _marked(function, "ruin_recreate")


def local_search(function: _Function) -> _Function:
    """Marks a heuristic that improves a solution. A worse result is dropped. See `mutation`."""
    return _marked(function, "local_search")


def crossover(function: _Function) -> _Function:
    """Marks a heuristic that takes two solutions, and returns one made of both. See `mutation`."""
    return _marked(function, "crossover")
