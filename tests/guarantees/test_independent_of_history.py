import shutil
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcm
from mcm.engine import tiling
from mcm.engine.matrices import measured
from mcm.store.tiles import Outline
from tests.helpers import pair_table, rows, sound, write_audio, write_song

NAMES = ("timbre", "gaussian", "nearest", "artist")


def tables(db, **options):
    if "nearest" not in db.fields:
        db.fields["timbre"].edit(components=4, samples=200)
        db.fields["gaussian"].copy("nearest", distance="kl", keep=3)
    db.compute(*NAMES, **options)
    return {(name, *pair): distance for name in NAMES for pair, distance in pair_table(db, name).items()}


def from_scratch(music):
    with mcm.open("scratch.db") as db:
        db.scan(music)
        return tables(db), dict(db.evaluate("artist", "year"))


def test_order_steps_workers_and_back_end_change_nothing(empty, music, tmp_path):
    growing = tmp_path / "growing"
    for workers, artist in [(0, "c"), (2, "a"), (1, "b")]:
        shutil.copytree(music / artist, growing / artist)
        empty.scan(growing)
        in_steps = tables(empty, workers=workers)
    at_once, scores = from_scratch(music)
    assert in_steps == pytest.approx(at_once, rel=1e-5)
    assert dict(empty.evaluate("artist", "year")) == pytest.approx(scores)  # these are nearly all ties


def test_a_live_table_is_updated_to_what_a_rebuild_gives(db, music):
    for seed in range(8):
        write_song(music / f"more{seed}.flac", 50 + seed, artist="Other", date="2001")
    db.scan(music)
    tables(db)
    built = rows(db, "SELECT pairs_id FROM mcm_results WHERE keep = 'all' ORDER BY 1")
    write_song(music / "a" / "1.flac", 98, artist="Artist B")
    shutil.copy(music / "b" / "1.flac", music / "copy.flac")
    (music / "c" / "2.flac").unlink()
    db.sql("DELETE FROM songs WHERE key = 'c/2.flac'")
    db.scan(music)
    assert tables(db) == pytest.approx(from_scratch(music)[0], rel=1e-5)
    assert rows(db, "SELECT pairs_id FROM mcm_results WHERE keep = 'all' ORDER BY 1") == built


def test_small_bands_change_nothing(db, music, monkeypatch):
    expected, scores = from_scratch(music)
    for name in ("matrices.base.BAND_CELLS", "pair_tables._ROWS"):
        monkeypatch.setattr(f"mcm.engine.{name}", 20)
    monkeypatch.setattr(tiling, "side", lambda *_: 2)
    assert tables(db) == pytest.approx(expected, rel=1e-5)
    assert dict(db.evaluate("artist", "year")) == pytest.approx(scores)


def test_the_seed_is_an_argument(db):
    first, second = (db.fields["timbre"].copy(f"seed_{seed}", components=4, seed=seed) for seed in (0, 1))
    only_sampling = first.copy("sampling", **{"monte_carlo.seed": 1})
    assert [summary.computed for summary in db.compute(first, second)] == [9, 9]
    assert only_sampling.compute().computed == 0
    assert len({field.similarity.distance(1, 2) for field in (first, second, only_sampling)}) == 3


def test_identical_audio_is_at_distance_zero(db, music):
    shutil.copy(music / "b" / "2.flac", music / "copy.flac")
    db.scan(music)
    found = tables(db)
    for name in NAMES[:3]:
        assert found[name, "b/2.flac", "copy.flac"] == found[name, "copy.flac", "b/2.flac"] == 0
        assert db.similarities[name].nearest(10, 1) == [(db.song(5), 0)]


def test_a_constant_measure_scores_at_chance(tmp_path):
    for song in range(120):
        write_audio(
            tmp_path / "m" / f"{song:03}.wav", sound(song, seconds=0.3), artist=f"Artist {song // 30}"
        )
    mcm.extractor(name="constant")(lambda audio: 1)
    with mcm.open("test.db") as db:
        db.scan("m")
        field = db.add_field("flat", "constant", distance="equal")
        bounded = field.copy("bounded", keep=29)
        db.compute(field, bounded)
        result = db.evaluate(field)
        by_artist = result.per_query.Rprec.to_numpy().reshape(4, 30).mean(axis=1)
        np.testing.assert_allclose(by_artist, 29 / 119, atol=0.06)
        neighbours = field.similarity.nearest(1, 29)
        assert neighbours == bounded.similarity.nearest(1, 29) == bounded.similarity.nearest(1, 50)[:29]
        assert sum(each.song.artist == "Artist 0" for each in neighbours) / 29 == pytest.approx(
            result.per_query.Rprec[0]
        )


@given(
    st.lists(
        st.tuples(st.lists(st.integers(0, 25), unique=True), st.integers(1, 9), st.integers(0, 30)),
        max_size=5,
    )
)
def test_tiles_cover_each_pair_once_whatever_came_before(runs):
    """Each run has other songs and another block size, and may be cut short."""
    outlines, done = [], []
    for songs, side, limit in [*runs, (list(range(26)), 4, None)]:
        for a, b in list(tiling.missing(np.array(songs, np.int64), outlines, side))[:limit]:
            pairs = list(combinations(a, 2)) if a[0] == b[0] else [(x, y) for x in a for y in b]
            assert set(a) | set(b) <= set(songs)
            assert len(pairs) == tiling.pairs_in(a, b)
            done += [tuple(sorted(pair)) for pair in pairs]
            outlines.append(Outline(0, a.tobytes(), b.tobytes(), 0))
    assert sorted(done) == list(combinations(range(26), 2))

    def load(outline):
        a, b = np.ix_(np.frombuffer(outline.rows, np.int64), np.frombuffer(outline.columns, np.int64))
        return 100 * a + b, 100 * b + a

    some, others, found = np.array([7, 3, 25, 4]), np.arange(26)[::-1], np.zeros((4, 26))
    measured.fill(found, some, others, outlines, load)
    np.testing.assert_array_equal(found, 100 * some[:, None] + others)
