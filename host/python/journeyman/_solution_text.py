"""Any solution as JSON and back, for a domain that has no format of its own.

Unlike a pickle, such a file runs no code of its choosing: it can name only the classes that the
domain's solutions are made of.
"""

import copyreg
import json
import math
import sys
from typing import Any

import numpy as np

from . import _code
from ._errors import BadInput

_COLLECTIONS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
_BYTES = {"$bytes": bytes.fromhex, "$bytearray": bytearray.fromhex}


class SolutionText:
    def __init__(self, domain: Any, sample: Any) -> None:
        self._domain = domain
        self._sample = sample
        self._classes: dict[str, type] = {}

    def write(self, solution: Any) -> str:
        try:
            encoded = self._encode(solution, {})
            if self._is_like_sample(solution):
                encoded = next(iter(encoded.values()))
            return json.dumps(encoded)
        except RecursionError:
            raise BadInput(
                f"a solution of {type(self._domain).__name__} is linked too deeply for JSON, or "
                "has a list or dict within itself; define `write_solution` and `read_solution`"
            ) from None

    def read(self, text: str) -> Any:
        encoded = json.loads(text)
        if isinstance(encoded, dict) and "solutions" in encoded and "objective_info" in encoded:
            encoded = encoded["solutions"][0]["solution"]
        self._encode(self._sample, {})  # It learns the classes.
        for value in vars(sys.modules.get(type(self._domain).__module__, json)).values():
            if isinstance(value, type) and _code.is_users_module(_code.home_of(value)):
                self._classes.setdefault(value.__qualname__, value)
        return self.in_form_of_sample(self._decode(encoded, []))

    def in_form_of_sample(self, solution: Any) -> Any:
        """A list serves for an array, a tuple or a set."""
        sample = self._sample
        if not (isinstance(solution, list) and self._is_like_sample(sample)):
            return solution
        if not isinstance(sample, np.ndarray):
            return type(sample)(solution)
        array = np.array(solution, dtype=sample.dtype)
        if array.tolist() != solution:
            raise ValueError(f"its items are not all of the type {sample.dtype}")
        return array

    def _is_like_sample(self, solution: Any) -> bool:
        """Whether it can be a bare list, since `construct` shows what that stands for."""
        if type(solution) is not type(self._sample):
            return False
        if isinstance(solution, np.ndarray):
            return bool(solution.dtype == self._sample.dtype) and _is_plain_array(solution)
        return type(solution) in _COLLECTIONS.values()

    def _encode(self, thing: Any, seen: dict[int, tuple[int, Any]]) -> Any:
        if isinstance(thing, np.number | np.bool_ | np.str_):
            thing = thing.item()
        kind = type(thing)
        if thing is None or kind in (bool, int, str):
            return thing
        if kind is float:
            return thing if math.isfinite(thing) else {"$float": str(thing)}
        if kind in (bytes, bytearray):
            return {f"${kind.__name__}": thing.hex()}
        if kind is list:
            return [self._encode(item, seen) for item in thing]
        if kind in _COLLECTIONS.values():
            items = thing if kind is tuple else sorted(thing, key=repr)
            return {f"${kind.__name__}": self._encode(list(items), seen)}
        if kind is dict:
            if all(type(key) is str and not key.startswith("$") for key in thing):
                return {key: self._encode(value, seen) for key, value in thing.items()}
            return {"$dict": self._encode([list(pair) for pair in thing.items()], seen)}
        if _is_plain_array(thing):
            items = thing.tolist()
            finite = thing.dtype.kind != "f" or np.isfinite(thing).all()
            return {"$array": items if finite else self._encode(items, seen), "of": thing.dtype.str}
        if thing is self._domain:
            return {"$domain": None}
        if id(thing) in seen:
            return {"$again": seen[id(thing)][0]}
        return self._encode_object(thing, seen)

    def _encode_object(self, thing: Any, seen: dict[int, tuple[int, Any]]) -> Any:
        try:
            make, arguments, state, items, pairs = (*thing.__reduce_ex__(4), None, None, None)[:5]
        except Exception:
            make = None
        is_new = make is vars(copyreg)["__newobj__"]
        if not is_new and make is not type(thing):
            return {"$unreadable": repr(thing)}
        seen[id(thing)] = len(seen), thing
        self._classes[type(thing).__qualname__] = type(thing)
        parts = {
            "arguments": list(arguments[is_new:]),
            "state": state,
            "items": list(items or ()),
            "pairs": list(pairs or ()),
        }
        return {"$new" if is_new else "$call": type(thing).__qualname__} | {
            name: self._encode(part, seen)
            for name, part in parts.items()
            if part is not None and (name == "state" or part)
        }

    def _decode(self, encoded: Any, seen: list[Any]) -> Any:
        if isinstance(encoded, list):
            return [self._decode(item, seen) for item in encoded]
        if not isinstance(encoded, dict):
            return encoded
        tag = next((key for key in encoded if key.startswith("$")), None)
        if tag is None:
            return {key: self._decode(value, seen) for key, value in encoded.items()}
        if tag in ("$new", "$call"):
            return self._decode_object(encoded, tag, seen)
        content = self._decode(encoded[tag], seen)
        if tag in _BYTES:
            return _BYTES[tag](content)
        if tag == "$array":
            return np.array(content, dtype=encoded["of"])
        makers = {"$float": float, "$dict": dict, "$again": seen.__getitem__, **_COLLECTIONS}
        if tag not in makers and tag != "$domain":
            raise ValueError(f"{content} cannot be read; give the domain a `read_solution`")
        return makers[tag](content) if tag in makers else self._domain  # type: ignore[operator]

    def _decode_object(self, encoded: dict[str, Any], tag: str, seen: list[Any]) -> Any:
        if encoded[tag] not in self._classes:
            raise ValueError(f"the class {encoded[tag]} is no part of this domain's solutions")
        cls: Any = self._classes[encoded[tag]]
        place = len(seen)
        seen.append(None)
        arguments = self._decode(encoded.get("arguments", []), seen)
        thing = seen[place] = cls.__new__(cls, *arguments) if tag == "$new" else cls(*arguments)
        state = self._decode(encoded.get("state"), seen)
        if state is not None and hasattr(thing, "__setstate__"):
            thing.__setstate__(state)
        elif state is not None:
            for members in state if isinstance(state, tuple) else [state]:
                for name, value in (members or {}).items():
                    object.__setattr__(thing, name, value)
        for item in self._decode(encoded.get("items", []), seen):
            thing.append(item)
        for key, value in self._decode(encoded.get("pairs", []), seen):
            thing[key] = value
        return thing


def _is_plain_array(thing: Any) -> bool:
    return type(thing) is np.ndarray and thing.dtype.kind in "biufU"
