"""Workers and stored runs have the code and the state that their identities stand for."""

import functools
import importlib
import sys
import xml.dom.minidom
from pathlib import Path

import numba
import numpy as np
import pytest
from problems import Climber, Knapsack

import journeyman as jm

pytestmark = pytest.mark.filterwarnings("ignore:finished runs have left the plan")

MODEL = """
import functools, threading

WEIGHT, LOCK, NOTHING = 1, threading.Lock(), object()

def wrapped(function):
    return functools.wraps(function)(lambda x: function(x))

@wrapped
def cost(x, extra=NOTHING):
    with LOCK:
        return WEIGHT * (1 + x[0]) + Tariff.fee + (extra is not NOTHING)

class Tariff:
    fee = 0
"""

CURSOR = """
import journeyman as jm

class Cursor(jm.Domain):
    def __init__(self):
        self.at = 0
    def construct(self, rng):
        return [0]
    def objective(self, solution):
        return -solution[0]
    @jm.mutation
    def move(self, solution):
        self.at += 1
        return [self.at]
"""


def run(instance, solver="simple", **more):
    """The numbers of runs that were kept, and all objectives in the store."""
    plan = {"steps": 40, "instances": [instance], "solvers": [solver]} | more
    done = jm.experiment(plan, db="runs.db")
    return done.stages[0]["kept"], done.store.runs().objective.tolist()


@pytest.fixture
def package(tmp_path, monkeypatch):
    Path("own").mkdir()
    Path("own/model.py").write_text(MODEL)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    yield lambda: importlib.import_module("own.model") and sys.modules["own"]
    del sys.modules["own"], sys.modules["own.model"]


@pytest.mark.parametrize("has_init", [True, False])
def test_workers_get_a_packages_globals(package, has_init):
    if has_init:
        Path("own/__init__.py").touch()
    own = package()
    problem = jm.Permutation(3, lambda x: own.model.cost(x))
    own.model.WEIGHT = 1000
    assert run(problem) == (0, [1000])
    own.model.Tariff.fee = 5
    assert run(problem) == (0, [1000, 1005])
    assert run(problem)[0] == 1


def test_a_package_that_was_edited_runs_as_imported_or_is_refused(package):
    problem = jm.Permutation(3, package().model.cost)
    Path("own/model.py").write_text(MODEL.replace("(1 +", "(77 +").replace("n(x)", "n(x) + 9"))
    assert run(problem) == (0, [1])
    for edit in ("def cost", "def price"), ("fee = 0", "fee = tax = 0"):
        Path("own/model.py").write_text(MODEL.replace(*edit))
        with pytest.raises((jm.BadInput, jm.Fault), match="changed since it was imported"):
            run(problem)


def test_workers_import_submodules():
    problem = jm.Permutation(3, lambda x: x[0] + xml.dom.minidom.Node.TEXT_NODE)
    assert run(problem) == (0, [3])


def cursor():
    space = {"__name__": "__main__"}
    exec(CURSOR, space)
    return space["Cursor"]()


class Tiring(Climber):
    left = 8

    def run(self, search):
        current = search.construct()
        while self.left:
            current = search.apply(0, current)
            self.left -= 1


def test_each_run_starts_from_the_objects_as_given():
    assert run(cursor(), Tiring(), seeds=3) == (0, [-8] * 3)


def test_each_run_starts_from_a_plugins_instance_as_read(tmp_path, monkeypatch, command):
    Path("cursor.py").write_text(CURSOR)
    Path("a.json").write_text("{}")
    Path("plan.toml").write_text(
        'steps = 9\nseeds = 3\n[[instances]]\nfiles = "a.json"\ndomain = "cursor"\n'
        '[[solvers]]\nsolver = "simple"'
    )
    monkeypatch.setenv("JOURNEYMAN_PLUGIN_PATH", str(tmp_path))
    command("experiment", "plan.toml", "--db", "runs.db", "--jobs", 1)
    assert jm.Store("runs.db").runs().objective.tolist() == [-9] * 3


def test_an_expert_that_a_search_has_changed_is_another():
    expert = Tiring()
    jm.solve(cursor(), solver=expert, steps=5, db="other.db")
    assert run(cursor(), expert) == (0, [-3])
    assert run(cursor(), Tiring()) == (0, [-3, -8])


def test_a_domain_that_a_search_has_changed_has_runs_of_its_own():
    problem = cursor()
    jm.solve(problem, solver=Tiring(), steps=40, db="other.db")
    assert run(problem, Tiring()) == (0, [-16])
    assert run(cursor(), Tiring()) == (0, [-16, -8])
    assert jm.Store("runs.db").runs().problem_hash.nunique() == 1


def test_a_cached_property_counts_unless_it_is_derived():
    class Bonus(Knapsack):
        @functools.cached_property
        def bonus(self):
            return self.values.min()

    problem = Bonus()
    run(problem)
    assert problem.bonus == problem.values.min()
    assert run(problem)[0] == 1
    problem.bonus = 1000
    assert run(problem)[0] == 0


def test_data_that_numba_has_frozen_must_be_current():
    weights = np.arange(4)
    inner = numba.njit(lambda x: x[0] * weights[1])
    outer = numba.njit(lambda x: inner(x))
    outer(np.arange(4))
    weights = weights * 100
    with pytest.raises(jm.BadInput, match="since Numba compiled"):
        jm.Permutation(4, outer)

    inner = numba.njit(lambda x: x[0] * weights[1])
    problem = jm.Permutation(4, inner)
    weights = weights.copy()
    jm.Permutation(4, inner)
    weights += 1
    with pytest.raises(jm.BadInput, match="since Numba compiled"):
        run(problem)

    inner = numba.njit(lambda x: x[0] + weights[1])
    inner(np.arange(4))
    weights += 1
    with pytest.raises(jm.BadInput, match="since Numba compiled"):
        run(jm.Permutation(4, inner))
