"""Presents a `Domain` to the module's side of the ABI, which calls its methods directly."""

import hashlib
import inspect
import json
import math
import numbers
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from . import _native
from ._domain import KINDS, Domain
from ._errors import COPY_ADVICE, BadInput, with_traceback
from ._identity import watch
from ._parameters import declared_parameters
from ._solution_text import SolutionText

# In the order of `Argument` in binding/loaded_domain.hpp.
_ARGUMENTS = ("rng", "intensity", "depth", "cost", "expired")
_GLANCE_BYTES = 1 << 16
_Read = TypeVar("_Read")


class _Given(tuple[str, bytes]):
    """The file that stands for a solution in memory, which is found again while this lives."""

    solution: "_Box"


class _Box:
    def __init__(self, solution: Any) -> None:
        self.solution = solution


_given: weakref.WeakValueDictionary[str, _Box] = weakref.WeakValueDictionary()


def file_for(domain: Domain, solution: Any) -> tuple[str, bytes]:
    content = SolutionText(domain, None).write(solution).encode()
    name = f"solution-{hashlib.sha256(content).hexdigest()[:8]}-{id(solution):x}.sol"
    file = _Given((name, content))
    file.solution = _given[name] = _Box(solution)
    return file


def defines(cls: type, name: str) -> bool:
    return inspect.getattr_static(cls, name) is not vars(Domain)[name]


def plugin_of(
    cls: type[Domain], about: dict[str, Any], find: Callable[[bytes], Any]
) -> _native.Plugin:
    generates = defines(cls, "generate")
    facts = {
        "recommended_solver": cls.recommended_solver,
        "parameters": declared_parameters(cls.from_text, 1),
        "generator_parameters": declared_parameters(cls.generate, 2) if generates else None,
        "has_distance": defines(cls, "distance"),
        "draws": defines(cls, "draw"),
        "recognises": defines(cls, "recognise"),
    }
    return _native.domain_plugin(about | facts, DomainClass(cls, find, about.get("written", False)))


class DomainClass:
    def __init__(self, cls: type[Domain], find: Callable[[bytes], Any], written: bool) -> None:
        self._cls = cls
        self._written = written
        self._find = find

    def recognise(self, content: bytes) -> bool:
        return bool(self._cls.recognise(content[:_GLANCE_BYTES].decode("utf-8-sig", "replace")))

    def generate(self, size: int, seed: int, settings: dict[str, Any]) -> str:
        text = self._cls.generate(size, np.random.default_rng(seed), **settings)
        return _checked_text(f"{self._cls.__name__}.generate", text)

    def load(self, files: list[tuple[str, bytes]], settings: dict[str, Any]) -> "Loaded":
        if len(files) != 1:
            raise BadInput(f"{files[-1][0]}: this domain's instances are one file each")
        name, content = files[0]
        if (domain := _reading(name, lambda: self._find(content))) is not None:
            if settings:
                raise BadInput(f"'{next(iter(settings))}' is for files, and this is an object")
            loaded = Loaded(domain)
        else:
            read = self._cls.from_text
            loaded = _reading(name, lambda: Loaded(read(_decoded(content), **settings)))
        if self._written and not defines(self._cls, "write_solution"):
            loaded.write(loaded.sample)
        return loaded


class Loaded:
    """One instance. Its number of objectives is found by valuing a sample."""

    def __init__(self, domain: Domain) -> None:
        if not isinstance(domain, Domain):
            raise BadInput(f"from_text must return an object of its class, not {domain!r}")
        watch(domain)
        self.domain = domain
        self.title = type(domain).__name__
        self.construct = self._required("construct")
        self.objective = self._required("objective")
        self.violation = self._optional("violation")
        self.copy = (copy := self._optional("copy")) and _checked_copy(copy, self.objective)
        self.distance = self._optional("distance")
        self.heuristics = [self._heuristic(*heuristic) for heuristic in domain._heuristics()]
        if not self.heuristics:
            raise BadInput(
                f"{self.title} has no heuristic; mark a method with @jm.mutation, "
                "@jm.ruin_recreate or @jm.local_search"
            )

        rng = np.random.default_rng(0)
        unused = rng.bit_generator.state
        self.sample = self.construct(rng)
        if self.sample is None:
            raise BadInput(f"{self.title}.construct returned None; it must return a solution")
        # The sample can then serve as a search's first solution.
        self.constructs_alike = rng.bit_generator.state == unused
        self.sample_objective = self.objective(self.sample)
        self._refuse_other_spellings()
        value = self.sample_objective
        self.objectives = objectives_of(self.title, value, domain.maximise, domain.objective_names)
        sizes = [abs(float(v)) for v in np.ravel(value).tolist() if isinstance(v, numbers.Real)]
        self.magnitude = max(filter(math.isfinite, sizes), default=0.0)
        self._require_one_value()
        self._require_copy()
        self.dimension = len(self.sample) if isinstance(self.sample, list | tuple) else 0
        if isinstance(self.sample, np.ndarray) and self.sample.ndim > 0:
            self.dimension = len(self.sample)
        self._text = SolutionText(domain, self.sample)

    def new_rng(self, seed: int) -> np.random.Generator:
        return np.random.default_rng(seed)

    def write(self, solution: Any) -> str:
        if (write := self._optional("write_solution")) is None:
            return self._text.write(solution) + "\n"
        return _checked_text(f"{self.title}.write_solution", write(solution))

    def json(self, solution: Any) -> str:
        text = self.write(solution)
        own_format = self._optional("write_solution") is not None
        return f'{{"solution":{json.dumps(text) if own_format else text.rstrip()}}}'

    def summary(self, solution: Any) -> str:
        cls = type(solution)
        shown = any(getattr(cls, n) is not getattr(object, n) for n in ("__str__", "__repr__"))
        text = str(solution) if shown and cls is not list else self.write(solution)
        text = text.rstrip()
        return text if len(text) <= 1000 else text[:1000] + " ..."

    def read(self, name: str, content: bytes, take: Callable[[Any], None]) -> None:
        """`take` values the solution. A wrong one often shows only then."""

        def read() -> None:
            if (box := _given.get(name)) is not None:
                solution = self._text.in_form_of_sample(box.solution)
            elif (own := self._optional("read_solution")) is not None:
                solution = own(_decoded(content))
            elif self._optional("write_solution") is not None:
                raise BadInput(f"{self.title} has write_solution, but no read_solution")
            else:
                solution = self._text.read(_decoded(content))
            take(solution)

        _reading("the solution" if name in _given else name, read)

    def draw(self, solution: Any) -> tuple[list[list[float]], list[list[int]]]:
        points, lines = self.domain.draw(solution)
        rows = np.asarray(points, dtype=float)
        if rows.ndim != 2 or rows.shape[1] != 2:
            raise BadInput(f"{self.title}.draw must return its points as rows of x and y")
        return rows.tolist(), [np.arange(len(rows))[list(line)].tolist() for line in lines]

    def refuse(self, method: str, returned: Any) -> None:
        count = len(self.objectives)
        wanted = {
            "objective": f"{count} numbers each time" if count > 1 else "a number",
            "violation": "a finite number, or one for each constraint",
            "distance": "a number from 0 to 1, for two solutions; rename it if it is for others",
        }.get(method, "a solution")
        raise BadInput(f"{self.title}.{method} returned {returned!r:.80}; it must return {wanted}")

    def _optional(self, name: str) -> Any:
        """Data that an object keeps under the same name is no method."""
        if callable(own := vars(self.domain).get(name)):
            return own
        if not defines(type(self.domain), name):
            return None
        member = inspect.getattr_static(type(self.domain), name)
        bind = getattr(member, "__get__", lambda *_: member)
        return method if callable(method := bind(self.domain, type(self.domain))) else None

    def _required(self, name: str) -> Any:
        if (method := self._optional(name)) is None:
            raise BadInput(f"{self.title} has no method `{name}`")
        return method

    def _require_one_value(self) -> None:
        """The host would find that out only at the end, and the search would be lost."""
        if change := change_between(self.sample_objective, self.objective(self.sample)):
            raise BadInput(
                f"{self.title}.objective gave {change} for one solution; it must not change the "
                "solution, and a simulation needs a fixed seed"
            )

    def _require_copy(self) -> None:
        try:
            if self.copy is None:
                _native.copy(self.sample, self.domain)
        except RecursionError:
            raise BadInput(
                f"a solution of {self.title} is linked too deeply for a deep copy; define `copy`, "
                "and `write_solution` and `read_solution` to store it"
            ) from None

    def _refuse_other_spellings(self) -> None:
        """Ignoring one would give the worst solution in place of the best."""
        for name, meant in ("maximize", True), ("minimize", False), ("minimise", False):
            value = getattr(self.domain, name, None)
            if isinstance(value, bool | tuple | list) and meant in np.ravel(value).tolist():
                raise BadInput(f"{self.title}.{name} has no effect; use `maximise`, or rename it")

    def _heuristic(self, name: str, kind: int, function: Callable[..., Any]) -> tuple[Any, ...]:
        """With the keywords that it takes, and the number in `_ARGUMENTS` of each."""
        solutions = 2 if KINDS[kind] == "crossover" else 1
        parameters = list(inspect.signature(function).parameters.values())
        usage = f"{name}(self, {'a, b' if solutions == 2 else 'solution'}, rng)"
        leading = [p for p in parameters[:solutions] if p.kind <= p.VAR_POSITIONAL]
        starred = any(p.kind == p.VAR_POSITIONAL for p in leading)
        if not starred and (len(leading) < solutions or any(p.name == "rng" for p in leading)):
            raise BadInput(f"{self.title}.{name} must take its solution first, as in {usage}")
        keywords = {"rng": "rng"} if starred else {}
        for place, parameter in enumerate(parameters[len(leading) :]):
            required = parameter.default is parameter.empty
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                continue
            if parameter.name in _ARGUMENTS[: None if required else 3]:
                keywords[parameter.name] = parameter.name
            elif required and place == 0 and all(p.name != "rng" for p in parameters):
                keywords[parameter.name] = "rng"
            elif required:
                raise BadInput(
                    f"{self.title}.{name} has the parameter '{parameter.name}', but a heuristic "
                    f"is given only {', '.join(_ARGUMENTS)}, as in {usage}"
                )
        codes = [_ARGUMENTS.index(argument) for argument in keywords.values()]
        return name, kind, function, tuple(keywords), codes


def objectives_of(title: str, value: Any, maximise: Any, names: Any) -> list[tuple[str, bool]]:
    """The name of each, and whether it is maximised, given one value of the objective."""
    count = len(value) if isinstance(value, list | tuple) or np.ndim(value) == 1 else 1
    if not 1 <= count <= _native.MOST_OBJECTIVES:
        raise BadInput(
            f"{title}.objective returned {count} numbers; it must return one, or a tuple "
            f"of up to {_native.MOST_OBJECTIVES}"
        )
    given = np.asarray(maximise)
    if given.dtype.kind not in "bi":
        raise BadInput(f"{title}.maximise must be True or False, or one for each objective")
    senses = [bool(given)] * count if given.ndim == 0 else list(map(bool, given.ravel()))
    names = [names] if isinstance(names, str) else list(names)
    names = names or ([f"f{k + 1}" for k in range(count)] if count > 1 else ["objective"])
    if len(senses) != count or len(names) != count:
        raise BadInput(
            f"{title} has {count} objective(s), which `maximise` and `objective_names` must match"
        )
    return list(zip(map(str, names), senses, strict=True))


def change_between(first: Any, second: Any) -> str:
    """Empty if these values of the objective agree."""
    for a, b in zip(np.ravel(first).tolist(), np.ravel(second).tolist(), strict=False):
        are_numbers = isinstance(a, int | float) and isinstance(b, int | float)
        if are_numbers and abs(a - b) > 1e-6 * max(1, abs(a)):
            return f"{a} and then {b}"
    return ""


def _checked_copy(copy: Callable[[Any], Any], objective: Callable[[Any], Any]) -> Any:
    """Values the original around ever rarer heuristic calls. The host does so only at the end."""
    calls, due = 0, 16
    originals: list[tuple[Any, Any]] = []

    def checked(solution: Any) -> Any:
        nonlocal calls, due
        if originals:
            original, before = originals.pop()
            try:
                change = change_between(before, objective(original))
            except Exception as error:
                change = f"{before} and then {error!r}"
            if change:
                raise BadInput(f"the objective gave {change} for one solution. {COPY_ADVICE}")
        if (calls := calls + 1) >= due:
            due *= 2
            originals.append((solution, np.array(objective(solution))))
        return copy(solution)

    return checked


def _decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise BadInput("this is not UTF-8 text; save the file as UTF-8") from None


def _checked_text(method: str, text: Any) -> str:
    if not isinstance(text, str):
        raise BadInput(f"{method} must return text, not {type(text).__name__}")
    return text


def _reading(name: str, read: Callable[[], _Read]) -> _Read:
    """Whatever goes wrong in reading a file is blamed on it."""
    try:
        return read()
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    except json.JSONDecodeError as error:
        raise BadInput(f"{name}:{error.lineno}: this is no JSON: {error.msg}") from None
    except Exception as error:
        raise BadInput(f"{name}: cannot be read: {with_traceback(error)}") from error
