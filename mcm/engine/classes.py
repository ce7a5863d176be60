"""A Field's values, and the classes that they put songs in."""

import functools
from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from mcm.engine.definition import Definition, parse_arguments
from mcm.engine.matrices.measured import Cover
from mcm.engine.status import Readable, readable
from mcm.errors import Error, Invalid
from mcm.labels import OWNED_BY, fold, labels
from mcm.store import editorial, snapshots, values
from mcm.store.base import Transaction
from mcm.store.fields import Row
from mcm.store.schema import is_editorial
from mcm.values import from_stored

_MOST, _BINS = 12, 5  # with more distinct numbers than the first, they are put in so many ranges


class Classes(NamedTuple):
    """`spelling` has each label as it is most often written."""

    of_song: dict[int, list[Any]]
    spelling: dict[object, object]


class Editorial(NamedTuple):
    """Where an editorial Field's values are, and whether they are "text", "number" or "date"."""

    column: str
    type: str

    @property
    def is_number(self) -> bool:
        return self.type == "number"


def editorial_of(row: Row) -> Editorial | None:
    """None for a Field whose values need computing."""
    return (
        _editorial_of(row.executable, row.distance, row.arguments)
        if "tag" in (row.executable or "")
        else None
    )


@functools.lru_cache(maxsize=256)
def _editorial_of(chain: str, distance: str | None, arguments: str | None) -> Editorial | None:
    try:
        definition = Definition.resolve(chain, distance, parse_arguments(arguments), None, None)
    except Error:  # reading its result will say what is wrong, if anything is
        return None
    if not is_editorial(column := definition.source):
        return None
    return Editorial(column, "number" if column == "year" else definition.steps[0].arguments["type"])


def values_of(
    transaction: Transaction, row: Row, ids: Collection[int] | None = None, most: int | None = None
) -> dict[int, Any]:
    """By song, for those that have one. Models are large, so the first few may have to do."""
    if row.is_derived:
        raise Invalid(f"{row.name} is no Field, so it has no values")
    if own := editorial_of(row):
        return editorial.load(transaction, own.column, own.is_number, ids)
    return stored_values(transaction, readable(transaction, row), ids, most)


def stored_values(
    transaction: Transaction, found: Readable, ids: Collection[int] | None, most: int | None = None
) -> dict[int, Any]:
    members = Cover.of(transaction, found.publication.source, found.result, ids).members[:most]
    stored = values.load(transaction, found.result.recipe, {member.input for member in members})
    return {member.id: from_stored(stored[member.input]) for member in members}


def is_text(value: object) -> bool:
    return all(isinstance(each, str) for each in (value if isinstance(value, list) else [value]))


def classes_of(transaction: Transaction, row: Row, *, binned: bool = True) -> Classes:
    found, column = values_of(transaction, row), own.column if (own := editorial_of(row)) else None
    if all(isinstance(value, int | float) for value in found.values()):
        return (
            _ranges(found)
            if binned and len(set(found.values())) > _MOST
            else Classes({id: [value] for id, value in found.items()}, {})
        )
    texts = {id: value if isinstance(value, list) else [value] for id, value in found.items()}
    if not all(map(is_text, texts.values())):
        raise Invalid(f"the values of {row.name} are neither numbers nor text, so they make no classes")
    inputs = (
        {member.id: member.input for member in snapshots.take(transaction, column).members} if column else {}
    )
    of_song = {
        id: list(labels(column, inputs[id]) if column else dict.fromkeys(map(fold, own)))
        for id, own in texts.items()
    }
    written = Counter(
        (text.replace(OWNED_BY, " by ") for text in inputs.values())
        if column == "album"
        else (part.strip() for own in texts.values() for text in own for part in text.split(";"))
    )
    return Classes(
        of_song, {fold(text): text for text in sorted(written, key=lambda text: (written[text], text))}
    )


def _ranges(numbers: dict[int, Any]) -> Classes:
    """About equally many songs in each."""
    given = np.array(list(numbers.values()))
    bins = np.searchsorted(np.quantile(given, np.arange(1, _BINS) / _BINS), given)
    spelling: dict[object, object] = {
        at: f"{given[bins == at].min():.5g} to {given[bins == at].max():.5g}"
        for at in np.unique(bins).tolist()
    }
    return Classes({id: [at] for id, at in zip(numbers, bins.tolist(), strict=True)}, spelling)
