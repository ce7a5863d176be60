"""SQLite, in WAL mode, where readers and the one writer never wait for each other."""

import functools
import itertools
import json
import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from mcm.errors import Error, NotFound, ReadOnly
from mcm.store.base import Condition, Cursor, Query, Store, Transaction, Triples, log, quote

_BUSY_SECONDS = 2
_LOCK_FILES = 64  # jobs share them, so that a sweep cannot run out of file descriptors
_ROWS_PER_INSERT, _SHORT_RUN = 300, 20
_OTHERS = "another process to finish writing"


class Sqlite(Store):
    row_bytes = 23
    row_bytes_at_peak = 2 * row_bytes  # in the log, and then in the file
    bytewise = "BINARY"
    unindexed = "+"

    def __init__(self, path: Path, create: bool) -> None:
        self.name = str(path)
        self._path = Path(os.path.realpath(path))
        self.home = str(self._path.parent)
        if not self._path.is_file():
            if self._path.exists():
                raise Error(f"{path} is not an mcm database: it is not a file; name one, such as music.db")
            if not create:
                raise NotFound(
                    f"there is no database at {path}; make one with `mcm scan FOLDER`, or pass --db"
                )
            if not self._path.parent.is_dir():
                raise NotFound(f"cannot create {path}: its folder does not exist")
        options = "mode=rwc" if create else "mode=rw"
        # WAL needs to create files beside the database. Where nobody is writing, a reader can do without.
        if not os.access(self._path.parent, os.W_OK) and not os.path.exists(f"{self._path}-wal"):
            options = "mode=ro&immutable=1"
        self._uri = f"{self._path.as_uri()}?{options}"
        self.engine = sa.create_engine(
            "sqlite://",
            creator=self._open,
            poolclass=sa.QueuePool,
            max_overflow=-1,
            isolation_level="AUTOCOMMIT",
        )

    def _open(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._uri, timeout=_BUSY_SECONDS, uri=True, check_same_thread=False)
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA journal_size_limit = 67108864")  # or the log would stay as large as it got
        return connection

    def begin_reading(self, transaction: Transaction) -> None:
        transaction.sql("BEGIN")
        self.patiently(lambda: transaction.sql("PRAGMA schema_version").all(), _OTHERS)

    def begin_writing(self, transaction: Transaction, alone: bool) -> None:
        def begin() -> None:
            # A cache may lose its last seconds to a power cut; users' edits may not.
            transaction.sql(f"PRAGMA synchronous = {'FULL' if alone else 'NORMAL'}")
            transaction.sql("BEGIN IMMEDIATE")

        self.patiently(begin, _OTHERS)

    def in_transaction(self, transaction: Transaction) -> bool:
        return _driver(transaction).in_transaction

    def run_statement(
        self, transaction: Transaction, statement: str, parameters: Mapping[str, Any]
    ) -> Cursor:
        return self.patiently(lambda: transaction.connection.exec_driver_sql(statement, parameters), _OTHERS)

    def is_busy(self, error: Any) -> bool:
        return _code(error) == sqlite3.SQLITE_BUSY

    def explain(self, error: Any) -> Error:
        match _code(error):
            case sqlite3.SQLITE_NOTADB:
                return Error(f"{self.name} is not an mcm database; check the path")
            case sqlite3.SQLITE_READONLY:
                return ReadOnly(f"{self.name} is read-only; check its permissions, or work on a copy")
            case sqlite3.SQLITE_FULL:
                return Error(f"the disk of {self.name} is full; free some space and run the command again")
            case sqlite3.SQLITE_IOERR:
                return Error(f"cannot read or write {self.name} ({error}); is its disk full or gone?")
            case sqlite3.SQLITE_CORRUPT:
                return Error(f"{self.name} is damaged ({error}); restore it from a backup")
            case sqlite3.SQLITE_CANTOPEN:
                return Error(f"cannot open {self.name}; check its permissions and those of its folder")
        return Error(f"SQLite: {' '.join(str(error).split())}")

    @contextmanager
    def lock(self, jobs: Iterable[str]) -> Iterator[None]:
        from filelock import FileLock

        with ExitStack() as held:
            for number in sorted({zlib.crc32(job.encode()) % _LOCK_FILES for job in jobs}):
                lock = FileLock(Path(f"{self._path}-locks", f"{number}.lock"))
                try:
                    held.enter_context(lock.acquire(timeout=_BUSY_SECONDS))
                except TimeoutError:
                    log.warning("waiting for another process that is at the same job")
                    held.enter_context(lock.acquire())
                except OSError as error:
                    raise ReadOnly(f"cannot write beside {self.name}: {error.strerror}") from None
            yield

    def relations(self, transaction: Transaction) -> set[str]:
        names = transaction.sql("SELECT lower(name) FROM sqlite_master WHERE type IN ('table', 'view')")
        return set(names.scalars())

    def prepare_migration(self, transaction: Transaction, revision: str | None, asked: bool) -> None:
        transaction.sql("PRAGMA page_size = 16384")  # for a new file: pair tables fill a fifth faster
        self.patiently(lambda: transaction.sql("PRAGMA journal_mode = WAL").all(), _OTHERS)
        # Alembic alters a table by copying and renaming it, which views on it would otherwise forbid.
        transaction.sql("PRAGMA legacy_alter_table = ON")

    def insert_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def inline_table(self, name: str, texts: Mapping[int, str]) -> tuple[str, dict[str, Any]]:
        # The limit keeps it a table of its own, which gets an index for the join.
        select = f"SELECT CAST(key AS INTEGER) AS id, value FROM json_each(:{name}) LIMIT -1"
        return select, {name: json.dumps(texts)}

    def among(self, column: sa.ColumnElement[Any], values: Collection[int] | Collection[str]) -> Condition:
        return column.in_(sa.select(sa.func.json_each(json.dumps(list(values))).table_valued("value")))

    def stream(self, transaction: Transaction, query: Query, rows: int) -> Iterator[Sequence[Any]]:
        with transaction.execute(query) as result:
            while batch := result.cursor.fetchmany(rows):
                yield batch

    def last_id(self, transaction: Transaction, table: sa.Table) -> int:
        return transaction.sql(f"SELECT seq FROM sqlite_sequence WHERE name = '{table.name}'").scalar() or 0

    def continue_ids(self, transaction: Transaction, table: sa.Table, last: int) -> None:
        transaction.sql(f"DELETE FROM sqlite_sequence WHERE name = '{table.name}'")
        transaction.sql(f"INSERT INTO sqlite_sequence VALUES ('{table.name}', {int(last)})")

    def size(self) -> int:
        with self.read() as transaction:
            pages, size = (transaction.sql(f"PRAGMA page_{each}").scalar_one() for each in ("count", "size"))
            return int(pages * size)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self._path.parent).free

    def compact(self) -> None:
        with self.connect() as transaction:
            self.patiently(lambda: transaction.sql("VACUUM"), _OTHERS)
            transaction.sql("PRAGMA wal_checkpoint(TRUNCATE)").all()

    def insert_triples(self, transaction: Transaction, table: str, rows: Triples) -> None:
        """Binding takes most of the time, so rows that share their first number have it bound once."""
        starts = np.flatnonzero(np.diff(rows.first, prepend=-1)).tolist()
        is_shared, execute = len(starts) * _SHORT_RUN <= len(rows.first), _driver(transaction).execute
        for begin, end in itertools.pairwise([*(starts if is_shared else [0]), len(rows.first)]):
            for start in range(begin, end, _ROWS_PER_INSERT):
                part = slice(start, min(end, start + _ROWS_PER_INSERT))
                first = [int(rows.first[start])] if is_shared else rows.first[part].tolist()
                numbers = [*first, *rows.second[part].tolist(), *rows.value[part].tolist()]
                execute(_insert(table, part.stop - start, len(first)), numbers)

    def create_pairs(self, transaction: Transaction, table: str, bands: Iterable[Triples]) -> None:
        transaction.sql(
            f"CREATE TABLE {table} (song_a INTEGER, song_b INTEGER, distance REAL, "
            "PRIMARY KEY (song_a, song_b)) WITHOUT ROWID"
        )
        for band in bands:
            self.insert_triples(transaction, table, band)

    def dependents(self, transaction: Transaction, view: str) -> list[str]:
        def works(name: str) -> bool:
            try:
                transaction.sql(f"SELECT * FROM {quote(name)} LIMIT 0").all()
            except sa.exc.OperationalError:
                return False
            return True

        # SQLite records no dependencies, so try it: which of the views that mention it stop working?
        query = sa.text("SELECT name FROM sqlite_master WHERE type = 'view' AND instr(lower(sql), :view)")
        names = transaction.execute(query, {"view": view}).scalars().all()
        working = [name for name in names if name != view and works(name)]
        if not working:
            return []
        transaction.sql("SAVEPOINT trial")
        transaction.sql(f"DROP VIEW IF EXISTS {quote(view)}")
        broken = [name for name in working if not works(name)]
        transaction.sql("ROLLBACK TO trial")
        return broken

    def replace_view(self, transaction: Transaction, view: str, select: str, formerly: str | None) -> None:
        transaction.sql(f"DROP VIEW IF EXISTS {quote(view)}")
        transaction.sql(f"CREATE VIEW {quote(view)} AS {select}")

    def change_schema(self, transaction: Transaction, change: Callable[[], None]) -> None:
        change()


@functools.lru_cache(maxsize=64)
def _insert(table: str, count: int, firsts: int) -> str:
    """Its parameters come column by column. OR FAIL spares a journal: any failure undoes the transaction."""
    rows = (f"(?{1 + at % firsts}, ?{1 + firsts + at}, ?{1 + firsts + count + at})" for at in range(count))
    return f"INSERT OR FAIL INTO {table} VALUES {', '.join(rows)}"


def _driver(transaction: Transaction) -> sqlite3.Connection:
    connection = transaction.connection.connection.driver_connection
    assert isinstance(connection, sqlite3.Connection)
    return connection


def _code(error: Any) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
