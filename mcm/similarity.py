"""A song-by-song distance matrix."""

from numbers import Integral
from typing import NamedTuple

import numpy as np

from mcm.engine import rows, status
from mcm.engine.compute import TIMEOUT, compute
from mcm.engine.definition import ALL
from mcm.engine.job import Summary
from mcm.engine.matrix import Cover, Matrix, has_value, token_of
from mcm.engine.pool import Pool
from mcm.engine.status import Readable, Status
from mcm.errors import Invalid, NotComputed, counted
from mcm.lookup import SongLike, find_song
from mcm.metrics import ranking
from mcm.song import Song
from mcm.store import pairs, results, snapshots, songs
from mcm.store.base import Store, Transaction, log
from mcm.store.fields import FieldRow
from mcm.values import Array


class Neighbour(NamedTuple):
    song: Song
    distance: float


class Computable:
    """A row that can be computed. It holds no state: every call reads the database as it is now."""

    def __init__(self, store: Store, id: int) -> None:
        self._store, self._id = store, id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return self._id

    @property
    def name(self) -> str:
        return self._row.name

    @property
    def status(self) -> Status:
        """Whether the result is current, and if not, why."""
        with self._store.read() as transaction:
            return status.statuses(transaction, (rows.existing(transaction, self._id).name,))[0]

    def compute(
        self, *, workers: int | None = None, timeout: float = TIMEOUT, progress: bool | None = None
    ) -> Summary:
        """Create the tables, extract what is missing and fill the pair cache. See `Database.compute`."""
        with Pool(workers) as pool:
            return compute(self._store, [self._row], pool, timeout, progress)[0]

    @property
    def _row(self) -> FieldRow:
        with self._store.read() as transaction:
            return rows.existing(transaction, self._id)


def input_of(transaction: Transaction, found: Readable, song: Song) -> str:
    """What the result was computed from for this song. Raises, saying why, if it does not cover the song."""
    name = found.row.name
    input = snapshots.saved_input(transaction, found.result.snapshot_id, song.id)
    if input is None:
        raise NotComputed(f"{name} is not computed yet for {song.key}; run `mcm compute {name}`")
    if failure := results.load_failures(transaction, found.result.id, song.id).get(song.id):
        raise NotComputed(f"{name} failed on {song.key}: {failure.reason}")
    if not has_value(found.publication.source, input):
        raise NotComputed(f"{song.key} has no {found.publication.source}, so {name} does not cover it")
    return input


def mention_waiting(found: Readable) -> Readable:
    if found.waiting:
        name = found.row.name
        log.warning(
            "%s is not computed yet for %s; run `mcm compute %s`", name, counted(found.waiting, "song"), name
        )
    return found


class Similarity(Computable):
    """Distances between songs; smaller is closer. Reads raise `mcm.Stale` rather than be out of date."""

    @property
    def songs(self) -> list[Song]:
        """The songs that it covers, by id."""
        with self._store.read() as transaction:
            found = self._readable(transaction)
            cover = Cover.of(transaction, found.publication.source, found.result)
            return songs.songs_with(transaction, "id", cover.ids.tolist())

    def matrix(self) -> Array:
        """All distances as an n x n float32 array, in the order of `songs`."""
        with self._store.read() as transaction:
            found = mention_waiting(self._readable(transaction))
            tokens = Cover.of(transaction, found.publication.source, found.result).tokens
            return Matrix(transaction, found.result.fingerprint).between(tokens, tokens)

    def distance(self, a: SongLike, b: SongLike) -> float:
        """The distance from one song to another, whether or not the pair table keeps it."""
        with self._store.read() as transaction:
            found = self._readable(transaction)
            inputs = [input_of(transaction, found, find_song(transaction, song)) for song in (a, b)]
            tokens = [np.array([token_of(found.publication.source, input)]) for input in inputs]
            return float(Matrix(transaction, found.result.fingerprint).between(*tokens)[0, 0])

    def nearest(self, song: SongLike, k: int = 10) -> list[Neighbour]:
        """The k songs nearest to this one, nearest first."""
        if not isinstance(k, Integral) or k < 1:
            raise Invalid(f"k must be an integer from 1, not {k!r}")
        with self._store.read() as transaction:
            found = self._readable(transaction)
            query = find_song(transaction, song)
            input_of(transaction, found, query)
            mention_waiting(found)
            count, keep = min(int(k), found.result.songs), found.result.keep or ALL
            if keep == ALL or count <= int(keep):
                return _from_pair_table(transaction, found, query, count)
            return _from_tiles(transaction, found, query, count)

    def _readable(self, transaction: Transaction) -> Readable:
        return status.comparable(transaction, rows.existing(transaction, self._id))


def _from_pair_table(transaction: Transaction, found: Readable, query: Song, count: int) -> list[Neighbour]:
    close = pairs.nearest(transaction, found.publication.name, query.id, count)
    identities = [(content or "", song.key) for song, content, _ in close]
    salts = ranking.salts([(songs.content(transaction, query.id) or "", query.key), *identities])
    order = ranking.order(np.array([distance for *_, distance in close]), salts[0], salts[1:])
    return [Neighbour(close[index][0], close[index][2]) for index in order[:count]]


def _from_tiles(transaction: Transaction, found: Readable, query: Song, count: int) -> list[Neighbour]:
    cover = Cover.of(transaction, found.publication.source, found.result)
    own = cover.ids.searchsorted(query.id)
    (distances,) = Matrix(transaction, found.result.fingerprint).between(cover.tokens[[own]], cover.tokens)
    distances[own] = np.inf
    order = ranking.nearest(distances, count, cover.salts[own], cover.salts)
    ids = cover.ids[order].tolist()
    by_id = {song.id: song for song in songs.songs_with(transaction, "id", ids)}
    return [
        Neighbour(by_id[id], distance) for id, distance in zip(ids, distances[order].tolist(), strict=True)
    ]
