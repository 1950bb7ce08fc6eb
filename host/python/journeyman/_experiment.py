"""Running a plan."""

import numbers
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _inputs, _native, _options
from ._call import Progress, running
from ._errors import BadInput
from ._objects import Objects
from ._options import Path
from ._store import Store
from ._training import Model


@dataclass(frozen=True, repr=False)
class Experiment:
    """What `experiment` has done.

    Attributes:
        store: The database, with the runs.
        stages: For each, its `name` and the numbers of `runs`, `kept`, `finished`, `failed` and
            `left`, and of `models`, `models_kept` and `trained`.
        seconds_left: The estimated time of what is left, or None.
        interrupted: Whether Ctrl-C ended it. The same call does the rest.
    """

    __module__ = "journeyman"

    store: Store
    stages: list[dict[str, Any]]
    seconds_left: float | None
    interrupted: bool
    summary: str

    def __repr__(self) -> str:
        return self.summary.rstrip()


def experiment(
    plan: Path | Mapping[str, Any],
    *,
    db: Path | None = None,
    jobs: int = 1,
    stage: str | None = None,
    shard: tuple[int, int] | None = None,
    dry_run: bool = False,
    time: float | None = None,
    steps: int | None = None,
    seeds: int | None = None,
    progress: Progress = None,
) -> Experiment:
    """Runs every instance of a plan with every solver and seed, unless the database has that run.

    Args:
        plan: The path of a TOML file, or a dict with the same keys. In a dict, an instance may
            also be anything that `solve` takes, and a solver a name or an `Expert`.
        db: The database, by default journeyman.db.
        jobs: How many runs at a time, each in a worker process.
        stage: Only this stage.
        shard: Only part I of N, counting from 1, as (I, N).
        dry_run: Checks the plan and estimates its time, and stores nothing.
        time, steps: One budget for every run, in place of the plan's.
        seeds: Seeds 1 to N, in place of those at the top of the plan.
        progress: As for `solve`.
    """
    database = _native.DEFAULT_DATABASE
    options: dict[str, Any] = {
        "jobs": _options.whole("jobs", jobs, 1, 256),
        "stage": _options.text("stage", stage),
        "dry_run": bool(dry_run),
        "budget": _options.budget(time, steps),
        "seeds": _options.whole("seeds", seeds, 1, 2_000_000),
    }
    if shard is not None:
        if not isinstance(shard, tuple | list) or len(shard) != 2:
            raise BadInput(f"shard must be a pair (I, N), not {shard!r}")
        count = _options.whole("shard's N", shard[1], 1, 100_000) or 1
        options["shard"] = _options.whole("shard's I", shard[0], 1, count), count
        database = "journeyman-{}-of-{}.db".format(*options["shard"])
    options["database"] = _options.path("db", db) or database
    with Objects(stored=True) as objects, running(progress) as call:
        if isinstance(plan, Mapping):
            members = _Plan(objects).table(plan)
            lines = (f"{_toml(key)} = {_toml(value)}\n" for key, value in members.items())
            options["plan"] = "plan", "".join(lines).encode()
        else:
            options["plan"] = _options.path("plan", plan)
        options["workers"] = objects.worker_command()
        try:
            outcome = _native.experiment(objects.registry(), call, options)
        except BadInput as error:
            if isinstance(plan, Mapping):  # A dict has no lines.
                error.args = (re.sub(r"^plan:\d+:", "plan:", str(error)),)
            raise
    return Experiment(
        Store(options["database"]),
        outcome["stages"],
        outcome["seconds_left"],
        outcome["interrupted"],
        outcome["text"],
    )


class _Plan:
    """Replaces the objects in a plan by the names of plugins and files."""

    def __init__(self, objects: Objects) -> None:
        self._objects = objects

    def table(self, given: Mapping[str, Any], in_stage: bool = False) -> dict[str, Any]:
        """The plan, or one of its stages."""
        table = self._terms(given)
        if "instances" in table:
            entries = _inputs.several(table["instances"])
            table["instances"] = [
                item for entry in entries for item in self._instances(entry, in_stage)
            ]
        if "solvers" in table:
            table["solvers"] = [
                self._solver(s, in_stage) for s in _options.listed(table["solvers"])
            ]
        for key, convert in ("stages", lambda s: self.table(s, True)), ("train", self._training):
            if key in table:
                tables = _options.listed(table[key])
                table[key] = [convert(t) if isinstance(t, Mapping) else t for t in tables]
        return table

    def _terms(self, given: Mapping[str, Any]) -> dict[str, Any]:
        table = {key: value for key, value in given.items() if value is not None}
        if "set" in table:
            table["set"] = self._settings(table["set"])
        if "domain" in table:
            table["domain"] = self._objects.domain(table["domain"])
        for key in ("model", "from"):
            if isinstance(table.get(key), Model):
                table[key] = self._objects.path_of(Model.file_of(table[key]))
        return table

    def _settings(self, given: Any) -> dict[str, str]:
        scopes = ("domain", "solver", "generator", "decompose")
        flat: dict[str, Any] = {}
        for key, value in _inputs.chosen_settings(given).items():
            is_scope = key in scopes and isinstance(value, Mapping)
            flat |= {f"{key}.{k}": v for k, v in value.items()} if is_scope else {key: value}
        return self._objects.settings_on_disk(flat)

    def _instances(self, entry: Any, in_stage: bool) -> list[Any]:
        if in_stage and isinstance(entry, str):
            return [entry]  # A family.
        given = entry if isinstance(entry, Mapping) else {"files": [entry]}
        table = self._terms(given)
        items = _inputs.several(table.get("files"))
        if all(isinstance(item, str | os.PathLike) for item in items):
            return [table]
        tables = []
        for item in items:
            files, domain = self._objects.instance(item, given.get("domain"))
            paths = [self._objects.path_of(file) for file in files]
            own = {"files": [paths] if len(paths) > 1 else paths}
            tables.append(table | own | ({"domain": domain} if domain else {}))
        return tables

    def _solver(self, entry: Any, in_stage: bool) -> Any:
        if in_stage and isinstance(entry, str):
            return entry  # One of the plan's.
        if not isinstance(entry, Mapping):
            entry = {"model": entry} if isinstance(entry, Model) else {"solver": entry}
        solver = entry.get("solver") or getattr(entry.get("model"), "learner", None)
        return self._terms({**entry, "solver": self._objects.solver(solver) or None})

    def _training(self, given: Mapping[str, Any]) -> dict[str, Any]:
        instances = _inputs.several(given.get("instances"))
        paths, domain = self._objects.instances_on_disk(instances, given.get("domain"))
        return self._terms({**given, "instances": paths or None, "domain": domain or None})


def _toml(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, str | os.PathLike):
        escaped = re.sub(r'["\\\x00-\x1f\x7f]', lambda m: f"\\u{ord(m[0]):04x}", os.fspath(value))
        return f'"{escaped}"'
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(str(k))} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple | range | np.ndarray):
        return "[" + ", ".join(map(_toml, value)) + "]"
    raise BadInput(f"a plan cannot hold {value!r} there")
