"""Which songs an evaluation is about."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec

from mcm.errors import Invalid, counted, suggest
from mcm.hashing import digest
from mcm.labels import COLUMNS, Column
from mcm.lookup import SongLike, find_song, matching
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Transaction

Chosen = Iterable[SongLike] | Mapping[str, Any] | None


class Subset(msgspec.Struct, frozen=True):
    """Songs by id, or else those that have some values at the time."""

    ids: tuple[int, ...] | None = None
    where: dict[str, Any] = {}

    @classmethod
    def of(cls, transaction: Transaction, chosen: Chosen) -> "Subset | None":
        if chosen is None:
            return None
        if isinstance(chosen, Mapping):
            return cls(
                where={
                    key: value if isinstance(value, int | None) else str(value)
                    for key, value in sorted(chosen.items())
                }
            )
        if isinstance(chosen, str) or not isinstance(chosen, Iterable):
            chosen = [chosen]
        known = set(songs.all_songs(transaction))
        found = (
            each if isinstance(each, Song) and each in known else find_song(transaction, each)
            for each in chosen
        )
        return cls(tuple(sorted({song.id for song in found})))

    def members(self, transaction: Transaction) -> set[int]:
        return {song.id for song in matching(transaction, self.where)} if self.ids is None else set(self.ids)

    def __str__(self) -> str:
        if self.ids is None:
            return " ".join(f"{key}={value}" for key, value in self.where.items())
        return f"{counted(len(self.ids), 'song')} ({digest(self.ids)[:6]})"


class Scope(msgspec.Struct, frozen=True, omit_defaults=True):
    """A query's list leaves out the songs that share a value with it in the columns `exclude`.

    It keeps copies of the query if `duplicates`, and songs that the truth does not cover if `unlabelled`.
    `peers` are the ids of other Similarities, which must cover a song too. None means what suits the truth.
    """

    queries: Subset | None = None
    candidates: Subset | None = None
    exclude: tuple[Column, ...] | None = None
    duplicates: bool = False
    unlabelled: bool | None = None
    peers: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        transaction: Transaction,
        *,
        queries: Chosen = None,
        candidates: Chosen = None,
        exclude: Iterable[str] | Literal["auto", "none"] = "auto",
        duplicates: bool = False,
        unlabelled: bool | None = None,
        **unknown: object,
    ) -> "Scope":
        for name in unknown:
            raise Invalid(f"there is no option {name!r}: {suggest(name, cls.__struct_fields__[:-1])}")
        asked = {exclude} if isinstance(exclude, str) else set(exclude or ())
        for name in asked - {*COLUMNS, "auto", "none"}:
            raise Invalid(f"cannot exclude by {name!r}: {suggest(name, [*COLUMNS, 'none'])}")
        columns = None if asked == {"auto"} else tuple(column for column in COLUMNS if column in asked)
        return cls(
            Subset.of(transaction, queries),
            Subset.of(transaction, candidates),
            columns,
            bool(duplicates),
            unlabelled,
        )

    @property
    def columns(self) -> set[str]:
        """Those of `songs` that it depends on."""
        conditions = {key for subset in (self.queries, self.candidates) if subset for key in subset.where}
        return conditions.intersection(COLUMNS) | set(self.exclude or ())

    def in_words(self, is_open: bool, peers: str) -> str:
        parts = {
            f"songs shared with {peers}": self.peers,
            f"queries: {self.queries}": self.queries,
            f"candidates: {self.candidates}": self.candidates,
            f"without the query's {' or '.join(self.exclude or ())}": self.exclude,
            "with duplicates": self.duplicates,
            f"{'with' if self.unlabelled else 'without'} unlabelled songs": self.unlabelled != is_open,
        }
        return "; ".join(text for text, applies in parts.items() if applies) or "all songs"
