import shutil

import numpy as np
import pytest

import mcm
from tests.helpers import rows


def set_column(db, column, values):
    for id, value in enumerate(values, 1):
        db.sql(f"UPDATE songs SET {column} = :value WHERE id = :id", value=value, id=id)


def relevant_counts(evaluation):
    return dict(zip(evaluation.per_query.song_id, evaluation.per_query.num_rel, strict=True))


@pytest.fixture
def db(db):
    db.compute("gaussian")
    return db


def test_scores_follow_from_the_matrix_and_are_stored(db):
    result = db.evaluate("gaussian", truth="year", exclude="none")
    years = np.array([song.year for song in db.songs()])
    hits = [
        years[np.argsort(row)[1:]] == years[query]
        for query, row in enumerate(db.similarities["gaussian"].matrix())
    ]
    precisions = [(np.cumsum(hit) / np.arange(1, 9))[hit].mean() for hit in hits]
    assert result.per_query.Rprec.tolist() == [hit[:2].mean() for hit in hits]
    assert result.per_query["map"].tolist() == pytest.approx(precisions)
    assert (result["map"], result["P_10"], result.queries) == pytest.approx((np.mean(precisions), 0.2, 9))

    db.evaluate("gaussian", truth="year", exclude=[])
    stored = rows(db, "SELECT similarity, truth, scope, queries, metric, value FROM evaluations")
    assert sorted(stored) == sorted(("gaussian", "year", "all songs", 9, *score) for score in result.items())
    per_query = db.sql("SELECT value FROM query_evaluations WHERE metric = 'map' ORDER BY song_id")
    assert per_query.value.tolist() == pytest.approx(precisions)


def test_who_is_the_same_artist(db):
    set_column(
        db,
        "artist",
        ["Björk", "BJÖRK ", "Bjo\u0308rk feat. B", "B; C", "C", "Alone", None, None, "Unknown Artist"],
    )
    result = db.evaluate("gaussian")
    assert relevant_counts(result) == {1: 2, 2: 2, 3: 3, 4: 2, 5: 1}
    assert result.left_out == {"unlabelled": 3, "without a match": 1}
    assert set(result.per_query.num_ret) == {5}  # the artist with one song is still a candidate


def test_albums_of_one_name_by_two_artists_are_two(db):
    set_column(db, "album", ["Greatest Hits"] * 6)
    assert relevant_counts(db.evaluate("gaussian", "album")) == dict.fromkeys(range(1, 7), 2)


def test_a_copy_of_the_query_is_no_hit(db, music):
    shutil.copy(music / "a" / "1.flac", music / "copy.flac")
    db.scan(music)
    db.compute("gaussian")
    counts = relevant_counts(db.evaluate("gaussian"))
    assert (counts[1], counts[10], counts[2]) == (2, 2, 3)


def test_a_truth_must_have_labels(db):
    with pytest.raises(mcm.Invalid, match="no two have the same genre"):
        db.evaluate("gaussian", "genre")
    with pytest.raises(mcm.NotComputed, match="mcm compute timbre"):
        db.evaluate("gaussian", "timbre")
    with pytest.raises(mcm.NotFound, match="did you mean 'Rprec'"):
        db.evaluate("gaussian")["rprec"]


def test_real_music_scores_like_the_plain_script(shared_data):
    with mcm.open("clips.db") as db:
        db.scan(shared_data / "clips", workers=2)
        db.compute("timbre", "gaussian", workers=2)
        timbre, gaussian = db.compare("timbre", "gaussian")
    assert timbre.queries == 252
    assert timbre["Rprec"] > 0.195  # other seeds give 0.199 to 0.215
    assert gaussian["Rprec"] > 0.22
