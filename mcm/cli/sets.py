"""Commands about named sets of songs."""

import click

from mcm.cli.options import Querying, connect, format_option, query_argument
from mcm.cli.output import say, show
from mcm.errors import Invalid, counted

_name = click.argument("name")


@click.group("set")
def sets() -> None:
    """Add to, remove from, list and drop named sets of songs. `mcm songs set:NAME` shows one."""


@sets.command(cls=Querying)
@_name
@query_argument
@click.option("--replace", is_flag=True, help="Empty the set first.")
def add(name: str, query: str | None, replace: bool) -> None:
    """Put the songs of a query in a set, which is made if it is new.

    Example: mcm set add slow_jazz genre:jazz bpm:..90
    """
    say(f"{name} has {counted(connect().sets.add(name, query, replace=replace), 'song')}")


@sets.command(cls=Querying)
@_name
@query_argument
def remove(name: str, query: str | None) -> None:
    """Take the songs of a query out of a set.

    Example: mcm set remove slow_jazz is:duplicate
    """
    if not query:
        raise Invalid(f"say which songs by a query, or run `mcm set drop {name}`")
    say(f"{name} has {counted(connect().sets.remove(name, query), 'song')}")


@sets.command("list")
@format_option
def list_sets(format: str) -> None:
    """List the sets.

    Example: mcm set list
    """
    show(["name", "songs"], list(connect().sets.sizes().items()), format)


@sets.command()
@_name
def drop(name: str) -> None:
    """Delete a set. Its songs stay.

    Example: mcm set drop slow_jazz
    """
    del connect().sets[name]
    say(f"dropped {name}")
