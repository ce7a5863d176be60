"""Extracted values. They belong to a recipe and a recording, so copies, moves and renames share them."""

from collections.abc import Collection, Iterable
from typing import Literal

import sqlalchemy as sa

from mcm.outcomes import Failure
from mcm.store.base import Transaction
from mcm.store.schema import values
from mcm.store.songs import batches
from mcm.values import Stored

_KINDS = {int: "integer", float: "real", str: "text", bytes: "blob"}
_FAILURE = "failure"


def kind_of(value: Stored) -> str:
    return _KINDS[type(value)]


def save(transaction: Transaction, outcomes: Iterable[tuple[str, str, Stored | Failure]]) -> None:
    """Store (recipe, content, outcome)."""
    rows = []
    for recipe, content, outcome in outcomes:
        row = {
            "recipe": recipe,
            "content": content,
            **dict.fromkeys(f"as_{kind}" for kind in _KINDS.values()),
        }
        if not isinstance(outcome, Failure):
            rows.append({**row, "kind": kind_of(outcome), f"as_{kind_of(outcome)}": outcome})
        elif outcome.lasting:
            rows.append({**row, "kind": _FAILURE, "as_text": outcome.reason})
    transaction.execute_each(transaction.store.insert_new(values), rows)


def outcomes(transaction: Transaction, recipe: str) -> dict[str, str | Failure]:
    """For each recording that the recipe has run on, its failure or the kind of its value."""
    # Blobs are known by the key alone, which spares reading a page for each.
    every = sa.select(values.c.content).where(values.c.recipe == recipe)
    reason = sa.case((values.c.kind == _FAILURE, values.c.as_text))
    others = every.add_columns(values.c.kind, reason).where(sa.text("kind <> 'blob'"))
    found: dict[str, str | Failure] = {content: "blob" for (content,) in transaction.plain_rows(every)}
    for content, kind, text in transaction.plain_rows(others):
        found[content] = Failure(text, lasting=True) if kind == _FAILURE else kind
    return found


def load(transaction: Transaction, recipe: str, contents: Iterable[str]) -> dict[str, Stored]:
    query = sa.select(values.c.content, *(values.c[f"as_{kind}"] for kind in _KINDS.values()))
    query = query.where(values.c.recipe == recipe, values.c.kind != _FAILURE)
    return {
        content: next(value for value in columns if value is not None)
        for batch in batches(contents)
        for content, *columns in transaction.plain_rows(query.where(values.c.content.in_(batch)))
    }


def forget_failures(transaction: Transaction, recipe: str) -> None:
    transaction.execute(values.delete().where(values.c.recipe == recipe, values.c.kind == _FAILURE))


def count(transaction: Transaction, recipe: str) -> int:
    return int(transaction.scalar(sa.select(sa.func.count()).where(values.c.recipe == recipe)))


def recipes(transaction: Transaction) -> set[str]:
    return set(transaction.execute(sa.select(values.c.recipe).distinct()).scalars())


def remove(transaction: Transaction, column: Literal["recipe", "content"], gone: Collection[str]) -> None:
    transaction.execute(values.delete().where(transaction.store.among(values.c[column], gone)))


def contents(transaction: Transaction, recipes: Collection[str]) -> set[str]:
    query = sa.select(values.c.content).distinct().where(transaction.store.among(values.c.recipe, recipes))
    return set(transaction.execute(query).scalars())


def common_kind(kinds: set[str]) -> str:
    """The type that a view gives a column of such values."""
    return next((kind for kind in ("blob", "text", "real", "integer") if kind in kinds), "blob")


def view_expression(kind: str, table: str = "v") -> str:
    return {
        "integer": "v.as_integer",
        "real": "COALESCE(v.as_real, CAST(v.as_integer AS DOUBLE PRECISION))",
        "text": "COALESCE(v.as_text, CAST(v.as_integer AS TEXT), CAST(v.as_real AS TEXT))",
    }.get(kind, "v.as_blob").replace("v.", f"{table}.")
