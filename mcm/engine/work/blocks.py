"""Turn two blocks of songs into a tile of distances, leaving out the songs that the distance fails on."""

import contextlib
import time
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from mcm.engine.work.faults import CAUGHT, failure
from mcm.errors import Invalid
from mcm.executables.call import Call
from mcm.outcomes import Failure, Tile
from mcm.values import Array, Stored, from_stored, to_stored

Faults = dict[tuple[int, int], Failure]  # by pair of tokens, the smaller first


@dataclass(eq=False)
class Block:
    """The values of some recordings. A worker that holds it prepares it once."""

    tokens: Array
    values: list[Stored]
    prepared: Any = None
    _singles: dict[int, "Block"] = field(default_factory=dict)

    def single(self, at: int) -> "Block":
        if at not in self._singles:
            self._singles[at] = Block(self.tokens[at : at + 1], self.values[at : at + 1])
        return self._singles[at]

    def halves(self) -> list["Block"]:
        middle = (len(self.tokens) + 1) // 2
        parts = [slice(middle), slice(middle, None)] if len(self.tokens) > 1 else [slice(None)]
        return [Block(self.tokens[part], self.values[part]) for part in parts]


class TimedOut(Exception):
    """A program ran out of time on a pair. Every other pair of one of the two might wait as long."""

    def __init__(self, pair: Array, why: Failure) -> None:
        super().__init__(pair, why)
        self.pair, self.why = pair, why


def run_tile(
    call: Call, symmetric: bool, timeout: float, rows: Block, columns: Block
) -> tuple[Tile, Faults] | TimedOut:
    """The tile covers every pair but those of the songs that `to_blame` picks for the faults."""
    started = time.perf_counter()
    comparison = _Comparison(call, symmetric, timeout)
    try:
        with np.errstate(all="ignore"):
            forward = comparison.between(rows, columns)
            backward = None if symmetric or columns is rows else comparison.between(columns, rows).T
    except TimedOut as timed_out:
        return timed_out
    bad = list(to_blame(comparison.faults))
    kept_rows, kept_columns = ~np.isin(rows.tokens, bad), ~np.isin(columns.tokens, bad)
    if bad:
        forward = forward[kept_rows][:, kept_columns]
        backward = None if backward is None else backward[kept_rows][:, kept_columns]
    seconds = time.perf_counter() - started - comparison.preparing
    tile = Tile(rows.tokens[kept_rows], columns.tokens[kept_columns], forward, backward, seconds)
    return tile, comparison.faults


def run_pairs(
    call: Call, timeout: float, a: Block, b: Block, rows: Array, columns: Array
) -> tuple[Array, Faults] | Failure:
    """The distances of some pairs only, given by their places in two blocks."""
    comparison = _Comparison(call, False, timeout)
    pairs = zip(rows.tolist(), columns.tolist(), strict=True)
    try:
        with np.errstate(all="ignore"):
            found = [comparison.between(a.single(row), b.single(column))[0, 0] for row, column in pairs]
    except TimedOut as timed_out:
        return timed_out.why
    return np.array(found, np.float32), comparison.faults


def prepare(call: Call, measure: Any, block: Block) -> Any:
    more = {} if call.fit is None else {"fit": from_stored(call.fit)}
    if call.seed is not None:
        more["rngs"] = list(map(call.rng, block.tokens.tolist()))
    return measure.prepare(list(map(from_stored, block.values)), **more)


def try_alone(call: Call, timeout: float, block: Block) -> Failure | None:
    """Compare a recording with itself, to see whether it is the one that crashes or hangs."""
    outcome = run_tile(call, True, timeout, block, Block(block.tokens, block.values))
    return outcome.why if isinstance(outcome, TimedOut) else None


def time_pairs(call: Call, symmetric: bool, timeout: float, sample: Block, pairs: int) -> float:
    """The seconds that so many pairs would take, from ever larger tiles of a sample's songs, repeated."""
    halves, seconds = sample.halves(), 0.0
    if hasattr(call.function, "fit"):
        with contextlib.suppress(*CAUGHT):
            call = replace(
                call,
                fit=to_stored(call.function(**call.arguments).fit(list(map(from_stored, sample.values)))),
            )
    for side in (1, 2, 4, 8, 16, 32, 128, 512):
        blocks = [Block(np.resize(half.tokens, side), (half.values * side)[:side]) for half in halves]
        started, outcome = time.perf_counter(), run_tile(call, symmetric, timeout, *blocks)
        if isinstance(outcome, TimedOut) or outcome[1]:
            break
        comparing = outcome[0].seconds
        preparing = (time.perf_counter() - started - comparing) / (2 * side)
        # There are about sqrt(2 pairs) songs, and each is prepared a few times.
        seconds = comparing / side**2 * pairs + preparing * 3 * (2 * pairs) ** 0.5
        if side > 1 and (comparing > 0.008 or side**2 > pairs):  # the first may load libraries
            break
    return seconds


def to_blame(faults: Faults) -> dict[int, Failure]:
    """Few songs without which no pair fails: those in the most failed pairs first, and all that tie."""
    blamed: dict[int, Failure] = {}
    pairs = np.array(sorted(faults), np.int64).reshape(-1, 2)
    while len(pairs):
        songs, first, counts = np.unique(pairs, return_index=True, return_counts=True)
        worst = counts == counts.max()
        for song, (a, b) in zip(songs[worst].tolist(), pairs[first[worst] // 2].tolist(), strict=True):
            blamed[song] = faults[a, b]
        pairs = pairs[~np.isin(pairs, songs[worst]).any(axis=1)]
    return blamed


@dataclass
class _Comparison:
    call: Call
    symmetric: bool
    timeout: float  # for one run of a program
    faults: Faults = field(default_factory=dict)
    preparing: float = 0  # seconds, which do not grow with the pairs

    def between(self, a: Block, b: Block) -> Array:
        """Float32 distances from a to b. Those that are not finite are noted as faults."""
        triangle = self.symmetric and b is a
        distances = self._compare(a, b, triangle)
        if triangle:
            distances = np.tril(distances, -1)
            distances = distances + distances.T
        elif b is a:
            np.fill_diagonal(distances, 0)
        if not np.isfinite(distances).all():
            unexplained = Failure(
                f"{self.call.name}: the distance is NaN, infinite or beyond 3e38", lasting=True
            )
            for i, j in np.argwhere(~np.isfinite(distances)):
                self._note(a.tokens[i], b.tokens[j], unexplained)
        return distances

    def _compare(self, a: Block, b: Block, triangle: bool) -> Array:
        """A block that raises is halved until the failing pairs are alone."""
        shape = len(a.tokens), len(b.tokens)
        if b is a and shape == (1, 1):
            return np.zeros(shape, np.float32)
        try:
            if not isinstance(self.call.function, type):
                return self._pair_by_pair(a, b, triangle)
            measure = self.call.function(**self.call.arguments)
            distances = np.array(
                measure.compare(self._prepare(measure, a), self._prepare(measure, b)), np.float32
            )
            if distances.shape != shape:
                raise Invalid("compare must return a row for each song of a, and a column for each of b")
            return distances
        except TimedOut:
            raise
        except CAUGHT as error:
            if shape == (1, 1):
                self._note(a.tokens[0], b.tokens[0], failure(error, self.call.name))
                return np.full(shape, np.nan, np.float32)
        rows = a.halves()
        columns = rows if b is a else b.halves()
        return np.block([[self._compare(x, y, triangle and y is x) for y in columns] for x in rows])

    def _prepare(self, measure: Any, block: Block) -> Any:
        if block.prepared is None:
            started = time.perf_counter()
            block.prepared = prepare(self.call, measure, block)
            self.preparing += time.perf_counter() - started
        return block.prepared

    def _pair_by_pair(self, a: Block, b: Block, triangle: bool) -> Array:
        function, arguments = self.call.function, self.call.arguments_within(self.timeout)
        others = list(map(from_stored, b.values))
        distances = np.zeros((len(a.values), len(others)), np.float32)
        for i, value in enumerate(map(from_stored, a.values)):
            row = distances[i]
            for j in range(i if triangle else len(others)):
                try:
                    if j != i or b is not a:
                        row[j] = float(function(value, others[j], **arguments))
                except CAUGHT as error:
                    row[j], why = np.nan, failure(error, self.call.name)
                    if isinstance(error, TimeoutError) and self.call.is_external:
                        raise TimedOut(np.array([a.tokens[i], b.tokens[j]]), why) from None
                    self._note(a.tokens[i], b.tokens[j], why)
        return distances

    def _note(self, a: int, b: int, fault: Failure) -> None:
        self.faults.setdefault((int(min(a, b)), int(max(a, b))), fault)
