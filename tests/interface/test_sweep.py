from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mcm
from mcm.audio import decode
from tests.helpers import BUILT_IN, note, relations, rows, write_audio


@pytest.fixture
def many(tmp_path):
    """Twelve synthetic artists, told apart by their level, and a step that adds noise to that."""

    @mcm.extractor
    def level(audio, rng, *, noise: float = 0, spare: int = 0, label: str = "") -> float:
        assert noise >= 0, "no such noise"
        return float(audio.mean() + noise * rng.normal())

    for artist in range(12):
        for song in range(3):
            write_audio(
                tmp_path / f"many/{artist}-{song}.wav",
                np.full(6000, (artist + 1 + song / 10) / 20),
                artist=f"A{artist}",
            )
    with mcm.open("many.db") as db:
        db.scan("many")
        db.add_field("base", "level", "manhattan")
        yield db


def test_a_grid_is_rows_that_share_one_decoding(db, calls, monkeypatch):
    path, original = calls.path, decode.decode
    monkeypatch.setattr(decode, "decode", lambda *given: note(path) or original(*given))
    table = db.sweep("timbre", truth="artist", n_mfcc=[4, 8], components=range(1, 3))
    assert isinstance(table, pd.DataFrame)
    assert len(calls.take()) == 9
    assert table[["similarity", "n_mfcc", "components"]].values.tolist() == [
        [f"timbre__components_{m}__n_mfcc_{n}", n, m] for n in (4, 8) for m in (1, 2)
    ]
    point = db.fields[table["similarity"][1]]
    assert (point.arguments, point.keep) == ({"n_mfcc": 4, "components": 2, "samples": 2000}, "100")
    assert table["map"].tolist() == [db.evaluate(name)["map"] for name in table["similarity"]]
    assert db.fields["timbre"].status.state == "new"

    tiles = rows(db, "SELECT count(DISTINCT measure) FROM mcm_tiles")
    assert db.estimate_sweep("timbre", components=[2, 1], n_mfcc=[4, 8]).missing == 0
    pd.testing.assert_frame_equal(db.sweep("timbre", n_mfcc=[4, 8], components=[1, 2]), table)
    assert calls.take() == []
    assert len(db.sweep("timbre", n_mfcc=[4, 8], components=[1, 2, 3], seed=[0])) == 6
    assert (tiles, rows(db, "SELECT count(DISTINCT measure) FROM mcm_tiles")) == ([(4,)], [(6,)])


def test_chains_and_distances_drop_what_they_do_not_take_and_merge(db, caplog):
    table = db.sweep(
        "timbre",
        executable=["mfcc|gmm", "mfcc | gaussian"],
        distance=["emd", "kl"],
        components=[2, 3],
        n_mfcc=5,
    )
    assert table[["similarity", "components"]].values.tolist() == [
        ["timbre__mfcc_gmm__emd__components_2__n_mfcc_5", 2],
        ["timbre__mfcc_gmm__emd__components_3__n_mfcc_5", 3],
        ["timbre__mfcc_gaussian__kl__n_mfcc_5", None],
    ]
    assert "skipped 4 points" in caplog.text
    assert db.fields[table["similarity"][2]].arguments == {"n_mfcc": 5}


def test_variants_and_seeds(many):
    table = many.sweep(
        "base", variants=[{}, {"noise": 0.5, "spare": -1}, {"noise": 0}], seed=[0, 1], name="mine"
    )
    assert table["similarity"].tolist() == [
        "mine__seed_0",
        "mine__seed_1",
        "mine__noise_0p5__seed_0__spare_m1",
        "mine__noise_0p5__seed_1__spare_m1",
    ]
    assert table["map"][2] != table["map"][3]


def test_any_values_get_valid_and_distinct_names(many):
    labels = ["a_b", "a | b", "A b", "a-b", "é", "x" * 100, "x" * 101, "$^$"]
    table = many.sweep("base", label=labels, name="n" * 59, plot="names.png")
    assert [many.fields[name].arguments["label"] for name in table["similarity"]] == labels
    assert many.drop_sweep("n" * 59) == len(labels)


def test_it_says_whether_the_best_is_really_better(many):
    clear = many.sweep("base", noise=[5, 0, 10])
    assert (clear.best, clear["standing"].tolist()) == ("base__noise_0", ["worse", "best", "worse"])
    assert "really better than all others" in repr(clear)
    assert (clear["low"] <= clear["Rprec"]).all() and (clear["Rprec"] <= clear["high"]).all()
    assert clear["behind"].tolist() == pytest.approx(1 - clear["Rprec"])
    lucky = many.sweep("base", noise=5, seed=range(6), metric="map")
    assert lucky.best == lucky["similarity"][lucky["map"].idxmax()]
    assert "not clearly better than any of the other 5" in lucky.verdict


def test_a_holdout_chooses_without_the_artists_that_it_reports_on(many):
    table = many.sweep("base", noise=5, seed=range(8), holdout=0.25, metric="map")
    assert "Chosen on 9 artists" in table.verdict
    assert table.best == table["similarity"][table["map_choice"].idxmax()]
    np.testing.assert_allclose(table["map"], 0.75 * table["map_choice"] + 0.25 * table["map_holdout"])
    by_artist = many.evaluate(table.best).per_query.groupby(lambda row: row // 3)["map"].mean().to_numpy()
    means = {round(by_artist[[a, b, c]].mean(), 9) for a in range(12) for b in range(a) for c in range(b)}
    assert round(table.set_index("similarity")["map_holdout"][table.best], 9) in means  # whole artists


def test_a_point_that_fails_does_not_stop_the_others(many):
    table = many.sweep("base", noise=[-1, 0], plot="line.svg")
    assert table["standing"].tolist() == ["failed", "best"]
    assert "no such noise" in str(table.errors[0])
    with pytest.raises(mcm.Error, match="no such noise"):
        many.sweep("base", noise=[-1, -2])


def test_points_follow_their_base_and_drop_as_a_group(db):
    db.sweep("gaussian", n_mfcc=[3, 4, 5])
    db.fields["gaussian"].edit(distance="kl")
    db.sweep("gaussian", n_mfcc=[3, 4])
    assert db.fields["gaussian__n_mfcc_3"].distance == "kl"
    db.fields["gaussian__n_mfcc_4"].rename("keeper")
    db.add_field("gaussian__n_mfcc_6", "mfcc")
    with pytest.raises(mcm.Invalid, match="gaussian__n_mfcc_6 exists and is no point"):
        db.sweep("gaussian", n_mfcc=[6, 7])
    db.sql("CREATE VIEW mine AS SELECT * FROM sim_gaussian__n_mfcc_5")
    with pytest.raises(mcm.Error, match="used by your view"):
        db.drop_sweep("gaussian")
    db.sql("DROP VIEW mine")
    assert db.drop_sweep("gaussian") == 2
    assert list(db.fields)[len(BUILT_IN) :] == ["keeper", "gaussian__n_mfcc_6"]
    assert not any("gaussian__" in name for name in relations(db))
    with pytest.raises(mcm.NotFound, match="no sweep"):
        db.drop_sweep("gaussian")


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({}, "name what to sweep"),
        ({"component": [1, 2]}, "did you mean 'components'"),
        ({"components": [2, 0]}, "from 1 to 1024"),
        ({"components": []}, "no values"),
        ({"seed": range(10**12)}, "2,000 points at most"),
        ({"distance": ["kl", "js"]}, "takes gaussian"),
        ({"distance": ["emd", "emdd"]}, "did you mean 'emd'"),
        ({"distance": [None]}, "needs a distance"),
        ({"variants": {"n_mfcc": 3}}, "list of dicts"),
        ({"variants": [{"seed": 3}], "seed": [1]}, "both by the grid"),
        ({"seed": [1], "truth": "genre"}, "nothing to score"),
        ({"seed": [1], "metric": "rprec"}, "did you mean 'Rprec'"),
        ({"seed": [1], "holdout": 50}, "between 0 and 1"),
        ({"seed": [1], "name": "Big"}, "not a valid name"),
        ({"seed": [1], "plot": "x.doc"}, "must end in"),
        ({"seed": [1], "plot": "nowhere/x.png"}, "does not exist"),
    ],
    ids=range(16),
)
def test_a_bad_request_changes_nothing(music, request_, message):
    with mcm.open("test.db") as db:
        db.scan(music)
        with pytest.raises(mcm.Error, match=message):
            db.sweep("timbre", **request_)
        assert (len(db.fields), rows(db, "SELECT * FROM mcm_values")) == (len(BUILT_IN), [])


def test_an_interrupted_sweep_resumes(many, calls):
    path = calls.path

    @mcm.extractor
    def tiring(audio, *, n: int = 0) -> float:
        note(path)
        if len(Path(path).read_text().split()) == 41:
            raise KeyboardInterrupt
        return float(audio.mean())

    with pytest.raises(KeyboardInterrupt):
        many.sweep("base", executable="tiring", n=[1, 2])
    assert many.sweep("base", executable="tiring", n=[1, 2])["Rprec"].tolist() == [1, 1]
    assert len(calls.take()) == 2 * 36 + 1


def test_an_estimate_adds_no_row_and_knows_the_size(many):
    @mcm.extractor
    def big(audio, *, size: int = 1):
        return np.full(size, audio.mean(), float)

    small, large = (many.estimate_sweep("base", executable="big", size=[size]) for size in (1, 100_000))
    assert large.bytes - small.bytes == pytest.approx(36 * 800_000, rel=0.01)
    assert str(large).startswith("1 point, 1 to compute: about")
    assert list(many.fields)[-1] == "base"


def test_plots_suit_the_sweep(many):
    line = many.sweep("base", noise=[1, 0, 0.1]).draw("line.pdf").axes[0]
    assert (line.get_xlabel(), line.lines[0].get_xdata().tolist()) == ("noise", [0, 0.1, 1])
    table = many.sweep("base", noise=[0, 1], seed=[2, 0, 1])
    expected = table.pivot(index="noise", columns="seed", values="Rprec")
    np.testing.assert_array_equal(table.draw("map.png").axes[0].images[0].get_array(), expected)
    ranking = many.sweep("base", variants=[{"noise": 3}, {"spare": 1}, {"seed": 1, "noise": 9}]).draw()
    assert ranking.axes[0].get_yticklabels()[0].get_text() == "spare=1"
    assert [Path("line.pdf").read_bytes()[:4], ranking._repr_png_()[:4]] == [b"%PDF", b"\x89PNG"]


def test_the_command(cli, db, location, monkeypatch):
    monkeypatch.setenv("MCM_DB", location)
    words = ["sweep", "gaussian", "n_mfcc=2..6:2,9", "pre_emphasis=0..0.2:0.1"]
    assert cli(*words, "--dry-run", "--format", "json").json()[0]["points"] == 12
    ran = cli(*words, "--truth", "artist", "--format", "json", "--plot", "grid.png")
    assert [(each["n_mfcc"], each["pre_emphasis"]) for each in ran.json()] == [
        (count, factor) for count in (2, 4, 6, 9) for factor in (0, 0.1, 0.2)
    ]
    assert ("Best on 3 artists" in ran.err, Path("grid.png").exists()) == (True, True)
    variant = "'executable=mfcc | statistics' distance=cosine"
    ran = cli(
        "sweep",
        "gaussian",
        "--variant",
        variant,
        "--variant",
        "distance=kl",
        'statistics=["min","max"],mean',
        "--format",
        "json",
    )
    assert [each["statistics"] for each in ran.json()] == [["min", "max"], "mean", None]
    assert "standing" in cli("sweep", "gaussian", "excerpt=1").out
    assert "dropped 16 points" in cli("sweep", "gaussian", "--drop").err
