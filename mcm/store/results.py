"""Results, and the publications that give them a row's name."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from mcm.outcomes import Failure
from mcm.store import bundles, pairs
from mcm.store.base import Transaction, now
from mcm.store.schema import (
    NO_VALUES,
    blocks,
    dependencies,
    failures,
    grounds,
    members,
    outcomes,
    publications,
    results,
    snapshots,
    tiles,
)


class Result(NamedTuple):
    """Never changed: an update makes a new one, which may take over the pair table."""

    fingerprint: str
    keep: str | None
    recipe: str
    kind: str
    measure: str
    song_set: str | None = None
    recomputed: str | None = None
    approximate: str | None = None
    # The rest is known once it is stored.
    id: int = 0
    snapshot_id: int = 0
    pairs_id: int | None = None
    songs: int = 0
    computed_at: str = ""


_COLUMNS = [results.c[name] for name in Result._fields]


class Publication(NamedTuple):
    """`name` is that of its views. An editorial Field has a view of its values before any result."""

    id: int
    name: str
    row_id: int | None
    source: str
    numeric: bool
    definition: str
    versions: dict[str, str]
    result: Result | None


class Outcome(NamedTuple):
    """How many songs failed, and how many of those the next run would try again."""

    failed: int
    pending: int


def load_publications(
    transaction: Transaction, ids: Iterable[int | None] | None = None
) -> dict[int, Publication]:
    own = [publications.c[name] for name in Publication._fields[:-1]]
    query = sa.select(*own, *_COLUMNS).outerjoin_from(
        publications, results, results.c.id == publications.c.result_id
    )
    if ids is not None:
        query = query.where(publications.c.id.in_([id for id in ids if id is not None]))
    return {
        id: Publication(
            id, name, row, source, numeric, text, json.loads(versions), Result(*result) if result[0] else None
        )
        for id, name, row, source, numeric, text, versions, *result in transaction.execute(query)
    }


def publication(transaction: Transaction, id: int | None) -> Publication | None:
    return None if id is None else load_publications(transaction, [id]).get(id)


def find(
    transaction: Transaction, fingerprint: str, keep: str | None, song_set: str | None = None
) -> Result | None:
    query = sa.select(*_COLUMNS).where(
        results.c.fingerprint == fingerprint, results.c.keep == keep, results.c.song_set == song_set
    )
    row = transaction.execute(query.order_by(results.c.id.desc())).first()
    return Result(*row) if row else None


def load_failures(transaction: Transaction, result_id: int, song_id: int | None = None) -> dict[int, Failure]:
    """By song: all of a result's failures, or only one song's."""
    query = sa.select(failures.c.song_id, failures.c.reason, failures.c.lasting).where(
        failures.c.result_id == result_id
    )
    if song_id is not None:
        query = query.where(failures.c.song_id == song_id)
    return {song: Failure(reason, lasting) for song, reason, lasting in transaction.execute(query)}


def load_outcomes(transaction: Transaction, result_ids: Iterable[int]) -> dict[int, Outcome]:
    query = outcomes.select().where(outcomes.c.result_id.in_(set(result_ids)))
    return {id: Outcome(failed, pending) for id, failed, pending in transaction.execute(query)}


def add(transaction: Transaction, planned: Result, failed: Mapping[int, Failure]) -> Result:
    """Still without a pair table."""
    result = planned._replace(pairs_id=None, computed_at=now())
    id = transaction.insert(
        results, **{name: value for name, value in result._asdict().items() if name != "id"}
    )
    rows = [
        {"result_id": id, "song_id": song, "reason": why.reason, "lasting": why.lasting}
        for song, why in failed.items()
    ]
    transaction.execute_each(failures.insert(), rows)
    return result._replace(id=id)


def reconsider(transaction: Transaction, result_id: int) -> None:
    """Let the next run try a result's failures again."""
    transaction.execute(failures.update().where(failures.c.result_id == result_id).values(lasting=False))


def is_shown_twice(transaction: Transaction, result_id: int) -> bool:
    return bool(
        transaction.scalar(sa.select(sa.func.count() > 1).where(publications.c.result_id == result_id))
    )


def withdraw(transaction: Transaction, result_id: int) -> None:
    """Its rows become as if they had never been computed."""
    transaction.execute(publications.delete().where(publications.c.result_id == result_id))


def supersede(transaction: Transaction, old_id: int, new_id: int) -> None:
    """Move every Field that shows one result on to its successor."""
    transaction.execute(
        publications.update().where(publications.c.result_id == old_id).values(result_id=new_id)
    )


def publish(transaction: Transaction, id: int | None, versions: Mapping[str, str], **columns: object) -> int:
    """Update a publication, or without an `id` add one."""
    row = {"versions": json.dumps(versions), **columns}
    if id is None:
        return transaction.insert(publications, **row)
    transaction.execute(publications.update().where(publications.c.id == id).values(row))
    return id


def dependencies_of(transaction: Transaction, publication_id: int) -> dict[str, int]:
    query = dependencies.select().where(dependencies.c.publication_id == publication_id)
    return {row.name: row.result_id for row in transaction.execute(query)}


def set_dependencies(transaction: Transaction, publication_id: int, result_ids: Mapping[str, int]) -> None:
    transaction.execute(dependencies.delete().where(dependencies.c.publication_id == publication_id))
    rows = [
        {"publication_id": publication_id, "name": name, "result_id": id} for name, id in result_ids.items()
    ]
    transaction.execute_each(dependencies.insert(), rows)


def follow_rename(transaction: Transaction, old: str, new: str, definitions: Mapping[str, str]) -> None:
    """Keep derived results current when an input gets a new name, and their rows these new texts."""
    transaction.execute(dependencies.delete().where(dependencies.c.name == new))
    transaction.execute(dependencies.update().where(dependencies.c.name == old).values(name=new))
    for before, after in definitions.items():
        transaction.execute(
            publications.update().where(publications.c.definition == before).values(definition=after)
        )


def remove_unused(transaction: Transaction) -> None:
    """Drop the results and snapshots that nothing shows. Values and tiles stay, as a cache."""
    shown = sa.select(publications.c.result_id).where(publications.c.result_id.is_not(None))
    tables = sa.select(results.c.pairs_id).where(results.c.pairs_id.is_not(None))
    before = set(transaction.execute(tables).scalars())
    transaction.execute(failures.delete().where(failures.c.result_id.not_in(shown)))
    unused = results.delete().where(results.c.id.not_in(shown))
    for removed in transaction.execute(unused.returning(*_COLUMNS)).all():
        _remove_own_data(transaction, Result(*removed))
    for pairs_id in before - set(transaction.execute(tables).scalars()):
        pairs.drop(transaction, pairs_id)
    transaction.execute(
        dependencies.delete().where(dependencies.c.publication_id.not_in(sa.select(publications.c.id)))
    )
    remove_unused_snapshots(transaction)


def _remove_own_data(transaction: Transaction, result: Result) -> None:
    """A fit, with all that was made with it, is of no use to a later result."""

    def is_unused(column: sa.Column[str], name: str) -> bool:
        return not transaction.scalar(sa.select(sa.exists().where(column == name)))

    if result.kind == NO_VALUES:
        if is_unused(results.c.recipe, result.recipe):
            bundles.remove(transaction, [result.recipe])
    elif (
        not result.approximate
        and result.measure != result.fingerprint
        and is_unused(results.c.measure, result.measure)
    ):
        bundles.remove(transaction, [result.measure])
        for table in (tiles, blocks):
            transaction.execute(table.delete().where(table.c.measure == result.measure))


def remove_unused_snapshots(transaction: Transaction) -> None:
    used = sa.union(
        sa.select(results.c.snapshot_id),
        sa.select(grounds.c.snapshot_id).where(grounds.c.snapshot_id.is_not(None)),
    )
    if (
        unused := transaction.execute(sa.select(snapshots.c.id).where(snapshots.c.id.not_in(used)))
        .scalars()
        .all()
    ):
        transaction.execute(members.delete().where(members.c.snapshot_id.in_(unused)))
        transaction.execute(snapshots.delete().where(snapshots.c.id.in_(unused)))
