"""A worker's side of the pool."""

import os
import signal
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from mcm.executables.invocation import kill_with_children

_HELD: dict[Hashable, Any] = {}


@dataclass(frozen=True)
class Held:
    """Stands for an argument that this worker was sent before."""

    key: Hashable


def start(parent: int) -> None:
    import loky.process_executor

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the coordinator's to handle
    os.dup2(2, 1)  # what an extractor prints must not mix with results
    # loky would take a loaded model for a leak, and restart the worker behind our back.
    loky.process_executor._MAX_MEMORY_LEAK_SIZE = float("inf")
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()


def _exit_with(parent: int) -> None:
    import psutil

    try:
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    except psutil.NoSuchProcess:
        pass
    kill_with_children(os.getpid())  # external programs too


def perform(
    function: Callable[..., Any], arguments: Iterable[Any], new: dict[Hashable, Any], dropped: list[Hashable]
) -> Any:
    for key in dropped:
        del _HELD[key]
    _HELD.update(new)
    return function(*(_HELD[each.key] if isinstance(each, Held) else each for each in arguments))
