"""The ways of large collections, with thresholds so low that some hundred synthetic songs take them."""

import shutil

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import mcm
from benchmarks.synthetic import add_songs, add_values, vectors
from mcm.distances import vectors as vector_distances
from mcm.distances.gaussian import JensenShannon
from mcm.engine import derive, fitting, nearest, room, strips
from mcm.engine.matrices import base, derived
from mcm.engine.matrices.recomputed import Recomputed
from mcm.metrics import ranking
from tests.helpers import failures, pair_table, rows, sql_state, write_song

COUNT, KEEP = 400, 5
FITS = "SELECT measure FROM mcm_results"


@pytest.fixture(autouse=True)
def low_thresholds(monkeypatch):
    for owner in (vector_distances._OnVectors, JensenShannon):
        monkeypatch.setattr(owner, "stored_up_to", 5)
    for name, value in {"_SIDE": 64, "_SIEVED_FROM": 100, "_SAMPLED": 4}.items():
        monkeypatch.setattr(nearest, name, value)
    monkeypatch.setattr(strips, "_FROM", 390)
    for module in (base, derived, fitting, derive):
        monkeypatch.setattr(module, "REFERENCE", 50)


def fill(db, points, distance="cosine"):
    add_songs(db, COUNT)
    add_values(db, field := db.add_field("near", "mfcc | statistics", distance, keep=KEEP), points)
    return field


def lists_from_whole_rows(similarity):
    """What a rebuild with the same fit would store, by sorting each row of the matrix."""
    songs, matrix, contents = (
        similarity.songs,
        similarity.matrix(),
        dict(similarity._store.run("SELECT id, content FROM songs", {}).rows),
    )
    salts = ranking.salts([(contents[song.id], song.key) for song in songs])
    np.fill_diagonal(matrix, np.inf)
    return {
        (song.key, songs[other].key): pytest.approx(row[other], rel=1e-3, abs=1e-6)
        for song, row, salt in zip(songs, matrix, salts, strict=True)
        for other in ranking.order(row, salt, salts)[:KEEP]
    }


@pytest.mark.parametrize("distance", ["cosine", "euclidean", "manhattan"])
@pytest.mark.parametrize("ties", [False, True])
def test_the_nearest_are_exact_and_no_distance_is_stored(empty, distance, ties):
    points = vectors(COUNT, 6).astype(float)
    points = points.round() if ties and distance != "cosine" else points
    (field := fill(empty, points, distance)).compute()
    expected = cdist(points, points, distance.replace("manhattan", "cityblock"))
    np.testing.assert_allclose(field.similarity.matrix(), expected, rtol=1e-5, atol=1e-6)
    assert pair_table(empty, "near") == lists_from_whole_rows(field.similarity)
    assert rows(empty, "SELECT * FROM mcm_tiles") == []


@pytest.mark.parametrize("name", ["near", "mp"])
def test_the_pass_over_all_pairs_holds_up_no_writer_and_resumes(empty, name):
    fill(empty, vectors(COUNT, 6))
    empty.add_similarity("mp", "mutual_proximity", "near", keep=KEEP)
    reports = []

    def interrupt(label, done, total, unit):
        if (label, unit) == (name, "pairs"):
            reports.append((done, total))
            empty.execute("UPDATE songs SET title = 'written meanwhile' WHERE id = 1")
            if len(reports) == 4:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        empty.compute(name, progress=interrupt)
    assert sql_state(empty, name) == "new"
    empty.compute(name, progress=interrupt)
    (done, whole), left = reports[3], reports[4][1]
    assert whole == COUNT * (COUNT - 1) // 2 == done + left and reports[-1] == (left, left)
    assert pair_table(empty, name) == lists_from_whole_rows(empty.similarities[name])
    assert rows(empty, "SELECT part FROM mcm_bundles WHERE part <> 'statistics'") == []


@pytest.mark.parametrize("distance", ["whitened_cosine", "manhattan"])
def test_a_few_more_or_fewer_songs_cost_only_their_own_distances(empty, monkeypatch, distance):
    points = vectors(COUNT + 200, 6)
    fill(empty, points.round() if distance == "manhattan" else points, distance)
    empty.add_similarity("mp", "mutual_proximity", "near", keep=KEEP).compute()
    before, cells, compare = empty.similarities["mp"].distance(1, 2), [], Recomputed.to
    monkeypatch.setattr(
        Recomputed, "to", lambda *given: cells.append((found := compare(*given)).size) or found
    )
    add_songs(empty, 4, COUNT)
    assert empty.compute("mp")[0].pairs_computed == 4 * COUNT + 6
    assert distance == "manhattan" or sum(cells) < 5 * 4 * COUNT
    for change in (
        lambda: None,
        lambda: empty.remove("id:7,9"),
        lambda: empty.execute("DELETE FROM songs WHERE id = 11"),
    ):
        change()
        empty.compute("mp")
        for name in ("near", "mp"):
            assert pair_table(empty, name) == lists_from_whole_rows(empty.similarities[name])
        assert empty.similarities["mp"].distance(1, 2) == pytest.approx(before, rel=1e-5)
    fits = [rows(empty, FITS)]
    empty.compute("mp", refit=True)
    fits.append(rows(empty, FITS))
    add_songs(empty, 150, COUNT + 4)  # over a quarter
    empty.compute("mp")
    assert len({*fits[0], *fits[1], *rows(empty, FITS)}) == (4 if distance == "manhattan" else 6)
    assert empty.similarities["mp"].distance(1, 2) != pytest.approx(before, rel=1e-5)


def test_songs_that_the_distance_cannot_take(empty):
    points = list(vectors(COUNT, 6))
    points[3], points[8] = np.zeros(6), np.ones(7)
    assert fill(empty, points).compute().failed == 2
    assert [reason.split()[-1] for _, reason in sorted(failures(empty, "near").items())] == [
        "direction",
        "most",
    ]


@pytest.mark.parametrize("name", ["gaussian", "sound"])
def test_audio_gives_the_same_distances_either_way(db, music, monkeypatch, name):
    shutil.copy(music / "a" / "1.flac", music / "copy.flac")
    db.scan()
    db.compute(name)
    measure, outside = db.similarities[name], write_song(music.parent / "new.flac", 77, 2)
    assert (measure.distance(1, 10), rows(db, "SELECT * FROM mcm_tiles")) == (0, [])
    found = pair_table(db, name), [each.distance for each in measure.nearest(outside)]
    for owner in (vector_distances._OnVectors, JensenShannon):
        monkeypatch.setattr(owner, "stored_up_to", 5000)
    with mcm.open("stored.db") as stored:
        stored.scan(music)
        stored.compute(name)
        assert found[0] == pytest.approx(pair_table(stored, name), rel=1e-3)
        assert found[1] == pytest.approx(
            [each.distance for each in stored.similarities[name].nearest(outside)], rel=1e-3
        )


@pytest.mark.parametrize(
    ("keep", "distance", "remedy"), [("all", "cosine", "--keep 100"), (1, "kl", "--shortlist")]
)
def test_a_job_that_cannot_fit_is_refused_before_it_starts(db, monkeypatch, keep, distance, remedy):
    monkeypatch.setattr(room, "_NEGLIGIBLE", 0)
    monkeypatch.setattr(type(db._store), "free_bytes", lambda _: 9000)
    add_songs(db, COUNT)
    field = db.add_field(
        "big", "mfcc | gaussian" if distance == "kl" else "mfcc | statistics", distance, keep=keep
    )
    with pytest.raises(mcm.Error, match=rf"needs about \d+ MB of disk, and 1 MB is free; .*{remedy}"):
        field.compute()
    assert (rows(db, "SELECT * FROM mcm_values"), sql_state(db, "big")) == ([], "new")


def test_too_little_memory(empty, monkeypatch):
    (field := fill(empty, vectors(COUNT, 6))).compute()
    monkeypatch.setattr(room, "_NEGLIGIBLE", 0)
    monkeypatch.setattr(room, "free_memory", lambda: 1000)
    for action in (field.similarity.matrix, field.copy("other", distance="euclidean").compute):
        with pytest.raises(mcm.Error, match="of memory, and 1 MB is free"):
            action()


def test_analyses_on_threads_equal_those_in_one_band(empty, monkeypatch):
    def analyses():
        empty.execute("UPDATE mcm_evaluations SET stamp = ''")
        score, near = empty.evaluate("near"), empty.similarities["near"]
        agreement = empty.agreement("near", "artist").matrix
        return [
            score.per_query,
            score.other_albums.per_query,
            near.hubs(),
            near.classify("artist"),
            agreement,
        ]

    fill(empty, vectors(COUNT, 6).round(), "manhattan").compute()
    whole = analyses()
    assert whole[1].equals(empty.evaluate("near", exclude="album", queries="id:*").per_query)
    monkeypatch.setattr(base, "BAND_CELLS", 50 * COUNT)
    assert [a.equals(b) for a, b in zip(whole, analyses(), strict=True)] == [True] * 5
