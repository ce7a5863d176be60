"""Options that several commands share."""

import functools
import re
from collections.abc import Callable, Iterable
from typing import Any, cast

import click

from mcm import database, query
from mcm.database import TIMEOUT, Database
from mcm.errors import Invalid
from mcm.executables.arguments import Typed
from mcm.tables import FORMATS

Words = tuple[str, ...]

format_option = click.option(
    "--format", type=click.Choice(["table", *FORMATS], case_sensitive=False), default="table"
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(0, 1024),
    metavar="N",
    help="Worker processes; 0 works in this one.  [default: $MCM_WORKERS, then all cores]",
)
scheduler_option = click.option("--scheduler", "client", metavar="ADDRESS", help="Work on this Dask cluster.")
timeout_option = click.option(
    "--timeout", default=TIMEOUT, metavar="SECONDS", show_default=True, help="For each ten minutes of a song."
)
keep_option = click.option("--keep", metavar="all|K", help="Keep all pairs, or each song's K nearest.")
unset_option = click.option(
    "--unset", multiple=True, metavar="NAME", help="Put an argument back to its default."
)
truth_option = click.option(
    "--truth", default="artist", metavar="NAME", show_default=True, help="The ground truth."
)
metric_option = click.option(
    "--metric", metavar="NAME", help="What ranks them.  [default: Rprec, or else agreement]"
)
within_option = click.option(
    "--within",
    metavar="SET",
    callback=lambda _, __, text: text and query_of([text]),
    help="Only the songs of this set.",
)
among_option = click.option(
    "--among",
    multiple=True,
    metavar="QUERY",
    callback=lambda _, __, words: query_of(words),
    help="Only such songs.",
)
query_argument = click.argument(
    "query", nargs=-1, metavar="[QUERY]...", callback=lambda _, __, words: query_of(words)
)
by_option = click.option("--by", default="sound", metavar="NAME", show_default=True, help="The Similarity.")
sheet_option = click.option("--sheet", metavar="NAME", help="Of a workbook that has several.")
decimal_option = click.option(
    "--decimal", type=click.Choice([".", ","]), help="The decimal mark, where it is in doubt."
)
names_argument = click.argument("names", nargs=-1, metavar="[NAME]...")
assignments_argument = click.argument("assignments", nargs=-1, metavar="[NAME=VALUE]...")


_SUBSETS = (
    within_option,
    click.option("--queries", multiple=True, metavar="QUERY", help="Only these songs are queries."),
    click.option("--candidates", multiple=True, metavar="QUERY", help="Only these can be found."),
    click.option(
        "--exclude", metavar="COLUMN,...|none", help="Leave out songs that share these with the query."
    ),
)
_SWITCHES = (
    click.option("--duplicates", is_flag=True, default=None, help="Keep copies of the query in its list."),
    click.option(
        "--unlabelled/--no-unlabelled", default=None, help="Keep songs that the truth does not cover."
    ),
)
Command = Callable[..., None]


def subset_options(command: Command) -> Command:
    """The command gets those that are given, as the library takes them."""

    @functools.wraps(command)
    def converted(queries: Words, candidates: Words, exclude: str | None, **rest: Any) -> None:
        scope: dict[str, Any] = {"queries": query_of(queries), "candidates": query_of(candidates)}
        scope |= {"exclude": exclude and names_in(exclude.lower())}
        scope |= {name: rest.pop(name, None) for name in ("within", "duplicates", "unlabelled")}
        command(**rest, **{name: value for name, value in scope.items() if value is not None})

    return functools.reduce(
        lambda inner, option: option(inner), reversed(_SUBSETS), cast("Command", converted)
    )


def scope_options(command: Command) -> Command:
    return subset_options(functools.reduce(lambda inner, option: option(inner), reversed(_SWITCHES), command))


def query_of(words: Iterable[str]) -> str | None:
    return query.from_words(words) or None


class Querying(click.Command):
    """A command whose arguments may be a query, in which `-genre:rock` is no option."""

    def parse_args(self, context: click.Context, words: list[str]) -> list[str]:
        is_value = [False, *(word in self._takers(context) for word in words)]
        marked = [
            query.MINUS + word[1:] if re.match(r"-(?![ko]\d*$|h$|-|[\d.]|$)", word) and not taken else word
            for word, taken in zip(words, is_value, strict=False)
        ]
        return super().parse_args(context, marked)

    def _takers(self, context: click.Context) -> set[str]:
        options = (each for each in self.get_params(context) if isinstance(each, click.Option))
        return {name for each in options if not each.is_flag for name in each.opts}


def names_in(text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]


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
