"""Exceptions, and their way through the host, which knows only messages."""

import os
import re
import sys
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import tempfile

PACKAGE_FOLDER = os.path.dirname(__file__) + os.sep

COPY_ADVICE = (
    "Either a heuristic has changed a solution that the solver still holds, since `copy` or a "
    "destroy operator's copy is too shallow, or the objective depends on more than the solution"
)


class BadInput(ValueError):
    """A file, an option or a problem is wrong. The message names the cause."""

    __module__ = "journeyman"


class Fault(RuntimeError):
    """A plugin or the host is at fault."""

    __module__ = "journeyman"


class InputWarning(UserWarning):
    """What the command prints as a warning."""

    __module__ = "journeyman"


class Stop(BaseException):
    """Unwinds an expert once its budget is spent. `except Exception` lets it pass."""


# The exceptions that are on their way through the host, by the message that stands for each.
_in_transit: dict[str, BaseException] = {}
_MOST_IN_TRANSIT = 16


def with_traceback(error: BaseException) -> str:
    """As Python would print it, without this package's frames."""
    import traceback

    described = traceback.TracebackException.from_exception(error)
    described.stack[:] = [f for f in described.stack if not f.filename.startswith(PACKAGE_FOLDER)]
    return "".join(described.format()).rstrip()


def to_message(error: BaseException) -> tuple[bool, str]:
    """Whether the user's input is the cause, and the message for the host."""
    bad_input = isinstance(error, BadInput)
    message = str(error) or "bad input" if bad_input else with_traceback(error)
    message = message.encode(errors="replace").decode()
    _in_transit[message] = error
    for old in list(_in_transit)[:-_MOST_IN_TRANSIT]:
        _in_transit.pop(old, None)
    return bad_input, message


def from_message(bad_input: bool, message: str) -> BaseException:
    """The exception that the host's failure began as, or else a new one."""
    for text in reversed(list(_in_transit)):
        if message.endswith(text) and (original := _in_transit.pop(text, None)):
            return original
    return (BadInput if bad_input else Fault)(in_keywords(message))


def temporary_folder() -> "tempfile.TemporaryDirectory[str]":
    import tempfile

    return tempfile.TemporaryDirectory(prefix="journeyman-")


def without_temporary_folders(message: str) -> str:
    """Data in memory may reach the host through files, whose folders mean nothing to the user."""
    return re.sub(r"[^\s'(]*/journeyman-\w{8}/(\d+/)?", "", message)


def in_keywords(message: str) -> str:
    """Writes the command's options as keywords, except within a quoted command."""
    parts = re.split(r"((?<!\w)'[a-z][a-z ]* --[^'\n]*')", without_temporary_folders(message))
    return "".join(part if n % 2 else _as_keywords(part) for n, part in enumerate(parts))


def _as_keywords(message: str) -> str:
    message = re.sub(r"--set '([\w.]+)=([^'\n]*)'", r'set={"\1": "\2"}', message)
    message = re.sub(r"--set ([\w.]+)=([^\s,;]*\w)", r'set={"\1": "\2"}', message)
    return re.sub(r"(?<!\S)--([a-z][a-z-]*)\b", lambda m: m[1].replace("-", "_") + "=", message)


def warn_all(messages: Iterable[str]) -> None:
    """Each warning points at the caller's line."""
    for message in messages:
        frame, level = sys._getframe(), 1
        while frame.f_back and _is_plumbing(frame.f_code.co_filename):
            frame, level = frame.f_back, level + 1
        warnings.warn(in_keywords(message), InputWarning, stacklevel=level)


def _is_plumbing(path: str) -> bool:
    return path.startswith(PACKAGE_FOLDER) or path.endswith("/contextlib.py")
