"""Every reading, exchanging and tidying feature through each interface, at 1,000 and 10,000 synthetic songs.

python -m benchmarks.features [SQLite|PostgreSQL]

The first time counts, since that is what a user waits for; stored scores are deleted before each.
"""

import contextlib
import logging
import os
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import mcm
from benchmarks.browser import serving
from benchmarks.harness import MCM, beside, databases, run, timed
from benchmarks.synthetic import add_profiles, add_songs, add_values, vectors

SIZES = (1000, int(os.environ.get("SONGS", 10_000)))
NEAREST = "SELECT song_b, distance FROM sim_sound WHERE song_a = 7 ORDER BY distance LIMIT 10"


class Feature(NamedTuple):
    """`undo` lets it be done again."""

    python: Callable[[mcm.Database], object]
    command: str
    page: str | None = None
    sql: str | None = None
    undo: Callable[[mcm.Database], object] = bool


def drop(name: str) -> Callable[[mcm.Database], object]:
    return lambda db: (db.fields if name in db.fields else db.similarities)[name].drop()


FEATURES = {
    "Status": Feature(lambda db: db.status(), "status", "/fields", "SELECT * FROM status"),
    "A query": Feature(
        lambda db: db.listing("genre:jazz bpm:..90 limit:50"),
        "songs genre:jazz bpm:..90 limit:50",
        "/?q=genre:jazz bpm:..90",
        "SELECT * FROM songs JOIN val_bpm ON id = song_id WHERE genre = 'Jazz' AND value <= 90 LIMIT 50",
    ),
    "Ten nearest": Feature(
        lambda db: db.similarities["sound"].nearest(7), "similar id:7", "/songs/7", NEAREST
    ),
    "Those of a rare kind": Feature(
        lambda db: db.songs("near:id:7 year:1951"), "songs near:id:7 year:1951", "/?q=near:id:7 year:1951"
    ),
    "One distance": Feature(lambda db: db.similarities["sound"].distance(7, 900), "similar id:7 --to id:900"),
    "A playlist": Feature(lambda db: db.playlist(7, per_artist=1), "playlist id:7 --per-artist 1"),
    "A path": Feature(lambda db: db.playlist(7, to=900), "playlist id:7 --to id:900"),
    "Statistics by genre": Feature(lambda db: db.statistics(by="genre"), "stats --by genre"),
    "A compute with nothing to do": Feature(lambda db: db.compute("sound"), "compute sound"),
    "Evaluate": Feature(lambda db: db.evaluate(), "evaluate"),
    "Leaderboard of two": Feature(
        lambda db: db.leaderboard("sound", "plain"), "leaderboard sound plain", "/evaluation?m=sound&m=plain"
    ),
    "Hubs": Feature(lambda db: db.similarities["sound"].hubs(), "hubs"),
    "Classify": Feature(lambda db: db.similarities["sound"].classify(), "classify"),
    "Agreement": Feature(
        lambda db: db.agreement("sound", "plain"),
        "agreement sound plain",
        "/evaluation/agreement?m=sound&m=plain",
    ),
    "A report on two": Feature(lambda db: db.report("sound", "plain"), "report sound plain"),
    "Export 100 nearest": Feature(
        lambda db: db.similarities["sound"].export("pairs.csv", k=100), "export sound pairs.csv -k 100"
    ),
    "Import those": Feature(
        lambda db: db.import_similarity("theirs", "pairs.csv"), "import theirs pairs.csv", undo=drop("theirs")
    ),
    "Export tags": Feature(lambda db: db.export_tags("tags.csv"), "tag export tags.csv"),
    "Import those tags": Feature(lambda db: db.import_tags("tags.csv"), "tag import tags.csv"),
    "Make a listening test": Feature(
        lambda db: db.listening_tests.add("ears", "sound", "plain"),
        "listening add ears sound plain",
        undo=lambda db: db.listening_tests["ears"].drop(),
    ),
    "Copy a genre": Feature(
        lambda db: db.copy("copy.db", "genre:jazz"),
        "copy copy.db genre:jazz",
        undo=lambda _: Path("copy.db").unlink(),
    ),
    "Copy all": Feature(
        lambda db: db.copy("copy.db"), "copy copy.db", undo=lambda _: Path("copy.db").unlink()
    ),
    "Clean": Feature(lambda db: db.clean(), "clean"),
    "Remove a song": Feature(lambda db: db.remove("sort:-id limit:1"), "remove sort:-id limit:1 --yes"),
}


def fill(db: mcm.Database, count: int) -> None:
    add_songs(db, count)
    add_profiles(db, count)
    add_values(db, db.fields["bpm"], (60.5 + at * 41 % 130 for at in range(count)))
    add_values(db, db.add_field("plain", "mfcc | statistics", "euclidean", keep=100), vectors(count, 40, 7))
    db.similarities["sound"].edit(keep=100)
    db.compute("sound", "plain", "bpm")


def times(location: str, count: int) -> dict[str, list[float | None]]:
    found = {}
    with mcm.open(location) as db:
        fill(db, count)
        with serving(location) as site:

            def afresh(feature: Feature, action: Callable[..., object], *arguments: object) -> float:
                db.execute("UPDATE mcm_evaluations SET stamp = ''")
                seconds, _ = timed(action, *arguments)
                feature.undo(db)
                return seconds

            def get(path: str) -> None:
                while site.get(path).raise_for_status().status_code == 202:
                    pass

            for name, each in FEATURES.items():
                found[name] = [
                    afresh(each, each.python, db),
                    afresh(each, run, *MCM, "--db", location, *shlex.split(each.command)),
                    each.sql and timed(db._store.run, each.sql, {})[0],
                    each.page and afresh(each, get, each.page),
                ]
    return found


if __name__ == "__main__":
    logging.getLogger("mcm").setLevel(logging.ERROR)
    with databases() as locations, tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for back_end in sys.argv[1:] or locations:
            times(beside(locations[back_end], "warm_up"), 1000)
            small, large = (times(beside(locations[back_end], f"n{count}"), count) for count in SIZES)
            print(f"{back_end}: milliseconds at {SIZES[0]:,} and {SIZES[1]:,} songs")
            print("| Feature | Python | Command | SQL | Page |\n|---|---|---|---|---|")
            for name in FEATURES:
                pairs = zip(small[name], large[name], strict=True)
                print(f"| {name} |", *(f"{1000 * a:,.0f}; {1000 * b:,.0f} |" if a else "|" for a, b in pairs))
