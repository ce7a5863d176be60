"""How long a run will take and how much it will store, from a pilot on a few songs whose values are kept."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mcm.engine import room, tiling
from mcm.engine.definition import ALL
from mcm.engine.extract import extract
from mcm.engine.inputs import value_bytes
from mcm.engine.job import Job
from mcm.engine.pool import Pool, Unit
from mcm.engine.work.blocks import Block, time_pairs
from mcm.errors import counted, in_bytes
from mcm.hashing import token
from mcm.store import results, songs, tiles, values
from mcm.store.base import Store
from mcm.store.schema import AUDIO
from mcm.store.snapshots import Member

_WARM_UP, _TIMED = 2, 6  # songs for each worker
_SAMPLE = 16  # values that stand for all
# Rough seconds to publish and evaluate: for a Field, for each pair of songs, and for each row written.
_PER_FIELD, _PER_CELL, _PER_ROW = 0.1, 3e-8, 1e-6
_UNITS = [(86_400, "days"), (3600, "hours"), (60, "min")]
_ROW_BYTES = 8192  # a larger value is sections, of which a cheap distance keeps only the mean
_METRICS = 30  # rows of scores for each song


@dataclass(frozen=True)
class Estimate:
    """What is left to do for `points` Fields, of which `missing` are not current."""

    points: int
    missing: int
    seconds: float
    bytes: int

    def __str__(self) -> str:
        if not self.missing:
            return f"{counted(self.points, 'point')}, with nothing to compute"
        units = [(size, unit) for size, unit in _UNITS if self.seconds >= 2 * size]
        size, unit = units[0] if units else (1, "s")
        duration = f"{max(1, self.seconds / size):.0f} {unit}"
        space = in_bytes(self.bytes)
        return f"{counted(self.points, 'point')}, {self.missing:,} to compute: about {duration} and {space}"

    __repr__ = __str__


def estimate(store: Store, jobs: Sequence[Job], pool: Pool, timeout: float) -> Estimate:
    to_run = [job for job in jobs if job.calls]
    seconds = stored = 0.0
    if from_audio := [job for job in to_run if job.definition.source == AUDIO]:
        with store.lock({job.definition.recipe for job in from_audio}):
            seconds, lacking = _extraction(store, from_audio, pool, timeout)
        samples = _samples(store, from_audio)
        stored += sum(count * _mean_bytes(samples[recipe]) for recipe, count in lacking.items())
        pairs = {job: _pairs_left(store, job) for job in from_audio}
        seconds += _comparison(pairs, samples, pool, timeout)
        stored += sum(
            4 * count * (1 if job.is_symmetric else 2) for job, count in pairs.items() if not job.recomputed
        )
    for job in to_run:
        count = len(job.snapshot.members)
        rows = count * (_METRICS + (count if job.keep == ALL else min(count, int(job.keep or 0))))
        seconds += _PER_FIELD + _PER_CELL * count**2 + _PER_ROW * rows
        stored += store.row_bytes * rows
    return Estimate(len(jobs), len(to_run), seconds, int(stored))


def need_of(store: Store, job: Job) -> room.Need:
    """Values count only once there is one to go by."""
    definition, members = job.definition, job.snapshot.members
    with store.read() as transaction:
        old = results.find(transaction, job.fingerprint, job.keep, definition.song_set)
        sample = values.load(transaction, definition.recipe, [each.input for each in members[:_SAMPLE]])
        stored = values.count(transaction, definition.recipe)
    size = value_bytes(sample.values())
    new = len(members) - (old.songs if old else 0)
    row_bytes = min(size, _ROW_BYTES) if job.recomputed else 0
    need = room.for_table(store, len(members), job.keep, max(0, new), row_bytes)
    cache = max(0, len(members) - stored) * size + max(0, new) * row_bytes
    if definition.distance and not job.recomputed:
        cache += _pairs_left(store, job) * (16 if job.inputs else 4 if job.is_symmetric else 8)
    return need._replace(cache=cache)


def _extraction(store: Store, jobs: list[Job], pool: Pool, timeout: float) -> tuple[float, dict[str, int]]:
    """The seconds that are left after the pilot, and how many values each recipe lacked before it."""
    with store.read() as transaction:
        durations = {
            file.content: file.duration or 0 for file in songs.files(transaction) if not file.missing
        }
        members = {each.input: each for each in jobs[0].snapshot.members if each.input in durations}
        recipes = {job.definition.recipe for job in jobs}
        lacking = {recipe: members.keys() - values.outcomes(transaction, recipe).keys() for recipe in recipes}
    work = {
        content: durations[content] * sum(content in each for each in lacking.values()) for content in members
    }
    waiting = [members[content] for content in sorted(members) if work[content]]

    def pilot(chosen: list[Member]) -> float:
        started, snapshot = time.perf_counter(), replace(jobs[0].snapshot, members=chosen)
        extract(
            store, [replace(job, snapshot=snapshot, failures={}) for job in jobs], {}, pool, timeout, False
        )
        return time.perf_counter() - started

    warm, done = (max(1, pool.size) * count for count in (_WARM_UP, _WARM_UP + _TIMED))
    pilot(waiting[:warm])
    taken = pilot(waiting[warm:done])
    timed, left = (sum(work[each.input] for each in part) for part in (waiting[warm:done], waiting[done:]))
    return taken * left / timed if left else 0, {
        recipe: len(contents) for recipe, contents in lacking.items()
    }


def _samples(store: Store, jobs: list[Job]) -> dict[str, Block]:
    contents = sorted({member.input for member in jobs[0].snapshot.members} - {""})[:_SAMPLE]
    with store.read() as transaction:
        found = {
            job.definition.recipe: values.load(transaction, job.definition.recipe, contents) for job in jobs
        }
    return {
        recipe: Block(np.array(list(map(token, each))), list(each.values())) for recipe, each in found.items()
    }


def _mean_bytes(sample: Block) -> float:
    sizes = [len(value) if isinstance(value, bytes | str) else 8 for value in sample.values]
    return 150 + sum(sizes) / max(1, len(sizes))  # with its key and index


def _pairs_left(store: Store, job: Job) -> int:
    count = len({member.input for member in job.snapshot.members})
    with store.read() as transaction:
        outlines = tiles.outlines(transaction, job.measure)
    done = sum(tiling.pairs_in(*map(tiles.tokens, (each.rows, each.columns))) for each in outlines)
    return count * int(job.keep or 0) if job.definition.shortlist else max(0, count * (count - 1) // 2 - done)


def _comparison(pairs: dict[Job, int], samples: dict[str, Block], pool: Pool, timeout: float) -> float:
    units = (
        Unit(time_pairs, (job.calls[-1], job.is_symmetric, timeout, sample, count), timeout, job)
        for job, count in pairs.items()
        if len((sample := samples[job.definition.recipe]).values) > 1 and count > _SAMPLE**2
    )
    return sum(seconds for _, seconds in pool.run(units) if isinstance(seconds, float)) / max(1, pool.size)
