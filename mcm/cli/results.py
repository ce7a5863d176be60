"""Commands that make and read results."""

import json
import sys
from dataclasses import fields
from typing import Annotated

import typer

from mcm.cli.options import Assignments, FormatOption, Workers, connect, parse_assignments
from mcm.cli.output import Format, say, show, show_records
from mcm.database import TIMEOUT, Incomplete, Status, Summary
from mcm.errors import Invalid, counted
from mcm.evaluation import Evaluation
from mcm.similarity import Neighbour

Names = Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", show_default=False)]

_MAIN_METRICS = ["Rprec", "map", "P_5", "P_10"]


def compute(
    context: typer.Context,
    names: Names = None,
    everything: Annotated[bool, typer.Option("--all", help="Every Field but the editorial ones.")] = False,
    workers: Workers = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="Allowed per ten minutes of a song.")
    ] = TIMEOUT,
    format: FormatOption = Format.table,
) -> None:
    """Bring Fields up to date: extract what is missing and fill the pair cache.

    Example: mcm compute timbre gaussian
    """
    if bool(names) == everything:
        raise Invalid("name the Fields to compute, as in `mcm compute sound`, or pass --all")
    db, columns = connect(context), [field.name for field in fields(Summary)]
    try:
        summaries = db.compute(*names or [], workers=workers, timeout=timeout)
    except Incomplete as error:
        if error.summaries:
            show_records(map(vars, error.summaries), columns, format)
        raise
    show_records(map(vars, summaries), columns, format)
    if hopeless := [each.name for each in summaries if each.failed and not each.computed + each.reused]:
        raise Invalid(f'every song failed for {hopeless[0]}; see `mcm sql "SELECT * FROM failures"`')


def similar(
    context: typer.Context,
    song: Annotated[
        list[str], typer.Argument(metavar="SONG", help="Its id, key, path, or words of its name.")
    ],
    by: Annotated[str, typer.Option(metavar="NAME", help="The Similarity.")] = "sound",
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many.")] = 10,
    format: FormatOption = Format.table,
) -> None:
    """Show the songs nearest to one.

    Example: mcm similar evans waltz --by timbre -k 5
    """
    db = connect(context)
    similarity, query = db.similarities[by], db.song(" ".join(song))
    neighbours = similarity.nearest(query, k)
    say(f"nearest to {query} (id {query.id}) by {by}:")
    show_neighbours(neighbours, format)


def show_neighbours(neighbours: list[Neighbour], format: Format) -> None:
    rows = [
        [rank, distance, song.id, song.artist, song.title, song.key]
        for rank, (song, distance) in enumerate(neighbours, 1)
    ]
    show(["rank", "distance", "id", "artist", "title", "key"], rows, format)


def evaluate(
    context: typer.Context,
    names: Names = None,
    truth: Annotated[
        str, typer.Option(metavar="NAME", help="The editorial Field whose labels count.")
    ] = "artist",
    metrics: Annotated[
        str | None, typer.Option(metavar="A,B", help="[default: a few in a table; all in CSV and JSON]")
    ] = None,
    format: FormatOption = Format.table,
) -> None:
    """Score Similarities against a ground truth, on the songs that they all cover. The default is `sound`.

    Example: mcm evaluate timbre gaussian --truth artist
    """
    chosen = [metric.strip() for metric in metrics.split(",")] if metrics else None
    show_evaluations(connect(context).compare(*names or ["sound"], truth=truth), chosen, format)


def show_evaluations(evaluations: list[Evaluation], metrics: list[str] | None, format: Format) -> None:
    metrics = metrics or (_MAIN_METRICS if format == Format.table else list(evaluations[0]))
    rows = [
        [each.similarity, *(each[metric] for metric in metrics), each.queries, sum(each.left_out.values())]
        for each in evaluations
    ]
    show(["similarity", *metrics, "queries", "left_out"], rows, format)
    for each in evaluations:
        if each.left_out:
            say(f"{each.similarity}: {each.coverage}")


def sql(
    context: typer.Context,
    statement: Annotated[str, typer.Argument(help="One statement, or - to read it from standard input.")],
    parameters: Assignments = None,
    format: FormatOption = Format.table,
) -> None:
    """Run one SQL statement. NAME=VALUE fills in :NAME.

    Example: mcm sql "SELECT * FROM sim_sound WHERE song_a = :a ORDER BY distance LIMIT 5" a=42
    """
    values = {name: _number_or_text(value) for name, value in parse_assignments(parameters).items()}
    columns, rows, changed = connect(context).execute(
        sys.stdin.read() if statement == "-" else statement, **values
    )
    if columns or format == Format.json:
        show(columns, rows, format)
    if not columns:
        say("done" if changed is None else f"{counted(changed, 'row')} changed")


def _number_or_text(text: str) -> object:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return str(text)
    return value if type(value) in (int, float, str) else str(text)


def status(
    context: typer.Context,
    names: Names = None,
    check: Annotated[
        bool,
        typer.Option(
            "--check", help="Exit with 1 if anything is stale, incomplete or invalid, or named and new."
        ),
    ] = False,
    format: FormatOption = Format.table,
) -> None:
    """Show what is current, stale or failed, and why.

    Example: mcm status --check
    """
    statuses = connect(context).status(*names or [])
    show_records(map(vars, statuses), [field.name for field in fields(Status)], format)
    fine = ("current", "editorial") if names else ("current", "editorial", "new")
    if check and any(each.state not in fine for each in statuses):
        raise typer.Exit(1)


def upgrade(context: typer.Context) -> None:
    """Migrate a database from an older release. SQLite files need no such step.

    Example: mcm --db postgresql://user@host/name upgrade
    """
    say(f"{connect(context, upgrade=True).name} is up to date")


COMMANDS = (compute, similar, evaluate, sql, status, upgrade)
