"""Which classes the module may copy member by member."""

import functools

_HOOKS = "__deepcopy__", "__reduce_ex__", "__reduce__", "__getstate__", "__setstate__", "__new__"


@functools.lru_cache(maxsize=256)
def is_plain(cls: type) -> bool:
    """Whether its objects are their `__dict__` and nothing more, as `copy.deepcopy` takes them."""
    return (
        cls is not object
        and all(getattr(cls, hook, None) is getattr(object, hook, None) for hook in _HOOKS)
        and not any(vars(base).get("__slots__") for base in cls.__mro__)
        and cls.__dictoffset__ != 0
    )
