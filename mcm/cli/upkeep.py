"""Commands that copy, check and tidy a collection."""

import sys

import click

from mcm.cli.options import Querying, Words, connect, format_option, names_argument, query_argument
from mcm.cli.output import say, show
from mcm.errors import Invalid, counted, listed


@click.command(cls=Querying)
@click.argument("location", metavar="PATH_OR_URL")
@query_argument
def copy(location: str, query: str | None) -> None:
    """Copy the songs of a query, or all, to a new database. Nothing is extracted again.

    Example: mcm copy test.db set:clean
    """
    say(f"copied {counted(connect().copy(location, query), 'song')}")


@click.command()
@format_option
def missing(format: str) -> None:
    """List the songs whose files are not there now.

    Example: mcm missing
    """
    show(["id", "key", "path"], [[song.id, song.key, song.path] for song in connect().missing()], format)


@click.command()
@format_option
def duplicates(format: str) -> None:
    """List the songs that hold the same recording, in groups.

    Example: mcm duplicates --format csv
    """
    groups = enumerate(connect().duplicates(), 1)
    rows = [[group, song.id, song.key, song.artist, song.title] for group, songs in groups for song in songs]
    show(["group", "id", "key", "artist", "title"], rows, format)


@click.command()
@names_argument
@format_option
def failures(names: Words, format: str) -> None:
    """List the songs that Fields failed on, and why. `mcm compute NAME --retry` tries them again.

    Example: mcm failures timbre
    """
    rows = [[field, song.id, song.key, reason] for field, song, reason in connect().failures(*names)]
    show(["field", "id", "key", "reason"], rows, format)


@click.command(cls=Querying)
@query_argument
@click.option("--yes", is_flag=True, help="Do not ask.")
def remove(query: str | None, yes: bool) -> None:
    """Delete the songs of a query with all their rows. Their files stay, so a scan would add them again.

    Example: mcm remove is:missing
    """
    if not query:
        raise Invalid("say which songs by a query, as in is:missing")
    db = connect()
    if not (songs := db.songs(query)):
        say("no song matches")
        return
    say(f"{counted(len(songs), 'song')}: {listed(song.key for song in songs)}")
    if not yes and not (sys.stdin.isatty() and click.confirm("Delete them with their values?", err=True)):
        raise Invalid("nothing was removed; if those are the songs, pass --yes")
    say(f"removed {counted(db.remove(songs), 'song')}")


@click.command()
def clean() -> None:
    """Delete the values and distances of dropped and edited Fields, and give the space back.

    Example: mcm clean
    """
    say(f"freed {connect().clean() / 1e6:,.1f} MB")


@click.command()
@click.argument("old", metavar="OLD_FOLDER")
@click.argument("new", metavar="NEW_FOLDER")
def relocate(old: str, new: str) -> None:
    """Say that a folder of music is now elsewhere. One that moved with its SQLite file is found anyway.

    Example: mcm relocate /mnt/old/Music ~/Music
    """
    say(f"moved {counted(connect().relocate(old, new), 'song')}")


COMMANDS = (copy, missing, duplicates, failures, remove, clean, relocate)
