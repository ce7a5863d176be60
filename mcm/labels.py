"""When two tags mean the same. Text is stored as written and compared in the forms made here."""

import functools
import re
import unicodedata
from typing import Literal, get_args

Column = Literal["title", "artist", "album", "genre", "year"]
COLUMNS: tuple[Column, ...] = get_args(Column)

SEPARATOR = "; "  # between the values of a multi-valued tag
OWNED_BY = "\x1f"  # between an album and its artist, as the view mcm_inputs joins them

# Latin, Greek and Cyrillic accents only: in other scripts a combining mark changes the word.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Without its full stop, "Feat" may be part of a name, as in Little Feat.
_GUEST = re.compile(r"[\s(\[]+(?:(?i:feat\.|ft\.)\s*|(?:(?i:featuring)|feat|ft)\s+)([^)\];]+)[)\]]?")
_PLACEHOLDERS = {"unknown", "[unknown]", "<unknown>", "unknown artist", "unknown album", "unknown genre"}
_NOBODY = {"various", "various artists"}


def fold(text: str) -> str:
    """Text without differences of case, accents, Unicode composition or spacing."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return " ".join(plain.replace("\u2019", "'").split())


@functools.lru_cache(maxsize=1 << 16)
def labels(column: str, text: str) -> tuple[str, ...]:
    """The classes that a value of this column puts a song in. Two songs match if they share one."""
    match column:
        case "artist":
            found = _values(_GUEST.sub(r";\1;", text)) - _NOBODY
        case "genre":
            found = _values(text)
        case "album":
            album, _, owners = text.partition(OWNED_BY)
            names = {fold(album)} - _PLACEHOLDERS - {""}
            lead = _values(_GUEST.sub("", owners)) or {""}
            found = {f"{name} by {owner}" for name in names for owner in lead}
        case _:
            found = {fold(text)} - {""}
    return tuple(sorted(found))


@functools.lru_cache(maxsize=1 << 16)
def artists(text: str) -> tuple[str, ...]:
    """An artist tag's labels in the order in which they are named, so with the lead first."""
    names = _GUEST.sub(r";\1;", text).split(";")
    return tuple(dict.fromkeys(label for name in names for label in labels("artist", name)))


def _values(text: str) -> set[str]:
    return {fold(value) for value in text.split(";")} - _PLACEHOLDERS - {""}
