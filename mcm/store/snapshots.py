"""Snapshots: every song's input to a result, kept so that any later change is noticed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from mcm.hashing import digest
from mcm.store.base import Transaction
from mcm.store.schema import drift, inputs, members, snapshots, songs, sources


class Member(NamedTuple):
    """A song and its input: a content hash or an editorial value, and empty if it has none."""

    id: int
    input: str
    content: str | None
    key: str


@dataclass(frozen=True)
class Snapshot:
    source: str
    stamp: str
    members: list[Member]

    @cached_property
    def digest(self) -> str:
        return digest(self.source, [member[:2] for member in self.members])


class Drift(NamedTuple):
    """How many songs were changed or removed, and how many added, since a snapshot."""

    changed: int
    added: int


def take(transaction: Transaction, source: str) -> Snapshot:
    stamp = transaction.scalar(sa.select(sources.c.stamp).where(sources.c.source == source))
    return Snapshot(source, stamp, _members(transaction, inputs, inputs.c.source == source))


def saved_members(transaction: Transaction, snapshot_id: int) -> list[Member]:
    """The members of a snapshot whose songs still exist."""
    return _members(transaction, members, members.c.snapshot_id == snapshot_id)


def saved_inputs(transaction: Transaction, snapshot_id: int) -> dict[int, str]:
    query = sa.select(members.c.song_id, members.c.input).where(members.c.snapshot_id == snapshot_id)
    return {row.song_id: row.input for row in transaction.execute(query)}


def saved_input(transaction: Transaction, snapshot_id: int, song_id: int) -> str | None:
    query = sa.select(members.c.input).where(
        members.c.snapshot_id == snapshot_id, members.c.song_id == song_id
    )
    return transaction.execute(query).scalar()


def _members(
    transaction: Transaction, table: sa.TableClause, condition: sa.ColumnElement[bool]
) -> list[Member]:
    query = sa.select(songs.c.id, table.c.input, songs.c.content, songs.c.key)
    query = query.join_from(table, songs, songs.c.id == table.c.song_id).where(condition).order_by(songs.c.id)
    return [Member(*row) for row in transaction.execute(query)]


def find(transaction: Transaction, snapshot: Snapshot) -> tuple[int | None, str | None]:
    """The id and stamp under which an equal snapshot is saved."""
    query = sa.select(snapshots.c.id, snapshots.c.stamp).where(snapshots.c.digest == snapshot.digest)
    row = transaction.execute(query).first()
    return (row.id, row.stamp) if row else (None, None)


def save(transaction: Transaction, snapshot: Snapshot) -> int:
    id, stamp = find(transaction, snapshot)
    if id is None:
        id = transaction.insert(
            snapshots, digest=snapshot.digest, source=snapshot.source, stamp=snapshot.stamp
        )
        rows = [
            {"snapshot_id": id, "song_id": member.id, "input": member.input} for member in snapshot.members
        ]
        transaction.execute_each(members.insert(), rows)
    elif stamp != snapshot.stamp:
        transaction.execute(snapshots.update().where(snapshots.c.id == id).values(stamp=snapshot.stamp))
    return id


def drifts(transaction: Transaction, snapshot_ids: Iterable[int]) -> dict[int, Drift]:
    query = drift.select().where(drift.c.snapshot_id.in_(set(snapshot_ids)))
    return {id: Drift(changed, added) for id, changed, added in transaction.execute(query)}
