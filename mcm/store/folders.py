"""The folders that songs came from."""

import os
from typing import NamedTuple

from mcm.store.base import Transaction
from mcm.store.schema import folders


class Folder(NamedTuple):
    """A rescan adds new files only if it is here `whole`. `home` is where the database then was."""

    path: str
    key_pattern: str | None
    whole: bool
    home: str | None = None


def load(transaction: Transaction) -> dict[str, Folder]:
    return {
        os.fsdecode(path): Folder(os.fsdecode(path), pattern, whole, home and os.fsdecode(home))
        for path, pattern, whole, home in transaction.execute(folders.select())
    }


def remember(transaction: Transaction, folder: Folder) -> None:
    """With the database's present place as its home."""
    forget(transaction, folder.path)
    home = transaction.store.home
    row = folder._asdict() | {"path": os.fsencode(folder.path), "home": home and os.fsencode(home)}
    transaction.execute(folders.insert(), row)


def forget(transaction: Transaction, path: str) -> None:
    transaction.execute(folders.delete().where(folders.c.path == os.fsencode(path)))
