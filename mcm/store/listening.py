"""Listening tests: their pairs, their listeners and the answers."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from mcm.store.base import Transaction, now
from mcm.store.schema import listeners, listening_answers, listening_pairs, listening_tests, songs


class Test(NamedTuple):
    id: int
    name: str
    secret: str
    is_open: bool
    excerpt: float | None
    same_artist: bool
    among: str | None
    revision: int


class Pair(NamedTuple):
    seed: int
    candidate: int
    measure: str


class Person(NamedTuple):
    id: int
    test_id: int
    secret: str
    name: str


class Answer(NamedTuple):
    listener: int
    seed: int
    candidate: int
    rating: int
    answered_at: str


def _secret() -> str:
    return secrets.token_hex(16)


def tests(transaction: Transaction, **having: object) -> list[Test]:
    query = listening_tests.select().filter_by(**having).order_by(listening_tests.c.id)
    return list(map(Test._make, transaction.execute(query)))


def add(transaction: Transaction, chosen: Iterable[Pair], **columns: object) -> int:
    id = transaction.insert(listening_tests, **columns, secret=_secret(), is_open=True, revision=0)
    rows = [dict(zip(listening_pairs.c.keys(), (id, *pair), strict=True)) for pair in chosen]
    transaction.execute_each(listening_pairs.insert(), rows)
    return id


def set_open(transaction: Transaction, id: int, is_open: bool) -> None:
    transaction.execute(listening_tests.update().filter_by(id=id).values(is_open=is_open))


def renew_links(transaction: Transaction) -> None:
    for test in tests(transaction):
        transaction.execute(listening_tests.update().filter_by(id=test.id).values(secret=_secret()))


def remove(transaction: Transaction, id: int) -> None:
    theirs = listening_answers.c.listener_id.in_(sa.select(listeners.c.id).filter_by(test_id=id))
    transaction.execute(listening_tests.delete().filter_by(id=id))
    transaction.execute(listening_answers.delete().where(theirs))
    for table in (listeners, listening_pairs):
        transaction.execute(table.delete().filter_by(test_id=id))


def _of_songs_here(table: sa.Table) -> list[sa.Exists]:
    return [sa.exists().where(songs.c.id == table.c[name]) for name in ("seed_id", "candidate_id")]


def pairs(transaction: Transaction, test_id: int, **having: int) -> list[Pair]:
    _, *columns = listening_pairs.c
    query = sa.select(*columns).filter_by(test_id=test_id, **having).where(*_of_songs_here(listening_pairs))
    return sorted(map(Pair._make, transaction.plain_rows(query)))


def people(transaction: Transaction, **having: object) -> list[Person]:
    query = listeners.select().filter_by(**having).order_by(listeners.c.id)
    return list(map(Person._make, transaction.execute(query)))


def add_listener(transaction: Transaction, test_id: int, name: str) -> Person:
    id = transaction.insert(listeners, test_id=test_id, secret=(secret := _secret()), name=name)
    return Person(id, test_id, secret, name)


def answers(transaction: Transaction, **having: object) -> list[Answer]:
    """Of the listeners that have these columns."""
    theirs = listening_answers.c.listener_id.in_(sa.select(listeners.c.id).filter_by(**having))
    query = listening_answers.select().where(theirs, *_of_songs_here(listening_answers))
    return sorted(map(Answer._make, transaction.plain_rows(query)))


def save_answer(transaction: Transaction, listener: int, seed: int, candidate: int, rating: int) -> None:
    key = {"listener_id": listener, "seed_id": seed, "candidate_id": candidate}
    transaction.execute(listening_answers.delete().filter_by(**key))
    transaction.execute(listening_answers.insert().values(**key, rating=rating, answered_at=now()))
