"""Text as queries compare it. A change by any client empties it, and mcm's next write fills it in."""

import sqlalchemy as sa

from mcm.labels import searchable
from mcm.store.base import Transaction
from mcm.store.schema import SEARCHED, annotations, folded

_SONGS = (
    f"SELECT s.id, {', '.join(f'CAST(s.{name} AS TEXT)' for name in SEARCHED)} "
    "FROM mcm_folded f CROSS JOIN songs s WHERE s.id = f.song_id AND f.key IS NULL"
)
_ANNOTATIONS = "SELECT name, song_id, CAST(value AS TEXT) FROM annotations WHERE folded IS NULL"


def waiting_songs(transaction: Transaction) -> dict[int, dict[str, str]]:
    """What the empty rows of mcm_folded should hold."""
    return {
        id: dict(zip(SEARCHED, map(searchable, SEARCHED, texts), strict=True))
        for id, *texts in transaction.sql(_SONGS)
    }


def waiting_annotations(transaction: Transaction) -> dict[tuple[str, int], str]:
    return {(name, id): searchable(name, value) for name, id, value in transaction.sql(_ANNOTATIONS)}


def is_behind(transaction: Transaction) -> bool:
    return bool(transaction.sql(f"SELECT EXISTS ({_SONGS}) OR EXISTS ({_ANNOTATIONS})").scalar())


def catch_up(transaction: Transaction) -> None:
    # Locked first: on PostgreSQL, another client's edit could otherwise come between reading and writing.
    for table, mark in [(folded, folded.c.key), (annotations, annotations.c.folded)]:
        transaction.execute(sa.select(table.c.song_id).where(mark.is_(None)).with_for_update()).close()
    rows = [{"song": id, **texts} for id, texts in waiting_songs(transaction).items()]
    transaction.execute_each(folded.update().where(folded.c.song_id == sa.bindparam("song")), rows)
    same = annotations.c.name == sa.bindparam("own"), annotations.c.song_id == sa.bindparam("song")
    rows = [
        {"own": name, "song": id, "folded": text}
        for (name, id), text in waiting_annotations(transaction).items()
    ]
    transaction.execute_each(annotations.update().where(*same), rows)
