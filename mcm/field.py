"""A value per song, defined by a row of `fields`."""

from collections.abc import Iterable
from typing import Any

from mcm.engine import rows, status
from mcm.engine.definition import Definition, parse_arguments
from mcm.engine.matrix import Cover
from mcm.errors import Error, Invalid
from mcm.executables import approvals
from mcm.lookup import SongLike, find_song
from mcm.similarity import Computable, Similarity, input_of, mention_waiting
from mcm.song import Song
from mcm.store import songs, values
from mcm.store.fields import FieldRow
from mcm.store.schema import AUDIO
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
    def arguments(self) -> dict[str, Any]:
        """The arguments that the row sets."""
        return parse_arguments(self._row.arguments)

    @property
    def resolved_arguments(self) -> dict[str, Any]:
        """Every argument that counts, defaults included, as `step.name`."""
        uses = status.definition_of(self._row).uses
        return {
            f"{use.executable.name}.{name}": value for use in uses for name, value in use.arguments.items()
        }

    @property
    def keep(self) -> str | None:
        """The pairs that sim_<name> holds: "all" or each song's k nearest. If not set, None at first."""
        return self._row.keep

    @property
    def row(self) -> dict[str, str | None]:
        """The row as it is written, valid or not."""
        row = self._row
        return {
            column: getattr(row, column) for column in ("name", "executable", "distance", "arguments", "keep")
        }

    @property
    def commands(self) -> list[str]:
        """The external commands that computing it would run."""
        return list(map(str, rows.commands(self._row)))

    def approve(self, *commands: str) -> None:
        """Let any row run these of its `commands` as you. Read them first: they can do whatever you can."""
        own = {str(command): command for command in rows.commands(self._row)}
        if not commands or not own.keys() >= set(commands):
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
            if column := _column(row):
                return getattr(found, column)
            readable = status.readable(transaction, row)
            content = input_of(transaction, readable, found)
            return from_stored(values.load(transaction, readable.result.recipe, [content])[content])

    def values(self) -> dict[Song, Any]:
        """The value of each song that has one, by id."""
        with self._store.read() as transaction:
            row, everyone = rows.existing(transaction, self._id), songs.all_songs(transaction)
            if column := _column(row):
                return {song: value for song in everyone if (value := getattr(song, column)) is not None}
            result = mention_waiting(status.readable(transaction, row)).result
            contents = {member.id: member.input for member in Cover.of(transaction, AUDIO, result).members}
            stored = values.load(transaction, result.recipe, set(contents.values()))
            return {song: from_stored(stored[contents[song.id]]) for song in everyone if song.id in contents}

    def copy(self, name: str, /, *, unset: Iterable[str] = (), **changes: Any) -> "Field":
        """A new Field like this one, with changes as for `edit`. Whatever the two share is computed once."""
        return Field(self._store, rows.add(self._store, name, rows.vary(self._row, changes, list(unset))))

    def edit(self, /, *, unset: Iterable[str] = (), **changes: Any) -> None:
        """Change `executable`, `distance`, `keep` or any argument. Arguments in `unset` go back to defaults.

        Passing `arguments={...}` replaces them all.
        """
        rows.edit(self._store, self._id, changes, list(unset))

    def rename(self, name: str) -> None:
        """Rename it and its views. Nothing is computed again."""
        rows.rename(self._store, self._id, name)

    def drop(self) -> None:
        """Delete its row, views and evaluations. Its values and distances stay cached for any equal Field."""
        rows.drop(self._store, self._id)


def _column(row: FieldRow) -> str | None:
    """The column of `songs` that an editorial Field shows. Its values need no computing."""
    try:
        source = Definition.of(row).source
    except Error:  # reading its result will say what is wrong, if anything is
        return None
    return None if source == AUDIO else source
