"""Distances between vectors. A number is a vector of one, and a date like 2001-05-03 is a number of days."""

import re

import numpy as np

from mcm.executables.registry import distance
from mcm.values import Array, Vector

_DATE = re.compile(r"\d{4}-\d\d")
_CANCELLED = 1e-8  # of the squared lengths: below it, a squared distance has under 8 good digits


def _stack(values: list[Vector | float | str]) -> Array:
    vectors = np.array(values)
    if vectors.dtype.kind == "U" and vectors.ndim == 1 and all(map(_DATE.match, vectors.tolist())):
        vectors = vectors.astype("datetime64[s]").astype(float) / 86_400
    if vectors.dtype.kind not in "biuf" or vectors.ndim > 2 or not vectors.size:
        raise ValueError(
            "the values must be numbers, dates or vectors; for frames, end the chain with `statistics`"
        )
    return vectors.astype(float).reshape(len(values), -1)


def _check_lengths(a: Array, b: Array) -> None:
    if a.shape[1] != b.shape[1]:
        raise ValueError(f"the vectors have different lengths, {a.shape[1]} and {b.shape[1]}")


class _OnVectors:
    stored_up_to = 2000
    stored_as: type = np.float64


def _squared_distances(a: Array, b: Array) -> Array:
    """By one matrix product, and again directly for the few pairs so close that its terms cancel.

    A row is a vector, then its squared length, then 1.
    """
    _check_lengths(a[:, :-2], b[:, :-2])
    squared = np.hstack([-2 * a[:, :-2], a[:, :-3:-1]]) @ b.T
    limits = _CANCELLED * a[:, -2]
    for row in np.flatnonzero(squared.min(axis=1, initial=np.inf) <= limits):
        close = np.flatnonzero(squared[row] <= limits[row])
        gaps = b[close, :-2] - a[row, :-2]
        squared[row, close] = np.vecdot(gaps, gaps)
    return np.asarray(squared)


@distance(name="euclidean", version=1, symmetric=True)
class Euclidean(_OnVectors):
    """The length of the difference."""

    def prepare(self, values: list[Vector | float | str]) -> Array:
        rows = _stack(values)
        return np.column_stack([rows, np.vecdot(rows, rows), np.ones(len(rows))])

    def compare(self, a: Array, b: Array) -> Array:
        squared = _squared_distances(a, b)
        return np.asarray(np.sqrt(squared, out=squared))


@distance(name="cosine", version=1, symmetric=True)
class Cosine(_OnVectors):
    """1 less the cosine of the angle: 0 for the same direction, and 2 for the opposite one."""

    stored_as = np.float32

    def prepare(self, values: list[Vector]) -> Array:
        rows = _stack(list(values))
        if not (lengths := np.linalg.norm(rows, axis=1, keepdims=True)).all():
            raise ValueError("a vector of zeros has no direction")
        return np.asarray(rows / lengths)

    def compare(self, a: Array, b: Array) -> Array:
        _check_lengths(a, b)
        cosines = a @ b.T
        # Just under 1, so that equal directions tie at 0 whatever the rounding.
        return np.asarray(np.subtract(1 - 1e-14, cosines, out=cosines).clip(0, 2, out=cosines))


@distance(name="manhattan", version=1, symmetric=True)
class Manhattan(_OnVectors):
    """The sum of the absolute differences."""

    def prepare(self, values: list[Vector | float | str]) -> Array:
        return _stack(values)

    def compare(self, a: Array, b: Array) -> Array:
        from mcm.kernels.manhattan import manhattan

        _check_lengths(a, b)
        return manhattan(a, b)
