"""Compute the distances that are missing, tile by tile."""

import functools
import math
from collections.abc import Callable

import numpy as np

from mcm.engine import tiling
from mcm.engine.inputs import load_block, value_bytes
from mcm.engine.job import Job, refuse_if_alike
from mcm.engine.pool import Pool, Shared, Unit
from mcm.engine.progress import Progress, bar
from mcm.engine.work.blocks import Faults, TimedOut, run_tile, to_blame, try_alone
from mcm.errors import Error
from mcm.outcomes import Failure
from mcm.store import tiles
from mcm.store.base import Store
from mcm.values import Array

# The first few songs go ahead of the rest. They show how fast the distance is, and whether it works at all.
_TRIALS = (4, 12, 32)


def compare(store: Store, job: Job, pool: Pool, timeout: float, progress: Progress, label: str) -> None:
    """Store tiles for all pairs of the job's songs. Songs that the distance fails on join its failures."""
    comparison = _Comparison(store, job, pool, timeout)
    with bar(label, comparison.pairs_left(), "pairs", progress) as advance:
        for count in _TRIALS:
            comparison.run(count, advance)
        comparison.refuse_if_all_fail()
        comparison.run(None, advance)
        while comparison.faults:
            # Tiles with a fault left songs out by their own lights. Now that all are known, fill the gaps.
            comparison.leave_out(to_blame(comparison.faults))
            comparison.run(None, advance)


class _Comparison:
    def __init__(self, store: Store, job: Job, pool: Pool, timeout: float) -> None:
        self._store, self._job, self._pool, self._timeout = store, job, pool, timeout
        self._allowed = math.inf if job.calls[-1].is_external else timeout  # a program keeps its own time
        self._measure = job.measure
        self._load = functools.partial(load_block, store, job.definition, job.cover)
        self._call = Shared(self._measure, lambda: job.calls[-1])
        self.faults: Faults = {}
        self._value_bytes = value_bytes(self._load(self._tokens(_TRIALS[1])).values)

    def pairs_left(self) -> int:
        return sum(
            tiling.pairs_in(*sides) for sides in tiling.missing(self._tokens(), self._outlines(), 1024)
        )

    def run(self, count: int | None, advance: Callable[[int], object]) -> None:
        """Cover the pairs among the first `count` recordings."""
        outlines, symmetric = self._outlines(), self._job.is_symmetric
        units = (
            Unit(
                run_tile,
                (self._call, symmetric, self._timeout, *map(self._block, sides)),
                self._allowed,
                sides,
            )
            for sides in tiling.missing(
                self._tokens(count), outlines, tiling.side(outlines, self._value_bytes)
            )
        )
        for unit, outcome in self._pool.run(units):
            if isinstance(outcome, TimedOut):
                self._leave_out_culprits(outcome.pair, outcome.why, else_all=True)
                return self.run(count, advance)
            if isinstance(outcome, Failure):
                self._leave_out_culprits(np.union1d(*unit.about), outcome, else_all=False)
                return self.run(count, advance)
            tile, faults = outcome
            self.faults |= faults
            if tile.forward.size:
                with self._store.write(alone=False) as transaction:
                    tiles.save(transaction, self._measure, tile)
                self._job.pairs_computed += (pairs := tiling.pairs_in(tile.rows, tile.columns))
                advance(pairs)
        return None

    def refuse_if_all_fail(self) -> None:
        count = len(self._tokens(_TRIALS[-1]))
        refuse_if_alike(self.faults.values(), count * (count - 1) // 2, "pair")

    def leave_out(self, blamed: dict[int, Failure]) -> None:
        self._job.fail(blamed)
        self.faults = {pair: fault for pair, fault in self.faults.items() if not blamed.keys() & set(pair)}

    def _leave_out_culprits(self, suspects: Array, failure: Failure, else_all: bool) -> None:
        """Find the songs that made a tile crash or hang, by comparing each with itself."""
        units = (
            Unit(try_alone, (self._call, self._timeout, self._block(np.array([token]))), self._allowed, token)
            for token in suspects.tolist()
        )
        name = self._job.calls[-1].name
        culprits = {
            unit.about: Failure(f"{name}: {outcome.reason.removeprefix(f'{name}: ')}", outcome.lasting)
            for unit, outcome in self._pool.run(units)
            if outcome
        }
        hopeless = len(culprits) == max(2, len(suspects)) and not self._outlines()
        if hopeless or not (culprits or else_all):
            raise Error(f"stopped at the distance {name}, and no single song is the cause: {failure.reason}")
        self.leave_out(culprits or dict.fromkeys(suspects.tolist(), failure))

    def _tokens(self, count: int | None = None) -> Array:
        return self._job.cover.distinct[:count]

    def _outlines(self) -> list[tiles.Outline]:
        with self._store.read() as transaction:
            return tiles.outlines(transaction, self._measure)

    def _block(self, tokens: Array) -> Shared:
        return Shared((self._measure, tokens.tobytes()), lambda: self._load(tokens))
