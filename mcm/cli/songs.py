"""Commands about songs."""

from dataclasses import asdict, fields

import click

from mcm.cli.options import (
    Words,
    assignments_argument,
    connect,
    format_option,
    parse_assignments,
    workers_option,
)
from mcm.cli.output import say, show_records
from mcm.database import check_scan
from mcm.song import Song

SCAN_COLUMNS = ("added", "changed", "moved", "unchanged", "missing")


@click.command()
@click.argument("folders", nargs=-1, metavar="[FOLDER]...")
@click.option(
    "--key-pattern", metavar="PATTERN", help="Take new songs' keys from their paths: '{key:d}.mp3'."
)
@workers_option
@format_option
def scan(folders: Words, key_pattern: str | None, workers: int | None, format: str) -> None:
    """Add audio files and their tags. With no folder, look again at those scanned before.

    Example: mcm scan ~/Music
    """
    check_scan(*folders, key_pattern=key_pattern)
    report = connect(create=bool(folders)).scan(*folders, key_pattern=key_pattern, workers=workers)
    if not any(getattr(report, column) for column in SCAN_COLUMNS):
        say("found no audio files")
    show_records([vars(report)], SCAN_COLUMNS, format)


@click.command()
@assignments_argument
@format_option
def songs(assignments: Words, format: str) -> None:
    """List songs, or those with certain values.

    Example: mcm songs "artist=Bill Evans" year=1961
    """
    brief = ["id", "key", "artist", "title", "album", "genre", "year"]
    columns = brief if format == "table" else [field.name for field in fields(Song)]
    show_records(map(asdict, connect().songs(**parse_assignments(assignments))), columns, format)
