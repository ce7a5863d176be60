"""Commands that derive, import and export Similarities."""

import typing
from typing import Any

import click

from mcm.cli.options import (
    Words,
    connect,
    decimal_option,
    format_option,
    keep_option,
    parse_assignments,
    sheet_option,
    unset_option,
)
from mcm.cli.output import say, show_records
from mcm.database import Format, Meaning, Written, check_import

_name = click.argument("name")
_words = click.argument("words", nargs=-1, metavar="[INPUT]... [NAME=VALUE]...")
_between = click.option(
    "--between", type=click.Choice(["songs", "artists"]), default="songs", show_default=True
)


def _choice(kind: Any) -> click.Choice[str]:
    return click.Choice(typing.get_args(kind), case_sensitive=False)


def _inputs_and_arguments(words: Words) -> tuple[list[str], dict[str, Any]]:
    arguments: dict[str, Any] = parse_assignments(word for word in words if "=" in word)
    if "weights" in arguments and not arguments["weights"].startswith(("[", "null")):
        arguments |= parse_assignments([f"weights=[{arguments['weights']}]"])
    return [word for word in words if "=" not in word], arguments


@click.group()
def similarity() -> None:
    """Add, list, edit, rename and drop derived Similarities."""


@similarity.command()
@_name
@click.argument("operation")
@_words
@keep_option
def add(name: str, operation: str, words: Words, keep: str | None) -> None:
    """Derive a Similarity from others. `mcm executables` lists the operations.

    Example: mcm similarity add both weighted_sum timbre gaussian weights=2,1
    """
    inputs, arguments = _inputs_and_arguments(words)
    connect().add_similarity(name, operation, inputs, **{"keep": keep, **arguments})
    say(f"added {name}; now run `mcm compute {name}`")


@similarity.command("list")
@format_option
def list_similarities(format: str) -> None:
    """List the derived and imported Similarities.

    Example: mcm similarity list
    """
    db = connect()
    states = {status.name: status.state for status in db.status()}
    records = [{**row, "state": states.get(row["name"] or "")} for row in db.rows() if "operation" in row]
    columns = ["name", "state", "operation", "inputs", "keep", "arguments"]
    show_records(records, columns, format)


@similarity.command()
@_name
@_words
@click.option("--operation", metavar="NAME")
@keep_option
@unset_option
def edit(name: str, words: Words, unset: Words, **options: str | None) -> None:
    """Change a derived Similarity. Inputs that are given replace its own.

    Example: mcm similarity edit both weights=1,1
    """
    inputs, changes = _inputs_and_arguments(words)
    changes |= {
        key: value for key, value in {**options, "inputs": inputs or None}.items() if value is not None
    }
    connect().similarities[name].edit(unset=unset, **changes)
    say(f"edited {name}; now run `mcm compute {name}`")


@similarity.command()
@_name
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Rename a Similarity and its view.

    Example: mcm similarity rename both mixed
    """
    connect().similarities[name].rename(new_name)
    say(f"renamed {name} to {new_name}")


@similarity.command()
@_name
def drop(name: str) -> None:
    """Delete a derived or imported Similarity with its view and evaluations.

    Example: mcm similarity drop mixed
    """
    connect().similarities[name].drop()
    say(f"dropped {name}")


@click.command("import")
@_name
@click.argument("path", metavar="FILE_OR_FOLDER")
@click.option("--values", type=_choice(Meaning), help="What the numbers are, unless the file says so.")
@click.option("--as", "kind", type=_choice(Format), help="[default: found from the file]")
@_between
@click.option("--symmetric/--directed", default=None, help="Whether a pair given one way holds both ways.")
@click.option("--create-songs", is_flag=True, help="Add a song without audio for each unmatched name.")
@click.option("--names", metavar="FILE", help="The rows of a matrix that has only numbers, one to a line.")
@click.option("--columns", metavar="A,B,VALUE", help="The headers to read, of a list that has more.")
@sheet_option
@decimal_option
@click.option("--replace", is_flag=True, help="Take the place of an earlier import of that name.")
@keep_option
@format_option
def import_(
    name: str, path: str, kind: Format | None, columns: str | None, format: str, **options: Any
) -> None:
    """Make a Similarity from a file of pairs, a matrix, TREC or MIREX output, playlists or documents.

    Example: mcm import theirs distances.csv --values distances
    """
    check_import(name, path)
    headers = [column.strip() for column in columns.split(",")] if columns else None
    report = connect(create=options["create_songs"]).import_similarity(
        name, path, format=kind, columns=headers, **options
    )
    if format == "table":
        print(report)
    else:
        show_records([vars(report)], list(vars(report)), format)


@click.command()
@_name
@click.argument("path", metavar="FILE")
@click.option("--as", "format", type=_choice(Written), help="[default: by the file's extension]")
@click.option("-k", type=click.IntRange(1), metavar="N", help="Only each song's N nearest.")
@_between
def export(name: str, path: str, **options: Any) -> None:
    """Write a Similarity as pairs or a matrix (CSV, TSV, xlsx, npy), or for MIREX or TREC.

    Example: mcm export timbre timbre.csv --as matrix
    """
    connect().similarities[name].export(path, **options)
    say(f"wrote {path}")


COMMANDS = (similarity, import_, export)
