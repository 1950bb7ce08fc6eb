"""The command `journeyman`, in a process that can load plugins written in Python."""

import os
import signal
import sys
from collections.abc import Callable
from typing import BinaryIO, NoReturn

from . import _native, _registry
from ._objects import Objects


def main() -> NoReturn:
    _run(sys.argv[1:], lambda: _registry.load(_registry.scripts()))


def work(objects: BinaryIO) -> NoReturn:
    """A worker of `experiment` or `check`, with the objects that those were given."""

    def load() -> _native.Registry:
        return Objects.received(objects.read()).registry(_registry.load(_registry.scripts()))

    _run(sys.argv[2:], load)


def _run(words: list[str], load: Callable[[], _native.Registry]) -> NoReturn:
    # The workers that the command starts come back to this interpreter.
    os.environ["JOURNEYMAN_PYTHON"] = sys.executable
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Standard output is for results, whatever a plugin prints.
    sys.stdout = sys.stderr
    sys.exit(_native.command(words, _registry.PROGRAM, sys.orig_argv, load))


if __name__ == "__main__":
    main()
