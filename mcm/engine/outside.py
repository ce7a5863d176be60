"""The distances from an audio file that is not in the collection. Nothing of it is stored."""

import numpy as np

from mcm.audio.files import AudioFile
from mcm.engine import tiling
from mcm.engine.extract import graph_of, recording
from mcm.engine.fitting import with_fit
from mcm.engine.inputs import value_bytes
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.derived import Derived
from mcm.engine.matrices.recomputed import Recomputed
from mcm.engine.pool import Pool, Shared, Unit
from mcm.engine.scan import probes
from mcm.engine.status import Readable, definition_of
from mcm.engine.work.blocks import Block, TimedOut, run_tile
from mcm.engine.work.chains import run_chains
from mcm.engine.work.vectors import run_rows
from mcm.errors import Invalid
from mcm.executables.call import Call
from mcm.hashing import token
from mcm.metrics import ranking
from mcm.outcomes import Failure
from mcm.store import values
from mcm.store.base import Transaction
from mcm.store.schema import AUDIO
from mcm.store.songs import printable
from mcm.values import Array, Stored

_BLOCK = 256  # songs compared at once


class Outsider:
    def __init__(self, transaction: Transaction, path: str, pool: Pool, timeout: float) -> None:
        self._transaction, self._path, self._pool = transaction, path, pool
        (((_, probe),),) = probes([path], pool, "", False)
        if probe.problem or not probe.content:
            raise self._bad(probe.problem or "it cannot be read")
        self._song = recording(AudioFile(path, probe.duration or 0), probe.signature, probe.content, timeout)
        self._timeout = self._song.seconds
        self.salt = ranking.salts([(probe.content, "")])[0]

    def row(self, found: Readable, distances: Distances) -> Array:
        """The distance to each song of a Similarity."""
        if copies := [each.id for each in distances.members if each.content == self._song.content]:
            return np.asarray(distances.between(np.array(copies[:1]), distances.ids)[0])
        if isinstance(distances, Derived):
            return distances.from_outside(list(map(self.row, found.inputs, distances.inputs)))
        if found.publication.source != AUDIO:
            raise Invalid(
                f"{found.row.name} is not made from audio, so it knows only songs of the collection"
            )
        return self._measure(found, distances)

    def _measure(self, found: Readable, distances: Distances) -> Array:
        definition = definition_of(found.row)
        graph = graph_of(definition, calls := definition.calls())
        ((_, outcome),) = self._pool.run(
            [Unit(run_chains, (graph, [definition.recipe], self._song), 2 * self._timeout, None)]
        )
        if isinstance(
            value := outcome if isinstance(outcome, Failure) else outcome[definition.recipe], Failure
        ):
            raise self._bad(value.reason)
        call = with_fit(self._transaction, calls[-1], found.result.measure)
        if isinstance(distances, Recomputed):
            ((_, rows),) = run_rows(call, Block(np.array([token(self._song.content)]), [value]))
            if isinstance(rows, Failure):
                raise self._bad(rows.reason)
            return np.asarray(distances.to(rows)[0])
        contents = list(dict.fromkeys(member.input for member in distances.members))
        measured = self._compare(value, call, found, contents)
        return np.array([measured[token(member.input)] for member in distances.members], np.float32)

    def _compare(self, value: Stored, call: Call, found: Readable, contents: list[str]) -> dict[int, float]:
        own = Shared(
            (found.result.measure, "outside"),
            lambda: Block(np.array([token(self._song.content)]), [value]),
        )
        size = min(_BLOCK, tiling.most_songs(value_bytes([value])))

        def unit(part: list[str]) -> Unit:
            stored = values.load(self._transaction, found.result.recipe, part)
            block = Block(np.array(list(map(token, part))), [stored[content] for content in part])
            return Unit(run_tile, (call, True, self._timeout, own, block), self._timeout, None)

        measured: dict[int, float] = {}
        for _, outcome in self._pool.run(
            unit(contents[at : at + size]) for at in range(0, len(contents), size)
        ):
            if isinstance(outcome, Failure | TimedOut):
                raise self._bad((outcome if isinstance(outcome, Failure) else outcome.why).reason)
            tile, faults = outcome
            for fault in faults.values():
                raise self._bad(fault.reason)
            measured |= dict(zip(tile.columns.tolist(), tile.forward[0].tolist(), strict=True))
        return measured

    def _bad(self, reason: str) -> Invalid:
        return Invalid(f"{printable(self._path)} cannot be analysed: {reason}")
