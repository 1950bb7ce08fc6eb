"""Makes each of a worker's jobs start from the objects as they were sent.

The host keeps plugins and instances from job to job, and tells Python of no job's end. So the jobs
pass through a thread here, which has the host load everything again once an object has changed.
"""

import os
import select
import socket
import threading
from collections.abc import Callable
from typing import Any

from . import _identity, _native

# `worker_socket` in experiment/workers/processes.hpp.
_SOCKET = 3

Load = Callable[[], _native.Registry]


def serve(command: Callable[[Load], int], load: Load) -> int:
    """`command` does jobs until its socket is closed, and returns the exit status."""
    changed = threading.Event()
    host: socket.socket | None = None

    # The socket is replaced only then, since a library that crashes makes the program start again.
    def load_and_relay() -> _native.Registry:
        nonlocal host
        watched = _identity.watched = []
        registry = load()
        host = host or socket.socket(fileno=os.dup(_SOCKET))
        near, far = socket.socketpair()
        with far:
            os.dup2(far.fileno(), _SOCKET)
        threading.Thread(target=_relay, args=(host, near, watched, changed), daemon=True).start()
        return registry

    while (status := command(load_and_relay)) == 0 and host and changed.is_set():
        changed.clear()
        os.dup2(host.fileno(), _SOCKET)
    return status


def _relay(
    host: socket.socket, jobs: socket.socket, watched: list[Any], changed: threading.Event
) -> None:
    plugins = len(watched)
    answered = False
    with jobs:
        while True:
            source = select.select([jobs, host], [], [])[0][0]
            if source is host and answered:
                if any(_identity.state_of(thing) != state for thing, state in watched):
                    changed.set()
                    return
                del watched[plugins:-1]  # The host keeps one instance.
            if not (data := source.recv(1 << 20)):
                return
            answered = source is jobs
            (host if answered else jobs).sendall(data)
