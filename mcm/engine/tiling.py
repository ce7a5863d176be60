"""Which tiles are still to be computed, and how large they should be."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from mcm.engine.matrices.base import band_height
from mcm.engine.matrices.measured import fill
from mcm.store import tiles
from mcm.store.tiles import Outline
from mcm.values import Array

_SECONDS = 0.5  # of work in a tile: the most that a kill loses, and far more than a tile's overhead
_BYTES = 32 << 20  # of values in a block
_STRIP = 12  # blocks of rows that take each block of columns in turn, while workers hold them all
_SIDES = (4, 8, 16, 32, 48, 64, 96, 128, 256, 512, 1024)  # few choices, so that workers' blocks recur


def side(outlines: list[Outline], value_bytes: int) -> int:
    """Songs per block, from the best speed that this measure's tiles have shown."""
    speeds = [
        pairs_in(*map(tiles.tokens, (o.rows, o.columns))) / max(o.seconds, 1e-6) for o in outlines[-50:]
    ]
    limit = min(math.sqrt(max(speeds, default=0) * _SECONDS), most_songs(value_bytes))
    return max([2 if value_bytes < _BYTES / 2 else 1, *(size for size in _SIDES if size <= limit)])


def most_songs(value_bytes: int) -> int:
    """In a block."""
    return max(1, _BYTES // max(1, value_bytes))


def pairs_in(rows: Array, columns: Array) -> int:
    """The sides of a tile are either the same or have nothing in common."""
    same = len(rows) > 0 and len(columns) > 0 and rows[0] == columns[0]
    return len(rows) * (len(rows) - 1) // 2 if same else len(rows) * len(columns)


def missing(tokens: Array, outlines: list[Outline], side: int) -> Iterator[tuple[Array, Array]]:
    """Rectangles of (rows, columns) that hold each pair that no tile covers exactly once."""
    height = max(1, band_height(len(tokens)) // side) * side
    for top in range(0, len(tokens), height):
        band, reach = tokens[top : top + height], tokens[: top + height]
        known = np.zeros((len(band), len(reach)), bool)
        fill(known, band, reach, outlines)
        for first in range(0, len(band), _STRIP * side):
            walks = []
            for start in range(first, min(len(band), first + _STRIP * side), side):
                rows, lacking = band[start : start + side], ~known[start : start + side, : top + start + side]
                left = _left_of_diagonal(rows, reach, lacking[:, : top + start], side)
                walks.append(itertools.chain(left, _on_diagonal(rows, lacking[:, top + start :])))
            yield from filter(None, itertools.chain.from_iterable(itertools.zip_longest(*walks)))


def _left_of_diagonal(
    rows: Array, columns: Array, lacking: Array, side: int
) -> Iterator[tuple[Array, Array]]:
    for group in _equal_rows(lacking):
        wanted = columns[: lacking.shape[1]][lacking[group[0]]]
        for start in range(0, len(wanted), side):
            yield rows[group], wanted[start : start + side]


def _on_diagonal(tokens: Array, lacking: Array) -> Iterator[tuple[Array, Array]]:
    """The pattern is symmetric, so rows that are equal lack either all pairs among them or none."""
    earlier = np.zeros(len(tokens), bool)
    for group in _equal_rows(lacking):
        if lacking[group[0], group[0]]:
            yield tokens[group], tokens[group]
        if (wanted := lacking[group[0]] & earlier).any():
            yield tokens[group], tokens[wanted]
        earlier[group] = True


def _equal_rows(lacking: Array) -> list[list[int]]:
    groups: dict[bytes, list[int]] = {}
    for index, row in enumerate(np.packbits(lacking, axis=1)):
        groups.setdefault(row.tobytes(), []).append(index)
    return list(groups.values())
