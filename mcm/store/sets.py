"""Named sets of songs. A set exists for as long as it has a song."""

from collections.abc import Collection

import sqlalchemy as sa

from mcm.errors import NotFound, suggest
from mcm.store.base import Transaction
from mcm.store.schema import song_sets, songs

_EXISTS = song_sets.c.song_id == songs.c.id


def sizes(transaction: Transaction) -> dict[str, int]:
    query = sa.select(song_sets.c.name, sa.func.count()).where(_EXISTS).group_by(song_sets.c.name)
    return dict(sorted((name, count) for name, count in transaction.execute(query)))


def require(transaction: Transaction, name: str) -> None:
    query = sa.select(songs.c.id).where(_EXISTS, song_sets.c.name == name).limit(1)
    if not (isinstance(name, str) and name.isprintable() and transaction.execute(query).first()):
        hint = suggest(name, sizes(transaction))
        raise NotFound(f"there is no set {repr(name)[:80]}: {hint} (make one with `mcm set add NAME QUERY`)")


def add(transaction: Transaction, name: str, ids: Collection[int]) -> None:
    rows = [{"name": name, "song_id": id} for id in ids]
    transaction.execute_each(transaction.store.insert_new(song_sets), rows)


def remove(transaction: Transaction, name: str, ids: Collection[int] | None = None) -> None:
    """These songs, or all."""
    chosen = sa.true() if ids is None else transaction.store.among(song_sets.c.song_id, ids)
    transaction.execute(song_sets.delete().where(song_sets.c.name == name, chosen))
