"""Things that occur together: songs in playlists, and artists in documents."""

import html
import os
import re
from collections.abc import Iterable
from pathlib import Path

from mcm.errors import NotFound
from mcm.formats.files import lines_of, readable, text_of
from mcm.labels import fold

PLAYLISTS = (".m3u", ".m3u8")
DOCUMENTS = (".txt", ".text", ".md", ".rst", ".html", ".htm")
_MARKUP = re.compile(r"<(script|style)\b[^<]*(?:<(?!/?(?:script|style))[^<]*)*</\1>|<[^<>]*>", re.IGNORECASE)


def files_in(place: Path, suffixes: tuple[str, ...]) -> list[Path]:
    if not place.is_dir():
        return [readable(place)]
    found = (
        path
        for path in place.rglob("*")
        if path.suffix.lower() in suffixes and not path.name.startswith("._")
    )
    return [readable(path) for path in sorted(found) if path.is_file()]


def require(files: list[Path], place: Path, suffixes: tuple[str, ...]) -> list[Path]:
    if not files:
        raise NotFound(f"{place} holds no file that ends in {', '.join(suffixes)}")
    return files


def playlist(path: Path) -> list[str]:
    """Its entries. One that leads to a file from the playlist's folder becomes that file's path."""
    entries = [line.strip() for _, line in lines_of(text_of(path)) if not line.lstrip().startswith("#")]
    local = [os.path.join(path.parent, entry.replace("\\", "/")) for entry in entries]
    return [
        os.path.realpath(place) if os.path.isfile(place) else entry
        for entry, place in zip(entries, local, strict=True)
    ]


def words_of(text: str) -> tuple[str, ...]:
    # Scripts without spaces count by the character.
    return tuple(
        re.findall(
            r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+", text.replace("&", " and ")
        )
    )


class Mentions:
    """Finds names as whole words, the longest first, whatever their case and accents."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[tuple[str, ...], list[str]] = {}
        for name in names:
            self._names.setdefault(words := words_of(fold(name)), []).append(name)
            if words[:1] == ("the",) and len(words) > 2:
                self._names.setdefault(words[1:], []).append(name)
        self._lengths: dict[str, list[int]] = {}
        for words in filter(None, sorted(self._names, key=len, reverse=True)):
            self._lengths.setdefault(words[0], []).append(len(words))

    def within(self, path: Path) -> set[str]:
        text = text_of(path)
        if path.suffix.lower().startswith(".htm"):
            text = html.unescape(_MARKUP.sub(" ", text))
        words, found, end = words_of(fold(text)), set[str](), 0
        # In a text with capitals, "air" and "yes" are not the bands.
        capitalised = {fold(word) for word in words_of(text) if word != word.lower()}
        for at, word in enumerate(words):
            for length in self._lengths.get(word, ()) if at >= end else ():
                is_plain_word = (
                    length == 1 and capitalised and word != word.upper() and word not in capitalised
                )
                if not is_plain_word and (names := self._names.get(words[at : at + length])):
                    found.update(names)
                    end = at + length
                    break
        return found
