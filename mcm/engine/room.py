"""Refuse a job that cannot fit the disk or the memory, before it starts."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from mcm.engine.definition import ALL
from mcm.errors import Error, in_bytes
from mcm.store.base import Store

_UNKNOWN_DISK = 10**12  # bytes that a server's disk is taken to have free
_PER_SONG, _PER_NEIGHBOUR = 2000, 30  # bytes of memory while a result is made
_NEGLIGIBLE = 50 << 20


class Need(NamedTuple):
    """In bytes. `table` and `cache` are on the disk."""

    table: int = 0
    cache: int = 0
    memory: int = 0


def for_table(store: Store, songs: int, keep: str | None, new_songs: int, held_bytes: int = 0) -> Need:
    """With so many bytes of each song in memory."""
    listed = 0 if keep is None or keep == ALL else min(songs, int(keep))
    rows = songs**2 - (songs - new_songs) ** 2 if keep == ALL else new_songs * listed
    return Need(rows * store.row_bytes_at_peak, 0, songs * (_PER_SONG + _PER_NEIGHBOUR * listed + held_bytes))


def check(store: Store, name: str, need: Need, already: int = 0) -> None:
    """`already` is the disk that earlier jobs of the same run will take."""
    if (disk := need.table + need.cache) + already > _NEGLIGIBLE:
        free = store.free_bytes()
        if disk + already > (_UNKNOWN_DISK if free is None else free):
            room = (
                f"{in_bytes(_UNKNOWN_DISK)} is the limit"
                if free is None
                else f"{in_bytes(max(0, free - already))} is free"
            )
            remedy = (
                f"keep fewer pairs, as by editing {name} with --keep 100"
                if need.table > need.cache
                else "give it a --shortlist, or compute it --within a set"
            )
            raise Error(f"it needs about {in_bytes(disk)} of disk, and {room}; {remedy}, or run `mcm clean`")
    check_memory(need.memory, "keep fewer neighbours, use shorter vectors, or compute it --within a set")


def check_memory(needed: int, remedy: str) -> None:
    if needed > _NEGLIGIBLE and needed > (free := free_memory()):
        raise Error(f"it needs about {in_bytes(needed)} of memory, and {in_bytes(free)} is free; {remedy}")


def free_memory() -> int:
    """Within the limit of a container, if there is one."""
    import psutil

    available = int(psutil.virtual_memory().available)
    with contextlib.suppress(OSError, ValueError):
        return min(available, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return available
