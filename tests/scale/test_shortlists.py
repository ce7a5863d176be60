import pytest

import mcm
from tests.helpers import pair_table, rows, sql_state, write_song


@pytest.fixture
def rough(db):
    db.fields["timbre"].edit(components=2)
    return db.fields["timbre"].copy("rough", shortlist="sound", keep=3)


def assert_ranks_the_shortlist(db):
    db.compute("timbre")
    whole, cheap = pair_table(db, "timbre"), db.similarities[db.fields["rough"].row["shortlist"]]
    listed = [(song.key, each.song.key) for song in cheap.songs for each in cheap.nearest(song, 3)]
    assert pair_table(db, "rough") == pytest.approx({pair: whole[pair] for pair in listed}, rel=1e-4)


def test_only_the_candidates_are_compared(db, rough, music):
    assert rough.compute().pairs_computed <= 27
    assert_ranks_the_shortlist(db)
    write_song(music / "new.flac", 77)
    db.scan()
    db.compute("sound")
    assert rough.status.state == sql_state(db, "rough") == "stale"
    assert rough.compute().pairs_reused > 0
    db.similarities["sound"].rename("cheap")
    db.remove(2)
    db.clean()
    assert rough.status.state == sql_state(db, "rough") == "current"
    assert_ranks_the_shortlist(db)
    assert len(rough.similarity.nearest(1, 8)) == 3
    with pytest.raises(mcm.Invalid, match="is an input of rough"):
        db.similarities["cheap"].drop()


def test_it_is_shown_as_approximate(db, rough, location, cli):
    db.add_similarity("mp", "mutual_proximity", "rough").compute()
    for command in (
        ["similar", "1", "--by", "rough"],
        ["status"],
        ["evaluate", "mp"],
        ["leaderboard"],
        ["export", "rough", "a.csv"],
        ["playlist", "1", "--by", "mp"],
        ["sql", "SELECT * FROM sim_rough"],
        ["hubs", "rough"],
    ):
        ran = cli("--db", location, *command)
        assert (ran.status, "approximate" in ran.out + ran.err) == (0, True), command
    assert sorted(rows(db, "SELECT name FROM status WHERE approximate IS NOT NULL")) == [("mp",), ("rough",)]
    assert all(
        "approximate" in scope
        for (scope,) in rows(db, "SELECT scope FROM evaluations WHERE similarity = 'rough'")
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"shortlist": "rough"}, "cycle"),
        ({"keep": "all"}, "number of its songs"),
        ({"shortlist": "bpm"}, "no distance"),
    ],
)
def test_bad_shortlists(rough, changes, message):
    with pytest.raises(mcm.Invalid, match=message):
        rough.edit(**changes)


def test_a_song_that_the_distance_fails_on(db):
    (odd := db.fields["energy"]).compute()
    loudest = max(odd.values().values())
    mcm.distance(name="fussy")(lambda a, b: abs(a - b) / int(loudest not in (a, b)))
    field = odd.copy("rough", distance="fussy", shortlist="gaussian", keep=3)
    assert (field.compute().failed, len(pair_table(db, "rough"))) == (1, 24)
