"""Problems that need only an objective, since their heuristics are native."""

import functools
import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _compiled, _identity, _native, _options
from ._adapter import change_between, objectives_of
from ._domain import Problem
from ._errors import BadInput

Objective = Callable[[NDArray[np.int64]], Any]


class Representation(Problem):
    """What `Permutation` and `Integers` share."""

    # Each function of Numba's, with a solution and its value.
    _frozen: Sequence[tuple[Any, NDArray[np.int64], Any]] = ()

    def __init__(
        self,
        lower: NDArray[np.int64],
        upper: NDArray[np.int64],
        sample: NDArray[np.int64],
        objective: Objective,
        violation: Objective | None,
        maximise: bool | Sequence[bool],
        objective_names: str | Sequence[str],
        name: str,
    ) -> None:
        if not callable(objective):
            raise BadInput(f"objective must be a function of an array, not {objective!r:.80}")
        if violation is not None and not callable(violation):
            raise BadInput(f"violation must be a function of an array, not {violation!r:.80}")
        self.lower, self.upper = lower, upper
        self.objective, self.violation = objective, violation
        self.name = _options.text("name", name)
        value = objective(sample.copy())
        self._objectives = objectives_of(type(self).__name__, value, maximise, objective_names)
        # These first calls also make Numba compile the functions.
        excess = 0 if violation is None else violation(sample.copy())
        self._forms = _compiled.form_of(value), _compiled.form_of(excess)
        results = (objective, value), (violation, excess)
        if frozen := [(f, sample, result) for f, result in results if hasattr(f, "py_func")]:
            _compiled.refuse_outdated(frozen)
            self._frozen = frozen

    def _begin_in_worker(self) -> None:
        """Compiling afresh also shows data that changed before the problem was made."""
        _identity.watch(self)
        for function, sample, result in self._frozen:
            if function in (self.objective, self.violation) and change_between(
                result, function(sample.copy())
            ):
                raise _compiled.outdated(function)

    def _is_compiled(self) -> bool:
        return all(map(_compiled.is_compiled, (self.objective, self.violation or self.objective)))

    @classmethod
    def _facts(cls, instances: list[Any]) -> dict[str, Any]:
        fronts = all(len(instance._objectives) > 1 for instance in instances)
        return {
            "compiled": all(instance._is_compiled() for instance in instances),
            "recommended_solver": "pls" if fronts else "rate_anneal",
        }

    @classmethod
    def _plugin(cls, about: dict[str, Any], find: Callable[[bytes], Any]) -> _native.Plugin:
        def load(content: bytes) -> _Functions:
            if (problem := find(content)) is None:
                raise BadInput(f"an instance of {cls.__name__} is an object, and no file")
            if _identity.watched is not None:
                problem._begin_in_worker()
            return _Functions(problem)

        return _native.representation_plugin(issubclass(cls, Permutation), about, load)

    def _solution_file(self, solution: Any) -> tuple[str, bytes]:
        values = _whole_numbers("a solution", solution)
        if values.shape != self.lower.shape:
            raise BadInput(f"a solution has the shape {self.lower.shape}, not {values.shape}")
        return "solution", " ".join(map(str, values.flat)).encode()

    def _solution_of(self, found: _native.Solution) -> NDArray[np.int64]:
        return np.array(json.loads(found.json())["solution"], np.int64).reshape(self.lower.shape)


class Permutation(Representation):
    """The best order of the numbers from 0 to size - 1, for a tour, a schedule or an assignment.

    >>> jm.solve(jm.Permutation(50, lambda tour: distances[tour, np.roll(tour, 1)].sum()))

    Args:
        size: How many there are to order.
        objective: Gets an array of int64, and returns a number to minimise, or a tuple of them for
            a Pareto front. It must give the same value for the same array. Under `numba.njit`, it
            is called without Python, on any number of threads.
        violation: By how much an array breaks the constraints, as one number or one for each; 0
            or less is feasible.
        maximise: True to maximise the objective, or a truth value for each of several.
        objective_names: What outputs call the objectives.
        name: The instance's name in the store.
    """

    __module__ = "journeyman"

    def __init__(
        self,
        size: int,
        objective: Objective,
        violation: Objective | None = None,
        *,
        maximise: bool | Sequence[bool] = False,
        objective_names: str | Sequence[str] = (),
        name: str = "",
    ) -> None:
        if (count := _options.whole("size", size, 1, _native.MOST_ITEMS)) is None:
            raise BadInput("size must be a whole number, not None")
        lower = np.zeros(count, np.int64)
        upper, sample = lower + count - 1, np.random.default_rng(0).permutation(count)
        super().__init__(
            lower, upper, sample, objective, violation, maximise, objective_names, name
        )


class Integers(Representation):
    """The best whole numbers within bounds: binary choices, assignments or amounts.

    >>> jm.solve(jm.Integers(0, [1] * 50, lambda x: values @ x, lambda x: weights @ x - capacity,
    ...                      maximise=True))

    Args:
        lower, upper: Each variable's least and greatest value. One of them may be a number, which
            holds for all. A solution has their shape.
        objective, violation, maximise, objective_names, name: As for `Permutation`.
    """

    __module__ = "journeyman"

    def __init__(
        self,
        lower: ArrayLike,
        upper: ArrayLike,
        objective: Objective,
        violation: Objective | None = None,
        *,
        maximise: bool | Sequence[bool] = False,
        objective_names: str | Sequence[str] = (),
        name: str = "",
    ) -> None:
        low, high = _whole_numbers("lower", lower), _whole_numbers("upper", upper)
        if low.ndim and high.ndim and low.shape != high.shape:
            raise BadInput(f"lower has the shape {low.shape}, and upper {high.shape}")
        low, high = (bound.copy() for bound in np.broadcast_arrays(low, high))
        if low.ndim == 0 or not 1 <= low.size <= _native.MOST_ITEMS:
            raise BadInput(
                "lower or upper must be an array with a bound for each variable, of which there "
                f"are 1 to {_native.MOST_ITEMS:,}"
            )
        for place in map(tuple, np.argwhere(low > high)[:1].tolist()):
            raise BadInput(f"at {list(place)}, lower is {low[place]} but upper is {high[place]}")
        sample = np.random.default_rng(0).integers(low, high, endpoint=True)
        super().__init__(low, high, sample, objective, violation, maximise, objective_names, name)


class _Functions:
    """What binding/representations.cpp takes of a problem."""

    def __init__(self, problem: Representation) -> None:
        shape = problem.lower.shape
        self.lower, self.upper = problem.lower.ravel().tolist(), problem.upper.ravel().tolist()
        self.objective, self.violation = problem.objective, problem.violation
        self.objectives = problem._objectives
        self.new_array = functools.partial(np.empty, shape, np.dtype(np.int64))
        self.address = 0
        if problem._is_compiled():
            self._callback = _compiled.callback(
                self.objective, self.violation, shape, problem._forms, len(self.objectives)
            )
            self.address = self._callback.address if self._callback else 0

    def refuse(self, function: str, returned: Any, count: int) -> None:
        wanted = f"{count} numbers each time" if count > 1 else "a number"
        raise BadInput(f"the {function} returned {returned!r:.80}; it must return {wanted}")


def _whole_numbers(what: str, given: Any) -> NDArray[np.int64]:
    try:
        values = np.asarray(given, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise BadInput(f"{what} must be an array of whole numbers, not {given!r:.80}") from None
    wrong = values[~(np.abs(values) <= _native.LARGEST_BOUND) | (values != np.trunc(values))]
    if wrong.size:
        raise BadInput(f"{what} must hold whole numbers within ±10^15, but has {wrong.flat[0]}")
    return values.astype(np.int64)
