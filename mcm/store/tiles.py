"""Checkpointed distances. A tile names its own recordings by token, so tiles of any shape can be combined."""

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
    there, back = (np.frombuffer(blob, "<f4").reshape(shape) for blob in (forward, backward or forward))
    return there, back
