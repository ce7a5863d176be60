"""For a costly distance: compare each song only with its nearest by a cheaper Similarity."""

import functools
from collections.abc import Iterator

import numpy as np

from mcm.engine import nearest, tiling
from mcm.engine.inputs import load_block, value_bytes
from mcm.engine.job import Job, refuse_if_alike
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.imported import pack
from mcm.engine.matrices.loading import distances_of, lists_of
from mcm.engine.matrices.measured import Cover
from mcm.engine.pool import Pool, Shared, Unit
from mcm.engine.progress import Progress, bar
from mcm.engine.status import Assessor
from mcm.engine.work.blocks import Faults, run_pairs, to_blame
from mcm.errors import Error, Stale
from mcm.hashing import digest
from mcm.outcomes import Failure
from mcm.store import blocks, bundles
from mcm.store.base import Store
from mcm.store.schema import SONGS
from mcm.values import Array

_BLOCK = 128  # songs that a worker holds prepared together
_PAIRS = 2048  # in a unit


def pairs_name(measure: str) -> str:
    """That of the blocks with its single pairs."""
    return digest(measure, "pairs")


class _Among(Distances):
    def __init__(self, whole: Distances, ids: Array) -> None:
        super().__init__(
            [each for each, kept in zip(whole.members, np.isin(whole.ids, ids), strict=True) if kept]
        )
        self._whole = whole

    def load_for_threads(self) -> bool:
        return self._whole.load_for_threads()

    def between(self, rows: Array, columns: Array) -> Array:
        return self._whole.between(rows, columns)


def compare(store: Store, job: Job, pool: Pool, timeout: float, progress: Progress, label: str) -> None:
    """Store the distances under the job's fingerprint. Songs that the distance fails on join its failures."""
    while True:
        cover = job.cover
        rows, columns = _candidates(store, job, cover)
        pairs = _Pairs(store, job, cover, cover.tokens[rows], cover.tokens[columns])
        with bar(label, len(pairs.lacking), "pairs", progress) as advance:
            faults: Faults = {}
            for unit, outcome in pool.run(pairs.units(timeout)):
                if isinstance(outcome, Failure):
                    raise Error(f"stopped at the distance {job.calls[-1].name}: {outcome.reason}")
                pairs.save(unit.about, outcome[0])
                faults |= outcome[1]
                advance(len(unit.about))
        if not faults:
            break
        if len(faults) > 1 and not pairs.known_before:
            refuse_if_alike(faults.values(), len(pairs.lacking), "pair")
        job.fail(to_blame(faults))
    facts = {
        "source": SONGS,
        "top": None,
        "relevance": False,
        "graded": True,
        "open": False,
        "otherwise": None,
    }
    _, parts = pack(cover.ids.tolist(), rows, columns, pairs.distances(), **facts)
    name = lists_of(job.fingerprint, cover)
    with store.write(alone=False) as transaction:
        bundles.save(transaction, name, parts)
    job.pairs = pairs.count


def _candidates(store: Store, job: Job, cover: Cover) -> tuple[Array, Array]:
    """Pairs of places in the cover, in order."""
    with store.read() as transaction:
        (found,) = Assessor(transaction).inputs_of(job.row)
        if found.result.id != job.inputs[0].result.id:
            raise Stale(f"{found.row.name} changed during the run; run `mcm compute {job.row.name}` again")
        cheap = _Among(distances_of(transaction, found), cover.ids)
        lists = [
            (cover.ids[:0], cover.ids[:0]),
            *(each[:2] for each in nearest.lists(cheap, cheap.ids, int(job.keep or 0))),
        ]
    first, second = (cover.ids.searchsorted(np.concatenate(side)) for side in zip(*lists, strict=True))
    return first, second


class _Pairs:
    """Pairs of recordings, each known by one number. Their distances are checkpointed under those."""

    def __init__(self, store: Store, job: Job, cover: Cover, first: Array, second: Array) -> None:
        self._store, self._job = store, job
        self._load = functools.partial(load_block, store, job.definition, cover)
        if job.is_symmetric:
            first, second = np.minimum(first, second), np.maximum(first, second)
        keys = first * np.int64(0x5851F42D4C957F2D) + second  # which may overflow
        self._keys, once, self._back = np.unique(keys, return_index=True, return_inverse=True)
        self._first, self._second = first[once], second[once]
        self._found = np.where(self._first == self._second, 0, np.nan).astype(np.float32)
        self.count = int(np.isnan(self._found).sum())
        with store.read() as transaction:
            for stored, distances in blocks.each(transaction, pairs_name(job.measure)) if len(keys) else ():
                at = self._keys.searchsorted(stored).clip(max=len(self._keys) - 1)
                ours = self._keys[at] == stored
                self._found[at[ours]] = distances[ours, 0]
        self.lacking = np.flatnonzero(np.isnan(self._found))
        self.known_before = self.count - len(self.lacking)

    def units(self, timeout: float) -> Iterator[Unit]:
        """Those between the same two blocks together, so that a song is prepared as seldom as can be."""
        tokens = np.union1d(self._first[self.lacking], self._second[self.lacking])
        size = min(_BLOCK, tiling.most_songs(value_bytes(self._load(tokens[:8]).values)))
        (a, rows), (b, columns) = (
            np.divmod(tokens.searchsorted(side[self.lacking]), size) for side in (self._first, self._second)
        )
        group = 6  # blocks on a side: a worker holds twice as many
        order = np.lexsort((b, a, b // group, a // group))
        call = Shared(self._job.measure, lambda: self._job.calls[-1])

        def block(number: int) -> Shared:
            own = tokens[number * size : (number + 1) * size]
            return Shared((self._job.measure, own.tobytes()), lambda: self._load(own))

        for run in (
            np.split(order, np.flatnonzero(np.diff(a[order]) | np.diff(b[order])) + 1) if len(order) else ()
        ):
            for part in np.array_split(run, -(-len(run) // _PAIRS)):
                sides = block(a[part[0]]), block(b[part[0]]), rows[part], columns[part]
                yield Unit(run_pairs, (call, timeout, *sides), timeout, self.lacking[part])

    def save(self, places: Array, distances: Array) -> None:
        self._found[places], known = distances, np.isfinite(distances)
        self._job.pairs_computed += int(known.sum())
        with self._store.write(alone=False) as transaction:
            blocks.save(
                transaction, pairs_name(self._job.measure), self._keys[places[known]], distances[known, None]
            )

    def distances(self) -> Array:
        return np.asarray(self._found[self._back])
