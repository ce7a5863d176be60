"""A Field's values, and the classes that they put songs in."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from mcm.engine.definition import Definition
from mcm.engine.matrices.measured import Cover
from mcm.engine.status import mention_waiting, readable
from mcm.errors import Error, Invalid
from mcm.labels import fold, labels
from mcm.store import snapshots, songs, values
from mcm.store.base import Transaction
from mcm.store.fields import Row
from mcm.store.schema import AUDIO
from mcm.values import from_stored

_MOST, _BINS = 12, 5  # with more distinct numbers than the first, they are put in so many ranges


class Classes(NamedTuple):
    """`spelling` has each label as it is most often written."""

    of_song: dict[int, list[Any]]
    spelling: dict[object, object]


def column_of(row: Row) -> str | None:
    """The column of `songs` that an editorial Field shows. Its values need no computing."""
    try:
        source = Definition.of(row).source
    except Error:  # reading its result will say what is wrong, if anything is
        return None
    return None if source == AUDIO else source


def values_of(transaction: Transaction, row: Row) -> dict[int, Any]:
    """By song, for those that have one."""
    if row.is_derived:
        raise Invalid(f"{row.name} is no Field, so it has no values")
    if column := column_of(row):
        return {
            song.id: value
            for song in songs.all_songs(transaction)
            if (value := getattr(song, column)) is not None
        }
    result = mention_waiting(readable(transaction, row)).result
    members = Cover.of(transaction, AUDIO, result).members
    stored = values.load(transaction, result.recipe, {member.input for member in members})
    return {member.id: from_stored(stored[member.input]) for member in members}


def classes_of(transaction: Transaction, row: Row, *, binned: bool = True) -> Classes:
    found, column = values_of(transaction, row), column_of(row)
    if all(isinstance(value, int | float) for value in found.values()):
        return (
            _ranges(found)
            if binned and len(set(found.values())) > _MOST
            else Classes({id: [value] for id, value in found.items()}, {})
        )
    texts = {id: value if isinstance(value, list) else [value] for id, value in found.items()}
    if not all(isinstance(text, str) for own in texts.values() for text in own):
        raise Invalid(f"the values of {row.name} are neither numbers nor text, so they make no classes")
    inputs = (
        {member.id: member.input for member in snapshots.take(transaction, column).members} if column else {}
    )
    of_song = {
        id: list(labels(column, inputs[id]) if column else dict.fromkeys(map(fold, own)))
        for id, own in texts.items()
    }
    written = Counter(part.strip() for own in texts.values() for text in own for part in text.split(";"))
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
