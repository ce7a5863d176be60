"""Distances between vectors. A number is a vector of one, and a date like 2001-05-03 is a number of days."""

import re
from typing import NamedTuple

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


class _Vectors(NamedTuple):
    rows: Array
    squares: Array


def _squared_distances(a: _Vectors, b: _Vectors) -> Array:
    """By one matrix product, and again directly for the few pairs so close that its terms cancel."""
    _check_lengths(a.rows, b.rows)
    squared = (-2 * a.rows) @ b.rows.T
    squared += a.squares[:, None]
    squared += b.squares
    limits = _CANCELLED * a.squares
    for row in np.flatnonzero(squared.min(axis=1) <= limits):
        close = np.flatnonzero(squared[row] <= limits[row])
        gaps = b.rows[close] - a.rows[row]
        squared[row, close] = np.vecdot(gaps, gaps)
    return np.asarray(squared)


@distance(name="euclidean", version=1, symmetric=True)
class Euclidean:
    """The length of the difference."""

    def prepare(self, values: list[Vector | float | str]) -> _Vectors:
        rows = _stack(values)
        return _Vectors(rows, np.vecdot(rows, rows))

    def compare(self, a: _Vectors, b: _Vectors) -> Array:
        squared = _squared_distances(a, b)
        return np.asarray(np.sqrt(squared, out=squared))


@distance(name="cosine", version=1, symmetric=True)
class Cosine:
    """1 less the cosine of the angle: 0 for the same direction, and 2 for the opposite one."""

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
class Manhattan:
    """The sum of the absolute differences."""

    def prepare(self, values: list[Vector | float | str]) -> Array:
        return _stack(values)

    def compare(self, a: Array, b: Array) -> Array:
        from mcm.kernels.manhattan import manhattan

        _check_lengths(a, b)
        return manhattan(a, b)
