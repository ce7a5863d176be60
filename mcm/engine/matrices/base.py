"""What every kind of Similarity offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mcm.metrics import ranking
from mcm.store.snapshots import Member
from mcm.values import Array

REFERENCE = 2000  # recordings that anything is fitted to, at most
BAND_CELLS = 1 << 24  # distances in memory at once


def still_fits(before: Array, now: Array) -> bool:
    """Whether a fit made when the collection had the first tokens is kept for the second."""
    before, now = np.unique(before), np.unique(now)
    return len(now) > REFERENCE and len(np.setxor1d(before, now, assume_unique=True)) < len(before) / 4


def band_height(width: int) -> int:
    return max(1, BAND_CELLS // max(1, width))


def as_slice(indices: Array) -> Array | slice:
    """Slices copy many times faster than lists of indices."""
    return slice(indices[0], indices[-1] + 1) if len(indices) and (np.diff(indices) == 1).all() else indices


class Songs:
    """Some songs, by id."""

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.ids = np.array([member.id for member in members], np.int64)

    def places(self, ids: Array) -> Array | slice:
        """Of some of them."""
        start = int(self.ids.searchsorted(ids[0])) if len(ids) else 0
        run = slice(start, start + len(ids))
        return run if np.array_equal(self.ids[run], ids) else self.ids.searchsorted(ids)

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

    tokens: Array  # for each song, a number that changes when what its distances are made from does

    def load_for_threads(self) -> bool:
        """Whether it is symmetric and now in memory, so that threads may ask for any small part of it."""
        return False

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
