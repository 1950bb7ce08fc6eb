"""Experts in Python, and searches by hand."""

import pytest
from problems import Climber, Knapsack, LightKnapsack

import journeyman as jm


def test_an_expert_is_recorded_on_a_native_domain(examples):
    path = examples / "ovrp/test-1.vrp"
    result = jm.solve(path, solver=Climber(), steps=200, db="runs.db", record=True)
    steps = jm.Store("runs.db").steps(result)
    assert (result.solver, len(steps)) == ("climber", 200)
    assert (steps.accepted == (steps.cost_after <= steps.cost_before)).all()
    assert steps.cost_after.min() == pytest.approx(result.best.objective)


def test_an_expert_runs_on_threads_and_in_child_searches(examples):
    def tour():
        path = examples / "tsp/uniform200.tsp"
        return jm.solve(path, solver=Climber, steps=200, threads=2).best.tour

    assert tour() == tour()
    problem = LightKnapsack(items=6)
    found = {s.objective for s in jm.solve(problem, solver=Climber(), steps=3000).solutions}
    assert found == problem.front()


def test_an_expert_of_several_objectives_sees_the_archive():
    class Pareto(jm.Expert):
        several_objectives = True

        def run(self, search):
            search.construct()
            while not search.done:
                source = search.rng.choice(search.archive() or [search.construct()])
                search.apply(0, source, weights=[1, 2], intensity=search.rng.random())
            search.note("archived", len(search.archive()))

    problem = LightKnapsack(items=6)
    result = jm.solve(problem, solver=Pareto(), steps=2000)
    assert {solution.objective for solution in result.solutions} == problem.front()
    assert result.notes["archived"]["last"] == len(result)


def test_the_barrier_holds(examples):
    seen = []

    class Curious(jm.Expert):
        features = ("heuristic_names", "coordinates")

        def run(self, search):
            first = search.construct()
            seen.append((search.heuristics[0].name, search.matrix("coordinates"), search, first))
            with pytest.raises(jm.BadInput, match="sees no solutions"):
                search.solution(first)

    path = examples / "tsp/uniform200.tsp"
    jm.solve(path, solver=Curious())
    jm.solve(path, solver=Curious(), allow=["heuristic_names", "coordinates"])
    assert seen[0][:2] == ("", None)
    assert seen[1][0]
    assert seen[1][1].shape == (200, 2)
    with pytest.raises(jm.BadInput, match="has ended"):
        seen[0][2].apply(0, seen[0][3])


def test_an_experts_exception_comes_back():
    class Broken(jm.Expert):
        def run(self, search):
            search.apply(99, search.construct())

    with pytest.raises(jm.BadInput, match="no heuristic 99"):
        jm.solve(Knapsack(), solver=Broken())


def test_a_person_calls_heuristics_step_by_step(examples):
    path = examples / "cvrp/mixed-100.vrp"
    search = jm.Search(path)
    first = search.construct()
    shaken = search.apply(search.of_kind("mutation")[0], first, intensity=1)
    better = search.apply(search.of_kind("local_search")[0].name, shaken, depth=1)
    assert better.cost < shaken.cost
    assert search.distance(first, shaken) > 0
    assert jm.evaluate(path, search.solution(first)).objective == first.objective
    with pytest.raises(jm.BadInput, match="another search"):
        jm.Search(path).apply(0, first)


def test_a_search_by_hand_goes_on_after_an_exception():
    class Flaky(Knapsack):
        @jm.mutation
        def faulty(self, taken):
            raise ArithmeticError

    search = jm.Search(Flaky())
    first = search.construct()
    with pytest.raises(ArithmeticError):
        search.apply("faulty", first)
    assert not search.equal(first, search.apply("flip", first, intensity=0))
