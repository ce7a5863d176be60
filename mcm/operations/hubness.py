"""Operations that rescale a distance by how close each song is to the rest, which removes hubs."""

import functools
import math
from typing import Annotated

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import operation
from mcm.operations.base import TINY, Operation, Transform, moments, transformed
from mcm.values import Array

_REACH, _STEPS = 12, 512  # deviations that the table of the normal tail covers, and its steps in each


def _check_one(inputs: list[bool]) -> None:
    if len(inputs) != 1:
        raise ValueError(f"it takes one input, not {len(inputs)}")


@operation(name="mutual_proximity", version=1)
class MutualProximity(Operation):
    """-log of the chance that a third song is farther from both, with each song's distances as normal."""

    def __init__(self, heavy_tailed: list[bool], *, transform: Transform = "auto") -> None:
        _check_one(heavy_tailed)
        self._transform = transform if transform != "auto" else "log" if heavy_tailed[0] else "none"

    def describe(self, distances: list[Array]) -> Array:
        (given,) = distances
        if self._transform == "log":
            given = np.where(given > 0, given, np.nan)
        _, means, variances = moments(transformed(given, self._transform)).T
        return np.column_stack([means, np.maximum(np.sqrt(variances), 1e-6 * np.abs(means) + TINY)])

    def apply(self, distances: list[Array], rows: Array, columns: Array) -> Array:
        given = transformed(distances[0], self._transform)
        surprise = _surprise(given, rows[:, :1], rows[:, 1:])
        surprise += _surprise(given, columns[:, 0], columns[:, 1])
        return surprise


def _surprise(given: Array, means: Array, deviations: Array) -> Array:
    """-log Q((given - mean) / deviation), from a table: ten times as fast as scipy's log_ndtr."""
    places = given - means.astype(given.dtype)
    places *= (_STEPS / deviations).astype(given.dtype)
    limit = _REACH * _STEPS
    is_usual = places.min(initial=0) > -limit and places.max(initial=0) < limit
    beyond = np.empty(0, np.intp) if is_usual else np.flatnonzero(~(np.abs(places) < limit))
    scores, places.flat[beyond] = places.flat[beyond].astype(float) / _STEPS, 0
    whole = np.floor(places)
    places -= whole
    whole += limit
    entries = _table().take(whole.astype(np.intp), mode="clip")
    places *= entries.imag
    places += entries.real
    if len(beyond):
        far = scores**2 / 2 + np.log(np.abs(scores) * math.sqrt(2 * math.pi)) + np.log1p(1 / scores**2)
        places.flat[beyond] = np.where(scores < 0, 0, far)
    return np.asarray(places)


@functools.cache
def _table() -> Array:
    """-log Q at each step, with its slope as the imaginary part, so that one look-up gives both."""
    scores = np.arange(-_REACH * _STEPS, _REACH * _STEPS + 1) / _STEPS
    tails = np.array([math.erfc(abs(score) / math.sqrt(2)) / 2 for score in scores.tolist()])
    values = -np.where(scores < 0, np.log1p(-tails), np.log(tails))
    return np.asarray(values[:-1] + 1j * np.diff(values), np.complex64)


class _ByNeighbours(Operation):
    def __init__(self, heavy_tailed: list[bool], *, k: Annotated[int, Range(1, 1000)] = 7) -> None:
        _check_one(heavy_tailed)
        self._k = k

    def _nearest(self, distances: list[Array]) -> Array:
        """Each song's k smallest distances, with NaN where it has fewer."""
        count = min(self._k, distances[0].shape[1])
        nearest = np.partition(distances[0], count - 1, axis=1)[:, :count]
        if (nearest < 0).any():
            raise ValueError("its input has distances under 0; use mutual_proximity")
        return nearest

    def _scaled(self, distances: list[Array], rows: Array, columns: Array) -> Array:
        return np.asarray(distances[0] / np.sqrt(np.maximum(rows, TINY) * np.maximum(columns.T, TINY)))


@operation(name="local_scaling", version=1)
class LocalScaling(_ByNeighbours):
    """1 - exp(-d² / (s(a) s(b))), where s is the distance to a song's k-th neighbour."""

    def describe(self, distances: list[Array]) -> Array:
        return np.asarray(np.fmax.reduce(self._nearest(distances), axis=1, initial=0, keepdims=True))

    def apply(self, distances: list[Array], rows: Array, columns: Array) -> Array:
        return np.asarray(-np.expm1(-(self._scaled(distances, rows, columns) ** 2)))


@operation(name="nicdm", version=1)
class Nicdm(_ByNeighbours):
    """d / sqrt(r(a) r(b)), where r is the mean distance to a song's k nearest."""

    def describe(self, distances: list[Array]) -> Array:
        return moments(self._nearest(distances))[:, 1:2]

    def apply(self, distances: list[Array], rows: Array, columns: Array) -> Array:
        return self._scaled(distances, rows, columns)
