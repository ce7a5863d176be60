"""The part of a Database that finds, describes, copies and tidies its songs."""

import contextlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mcm import query as syntax
from mcm.audio.copies import PlayableCopies
from mcm.computable import Named, name_of
from mcm.engine import status
from mcm.engine.collection import copying, listing, manifest, moving, playlists, statistics, tagging, upkeep
from mcm.engine.collection.selection import Chosen, Selection, as_query, ids_of, search_of, songs_of
from mcm.engine.collection.tagging import Tagging
from mcm.engine.lineage import find_row
from mcm.engine.pool import Pool
from mcm.engine.progress import Progress
from mcm.engine.scan import Folder, Scan, check_request, refresh, scan
from mcm.errors import Invalid, NotFound, ReadOnly, check_count
from mcm.formats.cells import DateOrder
from mcm.labels import COLUMNS
from mcm.lookup import SongLike, find_song
from mcm.playlist import Playlist
from mcm.song import Song
from mcm.store import fields, results, songs
from mcm.store.base import Rows, Store, log

if TYPE_CHECKING:
    from mcm.analysis.table import Table

Place = str | os.PathLike[str]


class Failed(NamedTuple):
    field: str
    song: Song
    reason: str


class Page(NamedTuple):
    """`values` has a column for each Field that the query names, and for near: the `distance`."""

    songs: list[Song]
    values: dict[str, list[Any]]
    has_next: bool


class Collection:
    """Wherever it takes `songs`, pass a query, a dict of values, a song or several. None is all of them."""

    _store: Store
    _copies: PlayableCopies

    def scan(
        self,
        *folders: Folder,
        key_pattern: str | None = None,
        workers: int | None = None,
        progress: Progress = None,
    ) -> Scan:
        """Add the audio files below these folders, or below all that were scanned before.

        Only new and changed files are read. With a `key_pattern` such as "{key:d}.mp3", new songs
        take their keys from their file names.
        """
        with Pool(workers) as pool:
            return scan(self._store, folders, key_pattern, pool, progress)

    def songs(self, query: str = "", /, **values: object) -> list[Song]:
        """The songs that match a query like "artist:evans year:1958..1962", and have exactly these values."""
        with self._store.read() as transaction:
            return Selection(transaction, f"{query} {syntax.from_values(values)}").songs()

    def song(self, wanted: SongLike) -> Song:
        """The song with this id, key or path, or with these words in its artist and title."""
        with self._store.read() as transaction:
            return find_song(transaction, wanted)

    def table(self, songs: Chosen = None, *fields: Named) -> "Table":
        """A DataFrame of songs with their tags, these Fields, and those that the query names."""
        from mcm.analysis.table import Table

        columns, rows, _ = self.listing(songs, *fields)
        return Table(rows, columns=columns)

    def listing(self, songs: Chosen = None, *fields: Named) -> Rows:
        """As `table`, but gives plain `columns` and `rows`, without pandas."""
        with self._store.read() as transaction:
            selection = None if (text := as_query(songs)) is None else Selection(transaction, text)
            found = selection.songs() if selection else songs_of(transaction, songs)
            names = ["id", "key", "artist", *COLUMNS]
            columns = listing.shown_with(transaction, found, selection, names, map(name_of, fields))
        return Rows(list(columns), list(zip(*columns.values(), strict=True)), None)

    def page(self, query: str = "", number: int = 1, size: int = 50, *, sort: str | None = None) -> Page:
        """One page of a query's songs. `sort`, like "-year", changes their order and nothing else."""
        check_count("number", number)
        check_count("size", size)
        with self._store.read() as transaction:
            selection = Selection(transaction, query, sort)
            found = selection.part((number - 1) * size, size + 1)
            return Page(
                found[:size], listing.shown_with(transaction, found[:size], selection), len(found) > size
            )

    def count(self, query: str = "") -> int:
        """How many songs match."""
        with self._store.read() as transaction:
            return Selection(transaction, query).count()

    def values(self, song: SongLike) -> dict[str, Any]:
        """A song's value of each Field that has a current one. Points of sweeps are left out."""
        with self._store.read() as transaction:
            return listing.all_values(transaction, find_song(transaction, song).id)

    def audio(self, song: SongLike, excerpt: float | None = None) -> Path:
        """A temporary MP3 or FLAC file of a song, or of so many seconds from its middle, without any tags."""
        with self._store.read() as transaction:
            files = songs.files(transaction, [(found := find_song(transaction, song)).id])
        if not files:
            raise NotFound(f"{found.key} has no audio file")
        return self._copies.of(files[0].path, files[0].duration or 0, excerpt)

    def statistics(self, *fields: Named, songs: Chosen = None, by: Named | None = None) -> "Table":
        """A row for each Field or Similarity over these songs, and with `by` for each class of that Field.

        With no names, for the editorial Fields and the computed numbers.
        """
        from mcm.analysis.table import Table

        with self._store.read() as transaction:
            names = list(map(name_of, fields)) or listing.plain_names(transaction)
            grouping = None if by is None else name_of(by)
            records = list(statistics.describe(transaction, names, ids_of(transaction, songs), grouping))
        table = Table(records, columns=list(records[0] if records else statistics.COLUMNS))
        table["distinct"] = table["distinct"].astype("Int64")
        return table

    def playlist(
        self,
        *seeds: SongLike,
        to: SongLike | None = None,
        by: Named = "sound",
        length: int = 20,
        songs: Chosen = None,
        per_artist: int | None = None,
        per_album: int | None = None,
        duplicates: bool = False,
    ) -> Playlist:
        """The seeds and their neighbours among `songs`, or a smooth path from one seed `to` another.

        No file is missing from it and, unless `duplicates`, no recording comes twice. With no seeds, it is
        `songs` in their order.
        """
        for name, count in {"length": length, "per_artist": per_artist, "per_album": per_album}.items():
            check_count(name, 1 if count is None and name != "length" else count)
        if to is not None and (len(seeds) != 1 or not 2 <= length <= playlists.MAX_PATH):
            raise Invalid(f"a path starts from one song, and has 2 to {playlists.MAX_PATH} songs")
        rules = playlists.Rules(per_artist, per_album, duplicates)
        with self._store.read() as transaction:
            if not seeds:
                return Playlist(
                    self._store, playlists.in_order(transaction, songs_of(transaction, songs), length, rules)
                )
            found = status.mention_waiting(status.comparable(transaction, find_row(transaction, name_of(by))))
            starts, search = [find_song(transaction, seed) for seed in seeds], search_of(transaction, songs)
            if to is None:
                chosen = playlists.around(
                    transaction, found, list(dict.fromkeys(starts)), search, length, rules
                )
            elif (end := find_song(transaction, to)) == starts[0]:
                raise Invalid("a path needs two different songs")
            else:
                chosen = playlists.between(transaction, found, (starts[0], end), search, length, rules)
        if len(chosen) < length:
            log.info("only %d songs fit the playlist", len(chosen))
        return Playlist(self._store, *zip(*chosen, strict=True))

    def tag_from_paths(self, layout: str, songs: Chosen = None, *, overwrite: bool = False) -> Tagging:
        """Take values from a layout like "{genre}/{artist}/*". Unless `overwrite`, fill only the gaps."""
        with self._store.write() as transaction:
            return tagging.from_paths(transaction, layout, songs, overwrite)

    def import_tags(
        self,
        path: Place,
        *,
        columns: Mapping[str, str] | None = None,
        create_songs: bool = False,
        root: Place | None = None,
        clear: bool = False,
        sheet: str | None = None,
        decimal: str | None = None,
        dates: DateOrder | None = None,
        workers: int | None = None,
        progress: Progress = None,
    ) -> Tagging:
        """Set editorial values from CSV, TSV, xlsx or JSON. A column that is no Field yet becomes one.

        `columns` gives headers other meanings, or with "" none. With `create_songs` the file is a manifest,
        whose paths start from `root` or else its own folder. With `clear`, an empty cell removes a value.
        """
        folder = None if root is None else Path(root).expanduser()
        request = manifest.Request(
            Path(path).expanduser(), columns, create_songs, folder, clear, sheet, decimal, dates
        )
        with Pool(workers) as pool:
            return manifest.import_file(self._store, request, pool, progress)

    def export_tags(self, path: Place, songs: Chosen = None, *, fields: Sequence[Named] | None = None) -> int:
        """Write keys, paths and editorial values, or keys and these `fields`. Returns the number of songs."""
        with self._store.read() as transaction:
            found = songs_of(transaction, songs)
            listing.export(
                transaction, Path(path), found, None if fields is None else list(map(name_of, fields))
            )
        return len(found)

    def copy(self, location: Place, songs: Chosen = None) -> int:
        """Make a new database of these songs with their values and valid distances. Returns how many."""
        return copying.copy(self._store, location, songs)

    def missing(self) -> list[Song]:
        """Look at every file now, and give the songs whose files are not there."""
        with contextlib.suppress(ReadOnly), Pool(None) as pool:
            refresh(self._store, pool, None)
        return self.songs("is:missing")

    def duplicates(self) -> list[list[Song]]:
        """The songs that hold the same recording, in groups."""
        with self._store.read() as transaction:
            by_key = {song.key: song for song in songs_of(transaction, "is:duplicate")}
            return [[by_key[key] for key in group] for group in songs.duplicates(transaction)]

    def failures(self, *names: Named) -> list[Failed]:
        """The songs that these Fields, or any, failed on. `compute(retry=True)` tries them again."""
        with self._store.read() as transaction:
            rows = [find_row(transaction, name_of(name)) for name in names]
            shown, found = results.load_publications(transaction), list[Failed]()
            for row in rows or (row for row in fields.all_rows(transaction) if not row.is_derived):
                result = shown[row.publication_id].result if row.publication_id else None
                failed = results.load_failures(transaction, result.id) if result else {}
                found += [
                    Failed(row.name, song, failed[song.id].reason)
                    for song in songs.songs_with(transaction, "id", failed)
                ]
            return found

    def remove(self, songs: Chosen) -> int:
        """Delete songs with all their rows, but not their files. Results stay current. Returns how many."""
        if songs is None or (isinstance(songs, str | Mapping) and not (as_query(songs) or "").strip()):
            raise Invalid("an empty query would remove every song; say which, or to mean all, write id:*")
        return upkeep.remove_songs(self._store, songs)

    def clean(self) -> int:
        """Delete what only dropped or edited Fields and removed audio used. Returns the bytes given back."""
        return upkeep.clean(self._store)

    def relocate(self, old: Place, new: Place) -> int:
        """Say that a folder of music is now elsewhere. It reads no audio. Returns the number of songs."""
        (place,), former = check_request([new], None), os.path.expanduser(old)
        with self._store.lock(["scan"]), self._store.write() as transaction:
            return moving.relocate(
                transaction, former if moving.is_foreign(former) else os.path.realpath(former), place
            )
