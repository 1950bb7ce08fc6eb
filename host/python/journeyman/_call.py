"""What surrounds every long call of the host: Ctrl-C, progress and warnings."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from typing import Any

from . import _native
from ._display import progress_bar
from ._errors import warn_all

# True or False; None for a bar in a notebook or a terminal; or a function of the share that is done
# and a line of text.
Progress = bool | Callable[[float, str], Any] | None


@contextlib.contextmanager
def running(progress: Progress = False) -> Iterator[_native.Call]:
    bar = None if callable(progress) else progress_bar(progress)
    call = _native.Call(progress if callable(progress) else bar)

    # The first lets a heuristic finish, and the second breaks out of it.
    def interrupt(number: int, frame: Any) -> None:
        if call.cancelled:
            raise KeyboardInterrupt
        call.cancel()

    catches = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if catches:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield call
    finally:
        if catches:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if bar is not None:
            bar.erase()
        warn_all(call.warnings)
