"""Whether a Field's stored result still agrees with its row, its code and the songs."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mcm.engine.definition import Definition
from mcm.errors import Error, Invalid, NotComputed, NotFound, Stale, counted, listed, suggest
from mcm.executables import registry
from mcm.store import fields, results, snapshots
from mcm.store.base import Transaction
from mcm.store.fields import FieldRow
from mcm.store.results import Outcome, Publication, Result
from mcm.store.schema import AUDIO
from mcm.store.snapshots import Drift

State = Literal["editorial", "new", "current", "incomplete", "stale", "invalid"]


@dataclass(frozen=True)
class Status:
    """`songs` have a result and `failed` do not. `detail` says why the state is what it is."""

    name: str
    state: State
    songs: int | None = None
    failed: int | None = None
    keep: str | None = None
    computed_at: str | None = None
    detail: str = ""


class Readable(NamedTuple):
    """A result that may be read. `waiting` songs are not computed yet."""

    row: FieldRow
    publication: Publication
    result: Result
    waiting: int


def find_row(transaction: Transaction, name: str) -> FieldRow:
    if isinstance(name, str) and name.isprintable():
        if row := fields.row_with(transaction, "name", name):
            return row
        if name in (derived := fields.derived_operations(transaction)):
            raise Invalid(f"{name}: {_unknown_operation(derived[name])}")
    raise NotFound(
        f"there is no Field or Similarity {repr(name)[:80]}: {suggest(name, fields.names(transaction))}"
    )


def statuses(transaction: Transaction, names: tuple[str, ...]) -> list[Status]:
    """Of the named rows, or of all."""
    rows = [find_row(transaction, name) for name in names] or fields.all_rows(transaction)
    derived = {} if names else fields.derived_operations(transaction)
    publications = results.load_publications(transaction)
    stored = [each.result for each in publications.values() if each.result]
    drifts = snapshots.drifts(transaction, (result.snapshot_id for result in stored))
    outcomes = results.load_outcomes(transaction, (result.id for result in stored))
    return [
        *(_assess(row, publications.get(row.publication_id or 0), drifts, outcomes) for row in rows),
        *(
            Status(name, "invalid", detail=_unknown_operation(operation))
            for name, operation in derived.items()
        ),
    ]


def readable(transaction: Transaction, row: FieldRow) -> Readable:
    """The result of a row, unless reading it would give a number that is out of date."""
    publication = results.load_publications(transaction, [row.publication_id]).get(row.publication_id or 0)
    command = f"run `mcm compute {row.name}`"
    if publication is None or (result := publication.result) is None:
        definition_of(row)
        raise NotComputed(f"{row.name} is not computed yet; {command}")
    drifts = snapshots.drifts(transaction, [result.snapshot_id])
    outcomes = results.load_outcomes(transaction, [result.id])
    status = _assess(row, publication, drifts, outcomes)
    if status.state in ("stale", "invalid"):
        raise Stale(f"{row.name} is stale: {status.detail}; {'then ' * (status.state == 'invalid')}{command}")
    return Readable(row, publication, result, drifts[result.snapshot_id].added + outcomes[result.id].pending)


def comparable(transaction: Transaction, row: FieldRow) -> Readable:
    """As `readable`, for a Field that must have a distance."""
    if not (row.distance or "").strip():
        raise Invalid(
            f"{row.name} has no distance; give it one with `mcm field edit {row.name} --distance NAME`"
        )
    return readable(transaction, row)


def definition_of(row: FieldRow) -> Definition:
    """What a row means. An error names the row."""
    try:
        return Definition.of(row)
    except Error as error:
        raise type(error)(f"{row.name}: {error}") from None


def _assess(
    row: FieldRow, publication: Publication | None, drifts: dict[int, Drift], outcomes: dict[int, Outcome]
) -> Status:
    problem = definition = None
    try:
        definition = Definition.of(row)
    except Error as error:
        problem = error
    if publication is None or (result := publication.result) is None:
        if definition is None:
            return Status(row.name, "invalid", detail=str(problem))
        return Status(row.name, "new" if definition.source == AUDIO else "editorial")

    drift, outcome = drifts[result.snapshot_id], outcomes[result.id]
    status = Status(row.name, "current", result.songs, outcome.failed, result.keep, result.computed_at)
    edited = row.definition != publication.definition
    if problem and (edited or not isinstance(problem, NotFound)):
        return replace(status, state="invalid", detail=str(problem))
    versions = definition.versions if definition else _loaded_versions(publication)
    recoded = [
        name for name, version in versions.items() if publication.versions.get(name, version) != version
    ]
    if recoded:
        return replace(status, state="stale", detail=f"the code of {listed(recoded)} has changed")
    if definition and (definition.fingerprint != result.fingerprint or _keeps_other(definition, result)):
        return replace(
            status, state="stale", detail="its row was edited" if edited else "a default has changed"
        )
    if drift.changed:
        return replace(status, state="stale", detail=f"{counted(drift.changed, 'song')} changed or removed")
    notes = {
        f"{counted(drift.added, 'song')} not computed yet": drift.added,
        f"{counted(outcome.pending, 'song')} to be tried again": outcome.pending,
        f"{counted(outcome.failed, 'song')} failed: see the view `failures`": outcome.failed,
        f"code not loaded, so not checked: {listed(publication.versions.keys() - versions.keys())}": problem,
    }
    detail = "; ".join(note for note, applies in notes.items() if applies)
    return replace(status, state="incomplete" if drift.added or outcome.pending else "current", detail=detail)


def _keeps_other(definition: Definition, result: Result) -> bool:
    return bool(definition.distance and definition.keep and definition.keep != result.keep)


def _loaded_versions(publication: Publication) -> dict[str, str]:
    loaded = filter(None, map(registry.loaded, publication.versions))
    return {each.name: each.version() for each in loaded if not each.command_name}


def _unknown_operation(operation: str | None) -> str:
    return f"unknown operation {operation!r}; delete its row from `similarities`"
