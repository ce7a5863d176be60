"""Find songs by the names that people give them."""

import os
import re
from numbers import Integral

from mcm.errors import Invalid, NotFound, listed
from mcm.labels import fold
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Transaction
from mcm.store.search import Search

_WORDS = 20  # of a name, that the database looks for
SongLike = Song | int | str | os.PathLike[str]


def find_song(transaction: Transaction, wanted: SongLike) -> Song:
    """The one song with this id, key or path, or with these words in its artist and title."""
    if isinstance(wanted, Song):
        found = [song for song in _with_id(transaction, wanted.id) if song == wanted]
    elif isinstance(wanted, Integral | int):
        found = _with_id(transaction, int(wanted))
    else:
        found = _named(transaction, os.fspath(wanted))
    if not found:
        raise NotFound(f"no song matches {str(wanted)!r}; `mcm songs` lists them")
    if len(found) > 1:
        choices = listed(f"id:{song.id} ({song})" for song in found)
        raise Invalid(
            f"{str(wanted)!r} matches {len(found):,} songs; name one as id:ID or key:KEY: {choices}"
        )
    return found[0]


def _with_id(transaction: Transaction, id: int) -> list[Song]:
    return songs.songs_with(transaction, "id", [id]) if 0 <= id < 1 << 31 else []


def _named(transaction: Transaction, text: str) -> list[Song]:
    if "\0" in text:
        return []
    found = exactly_named(transaction, text)
    return (
        found
        if found or re.match(r"id:|key:|[0-9]{1,10}$", text)
        else _described(transaction, songs.printable(text))
    )


def exactly_named(transaction: Transaction, text: str) -> list[Song]:
    """By key, id or path."""
    name = songs.printable(text)
    found = songs.songs_with(transaction, "key", [name, name.removeprefix("key:")])
    if number := re.fullmatch(r"(?:id:)?([0-9]{1,10})", name):
        found += [song for song in _with_id(transaction, int(number[1])) if song not in found]
    if found or name.startswith(("id:", "key:")):
        return found
    path = os.path.expanduser(text)
    folder, file = os.path.split(path)
    for spelling in (
        os.path.abspath(path),
        os.path.join(os.path.realpath(folder), file),
        os.path.realpath(path),
    ):
        if found := songs.songs_with(transaction, "path", [songs.printable(spelling)]):
            return found
    return []


def _described(transaction: Transaction, text: str) -> list[Song]:
    """The best kind of match there is: the whole name, whole words, then parts of words."""
    if not (wanted := _words(text)):
        return []
    tiers: tuple[list[Song], ...] = ([], [], [])
    search = Search(transaction)
    for word in wanted[:_WORDS]:
        search.require(
            [[search.contains(search.column(column), word)] for column in ("artist", "title", "key")]
        )
    for song in search.songs():
        artist, title = song.artist or "", song.title or song.key
        name = fold(f"{artist} {title}")
        if all(word in name for word in wanted):
            own = _words(name)
            is_whole = wanted == _words(title) or sorted(wanted) == sorted(own)
            tiers[0 if is_whole else 1 if set(wanted) <= set(own) else 2].append(song)
    return next(filter(None, tiers), [])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))
