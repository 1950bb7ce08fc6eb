"""Standard problems as plain NumPy objectives, on instances that a seed draws. All minimise."""

from collections import namedtuple

import numpy as np

# A permutation of `size` has no bounds.
Problem = namedtuple("Problem", "size objective lower upper", defaults=(None, None))


def distances(points):
    return np.linalg.norm(points[:, None] - points[None], axis=2)


def completion_times(times, order):
    """On the last machine of a permutation flow shop; `times` has a row for each machine."""
    ordered = times[:, order]
    sums = ordered.cumsum(axis=1)
    starts = sums - ordered
    done = sums[0]
    for machine in range(1, len(times)):
        done = sums[machine] + np.maximum.accumulate(done - starts[machine])
    return done


def tsp(rng):
    """100 uniform cities."""
    matrix = distances(rng.uniform(0, 1000, (100, 2)))
    return Problem(100, lambda x: matrix[x[:-1], x[1:]].sum() + matrix[x[-1], x[0]])


def qap(rng):
    """49 facilities on a grid, with sparse flows, as in Skorin-Kapov's instances."""
    cells = np.indices((7, 7)).reshape(2, -1).T
    apart = np.abs(cells[:, None] - cells[None]).sum(axis=2)
    flows = np.triu(rng.integers(0, 11, (49, 49)) * (rng.random((49, 49)) < 0.6), 1)
    return Problem(49, lambda x: (flows * apart[x][:, x]).sum())


def knapsack(rng):
    """250 items and 5 constraints, drawn as by Chu and Beasley, with a penalty on excess."""
    weights = rng.integers(1, 1001, (5, 250))
    profits = weights.sum(axis=0) // 5 + rng.integers(0, 501, 250)
    capacities = weights.sum(axis=1) // 2
    return Problem(
        250, lambda x: 2 * np.maximum(weights @ x - capacities, 0).sum() - profits @ x, 0, 1
    )


def rastrigin(rng):
    """30 shifted variables, in steps of 0.0001."""
    shift = rng.integers(-30_000, 30_001, 30)

    def objective(x):
        z = (x - shift) / 10_000
        return (z * z + 10 - 10 * np.cos(2 * np.pi * z)).sum()

    return Problem(30, objective, -51_200, 51_200)


def flowshop2(rng):
    """50 jobs on 10 machines, drawn as by Taillard: makespan and total tardiness."""
    times = rng.integers(1, 100, (10, 50))
    due = times.sum(axis=0) * rng.uniform(1, 6, 50)

    def objective(x):
        done = completion_times(times, x)
        return done[-1], np.maximum(done - due[x], 0).sum()

    return Problem(50, objective)


def dtlz2(rng):
    """DTLZ2 with three objectives and 30 variables in steps of 0.001, whose optima are shifted."""
    shift = rng.integers(200, 801, 28)

    def objective(x):
        z = (x[2:] - shift) / 1000
        radius = 1 + z @ z
        a, b = x[0] * np.pi / 2000, x[1] * np.pi / 2000
        return radius * np.cos(a) * np.cos(b), radius * np.cos(a) * np.sin(b), radius * np.sin(a)

    return Problem(30, objective, 0, 1000)


PROBLEMS = {f.__name__: f for f in (tsp, qap, knapsack, rastrigin, flowshop2, dtlz2)}
