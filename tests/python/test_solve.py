"""Native domains, on files, tables and arrays."""

import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
import types
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import journeyman as jm
from journeyman import _inputs


def length_of(tour, matrix):
    return sum(matrix[a, b] for a, b in zip(tour, [*tour[1:], tour[0]], strict=True))


def shortest_tour(matrix):
    return min(
        length_of([0, *rest], matrix) for rest in itertools.permutations(range(1, len(matrix)))
    )


@pytest.fixture
def front(examples):
    return jm.solve(examples / "motsp/a100.tsp", examples / "motsp/b100.tsp", steps=300)


def test_it_gives_what_the_command_gives(examples, command):
    path = examples / "cvrp/mixed-100.vrp"
    printed = command("solve", path, "--steps", 300, "--seed", 7, "--json")
    result = jm.solve(path, steps=300, seed=7)
    assert result.objectives.tolist() == [printed["solutions"][0]["objectives"]]
    assert result.best.routes == printed["solutions"][0]["routes"]
    assert (result.steps, result.solver, result.ended_by) == (300, printed["solver"], "budget")
    assert result.curve[-1, 2] == pytest.approx(result.best.objective)
    assert result.heuristics().calls.sum() == 300


def test_a_dataframe_is_read_like_its_file(examples):
    options = {"domain": "cvrp", "set": {"capacity": 12}, "steps": 300}
    expected = jm.solve(examples / "stops.csv", **options).best
    stops = pd.read_csv(examples / "stops.csv")
    for table in stops, stops.set_index("name"), stops.fillna("").to_dict("list"):
        best = jm.solve(table, **options).best
        assert (best.objective, best.routes) == (expected.objective, expected.routes)
    assert "Café Lune" in expected.table().to_csv()


def test_a_matrix_is_an_array_or_a_labelled_dataframe():
    matrix = np.random.default_rng(1).integers(1, 99, (7, 7))
    names = list("ABCDEFG")
    stops = pd.DataFrame({"name": names})
    shuffled = pd.DataFrame(matrix, names, names).iloc[::-1]
    for given in matrix, np.asfortranarray(matrix, dtype=np.float32), matrix.tolist(), shuffled:
        result = jm.solve(stops, domain="cvrp", set={"matrix": given, "vehicles": 1}, steps=2000)
        assert result.best.objective == shortest_tour(matrix)


def test_arrays_are_tours():
    points = np.random.default_rng(2).random((8, 2))
    matrix = np.linalg.norm(points[:, None] - points, axis=2)
    for given in points, points.tolist(), matrix:
        best = jm.solve(given, steps=500).best
        assert best.objective == pytest.approx(shortest_tour(matrix))
        assert length_of(np.array(best.tour) - 1, matrix) == pytest.approx(best.objective)
    assert jm.solve([points, points[::-1]], steps=100).objectives.shape[1] == 2


@pytest.mark.parametrize(
    ("instance", "options", "cause"),
    [
        ("missing.vrp", {}, "missing.vrp: cannot read"),
        (3, {}, "not int"),
        (np.zeros((5, 4)), {}, r"shape \(5, 4\)"),
        (np.full((5, 5), np.nan), {}, r"\[0, 1\] is nan"),
        ([[0, 1], [2]], {}, "no array of real numbers"),
        (pd.DataFrame({"x": [0, 500, 900], "y": [0, 700, 300]}), {}, "domain="),
        (np.eye(3), {"time": -1}, "time must be a positive"),
        (np.eye(3), {"time": "2"}, "time must be a positive"),
        (np.eye(3), {"time": 1, "steps": 1}, "not both"),
        (np.eye(3), {"seed": 1.5}, "seed must be a whole"),
        (np.eye(3), {"solver": "adaph"}, "adaphh"),
        (np.eye(3), {"set": {"roundin": "none"}}, "rounding"),
        (np.eye(3), {"set": {"rounding": np.eye(3)}}, "not an array"),
        (np.eye(3), {"thin": 3}, "several objectives"),
        (np.eye(3), {"out": "best.xyz"}, "must end in"),
        (np.eye(3), {"tag": "a"}, "needs db"),
    ],
)
def test_bad_input_is_named(instance, options, cause):
    with pytest.raises(jm.BadInput, match=cause) as caught:
        jm.solve(instance, **options)
    assert isinstance(caught.value, ValueError)


def test_results_are_saved_evaluated_and_started_from(examples):
    path = examples / "cvrp/mixed-100.vrp"
    result = jm.solve(path, steps=500, out="best.sol")
    result.save("again.sol")
    assert Path("again.sol").read_text() == Path("best.sol").read_text() == result.best.text()
    detached = pickle.loads(pickle.dumps(result))
    for solution in "best.sol", result, detached.best, {"routes": result.best.routes}:
        assert jm.evaluate(path, solution).objective == result.best.objective
        assert jm.solve(path, steps=1, start=solution).best.objective <= result.best.objective
    assert not jm.evaluate(path, {"routes": result.best.routes[1:]}).feasible


def test_an_output_never_replaces_the_instance():
    instance = jm.generate("tsp", 20, seed=3, out="own.tour")
    with pytest.raises(jm.BadInput):
        jm.solve("own.tour", steps=5).save("own.tour")
    assert Path("own.tour").read_text() == instance.text
    assert len(jm.solve(instance, steps=5).best.tour) == 20


def test_choices_from_a_front(front):
    points = front.objectives
    assert front.choose(pick=2).best.objectives[1] == points[:, 1].min()
    assert front.choose(weights=[1, 3]).objectives[0] @ [1, 3] == (points @ [1, 3]).min()
    assert len(front.choose(thin=4)) == 4
    limit = np.median(points[:, 0])
    within = front.choose(bound=f"1<={limit}").best
    assert within.objectives[1] == points[points[:, 0] <= limit, 1].min()
    with pytest.raises(jm.BadInput):
        front.choose(bound="1<=0")

    front.save("front.json")
    for saved in "front.json", points, front.table(), pickle.loads(pickle.dumps(front)):
        assert jm.choose(saved, bound=f"1<={limit}").best.objective == within.objective
    assert jm.choose("front.json", pick="knee").best.tour == front.best.tour
    assert len(front) == len(points)


def test_a_search_goes_on_from_a_front(front, examples):
    files = [examples / "motsp/a100.tsp", examples / "motsp/b100.tsp"]
    later = jm.solve(files, steps=1, start=front)
    assert jm.indicators(later, against=front)[0]["epsilon"] <= 0


def test_indicators_of_known_points():
    points = [[1, 3], [2, 2], [3, 1]]
    whole, part = jm.indicators(points, np.array(points[:1]), reference=[4, 4], against=points)
    assert (whole["hypervolume"], whole["igd"], part["hypervolume"]) == (6, 0, 3)
    assert part["share_found"] == pytest.approx(1 / 3)
    assert jm.indicators(points, reference=[0, 0], maximise=[1, 2])[0]["hypervolume"] == 6


def test_a_notebook_gets_pictures_with_text_escaped(front):
    stops = pd.DataFrame({"name": ["<b>", "x", "y"], "x": [0, 500, 900], "y": [0, 700, 300]})
    result = jm.solve(stops, domain="cvrp", steps=5)
    assert "<svg" in result._repr_html_()
    assert "<b>" not in result._repr_html_()
    assert result.plot("routes.html")._repr_html_().startswith("<iframe")
    assert "<svg" in front.plot()._repr_svg_()


def test_a_notebook_gets_a_progress_bar(examples, monkeypatch):
    shown = []

    def display(data, **options):
        shown.append(data["text/html"])
        return types.SimpleNamespace(update=display)

    shell = types.SimpleNamespace(kernel=None)
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(get_ipython=lambda: shell))
    monkeypatch.setitem(sys.modules, "IPython.display", types.SimpleNamespace(display=display))
    jm.solve(examples / "tsp/uniform200.tsp", time=0.5)
    assert "<progress" in shown[0]
    assert shown[-1] == ""


def test_ctrl_c_returns_the_best_so_far_while_other_threads_run(examples):
    # Only a thread that gets the GIL during the search can send the signal.
    def interrupt(share, text):
        if "best" in text:
            os.kill(os.getpid(), signal.SIGINT)

    result = jm.solve(examples / "tsp/uniform200.tsp", time=200, progress=interrupt)
    assert result.ended_by == "interrupt"
    assert len(result.best.tour) == 200
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_failing_progress_function_ends_the_search(examples):
    with pytest.raises(ZeroDivisionError):
        jm.solve(examples / "tsp/uniform200.tsp", time=200, progress=lambda share, text: 1 / 0)


def test_threads_solve_side_by_side(examples):
    found = {}

    def solve(seed):
        found[seed] = jm.solve(examples / "tsp/uniform200.tsp", steps=200, seed=seed).best.tour

    threads = [threading.Thread(target=solve, args=[seed]) for seed in range(3)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert found[2] == jm.solve(examples / "tsp/uniform200.tsp", steps=200, seed=2).best.tour


def test_pandas_is_imported_only_when_used():
    code = "import sys, journeyman as j; j.solve(j.generate('tsp', 9), steps=1).plot(); "
    subprocess.run([sys.executable, "-c", code + "assert 'pandas' not in sys.modules"], check=True)


def test_a_list_of_class_paths_is_joined_by_colons():
    given = {"classpath": ["out", "a.jar"], "solver.classpath": ("a", "b"), "arguments": [1, 2]}
    expected = ["classpath=out:a.jar", "solver.classpath=a:b", "arguments=1,2"]
    assert _inputs.settings(given)["assignments"] == expected
