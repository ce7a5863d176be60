"""Digests: the fingerprints of results, and the tokens that stand for songs' inputs."""

import hashlib
import json

DIGITS = 32  # hexadecimal digits in a digest


def digest(*parts: object) -> str:
    """A digest of JSON-like values, whatever the order of their keys."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:DIGITS]


def token(hex_digest: str) -> int:
    """A digest cut to 63 bits, which fit a database integer and a numpy array.

    Among a million songs, two share a token with a probability of 5e-8.
    """
    return int(hex_digest[:16], 16) >> 1
