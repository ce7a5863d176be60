"""A song's neighbours in order: from the pair table while it lasts, and then from all its distances."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mcm.engine.definition import ALL
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.loading import distances_of
from mcm.engine.status import Readable, input_of
from mcm.errors import NotComputed
from mcm.metrics import ranking
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Transaction
from mcm.store.search import Close, Search
from mcm.values import Array


class Neighbour(NamedTuple):
    song: Song
    distance: float


def first(close: Iterator[Close], count: int) -> list[Neighbour]:
    return [Neighbour(each.song, each.distance) for each in itertools.islice(close, count)]


def closest(
    transaction: Transaction, found: Readable, song: Song, search: Search, expected: int
) -> Iterator[Close]:
    """Among the songs of a search. Taking no more than `expected` is cheapest."""
    limit, seen = min(expected, found.result.songs) + 1, 0
    while len(kept := search.nearest(found.publication.name, song.id, limit)) == limit:
        # Others may tie with the last.
        certain = [each for each in kept[seen:] if each.distance < kept[-1].distance]
        yield from _untied(transaction, song, certain)
        limit, seen = 8 * limit, seen + len(certain)
    yield from _untied(transaction, song, kept[seen:])
    if not kept or found.result.keep != ALL:
        distances = covering(transaction, found, song)
        (row,) = distances.between(np.array([song.id]), distances.ids)
        row[np.isin(distances.ids, [song.id, *(each.song.id for each in kept)])] = np.inf
        salt = distances.salts[distances.ids.searchsorted(song.id)]
        yield from in_order(transaction, distances, row, salt, search, expected)


def in_order(
    transaction: Transaction, distances: Distances, row: Array, salt: np.uint64, search: Search, expected: int
) -> Iterator[Close]:
    """The songs of a search by their entries in a row of distances, which is used up."""
    if search.is_filtered:
        row[~np.isin(distances.ids, search.ids())] = np.inf
    while len(places := ranking.nearest(row, max(1, expected), salt, distances.salts)):
        by_id = {
            song.id: song for song in songs.songs_with(transaction, "id", distances.ids[places].tolist())
        }
        for member, distance in zip(
            (distances.members[at] for at in places), row[places].tolist(), strict=True
        ):
            yield Close(by_id[member.id], member.content, distance)
        row[places], expected = np.inf, 8 * expected


def covering(transaction: Transaction, found: Readable, *wanted: Song) -> Distances:
    """Its distances. Raises, saying why, unless they include those of these songs."""
    for song in wanted:
        input_of(transaction, found, song)
    distances = distances_of(transaction, found)
    for song in wanted:
        if song.id not in distances.ids:
            raise NotComputed(f"{found.row.name} does not cover {song.key}")
    return distances


def _untied(transaction: Transaction, song: Song, close: list[Close]) -> list[Close]:
    if len({each.distance for each in close}) == len(close):
        return close
    own = songs.content(transaction, song.id) or "", song.key
    salts = ranking.salts([own, *((each.content or "", each.song.key) for each in close)])
    return [
        close[at] for at in ranking.order(np.array([each.distance for each in close]), salts[0], salts[1:])
    ]
