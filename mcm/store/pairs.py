"""The pair tables behind the views sim_<name>."""

from collections.abc import Collection, Iterable

import numpy as np
import sqlalchemy as sa

from mcm.store import blocks
from mcm.store.base import Transaction, Triples
from mcm.store.schema import results, songs
from mcm.store.songs import batches
from mcm.values import Array


def table_name(pairs_id: int) -> str:
    return f"mcm_pairs_{int(pairs_id)}"


def table_of(name: str) -> sa.TableClause:
    return sa.table(name, sa.column("song_a"), sa.column("song_b"), sa.column("distance"))


def create(transaction: Transaction, result_id: int, bands: Iterable[Triples]) -> None:
    """Give a result a new table, from rows in key order."""
    transaction.store.create_pairs(transaction, table_name(result_id), bands)
    take_over(transaction, result_id, result_id)


def take_over(transaction: Transaction, result_id: int, pairs_id: int) -> None:
    transaction.execute(results.update().where(results.c.id == result_id).values(pairs_id=pairs_id))


def update(
    transaction: Transaction, pairs_id: int, removed: Collection[int], added: Iterable[Triples]
) -> None:
    """Delete the rows of some songs, then add rows."""
    table = table_of(table_name(pairs_id))
    remove_lists(transaction, pairs_id, removed)
    for batch in batches(removed):
        # Every song_a that is left exists, and naming them lets the key be used.
        remaining = table.c.song_a.in_(sa.select(songs.c.id))
        transaction.execute(table.delete().where(remaining, table.c.song_b.in_(batch)))
    for band in added:
        transaction.store.insert_triples(transaction, table.name, band)


def remove_songs(transaction: Transaction, pairs_id: int, ids: Collection[int]) -> None:
    """From a table that is out of date. Without its reach, no update takes its short lists for whole."""
    update(transaction, pairs_id, ids, [])
    _forget_reach(transaction, pairs_id)


def remove_lists(transaction: Transaction, pairs_id: int, ids: Collection[int]) -> None:
    table = table_of(table_name(pairs_id))
    for batch in batches(ids):
        transaction.execute(table.delete().where(table.c.song_a.in_(batch)))


def songs_near(transaction: Transaction, pairs_id: int, ids: Collection[int]) -> list[int]:
    """Those that have one of these in their lists."""
    table = table_of(table_name(pairs_id))
    query = sa.select(table.c.song_a).distinct().where(transaction.store.among(table.c.song_b + 0, ids))
    return list(transaction.execute(query).scalars()) if ids else []


def cut_lists(
    transaction: Transaction, pairs_id: int, ids: list[int], count: int
) -> tuple[Array, Array, Array]:
    """Delete what is farther than each song's last neighbour.

    Returns the songs that have that many, the last one's distance, and the songs whose last place is tied.
    """
    name = table_name(pairs_id)
    chosen, parameters = transaction.store.inline_table("ids", dict.fromkeys(ids, ""))
    last = f"SELECT distance FROM {name} WHERE song_a = c.id ORDER BY distance LIMIT 1 OFFSET {count - 1}"
    query = f"""
        WITH cut AS MATERIALIZED (SELECT c.id, ({last}) AS radius FROM ({chosen}) AS c)
        SELECT id, radius, (SELECT count(*) FROM {name} WHERE song_a = id AND distance <= radius)
        FROM cut WHERE radius IS NOT NULL"""
    rows = transaction.execute(sa.text(query), parameters).all()
    farther = sa.text(f"DELETE FROM {name} WHERE song_a = :id AND distance > :radius")
    transaction.execute_each(farther, [{"id": id, "radius": radius} for id, radius, _ in rows])
    found, radii, within = np.array([tuple(row) for row in rows], float).reshape(-1, 3).T
    return found.astype(np.int64), radii, found[within > count].astype(np.int64)


def save_reach(transaction: Transaction, pairs_id: int, ids: Array, radii: Array) -> None:
    """Beside a table of nearest: the distance to each song's last, so that no update has to scan it."""
    _forget_reach(transaction, pairs_id)
    blocks.save(transaction, table_name(pairs_id), ids, radii[:, None])


def load_reach(transaction: Transaction, pairs_id: int) -> tuple[Array, Array] | None:
    return next(((ids, radii[:, 0]) for ids, radii in blocks.each(transaction, table_name(pairs_id))), None)


def _forget_reach(transaction: Transaction, pairs_id: int) -> None:
    blocks.remove(transaction, [each.id for each in blocks.outlines(transaction, table_name(pairs_id))])


def drop(transaction: Transaction, pairs_id: int) -> None:
    transaction.sql(f"DROP TABLE IF EXISTS {table_name(pairs_id)}")
    _forget_reach(transaction, pairs_id)
