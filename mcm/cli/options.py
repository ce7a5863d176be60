"""Options that several commands share."""

from dataclasses import dataclass
from typing import Annotated

import typer

from mcm import database
from mcm.cli.output import Format
from mcm.database import Database
from mcm.errors import Invalid
from mcm.executables.arguments import Typed

FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the table.")
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Worker processes; 0 works in this one. [default: all cores]")
]
Assignments = Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", show_default=False)]


@dataclass(frozen=True)
class Session:
    location: str | None


def connect(context: typer.Context, *, create: bool = False, upgrade: bool = False) -> Database:
    """The chosen database, which is closed when the command ends."""
    return context.with_resource(database.open(context.obj.location, create=create, upgrade=upgrade))


def parse_assignments(assignments: list[str] | None) -> dict[str, Typed]:
    values = {}
    for assignment in assignments or []:
        name, equals, value = assignment.partition("=")
        if not (name and equals):
            raise Invalid(
                f"{assignment!r} is not like NAME=VALUE; write no space around =, and put a chain in quotes"
            )
        if name in values:
            raise Invalid(f"{name} is set twice; keep one")
        values[name] = Typed(value)
    return values
