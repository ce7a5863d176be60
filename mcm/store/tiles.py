"""Checkpointed distances. A tile names its own recordings by token, so tiles of any shape can be combined."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from mcm.outcomes import Tile
from mcm.store.base import Transaction
from mcm.store.schema import tiles
from mcm.values import Array


class Outline(NamedTuple):
    """A stored tile without its distances. `rows` and `columns` are tokens, as `tokens` reads them."""

    id: int
    rows: bytes
    columns: bytes
    seconds: float


def tokens(side: bytes) -> Array:
    return np.frombuffer(side, "<i8")


def save(transaction: Transaction, measure: str, tile: Tile) -> None:
    row = {
        "measure": measure,
        "seconds": tile.seconds,
        "row_tokens": tile.rows.astype("<i8").tobytes(),
        "column_tokens": tile.columns.astype("<i8").tobytes(),
        "forward": tile.forward.astype("<f4").tobytes(),
        "backward": None if tile.backward is None else tile.backward.astype("<f4").tobytes(),
    }
    transaction.execute(tiles.insert(), row)


def outlines(transaction: Transaction, measure: str) -> list[Outline]:
    query = sa.select(tiles.c.id, tiles.c.row_tokens, tiles.c.column_tokens, tiles.c.seconds)
    return [
        Outline(*row)
        for row in transaction.execute(query.where(tiles.c.measure == measure).order_by(tiles.c.id))
    ]


def load(transaction: Transaction, outline: Outline) -> tuple[Array, Array]:
    """A tile's forward and backward distances."""
    query = sa.select(tiles.c.forward, tiles.c.backward).where(tiles.c.id == outline.id)
    forward, backward = transaction.execute(query).one()
    shape = len(tokens(outline.rows)), len(tokens(outline.columns))
    there = np.frombuffer(forward, "<f4").reshape(shape)
    return there, np.frombuffer(backward, "<f4").reshape(shape) if backward else there


def measures(transaction: Transaction) -> set[str]:
    return set(transaction.execute(sa.select(tiles.c.measure).distinct()).scalars())


def remove(transaction: Transaction, ids: Collection[int]) -> None:
    transaction.execute(tiles.delete().where(transaction.store.among(tiles.c.id, ids)))


def part(transaction: Transaction, outline: Outline, rows: Array, columns: Array) -> Tile:
    """The rows and columns of a tile that these masks keep."""
    whole, where = load(transaction, outline), np.ix_(rows, columns)
    forward, backward = whole[0][where], None if whole[1] is whole[0] else whole[1][where]
    seconds = outline.seconds * forward.size / whole[0].size
    return Tile(tokens(outline.rows)[rows], tokens(outline.columns)[columns], forward, backward, seconds)
