"""The whole job in one command."""

import os
import shlex

import click

from mcm import demo as synthetic
from mcm.cli.evaluation import show_evaluations
from mcm.cli.options import connect, workers_option
from mcm.cli.output import say, show_records
from mcm.cli.results import show_neighbours
from mcm.cli.songs import SCAN_COLUMNS
from mcm.database import check_scan
from mcm.errors import Invalid

_MEASURES = ("timbre", "sound")


@click.command()
@click.argument("folder", required=False)
@workers_option
def demo(folder: str | None, workers: int | None) -> None:
    """Scan, compute, evaluate and show some neighbours. With no folder, on synthetic songs in ./mcm-demo.

    Example: mcm demo ~/Music
    """
    if folder is None:
        context = click.get_current_context()
        db = context.with_resource(synthetic.open_synthetic(context.obj or os.environ.get("MCM_DB") or None))
        folder = str(synthetic.MUSIC)
        say(f"made synthetic songs in {folder}: each artist is one instrument")
    else:
        check_scan(folder)
        db = connect(create=True)

    _step(f"scan {shlex.quote(folder)}")
    show_records([vars(db.scan(folder, workers=workers))], SCAN_COLUMNS)
    if (count := len(db.songs())) < 2:
        raise Invalid(f"the demo needs at least two songs, and {folder} has {count}")
    # The paper's measure takes a minute for a thousand songs, and grows with the square.
    measures = _MEASURES if count <= 1000 else _MEASURES[-1:]

    _step(f"compute {' '.join(measures)}")
    for summary in db.compute(*measures, workers=workers):
        print(summary)

    _step(f"evaluate {' '.join(measures)} --truth artist")
    try:
        show_evaluations(db.compare(*measures, truth="artist"), [])
    except Invalid as reason:
        print(reason)

    sound = db.similarities["sound"]
    covered = sound.songs
    for song in covered[:: max(1, (len(covered) + 1) // 2)]:
        _step(f"similar id:{song.id} -k 5")
        say(f"nearest to {song}:")
        show_neighbours(sound.nearest(song, 5))

    print(f"\nThe results are in {db.name}. Next, try a variant:")
    for command in (
        "field copy timbre small n_mfcc=8 components=3",
        "compute small",
        "evaluate small timbre",
        "serve",
    ):
        print(f"  mcm --db {shlex.quote(db.name)} {command}")


def _step(command: str) -> None:
    print(f"\n$ mcm {command}", flush=True)
