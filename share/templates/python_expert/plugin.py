"""An expert to start from. It sees no problem, only heuristics and costs."""

import journeyman as jm


class LateAcceptance(jm.Expert):
    """Chooses heuristics uniformly, with late acceptance."""

    name = "my_python_expert"

    # `--set history=50` reaches the argument of that name.
    def __init__(self, history=20):
        if history < 1:
            raise jm.BadInput("history must be at least 1")
        self.history = history

    def run(self, search):
        current = search.construct()
        costs = [current.cost] * self.history
        while not search.done:
            heuristic = search.rng.integers(len(search.heuristics))
            candidate = search.apply(heuristic, current, search.best, intensity=search.rng.random())
            turn = search.steps % self.history
            if search.judge(candidate.cost <= max(current.cost, costs[turn])):
                current = candidate
            costs[turn] = current.cost
