"""Bring a derived or imported Similarity up to date, once its inputs are."""

from dataclasses import replace

from mcm.engine.derivation import Derivation
from mcm.engine.job import Summary
from mcm.engine.matrices.derived import Derived
from mcm.engine.matrices.imported import Imported
from mcm.engine.matrices.loading import STATISTICS, made_by
from mcm.engine.publish import choose_keep, write_pairs
from mcm.engine.status import Assessor, Readable
from mcm.errors import Invalid, Stale
from mcm.hashing import digest
from mcm.store import fields, results, snapshots, values, views
from mcm.store.base import Store, Transaction
from mcm.store.fields import Row
from mcm.store.results import Result
from mcm.store.schema import NO_VALUES, SONGS
from mcm.values import to_stored


def derive(store: Store, id: int) -> Summary:
    with store.read() as transaction:
        row, derivation, inputs, result = _plan(transaction, id)
        if result and _is_published(transaction, row, result, inputs):
            return _summary(transaction, row, result, is_new=False)
    with store.write() as transaction:
        views.follow_rows(transaction)
        row, derivation, inputs, result = _plan(transaction, id)
        with views.kept_in_step(transaction):
            published = result or _write_result(transaction, row, derivation, inputs)
            if derivation.keep is None:
                fields.update(transaction, id, keep=published.keep)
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
            results.set_dependencies(transaction, publication_id, _dependencies(inputs))
        return _summary(transaction, row, published, is_new=result is None)


def _plan(transaction: Transaction, id: int) -> tuple[Row, Derivation, tuple[Readable, ...], Result | None]:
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
        result = None if any(drift) else result
    return row, derivation, inputs, result


def _is_published(transaction: Transaction, row: Row, result: Result, inputs: tuple[Readable, ...]) -> bool:
    shown = results.publication(transaction, row.publication_id)
    return bool(
        shown
        and (shown.result, shown.definition) == (result, row.definition)
        and results.dependencies_of(transaction, shown.id) == _dependencies(inputs)
    )


def _dependencies(inputs: tuple[Readable, ...]) -> dict[str, int]:
    """The result of every row that it draws on, at any depth."""
    found = {each.row.name: each.result.id for each in inputs}
    for each in inputs:
        found |= _dependencies(each.inputs)
    return found


def _write_result(
    transaction: Transaction, row: Row, derivation: Derivation, inputs: tuple[Readable, ...]
) -> Result:
    try:
        distances = made_by(transaction, derivation, inputs)
    except ValueError as error:
        raise Invalid(str(error)) from None
    snapshot = distances.snapshot if isinstance(distances, Imported) else snapshots.take(transaction, SONGS)
    fingerprint = derivation.fingerprint([each.result.id for each in inputs])
    recipe = digest(fingerprint, snapshot.digest)
    if isinstance(distances, Derived):
        values.save(transaction, [(recipe, STATISTICS, to_stored(distances.statistics))])
    failures = {
        song: replace(failure, reason=f"{each.row.name}: {failure.reason}", lasting=True)
        for each in inputs
        for song, failure in results.load_failures(transaction, each.result.id).items()
    }
    keep = choose_keep(transaction, row, derivation.keep, len(distances.ids))
    old = results.find(transaction, fingerprint, keep)
    id = results.add(
        transaction,
        failures,
        fingerprint=fingerprint,
        keep=keep,
        recipe=recipe,
        kind=NO_VALUES,
        snapshot_id=snapshots.save(transaction, snapshot),
        songs=len(distances.ids),
    )
    if old:
        results.supersede(transaction, old.id, id)
    write_pairs(transaction, id, distances, keep)
    result = results.find(transaction, fingerprint, keep)
    assert result
    return result


def _summary(transaction: Transaction, row: Row, result: Result, is_new: bool) -> Summary:
    """It extracts nothing and measures no pair, so only songs are counted."""
    failed = results.load_outcomes(transaction, [result.id])[result.id].failed
    return Summary(row.name, result.songs * is_new, result.songs * (not is_new), failed)
