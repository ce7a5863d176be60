"""The rows that define Fields, exactly as they were written."""

from typing import NamedTuple

import sqlalchemy as sa

from mcm.store.base import Transaction
from mcm.store.schema import field_rows, fields, similarities


class FieldRow(NamedTuple):
    id: int
    name: str
    executable: str | None
    distance: str | None
    arguments: str | None
    keep: str | None
    definition: str  # the four columns before, as one text to compare
    publication_id: int | None
    sweep: str | None

    @classmethod
    def unwritten(cls, name: str) -> "FieldRow":
        """Stands for a row that is only planned."""
        return cls(0, name, None, None, None, None, "", None, None)


def all_rows(transaction: Transaction) -> list[FieldRow]:
    return [FieldRow(*row) for row in transaction.execute(field_rows.select().order_by(field_rows.c.id))]


def row_with(transaction: Transaction, column: str, value: object) -> FieldRow | None:
    row = transaction.execute(field_rows.select().where(field_rows.c[column] == value)).first()
    return FieldRow(*row) if row else None


def names(transaction: Transaction) -> list[str]:
    return list(transaction.execute(sa.select(field_rows.c.name).order_by(field_rows.c.id)).scalars())


def derived_operations(transaction: Transaction) -> dict[str, str | None]:
    """The rows of `similarities`, which share their names with Fields."""
    query = sa.select(similarities.c.name, similarities.c.operation).order_by(similarities.c.id)
    return {row.name: row.operation for row in transaction.execute(query)}


def insert(transaction: Transaction, **columns: str | None) -> int:
    return transaction.insert(fields, **columns)


def update(transaction: Transaction, id: int, **columns: str | None) -> None:
    transaction.execute(fields.update().where(fields.c.id == id).values(columns))


def delete(transaction: Transaction, id: int) -> None:
    transaction.execute(fields.delete().where(fields.c.id == id))
