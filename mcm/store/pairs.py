"""The pair tables behind the views sim_<name>."""

from collections.abc import Iterable

import sqlalchemy as sa

from mcm.song import Song
from mcm.store.base import Transaction, Triples
from mcm.store.schema import results, songs
from mcm.store.songs import SONG_COLUMNS, batches


def table_name(pairs_id: int) -> str:
    return f"mcm_pairs_{int(pairs_id)}"


def _table(name: str) -> sa.TableClause:
    return sa.table(name, sa.column("song_a"), sa.column("song_b"), sa.column("distance"))


def create(transaction: Transaction, result_id: int, bands: Iterable[Triples]) -> None:
    """Give a result a new table, from rows in key order."""
    transaction.store.create_pairs(transaction, table_name(result_id), bands)
    transaction.execute(results.update().where(results.c.id == result_id).values(pairs_id=result_id))


def update(transaction: Transaction, pairs_id: int, removed: Iterable[int], added: Iterable[Triples]) -> None:
    """Delete the rows of some songs, then add rows."""
    table = _table(table_name(pairs_id))
    for batch in batches(removed):
        transaction.execute(table.delete().where(table.c.song_a.in_(batch)))
        # Every song_a that is left exists, and naming them lets the key be used.
        remaining = table.c.song_a.in_(sa.select(songs.c.id))
        transaction.execute(table.delete().where(remaining, table.c.song_b.in_(batch)))
    for band in added:
        transaction.store.insert_triples(transaction, table.name, band)


def drop(transaction: Transaction, pairs_id: int) -> None:
    transaction.sql(f"DROP TABLE IF EXISTS {table_name(pairs_id)}")


def nearest(
    transaction: Transaction, name: str, song_id: int, count: int
) -> list[tuple[Song, str | None, float]]:
    """A song's nearest, with all that tie for the last place, as (song, content, distance) in no order."""
    # Through the view: it is what readers are granted, and it is never dropped under them.
    view = _table(f"sim_{name}")
    own = sa.select(view.c.song_b, view.c.distance).where(view.c.song_a == song_id)
    closest = own.order_by(view.c.distance).limit(count).subquery()
    near = own.where(
        view.c.distance <= sa.select(sa.func.max(closest.c.distance)).scalar_subquery()
    ).subquery()
    query = sa.select(songs.c.content, near.c.distance, *SONG_COLUMNS).join_from(
        near, songs, songs.c.id == near.c.song_b
    )
    return [(Song(*song), content, distance) for content, distance, *song in transaction.execute(query)]
