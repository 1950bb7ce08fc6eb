"""Presents an `Expert` to the module's side of the ABI."""

from collections.abc import Callable
from typing import Any

from . import _native, _options
from ._identity import watch
from ._parameters import declared_parameters

# The ABI's traits.
_ONE_OBJECTIVE, _SEVERAL_OBJECTIVES, _CONSTRUCTIVE, _FINISHES = 1, 2, 4, 16


class ExpertBase:
    several_objectives: bool = False
    features: _options.Names = ("distance",)

    def _run(self, steps: _native.Steps) -> None:
        raise NotImplementedError


def plugin_of_object(expert: ExpertBase, about: dict[str, Any]) -> _native.Plugin:
    return _plugin(expert, about, lambda settings: expert._run)


def plugin_of_class(cls: type[ExpertBase], about: dict[str, Any]) -> _native.Plugin:
    parameters = {"parameters": declared_parameters(cls.__init__, 1)}
    return _plugin(cls, about | parameters, lambda settings: cls(**settings)._run)


def plugin_for_steps(features: list[str]) -> _native.Plugin:
    """Stands for a person, who is granted whatever there is."""
    traits = _ONE_OBJECTIVE | _SEVERAL_OBJECTIVES | _CONSTRUCTIVE | _FINISHES
    about = {"name": "by-hand", "traits": traits, "wanted": "|".join(features)}
    return _native.expert_plugin(about, lambda settings: None)


def _plugin(expert: Any, about: dict[str, Any], create: Callable[[Any], Any]) -> _native.Plugin:
    watch(expert)
    traits = _ONE_OBJECTIVE | (_SEVERAL_OBJECTIVES if expert.several_objectives else 0)
    wanted = "|".join(_options.names(expert.features))
    return _native.expert_plugin(about | {"traits": traits, "wanted": wanted}, create)
