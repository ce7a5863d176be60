import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import mcm
from mcm.engine import pair_tables
from tests.helpers import (
    BUILT_IN,
    client,
    failures,
    finish,
    pair_table,
    relations,
    rows,
    sql_state,
    start,
    wait_until,
    write_song,
)

COUNT = "SELECT count(*), sum(distance) FROM sim_gaussian"

GATED = """
import os, signal, time
import mcm

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs inherit it ignored

def pause(kind):
    with open(kind, "a") as file:
        print(os.getpid(), file=file)
    while os.path.exists(kind + ".gate") and len(open(kind).readlines()) > 4:
        time.sleep(0.02)

@mcm.extractor
def peak(audio):
    pause("extract")
    return float(audio.max())

@mcm.distance(symmetric=True)
def gap(a, b):
    pause("compare")
    return abs(a - b)
"""


def lines(name):
    return Path(name).read_text().split() if Path(name).exists() else []


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def gated(db, location):
    """Starts a compute that sticks at the fifth call of a stage, until its gate file is removed."""
    Path("gated.py").write_text(GATED)
    db.sql("INSERT INTO fields (name, executable, distance) VALUES ('own', 'peak', 'gap')")
    processes = []

    def begin(stage=None):
        if stage:
            Path(f"{stage}.gate").touch()
        arguments = [
            "--db",
            location,
            "--plugin",
            "gated.py",
            "compute",
            "own",
            "--workers",
            "1",
            "--format",
            "json",
        ]
        processes.append(start(*arguments, start_new_session=True))
        wait_until(lambda: not stage or len(lines(stage)) > 4)
        return processes[-1]

    yield begin
    for process in processes:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("change", ["rebuild", "addition"])
def test_a_reader_sees_the_old_table_until_the_new_one_is_whole(db, location, music, monkeypatch, change):
    db.compute("gaussian")
    if change == "rebuild":
        db.fields["gaussian"].edit(n_mfcc=5)
    else:
        write_song(music / "new.flac", 99)
        db.scan(music)
    seen, original = [], pair_tables._all_pairs
    with client(location) as sql:
        before = sql.execute(COUNT).fetchone()

        def watched(*arguments):
            for band in original(*arguments):
                yield band
                seen.append(sql.execute(COUNT).fetchone())

        monkeypatch.setattr(pair_tables, "_all_pairs", watched)
        monkeypatch.setattr(pair_tables, "_ROWS", 2)
        db.compute("gaussian")
        assert len(seen) > 4
        assert set(seen) == {before}
        assert sql.execute(COUNT).fetchone()[0] == (72 if change == "rebuild" else 90)
        assert sql.execute(COUNT).fetchone() != before


def test_a_fault_while_publishing_leaves_the_old_result(db, monkeypatch):
    db.compute("gaussian")
    before = pair_table(db, "gaussian"), relations(db)
    db.fields["gaussian"].edit(n_mfcc=5)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("mcm.store.results.remove_unused", lambda _: 1 / 0)
        db.compute("gaussian")
    assert (pair_table(db, "gaussian"), relations(db)) == before
    assert db.fields["gaussian"].compute().pairs_computed == 0


def test_users_views_survive_and_are_protected(db):
    db.compute("gaussian")
    db.sql("CREATE VIEW close AS SELECT song_a, min(distance) AS distance FROM sim_gaussian GROUP BY song_a")
    db.sql("CREATE VIEW mentions AS SELECT 'sim_timbre' AS sim_timbre")
    before = rows(db, "SELECT * FROM close ORDER BY 1")
    field = db.fields["gaussian"]
    field.edit(n_mfcc=5)
    field.compute()
    assert len(before) == 9
    assert rows(db, "SELECT * FROM close ORDER BY 1") != before
    for action in (field.drop, lambda: field.rename("other"), lambda: field.edit(distance=None)):
        with pytest.raises(mcm.Error, match="sim_gaussian is used by your view close"):
            action()
    assert field.status.state == "current"
    db.compute("timbre")
    db.fields["timbre"].drop()


@pytest.mark.parametrize("statement", ["DELETE FROM fields", "UPDATE fields SET name = 'other'"])
def test_a_view_outlives_a_row_that_sql_removed_from_under_it(db, statement):
    db.compute("gaussian")
    db.sql("CREATE VIEW mine AS SELECT * FROM sim_gaussian")
    db.sql(f"{statement} WHERE name = 'gaussian'")
    db.compute("timbre")
    db.compute("timbre")
    assert len(rows(db, "SELECT * FROM mine")) == 72
    db.sql("DROP VIEW mine")
    db.compute("timbre")
    assert "sim_gaussian" not in relations(db)


def test_a_users_table_is_never_replaced(db):
    db.sql("CREATE TABLE sim_gaussian (precious INTEGER)")
    with pytest.raises(mcm.Error, match="sim_gaussian exists and was not made by mcm"):
        db.compute("gaussian")
    assert list(db.sql("SELECT * FROM sim_gaussian").columns) == ["precious"]


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("stage", "how"), [("extract", "kill"), ("compare", "kill"), ("extract", "interrupt")]
)
def test_a_run_that_is_cut_short_resumes(db, gated, stage, how):
    process = gated(stage)
    table = "mcm_values" if stage == "extract" else "mcm_tiles"
    wait_until(lambda: len(rows(db, f"SELECT 1 FROM {table}")) >= (4 if stage == "extract" else 1))
    if how == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
        ran = finish(process)
        assert (ran.status, "Traceback" in ran.err, "interrupted" in ran.err) == (130, False, True)
    wait_until(lambda: is_gone(lines(stage)[-1]), seconds=10)
    assert (sql_state(db, "own"), failures(db, "own"), "sim_own" in relations(db)) == ("new", {}, False)
    Path(f"{stage}.gate").unlink()
    (summary,) = finish(gated()).json()
    assert (summary["computed"], summary["failed"]) == (5 if stage == "extract" else 0, 0)
    assert (summary["pairs_reused"] > 0) == (stage == "compare")
    assert len(pair_table(db, "own")) == 72


def test_others_work_or_wait_during_a_compute(db, gated):
    first = gated("extract")
    second = gated()
    db.sql("UPDATE songs SET genre = 'Noise'")
    db.add_field("frames", "mfcc")
    assert db.compute("gaussian")[0].computed == 9
    Path("extract.gate").unlink()
    assert sorted(finish(each).json()[0]["computed"] for each in (first, second)) == [0, 9]
    assert (len(lines("extract")), len(lines("compare"))) == (9, 36)


def test_a_writer_waits_for_another(db, caplog):
    with ThreadPoolExecutor() as threads, db._store.write():
        waiting = threads.submit(db.add_field, "later", "mfcc")
        wait_until(lambda: "waiting for another process" in caplog.text)
        assert "later" not in db.fields
    assert waiting.result().name == "later"


def test_several_processes_may_create_one_database(location):
    processes = [start("--db", location, "field", "add", f"f{number}", "mfcc") for number in range(3)]
    assert [finish(process).status for process in processes] == [0, 0, 0]
    with mcm.open(location) as db:
        assert len(db.fields) == len(BUILT_IN) + 3


def test_a_postgres_reader_with_an_old_snapshot_never_sees_an_empty_table(postgres_url, music):
    with mcm.open(postgres_url) as db, client(postgres_url) as sql:
        db.scan(music)
        db.compute("gaussian")
        sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM songs")
        db.fields["gaussian"].edit(n_mfcc=5)
        db.compute("gaussian")
        assert sql.execute(COUNT).fetchone()[0] == 72


def test_an_idle_postgres_reader_holds_up_the_swap_and_no_other_reader(postgres_url, music, caplog):
    with mcm.open(postgres_url) as db, ThreadPoolExecutor() as threads, client(postgres_url) as idle:
        db.scan(music)
        db.compute("gaussian")
        idle.execute("BEGIN")
        before = idle.execute(COUNT).fetchone()
        db.fields["gaussian"].edit(n_mfcc=5)
        computing = threads.submit(db.compute, "gaussian")
        wait_until(lambda: "waiting for other sessions" in caplog.text)
        with client(postgres_url) as other:
            other.execute("SET lock_timeout = '5s'")
            for _ in range(10):
                assert other.execute(COUNT).fetchone() == before
                time.sleep(0.05)
        idle.execute("COMMIT")
        computing.result()
        assert idle.execute(COUNT).fetchone() != before
