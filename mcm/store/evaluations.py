"""Stored evaluations. The public views show one only while everything that it was made from stands."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from mcm.store.base import Transaction, Triples
from mcm.store.schema import current_evaluations, evaluations, grounds, named_rows, query_scores, scores
from mcm.values import Array


class Request(NamedTuple):
    """What was asked for: the ids of two rows, and the rest in JSON."""

    similarity_id: int
    truth_id: int
    request: str


class Ground(NamedTuple):
    row_id: int | None = None
    result_id: int | None = None
    definition: str | None = None
    snapshot_id: int | None = None


def save(
    transaction: Transaction,
    request: Request,
    made_from: Iterable[Ground],
    scope: str,
    stamp: str,
    packed: bytes,
    overall: Mapping[str, float],
    song_ids: Array,
    per_query: Mapping[str, Array],
) -> None:
    remove(transaction, request)
    id = transaction.insert(
        evaluations, **request._asdict(), queries=len(song_ids), scope=scope, stamp=stamp, packed=packed
    )
    transaction.execute_each(
        grounds.insert(), [{"evaluation_id": id, **each._asdict()} for each in made_from]
    )
    rows = [{"evaluation_id": id, "metric": metric, "value": value} for metric, value in overall.items()]
    transaction.execute_each(scores.insert(), rows)
    query = sa.select(scores.c.id, scores.c.metric).where(scores.c.evaluation_id == id).order_by(scores.c.id)
    ids, metrics = zip(*transaction.execute(query), strict=True)
    values = np.concatenate([per_query[metric] for metric in metrics])
    triples = Triples(np.repeat(ids, len(song_ids)), np.tile(song_ids, len(ids)), values)
    transaction.store.insert_triples(transaction, query_scores.name, triples)


def packed(transaction: Transaction, stamps: Collection[str]) -> dict[str, bytes]:
    """By stamp, for those that are stored."""
    query = sa.select(evaluations.c.stamp, evaluations.c.packed)
    query = query.where(transaction.store.among(evaluations.c.stamp, stamps))
    return dict(row for batch in transaction.store.stream(transaction, query, 100) for row in batch)


def outdated(transaction: Transaction, row_ids: Iterable[int]) -> list[Request]:
    """The evaluations that involve these rows and are not current."""
    involved = sa.select(grounds.c.evaluation_id).where(grounds.c.row_id.in_(row_ids))
    query = sa.select(*(evaluations.c[name] for name in Request._fields)).where(
        evaluations.c.id.in_(involved)
    )
    query = query.where(evaluations.c.id.not_in(sa.select(current_evaluations.c.id)))
    return [Request(*row) for row in transaction.execute(query)]


def remove(transaction: Transaction, request: Request) -> None:
    _remove(
        transaction, sa.and_(*(evaluations.c[name] == value for name, value in request._asdict().items()))
    )


def remove_orphans(transaction: Transaction) -> None:
    """Forget the evaluations that involve a row that is gone."""
    orphans = sa.select(grounds.c.evaluation_id).where(grounds.c.row_id.not_in(sa.select(named_rows.c.id)))
    _remove(transaction, evaluations.c.id.in_(orphans))


def _remove(transaction: Transaction, condition: sa.ColumnElement[bool]) -> None:
    if ids := transaction.execute(sa.select(evaluations.c.id).where(condition)).scalars().all():
        own = scores.c.evaluation_id.in_(ids)
        transaction.execute(
            query_scores.delete().where(query_scores.c.score_id.in_(sa.select(scores.c.id).where(own)))
        )
        transaction.execute(scores.delete().where(own))
        transaction.execute(grounds.delete().where(grounds.c.evaluation_id.in_(ids)))
        transaction.execute(evaluations.delete().where(evaluations.c.id.in_(ids)))
