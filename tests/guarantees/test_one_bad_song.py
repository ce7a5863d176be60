import ctypes
import os
import signal
import time
from pathlib import Path

import numpy as np
import pytest

import mcm
from mcm.audio.files import open_regular
from mcm.engine import scan
from mcm.extractors import decode
from tests.helpers import failures, note, pair_table, rows, sound, sql_state, write_audio, write_song


@pytest.fixture
def db(db, music):
    """With a tenth song that is shorter than the others, by which a function can tell it."""
    write_audio(music / "odd.flac", sound(99, seconds=1), artist="Artist A")
    db.scan(music)
    return db


def on_odd_song(action, path):
    def peak(audio):
        if len(audio) < 30_000:
            note(path)
            return action()
        return float(audio.max())

    mcm.extractor(peak)
    mcm.distance(name="gap")(lambda a, b: abs(a - b))


def throw(error):
    raise error


def test_bad_audio_gets_a_reason_once(db, music, monkeypatch):
    write_audio(music / "silent.flac", np.zeros(40_000))
    write_audio(music / "short.wav", sound(seconds=0.05))
    write_audio(music / "nan.wav", np.append(sound(), np.nan), codec="pcm_f32le")
    (music / "header.wav").write_bytes(write_audio(music / "header.wav", sound()).read_bytes()[:78])
    (music / "empty.mp3").touch()
    (music / "text.mp3").write_text("This is not audio.\n" * 50)
    write_audio(music / "quiet.wav", sound(50) * 1e-7, codec="pcm_f32le")
    write_audio(music / "intro.flac", np.append(np.zeros(2_000_000), sound(51)))
    write_audio(music / "tone.wav", np.sin(np.arange(40_000) * 2 * np.pi / 64) / 2)
    db.scan(music)
    clean = db.compute("timbre", "gaussian")
    assert [(summary.computed, summary.failed) for summary in clean] == [(13, 6)] * 2
    reasons = {
        "silent.flac": "silent",
        "short.wav": "too short",
        "nan.wav": "not finite",
        "header.wav": "no audio",
        "empty.mp3": "empty",
        "text.mp3": "not audio",
    }
    assert {key: reasons[key] in reason for key, reason in failures(db, "gaussian").items()} == dict.fromkeys(
        reasons, True
    )
    assert np.isfinite(list(pair_table(db, "timbre").values())).sum() == 13 * 12
    assert db.evaluate("gaussian").left_out == {"failed": 6, "unlabelled": 3}
    with pytest.raises(mcm.NotComputed, match=r"gaussian failed on silent.flac: the audio is silent"):
        db.similarities["gaussian"].nearest("silent.flac")

    opened = []
    monkeypatch.setattr(decode, "open_regular", lambda path: opened.append(path) or open_regular(path))
    write_song(music / "silent.flac", 52)
    assert db.fields["gaussian"].compute().failed == 5
    assert opened == [str(music / "silent.flac")]
    assert sql_state(db, "gaussian") == "current"


def test_a_degenerate_song_leaves_the_others_distances_alone(db, music):
    db.compute("timbre", "gaussian")
    before = [pair_table(db, name) for name in ("timbre", "gaussian")]
    write_audio(music / "0 constant.wav", np.full(40_000, 0.5))
    with mcm.open("other.db") as other:
        other.scan(music)
        other.compute("timbre", "gaussian")
        for name, table in zip(("timbre", "gaussian"), before, strict=True):
            assert {pair: pair_table(other, name)[pair] for pair in table} == pytest.approx(table, rel=1e-5)


@pytest.mark.parametrize(
    ("action", "reason", "lasting"),
    [
        (lambda: 1 / 0, "peak: ZeroDivisionError: division by zero (test_one_bad_song.py, line", True),
        (lambda: float("nan"), "NaN", True),
        (lambda: None, "None", True),
        (lambda: throw(SystemExit("a\0b")), "SystemExit", True),
        (lambda: throw(OSError("disk")), "disk", False),
        (lambda: throw(MemoryError()), "MemoryError", False),
    ],
    ids=["error", "nan", "none", "exit", "io", "memory"],
)
def test_only_a_passing_fault_is_tried_again(db, calls, action, reason, lasting):
    on_odd_song(action, calls.path)
    field = db.add_field("own", "peak", distance="gap")
    assert [field.compute().failed for _ in range(2)] == [1, 1]
    assert reason in failures(db, "own")["odd.flac"]
    assert len(calls.take()) == (1 if lasting else 2)
    assert sql_state(db, "own") == field.status.state == ("current" if lasting else "incomplete")
    assert len(pair_table(db, "own")) == 72


def test_a_passing_fault_that_has_passed(db):
    Path("broken").touch()
    on_odd_song(lambda: throw(OSError()) if os.path.exists("broken") else 0.5, "calls")
    field = db.add_field("own", "peak", distance="gap")
    field.compute()
    Path("broken").unlink()
    assert (field.compute().computed, failures(db, "own"), len(pair_table(db, "own"))) == (1, {}, 90)


@pytest.mark.parametrize(
    ("action", "reason", "state"),
    [
        (lambda: ctypes.string_at(0), "crashed", "current"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "killed", "incomplete"),
        (lambda: time.sleep(600), "timed out", "incomplete"),
    ],
    ids=["crash", "kill", "hang"],
)
def test_a_crash_or_a_hang_fails_one_song_of_one_field(db, calls, action, reason, state):
    on_odd_song(action, calls.path)
    fields = [db.add_field("own", "peak"), db.add_field("frames", "mfcc")]
    summaries = db.compute(*fields, workers=2, timeout=2)
    assert [(summary.computed, summary.failed) for summary in summaries] == [(9, 1), (10, 0)]
    assert reason in failures(db, "own")["odd.flac"]
    assert sql_state(db, "own") == state


def test_a_worker_that_is_killed_once_costs_nothing(db, calls):
    on_odd_song(lambda: 0.5 if len(Path(calls.path).read_text().split()) > 1 else os._exit(1), calls.path)
    assert db.add_field("own", "peak").compute(workers=1).computed == 10


def crashing_read(path):
    return os._exit(1) if path.endswith("crash.flac") else scan.read_file(path)


def test_a_file_that_crashes_the_scan_stops_only_itself(db, music, monkeypatch):
    bad = write_song(music / "crash.flac", 60)
    write_song(music / "fine.flac", 61)
    monkeypatch.setattr(scan, "read_file", crashing_read)
    report = db.scan(music, workers=1)
    assert (report.added, list(report.problems)) == (2, [str(bad)])
    assert db.song("fine.flac").duration == 1.5


@pytest.mark.parametrize("workers", [0, 2])
def test_a_run_in_which_every_song_fails_alike_stops_early(db, music, calls, workers):
    for seed in range(30):
        write_audio(music / f"{seed}.wav", sound(seed, seconds=0.3))
    db.scan(music)
    path = calls.path
    mcm.extractor(name="broken")(lambda audio: note(path) or audio[len(audio) + 1])
    field = db.add_field("own", "broken")
    for _ in range(2):
        with pytest.raises(
            mcm.Error, match="own: stopped, as all 10 songs tried failed alike: broken: IndexError"
        ):
            field.compute(workers=workers)
        assert 10 <= len(calls.take()) <= 14
    with pytest.raises(mcm.Error, match="own: stopped"):
        db.compute(field, "gaussian")
    assert [each.state for each in db.status(field, "gaussian")] == ["new", "current"]


def test_many_bad_files_do_not_stop_the_few_good_ones(db, music):
    for number in range(60):
        (music / f"{number}.mp3").write_text(f"text {number}")
    db.scan(music)
    summary = db.fields["gaussian"].compute()
    assert (summary.computed, summary.failed) == (10, 60)


def blocks(fault):
    class Gap:
        def prepare(self, values):
            return np.array([fault() if value < 0 else value for value in values])

        def compare(self, a, b):
            return np.abs(a[:, None] - b)

    return Gap


def pairs(fault):
    return lambda a, b: fault() if min(a, b) < 0 else abs(a - b)


@pytest.mark.parametrize("form", [blocks, pairs])
@pytest.mark.parametrize(
    "fault", [lambda: 1 / 0, lambda: np.nan, lambda: 1e300], ids=["error", "nan", "huge"]
)
@pytest.mark.parametrize("place", ["first", "last"])
def test_a_song_that_a_distance_fails_on_is_left_out(db, music, form, fault, place):
    if place == "first":
        db.sql("UPDATE songs SET id = 0 WHERE key = 'odd.flac'")
    on_odd_song(lambda: -1.0, "calls")
    mcm.distance(name="gap", symmetric=form is blocks)(form(fault))
    field = db.add_field("own", "peak", distance="gap")
    assert field.compute().failed == 1
    assert list(failures(db, "own")) == ["odd.flac"]
    assert np.isfinite(list(pair_table(db, "own").values())).sum() == 72
    for (tile,) in rows(db, "SELECT forward FROM mcm_tiles"):
        assert np.isfinite(np.frombuffer(tile, "<f4")).all()
    write_song(music / "new.flac", 70)
    db.scan(music)
    assert (field.compute().failed, len(pair_table(db, "own"))) == (1, 90)


def test_a_song_that_crashes_a_distance_is_left_out(db):
    on_odd_song(lambda: -1.0, "calls")
    mcm.distance(name="gap")(pairs(lambda: os._exit(1)))
    assert db.add_field("own", "peak", distance="gap").compute(workers=2).failed == 1
    assert failures(db, "own") == {"odd.flac": "gap: it crashed its worker process"}


def test_a_distance_that_always_fails_stops_the_run(db):
    on_odd_song(lambda: 0.5, "calls")
    mcm.distance(name="gap")(lambda a, b: a[0])
    with pytest.raises(mcm.Error, match="failed alike for every pair tried: gap: TypeError"):
        db.add_field("own", "peak", distance="gap").compute()


def test_measures_are_compared_on_the_songs_that_they_all_cover(db):
    on_odd_song(lambda: None, "calls")
    db.compute(db.add_field("own", "peak", distance="gap"), "gaussian")
    own, common = db.compare("own", "gaussian")
    assert (own.queries, own.left_out, own.scope) == (9, {"failed": 1}, "all songs")
    assert (common.queries, common.left_out) == (9, {"not covered by every measure": 1})
    assert db.evaluate("gaussian").queries == 10
    stored = "SELECT DISTINCT scope, queries FROM evaluations WHERE similarity = 'gaussian' ORDER BY 1"
    assert rows(db, stored) == [("all songs", 10), ("songs shared with own", 9)]
    on_odd_song(lambda: 0.5, "calls")
    db.compute("own")
    assert rows(db, stored) == [("all songs", 10)]
