"""Operations that combine several Similarities."""

from typing import Annotated, Literal

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import operation
from mcm.operations.base import Operation, moments, transformed
from mcm.values import Array

Weights = list[Annotated[float, Range(0)]] | None


def _shares(weights: Weights, inputs: int) -> Array:
    if not inputs:
        raise ValueError("it needs at least one input")
    given = np.ones(inputs) if weights is None else np.array(weights)
    if len(given) != inputs or not given.sum() > 0:
        raise ValueError(f"weights must be {inputs} numbers, one for each input, and not all 0")
    return np.asarray(given / given.sum())


@operation(name="weighted_sum", version=1)
class WeightedSum(Operation):
    """The weighted mean of the inputs, each divided by its deviation or its mean over all pairs."""

    def __init__(
        self,
        heavy_tailed: list[bool],
        *,
        weights: Weights = None,
        normalise: Literal["deviation", "mean", "none"] = "deviation",
        transform: Literal["auto", "none", "sqrt"] = "auto",
    ) -> None:
        self._shares, self._normalise = _shares(weights, len(heavy_tailed)), normalise
        self._transforms = [
            transform if transform != "auto" else "sqrt" if each else "none" for each in heavy_tailed
        ]

    def describe(self, distances: list[Array]) -> Array:
        return np.stack([moments(each) for each in map(transformed, distances, self._transforms)], axis=2)

    def fit(self, statistics: Array) -> Array:
        """The divisor of each input."""
        counts, means, variances = statistics.swapaxes(0, 1)
        shares = counts / np.maximum(counts.sum(axis=0), 1)
        mean = (shares * means).sum(axis=0)
        deviation = np.sqrt((shares * (variances + (means - mean) ** 2)).sum(axis=0))
        scale = {"deviation": deviation, "mean": np.abs(mean), "none": np.ones_like(mean)}[self._normalise]
        return np.asarray(np.where(scale > 1e-6 * np.abs(mean), scale, np.maximum(np.abs(mean), 1)))

    def settle(self, statistics: Array, fit: Array) -> Array:
        return np.tile(fit, (len(statistics), 1))

    def apply(self, distances: list[Array], rows: Array, columns: Array) -> Array:
        parts = zip(self._shares / rows[0], distances, self._transforms, strict=True)
        return np.asarray(sum(factor * transformed(each, how) for factor, each, how in parts if factor))


@operation(name="rank_fusion", version=1)
class RankFusion(Operation):
    """Reciprocal rank fusion, as a rank: the weighted harmonic mean of `offset` + rank, less `offset`."""

    needs_whole_rows = True

    def __init__(
        self,
        heavy_tailed: list[bool],
        *,
        weights: Weights = None,
        offset: Annotated[float, Range(0, 1e6)] = 60,
    ) -> None:
        self._shares, self._offset = _shares(weights, len(heavy_tailed)), offset

    def apply(self, distances: list[Array], rows: Array, columns: Array) -> Array:
        votes = sum(
            np.where(np.isnan(each), 0, share / (self._offset + _ranks(each)))
            for share, each in zip(self._shares, distances, strict=True)
        )
        return np.where(votes, 1 / votes - self._offset, np.nan)


def _ranks(distances: Array) -> Array:
    """From 1 along each row. Ties share their mean rank."""
    order, ranks = distances.argsort(axis=1), np.empty(distances.shape)
    for row, places, ascending in zip(
        ranks, order, np.take_along_axis(distances, order, axis=1), strict=True
    ):
        row[places] = (ascending.searchsorted(ascending) + ascending.searchsorted(ascending, "right") + 1) / 2
    return ranks
