"""The rows of `fields` and `similarities`, exactly as they were written."""

from typing import NamedTuple

import sqlalchemy as sa

from mcm.store.base import Transaction
from mcm.store.schema import fields, named_rows, similarities

_ORDER = (named_rows.c.id < 0, sa.func.abs(named_rows.c.id))


class Row(NamedTuple):
    """One of `similarities` has a negative id, and its operation as `executable`."""

    id: int
    name: str
    executable: str | None
    distance: str | None
    arguments: str | None
    keep: str | None
    definition: str  # the columns that say what it means, as one text to compare
    publication_id: int | None
    sweep: str | None
    inputs: str | None
    song_set: str | None
    answers: str | None = None  # the state of the listening test that it is made from

    @property
    def is_derived(self) -> bool:
        """Or imported."""
        return self.id < 0

    @property
    def has_distances(self) -> bool:
        return self.is_derived or bool((self.distance or "").strip())

    @classmethod
    def unwritten(cls, name: str) -> "Row":
        """Stands for a row that is only planned."""
        return cls(0, name, None, None, None, None, "", None, None, None, None)


def all_rows(transaction: Transaction) -> list[Row]:
    return [Row(*row) for row in transaction.execute(named_rows.select().order_by(*_ORDER))]


def row_with(transaction: Transaction, column: str, value: object) -> Row | None:
    row = transaction.execute(named_rows.select().where(named_rows.c[column] == value)).first()
    return Row(*row) if row else None


def names(transaction: Transaction) -> list[str]:
    return list(transaction.execute(sa.select(named_rows.c.name).order_by(*_ORDER)).scalars())


def insert(transaction: Transaction, **columns: str | None) -> int:
    if "operation" in columns:
        return -transaction.insert(similarities, **columns)
    return transaction.insert(fields, **columns)


def update(transaction: Transaction, id: int, **columns: str | None) -> None:
    table = similarities if id < 0 else fields
    transaction.execute(table.update().where(table.c.id == abs(id)).values(columns))


def delete(transaction: Transaction, id: int) -> None:
    table = similarities if id < 0 else fields
    transaction.execute(table.delete().where(table.c.id == abs(id)))
