"""Distances between labels. Each is a ground truth: a pair under 1 is relevant."""

from typing import Annotated, Any

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import distance
from mcm.labels import fold
from mcm.values import Array, to_stored


def classes_of(value: Any) -> set[object]:
    if isinstance(value, str):
        return {fold(value)}
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return set(map(fold, value))
    return {to_stored(value)}


class _Classes:
    """How many each song has, and the songs in each."""

    def __init__(self, values: list[Any]) -> None:
        each = list(map(classes_of, values))
        self.counts = np.array(list(map(len, each)), np.float32)
        self.members: dict[object, list[int]] = {}
        for position, own in enumerate(each):
            for label in own:
                self.members.setdefault(label, []).append(position)

    def shared_with(self, other: "_Classes") -> Array:
        shared = np.zeros((len(self.counts), len(other.counts)), np.float32)
        for label in self.members.keys() & other.members.keys():
            shared[np.ix_(self.members[label], other.members[label])] += 1
        return shared


class _OnLabels:
    is_relevance, is_graded = True, False

    def prepare(self, values: list[Any]) -> _Classes:
        return _Classes(values)


@distance(name="equal", version=1, symmetric=True)
class Equal(_OnLabels):
    """0 for the same value and 1 otherwise. Text ignores case and accents; lists of text need one match."""

    classes = staticmethod(classes_of)  # with these, a ground truth needs no pairs

    def compare(self, a: _Classes, b: _Classes) -> Array:
        return np.asarray(a.shared_with(b) == 0, np.float32)


@distance(name="overlap", version=1, symmetric=True)
class Overlap(_OnLabels):
    """Jaccard's distance between two sets of labels: 1 less the share of them that both have."""

    is_graded = True

    def compare(self, a: _Classes, b: _Classes) -> Array:
        shared = a.shared_with(b)
        return np.asarray(1 - shared / np.maximum(a.counts[:, None] + b.counts - shared, 1))


@distance(name="fuzzy", version=1, symmetric=True)
class Fuzzy(_OnLabels):
    """0 if two labels are at least `threshold` alike, or else 1. Word order and a "the" do not count."""

    def __init__(self, *, threshold: Annotated[float, Range(0, 1)] = 0.9) -> None:
        self.threshold = threshold

    def compare(self, a: _Classes, b: _Classes) -> Array:
        from rapidfuzz import fuzz, process

        alike = process.cdist(
            *(list(map(_words, each.members)) for each in (a, b)), scorer=fuzz.token_sort_ratio
        )
        rows, columns = list(a.members.values()), list(b.members.values())
        distances = 1 - np.minimum(a.shared_with(b), 1)
        for row, column in np.argwhere(alike >= 100 * self.threshold - 1e-4).tolist():
            distances[np.ix_(rows[row], columns[column])] = 0
        return np.asarray(distances)


def _words(label: object) -> str:
    from rapidfuzz.utils import default_process

    words = default_process(str(label).replace("&", " and ")).split()
    return " ".join(word for word in words if word != "the") or str(label)
