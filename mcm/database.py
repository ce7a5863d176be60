"""A collection of songs, and everything computed from it."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

from mcm import plots
from mcm.engine import grid as grids
from mcm.engine import rows, status
from mcm.engine.compute import TIMEOUT, Incomplete, compute, follow_rows
from mcm.engine.definition import Definition, check_name
from mcm.engine.estimate import Estimate
from mcm.engine.evaluate import evaluate
from mcm.engine.grid import MAX_POINTS
from mcm.engine.job import Summary
from mcm.engine.pool import Pool
from mcm.engine.scan import Folder, Scan, check_request, scan
from mcm.engine.status import Status
from mcm.engine.sweep import estimate_points, sweep
from mcm.errors import Invalid, NotFound, ReadOnly
from mcm.evaluation import Evaluation
from mcm.executables import plugins
from mcm.field import Field
from mcm.lookup import SongLike, find_song, matching
from mcm.similarity import Computable, Similarity
from mcm.song import Song
from mcm.store import fields
from mcm.store.base import Rows, Store, log
from mcm.store.fields import FieldRow
from mcm.store.opening import open_store

if TYPE_CHECKING:
    import pandas as pd

    from mcm.sweep import Sweep

__all__ = [
    "MAX_POINTS",
    "TIMEOUT",
    "Database",
    "Incomplete",
    "Status",
    "Summary",
    "check_field",
    "check_scan",
    "open",
]

Named = str | Computable
Changes = Mapping[str, Any]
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
    return Database(open_store(location, create=create, upgrade=upgrade))


class Database:
    """Made by `mcm.open`. It may be shared between threads, and used beside other processes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.name = store.name
        self.fields: Mapping[str, Field] = _ByName(store, Field)
        self.similarities: Mapping[str, Similarity] = _ByName(store, Similarity)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Database {self.name}>"

    def close(self) -> None:
        self._store.close()

    def scan(
        self,
        *folders: Folder,
        key_pattern: str | None = None,
        workers: int | None = None,
        progress: bool | None = None,
    ) -> Scan:
        """Add the audio files below these folders, or below all that were scanned before.

        Only new and changed files are read. With a `key_pattern` such as "{key:d}.mp3", new songs
        take their keys from their file names.
        """
        with Pool(workers) as pool:
            return scan(self._store, folders, key_pattern, pool, progress)

    def songs(self, **conditions: object) -> list[Song]:
        """The songs with all these values, by id. Case and accents are ignored, and guest artists match."""
        with self._store.read() as transaction:
            return matching(transaction, conditions)

    def song(self, wanted: SongLike) -> Song:
        """The song with this id, key or path, or with these words in its artist and title."""
        with self._store.read() as transaction:
            return find_song(transaction, wanted)

    def add_field(
        self,
        name: str,
        executable: str,
        distance: str | None = None,
        *,
        keep: int | str | None = None,
        **arguments: Any,
    ) -> Field:
        """Add a row to `fields`. Each argument goes to the step or distance that declares it."""
        definition = Definition.resolve(executable, distance, arguments, keep, authored=arguments)
        return Field(self._store, rows.add(self._store, name, definition))

    def compute(
        self,
        *names: Named,
        workers: int | None = None,
        timeout: float = TIMEOUT,
        progress: bool | None = None,
    ) -> list[Summary]:
        """Bring these Fields up to date together, decoding each song once. With no names, all of them.

        `workers` defaults to all cores; 0 runs in this process, for debugging. `timeout` is the seconds
        allowed for each ten minutes of a song. If a row is bad the others are computed, and then it raises.
        """
        if not names:  # an editorial Field gets a pair table only on request
            editorial = {each.name for each in self.status() if each.state == "editorial"}
            names = tuple(name for name in self.fields if name not in editorial)
        with Pool(workers) as pool:
            return compute(self._store, self._rows(names), pool, timeout, progress)

    def status(self, *names: Named) -> list[Status]:
        """What is current, stale or failed, and why. With no names, for every row."""
        with self._store.read() as transaction:
            return status.statuses(transaction, tuple(map(_name, names)))

    def evaluate(self, similarity: Named = "sound", truth: Named = "artist") -> Evaluation:
        """Score a Similarity by how well it finds the songs that share a label in `truth`."""
        return self.compare(similarity, truth=truth)[0]

    def compare(self, *similarities: Named, truth: Named = "artist") -> list[Evaluation]:
        """Evaluate several Similarities on the songs that they all cover."""
        if not similarities:
            raise Invalid("name at least one Similarity to evaluate")
        scored = evaluate(self._store, self._rows(similarities), self._rows((truth,))[0])
        return list(map(Evaluation, scored))

    def sweep(
        self,
        base: Named,
        grid: Changes | None = None,
        /,
        *,
        truth: Named = "artist",
        variants: Sequence[Changes] | None = None,
        metric: str = "Rprec",
        holdout: float | None = None,
        name: str | None = None,
        plot: str | os.PathLike[str] | None = None,
        workers: int | None = None,
        timeout: float = TIMEOUT,
        progress: bool | None = None,
        **values: Any,
    ) -> "Sweep":
        """Compute and score `base` at every combination of the values, as in `n_mfcc=[10, 20]`.

        Any argument can be swept, and so can `executable` and `distance`; one named like an option here
        goes in the dict `grid`. `variants` lists points one by one. Each point becomes a row of the
        sweep `name`, by default the base's. With `holdout`, the best is chosen without that share of
        the artists, and reported on them.
        """
        from mcm.sweep import Sweep

        if plot is not None:
            plots.check_path(plot)
        group, points = self._points(base, name, {**(grid or {}), **values}, variants)
        with Pool(workers) as pool:
            swept = sweep(
                self._store, group, points, self._rows((truth,))[0], metric, holdout, pool, timeout, progress
            )
        table = Sweep.of(swept, metric)
        if plot is not None:
            table.draw(plot)
        return table

    def estimate_sweep(
        self,
        base: Named,
        grid: Changes | None = None,
        /,
        *,
        variants: Sequence[Changes] | None = None,
        name: str | None = None,
        workers: int | None = None,
        timeout: float = TIMEOUT,
        **values: Any,
    ) -> Estimate:
        """The `seconds` and `bytes` that a sweep would still take. It tries a few songs, and adds no row."""
        group, points = self._points(base, name, {**(grid or {}), **values}, variants)
        with Pool(workers) as pool:
            return estimate_points(self._store, group, points, pool, timeout, None)

    def drop_sweep(self, name: str) -> int:
        """Drop all points of a sweep, and say how many there were. Its base stays."""
        return grids.drop(self._store, name)

    def _points(
        self, base: Named, name: str | None, grid: Changes, variants: Sequence[Changes] | None
    ) -> tuple[str, list[grids.Point]]:
        (row,) = self._rows((base,))
        group = row.name if name is None else name
        return group, grids.points_of(row, group, grid, variants)

    def sql(self, statement: str, /, **parameters: object) -> "pd.DataFrame":
        """Run one statement, with parameters written like :name. What it writes is committed."""
        import pandas as pd

        columns, records, _ = self.execute(statement, **parameters)
        return pd.DataFrame(records, columns=columns)

    def execute(self, statement: str, /, **parameters: object) -> Rows:
        """As `sql`, but gives plain `columns`, `rows` and the number of rows `changed`, without pandas."""
        mentioned = set(re.findall(r"\b(?:sim|val)_(\w+)", statement.lower()))
        if mentioned and (mentioned := mentioned.intersection(self.fields)):
            self._follow_rows()
            for each in self.status(*mentioned):
                if each.state not in ("current", "editorial"):
                    log.warning("%s is %s; run `mcm compute %s`", each.name, each.state, each.name)
        outcome = self._store.run(statement, {name: _plain(value) for name, value in parameters.items()})
        if re.search(r"\bfields\b", statement.lower()):
            self._follow_rows()
        return outcome

    def _follow_rows(self) -> None:
        with contextlib.suppress(ReadOnly):
            follow_rows(self._store)

    def _rows(self, names: tuple[Named, ...]) -> list[FieldRow]:
        with self._store.read() as transaction:
            return list(dict.fromkeys(status.find_row(transaction, _name(name)) for name in names))


def check_scan(*folders: Folder, key_pattern: str | None = None) -> None:
    """Raise what `scan` would for these arguments, before any database is made for it."""
    check_request(folders, key_pattern)


def check_field(
    name: str, executable: str, /, distance: str | None = None, keep: str | None = None, **arguments: Any
) -> None:
    """Raise what `add_field` would for this definition, before any database is made for it."""
    check_name(name)
    Definition.resolve(executable, distance, arguments, keep, authored=arguments)


class _ByName(Mapping[str, T]):
    def __init__(self, store: Store, kind: type[T]) -> None:
        self._store, self._kind = store, kind

    def __getitem__(self, name: str) -> T:
        with self._store.read() as transaction:
            row = status.find_row(transaction, name)
        if not self._holds(row):
            raise NotFound(
                f"{name} has no distance; give it one with `mcm field edit {name} --distance NAME`"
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

    def _holds(self, row: FieldRow) -> bool:
        return self._kind is Field or bool((row.distance or "").strip())


def _name(named: Named) -> str:
    return named.name if isinstance(named, Computable) else named


def _plain(value: Any) -> object:
    """A parameter as the drivers take it. SQLite would store a numpy integer as a blob."""
    if isinstance(value, Song):
        return value.id
    return value.item() if hasattr(value, "item") and getattr(value, "ndim", None) == 0 else value
