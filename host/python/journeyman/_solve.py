"""Solving, evaluating and generating instances."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _inputs, _native, _options
from ._call import Progress, running
from ._domain import Problem
from ._errors import BadInput
from ._expert_plugin import ExpertBase
from ._inputs import Instance
from ._objects import Objects
from ._options import Names, Path
from ._result import Result, Solution
from ._training import Model


def solve(
    instance: Any,
    *more: Any,
    domain: str | type[Problem] | None = None,
    solver: str | ExpertBase | type[ExpertBase] | None = None,
    model: Model | Path | None = None,
    set: Mapping[str, Any] | None = None,
    time: float | None = None,
    steps: int | None = None,
    clock: str = "wall",
    stall: float | None = None,
    target: float | None = None,
    seed: int = 1,
    threads: int = 1,
    start: Any = None,
    archive_cap: int | None = None,
    allow: Names | None = None,
    deny: Names | None = None,
    db: Path | None = None,
    record: bool = False,
    record_cap: int | None = None,
    tag: Names | None = None,
    out: Path | Sequence[Path] | None = None,
    plot: Path | Sequence[Path] | None = None,
    thin: int | None = None,
    pick: str | int | None = None,
    weights: Sequence[float] | None = None,
    scaled: bool = False,
    bound: Names | None = None,
    progress: Progress = None,
) -> Result:
    """Searches for the best solution or the Pareto front. Ctrl-C returns the best so far.

    Args:
        instance: A path; a DataFrame of stops or points; an array of coordinates or distances; or
            a `Domain` object. Several paths, tables or arrays make one instance.
        domain: The problem, where the instance does not say. Arrays are tours by default.
        solver: A name or an `Expert`. By default the domain's recommendation.
        model: A learner's model.
        set: Parameters of the domain or the solver. An array or a DataFrame serves for a file.
        time: The budget in seconds, 10 by default.
        steps: A budget of heuristic calls instead, which makes the run repeatable.
        clock: "wall", or "cpu" for each thread's own CPU time.
        stall: Stops after this many seconds, or steps, without a new best.
        target: Stops on reaching this objective.
        seed: The random seed.
        threads: Search threads. Python code runs on one at a time.
        start: A `Result`, a `Solution` or a file to start from; for a `Domain`, also a solution.
        archive_cap: The most points that a Pareto archive keeps.
        allow: Features to let through the domain barrier.
        deny: Features to withhold from the solver.
        db: Stores the run in this database.
        record: Stores its steps too, by default in journeyman.db.
        record_cap: The most steps to store.
        tag: Labels for the stored run.
        out: Saves the result, in the format that each name ends in.
        plot: Draws the result, as .svg or as a .html page.
        thin, pick, weights, scaled, bound: Keep a part of a front; see `Result.choose`.
        progress: Whether to show a bar, by default in a notebook or a terminal; or a function of
            the share that is done and a line of text.

    Raises:
        BadInput: For a wrong instance or option. If only the saving fails, the exception has the
            result as its member `result`.
    """
    if more and (isinstance(instance, Problem) or isinstance(more[0], int | float)):
        raise BadInput("give options as keywords, as in solve(instance, time=10)")
    database = _options.path("db", db) or (_native.DEFAULT_DATABASE if record else "")
    if record_cap is not None and not record:
        raise BadInput("record_cap needs record=True")
    if tag and not database:
        raise BadInput("a tag labels a stored run, so it needs db or record")
    cap = _options.whole("record_cap", record_cap, 1, 10**9) or _native.DEFAULT_RECORD_CAP
    with Objects(bool(database), bool(database or out)) as objects, running(progress) as call:
        options = problem_options(objects, [instance, *more] if more else instance, domain, set)
        options |= {
            "solver": objects.solver(solver or getattr(model, "learner", None)),
            "model": Model.file_of(model) or None,
            "start": None if start is None else solution_file(instance, start, "start"),
            "budget": _options.budget(time, steps),
            "clock": _options.clock(clock),
            "stall": _options.positive("stall", stall),
            "target": _options.number("target", target),
            "seed": _options.seed_of(seed),
            "threads": _options.whole("threads", threads, 1, _native.MOST_THREADS),
            "archive_cap": _options.whole("archive_cap", archive_cap),
            "allow": _options.names(allow),
            "deny": _options.names(deny),
            "record_cap": cap if record else None,
            "tags": _options.names(tag),
            "database": database,
            "out": _options.paths("out", out),
            "plot": _options.paths("plot", plot),
            "choice": _options.choice(thin, pick, weights, scaled, bound),
        }
        run = _native.solve(objects.registry(), call, options)
        if record:
            objects.keep_for_training()
        result = Result._of(run, instance if isinstance(instance, Problem) else None)
    try:
        run.check_saved()
    except Exception as error:
        error.result = result  # type: ignore[attr-defined]
        raise
    return result


@dataclass(frozen=True)
class Evaluation:
    """A solution's objectives in their natural sign, and each rule that it breaks."""

    __module__ = "journeyman"

    objectives: tuple[float, ...]
    violations: list[str]

    @property
    def feasible(self) -> bool:
        return not self.violations

    @property
    def objective(self) -> Any:
        """A number, or a tuple of several."""
        return self.objectives[0] if len(self.objectives) == 1 else self.objectives


def evaluate(
    instance: Any,
    solution: Any,
    *,
    domain: str | type[Problem] | None = None,
    set: Mapping[str, Any] | None = None,
) -> Evaluation:
    """Values a solution from scratch.

    Args:
        instance, domain, set: As for `solve`.
        solution: A path, a `Solution`, a `Result`, or a dict such as `{"routes": [[1, 2], [3]]}`.
            For a `Domain` object, also a solution of its own.
    """
    with Objects() as objects, running() as call:
        options = problem_options(objects, instance, domain, set)
        options["solution"] = solution_file(instance, solution, "solution")
        outcome = _native.evaluate(objects.registry(), call, options)
    if call.cancelled:
        raise KeyboardInterrupt
    return Evaluation(tuple(outcome["objectives"]), outcome["violations"])


def generate(
    domain: str | type[Problem],
    size: int,
    *,
    seed: int = 1,
    set: Mapping[str, Any] | None = None,
    out: Path | None = None,
) -> Instance:
    """A random instance, which `out` also saves. The same options give the same one."""
    with Objects() as objects:
        options = {
            "domain": objects.domain(domain),
            "size": _options.whole("size", size, 1, 100_000_000),
            "seed": _options.seed_of(seed),
            "assignments": objects.assignments_on_disk(set),
            "out": _options.path("out", out) or None,
        }
        name, text = _native.generate(objects.registry(), options)
    return Instance(name, text, domain)


def problem_options(objects: Objects, instance: Any, domain: Any, set: Any) -> dict[str, Any]:
    files, name = objects.instance(instance, domain)
    return {"files": files, "domain": name} | _inputs.settings(set)


def solution_file(instance: Any, solution: Any, keyword: str) -> _inputs.File:
    if isinstance(solution, Result) and len(solution.objective_info) > 1:
        return keyword + ".json", solution._front_text().encode()
    if isinstance(solution, Result):
        if solution.best is None:
            raise BadInput(f"{keyword}: this result has no feasible solution")
        solution = solution.best
    is_path = hasattr(solution, "__fspath__") or isinstance(solution, str)
    if isinstance(instance, Problem) and not is_path:
        own = solution.solution if isinstance(solution, Solution) else solution
        return instance._solution_file(own)
    if isinstance(solution, Solution):
        return solution._file()
    return _options.path(keyword, solution) if is_path else _inputs.json_file(keyword, solution)
