"""Make the tables agree with the rows: plan, extract, compare, publish."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mcm.engine import lineage, room, shortlist
from mcm.engine.collection.selection import Chosen, ids_of, set_or_query
from mcm.engine.compare import compare
from mcm.engine.definition import Definition
from mcm.engine.derivation import Derivation, parse_inputs
from mcm.engine.derive import derive
from mcm.engine.estimate import need_of
from mcm.engine.evaluation.scoring import update_evaluations
from mcm.engine.extract import extract
from mcm.engine.fitting import fit
from mcm.engine.job import Job, Summary
from mcm.engine.pool import Pool
from mcm.engine.prepare import prepare
from mcm.engine.progress import Progress
from mcm.engine.publish import choose_keep, is_published, mention_keep, publish
from mcm.engine.scan import refresh
from mcm.engine.status import Assessor, naming
from mcm.errors import Error, Invalid, counted, listed
from mcm.store import fields, folding, results, sets, snapshots, songs, values, views
from mcm.store.base import Store, Transaction, log
from mcm.store.fields import Row
from mcm.store.schema import AUDIO
from mcm.store.snapshots import Snapshot

TIMEOUT = 600.0  # seconds for one song of up to ten minutes, or for one tile
_MENTIONED = 5  # failures


class Incomplete(Error):
    """Some rows could not be computed. `summaries` are those of the others, which were."""

    def __init__(self, errors: list[Error], summaries: list[Summary]) -> None:
        super().__init__("; ".join(map(str, errors)))
        self.errors, self.summaries = errors, summaries


@dataclass
class Run:
    """How to compute. With `only`, no other song is started on; `offline` leaves the files alone."""

    pool: Pool
    timeout: float = TIMEOUT
    progress: Progress = None
    only: set[int] | None = None
    retry: bool = False
    refit: bool = False
    offline: bool = False


def restriction(store: Store, within: Chosen) -> set[int] | None:
    if within is None:
        return None
    with store.read() as transaction:
        if ids := ids_of(transaction, set_or_query(within)):
            return set(ids)
    raise Invalid("no song matches, so there is nothing to compute; `mcm songs QUERY` shows the matches")


def compute(store: Store, rows: Sequence[Row], run: Run) -> list[Summary]:
    """These rows and their inputs. What was derived from those, and their evaluations, follow."""
    check_timeout(run.timeout)
    errors: list[Error] = []
    needed, definitions = _resolve(store, rows, errors)
    if needed:
        follow_rows(store)
    if run.retry:
        _forget_failures(store, definitions.values())
    summaries: dict[Row, Summary] = {}
    # Fields go together, so that each song is decoded once. Those with a shortlist come after it.
    if plain := {row: definition for row, definition in definitions.items() if not row.inputs}:
        summaries |= _compute_fields(store, plain, errors, run)
    for row in needed:
        if row.is_derived:
            with _noting(errors, row.name):
                summaries[row] = derive(store, row.id, run.refit, run.progress)
        elif row not in plain:
            summaries |= _compute_fields(store, {row: definitions[row]}, errors, run)
    follow_up(store, list(summaries), run.progress)
    if errors:
        raise errors[0] if len(rows) == 1 else Incomplete(errors, list(summaries.values()))
    return list(summaries.values())


def _resolve(
    store: Store, rows: Sequence[Row], errors: list[Error]
) -> tuple[list[Row], dict[Row, Definition]]:
    """The rows that are needed, each after its inputs, and what the Fields among them mean."""
    needed: dict[int, Row] = {}
    with store.read() as transaction:
        for row in rows:
            with _noting(errors, row.name):
                inputs = Derivation.of(row).inputs if row.is_derived else parse_inputs(row.inputs)
                for each in [*lineage.ancestors(transaction, row.name, inputs), row]:
                    needed.setdefault(each.id, each)
    definitions = {}
    for row in filter(lambda row: not row.is_derived, needed.values()):
        with _noting(errors, row.name):
            definitions[row] = Definition.of(row)
    return [row for row in needed.values() if row.is_derived or row in definitions], definitions


def _compute_fields(
    store: Store, definitions: dict[Row, Definition], errors: list[Error], run: Run
) -> dict[Row, Summary]:
    reads_audio = not run.offline and any(definition.source == AUDIO for definition in definitions.values())
    unread = refresh(store, run.pool, run.progress) if reads_audio else {}
    jobs = plan(store, definitions, errors, run.only, run.refit)
    jobs = _with_room(store, jobs, errors)
    to_run, summaries = [job for job in jobs if job.calls], {}
    with store.lock({job.definition.recipe for job in to_run}):
        if from_audio := [job for job in to_run if job.definition.source == AUDIO]:
            extract(store, from_audio, unread, run.pool, run.timeout, run.progress)
        for place, job in enumerate(jobs, 1):
            with _noting(errors, job.row.name):
                if job.error:
                    raise job.error
                if job.calls and job.definition.distance:
                    _compare(store, job, run, job.row.name + f" ({place}/{len(jobs)})" * (len(jobs) > 1))
                if not job.published:
                    publish(store, job, run.progress)
                summaries[job.row] = _summarise(job)
    _mention_failures([job for job in to_run if not job.error])
    return summaries


def _compare(store: Store, job: Job, run: Run, label: str) -> None:
    if job.is_fitted:
        fit(store, job, run.pool, run.timeout, run.refit)
    way = shortlist.compare if job.inputs else prepare if job.recomputed else compare
    way(store, job, run.pool, run.timeout, run.progress, label)
    run.pool.release()


def _with_room(store: Store, jobs: list[Job], errors: list[Error]) -> list[Job]:
    fitting, taken = [], 0
    for job in jobs:
        with _noting(errors, job.row.name):
            if job.calls:
                room.check(store, job.row.name, need := need_of(store, job), taken)
                taken += need.table + need.cache
            fitting.append(job)
    return fitting


def _forget_failures(store: Store, definitions: Iterable[Definition]) -> None:
    with store.write() as transaction:
        recipes = {definition.recipe for definition in definitions}
        for recipe in recipes:
            values.forget_failures(transaction, recipe)
        for shown in results.load_publications(transaction).values():
            if shown.result and shown.result.recipe in recipes:
                results.reconsider(transaction, shown.result.id)
                songs.read_again(transaction, results.load_failures(transaction, shown.result.id))


def follow_up(store: Store, computed: list[Row], progress: Progress = None) -> None:
    """Redo the derived Similarities and the evaluations that were made from these rows."""
    update_evaluations(store, {row.id for row in [*computed, *_update_users(store, computed, progress)]})


def _update_users(store: Store, computed: list[Row], progress: Progress) -> list[Row]:
    """Derive again what was made from these rows. One with another input that is stale stays stale."""
    updated: list[Row] = []
    while computed:
        with store.read() as transaction:
            users = [
                row
                for row in lineage.users(transaction, (row.name for row in computed))
                if row.publication_id and row.is_derived
            ]
        computed = []
        for row in users:
            with contextlib.suppress(Error):
                derive(store, row.id, progress=progress)
                computed.append(row)
        updated += computed
    return updated


def check_timeout(timeout: float) -> None:
    if not timeout > 0:
        raise Invalid(f"the timeout must be a positive number of seconds, not {timeout}")


def follow_rows(store: Store) -> None:
    """Catch up with what SQL did: views with renamed and deleted rows, and searches with edited text."""
    with store.read() as transaction:
        if not (views.are_behind(transaction) or folding.is_behind(transaction)):
            return
    with store.write() as transaction:
        views.follow_rows(transaction)
        folding.catch_up(transaction)


@contextlib.contextmanager
def _noting(errors: list[Error], name: str) -> Iterator[None]:
    """One bad row does not stop work on the others."""
    try:
        with naming(name):
            yield
    except Error as error:
        errors.append(error)


def plan(
    store: Store,
    definitions: dict[Row, Definition],
    errors: list[Error],
    only: set[int] | None = None,
    refit: bool = False,
) -> list[Job]:
    """With `only`, no other song is started on."""
    jobs = []
    with store.read() as transaction:
        sources = {(each.source, each.song_set) for each in definitions.values()}
        taken = {source: snapshots.take(transaction, *source) for source in sources}
        for row, definition in definitions.items():
            with _noting(errors, row.name):
                if definition.song_set:
                    sets.require(transaction, definition.song_set)
                snapshot = taken[definition.source, definition.song_set]
                jobs.append(_plan_job(transaction, row, definition, snapshot, only, refit))
    return jobs


def _plan_job(
    transaction: Transaction,
    asked: Row,
    definition: Definition,
    snapshot: Snapshot,
    only: set[int] | None,
    refit: bool,
) -> Job:
    now = fields.row_with(transaction, "id", asked.id)
    row = asked._replace(publication_id=now.publication_id if now else None)
    keep = (
        choose_keep(transaction, row, definition.keep, len(snapshot.members)) if definition.distance else None
    )
    if keep and not (definition.keep or definition.shortlist):
        mention_keep(row, keep)
    job = Job(row, definition, snapshot, keep, Assessor(transaction).inputs_of(row) if row.inputs else ())
    result = results.find(transaction, job.fingerprint, keep, definition.song_set)
    if only is not None:  # what it covers already stays
        before = snapshots.saved_inputs(transaction, result.snapshot_id) if result else {}
        job.snapshot = snapshot = snapshot.only(
            only | {each.id for each in snapshot.members if before.get(each.id) == each.input}
        )
    if (
        result
        and not (refit and job.is_fitted)
        and snapshots.find(transaction, snapshot)[0] == result.snapshot_id
        and not results.load_outcomes(transaction, [result.id])[result.id].pending
    ):
        job.failures = results.load_failures(transaction, result.id)
        job.measure = result.measure
        job.published = is_published(transaction, job, result)
    else:
        views.refuse_foreign(transaction, [f"val_{row.name}", *[f"sim_{row.name}"] * bool(job.keep)])
        job.calls = definition.calls()
    return job


def _summarise(job: Job) -> Summary:
    cover = job.cover
    computed = sum(member.input in job.extracted for member in cover.members) if job.extracted else 0
    distinct = len(cover.distinct) if job.definition.distance else 0
    pairs = distinct * (distinct - 1) // 2 if not job.inputs else job.pairs or 0
    fresh = min(job.pairs_computed, pairs)
    failed, reused = len(job.failures), len(cover.members) - computed
    return Summary(job.row.name, computed, reused, failed, fresh, pairs - fresh)


def _mention_failures(jobs: list[Job]) -> None:
    """Each once, however many Fields it is a failure of."""
    names: dict[tuple[str, str], list[str]] = {}
    for job in filter(lambda job: job.failures, jobs):
        keys = {member.id: member.key for member in job.snapshot.members}
        for song, failure in job.failures.items():
            names.setdefault((keys[song], failure.reason), []).append(job.row.name)
    for (key, reason), failed in list(names.items())[:_MENTIONED]:
        log.warning("%s failed on %s: %s", listed(failed, most=2), key, reason)
    if len(names) > _MENTIONED:
        log.warning("%s in all: see `mcm failures`", counted(len(names), "failure"))
