"""Paths, tables and arrays as the files that domains read."""

import csv
import datetime
import io
import json
import math
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _options
from ._errors import BadInput

# A path, or a name and the content.
File = str | tuple[str, bytes]


@dataclass(frozen=True)
class Instance:
    """An instance file in memory, as `generate` returns it. It serves wherever a path does."""

    __module__ = "journeyman"

    name: str
    text: str
    domain: Any = None

    def __repr__(self) -> str:
        return f"<Instance {self.name}>"


def is_frame(value: Any) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_array(value: Any) -> bool:
    """Also a list of rows of numbers."""
    if isinstance(value, list | tuple):
        row = value[0] if value else None
        return isinstance(row, list | tuple | np.ndarray) and all(map(_is_number, row[:1]))
    return hasattr(value, "__array__") and not is_frame(value) and not np.isscalar(value)


def parts_of(instance: Any) -> list[Any]:
    """The files of one instance."""
    several = isinstance(instance, list | tuple) and not is_array(instance)
    return list(instance) if several else [instance]


def several(instances: Any) -> list[Any]:
    """For a keyword that takes one instance or several."""
    return [instances] if is_frame(instances) or is_array(instances) else _options.listed(instances)


def instance_file(value: Any) -> File:
    if isinstance(value, str | os.PathLike):
        return _options.path("the instance", value)
    if isinstance(value, Instance):
        return value.name, value.text.encode()
    if isinstance(value, Mapping) and any(map(is_frame, value.values())):
        raise BadInput(
            "an instance is one table; give the workbook's path, or the stops alone with "
            'set={"fleet": ..., "matrix": ...}'
        )
    if is_frame(value) or isinstance(value, Mapping):
        return "table.csv", table_bytes(value)
    if is_array(value):
        return _array_instance(real_array("the instance", value))
    if isinstance(value, type):
        raise BadInput(f"{value.__name__} is a class; give an object, as {value.__name__}(...)")
    raise BadInput(
        "an instance is a path, a DataFrame, an array of coordinates or distances, or a Domain "
        f"object, not {type(value).__name__}"
    )


def setting(key: str, value: Any) -> str | tuple[str, bytes]:
    """Its text, or else an extension and the content of the file that it stands for."""
    if is_frame(value):
        return ".csv", table_bytes(value)
    if key.endswith("matrix") and _is_service_answer(value):
        return ".json", json_file(key, value)[1]
    if _is_records(value):
        return ".csv", table_bytes(value)
    if isinstance(value, Mapping):
        if all(isinstance(role, str) for role in value.values()):
            return ",".join(f"{heading}={role}" for heading, role in value.items())
        return ".csv", table_bytes(value)
    if is_array(value):
        return ".npy", _npy_bytes(real_array(key, value))
    if isinstance(value, list | tuple):
        return (":" if key.rpartition(".")[2] == "classpath" else ",").join(map(str, value))
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def settings(given: Mapping[str, Any] | None) -> dict[str, Any]:
    """As the members `assignments` and `set_files` of the host's options."""
    converted = {key: setting(key, value) for key, value in chosen_settings(given).items()}
    return {
        "assignments": [f"{k}={v}" for k, v in converted.items() if isinstance(v, str)],
        "set_files": [(k, v[1]) for k, v in converted.items() if not isinstance(v, str)],
    }


def chosen_settings(given: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(given, Mapping | None):
        raise BadInput(f'set must be a dict, such as {{"capacity": 12}}, not {given!r}')
    return {str(key): value for key, value in (given or {}).items() if value is not None}


def real_array(name: str, value: Any) -> NDArray[np.float64]:
    try:
        if np.iscomplexobj(value):
            raise TypeError("it has complex numbers")
        # What is masked becomes NaN, which the domain refuses.
        masked = hasattr(value, "mask") and isinstance(value, np.ndarray)
        return np.asarray(value.astype(float).filled(np.nan) if masked else value, dtype=float)
    except (TypeError, ValueError) as error:
        raise BadInput(f"{name} is no array of real numbers: {error}") from None


def table_bytes(table: Any) -> bytes:
    """A DataFrame, a dict of columns or a list of dicts, as CSV."""
    if is_frame(table):
        return _frame_text(table).encode()
    if _is_records(table):
        headings = dict.fromkeys(heading for row in table for heading in row)
        table = {heading: [row.get(heading) for row in table] for heading in headings}
    columns = [list(map(_cell, _options.listed(column))) for column in table.values()]
    if len({len(column) for column in columns}) != 1:
        raise BadInput("a table needs columns, all of one length")
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([table, *zip(*columns, strict=True)])
    return text.getvalue().encode()


def json_file(name: str, value: Any) -> tuple[str, bytes]:
    try:
        return name + ".json", json.dumps(value, default=lambda array: array.tolist()).encode()
    except (AttributeError, TypeError, ValueError):
        raise BadInput(f"{name} must be a path, a Solution, a Result or a dict") from None


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number)


def _is_records(value: Any) -> bool:
    """A table as a dict for each row."""
    rows = value if isinstance(value, list | tuple) else []
    return bool(rows) and all(isinstance(row, Mapping) for row in rows)


def _is_service_answer(value: Any) -> bool:
    """The parsed JSON of OSRM or of Google."""
    if _is_records(value):
        return any("destinationIndex" in row or "destination_index" in row for row in value)
    return isinstance(value, Mapping) and (
        not {"rows", "code", "error"}.isdisjoint(value)
        or any(is_array(value.get(key)) for key in ("durations", "distances"))
    )


def _cell(value: Any) -> Any:
    """A timedelta reads as a duration and as a time of day, and a list as its items."""
    if isinstance(value, datetime.timedelta):
        seconds = value.total_seconds()
        if seconds < 0 or not seconds.is_integer():
            return f"{seconds} s"
        return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:02.0f}"
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        items = sorted(map(str, value))
        # The comma shows that a space is within the item.
        return ", ".join(items) + ("," if len(items) == 1 and " " in items[0] else "")
    return None if isinstance(value, float) and math.isnan(value) else value


def _frame_text(frame: Any) -> str:
    frame = frame.copy(deep=False)
    for place, kind in enumerate(frame.dtypes):
        if kind.kind == "m" or kind == np.dtype(object):
            # As objects, so that whole numbers beside blanks stay whole.
            cells = np.fromiter(map(_cell, frame.iloc[:, place]), object, len(frame))
            frame.isetitem(place, cells)
    is_matrix = len(frame) > 1 and set(frame.index) == set(frame.columns)
    label = frame.index.name
    if label is None and not is_matrix and frame.index.dtype.kind not in "iuf":
        label = "name"
    labelled = is_matrix or (label is not None and label not in frame.columns)
    return str(frame.to_csv(index=labelled, index_label=label, quoting=csv.QUOTE_NONNUMERIC))


def _npy_bytes(array: NDArray[np.float64]) -> bytes:
    content = io.BytesIO()
    np.save(content, np.ascontiguousarray(array))
    return content.getvalue()


def _array_instance(array: NDArray[np.float64]) -> File:
    rows, columns = array.shape if array.ndim == 2 else (0, 0)
    if rows == columns > 0 and (rows > 3 or not array.diagonal().any()):
        return "matrix.npy", _npy_bytes(array)
    if columns not in (2, 3):
        raise BadInput(
            "an array is a row of two or three coordinates for each point, or a square matrix of "
            f"distances, but this one has the shape {array.shape}"
        )
    return "points.csv", table_bytes(dict(zip("xyz", array.T.tolist(), strict=False)))
