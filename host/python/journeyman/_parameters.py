"""A function's arguments with defaults, as the parameters that `--set` reaches."""

import inspect
import re
from collections.abc import Callable
from typing import Any

# The ABI's numbers.
_TYPES = {bool: 0, int: 1, float: 2, str: 4}


def declared_parameters(function: Callable[..., Any], skipped: int) -> list[tuple[str, int, str]]:
    """The key, the type and the default of each."""
    parameters = list(inspect.signature(function).parameters.values())[skipped:]
    return [
        (parameter.name, _TYPES[type(parameter.default)], str(parameter.default))
        for parameter in parameters
        if type(parameter.default) in _TYPES
        and re.fullmatch(r"[a-z0-9_]+", parameter.name)
        and not (isinstance(parameter.default, float) and abs(parameter.default) == float("inf"))
    ]
