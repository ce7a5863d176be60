"""Distances made from others whenever they are read. Only a few statistics of each song are stored."""

import functools
from typing import Any

import numpy as np

from mcm.engine.matrices.base import Distances
from mcm.values import Array

REFERENCE = 2000  # recordings that an operation is fitted to, at most
_CELLS = 1 << 18  # worked on at once, in float64
_LARGEST = 3e38


class Derived(Distances):
    """`statistics` has a row for each song that all inputs cover. If they are not given, they are fitted."""

    def __init__(
        self, operation: Any, inputs: list[Distances], statistics: dict[str, Array] | None = None
    ) -> None:
        common = set.intersection(*(set(each.ids.tolist()) for each in inputs))
        super().__init__([member for member in inputs[0].members if member.id in common])
        self._operation, self.inputs = operation, inputs
        self.statistics = statistics or self._fit()

    @property
    def queries(self) -> Array:
        return np.intersect1d(self.ids, functools.reduce(np.union1d, (each.queries for each in self.inputs)))

    def between(self, rows: Array, columns: Array) -> Array:
        reach = self.ids if self._operation.needs_whole_rows else columns
        wanted = self.ids.searchsorted(columns) if self._operation.needs_whole_rows else slice(None)
        found = np.empty((len(rows), len(columns)), np.float32)
        (own, copies), (theirs, their_copies) = self._about(rows), self._about(reach)
        height = max(1, _CELLS // max(1, len(reach)))
        for bands in zip(*(each.bands(rows, reach, len(self.inputs)) for each in self.inputs), strict=True):
            start, size = bands[0][0], len(bands[0][1])
            for top in range(0, size, height):
                at = slice(start + top, start + min(size, top + height))
                given = [band[top : top + height] for _, band in bands]
                same = copies[at, None] == their_copies
                hidden = rows[at, None] == reach if self._operation.needs_whole_rows else np.False_
                made = self._apply([_known(each, hidden) for each in given], own[at], theirs)
                made[functools.reduce(np.logical_and, (each == 0 for each in given), same)] = 0
                found[at] = made[:, wanted]
        return found

    def from_outside(self, rows: list[Array]) -> Array:
        """The distances of another recording, from those that each input gives it."""
        given = [
            _known(row[None, each.ids.searchsorted(self.ids)], np.False_)
            for row, each in zip(rows, self.inputs, strict=True)
        ]
        reference = self.ids.searchsorted(self.statistics["reference"])
        with np.errstate(all="ignore"):
            own = self._operation.describe([each[:, reference] for each in given])
        own = self._operation.settle(own, self.statistics["fit"])
        return np.asarray(self._apply(given, own, self._about(self.ids)[0])[0], np.float32)

    def _apply(self, given: list[Array], rows: Array, columns: Array) -> Array:
        with np.errstate(all="ignore"):
            made = self._operation.apply(given, rows, columns)
        return np.where(np.isnan(made), np.inf, made.clip(-_LARGEST, _LARGEST))

    def _about(self, ids: Array) -> tuple[Array, Array]:
        rows = self.statistics["rows"][self.statistics["ids"].searchsorted(ids)]
        return rows, self.recordings[self.ids.searchsorted(ids)]

    def _fit(self) -> dict[str, Array]:
        if not len(self.ids):
            return {"ids": self.ids, "rows": np.empty((0, 0)), "reference": self.ids, "fit": np.empty(0)}
        reference, parts = self._reference(), []
        walks = (each.bands(self.ids, self.ids[reference], 4 * len(self.inputs)) for each in self.inputs)
        with np.errstate(all="ignore"):
            for bands in zip(*walks, strict=True):
                start, size = bands[0][0], len(bands[0][1])
                same = self.recordings[start : start + size, None] == self.recordings[reference]
                parts.append(self._operation.describe([_known(band, same) for _, band in bands]))
            fit = self._operation.fit((described := np.concatenate(parts))[reference])
        rows = self._operation.settle(described, fit)
        return {"ids": self.ids, "rows": rows, "reference": self.ids[reference], "fit": fit}

    def _reference(self) -> Array:
        """The positions of distinct recordings, chosen by hash, without those far from everything."""
        by_hash = self.salts.argsort()
        firsts = np.sort(np.unique(self.recordings[by_hash], return_index=True)[1])
        chosen = np.sort(by_hash[firsts[:REFERENCE]])
        sample = self.ids[by_hash[firsts[:101]]]
        outlying = [_outlying(each.between(self.ids[chosen], sample)) for each in self.inputs]
        return np.asarray(chosen[~np.any(outlying, axis=0)])


def _known(distances: Array, hidden: Array | np.bool_) -> Array:
    """As operations take them: in float64, and NaN where unknown."""
    return np.where(hidden | np.isinf(distances), np.nan, distances.astype(float))


def _outlying(distances: Array) -> Array:
    """Which rows are those of a degenerate model. One would sway the statistics of every other song."""
    medians = np.sort(distances, axis=1)[:, distances.shape[1] // 2]
    if not (np.isfinite(medians).all() and medians.min() > 0):
        return np.zeros(len(distances), bool)
    logs = np.log(medians)
    low, middle, high = np.quantile(logs, [0.25, 0.5, 0.75])
    return np.asarray(logs > max(high + 5 * (high - low), middle + np.log(2.5)))
