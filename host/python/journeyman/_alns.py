"""The operators of the package ALNS, as a domain."""

import copy
import functools
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ._domain import KINDS, Domain
from ._errors import BadInput
from ._native import equal

Operator = Callable[..., Any]
Operators = Operator | Iterable[Operator | tuple[str, Operator]]


def from_alns(
    initial: Any, destroy: Operators, repair: Operators, op_coupling: Any = None, **kwargs: Any
) -> Domain:
    """A problem from a state and operators that were written for the package ALNS.

    Each pair of a destroy and a repair operator becomes a heuristic. The solver takes the place of
    the selection scheme and the acceptance criterion.

    Args:
        initial: The first state. It has a method `objective()`, which is minimised.
        destroy: Functions of a state and a generator, which return a changed copy.
        repair: Functions of the destroyed state and a generator, which return a whole one.
        op_coupling: Which pairs are allowed, with a row for each destroy operator.
        kwargs: Passed on to every operator.
    """
    if not callable(getattr(initial, "objective", None)) or isinstance(initial, type):
        raise BadInput(
            f"the initial state must be an object with a method objective(): {initial!r}"
        )
    destroyers, repairers = _named("destroy", destroy), _named("repair", repair)
    shape = len(destroyers), len(repairers)
    allowed = np.ones(shape, bool) if op_coupling is None else np.atleast_2d(op_coupling)
    if allowed.shape != shape or not allowed.any():
        raise BadInput(f"op_coupling must have the shape {shape}, and allow at least one pair")
    pairs = [(destroyers[d], repairers[r]) for d, r in np.argwhere(allowed)]
    return Alns(initial, pairs, kwargs)


class Alns(Domain):
    """States and operators of the package ALNS."""

    def __init__(self, initial: Any, pairs: list[Any], kwargs: dict[str, Any]) -> None:
        self.initial = initial
        self.pairs = pairs
        self.kwargs = kwargs

    def construct(self, rng: Any) -> Any:
        return self.initial

    def objective(self, solution: Any) -> Any:
        return solution.objective()

    def copy(self, solution: Any) -> Any:
        return solution  # The destroy operator makes the copy.

    def _heuristics(self) -> list[tuple[str, int, Callable[..., Any]]]:
        kind = KINDS.index("ruin_recreate")
        return [
            (f"{first} + {second}", kind, functools.partial(self._apply, destroy, repair))
            for (first, destroy), (second, repair) in self.pairs
        ]

    def _apply(self, destroy: Operator, repair: Operator, state: Any, rng: Any) -> Any:
        destroyed = destroy(state, rng, **self.kwargs)
        if destroyed is state:
            destroyed = self._copy_of_unchanged(destroy, state)
        repaired = None if destroyed is None else repair(destroyed, rng, **self.kwargs)
        if repaired is None:
            culprit = _name_of(destroy if destroyed is None else repair)
            raise BadInput(f"the operator {culprit} returned None; it must return a state")
        return repaired

    def _copy_of_unchanged(self, destroy: Operator, state: Any) -> Any:
        """An operator may return its input where it finds nothing to remove, but not change it."""
        trial, reference = copy.deepcopy(state), copy.deepcopy(state)
        comparable = equal(trial, reference)
        result = destroy(trial, np.random.default_rng(0), **self.kwargs)
        if comparable and result is trial and not equal(trial, reference):
            raise BadInput(
                f"the destroy operator {_name_of(destroy)} changes the state that it is given; "
                "it must change a copy"
            )
        return reference


def _name_of(operator: Operator) -> str:
    return str(getattr(getattr(operator, "func", operator), "__name__", type(operator).__name__))


def _named(role: str, operators: Any) -> list[tuple[str, Operator]]:
    given = list(operators) if isinstance(operators, Iterable) else [operators]
    named = [item if isinstance(item, tuple) else (_name_of(item), item) for item in given]
    if not named or not all(callable(item[-1]) for item in named):
        raise BadInput(f"{role} must be a list of at least one function")
    return named
