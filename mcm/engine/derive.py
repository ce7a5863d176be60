"""Bring a derived or imported Similarity up to date, once its inputs are."""

from dataclasses import replace
from typing import NamedTuple

from mcm.engine import pair_tables, room, strips
from mcm.engine.derivation import Derivation
from mcm.engine.job import Summary
from mcm.engine.matrices.base import REFERENCE, Distances
from mcm.engine.matrices.derived import Derived
from mcm.engine.matrices.loading import STATISTICS, derived_from, given, stored_fit
from mcm.engine.pair_tables import Predecessor
from mcm.engine.progress import Progress
from mcm.engine.publish import choose_keep, mention_keep
from mcm.engine.status import Assessor, Readable, dependencies
from mcm.errors import Invalid, Stale
from mcm.hashing import digest
from mcm.store import bundles, fields, results, snapshots, views
from mcm.store.base import Store, Transaction
from mcm.store.fields import Row
from mcm.store.results import Result
from mcm.store.schema import NO_VALUES, SONGS
from mcm.store.snapshots import Snapshot
from mcm.values import to_blob


def derive(store: Store, id: int, refit: bool = False, progress: Progress = None) -> Summary:
    with store.read() as transaction:
        row, _, inputs, result = _plan(transaction, id, refit)
        if result and _is_published(transaction, row, result, inputs):
            return _summary(transaction, row, result, is_new=False)
    return strips.patiently(store, lambda: _publish(store, id, refit), row.name, progress)


def _publish(store: Store, id: int, refit: bool) -> Summary:
    with store.write() as transaction:
        views.follow_rows(transaction)
        row, derivation, inputs, result = _plan(transaction, id, refit)
        with views.kept_in_step(transaction):
            published = result or _write_result(transaction, row, derivation, inputs, refit)
            if derivation.keep is None:
                fields.update(transaction, id, keep=published.keep)
                mention_keep(row, published.keep)
            row = fields.row_with(transaction, "id", id) or row
            publication_id = results.publish(
                transaction,
                row.publication_id,
                {derivation.operation.executable.name: derivation.operation.version},
                name=row.name,
                row_id=id,
                source=SONGS,
                result_id=published.id,
                definition=row.definition,
            )
            results.set_dependencies(transaction, publication_id, dependencies(inputs))
        return _summary(transaction, row, published, is_new=result is None)


def _plan(
    transaction: Transaction, id: int, refit: bool
) -> tuple[Row, Derivation, tuple[Readable, ...], Result | None]:
    """With the stored result that is still right for the row, if there is one."""
    if (row := fields.row_with(transaction, "id", id)) is None:
        raise Stale("its row was deleted during the run")
    derivation = Derivation.of(row)
    inputs = Assessor(transaction).inputs_of(row)
    fingerprint = derivation.fingerprint([each.result.id for each in inputs])
    shown = results.publication(transaction, row.publication_id)
    keep = derivation.keep or (shown.result.keep if shown and shown.result else None)
    if result := results.find(transaction, fingerprint, keep):
        drift = snapshots.drifts(transaction, [result.snapshot_id])[result.snapshot_id]
        result = None if any(drift) or (refit and result.songs > REFERENCE) else result
    return row, derivation, inputs, result


def _is_published(transaction: Transaction, row: Row, result: Result, inputs: tuple[Readable, ...]) -> bool:
    shown = results.publication(transaction, row.publication_id)
    return bool(
        shown
        and (shown.result, shown.definition) == (result, row.definition)
        and results.dependencies_of(transaction, shown.id) == dependencies(inputs)
    )


def _write_result(
    transaction: Transaction, row: Row, derivation: Derivation, inputs: tuple[Readable, ...], refit: bool
) -> Result:
    fingerprint = derivation.fingerprint([each.result.id for each in inputs])
    shown = results.publication(transaction, row.publication_id)
    old = shown.result if shown and not refit else None
    made = (
        _Made(imported, imported.snapshot, fingerprint, fingerprint, None)
        if (imported := given(transaction, derivation))
        else _make(transaction, derivation, inputs, fingerprint, old)
    )
    count = len(made.distances.ids)
    keep = choose_keep(transaction, row, derivation.keep, count)
    new_songs = count - (len(made.before.stay) if made.before else 0)
    room.check(transaction.store, row.name, room.for_table(transaction.store, count, keep, new_songs))
    failures = {
        song: replace(failure, reason=f"{each.row.name}: {failure.reason}", lasting=True)
        for each in inputs
        for song, failure in results.load_failures(transaction, each.result.id).items()
    }
    rough = next((f"its input {each.row.name} is" for each in inputs if each.result.approximate), None)
    planned = Result(fingerprint, keep, made.recipe, NO_VALUES, made.measure, approximate=rough, songs=count)
    outdated = results.find(transaction, fingerprint, keep)
    new = results.add(
        transaction, planned._replace(snapshot_id=snapshots.save(transaction, made.snapshot)), failures
    )
    is_free = old and old.keep == keep and not results.is_shown_twice(transaction, old.id)
    if outdated:
        results.supersede(transaction, outdated.id, new.id)
    pair_tables.write(transaction, new, made.distances, made.before if is_free else None)
    return new


class _Made(NamedTuple):
    distances: Distances
    snapshot: Snapshot
    recipe: str
    measure: str
    before: Predecessor | None


def _make(
    transaction: Transaction,
    derivation: Derivation,
    inputs: tuple[Readable, ...],
    fingerprint: str,
    old: Result | None,
) -> _Made:
    """From its inputs, with a fit that is stored."""
    derived, snapshot = derived_from(transaction, derivation, inputs), snapshots.take(transaction, SONGS)
    before = _fit(transaction, derived, derivation, inputs, old)
    recipe = digest(fingerprint, snapshot.digest, measure := derived.statistics["measure"])
    bundles.save(transaction, recipe, {STATISTICS: to_blob(derived.statistics)})
    return _Made(derived, snapshot, recipe, measure, before)


def _fit(
    transaction: Transaction,
    derived: Derived,
    derivation: Derivation,
    inputs: tuple[Readable, ...],
    old: Result | None,
) -> Predecessor | None:
    """Keep the old result's fit if it is to the same distances and still serves. Then its table does too."""
    # A shortlist changes with the collection, and so do the distances of songs that have not.
    basis = digest(
        derivation.operation.identity,
        [each.result.id if each.result.approximate else each.result.measure for each in inputs],
    )
    before = stored_fit(transaction, old) if old else {}
    try:
        stay = derived.fit(before if before.get("basis") == basis else {})
    except ValueError as error:
        raise Invalid(str(error)) from None
    if stay is None:
        derived.statistics |= {
            "basis": basis,
            "measure": digest(basis, derived.ids.tolist(), derived.tokens.tolist(), old and old.id),
        }
    return (
        Predecessor(old.pairs_id, before["ids"].tolist(), stay)
        if old and old.pairs_id and stay is not None
        else None
    )


def _summary(transaction: Transaction, row: Row, result: Result, is_new: bool) -> Summary:
    """It extracts nothing and measures no pair, so only songs are counted."""
    failed = results.load_outcomes(transaction, [result.id])[result.id].failed
    return Summary(row.name, result.songs * is_new, result.songs * (not is_new), failed)
