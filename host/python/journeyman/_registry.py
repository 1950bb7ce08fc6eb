"""The installation's plugins, with the Python files on the plugin path."""

import ast
import hashlib
import os
import re
import sys
import threading
import types
from collections.abc import Iterator
from typing import Any

from . import _code, _native
from ._domain import Domain
from ._errors import PACKAGE_FOLDER, BadInput, warn_all, with_traceback
from ._expert_plugin import ExpertBase, plugin_of_class

# A wheel holds the installation in its package. Elsewhere the package is in the installation.
PREFIX = next(
    folder
    for folder in (os.path.normpath(PACKAGE_FOLDER + up) for up in (".", "../../../.."))
    if os.path.isdir(folder + "/lib/journeyman/plugins")
)
PROGRAM = os.path.join(PREFIX, "bin/journeyman")

_lock = threading.RLock()
_loaded: dict[Any, _native.Registry | None] = {}


def installed() -> _native.Registry:
    """It is loaded again when the plugin path, or a Python file on it, has changed."""
    paths = scripts()
    key = (
        os.environ.get("JOURNEYMAN_PLUGIN_PATH"),
        tuple(zip(paths, map(os.path.getmtime, paths), strict=True)),
    )
    with _lock:
        if key not in _loaded:
            _loaded.clear()
            _loaded[key] = None
            try:
                _loaded[key] = registry = load(paths)
            except BaseException:
                _loaded.clear()
                raise
            warn_all(registry.refusals)
        if (found := _loaded[key]) is None:
            raise BadInput('a plugin\'s file may search only under `if __name__ == "__main__":`')
        return found


def scripts() -> list[str]:
    return _native.python_plugins()


def load(paths: list[str]) -> _native.Registry:
    registry = _native.Registry(PREFIX)
    owners: dict[str, str] = {}
    for path in paths:
        try:
            for about, plugin in _plugins_in(path):
                if (owner := owners.get(about["name"])) is not None:
                    raise BadInput(f"its name '{about['name']}' is taken by {owner}")
                owners[about["name"]] = path
                registry = registry.with_plugin(plugin)
        except (Exception, SystemExit) as error:
            registry.refuse(path, with_traceback(error))
    return registry


def about(cls: type, identity: str) -> dict[str, Any]:
    """What every plugin says of itself."""
    name = given if isinstance(given := vars(cls).get("name"), str) and given else cls.__name__
    return {
        "name": re.sub(r"[^a-z0-9_-]", "-", name.lower()),
        "summary": (cls.__doc__ or "Written in Python.").strip().partition("\n")[0],
        "identity": identity,
    }


def _plugins_in(path: str) -> Iterator[tuple[dict[str, Any], _native.Plugin]]:
    with open(path, "rb") as file:
        source = file.read()
    tree = ast.parse(source, path)
    # Scripts and helpers may lie in the same folder, and must not run.
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    if not any(re.search(r"(Domain|Expert)$", ast.unparse(b)) for c in classes for b in c.bases):
        return
    if (folder := os.path.dirname(path)) not in sys.path:
        sys.path.append(folder)
    module = types.ModuleType("_journeyman_" + hashlib.sha256(os.fsencode(path)).hexdigest()[:8])
    module.__file__ = path
    sys.modules[module.__name__] = module
    code = compile(tree, path, "exec")
    exec(code, vars(module))

    identity = f"{_native.__version__} {source!r} {_code.hash_of_imports(code, None)}"
    for cls in dict.fromkeys(item for item in vars(module).values() if isinstance(item, type)):
        if cls.__module__ == module.__name__ and not cls.__name__.startswith("_"):
            facts = about(cls, identity) | {"path": path}
            if issubclass(cls, Domain):
                yield facts, cls._plugin(facts, lambda content: None)
            elif issubclass(cls, ExpertBase):
                yield facts, plugin_of_class(cls, facts)
