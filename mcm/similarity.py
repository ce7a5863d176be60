"""A song-by-song distance matrix."""

import os
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mcm.computable import Computable, Named, input_of, name_of
from mcm.engine import rows, status
from mcm.engine.classes import classes_of
from mcm.engine.definition import ALL
from mcm.engine.derivation import parse_inputs
from mcm.engine.evaluation import lists
from mcm.engine.evaluation.scope import Scope
from mcm.engine.evaluation.scoring import Panel, evaluate
from mcm.engine.evaluation.truth import truth_of
from mcm.engine.exporting import Written, export
from mcm.engine.importing import Between
from mcm.engine.lineage import find_row
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.loading import distances_of
from mcm.engine.status import Readable, mention_waiting
from mcm.errors import Invalid, NotComputed
from mcm.evaluation import Evaluation
from mcm.lookup import SongLike, find_song
from mcm.metrics import ranking
from mcm.plots import Place, save
from mcm.song import Song
from mcm.store import pairs, songs
from mcm.store.base import Transaction
from mcm.values import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from mcm.analysis.classification import Classification
    from mcm.analysis.hubs import Hubs

_DRAWN = 1500  # songs in a picture of the matrix


class Neighbour(NamedTuple):
    song: Song
    distance: float


class Similarity(Computable):
    """Distances between songs; smaller is closer. Reads raise `mcm.Stale` rather than be out of date."""

    @property
    def inputs(self) -> list[str]:
        """The names of those that it is derived from."""
        return parse_inputs(self._row.inputs)

    @property
    def songs(self) -> list[Song]:
        """The songs that it covers, by id."""
        with self._store.read() as transaction:
            return songs.songs_with(
                transaction, "id", distances_of(transaction, self._readable(transaction)).ids.tolist()
            )

    def matrix(self) -> Array:
        """All distances as an n x n float32 array, in the order of `songs`. An unknown one is NaN."""
        with self._store.read() as transaction:
            distances = distances_of(transaction, mention_waiting(self._readable(transaction)))
            matrix = distances.between(distances.ids, distances.ids)
        matrix[matrix == np.inf] = np.nan
        return matrix

    def distance(self, a: SongLike, b: SongLike) -> float:
        """The distance from one song to another, whether or not the pair table keeps it."""
        with self._store.read() as transaction:
            found, both = self._readable(transaction), [find_song(transaction, song) for song in (a, b)]
            distance = (
                _covering(transaction, found, *both).between(*(np.array([song.id]) for song in both)).item()
            )
        if distance == np.inf:
            raise NotComputed(
                f"{found.row.name} does not know the distance from {both[0].key} to {both[1].key}"
            )
        return float(distance)

    def nearest(self, song: SongLike, k: int = 10) -> list[Neighbour]:
        """The k songs nearest to this one, nearest first."""
        _check_k(k)
        with self._store.read() as transaction:
            found, query = self._readable(transaction), find_song(transaction, song)
            input_of(transaction, found, query)
            mention_waiting(found)
            count, keep = min(int(k), found.result.songs), found.result.keep or ALL
            kept = (
                _from_pair_table(transaction, found, query, count)
                if keep == ALL or count <= int(keep)
                else []
            )
            return kept or _from_distances(transaction, _covering(transaction, found, query), query, count)

    def hubs(self, k: int = 10, *, truth: Named | None = "artist") -> "Hubs":
        """How often each song is among the others' k nearest, and by `truth` wrongly so."""
        from mcm.analysis.hubs import Hubs

        _check_k(k)
        with self._store.read() as transaction:
            found = mention_waiting(self._readable(transaction))
            judge = None if truth is None else truth_of(transaction, find_row(transaction, name_of(truth)))
            counted = lists.occurrences(transaction, distances_of(transaction, found), judge, k)
            covered = songs.songs_with(transaction, "id", counted.ids.tolist())

        def again(kept: list[Song] | None) -> Evaluation:
            if judge is None:
                raise Invalid("an evaluation needs a ground truth; name one")
            with self._store.read() as transaction:
                scope = Scope.of(transaction, queries=kept, candidates=kept)
            return Evaluation(
                self._store, evaluate(self._store, [self._row], judge.row, scope, twins=True)[0]
            )

        return Hubs.of(found.row.name, k, covered, counted, again)

    def classify(self, truth: Named = "genre", k: int = 1, **scope: Any) -> "Classification":
        """Give each song the commonest label of its k nearest. The scope is as for `Database.evaluate`."""
        from mcm.analysis.classification import Classification

        _check_k(k)
        with self._store.read() as transaction:
            panel = Panel(
                transaction, [rows.existing(transaction, self._id)], find_row(transaction, name_of(truth))
            )
            within, votes = lists.votes(panel, Scope.of(transaction, **scope), k)
            spelling = classes_of(transaction, panel.truth.row, binned=False).spelling
        return Classification.of(
            votes, spelling, f"{name_of(truth)} by the {k} nearest in {self.name}, {within}"
        )

    def draw(self, path: Place = None, *, by: Named = "artist") -> "Figure":
        """The matrix in the order of a Field's classes. Of a large one, evenly spaced songs."""
        from mcm.plots import neighbours

        with self._store.read() as transaction:
            distances = truth_of(transaction, rows.existing(transaction, self._id)).distances
            classes = classes_of(transaction, find_row(transaction, name_of(by)))
            labelled = sorted(
                (own[0], id) for id in distances.ids.tolist() if (own := classes.of_song.get(id))
            )
            if not (shown := labelled[:: 1 + len(labelled) // _DRAWN]):
                raise Invalid(f"none of its songs has a value of {name_of(by)}")
            matrix = distances.between(*[np.array([id for _, id in shown])] * 2)
        names = [classes.spelling.get(label, label) for label, _ in shown]
        return save(neighbours.matrix(matrix, names, f"{self.name}, by {name_of(by)}"), path)

    def export(
        self,
        path: str | os.PathLike[str],
        format: Written | None = None,
        *,
        k: int | None = None,
        between: Between = "songs",
    ) -> None:
        """Write it by the songs' keys, in the `format` that the extension implies unless one is given."""
        with self._store.read() as transaction:
            export(
                transaction, rows.existing(transaction, self._id), Path(path).expanduser(), format, k, between
            )

    def edit(self, /, *, unset: Iterable[str] = (), **changes: Any) -> None:
        """Change a derived one's `operation`, `inputs`, `keep` or any argument."""
        self._refuse_if_of_field("edit")
        if "inputs" in changes:
            changes["inputs"] = names_of(changes["inputs"])
        rows.edit_derived(self._store, self._id, changes, list(unset))

    def drop(self) -> None:
        """Delete a derived or imported one, with its view and evaluations."""
        self._refuse_if_of_field("drop")
        rows.drop(self._store, self._id)

    def _refuse_if_of_field(self, action: str) -> None:
        if not (row := self._row).is_derived:
            raise Invalid(f"{row.name} is a Field's own Similarity; use `mcm field {action} {row.name}`")

    def _readable(self, transaction: Transaction) -> Readable:
        return status.comparable(transaction, rows.existing(transaction, self._id))


def names_of(inputs: Named | Iterable[Named]) -> list[str]:
    return list(map(name_of, [inputs] if isinstance(inputs, str | Computable) else inputs))


def _check_k(k: object) -> None:
    if not isinstance(k, Integral) or int(k) < 1:
        raise Invalid(f"k must be an integer from 1, not {k!r}")


def _covering(transaction: Transaction, found: Readable, *wanted: Song) -> Distances:
    distances = distances_of(transaction, found)
    for song in wanted:
        input_of(transaction, found, song)
        if song.id not in distances.ids:
            raise NotComputed(f"{found.row.name} does not cover {song.key}")
    return distances


def _from_pair_table(transaction: Transaction, found: Readable, query: Song, count: int) -> list[Neighbour]:
    close = pairs.nearest(transaction, found.publication.name, query.id, count)
    identities = [(content or "", song.key) for song, content, _ in close]
    salts = ranking.salts([(songs.content(transaction, query.id) or "", query.key), *identities])
    order = ranking.order(np.array([distance for *_, distance in close]), salts[0], salts[1:])
    return [Neighbour(close[index][0], close[index][2]) for index in order[:count]]


def _from_distances(
    transaction: Transaction, distances: Distances, query: Song, count: int
) -> list[Neighbour]:
    own = distances.ids.searchsorted(query.id)
    (row,) = distances.between(distances.ids[[own]], distances.ids)
    row[own] = np.inf
    order = ranking.nearest(row, count, distances.salts[own], distances.salts)
    by_id = {song.id: song for song in songs.songs_with(transaction, "id", distances.ids[order].tolist())}
    return [Neighbour(by_id[int(distances.ids[at])], float(row[at])) for at in order]
