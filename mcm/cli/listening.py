"""Commands about listening tests."""

from typing import Any

import click

from mcm.cli.options import Words, connect, format_option, within_option
from mcm.cli.output import FOR_PROGRAMS, say, show_frame, show_records
from mcm.errors import Invalid, counted
from mcm.listening import Overview

_name = click.argument("name")


@click.group()
def listening() -> None:
    """Add, list, show, close, open and drop listening tests. Listeners take them through `mcm serve`."""


@listening.command()
@_name
@click.argument("measures", nargs=-1, metavar="[MEASURE]...")
@within_option
@click.option("--seeds", default=10, show_default=True, metavar="N", help="Songs to compare others with.")
@click.option("-k", default=3, show_default=True, metavar="N", help="Candidates from each measure.")
@click.option(
    "--random", type=int, metavar="N", help="Random candidates.  [default: 1, or 5 with no measure]"
)
@click.option("--excerpt", default=30.0, show_default=True, metavar="SECONDS", help="0 plays whole songs.")
@click.option("--same-artist", is_flag=True, help="Allow candidates by the seed's artist.")
@click.option("--seed", default=0, metavar="N", help="Draw other songs.")
def add(name: str, measures: Words, within: str | None, excerpt: float, **options: Any) -> None:
    """Make a test whose candidates are the neighbours by these measures, and some at random.

    Example: mcm listening add study sound timbre --seeds 20
    """
    test = connect().listening_tests.add(name, *measures, songs=within, excerpt=excerpt or None, **options)
    made = test.overview
    say(f"{name} has {counted(made.pairs, 'pair')} to rate; under `mcm serve`, its link is {made.link}")


@listening.command("list")
@format_option
def list_tests(format: str) -> None:
    """List the tests, with the paths of their links.

    Example: mcm listening list
    """
    tests = [test.overview._asdict() for test in connect().listening_tests.values()]
    if format not in FOR_PROGRAMS:
        tests = [{**each, "measures": ", ".join(each["measures"])} for each in tests]
    brief = [name for name in Overview._fields if name not in ("excerpt", "same_artist", "among")]
    show_records(tests, Overview._fields if format in FOR_PROGRAMS else brief, format)


@listening.command("show")
@_name
@click.argument("part", type=click.Choice(["scores", "listeners", "answers"]), default="scores")
@format_option
def show_test(name: str, part: str, format: str) -> None:
    """Show each measure's mean rating, the listeners and their agreement, or every answer.

    Example: mcm listening show study listeners
    """
    table = getattr(connect().listening_tests[name], part)()
    show_frame(table, format)
    if table.verdict:
        say(table.verdict)


@listening.command()
@_name
def close(name: str) -> None:
    """Take no more answers.

    Example: mcm listening close study
    """
    connect().listening_tests[name].is_open = False
    say(f"closed {name}")


@listening.command("open")
@_name
def reopen(name: str) -> None:
    """Take answers again.

    Example: mcm listening open study
    """
    connect().listening_tests[name].is_open = True
    say(f"opened {name}")


@listening.command()
@_name
@click.option("--yes", is_flag=True, help="Even if it has answers.")
def drop(name: str, yes: bool) -> None:
    """Delete a test with its answers and its Similarity.

    Example: mcm listening drop study
    """
    test = connect().listening_tests[name]
    if (answers := test.overview.answers) and not yes:
        raise Invalid(f"{name} has {counted(answers, 'answer')}; to delete those too, pass --yes")
    test.drop()
    say(f"dropped {name}")
