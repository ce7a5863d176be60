"""Fill a result's pair table, or bring its predecessor's up to date where that is less work."""

import itertools
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from mcm.engine import nearest, strips
from mcm.engine.definition import ALL
from mcm.engine.matrices.base import Distances
from mcm.store import pairs
from mcm.store.base import Transaction, Triples
from mcm.store.results import Result
from mcm.values import Array

_ROWS = 1 << 20  # handed to the database at once


class Predecessor(NamedTuple):
    """A pair table that may be taken over. It is about the songs `had`, and right about those that `stay`."""

    pairs_id: int
    had: Collection[int]
    stay: Array


def write(
    transaction: Transaction,
    result: Result,
    distances: Distances,
    old: Predecessor | None,
    at_once: bool = False,
) -> None:
    """Unless it is to be done `at_once`, the transaction must be one of `strips.patiently`."""
    assert result.keep is not None
    result_id, keep, everyone = result.id, result.keep, distances.ids
    before = pairs.load_reach(transaction, old.pairs_id) if old else None
    if old and (keep == ALL or before) and len(old.stay) > 0.75 * max(len(everyone), len(old.had)):
        pairs.take_over(transaction, result_id, old.pairs_id)
        gone, new = (
            set(old.had) - set(old.stay.tolist()),
            np.setdiff1d(everyone, old.stay, assume_unique=True),
        )
        if before is None:
            added = itertools.chain(
                _all_pairs(distances, old.stay, new), _all_pairs(distances, new, everyone)
            )
            pairs.update(transaction, old.pairs_id, gone, added)
        else:
            (reach := _Reach(everyone, int(keep)))[before[0]] = before[1]
            _update_nearest(transaction, old.pairs_id, distances, reach, gone, new)
    elif keep in (ALL, "0"):
        pairs.create(
            transaction, result_id, _all_pairs(distances, distances.queries, everyone) if keep == ALL else []
        )
    else:
        reach = _Reach(everyone, int(keep))
        lists = (
            nearest.lists(distances, distances.queries, int(keep))
            if at_once
            else strips.lists(transaction, result.measure, distances, int(keep))
        )
        pairs.create(transaction, result_id, reach.noting(lists))
        reach.save(transaction, result_id)


def _all_pairs(distances: Distances, sources: Array, targets: Array) -> Iterator[Triples]:
    """The known pairs from some songs to some songs, in key order."""
    height = max(1, _ROWS // max(1, len(targets)))
    for start, band in distances.bands(sources, targets) if len(targets) else ():
        for top in range(0, len(band), height):
            part = band[top : top + height]
            a, b = np.broadcast_arrays(sources[start + top :][: len(part), None], targets)
            shown = (a != b) & (part < np.inf)
            yield Triples(a[shown], b[shown], part[shown])


class _Reach:
    """The distance to each song's last neighbour, which a newcomer has to beat. Infinite for a short list."""

    def __init__(self, ids: Array, count: int) -> None:
        self._ids, self.count, self._radii = ids, count, np.full(len(ids), np.inf, np.float32)

    def __getitem__(self, ids: Array) -> Array:
        return np.asarray(self._radii[self._ids.searchsorted(ids)])

    def __setitem__(self, ids: Array, radii: Array | float) -> None:
        ours = np.isin(ids, self._ids)
        self._radii[self._ids.searchsorted(ids[ours])] = np.broadcast_to(radii, ids.shape)[ours]

    def noting(self, bands: Iterator[Triples]) -> Iterator[Triples]:
        for band in filter(lambda band: len(band.first), bands):
            starts = np.flatnonzero(np.diff(band.first, prepend=-1))
            is_full = np.diff(starts, append=len(band.first)) == self.count
            self._radii[self._ids.searchsorted(band.first[starts[is_full]])] = np.maximum.reduceat(
                band.value, starts
            )[is_full]
            yield band

    def save(self, transaction: Transaction, pairs_id: int) -> None:
        known = self._radii < np.inf
        pairs.save_reach(transaction, pairs_id, self._ids[known], self._radii[known])


def _update_nearest(
    transaction: Transaction, pairs_id: int, distances: Distances, reach: _Reach, gone: set[int], new: Array
) -> None:
    """Only lists that lose a song, or whose last place is tied, are made again from whole rows."""
    anew = np.union1d(
        new, np.intersect1d(pairs.songs_near(transaction, pairs_id, gone), distances.ids, assume_unique=True)
    ).astype(np.int64)
    others, longer = np.setdiff1d(distances.ids, anew, assume_unique=True), [new[:0]]
    for start, band in distances.bands(others, new) if len(new) else ():
        own = others[start : start + len(band)]
        rows, columns = np.nonzero((band <= reach[own][:, None]) & (band < np.inf))
        pairs.update(transaction, pairs_id, (), [Triples(own[rows], new[columns], band[rows, columns])])
        longer.append(np.unique(own[rows]))
    ids, radii, tied = pairs.cut_lists(transaction, pairs_id, np.concatenate(longer).tolist(), reach.count)
    reach[ids] = radii
    reach[anew := np.union1d(anew, tied).astype(np.int64)] = np.inf
    pairs.remove_lists(transaction, pairs_id, [*gone, *anew.tolist()])
    pairs.update(transaction, pairs_id, (), reach.noting(nearest.lists(distances, anew, reach.count)))
    reach.save(transaction, pairs_id)
