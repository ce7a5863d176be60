"""Commands that make and read results."""

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import click

from mcm.cli.options import (
    Words,
    among_option,
    assignments_argument,
    by_option,
    connect,
    format_option,
    names_argument,
    parse_assignments,
    scheduler_option,
    timeout_option,
    within_option,
    workers_option,
)
from mcm.cli.output import say, show, show_records
from mcm.database import Incomplete, Status, Summary
from mcm.errors import Invalid, counted
from mcm.song import Song


@click.command()
@names_argument
@click.option("--all", "everything", is_flag=True, help="Every row but the editorial ones.")
@within_option
@click.option("--retry", is_flag=True, help="Try the songs that failed again.")
@click.option("--refit", is_flag=True, help="Fit anew what a large collection has kept its fit for.")
@workers_option
@scheduler_option
@timeout_option
@format_option
def compute(names: Words, everything: bool, format: str, **options: Any) -> None:
    """Bring Fields and Similarities up to date. Only what is missing is extracted and compared.

    Example: mcm compute timbre gaussian
    """
    if bool(names) == everything:
        raise Invalid("name the Fields to compute, as in `mcm compute sound`, or pass --all")
    db, columns = connect(), [field.name for field in fields(Summary)]
    try:
        summaries = db.compute(*names, **options)
    except Incomplete as error:
        if error.summaries:
            show_records(map(vars, error.summaries), columns, format)
        raise
    show_records(map(vars, summaries), columns, format)
    if hopeless := [each.name for each in summaries if each.failed and not each.computed + each.reused]:
        raise Invalid(f"every song failed for {hopeless[0]}; see `mcm failures`")


@click.command()
@click.argument("song", nargs=-1, required=True, metavar="SONG")
@by_option
@click.option("-k", default=10, metavar="N", show_default=True, help="How many.")
@among_option
@click.option("--to", metavar="SONG", help="Show the distance to this song instead.")
@format_option
def similar(song: Words, by: str, k: int, among: str | None, to: str | None, format: str) -> None:
    """Show a song's neighbours. SONG is an id, key, path, words of its artist and title, or any audio file.

    Example: mcm similar evans waltz --by timbre -k 5 --among -artist:evans
    """
    db, wanted = connect(), " ".join(song)
    similarity, query = (
        db.similarities[by],
        wanted if os.path.isfile(os.path.expanduser(wanted)) else db.song(wanted),
    )
    if to:
        distance, name = similarity.distance(query, other := db.song(to)), getattr(query, "key", wanted)
        show(["song_a", "song_b", "distance"], [[name, other.key, distance]], format)
        return
    neighbours = similarity.nearest(query, k, among=among)
    say(f"nearest to {query}{'' if isinstance(query, str) else f' (id {query.id})'} by {by}:")
    show_neighbours(neighbours, format)


def show_neighbours(neighbours: Iterable[tuple[Song, float]], format: str = "table") -> None:
    rows = [
        [rank, distance, song.id, song.artist, song.title, song.key]
        for rank, (song, distance) in enumerate(neighbours, 1)
    ]
    show(["rank", "distance", "id", "artist", "title", "key"], rows, format)


@click.command()
@click.argument("statement")
@assignments_argument
@format_option
def sql(statement: str, assignments: Words, format: str) -> None:
    """Run one SQL statement, or with - one from standard input. NAME=VALUE fills in :NAME.

    Example: mcm sql "SELECT * FROM sim_sound WHERE song_a = :a ORDER BY distance LIMIT 5" a=42
    """
    values = {name: _number_or_text(value) for name, value in parse_assignments(assignments).items()}
    columns, rows, changed = connect().execute(sys.stdin.read() if statement == "-" else statement, **values)
    if columns or format == "json":
        show(columns, rows, format)
    if not columns:
        say("done" if changed is None else f"{counted(changed, 'row')} changed")


def _number_or_text(text: str) -> object:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return str(text)
    return value if type(value) in (int, float, str) else str(text)


@click.command()
@names_argument
@click.option(
    "--check", is_flag=True, help="Exit with 1 if a row is stale, incomplete, invalid, or named and new."
)
@format_option
def status(names: Words, check: bool, format: str) -> None:
    """Show what is current, stale or failed, and why.

    Example: mcm status --check
    """
    statuses = connect().status(*names)
    show_records(map(vars, statuses), [field.name for field in fields(Status)], format)
    fine = ("current", "editorial") if names else ("current", "editorial", "new")
    if check and any(each.state not in fine for each in statuses):
        raise click.exceptions.Exit(1)


@click.command()
def upgrade() -> None:
    """Migrate a database from an older release. SQLite files need no such step.

    Example: mcm --db postgresql://user@host/name upgrade
    """
    say(f"{connect(upgrade=True).name} is up to date")


COMMANDS = (compute, similar, sql, status, upgrade)
