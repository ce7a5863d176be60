"""Make a job's result the one that its views show, in one transaction."""

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from mcm.engine.definition import ALL, NEAREST
from mcm.engine.job import Job
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.measured import Cover, Measured
from mcm.errors import Stale
from mcm.metrics import ranking
from mcm.outcomes import Failure
from mcm.store import fields, pairs, results, snapshots, views
from mcm.store.base import Store, Transaction, Triples, log
from mcm.store.fields import Row
from mcm.store.results import Result
from mcm.store.snapshots import Snapshot
from mcm.values import Array

_ROWS = 1 << 20  # handed to the database at once
_ALL_PAIRS_UP_TO = 5000  # songs


class Specification(NamedTuple):
    """What a result is, whatever songs it covers."""

    fingerprint: str
    keep: str | None
    song_set: str | None
    recipe: str
    kind: str


def is_published(transaction: Transaction, job: Job, result: Result) -> bool:
    """Whether `publish` would have nothing to write."""
    publication = results.publication(transaction, job.row.publication_id)
    return (
        publication is not None
        and (publication.result, publication.definition) == (result, job.row.definition)
        and snapshots.find(transaction, job.snapshot) == (result.snapshot_id, job.snapshot.stamp)
    )


def publish(store: Store, job: Job) -> None:
    definition = job.definition
    with store.write() as transaction:
        views.follow_rows(transaction)
        row = _confirm_row(transaction, job)
        with views.kept_in_step(transaction):
            snapshot_id = snapshots.save(transaction, job.snapshot)
            old = results.find(transaction, definition.fingerprint, job.keep, definition.song_set)
            if (
                old
                and old.snapshot_id == snapshot_id
                and results.load_failures(transaction, old.id) == job.failures
            ):
                result_id = old.id
            else:
                what = Specification(
                    definition.fingerprint, job.keep, definition.song_set, definition.recipe, job.kind
                )
                result_id = write_result(transaction, what, job.snapshot, job.failures, old)
            results.publish(
                transaction,
                row.publication_id,
                definition.versions,
                name=row.name,
                row_id=row.id,
                source=definition.source,
                numeric=definition.numeric,
                result_id=result_id,
                definition=row.definition,
            )


def _confirm_row(transaction: Transaction, job: Job) -> Row:
    """The job's row as it is now, with `keep` recorded. A new name is fine; a new meaning is not."""
    row = fields.row_with(transaction, "id", job.row.id)
    if row is None:
        raise Stale("its row was deleted during the run")
    columns = ("executable", "distance", "arguments", "song_set")
    meaning = all(getattr(row, name) == getattr(job.row, name) for name in columns)
    if not meaning or row.keep not in (job.row.keep, job.keep) or not views.is_valid_name(row.name):
        raise Stale(f"its row was edited during the run; run `mcm compute {row.name}` again")
    if job.definition.keep is None and job.keep:
        fields.update(transaction, row.id, keep=job.keep)
    return fields.row_with(transaction, "id", row.id) or row


def write_result(
    transaction: Transaction,
    what: Specification | Result,
    snapshot: Snapshot,
    failures: Mapping[int, Failure],
    old: Result | None,
) -> int:
    """Add a Field's result with its pair table, in the place of the `old` one."""
    cover = Cover(snapshot.source, snapshot.members, failures)
    before = snapshots.saved_inputs(transaction, old.snapshot_id) if old and what.keep == ALL else {}
    failed_before = results.load_failures(transaction, old.id) if old else {}
    stays = np.array([before.get(m.id) == m.input and m.id not in failed_before for m in cover.members], bool)
    # In place if that is less work than a new table. Each song's k nearest may all change.
    pairs_id = old.pairs_id if old and stays.sum() > 0.75 * max(len(stays), len(before)) else None
    result_id = results.add(
        transaction,
        failures,
        **{name: getattr(what, name) for name in Specification._fields},
        snapshot_id=snapshots.save(transaction, snapshot),
        pairs_id=pairs_id,
        songs=len(cover.ids),
    )
    if old:
        results.supersede(transaction, old.id, result_id)
    if what.keep is None:
        return result_id
    distances = Measured(transaction, what.fingerprint, cover)
    if pairs_id:
        kept, new = cover.ids[stays], cover.ids[~stays]
        added = itertools.chain(_all_pairs(distances, kept, new), _all_pairs(distances, new, cover.ids))
        pairs.update(transaction, pairs_id, before.keys() - set(kept.tolist()), added)
    else:
        write_pairs(transaction, result_id, distances, what.keep)
    return result_id


def choose_keep(transaction: Transaction, row: Row, asked: str | None, songs: int) -> str:
    """What the row asks for, or else what it had, or else what suits so many songs."""
    if asked:
        return asked
    shown = results.publication(transaction, row.publication_id)
    if shown and shown.result and shown.result.keep:
        return shown.result.keep
    keep = ALL if songs <= _ALL_PAIRS_UP_TO else NEAREST
    kept = "all pairs" if keep == ALL else f"each song's {keep} nearest"
    command = f"mcm {'similarity' if row.is_derived else 'field'} edit {row.name} --keep"
    (log.info if keep == ALL else log.warning)(
        "sim_%s keeps %s; change that with `%s`", row.name, kept, command
    )
    return keep


def write_pairs(transaction: Transaction, result_id: int, distances: Distances, keep: str) -> None:
    everyone = distances.ids
    rows = (
        _all_pairs(distances, distances.queries, everyone)
        if keep == ALL
        else _nearest_pairs(distances, int(keep))
    )
    pairs.create(transaction, result_id, rows)


def _all_pairs(distances: Distances, sources: Array, targets: Array) -> Iterator[Triples]:
    """The known pairs from some songs to some songs, in key order."""
    height = max(1, _ROWS // max(1, len(targets)))
    for start, band in distances.bands(sources, targets):
        for top in range(0, len(band), height):
            part = band[top : top + height]
            a, b = np.broadcast_arrays(sources[start + top :][: len(part), None], targets)
            shown = (a != b) & (part < np.inf)
            yield Triples(a[shown], b[shown], part[shown])


def _nearest_pairs(distances: Distances, count: int) -> Iterator[Triples]:
    ids, salts, places = distances.ids, distances.salts, distances.ids.searchsorted(distances.queries)
    for start, band in distances.bands(distances.queries, ids):
        songs, kept = places[start : start + len(band)], []
        for song, row in zip(songs, band, strict=True):
            row[song] = np.inf
            kept.append(np.sort(ranking.nearest(row, count, salts[song], salts)))
        rows, columns = np.repeat(np.arange(len(band)), list(map(len, kept))), np.concatenate(kept)
        yield Triples(ids[songs[rows]], ids[columns], band[rows, columns])
