"""Keys for new songs, and the recognition of songs whose files have moved."""

import itertools
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

from mcm.audio.probe import Probe
from mcm.errors import Invalid
from mcm.store.songs import File, printable


@dataclass(frozen=True)
class Arrival:
    """A file that no song has as its path. `key` is the one that it should get."""

    path: str
    folder: str
    key: str
    key_is_users: bool


class Matcher:
    """Decides for each arrival whether it is a song whose file is gone, or a new song."""

    def __init__(self, taken: set[str], gone: Iterable[File], arrivals: list[Arrival]) -> None:
        self._taken = taken
        self._by_key = {file.key: file for file in gone}
        self._by_content: dict[str | None, list[File]] = {}
        for file in self._by_key.values():
            self._by_content.setdefault(file.content, []).append(file)
        self._refuse_clashes(arrivals)
        # Those that kept their place in a moved folder go first, so that no copy takes their songs.
        self.arrivals = sorted(arrivals, key=lambda arrival: arrival.key not in self._by_key)

    def _refuse_clashes(self, arrivals: list[Arrival]) -> None:
        claimed: dict[str, str] = {}
        for arrival in filter(lambda each: each.key_is_users, arrivals):
            if arrival.key in claimed or (arrival.key in self._taken and arrival.key not in self._by_key):
                other = claimed.get(arrival.key, "a song that is already there")
                raise Invalid(
                    f"the key pattern gives {printable(arrival.path)} the key {arrival.key!r}, "
                    f"like {other}; use a pattern that tells them apart"
                )
            claimed[arrival.key] = printable(arrival.path)

    def moved_song(self, arrival: Arrival, probe: Probe) -> File | None:
        """The song that this file is, taken out of those that are gone."""
        found = self._by_key.get(arrival.key)
        # A path within a folder is weak evidence: another disk, not mounted now, may have an 01.mp3 too.
        if not arrival.key_is_users and not (found and _same_song(found, probe)):
            copies = [
                file for file in self._by_content.get(probe.content or "", []) if file.key in self._by_key
            ]
            name = PurePath(arrival.path).name
            found = min(copies, key=lambda file: PurePath(file.path).name != name, default=None)
        return self._by_key.pop(found.key) if found else None

    def new_key(self, arrival: Arrival) -> str:
        """The arrival's key. If that is taken, it gets the folder's name in front, and then a number."""
        longer = f"{printable(PurePath(arrival.folder).name)}/{arrival.key}"
        choices = itertools.chain(
            [arrival.key, longer], (f"{longer} ({number})" for number in itertools.count(2))
        )
        key = next(choice for choice in choices if choice not in self._taken)
        self._taken.add(key)
        return key


def _same_song(file: File, probe: Probe) -> bool:
    """The same audio, or a new encoding under the same artist and title."""
    before = json.loads(file.tags or "{}")
    named = all(probe.tags.get(tag) and probe.tags[tag] == before.get(tag) for tag in ("artist", "title"))
    return named or file.content == probe.content
