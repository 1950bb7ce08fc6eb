"""Pickles objects for worker processes, with the code of a script or a notebook in them.

`pickle` names classes and functions, and a worker can import neither those of a notebook nor the
globals that a script has computed. Only a process that this one starts ever loads the result.
"""

import builtins
import dataclasses
import enum
import importlib
import io
import marshal
import pickle
import sys
import types
from typing import Any, TypeVar

from . import _code

_MARKERS = {
    id(value): name
    for name, value in vars(dataclasses).items()
    if type(value).__module__ == "dataclasses" and not isinstance(value, type)
}


def dumps(thing: Any) -> bytes:
    content = io.BytesIO()
    _Pickler(content).dump(thing)
    return content.getvalue()


def _is_sent_whole(module: types.ModuleType | None) -> bool:
    """Packages are imported, since they may hold anything."""
    is_script = module is None or module.__name__ == "__main__" or not module.__package__
    return is_script and _code.is_users_module(module)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._scopes: dict[int, _Scope] = {}

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, type):
            is_own = "<" in thing.__qualname__ or _is_sent_whole(sys.modules.get(thing.__module__))
            return _reduce_class(thing) if is_own else NotImplemented
        if isinstance(thing, types.FunctionType):
            is_own = _is_sent_whole(_code.home_of(thing))
            return self._reduce_function(thing) if is_own else NotImplemented
        if isinstance(thing, types.ModuleType):
            if _is_sent_whole(thing):
                return _same, (self._scope_of(vars(thing)),)
            return importlib.import_module, (thing.__name__,)
        if isinstance(thing, types.CellType):
            return _new_cell, (), _code.content_of(thing), None, None, _fill_cell
        if isinstance(thing, TypeVar):
            return TypeVar, (thing.__name__,)
        if id(thing) in _MARKERS:
            return getattr, (dataclasses, _MARKERS[id(thing)])
        return _code.reduce_wrapper(thing) or NotImplemented

    def _scope_of(self, space: dict[str, Any]) -> Any:
        """The module whose globals these are, or an empty one to stand for it."""
        module = sys.modules.get(space.get("__name__", ""))
        if module is not None and vars(module) is space and not _is_sent_whole(module):
            return module
        return self._scopes.setdefault(id(space), _Scope(space.get("__name__", "__main__")))

    def _reduce_function(self, function: types.FunctionType) -> tuple[Any, ...]:
        scope = self._scope_of(function.__globals__)
        used = [(scope, _code.globals_used(function))] if isinstance(scope, _Scope) else []
        for _, members in used:  # It grows by what is read from the user's modules.
            for value in members.values():
                if isinstance(value, types.ModuleType) and _is_sent_whole(value):
                    inner = self._scope_of(vars(value))
                    if all(inner is not known for known, _ in used):
                        used.append((inner, _code.members_used(function, value)))
        names = "__name__", "__qualname__", "__module__", "__defaults__", "__kwdefaults__"
        attributes = {name: getattr(function, name) for name in names} | vars(function)
        arguments = marshal.dumps(function.__code__), scope, function.__closure__
        return _new_function, arguments, (attributes, used), None, None, _fill_function


@dataclasses.dataclass
class _Scope:
    name: str

    def __reduce__(self) -> tuple[Any, ...]:
        return _new_module, (self.name,)


def _reduce_class(cls: type) -> tuple[Any, ...]:
    members = _code.class_members(cls)
    early = {"__qualname__": cls.__qualname__}
    for name in ("__module__", "__slots__", "__orig_bases__"):
        if name in members:
            early[name] = members.pop(name)
    if issubclass(cls, enum.Enum):
        early |= {name: member.value for name, member in cls.__members__.items()}
        methods = types.FunctionType, property, staticmethod, classmethod
        members = {name: value for name, value in members.items() if isinstance(value, methods)}
    arguments = type(cls), cls.__name__, cls.__bases__, early
    return _new_class, arguments, members, None, None, _set_all


def _same(thing: Any) -> Any:
    return thing


def _new_module(name: str) -> types.ModuleType:
    return types.ModuleType(name)


def _new_class(meta: type, name: str, bases: tuple[type, ...], early: dict[str, Any]) -> type:
    def define(space: dict[str, Any]) -> None:
        space.update(early)

    return types.new_class(name, bases, {"metaclass": meta}, define)


def _new_function(code: bytes, scope: types.ModuleType, closure: Any) -> types.FunctionType:
    vars(scope).setdefault("__builtins__", builtins)
    return types.FunctionType(marshal.loads(code), vars(scope), closure=closure)


def _fill_function(function: types.FunctionType, state: Any) -> None:
    attributes, used = state
    _set_all(function, attributes)
    for scope, members in used:
        _set_all(scope, members)


def _new_cell() -> types.CellType:
    return types.CellType()


def _fill_cell(cell: types.CellType, content: tuple[Any, ...]) -> None:
    if content:
        cell.cell_contents = content[0]


def _set_all(target: Any, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        setattr(target, name, value)
