"""Commands about Fields and the executables that they name."""

import json
from typing import Annotated, Any

import typer

from mcm.cli.options import Assignments, FormatOption, connect, parse_assignments
from mcm.cli.output import Format, say, show, show_records
from mcm.database import check_field
from mcm.executables.arguments import REQUIRED, as_json, describe
from mcm.executables.kinds import in_words
from mcm.executables.registry import Executable, find_any, list_executables

app = typer.Typer(help="Add, list, show, copy, edit, rename and drop Fields.", rich_markup_mode=None)

Chain = Annotated[str | None, typer.Option(metavar="CHAIN", help="Steps joined by |.")]
Distance = Annotated[str | None, typer.Option(metavar="NAME", help="The distance; '' for none.")]
Keep = Annotated[str | None, typer.Option(metavar="all|K", help="Keep all pairs, or each song's K nearest.")]
Unset = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Put an argument back to its default.")]


@app.command()
def add(
    context: typer.Context,
    name: str,
    chain: str,
    arguments: Assignments = None,
    distance: Distance = None,
    keep: Keep = None,
) -> None:
    """Define a Field.

    Example: mcm field add small "mfcc | gmm" --distance monte_carlo n_mfcc=8 components=3
    """
    settings = _changes(arguments, distance=distance, keep=keep)
    check_field(name, chain, **settings)
    connect(context, create=True).add_field(name, chain, **settings)
    say(f"added {name}; now run `mcm compute {name}`")


@app.command("list")
def list_fields(context: typer.Context, format: FormatOption = Format.table) -> None:
    """List the Fields.

    Example: mcm field list --format json
    """
    db = connect(context)
    states = {status.name: status.state for status in db.status()}
    records = [{**field.row, "state": states.get(name)} for name, field in db.fields.items()]
    show_records(records, ["name", "state", "executable", "distance", "keep", "arguments"], format)


@app.command("show")
def show_field(context: typer.Context, name: str, format: FormatOption = Format.table) -> None:
    """Show a Field's row, its state, and every argument with the defaults filled in.

    Example: mcm field show timbre
    """
    field = connect(context).fields[name]
    status = field.status
    record: dict[str, object] = {**vars(status), **field.row}
    resolved = {} if status.state == "invalid" or "not loaded" in status.detail else field.resolved_arguments
    if format == Format.table:
        rows = [[key, value] for key, value in record.items() if value not in (None, "")]
        rows += [[key, json.dumps(as_json(value))] for key, value in resolved.items()]
        show(["property", "value"], [[key, str(value)] for key, value in rows], format)
    else:
        record["resolved_arguments"] = as_json(resolved)
        show_records([record], list(record), format)


@app.command()
def copy(
    context: typer.Context,
    name: str,
    new_name: str,
    arguments: Assignments = None,
    executable: Chain = None,
    distance: Distance = None,
    keep: Keep = None,
    unset: Unset = None,
) -> None:
    """Make a variant of a Field.

    Example: mcm field copy timbre timbre_30 n_mfcc=30
    """
    changes = _changes(arguments, executable=executable, distance=distance, keep=keep)
    connect(context).fields[name].copy(new_name, unset=unset or [], **changes)
    say(f"added {new_name}; now run `mcm compute {new_name}`")


@app.command()
def edit(
    context: typer.Context,
    name: str,
    arguments: Assignments = None,
    executable: Chain = None,
    distance: Distance = None,
    keep: Keep = None,
    unset: Unset = None,
) -> None:
    """Change a Field. To replace all of its arguments, write arguments='{...}'.

    Example: mcm field edit timbre components=20 --keep 100
    """
    field = connect(context).fields[name]
    field.edit(unset=unset or [], **_changes(arguments, executable=executable, distance=distance, keep=keep))
    say(f"edited {name}" + ("" if field.status.state == "current" else f"; now run `mcm compute {name}`"))


@app.command()
def rename(context: typer.Context, name: str, new_name: str) -> None:
    """Rename a Field and its views.

    Example: mcm field rename small tiny
    """
    connect(context).fields[name].rename(new_name)
    say(f"renamed {name} to {new_name}")


@app.command()
def drop(context: typer.Context, name: str) -> None:
    """Delete a Field with its views and evaluations.

    Example: mcm field drop small
    """
    connect(context).fields[name].drop()
    say(f"dropped {name}")


def executables(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", show_default=False)] = None,
    format: FormatOption = Format.table,
) -> None:
    """List the steps and distances, with their arguments and defaults.

    Example: mcm executables mfcc gmm
    """
    records = [_record(each) for each in (map(find_any, names) if names else list_executables())]
    if format != Format.table:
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
        "takes": in_words(executable.takes),
        "gives": in_words(executable.gives) if executable.role == "step" else None,
        "arguments": arguments,
        "summary": executable.summary,
    }


def _changes(assignments: list[str] | None, **options: str | None) -> dict[str, Any]:
    given = [f"{name}={value}" for name, value in options.items() if value is not None]
    return parse_assignments([*(assignments or []), *given])
