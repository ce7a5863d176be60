"""Evaluating a synthetic matrix, against pytrec_eval on the same metrics."""

import argparse
import tempfile

import numpy as np
import pytrec_eval

import mcm
from benchmarks.harness import best_of, databases, report, timed
from mcm.metrics import ranking, trec
from tests.algorithms.oracles import TREC_MEASURES

_ARTIST = 10  # songs


def in_memory(distances: np.ndarray, salts: np.ndarray) -> dict[str, float]:
    distances, artists = distances.copy(), np.arange(len(distances)) // _ARTIST
    relevant = artists[:, None] == artists
    np.fill_diagonal(distances, np.inf)
    np.fill_diagonal(relevant, False)
    queries, _, ranks = ranking.ranks(distances, relevant, salts, salts)
    return trec.overall(trec.Hits(queries, ranks).scores(np.full(len(distances), len(distances) - 1)))


def as_run(triples: list[tuple]) -> dict[str, dict[str, float]]:
    run: dict[str, dict[str, float]] = {}
    for a, b, distance in triples:
        run.setdefault(str(a), {})[str(b)] = -distance
    return run


def by_pytrec_eval(judged: dict, run: dict) -> float:
    scores = pytrec_eval.RelevanceEvaluator(judged, TREC_MEASURES).evaluate(run)
    return float(np.mean([each["map"] for each in scores.values()]))


def fill(db: mcm.Database, distances: np.ndarray) -> None:
    songs = ", ".join(f"('{n}', 'Artist {n // _ARTIST}', 'Album {n // 5}')" for n in range(len(distances)))
    db.execute(f"INSERT INTO songs (key, artist, album) VALUES {songs}")
    with tempfile.TemporaryDirectory() as scratch:
        np.save(path := f"{scratch}/matrix.npy", distances)
        db.import_similarity("theirs", path, "distances", names=db.songs())


def from_database(back_end: str, db: mcm.Database, judged: dict) -> None:
    """mcm also stores every score of every query."""
    peer, expected = timed(
        lambda: by_pytrec_eval(judged, as_run(db.execute("SELECT * FROM sim_theirs").rows))
    )
    assert abs(db.evaluate("theirs")["map"] - expected) < 1e-6
    report(f"from {back_end}", best_of(3, lambda: db.evaluate("theirs", twin=False)), peer, "s")
    report("  with the album-filtered twin as well", best_of(3, lambda: db.evaluate("theirs")), peer, "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", type=int, nargs="?", default=2000)
    count, rng = parser.parse_args().songs, np.random.default_rng(0)
    points = rng.normal(size=(count // _ARTIST, 16)).repeat(_ARTIST, axis=0) + rng.normal(size=(count, 16))
    distances = np.array([np.linalg.norm(points - point, axis=1) for point in points], np.float32)
    artists = np.arange(count).reshape(-1, _ARTIST) + 1
    judged = {str(a): {str(b): 1 for b in own if b != a} for own in artists for a in own}
    run = as_run(
        [(a + 1, b + 1, d) for a, row in enumerate(distances.tolist()) for b, d in enumerate(row) if a != b]
    )
    salts = ranking.salts([("", str(song)) for song in range(count)])
    report(
        "in memory",
        best_of(3, lambda: in_memory(distances, salts)),
        best_of(1, lambda: by_pytrec_eval(judged, run)),
        "s",
    )
    with databases() as locations:
        for back_end, location in locations.items():
            with mcm.open(location) as db:
                fill(db, distances)
                from_database(back_end, db, judged)
