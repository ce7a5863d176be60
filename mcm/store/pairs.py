"""The pair tables behind the views sim_<name>."""

from collections.abc import Collection, Iterable

import sqlalchemy as sa

from mcm.store.base import Transaction, Triples
from mcm.store.schema import results, songs
from mcm.store.songs import batches


def table_name(pairs_id: int) -> str:
    return f"mcm_pairs_{int(pairs_id)}"


def table_of(name: str) -> sa.TableClause:
    return sa.table(name, sa.column("song_a"), sa.column("song_b"), sa.column("distance"))


def create(transaction: Transaction, result_id: int, bands: Iterable[Triples]) -> None:
    """Give a result a new table, from rows in key order."""
    transaction.store.create_pairs(transaction, table_name(result_id), bands)
    transaction.execute(results.update().where(results.c.id == result_id).values(pairs_id=result_id))


def update(
    transaction: Transaction, pairs_id: int, removed: Collection[int], added: Iterable[Triples]
) -> None:
    """Delete the rows of some songs, then add rows."""
    table = table_of(table_name(pairs_id))
    for batch in batches(removed):
        transaction.execute(table.delete().where(table.c.song_a.in_(batch)))
    for batch in batches(removed):
        # Every song_a that is left exists, and naming them lets the key be used.
        remaining = table.c.song_a.in_(sa.select(songs.c.id))
        transaction.execute(table.delete().where(remaining, table.c.song_b.in_(batch)))
    for band in added:
        transaction.store.insert_triples(transaction, table.name, band)


def drop(transaction: Transaction, pairs_id: int) -> None:
    transaction.sql(f"DROP TABLE IF EXISTS {table_name(pairs_id)}")
