"""Stored evaluations. The public views show one only while everything that it was made from stands."""

import json
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from mcm.store.base import Transaction, Triples
from mcm.store.schema import current_evaluations, evaluations, fields, query_scores, scores
from mcm.values import Array


class Request(NamedTuple):
    """What was asked for, as ids of Fields. The songs were limited to those that the `peers` cover too."""

    similarity_id: int
    truth_id: int
    peers: tuple[int, ...]


def save(
    transaction: Transaction,
    request: Request,
    overall: Mapping[str, float],
    song_ids: Array,
    per_query: Mapping[str, Array],
    **columns: object,
) -> None:
    remove(transaction, request)
    id = transaction.insert(evaluations, **_key(request), queries=len(song_ids), **columns)
    rows = [{"evaluation_id": id, "metric": metric, "value": value} for metric, value in overall.items()]
    transaction.execute_each(scores.insert(), rows)
    query = sa.select(scores.c.id, scores.c.metric).where(scores.c.evaluation_id == id).order_by(scores.c.id)
    ids, metrics = zip(*transaction.execute(query), strict=True)
    values = np.concatenate([per_query[metric] for metric in metrics])
    triples = Triples(np.repeat(ids, len(song_ids)), np.tile(song_ids, len(ids)), values)
    transaction.store.insert_triples(transaction, query_scores.name, triples)


def requests(transaction: Transaction) -> dict[Request, bool]:
    """Every stored evaluation, and whether it is current."""
    is_current = evaluations.c.id.in_(sa.select(current_evaluations.c.id))
    query = sa.select(evaluations.c.similarity_id, evaluations.c.truth_id, evaluations.c.peers, is_current)
    return {
        Request(similarity, truth, tuple(json.loads(peers))): current
        for similarity, truth, peers, current in transaction.execute(query)
    }


def remove(transaction: Transaction, request: Request) -> None:
    _remove(transaction, sa.and_(*(evaluations.c[name] == value for name, value in _key(request).items())))


def remove_orphans(transaction: Transaction) -> None:
    """Forget the evaluations that involve a Field that is gone."""
    existing = set(transaction.execute(sa.select(fields.c.id)).scalars())
    query = sa.select(
        evaluations.c.id, evaluations.c.similarity_id, evaluations.c.truth_id, evaluations.c.peers
    )
    orphans = [
        id
        for id, similarity, truth, peers in transaction.execute(query)
        if not existing >= {similarity, truth, *json.loads(peers)}
    ]
    _remove(transaction, evaluations.c.id.in_(orphans))


def _key(request: Request) -> dict[str, object]:
    return {**request._asdict(), "peers": json.dumps(request.peers)}


def _remove(transaction: Transaction, condition: sa.ColumnElement[bool]) -> None:
    own = scores.c.evaluation_id.in_(sa.select(evaluations.c.id).where(condition))
    transaction.execute(
        query_scores.delete().where(query_scores.c.score_id.in_(sa.select(scores.c.id).where(own)))
    )
    transaction.execute(scores.delete().where(own))
    transaction.execute(evaluations.delete().where(condition))
