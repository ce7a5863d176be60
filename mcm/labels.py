"""When two tags mean the same. Text is stored as written and compared in the forms made here."""

import functools
import re
import unicodedata
from typing import Literal, get_args

Column = Literal["title", "artist", "album", "genre", "year"]
COLUMNS: tuple[Column, ...] = get_args(Column)

SEPARATOR = "; "  # between the values of a multi-valued tag
OWNED_BY = "\x1f"  # between an album and its artist, as the view mcm_inputs joins them

MARK = "\x1f"  # sorts before any letter, and is never left by `fold`

# Latin, Greek and Cyrillic accents only: in other scripts a combining mark changes the word.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters whose stroke or ligature Unicode does not take apart, and typographic apostrophes.
_PLAIN = str.maketrans(dict(zip("øłđħ\u0131\u2019\u2018", "oldhi''", strict=True)) | {"æ": "ae", "œ": "oe"})
# Without its full stop, "Feat" may be part of a name, as in Little Feat.
_GUEST = re.compile(r"[\s(\[]+(?:(?i:feat\.|ft\.)\s*|(?:(?i:featuring)|feat|ft)\s+)([^)\];]+)[)\]]?")
_PLACEHOLDERS = {"unknown", "[unknown]", "<unknown>", "unknown artist", "unknown album", "unknown genre"}
_NOBODY = {"various", "various artists"}


def fold(text: str) -> str:
    """Text without differences of case, accents, Unicode composition or spacing."""
    if text.isascii():
        return " ".join(text.lower().split())
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return " ".join(plain.translate(_PLAIN).split())


def searchable(column: str, text: str | None) -> str:
    """The folded text and each of its labels between marks, so that a whole one is found as a part is."""
    if not (whole := fold(text := (text or "").replace("\0", " "))):
        return ""
    own = () if column in ("key", "path", "title", "album") else labels(column, text)
    return MARK.join(["", *dict.fromkeys([whole, *own]), ""])


@functools.lru_cache(maxsize=1 << 16)
def labels(column: str, text: str) -> tuple[str, ...]:
    """The classes that a value of this column puts a song in. Two songs match if they share one."""
    match column:
        case "artist":
            found = _values(_GUEST.sub(r";\1;", text)) - _NOBODY
        case "title" | "year" | "key" | "path":
            found = {fold(text)} - {""}
        case "album":
            album, _, owners = text.partition(OWNED_BY)
            names = {fold(album)} - _PLACEHOLDERS - {""}
            lead = _values(_GUEST.sub("", owners)) or {""}
            found = {f"{name} by {owner}" for name in names for owner in lead}
        case _:
            found = _values(text)
    return tuple(sorted(found))


@functools.lru_cache(maxsize=1 << 16)
def artists(text: str) -> tuple[str, ...]:
    """An artist tag's labels in the order in which they are named, so with the lead first."""
    names = _GUEST.sub(r";\1;", text).split(";")
    return tuple(dict.fromkeys(label for name in names for label in labels("artist", name)))


def _values(text: str) -> set[str]:
    return {fold(value) for value in text.split(";")} - _PLACEHOLDERS - {""}
