"""The order of a query's candidates: by distance, then by a hash of the two songs, and never by id."""

import numpy as np

from mcm.hashing import digest, token
from mcm.values import Array

_WIDE, _FEW = 8000, 40  # candidates in a row, and wanted ones, for which counting beats sorting
_KEY_BITS = np.uint64(20)
_KEY_MASK = np.uint64((1 << 20) - 1)


def salts(identities: list[tuple[str, str]]) -> Array:
    """What breaks ties, for songs given as (content, key). The key only parts copies of one recording."""
    numbers = np.array([int(content[:11] or digest(key)[:11], 16) for content, key in identities], np.uint64)
    _, back, counts = np.unique(numbers, return_inverse=True, return_counts=True)
    numbers <<= _KEY_BITS
    for at in np.flatnonzero(counts[back] > 1).tolist():
        numbers[at] |= np.uint64(token(digest(identities[at][1]))) & _KEY_MASK
    return numbers


def order(distances: Array, query_salt: np.uint64, candidate_salts: Array) -> Array:
    """The positions of the candidates, nearest first."""
    return np.lexsort((_tie_breakers(query_salt, candidate_salts), distances))


def _tie_breakers(query_salt: np.uint64, candidate_salts: Array) -> Array:
    mixed = _mix(_mix(np.array([query_salt >> _KEY_BITS])) ^ (candidate_salts >> _KEY_BITS))
    return np.asarray((mixed << _KEY_BITS) | (candidate_salts & _KEY_MASK))


def nearest(distances: Array, count: int, query_salt: np.uint64, candidate_salts: Array) -> Array:
    """The first `count` of `order`, without those at an infinite distance."""
    cutoff = np.partition(distances, count - 1)[count - 1] if 0 < count < len(distances) else np.inf
    close = np.flatnonzero(distances <= cutoff if cutoff < np.inf else distances < cutoff)
    if len(close) > 4 * count:  # of the many that tie for the last places, most need no sorting
        breakers = _tie_breakers(query_salt, candidate_salts[close]) * (distances[close] == cutoff)
        close = close[breakers <= np.partition(breakers, count - 1)[count - 1]]
    return np.asarray(close[order(distances[close], query_salt, candidate_salts[close])][:count])


def top(distances: Array, count: int, query_salts: Array, candidate_salts: Array) -> Array:
    """`nearest` for each row of a matrix. A short list ends in -1."""
    found = np.full((len(distances), min(count, distances.shape[1])), -1)
    for places, row, salt in zip(found, distances, query_salts, strict=True):
        own = nearest(row, count, salt, candidate_salts)
        places[: len(own)] = own
    return found


def ranks(
    distances: Array, wanted: Array, query_salts: Array, candidate_salts: Array
) -> tuple[Array, Array, Array]:
    """The rows and columns of the `wanted` cells of a matrix, and their places in each row's `order`.

    They come by row and then by place. Places start at 1, and are infinite where the distance is.
    """
    width = distances.shape[1]
    rows, columns = np.divmod(np.flatnonzero(wanted), width)
    own, starts = distances[rows, columns], rows * width
    is_sparse = width >= _WIDE and len(rows) <= _FEW * len(distances)
    nearer, is_tied = (_by_counting if is_sparse else _by_sorting)(distances, rows, own)
    is_tied &= own < np.inf
    for row in np.unique(rows[is_tied]).tolist():
        cells = np.arange(*rows.searchsorted([row, row + 1]))
        cells = cells[is_tied[cells]]
        # Only the songs that tie need their hashes.
        rivals = np.flatnonzero(np.isin(distances[row], own[cells]))
        rivals = rivals[order(distances[row, rivals], query_salts[row], candidate_salts[rivals])]
        ahead = np.empty(width, np.intp)
        ahead[rivals] = np.arange(len(rivals)) - distances[row, rivals].searchsorted(distances[row, rivals])
        nearer[cells] += ahead[columns[cells]]
    by_place = (starts + nearer).argsort()
    return rows[by_place], columns[by_place], np.where(own < np.inf, nearer + 1, np.inf)[by_place]


def _by_sorting(distances: Array, rows: Array, own: Array) -> tuple[Array, Array]:
    """For some cells, how many of their row are nearer, and whether another is as near."""
    width, ascending = distances.shape[1], np.sort(distances, axis=1).ravel()
    starts, nearer = rows * width, np.zeros(len(rows), np.intp)
    for power in reversed(range((width - 1).bit_length())):  # a binary search in all rows at once
        further = np.minimum(nearer + (1 << power), width)
        nearer = np.where(ascending[starts + further - 1] < own, further, nearer)
    return nearer, ascending[starts + np.minimum(nearer + 1, width - 1)] == own


def _by_counting(distances: Array, rows: Array, own: Array) -> tuple[Array, Array]:
    """The same for a few cells of long rows, which are not worth sorting."""
    cells = [(distances[row], distance) for row, distance in zip(rows.tolist(), own, strict=True)]
    counts = [(np.count_nonzero(row < own), np.count_nonzero(row == own)) for row, own in cells]
    nearer, equal = np.array(counts, np.intp).reshape(-1, 2).T
    return nearer, equal > 1


def _mix(numbers: Array) -> Array:
    """The finaliser of SplitMix64: every input bit affects every output bit."""
    numbers = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ (numbers >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray(numbers ^ (numbers >> np.uint64(31)))
