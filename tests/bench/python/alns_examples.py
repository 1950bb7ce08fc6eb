"""The five problems in ALNS's examples, against its notebooks' own settings at equal CPU time.

Usage: alns_examples.py ALNS_CHECKOUT SECONDS SEEDS [SOLVER...] [--only PROBLEM]

The states, operators and settings are read from the notebooks. It needs what those import.
"""

import argparse
import ast
import contextlib
import copy
import io
import json
import os
import sys
import time
import types
import warnings
from pathlib import Path

import numpy as np

import journeyman as jm

# Each notebook's search that is compared, counting from 1: the best that it shows in full.
NOTEBOOKS = {
    "tsp": ("travelling_salesman_problem", 1),
    "cutting": ("cutting_stock_problem", 1),
    "cvrp": ("capacitated_vehicle_routing_problem", 2),
    "flowshop": ("permutation_flow_shop_problem", 1),
    "rcpsp": ("resource_constrained_project_scheduling_problem", 1),
}


class Reached(Exception):
    """Ends a notebook at the search that is compared."""


def setup_of(name, wanted):
    """Runs a notebook without its plots, and returns what it gives to that search."""
    import alns

    searches = []

    def iterate(self, initial, select, accept, stop):
        searches.append((self, initial, select, accept, stop))
        if len(searches) == wanted:
            raise Reached
        return types.SimpleNamespace(best_state=initial)

    module = sys.modules[name] = types.ModuleType(name)
    original, alns.ALNS.iterate = alns.ALNS.iterate, iterate
    cells = json.loads(Path(name + ".ipynb").read_text())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    with contextlib.suppress(Reached), contextlib.redirect_stdout(io.StringIO()):
        for source in sources:
            for statement in [] if source.startswith("%") else ast.parse(source).body:
                is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
                text = ast.unparse(statement)
                if is_definition or not any(
                    word in text for word in ("plot", "plt", "draw", "fig")
                ):
                    exec(compile(ast.Module([statement], []), name, "exec"), vars(module))
    alns.ALNS.iterate = original
    return searches[-1]


class CpuTime:
    """ALNS's stopping criterion. It also cools the acceptance by the share of the time that is
    spent, so that the notebook's schedule runs from its start to its end within this budget."""

    def __init__(self, seconds, accept):
        self.seconds, self.accept, self.start = seconds, accept, time.thread_time()

    def __call__(self, rng, best, current):
        share, accept = (time.thread_time() - self.start) / self.seconds, self.accept
        if hasattr(accept, "start_temperature"):
            ratio = accept.end_temperature / accept.start_temperature
            accept._temperature = accept.start_temperature * ratio**share
        elif hasattr(accept, "start_threshold"):
            fall = accept.start_threshold - accept.end_threshold
            accept._threshold = accept.start_threshold - share * fall
        return share >= 1


def solve(setup, solver, seconds, seed):
    search, initial, select, accept, _ = setup
    np.random.seed(seed)
    if solver == "alns":
        search._rng, accept = np.random.default_rng(seed), copy.deepcopy(accept)
        result = search.iterate(initial, copy.deepcopy(select), accept, CpuTime(seconds, accept))
        return result.best_state.objective()
    problem = jm.from_alns(initial, search.destroy_operators, search.repair_operators)
    name = None if solver == "default" else solver
    return jm.solve(problem, solver=name, time=seconds, clock="cpu", seed=seed).best.objective


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("checkout", type=Path)
    parser.add_argument("seconds", type=float)
    parser.add_argument("seeds", type=int)
    parser.add_argument("solvers", nargs="*", default=["alns", "default"])
    parser.add_argument("--only", action="append", choices=NOTEBOOKS)
    options = parser.parse_args()
    sys.path.insert(0, str(options.checkout.resolve()))
    os.chdir(options.checkout / "examples")
    warnings.simplefilter("ignore", SyntaxWarning)
    for problem in options.only or NOTEBOOKS:
        setup = setup_of(*NOTEBOOKS[problem])
        for solver in options.solvers:
            seeds = range(1, options.seeds + 1)
            found = [float(solve(setup, solver, options.seconds, seed)) for seed in seeds]
            error = np.std(found, ddof=1) / np.sqrt(len(found))
            print(
                f"{problem:9}{solver:11}{np.mean(found):10.1f} ± {error:<7.1f}", found, flush=True
            )


main()
