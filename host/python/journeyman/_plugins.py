"""Describing and checking plugins."""

from collections.abc import Mapping
from typing import Any

from . import _inputs, _native, _options, _registry
from ._call import running
from ._domain import Problem
from ._errors import BadInput
from ._objects import Objects
from ._training import Model


def plugins() -> list[dict[str, Any]]:
    """Every domain, expert and learner, as `plugins list --json` describes them."""
    return _registry.installed().describe_all()


def plugin(name: str) -> dict[str, Any]:
    """One of them, with its parameters."""
    return _registry.installed().describe(_options.text("name", name))


class Findings(list[dict[str, str]]):
    """A `test`, its `status`, `rule`, `cause` and `advice` for each test of `check`."""

    text = ""

    @property
    def failed(self) -> list[dict[str, str]]:
        return [finding for finding in self if finding["status"] == "failed"]

    def __repr__(self) -> str:
        return self.text


def check(
    plugin: Any,
    *,
    instances: Any = None,
    domain: Any = None,
    model: Model | _options.Path | None = None,
    set: Mapping[str, Any] | None = None,
    test: _options.Names | None = None,
    patience: float = 120,
) -> Findings:
    """Tests that a plugin keeps the rules, as `plugins check` does. Print the result.

    Args:
        plugin: A name, a `Domain` or an `Expert`. A `Domain` object is tested on itself.
        instances: What to test on, by default generated instances.
        domain: Tests a solver on this domain alone.
        model: A learner's model.
        set: Parameters of the domain or the solver.
        test: Only the tests of these names.
        patience: The seconds after which a test has hung.
    """
    with Objects() as objects, running() as call:
        given = ([plugin] if isinstance(plugin, Problem) else []) + _inputs.several(instances)
        cls = type(plugin) if isinstance(plugin, Problem) else plugin
        is_domain = isinstance(cls, type) and issubclass(cls, Problem)
        name = objects.domain(cls) if is_domain else objects.solver(plugin)
        paths, domain = objects.instances_on_disk(given, domain)
        if not name:
            raise BadInput("name a plugin to check")
        options = {
            "domain": domain,
            "model": objects.path_of(Model.file_of(model)),
            "instances": paths,
            "assignments": objects.assignments_on_disk(set),
            "plugin": name,
            "tests": _options.names(test),
            "patience": _options.positive("patience", patience),
        }
        options["workers"] = objects.worker_command()
        outcome = _native.check(objects.registry(), call, options)
    if call.cancelled:
        raise KeyboardInterrupt
    findings = Findings(outcome["findings"])
    findings.text = outcome["text"]
    return findings
