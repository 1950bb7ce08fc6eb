"""Small problems whose optima brute force finds."""

import itertools

import numpy as np

import journeyman as jm


class Knapsack(jm.Domain):
    maximise = True

    def __init__(self, seed=1, items=10):
        rng = np.random.default_rng(seed)
        self.values, self.weights = rng.integers(1, 50, (2, items))
        self.capacity = self.weights.sum() // 2

    def construct(self, rng):
        return rng.random(len(self.values)) < 0.5

    def objective(self, taken):
        return self.values @ taken

    def violation(self, taken):
        return self.weights @ taken - self.capacity

    def distance(self, a, b):
        return np.mean(a != b)

    @jm.mutation
    def flip(self, taken, rng, intensity):
        taken[rng.integers(len(taken), size=1 + int(3 * intensity))] ^= True
        return taken

    @jm.ruin_recreate
    def refill(self, taken, rng):
        taken &= rng.random(len(taken)) < 0.5
        for item in rng.permutation(len(taken)):
            taken[item] |= self.weights @ taken + self.weights[item] <= self.capacity

    @jm.local_search
    def best_flip(self, taken, cost):
        return min(taken ^ np.eye(len(taken), dtype=bool), key=cost).copy()

    @jm.crossover
    def uniform(self, a, b, rng):
        return np.where(rng.random(len(a)) < 0.5, a, b)

    def feasible_solutions(self):
        every = map(np.array, itertools.product([False, True], repeat=len(self.values)))
        return [taken for taken in every if self.violation(taken) <= 0]

    def optimum(self):
        return max(map(self.objective, self.feasible_solutions()))


class LightKnapsack(Knapsack):
    maximise = (True, False)
    objective_names = ("value", "weight")

    def objective(self, taken):
        return self.values @ taken, self.weights @ taken

    def front(self):
        points = {tuple(map(float, self.objective(taken))) for taken in self.feasible_solutions()}
        return {
            p for p in points if not any(q != p and q[0] >= p[0] and q[1] <= p[1] for q in points)
        }


class Climber(jm.Expert):
    def __init__(self, intensity=0.3):
        self.intensity = intensity

    def run(self, search):
        current = search.construct()
        while True:
            heuristic = search.rng.choice(search.heuristics)
            candidate = search.apply(heuristic, current, intensity=self.intensity)
            if search.judge(candidate.cost <= current.cost):
                current = candidate
