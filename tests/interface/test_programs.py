"""External programs as steps and as distances."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

import mcm
from tests.helpers import failures, pair_table, start, wait_until, write_song

PYTHON = shlex.quote(sys.executable)


def script(body, name="tool.py", flags="-S"):
    """The command that runs these statements, with `words` as its arguments."""
    Path(name).write_text(f"import json, os, sys, time\nwords = sys.argv[1:]\n{body}\n")
    return f"{PYTHON} {flags} {name}"


def insert(db, name, command, **arguments):
    text = json.dumps({"command": command, **arguments})
    db.sql("INSERT INTO fields (name, executable, arguments) VALUES (:a, 'program', :b)", a=name, b=text)


@pytest.fixture
def lite(music):
    with mcm.open("test.db") as db:
        db.scan(music)
        yield db


def test_a_program_gets_the_file_and_typed_arguments(db, music):
    command = script("print(json.dumps(words))") + " {audio} --n={n:int} {x} {mode:fast|slow} '{{n}} $HOME *'"
    field = db.add_field("own", "program", command=command, n=3, x=0.5, mode="slow")
    field.compute()
    assert field.value("a/1.flac") == [str(music / "a/1.flac"), "--n=3", "0.5", "slow", "{n} $HOME *"]
    for changes in ({"n": "3; rm"}, {"x": "--evil"}, {"mode": "other"}, {"m": 1}):
        with pytest.raises(mcm.Invalid):
            field.edit(**changes)
    field.edit(command=script("print(words[1])") + " {audio} {x}")  # n and mode go with the old command
    assert field.compute().computed == 9
    assert field.value(1) == 0.5


@pytest.mark.parametrize(
    "name", ["-rf $(touch x).mp3", "a; touch x `touch x` '\" {n} {audio}.mp3", "http:x\n.mp3"]
)
def test_a_file_name_is_only_a_name(name, tmp_path):
    os.rename(write_song(tmp_path / "music" / "plain.mp3"), tmp_path / "music" / name)
    with mcm.open("test.db") as db:
        db.scan("music")
        field = db.add_field(
            "own", "program", command=script("print(json.dumps(words + os.listdir()))") + " {audio}"
        )
        field.compute()
        assert sorted(field.value(1)) == [str(tmp_path / "music" / name), "stderr", "stdout"]
        db.execute(
            "UPDATE songs SET path = :path", path=os.rename(tmp_path / "music" / name, "-x.mp3") or "-x.mp3"
        )
        field.edit(command=script("print(json.dumps(words))") + " {audio}")
        field.compute()
        assert field.value(1) == [str(tmp_path / "-x.mp3")]


def test_values_go_in_and_out_as_files(lite):
    halve = script("import numpy\nnumpy.save(words[1], numpy.load(words[0]) / 2)", flags="")
    halved, plain = (
        lite.add_field("halved", "mfcc | program", command=f"{halve} {{input}} {{output}}"),
        lite.add_field("plain", "mfcc"),
    )
    header = script("import wave\nprint(list(wave.open(words[0]).getparams()[:4]))", "header.py")
    audio = lite.add_field("audio", "program", command=f"{header} {{input}} {{sr:int}}", sr=8000, excerpt=1)
    model = lite.add_field(
        "model",
        "mfcc | gmm | program",
        components=2,
        command=script("print(list(json.load(open(words[0]))['weights']))", "model.py") + " {input}",
    )
    lite.compute(halved, plain, audio, model)
    np.testing.assert_array_equal(halved.value(1), plain.value(1) / 2)
    assert audio.value(1) == [1, 2, 8000, 8000]
    assert sum(model.value(1)) == pytest.approx(1)


def test_printed_frames_feed_later_steps(lite):
    command = script("print([[os.path.getsize(words[0]), 0], [0, 2]])") + " {audio}"
    field = lite.add_field("own", "program | statistics", "euclidean", command=command, statistics="mean")
    field.compute()
    assert field.value(1).tolist() == [os.path.getsize(lite.song(1).path) / 2, 1]


@pytest.mark.parametrize("symmetric", [False, True])
def test_a_program_as_a_distance(lite, symmetric):
    @mcm.extractor
    def peak(audio):
        return float(audio.max())

    body = "a, b = (json.load(open(word)) for word in words[:2])\nprint(abs(a * float(words[2]) - b))"
    factor = 1 if symmetric else 2
    command = script(body) + " {a} {b} {factor}"
    field = lite.add_field(
        "own", "peak", "program_distance", distance_command=command, factor=factor, symmetric=symmetric
    )
    field.compute()
    peaks = {song.key: value for song, value in field.values().items()}
    expected = {(a, b): abs(peaks[a] * factor - peaks[b]) for a in peaks for b in peaks if a != b}
    assert pair_table(lite, "own") == pytest.approx(expected, abs=1e-6)


FAULTS = {
    "sys.exit('x' * 9000 + ' no codec')": ("exited with status 1", True),
    "print('no codec', file=sys.stderr, flush=True); time.sleep(60)": ("timed out after 1 s", False),
    "print('no codec', file=sys.stderr, flush=True); os.kill(os.getpid(), 9)": ("was killed", False),
    "print('no codec', file=sys.stderr); sys.exit()": ("printed nothing", True),
    "print('no codec', file=sys.stderr); print('done')": ("printed 'done", True),
    "print('no codec', file=sys.stderr); sys.stdout.buffer.write(b'\\xff\\0')": ("not one number", True),
}


@pytest.mark.parametrize("fault", FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_that_songs_failure(lite, fault):
    (reason, lasting), command = FAULTS[fault], script(f"if words[0].endswith('b/2.flac'): {fault}\nprint(1)")
    field = lite.add_field("own", "program", command=command + " {audio}")
    assert field.compute(timeout=1, workers=2).failed == 1
    assert reason in failures(lite, "own")["b/2.flac"]
    assert failures(lite, "own")["b/2.flac"].endswith("no codec")
    assert field.status.state == ("current" if lasting else "incomplete")


@pytest.mark.parametrize(
    ("body", "words", "reason"),
    [
        ("print('NaN')", "", "NaN"),
        ("print('null')", "", "None"),
        ("print('[' * 100000)", "", "not one number"),
        ("pass", "{output}", "wrote no file"),
        ("open(words[1], 'w').write('1 2 3')", "{output}", "not a .npy file"),
        ("import numpy; numpy.save(words[1], numpy.array([os.system]))", "{output}", "not a .npy file"),
        ("sys.exit(f'cannot read {words[0]}')", "", "cannot read {audio}"),
    ],
    ids=range(7),
)
def test_a_program_that_fails_on_everything_stops_the_run(lite, body, words, reason):
    field = lite.add_field("own", "program", command=f"{script(body, flags='')} {{audio}} {words}")
    with pytest.raises(mcm.Error, match=f"failed alike.*{reason}"):
        field.compute()


def test_a_distance_that_hangs_on_one_song_costs_only_that_song(lite, music):
    size = script("print(os.path.getsize(words[0]))", "size.py") + " {audio}"
    bad = str((music / "b/2.flac").stat().st_size)
    hang = "print('stuck', file=sys.stderr, flush=True); time.sleep(60)"
    body = f"if {bad!r} in (open(word).read() for word in words): {hang}\nprint(1)"
    field = lite.add_field(
        "own", "program", "program_distance", command=size, distance_command=script(body) + " {a} {b}"
    )
    field.compute(timeout=1, workers=2)
    assert failures(lite, "own") == {
        "b/2.flac": "program_distance: TimeoutError: it timed out after 1 s; its stderr ends: stuck"
    }
    assert len(pair_table(lite, "own")) == 8 * 7


def test_the_programs_files_are_its_version(lite, tmp_path, monkeypatch):
    Path("model.txt").write_text("1")
    command = script("print(open(words[1][8:]).read())") + " {audio} --model=model.txt"
    field = lite.add_field("own", "program", command=command)
    field.compute()
    monkeypatch.chdir(tmp_path / "music")  # its paths were made absolute
    os.utime(tmp_path / "tool.py")
    assert field.status.state == "current"
    for file, text, value in [("model.txt", "2", 2), ("tool.py", "print(3)", 3)]:
        (tmp_path / file).write_text(text)
        with pytest.raises(mcm.Stale, match="code of program has changed"):
            field.value(1)
        field.compute()
        assert field.value(1) == value
    (tmp_path / "tool.py").write_text(
        "open(sys.argv[0], 'a').write('#')\nprint(4)".replace("open", "import sys; open")
    )
    with pytest.raises(mcm.Error, match="the program changed during the run"):
        field.compute()


def test_someone_elses_command_runs_only_once_approved(db, location, cli, tmp_path):
    command = script(f"open({str(tmp_path / 'ran')!r}, 'w'); print(words[1])") + " {audio} {n:int}"
    insert(db, "theirs", command, n=1)
    db.execute("UPDATE fields SET distance = 'manhattan' WHERE name = 'theirs'")
    field = db.fields["theirs"]
    attempts = [field.compute, db.compute, lambda: field.copy("mine", n=2), lambda: field.edit(n=2)]
    for attempt in [
        *attempts,
        lambda: db.sweep("theirs", n=[1, 2]),
        lambda: db.estimate_sweep("theirs", n=[1]),
    ]:
        with pytest.raises(mcm.Error, match="not approved"):
            attempt()
    refused = cli("--db", location, "approve", "theirs")
    assert (refused.status, "tool.py {audio} {n:int}" in refused.err) == (1, True)
    assert not Path("ran").exists()

    assert cli("--db", location, "approve", "theirs", "--yes").status == 0
    assert field.compute().computed == 9
    assert db.sweep("theirs", n=[2, 3])["n"].tolist() == [2, 3]
    field.revoke()
    assert (field.value(1), field.status.state) == (1, "current")  # as with code that is not loaded
    with pytest.raises(mcm.Error, match="not approved"):
        field.copy("other", n=5)


def test_an_approval_covers_one_whole_command_in_one_place(lite, tmp_path, monkeypatch):
    command = script("print(1)") + " {audio}"
    lite.add_field("mine", "program", command=command)
    insert(lite, "same", command.replace(" ", "  "))
    insert(lite, "longer", command + " --more")
    insert(lite, "hidden", command, **{"program.command": command + " --more"})
    assert [each.state for each in lite.status("same", "longer", "hidden")] == ["new", "invalid", "invalid"]
    shutil.copy("tool.py", "music")
    monkeypatch.chdir(tmp_path / "music")
    assert [each.state for each in lite.status("mine", "same")] == ["new", "invalid"]
    with pytest.raises(mcm.Invalid):
        lite.add_field("mine", "program", command=command + " --more")  # refused, so it approves nothing
    assert len(list((tmp_path / "config" / "approved").iterdir())) == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "starts with its program"),
        ("{audio}", "starts with its program"),
        ("no-such-program {audio}", "cannot be run"),
        ("echo", "needs either"),
        ("echo {audio} {input}", "needs either"),
        ("echo {audio} | wc", "without a shell"),
        ("echo {audio} >out", "without a shell"),
        ("echo '{audio}", "cannot be split"),
        ("sh -c 'wc {audio}'", "word of its own"),
        ("echo {audio} {code:str}", "no such type"),
        ("echo {audio} {keep}", "cannot be called"),
        ("echo {audio} {n}", "needs the argument n"),
        (["echo", "{audio}"], "must be text"),
        ("echo " * 30_000, "at most"),
    ],
    ids=range(14),
)
def test_bad_commands(command, message):
    with mcm.open("test.db") as db, pytest.raises(mcm.Error, match=message):
        db.add_field("bad", "program", command=command)


def test_a_program_does_not_outlive_a_killed_run(lite, tmp_path):
    record = tmp_path / "pid"
    lite.add_field(
        "own",
        "program",
        command=script(f"print(os.getpid(), file=open({str(record)!r}, 'w'), flush=True); time.sleep(60)")
        + " {audio}",
    )
    process = start("--db", "test.db", "compute", "own", "--workers", "1")
    wait_until(lambda: record.exists() and record.read_text())
    program = psutil.Process(int(record.read_text()))
    process.kill()
    wait_until(lambda: not program.is_running() or program.status() == psutil.STATUS_ZOMBIE, seconds=10)
    process.communicate()
