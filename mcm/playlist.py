"""Songs in an order to be played."""

import os
from collections.abc import Sequence
from pathlib import Path

from mcm.formats import m3u
from mcm.formats.files import replacing
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Store


class Playlist(list[Song]):
    """`distances` has each song's from its seed or, on a path, from the song before."""

    def __init__(self, store: Store, chosen: Sequence[Song], distances: Sequence[float] = ()) -> None:
        super().__init__(chosen)
        self._store, self.distances = store, list(distances)

    def m3u(self, relative_to: str | os.PathLike[str] | None = None) -> str:
        """As extended M3U, with absolute paths unless a folder is given."""
        with self._store.read() as transaction:
            files = {file.id: file.path for file in songs.files(transaction, [song.id for song in self])}
        folder = None if relative_to is None else Path(relative_to).expanduser().resolve()
        return m3u.text_of(((song, files.get(song.id)) for song in self), folder)

    def write(self, path: str | os.PathLike[str], *, relative: bool = False) -> None:
        """As an M3U file in UTF-8. With `relative` paths, it can move together with the music."""
        with replacing(path) as partial:
            partial.write_text(self.m3u(partial.parent if relative else None), encoding="utf-8")
