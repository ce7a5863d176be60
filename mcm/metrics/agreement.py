"""Top-N ranking agreement (Berenzweig and others), from 0 to 1.

The reference's r-th hit weighs a^r, and counts by a^2k at the candidate's rank k, with a = 0.5^(1/3).
Songs that tie in the reference share their weights, so that any order of them is as good as another.
"""

import numpy as np

from mcm.values import Array

TOP = 10
DEPTH = 50  # ranks of the candidate that count: the next would by 6e-11
_DECAY = 0.5 ** (1 / 3)
_WEIGHTS = _DECAY ** np.arange(1, TOP + 1)
_CREDITS = _DECAY ** (2 * np.arange(1, DEPTH + 1))


class Reference:
    """From a row of distances for each query, infinite where unknown or left out."""

    def __init__(self, distances: Array) -> None:
        self._distances = distances
        count = min(DEPTH, distances.shape[1])
        nearest = np.sort(np.partition(distances, count - 1, axis=1)[:, :count], axis=1)
        self._top = top = nearest[:, :TOP]
        weights = _WEIGHTS[: top.shape[1]] * (top < np.inf)
        tied = top[:, :, None] == top[:, None, :]
        sharing = np.where(
            top == top[:, -1:], (distances == top[:, -1:]).sum(axis=1, keepdims=True), tied.sum(axis=2)
        )
        self._weights, self._total = (tied * weights[:, None]).sum(axis=2) / sharing, weights.sum(axis=1)
        self.has_hits = self._total > 0
        self._best = np.where(self.has_hits, self._credit(nearest), 1)

    def score(self, ranked: Array) -> Array:
        """From the candidate's DEPTH nearest for each query, as places in its row or else -1."""
        return np.asarray(
            self._credit(np.where(ranked < 0, np.nan, np.take_along_axis(self._distances, ranked, 1)))
            / self._best
        )

    def chance(self, candidates: Array) -> Array:
        credit = np.append(0, _CREDITS.cumsum())[np.minimum(candidates, DEPTH)] / np.maximum(candidates, 1)
        return np.asarray(self._total * credit / self._best)

    def _credit(self, distances: Array) -> Array:
        weights = np.zeros(distances.shape)
        for hit, weight in zip(self._top.T, self._weights.T, strict=True):
            np.copyto(weights, weight[:, None], where=distances == hit[:, None])
        return np.asarray(weights @ _CREDITS[: distances.shape[1]])
