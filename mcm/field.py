"""A value per song, defined by a row of `fields`."""

from collections.abc import Iterable
from typing import Any

from mcm.computable import Computable
from mcm.engine import rows, status
from mcm.engine.classes import editorial_of, values_of
from mcm.engine.collection import tagging
from mcm.engine.collection.selection import Chosen
from mcm.errors import Invalid
from mcm.executables import approvals
from mcm.lookup import SongLike, find_song
from mcm.similarity import Similarity
from mcm.song import Song
from mcm.store import editorial, songs, values
from mcm.values import from_stored


class Field(Computable):
    """Editorial, or computed by a chain of steps. It may name a distance."""

    @property
    def executable(self) -> str | None:
        """The chain, like "mfcc | gmm"."""
        return self._row.executable

    @property
    def distance(self) -> str | None:
        return self._row.distance

    @property
    def within(self) -> str | None:
        """The set that it is restricted to."""
        return self._row.song_set

    @property
    def resolved_arguments(self) -> dict[str, Any]:
        """Every argument that counts, defaults included, as `step.name`."""
        uses = status.definition_of(self._row).uses
        return {
            f"{use.executable.name}.{name}": value for use in uses for name, value in use.arguments.items()
        }

    @property
    def commands(self) -> list[str]:
        """The external commands that computing it would run."""
        return list(map(str, rows.commands(self._row)))

    def approve(self, *commands: str) -> None:
        """Let any row run these of its `commands` as you. Read them first: they can do whatever you can."""
        own = {str(command): command for command in rows.commands(self._row)}
        if not commands or not own.keys() >= {*commands}:
            raise Invalid(f"pass the commands to approve, exactly as {self.name} has them in .commands")
        for text in commands:
            approvals.grant(own[text])

    def revoke(self) -> None:
        """Take back the approval of its commands."""
        for command in rows.commands(self._row):
            approvals.revoke(command)

    @property
    def similarity(self) -> Similarity:
        return Similarity(self._store, self._id)

    def value(self, song: SongLike) -> Any:
        """One song's value."""
        with self._store.read() as transaction:
            row, found = rows.existing(transaction, self._id), find_song(transaction, song)
            if own := editorial_of(row):
                return editorial.load(transaction, own.column, own.is_number, [found.id]).get(found.id)
            readable = status.readable(transaction, row)
            content = status.input_of(transaction, readable, found)
            return from_stored(values.load(transaction, readable.result.recipe, [content])[content])

    def values(self) -> dict[Song, Any]:
        """The value of each song that has one, by id."""
        with self._store.read() as transaction:
            found = values_of(transaction, row := rows.existing(transaction, self._id))
            if not editorial_of(row):
                status.mention_waiting(status.readable(transaction, row))
            return {song: found[song.id] for song in songs.all_songs(transaction) if song.id in found}

    def set(self, songs: Chosen, value: object) -> int:
        """Give songs, or those of a query, an editorial value. Returns how many had another."""
        with self._store.write() as transaction:
            return tagging.set_values(transaction, rows.existing(transaction, self._id), songs, value)

    def unset(self, songs: Chosen) -> int:
        """Remove their editorial values. Returns how many had one."""
        return self.set(songs, None)

    def copy(self, name: str, /, *, unset: Iterable[str] = (), **changes: Any) -> "Field":
        """A new Field like this one, with changes as for `edit`. Whatever the two share is computed once."""
        return Field(self._store, rows.add(self._store, name, rows.vary(self._row, changes, list(unset))))

    def edit(self, /, *, unset: Iterable[str] = (), **changes: Any) -> None:
        """Change `executable`, `distance`, `keep`, `within` or any argument, or `unset` some arguments.

        Passing `arguments={...}` replaces them all.
        """
        rows.edit(self._store, self._id, changes, list(unset))

    def drop(self) -> None:
        """Delete its row, views and evaluations. Its values and distances stay until `Database.clean`."""
        rows.drop(self._store, self._id)
