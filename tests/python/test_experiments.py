"""Plans, identities, training and the store."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from problems import Climber, Knapsack

import journeyman as jm

# It has what workers cannot import, and what `pickle` alone refuses.
SCRIPT = """
import dataclasses, enum, functools, typing
import helper
import journeyman as jm

TARGET = {target}
helper.OFFSET = 100

class Way(enum.Enum):
    UP = 1
    DOWN = -1

class Step(typing.NamedTuple):
    way: Way

@dataclasses.dataclass(slots=True)
class Place:
    at: int = 0
    tags: set = dataclasses.field(default_factory=lambda: {{"a", "b", "c"}})

@functools.lru_cache
def gap(at):
    return abs(at - TARGET) + helper.offset()

class Walk(jm.Domain):
    def __init__(self, start):
        super().__init__()
        self.start, self.names = start, {{"x", "y", "z"}}
    def construct(self, rng):
        return dataclasses.replace(Place(), at=self.start)
    def objective(self, place):
        return gap(place.at)
    @jm.mutation
    def move(self, place, rng):
        place.at += Step(Way.UP if rng.random() < {chance} else Way.DOWN).way.value

plan = {{"steps": 200, "instances": [Walk(0), Walk({start})], "solvers": ["adaphh"]}}
done = jm.experiment(plan, db="runs.db", jobs=2).stages[0]
print(done["kept"], done["finished"])
"""


@pytest.fixture
def store(examples):
    plan = {
        "steps": 100,
        "seeds": 3,
        "instances": [examples / "tsp/uniform200.tsp", jm.generate("tsp", 30)],
        "solvers": ["adaphh", {"solver": "simple", "set": {"intensity": 0.5}, "name": 'a "b"'}],
    }
    return jm.experiment(plan, db="runs.db", jobs=2).store


def test_a_scripts_runs_are_reused_until_its_code_or_data_change():
    def run(prefix="", offset="OFFSET", **changes):
        Path("helper.py").write_text(f"def offset():\n    return {offset}\n")
        text = SCRIPT.format(**{"target": 5, "chance": 0.5, "start": 1} | changes)
        Path("study.py").write_text(prefix + text)
        command = [sys.executable, "-B", "-W", "ignore", "study.py"]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()

    assert run() == ["0", "2"]
    assert jm.Store("runs.db").runs().objective.tolist() == [100, 100]
    assert run(prefix="# A comment.\n\n") == ["2", "0"]
    assert run(start=2) == ["1", "1"]
    assert run(chance=0.6) == run(target=6) == run(offset="OFFSET + 1") == ["0", "2"]
    assert jm.Store("runs.db").runs().problem_hash.nunique() == 7


def test_workers_find_what_solve_finds():
    problems = [Knapsack(seed, 30) for seed in (1, 2)]
    problems[0].name = "first v1.5"
    plan = {"steps": 50, "instances": problems, "solvers": [Climber(0.1), Climber(0.9), "fsils"]}
    runs = jm.experiment(plan, jobs=2).store.runs().set_index(["instance", "solver"])
    alone = jm.solve(problems[0], solver=Climber(0.9), steps=50, db="alone.db")
    assert runs.objective["first v1.5", "climber-2"] == alone.best.objective
    assert len(runs) == 6


def test_an_exception_in_a_worker_has_its_traceback():
    class Broken(Knapsack):
        def flip(self, taken, rng):
            return 1 // 0

    plan = {"steps": 200, "instances": Broken(), "solvers": "simple"}
    with pytest.warns(jm.InputWarning) as caught:
        assert jm.experiment(plan).stages[0]["failed"] == 1
    assert "in flip" in str(caught[0].message)
    assert "ZeroDivisionError" in str(caught[0].message)


def test_counters_do_not_make_another_instance():
    class Counting(Knapsack):
        calls = 0

        def objective(self, taken):
            self.calls += 1
            return super().objective(taken)

    problem = Counting()
    for solver in "adaphh", "simple":
        jm.solve(problem, solver=solver, steps=20, db="runs.db")
    problem.capacity += 1
    jm.solve(problem, steps=20, db="runs.db")
    first, second, third = jm.Store("runs.db").runs().problem_hash
    assert first == second != third


def test_a_plan_may_be_a_file_and_is_checked(examples):
    Path("plan.toml").write_text(
        f'steps = 9\n[[instances]]\nfiles = "{examples}/tsp/*.tsp"\n[[solvers]]\nsolver = "sshh"'
    )
    assert jm.experiment("plan.toml", seeds=4, dry_run=True).stages[0]["left"] == 4
    assert jm.experiment("plan.toml", seeds=4, shard=(1, 2)).stages[0]["finished"] == 2
    with pytest.raises(jm.BadInput, match="seeds"):
        jm.experiment({"seed": 2, "instances": [Knapsack()], "solvers": ["sshh"]})


def test_the_store_agrees_with_the_command(store, command):
    listed = command("runs", "list", "--db", "runs.db", "--json")
    runs = store.runs()
    assert runs.id.tolist() == [run["id"] for run in listed]
    assert runs.objective.tolist() == [run["objectives"][0] for run in listed]
    assert set(runs.solver) == {"adaphh", 'a "b"'}
    assert len(store.runs(solver="adaphh")) == 6
    assert store.heuristics(1).calls.sum() == store.run(1)["steps"] == 100
    assert store.curves([2]).objective.iloc[-1] == pytest.approx(runs.objective[1])
    assert store.steps(runs.iloc[0]).empty
    assert set(store.curves(runs[1:3]).run) == {2, 3}
    with pytest.raises(jm.BadInput, match="99"):
        store.steps(99)

    (comparison,) = store.compare(out="tables.md")
    assert [comparison.members] == command("runs", "compare", "--db", "runs.db", "--json")
    assert (len(comparison.standings), len(comparison.instances)) == (2, 4)
    assert "adaphh" in Path("tables.md").read_text()
    assert store.report("report.html").text == Path("report.html").read_text()


def test_runs_are_exchanged_merged_and_removed(store, examples):
    store.save_solution(store.runs().query("instance == 'uniform200'").id.iloc[0], "own.tour")
    table = pd.DataFrame({"instance": ["uniform200"], "solution": ["own.tour"]})
    assert store.import_runs(table, solver="peer")["verified"] == 1
    assert store.export("runs.csv") == len(pd.read_csv("runs.csv")) == 13
    other = jm.Store("other.db")
    assert other.merge(store) == {"added": 13, "known": 0}
    assert (other.remove([]), other.remove(origin="import")) == ([], [13])
    assert len(other.runs()) == 12
    with pytest.raises(jm.BadInput):
        other.remove()


SHORT = {"search_steps": 300, "rounds": 1, "duels": 3, "samples": 500, "epochs": 1}


def test_an_apprentice_trains_on_python_objects(needs_torch):
    problems = [Knapsack(seed, 30) for seed in range(3)]
    model = jm.train("apprentice", instances=problems, set=SHORT | {"teachers": "adaphh"})
    assert model.outcome["recipe"]["instances"] == 3
    model.save("model.safetensors")
    found = jm.solve(problems[0], model=model, steps=200)
    again = jm.solve(problems[0], solver="apprentice", model="model.safetensors", steps=200)
    assert found.curve[:, 1:].tolist() == again.curve[:, 1:].tolist()


def test_an_apprentice_learns_from_a_python_expert(needs_torch):
    for seed in range(3):
        jm.solve(Knapsack(seed, 30), solver=Climber(), steps=500, db="runs.db", record=True)
    model = jm.train("apprentice", db="runs.db", set=SHORT)
    assert model.outcome["teachers"][-1] == "climber"
    assert model.outcome["recipe"]["runs"] == 3
