"""Choose the pairs of a listening test."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mcm.engine.collection.playlists import Rules
from mcm.engine.collection.selection import Chosen, search_of
from mcm.engine.matrices.loading import distances_of
from mcm.engine.neighbours import closest
from mcm.engine.status import Readable
from mcm.errors import Invalid, counted
from mcm.hashing import digest
from mcm.labels import artists
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Transaction, log
from mcm.store.listening import Pair
from mcm.store.search import Search

MAX_SEEDS, MAX_CANDIDATES = 1000, 100  # in a test, and for each seed
_SPARE = 20  # songs that are tried as seeds, beyond twice those wanted
RANDOM = ""  # in the place of a measure


@dataclass(frozen=True)
class Plan:
    """For each of `seeds` songs, the `k` nearest by each measure, and `random` others."""

    seeds: int
    k: int
    random: int
    same_artist: bool
    seed: int


def choose(transaction: Transaction, among: Chosen, measures: Sequence[Readable], plan: Plan) -> list[Pair]:
    if plan.seeds > MAX_SEEDS or not 0 < plan.k * len(measures) + plan.random <= MAX_CANDIDATES:
        raise Invalid(f"a test has up to {MAX_SEEDS:,} seeds, each with 1 to {MAX_CANDIDATES} candidates")
    offered = search_of(transaction, among).songs()
    covered = [set(distances_of(transaction, found).ids.tolist()) for found in measures]
    pool = [
        song
        for song in sorted(offered, key=lambda song: digest(plan.seed, song.key))
        if song.duration and not song.missing and all(song.id in each for each in covered)
    ]
    search = Search(transaction)
    search.require([[search.among(song.id for song in pool)]])
    rng, asked = np.random.default_rng(plan.seed), list[list[Pair]]()
    for seed in itertools.islice(_artists_in_turn(pool), 2 * plan.seeds + _SPARE):
        offers: dict[str, tuple[Iterable[Song], int]] = {
            found.row.name: (
                (each.song for each in closest(transaction, found, seed, search, 4 * plan.k)),
                plan.k,
            )
            for found in measures
        }
        offers[RANDOM] = map(pool.__getitem__, rng.permutation(len(pool))), plan.random
        pairs = [
            Pair(seed.id, song.id, name)
            for name, (own, count) in offers.items()
            for song in itertools.islice(_fair(transaction, seed, own, plan.same_artist), count)
        ]
        asked += [pairs] * bool(pairs)
        if len(asked) == plan.seeds:
            break
    if not asked:
        have = f"{counted(len(pool), 'song')} {'that every measure covers' if measures else 'with audio'}"
        raise Invalid(
            f"there is no pair to ask about among {have}; take more songs, or allow the same artist"
        )
    if len(asked) < plan.seeds:
        log.info("there are only %s", counted(len(asked), "seed"))
    return [pair for pairs in asked for pair in pairs]


def _artists_in_turn(pool: list[Song]) -> Iterator[Song]:
    """So that a few prolific artists do not make up the test."""
    by_artist: dict[object, list[Song]] = {}
    for song in pool:
        by_artist.setdefault(artists(song.artist or "")[:1] or song.id, []).append(song)
    return filter(None, itertools.chain.from_iterable(itertools.zip_longest(*by_artist.values())))


def _fair(transaction: Transaction, seed: Song, offered: Iterable[Song], same_artist: bool) -> Iterator[Song]:
    """Without copies of the seed or of each other."""
    rules, own = Rules(None, None, duplicates=False), set(() if same_artist else artists(seed.artist or ""))
    rules.admit(seed, songs.content(transaction, seed.id))
    others = (song for song in offered if own.isdisjoint(artists(song.artist or "")))
    return (song for song in others if rules.admit(song, songs.content(transaction, song.id)))
