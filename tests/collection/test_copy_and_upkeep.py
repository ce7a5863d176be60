import os
import shutil
import uuid
from pathlib import Path

import numpy as np
import pytest

import mcm
from mcm.executables import registry
from tests.helpers import clustered, failures, import_matrix, note, pair_table, rows, write_song

MEASURES = ("gaussian", "near", "own", "mp", "theirs", "artist")


@pytest.fixture(params=["to sqlite", "to postgres"])
def target(request, tmp_path):
    if request.param == "to sqlite":
        return str(tmp_path / "copy.db")
    return f"{request.getfixturevalue('postgres_server')}?schema=copy_{uuid.uuid4().hex}"


def define(db, calls):
    @mcm.extractor
    def peak(audio):
        note(calls.path)
        return float(audio.max())

    mcm.distance(name="rise")(lambda a, b: abs(a - b) + (a > b))
    db.fields["gaussian"].copy("near", keep=2)
    db.add_field("own", "peak", distance="rise")
    db.add_similarity("mp", "mutual_proximity", "gaussian")


@pytest.fixture
def study(db, music, calls):
    """Every kind of row, with results whose code is no longer loaded."""
    (music / "broken.mp3").write_text("no audio")
    db.scan()
    define(db, calls)
    import_matrix(db, "theirs", clustered(0)[:9, :9])
    db.compute(*MEASURES)
    db.add_field("rating", type="number").set("id:1..5", 2.5)
    db.sets["test"] = "id:2..6"
    db.evaluate("mp")
    calls.take()
    del registry._REGISTRY["peak"], registry._REGISTRY["rise"]
    return db


def from_scratch(music, calls, keys):
    for path in [path for path in music.rglob("*.*") if path.relative_to(music).as_posix() in keys]:
        (to := Path("scratch", path.relative_to(music))).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, to)
    with mcm.open("scratch.db") as db:
        db.scan("scratch")
        define(db, calls)
        db.compute(*(names := [name for name in MEASURES if name != "theirs"]))
        return {name: pytest.approx(pair_table(db, name), rel=1e-4) for name in names}


def assert_as_if_made_anew(db, music, calls):
    assert {each.state for each in db.status(*MEASURES)} == {"current"}
    assert calls.take() == []
    expected = from_scratch(music, calls, {song.key for song in db.songs()})
    assert {name: pair_table(db, name) for name in expected} == expected
    assert {
        (each.computed, each.pairs_computed) for each in db.compute(*MEASURES) if each.name != "artist"
    } == {(0, 0)}


def test_a_whole_database_moves(study, target):
    study.remove("key:broken")
    study.fields["near"].edit(n_mfcc=3)
    assert study.copy(target) == 9
    tables = [
        "songs",
        "fields",
        "similarities",
        "status",
        "failures",
        "evaluations",
        "val_rating",
        "val_own",
        "song_sets",
    ]
    with mcm.open(target) as copy:
        for table in [*tables, "query_evaluations", *(f"sim_{name}" for name in MEASURES)]:
            assert set(rows(copy, f"SELECT * FROM {table}")) == set(rows(study, f"SELECT * FROM {table}")), (
                table
            )
        assert copy.status() == study.status()
        assert len(copy.songs("rating:2.5 set:test artist:artist")) == 4
        assert (copy.scan().added, copy.songs()[-1].id) == (1, 11)
        assert copy.add_field("more", "mfcc").name == "more"
    with pytest.raises(mcm.Invalid, match="holds songs already"):
        study.copy(target)


def test_a_test_database(study, target, music, calls):
    assert study.copy(target, "-id:1,5,9") == 7
    with mcm.open(target) as copy:
        assert_as_if_made_anew(copy, music, calls)
        assert copy.similarities["theirs"].distance(2, 3) == study.similarities["theirs"].distance(2, 3)
        assert (list(failures(copy, "own")), copy.sets.sizes(), len(copy.fields["rating"].values())) == (
            ["broken.mp3"],
            {"test": 4},
            3,
        )
        assert rows(copy, "SELECT count(*) FROM mcm_values WHERE as_real IS NOT NULL") == [(6,)]
        assert copy.scan().added == 0
    assert len(study.songs()) == 10


@pytest.mark.parametrize("gone", ["id:2", "id:1..5,10"])
def test_removed_songs_leave_no_row(study, music, calls, gone):
    ids = [song.id for song in study.songs(gone)]
    assert study.remove(gone) == len(ids)
    assert len(list(music.rglob("*.*"))) == 10
    assert_as_if_made_anew(study, music, calls)
    for table in (
        "annotations",
        "song_sets",
        "mcm_failures",
        "mcm_folded",
        "mcm_query_scores",
        "mcm_members",
    ):
        assert not {id for (id,) in rows(study, f"SELECT song_id FROM {table}")} & set(ids), table
    assert None not in {key for pair in pair_table(study, "theirs") for key in pair}
    assert rows(study, "SELECT count(*) FROM mcm_values WHERE as_real IS NOT NULL") == [
        (9 - len(set(ids) - {10}),)
    ]
    assert rows(study, "SELECT DISTINCT similarity FROM evaluations") == [("mp",)]
    with pytest.raises(mcm.Invalid, match="every song"):
        study.remove(" ")


def test_removing_a_copy_leaves_the_other(db, music):
    shutil.copy(music / "a" / "1.flac", music / "copy.flac")
    db.scan()
    db.compute("gaussian")
    assert [[song.key for song in group] for group in db.duplicates()] == [["a/1.flac", "copy.flac"]]
    db.remove(1)
    assert (
        db.similarities["gaussian"].matrix().shape,
        db.compute("gaussian")[0].computed,
        db.duplicates(),
    ) == ((9, 9), 0, [])


def test_cleaning_frees_only_what_nothing_uses(study, music, calls):
    mcm.extractor(name="bulk")(lambda audio: np.resize(audio, 100_000))
    study.add_field("bulk", "bulk", distance="euclidean").compute()
    study.add_field("typo").set(1, "x")
    study.fields["bulk"].drop(), study.fields["typo"].drop()
    assert study.clean() > 3_000_000
    assert rows(study, "SELECT DISTINCT name FROM annotations") == [("rating",)]
    assert study.similarities["theirs"].matrix().shape == study.similarities["own"].matrix().shape == (9, 9)
    assert_as_if_made_anew(study, music, calls)


def test_failures_are_listed_and_retried(db, location, cli, tmp_path):
    mended = tmp_path / "mended"
    mcm.extractor(name="fussy")(lambda audio: 1 / int(bool(audio.max() < 0.6 or mended.exists())))
    failed = db.add_field("fussy", "fussy").compute().failed
    assert 0 < failed == len(db.failures()) == len(db.songs("is:failed")) == len(db.songs("failed:fussy"))
    assert "ZeroDivisionError" in cli("--db", location, "failures", "--format", "json").json()[0]["reason"]
    mended.touch()
    assert db.compute("fussy")[0].failed == failed
    assert (
        cli("--db", location, "compute", "fussy", "--retry", "--format", "json").json()[0]["computed"]
        == failed
    )
    assert db.failures("fussy") == []


def test_missing_files_are_listed_and_removed_on_request(db, music, location, cli):
    (music / "a" / "1.flac").unlink()
    assert [row["key"] for row in cli("--db", location, "missing", "--format", "json").json()] == ["a/1.flac"]
    assert (cli("--db", location, "remove", "is:missing").status, len(db.songs())) == (1, 9)
    assert (cli("--db", location, "remove", "is:missing", "--yes").status, len(db.songs())) == (0, 8)


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_database_and_its_music_move_together(music, move):
    os.makedirs("old/data")
    shutil.move(music, "old/music")
    with mcm.open("old/data/my.db") as db:
        db.scan("old/music")
        db.compute("gaussian")
    move("old", "new")
    with mcm.open("new/data/my.db") as db:
        assert db.song(1).path == os.path.realpath("new/music/a/1.flac")
        assert (db.compute("gaussian")[0].computed, db.scan().unchanged, db.missing()) == (0, 9, [])


def test_a_database_that_moves_alone_keeps_its_music(music):
    with mcm.open("my.db") as db:
        db.scan(music)
    write_song(Path("elsewhere/music/a/1.flac"), 99)
    shutil.move("my.db", "elsewhere")
    with mcm.open("elsewhere/my.db") as db:
        assert db.song(1).path == str(music / "a" / "1.flac")


def test_relocating_from_another_system(db, music):
    db.compute("gaussian")
    db.execute("UPDATE songs SET missing = TRUE, path = 'D:\\Music\\' || replace(key, '/', '\\')")
    with pytest.raises(mcm.NotFound, match="check the new folder"):
        db.relocate("D:\\Music", music / "a")
    assert db.relocate("D:/Music/", music) == 9
    assert (db.songs("is:missing"), db.compute("gaussian")[0].computed, len(db.songs("path:music/a/"))) == (
        [],
        0,
        3,
    )


def test_a_removed_songs_tag_is_not_taken_for_a_recording(catalogue):
    theirs = import_matrix(catalogue, "theirs", matrix := clustered(0))
    catalogue.fields["title"].set(40, "head")  # as a part of an import is called
    catalogue.compute("title")
    catalogue.remove(40)
    np.testing.assert_array_equal(theirs.matrix(), matrix[:39, :39])
