"""Which song a name in someone else's file means: a key, a path or a file name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from mcm.audio.files import EXTENSIONS
from mcm.labels import fold
from mcm.song import Song

_EXACT = 1 << 30


class Matches(NamedTuple):
    """`ids` by name, for those that mean one song."""

    ids: dict[str, int]
    unmatched: list[str]
    ambiguous: list[str]


def match(songs: Sequence[Song], names: Iterable[str]) -> Matches:
    """An exact key or path, or else the song whose path shares the longest ending with the name."""
    index = _Index(songs)
    found = {name: index.find(name) for name in dict.fromkeys(names)}
    claims: dict[int, list[str]] = {}
    for name, (ids, _) in found.items():
        if len(ids) == 1:
            claims.setdefault(min(ids), []).append(name)
    matched: dict[str, int] = {}
    for id, rivals in claims.items():
        # Two files of another collection may both resemble one of ours. The closer one has it.
        best = max(rivals, key=lambda name: found[name][1])
        agreeing = [name for name in rivals if _agree(name, best) or found[name][1] == _EXACT]
        if all(name in agreeing or found[name][1] < found[best][1] for name in rivals):
            matched |= dict.fromkeys(agreeing, id)
    left = [name for name in found if name not in matched]
    return Matches(
        matched, [name for name in left if not found[name][0]], [name for name in left if found[name][0]]
    )


def _parts(name: str) -> tuple[str, ...]:
    """Folders and file name, without case, accents, the extension or a number's leading zeros."""
    if name.lower().startswith("file:"):
        name = unquote(name)
    *folders, file = [part for part in re.split(r"[/\\]", fold(name)) if part not in ("", ".", "..")] or [""]
    stem = file.rpartition(".")[0] if file.endswith(EXTENSIONS) else file
    return (*folders, number[1] if (number := re.fullmatch(r"0*(\d+)(?:\.0)?", stem)) else stem)


def _agree(first: str, second: str) -> bool:
    """Whether one is the other with fewer folders."""
    return all(a == b for a, b in zip(reversed(_parts(first)), reversed(_parts(second)), strict=False))


class _Index:
    def __init__(self, songs: Sequence[Song]) -> None:
        self._songs = {song.id: song for song in songs}
        self._exact: dict[str, set[int]] = {song.key: {song.id} for song in songs}
        for song in songs:
            self._exact.setdefault(song.path or song.key, {song.id})
        self._endings: dict[tuple[str, ...], set[int]] = {}

    def find(self, name: str) -> tuple[set[int], int]:
        """The songs that fit best, and how well."""
        for spelling in (
            name,
            unquote(name),
            *(unicodedata.normalize(form, name) for form in ("NFC", "NFD")),
        ):
            if spelling in self._exact:
                return self._exact[spelling], _EXACT
        endings = self._endings or self._index_endings()
        for parts in dict.fromkeys([_parts(name), _parts(unquote(name))]):
            for start in range(len(parts)):
                if ids := endings.get(parts[start:]):
                    file = fold(re.split(r"[/\\]", name)[-1])  # x.mp3 beside x.flac
                    same = (
                        {id for id in ids if fold(self._songs[id].path or "").endswith(file)}
                        if len(ids) > 1
                        else ids
                    )
                    ids, depth = same if same and file.endswith(EXTENSIONS) else ids, len(parts) - start
                    is_whole_key = depth >= max(2, len(_parts(self._songs[min(ids)].key)))
                    return ids, _EXACT if is_whole_key else depth
        return set(), 0

    def _index_endings(self) -> dict[tuple[str, ...], set[int]]:
        for song in self._songs.values():
            for parts in map(_parts, filter(None, [song.key, song.path])):
                for start in range(len(parts)):
                    self._endings.setdefault(parts[start:], set()).add(song.id)
        return self._endings
