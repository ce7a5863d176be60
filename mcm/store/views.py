"""The views val_<name> and sim_<name>, which are a function of the publications and nothing else."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from mcm.errors import Error, listed
from mcm.labels import COLUMNS
from mcm.store import evaluations, fields, pairs, results, values
from mcm.store.base import Transaction, literal, quote
from mcm.store.results import Publication
from mcm.store.schema import NO_VALUES, VECTORS, is_editorial, publications

MAX_NAME = 59  # PostgreSQL's 63 bytes, less "sim_"
_READ_ONLY = "CROSS JOIN (SELECT 1) AS read_only"  # PostgreSQL would write through a view of one table


def is_valid_name(name: object) -> bool:
    return isinstance(name, str) and len(name) <= MAX_NAME and bool(re.fullmatch(r"[a-z][a-z0-9_]*", name))


@contextmanager
def kept_in_step(transaction: Transaction) -> Iterator[None]:
    """After a change to the publications, create, repoint and drop views to match, and drop unused tables."""
    before = _definitions(transaction)
    yield
    after = _definitions(transaction)
    store = transaction.store
    former_names = {(owner, view[:4]): view for view, (owner, _) in before.items()}
    refuse_foreign(transaction, after.keys() - before.keys(), before)
    refuse_to_break(transaction, before.keys() - after.keys())

    def change() -> None:
        for view, (owner, select) in after.items():
            if view not in before or before[view][1] != select:
                store.replace_view(transaction, view, select, former_names.get((owner, view[:4])))
        for view in before.keys() - after.keys():
            transaction.sql(f"DROP VIEW IF EXISTS {quote(view)}")
        results.remove_unused(transaction)

    store.change_schema(transaction, change)


def refuse_foreign(transaction: Transaction, views: Iterable[str], ours: Iterable[str] | None = None) -> None:
    """Refuse names that belong to a user's own table or view."""
    taken = set(views) & transaction.store.relations(transaction)
    if taken and (foreign := taken - set(_definitions(transaction) if ours is None else ours)):
        raise Error(f"{listed(sorted(foreign))} exists and was not made by mcm; rename it or the Field")


def refuse_to_break(transaction: Transaction, views: Iterable[str]) -> None:
    for view in sorted(views):
        if dependents := transaction.store.dependents(transaction, view):
            raise Error(f"{view} is used by your view {listed(dependents)}; drop or change that first")


def views_of(publication: Publication) -> dict[str, str]:
    name, source, result = publication.name, publication.source, publication.result
    views = {}
    if source in COLUMNS:
        views[f"val_{name}"] = (
            f"SELECT s.id AS song_id, s.{quote(source)} AS value "
            f"FROM songs s {_READ_ONLY} WHERE s.{quote(source)} IS NOT NULL"
        )
    elif source.startswith(VECTORS) and result:
        views[f"val_{name}"] = (
            "SELECT s.id AS song_id, v.as_blob AS value FROM songs s JOIN annotations a ON a.song_id = s.id "
            f"JOIN mcm_values v ON v.content = a.value WHERE v.recipe = {literal(result.recipe)} "
            f"AND a.name = '{VECTORS}' || {literal(source.removeprefix(VECTORS))}"
        )
    elif is_editorial(source):
        column = "a.number" if publication.numeric else "a.value"
        views[f"val_{name}"] = (
            f"SELECT s.id AS song_id, {column} AS value FROM songs s JOIN annotations a ON a.song_id = s.id "
            f"WHERE a.name = {literal(source)} AND {column} IS NOT NULL"
        )
    elif result and result.kind != NO_VALUES:
        views[f"val_{name}"] = (
            f"SELECT s.id AS song_id, {values.view_expression(result.kind)} AS value "
            "FROM songs s JOIN mcm_values v ON v.content = s.content "
            f"WHERE v.recipe = {literal(result.recipe)} AND v.kind <> 'failure'"
        )
        if result.song_set:
            members = f"SELECT song_id FROM song_sets WHERE name = {literal(result.song_set)}"
            views[f"val_{name}"] += f" AND s.id IN ({members})"
    if result and result.pairs_id:
        views[f"sim_{name}"] = (
            f"SELECT song_a, song_b, distance FROM {pairs.table_name(result.pairs_id)} {_READ_ONLY}"
        )
    return views


def _definitions(transaction: Transaction) -> dict[str, tuple[int, str]]:
    """Each view's publication and SELECT."""
    return {
        view: (publication.id, select)
        for publication in results.load_publications(transaction).values()
        for view, select in views_of(publication).items()
    }


def are_behind(transaction: Transaction) -> bool:
    """Whether rows were renamed or deleted since `follow_rows` last ran."""
    named = {(row.publication_id, row.id, row.name) for row in fields.all_rows(transaction)}
    query = sa.select(publications.c.id, publications.c.row_id, publications.c.name)
    return any(tuple(row) not in named for row in transaction.execute(query))


def follow_rows(transaction: Transaction) -> None:
    """Rename and drop views as their rows were. An old name stays for as long as a user's view needs it."""
    if not are_behind(transaction):
        return
    store = transaction.store
    rows = {row.publication_id: row for row in fields.all_rows(transaction)}
    existing = results.load_publications(transaction)
    foreign = store.relations(transaction) - _definitions(transaction).keys()

    def new_name(publication: Publication) -> str | None:
        if (row := rows.get(publication.id)) is None:
            return None
        usable = (
            is_valid_name(row.name) and not foreign & views_of(publication._replace(name=row.name)).keys()
        )
        return row.name if usable else publication.name

    names = {id: new_name(publication) for id, publication in existing.items()}
    with kept_in_step(transaction):
        for id, publication in existing.items():
            this = publications.c.id == id
            if publication.name not in names.values() and any(
                store.dependents(transaction, view) for view in views_of(publication)
            ):
                copy = dict(transaction.execute(publications.select().where(this)).one()._mapping)
                del copy["id"]
                transaction.insert(publications, **{**copy, "row_id": None})
            if names[id] is None:
                transaction.execute(publications.delete().where(this))
            elif (names[id], rows[id].id) != (publication.name, publication.row_id):
                transaction.execute(
                    publications.update().where(this).values(name=names[id], row_id=rows[id].id)
                )
        evaluations.remove_orphans(transaction)
