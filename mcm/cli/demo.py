"""The whole job in one command."""

import os
import shlex
from typing import Annotated

import typer

from mcm import demo as synthetic
from mcm.cli.options import Workers, connect
from mcm.cli.output import Format, say, show_records
from mcm.cli.results import show_evaluations, show_neighbours
from mcm.cli.songs import SCAN_COLUMNS
from mcm.database import check_scan
from mcm.errors import Invalid

_MEASURES = ("timbre", "sound")


def demo(
    context: typer.Context,
    folder: Annotated[str | None, typer.Argument(show_default=False)] = None,
    workers: Workers = None,
) -> None:
    """Scan, compute, evaluate and show some neighbours. With no folder, on synthetic songs in ./mcm-demo.

    Example: mcm demo ~/Music
    """
    if folder is None:
        say(f"making synthetic songs in {synthetic.MUSIC}: each artist is one instrument")
        db = context.with_resource(
            synthetic.open_synthetic(context.obj.location or os.environ.get("MCM_DB") or None)
        )
        folder = str(synthetic.MUSIC)
    else:
        check_scan(folder)
        db = connect(context, create=True)

    _step(f"scan {shlex.quote(folder)}")
    show_records([vars(db.scan(folder, workers=workers))], SCAN_COLUMNS, Format.table)
    if (count := len(db.songs())) < 2:
        raise Invalid(f"the demo needs at least two songs, and {folder} has {count}")
    # The paper's measure takes a minute for a thousand songs, and grows with the square.
    measures = _MEASURES if count <= 1000 else _MEASURES[-1:]

    _step(f"compute {' '.join(measures)}")
    for summary in db.compute(*measures, workers=workers):
        print(summary)

    _step(f"evaluate {' '.join(measures)} --truth artist")
    try:
        show_evaluations(db.compare(*measures, truth="artist"), None, Format.table)
    except Invalid as reason:
        print(reason)

    sound = db.similarities["sound"]
    covered = sound.songs
    for song in covered[:: max(1, (len(covered) + 1) // 2)]:
        _step(f"similar id:{song.id} -k 5")
        say(f"nearest to {song}:")
        show_neighbours(sound.nearest(song, 5), Format.table)

    print(f"\nThe results are in {db.name}. Next, try a variant:")
    for command in (
        "field copy timbre small n_mfcc=8 components=3",
        "compute small",
        "evaluate small timbre",
    ):
        print(f"  mcm --db {shlex.quote(db.name)} {command}")


def _step(command: str) -> None:
    print(f"\n$ mcm {command}", flush=True)
