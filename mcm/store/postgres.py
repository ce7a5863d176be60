"""PostgreSQL. Writers take turns through an advisory lock, as they do on SQLite."""

import contextlib
import json
import re
import shutil
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from mcm.errors import Error, Invalid, ReadOnly, needs_extra
from mcm.store.base import Condition, Cursor, Query, Store, Transaction, Triples, quote
from mcm.store.schema import metadata

_BUSY = ("55P03", "40P01")  # lock_not_available, deadlock_detected
_FORBIDDEN = ("42501", "25006")  # insufficient_privilege, read_only_sql_transaction
_UNREACHABLE = ("OperationalError", "ConnectionTimeout", "AdminShutdown", "CrashShutdown", "CannotConnectNow")
_DISK_FULL = "53100"
_SHAPE_DIFFERS = "42P16"  # invalid_table_definition

_COPY_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
_COPY_ROW = np.dtype(
    [
        ("columns", ">i2"),
        ("a", ">i4"),
        ("first", ">i4"),
        ("b", ">i4"),
        ("second", ">i4"),
        ("c", ">i4"),
        ("value", ">f8"),
    ]
)
_COPY_ROWS = 1 << 15

# A :name counts as a parameter only outside strings, quoted names, comments and casts.
_TOKENS = re.compile(
    r"""\b[eE]'(?:\\.|''|[^'\\])*'|'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|(?<!\w)(\$(?:[^\W\d]\w*)?\$).*?\1"""
    r"|::|(?<![\w\]]):(?P<name>[^\W\d]\w*)",
    re.DOTALL,
)


class Postgres(Store):
    """A database named by a URL. With `?schema=NAME`, mcm lives in that schema."""

    row_bytes = 67
    row_bytes_at_peak = row_bytes + 24  # its key is sorted on the disk
    bytewise = '"C"'

    def __init__(self, location: str) -> None:
        url = _parse(location)
        schema = url.query.get("schema")
        self._schema = schema if isinstance(schema, str) else None
        self._lock_space = 0
        self.name = sa.URL.create(
            "postgresql",
            url.username,
            None,
            url.host,
            url.port,
            url.database,
            {"schema": schema} if schema else {},
        ).render_as_string()
        url = url.set(drivername="postgresql+psycopg").difference_update_query(["schema"])
        try:
            self.engine = sa.create_engine(
                url.update_query_dict({"connect_timeout": "10", "client_encoding": "utf8", **url.query}),
                isolation_level="AUTOCOMMIT",
                pool_pre_ping=True,
                max_overflow=-1,
                use_native_hstore=False,
                connect_args={"prepare_threshold": None},  # a prepared plan fails once its view is repointed
            )
        except ImportError:
            raise needs_extra("PostgreSQL", "postgres") from None
        sa.event.listen(self.engine, "connect", self._set_up)

    def _set_up(self, connection: Any, _: object) -> None:
        # One schema alone, or a table of the same name further along the path could be taken for ours.
        self._schema = self._schema or connection.execute("SELECT current_schema()").fetchone()[0] or "public"
        connection.execute(f"SET search_path = {quote(self._schema)}")
        connection.execute("SET jit = off")  # the views of the status look costly, and compiling them is
        connection.commit()
        self._lock_space = _number(f"mcm {self._schema}")

    def begin_reading(self, transaction: Transaction) -> None:
        transaction.sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def begin_writing(self, transaction: Transaction, alone: bool) -> None:
        transaction.sql("BEGIN ISOLATION LEVEL READ COMMITTED")
        if alone:
            self._wait(transaction, "pg_advisory_xact_lock", "write", "another process to finish writing")
        else:  # a cache may lose its last moments to a power cut; users' edits may not
            transaction.sql("SET LOCAL synchronous_commit = off")

    def in_transaction(self, transaction: Transaction) -> bool:
        return bool(_driver(transaction).info.transaction_status)

    def run_statement(
        self, transaction: Transaction, statement: str, parameters: Mapping[str, Any]
    ) -> Cursor:
        def placeholder(token: re.Match[str]) -> str:
            if token["name"] and token["name"] not in parameters:
                raise Invalid(f"the statement needs a value for :{token['name']}; pass it by that name")
            return f"%({token['name']})s" if token["name"] else token[0]

        return transaction.connection.exec_driver_sql(
            _TOKENS.sub(placeholder, statement.replace("%", "%%")), parameters
        )

    def is_busy(self, error: Any) -> bool:
        return getattr(error, "sqlstate", None) in _BUSY

    def explain(self, error: Any) -> Error:
        message = " ".join((error.diag.message_primary or str(error).strip().split("\n")[0]).split())
        if error.sqlstate in _FORBIDDEN:
            return ReadOnly(f"{self.name}: {message}; use a role that has this right")
        if type(error).__name__ in _UNREACHABLE:
            return Error(
                f"cannot reach {self.name}: {message}; check the URL, and that the server is running"
            )
        if error.sqlstate == _DISK_FULL:
            return Error(f"the disk of {self.name} is full; free some space and run the command again")
        return Error(f"PostgreSQL: {message}")

    @contextmanager
    def lock(self, jobs: Iterable[str]) -> Iterator[None]:
        if not (jobs := sorted(jobs)):
            yield
            return
        with self.connect() as holder:
            holder.connection.detach()  # really closed afterwards, which releases the locks
            holder.sql("BEGIN")
            for job in jobs:
                self._wait(holder, "pg_advisory_lock", job, "another process that is at the same job")
            holder.sql("COMMIT")
            yield

    def _wait(self, transaction: Transaction, function: str, job: str, waiting_for: str) -> None:
        statement = f"SELECT {function}({self._lock_space}, {_number(job)})"
        self._with_timeout(transaction, "2s", lambda: transaction.sql(statement), waiting_for)

    def change_schema(self, transaction: Transaction, change: Callable[[], None]) -> None:
        # While a change waits for one idle reader, every new reader waits behind it.
        self._with_timeout(
            transaction, "200ms", change, "other sessions to end their transactions on mcm's views"
        )

    def _with_timeout(
        self, transaction: Transaction, timeout: str, action: Callable[[], object], waiting_for: str
    ) -> None:
        def attempt() -> None:
            transaction.sql(f"SAVEPOINT attempt; SET LOCAL lock_timeout = '{timeout}'")
            try:
                action()
            except sa.exc.DBAPIError as error:
                if self.is_busy(error.orig):
                    transaction.sql("ROLLBACK TO attempt; RELEASE attempt")
                    time.sleep(0.3)
                raise
            transaction.sql("SET LOCAL lock_timeout = 0; RELEASE attempt")

        self.patiently(attempt, waiting_for)

    def relations(self, transaction: Transaction) -> set[str]:
        query = """
            SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE n.nspname = :schema AND relkind IN ('r', 'v', 'm', 'p', 'f')"""
        return set(transaction.execute(sa.text(query), {"schema": self._schema}).scalars())

    def prepare_migration(self, transaction: Transaction, revision: str | None, asked: bool) -> None:
        if revision and not asked:
            raise Error(f"{self.name} has an older schema; when its other users are ready, run `mcm upgrade`")
        if transaction.sql("SELECT current_schema()").scalar() is None:
            self.begin_writing(transaction, alone=True)
            transaction.sql(f"CREATE SCHEMA IF NOT EXISTS {quote(self._schema or '')}; COMMIT")

    def insert_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def inline_table(self, name: str, texts: Mapping[int, str]) -> tuple[str, dict[str, Any]]:
        # JSON is written much faster than an array of text. The array of ids tells the planner the size.
        values = f"ARRAY(SELECT json_array_elements_text(CAST(:{name} AS json)))"
        select = f"SELECT * FROM unnest(CAST(:{name}_ids AS integer[]), {values}) AS given (id, value)"
        ids = f"{{{','.join(map(str, texts))}}}"
        return select, {f"{name}_ids": ids, name: json.dumps(list(texts.values()), ensure_ascii=False)}

    def among(self, column: sa.ColumnElement[Any], values: Collection[int] | Collection[str]) -> Condition:
        kind = sa.ARRAY(sa.Text if isinstance(column.type, sa.Text) else sa.Integer)
        return column.in_(sa.select(sa.func.unnest(sa.literal(list(values), kind))))

    def stream(self, transaction: Transaction, query: Query, rows: int) -> Iterator[Sequence[Any]]:
        compiled = query.compile(self.engine, compile_kwargs={"render_postcompile": True})
        with _driver(transaction).cursor("mcm_stream", binary=True) as cursor:
            cursor.execute(str(compiled), compiled.params)
            while batch := cursor.fetchmany(rows):
                yield batch

    def last_id(self, transaction: Transaction, table: sa.Table) -> int:
        sequence = transaction.sql(f"SELECT pg_get_serial_sequence('{table.name}', 'id')").scalar_one()
        transaction.sql("SAVEPOINT reading")
        try:
            return int(
                transaction.sql(f"SELECT last_value - (NOT is_called)::int FROM {sequence}").scalar_one()
            )
        except sa.exc.DBAPIError:  # a role that may read all tables need not be allowed their sequences
            transaction.sql("ROLLBACK TO reading")
            return int(transaction.scalar(sa.select(sa.func.max(table.c.id))) or 0)

    def continue_ids(self, transaction: Transaction, table: sa.Table, last: int) -> None:
        transaction.sql(
            f"SELECT setval(pg_get_serial_sequence('{table.name}', 'id'), {int(last) + 1}, false)"
        )

    def size(self) -> int:
        query = """
            SELECT sum(pg_total_relation_size(c.oid)) FROM pg_class c
            JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE n.nspname = :schema AND relkind = 'r' AND (relname = ANY(:ours) OR relname ~ '^mcm_')"""
        with self.read() as transaction:
            names = {"schema": self._schema, "ours": list(metadata.tables)}
            return int(transaction.execute(sa.text(query), names).scalar_one())

    def free_bytes(self) -> int | None:
        if self.engine.url.host in (None, "localhost", "127.0.0.1", "::1"):
            with contextlib.suppress(Error, OSError), self.connect() as transaction:
                return shutil.disk_usage(transaction.sql("SHOW data_directory").scalar_one()).free
        return None

    def compact(self) -> None:
        with self.connect() as transaction:  # a table that is in use keeps its space, for new rows
            transaction.sql(f"VACUUM (FULL, ANALYZE, SKIP_LOCKED) {', '.join(metadata.tables)}")

    def insert_triples(self, transaction: Transaction, table: str, rows: Triples) -> None:
        _copy(transaction, f"COPY {table} FROM STDIN (FORMAT binary)", rows)

    def create_pairs(self, transaction: Transaction, table: str, bands: Iterable[Triples]) -> None:
        transaction.sql(
            f"CREATE TABLE {table} (song_a integer NOT NULL, song_b integer NOT NULL, distance float8)"
        )
        # FREEZE: otherwise a reader whose snapshot is older than this transaction would find the table empty.
        for band in bands:
            _copy(transaction, f"COPY {table} FROM STDIN (FORMAT binary, FREEZE)", band)
        transaction.sql(f"ALTER TABLE {table} ADD PRIMARY KEY (song_a, song_b)")
        transaction.sql(f"ANALYZE {table} (song_a)")  # or a join for one song's rows would scan all songs

    def dependents(self, transaction: Transaction, view: str) -> list[str]:
        query = """
            SELECT DISTINCT CAST(CAST(r.ev_class AS regclass) AS text)
            FROM pg_depend d
            JOIN pg_rewrite r ON d.classid = CAST('pg_rewrite' AS regclass) AND r.oid = d.objid
            WHERE d.refobjid = to_regclass(:view) AND r.ev_class <> d.refobjid ORDER BY 1"""
        return list(transaction.execute(sa.text(query), {"view": quote(view)}).scalars())

    def replace_view(self, transaction: Transaction, view: str, select: str, formerly: str | None) -> None:
        query = """
            SELECT a.privilege_type, COALESCE(quote_ident(r.rolname), 'PUBLIC'), a.is_grantable
            FROM pg_class c CROSS JOIN aclexplode(c.relacl) a LEFT JOIN pg_roles r ON r.oid = a.grantee
            WHERE c.oid = to_regclass(:view) AND a.grantee <> c.relowner"""
        grants = transaction.execute(sa.text(query), {"view": quote(formerly or view)}).all()
        create = f"CREATE OR REPLACE VIEW {quote(view)} AS {select}"
        transaction.sql("SAVEPOINT replacing")
        try:
            transaction.sql(create)
        except sa.exc.DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) != _SHAPE_DIFFERS:
                raise
            transaction.sql("ROLLBACK TO replacing")
            if dependents := self.dependents(transaction, view):
                raise Error(
                    f"the type of {view} would change, which breaks {dependents[0]}; drop that first"
                ) from None
            transaction.sql(f"DROP VIEW {quote(view)}; {create}")
        for privilege, role, grantable in grants:
            transaction.sql(f"GRANT {privilege} ON {quote(view)} TO {role}{' WITH GRANT OPTION' * grantable}")
        transaction.sql("RELEASE replacing")


def _parse(location: str) -> sa.URL:
    """A URL that is misread would show parts of its password as the host, so no error quotes it."""
    advice = "write it as postgresql://user:password@host:port/name, with any @ in the password as %40"
    try:
        url = sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError):
        raise Invalid(f"the database URL cannot be read; {advice}") from None
    if "@" in (url.host or "") + (url.database or "") or (url.password and location.count("@") > 1):
        raise Invalid(f"the database URL has more than one @; {advice}")
    return url


def _copy(transaction: Transaction, statement: str, rows: Triples) -> None:
    records = np.empty(min(_COPY_ROWS, len(rows.value)), _COPY_ROW)
    records[:] = (3, 4, 0, 4, 0, 8, 0)  # each value follows its length
    with _driver(transaction).cursor() as cursor, cursor.copy(statement) as copy:
        copy.write(_COPY_HEADER)
        for start in range(0, len(rows.value), _COPY_ROWS):
            part = records[: len(rows.value) - start]
            for name, column in rows._asdict().items():
                part[name] = column[start : start + _COPY_ROWS]
            copy.write(part.tobytes())
        copy.write(b"\xff\xff")


def _driver(transaction: Transaction) -> Any:
    return transaction.connection.connection.driver_connection


def _number(name: str) -> int:
    return zlib.crc32(name.encode()) >> 1
