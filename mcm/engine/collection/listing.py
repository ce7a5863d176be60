"""Songs with their values of any Fields, as a table or a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from mcm.engine.classes import editorial_of, is_text, stored_values, values_of
from mcm.engine.collection.selection import OWN, Selection
from mcm.engine.lineage import find_row
from mcm.engine.status import Assessor
from mcm.errors import Invalid
from mcm.formats import cells, records
from mcm.formats.files import replacing
from mcm.labels import COLUMNS, SEPARATOR
from mcm.song import Song
from mcm.store import fields
from mcm.store.base import Transaction


def editorial_names(transaction: Transaction) -> list[str]:
    """One Field for each editorial column."""
    first: dict[str, str] = {}
    for row in fields.all_rows(transaction):
        if own := editorial_of(row):
            first.setdefault(own.column, row.name)
    return list(first.values())


def plain_names(transaction: Transaction) -> list[str]:
    """The editorial Fields, and the computed ones that have numbers to read."""
    assessor = Assessor(transaction)
    assessor.load(rows := fields.all_rows(transaction))
    readable = (row for row in rows if assessor.status(row).state in ("current", "incomplete"))
    numeric = [row.name for row in readable if assessor.result_of(row).kind in ("integer", "real")]
    return [*editorial_names(transaction), *numeric]


def columns_of(transaction: Transaction, songs: Sequence[Song], names: Iterable[str]) -> dict[str, list[Any]]:
    """None where a song has no value."""
    columns = {}
    for name in names:
        row = fields.row_with(transaction, "name", name) if name in COLUMNS else None
        if name in OWN or (name in COLUMNS and (row is None or (editorial_of(row) or [""])[0] == name)):
            columns[name] = [getattr(song, name) for song in songs]
        else:
            values = values_of(transaction, find_row(transaction, name), {song.id for song in songs})
            columns[name] = [values.get(song.id) for song in songs]
    return columns


def shown_with(
    transaction: Transaction,
    songs: Sequence[Song],
    selection: Selection | None,
    before: Iterable[str] = (),
    after: Iterable[str] = (),
) -> dict[str, list[Any]]:
    """The columns that a query is about, between others."""
    names = dict.fromkeys([*before, *(selection.names if selection else []), *after])
    distances = dict(selection.neighbours) if selection and selection.query.near else None
    first = {} if distances is None else {"distance": [distances[song] for song in songs]}
    return first | columns_of(transaction, songs, names)


def all_values(transaction: Transaction, song_id: int) -> dict[str, Any]:
    assessor, found = Assessor(transaction), {}
    assessor.load(rows := [row for row in fields.all_rows(transaction) if not (row.is_derived or row.sweep)])
    for row in rows:
        if editorial_of(row):
            found[row.name] = values_of(transaction, row, [song_id])
        elif assessor.status(row).state in ("current", "incomplete"):
            found[row.name] = stored_values(transaction, assessor.readable(row), [song_id])
    return {name: own[song_id] for name, own in found.items() if own}


def export(transaction: Transaction, path: Path, songs: Sequence[Song], names: Sequence[str] | None) -> None:
    wanted = dict.fromkeys(["key", *(["path", *editorial_names(transaction)] if names is None else names)])
    columns = {
        name: [_plain(name, each) for each in values]
        for name, values in columns_of(transaction, songs, wanted).items()
    }

    def guard(name: str, values: list[Any]) -> list[Any]:
        if not any(isinstance(value, str) for value in values):
            return values
        own = None if name in (*OWN, *COLUMNS) else editorial_of(find_row(transaction, name))
        is_free = own is not None and own.type == "text"
        return cells.guarded([None if value is None else str(value) for value in values], is_free)

    with replacing(path) as partial:
        records.write(partial, columns, guard)


def _plain(name: str, value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if is_text(value):
        return SEPARATOR.join(value)
    raise Invalid(f"the values of {name} are neither numbers nor text; read them with `Field.values()`")
