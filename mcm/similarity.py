"""A song-by-song distance matrix."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mcm.computable import Computable, Named, name_of
from mcm.engine import room, rows, status
from mcm.engine.classes import classes_of
from mcm.engine.collection.selection import Chosen, search_of
from mcm.engine.compute import TIMEOUT
from mcm.engine.derivation import parse_inputs
from mcm.engine.evaluation import lists
from mcm.engine.evaluation.scope import Scope
from mcm.engine.evaluation.scoring import Panel, evaluate
from mcm.engine.evaluation.truth import truth_of
from mcm.engine.exporting import Written, export
from mcm.engine.importing import Between
from mcm.engine.lineage import find_row
from mcm.engine.matrices.loading import distances_of
from mcm.engine.neighbours import Neighbour, closest, covering, first, in_order
from mcm.engine.outside import Outsider
from mcm.engine.pool import Pool
from mcm.engine.status import Readable, mention_waiting
from mcm.errors import Invalid, NotComputed, check_count
from mcm.evaluation import Evaluation
from mcm.lookup import SongLike, exactly_named, find_song
from mcm.plots import Place, save
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Transaction
from mcm.values import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from mcm.analysis.classification import Classification
    from mcm.analysis.hubs import Hubs

__all__ = ["Neighbour", "Similarity", "names_of"]

_DRAWN = 1500  # songs in a picture of the matrix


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
            room.check_memory(5 * len(distances.ids) ** 2, "read neighbours, or copy a set of the songs")
            matrix = np.empty((len(distances.ids),) * 2, np.float32)
            for start, band in distances.bands(distances.ids, distances.ids):
                matrix[start : start + len(band)] = band
        matrix[matrix == np.inf] = np.nan
        return matrix

    def distance(self, a: SongLike, b: SongLike) -> float:
        """The distance from a song or any audio file to a song, whether or not the pair table keeps it."""
        with self._store.read() as transaction:
            found, target = self._readable(transaction), find_song(transaction, b)
            if path := _file_outside(transaction, a):
                distances = covering(transaction, found, target)
                with Pool(None) as pool:
                    row = Outsider(transaction, path, pool, TIMEOUT).row(found, distances)
                name, distance = path, row[distances.ids.searchsorted(target.id)]
            else:
                distances = covering(transaction, found, source := find_song(transaction, a), target)
                name, distance = (
                    source.key,
                    distances.between(np.array([source.id]), np.array([target.id])).item(),
                )
        if distance == np.inf:
            raise NotComputed(f"{found.row.name} does not know the distance from {name} to {target.key}")
        return float(distance)

    def nearest(self, song: SongLike, k: int = 10, *, among: Chosen = None) -> list[Neighbour]:
        """The k songs nearest to a song or to any audio file, nearest first, `among` those of a query."""
        check_count("k", k)
        with self._store.read() as transaction:
            found, search = mention_waiting(self._readable(transaction)), search_of(transaction, among)
            count = min(int(k), found.result.songs) or 1
            if path := _file_outside(transaction, song):
                distances = distances_of(transaction, found)
                with Pool(None) as pool:
                    row = (outsider := Outsider(transaction, path, pool, TIMEOUT)).row(found, distances)
                close = in_order(transaction, distances, row, outsider.salt, search, count)
            else:
                close = closest(transaction, found, find_song(transaction, song), search, count)
            return first(close, count)

    def hubs(self, k: int = 10, *, truth: Named | None = "artist") -> "Hubs":
        """How often each song is among the others' k nearest, and by `truth` wrongly so."""
        from mcm.analysis.hubs import Hubs

        check_count("k", k)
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

        check_count("k", k)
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


def _file_outside(transaction: Transaction, song: SongLike) -> str | None:
    """The path that it is, if that is a file and no song's."""
    if isinstance(song, str | os.PathLike) and os.path.isfile(path := os.path.expanduser(song)):
        return None if exactly_named(transaction, os.fspath(song)) else os.path.abspath(path)
    return None
