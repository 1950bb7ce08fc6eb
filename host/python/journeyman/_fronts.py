"""Choosing from fronts and measuring them."""

import os
from collections.abc import Sequence
from typing import Any

from . import _inputs, _native, _options
from ._errors import BadInput, warn_all, without_temporary_folders
from ._objects import Objects
from ._options import Names, Path
from ._result import Result, choose_from_file


def choose(
    front: Any,
    *,
    thin: int | None = None,
    pick: str | int | None = None,
    weights: Sequence[float] | None = None,
    scaled: bool = False,
    bound: Names | None = None,
    point: int | None = None,
    columns: Any = None,
    maximise: Any = None,
    out: Path | Sequence[Path] | None = None,
    plot: Path | Sequence[Path] | None = None,
) -> Result:
    """A part of a front, or all of it.

    Args:
        front: A `Result`, a path, a DataFrame, or an array with a row for each point.
        thin, pick, weights, scaled, bound, point: As for `Result.choose`.
        columns: Which columns are the objectives, by heading or by number from 1.
        maximise: The objectives to maximise, where the front does not say.
        out: Saves the choice as .txt, .csv or .json, or saves its solutions.
        plot: Draws it, as .svg or as a .html page.
    """
    options = {
        "choice": _options.choice(thin, pick, weights, scaled, bound, point),
        "columns": _options.names(columns),
        "maximise": _options.names(maximise),
        "out": _options.paths("out", out),
        "plot": _options.paths("plot", plot),
    }
    if isinstance(front, Result):
        if columns or maximise:
            raise BadInput("a Result knows its objectives, so it takes no columns or maximise")
        if out or plot:
            front._write(options)
        return front.choose(
            thin=thin, pick=pick, weights=weights, scaled=scaled, bound=bound, point=point
        )
    with Objects() as objects:
        return choose_from_file(options | {"front": objects.path_of(_front_file(front, "front"))})


def indicators(
    *fronts: Any,
    reference: Sequence[float] | None = None,
    against: Any = None,
    scale: str | Sequence[float] | None = None,
    normalise: bool = False,
    columns: Any = None,
    against_columns: Any = None,
    maximise: Any = None,
) -> list[dict[str, Any]]:
    """Measures fronts, and gives for each the members of `indicators --json`.

    Those are `hypervolume`, and with `against` also `igd`, `igd_plus`, `epsilon`, `share_found`
    and `hypervolume_gap`.

    Args:
        fronts: Each a `Result`, a path, a DataFrame or an array.
        reference: The hypervolume's reference point, in scaled units. By default it lies a tenth
            of each range beyond the worst of all points.
        against: A reference front.
        scale: "range" maps each objective's range to [0, 1]; numbers divide the objectives.
        normalise: Divides hypervolume by the box from the origin to the reference point.
        columns, against_columns, maximise: As for `choose`.
    """
    given = [part for front in fronts for part in _inputs.parts_of(front)]
    if not given:
        raise BadInput("give a front to measure")
    named = isinstance(scale, str | None)
    divisors = [] if named else [_options.positive("scale", d) for d in _options.listed(scale)]
    if named and scale not in (None, "none", "range"):
        raise BadInput("scale must be 'none', 'range', or a positive divisor for each objective")
    with Objects() as objects:

        def path_of(front: Any, name: str) -> str:
            return objects.path_of(_front_file(front, name))

        paths = [path_of(front, f"front-{n}") for n, front in enumerate(given, 1)]
        options = {
            "fronts": paths,
            "against": "" if against is None else path_of(against, "against"),
            "columns": _options.names(columns),
            "against_columns": _options.names(against_columns),
            "maximise": _options.names(maximise),
            "reference": _options.numbers_of("reference", reference),
            "divisors": divisors,
            "scale_to_range": named and scale == "range",
            "normalise": bool(normalise),
        }
        outcome = _native.indicators(options)
    warn_all(outcome["warnings"])
    return [
        score
        | {
            key: without_temporary_folders(score[key])
            for key in ("front", "against")
            if key in score
        }
        for score in outcome["scores"]
    ]


def _front_file(front: Any, name: str) -> _inputs.File:
    if isinstance(front, str | os.PathLike):
        return _options.path(name, front)
    if isinstance(front, Result):
        points = [{"objectives": row} for row in front.objectives.tolist()]
        return _inputs.json_file(
            name, {"objective_info": front.objective_info, "solutions": points}
        )
    if _inputs.is_frame(front):
        return name + ".csv", _inputs.table_bytes(front)
    array = _inputs.real_array(name, front)
    if array.ndim != 2:
        raise BadInput(f"{name} needs a row for each point, but has the shape {array.shape}")
    # Headings settle that every column is an objective.
    return name + ".csv", _inputs.table_bytes(
        {f"f{k}": c for k, c in enumerate(array.T.tolist(), 1)}
    )
