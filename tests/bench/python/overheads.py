"""What the package costs beyond the user's code. Usage: ./dev python overheads.py"""

import statistics
import subprocess
import sys
import time

import numpy as np

import journeyman as jm

CALLS = 100_000
REPEATS = 7


class Bits(jm.Domain):
    """Its code takes next to no time, so that ours shows."""

    def __init__(self):
        self.turn = 0

    def construct(self, rng):
        return [1] * 20

    def objective(self, bits):
        return sum(bits)

    @jm.mutation
    def flip(self, bits, rng):
        self.turn = (7 * self.turn + 3) % 1009
        bits[self.turn % 20] ^= 1
        return bits


def plain_loop():
    problem, rng = Bits(), np.random.default_rng(1)
    current = problem.construct(rng)
    cost = problem.objective(current)
    for _ in range(CALLS):
        candidate = problem.flip(current.copy(), rng)
        if (new_cost := problem.objective(candidate)) <= cost:
            current, cost = candidate, new_cost


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def calls():
    for solver in "apprentice", "adaphh", "simple":

        def solve(solver=solver):
            assert jm.solve(Bits(), solver=solver, steps=CALLS).steps == CALLS

        extra = statistics.median(
            cpu_seconds(solve) - cpu_seconds(plain_loop) for _ in range(REPEATS)
        )
        print(f"A call under {solver}, beyond a plain loop: {extra / CALLS * 1e6:.2f} µs")


def importing():
    code = (
        "import numpy, time; t = time.thread_time(); import journeyman as jm; "
        "u = time.thread_time(); jm.solve([[0, 0], [0, 1], [1, 1], [1, 0]], steps=1); "
        "print(u - t, time.thread_time() - u)"
    )
    rows = [subprocess.check_output([sys.executable, "-c", code]).split() for _ in range(REPEATS)]
    imported, solved = 1e3 * np.median(np.array(rows, dtype=float), axis=0)
    print(f"The import, after NumPy: {imported:.0f} ms. The first solve: {solved:.0f} ms")


def one_step():
    points = np.random.default_rng(1).random((20, 2))
    for name, instance in ("a Python domain", Bits()), ("a tour of 20 points", points):
        seconds = [cpu_seconds(lambda i=instance: jm.solve(i, steps=1)) for _ in range(101)]
        print(f"A solve of one step on {name}: {1e3 * statistics.median(seconds):.2f} ms")


calls()
importing()
one_step()
