"""Find audio files, notice when they change, and open them as local regular files only."""

import errno
import os
import stat
from collections import deque
from collections.abc import Callable, Iterator
from io import BufferedReader
from typing import NamedTuple

EXTENSIONS = (
    *(".mp3", ".mp2", ".flac", ".ogg", ".oga", ".opus", ".m4a", ".m4b", ".aac", ".wma"),
    *(".wav", ".aif", ".aiff", ".aifc", ".au", ".caf", ".ape", ".mpc", ".wv", ".mka"),
)
# Waste baskets, and the companions that macOS and file servers put beside real files.
_NOT_MUSIC = ("._", ".AppleDouble", ".Trash", "$RECYCLE.BIN", "@eaDir", "#recycle")


class AudioFile(NamedTuple):
    """What a chain starts from. `duration` is in seconds."""

    path: str
    duration: float


def walk(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Every audio file below a folder. Each folder is visited once, by its real name if it has one here."""
    seen = set()
    folders = deque([folder])
    while folders:
        current = folders.popleft()
        try:
            if (real := os.path.realpath(current)) in seen:
                continue
            seen.add(real)
            with os.scandir(current) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            on_error(error)
            continue
        for entry in entries:
            if entry.name.startswith(_NOT_MUSIC):
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.appendleft(entry.path)
            elif entry.is_symlink() and os.path.isdir(entry.path):
                folders.append(entry.path)
            elif entry.name.lower().endswith(EXTENSIONS):
                yield entry.path


def signature(file: str | int) -> str | None:
    """Text that changes whenever the file does, or None if no regular file is there.

    The status change time is part of it because taggers often keep both size and modification time.
    """
    try:
        info = os.stat(file)
    except (OSError, ValueError):
        return None
    return f"{info.st_size}:{info.st_mtime_ns}:{info.st_ctime_ns}" if stat.S_ISREG(info.st_mode) else None


def size_in(signature: str | None) -> int | None:
    """The part of a signature that a copy keeps."""
    return int(signature.partition(":")[0]) if signature else None


def open_regular(path: str) -> BufferedReader:
    """Open a file to read. It has no name, so that its content alone decides how it is parsed."""
    # O_NONBLOCK: opening a named pipe would wait for ever.
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0))
    if signature(descriptor) is None:
        os.close(descriptor)
        raise OSError(errno.EINVAL, "Not a regular file")
    return open(descriptor, "rb")
