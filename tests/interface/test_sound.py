"""The default measure, fitted distances, and sweeps of derived Similarities."""

import shutil

import numpy as np
import pytest

import mcm
from tests.helpers import pair_table, rows, sound, write_audio, write_song


def test_it_needs_only_audio_and_suits_any_length(empty):
    for voice in range(3):
        for seed, seconds in enumerate([2, 10, 45]):
            write_audio(f"m/{voice}{seed}.flac", sound(10 * voice + seed, voice, seconds))
    empty.scan("m")
    measure = empty.similarities["sound"]
    measure.compute()
    for song in empty.songs():
        assert {each.song.key[0] for each in measure.nearest(song, 2)} == {song.key[0]}
    assert rows(empty, "SELECT * FROM sim_profile") == []


def test_a_small_collection_is_fitted_again_at_every_change(db, music):
    db.compute("sound")
    before = pair_table(db, "sound")
    write_song(music / "new.flac", 77, voice=1)
    shutil.copy(music / "a" / "1.flac", music / "copy.flac")
    db.scan()
    db.compute("sound")
    with mcm.open("fresh.db") as fresh:
        fresh.scan(music)
        fresh.compute("sound")
        assert pair_table(db, "sound") == pytest.approx(pair_table(fresh, "sound"), rel=1e-4)
    assert db.similarities["sound"].distance(1, "copy.flac") == 0
    assert rows(db, "SELECT count(DISTINCT measure) FROM mcm_tiles") == [(1,)]
    db.copy("part.db", "id:1..9")
    db.remove("id:10..")
    db.clean()
    with mcm.open("part.db") as part:
        assert pair_table(db, "sound") == pytest.approx(before, rel=1e-4) == pair_table(part, "sound")
    assert db.similarities["sound"].nearest(music / "new.flac", 1)[0].song.artist == "Artist B"


def test_a_fitted_distance_of_ones_own(db):
    @mcm.distance(name="z", symmetric=True)
    class Z:
        def fit(self, values):
            return float(np.std(values))

        def prepare(self, values, fit):
            return np.array(values) / fit

        def compare(self, a, b):
            return np.abs(a[:, None] - b)

    (field := db.fields["energy"].copy("z", distance="z")).compute()
    values = np.array(list(field.values().values()))
    np.testing.assert_allclose(
        field.similarity.matrix(), np.abs(values[:, None] - values) / values.std(), rtol=1e-5
    )


def test_a_sweep_reaches_the_inputs_of_a_derived_base(db):
    db.sets["two"] = "-key:c/"
    table = db.sweep("sound", shrinkage=[0.3, 0.9], transform=["none", "sqrt"])
    assert table["similarity"][0] == "sound__shrinkage_0p3__transform_none"
    assert (
        len([name for name in db.fields if name.startswith("sound__")]) == 1
    )  # the other is `profile` itself
    db.fields["profile"].edit(shrinkage=0.9)
    db.compute("sound")
    point = db.similarities["sound__shrinkage_0p9__transform_none"]
    np.testing.assert_allclose(point.matrix(), db.similarities["sound"].matrix(), rtol=1e-5)
    assert len(db.similarities[db.sweep("sound", name="few", within="two", neighbours=[0]).best].songs) == 6
    with pytest.raises(mcm.Invalid, match="did you mean 'shrinkage'"):
        db.sweep("sound", shrinkge=[1])
    assert db.drop_sweep("sound") == 4
    assert not [name for name in db.similarities if name.startswith("sound__")]


def test_real_music(shared_data):
    """The targets are 1.25 and 1.15 times Musly's scores on these clips, and its score for genre."""
    with mcm.open("clips.db") as db:
        db.scan(shared_data / "clips", workers=2)
        db.add_similarity("gaussian_mp", "mutual_proximity", "gaussian")
        db.compute("sound", "gaussian_mp", workers=2)
        score = db.evaluate("sound")
        assert score["Rprec"] > 0.353
        assert score.other_albums["Rprec"] > 0.199
        assert db.similarities["sound"].classify("genre").accuracy > 0.496
        assert db.evaluate("gaussian_mp")["Rprec"] > 0.272
