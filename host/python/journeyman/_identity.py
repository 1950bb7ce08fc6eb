"""A hash of an object with the user's code and data that it reaches.

It is the same in every process for the same code and data, wherever the lines stand in their file.
"""

import copy
import copyreg
import enum
import functools
import hashlib
import os
import sys
import types
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from . import _code

_SCALARS = {type(None), bool, int, float, complex, str, bytes}
_PROCESS = os.urandom(16).hex()


# In a worker, the objects in use, each with its state before that.
watched: list[tuple[Any, str]] | None = None
# By state, since a cached property may take long to compute again.
_identities: dict[str, str] = {}


def identity_of(thing: Any, ignored: Callable[[Any], bool] = lambda member: False) -> str:
    """Without the members of classes that are `ignored`, and what cached properties derive."""
    hasher = Hasher(ignored)
    state = hasher.hash(thing)
    if hasher.has_cached and state not in _identities:
        _identities[state] = Hasher(ignored, skips_derived=True).hash(thing)
    return _identities.get(state, state)


def state_of(thing: Any) -> str:
    """A hash that leaves nothing out."""
    return Hasher().hash(thing)


def watch(thing: Any) -> None:
    if watched is not None:
        watched.append((thing, state_of(thing)))


class Hasher:
    """It also notes the user's functions, members of modules and classes, and Numba's functions."""

    def __init__(
        self, ignored: Callable[[Any], bool] = lambda member: False, skips_derived: bool = False
    ) -> None:
        self.digest = hashlib.sha256()
        self.members: dict[Any, dict[str, Any]] = {}
        self.functions: list[types.FunctionType] = []
        self.compiled: list[Any] = []
        self.has_cached = False
        self._ignored = ignored
        self._skips_derived = skips_derived
        self._seen: dict[int, tuple[int, Any]] = {}  # It holds each, so that no id is used again.

    def hash(self, thing: Any) -> str:
        try:
            self.add(thing)
        except RecursionError:
            self.add_opaque(thing)
        return self.digest.hexdigest()[:32]

    def add(self, thing: Any) -> None:
        kind = type(thing)
        if kind in _SCALARS or isinstance(thing, np.number | np.bool_):
            self._write(repr(thing))
        elif kind is tuple:
            self._add_items("tuple", thing)
        elif kind in (set, frozenset):
            self._add_set(thing)
        elif id(thing) in self._seen:
            self._write(f"again {self._seen[id(thing)][0]}")
        else:
            self._seen[id(thing)] = len(self._seen), thing
            self._add_new(thing)

    def add_opaque(self, thing: Any) -> None:
        """What cannot be looked into is the same only as itself."""
        self._write(f"{_PROCESS} {id(thing)}")

    def _add_new(self, thing: Any) -> None:
        if type(thing) is list:
            self._add_items("list", thing)
        elif type(thing) is dict:
            self._add_items("keys", thing.keys())
            self._add_items("values", thing.values())
        elif type(thing) is np.ndarray and not thing.dtype.hasobject:
            self._write(f"array {thing.dtype} {thing.shape}")
            self.digest.update(thing.tobytes())
        elif isinstance(thing, types.CodeType):
            self._add_code(thing)
        elif isinstance(thing, types.ModuleType):
            self._add_name(thing.__name__, "")
        elif isinstance(thing, type | types.FunctionType):
            self._add_definition(thing)
        elif isinstance(thing, types.MethodType):
            self.add((thing.__func__, thing.__self__))
        elif isinstance(thing, enum.Enum):
            self.add((type(thing).__qualname__, thing.name, thing.value))
        elif type(thing).__module__.startswith("numba.") and hasattr(thing, "__wrapped__"):
            self.compiled.append(thing)
            self.add(thing.__wrapped__)
        else:
            self._add_reduced(thing)

    def _write(self, text: str) -> None:
        self.digest.update(f"{len(text)}:{text}".encode(errors="surrogatepass"))

    def _add_items(self, label: str, items: Iterable[Any]) -> None:
        items = list(items)
        self._write(f"{label} {len(items)}")
        if _SCALARS.issuperset(map(type, items)):
            self._write(repr(items))
            return
        for item in items:
            self.add(item)

    def _add_set(self, items: Iterable[Any]) -> None:
        def order(item: Any) -> str:
            if type(item) in _SCALARS:
                return repr(item)
            inner = Hasher(self._ignored)
            inner.members, inner.functions = self.members, self.functions
            inner.compiled = self.compiled
            return inner.hash(item)

        self._add_items("set", sorted(map(order, items)))

    def _add_name(self, module: str, name: str) -> None:
        library = sys.modules.get(module.partition(".")[0])
        self._write(f"{module} {name} {getattr(library, '__dict__', {}).get('__version__')}")

    def _add_code(self, code: types.CodeType) -> None:
        arguments = code.co_argcount, code.co_kwonlyargcount, code.co_varnames
        self.add((code.co_code, code.co_exceptiontable, code.co_consts, code.co_names, arguments))

    def _add_definition(self, thing: type | types.FunctionType) -> None:
        local = "<" in thing.__qualname__
        wraps = isinstance(thing, types.FunctionType) and _code.home_of(thing) is None
        if not (local or wraps or _code.is_users_module(sys.modules.get(thing.__module__))):
            self._add_name(thing.__module__, thing.__qualname__)
        elif isinstance(thing, type):
            members = self.members[thing] = _code.class_members(thing)
            self.add((thing.__name__, thing.__bases__))
            for name, member in members.items():
                if name not in ("__module__", "__doc__") and not self._ignored(member):
                    self.add((name, member))
        else:
            self._add_function(thing)

    def _add_function(self, function: types.FunctionType) -> None:
        self.add((function.__code__, function.__defaults__, function.__kwdefaults__))
        self.add(vars(function))
        self.functions.append(function)
        reached = [item for cell in function.__closure__ or () for item in _code.content_of(cell)]
        if _code.is_users_module(home := sys.modules.get(function.__globals__.get("__name__", ""))):
            used = _code.globals_used(function)
            reached += used.values()
            if home and vars(home) is function.__globals__:
                self.members.setdefault(home, {}).update(used)
            package = function.__globals__.get("__package__")
            self._write(_code.hash_of_imports(function.__code__, package))
        modules = []
        for value in reached:  # It grows by what is read from the user's modules.
            self.add(value)
            is_module = isinstance(value, types.ModuleType)
            if is_module and _code.is_users_module(value) and value not in modules:
                modules.append(value)
                used = _code.members_used(function, value)
                reached += used.values()
                self.members.setdefault(value, {}).update(used)

    def _add_reduced(self, thing: Any) -> None:
        try:
            reduce = copyreg.dispatch_table.get(type(thing))
            parts = _code.reduce_wrapper(thing) or (
                reduce(thing) if reduce else thing.__reduce_ex__(4)
            )
        except Exception:
            self.add_opaque(thing)
            return
        if isinstance(parts, str):
            self._add_name(getattr(thing, "__module__", None) or "", parts)
            return
        make, arguments, state, items, pairs = (*parts, None, None, None)[:5]
        if isinstance(state, dict):
            cached = [key for key in state if _is_cached(thing, key)]
            self.has_cached |= bool(cached)
            derived = [key for key in cached if self._skips_derived and _is_derived(thing, key)]
            state = {key: value for key, value in state.items() if key not in derived}
        self.add((make, arguments, state or None, list(items or ()), list(pairs or ())))


def _is_cached(thing: Any, name: Any) -> bool:
    return isinstance(getattr(type(thing), str(name), None), functools.cached_property)


def _is_derived(thing: Any, name: str) -> bool:
    """A cached property may also have been assigned, changed, or computed from earlier data."""
    try:
        other = copy.copy(thing)
        return state_of(getattr(type(thing), name).func(other)) == state_of(vars(thing)[name])
    except Exception:
        return False
