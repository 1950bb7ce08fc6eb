"""Checks the types and ranges of keywords, and gives them the form that the host takes."""

import math
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import BadInput

Path = str | os.PathLike[str]
Names = str | Iterable[str]

_LARGEST = 10**15


def whole(name: str, value: Any, least: int = 1, most: int = _LARGEST) -> int | None:
    if value is None:
        return None
    if not (_is_number(value) and least <= value <= most and value == int(value)):
        raise BadInput(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def number(name: str, value: Any) -> float | None:
    if value is None:
        return None
    if not (_is_number(value) and math.isfinite(value)):
        raise BadInput(f"{name} must be a number, not {value!r}")
    return float(value)


def numbers_of(name: str, values: Any) -> list[float | None]:
    return [number(f"each of {name}", value) for value in listed(values)]


def positive(name: str, value: Any) -> float | None:
    if value is not None and not (_is_number(value) and 1e-9 <= value <= _LARGEST):
        raise BadInput(f"{name} must be a positive number of at most 1e15, not {value!r}")
    return number(name, value)


def seed_of(value: Any) -> int:
    seed = whole("seed", value, 0, 2**63 - 1)
    return 1 if seed is None else seed


def budget(time: Any, steps: Any) -> dict[str, Any] | None:
    if time is not None and steps is not None:
        raise BadInput("give time or steps, not both")
    amount = whole("steps", steps) or positive("time", time)
    return {"in_steps": time is None, "amount": amount} if amount else None


def text(name: str, value: Any) -> str:
    if not isinstance(value, str | None):
        raise BadInput(f"{name} must be text, not {value!r}")
    return value or ""


def path(name: str, value: Any) -> str:
    """Empty for None."""
    if value is None:
        return ""
    if not isinstance(value, str | os.PathLike) or not (given := os.fsdecode(value)):
        raise BadInput(f"{name} must be the name of a file, not {value!r}")
    if "\0" in given:
        raise BadInput(f"{name} holds a null character, which no file's name has")
    return os.path.expanduser(given)


def paths(name: str, values: Any) -> list[str]:
    return [path(name, value) for value in listed(values)]


def names(values: Any) -> list[str]:
    return [str(value) for value in listed(values)]


def listed(values: Any) -> list[Any]:
    """For a keyword that takes one value or several."""
    if values is None:
        return []
    one = isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable)
    return [values] if one else list(values)


def choice(
    thin: Any, pick: Any, weights: Any, scaled: Any, bound: Any, point: Any = None
) -> dict[str, Any]:
    return {
        "thin": whole("thin", thin, 1, 100_000),
        "pick": None if pick is None else str(pick),
        "weights": numbers_of("weights", weights),
        "scaled": bool(scaled),
        "bounds": names(bound),
        "point": whole("point", point),
    }


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def clock(name: str) -> str:
    if name not in ("wall", "cpu"):
        raise BadInput(f"clock must be 'wall' or 'cpu', not {name!r}")
    return name
