"""The playable copies of the songs that were asked for last, in a temporary folder."""

import functools
import tempfile
import threading
from collections import OrderedDict
from pathlib import Path

from mcm.audio.files import open_regular, signature
from mcm.errors import NotFound
from mcm.hashing import digest

_BYTES, _FILES = 1 << 30, 8  # that are kept: whichever is more
_LOCKS = 64


class PlayableCopies:
    def __init__(self) -> None:
        self._copies: OrderedDict[str, tuple[Path, int]] = OrderedDict()
        self._lock = threading.Lock()
        self._making = [threading.Lock() for _ in range(_LOCKS)]  # a browser asks for several ranges at once

    @functools.cached_property
    def _folder(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory(prefix="mcm-audio-", ignore_cleanup_errors=True)

    def of(self, path: str, duration: float, excerpt: float | None) -> Path:
        from mcm.audio import playable

        key = digest(path, signature(path), excerpt)
        with self._making[hash(key) % _LOCKS]:
            with self._lock:
                folder = Path(self._folder.name)
                if key in self._copies and self._copies[key][0].exists():
                    self._copies.move_to_end(key)
                    return self._copies[key][0]
            try:
                file = open_regular(path)
            except (OSError, ValueError):
                raise NotFound("the song's file is missing or cannot be read; see `mcm missing`") from None
            with file:
                folder.mkdir(0o700, exist_ok=True)  # systems clear out old temporary files
                copy = playable.write(
                    file, folder / key, max(0, (duration - (excerpt or duration)) / 2), excerpt
                )
            self._keep(key, copy)
            return copy

    def _keep(self, key: str, copy: Path) -> None:
        with self._lock:
            self._copies[key] = copy, copy.stat().st_size
            while len(self._copies) > _FILES and sum(size for _, size in self._copies.values()) > _BYTES:
                self._copies.popitem(last=False)[1][0].unlink(missing_ok=True)

    def clear(self) -> None:
        with self._lock:
            self._copies.clear()
            if folder := vars(self).pop("_folder", None):
                folder.cleanup()
