import itertools
import os
import signal
import time

import numba
import numpy as np
import pytest

import journeyman as jm

RNG = np.random.default_rng(1)
FLOWS, DISTANCES = RNG.integers(0, 20, (2, 7, 7))
PROFITS, WEIGHTS = RNG.integers(1, 50, (2, 12))
CAPACITY = WEIGHTS.sum() // 2


def assignment_cost(order):
    return (FLOWS * DISTANCES[order][:, order]).sum()


def profit(taken):
    return (PROFITS * taken).sum()


def excess(taken):
    return (WEIGHTS * taken).sum() - CAPACITY


def choices():
    return map(np.array, itertools.product((0, 1), repeat=12))


BEST_ASSIGNMENT = min(assignment_cost(list(p)) for p in itertools.permutations(range(7)))
BEST_PROFIT = max(profit(taken) for taken in choices() if excess(taken) <= 0)


def knapsack(wrap=lambda function: function):
    return jm.Integers(0, [1] * 12, wrap(profit), wrap(excess), maximise=True)


@pytest.mark.parametrize("solver", [None, "apprentice", "adaphh", "anneal", "fsils"])
def test_solvers_find_what_brute_force_does(solver):
    best = jm.solve(jm.Permutation(7, assignment_cost), solver=solver, steps=3000).best
    assert best.objective == assignment_cost(best.solution) == BEST_ASSIGNMENT
    assert sorted(best.solution) == list(range(7))
    best = jm.solve(knapsack(), solver=solver, steps=3000).best
    assert best.objective == profit(best.solution) == BEST_PROFIT
    assert excess(best.solution) <= 0


def test_a_front_is_the_exact_one():
    problem = jm.Integers(0, [1] * 12, lambda x: (profit(x), WEIGHTS @ x), maximise=(True, False))
    result = jm.solve(problem, steps=20_000)
    points = np.unique([(-profit(x), WEIGHTS @ x) for x in choices()], axis=0)
    front = [(-p, w) for p, w in points if (points <= (p, w)).all(axis=1).sum() == 1]
    assert result.solver == "pls"
    assert sorted(map(tuple, result.objectives)) == sorted(front)
    assert all(s.objective == (profit(s.solution), WEIGHTS @ s.solution) for s in result.solutions)


def test_wide_ranges_are_searched_down_to_the_last_unit():
    target = np.array([[-987_654_321_012, 5], [31_415_926, 10**12]])
    lower = np.array([[-(10**12), 5], [0, 0]])
    upper = np.array([[10**12, 5], [10**9, 10**12]])

    def miss(x):
        assert ((lower <= x) & (x <= upper)).all()
        return np.abs(x - target).sum()

    best = jm.solve(jm.Integers(lower, upper, miss), steps=20_000, target=0).best
    assert (best.solution == target).all()


@pytest.mark.parametrize("size", [1, 2, 3, 40])
def test_every_heuristic_gives_the_objective_valid_arrays(size):
    def displacement(order):
        assert sorted(order) == list(range(size))
        return np.abs(order - np.arange(size)).sum()

    upper = np.resize([0, 1, 5, 1000], size)

    def spread(x):
        assert ((x >= 0) & (x <= upper)).all()
        return np.sin(x).sum()

    for problem in jm.Permutation(size, displacement), jm.Integers(0, upper, spread):
        search = jm.Search(problem)
        current, mate = search.construct(), search.construct()
        kinds = {heuristic.kind for heuristic in search.heuristics}
        assert kinds == {"mutation", "ruin_recreate", "local_search", "crossover"}
        for heuristic, level in itertools.product(search.heuristics, (0, 0.4, 1)):
            made = search.apply(heuristic, current, mate, intensity=level, depth=level)
            assert made.objective == problem.objective(search.solution(made).solution)
            assert heuristic.kind != "local_search" or made.cost <= current.cost
            current = made


@pytest.mark.parametrize(
    "problem",
    [
        jm.Permutation(7, assignment_cost),
        jm.Permutation(9, lambda x: (x[:4].sum(), x[::2].sum()), lambda x: x[0] - 4),
        jm.Integers(-50, [50] * 6, lambda x: np.sin(x).sum(), lambda x: x.sum(), maximise=True),
    ],
)
def test_they_pass_the_checks_of_a_domain(problem):
    findings = jm.check(problem)
    assert findings, findings.text


def test_the_objective_is_not_called_twice_for_one_solution():
    seen = []
    problem = jm.Permutation(4, lambda x: seen.append(tuple(x)) or x @ x[::-1])
    jm.solve(problem, steps=5000)
    # Loading values one solution twice, and the result is valued again.
    assert len(seen) <= 24 + 4


def test_the_objective_may_keep_and_change_its_array():
    kept = []

    def objective(x):
        kept.append((x, assignment_cost(x)))
        return kept[-1][1]

    def violation(x):
        x[:] = 0
        return 0

    result = jm.solve(jm.Permutation(7, objective, violation), steps=1000)
    assert assignment_cost(result.best.solution) == result.best.objective
    assert all(assignment_cost(x) == value for x, value in kept)


def test_an_infinite_objective_is_infeasible_at_any_scale():
    def objective(x):
        return np.inf if x[:3].any() else 1e12 * (1 + (x[3:] != 7).sum())

    problem = jm.Integers(0, [2] * 3 + [9] * 20, objective)
    assert jm.solve(problem, steps=3000).best.objective == 1e12


def test_solutions_start_a_search_and_are_evaluated():
    problem = jm.Permutation(7, assignment_cost)
    first = jm.solve(problem, steps=3000, out="best.sol")
    for solution in first, first.best, first.best.solution.tolist(), "best.sol":
        assert jm.evaluate(problem, solution).objectives == (BEST_ASSIGNMENT,)
        assert jm.solve(problem, start=solution, steps=1).best.objective == BEST_ASSIGNMENT
    assert not jm.evaluate(knapsack(), np.ones(12, bool)).feasible
    for wrong, cause in ([0] * 7, "0 occurs twice"), (range(1, 8), "up to 6"), ([0, 1], "shape"):
        with pytest.raises(jm.BadInput, match=cause):
            jm.evaluate(problem, wrong)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: jm.Permutation(0, sum), "size must be"),
        (lambda: jm.Permutation(3, [1, 2]), "must be a function"),
        (lambda: jm.Permutation(3, lambda x: None), "objective returned None"),
        (lambda: jm.Permutation(3, sum, lambda x: "no"), "violation returned 'no'"),
        (lambda: jm.Permutation(3, lambda x: np.nan), r"objective is nan for \["),
        (lambda: jm.Permutation(3, lambda x: x[: 2 + x[0] % 2]), "numbers each time"),
        (lambda: jm.Permutation(30, lambda x: x), "returned 30 numbers"),
        (lambda: jm.Permutation(3, lambda x: RNG.random()), "same seed"),
        (lambda: jm.Integers(0, 1, sum), "bound for each variable"),
        (lambda: jm.Integers([0, 0], [1, 1, 1], sum), "shape"),
        (lambda: jm.Integers([0, 5], [1, 4], sum), r"at \[1\], lower is 5"),
        (lambda: jm.Integers([0.5], 3, sum), "has 0.5"),
        (lambda: jm.Integers([0], np.inf, sum), "has inf"),
    ],
)
def test_bad_input_is_named(make, cause):
    with pytest.raises(jm.BadInput, match=cause):
        jm.solve(make(), steps=100)


@pytest.mark.parametrize("wrap", [lambda function: function, numba.njit])
def test_an_exception_comes_back_as_itself(wrap):
    def objective(x):
        if x.sum() == 0:
            raise KeyError("nothing is chosen")
        return x.sum()

    with pytest.raises(KeyError, match="nothing is chosen"):
        jm.solve(jm.Integers(0, [1] * 20, wrap(objective)), steps=5000)


@pytest.mark.parametrize("signals", [1, 2])
def test_ctrl_c_returns_the_best_so_far_and_a_second_leaves_the_objective(signals):
    def objective(x):
        while x.sum() < 10 and unsent:
            os.kill(os.getpid(), unsent.pop())
            time.sleep(0.01)
        return x.sum()

    unsent = [signal.SIGINT] * signals
    result = jm.solve(jm.Integers(0, [1] * 100, objective), time=200)
    assert result.ended_by == "interrupt"
    assert result.best.objective == result.best.solution.sum() < 40
    assert (result.best.objective < 10) == (signals == 1)


class NotForPython(numba.core.registry.CPUDispatcher):
    def __call__(self, *arguments):
        raise AssertionError("it was called from Python")


def test_compiled_functions_search_alike_on_threads_and_without_python():
    compiled = knapsack(numba.njit)
    plain = jm.solve(knapsack(), steps=500)
    assert jm.solve(compiled, steps=500).heuristics().improved.equals(plain.heuristics().improved)
    compiled.objective.__class__ = compiled.violation.__class__ = NotForPython
    assert jm.solve(compiled, steps=3000, threads=3).best.objective == BEST_PROFIT


@pytest.mark.parametrize(
    "objective", [lambda x: (x[0], 0.5 * x[1]), lambda x: np.array([x[0], 0.5 * x[1]])]
)
def test_compiled_functions_return_several_objectives(objective):
    result = jm.solve(jm.Permutation(5, numba.njit(objective)), steps=1000)
    assert result.objectives.tolist() == [[0, 0.5], [1, 0]]


@pytest.mark.filterwarnings("ignore:finished runs have left the plan")
def test_experiments_run_in_workers_and_know_edited_objectives():
    def finished(objective):
        plan = {"instances": [jm.Permutation(7, objective)], "solvers": ["fsils"], "steps": 3000}
        return jm.experiment(plan, db="runs.db", jobs=1).store.runs().objective.tolist()

    compiled = numba.njit(lambda x: x[0] + 5)
    assert finished(assignment_cost) == finished(assignment_cost) == [BEST_ASSIGNMENT]
    assert finished(compiled) == finished(compiled) == [BEST_ASSIGNMENT, 5]


@pytest.mark.parametrize("wrap", [lambda function: function, numba.njit])
@pytest.mark.parametrize(
    "violation", [lambda x: (x[0] - 3, x[1] - 5.0), lambda x: np.array([x[0] - 3, x[1] - 5])]
)
def test_slack_in_one_constraint_does_not_make_up_for_another(wrap, violation):
    problem = jm.Integers(
        0, [9, 9], wrap(lambda x: 2 * x[0] + x[1]), wrap(violation), maximise=True
    )
    if problem._is_compiled():
        problem.violation.__class__ = NotForPython
    assert jm.solve(problem, steps=2000).best.solution.tolist() == [3, 5]


def test_the_default_solver_is_indifferent_to_the_scale_of_costs():
    def order_found(scale):
        problem = jm.Permutation(40, lambda x: scale * np.sin(x[1:] * (x[:-1] + 2)).sum())
        return jm.solve(problem, steps=3000).best.solution.tolist()

    assert order_found(2.0**-30) == order_found(1) == order_found(2.0**40)
