"""Make a Field from vectors in a file, whole or not at all."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mcm.engine import lineage, rows
from mcm.engine.definition import Definition, as_text, check_name, parse_arguments
from mcm.engine.importing import mention_left_out, songs_named
from mcm.errors import Error, Invalid, listed
from mcm.formats import reading, vectors
from mcm.formats.files import bad
from mcm.formats.reading import Options
from mcm.hashing import DIGITS
from mcm.store import editorial, fields, values
from mcm.store.base import Store, Transaction
from mcm.store.schema import VECTORS
from mcm.values import to_blob


def import_file(
    store: Store,
    name: str,
    path: Path,
    options: Options,
    settings: Mapping[str, Any],
    create_songs: bool,
    mode: str | None,
) -> int:
    """The id of the row, which is still to be computed. `mode` is "replace" or "add" for one that exists."""
    check_name(name)
    found = vectors.read(path, reading.names_for(path, options.names), options.sheet, options.decimal)
    with store.write() as transaction:
        id, definition = _row(transaction, name, settings, mode)
        ids, matches, _ = songs_named(transaction, found.names, create_songs)
        if not ids:
            cause = f"its names, such as {listed(map(repr, found.names), most=3)}, match no single song here"
            raise bad(path, None, f"{cause}; scan the music, or ask to create songs")
        contents: dict[int, str] = {}
        blobs = {}
        for key, value, line in zip(*found, strict=True):
            if (song := ids.get(key)) is not None:
                blob = to_blob(value)
                assert isinstance(song, int)
                blobs[content := hashlib.sha256(blob).hexdigest()[:DIGITS]] = blob
                if contents.setdefault(song, content) != content:
                    raise bad(path, line, f"the song {key!r} has two different vectors; keep one")
        if mode == "replace":
            editorial.remove(transaction, [definition.source])
        values.save(transaction, ((definition.recipe, content, blob) for content, blob in blobs.items()))
        editorial.save(transaction, definition.source, contents)
    mention_left_out(path, matches)
    return id


def _row(
    transaction: Transaction, name: str, settings: Mapping[str, Any], mode: str | None
) -> tuple[int, Definition]:
    if mode and name in fields.names(transaction):
        row = lineage.find_row(transaction, name)
        if row.is_derived or (row.executable or "").strip() != "imported":
            raise Invalid(f"{name} was not imported from vectors, so it takes none; choose another name")
        definition = rows.vary(row, settings, [])
        fields.update(transaction, row.id, **definition.columns())
        return row.id, definition
    column = rows.free_name(
        name, {each.removeprefix(VECTORS) for each in sources_in_use(transaction) if each.startswith(VECTORS)}
    )
    arguments = {"vectors": column, "distance": "cosine", "keep": None, **settings}
    distance, keep = arguments.pop("distance"), arguments.pop("keep")
    definition = Definition.resolve("imported", distance, arguments, keep, None)
    editorial.remove(transaction, [definition.source])  # what a dropped Field of that name left
    return rows.add_field(transaction, name, definition), definition


def sources_in_use(transaction: Transaction) -> set[str]:
    """Those of all Fields that are not made from audio. Raises if a broken row may mean any."""
    found = set()
    for row in fields.all_rows(transaction):
        if (row.executable or "").strip() in ("tag", "imported") and not row.is_derived:
            try:
                found.add(
                    Definition.of(row._replace(distance=None, arguments=_own_arguments(row.arguments))).source
                )
            except Error as error:
                raise Invalid(f"the row of {row.name} is broken: {error}") from None
    return found


def _own_arguments(text: str | None) -> str:
    """Without those of a distance, whose code may not be loaded."""
    arguments = parse_arguments(text)
    return as_text(
        {key: arguments[key] for key in arguments if key.rpartition(".")[2] in ("column", "vectors")}
    )
