"""Follow music to another folder or machine."""

import contextlib
import ntpath
import os
import posixpath
import re
from pathlib import PurePath, PurePosixPath, PureWindowsPath

from mcm.audio.files import signature, size_in
from mcm.errors import Invalid, NotFound, ReadOnly, counted, listed
from mcm.store import folders, songs
from mcm.store.base import Store, Transaction, log
from mcm.store.folders import Folder
from mcm.store.songs import File, printable

_SAMPLE = 20  # files that show whether a folder is the same music


def relocate(transaction: Transaction, old: str, new: str) -> int:
    """Give the songs below one folder the same places below another. Returns how many there are."""
    files = songs.files(transaction)
    if not (moves := _moves(files, old, new)):
        known = listed(map(printable, folders.load(transaction))) or "no folder"
        raise NotFound(f"no song is below {printable(old)}; the songs came from {known}")
    if not any(map(signature, moves.values())):
        raise NotFound(
            f"there is no file {printable(next(iter(moves.values())))}, nor any other; check the new folder"
        )
    if taken := set(moves.values()) & {file.path for file in files if file not in moves}:
        raise Invalid(f"{printable(min(taken))} is another song already; remove one of the two first")
    songs.move(transaction, {file.id: path for file, path in moves.items()})
    songs.mark(
        transaction,
        [file._replace(path=path) for file, path in moves.items() if file.missing and signature(path)],
        missing=False,
    )
    for folder in folders.load(transaction).values():
        if path := _moved(folder.path, old, new):
            folders.forget(transaction, folder.path)
            folders.remember(transaction, folder._replace(path=path))
    return len(moves)


def follow_database(store: Store) -> None:
    """If a SQLite file has moved, look for its music where that would be had it moved along."""
    if store.home is None:
        return
    with store.read() as transaction:
        if not any(_is_due(store.home, folder) for folder in folders.load(transaction).values()):
            return
    with contextlib.suppress(ReadOnly), store.write() as transaction:
        for path in sorted(folders.load(transaction), key=len):
            if (folder := folders.load(transaction).get(path)) and _is_due(store.home, folder):
                _follow(transaction, folder, _beside(store.home, folder))


def _is_due(home: str, folder: Folder) -> bool:
    """While the music is in neither place, it may still be on its way."""
    return folder.home not in (None, home) and any(map(os.path.isdir, [folder.path, _beside(home, folder)]))


def _beside(home: str, folder: Folder) -> str:
    flavour = ntpath if isinstance(_pure(folder.path), PureWindowsPath) else posixpath
    try:
        return os.path.realpath(
            os.path.join(home, *flavour.relpath(folder.path, folder.home).split(flavour.sep))
        )
    except ValueError:  # it was on another drive
        return folder.path


def _follow(transaction: Transaction, folder: Folder, new: str) -> None:
    moves = [
        each for each in _moves(songs.files(transaction), folder.path, new).items() if not each[0].missing
    ]
    sample = moves[:: 1 + len(moves) // _SAMPLE]
    alike = sum(size_in(signature(path)) == (size_in(file.signature) or -1) for file, path in sample)
    if new != folder.path and alike > len(sample) / 2:
        with contextlib.suppress(Invalid):  # the new place has been scanned as well
            count = relocate(transaction, folder.path, new)
            log.warning("%s moved with the database, to %s", counted(count, "song"), printable(new))
            return
    if os.path.isdir(folder.path):
        folders.remember(transaction, folder)


def _moves(files: list[File], old: str, new: str) -> dict[File, str]:
    return {file: path for file in files if (path := _moved(file.path, old, new))}


def _moved(path: str, old: str, new: str) -> str | None:
    own, folder = _pure(path).parts, _pure(old).parts
    return os.path.join(new, *own[len(folder) :]) if own[: len(folder)] == folder else None


def is_foreign(path: str) -> bool:
    """Whether it is a path of another kind of system."""
    return isinstance(_pure(path), PureWindowsPath) != (os.name == "nt") and _pure(path).is_absolute()


def _pure(path: str) -> PurePath:
    return PureWindowsPath(path) if re.match(r"[A-Za-z]:|\\\\", path) else PurePosixPath(path)
