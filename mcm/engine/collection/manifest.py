"""Import a table of editorial values, and if asked its songs too, whole or not at all."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mcm.audio.files import signature
from mcm.audio.probe import Probe
from mcm.engine import naming
from mcm.engine.classes import editorial_of
from mcm.engine.collection.selection import OWN
from mcm.engine.collection.tagging import Tagging, apply, cell_type, field_for
from mcm.engine.pool import Pool
from mcm.engine.progress import Progress
from mcm.engine.scan import as_read, probes
from mcm.errors import Invalid, counted, listed, suggest
from mcm.executables.arguments import Parameter
from mcm.formats import cells, records
from mcm.formats.cells import Column, DateOrder, Value
from mcm.formats.files import bad
from mcm.labels import COLUMNS, fold, labels
from mcm.song import Song
from mcm.store import fields, folders, songs
from mcm.store.base import Store, Transaction, log
from mcm.store.folders import Folder
from mcm.store.songs import File, printable
from mcm.store.views import is_valid_name

# Headers without their spaces and signs, and what they mean.
_MEANINGS = {
    "key": "(?:song|track|clip)?key|(?:track|clip)id",
    "path": "(?:audio|song|mp3|full|rel|relative)?(?:path|file|filename|filepath)|location",
    "id": "(?:song)?id",
    "title": "(?:song|track)?title|(?:song|track)name",
    "artist": "(?:track)?artists?(?:names?)?",
    "album": "album(?:name|title)?",
    "genre": "genres?",
    "year": "(?:release)?year",
}
_NAMING = (("key",), ("path",), ("id",), ("artist", "title"), ("artist", "album"), ("artist",), ("album",))


@dataclass(frozen=True)
class Request:
    """See `Database.import_tags`."""

    path: Path
    columns: Mapping[str, str] | None = None
    create_songs: bool = False
    root: Path | None = None
    clear: bool = False
    sheet: str | None = None
    decimal: str | None = None
    dates: DateOrder | None = None

    def __post_init__(self) -> None:
        Parameter("decimal", Literal[".", ","] | None).check(self.decimal)
        Parameter("dates", DateOrder | None).check(self.dates)


def read(request: Request) -> dict[str, Column]:
    """The file's columns by what they mean: the name of a Field, or of a column that names songs."""
    renamed = {fold(header): name for header, name in (request.columns or {}).items()}

    def name_of(header: str) -> str:
        plain = re.sub(r"[\W_]+", "_", fold(renamed.get(fold(header), header))).strip("_")
        meanings = (name for name, form in _MEANINGS.items() if re.fullmatch(form, plain.replace("_", "")))
        return next(meanings, plain)

    path, named = request.path, dict[str, Column]()
    columns = records.read(path, request.sheet, lambda header: (name_of(header),) in _NAMING)
    for header in renamed.keys() - {fold(column.header) for column in columns}:
        raise bad(
            path, None, f"it has no column {header!r}: {suggest(header, (each.header for each in columns))}"
        )
    for column in columns:
        if (name := name_of(column.header)) in named:
            both = f"{named[name].header!r} and {column.header!r} both mean {name}"
            raise bad(path, None, f"the columns {both}; rename one, or give it another name in columns")
        if renamed.get(fold(column.header)) == "":
            continue
        if not is_valid_name(name):
            remedy = "rename it, or give it a name of Latin letters in columns"
            raise bad(path, None, f"the header {column.header[:80]!r} cannot name a Field; {remedy}")
        named[name] = column
    if not any(column.cells for column in columns):
        raise bad(path, None, "it has no rows of songs")
    return named


def import_file(store: Store, request: Request, pool: Pool, progress: Progress) -> Tagging:
    columns, report = read(request), Tagging()
    naming_columns = next((each for each in _NAMING if columns.keys() >= set(each)), None)
    if naming_columns is None or (request.create_songs and naming_columns[0] in COLUMNS):
        remedy = "key or path" if request.create_songs else "key, path, id, or artist and title"
        raise bad(request.path, None, f"no column names the songs; give it {remedy}")
    lines = columns[naming_columns[0]].lines
    names = [
        tuple(map(cells.unguard, row))
        for row in zip(*(columns[each].cells for each in naming_columns), strict=True)
    ]
    for line in (line for line, name in zip(lines, names, strict=True) if not any(name)):
        raise bad(request.path, line, f"its {naming_columns[0]} is missing")
    with store.lock(["scan"] * request.create_songs):
        arrivals = (
            _Arrivals(store, request, columns, naming_columns[0], pool, progress)
            if request.create_songs
            else None
        )
        with store.write() as transaction:
            if arrivals:
                found, report.created = arrivals.admit(transaction)
            else:
                found = _match(request.path, songs.all_songs(transaction), naming_columns, names, lines)
            report.matched = len({id for ids in found for id in ids})
            report.unmatched = [" - ".join(name) for name, ids in zip(names, found, strict=True) if not ids]
            if not report.matched:
                cause = (
                    f"its names, such as {listed(map(repr, report.unmatched), most=3)}, match no song here"
                )
                raise bad(request.path, lines[0], f"{cause}; scan the music, or ask to create songs")
            for name in (name for name in columns if name not in (*OWN, *naming_columns)):
                _import_column(transaction, request, name, columns[name], found, report)
    if report.unmatched:
        left_out = counted(len(report.unmatched), "row")
        log.warning(
            "%s: left out %s that match no song: %s", request.path, left_out, listed(report.unmatched)
        )
    return report


def _import_column(
    transaction: Transaction,
    request: Request,
    name: str,
    column: Column,
    found: list[list[int]],
    report: Tagging,
) -> None:
    if (row := fields.row_with(transaction, "name", name)) and not editorial_of(row):
        remedy = f"to import it, give it another name in columns, like {column.header}=my_{name}"
        log.warning("%s: left out %r, as %s is computed; %s", request.path, column.header, name, remedy)
        return
    target = field_for(transaction, name, column, report)
    given: dict[int, tuple[Value, int]] = {}
    try:
        read = cells.read(request.path, column, cell_type(target), request.decimal, request.dates)
    except Invalid as error:
        remedy = f" (if it is text, first run `mcm field add {name}`)" * (
            row is None and target.type != "text"
        )
        raise Invalid(f"{error}{remedy}") from None
    for ids, value, line in zip(found, read, column.lines, strict=True):
        for id in ids if value is not None else ():
            if (first := given.setdefault(id, (value, line)))[0] != value:
                cause = f"its song has another {name}, {str(first[0])[:40]!r}, on line {first[1]}"
                raise bad(request.path, line, f"{cause}; keep one, or join them by ';'")
    emptied = dict.fromkeys(id for ids in found for id in ids) if request.clear else {}
    apply(transaction, target, emptied | {id: value for id, (value, _) in given.items()}, report)


def _match(
    path: Path, known: list[Song], by: tuple[str, ...], names: list[tuple[str, ...]], lines: Sequence[int]
) -> list[list[int]]:
    """The songs of each row. An artist or an album stands for all of its songs."""
    if by[0] in COLUMNS:
        index: dict[tuple[str, ...], list[int]] = {}
        for song in known:
            first, *rest = (getattr(song, column) or "" for column in by)
            for spelling in {fold(first), *labels("artist", first if by[0] == "artist" else "")}:
                index.setdefault((spelling, *map(fold, rest)), []).append(song.id)
        return [index.get(tuple(map(fold, name)), []) for name in names]
    matches = naming.match(known, (name for (name,) in names))
    ambiguous = set(matches.ambiguous)
    for line, (name,) in zip(lines, names, strict=True):
        if name in ambiguous:
            raise bad(path, line, f"{name!r} fits several songs; give more of its path, or its key")
    found = [[matches.ids[name]] if name in matches.ids else [] for (name,) in names]
    ids = {str(song.id): [song.id] for song in known} if by == ("id",) else {}
    if any(by_id := [ids.get(name, []) for (name,) in names]):
        exact = {song.key for song in known}
        if any(found) and found != by_id and not all(name in exact for (name,) in names):
            remedy = "call the column key if they are keys or file names, or else give keys in its place"
            raise bad(path, lines[0], f"its ids could be mcm's own, or keys; {remedy}")
        return found if any(found) else by_id
    return found


class _Arrivals:
    """The songs of a manifest. New files are read before anything is written."""

    def __init__(
        self,
        store: Store,
        request: Request,
        columns: dict[str, Column],
        by: str,
        pool: Pool,
        progress: Progress,
    ) -> None:
        self._request, self._root = request, os.path.realpath(request.root or request.path.parent)
        self._lines = columns[by].lines
        blank = Column("", [""] * len(self._lines), self._lines)
        self._paths = [
            self._absolute(cells.unguard(cell)) if cell else None for cell in columns.get("path", blank).cells
        ]
        self._keys = list(map(cells.unguard, (columns.get("key") or columns.get("id") or blank).cells))
        with store.read() as transaction:
            self._files = {file.key: file for file in songs.files(transaction)}
            self._taken = songs.keys(transaction)
        new = self._new_files()
        self._probes: dict[str, tuple[str, Probe]] = {}
        keys = list(new)
        for batch in probes(list(new.values()), pool, "scan", progress):
            self._probes |= {keys[at]: (new[keys[at]], probe) for at, probe in batch}

    def _absolute(self, cell: str) -> str:
        spellings = [
            os.path.join(self._root, os.path.expanduser(each)) for each in (cell, cell.replace("\\", "/"))
        ]
        spellings += [
            os.fsdecode(
                re.sub(
                    rb"\\x([89a-f][0-9a-f])",
                    lambda found: bytes.fromhex(found[1].decode()),
                    os.fsencode(spellings[0]),
                )
            )
        ]
        folder, name = os.path.split(next(filter(signature, spellings), spellings[0]).replace("\0", ""))
        return os.path.join(os.path.realpath(folder), name)

    def _new_files(self) -> dict[str, str]:
        """By key: those of new songs, and of known ones that have none. Rows without a key get one."""
        owners = {file.path: file.key for file in self._files.values()}
        new: dict[str, str] = {}
        for at, (path, line) in enumerate(zip(self._paths, self._lines, strict=True)):
            if path is None:
                continue
            within = (
                Path(path).relative_to(self._root) if Path(path).is_relative_to(self._root) else Path(path)
            )
            is_given = bool(self._keys[at])
            key = self._keys[at] = self._keys[at] or owners.get(path) or printable(within.as_posix())
            if owners.setdefault(path, key) != key:
                raise bad(
                    self._request.path,
                    line,
                    f"its file has the key {owners[path]!r} already, and keys never change",
                )
            known = self._files.get(key)
            if known and (known.path == path or (is_given and not signature(path))):
                continue
            if (known and signature(known.path)) or new.setdefault(key, path) != path:
                raise bad(
                    self._request.path, line, f"the key {key!r} is that of another file; give each its own"
                )
            if not signature(path):
                remedy = "mend the path, or give the folder that it starts from as root"
                raise bad(self._request.path, line, f"there is no file {printable(path)}; {remedy}")
        return new

    def admit(self, transaction: Transaction) -> tuple[list[list[int]], int]:
        """The song of each row, and how many are new."""
        created = [key for key in dict.fromkeys(self._keys) if key not in self._taken]
        songs.add_keys(transaction, created)
        ids = {song.key: song.id for song in songs.songs_with(transaction, "key", set(self._keys))}
        read = []
        for key, (path, probe) in self._probes.items():
            file = self._files.get(key) or File(ids[key], key, path, False, None, None, None, None)
            read.append((as_read(file._replace(path=path), probe), probe.tags))
            if probe.problem:
                log.warning("%s: %s", printable(path), probe.problem)
        songs.update(transaction, read)
        if read:
            common = os.path.commonpath([os.path.dirname(file.path) for file, _ in read])
            root = self._root if Path(common).is_relative_to(self._root) else common
            if not any(Path(root).is_relative_to(each) for each in folders.load(transaction)):
                folders.remember(transaction, Folder(root, None, whole=False))
        return [[ids[key]] for key in self._keys], len(created)
