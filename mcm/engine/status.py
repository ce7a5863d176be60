"""Whether a stored result still agrees with its row, its code, its inputs and the songs."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mcm.engine.definition import Definition
from mcm.engine.derivation import Derivation, parse_inputs
from mcm.engine.lineage import ancestors, check_has_distances, find_rows
from mcm.engine.matrices.measured import has_value
from mcm.errors import Error, Invalid, NotComputed, NotFound, Stale, counted, listed
from mcm.executables import registry
from mcm.hashing import digest
from mcm.song import Song
from mcm.store import fields, results, snapshots
from mcm.store.base import Transaction, log
from mcm.store.fields import Row
from mcm.store.results import Outcome, Publication, Result
from mcm.store.schema import is_editorial
from mcm.store.snapshots import Drift

State = Literal["editorial", "new", "current", "incomplete", "stale", "invalid"]
_RECOMPUTED = "an input was computed again"
_EDITED = "its row was edited"
_ANSWERED = "its answers or its row have changed"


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
    """A result that may be read. `waiting` songs are not computed yet, of which `added` were never tried."""

    row: Row
    publication: Publication
    result: Result
    waiting: int
    added: int
    inputs: tuple["Readable", ...]

    def dependencies(self) -> dict[str, int]:
        """The result of this row and of every one that it draws on, at any depth."""
        return {self.row.name: self.result.id} | dependencies(self.inputs)


def dependencies(inputs: Iterable[Readable]) -> dict[str, int]:
    return {name: id for each in inputs for name, id in each.dependencies().items()}


def statuses(transaction: Transaction, names: tuple[str, ...]) -> list[Status]:
    """Of the named rows, or of all."""
    rows = find_rows(transaction, names) or fields.all_rows(transaction)
    assessor = Assessor(transaction)
    assessor.load(rows)
    return list(map(assessor.status, rows))


def stamp(transaction: Transaction) -> str:
    assessor = Assessor(transaction)
    assessor.load(rows := fields.all_rows(transaction))
    states = [
        (assessor.status(row).state, (shown := assessor.published(row)) and shown.result) for row in rows
    ]
    return digest(snapshots.stamps(transaction), rows, states)


def readable(transaction: Transaction, row: Row) -> Readable:
    return Assessor(transaction).readable(row)


def comparable(transaction: Transaction, row: Row) -> Readable:
    """As `readable`, for a row that must have distances."""
    check_has_distances(row)
    return readable(transaction, row)


def mention_approximate(found: Readable) -> None:
    if found.result.approximate:
        log.warning("%s is approximate: %s", found.row.name, found.result.approximate)


def mention_waiting(found: Readable) -> Readable:
    mention_approximate(found)
    if found.waiting:
        name, songs = found.row.name, counted(found.waiting, "song")
        log.warning("%s is not computed yet for %s; run `mcm compute %s`", name, songs, name)
    return found


def input_of(transaction: Transaction, found: Readable, song: Song) -> str:
    """What the result was computed from for this song. Raises, saying why, if it does not cover the song."""
    name = found.row.name
    input = snapshots.saved_input(transaction, found.result.snapshot_id, song.id)
    if input is None and not found.waiting:
        restricted = f": it is restricted to the set {found.result.song_set}" * bool(found.result.song_set)
        raise NotComputed(f"{name} does not cover {song.key}{restricted}")
    if input is None:
        raise NotComputed(f"{name} is not computed yet for {song.key}; run `mcm compute {name}`")
    if failure := results.load_failures(transaction, found.result.id, song.id).get(song.id):
        raise NotComputed(f"{name} failed on {song.key}: {failure.reason}")
    if not found.row.is_derived and not has_value(found.publication.source, input):
        raise NotComputed(
            f"{song.key} has no {found.publication.source.partition(':')[0]}, so {name} does not cover it"
        )
    return input


def definition_of(row: Row) -> Definition:
    """What a Field's row means. An error names the row."""
    with naming(row.name):
        return Definition.of(row)


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise type(error)(f"{name}: {error}") from None


class Assessor:
    """Judges rows within one transaction, each once."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._publications: dict[int, Publication] = {}
        self._drifts: dict[int, Drift] = {}
        self._outcomes: dict[int, Outcome] = {}
        self._statuses: dict[Row, Status] = {}

    def load(self, rows: Sequence[Row]) -> None:
        """Read what is stored about many rows at once."""
        if ids := {row.publication_id for row in rows if row.publication_id} - self._publications.keys():
            self._publications |= (loaded := results.load_publications(self._transaction, ids))
            stored = [each.result for each in loaded.values() if each.result]
            self._drifts |= snapshots.drifts(self._transaction, (result.snapshot_id for result in stored))
            self._outcomes |= results.load_outcomes(self._transaction, (result.id for result in stored))

    def status(self, row: Row) -> Status:
        if row not in self._statuses:
            self.load([row])
            self._statuses[row] = (self._of_derived if row.is_derived else self._of_field)(row)
        return self._statuses[row]

    def readable(self, row: Row) -> Readable:
        """The result of a row, unless reading it would give a number that is out of date."""
        status, command = self.status(row), f"run `mcm compute {row.name}`"
        if (publication := self.published(row)) is None or (result := publication.result) is None:
            if status.state == "invalid":
                with naming(row.name):
                    if not row.is_derived:
                        Definition.of(row)
                    self._checked_inputs(row)
            raise NotComputed(f"{row.name} is not computed yet; {command}")
        if status.state in ("stale", "invalid"):
            raise Stale(
                f"{row.name} is stale: {status.detail}; {'then ' * (status.state == 'invalid')}{command}"
            )
        inputs = self.inputs_of(row) if row.inputs else ()
        added = max([self._drifts[result.snapshot_id].added, *(each.added for each in inputs)])
        waiting = max([added + self._outcomes[result.id].pending, *(each.waiting for each in inputs)])
        return Readable(row, publication, result, waiting, added, inputs)

    def result_of(self, row: Row) -> Result:
        """What a row that has been computed shows, current or not."""
        publication = self.published(row)
        assert publication and publication.result
        return publication.result

    def inputs_of(self, row: Row) -> tuple[Readable, ...]:
        return tuple(map(self.readable, self._checked_inputs(row)))

    def _checked_inputs(self, row: Row) -> list[Row]:
        names = Derivation.of(row).inputs if row.is_derived else parse_inputs(row.inputs)
        known = {each.name: each for each in ancestors(self._transaction, row.name, names)}
        return [known[name] for name in names]

    def published(self, row: Row) -> Publication | None:
        return self._publications.get(row.publication_id or 0)

    def _as_stored(self, row: Row, result: Result, state: State, detail: str) -> Status:
        failed = self._outcomes[result.id].failed
        if result.approximate and state in ("current", "incomplete"):
            detail = "; ".join(filter(None, [f"approximate: {result.approximate}", detail]))
        return Status(row.name, state, result.songs, failed, result.keep, result.computed_at, detail)

    def _of_field(self, row: Row) -> Status:
        problem = definition = None
        inputs: list[Row] = []
        try:
            inputs = self._checked_inputs(row)
            definition = Definition.of(row)
        except Error as error:
            problem = error if inputs or not row.inputs else Invalid(str(error))
        if (publication := self.published(row)) is None or (result := publication.result) is None:
            if definition is None:
                return Status(row.name, "invalid", detail=str(problem))
            return Status(row.name, "editorial" if is_editorial(definition.source) else "new")
        edited = row.definition != publication.definition
        if problem and (edited or not isinstance(problem, NotFound)):
            return self._as_stored(row, result, "invalid", str(problem))
        versions = definition.versions if definition else _loaded_versions(publication)
        if recoded := [name for name, now in versions.items() if publication.versions.get(name, now) != now]:
            return self._as_stored(row, result, "stale", f"the code of {listed(recoded)} has changed")
        if isinstance(used := self._results_of(inputs), str):
            return self._as_stored(row, result, "stale", used)
        if definition and (
            (definition.fingerprint_with(used, result.keep), definition.song_set)
            != (result.fingerprint, result.song_set)
            or (definition.distance and definition.keep not in (None, result.keep))
        ):
            cause = _RECOMPUTED if inputs else "a default has changed"
            return self._as_stored(row, result, "stale", _EDITED if edited else cause)
        unchecked = listed(sorted(publication.versions.keys() - versions.keys()))
        return self._by_songs(row, result, [f"code not loaded, so not checked: {unchecked}"] * bool(problem))

    def _of_derived(self, row: Row) -> Status:
        publication = self.published(row)
        result = publication.result if publication else None
        try:
            derivation, inputs = Derivation.of(row), self._checked_inputs(row)
        except Error as error:
            return (
                self._as_stored(row, result, "invalid", str(error))
                if result
                else Status(row.name, "invalid", detail=str(error))
            )
        if publication is None or result is None:
            return Status(row.name, "new")
        if isinstance(used := self._results_of(inputs), str):
            return self._as_stored(row, result, "stale", used)
        if derivation.fingerprint(used) != result.fingerprint or derivation.keep not in (None, result.keep):
            cause = _EDITED if row.definition != publication.definition else _RECOMPUTED
            return self._as_stored(row, result, "stale", _ANSWERED if row.answers else cause)
        behind = [
            f"its input {each.name} is incomplete"
            for each in inputs
            if self.status(each).state == "incomplete"
        ]
        status = self._by_songs(row, result, behind)
        return replace(status, state="incomplete") if behind and status.state == "current" else status

    def _results_of(self, inputs: list[Row]) -> list[int] | str:
        """Their ids, or else why one cannot be used."""
        for each in inputs:
            if (state := self.status(each).state) not in ("current", "incomplete"):
                return f"its input {each.name} is {state}"
        return [self.result_of(each).id for each in inputs]

    def _by_songs(self, row: Row, result: Result, more: list[str]) -> Status:
        """The status of a result that agrees with its row."""
        drift, outcome = self._drifts[result.snapshot_id], self._outcomes[result.id]
        if drift.changed:
            return self._as_stored(
                row, result, "stale", f"{counted(drift.changed, 'song')} changed or removed"
            )
        notes = {
            f"{counted(drift.added, 'song')} not computed yet": drift.added,
            f"{counted(outcome.pending, 'song')} to be tried again": outcome.pending,
            f"{counted(outcome.failed, 'song')} failed: see `mcm failures`": outcome.failed,
        }
        detail = "; ".join([*(note for note, applies in notes.items() if applies), *more])
        return self._as_stored(
            row, result, "incomplete" if drift.added or outcome.pending else "current", detail
        )


def _loaded_versions(publication: Publication) -> dict[str, str]:
    loaded = filter(None, map(registry.loaded, publication.versions))
    return {each.name: each.version() for each in loaded if not each.command_name}
