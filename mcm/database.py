"""A collection of songs, and everything computed from it."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from mcm.audio.copies import PlayableCopies
from mcm.collection import Collection
from mcm.computable import Computable, Named, as_written, name_of
from mcm.engine import embeddings, rows, status
from mcm.engine.cluster import open_pool
from mcm.engine.collection import manifest, moving
from mcm.engine.collection.selection import Chosen
from mcm.engine.compute import TIMEOUT, Incomplete, Run, compute, follow_rows, restriction
from mcm.engine.definition import Definition, check_name, executables_of
from mcm.engine.derivation import Derivation
from mcm.engine.exporting import Written
from mcm.engine.importing import Between, Import, Request, import_file
from mcm.engine.job import Summary
from mcm.engine.lineage import find_row
from mcm.engine.progress import Progress
from mcm.engine.scan import Folder, check_request
from mcm.engine.status import Status
from mcm.errors import Invalid, NotFound, ReadOnly
from mcm.executables import plugins
from mcm.executables.registry import Executable
from mcm.field import Field
from mcm.formats.pairs import Meaning
from mcm.formats.reading import Format, Options, format_of
from mcm.listening import ListeningTests
from mcm.sets import Sets
from mcm.similarity import Similarity, names_of
from mcm.song import Song
from mcm.store import fields
from mcm.store.base import Rows, Store, log
from mcm.store.fields import Row
from mcm.store.opening import open_store
from mcm.workbench import Workbench

if TYPE_CHECKING:
    import pandas as pd


__all__ = [
    "TIMEOUT",
    "Database",
    "Format",
    "Incomplete",
    "Meaning",
    "Status",
    "Summary",
    "Written",
    "check_field",
    "check_import",
    "check_manifest",
    "check_name",
    "check_scan",
    "executables_in",
    "open",
]

Names = str | os.PathLike[str] | Iterable[str | Song] | None
T = TypeVar("T", bound=Computable)


def open(
    location: str | os.PathLike[str] | None = None, *, create: bool = True, upgrade: bool = False
) -> "Database":
    """Open a SQLite file or a postgresql:// URL; by default $MCM_DB, then ./mcm.db.

    A SQLite file from an older release is migrated. A PostgreSQL database is only if `upgrade` is set.
    """
    plugins.load_from_environment()
    if location is None:
        location = os.environ.get("MCM_DB") or "mcm.db"
    store = open_store(location, create=create, upgrade=upgrade)
    moving.follow_database(store)
    return Database(store)


class Database(Collection, Workbench):
    """Made by `mcm.open`. It may be shared between threads, and used beside other processes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.name = store.name
        self.fields = _ByName(store, Field)
        self.similarities = _ByName(store, Similarity)
        self.sets = Sets(store)
        self.listening_tests = ListeningTests(store)
        self._copies = PlayableCopies()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Database {self.name}>"

    def close(self) -> None:
        self._store.close()
        self._copies.clear()

    def add_field(
        self,
        name: str,
        executable: str | None = None,
        distance: str | None = None,
        *,
        keep: int | str | None = None,
        within: str | None = None,
        shortlist: Named | None = None,
        **arguments: Any,
    ) -> Field:
        """Add a row to `fields`. Each argument goes to the step or distance that declares it.

        With no executable it is editorial, and holds text unless `type` is "number" or "date".
        `within` names a set, to which it is restricted. With a `shortlist`, it ranks only each song's `keep`
        nearest by that Similarity.
        """
        cheaper = None if shortlist is None else name_of(shortlist)
        definition = _definition(name, executable, distance, keep, within, cheaper, arguments)
        with self._store.write() as transaction:
            if executable is None:
                return Field(self._store, rows.add_editorial(transaction, name, distance, keep, arguments))
            return Field(self._store, rows.add_field(transaction, name, definition))

    def add_similarity(
        self,
        name: str,
        operation: str,
        inputs: Named | Iterable[Named],
        *,
        keep: int | str | None = None,
        **arguments: Any,
    ) -> Similarity:
        """Add a row to `similarities`, such as ("mp", "mutual_proximity", "timbre")."""
        derivation = Derivation.resolve(operation, names_of(inputs), arguments, keep)
        with self._store.write() as transaction:
            return Similarity(self._store, rows.add_derived(transaction, name, derivation))

    def import_similarity(
        self,
        name: str,
        path: str | os.PathLike[str],
        values: Meaning | None = None,
        *,
        format: Format | None = None,
        between: Between = "songs",
        symmetric: bool | None = None,
        create_songs: bool = False,
        replace: bool = False,
        keep: int | str | None = None,
        names: Names = None,
        columns: Sequence[str] | None = None,
        sheet: str | None = None,
        decimal: str | None = None,
    ) -> Import:
        """Copy in a file of pairs, a matrix, MIREX or TREC output, or a folder of playlists or documents.

        `values` are "distances", "similarities" or "relevance", unless the file says so itself. `names`
        are the rows of a matrix that has only numbers. The result lists the names that matched no song.
        """
        options = Options(_keys(names), columns, sheet, decimal)
        request = Request(
            Path(path).expanduser(), values, format, between, symmetric, create_songs, replace, keep, options
        )
        id, report = import_file(self._store, name, request)
        Similarity(self._store, id).compute()
        return report

    def import_field(
        self,
        name: str,
        path: str | os.PathLike[str],
        *,
        names: Names = None,
        create_songs: bool = False,
        replace: bool = False,
        add: bool = False,
        sheet: str | None = None,
        decimal: str | None = None,
        **settings: Any,
    ) -> Field:
        """Copy in a vector for each song, from .npy, .npz or a table, and compute the Field.

        `settings` are its `distance`, by default "cosine", `keep`, and the distance's arguments. A Field that
        exists gets the file's vectors in the place of its own if `replace`, and beside them if `add`.
        """
        if replace and add:
            raise Invalid("either replace its vectors or add to them")
        options, mode = (
            Options(_keys(names), None, sheet, decimal),
            "replace" if replace else "add" if add else None,
        )
        id = embeddings.import_file(
            self._store, name, Path(path).expanduser(), options, settings, create_songs, mode
        )
        (field := Field(self._store, id)).compute()
        return field

    def compute(
        self,
        *names: Named,
        within: Chosen = None,
        retry: bool = False,
        refit: bool = False,
        workers: int | None = None,
        client: Any = None,
        timeout: float = TIMEOUT,
        progress: Progress = None,
    ) -> list[Summary]:
        """Bring these rows and their inputs up to date, decoding each song once. With no names, all of them.

        With `within`, the name of a set or any songs, no others are started on. With `retry`, songs that
        failed are tried again, and with `refit`, what is fitted to a large collection is fitted anew.
        `workers` defaults to all cores; 0 runs in this process, for debugging. A Dask `client`, or a
        scheduler's address, takes their place.
        `timeout` is the seconds allowed for each ten minutes of a song. If a row is bad the others are
        computed, and then it raises.
        """
        if not names:  # an editorial Field gets a pair table only on request
            names = tuple(each.name for each in self.status() if each.state != "editorial")
        with open_pool(workers, client) as pool:
            return compute(
                self._store,
                self._rows(names),
                Run(pool, timeout, progress, restriction(self._store, within), retry, refit),
            )

    def status(self, *names: Named) -> list[Status]:
        """What is current, stale or failed, and why. With no names, for every row."""
        with self._store.read() as transaction:
            return status.statuses(transaction, tuple(map(name_of, names)))

    def rows(self) -> list[dict[str, str | None]]:
        """Every row of `fields` and then of `similarities`, as `Field.row` gives it."""
        with self._store.read() as transaction:
            return list(map(as_written, fields.all_rows(transaction)))

    def stamp(self) -> str:
        """Text that changes whenever a song, a row, a result or its state does: a key for caches."""
        with self._store.read() as transaction:
            return status.stamp(transaction)

    def sql(self, statement: str, /, **parameters: object) -> "pd.DataFrame":
        """Run one statement, with parameters written like :name. What it writes is committed."""
        import pandas as pd

        columns, records, _ = self.execute(statement, **parameters)
        return pd.DataFrame(records, columns=columns)

    def execute(self, statement: str, /, **parameters: object) -> Rows:
        """As `sql`, but gives plain `columns`, `rows` and the number of rows `changed`, without pandas."""
        mentioned = set(re.findall(r"\b(?:sim|val)_(\w+)", statement.lower()))
        if mentioned and (mentioned := mentioned & {*self.fields, *self.similarities}):
            self._follow_rows()
            for each in self.status(*mentioned):
                if each.state not in ("current", "editorial"):
                    log.warning("%s is %s; run `mcm compute %s`", each.name, each.state, each.name)
                elif each.detail.startswith("approximate"):
                    log.warning("%s is %s", each.name, each.detail)
        outcome = self._store.run(statement, {name: _plain(value) for name, value in parameters.items()})
        if not statement.lstrip().lower().startswith("select"):
            self._follow_rows()
        return outcome

    def _follow_rows(self) -> None:
        with contextlib.suppress(ReadOnly):
            follow_rows(self._store)


def check_scan(*folders: Folder, key_pattern: str | None = None) -> None:
    """Raise what `scan` would for these arguments, before any database is made for it."""
    check_request(folders, key_pattern)


def check_import(name: str, path: str) -> None:
    """Raise what `import_similarity` would for these, before any database is made for it."""
    check_name(name)
    format_of(Path(path).expanduser())


def check_manifest(path: str, **options: Any) -> None:
    """Raise what `import_tags` would on reading this file, before any database is made for it."""
    manifest.read(manifest.Request(Path(path).expanduser(), options["columns"], sheet=options["sheet"]))


def check_field(name: str, executable: str | None, /, **settings: Any) -> None:
    """Raise what `add_field` would for this definition, before any database is made for it."""
    distance, keep, within, shortlist = (
        settings.pop(each, None) for each in ("distance", "keep", "within", "shortlist")
    )
    _definition(name, executable, distance, keep, within, shortlist, settings)


def executables_in(chain: str, distance: str | None, arguments: Mapping[str, Any]) -> list[Executable]:
    """The steps and the distance of a Field, whose parameters are the arguments that it takes."""
    return list(executables_of(chain, distance, arguments)[2].values())


def _definition(
    name: str,
    executable: str | None,
    distance: str | None,
    keep: object,
    within: object,
    shortlist: object,
    arguments: dict[str, Any],
) -> Definition:
    check_name(name)
    if executable is None:
        executable, arguments = "tag", {"column": name, **arguments}
    return Definition.resolve(executable, distance, arguments, keep, within, shortlist, authored=arguments)


class _ByName(Mapping[str, T]):
    def __init__(self, store: Store, kind: type[T]) -> None:
        self._store, self._kind = store, kind

    def __getitem__(self, name: str) -> T:
        with self._store.read() as transaction:
            row = find_row(transaction, name)
        if not self._holds(row):
            remedy = f"give it one with `mcm field edit {name} --distance NAME`"
            raise NotFound(
                f"{name} is no Field; see `mcm similarity`"
                if row.is_derived
                else f"{name} has no distance; {remedy}"
            )
        return self._kind(self._store, row.id)

    def __contains__(self, name: object) -> bool:
        return name in self._names()

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return len(self._names())

    def __repr__(self) -> str:
        return repr(self._names())

    def _names(self) -> list[str]:
        with self._store.read() as transaction:
            return [row.name for row in fields.all_rows(transaction) if self._holds(row)]

    def _holds(self, row: Row) -> bool:
        return not row.is_derived if self._kind is Field else row.has_distances


def _keys(names: Names) -> str | os.PathLike[str] | list[str] | None:
    if names is None or isinstance(names, str | os.PathLike):
        return cast("str | None", names)
    return [each.key if isinstance(each, Song) else str(each) for each in names]


def _plain(value: Any) -> object:
    """A parameter as the drivers take it. SQLite would store a numpy integer as a blob."""
    if isinstance(value, Song):
        return value.id
    return value.item() if hasattr(value, "item") and getattr(value, "ndim", None) == 0 else value
