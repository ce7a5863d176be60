"""Snapshots: every song's input to a result, kept so that any later change is noticed."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from mcm.hashing import digest
from mcm.store.base import Condition, Transaction
from mcm.store.schema import (
    SET,
    SONGS,
    VECTORS,
    annotations,
    drift,
    inputs,
    members,
    results,
    snapshots,
    song_sets,
    songs,
    sources,
)

UNSTAMPED = "?"  # equal to no source's, so that every song is looked at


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
    song_set: str | None = None

    @cached_property
    def digest(self) -> str:
        return digest(
            self.source,
            self.song_set,
            [each.id for each in self.members],
            [each.input for each in self.members],
        )

    def only(self, ids: Container[int]) -> "Snapshot":
        """As if the other songs had been added later."""
        kept = [member for member in self.members if member.id in ids]
        return self if len(kept) == len(self.members) else replace(self, stamp=UNSTAMPED, members=kept)


class Drift(NamedTuple):
    """How many songs were changed or removed, and how many added, since a snapshot."""

    changed: int
    added: int


def take(
    transaction: Transaction, source: str, song_set: str | None = None, ids: Collection[int] | None = None
) -> Snapshot:
    """Of all songs, those of a set, or those with these `ids`."""

    def stamp_of(name: str) -> str | None:
        return transaction.execute(sa.select(sources.c.stamp).where(sources.c.source == name)).scalar()

    stamp = stamp_of(source)
    condition = inputs.c.source == (SONGS if stamp is None else source)  # no song has had such a value yet
    if song_set is not None:
        condition &= songs.c.id.in_(sa.select(song_sets.c.song_id).where(song_sets.c.name == song_set))
        stamp = stamp and stamp + (stamp_of(SET + song_set) or "")
    found = _members(transaction, inputs, condition, ids)
    return Snapshot(source, UNSTAMPED if stamp is None or ids is not None else stamp, found, song_set)


def saved_members(
    transaction: Transaction, snapshot_id: int, ids: Collection[int] | None = None
) -> list[Member]:
    """The members of a snapshot whose songs still exist: all, or those with these `ids`."""
    return _members(transaction, members, members.c.snapshot_id == snapshot_id, ids)


def saved_inputs(transaction: Transaction, snapshot_id: int) -> dict[int, str]:
    query = sa.select(members.c.song_id, members.c.input).where(members.c.snapshot_id == snapshot_id)
    return dict(transaction.plain_rows(query))


def saved_input(transaction: Transaction, snapshot_id: int, song_id: int) -> str | None:
    query = sa.select(members.c.input).where(
        members.c.snapshot_id == snapshot_id, members.c.song_id == song_id
    )
    return transaction.execute(query).scalar()


def _members(
    transaction: Transaction, table: sa.TableClause, condition: Condition, ids: Collection[int] | None
) -> list[Member]:
    if ids is not None:
        condition &= transaction.store.among(table.c.song_id, ids)
    query = sa.select(songs.c.id, table.c.input, songs.c.content, songs.c.key)
    query = query.join_from(table, songs, songs.c.id == table.c.song_id).where(condition).order_by(songs.c.id)
    return list(map(Member._make, transaction.plain_rows(query)))


def find(transaction: Transaction, snapshot: Snapshot) -> tuple[int | None, str | None]:
    """The id and stamp under which an equal snapshot is saved."""
    query = sa.select(snapshots.c.id, snapshots.c.stamp).where(snapshots.c.digest == snapshot.digest)
    row = transaction.execute(query).first()
    return (row.id, row.stamp) if row else (None, None)


def save(transaction: Transaction, snapshot: Snapshot) -> int:
    id, stamp = find(transaction, snapshot)
    if id is None:
        new_source = {"source": snapshot.source, "stamp": ""}
        transaction.execute(transaction.store.insert_new(sources), new_source)
        columns = {name: getattr(snapshot, name) for name in ("digest", "source", "song_set", "stamp")}
        id = transaction.insert(snapshots, **columns)
        given, parameters = transaction.store.inline_table(
            "inputs", {each.id: each.input for each in snapshot.members}
        )
        transaction.execute(
            sa.text(f"INSERT INTO {members.name} SELECT {id}, g.* FROM ({given}) AS g"), parameters
        )
    elif stamp != snapshot.stamp:
        transaction.execute(snapshots.update().where(snapshots.c.id == id).values(stamp=snapshot.stamp))
    return id


def stamps(transaction: Transaction) -> list[str]:
    """One of them changes whenever anything about any song does."""
    return sorted(filter(None, transaction.execute(sa.select(sources.c.stamp)).scalars()))


def recordings(transaction: Transaction) -> set[str]:
    """The contents and vectors that songs have now, or had for a result that is still shown."""
    vectors = sa.select(annotations.c.value).where(annotations.c.name.startswith(VECTORS))
    shown = sa.select(members.c.input).where(members.c.snapshot_id.in_(sa.select(results.c.snapshot_id)))
    return set(transaction.execute(sa.union(sa.select(songs.c.content), vectors, shown)).scalars())


def restamp(transaction: Transaction) -> None:
    """Spare later reads the look at every song, for the snapshots that turn out to be current."""
    query = sa.select(drift.c.snapshot_id, drift.c.now).where(drift.c.changed == 0, drift.c.added == 0)
    for id, now in transaction.execute(query).all():
        transaction.execute(snapshots.update().where(snapshots.c.id == id).values(stamp=now))


def drifts(transaction: Transaction, snapshot_ids: Iterable[int]) -> dict[int, Drift]:
    """Only a reader may remember them: on PostgreSQL, one stamp serves all changes of a transaction."""
    known = transaction.store.drifts if transaction.is_reading else {}
    query = sa.select(drift.c.snapshot_id, drift.c.stamp, drift.c.now)
    found = {}
    for id, stamp, now in transaction.execute(query.where(drift.c.snapshot_id.in_(set(snapshot_ids)))).all():
        when, found[id] = (now, Drift(0, 0)) if stamp == now else known.get(id, (None, Drift(0, 0)))
        if when != now:
            counts = sa.select(drift.c.changed, drift.c.added).where(drift.c.snapshot_id == id)
            found[id] = Drift(*transaction.execute(counts).one())
            known[id] = now, found[id]
    return found
