import os
import shutil
from pathlib import Path

import mutagen
import numpy as np
import pytest

import mcm
from mcm.engine import compute
from mcm.engine.definition import Definition
from mcm.executables import plugins, registry
from tests.helpers import (
    client,
    note,
    pair_table,
    rows,
    run_python,
    sound,
    sql_state,
    write_audio,
    write_song,
)


def reads(db, name):
    field = db.fields[name]
    similarity = field.similarity
    return [
        similarity.matrix,
        field.values,
        lambda: field.value(1),
        lambda: similarity.songs,
        lambda: similarity.nearest(1),
        lambda: similarity.distance(1, 2),
        lambda: db.evaluate(name),
    ]


def assert_stale(db, name, why):
    for read in reads(db, name):
        with pytest.raises(mcm.Stale, match=f"{why}.*`mcm compute {name}`"):
            read()


def work(summary):
    return summary.computed, summary.pairs_computed


@pytest.fixture
def db(db):
    db.compute("gaussian")
    db.evaluate("gaussian")
    return db


@pytest.mark.parametrize(
    ("change", "redone"),
    [
        ("""arguments = '{"n_mfcc": 12}'""", (9, 36)),
        ("executable = 'mfcc | delta | gaussian'", (9, 36)),
        ("distance = 'kl'", (0, 36)),
    ],
)
def test_an_edited_row(db, location, change, redone):
    before = pair_table(db, "gaussian")
    with client(location) as sql:
        sql.execute(f"UPDATE fields SET {change} WHERE name = 'gaussian'")
    assert_stale(db, "gaussian", "its row was edited")
    assert sql_state(db, "gaussian") == "stale"
    assert rows(db, "SELECT * FROM evaluations") == rows(db, "SELECT * FROM query_evaluations") == []
    assert pair_table(db, "gaussian") == before
    assert work(db.fields["gaussian"].compute()) == redone
    assert sql_state(db, "gaussian") == "current"
    assert pair_table(db, "gaussian") != before
    assert rows(db, "SELECT value FROM evaluations WHERE metric = 'num_rel'") == [(18,)]


def test_a_row_edited_into_nonsense(db):
    db.sql("UPDATE fields SET arguments = '{' WHERE name = 'gaussian'")
    assert_stale(db, "gaussian", "not valid JSON")


def test_a_row_that_is_only_written_differently_is_the_same(db):
    same = """executable = ' mfcc|gaussian', arguments = '{"hop_size": 512, "mfcc.n_mfcc": 25.0}'"""
    db.sql(f"UPDATE fields SET {same} WHERE name = 'gaussian'")
    assert db.fields["gaussian"].status.state == "current"
    assert work(db.fields["gaussian"].compute()) == (0, 0)
    assert sql_state(db, "gaussian") == "current"


def test_changed_audio_is_noticed_by_a_scan(db, music):
    write_song(music / "a" / "2.flac", seed=99, voice=2, artist="Artist A")
    db.scan(music)
    assert_stale(db, "gaussian", "1 song changed or removed")
    assert sql_state(db, "gaussian") == "stale"
    assert len(rows(db, "SELECT song_id FROM val_gaussian")) == 8
    assert work(db.fields["gaussian"].compute()) == (1, 8)
    assert db.similarities["gaussian"].nearest(2, 1)[0].song.artist == "Artist C"
    ((stored,),) = rows(db, "SELECT value FROM evaluations WHERE metric = 'Rprec'")
    assert stored == db.evaluate("gaussian")["Rprec"] < 1


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no status change time")
def test_changed_audio_is_noticed_by_a_compute_even_with_its_size_and_time_kept(db, music):
    path = write_audio(music / "x.wav", sound(50))
    db.scan(music)
    db.compute("gaussian", "timbre")
    before = path.stat()
    write_audio(path, sound(51))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    assert work(db.fields["gaussian"].compute()) == (1, 9)
    assert_stale(db, "timbre", "1 song changed")


def test_audio_that_changes_during_a_run_is_not_stored_under_its_old_hash(db, music, monkeypatch):
    original = compute.extract

    def meddle(*arguments):
        write_song(music / "a" / "1.flac", seed=99)
        original(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(compute, "extract", meddle)
        assert db.fields["timbre"].compute().failed == 1
    assert db.fields["timbre"].status.state == "incomplete"
    assert work(db.fields["timbre"].compute()) == (1, 8)


def test_a_song_deleted_by_sql(db):
    db.sql("DELETE FROM songs WHERE id = 5")
    assert_stale(db, "gaussian", "1 song changed or removed")
    assert work(db.fields["gaussian"].compute()) == (0, 0)
    assert len(pair_table(db, "gaussian")) == len(rows(db, "SELECT * FROM sim_gaussian")) == 56


def test_new_songs_are_reported_as_not_computed(db, music, caplog):
    write_song(music / "d.flac", seed=99, artist="Artist A")
    db.scan(music)
    assert sql_state(db, "gaussian") == db.fields["gaussian"].status.state == "incomplete"
    assert len(db.similarities["gaussian"].nearest(1, 20)) == 8
    assert "gaussian is not computed yet for 1 song" in caplog.text
    assert db.evaluate("gaussian").left_out == {"not computed": 1}
    with pytest.raises(mcm.NotComputed, match=r"not computed yet for d.flac"):
        db.similarities["gaussian"].nearest(10)
    assert work(db.fields["gaussian"].compute()) == (1, 9)
    assert rows(db, "SELECT DISTINCT queries FROM evaluations") == [(10,)]


def test_moving_and_retagging_extract_nothing(db, music, tmp_path):
    moved = Path(shutil.move(music, tmp_path / "elsewhere"))
    file = mutagen.File((moved / "a" / "1.flac").rename(moved / "renamed.flac"))
    file["title"] = "New title"
    file.save()
    assert db.scan(moved).moved == 9
    assert db.song(1).title == "New title"
    assert sql_state(db, "gaussian") == "current"
    assert work(db.fields["gaussian"].compute()) == (0, 0)


def test_a_changed_label_outdates_the_truth_and_not_the_measure(db):
    db.compute("artist")
    db.sql("UPDATE songs SET title = 'Anything'")
    assert sql_state(db, "artist") == "current"
    db.sql("UPDATE songs SET artist = 'Artist B' WHERE id = 1")
    assert (sql_state(db, "artist"), sql_state(db, "gaussian")) == ("stale", "current")
    assert rows(db, "SELECT * FROM evaluations") == []
    with pytest.raises(mcm.Stale):
        db.similarities["artist"].matrix()
    db.compute("gaussian")
    assert rows(db, "SELECT value FROM evaluations WHERE metric = 'num_rel'") == [(20,)]
    db.sql("UPDATE songs SET artist = 'Artist A' WHERE id = 1")
    assert sql_state(db, "artist") == "current"


def test_a_shared_result_follows_and_a_shared_row_does_not(db, music):
    db.compute("gaussian", db.fields["gaussian"].copy("twin"))
    db.fields["gaussian"].edit(n_mfcc=5)
    before = pair_table(db, "twin")
    db.compute("gaussian")
    assert pair_table(db, "twin") == before != pair_table(db, "gaussian")


def test_a_row_edited_during_its_run_is_not_published(db, location, monkeypatch):
    def meddle(*arguments):
        db.fields["timbre"].edit(components=2)

    monkeypatch.setattr(compute, "compare", meddle)
    with pytest.raises(mcm.Stale, match="edited during the run"):
        db.compute("timbre")
    assert sql_state(db, "timbre") == "new"


def test_results_of_code_that_is_not_loaded_stay_readable(db):
    mcm.extractor(name="peak")(lambda audio: float(audio.max()))
    mcm.distance(name="gap")(lambda a, b: abs(a - b))
    db.add_field("own", "peak", distance="gap").compute()
    del registry._REGISTRY["peak"]
    for read in reads(db, "own"):
        read()
    assert "code not loaded, so not checked: peak" in db.fields["own"].status.detail
    mcm.distance(name="gap")(lambda a, b: abs(a - b) * 2)
    assert_stale(db, "own", "the code of gap has changed")


def test_changed_code_is_run_again(db, calls):
    path = calls.path

    def define(scale):
        mcm.extractor(name="peak")(lambda audio: note(path) or scale * float(audio.max()))

    define(1)
    field = db.add_field("own", "peak", distance="equal")
    field.compute()
    before = field.value(1)
    define(1)
    assert work(field.compute()) == (0, 0)
    define(2)
    assert_stale(db, "own", "the code of peak has changed")
    field.compute()
    assert field.value(1) == 2 * before
    assert len(calls.take()) == 18


CODE = '''
import functools, re, enum, dataclasses
import numpy as np
import mcm

LIMIT = 3
UNUSED = 1
TABLE = {"weights": np.array([1.0, 2.0]), "names": {"a", "b"}, "pattern": re.compile("x")}

class Mode(enum.Enum):
    FAST = 1

@dataclasses.dataclass
class Settings:
    depth: int = 4

    @property
    def twice(self):
        return self.depth * 2

    @staticmethod
    def offset():
        return 7

SETTINGS = Settings(depth=5)

@functools.cache
def deep(n):
    return deep(n - 1) if n else LIMIT

def helper(x, power=2):
    return [deep(1) * item**power for item in x]

partial = functools.partial(helper, power=6)

@mcm.extractor(version=1, sample_rate=8000)
def measured(audio, *, gain: float = 1.0):
    """Words."""
    # A comment.
    extra = SETTINGS.twice + Settings.offset() + Mode.FAST.value
    return sum(helper(TABLE["weights"]) + partial([1])) * gain + extra
'''


def identity(code, name):
    Path(name).write_text(code)
    plugins.load(name)
    return Definition.resolve("measured", None, {}, None, None).fingerprint


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("# A comment.", "# Another,\n\n    # and longer.", False),
        ('"""Words."""', "", False),
        ("UNUSED = 1", "UNUSED = 2\ndef other(): ...", False),
        ('{"a", "b"}', "{'b',   'a'}", False),
        ("* gain +", "* gain -", True),
        ("LIMIT = 3", "LIMIT = 4", True),
        ("LIMIT = 3", "LIMIT = 3.0", True),
        ("[1.0, 2.0]", "[1.0, 2.5]", True),
        ('compile("x")', 'compile("y")', True),
        ("FAST = 1", "FAST = 2", True),
        ("depth=5", "depth=6", True),
        ("self.depth * 2", "self.depth * 3", True),
        ("return 7", "return 8", True),
        ("item**power", "item*power", True),
        ("power=2", "power=3", True),
        ("power=6", "power=7", True),
        ("if n else", "if n > 0 else", True),
        ("gain: float = 1.0", "gain: float = 2.0", True),
        ("version=1", "version=2", True),
        ("sample_rate=8000", "sample_rate=16000", True),
    ],
)
def test_what_counts_as_a_functions_code(old, new, matters):
    assert old in CODE
    assert (identity(CODE, "before.py") != identity(CODE.replace(old, new), "after.py")) == matters


def test_the_version_is_the_same_in_every_process():
    Path("own.py").write_text(CODE + "\nprint(mcm.executables.registry.loaded('measured').version())")
    commands = [["own.py"], ["-c", "import own"], ["-c", "import own"]]
    versions = {
        run_python(*each, env={**os.environ, "PYTHONHASHSEED": str(seed)})
        for seed, each in enumerate(commands)
    }
    assert len(versions) == 1


def test_code_counts_as_it_was_loaded_and_constants_as_they_are():
    def now():
        return Definition.resolve("measured", None, {}, None, None).fingerprint

    before = identity(CODE, "own.py")
    Path("own.py").write_text(CODE.replace("item**power", "item + power"))
    assert now() == before
    registry.loaded("measured").function.__globals__["LIMIT"] = 9
    assert now() != before


def test_a_built_in_that_gives_other_numbers_needs_a_new_version(tmp_path):
    """If this fails, raise the version of the executable that changed, and then the numbers here."""
    for seed in (1, 2):
        write_audio(tmp_path / "m" / f"{seed}.wav", sound(seed, seed, rate=44_100), 44_100)
    with mcm.open("test.db") as db:
        db.scan("m")
        fields = [
            db.fields["gaussian"],
            db.add_field("kl", "mfcc | delta | gaussian", distance="kl", n_mfcc=5),
            db.fields["timbre"].copy("small", n_mfcc=5, components=2),
        ]
        db.compute(*fields)
        found = [field.similarity.distance(1, 2) for field in fields]
        contents = [content for (content,) in rows(db, "SELECT content FROM songs ORDER BY id")]
    assert {each.version() for each in mcm.list_executables()} == {"1"}
    assert contents == ["164806e486da3880833880c0faaef9d7", "99ca8d076479fcab488e00dbb356ec3f"]
    np.testing.assert_allclose(found, [2.1408, 1417.05, 1720.94], rtol=1e-3)
