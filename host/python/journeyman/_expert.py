"""Strategies in Python, and calling heuristics one step at a time."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._call import running
from ._domain import KINDS, Problem
from ._errors import BadInput
from ._expert_plugin import ExpertBase, plugin_for_steps
from ._native import Candidate
from ._objects import Objects
from ._result import Solution
from ._solve import problem_options, solution_file

__all__ = ["Candidate", "Expert", "Heuristic", "Search"]

_FEATURES = ["distance", "cost_scale", "heuristic_names", "sequences", "coordinates", "demands"]


@dataclass(frozen=True)
class Heuristic:
    """What a solver knows of a heuristic.

    Attributes:
        number: Its place in `Search.heuristics`.
        kind: "mutation", "ruin_recreate", "local_search", "crossover", "reduction" or
            "exploration".
        name: Empty unless the feature "heuristic_names" is granted.
    """

    __module__ = "journeyman"

    number: int
    kind: str
    uses_intensity: bool
    uses_depth: bool
    name: str

    def __index__(self) -> int:
        return self.number


class Expert(ExpertBase):
    """A strategy of your own, which runs on every domain. Define `run`.

    >>> class Climber(jm.Expert):
    ...     def run(self, search):
    ...         current = search.construct()
    ...         while not search.done:
    ...             candidate = search.apply(search.rng.choice(search.heuristics), current)
    ...             if search.judge(candidate.cost <= current.cost):
    ...                 current = candidate

    Attributes:
        several_objectives: True if it handles fronts itself. Otherwise it is run on a series of
            scalarised problems.
        features: What it would like to see beyond the domain barrier. Those that reveal the
            instance also need `allow` in `solve`.
    """

    __module__ = "journeyman"

    def run(self, search: "Search") -> None:
        """Searches. The host keeps the best solution of all that are made.

        It may run many times, and on several threads, so keep a search's state in local variables.
        """
        raise BadInput(f"{type(self).__name__} has no method `run`")

    def _run(self, steps: _native.Steps) -> None:
        search = Search.__new__(Search)
        search._begin(steps, None)
        self.run(search)


class Search:
    """An expert's view of one search. Make one yourself to call heuristics step by step:

    >>> search = jm.Search("instance.vrp")
    >>> first = search.construct()
    >>> better = search.apply(search.of_kind("local_search")[0], first, depth=1)
    >>> first.cost, better.cost, search.solution(better).routes

    Solutions are `Candidate`s, which never change. Their objectives are all minimised.

    Attributes:
        heuristics: The domain's.
        best: The last candidate that was a new best.
    """

    __module__ = "journeyman"

    def __init__(
        self,
        instance: Any,
        *,
        domain: str | type[Problem] | None = None,
        set: Mapping[str, Any] | None = None,
        seed: int = 1,
        start: Any = None,
    ) -> None:
        """A search without a budget or a barrier. The arguments are those of `solve`."""
        with Objects() as objects, running() as call:
            options = problem_options(objects, instance, domain, set) | {
                "solver": "by-hand",
                "seed": _options.seed_of(seed),
                "start": None if start is None else solution_file(instance, start, "start"),
            }
            registry = objects.registry().with_plugin(plugin_for_steps(_FEATURES))
            steps = _native.begin_steps(registry, call, options)
        self._begin(steps, instance if isinstance(instance, Problem) else None)

    def _begin(self, steps: _native.Steps, problem: Problem | None) -> None:
        self._steps = steps
        self._problem = problem
        self.best: Candidate | None = None
        self.heuristics = [
            Heuristic(number, KINDS[kind], bool(uses & 1), bool(uses & 2), name)
            for number, (kind, uses, name) in enumerate(steps.heuristics())
        ]

    @functools.cached_property
    def rng(self) -> "np.random.Generator":
        """Draw from this alone, and the seed fixes the search."""
        return np.random.default_rng(self._steps.seed)

    @property
    def done(self) -> bool:
        """Whether the budget is spent. A call after that ends `run`."""
        return self._steps.expired()

    @property
    def progress(self) -> float:
        """The share of the budget that is spent."""
        return self._steps.progress

    @property
    def steps(self) -> int:
        """The heuristic calls so far."""
        return self._steps.steps

    @property
    def objective_count(self) -> int:
        return self._steps.objective_count

    def of_kind(self, *kinds: str) -> list[Heuristic]:
        """The heuristics of these kinds."""
        wanted = {kind.replace("-", "_") for kind in kinds}
        if not wanted.issubset(KINDS):
            raise BadInput(f"the kinds of heuristic are {', '.join(KINDS)}")
        return [heuristic for heuristic in self.heuristics if heuristic.kind in wanted]

    def construct(self, weights: Sequence[float] | None = None) -> Candidate:
        """A new solution. The first is the search's `start`, if it has one."""
        candidate = self._steps.construct(weights)
        if candidate.new_best:
            self.best = candidate
        return candidate

    def apply(
        self,
        heuristic: Heuristic | int | str,
        candidate: Candidate,
        mate: Candidate | None = None,
        *,
        intensity: float = 0.2,
        depth: float = 0.2,
        weights: Sequence[float] | None = None,
    ) -> Candidate:
        """Calls a heuristic on a copy of the candidate, and returns the result.

        Args:
            heuristic: One of `heuristics`, its number, or its name.
            mate: A crossover's second parent, by default the candidate itself.
            intensity, depth: From 0 to 1.
            weights: Of several objectives, for their sum. By default they are equal.
        """
        if isinstance(heuristic, str):
            heuristic = self._named(heuristic)
        number = heuristic.__index__()
        result = self._steps.apply(number, candidate, mate, intensity, depth, weights)
        if result.new_best:
            self.best = result
        return result

    def judge(self, accepted: bool) -> bool:
        """Says whether the calls since the last verdict are accepted, and returns that.

        Learners learn move acceptance from these verdicts.
        """
        self._steps.judge(bool(accepted))
        return accepted

    def equal(self, a: Candidate, b: Candidate) -> bool:
        return self._steps.equal(a, b)

    def distance(self, a: Candidate, b: Candidate) -> float | None:
        """From 0 to 1. None unless the feature "distance" is granted."""
        return self._steps.distance(a, b)

    @property
    def cost_scale(self) -> float | None:
        """The size of a typical small move. None unless the feature "cost_scale" is granted."""
        return self._steps.cost_scale()

    def matrix(self, name: str) -> NDArray[np.float64] | None:
        """An instance feature, such as "coordinates". None unless it is granted."""
        found = self._steps.matrix(name)
        return None if found is None else np.frombuffer(found[0]).reshape(found[1], found[2])

    def sequence(self, candidate: Candidate) -> list[int] | None:
        """A solution as integers. None unless the feature "sequences" is granted."""
        return self._steps.sequence(candidate)

    def archive(self) -> list[Candidate]:
        """The Pareto front so far. It is empty where the search has one objective."""
        return self._steps.archive()

    def note(self, name: str, value: float) -> None:
        """Logs a number, which the result's `notes` and the store keep."""
        self._steps.note(name, value, False)

    def jump(self, name: str, candidate: Candidate) -> None:
        """Logs a restart, or another jump of the current solution, for learners."""
        self._steps.note(name, candidate.cost, True)

    def solution(self, candidate: Candidate) -> Solution:
        """The candidate as in a result. The barrier withholds this from an expert."""
        found = self._steps.solution(candidate)
        return Solution(np.array(found.objectives()), found, self._problem)

    def _named(self, name: str) -> Heuristic:
        names = [heuristic.name for heuristic in self.heuristics]
        if name not in names:
            known = ", ".join(names) if all(names) else "hidden without the feature heuristic_names"
            raise BadInput(f"there is no heuristic '{name}'; their names are {known}")
        return self.heuristics[names.index(name)]
