"""Set and remove editorial values: by hand, or from the folders that the files are in."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from mcm.engine import rows
from mcm.engine.classes import Editorial, editorial_of
from mcm.engine.collection.selection import Chosen, ids_of
from mcm.engine.patterns import PathPattern
from mcm.errors import Invalid, counted, listed
from mcm.formats import cells
from mcm.formats.cells import Column, Value
from mcm.labels import COLUMNS, SEPARATOR
from mcm.store import editorial, fields, folders, songs
from mcm.store.base import Transaction
from mcm.store.fields import Row
from mcm.store.songs import printable


@dataclass
class Tagging:
    """Of `matched` songs, so many values were `changed`, and so many `kept` though another was given."""

    matched: int = 0
    changed: int = 0
    kept: int = 0
    created: int = 0  # songs
    new_fields: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        parts = {
            f"{counted(self.matched, 'song')} matched": True,
            f"{self.created:,} of them created": self.created,
            f"{len(self.unmatched):,} unmatched": self.unmatched,
            f"{counted(self.changed, 'value')} changed": True,
            f"{counted(self.kept, 'other value')} kept": self.kept,
            f"new Fields: {listed(self.new_fields, most=20)}": self.new_fields,
        }
        return ", ".join(text for text, applies in parts.items() if applies)

    __repr__ = __str__


def require_editorial(row: Row) -> Editorial:
    if found := editorial_of(row):
        return found
    raise Invalid(
        f"{row.name} is computed, so its values cannot be set; add an editorial Field of another name"
    )


def field_for(transaction: Transaction, name: str, column: Column, report: Tagging) -> Editorial:
    """The Field of that name, which is added if there is none."""
    if (row := fields.row_with(transaction, "name", name)) is None:
        kind = "text" if name in COLUMNS else cells.type_of(column)
        id = rows.add_editorial(transaction, name, None, None, {} if kind == "text" else {"type": kind})
        row = rows.existing(transaction, id)
        report.new_fields.append(name)
    return require_editorial(row)


def cell_type(target: Editorial) -> str:
    return "year" if target.column == "year" else "name" if target.column in COLUMNS else target.type


def apply(
    transaction: Transaction,
    target: Editorial,
    values: Mapping[int, Value],
    report: Tagging,
    overwrite: bool = True,
) -> None:
    before = editorial.load(transaction, target.column, target.is_number)
    differing = {id: value for id, value in values.items() if before.get(id) != value}
    changes = {id: value for id, value in differing.items() if overwrite or before.get(id) in (None, "")}
    editorial.save(transaction, target.column, changes)
    report.changed += len(changes)
    report.kept += len(differing) - len(changes)


def set_values(transaction: Transaction, row: Row, chosen: Chosen, value: Any) -> int:
    """Returns how many songs had another value. None removes it."""
    target, report = require_editorial(row), Tagging()
    parts = [] if value is None else value if isinstance(value, list | tuple | set) else [value]
    text = SEPARATOR.join(
        each.isoformat()[:10] if isinstance(each, date) else printable(str(each)) for each in parts
    )
    cell = Column(row.name, [text if target.type == "text" else text.strip()], [0], is_text=True)
    (checked,) = cells.read(Path(row.name), cell, cell_type(target))
    apply(transaction, target, dict.fromkeys(ids_of(transaction, chosen), checked), report)
    return report.changed


def from_paths(transaction: Transaction, text: str, chosen: Chosen, overwrite: bool) -> Tagging:
    pattern, report = PathPattern(os.path.expanduser(text)), Tagging()
    if not pattern.names or len(set(pattern.names)) < len(pattern.names):
        raise Invalid(
            f"a layout names each Field once, in braces, like '{{genre}}/{{artist}}/*'; not {text!r}"
        )
    roots = sorted((os.path.join(path, "") for path in folders.load(transaction)), key=len)
    found, files = {}, songs.files(transaction, ids_of(transaction, chosen))
    for file in files:
        # With a folder more than the pattern has, an album's name would be taken for the artist.
        root = next((root for root in roots if file.path.startswith(root)), None)
        if values := pattern.match(file.path, None if root is None else len(printable(root))):
            found[file.id] = values
        else:
            report.unmatched.append(file.key)
    if not found:
        example = f"; one is {files[0].key}. Write ** for any further folders" if files else ""
        raise Invalid(f"the layout {text!r} fits no file's path below the scanned folder{example}")
    report.matched = len(found)
    for name in pattern.names:
        column = Column(name, [values[name].strip() for values in found.values()], [0] * len(found))
        target = field_for(transaction, name, column, report)
        read = cells.read(Path(f"{{{name}}}"), column._replace(is_text=True), cell_type(target))
        given = {id: value for id, value in zip(found, read, strict=True) if value is not None}
        apply(transaction, target, given, report, overwrite)
    return report
