"""Write a small database with every kind of row and table as SQL text, for each back end.

python -m tests.releases.record

Run it once for a release that changes the schema. The songs and the listeners' answers are synthetic.
"""

import contextlib
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import mcm
from mcm.store import schema
from tests import postgres
from tests.helpers import write_song

SCHEMA = "recorded_schema"  # on PostgreSQL
MUSIC = "/music"


def study(db):
    @mcm.extractor
    def own_peak(audio: mcm.Audio):
        return "loud" if audio.max() > 0.5 else "soft"

    db.scan("music")
    db.sets["some"] = "id:..4"
    for name, (kind, value) in {
        "mood": ("text", "calm; é"),
        "stars": ("number", 4.5),
        "day": ("date", "2001-02-03"),
    }.items():
        db.add_field(name, type=kind).set("set:some", value)
    db.fields["profile"].edit(executable="mfcc | statistics", n_mfcc=3)
    db.fields["gaussian"].edit(n_mfcc=3, keep=2)
    db.fields["timbre"].edit(n_mfcc=3, components=2, samples=50)
    db.fields["timbre"].copy("shortlisted", shortlist="gaussian", keep=2)
    db.fields["timbre"].copy("restricted", within="some")
    db.add_field("states", "mfcc | hmm", n_mfcc=2, states=2, state_components=1)
    db.add_field("own", "own_peak")
    db.add_field("external", "program", command="sh -c 'echo 7' {audio}")
    db.add_similarity("fused", "rank_fusion", ["timbre", "gaussian"])
    keys = [song.key for song in db.songs("-is:missing limit:4")]
    np.savez("vectors.npz", **dict(zip(keys, np.eye(4) + 1, strict=True)))
    db.import_field("vectors", "vectors.npz")
    Path("pairs.csv").write_text(f"a,b,distance\n{keys[0]},{keys[1]},0.5\n{keys[0]},only a key,2\n")
    db.import_similarity("pairs", "pairs.csv", create_songs=True)
    Path("artists.csv").write_text("a,b,similarity\nSynthetic 0,Synthetic 1,0.5\n")
    db.import_similarity("artists", "artists.csv", between="artists")
    computed = [
        "timbre",
        "shortlisted",
        "restricted",
        "states",
        "own",
        "external",
        "fused",
        "sound",
        "loudness",
    ]
    db.compute(*computed, "vectors", "artists", "artist")
    db.sweep("gaussian", n_mfcc=[2, 4])
    listener = db.listening_tests.add("heard", "gaussian", songs="some", seeds=2, k=1).join("synthetic")
    for seed, ratings in listener.trials():
        for candidate in ratings:
            listener.rate(seed, candidate, 4)
    db.compute("heard")
    db.evaluate("sound", twin=False)
    db.execute(
        "CREATE VIEW my_view AS SELECT song_a, min(distance) AS nearest FROM sim_sound GROUP BY song_a"
    )
    db.execute(
        "UPDATE songs SET path = replace(path, :here, :there)", here=os.path.realpath("music"), there=MUSIC
    )
    db.execute("UPDATE mcm_folders SET path = :there, home = NULL", there=MUSIC.encode())
    assert [name for name in schema.metadata.tables if not db.execute(f"SELECT * FROM {name}").rows] == []


def dump(location):
    if "://" not in location:
        with contextlib.closing(sqlite3.connect(location)) as connection:
            return "\n".join(connection.iterdump())
    program, url = Path(postgres.find_programs(), "pg_dump"), location.partition("?")[0]
    text = subprocess.check_output(
        [program, "--no-owner", "--rows-per-insert=100", "-n", SCHEMA, url], text=True
    )
    return re.sub(r"^(--.*|\\.*|SET transaction_timeout.*)?\n", "", text, flags=re.MULTILINE)


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        postgres.server(postgres.find_programs()) as url,
    ):
        os.environ |= {"MCM_CONFIG": scratch, "MCM_WORKERS": "0"}
        for at in range(6):
            write_song(
                f"music/{at}.flac",
                at,
                at % 3,
                artist=f"Synthetic {at % 3}",
                title=f"Tune {at}",
                album=f"Album {at}",
            )
        Path("music/damaged.mp3").write_text("no audio")
        for back_end, location in {"sqlite": "recorded.db", "postgres": f"{url}?schema={SCHEMA}"}.items():
            if (path := folder / f"{schema.REVISION}.{back_end}.sql").exists():
                sys.exit(f"{path.name} is recorded already, and must stay as it is")
            with mcm.open(location) as db:
                study(db)
            path.write_text(dump(location) + "\n", encoding="utf-8")
