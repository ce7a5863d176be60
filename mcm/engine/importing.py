"""Make a Similarity from someone else's file, whole or not at all."""

import typing
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from mcm.engine import lineage, naming, rows
from mcm.engine.definition import check_name, parse_keep
from mcm.engine.derivation import IMPORT, Derivation
from mcm.engine.entries import Entries, cooccurrences, from_pairs
from mcm.engine.matrices.imported import pack
from mcm.engine.naming import Matches
from mcm.errors import Invalid, counted, listed
from mcm.executables.arguments import Parameter
from mcm.formats import lists, reading
from mcm.formats.files import bad
from mcm.formats.pairs import Meaning
from mcm.formats.reading import Format, Options
from mcm.labels import artists, fold
from mcm.store import bundles, fields, snapshots, songs
from mcm.store.base import Store, Transaction, log
from mcm.store.schema import SONGS

Between = Literal["songs", "artists"]


@dataclass(frozen=True)
class Request:
    path: Path
    values: Meaning | None = None
    format: Format | None = None
    between: Between = "songs"
    symmetric: bool | None = None
    create_songs: bool = False
    replace: bool = False
    keep: int | str | None = None
    options: Options = field(default_factory=Options)

    def __post_init__(self) -> None:
        for name in ("values", "format", "between"):
            Parameter(name, typing.get_type_hints(Request)[name]).check(getattr(self, name))
        Parameter("decimal", Literal[".", ","] | None).check(self.options.decimal)
        parse_keep(self.keep)


@dataclass(frozen=True)
class Import:
    """What an import found. The pairs of `unmatched` and `ambiguous` names were left out."""

    name: str
    format: str
    matched: int
    created: int
    pairs: int
    mirrored: bool
    unmatched: list[str]
    ambiguous: list[str]

    def __str__(self) -> str:
        left_out = f"{len(self.unmatched):,} unmatched, {len(self.ambiguous):,} ambiguous"
        pairs = counted(self.pairs, "pair") + ", each taken both ways" * self.mirrored
        names = f"{counted(self.matched, 'name')} matched, {self.created:,} created"
        return f"{self.name}: {pairs}; {names}, {left_out}"

    __repr__ = __str__


def import_file(store: Store, name: str, request: Request) -> tuple[int, Import]:
    """The id of the row, which is still to be derived, and the report."""
    check_name(name)
    format = request.format or reading.format_of(request.path)
    of_artists = request.between == "artists" or format == "documents"
    if of_artists and (request.create_songs or format == "playlists"):
        raise Invalid("songs can be neither created nor listed between artists; leave one of the two out")
    groups = pairs = None
    if format == "playlists":
        groups = list(
            map(
                lists.playlist,
                lists.require(lists.files_in(request.path, lists.PLAYLISTS), request.path, lists.PLAYLISTS),
            )
        )
    elif format == "documents":
        with store.read() as transaction:
            mentions = lists.Mentions(_known_artists(transaction))
        files = lists.require(lists.files_in(request.path, lists.DOCUMENTS), request.path, lists.DOCUMENTS)
        groups = [sorted(mentions.within(file)) for file in files]
    else:
        pairs = reading.read(request.path, format, request.options)
    names = pairs.names if pairs else list(dict.fromkeys(name for group in groups or () for name in group))
    with store.write() as transaction:
        nodes, matches, created = (
            _artists(transaction, names)
            if of_artists
            else songs_named(transaction, names, request.create_songs)
        )
        if pairs:
            entries = from_pairs(
                request.path, pairs, nodes, request.values, request.symmetric, is_run=format == "run"
            )
        else:
            entries = cooccurrences(
                request.path, [[nodes[name] for name in group if name in nodes] for group in groups or ()]
            )
        if len(matches.ids) + created < 2 or not len(entries.rows):
            raise bad(request.path, None, _nothing_because(names, matches, created, of_artists))
        id = _save(transaction, name, request, entries, "artist" if of_artists else SONGS)
    mention_left_out(request.path, matches)
    count = len(entries.rows) // (1 + entries.mirrored)
    return id, Import(
        name, format or "table", len(matches.ids), created, count, entries.mirrored, *matches[1:]
    )


def mention_left_out(path: Path, matches: Matches) -> None:
    for kind, left_out in {"unmatched": matches.unmatched, "ambiguous": matches.ambiguous}.items():
        if left_out:
            log.warning("%s: left out %s: %s", path, counted(len(left_out), f"{kind} name"), listed(left_out))


def songs_named(
    transaction: Transaction, names: Sequence[str], create: bool
) -> tuple[dict[str, int | str], Matches, int]:
    """Each name's song, the matches, and how many songs were created."""
    matches = naming.match(songs.all_songs(transaction), names)
    if not create:
        return dict(matches.ids), matches, 0
    keys: dict[str, str] = {}
    for name in matches.unmatched:
        keys.setdefault(fold(name), name)
    created = songs.add_keys(transaction, list(keys.values()))
    new = {name: created[keys[fold(name)]] for name in matches.unmatched}
    return {**matches.ids, **new}, matches._replace(unmatched=[]), len(created)


def _artists(transaction: Transaction, names: Sequence[str]) -> tuple[dict[str, int | str], Matches, int]:
    """Artists without songs keep their pairs, for when they get some."""
    known = _known_artists(transaction)
    by_words: dict[tuple[str, ...], list[str]] = {}
    for label in known:
        by_words.setdefault(_bare(label), []).append(label)
    found = {name: [fold(name)] if fold(name) in known else by_words.get(_bare(name), []) for name in names}
    nodes: dict[str, int | str] = {
        name: (own or [fold(name)])[0] for name, own in found.items() if len(own) < 2
    }
    matched = {name: 0 for name, own in found.items() if len(own) == 1}
    return (
        nodes,
        Matches(
            matched,
            [name for name in names if not found[name]],
            [name for name in names if name not in nodes],
        ),
        0,
    )


def _bare(name: str) -> tuple[str, ...]:
    return tuple(word for word in lists.words_of(fold(name)) if word != "the") or (fold(name),)


def _known_artists(transaction: Transaction) -> set[str]:
    return {
        label for member in snapshots.take(transaction, "artist").members for label in artists(member.input)
    }


def _nothing_because(names: Sequence[str], matches: Matches, created: int, of_artists: bool) -> str:
    if len(matches.ids) + created >= 2 or len(names) < 2:
        return f"it holds no pair of {'artists' if of_artists else 'songs'} with a value"
    remedy = (
        "tag the songs" if of_artists else "scan the music, import it between artists, or ask to create songs"
    )
    left_out = listed(map(repr, [*matches.unmatched, *matches.ambiguous]), most=3)
    return (
        f"its names, such as {left_out}, match {'several' if matches.ambiguous else 'nothing'} here; {remedy}"
    )


def _save(transaction: Transaction, name: str, request: Request, entries: Entries, source: str) -> int:
    data, blobs = pack(
        entries.nodes, entries.rows, entries.columns, entries.distances, source=source, **entries.facts
    )
    bundles.save(transaction, data, blobs)
    arguments = {"file": songs.printable(request.path.name), "data": data}
    derivation = Derivation.resolve(IMPORT, [], arguments, request.keep)
    if not (request.replace and name in fields.names(transaction)):
        return rows.add_derived(transaction, name, derivation)
    if (row := lineage.find_row(transaction, name)).executable != IMPORT or not row.is_derived:
        raise Invalid(f"{name} was not imported, so it is not replaced; choose another name")
    fields.update(transaction, row.id, **{**derivation.columns(), "keep": derivation.keep or row.keep})
    return row.id
