"""Distances made from others whenever they are read. Only a few statistics of each song are stored."""

import functools
import itertools
from typing import Any, Self

import numpy as np

from mcm.engine.matrices.base import REFERENCE, Distances, still_fits
from mcm.values import Array

_CELLS = 1 << 16  # worked on at once, which stay in the cache
_LARGEST = 3e38


class Derived(Distances):
    """It covers the songs that all inputs do, and must be fitted or given a fit before it is read."""

    statistics: dict[str, Any]

    def __init__(self, operation: Any, inputs: list[Distances]) -> None:
        common = functools.reduce(
            functools.partial(np.intersect1d, assume_unique=True), (each.ids for each in inputs)
        )
        super().__init__(list(itertools.compress(inputs[0].members, np.isin(inputs[0].ids, common))))
        self._operation, self.inputs = operation, inputs
        own = (each.tokens[each.ids.searchsorted(self.ids)] for each in inputs)
        self.tokens = functools.reduce(lambda mixed, tokens: mixed * 1_000_003 + tokens, own)

    def with_fit(self, statistics: dict[str, Any]) -> Self:
        self.statistics = statistics
        self._rows = statistics["rows"][statistics["ids"].searchsorted(self.ids)]
        return self

    def fit(self, before: dict[str, Any]) -> Array | None:
        """Keep the statistics from `before` if they still serve, and then return the songs they are of."""
        if not len(self.ids):
            self.with_fit({"ids": self.ids, "rows": np.empty((0, 0))})
            return None
        same = self.ids[:0]
        if "fitted_to" in before and still_fits(before["fitted_to"], self.tokens):
            same, here, there = np.intersect1d(self.ids, before["ids"], return_indices=True)
            is_same = self.tokens[here] == before["tokens"][there]
            same, here, there = same[is_same], here[is_same], there[is_same]
        if len(reference := np.intersect1d(before.get("reference", []), same)) < 2:
            described = self._describe(self.ids, reference := self.ids[self._reference()])
            with np.errstate(all="ignore"):
                fit = self._operation.fit(described[self.ids.searchsorted(reference)])
            own = {"ids": self.ids, "tokens": self.tokens, "reference": reference, "fit": fit}
            self.with_fit(own | {"rows": self._operation.settle(described, fit), "fitted_to": self.tokens})
            return None
        rows, new = np.empty((len(self.ids), before["rows"].shape[1])), ~np.isin(self.ids, same)
        rows[here] = before["rows"][there]
        if new.any():
            rows[new] = self._operation.settle(self._describe(self.ids[new], reference), before["fit"])
        self.with_fit(before | {"ids": self.ids, "tokens": self.tokens, "reference": reference, "rows": rows})
        return None if self._operation.needs_whole_rows else same

    def load_for_threads(self) -> bool:
        return not self._operation.needs_whole_rows and all(each.load_for_threads() for each in self.inputs)

    @property
    def queries(self) -> Array:
        return np.intersect1d(self.ids, functools.reduce(np.union1d, (each.queries for each in self.inputs)))

    def between(self, rows: Array, columns: Array) -> Array:
        is_whole = self._operation.needs_whole_rows
        reach, wanted = (self.ids, self.ids.searchsorted(columns)) if is_whole else (columns, slice(None))
        found = np.empty((len(rows), len(columns)), np.float32)
        own, theirs = self.ids.searchsorted(rows), self.ids.searchsorted(reach)
        about, copies, their_copies = self._rows[theirs], self.recordings[own], self.recordings[theirs]
        has_copy, height = np.isin(copies, their_copies, kind="table"), max(1, _CELLS // max(1, len(reach)))
        for bands in zip(*(each.bands(rows, reach, len(self.inputs)) for each in self.inputs), strict=True):
            start, size = bands[0][0], len(bands[0][1])
            for top in range(0, size, height):
                at = slice(start + top, start + min(size, top + height))
                given = [band[top : top + height] for _, band in bands]
                hidden = rows[at, None] == reach if is_whole else np.False_
                made = self._apply([_known(each, hidden) for each in given], self._rows[own[at]], about)
                if has_copy[at].any():
                    same = copies[at, None] == their_copies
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
            own = self._operation.describe([each[:, reference].astype(float) for each in given])
        own = self._operation.settle(own, self.statistics["fit"])
        return np.asarray(self._apply(given, own, self._rows)[0], np.float32)

    def _apply(self, given: list[Array], rows: Array, columns: Array) -> Array:
        with np.errstate(all="ignore"):
            made = np.asarray(self._operation.apply(given, rows, columns))
        if made.min(initial=0) >= -_LARGEST and made.max(initial=0) <= _LARGEST:
            return made
        return np.where(np.isnan(made), np.inf, made.clip(-_LARGEST, _LARGEST))

    def _describe(self, ids: Array, reference: Array) -> Array:
        own, theirs = (self.recordings[self.ids.searchsorted(each)] for each in (ids, reference))
        parts = []
        with np.errstate(all="ignore"):
            for bands in zip(
                *(each.bands(ids, reference, 16 * len(self.inputs)) for each in self.inputs), strict=True
            ):
                start, size = bands[0][0], len(bands[0][1])
                same = own[start : start + size, None] == theirs
                parts.append(
                    self._operation.describe([_known(band, same).astype(float) for _, band in bands])
                )
        return np.concatenate(parts)

    def _reference(self) -> Array:
        """The positions of distinct recordings, chosen by hash, without those far from everything."""
        by_hash = self.salts.argsort()
        firsts = np.sort(np.unique(self.recordings[by_hash], return_index=True)[1])
        chosen = np.sort(by_hash[firsts[:REFERENCE]])
        sample = self.ids[by_hash[firsts[:101]]]
        outlying = [_outlying(each.between(self.ids[chosen], sample)) for each in self.inputs]
        return np.asarray(chosen[~np.any(outlying, axis=0)])


def _known(distances: Array, hidden: Array | np.bool_) -> Array:
    """As operations take them: NaN where unknown."""
    if not hidden.any() and distances.max(initial=0) < np.inf:
        return distances
    return np.where(hidden | np.isinf(distances), np.float32(np.nan), distances)


def _outlying(distances: Array) -> Array:
    """Which rows are those of a degenerate model. One would sway the statistics of every other song."""
    medians = np.sort(distances, axis=1)[:, distances.shape[1] // 2]
    if not (np.isfinite(medians).all() and medians.min() > 0):
        return np.zeros(len(distances), bool)
    logs = np.log(medians)
    low, middle, high = np.quantile(logs, [0.25, 0.5, 0.75])
    return np.asarray(logs > max(high + 5 * (high - low), middle + np.log(2.5)))
