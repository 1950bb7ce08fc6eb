"""A domain to start from: colour a graph so that few edges join nodes of one colour."""

import numpy as np

import journeyman as jm


class Colouring(jm.Domain):
    """Colours a graph with few conflicts."""

    name = "my_python_domain"
    objective_names = "conflicts"

    def __init__(self, nodes, edges, colours):
        self.nodes = nodes
        self.edges = np.reshape(edges, (-1, 2))
        self.colours = colours
        self.neighbours = [[] for _ in range(nodes)]
        for a, b in edges:
            self.neighbours[a].append(b)
            self.neighbours[b].append(a)

    # A search needs only construct, objective and one heuristic.

    def construct(self, rng):
        return rng.integers(self.colours, size=self.nodes)

    def objective(self, colouring):
        return np.count_nonzero(colouring[self.edges[:, 0]] == colouring[self.edges[:, 1]])

    @jm.mutation
    def recolour(self, colouring, rng, intensity):
        for _ in range(1 + int(5 * intensity)):
            colouring[rng.integers(self.nodes)] = rng.integers(self.colours)
        return colouring

    @jm.local_search
    def least_conflicts(self, colouring, rng, depth):
        for node in rng.integers(self.nodes, size=1 + int(50 * depth)):
            conflicts = np.bincount(colouring[self.neighbours[node]], minlength=self.colours)
            colouring[node] = np.argmin(conflicts + rng.random(self.colours))
        return colouring

    @jm.crossover
    def uniform(self, first, second, rng):
        return np.where(rng.random(self.nodes) < 0.5, first, second)

    def distance(self, first, second):
        return np.mean(first != second)

    # The rest is for the command line. `--set colours=4` reaches the argument of that name.

    @classmethod
    def recognise(cls, text):
        return text.startswith("graph ")

    @classmethod
    def from_text(cls, text, colours=3):
        """The word "graph" and the number of nodes, then two nodes for each edge, from 0."""
        words = text.split()
        if words[:1] != ["graph"] or len(words) % 2 or not all(map(str.isdecimal, words[1:])):
            raise jm.BadInput('it must have "graph", the number of nodes, and pairs of nodes')
        nodes, *ends = map(int, words[1:])
        if not max(ends, default=0) < nodes <= 1_000_000 or colours < 1:
            raise jm.BadInput("the nodes, at most 1,000,000, count from 0 and need a colour")
        return cls(nodes, list(zip(ends[::2], ends[1::2], strict=True)), colours)

    @classmethod
    def generate(cls, size, rng):
        pairs = rng.integers(size, size=(2 * size, 2))
        return f"graph {size}\n" + "".join(f"{a} {b}\n" for a, b in pairs if a != b)
