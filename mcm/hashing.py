"""Digests: the fingerprints of results, and the tokens that stand for songs' inputs."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

DIGITS = 32  # hexadecimal digits in a digest


def digest(*parts: object) -> str:
    """A digest of JSON-like values, whatever the order of their keys."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:DIGITS]


def token(hex_digest: str) -> int:
    """A digest cut to 63 bits, which fit a database integer and a numpy array.

    Among a million songs, two share a token with a probability of 5e-8.
    """
    return int(hex_digest[:16], 16) >> 1


def tokens_of(hex_digests: Sequence[str]) -> NDArray[np.int64]:
    """`token` for many."""
    numbers = np.frombuffer(bytes.fromhex("".join([each[:16] for each in hex_digests])), ">u8")
    return np.asarray(numbers >> np.uint64(1), np.int64)
