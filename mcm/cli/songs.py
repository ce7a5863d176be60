"""Commands about songs."""

from itertools import zip_longest
from typing import Any

import click

from mcm.cli.options import (
    Querying,
    Words,
    among_option,
    by_option,
    connect,
    format_option,
    names_in,
    query_argument,
    workers_option,
)
from mcm.cli.output import FOR_PROGRAMS, say, show, show_frame, show_records, write
from mcm.cli.results import show_neighbours
from mcm.database import check_scan
from mcm.errors import Invalid
from mcm.tables import FORMATS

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


@click.command(cls=Querying)
@query_argument
@click.option("--show", "shown", metavar="FIELD,...", help="More columns.")
@format_option
def songs(query: str | None, shown: str | None, format: str) -> None:
    """List the songs that match a query, with the Fields that it names.

    \b
    evans                  in the artist, title, album, genre or key
    artist:evans           in that Field; artist="Bill Evans" for all of it
    genre:jazz,blues       either
    year:1958..1962        a range; also bpm:..90 and 'bpm>90'
    -genre:rock            not; -genre:* for no value
    set:NAME is:missing    also is:duplicate, is:failed and failed:NAME
    near:SONG by:NAME      the nearest of the songs that match the rest
    sort:-year limit:10    also sort:random

    Example: mcm songs artist:evans year:1958..1962 -genre:rock sort:year
    """
    files = ["path", "missing", "duration"] * (format in FOR_PROGRAMS)
    columns, rows, _ = connect().listing(query, *files, *names_in(shown))
    show(columns, rows, format)


@click.command(cls=Querying)
@query_argument
@click.option("--of", metavar="FIELD,...", help="[default: the editorial Fields and the computed numbers]")
@click.option("--by", metavar="FIELD", help="A row for each of its values.")
@format_option
def stats(query: str | None, of: str | None, by: str | None, format: str) -> None:
    """Describe Fields over the songs of a query. For a measure, describe the distances among them.

    Example: mcm stats genre:jazz --of bpm,homogeneity --by artist
    """
    table = connect().statistics(*names_in(of), songs=query, by=by)
    table = table.astype(object).where(table.notna(), None)
    show_frame(
        table if format in FOR_PROGRAMS else table.dropna(axis=1, how="all" if len(table) else "any"), format
    )


@click.command()
@click.argument("seeds", nargs=-1, metavar="[SONG]...")
@click.option("--to", metavar="SONG", help="Make a smooth path to this song.")
@by_option
@click.option("-n", "--length", default=20, metavar="N", show_default=True, help="Songs in all.")
@among_option
@click.option("--per-artist", type=int, metavar="N", help="At most so many by one artist.")
@click.option("--per-album", type=int, metavar="N", help="At most so many from one album.")
@click.option("--duplicates", is_flag=True, help="Let a recording come twice.")
@click.option(
    "-o", "--output", metavar="FILE", help="Write the M3U file, and show a table.  [default: stdout]"
)
@click.option("--relative", is_flag=True, help="Give paths from the playlist's folder.")
@click.option("--format", type=click.Choice(["m3u", "table", *FORMATS], case_sensitive=False))
def playlist(
    seeds: Words, among: str | None, output: str | None, relative: bool, format: str | None, **options: Any
) -> None:
    """Make an M3U playlist of songs' neighbours, or of a path between two. Quote a SONG of several words.

    Example: mcm playlist "evans waltz" -n 30 --per-artist 1 -o evans.m3u
    """
    if not (seeds or among):
        raise Invalid("name a song to start from, or give a query with --among")
    made = connect().playlist(*seeds, songs=among, **options)
    if output:
        made.write(output, relative=relative)
        say(f"wrote {output}")
    if (format := format or ("table" if output else "m3u")) == "m3u":
        write(made.m3u("." if relative else None))
    else:
        show_neighbours(zip_longest(made, made.distances), format)


COMMANDS = (scan, songs, stats, playlist)
