"""Domains in Python."""

import collections
import copy
import dataclasses
import enum
import functools
import math
import os
import signal
import time
import traceback

import numpy as np
import pandas as pd
import pytest
from problems import Knapsack, LightKnapsack

import journeyman as jm


def solvers_with(trait):
    return [
        plugin["name"]
        for plugin in jm.plugins()
        if trait in plugin.get("traits", ())
        and not {"decomposes", "constructive"} & set(plugin["traits"])
        and plugin["name"] not in ("java", "mix")  # These need a class path or a model.
    ]


class Counter(jm.Domain):
    def construct(self, rng):
        return [10]

    def objective(self, solution):
        return abs(solution[0])

    @jm.mutation
    def step(self, solution, rng):
        solution[0] += rng.choice([-1, 1])
        return solution


@pytest.mark.parametrize("solver", solvers_with("single-objective"))
def test_every_solver_finds_the_optimum(solver):
    problem = Knapsack()
    best = jm.solve(problem, solver=solver, steps=3000).best
    assert best.objective == problem.optimum() == problem.objective(best.solution)
    assert problem.violation(best.solution) <= 0


@pytest.mark.parametrize("solver", [None, *solvers_with("multi-objective")])
def test_every_solver_of_fronts_finds_most_of_the_true_one(solver):
    problem = LightKnapsack(items=7)
    result = jm.solve(problem, solver=solver, steps=3000)
    assert len({s.objective for s in result.solutions} & problem.front()) >= 0.7 * len(
        problem.front()
    )
    assert all(s.objective == problem.objective(s.solution) for s in result.solutions)
    assert list(result.table()) == ["value", "weight"]


@pytest.mark.parametrize("solver", [None, *solvers_with("multi-objective")])
def test_one_mutation_is_enough_for_a_front(solver):
    class Two(Counter):
        def objective(self, solution):
            return abs(solution[0] - 9), abs(solution[0] - 11)

    found = jm.solve(Two(), solver=solver, steps=2000).solutions
    assert [s.solution for s in found] == [[9], [10], [11]]


def test_a_seed_and_steps_fix_the_search():
    def curve(seed, **options):
        return jm.solve(Knapsack(items=40), steps=300, seed=seed, **options).curve[:, 1:].tolist()

    assert curve(1) == curve(1) == curve(1, db="runs.db", record=True) != curve(2)


def test_several_threads_work_but_are_warned_of():
    with pytest.warns(jm.InputWarning, match="one thread at a time"):
        assert jm.solve(Knapsack(), steps=3000, threads=2).best.objective == Knapsack().optimum()


def test_a_heuristic_gets_what_it_declares():
    seen = {}

    class Declares(Counter):
        @jm.ruin_recreate
        def all_of_them(self, x, generator, *, depth, intensity=None, cost, expired, other=7):
            seen.update(
                rng=generator, levels=(intensity, depth), rest=(cost([-4]), expired(), other)
            )

        @jm.local_search
        def worsen(self, solution):
            return [99]

    search = jm.Search(Declares())
    assert [(h.uses_intensity, h.uses_depth) for h in search.heuristics] == [(0, 0), (1, 1), (0, 0)]
    search.apply("all_of_them", search.construct(), intensity=0.25, depth=0.75)
    assert isinstance(seen.pop("rng"), np.random.Generator)
    assert seen == {"levels": (0.25, 0.75), "rest": (4, False, 7)}
    assert search.apply("worsen", search.best).objective == 10


def test_an_exception_comes_back_with_its_traceback():
    class Broken(Counter):
        @jm.mutation
        def faulty(self, solution, rng):
            return {}["missing"]

    with pytest.raises(KeyError) as caught:
        jm.solve(Broken(), steps=1000, db="runs.db")
    assert traceback.extract_tb(caught.tb)[-1].name == "faulty"
    assert "in faulty" in jm.Store("runs.db").runs().error[0]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"step": None}, "no heuristic"),
        ({"construct": jm.Domain.construct}, "no method `construct`"),
        ({"construct": lambda self, rng: None}, "construct returned None"),
        ({"objective": lambda self, x: None}, "objective returned None"),
        ({"objective": lambda self, x: "7"}, "objective returned '7'"),
        ({"objective": lambda self, x: math.nan if x[0] < 9 else x[0]}, "objective returned nan"),
        ({"objective": lambda self, x: (1, 2) if x[0] == 10 else 1}, "2 numbers each time"),
        ({"objective": lambda self, x: [0] * 9}, "9 numbers"),
        ({"objective": lambda self, x: x.append(0) or len(x)}, "gave 2 and then 3"),
        ({"maximise": (True, False)}, "must match"),
        ({"maximise": "no"}, "True or False"),
        ({"maximize": True}, "use `maximise`"),
        ({"violation": lambda self, x: [0, None]}, "violation returned None"),
        ({"step": lambda self, x, rng, size: x}, "the parameter 'size'"),
        ({"step": lambda self, rng, x: x}, "its solution first"),
    ],
)
def test_a_mistake_in_the_class_is_named(members, cause):
    with pytest.raises(jm.BadInput, match=cause):
        jm.solve(type("Wrong", (Counter,), members)(), steps=200)


def test_infeasible_solutions_are_never_results():
    class Fenced(Counter):
        def objective(self, solution):
            return math.inf if solution[0] < 4 else solution[0]

    assert jm.solve(Fenced(), steps=500).best.solution == [4]
    with pytest.warns(jm.InputWarning, match="no feasible solution"):
        result = jm.solve(type("Never", (Counter,), {"violation": lambda s, x: 1})(), steps=9)
    assert (result.best, result.solutions, result.objectives.shape) == (None, [], (0, 1))


def test_objectives_and_violations_may_be_any_sequence():
    class Bounded(Counter):
        def objective(self, solution):
            return pd.Series({"low": solution[0], "high": -solution[0]})

        def violation(self, solution):
            return np.array([9 - solution[0], solution[0] - 11])

    assert jm.solve(Bounded(), steps=500).objectives[:, 0].tolist() == [9, 10, 11]


def test_an_objective_that_changes_is_found_out():
    class Drifting(Counter):
        calls = 0

        def objective(self, solution):
            self.calls += 1
            return -max(self.calls, 2)

    with pytest.raises(jm.Fault, match="recomputes"):
        jm.solve(Drifting(), steps=10)


def test_data_named_distance_is_no_method():
    problem = Counter()
    problem.distance = np.eye(3)
    assert jm.solve(problem, steps=500).best.objective == 0


@pytest.mark.parametrize("signals", [1, 2])
def test_ctrl_c_returns_the_best_so_far(signals):
    class Interrupted(Counter):
        def step(self, solution, rng):
            if solution == [3]:
                for _ in range(signals):
                    os.kill(os.getpid(), signal.SIGINT)
                    time.sleep(0.01)
            return [solution[0] - 1]

    result = jm.solve(Interrupted(), time=200)
    assert (result.ended_by, result.best.solution) == ("interrupt", [1 + signals])


Pair = collections.namedtuple("Pair", "first second")


class Shift(enum.Enum):
    EARLY = 1
    LATE = 2


@dataclasses.dataclass
class Plan:
    routes: list
    loads: np.ndarray
    extras: dict


class Slotted:
    __slots__ = ("items",)


def awkward_solution():
    route = [1, 2]
    slotted = Slotted()
    slotted.items = [route]
    extras = {
        (1, 2): route,
        "kinds": (Pair([1], 2.5), Shift.LATE, {3, 4}, math.inf, slotted),
        "counts": collections.Counter("aab"),
    }
    plan = Plan([route, []], np.array([[1.5, 2], [3, 4]], order="F"), extras)
    extras["plan"] = plan
    return plan


def test_the_default_copy_is_a_deep_one():
    original = awkward_solution()
    for made in Counter().copy(original), copy.deepcopy(original):
        made.routes[0].append(3)
        made.loads[0, 0] = 9
        made.extras["kinds"][0].first.clear()
        assert made.extras[1, 2] is made.routes[0] is made.extras["kinds"][4].items[0]
        assert made.extras["plan"] is made
        assert (original.routes[0], original.loads[0, 0]) == ([1, 2], 1.5)
        assert original.extras["kinds"][0].first == [1]


def test_any_solution_is_written_and_read_back():
    class Awkward(Counter):
        def construct(self, rng):
            return awkward_solution()

        def objective(self, plan):
            pair, shift, numbers, infinity, slotted = plan.extras["kinds"]
            assert (shift, numbers, infinity) == (Shift.LATE, {3, 4}, math.inf)
            assert plan.extras["plan"] is plan
            return plan.loads[0, 1] + pair.second + slotted.items[0][1] + plan.extras["counts"]["a"]

        def step(self, plan, rng):
            pass

    jm.solve(Awkward(), steps=1, out="best.sol")
    assert jm.evaluate(Awkward(), "best.sol").objective == 8.5


def test_a_solution_file_names_only_the_domains_classes(tmp_path):
    (tmp_path / "other.sol").write_text('{"$call": "Popen", "arguments": ["true"]}')
    with pytest.raises(jm.BadInput, match=r"(?s)other\.sol.*no part of"):
        jm.evaluate(Counter(), "other.sol")


def test_starts_and_evaluations_take_objects():
    problem = Knapsack()
    best = jm.solve(problem, steps=2000, out="best.json").best
    for start in best, best.solution, best.solution.tolist(), "best.json":
        assert jm.solve(problem, steps=1, start=start).best.objective == best.objective
    everything = jm.evaluate(problem, [True] * 10)
    assert (everything.objective, everything.feasible) == (problem.values.sum(), False)


def test_plots_show_the_drawing_or_else_the_curve():
    class Drawn(Counter):
        def draw(self, solution):
            return [[0, 0], [1, 2], [3, 1]], [[0, 1, 2, 0]]

    assert "Line 1" in jm.solve(Drawn(), steps=9).plot().text
    assert "time (s)" in jm.solve(Counter(), steps=99).plot().text


def test_check_passes_a_sound_domain_and_finds_a_shallow_copy():
    class Shallow(Counter):
        def copy(self, solution):
            return solution

    findings = jm.check(Knapsack(), test=["costs", "copies", "seeds", "solutions", "bad-input"])
    assert [finding["status"] for finding in findings] == ["passed"] * 6
    assert [finding["test"] for finding in jm.check(Shallow(), test="copies").failed] == ["copies"]


class State:
    def __init__(self, order, removed=()):
        self.order, self.removed = list(order), list(removed)

    def objective(self):
        return sum(abs(item - place) for place, item in enumerate(self.order))


def remove_some(state, rng, count):
    removed = rng.choice(state.order, count, replace=False).tolist()
    return State([item for item in state.order if item not in removed], removed)


def insert_greedily(state, rng, **kwargs):
    for item in state.removed:
        state.order.insert(item, item)
    return State(state.order)


def test_alns_operators_run_unchanged():
    initial = State(range(12, -1, -1))
    result = jm.solve(jm.from_alns(initial, [remove_some], insert_greedily, count=3), steps=500)
    assert result.best.solution.order == list(range(13))
    assert initial.order == list(range(12, -1, -1))
    assert list(result.heuristics().name) == ["remove_some + insert_greedily"]


def test_a_destroy_operator_that_makes_no_copy_is_named():
    def in_place(state, rng):
        state.removed = [state.order.pop()]
        return state

    with pytest.raises(jm.BadInput, match="in_place changes the state"):
        jm.solve(jm.from_alns(State([2, 1, 0]), in_place, insert_greedily), steps=9)


@pytest.mark.parametrize("kind", [bytes, bytearray])
def test_bytes_are_stored_and_read_back(kind):
    class Packed(Counter):
        def construct(self, rng):
            return kind([200, 0])

        def objective(self, solution):
            assert type(solution) is kind
            return solution[0]

        def step(self, solution, rng):
            return kind([solution[0] - 1, 255])

    best = jm.solve(Packed(), steps=9, db="runs.db", out="best.sol").best
    assert jm.evaluate(Packed(), "best.sol").objective == best.objective < 200


def test_a_deeply_linked_solution_is_refused_before_the_search():
    class Linked(Counter):
        def construct(self, rng):
            return [10, functools.reduce(lambda rest, _: [rest], range(5000), [])]

        def step(self, solution, rng):
            raise AssertionError

    with pytest.raises(jm.BadInput, match=r"too deeply.*`copy`"):
        jm.solve(Linked(), steps=9)
    Linked.copy = lambda self, solution: list(solution)
    with pytest.raises(jm.BadInput, match=r"too deeply.*`write_solution`"):
        jm.solve(Linked(), steps=9, db="runs.db")


def test_a_shallow_copy_is_named_early_or_else_at_the_end():
    class Shallow(Counter):
        calls = 0

        def copy(self, solution):
            return solution

        def step(self, solution, rng):
            self.calls += 1
            solution[0] += 1

    problem = Shallow()
    with pytest.raises(jm.BadInput, match="too shallow"):
        jm.solve(problem, steps=10_000)
    assert problem.calls < 100
    with pytest.raises(jm.Fault, match="too shallow"):
        jm.solve(Shallow(), steps=5)
