"""What every kind of Similarity offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mcm.metrics import ranking
from mcm.store.snapshots import Member
from mcm.values import Array

BAND_CELLS = 1 << 24  # distances in memory at once


def band_height(width: int) -> int:
    return max(1, BAND_CELLS // max(1, width))


class Songs:
    """Some songs, by id."""

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.ids = np.array([member.id for member in members], np.int64)

    @cached_property
    def salts(self) -> Array:
        return ranking.salts([(member.content or "", member.key) for member in self.members])

    @cached_property
    def recordings(self) -> Array:
        """Numbers that are equal for copies of one recording."""
        first: dict[object, int] = {}
        return np.array(
            [first.setdefault(each.content or each.id, at) for at, each in enumerate(self.members)], np.intp
        )


class Distances(Songs, ABC):
    """The songs that a Similarity covers, and the distances between them."""

    # As a ground truth: whether a pair under 1 is relevant, with 1 less its distance as the gain,
    # whether there is more to it than 0 and 1, and whether songs outside it are simply not relevant.
    is_relevance = False
    is_graded = True
    is_open = False
    top: float | None = None  # the judgement that a gain of 1 was in its file

    @abstractmethod
    def between(self, rows: Array, columns: Array) -> Array:
        """A new float32 array for songs given by id. An unknown distance is infinite."""

    @property
    def queries(self) -> Array:
        """The ids of the songs that have neighbours."""
        return self.ids

    def bands(self, rows: Array, columns: Array, sharing: int = 1) -> Iterator[tuple[int, Array]]:
        """`between` in memory shared with other matrices: bands of rows, each with the place of its first."""
        height = band_height(len(columns) * sharing)
        for start in range(0, len(rows), height):
            yield start, self.between(rows[start : start + height], columns)
