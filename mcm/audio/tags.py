"""A file's tags, as the editorial values of a song."""

import errno
import re
from collections.abc import Mapping
from typing import BinaryIO

from tinytag import TinyTag, TinyTagException

from mcm.labels import SEPARATOR

Tags = dict[str, str | int | None]

MAX_LENGTH = 65_536  # characters kept of one tag

# What each tag is called by tinytag and by FFmpeg.
_NAMES = {
    "title": ["title"],
    "artist": ["artist"],
    "album": ["album"],
    "genre": ["genre"],
    "year": ["year", "date", "wm/year"],
    "album_artist": ["albumartist", "album_artist", "album artist"],
    "compilation": ["compilation", "tcmp", "cpil"],
}
_YEAR = re.compile(r"(?<!\d)([12]\d{3})(?:\d{4})?(?!\d)")


def read_tags(file: BinaryIO, from_ffmpeg: Mapping[str, str]) -> Tags:
    """Tags by tinytag, which keeps every value of a multi-valued tag, and by FFmpeg, which reads APEv2."""
    found: dict[str, object] = {name.lower(): [text] for name, text in from_ffmpeg.items()}
    try:
        file.seek(0)
        found |= TinyTag.get(file_obj=file, duration=False).as_dict()
    except TinyTagException as error:
        # A damaged tag is no reason to leave a song out, but a failing disk must not erase its tags.
        if isinstance(error.__cause__, OSError) and error.__cause__.errno != errno.EINVAL:
            raise error.__cause__ from None
    text = {
        tag: next(filter(None, (_joined(found.get(n)) for n in names)), None) for tag, names in _NAMES.items()
    }
    if text.pop("compilation") in ("1", "True"):
        text["album_artist"] = text["album_artist"] or "Various Artists"
    year = _YEAR.search(text["year"] or "")
    return {**text, "year": int(year[1]) if year else None}


def _joined(values: object) -> str:
    # NUL separates values in ID3 and APE tags, and PostgreSQL cannot store it.
    parts = "\0".join(map(str, values)).split("\0") if isinstance(values, list) else []
    text = SEPARATOR.join(dict.fromkeys(part for part in parts if part.strip()))
    return text[:MAX_LENGTH].encode(errors="replace").decode()
