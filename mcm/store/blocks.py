"""Checkpointed arrays with a row for each of some tokens, such as the vectors of a cheap distance."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from mcm.store.base import Transaction
from mcm.store.schema import blocks
from mcm.store.tiles import tokens as read_tokens
from mcm.values import Array, from_blob, to_stored


class Outline(NamedTuple):
    id: int
    tokens: Array
    width: int


def save(transaction: Transaction, measure: str, tokens: Array, rows: Array) -> None:
    row = {"measure": measure, "tokens": tokens.astype("<i8").tobytes(), "data": to_stored(rows)}
    transaction.execute(blocks.insert(), {**row, "width": rows.shape[1]})


def outlines(transaction: Transaction, measure: str) -> list[Outline]:
    query = sa.select(blocks.c.id, blocks.c.tokens, blocks.c.width).where(blocks.c.measure == measure)
    rows = transaction.execute(query.order_by(blocks.c.id))
    return [Outline(id, read_tokens(tokens), width) for id, tokens, width in rows]


def load(transaction: Transaction, outline: Outline) -> Array:
    data = transaction.blob(sa.select(blocks.c.data).where(blocks.c.id == outline.id))
    return np.asarray(from_blob(data or b""))


def each(transaction: Transaction, measure: str) -> Iterator[tuple[Array, Array]]:
    """The tokens and rows of every block."""
    return ((outline.tokens, load(transaction, outline)) for outline in outlines(transaction, measure))


def measures(transaction: Transaction) -> set[str]:
    return set(transaction.execute(sa.select(blocks.c.measure).distinct()).scalars())


def remove(transaction: Transaction, ids: Collection[int]) -> None:
    transaction.execute(blocks.delete().where(transaction.store.among(blocks.c.id, ids)))
