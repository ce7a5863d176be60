"""The command that tries many variants at once."""

import shlex
from typing import Any

import click

from mcm.cli.options import (
    Words,
    connect,
    format_option,
    metric_option,
    parse_assignments,
    scheduler_option,
    subset_options,
    timeout_option,
    truth_option,
    workers_option,
)
from mcm.cli.output import FOR_PROGRAMS, say, show_frame, show_records
from mcm.database import Incomplete
from mcm.errors import Invalid, counted
from mcm.executables.ranges import typed_values


@click.command()
@click.argument("base", metavar="NAME")
@click.argument("assignments", nargs=-1, metavar="[ARGUMENT=VALUES]...")
@click.option("--variant", "variants", multiple=True, metavar='"A=1 B=2"', help="One point; may be repeated.")
@truth_option
@metric_option
@click.option("--holdout", type=float, metavar="SHARE", help="Choose without this share of the artists.")
@click.option("--name", metavar="GROUP", help="The sweep's own name.  [default: NAME]")
@click.option("--plot", metavar="FILE", help="Draw it as PNG, SVG or PDF.")
@click.option("--dry-run", is_flag=True, help="Only estimate the time and disk.")
@click.option("--drop", is_flag=True, help="Delete all points of the sweep NAME.")
@subset_options
@workers_option
@scheduler_option
@timeout_option
@format_option
def sweep(
    base: str, assignments: Words, variants: Words, dry_run: bool, drop: bool, format: str, **options: Any
) -> None:
    """Compute and score a Field at every combination of values: A,B,C or FROM..TO:STEP.

    The arguments `executable` and `distance` can be swept too.

    Example: mcm sweep timbre --truth artist n_mfcc=10,20 components=10..50:20 --plot grid.png
    """
    if drop:
        if assignments or variants or dry_run:
            raise Invalid("--drop deletes the whole sweep; give only its name")
        say(f"dropped {counted(connect().drop_sweep(options['name'] or base), 'point')}")
        return
    grid = {key: typed_values(key, text) for key, text in parse_assignments(assignments).items()}
    listed = [parse_assignments(_words(variant)) for variant in variants] or None
    if dry_run:
        given: dict[str, Any] = {
            name: options.get(name) for name in ("name", "within", "workers", "client", "timeout")
        }
        estimate = connect().estimate_sweep(base, grid, variants=listed, **given)
        if format == "table":
            print(estimate)
        else:
            show_records([vars(estimate)], list(vars(estimate)), format)
        return
    table = connect().sweep(base, grid, variants=listed, **options)
    shown = table.drop(columns=[] if format in FOR_PROGRAMS else ["behind_low", "behind_high"])
    if format not in FOR_PROGRAMS:  # settings as they are typed, and not as scores
        shown = shown.assign(**{name: shown[name].astype(object).map(_typed) for name in table.settings})
    show_frame(shown, format)
    say(table.verdict)
    if table.errors:
        raise Incomplete(table.errors, [])


def _typed(value: object) -> object:
    return "" if value is None else repr(value).removesuffix(".0") if isinstance(value, float) else value


def _words(variant: str) -> list[str]:
    try:
        return shlex.split(variant)
    except ValueError as error:
        raise Invalid(f"the variant {variant!r} cannot be split into words: {str(error).lower()}") from None
