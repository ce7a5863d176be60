"""Commands about songs."""

from dataclasses import asdict, fields
from typing import Annotated

import typer

from mcm.cli.options import Assignments, FormatOption, Workers, connect, parse_assignments
from mcm.cli.output import Format, say, show_records
from mcm.database import check_scan
from mcm.song import Song

SCAN_COLUMNS = ("added", "changed", "moved", "unchanged", "missing")


def scan(
    context: typer.Context,
    folders: Annotated[list[str] | None, typer.Argument(metavar="[FOLDER]...", show_default=False)] = None,
    key_pattern: Annotated[
        str | None,
        typer.Option(metavar="PATTERN", help="Take new songs' keys from their paths, like '{key:d}.mp3'."),
    ] = None,
    workers: Workers = None,
    format: FormatOption = Format.table,
) -> None:
    """Add audio files and their tags. With no folder, look again at those scanned before.

    Example: mcm scan ~/Music
    """
    check_scan(*folders or [], key_pattern=key_pattern)
    report = connect(context, create=bool(folders)).scan(
        *folders or [], key_pattern=key_pattern, workers=workers
    )
    if not any(getattr(report, column) for column in SCAN_COLUMNS):
        say("found no audio files")
    show_records([vars(report)], SCAN_COLUMNS, format)


def songs(
    context: typer.Context, conditions: Assignments = None, format: FormatOption = Format.table
) -> None:
    """List songs, or those with certain values.

    Example: mcm songs "artist=Bill Evans" year=1961
    """
    brief = ["id", "key", "artist", "title", "album", "genre", "year"]
    columns = brief if format == Format.table else [field.name for field in fields(Song)]
    show_records(map(asdict, connect(context).songs(**parse_assignments(conditions))), columns, format)
