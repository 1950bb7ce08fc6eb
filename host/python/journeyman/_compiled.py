"""Turns functions that Numba has compiled into one C function. Only their users import Numba."""

import functools
import importlib
import inspect
import sys
import weakref
from typing import Any

import numpy as np

from ._errors import BadInput
from ._identity import Hasher, state_of

# Of each compiled function, when it was first met.
_first_states: weakref.WeakKeyDictionary[Any, str] = weakref.WeakKeyDictionary()


def refuse_outdated(thing: Any) -> None:
    """Numba keeps the data that it compiled with, while identities and workers get the latest."""
    if "numba" not in sys.modules:
        return
    hasher = Hasher()
    hasher.hash(thing)
    for function in hasher.compiled:
        if getattr(function, "overloads", None):
            state = state_of(function)
            if _first_states.setdefault(function, state) != state or _is_rebound(function):
                raise outdated(function)


def outdated(function: Any) -> BadInput:
    return BadInput(
        f"the data that {function.__name__} uses have changed since Numba compiled it and froze "
        "them; define the function again, with any that call it, and without cache=True"
    )


def _is_rebound(function: Any) -> bool:
    """Numba's intermediate code has the objects that names stood for, unless it was cached."""
    ir = importlib.import_module("numba.core.ir")
    source = function.py_func
    current = source.__globals__ | inspect.getclosurevars(source).nonlocals
    names = {*source.__code__.co_names, *source.__code__.co_freevars} & current.keys()
    return any(
        read.value is not current[read.name]
        and state_of(read.value) != state_of(current[read.name])
        for result in function.overloads.values()
        for block in getattr(result.type_annotation, "blocks", {}).values()
        for read in (statement.value for statement in block.find_insts(ir.Assign))
        if isinstance(read, ir.Global | ir.FreeVar) and read.name in names
    )


def is_compiled(function: Any) -> bool:
    """A parallel one is left to Python, since Numba's own threads may allow one caller only."""
    signatures = getattr(function, "nopython_signatures", None)
    return bool(signatures) and not function.targetoptions.get("parallel")


def form_of(value: Any) -> str:
    return "tuple" if isinstance(value, tuple) else "sequence" if np.ndim(value) else "number"


@functools.lru_cache(maxsize=16)
def callback(
    objective: Any, violation: Any, shape: tuple[int, ...], forms: tuple[str, str], count: int
) -> Any:
    """The C function of the items and the values to fill, which returns 0 if it fails.

    None if the functions return what it cannot store, which Python will then refuse by name.
    """
    numba = importlib.import_module("numba")
    carray, literal_unroll, types = numba.carray, numba.literal_unroll, numba.types

    def store_number(values: Any, returned: Any) -> bool:
        values[0] = returned
        return True

    def store_tuple(values: Any, returned: Any) -> bool:
        place = 0
        for value in literal_unroll(returned):
            values[place] = value
            place += 1  # noqa: SIM113, since literal_unroll cannot be enumerated.
        return True

    def store_sequence(values: Any, returned: Any) -> bool:
        for place in range(min(len(returned), count)):
            values[place] = returned[place]
        return len(returned) == count

    def sum_number(returned: Any) -> Any:
        return returned

    def sum_tuple(returned: Any) -> Any:
        total = 0.0
        for amount in literal_unroll(returned):
            total += 0 if amount < 0 else amount
        return total

    def sum_sequence(returned: Any) -> Any:
        return np.maximum(np.asarray(returned), 0).sum()

    stores = {"number": store_number, "tuple": store_tuple, "sequence": store_sequence}
    sums = {"number": sum_number, "tuple": sum_tuple, "sequence": sum_sequence}
    store, sum_excess = numba.njit(stores[forms[0]]), numba.njit(sums[forms[1]])
    constrained = violation is not None
    violation = violation or numba.njit(lambda items: 0.0)

    def call(items: Any, values: Any) -> int:
        try:
            # Each gets a copy, which it may change.
            if constrained:
                values[count] = sum_excess(violation(carray(items, shape).copy()))
            return int(store(values, objective(carray(items, shape).copy())))
        except Exception:
            return 0

    signature = types.int32(types.CPointer(types.int64), types.CPointer(types.float64))
    try:
        return numba.cfunc(signature)(call)
    except numba.core.errors.TypingError:
        return None
