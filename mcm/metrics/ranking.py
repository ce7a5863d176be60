"""The order of a query's candidates: by distance, then by a hash of the two songs, and never by id."""

import numpy as np

from mcm.hashing import digest, token
from mcm.values import Array

_KEY_BITS = np.uint64(20)
_KEY_MASK = np.uint64((1 << 20) - 1)


def salts(identities: list[tuple[str, str]]) -> Array:
    """What breaks ties, for songs given as (content, key). The key only parts copies of one recording."""
    numbers = [
        int(content[:11] or digest(key)[:11], 16) << 20 | token(digest(key)) & 0xFFFFF
        for content, key in identities
    ]
    return np.array(numbers, np.uint64)


def order(distances: Array, query_salt: np.uint64, candidate_salts: Array) -> Array:
    """The positions of the candidates, nearest first."""
    mixed = _mix(_mix(np.array([query_salt >> _KEY_BITS])) ^ (candidate_salts >> _KEY_BITS))
    return np.lexsort(((mixed << _KEY_BITS) | (candidate_salts & _KEY_MASK), distances))


def nearest(distances: Array, count: int, query_salt: np.uint64, candidate_salts: Array) -> Array:
    """The first `count` of `order`, without those at an infinite distance."""
    cutoff = np.partition(distances, count - 1)[count - 1] if 0 < count < len(distances) else np.inf
    close = np.flatnonzero((distances <= cutoff) & (distances < np.inf))
    return np.asarray(close[order(distances[close], query_salt, candidate_salts[close])][:count])


def top(distances: Array, count: int, query_salts: Array, candidate_salts: Array) -> Array:
    """`nearest` for each row of a matrix. A short list ends in -1."""
    found = np.full((len(distances), min(count, distances.shape[1])), -1)
    for places, row, salt in zip(found, distances, query_salts, strict=True):
        own = nearest(row, count, salt, candidate_salts)
        places[: len(own)] = own
    return found


def ranks(
    distances: Array, wanted: Array, query_salt: np.uint64, candidate_salts: Array
) -> tuple[Array, Array]:
    """The places in `order`, from 1 and ascending, of the candidates at the positions `wanted`.

    Then those positions in the same order. An infinite distance has an infinite place.
    """
    ascending, wanted = np.sort(distances), wanted[distances[wanted].argsort()]
    own = distances[wanted]
    places = ascending.searchsorted(own, "right")
    if own[-1] < np.inf and (places - ascending.searchsorted(own) == 1).all():
        return places, wanted
    missed, is_wanted = wanted[own == np.inf], np.zeros(len(distances), bool)
    is_wanted[wanted] = True
    listed = nearest(distances, int(places[own < np.inf].max(initial=1)), query_salt, candidate_salts)
    hits = np.flatnonzero(is_wanted[listed])
    return np.append(hits + 1, np.full(len(missed), np.inf)), np.append(listed[hits], missed)


def _mix(numbers: Array) -> Array:
    """The finaliser of SplitMix64: every input bit affects every output bit."""
    numbers = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ (numbers >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray(numbers ^ (numbers >> np.uint64(31)))
