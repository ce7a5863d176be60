"""Commands that set, import and export editorial values."""

from typing import Any

import click

from mcm.cli.options import (
    Querying,
    connect,
    decimal_option,
    format_option,
    names_in,
    query_argument,
    sheet_option,
    workers_option,
)
from mcm.cli.output import say, show_records
from mcm.database import check_manifest
from mcm.errors import Invalid, counted, listed
from mcm.query import MINUS

_field = click.argument("field")
_all = click.option("--all", "everything", is_flag=True, help="Every song, in place of a query.")


@click.group()
def tag() -> None:
    """Set, remove, import and export editorial values. Audio files are never written."""


@tag.command("set", cls=Querying, context_settings={"ignore_unknown_options": True})
@_field
@click.argument("value")
@query_argument
@_all
def set_value(field: str, value: str, query: str | None, everything: bool) -> None:
    """Give the songs of a query a value. Join several by ';'.

    Example: mcm tag set instrument piano artist:evans
    """
    _set(field, "-" + value[1:] if value.startswith(MINUS) else value, query, everything)


@tag.command(cls=Querying)
@_field
@query_argument
@_all
def remove(field: str, query: str | None, everything: bool) -> None:
    """Remove a Field's values from the songs of a query.

    Example: mcm tag remove genre genre=other
    """
    _set(field, None, query, everything)


def _set(field: str, value: str | None, query: str | None, everything: bool) -> None:
    if bool(query) == everything:
        raise Invalid("say which songs by a query, as in artist:evans, or pass --all")
    db = connect()
    if field not in db.fields:
        raise Invalid(
            f"there is no Field {field!r}; add it with `mcm field add {field}`, or see `mcm field list`"
        )
    matched = db.songs(query or "")
    say(f"{counted(len(matched), 'song')} matched, {db.fields[field].set(matched, value):,} changed")


@tag.command(cls=Querying)
@click.argument("pattern")
@query_argument
@click.option("--overwrite", is_flag=True, help="Replace the values that songs have.")
@format_option
def layout(pattern: str, query: str | None, overwrite: bool, format: str) -> None:
    """Take values from the files' paths. * is any part of a name, and ** any folders.

    Example: mcm tag layout "{genre}/{artist}/*"
    """
    report = connect().tag_from_paths(pattern, query, overwrite=overwrite)
    _show(report, format)
    if report.unmatched:
        say(f"the layout does not fit {listed(report.unmatched, most=3)}; write ** for any further folders")
    if report.kept:
        say("songs that have another value keep it; to replace those, pass --overwrite")


@tag.command("import")
@click.argument("path", metavar="FILE")
@click.option(
    "--column",
    multiple=True,
    metavar="HEADER=NAME",
    help="Read it as that Field or key; with no NAME, skip it.",
)
@click.option("--create-songs", is_flag=True, help="Add the songs that it lists by key or path.")
@click.option("--root", metavar="FOLDER", help="Where its paths start.  [default: the file's folder]")
@click.option("--clear", is_flag=True, help="An empty cell removes the value.")
@sheet_option
@decimal_option
@click.option(
    "--dates", type=click.Choice(["dmy", "mdy"]), help="The order of day and month, where it is in doubt."
)
@workers_option
@format_option
def import_(path: str, column: tuple[str, ...], format: str, **options: Any) -> None:
    """Set values from a CSV, TSV, xlsx or JSON file with a column of keys, paths, or artists and titles.

    Example: mcm tag import labels.xlsx --column "Main instrument=instrument"
    """
    if not all("=" in each for each in column):
        raise Invalid("write --column as HEADER=NAME, or HEADER= to skip it")
    options["columns"] = {header: name for header, _, name in (each.rpartition("=") for each in column)}
    if options["create_songs"]:
        check_manifest(path, **options)
    _show(connect(create=options["create_songs"]).import_tags(path, **options), format)


@tag.command(cls=Querying)
@click.argument("path", metavar="FILE")
@query_argument
@click.option("--fields", metavar="A,B", help="[default: path and the editorial Fields]")
def export(path: str, query: str | None, fields: str | None) -> None:
    """Write keys and values as CSV, TSV, xlsx or JSON, which `mcm tag import` reads back.

    Example: mcm tag export jazz.xlsx genre:jazz
    """
    count = connect().export_tags(path, query, fields=names_in(fields) or None)
    say(f"wrote {counted(count, 'song')} to {path}")


def _show(report: object, format: str) -> None:
    if format == "table":
        print(report)
    else:
        show_records([vars(report)], list(vars(report)), format)
