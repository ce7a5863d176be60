"""Transactions, and what each back end must provide."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from mcm.errors import Error, Invalid
from mcm.values import Array

T = TypeVar("T")
Cursor = sa.CursorResult[*tuple[Any, ...]]
Condition = sa.ColumnElement[bool]
Query = sa.Select[*tuple[Any, ...]]
log = logging.getLogger("mcm")


class Triples(NamedTuple):
    """Rows of two integers and a float, as columns."""

    first: Array
    second: Array
    value: Array


class Rows(NamedTuple):
    """The outcome of a user's statement. `changed` counts the rows written, where the database tells."""

    columns: list[str]
    rows: list[tuple[Any, ...]]
    changed: int | None


@dataclass(frozen=True)
class Transaction:
    store: "Store"
    connection: sa.Connection
    is_reading: bool = False

    def execute(self, statement: sa.Executable, rows: Any = None) -> Cursor:
        return self.connection.execute(statement, rows)

    def execute_each(self, statement: sa.Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            self.connection.execute(statement, rows)

    def plain_rows(self, statement: sa.Executable) -> Sequence[Any]:
        """Many rows of numbers and text, as the driver's own tuples: twice as fast."""
        with self.connection.execute(statement) as result:
            return result.cursor.fetchall()

    def blob(self, query: Query) -> bytes | None:
        """One large value, which a plain query would have PostgreSQL send as hexadecimal text."""
        found = [data for batch in self.store.stream(self, query, 2) for (data,) in batch]
        return found[0] if found else None

    def scalar(self, statement: sa.Executable) -> Any:
        return self.connection.scalar(statement)

    def sql(self, text: str) -> Cursor:
        """Run text as it is, with no character taken for a parameter."""
        return self.connection.exec_driver_sql(text, execution_options={"no_parameters": True})

    def insert(self, table: sa.Table, **row: Any) -> int:
        return int(self.scalar(table.insert().values(row).returning(table.c.id)))


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """A digest or a name as a constant in a view, which cannot take parameters."""
    if not text.replace("_", "").isalnum():
        raise Error("the tables of results are damaged: one holds neither a digest nor a name")
    return f"'{text}'"


class Store(ABC):
    """An open database. Transactions are begun by hand, so that both drivers behave alike."""

    name: str  # for messages; never holds a password
    engine: sa.Engine
    row_bytes: int  # of a pair, with its index
    row_bytes_at_peak: int  # while its transaction is open
    bytewise: str  # the collation that sorts by code point
    unindexed = ""  # before a column, for a planner that would use its index where that is slower
    home: str | None = None  # the folder of its file, if it is one

    @cached_property
    def drifts(self) -> dict[int, tuple[str, Any]]:
        """By snapshot: the songs' stamp when a reader last had to look at them all, and what it found."""
        return {}

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def connect(self) -> Iterator[Transaction]:
        """A connection on which each statement commits by itself."""
        try:
            with self.engine.connect() as connection:
                yield Transaction(self, connection)
        except (sa.exc.DBAPIError, self.engine.dialect.loaded_dbapi.Error) as error:
            raise self.explain(getattr(error, "orig", error)) from None

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """One consistent view of the database, which never holds up a writer of rows."""
        with self.connect() as transaction:
            self.begin_reading(transaction)
            yield replace(transaction, is_reading=True)

    @contextmanager
    def write(self, *, alone: bool = True) -> Iterator[Transaction]:
        """All or nothing. Waits for other writers, unless it only adds to a cache and need not be `alone`."""
        with self.connect() as transaction:
            self.begin_writing(transaction, alone)
            yield transaction
            transaction.sql("COMMIT")

    def run(self, statement: str, parameters: Mapping[str, Any]) -> Rows:
        """Run a user's statement, with parameters written like :name."""
        with self.connect() as transaction:
            try:
                result = self.run_statement(transaction, statement, parameters)
            except (OverflowError, UnicodeError) as error:
                raise Invalid(
                    f"the statement or a parameter cannot be sent to the database: {error}"
                ) from None
            if self.in_transaction(transaction):
                raise Invalid("each statement commits by itself here; for a transaction, use an SQL client")
            if not result.returns_rows:
                return Rows([], [], result.rowcount if result.rowcount >= 0 else None)
            return Rows(list(result.keys()), [tuple(row) for row in result], None)

    def patiently(self, attempt: Callable[[], T], waiting_for: str) -> T:
        """Repeat an attempt that timed out on a lock. Short attempts let Ctrl-C and other users through."""
        announced = False
        while True:
            try:
                return attempt()
            except sa.exc.DBAPIError as error:
                if not self.is_busy(error.orig):
                    raise
            if not announced:
                log.warning("waiting for %s", waiting_for)
                announced = True

    @abstractmethod
    def begin_reading(self, transaction: Transaction) -> None: ...

    @abstractmethod
    def begin_writing(self, transaction: Transaction, alone: bool) -> None: ...

    @abstractmethod
    def in_transaction(self, transaction: Transaction) -> bool: ...

    @abstractmethod
    def run_statement(
        self, transaction: Transaction, statement: str, parameters: Mapping[str, Any]
    ) -> Cursor: ...

    @abstractmethod
    def is_busy(self, error: Any) -> bool: ...

    @abstractmethod
    def explain(self, error: Any) -> Error:
        """A driver's error as ours."""

    @abstractmethod
    def lock(self, jobs: Iterable[str]) -> AbstractContextManager[None]:
        """Wait until no other process holds any of these names. A killed process lets go at once."""

    @abstractmethod
    def relations(self, transaction: Transaction) -> set[str]:
        """The names of all tables and views."""

    @abstractmethod
    def prepare_migration(self, transaction: Transaction, revision: str | None, asked: bool) -> None:
        """Refuse or get ready to bring the schema from `revision` (None if there is none) up to date."""

    @abstractmethod
    def insert_new(self, table: sa.Table) -> sa.Insert:
        """An INSERT that skips rows whose key is taken."""

    @abstractmethod
    def inline_table(self, name: str, texts: Mapping[int, str]) -> tuple[str, dict[str, Any]]:
        """A SELECT of these as `id` and `value`, and its parameters, which are called after `name`."""

    @abstractmethod
    def among(self, column: sa.ColumnElement[Any], values: Collection[int] | Collection[str]) -> Condition:
        """IN, for a list of any length."""

    @abstractmethod
    def stream(self, transaction: Transaction, query: Query, rows: int) -> Iterator[Sequence[Any]]:
        """The result in batches, of which only one is in memory."""

    @abstractmethod
    def last_id(self, transaction: Transaction, table: sa.Table) -> int:
        """The highest that the table has ever given."""

    @abstractmethod
    def continue_ids(self, transaction: Transaction, table: sa.Table, last: int) -> None: ...

    @abstractmethod
    def size(self) -> int:
        """In bytes on the disk."""

    @abstractmethod
    def free_bytes(self) -> int | None:
        """On its disk, if that can be known from here."""

    @abstractmethod
    def compact(self) -> None:
        """Give the space of deleted rows back to the system."""

    @abstractmethod
    def insert_triples(self, transaction: Transaction, table: str, rows: Triples) -> None: ...

    @abstractmethod
    def create_pairs(self, transaction: Transaction, table: str, bands: Iterable[Triples]) -> None:
        """Create and fill a pair table from rows in key order."""

    @abstractmethod
    def dependents(self, transaction: Transaction, view: str) -> list[str]:
        """The views that would break without this one."""

    @abstractmethod
    def replace_view(self, transaction: Transaction, view: str, select: str, formerly: str | None) -> None:
        """Create or repoint a view. It gets the grants of the view `formerly`."""

    @abstractmethod
    def change_schema(self, transaction: Transaction, change: Callable[[], None]) -> None:
        """Run statements that need views and tables to themselves, without making readers queue."""
