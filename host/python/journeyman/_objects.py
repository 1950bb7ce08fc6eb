"""The domains, experts and data in memory that one call is given, as plugins and files."""

import os
import pickle
import re
import sys
from collections.abc import Mapping
from typing import Any, Self

from . import _compiled, _inputs, _native, _options, _registry
from ._domain import Domain, Problem, kind_of
from ._errors import COPY_ADVICE, BadInput, Fault, temporary_folder
from ._expert_plugin import ExpertBase, plugin_of_class, plugin_of_object
from ._identity import identity_of
from ._transport import dumps, loads

# An object's instance file only names it, so that opening a store never runs code.
_OPENING = b"A Python object: "

_WRONG_CLAIM = "which recomputes to|called a solution feasible"

_WORKER = (
    "import pickle, sys; file = open(sys.argv[1], 'rb'); sys.path[:] = pickle.load(file); "
    "from journeyman.__main__ import work; work(file)"
)

# A search may leave counters and caches in a problem, which stays the same instance. The key is its
# id and its identity afterwards.
_identity_before_search: dict[tuple[int, str], str] = {}
# The objects whose steps this process has recorded, for learners to search again.
_recorded: dict[bytes, Problem] = {}


class Objects:
    """Use it in a `with`. Identities are computed only if runs are `stored`.

    If solutions are to be `written`, a domain tries that before its search.
    """

    def __init__(self, stored: bool = False, written: bool = False) -> None:
        self._stored = stored
        self._written = written
        self._plugins: dict[str, tuple[Any, dict[str, Any]]] = {}  # A class, or an expert.
        self._problems: dict[bytes, Problem] = {}
        self._identified: list[tuple[Problem, str]] = []
        self._folder: Any = None
        self._files_on_disk = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        if self._folder is not None:
            self._folder.cleanup()
        for thing, before in self._identified:
            if (after := _identity(thing)) != before:
                _identity_before_search[id(thing), after] = before
        copies = any(isinstance(problem, Domain) for problem in self._problems.values())
        if copies and isinstance(failure, Fault) and re.search(_WRONG_CLAIM, str(failure)):
            failure.args = (f"{failure}. {COPY_ADVICE}",)

    def instance(self, instance: Any, domain: Any) -> tuple[list[_inputs.File], str]:
        """Its files, and the name of its domain, which is empty where the files are to tell."""
        if isinstance(instance, Problem):
            name = self.domain(type(instance))
            if domain not in (None, name, type(instance)):
                raise BadInput(f"this instance's domain is its class, and cannot be {domain!r}")
            return [self._problem_file(instance)], name
        parts = _inputs.parts_of(instance)
        if not 1 <= len(parts) <= _native.MOST_OBJECTIVES:
            raise BadInput(f"an instance has 1 to {_native.MOST_OBJECTIVES} files or tables")
        if domain is None and all(map(_inputs.is_array, parts)):
            domain = "tsp" if len(parts) == 1 else "motsp"
        elif domain is None and len(parts) == 1 and isinstance(parts[0], _inputs.Instance):
            domain = parts[0].domain
        return [_inputs.instance_file(part) for part in parts], self.domain(domain)

    def domain(self, domain: Any) -> str:
        if isinstance(domain, type) and issubclass(domain, Problem):
            return self._name_of(domain)
        return _options.text("domain", domain)

    def solver(self, solver: Any) -> str:
        if isinstance(solver, ExpertBase) or (
            isinstance(solver, type) and issubclass(solver, ExpertBase)
        ):
            return self._name_of(solver)
        if not isinstance(solver, str | None):
            raise BadInput(f"solver must be a name or an Expert, not {solver!r}")
        return solver or ""

    def keep_for_training(self) -> None:
        _recorded.update(self._problems)

    def add_recorded(self) -> None:
        for content, problem in reversed(_recorded.items()):
            is_unchanged = content == self._problem_file(problem)[1]
            if is_unchanged and _registry.about(type(problem), "")["name"] not in self._plugins:
                self._name_of(type(problem))

    def registry(self, base: _native.Registry | None = None) -> _native.Registry:
        registry = base or _registry.installed()
        problems = self._problems

        def find(content: bytes) -> Problem | None:
            if content.startswith(_OPENING) and content not in problems:
                raise BadInput("this instance is a Python object, and must be given as one")
            return problems.get(content)

        for thing, about in self._plugins.values():
            if not isinstance(thing, type):
                plugin = plugin_of_object(thing, about)
            elif issubclass(thing, ExpertBase):
                plugin = plugin_of_class(thing, about)
            else:
                assert issubclass(thing, Problem)
                own = [problem for problem in problems.values() if type(problem) is thing]
                facts = about | thing._facts(own) | {"written": self._written}
                plugin = thing._plugin(facts, find)
            registry = registry.with_plugin(plugin)
        return registry

    def path_of(self, file: _inputs.File) -> str:
        """For what reads only from the disk. It lasts until the end of the `with`."""
        if isinstance(file, str):
            return file
        # Each has a folder of its own, since names may repeat.
        self._files_on_disk += 1
        path = os.path.join(self.folder(), str(self._files_on_disk), file[0])
        os.mkdir(os.path.dirname(path))
        with open(path, "wb") as stream:
            stream.write(file[1])
        return path

    def instances_on_disk(self, instances: list[Any], domain: Any) -> tuple[list[str], str]:
        """A path for each, and the domain that they share."""
        paths, names = [], {self.domain(domain)}
        for instance in instances:
            files, name = self.instance(instance, domain)
            if len(files) > 1:
                raise BadInput("each of these instances must be one file, table or object")
            paths.append(self.path_of(files[0]))
            names.add(name)
        if len(names := names - {""}) > 1:
            raise BadInput(f"the instances are of several domains: {', '.join(sorted(names))}")
        return paths, names.pop() if names else ""

    def settings_on_disk(self, settings: Mapping[str, Any] | None) -> dict[str, str]:
        texts = {}
        for key, value in _inputs.chosen_settings(settings).items():
            text = _inputs.setting(key, value)
            texts[key] = text if isinstance(text, str) else self.path_of((key + text[0], text[1]))
        return texts

    def assignments_on_disk(self, settings: Mapping[str, Any] | None) -> list[str]:
        return [f"{key}={text}" for key, text in self.settings_on_disk(settings).items()]

    def folder(self) -> str:
        self._folder = self._folder or temporary_folder()
        return str(self._folder.name)

    def worker_command(self) -> list[str]:
        """Starts a process that has these plugins."""
        if not self._plugins and not _registry.scripts():
            return [_registry.PROGRAM]
        try:
            content = dumps((self._plugins, self._problems))
        except Exception as error:
            raise BadInput(f"worker processes need objects that can be pickled: {error}") from error
        folders = pickle.dumps([os.path.abspath(folder) for folder in sys.path])
        return [sys.executable, "-P", "-c", _WORKER, self.path_of(("objects", folders + content))]

    @classmethod
    def received(cls, content: bytes) -> Self:
        objects = cls(written=True)
        objects._plugins, objects._problems = loads(content)
        return objects

    def _identify(self, thing: Any) -> str:
        if not self._stored:
            return ""
        _compiled.refuse_outdated(thing)
        return _identity(thing)

    def _name_of(self, thing: Any) -> str:
        for name, (known, _) in self._plugins.items():
            if known is thing:
                return name
        cls = thing if isinstance(thing, type) else type(thing)
        about = _registry.about(cls, self._identify(thing))
        names = (
            about["name"] + (f"-{n}" if n > 1 else "") for n in range(1, len(self._plugins) + 2)
        )
        name = str(next(name for name in names if name not in self._plugins))
        self._plugins[name] = thing, about | {"name": name}
        return name

    def _problem_file(self, problem: Problem) -> tuple[str, bytes]:
        current = self._identify(problem)
        identity = _identity_before_search.get((id(problem), current), current)
        if self._stored:
            self._identified.append((problem, identity))
        # What was left may steer the next search, which so counts as one with other heuristics.
        for cls, about in self._plugins.values():
            if cls is type(problem) and identity != current:
                about["identity"] += current
        content = _OPENING + f"{identity or len(self._problems)}\n".encode()
        self._problems[content] = problem
        name = vars(problem).get("name")
        if not isinstance(name, str) or not name:
            name = f"{type(problem).__name__}-{identity[:6]}".rstrip("-")
        return name.replace("/", "-")[:100] + ".object", content


def _identity(thing: Any) -> str:
    """An instance stays the same when only the heuristics of its class are edited."""
    if isinstance(thing, Problem):
        return identity_of(thing, lambda member: kind_of(member) is not None)
    return identity_of(thing)
