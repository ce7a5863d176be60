"""Make a job's result the one that its views show, in one transaction."""

from collections.abc import Iterator

import numpy as np

from mcm.engine.definition import ALL
from mcm.engine.job import Job
from mcm.engine.matrix import Cover, Matrix
from mcm.errors import Stale
from mcm.metrics import ranking
from mcm.store import fields, pairs, results, snapshots, views
from mcm.store.base import Store, Transaction, Triples
from mcm.store.fields import FieldRow
from mcm.store.results import Result
from mcm.values import Array

_ROWS = 1 << 20  # handed to the database at once


def is_published(transaction: Transaction, job: Job, result: Result) -> bool:
    """Whether `publish` would have nothing to write."""
    publication = results.load_publications(transaction, [job.row.publication_id]).get(
        job.row.publication_id or 0
    )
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
            old = results.find(transaction, definition.fingerprint, job.keep)
            if (
                old
                and old.snapshot_id == snapshot_id
                and results.load_failures(transaction, old.id) == job.failures
            ):
                result_id = old.id
            else:
                result_id = _write_result(transaction, job, snapshot_id, old)
            results.publish(
                transaction,
                row.publication_id,
                definition.versions,
                name=row.name,
                field_id=row.id,
                source=definition.source,
                result_id=result_id,
                definition=row.definition,
            )


def _confirm_row(transaction: Transaction, job: Job) -> FieldRow:
    """The job's row as it is now, with `keep` recorded. A new name is fine; a new meaning is not."""
    row = fields.row_with(transaction, "id", job.row.id)
    if row is None:
        raise Stale("its row was deleted during the run")
    meaning = (row.executable, row.distance, row.arguments) == (
        job.row.executable,
        job.row.distance,
        job.row.arguments,
    )
    if not meaning or row.keep not in (job.row.keep, job.keep) or not views.is_valid_name(row.name):
        raise Stale(f"its row was edited during the run; run `mcm compute {row.name}` again")
    if job.definition.keep is None and job.keep:
        fields.update(transaction, row.id, keep=job.keep)
    return fields.row_with(transaction, "id", row.id) or row


def _write_result(transaction: Transaction, job: Job, snapshot_id: int, old: Result | None) -> int:
    definition = job.definition
    cover = Cover(definition.source, job.snapshot.members, job.failures)
    before = snapshots.saved_inputs(transaction, old.snapshot_id) if old and job.keep == ALL else {}
    failed_before = results.load_failures(transaction, old.id) if old else {}
    stays = np.array([before.get(m.id) == m.input and m.id not in failed_before for m in cover.members], bool)
    # In place if that is less work than a new table. Each song's k nearest may all change.
    pairs_id = old.pairs_id if old and stays.sum() > 0.75 * max(len(stays), len(before)) else None
    result_id = results.add(
        transaction,
        job.failures,
        fingerprint=definition.fingerprint,
        keep=job.keep,
        recipe=definition.recipe,
        kind=job.kind,
        snapshot_id=snapshot_id,
        pairs_id=pairs_id,
        songs=len(cover.ids),
    )
    if old:
        results.supersede(transaction, old.id, result_id)
    if job.keep is None:
        return result_id
    matrix, everyone = Matrix(transaction, definition.fingerprint), np.ones(len(stays), bool)
    if pairs_id:
        removed = before.keys() - set(cover.ids[stays].tolist())
        added = [_all_pairs(matrix, cover, stays, ~stays), _all_pairs(matrix, cover, ~stays, everyone)]
        pairs.update(transaction, pairs_id, removed, (rows for part in added for rows in part))
    elif job.keep == ALL:
        pairs.create(transaction, result_id, _all_pairs(matrix, cover, everyone, everyone))
    else:
        pairs.create(transaction, result_id, _nearest_pairs(matrix, cover, int(job.keep)))
    return result_id


def _all_pairs(matrix: Matrix, cover: Cover, rows: Array, columns: Array) -> Iterator[Triples]:
    """The rows of the pair table from some songs to some songs, in key order."""
    sources, targets = cover.ids[rows], cover.ids[columns]
    height = max(1, _ROWS // max(1, len(targets)))
    for start, band in matrix.bands(cover.tokens[rows], cover.tokens[columns]):
        for top in range(0, len(band), height):
            distances = band[top : top + height]
            a, b = np.broadcast_arrays(sources[start + top :][: len(distances), None], targets)
            others = a != b
            yield Triples(a[others], b[others], distances[others])


def _nearest_pairs(matrix: Matrix, cover: Cover, count: int) -> Iterator[Triples]:
    count = min(count, len(cover.ids) - 1)
    for start, band in matrix.bands(cover.tokens, cover.tokens):
        kept = np.empty((len(band), count), np.intp)
        for song, distances in enumerate(band, start):
            distances[song] = np.inf
            kept[song - start] = np.sort(ranking.nearest(distances, count, cover.salts[song], cover.salts))
        sources = np.repeat(cover.ids[start : start + len(band)], count)
        yield Triples(sources, cover.ids[kept].ravel(), np.take_along_axis(band, kept, axis=1).ravel())
