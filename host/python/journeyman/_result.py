"""What a search has found."""

import functools
import json
import os
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from . import _native, _options, _registry
from ._display import Page, preformatted
from ._domain import Problem
from ._errors import BadInput, temporary_folder, warn_all
from ._options import Names, Path


class Solution:
    """One feasible solution. It also has the members of the domain's JSON, such as `routes` or
    `tour`, or for a `Domain` the object `solution`.

    Attributes:
        objectives: In their natural sign.
    """

    __module__ = "journeyman"

    def __init__(self, objectives: NDArray[np.float64], source: Any, problem: Any = None) -> None:
        self.objectives = objectives
        self._source: _native.Solution | dict[str, Any] = source
        self._problem: Problem | None = problem

    @property
    def objective(self) -> Any:
        """A number, or a tuple of several."""
        values = self.objectives.tolist()
        return values[0] if len(values) == 1 else tuple(values)

    @functools.cached_property
    def members(self) -> dict[str, Any]:
        """The domain's members, by name."""
        source = self._source
        if isinstance(source, dict):
            return {name: value for name, value in source.items() if name not in _HOST_MEMBERS}
        if self._problem is not None:
            return {"solution": self._problem._solution_of(source)}
        if (own := source.object()) is not None:
            return {"solution": own}
        return dict(json.loads(source.json() or "{}"))

    def text(self, format: str = "") -> str:
        """A solution file, in one of the domain's formats. By default its own."""
        if not isinstance(self._source, dict):
            return self._source.file(format)
        if format or "file" not in self._source:
            raise BadInput("this solution is apart from its domain, which alone writes its files")
        return str(self._source["file"])

    def table(self) -> Any:
        """The domain's CSV format as a DataFrame: for routes and tours, a row for each stop."""
        import io

        import pandas

        return pandas.read_csv(io.StringIO(self.text("csv")))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "members":
            raise AttributeError(name)
        if name not in self.members:
            raise AttributeError(f"a solution has no '{name}'; it has {', '.join(self.members)}")
        return self.members[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.members]

    def __repr__(self) -> str:
        return f"<Solution of objective {self.objective}, with {', '.join(self.members)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self.objectives, self._as_json() | self.members)

    def _as_json(self) -> dict[str, Any]:
        if isinstance(self._source, dict):
            return self._source
        return {"objectives": self.objectives.tolist(), "file": self.text()}

    def _file(self) -> tuple[str, bytes]:
        entry = self._as_json()
        if "file" in entry:
            return "solution", entry["file"].encode()
        return "solution.json", json.dumps(entry).encode()


_HOST_MEMBERS = ("objectives", "feasible", "file")


class Result:
    """The outcome of `solve`, or a choice from a front. A notebook draws it.

    It has the members of `solve --json`.

    Attributes:
        objectives: An array with a row for each solution, and a column for each objective.
        seconds: The search's time.
        steps: Its heuristic calls.
        ended_by: "budget", "stall", "target", "interrupt", "memory" or "solver".
        objective_info: Each objective's `name`, `unit` and `sense`.
        run: Its number in the store, or None.
    """

    __module__ = "journeyman"

    domain: str
    instance: str
    solver: str
    seed: int
    threads: int
    seconds: float
    steps: int
    ended_by: str
    grants: list[str]
    objective_info: list[dict[str, str]]
    notes: dict[str, dict[str, float]]
    by_preference: list[dict[str, list[float]]]
    run: int | None

    def __init__(self, head: dict[str, Any], objectives: NDArray[np.float64]) -> None:
        self._head: dict[str, Any] = {"notes": {}, "by_preference": [], "run": None} | head
        self._run: _native.Run | None = None
        self._problem: Problem | None = None
        self.objectives = objectives
        vars(self).update(self._head)

    @classmethod
    def _of(cls, run: _native.Run, problem: Problem | None) -> Self:
        head = run.head()
        rows = np.frombuffer(run.objectives()).reshape(-1, len(head["objective_info"]))
        result = cls(head, rows.copy())
        result._run, result._problem = run, problem
        return result

    @classmethod
    def _of_front(cls, text: str) -> Self:
        head = json.loads(text)
        entries = head.pop("solutions")
        result = cls(head, np.array([entry["objectives"] for entry in entries], dtype=float))
        result.solutions = list(map(Solution, result.objectives, entries))
        return result

    @functools.cached_property
    def solutions(self) -> list[Solution]:
        """The best solution, or the front in order of its objectives. Empty if none is feasible."""
        run, rows = self._search(), enumerate(self.objectives)
        return [Solution(values, run.solution(row), self._problem) for row, values in rows]

    @functools.cached_property
    def best(self) -> Any:
        """The best `Solution`, which in a front is the knee. None if none is feasible."""
        if len(self.objectives) > 1:
            return self.choose(pick="knee").solutions[0]
        return self.solutions[0] if self.solutions else None

    @property
    def curve(self) -> NDArray[np.float64]:
        """The seconds, the step and the objective at new bests, in a row each."""
        return np.array(self._search().curve(), dtype=float).reshape(-1, 3)

    def heuristics(self) -> Any:
        """A DataFrame of each heuristic's calls, successes and time."""
        import pandas

        return pandas.DataFrame(self._search().heuristics())

    def table(self) -> Any:
        """A DataFrame of the objectives, with a row for each solution."""
        import pandas

        return pandas.DataFrame(self.objectives, columns=[o["name"] for o in self.objective_info])

    def choose(
        self,
        *,
        thin: int | None = None,
        pick: str | int | None = None,
        weights: Sequence[float] | None = None,
        scaled: bool = False,
        bound: Names | None = None,
        point: int | None = None,
    ) -> "Result":
        """A part of this front.

        Args:
            thin: Keeps this many points that are spread over it.
            pick: Keeps the best compromise, "knee", or the best in the objective of this name or
                number from 1.
            weights: Keeps the point with the least weighted sum.
            scaled: Weighs the objectives once each spans 0 to 1.
            bound: Such as "cost<=500". Keeps the best point within it, or chooses only within it.
            point: Keeps the point of this number, from 1.
        """
        choice = _options.choice(thin, pick, weights, scaled, bound, point)
        if self._run is not None:
            return Result._of(self._run.choose(choice), self._problem)
        return self._as_saved_front({"choice": choice})

    def save(self, *paths: Path) -> None:
        """Writes files, each in the format that its name ends in, as `out` does."""
        self._write({"out": _options.paths("path", paths)})

    def plot(self, path: Path | None = None) -> Page:
        """Draws the solution or the front, and saves that if there is a path in .svg or .html.

        Where the domain draws nothing, it is the best objective over time.
        """
        if path is not None:
            return self._drawn(_options.path("path", path), self._draw)
        with temporary_folder() as folder:
            try:
                page = self._drawn(os.path.join(folder, "plot.svg"), self._draw)
            except BadInput:  # There are no coordinates, but perhaps tables.
                page = self._drawn(os.path.join(folder, "plot.html"), self._draw)
        return Page(page.text)

    def __len__(self) -> int:
        return len(self.objectives)

    def __getitem__(self, index: int) -> Solution:
        return self.solutions[index]

    def __repr__(self) -> str:
        if self._run is None:
            return f"<Result with the objectives\n{self.objectives}>"
        return self._run.summary().rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._head, self.objectives), {"solutions": self.solutions}

    def _repr_html_(self) -> str:
        drawable = len(self) > 0 and (self._run is not None or self.objectives.shape[1] > 1)
        picture = self.plot()._repr_svg_() if drawable else None
        return preformatted(repr(self)) + (picture or "")

    def _search(self) -> _native.Run:
        if self._run is None:
            raise BadInput("this result is apart from its search, since it was pickled or read")
        return self._run

    def _draw(self, path: str) -> None:
        if self._run is not None and self.objectives.shape[1] == 1 and not self._run.draws:
            self._run.plot_curve(path)
        else:
            self._write({"plot": [path]})

    def _drawn(self, path: str, draw: Callable[[str], None]) -> Page:
        draw(path)
        with open(path, encoding="utf-8", errors="replace") as file:
            return Page(file.read(), path)

    def _write(self, outputs: dict[str, Any]) -> None:
        if self._run is None and self.objectives.shape[1] > 1:
            self._as_saved_front(outputs)
        else:
            warn_all(self._search().save(outputs))

    def _front_text(self) -> str:
        entries = [solution._as_json() for solution in self.solutions]
        kept = [{name: e[name] for name in ("objectives", "file") if name in e} for e in entries]
        head = {"objective_info": self.objective_info, "file_format": self._head.get("file_format")}
        return json.dumps(head | {"solutions": kept})

    def _as_saved_front(self, options: dict[str, Any]) -> "Result":
        with temporary_folder() as folder, open(os.path.join(folder, "front.json"), "w") as file:
            file.write(self._front_text())
            file.flush()
            chosen = choose_from_file(options | {"front": file.name})
        own = {tuple(solution.objectives): solution for solution in self.solutions}
        result = Result(self._head, chosen.objectives)
        result.solutions = [own[tuple(row)] for row in chosen.objectives]
        return result


def choose_from_file(options: dict[str, Any]) -> Result:
    outcome = _native.choose(_registry.PREFIX, options)
    warn_all(outcome["warnings"])
    return Result._of_front(outcome["front"])
