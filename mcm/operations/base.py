"""What an operation must provide. Distances come as one array of floats for each input, NaN where unknown."""

from abc import ABC, abstractmethod
from typing import Literal

import numpy as np

from mcm.values import Array

Transform = Literal["auto", "none", "sqrt", "log"]
TINY = 1e-30


class Operation(ABC):
    """Its constructor takes whether each input is heavy-tailed, then arguments. It may raise ValueError."""

    needs_whole_rows = False  # then `apply` gets each song's distances to all others, and NaN for itself

    def describe(self, distances: list[Array]) -> Array:
        """A row of statistics for each song, from its distances to the reference songs."""
        return np.empty((len(distances[0]), 0))

    def fit(self, statistics: Array) -> Array:
        """What it keeps of the whole collection, from the statistics of the reference songs."""
        return np.empty(0)

    def settle(self, statistics: Array, fit: Array) -> Array:
        """Songs' statistics as `apply` takes them."""
        return statistics

    @abstractmethod
    def apply(self, distances: list[Array], rows: Array, columns: Array) -> Array:
        """The new distances, given the statistics of the rows' and the columns' songs."""


def transformed(distances: Array, transform: str) -> Array:
    if transform == "sqrt":
        return np.asarray(np.sign(distances) * np.sqrt(np.abs(distances)))
    return np.log(np.maximum(distances, TINY)) if transform == "log" else distances


def moments(distances: Array) -> Array:
    """Each row's count, mean and variance of what is known."""
    counts = np.count_nonzero(known := ~np.isnan(distances), axis=1)
    means = np.sum(distances, axis=1, where=known) / np.maximum(counts, 1)
    variances = np.sum((distances - means[:, None]) ** 2, axis=1, where=known) / np.maximum(counts, 1)
    return np.column_stack([counts, means, variances])
