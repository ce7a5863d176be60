"""Distances that came from a file. They are kept in the database as sparse rows, in chunks."""

import functools
import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from mcm.engine.matrices.base import Distances
from mcm.errors import Invalid
from mcm.hashing import DIGITS
from mcm.labels import artists
from mcm.store import bundles, snapshots
from mcm.store.base import Transaction
from mcm.store.schema import SONGS
from mcm.values import Array, from_blob, to_blob

_CHUNK = 1 << 20  # pairs
_HELD = 4  # chunks in memory
_HEAD = "head"


def pack(
    nodes: Sequence[int | str], rows: Array, columns: Array, distances: Array, **facts: Any
) -> tuple[str, dict[str, bytes]]:
    """A digest and the blobs for pairs in row order. `nodes` are songs' ids, or artists' labels."""
    bounds = rows.searchsorted(np.arange(len(nodes) + 1))
    blobs = {
        str(start // _CHUNK): to_blob(
            [columns[start : start + _CHUNK].astype("<i4"), distances[start : start + _CHUNK].astype("<f4")]
        )
        for start in range(0, len(rows), _CHUNK)
    }
    blobs[_HEAD] = to_blob({"nodes": list(nodes), "bounds": bounds.astype("<i8"), **facts})
    whole = hashlib.sha256()
    for blob in blobs.values():
        whole.update(blob)
    return whole.hexdigest()[:DIGITS], blobs


class Imported(Distances):
    """`source` says whether its nodes are songs or artists."""

    def __init__(self, transaction: Transaction, data: str) -> None:
        self._transaction, self._data = transaction, data
        head, self._chunk = self._load(_HEAD), functools.lru_cache(_HELD)(self._load)
        self.source, self.top, self._bounds = head["source"], head["top"], head["bounds"]
        self.is_relevance, self.is_graded, self.is_open = head["relevance"], head["graded"], head["open"]
        self._otherwise = np.inf if head["otherwise"] is None else head["otherwise"]
        self.snapshot = snapshots.take(transaction, self.source)
        places = {node: place for place, node in enumerate(head["nodes"])}
        self._node: dict[int, int] = {}
        for member in self.snapshot.members:
            names: Sequence[object] = [member.id] if self.source == SONGS else artists(member.input)
            if found := [places[name] for name in names if name in places]:
                self._node[member.id] = found[0]
        super().__init__([member for member in self.snapshot.members if member.id in self._node])
        self.tokens = self._nodes(self.ids)

    @property
    def queries(self) -> Array:
        return (
            self.ids
            if self._otherwise < np.inf
            else self.ids[np.diff(self._bounds)[self._nodes(self.ids)] > 0]
        )

    def between(self, rows: Array, columns: Array) -> Array:
        """Songs outside it are allowed, and unknown."""
        sources, targets = self._nodes(rows), self._nodes(columns)
        found = np.full((len(rows), len(columns)), np.inf, np.float32)
        for row in np.argsort(sources)[np.count_nonzero(sources < 0) :].tolist():
            by_node = np.full(len(self._bounds), self._otherwise, np.float32)  # the last stands for no node
            start, stop = self._bounds[sources[row] : sources[row] + 2].tolist()
            for number in range(start // _CHUNK, (stop - 1) // _CHUNK + 1) if stop > start else ():
                part = slice(max(0, start - number * _CHUNK), stop - number * _CHUNK)
                known, distances = self._chunk(str(number))
                by_node[known[part]] = distances[part]
            by_node[sources[row]], by_node[-1] = 0, np.inf
            found[row] = by_node[targets]
        return found

    def _nodes(self, ids: Array) -> Array:
        return np.array([self._node.get(id, -1) for id in ids.tolist()], np.intp)

    def _load(self, part: str) -> Any:
        if not (stored := bundles.load(self._transaction, self._data, part)):
            raise Invalid("its data is not in this database; import the file with `mcm import`")
        return from_blob(stored)
