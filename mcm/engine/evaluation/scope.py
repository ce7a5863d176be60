"""Which songs an evaluation is about."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from mcm.engine.collection.selection import Chosen, as_query, ids_of, set_or_query
from mcm.errors import Invalid, counted, suggest
from mcm.hashing import digest
from mcm.labels import COLUMNS, Column
from mcm.store.base import Transaction
from mcm.store.songs import printable


class Subset(msgspec.Struct, frozen=True):
    """Songs by id, or else those that match a query at the time."""

    ids: tuple[int, ...] | None = None
    query: str = ""

    @classmethod
    def of(cls, transaction: Transaction, chosen: Chosen) -> "Subset | None":
        if chosen is None:
            return None
        if (text := as_query(chosen)) is not None:
            return cls(query=printable(text))
        return cls(tuple(sorted(ids_of(transaction, chosen))))

    def __str__(self) -> str:
        return (
            self.query if self.ids is None else f"{counted(len(self.ids), 'song')} ({digest(self.ids)[:6]})"
        )


class Scope(msgspec.Struct, frozen=True, omit_defaults=True):
    """A query's list leaves out the songs that share a value with it in the columns `exclude`.

    It keeps copies of the query if `duplicates`, and songs that the truth does not cover if `unlabelled`.
    `peers` are the ids of other Similarities, which must cover a song too. None means what suits the truth.
    """

    within: Subset | None = None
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
        within: Chosen = None,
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
            Subset.of(transaction, set_or_query(within)),
            Subset.of(transaction, queries),
            Subset.of(transaction, candidates),
            columns,
            bool(duplicates),
            unlabelled,
        )

    def in_words(self, is_open: bool, peers: str) -> str:
        parts = {
            f"songs shared with {peers}": self.peers,
            f"within {self.within}": self.within,
            f"queries: {self.queries}": self.queries,
            f"candidates: {self.candidates}": self.candidates,
            f"without the query's {' or '.join(self.exclude or ())}": self.exclude,
            "with duplicates": self.duplicates,
            f"{'with' if self.unlabelled else 'without'} unlabelled songs": self.unlabelled != is_open,
        }
        return "; ".join(text for text, applies in parts.items() if applies) or "all songs"
