"""The cosine distance in a space that is fitted to the collection, without any labels."""

from collections import Counter
from typing import Annotated

import numpy as np

from mcm.distances.vectors import Cosine
from mcm.executables.arguments import Range
from mcm.executables.registry import distance
from mcm.values import Array, Frames, Vector

MAX_LENGTH = 4096
_OUTLYING = 4  # times the usual size, beyond which a song counts in the fit only as if it were that large
_SONGS_PER_NEIGHBOUR = 20  # in a smaller collection, the nearest songs are not alike


@distance(name="whitened_cosine", version=1, symmetric=True)
class WhitenedCosine(Cosine):
    """The cosine distance after whitening by what varies within songs, and then between close ones.

    A song is a vector, or rows for its sections, whose mean is compared. With no sections to learn from,
    it whitens by what varies over the collection.
    """

    def __init__(
        self,
        *,
        shrinkage: Annotated[float, Range(0.001, 1)] = 0.3,
        neighbours: Annotated[int, Range(0, 100)] = 3,
    ) -> None:
        self._shrinkage, self._neighbours = shrinkage, neighbours

    def fit(self, values: list[Vector | Frames]) -> dict[str, Array]:
        songs = list(map(_as_rows, values))
        usual = Counter(each.shape[1] for each in songs).most_common(1)[0][0]
        if usual > MAX_LENGTH:
            raise ValueError(f"vectors may have {MAX_LENGTH:,} numbers at most, not {usual:,}")
        songs = [each.astype(float) for each in songs if each.shape[1] == usual]
        means = np.array([each.mean(axis=0) for each in songs])
        middle = np.median(means, axis=0)
        centre = middle + np.vstack(_tamed(list(means[:, None] - middle))).mean(axis=0)
        within = [each - mean for each, mean in zip(songs, means, strict=True) if np.ptp(each, axis=0).any()]
        has_sections = len(within) > len(songs) / 2
        varying = np.vstack(_tamed(within if has_sections else list(means[:, None] - centre)))
        scale = np.sqrt(np.mean(varying**2, axis=0))
        scale = np.where(scale > 1e-7 * (np.abs(centre) + scale.max()), scale, np.inf)
        # Few samples make the covariance unsure; that of the songs themselves would even flatten them all.
        shrinkage = max(self._shrinkage, usual / (usual + len(varying) * (10 if has_sections else 1)))
        matrix = _whitening(varying / scale, shrinkage) / scale[:, None]
        if count := min(self._neighbours, len(songs) // _SONGS_PER_NEIGHBOUR):
            directions = _directions((means - centre) @ matrix)
            gaps = directions[:, None] - directions[_nearest(directions, count)]
            matrix = matrix @ _whitening(gaps.reshape(-1, usual), 0.5)
        return {"centre": centre, "matrix": matrix}

    def prepare(self, values: list[Vector | Frames], fit: dict[str, Array]) -> Array:  # type: ignore[override]
        means = [np.add.reduce(rows, dtype=float) / len(rows) for rows in map(_as_rows, values)]
        if any(len(mean) != len(fit["centre"]) for mean in means):
            raise ValueError(f"its vector does not have {len(fit['centre'])} numbers, as most do")
        return _directions((np.array(means) - fit["centre"]) @ fit["matrix"])


def _as_rows(value: object) -> Array:
    rows = np.atleast_2d(np.asarray(value))
    if rows.dtype.kind not in "biuf" or rows.ndim > 2 or not rows.size:
        raise ValueError("the values must be vectors, or rows of them")
    return rows


def _tamed(songs: list[Array]) -> list[Array]:
    """So that one degenerate song does not decide the fit."""
    sizes = np.array([np.sqrt(np.mean(each**2)) for each in songs])
    limit = _OUTLYING * np.median(sizes) or np.inf
    return [each * (limit / size if size > limit else 1) for each, size in zip(songs, sizes, strict=True)]


def _whitening(samples: Array, shrinkage: float) -> Array:
    """For their covariance about zero, shrunk towards a sphere of the same size."""
    covariance = samples.T @ samples
    covariance *= (1 - shrinkage) * len(covariance) / (np.trace(covariance) or 1)
    return np.linalg.inv(np.linalg.cholesky(covariance + shrinkage * np.eye(len(covariance)))).T


def _directions(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300))


def _nearest(directions: Array, count: int) -> Array:
    """By cosines in deviations from each song's mean, or hubs would be everybody's neighbours."""
    cosines = directions @ directions.T
    np.fill_diagonal(cosines, np.nan)
    scores = (cosines - np.nanmean(cosines, axis=0)) / (np.nanstd(cosines, axis=0) + 1e-12)
    return np.argpartition(-(scores + scores.T), count, axis=1)[:, :count]
