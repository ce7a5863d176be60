"""From a query, or any other way to name songs, to those songs."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from mcm import query as syntax
from mcm.engine import status
from mcm.engine.classes import editorial_of, is_text, values_of
from mcm.engine.lineage import find_row
from mcm.engine.neighbours import Neighbour, closest, first
from mcm.errors import Invalid, NotFound, suggest
from mcm.labels import COLUMNS, MARK, SEPARATOR, fold, labels, searchable
from mcm.lookup import SongLike, find_song
from mcm.query import Term, Value
from mcm.song import Song
from mcm.store import fields, sets, songs
from mcm.store.base import Transaction
from mcm.store.evaluations import Ground
from mcm.store.fields import Row
from mcm.store.schema import AUDIO, PATH, SET
from mcm.store.search import STATES, Attribute, Search
from mcm.store.views import is_valid_name

Chosen = str | Mapping[str, Any] | SongLike | Iterable[SongLike] | None

NEAREST = 10  # songs, for near: without limit:
MAX_FIELDS = 20
# The columns of `songs` that are no Fields, with the sources that change when they do.
OWN = {"id": None, "key": None, "path": PATH, "missing": PATH, "duration": AUDIO}
KEYWORDS = ("set", "is", "failed", "near", "by", "sort", "limit")
_WORDS = ("artist", "title", "album", "genre", "key")  # in which a plain word is looked for
_NUMBER = re.compile(r"[-+]?(?:\d{1,18}(?:\.(\d{1,18}))?|\.(\d{1,18}))(e[-+]?\d\d?)?", re.ASCII)
_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}", re.ASCII)
_YES = {"yes": False, "true": False, "1": False, "no": True, "false": True, "0": True}


class _Named(NamedTuple):
    attribute: Attribute
    column: str
    kind: str  # "text", "number", "date" or "model"


class Selection:
    """A query within one transaction. `sources` and `grounds` are what its answer depends on."""

    def __init__(self, transaction: Transaction, text: str, sort: str | None = None) -> None:
        self._transaction, self.query = transaction, syntax.parse(text)
        self.search = Search(transaction)
        self.sources: set[str] = set()
        self.grounds: list[Ground] = []
        self._named: dict[str, _Named] = {}
        for term in self.query.terms:
            self._require(term)
        if sort is not None:
            self._reorder(sort)
        self._sort(self.search)

    def _reorder(self, sort: str) -> None:
        if self.query.limit is not None and not self.query.near:  # then its own order decides which they are
            self._sort(self.search)
            chosen, self.search = self.ids(), Search(self._transaction)
            self.search.require([[self.search.among(chosen)]])
            self._named = {name: self._resolve(name) for name in self._named}
        self.query.order = syntax.parse(f"sort:{syntax.quote(sort)}").order

    def songs(self) -> list[Song]:
        if not self.query.near:
            return self.search.songs(self.query.limit)
        if not self.query.order:
            return [each.song for each in self.neighbours]
        self.search.require([[self.search.among(each.song.id for each in self.neighbours)]])
        return self.search.songs()

    def part(self, skip: int, most: int) -> list[Song]:
        if self.query.near:
            return self.songs()[skip : skip + most]
        limit = self.query.limit
        return self.search.songs(most if limit is None else max(0, min(most, limit - skip)), skip)

    def count(self) -> int:
        return self.search.count() if self.query.limit is None and not self.query.near else len(self.ids())

    def ids(self) -> list[int]:
        return [song.id for song in self.songs()] if self.query.near else self.search.ids(self.query.limit)

    @cached_property
    def neighbours(self) -> list[Neighbour]:
        """Of the song that near: names, among those that match the rest."""
        found = self._read(find_row(self._transaction, self.query.by or "sound"), comparable=True)
        song, limit = find_song(self._transaction, self.query.near or ""), self.query.limit
        limit = NEAREST if limit is None else limit
        return first(closest(self._transaction, found, song, self.search, limit), limit)

    @property
    def names(self) -> list[str]:
        """The Fields and columns of numbers or text that it mentions."""
        known = {*fields.names(self._transaction), *OWN, *COLUMNS}
        plain = (name for name, named in self._named.items() if named.kind != "model")
        return [name if name in known else name.removeprefix("val_") for name in plain]

    def _require(self, term: Term) -> None:
        search, texts, negated = self.search, [value.text for value in term.values], term.negated
        if term.name in ("set", "is", "failed", "missing") and term.operator not in (":", "="):
            raise Invalid(f"{term.name} cannot be compared by {term.operator}; write {term.name}:")
        match term.name:
            case None:
                self.sources |= set(_WORDS) & set(COLUMNS)
                either = [[search.contains(search.column(name), fold(texts[0]))] for name in _WORDS]
            case "set":
                either = [[self._in_set(text.lower())] for text in texts]
            case "is":
                either = [[self._is(text.lower())] for text in texts]
            case "failed":
                found = (self._read(find_row(self._transaction, text)) for text in texts)
                either = [[search.failed(each.result)] for each in found]
            case "missing":
                if (answer := _YES.get(",".join(texts).lower())) is None:
                    raise Invalid("missing is yes or no; write is:missing or -is:missing")
                either, negated = [[self._is("missing")]], negated != answer
            case name:
                values = term.values
                if self._find(name).kind != "text" and term.operator == "=" and len(values) > 1:
                    values = tuple(value for value in values if value.quoted or "," not in value.text)
                either = [each for value in values for each in self._matching(name, term.operator, value)]
        search.require(either, negated)

    def _in_set(self, name: str) -> str:
        sets.require(self._transaction, name)
        self.sources.add(SET + name)
        return self.search.in_set(name)

    def _is(self, state: str) -> str:
        if state not in STATES:
            raise Invalid(f"there is no is:{state[:40]}: {suggest(state, STATES)}")
        self.sources |= {PATH, AUDIO}
        if state == "failed":
            assessor = status.Assessor(self._transaction)
            failing = (row for row in fields.all_rows(self._transaction) if assessor.status(row).failed)
            self.grounds += [Ground(row.id, assessor.result_of(row).id) for row in failing]
        return STATES[state]

    def _matching(self, name: str, operator: str, value: Value) -> list[list[str]]:
        """Alternatives, each of conditions that must all hold."""
        search, (attribute, column, kind) = self.search, self._find(name)
        if value == Value("*") and operator in (":", "="):
            return [[search.has(attribute, kind == "text")]]
        if kind == "model":
            raise Invalid(f"the values of {name} are neither numbers nor text; try near:SONG by:{name}")
        if kind != "text":
            return [
                [search.compares(attribute, *bound) for bound in _bounds(name, kind, operator, value.text)]
            ]
        if operator == ":":
            return [[search.contains(attribute, fold(value.text))]]
        if operator != "=":
            raise Invalid(f"{name} is text, so it cannot be compared by {operator}; write {name}: or {name}=")
        if column in ("key", "path"):  # two may differ only in case
            return [[search.equals(attribute, value.text)]]
        asked = () if column in ("title", "album") else labels(column, value.text)
        alternatives = filter(None, dict.fromkeys([(fold(value.text),), asked]))
        return [[search.contains(attribute, MARK + each + MARK) for each in whole] for whole in alternatives]

    def _sort(self, search: Search) -> None:
        for name, descending in self.query.order:
            if name == "random":
                self.sources.add(AUDIO)
                search.shuffle()
            elif (named := self._find(name)).kind == "model":
                raise Invalid(f"the values of {name} are neither numbers nor text, so they have no order")
            else:
                search.sort(named.attribute, descending)

    def _find(self, name: str) -> _Named:
        if name not in self._named:
            if len(self._named) == MAX_FIELDS:
                raise Invalid(f"a query may name {MAX_FIELDS} Fields at most")
            self._named[name] = self._resolve(name)
        return self._named[name]

    def _resolve(self, name: str) -> _Named:
        return self._own(name) if name in OWN else self._field(name)

    def _own(self, column: str) -> _Named:
        self.sources |= set(filter(None, [OWN.get(column, column)]))
        attribute = self.search.column(column)
        return _Named(attribute, column, "text" if attribute.folded else "number")

    def _field(self, name: str) -> _Named:
        transaction = self._transaction
        row = fields.row_with(transaction, "name", name) or fields.row_with(
            transaction, "name", name.removeprefix("val_")
        )
        if row is None and name in COLUMNS:
            return self._own(name)
        if row is None:
            hint = suggest(name, [*fields.names(transaction), *OWN, *KEYWORDS])
            raise NotFound(f'there is no Field {name[:80]!r}: {hint} (put text that has a colon in "quotes")')
        if row.is_derived:
            raise Invalid(f"{name} is a Similarity, so it has no values; try near:SONG by:{name}")
        if editorial := editorial_of(row):
            self.grounds.append(Ground(row.id, definition=row.definition))
            if editorial.column in COLUMNS:
                return self._own(editorial.column)
            self.sources.add(editorial.column)
            return _Named(self.search.annotation(editorial.column, editorial.is_number), *editorial)
        result, texts = self._read(row).result, dict[int, str]()
        kind = "number" if result.kind in ("integer", "real") else "text"
        if kind == "text":
            if all(map(is_text, values_of(transaction, row, most=1).values())):
                texts = {
                    id: searchable("", _joined(value)) for id, value in values_of(transaction, row).items()
                }
            else:
                kind = "model"
        return _Named(self.search.computed(result, lambda: texts), "", kind)

    def _read(self, row: Row, comparable: bool = False) -> status.Readable:
        found = (status.comparable if comparable else status.readable)(self._transaction, row)
        self.grounds.append(Ground(row.id, found.result.id))
        return status.mention_waiting(found)


def _joined(value: object) -> str:
    return SEPARATOR.join(map(str, value)) if isinstance(value, list) else str(value)


def _bounds(name: str, kind: str, operator: str, text: str) -> list[tuple[str, float | str]]:
    def read(part: str) -> float | str:
        if kind == "date" and _DATE.fullmatch(part):
            return part
        if kind == "number" and name == "duration" and (time := re.fullmatch(r"(\d{1,6}):([0-5]\d)", part)):
            return 60 * int(time[1]) + int(time[2])
        if kind == "number" and _NUMBER.fullmatch(part):
            return int(part) if part.lstrip("+-").isdigit() else float(part)
        example = "2001-05-03" if kind == "date" else "90"
        raise Invalid(
            f"{name} is a {kind}, and {text[:40]!r} is not; write {name}:{example} or {name}:{example}.."
        )

    text = text.strip().lower().replace(syntax.MINUS, "-")
    low, dots, high = text.partition("..")
    if operator not in (":", "="):
        return [(operator, read(text))]
    if dots and (low or high):
        bounds = [(sign, read(part)) for sign, part in [(">=", low), ("<=", high)] if part]
        if len(bounds) == 2 and (
            low[: len(high)] > high if kind == "date" else float(bounds[0][1]) > float(bounds[1][1])
        ):
            raise Invalid(f"the range {name}:{text} is empty; write it upwards, as {high}..{low}")
        return bounds
    middle, digits = read(text), _NUMBER.fullmatch(text)
    if operator == "=" or isinstance(middle, str) or name in ("id", "year") or (digits and digits[3]):
        return [("=", middle)]
    half = 0.5 / 10 ** len(digits[1] or digits[2] or "" if digits else "")  # to as many digits as are written
    return [(">=", middle - half), ("<", middle + half)]


def as_query(chosen: Chosen) -> str | None:
    """Unless it is songs one by one."""
    if isinstance(chosen, Mapping):
        return syntax.from_values(chosen)
    return chosen if isinstance(chosen, str) else "" if chosen is None else None


def songs_of(transaction: Transaction, chosen: Chosen) -> list[Song]:
    """As they are now, each once. None is all."""
    if (text := as_query(chosen)) is not None:
        return Selection(transaction, text).songs()
    named: list[Any] = list(chosen) if isinstance(chosen, Iterable) else [chosen]
    ids = [each.id for each in named if isinstance(each, Song)]
    known = {song: song for song in songs.songs_with(transaction, "id", ids)}
    return list(dict.fromkeys(known.get(each) or find_song(transaction, each) for each in named))


def ids_of(transaction: Transaction, chosen: Chosen) -> list[int]:
    if (text := as_query(chosen)) is not None:
        return Selection(transaction, text).ids()
    return [song.id for song in songs_of(transaction, chosen)]


def search_of(transaction: Transaction, chosen: Chosen) -> Search:
    """With only the condition of being among them."""
    if (text := as_query(chosen)) is not None:
        selection = Selection(transaction, text)
        if selection.query.limit is None and not selection.query.near:
            return selection.search
    search = Search(transaction)
    search.require([[search.among(ids_of(transaction, chosen))]])
    return search


def set_or_query(within: Chosen) -> Chosen:
    """Where work is restricted, a plain name is that of a set."""
    return SET + within if isinstance(within, str) and is_valid_name(within) else within
