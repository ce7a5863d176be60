"""Songs and their files."""

import dataclasses
import json
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from mcm.song import Song
from mcm.store import folding
from mcm.store.base import Transaction
from mcm.store.schema import (
    annotations,
    failures,
    listening_answers,
    listening_pairs,
    query_scores,
    song_sets,
    songs,
)

SONG_COLUMNS = [songs.c[field.name] for field in dataclasses.fields(Song)]
TAGS = ("title", "artist", "album", "genre", "year", "album_artist")
Signature = Sequence[Any]  # a song's id, key, signature, and whether it is missing
_BATCH = 5000  # values in one IN list


class File(NamedTuple):
    """What is known of a song's file. `path` is as the operating system takes it."""

    id: int
    key: str
    path: str
    missing: bool
    signature: str | None
    content: str | None
    duration: float | None
    tags: str | None


def all_songs(transaction: Transaction) -> list[Song]:
    return [Song(*row) for row in transaction.execute(sa.select(*SONG_COLUMNS).order_by(songs.c.id))]


def songs_with(transaction: Transaction, column: str, values: Iterable[object]) -> list[Song]:
    """The songs whose column is one of these values, by id within each batch."""
    return [
        Song(*row)
        for batch in batches(values)
        for row in transaction.execute(
            sa.select(*SONG_COLUMNS).where(songs.c[column].in_(batch)).order_by(songs.c.id)
        )
    ]


def batches(values: Iterable[Any]) -> list[list[Any]]:
    values = list(values)
    return [values[start : start + _BATCH] for start in range(0, len(values), _BATCH)]


def count(transaction: Transaction) -> int:
    return int(transaction.scalar(sa.select(sa.func.count()).select_from(songs)))


def has_albums(transaction: Transaction) -> bool:
    return bool(transaction.scalar(sa.select(sa.exists().where(songs.c.album.is_not(None)))))


def keys(transaction: Transaction) -> set[str]:
    return set(transaction.execute(sa.select(songs.c.key)).scalars())


def duplicates(transaction: Transaction) -> list[list[str]]:
    """The keys of the songs that hold the same recording, in groups."""
    playable = sa.and_(~songs.c.missing, songs.c.duration > 0)
    shared = sa.select(songs.c.content).where(playable).group_by(songs.c.content).having(sa.func.count() > 1)
    groups: dict[str, list[str]] = {}
    query = sa.select(songs.c.content, songs.c.key).where(playable, songs.c.content.in_(shared))
    for content, key in transaction.execute(query.order_by(songs.c.id)):
        groups.setdefault(content, []).append(key)
    return list(groups.values())


def files(transaction: Transaction, ids: Collection[int] | None = None) -> list[File]:
    """Of these songs, or of all."""
    if ids is not None and not ids:
        return []
    query = sa.select(songs.c.raw_path, *(songs.c[name] for name in File._fields)).where(
        songs.c.path.is_not(None), sa.true() if ids is None else transaction.store.among(songs.c.id, ids)
    )
    return [
        File(id, key, os.fsdecode(raw) if raw else path, *rest)
        for raw, id, key, path, *rest in transaction.execute(query.order_by(songs.c.id))
    ]


def add(transaction: Transaction, new: Iterable[tuple[File, Mapping[str, Any]]]) -> None:
    """Add songs, each given as a file (whose id is ignored) and its tags."""
    rows = [
        {"key": file.key, **_file_columns(file, tags), **{name: tags.get(name) for name in TAGS}}
        for file, tags in new
    ]
    transaction.execute_each(songs.insert(), rows)
    folding.catch_up(transaction)


def add_keys(transaction: Transaction, keys: list[str]) -> dict[str, int]:
    """Add songs that have no audio. Returns their ids."""
    transaction.execute_each(songs.insert(), [{"key": key, "missing": False} for key in keys])
    folding.catch_up(transaction)
    return {song.key: song.id for song in songs_with(transaction, "key", keys)}


def update(transaction: Transaction, changed: Iterable[tuple[File, Mapping[str, Any]]]) -> None:
    """Record files as they are now, with their tags. A value that a user changed is left alone."""
    # In SQL, so that an edit made a moment ago is seen too.
    merged = {
        name: sa.case(
            (
                songs.c[name].is_not_distinct_from(sa.bindparam(f"old_{name}", type_=songs.c[name].type)),
                sa.bindparam(f"new_{name}", type_=songs.c[name].type),
            ),
            else_=songs.c[name],
        )
        for name in TAGS
    }
    rows = []
    for file, tags in changed:
        old = json.loads(file.tags or "{}")
        new = tags or old  # a file that cannot be read has not lost its tags
        versions = {
            f"{age}_{name}": each.get(name) for age, each in [("old", old), ("new", new)] for name in TAGS
        }
        rows.append({"song": file.id, **_file_columns(file, new), **versions})
    transaction.execute_each(songs.update().where(songs.c.id == sa.bindparam("song")).values(merged), rows)
    folding.catch_up(transaction)


def mark(transaction: Transaction, files: list[File], missing: bool) -> None:
    """Mark files as missing or back, unless their songs have been found elsewhere meanwhile."""
    same = sa.and_(songs.c.id == sa.bindparam("song"), songs.c.path == sa.bindparam("place"))
    rows = [{"song": file.id, "place": printable(file.path)} for file in files]
    transaction.execute_each(songs.update().where(same).values(missing=missing), rows)


def printable(path: str) -> str:
    """A path as text that a database can hold: bytes that are not UTF-8 are written like \\xe9."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _path_columns(path: str) -> dict[str, Any]:
    return {"path": (shown := printable(path)), "raw_path": None if shown == path else os.fsencode(path)}


def _file_columns(file: File, tags: Mapping[str, Any]) -> dict[str, Any]:
    return {
        **_path_columns(file.path),
        "missing": False,
        "signature": file.signature,
        "content": file.content,
        "duration": file.duration,
        "tags": json.dumps(tags),
    }


def remove(transaction: Transaction, ids: Collection[int]) -> None:
    transaction.execute(songs.delete().where(transaction.store.among(songs.c.id, ids)))


def remove_orphans(transaction: Transaction) -> None:
    """Delete what is left of songs that are gone."""
    for table in (annotations, song_sets, query_scores, failures):
        transaction.execute(table.delete().where(~sa.exists().where(songs.c.id == table.c.song_id)))
    for table in (listening_pairs, listening_answers):
        for song in (table.c.seed_id, table.c.candidate_id):
            transaction.execute(table.delete().where(~sa.exists().where(songs.c.id == song)))


def move(transaction: Transaction, paths: Mapping[int, str]) -> None:
    rows = [{"song": id, **_path_columns(path)} for id, path in paths.items()]
    transaction.execute_each(songs.update().where(songs.c.id == sa.bindparam("song")), rows)
    folding.catch_up(transaction)


def read_again(transaction: Transaction, ids: Collection[int]) -> None:
    """Make the next scan or compute take these files for changed."""
    transaction.execute(songs.update().where(transaction.store.among(songs.c.id, ids)).values(signature=None))


def signatures(transaction: Transaction) -> dict[str, Signature]:
    """By path: the little that a rescan needs of a file that has not changed."""
    query = "SELECT path, raw_path, id, key, signature, missing FROM songs WHERE path IS NOT NULL"
    rows = transaction.sql(query).cursor.fetchall()
    return {os.fsdecode(row[1]) if row[1] else row[0]: row[2:] for row in rows}


def content(transaction: Transaction, id: int) -> str | None:
    return transaction.execute(sa.select(songs.c.content).where(songs.c.id == id)).scalar()
