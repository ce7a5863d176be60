"""The distance of class labels."""

from typing import Any

import numpy as np

from mcm.executables.registry import distance
from mcm.labels import fold
from mcm.values import Array, to_stored

Members = dict[object, list[int]]


@distance(name="equal", version=1, symmetric=True)
class Equal:
    """0 for the same value and 1 otherwise. Text ignores case and accents; lists of text need one match."""

    def prepare(self, values: list[Any]) -> tuple[int, Members]:
        members: Members = {}
        for position, value in enumerate(values):
            for label in self.classes(value):
                members.setdefault(label, []).append(position)
        return len(values), members

    def compare(self, a: tuple[int, Members], b: tuple[int, Members]) -> Array:
        (height, rows), (width, columns) = a, b
        distances = np.ones((height, width), np.float32)
        for label in rows.keys() & columns.keys():
            distances[np.ix_(rows[label], columns[label])] = 0
        return distances

    def classes(self, value: Any) -> set[object]:
        """The classes that a value belongs to. This makes the distance usable as a ground truth."""
        if isinstance(value, str):
            return {fold(value)}
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return set(map(fold, value))
        return {to_stored(value)}
