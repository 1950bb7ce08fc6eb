"""Hyper-heuristics for combinatorial problems: write the objective and a few moves, and solve.

>>> import journeyman as jm
>>> result = jm.solve("instance.vrp", time=2)
>>> result.best.objective, result.best.routes

`Permutation` and `Integers` need only an objective. `Domain` is for any other problem of your own,
and `Expert` for a strategy. docs/python.md is the guide.
"""

# Slow modules that a plain search does not need, such as pandas, are imported where they are used.
from ._alns import from_alns
from ._display import Page
from ._domain import Domain, crossover, local_search, mutation, ruin_recreate
from ._errors import BadInput, Fault, InputWarning
from ._experiment import Experiment, experiment
from ._expert import Candidate, Expert, Heuristic, Search
from ._fronts import choose, indicators
from ._inputs import Instance
from ._native import __version__
from ._plugins import check, plugin, plugins
from ._report import Report, show_model
from ._representations import Integers, Permutation
from ._result import Result, Solution
from ._solve import Evaluation, evaluate, generate, solve
from ._store import Comparison, Comparisons, Store
from ._training import Model, train

__all__ = [
    "BadInput",
    "Candidate",
    "Comparison",
    "Comparisons",
    "Domain",
    "Evaluation",
    "Experiment",
    "Expert",
    "Fault",
    "Heuristic",
    "InputWarning",
    "Instance",
    "Integers",
    "Model",
    "Page",
    "Permutation",
    "Report",
    "Result",
    "Search",
    "Solution",
    "Store",
    "__version__",
    "check",
    "choose",
    "crossover",
    "evaluate",
    "experiment",
    "from_alns",
    "generate",
    "indicators",
    "local_search",
    "mutation",
    "plugin",
    "plugins",
    "ruin_recreate",
    "show_model",
    "solve",
    "train",
]
