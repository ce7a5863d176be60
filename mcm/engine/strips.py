"""The long pass of a large table of nearest, checkpointed outside the transaction that publishes it.

So a kill loses seconds, and other writers wait only for the rows. A transaction that finds strips missing
gives up, and is tried again once they are stored.
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from mcm.engine import nearest
from mcm.engine.matrices.base import Distances
from mcm.engine.nearest import Sieve, Strip
from mcm.engine.progress import Progress, bar
from mcm.hashing import digest
from mcm.store import bundles
from mcm.store.base import Store, Transaction, Triples
from mcm.values import from_blob, to_blob

T = TypeVar("T")
_FROM = 30_000  # songs; for fewer, the whole pass takes seconds
_BOUNDS = "bounds"


class _Missing(Exception):
    def __init__(self, sieve: Sieve, name: str) -> None:
        self.sieve, self.name = sieve, name


def patiently(store: Store, publish: Callable[[], T], label: str, progress: Progress) -> T:
    """Run a transaction that may call `lists`."""
    while True:
        try:
            return publish()
        except _Missing as missing:
            _work_out(store, missing.sieve, missing.name, label, progress)


def lists(transaction: Transaction, measure: str, distances: Distances, count: int) -> Iterator[Triples]:
    """Every song's nearest. `measure` is the fingerprint of the distances."""
    if len(distances.ids) < _FROM or not (sieve := nearest.sieve_for(distances, distances.queries, count)):
        return nearest.lists(distances, distances.queries, count)
    songs = hashlib.sha256(distances.ids.tobytes() + distances.tokens.tobytes()).hexdigest()
    name = digest("strips", measure, count, songs, sieve.starts.step)
    if not bundles.parts(transaction, name) >= {_BOUNDS, *map(str, sieve.starts)}:
        raise _Missing(sieve, name)
    bundles.take(transaction, name, _BOUNDS)
    # Each is deleted as it is used, and the table gets its space.
    return sieve.lists(_unpack(bundles.take(transaction, name, str(start))) for start in sieve.starts)


def _work_out(store: Store, sieve: Sieve, name: str, label: str, progress: Progress) -> None:
    def save(part: str, data: bytes) -> None:
        with store.write(alone=False) as transaction:
            bundles.save(transaction, name, {part: data})

    with store.read() as transaction:
        done, stored = bundles.parts(transaction, name), bundles.load(transaction, name, _BOUNDS)
    left = [start for start in sieve.starts if str(start) not in done]
    with bar(label, sum(map(sieve.pairs_in, left)), "pairs", progress) as advance:
        save(_BOUNDS, stored := stored or to_blob(sieve.bounds()))  # all strips must have the same
        for start, strip in zip(left, sieve.strips(from_blob(stored), left), strict=True):
            save(str(start), _pack(strip))
            advance(sieve.pairs_in(start))


def _pack(strip: Strip) -> bytes:
    blocks, parts = zip(*strip, strict=True)
    return to_blob(
        [
            blocks,
            np.cumsum([len(each.first) for each in parts]),
            *map(np.concatenate, zip(*parts, strict=True)),
        ]
    )


def _unpack(packed: bytes) -> Strip:
    """Copies, so that each part's memory is freed when its block is settled."""
    blocks, ends, *columns = from_blob(packed)
    parts = zip(*(map(np.copy, np.split(column, ends[:-1])) for column in columns), strict=True)
    return list(zip(blocks, map(Triples._make, parts), strict=True))
