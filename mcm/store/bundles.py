"""Data that is about no single recording: imports, fits, shortlists and strips, as blobs under a digest."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from mcm.store.base import Transaction
from mcm.store.schema import bundles


def save(transaction: Transaction, name: str, parts: Mapping[str, bytes]) -> None:
    rows = [{"name": name, "part": part, "data": data} for part, data in parts.items()]
    transaction.execute_each(transaction.store.insert_new(bundles), rows)


def load(transaction: Transaction, name: str, part: str) -> bytes | None:
    return transaction.blob(sa.select(bundles.c.data).filter_by(name=name, part=part))


def take(transaction: Transaction, name: str, part: str) -> bytes:
    """Load one that is there, and delete it."""
    data = load(transaction, name, part)
    assert data is not None
    transaction.execute(bundles.delete().filter_by(name=name, part=part))
    return data


def parts(transaction: Transaction, name: str) -> set[str]:
    return set(transaction.execute(sa.select(bundles.c.part).filter_by(name=name)).scalars())


def names(transaction: Transaction) -> set[str]:
    return set(transaction.execute(sa.select(bundles.c.name).distinct()).scalars())


def remove(transaction: Transaction, gone: Collection[str]) -> None:
    transaction.execute(bundles.delete().where(transaction.store.among(bundles.c.name, gone)))
