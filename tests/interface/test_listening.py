import itertools
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcm
from mcm.metrics import reliability
from tests.helpers import client, rows, sql_state


@pytest.fixture
def study(db):
    db.compute("gaussian", "sound")
    return db.listening_tests.add("study", "gaussian", "sound", seeds=3, k=2)


def answer(test, rating, name=""):
    listener = test.join(name)
    for seed, ratings in listener.trials():
        for candidate in ratings:
            listener.rate(seed, candidate, rating(seed, candidate))
    return listener


def asked(db, measure):
    query = "SELECT seed_id, candidate_id FROM listening_pairs WHERE measure = :measure"
    return sorted(rows(db, query, measure=measure))


def test_candidates_are_the_nearest_by_other_artists(db, study):
    seeds = {db.song(seed) for seed, _ in asked(db, "")}
    assert len({seed.artist for seed in seeds}) == 3
    for name in ("gaussian", "sound"):
        nearest = db.similarities[name].nearest
        expected = [(a.id, b.song.id) for a in seeds for b in nearest(a, 2, among=f'-artist="{a.artist}"')]
        assert asked(db, name) == sorted(expected)


def test_only_playable_songs_of_the_set_and_no_copies(db, music):
    shutil.copy(music / "a/1.flac", music / "copy.flac")
    (music / "a/2.flac").unlink()
    db.scan()
    db.sets["some"] = 'artist="Artist A"'
    test = db.listening_tests.add("study", songs="some", same_artist=True)
    assert {frozenset(db.song(id).title for id in pair) for pair in asked(db, "")} == {
        frozenset(["Song a1", "Song a3"])
    }
    assert test.overview.among == "set:some"


def test_each_listener_has_a_lasting_order_of_their_own(study):
    def order(listener):
        return tuple((seed, each) for seed, ratings in listener.trials() for each in ratings)

    listeners = [study.join() for _ in range(6)]
    assert len(set(map(order, listeners))) > 1 == len({frozenset(order(each)) for each in listeners})
    assert order(study.listener(listeners[0].secret)) == order(listeners[0])


def test_answers_become_a_ground_truth_that_is_never_stale(db, study, location):
    db.compute("study")  # with no answers yet
    good = set(asked(db, "gaussian"))
    first = answer(study, lambda *pair: 5 if pair in good else 1)
    assert (study.similarity.status.state, sql_state(db, "study")) == ("stale", "stale")
    second = answer(study, lambda *pair: 4 if pair in good else 2)
    study.similarity.compute()
    table = {(a, b): distance for a, b, distance in rows(db, "SELECT * FROM sim_study")}
    assert table == pytest.approx(
        {pair: 0.2 if pair in good else 1.4 for pair in [*asked(db, "sound"), *asked(db, ""), *good]}
    )
    score = db.evaluate("gaussian", "study", exclude="artist")
    assert (score["Rprec"], score.queries) == (1, 3)
    assert study.scores().set_index("measure")["rating"]["gaussian"] == 4.5
    assert "study" not in db.measures()

    with client(location) as other:
        other.execute(f"DELETE FROM listeners WHERE id = {first.id}")
    assert rows(db, "SELECT * FROM evaluations WHERE truth = 'study'") == []
    with pytest.raises(mcm.Stale, match="answers"):
        db.evaluate("gaussian", "study")
    db.compute("study")
    assert study.similarity.distance(*min(good)) == pytest.approx(0.4)
    for name, arguments in {"strict": {"min_answers": 2}, "others": {"without": [second.id]}}.items():
        db.add_similarity(name, "listening", [], test="study", **arguments).compute()
        assert rows(db, f"SELECT * FROM sim_{name}") == []


def test_answers_outlast_their_row_a_copy_and_a_clean(db, study):
    answer(study, lambda seed, candidate: 1 + candidate % 5, "=one")
    db.compute("study")
    before, gone = study.answers(), asked(db, "")[0][1]
    db.copy("whole.db")
    db.copy("part.db", f"-id:{gone}")
    db.remove(f"id:{gone}")
    db.clean()
    with mcm.open("whole.db") as whole, mcm.open("part.db") as part:
        assert whole.listening_tests["study"].answers().equals(before)
        assert part.listening_tests["study"].answers().equals(study.answers())
        assert part.listening_tests["study"].overview.link != study.overview.link
        assert {each.status("study")[0].state for each in (db, whole, part)} == {"current"}
        assert rows(part, "SELECT * FROM sim_study ORDER BY 1, 2") == rows(
            db, "SELECT * FROM sim_study ORDER BY 1, 2"
        )
    study.similarity.drop()
    assert 0 < len(study.answers()) < len(before)


def test_a_test_called_test_leaves_the_others_alone(db, study):
    db.compute("study")
    answer(other := db.listening_tests.add("test"), lambda *_: 3)
    assert (other.similarity.compute().name, sql_state(db, "study")) == ("test", "current")
    other.drop()
    assert study.similarity.status.state == "current"


def test_refusals(db, study):
    seed, ratings = (listener := study.join()).trials()[0]
    for words, attempt in {
        "already exists": lambda: db.listening_tests.add("timbre"),
        "not computed": lambda: db.listening_tests.add("new", "timbre"),
        "seeds must be": lambda: db.listening_tests.add("new", seeds=0),
        "1 to 100 candidates": lambda: db.listening_tests.add("new", random=0),
        "rating must be": lambda: listener.rate(seed, min(ratings), 0),
        "does not ask": lambda: listener.rate(seed, seed, 3),
        "no listening test 'none'": db.add_similarity("lost", "listening", [], test="none").compute,
    }.items():
        with pytest.raises(mcm.Error, match=words):
            attempt()
    assert "new" not in db.similarities


def test_the_commands(db, location, cli, monkeypatch):
    monkeypatch.setenv("MCM_DB", location)
    assert "/listen/" in cli("listening", "add", "study", "--seeds", 2, "--random", 3).err
    assert cli("listening", "show", "study", "listeners", "--format", "json").json() == []
    for name in ("=one", "two"):
        answer(db.listening_tests["study"], lambda seed, candidate: 1 + candidate % 5, name)
    assert "alpha is 1.00 on the 6 pairs" in cli("listening", "show", "study", "listeners").err
    assert "'=one" in cli("listening", "show", "study", "answers", "--format", "csv").out
    cli("listening", "close", "study")
    (listed,) = cli("listening", "list", "--format", "json").json()
    assert (listed["is_open"], listed["answers"]) == (False, 12)
    assert [cli("listening", "drop", "study", *more).status for more in ([], ["--yes"])] == [1, 0]
    assert (rows(db, "SELECT * FROM listening_answers"), "study" in db.similarities) == ([], False)


@given(st.lists(st.lists(st.integers(1, 5), min_size=1, max_size=4), min_size=1, max_size=8))
def test_alpha_is_its_definition(units):
    def squares(values):
        return sum((a - b) ** 2 for a, b in itertools.permutations(values, 2))

    shared = [unit for unit in units if len(unit) > 1]
    pooled = [value for unit in shared for value in unit]
    observed = sum(squares(unit) / (len(unit) - 1) for unit in shared)
    expected = 1 - observed * (len(pooled) - 1) / squares(pooled) if squares(pooled) else np.nan
    items = np.repeat(np.arange(len(units)), list(map(len, units)))
    assert reliability.alpha(items, np.concatenate(units).astype(float)) == pytest.approx(
        expected, nan_ok=True
    )


def test_a_listeners_agreement_leaves_their_own_ratings_out():
    ratings = np.array([[1, 2, 4, 5], [2, 2, 5, 3], [5, 1, 1, 2]], float)
    found = reliability.with_the_others(np.tile(np.arange(4), 3), ratings.ravel(), np.arange(12) < 4)
    assert found == pytest.approx(np.corrcoef(ratings[0], ratings[1:].mean(axis=0))[0, 1])
