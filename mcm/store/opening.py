"""From a path or URL to a store whose schema is current."""

import os
import re
from pathlib import Path

import sqlalchemy as sa

from mcm.errors import Error, Invalid, NotFound, listed
from mcm.store import schema
from mcm.store.base import Store, Transaction

_PUBLIC_VIEWS = {"status", "failures", "evaluations", "query_evaluations", "judgments"}


def open_store(location: str | os.PathLike[str], *, create: bool, upgrade: bool = False) -> Store:
    store = _choose(os.fspath(location), create)
    try:
        with store.read() as transaction:
            revision = _revision(transaction, create)
        if revision != schema.REVISION:
            with store.connect() as transaction:
                store.prepare_migration(transaction, revision, upgrade)
                store.begin_writing(transaction, alone=True)
                _revision(transaction, create)  # another process may have been quicker
                _migrate(transaction)
                transaction.sql("COMMIT")
            store.close()  # connections keep no setting made for the migration
    except BaseException:
        store.close()
        raise
    return store


def migrations_folder() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "migrations" if (package / "migrations").is_dir() else package.parent / "migrations"


def _choose(location: str, create: bool) -> Store:
    if re.match(r"postgres(ql)?(\+\w+)?://", location, re.IGNORECASE):
        from mcm.store.postgres import Postgres

        return Postgres(location)
    from mcm.store.sqlite import Sqlite

    path = location.removeprefix("sqlite:///")
    # A mistyped URL must neither become a file name nor be shown with its password.
    if re.match(r"\s*[\w+]{2,}:/|.*(://|password\s*=)|[^/\\]{2,}:[^/\\]*@|:memory:$|$", path):
        raise Invalid("a database is the path of a file, or a URL like postgresql://user@host/name")
    return Sqlite(Path(path).expanduser(), create)


def _revision(transaction: Transaction, create: bool) -> str | None:
    """The schema's revision, or None where a new one may be created."""
    store = transaction.store
    present = store.relations(transaction)
    if schema.version.name in present:
        revision = str(transaction.scalar(sa.select(schema.version.c.version_num)))
        if not revision.isdigit() or revision > schema.REVISION:
            raise Error(f"{store.name} was written by a newer release of mcm; upgrade mcm to open it")
        return revision
    if present and store.engine.name == "sqlite":
        raise Error(f"{store.name} is not an mcm database: it holds other tables; check the path")
    if not create:
        raise NotFound(f"{store.name} is not an mcm database yet; start it with `mcm scan FOLDER`")
    if taken := present & {*schema.metadata.tables, *_PUBLIC_VIEWS}:
        raise Error(
            f"{store.name} already has {listed(sorted(taken))}, which mcm did not make; "
            "add ?schema=mcm to the URL to give mcm a schema of its own"
        )
    return None


def _migrate(transaction: Transaction) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": transaction.connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, "head")
