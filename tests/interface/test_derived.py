"""Similarities made from others."""

import shutil

import numpy as np
import pytest
from scipy import stats

import mcm
from tests.helpers import (
    clustered,
    failures,
    import_matrix,
    pair_table,
    relations,
    rows,
    sql_state,
    write_audio,
    write_song,
)


def without_self(matrix):
    return matrix[~np.eye(len(matrix), dtype=bool)].reshape(len(matrix), -1).astype(float)


def mutual_proximity(d):
    tails = stats.norm.sf(d, without_self(d).mean(axis=1)[:, None], without_self(d).std(axis=1)[:, None])
    return -np.log(tails * tails.T)


def local_scaling(d, k):
    scales = np.sort(without_self(d))[:, k - 1]
    return 1 - np.exp(-(d**2) / np.outer(scales, scales))


def nicdm(d, k):
    radii = np.sort(without_self(d))[:, :k].mean(axis=1)
    return d / np.sqrt(np.outer(radii, radii))


def ranks(d):
    return stats.rankdata(d, axis=1) - 1


OPERATIONS = [
    ("mutual_proximity", "a", {}, lambda a, b: mutual_proximity(a)),
    ("mutual_proximity", "a", {"transform": "sqrt"}, lambda a, b: mutual_proximity(np.sqrt(a))),
    ("local_scaling", "a", {}, lambda a, b: local_scaling(a, 7)),
    ("nicdm", "a", {"k": 3}, lambda a, b: nicdm(a, 3)),
    ("nicdm", "a", {"k": 500}, lambda a, b: nicdm(a, 39)),
    (
        "weighted_sum",
        "ab",
        {"weights": [3, 1]},
        lambda a, b: (3 * a / without_self(a).std() + b / without_self(b).std()) / 4,
    ),
    ("weighted_sum", "ab", {"normalise": "none"}, lambda a, b: (a + b) / 2),
    ("rank_fusion", "ab", {}, lambda a, b: 2 / (1 / (60 + ranks(a)) + 1 / (60 + ranks(b))) - 60),
]


def test_operations_follow_their_definitions(catalogue, monkeypatch):
    monkeypatch.setattr("mcm.engine.matrices.base.BAND_CELLS", 1000)
    monkeypatch.setattr("mcm.engine.matrices.derived._CELLS", 200)
    a, b = clustered(0), np.ceil(clustered(1)) * 100
    import_matrix(catalogue, "a", a), import_matrix(catalogue, "b", b)
    for at, (operation, inputs, arguments, oracle) in enumerate(OPERATIONS):
        made = catalogue.add_similarity(f"made{at}", operation, list(inputs), **arguments)
        made.compute()
        matrix = made.matrix()
        np.testing.assert_allclose(
            without_self(matrix), without_self(oracle(a, b)), rtol=1e-4, err_msg=operation
        )
        assert not matrix.diagonal().any()
        assert pair_table(catalogue, made.name)["song 03", "song 17"] == matrix[3, 17] == made.distance(4, 18)


def test_beyond_the_pair_table_and_the_reference(catalogue, monkeypatch):
    monkeypatch.setattr("mcm.engine.matrices.derived.REFERENCE", 25)
    import_matrix(catalogue, "a", clustered(0))
    made = catalogue.add_similarity("made", "mutual_proximity", "a", keep=3)
    made.compute()
    assert len(pair_table(catalogue, "made")) == 120
    assert [each.distance for each in made.nearest(1, 9)] == sorted(made.matrix()[0])[1:10]
    assert 0.9 < np.corrcoef(made.matrix().ravel(), mutual_proximity(clustered(0)).ravel())[0, 1] < 0.9999


@pytest.fixture
def chain(db):
    db.add_similarity("mp", "mutual_proximity", "gaussian")
    db.sql(
        """INSERT INTO similarities (name, operation, inputs)
           VALUES ('mix', 'weighted_sum', '["mp", "year"]')"""
    )
    assert [each.name for each in db.compute("mix")] == ["gaussian", "year", "mp", "mix"]
    db.evaluate("mix")
    return db


def states(db):
    found = [each.state for each in db.status("mp", "mix")]
    assert found == [sql_state(db, name) for name in ("mp", "mix")]
    return found


@pytest.mark.parametrize("change", ["row", "audio", "removal", "keep"])
def test_a_change_to_an_input_reaches_all_that_follow(chain, music, change):
    before = pair_table(chain, "mix")
    if change == "audio":
        write_song(music / "a/1.flac", 77, 2, artist="Artist A", date="2001")
        chain.scan()
    elif change == "removal":
        chain.sql("DELETE FROM songs WHERE id = 1")
    else:
        chain.fields["gaussian"].edit(**{"n_mfcc": 5} if change == "row" else {"keep": 2})
    assert (states(chain), rows(chain, "SELECT * FROM evaluations")) == (["stale"] * 2, [])
    with pytest.raises(mcm.Stale, match="mcm compute mix"):
        chain.similarities["mix"].nearest(2)
    chain.compute("gaussian", "year")
    assert states(chain) == ["current"] * 2
    assert (pair_table(chain, "mix") == before) == (change == "keep")
    assert rows(chain, "SELECT value FROM evaluations WHERE metric = 'map'") == [
        (chain.evaluate("mix")["map"],)
    ]


def test_new_songs_give_the_tables_of_a_fresh_start(chain, music):
    shutil.copy(music / "a/1.flac", music / "0 copy.flac")
    write_song(music / "0 new.flac", 50, date="2005")
    write_audio(music / "silent.flac", np.zeros(30_000), date="2005")
    chain.scan()
    assert states(chain) == ["incomplete"] * 2
    with pytest.raises(mcm.NotComputed, match="not computed yet"):
        chain.similarities["mix"].nearest("0 new.flac")
    chain.compute("mix")
    with mcm.open("fresh.db") as fresh:
        fresh.scan(music)
        fresh.add_similarity("mp", "mutual_proximity", "gaussian")
        fresh.add_similarity("mix", "weighted_sum", ["mp", "year"]).compute()
        assert pair_table(chain, "mix") == pytest.approx(pair_table(fresh, "mix"), rel=1e-4)
    assert chain.similarities["mix"].distance("a/1.flac", "0 copy.flac") == 0
    assert failures(chain, "mix") == {"silent.flac": "mp: gaussian: the audio is silent"}
    assert chain.compute("mix")[-1].computed == 0


def test_a_degenerate_song_leaves_the_others_alone(db, music):
    db.fields["timbre"].edit(components=2)
    made = [db.add_similarity(f"{name}_mp", "mutual_proximity", name) for name in ("gaussian", "timbre")]
    db.compute(*made)
    before = [each.matrix() for each in made]
    write_audio(music / "constant.wav", np.full(40_000, 0.5))
    db.scan()
    db.compute(*made)
    for each, expected in zip(made, before, strict=True):
        np.testing.assert_allclose(each.matrix()[:9, :9], expected, rtol=1e-4)
        assert np.isfinite(each.matrix()).all()


@pytest.mark.parametrize("count", [0, 1, 2])
def test_tiny_collections(db, count):
    db.sql(f"DELETE FROM songs WHERE id > {count}")
    for at, (operation, *_) in enumerate(OPERATIONS):
        made = db.add_similarity(f"made{at}", operation, ["gaussian"])
        made.compute()
        assert np.isfinite(made.matrix()).sum() == count**2


def test_renaming_an_input_computes_nothing(chain):
    chain.fields["gaussian"].rename("noise")
    chain.similarities["mp"].rename("proximity")
    assert chain.similarities["mix"].inputs == ["proximity", "year"]
    assert [sql_state(chain, name) for name in ("proximity", "mix")] == ["current"] * 2
    assert [each.computed for each in chain.compute("mix")] == [0] * 4
    assert rows(chain, "SELECT DISTINCT similarity FROM evaluations") == [("mix",)]
    assert {"sim_proximity", "sim_mp", "val_proximity"} & relations(chain) == {"sim_proximity"}


def test_what_others_need_cannot_be_dropped(chain):
    for action in (chain.fields["gaussian"].drop, lambda: chain.fields["gaussian"].edit(distance=None)):
        with pytest.raises(mcm.Invalid, match="gaussian is an input of mp"):
            action()
    with pytest.raises(mcm.Invalid, match="mp is an input of mix"):
        chain.similarities["mp"].drop()
    chain.similarities["mix"].drop()
    assert ("sim_mix" in relations(chain), rows(chain, "SELECT * FROM mcm_query_scores")) == (False, [])
    chain.sql("DELETE FROM fields WHERE name = 'gaussian'")
    assert (chain.similarities["mp"].status.state, sql_state(chain, "mp")) == ("invalid", "stale")
    with pytest.raises(mcm.Stale, match="no Field or Similarity 'gaussian'"):
        chain.similarities["mp"].matrix()


def test_cycles_are_refused(chain):
    with pytest.raises(mcm.Invalid, match="cycle, mp -> mix -> mp"):
        chain.similarities["mp"].edit(inputs="mix")
    chain.sql("""UPDATE similarities SET inputs = '["mix"]' WHERE name = 'mp'""")
    assert [each.state for each in chain.status("mp", "mix")] == ["invalid"] * 2
    with pytest.raises(mcm.Incomplete, match="cycle"):
        chain.compute()
    assert chain.fields["timbre"].status.state == "current"


def test_a_tower_of_doubled_inputs_is_refused_quickly(empty):
    with pytest.raises(mcm.Invalid, match="256 times at most"):
        for level in range(40):
            empty.add_similarity(f"s{level}", "weighted_sum", [f"s{level - 1}" if level else "gaussian"] * 2)


@pytest.mark.parametrize(
    ("operation", "inputs", "arguments", "message"),
    [
        ("mutual_proximty", ["gaussian"], {}, "did you mean 'mutual_proximity'"),
        ("js", ["gaussian"], {}, "is a distance, not an operation"),
        ("nicdm", ["gaussian", "timbre"], {}, "takes one input"),
        ("nicdm", ["sond"], {}, "did you mean 'sound'"),
        ("nicdm", ["bad"], {}, "cycle"),
        ("nicdm", ["gaussian"], {"k": 0}, "from 1 to 1000"),
        ("weighted_sum", [], {}, "at least one"),
        ("weighted_sum", ["gaussian", "timbre"], {"weights": [1]}, "must be 2 numbers"),
    ],
)
def test_bad_definitions(operation, inputs, arguments, message):
    with mcm.open("test.db") as db, pytest.raises(mcm.Error, match=message):
        db.add_similarity("bad", operation, inputs, **arguments)


def test_the_commands(db, location, cli, monkeypatch):
    monkeypatch.setenv("MCM_DB", location)
    assert cli("similarity", "add", "both", "weighted_sum", "gaussian", "year", "weights=9,1").status == 0
    assert cli("similarity", "edit", "both", "--operation", "rank_fusion", "--keep", "5").status == 0
    assert cli("compute", "both").status == 0
    assert len(cli("similar", "id:1", "--by", "both", "--format", "json").json()) == 8
    assert cli("similarity", "rename", "both", "fused").status == 0
    _, listed = cli("similarity", "list", "--format", "json").json()
    assert (listed["name"], listed["state"], listed["arguments"]) == (
        "fused",
        "current",
        '{"weights": [9.0, 1.0]}',
    )
    assert "mcm field drop gaussian" in cli("similarity", "drop", "gaussian").err
    assert cli("similarity", "drop", "fused").status == 0
