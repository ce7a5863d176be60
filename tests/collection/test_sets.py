import pytest

import mcm
from tests.helpers import client, pair_table, rows, sql_state, write_song


@pytest.fixture
def db(db):
    db.sets["test"] = "-key:c/"
    return db


def test_a_set_keeps_its_songs(db, location, cli):
    assert (db.sets.add("test", 9), db.sets.remove("test", "key:a/"), db.sets.sizes()) == (7, 4, {"test": 4})
    assert [song.id for song in db.sets["test"]] == [4, 5, 6, 9]
    with pytest.raises(mcm.Invalid, match="no song matches"):
        db.sets["test"] = "nothing"
    assert cli("--db", location, "set", "add", "rest", "-set:test").err == "rest has 5 songs\n"
    assert cli("--db", location, "set", "drop", "test").status == 0
    assert ("test" in db.sets, cli("--db", location, "set", "list", "--format", "json").json()) == (
        False,
        [{"name": "rest", "songs": 5}],
    )


def test_a_compute_within_a_set_starts_on_no_other_song_and_loses_none(db):
    assert db.compute("gaussian", within="test")[0].computed == 6
    assert db.status("gaussian")[0].state == sql_state(db, "gaussian") == "incomplete"
    assert db.evaluate("gaussian", within="test").left_out == {}
    assert db.compute("gaussian", within="key:c/1")[0].computed == 1
    assert len(db.similarities["gaussian"].songs) == 7
    assert (db.compute("gaussian")[0].computed, db.compute("gaussian", within="test")[0].reused) == (2, 9)
    assert sql_state(db, "gaussian") == "current"


def test_a_field_restricted_to_a_set_follows_it(db, location, music):
    small = db.fields["gaussian"].copy("small", within="test")
    assert [each.computed for each in db.compute("small", "energy")] == [6, 9]
    db.compute("gaussian")
    whole = pair_table(db, "gaussian")
    assert pair_table(db, "small") == {
        pair: whole[pair] for pair in whole if "c/" not in str(pair).replace("flac", "")
    }
    assert len(small.values()) == len(rows(db, "SELECT * FROM val_small")) == 6
    write_song(music / "new.flac", 77)
    db.scan()
    assert small.status.state == sql_state(db, "small") == "current"
    with client(location) as other:
        other.execute("INSERT INTO song_sets VALUES ('test', 9)")
        assert small.status.state == sql_state(db, "small") == "incomplete"
        other.execute("DELETE FROM song_sets WHERE song_id = 1")
        assert small.status.state == sql_state(db, "small") == "stale"
    assert (small.compute().computed, [song.id for song in small.similarity.songs]) == (0, [2, 3, 4, 5, 6, 9])
    with pytest.raises(mcm.NotComputed, match="restricted to the set test"):
        small.similarity.nearest(1)
    with pytest.raises(mcm.Invalid, match="small is restricted"):
        del db.sets["test"]


def test_a_sweep_stays_within_its_set(db):
    table = db.sweep("gaussian", within="test", n_mfcc=[4, 6])
    assert {(each.state, each.songs) for each in db.status(*table["similarity"])} == {("current", 6)}
    assert rows(db, "SELECT DISTINCT scope, queries FROM evaluations") == [("within set:test", 6)]
    with pytest.raises(mcm.Invalid, match="mcm set add"):
        db.sweep("gaussian", within="genre:jazz", n_mfcc=[4])


def test_a_stored_score_follows_the_set_and_the_values_that_its_scope_names(db):
    def queries():
        return sorted(count for (count,) in rows(db, "SELECT queries FROM evaluations WHERE metric = 'map'"))

    db.compute("gaussian", "energy")
    db.evaluate("gaussian", within="test")
    db.evaluate("gaussian", queries="energy:0.. -set:test")
    assert queries() == [3, 6]
    db.sets.remove("test", 1)
    assert queries() == []
    db.compute("gaussian")
    assert queries() == [4, 5]
    db.fields["energy"].edit(excerpt=1)
    assert queries() == [5]
