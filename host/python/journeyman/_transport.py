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
from ._errors import BadInput
from ._identity import Hasher, state_of
from ._plain import is_plain

_MARKERS = {
    id(value): name
    for name, value in vars(dataclasses).items()
    if type(value).__module__ == "dataclasses" and not isinstance(value, type)
}


def dumps(thing: Any) -> bytes:
    """With what the thing uses of the user's packages, which a worker imports from the disk."""
    hasher = Hasher()
    hasher.hash(thing)
    owners = [owner for owner in hasher.members if _is_in_users_package(owner)]
    members = [
        (owner, name, value)
        for owner in owners
        for name, value in hasher.members[owner].items()
        if (callable(value) or not name.startswith("__")) and _can_be_pickled(value)
    ]
    for function in filter(_is_in_users_package, hasher.functions):
        parts = _parts_of(function).items()
        members += [(function, name, value) for name, value in parts if _can_be_pickled(value)]
    outlines = [(owner, _outline(owner)) for owner in owners if isinstance(owner, type)]
    sentinels = {id(value): (owner, name) for owner, name, value in members if _is_empty(value)}
    return _pickled((thing, members, outlines), sentinels)


def loads(content: bytes) -> Any:
    advice = "has changed since it was imported; restart Python, so that workers run the same code"
    try:
        thing, members, outlines = pickle.loads(content)
        for member in members:
            _update(*member)
    except (AttributeError, ImportError, LookupError, SyntaxError, ValueError) as error:
        raise BadInput(f"a worker fails with {error!r}. Perhaps a file {advice}") from None
    for cls, outline in outlines:
        if _outline(cls) != outline:
            raise BadInput(f"{cls.__module__}.{cls.__qualname__} {advice}")
    return thing


def _is_in_users_package(thing: Any) -> bool:
    home = thing if isinstance(thing, types.ModuleType) else _code.home_of(thing)
    return _code.is_users_module(home) and not _is_sent_whole(home)


def _parts_of(function: types.FunctionType) -> dict[Any, Any]:
    """The variables of its closure go by their numbers."""
    cells = enumerate(map(_code.content_of, function.__closure__ or ()))
    parts: dict[Any, Any] = {place: content[0] for place, content in cells if content}
    names = "__code__", "__defaults__", "__kwdefaults__"
    return {name: getattr(function, name) for name in names} | parts | vars(function)


def _update(owner: Any, name: Any, value: Any) -> None:
    """What is the same stays, since other objects may refer to it."""
    own = _parts_of(owner) if isinstance(owner, types.FunctionType) else vars(owner)
    if name in own and (own[name] is value or state_of(own[name]) == state_of(value)):
        return
    if isinstance(name, int):
        owner, name = owner.__closure__[name], "cell_contents"
    setattr(owner, name, value)


def _is_empty(thing: Any) -> bool:
    cls: type = type(thing)
    return cls is object or (is_plain(cls) and not vars(thing))


def _sentinel(owner: Any, name: Any, cls: type) -> Any:
    """The worker's own, since its code compares that by `is`."""
    own = vars(owner).get(name)
    return own if type(own) is cls and _is_empty(own) else object.__new__(cls)


def _outline(cls: type) -> list[str]:
    """What sending its members cannot undo."""
    names = sorted(name for name in _code.class_members(cls) if not name.startswith("_"))
    return names + [base.__qualname__ for base in cls.__mro__]


def _can_be_pickled(thing: Any) -> bool:
    try:
        return bool(_pickled(thing, {}))
    except Exception:
        return False


def _pickled(thing: Any, sentinels: dict[int, tuple[Any, Any]]) -> bytes:
    content = io.BytesIO()
    _Pickler(content, sentinels).dump(thing)
    return content.getvalue()


def _is_sent_whole(module: types.ModuleType | None) -> bool:
    """Packages are imported, since they may hold anything."""
    is_script = module is None or module.__name__ == "__main__" or not module.__package__
    return is_script and _code.is_users_module(module)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, sentinels: dict[int, tuple[Any, Any]]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._sentinels = sentinels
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
        if isinstance(thing, types.CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, types.CellType):
            return _new_cell, (), _code.content_of(thing), None, None, _fill_cell
        if isinstance(thing, TypeVar):
            return TypeVar, (thing.__name__,)
        if id(thing) in self._sentinels:
            return _sentinel, (*self._sentinels[id(thing)], type(thing))
        if id(thing) in _MARKERS:
            return getattr, (dataclasses, _MARKERS[id(thing)])
        return _code.reduce_wrapper(thing) or NotImplemented

    def _scope_of(self, space: dict[str, Any]) -> Any:
        """The module whose globals these are, or an empty one to stand for it."""
        module = sys.modules.get(space.get("__name__", ""))
        if module is not None and vars(module) is space and not _is_sent_whole(module):
            return module
        scope = _Scope(space.get("__name__", "__main__"), space.get("__file__"))
        return self._scopes.setdefault(id(space), scope)

    def _reduce_function(self, function: types.FunctionType) -> tuple[Any, ...]:
        scope = self._scope_of(function.__globals__)
        own = _code.globals_used(function)
        used: list[Any] = [(scope, own)] if isinstance(scope, _Scope) else []
        enclosed = [item for cell in function.__closure__ or () for item in _code.content_of(cell)]
        for module in _code.modules_used(function, [*own.values(), *enclosed]):
            if _is_sent_whole(module):
                used.append((self._scope_of(vars(module)), _code.members_used(function, module)))
            elif sys.modules.get(module.__name__) is module:
                used.append((module, {}))  # Importing a package does not import its modules.
        names = "__name__", "__qualname__", "__module__", "__defaults__", "__kwdefaults__"
        attributes = {name: getattr(function, name) for name in names} | vars(function)
        arguments = function.__code__, scope, function.__closure__
        return _new_function, arguments, (attributes, used), None, None, _fill_function


@dataclasses.dataclass
class _Scope:
    name: str
    path: str | None

    def __reduce__(self) -> tuple[Any, ...]:
        return _new_module, (self.name, self.path)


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


def _new_module(name: str, path: str | None) -> types.ModuleType:
    module = types.ModuleType(name)
    module.__file__ = path
    return module


def _new_class(meta: type, name: str, bases: tuple[type, ...], early: dict[str, Any]) -> type:
    def define(space: dict[str, Any]) -> None:
        space.update(early)

    return types.new_class(name, bases, {"metaclass": meta}, define)


def _new_function(
    code: types.CodeType, scope: types.ModuleType, closure: Any
) -> types.FunctionType:
    vars(scope).setdefault("__builtins__", builtins)
    return types.FunctionType(code, vars(scope), closure=closure)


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
