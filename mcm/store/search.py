"""One SELECT of songs, put together from conditions. Whatever a user typed goes in as a parameter."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as sa

from mcm.labels import COLUMNS
from mcm.song import Song
from mcm.store import folding, values
from mcm.store.base import Transaction, quote
from mcm.store.results import Result
from mcm.store.schema import ORDERED, SEARCHED
from mcm.store.songs import SONG_COLUMNS

_SONG = ", ".join(f"s.{column.name}" for column in SONG_COLUMNS)
_PLAYABLE = "NOT {0}.missing AND {0}.duration > 0"
STATES = {
    "missing": "s.missing",
    "duplicate": f"{_PLAYABLE.format('s')} AND s.content IN ("
    f"SELECT content FROM songs o WHERE {_PLAYABLE.format('o')} GROUP BY content HAVING count(*) > 1)",
    "failed": "s.id IN (SELECT song_id FROM failures)",
}


class Attribute(NamedTuple):
    """The SQL for a song's value. Text also has `folded`, which makes that of its searchable form."""

    value: str
    folded: Callable[[], str] | None = None
    is_tag: bool = False
    indexed: tuple[str, str] | None = None  # the same number as an index has it, and who has one


class Close(NamedTuple):
    song: Song
    content: str | None
    distance: float


class Search:
    """Conditions and attributes are pieces of SQL that only this object makes and takes."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._joins: dict[object, tuple[str, str]] = {}
        self._conditions: list[str] = []
        self._order: list[str] = []
        self._lead: tuple[str, str] | None = None  # an index that the order begins with, and who is in it
        self._parameters: dict[str, Any] = {}

    def column(self, name: str) -> Attribute:
        """One of `songs`."""

        def folded() -> str:
            stored = self._join("folded", "JOIN mcm_folded {0} ON {0}.song_id = s.id")
            waiting = {id: texts[name] for id, texts in self._waiting_songs.items()}
            return self._patched(f"{stored}.{name}", waiting)

        if name in ("year", "duration"):  # their indexes are for sorting, and would slow a filter down
            return Attribute(
                f"{self._transaction.store.unindexed}s.{name}", indexed=(f"s.{name}", f"s.{name} IS NOT NULL")
            )
        return Attribute(f"s.{quote(name)}", folded if name in SEARCHED else None, name in COLUMNS)

    def annotation(self, name: str, numeric: bool) -> Attribute:
        join = f"LEFT JOIN annotations {{0}} ON {{0}}.name = {self._bind(name)} AND {{0}}.song_id = s.id"
        table = self._join(("annotation", name), join)

        def folded() -> str:
            waiting = folding.waiting_annotations(self._transaction)
            return self._patched(
                f"{table}.folded", {id: waiting[own, id] for own, id in waiting if own == name}
            )

        return Attribute(f"{table}.number") if numeric else Attribute(f"{table}.value", folded)

    def computed(self, result: Result, texts: Callable[[], Mapping[int, str]]) -> Attribute:
        """Unless its values are numbers, `texts` gives their searchable forms."""
        join = f"LEFT JOIN mcm_values {{0}} ON {{0}}.recipe = {self._bind(result.recipe)}"
        join += " AND {0}.content = s.content AND {0}.kind <> 'failure'"
        join += f" AND {self.in_set(result.song_set)}" if result.song_set else ""
        is_number = result.kind in ("integer", "real")
        table = self._join(result.id, join + " AND {0}.kind <> 'blob'" * is_number)
        value = values.view_expression(result.kind, table)
        if is_number:
            return Attribute(
                value, indexed=(values.view_expression("real", table), f"{table}.kind <> 'blob'")
            )
        return Attribute(value, lambda: self._patched(f"substr('', {result.id})", texts()))

    def contains(self, attribute: Attribute, text: str) -> str:
        assert attribute.folded
        pattern = self._bind("%" + re.sub(r"[!%_]", r"!\g<0>", text) + "%")
        return f"{attribute.folded()} LIKE {pattern} ESCAPE '!'"

    def compares(self, attribute: Attribute, operator: str, bound: float | str) -> str:
        """With text, only as many characters count as the bound has, so that 2001 holds all its dates."""
        assert operator in ("<", "<=", "=", ">=", ">")
        if not isinstance(bound, str):
            return f"{attribute.value} {operator} {self._bind(bound)}"
        return (
            f"{self._bytewise(f'substr({attribute.value}, 1, {len(bound)})')} {operator} {self._bind(bound)}"
        )

    def equals(self, attribute: Attribute, text: str) -> str:
        return f"{attribute.value} = {self._bind(text)}"

    def has(self, attribute: Attribute, is_text: bool) -> str:
        return (
            f"{attribute.folded()} <> ''"
            if is_text and attribute.folded
            else f"{attribute.value} IS NOT NULL"
        )

    def in_set(self, name: str) -> str:
        return f"s.id IN (SELECT song_id FROM song_sets WHERE name = {self._bind(name)})"

    def failed(self, result: Result) -> str:
        return f"s.id IN (SELECT song_id FROM mcm_failures WHERE result_id = {self._bind(result.id)})"

    def among(self, ids: Iterable[int]) -> str:
        return f"s.id IN (SELECT id FROM ({self._inline(dict.fromkeys(ids, ''))}) AS chosen)"

    def require(self, alternatives: Sequence[Sequence[str]], negated: bool = False) -> None:
        """All conditions of one of the alternatives. Negated, it keeps the songs that have no value too."""
        either = " OR ".join(f"({' AND '.join(conditions)})" for conditions in alternatives) or "FALSE"
        self._conditions.append(f"({either}) IS NOT TRUE" if negated else f"({either})")

    def sort(self, attribute: Attribute, descending: bool) -> None:
        way, key = "DESC" if descending else "ASC", attribute.value
        if attribute.indexed and not self._order:
            self._lead = f"{attribute.indexed[0]} {way}", attribute.indexed[1]
        if attribute.folded:
            text = f"substr({attribute.folded()}, 1, {ORDERED})" if attribute.is_tag else attribute.folded()
            key = self._bytewise(f"NULLIF({text}, '')")
        self._order.append(f"{key} {way} NULLS LAST")

    def shuffle(self) -> None:
        """By the hash of the audio, which is the same in every database."""
        scrambled = "(CAST(s.id AS BIGINT) * 48271 % 2147483647)"
        self._order += [
            f"{self._bytewise('s.content')} NULLS LAST",
            f"{scrambled} * {scrambled} % 2147483647",
        ]

    @property
    def is_filtered(self) -> bool:
        return bool(self._conditions)

    def songs(self, limit: int | None = None, skip: int = 0) -> list[Song]:
        rows = None
        if self._lead and limit:  # songs without a value come last, so most pages need only the index
            first, has_value = self._lead
            rows = self._run(_SONG, [first, *self._whole_order], limit, skip, own=has_value)
        if rows is None or len(rows) != limit:
            rows = self._run(_SONG, self._whole_order, limit, skip)
        return [Song(*row) for row in rows]

    def ids(self, limit: int | None = None) -> list[int]:
        return [id for (id,) in self._run("s.id", self._whole_order, limit)]

    def count(self) -> int:
        return int(self._run("count(*)", [], None)[0][0])

    @property
    def _whole_order(self) -> list[str]:
        """Ties go by id, as the table that has the order's index calls it."""
        folded = f"{self._joins['folded'][0]}." if "folded" in self._joins else None
        return [*self._order, f"{folded}song_id" if folded and folded in "".join(self._order) else "s.id"]

    def nearest(self, name: str, song_id: int, limit: int | None) -> list[Close]:
        """Those that a pair table holds for a song, nearest first."""
        # Through the view: it is what readers are granted, and it is never dropped under them.
        start = f"{quote(f'sim_{name}')} p CROSS JOIN songs s"
        own = f"p.song_a = {int(song_id)} AND s.id = p.song_b"
        rows = self._run(f"{_SONG}, s.content, p.distance", ["p.distance"], limit, 0, start, own)
        return [Close(Song(*song), content, distance) for *song, content, distance in rows]

    def _run(
        self,
        columns: str,
        order: list[str],
        limit: int | None,
        skip: int = 0,
        start: str = "songs s",
        own: str = "TRUE",
    ) -> Sequence[Any]:
        joins = " ".join(join for _, join in self._joins.values())
        text = f"SELECT {columns} FROM {start} {joins} WHERE {' AND '.join([own, *self._conditions])}"
        text += f" ORDER BY {', '.join(order)}" * bool(order)
        text += "" if limit is None else f" LIMIT {int(limit)} OFFSET {int(skip)}"
        return self._transaction.execute(sa.text(text).columns(missing=sa.Boolean), self._parameters).all()

    @cached_property
    def _waiting_songs(self) -> dict[int, dict[str, str]]:
        return folding.waiting_songs(self._transaction)

    def _patched(self, stored: str, waiting: Mapping[int, str]) -> str:
        """A reader cannot store the text that is not folded yet, so it brings that along."""
        if not waiting:
            return stored
        if stored not in self._joins:
            self._join(stored, f"LEFT JOIN ({self._inline(waiting)}) AS {{0}} ON {{0}}.id = s.id")
        return f"COALESCE({self._joins[stored][0]}.value, {stored})"

    def _inline(self, texts: Mapping[int, str]) -> str:
        select, parameters = self._transaction.store.inline_table(f"p{len(self._parameters)}", texts)
        self._parameters |= parameters
        return select

    def _join(self, key: object, template: str) -> str:
        """The alias of a table, which is joined once."""
        alias = f"t{len(self._joins)}"
        return self._joins.setdefault(key, (alias, template.format(alias)))[0]

    def _bind(self, value: object) -> str:
        self._parameters[name := f"p{len(self._parameters)}"] = value
        return f":{name}"

    def _bytewise(self, text: str) -> str:
        return f"{text} COLLATE {self._transaction.store.bytewise}"
