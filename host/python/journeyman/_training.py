"""Training learners, and the models that result."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _inputs, _native, _options, _registry
from ._call import Progress, running
from ._domain import Problem
from ._errors import BadInput
from ._objects import Objects
from ._options import Names, Path


@dataclass(frozen=True, repr=False)
class Model:
    """A trained model. `solve(..., model=model)` searches with it and its learner.

    Attributes:
        learner: The learner's name.
        content: The model's file.
        path: Where `train` saved it, or None.
        outcome: What `train --json` prints.
    """

    __module__ = "journeyman"

    learner: str
    content: bytes
    path: str | None = None
    outcome: dict[str, Any] = field(default_factory=dict)
    summary: str = ""

    def save(self, path: Path) -> None:
        _native.save_model(_registry.PREFIX, _options.path("path", path), self.content)

    def __repr__(self) -> str:
        return f"A model of '{self.learner}'\n{self.summary}".rstrip()

    @staticmethod
    def file_of(model: "Model | Path | None") -> _inputs.File:
        if isinstance(model, Model):
            return os.path.basename(model.path or "model.safetensors"), model.content
        return _options.path("model", model)


def train(
    learner: str,
    *,
    out: Path | None = None,
    instances: Any = None,
    domain: str | type[Problem] | None = None,
    db: Path | None = None,
    tag: Names | None = None,
    start: Model | Path | None = None,
    resume: bool = False,
    time: float | None = None,
    clock: str = "wall",
    threads: int = 1,
    seed: int = 1,
    set: Mapping[str, Any] | None = None,
    progress: Progress = None,
) -> Model:
    """Trains a learner on instances, or on recorded runs. Ctrl-C returns the model so far.

    Args:
        learner: Such as "apprentice".
        out: Where to save the model, as it improves.
        instances: What to search on: paths, DataFrames, arrays or `Domain` objects.
        domain: Learns only on this domain. Without instances, it generates some.
        db: Learns from the recorded runs in this database.
        tag: Learns only from runs with one of these tags.
        start: A model to start from, as the command's `--from`.
        resume: Goes on from the checkpoint beside `out`.
        time: Stops after this many seconds.
        clock: "wall", or "cpu" for the CPU time of all threads together.
        threads: For the searches of training.
        seed: The random seed.
        set: Training parameters, which `plugin(learner)` lists.
        progress: As for `solve`.
    """
    if resume and out is None:
        raise BadInput("resume needs out, beside which the checkpoint lies")
    database = _options.path("db", db)
    if not database and (tag or (instances is None and domain is None)):
        database = _native.DEFAULT_DATABASE
    with Objects(stored=True) as objects, running(progress) as call:
        paths, name = objects.instances_on_disk(_inputs.several(instances), domain)
        if database:
            objects.add_recorded()
        saved = _options.path("out", out)
        path = saved or os.path.join(objects.folder(), "model.safetensors")
        options = {
            "learner": _options.text("learner", learner),
            "out": path,
            "from": objects.path_of(Model.file_of(start)),
            "domain": name,
            "instances": paths,
            "assignments": objects.assignments_on_disk(set),
            "seed": _options.seed_of(seed),
            "seconds": _options.positive("time", time) or float("inf"),
            "clock": _options.clock(clock),
            "threads": _options.whole("threads", threads, 1, _native.MOST_THREADS),
            "resume": bool(resume),
            "database": database,
            "tags": _options.names(tag),
        }
        trained = _native.train(objects.registry(), call, options)
        outcome = trained["outcome"]
        if outcome["model"] is None:
            raise KeyboardInterrupt("before there was a model")
        outcome["model"] = saved or None
        with open(path, "rb") as file:
            return Model(outcome["learner"], file.read(), saved or None, outcome, trained["text"])
