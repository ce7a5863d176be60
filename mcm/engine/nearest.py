"""Each song's k nearest, exactly, as rows in key order."""

import functools
from collections.abc import Iterable, Iterator

import numpy as np

from mcm.engine.matrices.base import Distances
from mcm.engine.pool import on_threads
from mcm.metrics import ranking
from mcm.store.base import Triples
from mcm.values import Array

# From a block of songs to itself and all later ones: the close pairs, by the block whose lists get them.
Strip = list[tuple[int, Triples]]

_SIDE = 1024  # of a tile, which stays in the processor's cache
_SAMPLED = 16  # one song in so many shows how far each song's k nearest reach
_SIEVED_FROM = 4 * _SIDE  # songs


def lists(distances: Distances, queries: Array, count: int) -> Iterator[Triples]:
    """Of these songs, by id."""
    if sieve := sieve_for(distances, queries, count):
        return sieve.lists(sieve.strips(sieve.bounds(), sieve.starts))
    return _row_by_row(distances, queries, count)


def sieve_for(distances: Distances, queries: Array, count: int) -> "Sieve | None":
    is_large = len(queries) == len(distances.ids) >= max(_SIEVED_FROM, 4 * _SAMPLED * count)
    return Sieve(distances, count) if is_large and distances.load_for_threads() else None


def _row_by_row(distances: Distances, queries: Array, count: int) -> Iterator[Triples]:
    ids, salts, places = distances.ids, distances.salts, distances.ids.searchsorted(queries)
    for start, band in distances.bands(queries, ids):
        songs = places[start : start + len(band)]
        band[np.arange(len(band)), songs] = np.inf
        nearest = np.sort(ranking.top(band, count, salts[songs], salts), axis=1)
        rows, columns = np.nonzero(nearest >= 0)[0], nearest[nearest >= 0]
        yield Triples(ids[songs[rows]], ids[columns], band[rows, columns])


class Sieve:
    """For symmetric distances in memory. Each pair is worked out once, and kept only if it is within a bound.

    A song's bound comes from a sample, and is nearly always beyond its k-th neighbour. Where it is not,
    or where others tie with that one, the song gets its whole row. So the sample affects only the speed.
    """

    def __init__(self, distances: Distances, count: int) -> None:
        self._distances, self._count, self._ids = distances, count, distances.ids
        self.starts = range(0, len(self._ids), _SIDE)
        self._sample = np.sort(self._ids[distances.salts.argsort()[: len(self._ids) // _SAMPLED]])

    def bounds(self) -> Array:
        return np.concatenate(list(on_threads(self._bounds_of, self.starts)))

    def strips(self, bounds: Array, starts: Iterable[int]) -> Iterator[Strip]:
        return on_threads(functools.partial(self._strip, bounds), starts)

    def pairs_in(self, start: int) -> int:
        """Of a strip."""
        left, height = len(self._ids) - start, min(_SIDE, len(self._ids) - start)
        return height * left - height * (height + 1) // 2

    def lists(self, strips: Iterable[Strip]) -> Iterator[Triples]:
        """From all of its strips, in order."""
        waiting: list[list[Triples]] = [[] for _ in self.starts]
        for block, strip in enumerate(strips):
            for other, pairs in strip:
                waiting[other].append(pairs)
            yield self._settle(self.starts[block], waiting[block])
            waiting[block] = []

    def _bounds_of(self, start: int) -> Array:
        expected = self._count / _SAMPLED
        rank = int(expected + 3 * expected**0.5 + 2)  # with one for the song itself
        own = self._ids[start : start + _SIDE]
        parts = (
            self._distances.between(own[top : top + 256], self._sample) for top in range(0, len(own), 256)
        )
        return np.concatenate([np.partition(part, rank, axis=1)[:, rank] for part in parts])

    def _strip(self, bounds: Array, start: int) -> Strip:
        found, own = [], slice(start, start + _SIDE)
        for other in range(start, len(self._ids), _SIDE):
            theirs = slice(other, other + _SIDE)
            tile = self._distances.between(self._ids[own], self._ids[theirs])
            if other == start:
                np.fill_diagonal(tile, np.inf)
            rows, columns, close = _cells(tile, tile < bounds[own, None])
            found.append((start // _SIDE, Triples(rows.astype(np.uint16), columns + other, close)))
            if other != start:
                rows, columns, close = _cells(tile, tile < bounds[theirs])
                found.append((other // _SIDE, Triples(columns.astype(np.uint16), rows + start, close)))
        return found

    def _settle(self, start: int, parts: list[Triples]) -> Triples:
        """A block's parts come in the order of their columns, which a stable sort by row keeps."""
        own = self._ids[start : start + _SIDE]
        rows, columns, close = map(np.concatenate, zip(*parts, strict=True))
        order, counts = rows.argsort(kind="stable"), np.bincount(rows, minlength=len(own))
        rows, columns, close = rows[order], columns[order], close[order]
        padded = np.full((len(own), max(self._count, counts.max())), np.inf, np.float32)
        padded[np.arange(padded.shape[1]) < counts[:, None]] = close
        kept = close <= np.partition(padded, self._count - 1, axis=1)[:, self._count - 1].repeat(counts)
        is_settled = np.bincount(rows[kept], minlength=len(own)) == self._count
        kept &= is_settled.repeat(counts)
        settled = Triples(own[rows[kept]], self._ids[columns[kept]], close[kept])
        if is_settled.all():
            return settled
        others = _row_by_row(self._distances, own[~is_settled], self._count)
        merged = Triples(*map(np.concatenate, zip(settled, *others, strict=True)))
        order = merged.first.argsort(kind="stable")
        return Triples(*(column[order] for column in merged))


def _cells(tile: Array, chosen: Array) -> tuple[Array, Array, Array]:
    cells = np.flatnonzero(chosen).astype(np.int32)
    return *np.divmod(cells, np.int32(tile.shape[1])), tile.ravel()[cells]
