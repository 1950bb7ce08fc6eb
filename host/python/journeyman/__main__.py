"""The command `journeyman`, in a process that can load plugins written in Python."""

import functools
import os
import signal
import sys
from collections.abc import Callable
from typing import BinaryIO, NoReturn

from . import _native, _registry, _worker
from ._objects import Objects


def main() -> NoReturn:
    _run(sys.argv[1:], lambda: _registry.load(_registry.scripts()))


def work(objects: BinaryIO) -> NoReturn:
    """A worker of `experiment` or `check`, with the objects that those were given."""
    start = objects.tell()

    def load() -> _native.Registry:
        objects.seek(start)
        return Objects.received(objects.read()).registry(_registry.load(_registry.scripts()))

    _run(sys.argv[2:], load)


def _run(words: list[str], load: Callable[[], _native.Registry]) -> NoReturn:
    # The workers that the command starts come back to this interpreter.
    os.environ["JOURNEYMAN_PYTHON"] = sys.executable
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Standard output is for results, whatever a plugin prints.
    sys.stdout = sys.stderr
    command = functools.partial(_native.command, words, _registry.PROGRAM, sys.orig_argv)
    sys.exit(_worker.serve(command, load) if words == ["worker"] else command(load))


if __name__ == "__main__":
    main()
