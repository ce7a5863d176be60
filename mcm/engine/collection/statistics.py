"""What the values of a Field, or the distances of a Similarity, are like among some songs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from mcm.engine import status
from mcm.engine.classes import classes_of, is_text, values_of
from mcm.engine.lineage import find_row
from mcm.engine.matrices.loading import distances_of
from mcm.errors import listed
from mcm.store.base import Transaction
from mcm.store.fields import Row
from mcm.values import Array

COLUMNS = (
    "field",
    "of",
    "songs",
    "without",
    "distinct",
    "mean",
    "deviation",
    "min",
    "median",
    "max",
    "commonest",
)
_COMPARED = 2000  # songs whose distances stand for those of a larger group


def describe(
    transaction: Transaction, names: list[str], ids: list[int], by: str | None
) -> Iterator[dict[str, Any]]:
    """A record for each name, and for each class of the Field `by`."""
    groups: dict[Any, list[int]] = {None: ids}
    if by is not None:
        groups = _groups(transaction, find_row(transaction, by), ids)
    for name in names:
        summaries = _summaries(transaction, find_row(transaction, name), set(ids), list(groups.values()))
        for (label, group), summary in zip(groups.items(), summaries, strict=True):
            record = dict.fromkeys(COLUMNS) | {
                "field": name,
                "without": len(group) - summary["songs"],
                **summary,
            }
            yield record if by is None else {f"by_{by}" if by in COLUMNS else by: label, **record}


def _groups(transaction: Transaction, row: Row, ids: list[int]) -> dict[Any, list[int]]:
    classes, groups = classes_of(transaction, row), dict[Any, list[int]]()
    for id in ids:
        for label in classes.of_song.get(id, ()):
            groups.setdefault(label, []).append(id)
    return {classes.spelling.get(label, label): groups[label] for label in sorted(groups)}


def _summaries(
    transaction: Transaction, row: Row, ids: set[int], groups: list[list[int]]
) -> Iterator[dict[str, Any]]:
    """Models are described by their distances from each other, since those say how alike the songs are."""
    first = {} if row.is_derived else values_of(transaction, row, most=1)
    if row.is_derived or (
        row.has_distances
        and not all(isinstance(each, int | float) or is_text(each) for each in first.values())
    ):
        distances = distances_of(transaction, status.mention_waiting(status.comparable(transaction, row)))
        for group in groups:
            places = np.flatnonzero(np.isin(distances.ids, group))
            sample = distances.ids[np.sort(places[distances.salts[places].argsort()[:_COMPARED]])]
            matrix = distances.between(sample, sample)
            np.fill_diagonal(matrix, np.inf)
            yield {"of": "distances", "songs": len(places), **_of_numbers(matrix[matrix < np.inf])}
        return
    values = values_of(transaction, row, ids)
    classes = classes_of(transaction, row) if values and all(map(is_text, values.values())) else None
    for group in groups:
        own = [values[id] for id in group if id in values]
        summary: dict[str, Any] = {"of": "values", "songs": len(own)}
        if classes:
            labelled = list(filter(None, map(classes.of_song.get, group)))
            counts = Counter(sorted(label for labels in labelled for label in labels)).most_common()
            common = (
                f"{classes.spelling.get(label, label)} ({count:,})" for label, count in counts if count > 1
            )
            summary |= {"songs": len(labelled), "distinct": len(counts), "commonest": listed(common) or None}
        elif own and all(isinstance(each, int | float) for each in own):
            summary |= {"distinct": len(set(own)), **_of_numbers(np.array(own))}
        elif own and all(isinstance(each, np.ndarray) for each in own):
            summary |= _of_numbers(np.concatenate([each.ravel() for each in own]))
        yield summary


def _of_numbers(numbers: Array) -> dict[str, float]:
    if not len(numbers := numbers.astype(float)):
        return {}
    figures = [numbers.mean(), numbers.std(), *np.quantile(numbers, [0, 0.5, 1])]
    return dict(zip(("mean", "deviation", "min", "median", "max"), map(float, figures), strict=True))
