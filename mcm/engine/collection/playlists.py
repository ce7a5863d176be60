"""Playlists: the neighbours of some seeds, or a smooth path from one song to another."""

import itertools
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from mcm.engine.matrices.base import Distances
from mcm.engine.neighbours import Neighbour, closest, covering
from mcm.engine.status import Readable
from mcm.errors import NotComputed
from mcm.labels import OWNED_BY, fold, labels
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Transaction
from mcm.store.search import Search
from mcm.values import Array

MAX_PATH = 200  # songs
_CHOICES = 16  # for each step of a path


@dataclass
class Rules:
    """The most songs of an artist and of an album, and whether a recording may come twice."""

    per_artist: int | None
    per_album: int | None
    duplicates: bool
    _used: Counter[object] = field(default_factory=Counter)

    def limits(self, song: Song, content: str | None) -> dict[object, int]:
        """What a song counts against. The same title by the same artist is the same recording."""
        artists = labels("artist", song.artist or "")
        found: dict[object, int] = {song.id: 1}
        if not self.duplicates:
            found |= {content or song.id: 1}
            found |= {(artists, fold(song.title)): 1} if artists and song.title else {}
        if self.per_artist:
            found |= {("artist", each): self.per_artist for each in artists}
        if self.per_album and song.album:
            albums = labels("album", f"{song.album}{OWNED_BY}{song.artist or ''}")
            found |= {("album", each): self.per_album for each in albums}
        return found

    def admit(self, song: Song, content: str | None, anyway: bool = False) -> bool:
        limits = self.limits(song, content)
        if allowed := anyway or all(self._used[each] < most for each, most in limits.items()):
            self._used.update(limits.keys())
        return allowed


def in_order(transaction: Transaction, offered: list[Song], length: int, rules: Rules) -> list[Song]:
    present = (song for song in offered if not song.missing)
    contents = {each.id: each.content for each in songs.files(transaction, [song.id for song in offered])}
    allowed = (song for song in present if rules.admit(song, contents.get(song.id)))
    return list(itertools.islice(allowed, length))


def around(
    transaction: Transaction, found: Readable, seeds: list[Song], search: Search, length: int, rules: Rules
) -> list[Neighbour]:
    """The seeds, and then from each in turn its nearest song that the rules allow."""
    chosen = [Neighbour(seed, 0.0) for seed in seeds]
    for seed in seeds:
        rules.admit(seed, songs.content(transaction, seed.id), anyway=True)
    share = 2 * length // len(seeds)
    turns = deque(closest(transaction, found, seed, search, share) for seed in seeds)
    while turns and len(chosen) < length:
        offers = turns.popleft()
        if close := next(
            (each for each in offers if not each.song.missing and rules.admit(each.song, each.content)), None
        ):
            chosen.append(Neighbour(close.song, close.distance))
            turns.append(offers)
    return chosen


def between(
    transaction: Transaction,
    found: Readable,
    ends: tuple[Song, Song],
    search: Search,
    length: int,
    rules: Rules,
) -> list[Neighbour]:
    """A path that only moves on, with the least sum of squared steps. Each song comes with its step."""
    distances = covering(transaction, found, *ends)
    places = _stations(distances, ends, search.ids(), length)
    ids = distances.ids[places]
    by_id = {song.id: song for song in songs.songs_with(transaction, "id", ids.tolist())}
    stations = [by_id[id] for id in ids.tolist()]
    steps = distances.between(ids, ids).astype(float)
    contents = (distances.members[place].content for place in places.tolist())
    costs = (steps - steps[np.isfinite(steps)].min(initial=0)) ** 2
    costs[np.tril_indices(len(ids))] = costs[:, [song.missing and song not in ends for song in stations]] = (
        np.inf
    )
    if not (path := _cheapest(costs, map(rules.limits, stations, contents), length)):
        raise NotComputed(f"{found.row.name} knows no way from {ends[0].key} to {ends[1].key}")
    return [
        Neighbour(stations[at], float(steps[before, at]))
        for before, at in zip([0, *path], path, strict=False)
    ]


def _stations(distances: Distances, ends: tuple[Song, Song], allowed: list[int], length: int) -> Array:
    """The places of the songs to choose from, in order along the way: the least detours of each stretch."""
    first, last = places = distances.ids.searchsorted([song.id for song in ends])
    start, end = distances.between(distances.ids[places], distances.ids).astype(float)
    usable = np.isin(distances.ids, allowed) & np.isfinite(start + end)
    usable[places] = False
    others = np.flatnonzero(usable)
    progress, detour = start[others] - end[others], start[others] + end[others]
    salts = distances.salts[others]
    if len(others) > _CHOICES * length:
        stretch = np.digitize(progress, np.linspace(progress.min(), progress.max(), length + 1)[1:-1])
        order = np.lexsort((salts, detour, stretch))
        rank = np.arange(len(order)) - stretch[order].searchsorted(stretch[order])
        kept = order[np.lexsort((detour[order], rank))[: _CHOICES * length]]
        others, progress, salts = others[kept], progress[kept], salts[kept]
    return np.array([first, *others[np.lexsort((salts, progress))], last])


def _cheapest(costs: Array, limits: Iterable[dict[object, int]], length: int) -> list[int]:
    """From the first to the last in as many of `length` stops as can be had.

    Each stop keeps the best way to it that obeys the limits, so it is exact without them and close with them.
    """
    from scipy import sparse

    own, count = list(limits), len(costs)
    shared = Counter(each for limit in own for each in limit)
    most = {each: limit[each] for limit in own for each in limit if shared[each] > limit[each]}
    uses = np.array([[each in limit for each in most] for limit in own], np.int16).reshape(count, len(most))
    by_limit, allowed = sparse.csr_array(uses), np.array(list(most.values()))
    totals, used = np.r_[0, np.full(count - 1, np.inf)], np.tile(uses[0] + uses[-1], (count, 1))
    came_from, best = [], []
    for _ in range(length - 1):
        blocked = (by_limit @ (used >= allowed).T).T > 0
        blocked[:, -1] = False
        ways = np.where(blocked, np.inf, totals[:, None] + costs)
        came_from.append(ways.argmin(axis=0))
        totals, used = ways.min(axis=0), used[came_from[-1]] + uses
        if totals[-1] < np.inf:
            best = [count - 1]
            for previous in reversed(came_from):
                best.insert(0, int(previous[best[0]]))
    return best
