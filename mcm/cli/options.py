"""Options that several commands share."""

from collections.abc import Iterable

import click

from mcm import database
from mcm.database import TIMEOUT, Database
from mcm.errors import Invalid
from mcm.executables.arguments import Typed

Words = tuple[str, ...]

format_option = click.option(
    "--format", type=click.Choice(["table", "csv", "json"], case_sensitive=False), default="table"
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(0, 1024),
    metavar="N",
    help="Worker processes; 0 works in this one.  [default: $MCM_WORKERS, then all cores]",
)
timeout_option = click.option(
    "--timeout", default=TIMEOUT, metavar="SECONDS", show_default=True, help="For each ten minutes of a song."
)
names_argument = click.argument("names", nargs=-1, metavar="[NAME]...")
assignments_argument = click.argument("assignments", nargs=-1, metavar="[NAME=VALUE]...")


def connect(*, create: bool = False, upgrade: bool = False) -> Database:
    """The chosen database, which is closed when the command ends."""
    context = click.get_current_context()
    return context.with_resource(database.open(context.obj, create=create, upgrade=upgrade))


def parse_assignments(assignments: Iterable[str]) -> dict[str, Typed]:
    values = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not (name and equals):
            raise Invalid(
                f"{assignment!r} is not like NAME=VALUE; write no space around =, and put a chain in quotes"
            )
        if name in values:
            raise Invalid(f"{name} is set twice; keep one")
        values[name] = Typed(value)
    return values
