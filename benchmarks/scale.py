"""Large synthetic collections on both back ends. Each part runs in a process of its own, for its peak memory.

python -m benchmarks.scale [all_pairs] [vectors] [sound] [fields]
"""

import logging
import os
import resource
import subprocess
import sys
import time

import numpy as np

import mcm
from benchmarks.harness import MCM, beside, best_of, databases, run, timed
from benchmarks.synthetic import add_profiles, add_songs, add_values, vectors
from mcm.store import base

LARGE, MORE = int(os.environ.get("SONGS", 100_000)), 100
NEAREST = "SELECT song_b, distance FROM sim_near WHERE song_a = 7 ORDER BY distance LIMIT 10"


def say(work: str, result: str) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"  {work:44} {result}; peak so far {peak:.2f} GB", flush=True)


def evaluation(db: mcm.Database, name: str) -> None:
    seconds, score = timed(db.evaluate, name)
    say(
        "evaluated, with the album-filtered twin",
        f"{seconds:.1f} s for {score.queries:,} queries, Rprec {score['Rprec']:.3f}",
    )


def all_pairs(db: mcm.Database, location: str) -> None:
    add_songs(db, count := 8772)
    add_values(
        db, field := db.add_field("near", "mfcc | statistics", "cosine", keep="all"), vectors(count, 128)
    )
    seconds, _ = timed(field.compute)
    say(f"{count:,} songs, all pairs", f"{seconds:.1f} s: {count * (count - 1) / seconds / 1e6:.2f} M rows/s")
    evaluation(db, "near")


def addition(db: mcm.Database, name: str, full: float) -> None:
    add_songs(db, MORE, LARGE)
    seconds, (summary, *_) = timed(db.compute, name)
    say(
        f"{MORE} more",
        f"{seconds:.1f} s: {seconds / full:.1%} of the full time; {summary.pairs_computed:,} pairs",
    )


def ten_nearest(db: mcm.Database, location: str) -> list[float]:
    command = [*MCM, "--db", location, "similar", "id:7", "--by", "near"]
    near = db.similarities["near"]
    return [
        best_of(200, lambda: db._store.run(NEAREST, {})),
        best_of(100, lambda: near.nearest(7)),
        best_of(5, lambda: run(*command)),
    ]


def bare_products(points: np.ndarray) -> float:
    """Every song against every song in float32 on all cores, into a buffer that nothing reads."""
    started, tile = time.perf_counter(), np.empty((1000, 4000), np.float32)
    for top in range(0, len(points) - 999, 1000):
        for left in range(0, len(points) - 3999, 4000):
            np.matmul(points[top : top + 1000], points[left : left + 4000].T, out=tile)
    return time.perf_counter() - started


def large_vectors(db: mcm.Database, location: str) -> None:
    points = vectors(LARGE + MORE, 128)
    with mcm.open(small := beside(location, "small")) as few:
        add_songs(few, 1000)
        add_values(few, few.add_field("near", "mfcc | statistics", "cosine", keep=100), points[:1000])
        few.compute("near")
        before = ten_nearest(few, small)
    add_songs(db, LARGE)
    add_values(db, field := db.add_field("near", "mfcc | statistics", "cosine", keep=100), points)
    (full, _), floor = timed(field.compute), bare_products(points[:LARGE])
    say(
        f"{LARGE:,} songs, 100 nearest by cosine",
        f"{full:.1f} s: {full / floor:.2f}x the products' {floor:.1f} s",
    )
    ratios = (
        f"{way} {now / then:.2f}x"
        for way, now, then in zip(
            ("SQL", "Python", "command"), ten_nearest(db, location), before, strict=True
        )
    )
    say("ten nearest, against 1,000 songs", ", ".join(ratios))
    addition(db, "near", full)
    evaluation(db, "near")


def sound(db: mcm.Database, location: str) -> None:
    add_songs(db, LARGE)
    hidden = add_profiles(db, LARGE + MORE)
    full, _ = timed(db.compute, "sound")
    say(f"{LARGE:,} songs under sound", f"{full:.1f} s")
    hidden, found = hidden[:LARGE] / np.linalg.norm(hidden[:LARGE], axis=1, keepdims=True), []
    for at in range(100):
        truly = set((-hidden @ hidden[at]).argsort()[:101] + 1)
        found += [each.song.id in truly for each in db.similarities["sound"].nearest(at + 1)]
    say("of the ten nearest", f"{np.mean(found):.0%} are among the 100 nearest by the hidden numbers")
    addition(db, "sound", full)


def fields(db: mcm.Database, location: str) -> None:
    add_songs(db, 252)
    for at in range(500):
        add_values(
            db,
            db.add_field(f"f{at}", "mfcc | statistics", "cosine", keep=10, hop_size=100 + at),
            vectors(252, 8 + at % 20, at),
        )
    db.compute(*(f"f{at}" for at in range(500)))
    first, _ = timed(db.leaderboard)
    works = {"open": lambda: mcm.open(location).close(), "status": db.status, "leaderboard": db.leaderboard}
    times = ", ".join(f"{name} {best_of(3, work):.2f} s" for name, work in works.items())
    say("500 Fields on 252 songs", f"{times}; scoring them first took {first:.1f} s")


PARTS = {"all_pairs": all_pairs, "vectors": large_vectors, "sound": sound, "fields": fields}

if __name__ == "__main__":
    base.log.setLevel(logging.ERROR)
    if sys.argv[1:2] == ["--one"]:
        with mcm.open(sys.argv[3]) as database:
            PARTS[sys.argv[2]](database, sys.argv[3])
    for part in [] if "--one" in sys.argv else sys.argv[1:] or PARTS:
        with databases() as locations:
            for back_end, place in locations.items():
                print(f"{part}, {back_end}", flush=True)
                subprocess.run([sys.executable, "-m", "benchmarks.scale", "--one", part, place], check=True)
