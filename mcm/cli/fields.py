"""Commands about Fields and the executables that they name."""

import json
import re
import sys
from collections.abc import Callable
from typing import Any

import click

from mcm.cli.options import (
    Words,
    assignments_argument,
    connect,
    decimal_option,
    format_option,
    keep_option,
    names_argument,
    parse_assignments,
    sheet_option,
    unset_option,
    within_option,
)
from mcm.cli.output import say, show, show_records
from mcm.database import check_field, check_import
from mcm.errors import Error, Invalid, counted
from mcm.executables.arguments import REQUIRED, as_json, describe
from mcm.executables.kinds import in_words
from mcm.executables.registry import Executable, find_any, list_executables

_name = click.argument("name")
_distance = click.option("--distance", metavar="NAME", help="The distance; '' for none.")
_shortlist = click.option(
    "--shortlist", metavar="NAME", help="Rank only each song's K nearest by this cheaper Similarity."
)


def _change_options(command: Callable[..., None]) -> Callable[..., None]:
    chain = click.option("--executable", metavar="CHAIN", help="Steps joined by |.")
    return assignments_argument(
        chain(_distance(keep_option(within_option(_shortlist(unset_option(command))))))
    )


@click.group()
def field() -> None:
    """Add, import, list, show, copy, edit, rename and drop Fields."""


@field.command()
@_name
@click.argument("chain", required=False)
@assignments_argument
@_distance
@keep_option
@within_option
@_shortlist
def add(name: str, chain: str | None, assignments: Words, **options: str | None) -> None:
    """Define a Field. With no chain it is editorial, and holds text, or takes type=number or type=date.

    Example: mcm field add small "mfcc | gmm" --distance monte_carlo n_mfcc=8 components=3
    """
    if chain and re.match(r"[\w.]+=", chain):
        assignments = (chain, *assignments)
        chain = None
    settings = _changes(assignments, options)
    check_field(name, chain, **settings)
    connect(create=True).add_field(name, chain, **settings)
    following = f"compute {name}" if chain else f"tag set {name} VALUE QUERY"
    say(f"added {name}; now run `mcm {following}`")


@field.command("import")
@_name
@click.argument("path", metavar="FILE")
@assignments_argument
@click.option("--distance", metavar="NAME", help="[default: cosine]")
@keep_option
@click.option(
    "--names", metavar="FILE", help="The keys of the rows of a file that has only numbers, one to a line."
)
@click.option("--create-songs", is_flag=True, help="Add a song without audio for each unmatched key.")
@click.option("--replace", is_flag=True, help="Take the place of the Field's vectors.")
@click.option("--add", is_flag=True, help="Keep the Field's vectors of other songs.")
@sheet_option
@decimal_option
def import_(
    name: str, path: str, assignments: Words, distance: str | None, keep: str | None, **options: Any
) -> None:
    """Make a Field from a vector for each song, in .npy, .npz, CSV or xlsx.

    Example: mcm field import learned embeddings.npz --distance whitened_cosine
    """
    check_import(name, path)
    settings = _changes(assignments, {"distance": distance, "keep": keep})
    field = connect(create=options["create_songs"]).import_field(name, path, **options, **settings)
    say(f"{name} has vectors for {counted(field.status.songs or 0, 'song')}")


@field.command("list")
@format_option
def list_fields(format: str) -> None:
    """List the Fields.

    Example: mcm field list --format json
    """
    db = connect()
    states = {status.name: status.state for status in db.status()}
    records = [{**row, "state": states.get(row["name"] or "")} for row in db.rows() if "executable" in row]
    show_records(
        records,
        ["name", "state", "executable", "distance", "keep", "song_set", "shortlist", "arguments"],
        format,
    )


@field.command("show")
@_name
@format_option
def show_field(name: str, format: str) -> None:
    """Show a Field's row, state and arguments, defaults included.

    Example: mcm field show timbre
    """
    field = connect().fields[name]
    record: dict[str, object] = {**vars(field.status), **field.row}
    try:
        resolved = field.resolved_arguments
    except Error:  # the status says why
        resolved = {}
    if format == "table":
        rows = [[key, value] for key, value in record.items() if value not in (None, "")]
        rows += [[key, json.dumps(as_json(value))] for key, value in resolved.items()]
        show(["property", "value"], [[key, str(value)] for key, value in rows], format)
    else:
        record["resolved_arguments"] = as_json(resolved)
        show_records([record], list(record), format)


@field.command()
@_name
@click.argument("new_name")
@_change_options
def copy(name: str, new_name: str, assignments: Words, unset: Words, **options: str | None) -> None:
    """Make a variant of a Field.

    Example: mcm field copy timbre timbre_30 n_mfcc=30
    """
    changes = _changes(assignments, options)
    connect().fields[name].copy(new_name, unset=unset, **changes)
    say(f"added {new_name}; now run `mcm compute {new_name}`")


@field.command()
@_name
@_change_options
def edit(name: str, assignments: Words, unset: Words, **options: str | None) -> None:
    """Change a Field. To replace all of its arguments, write arguments='{...}'.

    Example: mcm field edit timbre components=20 --keep 100
    """
    field = connect().fields[name]
    field.edit(unset=unset, **_changes(assignments, options))
    say(f"edited {name}" + ("" if field.status.state == "current" else f"; now run `mcm compute {name}`"))


@field.command()
@_name
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Rename a Field and its views.

    Example: mcm field rename small tiny
    """
    connect().fields[name].rename(new_name)
    say(f"renamed {name} to {new_name}")


@field.command()
@_name
def drop(name: str) -> None:
    """Delete a Field with its views and evaluations.

    Example: mcm field drop small
    """
    connect().fields[name].drop()
    say(f"dropped {name}")


@click.command()
@_name
@click.option("--yes", is_flag=True, help="Do not ask.")
@click.option("--revoke", is_flag=True, help="Take the approval back.")
def approve(name: str, yes: bool, revoke: bool) -> None:
    """Let a Field's external commands run as you. Those that you define through mcm need no approval.

    Example: mcm approve from_a_colleague
    """
    field = connect().fields[name]
    if not (commands := field.commands):
        raise Invalid(f"{name} runs no external command, so it needs no approval")
    if revoke:
        field.revoke()
        say(f"{name} may no longer run its commands")
        return
    for command in commands:
        say(f"{name} runs: {command}")
    if not yes and not (
        sys.stdin.isatty() and click.confirm("It can do whatever you can. Approve?", err=True)
    ):
        raise Invalid("nothing was approved; if you trust that, pass --yes")
    field.approve(*commands)
    say(f"approved; now run `mcm compute {name}`")


@click.command()
@names_argument
@format_option
def executables(names: Words, format: str) -> None:
    """List the steps, distances and operations with their arguments.

    Example: mcm executables mfcc gmm
    """
    records = [_record(each) for each in (map(find_any, names) if names else list_executables())]
    if format != "table":
        show_records(records, list(records[0]), format)
        return
    for record in records:
        flow = (
            f"{record['takes']} -> {record['gives']}" if record["role"] == "step" else f"on {record['takes']}"
        )
        print(f"{record['name']}  ({record['role']}: {flow})")
        if record["summary"]:
            print(f"    {record['summary']}")
        settings = {
            name + (f"={json.dumps(each['default'])}" if "default" in each else " (required)"): each["type"]
            for name, each in record["arguments"].items()
        }
        for setting, kind in settings.items():
            print(f"      {setting:{max(map(len, settings))}}  {kind}")
        print()


def _record(executable: Executable) -> dict[str, Any]:
    arguments = {
        name: {
            "type": describe(each.type),
            **({} if each.default is REQUIRED else {"default": as_json(each.default)}),
        }
        for name, each in executable.parameters.items()
    }
    return {
        "name": executable.name,
        "role": executable.role,
        "takes": "similarities" if executable.role == "operation" else in_words(executable.takes),
        "gives": in_words(executable.gives) if executable.role == "step" else None,
        "arguments": arguments,
        "summary": executable.summary,
    }


def _changes(assignments: Words, options: dict[str, str | None]) -> dict[str, Any]:
    given = [f"{name}={value}" for name, value in options.items() if value is not None]
    return parse_assignments([*assignments, *given])


COMMANDS = (field, approve, executables)
