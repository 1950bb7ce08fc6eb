"""`Permutation` and `Integers` against pymoo's GA and NSGA-II, on the same Python objectives.

    python representations.py pymoo 10 peer.json        # where pymoo is installed
    ./dev python representations.py journeyman 1 ours.json
    python representations.py compare peer.json ours.json

Seconds are of CPU time. pymoo gets the operators that its manual gives for each kind of variable.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from objectives import PROBLEMS

INSTANCE = 2027
SEEDS = (11, 12, 13)


def with_journeyman(problem, seconds, seed):
    import journeyman as jm

    if problem.lower is None:
        posed = jm.Permutation(problem.size, problem.objective)
    else:
        posed = jm.Integers(np.full(problem.size, problem.lower), problem.upper, problem.objective)
    return jm.solve(posed, time=seconds, clock="cpu", seed=seed).objectives


def pymoo_operators(problem):
    from pymoo.operators.crossover import ox, pntx, sbx
    from pymoo.operators.mutation import bitflip, inversion, pm
    from pymoo.operators.repair.rounding import RoundingRepair
    from pymoo.operators.sampling import rnd

    if problem.lower is None:
        return rnd.PermutationRandomSampling(), ox.OrderCrossover(), inversion.InversionMutation()
    if problem.upper - problem.lower == 1:
        return rnd.BinaryRandomSampling(), pntx.TwoPointCrossover(), bitflip.BitflipMutation()
    rounded = {"vtype": float, "repair": RoundingRepair()}
    return rnd.IntegerRandomSampling(), sbx.SBX(**rounded), pm.PM(**rounded)


def with_pymoo(problem, seconds, seed):
    from pymoo.algorithms.moo.nsga2 import NSGA2
    from pymoo.algorithms.soo.nonconvex.ga import GA
    from pymoo.core.problem import Problem
    from pymoo.core.termination import NoTermination

    class Posed(Problem):
        def _evaluate(self, rows, out):
            out["F"] = np.array([problem.objective(row) for row in rows.astype(np.int64)], float)

    bounds = (0, problem.size - 1) if problem.lower is None else (problem.lower, problem.upper)
    count = np.size(problem.objective(np.arange(problem.size) % (bounds[1] + 1)))
    sampling, crossover, mutation = pymoo_operators(problem)
    algorithm = (GA if count == 1 else NSGA2)(
        sampling=sampling, crossover=crossover, mutation=mutation, eliminate_duplicates=True
    )
    posed = Posed(n_var=problem.size, n_obj=count, xl=bounds[0], xu=bounds[1], vtype=int)
    algorithm.setup(posed, termination=NoTermination(), seed=seed)
    began = time.process_time()
    while time.process_time() < began + seconds:
        algorithm.next()
    return algorithm.opt.get("F")


def measure(solve, seconds, problems=PROBLEMS, instance=INSTANCE, seeds=SEEDS):
    results = {}
    for name, draw in problems.items():
        problem = draw(np.random.default_rng(instance))
        results[name] = []
        for seed in seeds:
            began = time.process_time()
            front = solve(problem, seconds, seed)
            results[name].append({"front": front.tolist(), "cpu": time.process_time() - began})
    return results


def hypervolumes(fronts):
    """Once all the fronts together span 0 to 1, up to 1.1 in each objective."""
    import moocore

    every = np.vstack(fronts)
    low, span = every.min(axis=0), np.ptp(every, axis=0)
    return [moocore.hypervolume((front - low) / span, ref=1.1) for front in fronts]


def compare(*results):
    for name in results[-1]:
        fronts = [np.array(run["front"]) for result in results for run in result[name]]
        several = fronts[0].shape[1] > 1
        values = iter(hypervolumes(fronts) if several else [front.min() for front in fronts])
        print(name, "(hypervolume)" if several else "")
        for result in results:
            shown = " ".join(f"{next(values):.6g}" for _ in result[name])
            print(f"    {shown}  in {max(run['cpu'] for run in result[name]):.2f} s")


if __name__ == "__main__":
    if sys.argv[1] == "compare":
        compare(*(json.loads(Path(path).read_text()) for path in sys.argv[2:]))
    else:
        solver = {"pymoo": with_pymoo, "journeyman": with_journeyman}[sys.argv[1]]
        Path(sys.argv[3]).write_text(json.dumps(measure(solver, float(sys.argv[2]))))
