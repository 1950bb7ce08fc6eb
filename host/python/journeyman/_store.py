"""Stored runs: reading, comparing, reporting and exchanging them."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _inputs, _native, _options, _registry
from ._call import running
from ._display import preformatted
from ._errors import BadInput, warn_all
from ._objects import Objects
from ._options import Names, Path
from ._report import Report

_JSON_COLUMNS = ("stages", "domain_settings", "solver_settings", "grants", "tags")


@dataclass(frozen=True, repr=False)
class Comparison:
    """Solvers on a set of instances. `members` is an object of `runs compare --json`."""

    __module__ = "journeyman"

    members: dict[str, Any]
    text: str

    @property
    def winner(self) -> str | None:
        """The best solver's name. `significant` says whether its lead is."""
        return self.members["verdict"]["winner"]  # type: ignore[no-any-return]

    @property
    def significant(self) -> bool:
        return bool(self.members["verdict"]["significant"])

    @property
    def standings(self) -> Any:
        """A DataFrame with a row for each solver, the best first."""
        return _frame(self.members["overall"]["standings"])

    @property
    def pairs(self) -> Any:
        """A DataFrame with the tests of each pair of solvers."""
        return _frame(self.members["overall"]["pairs"])

    @property
    def speedups(self) -> Any:
        """A DataFrame with each solver's speed-up, where the plan has several budgets."""
        return _frame(self.members["overall"]["speedups"])

    @property
    def instances(self) -> Any:
        """A DataFrame with a row for each solver on each instance."""
        problems = self.members["instances"]
        return _frame([{"instance": p["name"]} | row for p in problems for row in p["results"]])

    def __repr__(self) -> str:
        return self.text.rstrip()


class Comparisons(list[Comparison]):
    """One for each compared stage, and one for the runs outside plans. Print it."""

    __module__ = "journeyman"

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return preformatted(repr(self))


class Store:
    """A database of runs. Nothing is kept open, so it may be read while an experiment writes.

    Methods with `**where` take the filters `tag`, `domain`, `solver`, `stage` and `origin`.
    """

    __module__ = "journeyman"

    def __init__(self, path: Path = _native.DEFAULT_DATABASE) -> None:
        self.path = _options.path("path", path)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"Store({self.path!r})"

    def runs(self, **where: Any) -> Any:
        """A DataFrame with a row for each run. Its `id` is what the other methods call a run."""
        runs = self._table("runs", None, where).rename(columns={"run": "id"}).drop(columns="front")
        for column in _JSON_COLUMNS:
            runs[column] = [json.loads(text) for text in runs[column]]
        return runs

    def steps(self, run: Any = None, **where: Any) -> Any:
        """A DataFrame of the recorded heuristic calls of a run, of several, or of all.

        A run is its `id`, its row of `runs`, or its `Result`.
        """
        return self._table("steps", run, where)

    def curves(self, run: Any = None, **where: Any) -> Any:
        """A DataFrame of the best objective over time."""
        return self._table("curves", run, where)

    def heuristics(self, run: Any = None, **where: Any) -> Any:
        """A DataFrame of each heuristic's calls, successes and time."""
        return self._table("heuristics", run, where)

    def run(self, run: Any) -> dict[str, Any]:
        """All that `runs show --json` prints."""
        return _native.show_run(self.path, _id_of(run))

    def save_solution(self, run: Any, path: Path, solution: int = 1) -> None:
        """Writes a run's solution, or the point of this number in its front, from 1."""
        number = _options.whole("solution", solution) or 1
        target = _options.path("path", path)
        _native.save_stored_solution(_registry.PREFIX, self.path, _id_of(run), number - 1, target)

    def compare(
        self,
        *,
        stage: str | None = None,
        tag: Names | None = None,
        control: str | None = None,
        table: str | None = None,
        instances: bool = False,
        out: Path | None = None,
    ) -> Comparisons:
        """Says which solver did best, by how much, and whether that is significant.

        Args:
            stage: Only this stage or plan, or PLAN/STAGE.
            tag: Only runs with one of these tags.
            control: Tests every solver against this one alone.
            table: The name of the one table to print and write.
            instances: Adds the results on each instance to the text.
            out: Also writes the tables, as .md, .tex or .csv.
        """
        options = _filter(stage=stage, tag=tag) | {"database": self.path}
        options |= {"instances": bool(instances), "out": _options.path("out", out)}
        options |= {"control": _options.text("control", control)}
        options |= {"table": _options.text("table", table)}
        outcome = _native.compare(_registry.PREFIX, options)
        warn_all(outcome["warnings"])
        return Comparisons(map(Comparison, outcome["comparisons"], outcome["texts"]))

    def report(
        self,
        out: Path | None = None,
        *,
        stage: str | None = None,
        tag: Names | None = None,
        control: str | None = None,
        title: str | None = None,
    ) -> Report:
        """The comparison as one HTML page, which is saved to `out`. A notebook shows it."""
        with Objects() as objects:
            saved = _options.path("out", out)
            path = saved or os.path.join(objects.folder(), "report.html")
            options = _filter(stage=stage, tag=tag) | {"database": self.path, "out": path}
            options |= {"control": _options.text("control", control)}
            _native.report(objects.registry(), options | {"title": title and str(title)})
            with open(path, encoding="utf-8") as file:
                return Report(file.read(), saved or None)

    def export(
        self, out: Path, *, format: str | None = None, what: str | None = None, **where: Any
    ) -> int:
        """Writes runs for other programs, and returns the number of rows or runs.

        Args:
            out: The file, or for IOHanalyzer the folder.
            format: "csv" or "ioh". By default the one that the name ends in.
            what: For CSV: "runs", "steps", "curves" or "heuristics".
        """
        options = _filter(**where) | {"database": self.path, "out": _options.path("out", out)}
        options |= {"format": _options.text("format", format), "table": _options.text("what", what)}
        with running() as call:
            return _native.export_runs(_registry.PREFIX, call, options)

    def import_runs(
        self,
        *tables: Any,
        instances: Any = None,
        domain: Any = None,
        set: Mapping[str, Any] | None = None,
        solver: str | None = None,
        column: Mapping[str, str] | None = None,
        columns: Any = None,
        tag: Names | None = None,
    ) -> dict[str, Any]:
        """Adds other programs' results, all or none, and returns the counts.

        Args:
            tables: Paths or DataFrames, with the columns instance, solver, and value, solution or
                front. Paths in a DataFrame start from the working folder.
            instances: Instances that the tables name and the database lacks.
            domain: The problem, for rows that name none.
            set: Parameters of the domain.
            solver: The name of the tables' one solver.
            column: The heading, or the formula, for each role, as `{"value": "cost"}`.
            columns: Which columns of a front are its objectives.
            tag: Labels for the runs.
        """
        if not tables:
            raise BadInput("give a table to import")
        with Objects(stored=True) as objects, running() as call:
            paths, name = objects.instances_on_disk(_inputs.several(instances), domain)
            files = [_table_file(table) for table in tables]
            on_disk = [objects.path_of(file) for file in files]
            options = {
                "tables": on_disk,
                "relocated": [path for path in on_disk if path not in files],
                "database": self.path,
                "domain": name,
                "assignments": objects.assignments_on_disk(set),
                "instances": paths,
                "roles": [f"{role}={heading}" for role, heading in (column or {}).items()],
                "solver": _options.text("solver", solver),
                "tags": _options.names(tag),
                "columns": _options.names(columns),
            }
            return _native.import_runs(objects.registry(), call, options)

    def merge(self, *others: Path) -> dict[str, int]:
        """Copies what this lacks of other databases, and counts the runs `added` and `known`."""
        return _native.merge_runs(self.path, _options.paths("a database", others))

    def remove(self, run: Any = None, *, dry_run: bool = False, **where: Any) -> list[int]:
        """Deletes the runs that fit all that is given, and returns their ids."""
        named = _ids_of(run)
        if run is not None and not named:
            return []
        return _native.remove_runs(self.path, _filter(**where), named, bool(dry_run))

    def _table(self, table: str, run: Any, where: dict[str, Any]) -> Any:
        named = None if run is None else _ids_of(run)
        columns = _native.read_table(self.path, table, _filter(**where) | {"runs": named})
        return _frame(
            {
                name: np.frombuffer(values, dtype=kind) if kind else values
                for name, kind, values in columns
            }
        )


def _frame(data: Any) -> Any:
    import pandas

    return pandas.DataFrame(data)


def _filter(
    tag: Any = None, domain: Any = None, solver: Any = None, stage: Any = None, origin: Any = None
) -> dict[str, Any]:
    named = {"domain": domain, "solver": solver, "stage": stage, "origin": origin}
    texts: dict[str, Any] = {key: _options.text(key, value) for key, value in named.items()}
    return texts | {"tags": _options.names(tag)}


def _id_of(run: Any) -> int:
    if hasattr(run, "objective_info"):
        if run.run is None:
            raise BadInput("this result was not stored; give `solve` a db")
        run = run.run
    run = getattr(run, "id", run)  # A row of `runs`.
    if (number := _options.whole("a run", run)) is None:
        raise BadInput("name a run by its id")
    return number


def _ids_of(runs: Any) -> list[int]:
    several = (
        [runs] if hasattr(runs, "objective_info") else _options.listed(getattr(runs, "id", runs))
    )
    return [_id_of(run) for run in several]


def _table_file(table: Any) -> _inputs.File:
    if _inputs.is_frame(table) or isinstance(table, Mapping):
        return "table.csv", _inputs.table_bytes(table)
    return _options.path("a table", table)
