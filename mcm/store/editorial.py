"""Editorial values: the last columns of `songs`, and any others in `annotations`."""

from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

from mcm.labels import COLUMNS, searchable
from mcm.store import folding
from mcm.store.base import Transaction
from mcm.store.schema import annotations, songs

Value = str | int | float


def load(
    transaction: Transaction, column: str, numeric: bool, ids: Collection[int] | None = None
) -> dict[int, Any]:
    """By song, for those that have one."""
    value = songs.c[column] if column in COLUMNS else annotations.c["number" if numeric else "value"]
    query = sa.select(songs.c.id, value).where(value.is_not(None)).order_by(songs.c.id)
    if column not in COLUMNS:
        query = query.where(annotations.c.name == column, annotations.c.song_id == songs.c.id)
    if ids is not None:
        query = query.where(transaction.store.among(songs.c.id, ids))
    return {id: plain(value) for id, value in transaction.plain_rows(query)}


def plain(value: Any) -> Any:
    """A whole number as an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def save(transaction: Transaction, column: str, values: Mapping[int, Value | None]) -> None:
    """None removes a value."""
    if column in COLUMNS:
        rows: list[dict[str, Any]] = [{"song": id, column: value} for id, value in values.items()]
        transaction.execute_each(songs.update().where(songs.c.id == sa.bindparam("song")), rows)
        folding.catch_up(transaction)
        return
    theirs = transaction.store.among(annotations.c.song_id, values)
    transaction.execute(annotations.delete().where(annotations.c.name == column, theirs))
    rows = [
        {"name": column, "song_id": id, "value": str(value), "folded": searchable(column, str(value))}
        for id, value in values.items()
        if value is not None
    ]
    transaction.execute_each(annotations.insert(), rows)


def columns(transaction: Transaction) -> set[str]:
    """The names in `annotations`."""
    return set(transaction.execute(sa.select(annotations.c.name).distinct()).scalars())


def remove(transaction: Transaction, names: Collection[str]) -> None:
    transaction.execute(annotations.delete().where(annotations.c.name.in_(names)))
