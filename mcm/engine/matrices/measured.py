"""Distances between songs, put together from the tiles of their recordings."""

from collections.abc import Callable, Collection, Container
from functools import cached_property
from typing import Any

import numpy as np

from mcm.engine.matrices.base import Distances, Songs, as_slice
from mcm.errors import Error
from mcm.hashing import digest, tokens_of
from mcm.labels import labels
from mcm.store import results, snapshots, tiles
from mcm.store.base import Transaction
from mcm.store.results import Result
from mcm.store.schema import is_editorial
from mcm.store.snapshots import Member
from mcm.store.tiles import Outline
from mcm.values import Array


def has_value(source: str, input: str) -> bool:
    return bool(labels(source, input) if is_editorial(source) else input)


class Cover(Songs):
    """The songs that a result has values for. Songs with the same input share a token."""

    def __init__(self, source: str, members: list[Member], failed: Container[int]) -> None:
        members = [each for each in members if each.input and each.id not in failed]
        if is_editorial(source):
            members = [each for each in members if has_value(source, each.input)]
        super().__init__(members)
        self.tokens = tokens_of(
            [digest(each.input) if is_editorial(source) else each.input for each in members]
        )

    @cached_property
    def _firsts(self) -> tuple[Array, Array]:
        return np.unique(self.tokens, return_index=True)

    @property
    def distinct(self) -> Array:
        """Each token once, in the order of the songs."""
        return self.tokens.take(np.sort(self._firsts[1]))

    def inputs_of(self, tokens: Array) -> list[str]:
        """Their recordings, or their editorial texts."""
        ascending, places = self._firsts
        return [self.members[at].input for at in places[ascending.searchsorted(tokens)].tolist()]

    @classmethod
    def of(
        cls, transaction: Transaction, source: str, result: Result, ids: Collection[int] | None = None
    ) -> "Cover":
        members = snapshots.saved_members(transaction, result.snapshot_id, ids)
        return cls(source, members, results.load_failures(transaction, result.id))


class Measured(Distances):
    def __init__(self, transaction: Transaction, measure: str, cover: Cover) -> None:
        super().__init__(cover.members)
        self.tokens, self._tiles = cover.tokens, Tiles(transaction, measure)

    def between(self, rows: Array, columns: Array) -> Array:
        return self._tiles.between(*(self.tokens[self.ids.searchsorted(ids)] for ids in (rows, columns)))


class Tiles:
    """A measure's stored distances."""

    def __init__(self, transaction: Transaction, measure: str) -> None:
        self._transaction = transaction
        self._outlines = tiles.outlines(transaction, measure)

    def between(self, rows: Array, columns: Array) -> Array:
        """Float32 distances between tokens, which may repeat."""
        (distinct_rows, row_at), (distinct_columns, column_at) = _distinct(rows), _distinct(columns)
        found = np.full((len(distinct_rows), len(distinct_columns)), np.nan, np.float32)
        fill(
            found,
            distinct_rows,
            distinct_columns,
            self._outlines,
            lambda tile: tiles.load(self._transaction, tile),
        )
        if found.size and np.isnan(found.min()):
            raise Error("stored distances are missing: the table mcm_tiles was changed by hand")
        return np.ascontiguousarray(found[row_at][:, column_at])


def fill(
    target: Array,
    rows: Array,
    columns: Array,
    outlines: list[Outline],
    load: Callable[[Outline], Any] | None = None,
) -> None:
    """Copy in what the tiles hold for these distinct tokens. Without `load`, mark what they cover."""
    in_rows, in_columns = _Places(rows), _Places(columns)
    for outline in outlines:
        forward = in_rows[outline.rows], in_columns[outline.columns]
        backward = (
            (in_rows[outline.columns], in_columns[outline.rows])
            if outline.rows != outline.columns
            else (None,)
        )
        if all(forward) or all(backward):
            there, back = load(outline) if load else (None, None)
            if all(forward):
                _copy(there, target, *forward)
            if all(backward):
                _copy(None if back is None else back.T, target, *backward)


def _copy(source: Array | None, target: Array, *places: Any) -> None:
    (row_from, row_to), (column_from, column_to) = places
    where = (row_to, column_to) if slice in (type(row_to), type(column_to)) else np.ix_(row_to, column_to)
    target[where] = True if source is None else source[row_from][:, column_from]


class _Places(dict[bytes, Any]):
    """For a tile's side: which of its tokens are among ours and where they go, or None if none is."""

    def __init__(self, tokens: Array) -> None:
        self._order = np.argsort(tokens)
        self._sorted = tokens[self._order]

    def __missing__(self, side: bytes) -> Any:
        tokens = tiles.tokens(side)
        at = self._sorted.searchsorted(tokens)
        found = np.flatnonzero(at < len(self._sorted))
        found = found[self._sorted[at[found]] == tokens[found]]
        self[side] = (as_slice(found), as_slice(self._order[at[found]])) if len(found) else None
        return self[side]


def _distinct(tokens: Array) -> tuple[Array, Array | slice]:
    distinct, at = np.unique(tokens, return_inverse=True)
    return (tokens, slice(None)) if len(distinct) == len(tokens) else (distinct, at)
