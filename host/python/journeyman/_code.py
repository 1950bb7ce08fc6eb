"""Tells the user's code from libraries, and finds what it refers to."""

import dis
import functools
import hashlib
import importlib.util
import os
import site
import sys
import sysconfig
import types
from collections.abc import Iterable, Iterator
from typing import Any

from ._errors import PACKAGE_FOLDER


@functools.cache
def _library_folders() -> tuple[str, ...]:
    folders = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), PACKAGE_FOLDER]
    folders += [*site.getsitepackages(), site.getusersitepackages()]
    return tuple(os.path.join(folder, "") for folder in folders)


def is_users_file(path: str | None) -> bool:
    if path is None or not path.endswith(".py") or "/site-packages/" in path:
        return False
    return not path.startswith(_library_folders())


def is_users_module(module: types.ModuleType | None) -> bool:
    """A script, a notebook or a module beside them, whose code may change at any time."""
    if module is None or module.__name__ == "__main__":
        return True
    if (path := vars(module).get("__file__")) is None:  # A package may have no __init__.py.
        folders = vars(module).get("__path__") or ()
        return any(is_users_file(os.path.join(folder, "__init__.py")) for folder in folders)
    return is_users_file(path)


def home_of(thing: Any) -> types.ModuleType | None:
    """The module in which a class or a function is found by its name."""
    found: Any = sys.modules.get(getattr(thing, "__module__", None) or "")
    module: types.ModuleType | None = found
    for name in getattr(thing, "__qualname__", "<nameless>").split("."):
        found = getattr(found, name, None)
    return module if found is thing else None


def instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    """With those of the functions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from instructions(constant)


def globals_used(function: types.FunctionType) -> dict[str, Any]:
    loads = (i for i in instructions(function.__code__) if i.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    space = function.__globals__
    return {load.argval: space[load.argval] for load in loads if load.argval in space}


def content_of(cell: types.CellType) -> tuple[Any, ...]:
    """A closure's variable, if it has been assigned."""
    try:
        return (cell.cell_contents,)
    except ValueError:
        return ()


def members_used(function: types.FunctionType, module: types.ModuleType) -> dict[str, Any]:
    """Those of the module's members that the function may read, as in `module.member`."""
    names = (i.argval for i in instructions(function.__code__) if i.opcode in dis.hasname)
    return {name: vars(module)[name] for name in names if name in vars(module)}


def modules_used(function: types.FunctionType, values: Iterable[Any]) -> list[types.ModuleType]:
    """The modules among the values, and those that it may reach by `module.member`."""
    modules = [value for value in values if isinstance(value, types.ModuleType)]
    for module in modules:  # It grows.
        for value in members_used(function, module).values():
            if isinstance(value, types.ModuleType) and value not in modules:
                modules.append(value)
    return modules


def hash_of_imports(code: types.CodeType, package: str | None) -> str:
    """Of the files of the user's modules that the code imports, and that those import in turn."""
    digest = hashlib.sha256()
    seen = set()
    waiting = [(code, package)]
    while waiting:
        for path, parent in _imported_files(*waiting.pop()):
            if path not in seen:
                seen.add(path)
                with open(path, "rb") as file:
                    source = file.read()
                digest.update(source)
                waiting.append((compile(source, path, "exec"), parent))
    return digest.hexdigest()


def _imported_files(code: types.CodeType, package: str | None) -> Iterator[tuple[str, str | None]]:
    for name in _imported_names(instructions(code)):
        # It may be relative, which its name alone does not show.
        for whole in (name, f"{package}.{name}".rstrip(".")) if package else (name,):
            parts = whole.split(".")
            for length in range(1, len(parts) + 1):
                try:
                    spec = importlib.util.find_spec(".".join(parts[:length]))
                except (ImportError, ValueError):
                    break
                if spec is None or (spec.origin and not is_users_file(spec.origin)):
                    break
                if spec.origin:
                    yield spec.origin, spec.parent


def _imported_names(steps: Iterable[dis.Instruction]) -> Iterator[str]:
    module = ""
    for step in steps:
        if step.opname == "IMPORT_NAME":
            yield (module := step.argval)
        elif step.opname == "IMPORT_FROM":
            yield f"{module}.{step.argval}".lstrip(".")


def class_members(cls: type) -> dict[str, Any]:
    """What its definition put there, without what Python derives from that."""
    derived = {"_abc_impl", "__slotnames__", "__firstlineno__", "__static_attributes__"}
    slots = (types.MemberDescriptorType, types.GetSetDescriptorType)
    return {
        name: value
        for name, value in vars(cls).items()
        if name not in derived and not name.startswith("__annotate") and type(value) not in slots
    }


def reduce_wrapper(thing: Any) -> tuple[Any, ...] | None:
    """How to remake the wrappers and views in a class, which `pickle` refuses."""
    if isinstance(thing, staticmethod | classmethod):
        return type(thing), (thing.__func__,)
    if isinstance(thing, property):
        return property, (thing.fget, thing.fset, thing.fdel)
    if isinstance(thing, functools.cached_property):
        return type(thing), (thing.func,), {"attrname": thing.attrname}
    if hasattr(type(thing), "cache_clear") and hasattr(thing, "__wrapped__"):
        return _cached, (thing.__wrapped__, thing.cache_parameters())
    if isinstance(thing, types.MappingProxyType):
        return _read_only, (dict(thing),)
    if isinstance(thing, type({}.keys()) | type({}.values()) | type({}.items())):
        return list, (list(thing),)
    return None


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _read_only(members: dict[Any, Any]) -> types.MappingProxyType[Any, Any]:
    return types.MappingProxyType(members)
