import json

import numpy as np
import pytest

import mcm
from tests.algorithms.oracles import jensen_shannon
from tests.helpers import BUILT_IN, client, pair_table, relations, rows, sql_state


def test_the_main_job(db):
    field = db.add_field(
        "mfcc_d_2",
        "mfcc | delta | gmm",
        distance="monte_carlo",
        n_mfcc=8,
        delta_window=2,
        components=3,
        samples=200,
    )
    assert (
        str(field.compute()) == "mfcc_d_2: 9 songs computed, 0 reused, 0 failed; 36 pairs computed, 0 reused"
    )
    song = db.songs(artist="artist b")[0]
    neighbours = field.similarity.nearest(song, k=3)
    assert [each.song.artist for each in neighbours[:2]] == ["Artist B"] * 2
    assert field.value(song).means.shape == (3, 16)

    matrix, songs = field.similarity.matrix(), field.similarity.songs
    assert songs == db.songs()
    assert (matrix == matrix.T).all()
    assert pair_table(db, "mfcc_d_2") == {
        (a.key, b.key): matrix[i, j] for i, a in enumerate(songs) for j, b in enumerate(songs) if i != j
    }
    by_sql = db.sql(
        "SELECT song_b, distance FROM sim_mfcc_d_2 WHERE song_a = :a ORDER BY distance LIMIT 3", a=song.id
    )
    assert by_sql.values.tolist() == [[each.song.id, each.distance] for each in neighbours]
    assert db.evaluate("mfcc_d_2", truth="artist")["Rprec"] == 1


def test_stored_distances_are_those_of_the_stored_values(db):
    db.compute("gaussian")
    models = [mcm.from_blob(blob) for (blob,) in rows(db, "SELECT value FROM val_gaussian ORDER BY song_id")]
    expected = [[jensen_shannon(a, b) for b in models] for a in models]
    np.testing.assert_allclose(db.similarities["gaussian"].matrix(), expected, atol=1e-4)
    assert db.similarities["gaussian"].distance(2, "c/1.flac") == pytest.approx(expected[1][6], abs=1e-4)


def test_a_new_database(empty):
    assert list(empty.fields) == BUILT_IN
    assert empty.fields["timbre"].arguments == {"n_mfcc": 20, "components": 50, "samples": 2000}
    assert empty.similarities["sound"].inputs == ["profile"]
    assert [each.state for each in empty.status()] == ["editorial"] * 5 + ["new"] * (len(BUILT_IN) - 4)
    assert "nothing" not in empty.fields
    with pytest.raises(mcm.NotFound, match="did you mean 'timbre'"):
        empty.fields["timber"]
    with pytest.raises(mcm.NotComputed, match="mcm compute gaussian"):
        empty.similarities["gaussian"].matrix()


BAD_DEFINITIONS = [
    ("mfc | gmm", None, {}, "unknown step 'mfc': did you mean 'mfcc'"),
    ("mfcc | gmm", "monte", {}, "did you mean 'monte_carlo'"),
    ("mfcc | js", None, {}, "is a distance, not a step"),
    ("mfcc || gmm", None, {}, "joined by"),
    ("gmm", None, {}, "starts from audio"),
    ("mfcc | gmm | delta", None, {}, "'delta' takes frames, but 'gmm' before it gives gmm"),
    ("mfcc | gmm", "js", {}, "'js' takes gaussian"),
    ("mfcc | mfcc", None, {}, "takes audio"),
    ("tag", None, {}, "needs the argument column"),
    ("mfcc | gmm", None, {"component": 3}, "did you mean 'components'"),
    ("mfcc | gmm", None, {"mfcc.components": 3}, "unknown argument"),
    ("mfcc | gmm", None, {"components": 0}, "components must be an integer from 1 to 1024, not 0"),
    ("mfcc | gmm", None, {"components": 2.5}, "must be an integer"),
    ("mfcc | gmm", None, {"components": True}, "must be an integer"),
    ("mfcc", None, {"n_mfcc": 30, "n_mels": 20}, "needs n_mels of at least 31"),
    ("mfcc", None, {"frame_size": 32}, "too small"),
]


@pytest.mark.parametrize(("chain", "distance", "arguments", "message"), BAD_DEFINITIONS)
def test_a_bad_definition_is_refused_alike_from_python_and_sql(chain, distance, arguments, message):
    with mcm.open("test.db") as db:
        with pytest.raises(mcm.Error, match=message):
            db.add_field("bad", chain, distance=distance, **arguments)
        assert "bad" not in db.fields
        insert = "INSERT INTO fields (name, executable, distance, arguments) VALUES ('bad', :a, :b, :c)"
        db.sql(insert, a=chain, b=distance, c=json.dumps(arguments))
        assert db.fields["bad"].status.state == "invalid"
        with pytest.raises(mcm.Error, match=f"bad: .*{message}"):
            db.fields["bad"].compute()


@pytest.mark.parametrize(
    "name", ["Upper", "1st", "a b", "", "x" * 60, 'a"; DROP TABLE songs; --', "é", "a\n", "gaussian"]
)
def test_bad_names(empty, name):
    with pytest.raises(mcm.Invalid):
        empty.add_field(name, "mfcc")
    with pytest.raises(mcm.Invalid):
        empty.fields["timbre"].rename(name)


def test_the_longest_name_works(db):
    db.fields["gaussian"].copy("x" * 59).compute()
    assert len(pair_table(db, "x" * 59)) == 72


def test_fields_and_similarities_share_their_names(empty):
    empty.sql("INSERT INTO similarities (name, operation) VALUES ('mixed', 'nothing')")
    with pytest.raises(mcm.Invalid, match="already exists"):
        empty.add_field("mixed", "mfcc")
    assert empty.status()[-1].state == "invalid"
    for statement in (
        "INSERT INTO fields (name) VALUES ('mixed')",
        "UPDATE similarities SET name = 'gaussian'",
    ):
        with pytest.raises(mcm.Error, match="cannot have the same name"):
            empty.sql(statement)


@pytest.mark.parametrize(
    "text", ["{broken", "[1]", "{'n_mfcc': 8}", '{"n_mfcc": 8, "n_mfcc": 9}', "[" * 100_000], ids=range(5)
)
def test_one_bad_row_does_not_stop_the_others(db, text):
    db.sql("UPDATE fields SET arguments = :text WHERE name = 'timbre'", text=text)
    with pytest.raises(mcm.Error, match=r"timbre: the arguments are not .*JSON"):
        db.compute()
    assert [each.state for each in db.status("timbre", "gaussian")] == ["invalid", "current"]
    db.fields["timbre"].edit(arguments={"components": 2})
    assert db.fields["timbre"].compute().computed == 9


def test_a_life_in_plain_sql(db, location):
    with client(location) as sql:
        sql.execute(
            "INSERT INTO fields (name, executable, distance, arguments) "
            """VALUES ('small', 'mfcc|gmm', 'monte_carlo', '{"n_mfcc":8, "components":3}')"""
        )
        db.compute("small")
        table = pair_table(db, "small")

        sql.execute("UPDATE fields SET name = 'tiny' WHERE name = 'small'")
        assert len(db.similarities["tiny"].nearest(1)) == 8
        assert str(db.fields["tiny"].compute()).startswith(
            "tiny: 0 songs computed, 9 reused, 0 failed; 0 pairs"
        )
        assert pair_table(db, "tiny") == table

        sql.execute("DELETE FROM fields WHERE name = 'tiny'")
        db.compute("gaussian")
        for view in ("sim_small", "val_small", "sim_tiny", "val_tiny"):
            with pytest.raises(Exception, match=view):
                sql.execute(f"SELECT * FROM {view}")


def test_names_swapped_by_sql(db, location):
    db.compute("gaussian", db.fields["gaussian"].copy("other", distance="kl"))
    before = pair_table(db, "gaussian"), pair_table(db, "other")
    with client(location) as sql:
        for old, new in [("gaussian", "spare"), ("other", "gaussian"), ("spare", "other")]:
            sql.execute(f"UPDATE fields SET name = '{new}' WHERE name = '{old}'")
    assert (pair_table(db, "other"), pair_table(db, "gaussian")) == before


def test_a_row_replaced_under_its_name_is_seen_as_edited(db, location):
    db.compute("gaussian")
    with client(location) as sql:
        sql.execute("DELETE FROM fields WHERE name = 'gaussian'")
        sql.execute(
            "INSERT INTO fields (name, executable, distance) VALUES ('gaussian', 'mfcc | gaussian', 'kl')"
        )
    assert sql_state(db, "gaussian") == db.fields["gaussian"].status.state == "stale"
    db.compute("gaussian")
    assert sql_state(db, "gaussian") == "current"


def test_copy_edit_rename_drop(db):
    field = db.fields["timbre"].copy("small", components=2, unset=["samples"])
    assert field.arguments == {"n_mfcc": 20, "components": 2}
    field.edit(executable="mfcc | gaussian", distance="kl")
    assert (field.executable, field.distance, field.arguments) == ("mfcc | gaussian", "kl", {"n_mfcc": 20})
    with pytest.raises(mcm.Invalid):
        field.edit(n_mfcc=5, components=2)
    assert field.arguments == {"n_mfcc": 20}
    field.compute()
    db.evaluate(field)
    field.rename("other")
    assert rows(db, "SELECT DISTINCT similarity FROM evaluations") == [("other",)]
    assert len(pair_table(db, "other")) == 72
    field.drop()
    assert rows(db, "SELECT * FROM evaluations") == rows(db, "SELECT * FROM mcm_query_scores") == []
    assert not [name for name in relations(db) if "other" in name or "mcm_pairs" in name]
    with pytest.raises(mcm.NotFound):
        field.compute()


def test_a_field_without_a_distance(db):
    field = db.add_field("frames", "mfcc", n_mfcc=3)
    field.compute()
    assert [value.shape for value in field.values().values()] == [(63, 3)] * 9
    assert "frames" not in db.similarities
    with pytest.raises(mcm.Invalid, match="has no distance"):
        field.similarity.nearest(1)


def test_editorial_fields(db):
    db.sql("UPDATE songs SET artist = NULL WHERE id = 9")
    artist = db.fields["artist"]
    assert (artist.value(1), len(artist.values())) == ("Artist A", 8)
    artist.compute()
    np.testing.assert_array_equal(
        artist.similarity.matrix(), (1 - np.kron(np.eye(3), np.ones((3, 3))))[:8, :8]
    )
    with pytest.raises(mcm.NotComputed, match="has no artist"):
        artist.similarity.nearest(9)


@pytest.mark.parametrize("view", ["val_artist", "val_gaussian", "sim_gaussian"])
def test_views_are_read_only(db, view):
    db.compute("gaussian")
    with pytest.raises(mcm.Error, match="view"):
        db.sql(f"DELETE FROM {view}")


def test_keep_bounds_the_table_and_nothing_else(db):
    whole, bounded = db.fields["gaussian"], db.fields["gaussian"].copy("bounded", keep=2)
    assert [summary.pairs_computed for summary in db.compute(whole, bounded)] == [36, 0]
    assert rows(db, "SELECT keep FROM status WHERE songs = 9 ORDER BY keep") == [("2",), ("all",)]
    assert pair_table(db, "bounded") == {
        (song.key, each.song.key): each.distance
        for song in db.songs()
        for each in whole.similarity.nearest(song, 2)
    }
    for k in (1, 2, 5, 100):
        assert bounded.similarity.nearest(4, k) == whole.similarity.nearest(4, k)
    assert dict(db.evaluate(bounded, "year")) == dict(db.evaluate(whole, "year"))
    db.sql("UPDATE fields SET keep = 3 WHERE name = 'bounded'")
    assert bounded.status.state == "stale"
    bounded.compute()
    assert len(pair_table(db, "bounded")) == 27


def test_keep_is_chosen_once(db, monkeypatch, caplog):
    db.compute("gaussian")
    monkeypatch.setattr("mcm.engine.publish._ALL_PAIRS_UP_TO", 5)
    db.fields["gaussian"].edit(n_mfcc=5)
    db.compute("gaussian", db.add_field("later", "mfcc | gaussian", "js"))
    assert (db.fields["gaussian"].keep, db.fields["later"].keep) == ("all", "100")
    assert "sim_later keeps each song's 100 nearest" in caplog.text


@pytest.mark.parametrize("keep", ["all", 5])
@pytest.mark.parametrize("count", [0, 1, 2])
def test_tiny_collections(db, count, keep):
    db.sql("DELETE FROM songs WHERE id > :count", count=count)
    similarity = db.fields["gaussian"].copy("tiny", keep=keep).similarity
    similarity.compute()
    assert similarity.matrix().shape == (count, count)
    assert len(pair_table(db, "tiny")) == count * (count - 1)
    if count:
        assert [each.song.id for each in similarity.nearest(1, k=50)] == [2][: count - 1]
    if count < 2:
        with pytest.raises(mcm.Invalid, match="nothing to score"):
            db.evaluate("tiny")
