"""Extended M3U playlists, in UTF-8."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from mcm.song import Song

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def text_of(entries: Iterable[tuple[Song, str | None]], folder: Path | None) -> str:
    """Of songs with their files, given relative to a folder if there is one."""
    lines = ["#EXTM3U"]
    for song, file in entries:
        seconds = -1 if song.duration is None else round(song.duration)
        lines += [
            f"#EXTINF:{seconds},{' '.join(_CONTROL.sub(' ', str(song)).split())}",
            _place(file, folder) if file else _plain(song.key),
        ]
    return "\n".join([*lines, ""])


def _place(file: str, folder: Path | None) -> str:
    if _CONTROL.search(file):  # a line break, or bytes that are not UTF-8
        return Path(file).absolute().as_uri()
    return _plain(os.path.relpath(file, folder)) if folder else _plain(file)


def _plain(entry: str) -> str:
    """One line that no player takes for a comment."""
    entry = _CONTROL.sub(" ", entry)
    return os.path.join(".", entry) if entry.startswith(("#", " ")) else entry
