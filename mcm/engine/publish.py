"""Make a job's result the one that its views show, in one transaction."""

from collections.abc import Mapping

import numpy as np

from mcm.engine import pair_tables, strips
from mcm.engine.definition import ALL, NEAREST, shortlist_of
from mcm.engine.job import Job
from mcm.engine.matrices.loading import of_field
from mcm.engine.matrices.measured import Cover
from mcm.engine.pair_tables import Predecessor
from mcm.engine.progress import Progress
from mcm.engine.status import dependencies
from mcm.errors import Stale
from mcm.outcomes import Failure
from mcm.store import fields, results, snapshots, views
from mcm.store.base import Store, Transaction, log
from mcm.store.fields import Row
from mcm.store.results import Result

_ALL_PAIRS_UP_TO = 5000  # songs


def is_published(transaction: Transaction, job: Job, result: Result) -> bool:
    """Whether `publish` would have nothing to write."""
    publication = results.publication(transaction, job.row.publication_id)
    return (
        publication is not None
        and (publication.result, publication.definition) == (result, job.row.definition)
        and snapshots.find(transaction, job.snapshot) == (result.snapshot_id, job.snapshot.stamp)
    )


def publish(store: Store, job: Job, progress: Progress) -> None:
    strips.patiently(store, lambda: _publish(store, job), job.row.name, progress)


def _publish(store: Store, job: Job) -> None:
    definition = job.definition
    with store.write() as transaction:
        views.follow_rows(transaction)
        row = _confirm_row(transaction, job)
        with views.kept_in_step(transaction):
            snapshot_id = snapshots.save(transaction, job.snapshot)
            old = results.find(transaction, job.fingerprint, job.keep, definition.song_set)
            if (
                old
                and (old.snapshot_id, old.measure) == (snapshot_id, job.measure)
                and results.load_failures(transaction, old.id) == job.failures
            ):
                result_id = old.id
            else:
                result_id = write_result(
                    transaction, _planned(job, snapshot_id), job.cover, job.failures, old
                )
            publication_id = results.publish(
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
            results.set_dependencies(transaction, publication_id, dependencies(job.inputs))


def _planned(job: Job, snapshot_id: int) -> Result:
    rough = (
        f"only each song's {job.keep} nearest by {job.inputs[0].row.name} are ranked" if job.inputs else None
    )
    return Result(
        job.fingerprint,
        job.keep,
        job.definition.recipe,
        job.kind,
        job.measure,
        job.definition.song_set,
        job.recomputed,
        rough,
        snapshot_id=snapshot_id,
    )


def _confirm_row(transaction: Transaction, job: Job) -> Row:
    """The job's row as it is now, with `keep` recorded. A new name is fine; a new meaning is not."""
    row = fields.row_with(transaction, "id", job.row.id)
    if row is None:
        raise Stale("its row was deleted during the run")
    columns = ("executable", "distance", "arguments", "song_set", "inputs")
    meaning = all(getattr(row, name) == getattr(job.row, name) for name in columns)
    if not meaning or row.keep not in (job.row.keep, job.keep) or not views.is_valid_name(row.name):
        raise Stale(f"its row was edited during the run; run `mcm compute {row.name}` again")
    if job.definition.keep is None and job.keep:
        fields.update(transaction, row.id, keep=job.keep)
    return fields.row_with(transaction, "id", row.id) or row


def write_result(
    transaction: Transaction,
    planned: Result,
    cover: Cover,
    failures: Mapping[int, Failure],
    old: Result | None,
    at_once: bool = False,
) -> int:
    """Add a Field's result with its pair table, in the place of the `old` one."""
    new = results.add(transaction, planned._replace(songs=len(cover.ids)), failures)
    if old:
        results.supersede(transaction, old.id, new.id)
    if new.keep is not None:
        usable = old and old.measure == new.measure and not new.approximate
        before = _predecessor(transaction, old, cover) if old and usable else None
        pair_tables.write(transaction, new, of_field(transaction, new, cover), before, at_once)
    return new.id


def _predecessor(transaction: Transaction, old: Result, cover: Cover) -> Predecessor | None:
    if old.pairs_id is None or old.keep == "0":
        return None
    before, failed = (
        snapshots.saved_inputs(transaction, old.snapshot_id),
        results.load_failures(transaction, old.id),
    )
    stays = np.array(
        [before.get(each.id) == each.input and each.id not in failed for each in cover.members], bool
    )
    return Predecessor(old.pairs_id, before.keys(), cover.ids[stays])


def choose_keep(transaction: Transaction, row: Row, asked: str | None, songs: int) -> str:
    """What the row asks for, or else what it had, or else what suits so many songs."""
    if asked or shortlist_of(row):
        return asked or NEAREST
    shown = results.publication(transaction, row.publication_id)
    if shown and shown.result and shown.result.keep:
        return shown.result.keep
    return ALL if songs <= _ALL_PAIRS_UP_TO else NEAREST


def mention_keep(row: Row, keep: str | None) -> None:
    """For a row that leaves it to `choose_keep`."""
    kept = "all pairs" if keep == ALL else f"each song's {keep} nearest"
    command = f"mcm {'similarity' if row.is_derived else 'field'} edit {row.name} --keep"
    (log.info if keep == ALL else log.warning)(
        "sim_%s keeps %s; change that with `%s`", row.name, kept, command
    )
