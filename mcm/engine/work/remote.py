"""A Dask worker's side. Each of its threads hands units to a process of its own, as the local pool does.

So a crash or a hang costs one unit there too, and the numbers are the same.
"""

import multiprocessing
import pickle
import threading
from typing import Any

import mcm
from mcm.engine.pool import Pool, Shared, Unit
from mcm.engine.work.process import Held
from mcm.errors import Error

_IDLE: dict[str, list[Pool]] = {}  # by the run that they serve
_LOCK = threading.Lock()


class Parcel:
    """A value that Dask neither looks into nor takes for a task, and whose size it knows."""

    def __init__(self, value: Any) -> None:
        self.data = pickle.dumps(value)

    def __sizeof__(self) -> int:
        return len(self.data)

    def open(self) -> Any:
        return pickle.loads(self.data)


def hold(parcel: Parcel) -> Parcel:
    return parcel


def perform(session: str, version: str, parcel: Parcel, *held: Parcel) -> Parcel:
    if version != mcm.__version__:
        raise Error(
            f"a Dask worker has mcm {mcm.__version__}, and this is {version}; install the same on all"
        )
    function, arguments, timeout, keys = parcel.open()
    shared = {key: Shared(key, each.open) for key, each in zip(keys, held, strict=True)}
    unit = Unit(
        function,
        tuple(shared[each.key] if isinstance(each, Held) else each for each in arguments),
        timeout,
        None,
    )
    multiprocessing.current_process().daemon = False  # or it could start none; ours exit with it anyway
    with _LOCK:
        is_new = session not in _IDLE
        pool = idle.pop() if (idle := _IDLE.setdefault(session, [])) else Pool(1)
    for other in set(_IDLE) - {session} if is_new else ():  # a run that was killed has left its processes
        close(other, forget=False)
    try:
        ((_, outcome),) = pool.run([unit])
        return Parcel(outcome)
    finally:
        with _LOCK:
            _IDLE.setdefault(session, []).append(pool)


def close(session: str, forget: bool = True) -> None:
    with _LOCK:
        pools, _IDLE[session] = _IDLE.get(session, []), []
        if forget:
            del _IDLE[session]
    for pool in pools:
        pool.__exit__()
