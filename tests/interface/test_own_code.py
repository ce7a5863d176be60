"""Users' extractors and distances, wherever they are written."""

import functools
import os
import textwrap
import threading
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pytest

import mcm
from tests.helpers import failures, finish, note, rows, run_python, sound, start

PLUGIN = """
import functools
import numpy as np
import mcm

SCALE = 2

@functools.cache
def factor():
    return SCALE

@mcm.extractor
def level(audio, *, power: float = 1.0) -> float:
    print("chatter")
    return float(np.abs(audio).max() ** power * factor())

@mcm.distance(symmetric=True)
def gap(a: float, b: float):
    return abs(a - b)
"""
JOB = """
with mcm.open("own.db") as db:
    db.scan("music", workers=2)
    summary = db.add_field("loud", "level", distance="gap").compute(workers=2)
    print("computed", summary.computed)
"""


@pytest.mark.parametrize("how", ["script", "command", "stdin", "notebook"])
def test_code_without_a_main_guard_runs_in_workers(music, how):
    Path("script.py").write_text(PLUGIN + JOB)
    cells = "import IPython\nshell = IPython.InteractiveShell.instance()\n"
    cells += f"for cell in {[PLUGIN, JOB]!r}: shell.run_cell(cell, store_history=True)"
    arguments = {
        "script": ["script.py"],
        "command": ["-c", PLUGIN + JOB],
        "stdin": ["-"],
        "notebook": ["-c", cells],
    }
    assert (
        run_python(*arguments[how], input=PLUGIN + JOB, env={**os.environ, "IPYTHONDIR": "."})
        == "computed 9\n"
    )
    with mcm.open("own.db") as db:
        assert db.fields["loud"].value(1) == pytest.approx(2 * np.abs(sound(1)).max(), abs=1e-3)
    if how in ("script", "notebook"):  # the same code in a plugin has the same version
        Path("plugin.py").write_text(PLUGIN)
        assert (
            finish(start("--db", "own.db", "--plugin", "plugin.py", "status", "loud", "--check")).status == 0
        )


@pytest.mark.parametrize("how", ["option", "module", "environment", "entry point"])
def test_plugins_on_the_command_line(music, how):
    Path("site/own-1.dist-info").mkdir(parents=True)
    Path("site/own.py").write_text(PLUGIN)
    if how == "entry point":
        Path("site/own-1.dist-info/METADATA").write_text("Name: own\nVersion: 1\n")
        Path("site/own-1.dist-info/entry_points.txt").write_text("[mcm.plugins]\nown = own\n")
    option = {"option": ["--plugin", "site/own.py"], "module": ["--plugin", "own"]}.get(how, [])
    env = {**os.environ, "PYTHONPATH": "site", "MCM_PLUGINS": "site/own.py" * (how == "environment")}
    with mcm.open("mcm.db") as db:
        db.scan(music)
    assert (
        finish(
            start("field", "add", "loud", "level", "--distance", "gap", "power=2", *option, env=env)
        ).status
        == 0
    )
    (summary,) = finish(
        start(*option, "compute", "loud", "--workers", "1", "--format", "json", env=env)
    ).json()
    assert summary["computed"] == 9


def test_a_broken_plugin_is_named_with_its_line(cli):
    Path("bad.py").write_text("import mcm\n1 / 0\n")
    assert cli("--plugin", "bad.py", "executables") == (
        1,
        "",
        "error: the plugin bad.py failed to load at line 2: ZeroDivisionError: division by zero\n",
    )


@pytest.mark.parametrize(("value", "expected"), [(3, 3), (0.5, 0.5), ("C major", "C major"), (True, 1)])
def test_numbers_and_text_are_themselves_in_sql(db, value, expected):
    mcm.extractor(name="constant")(lambda audio: value)
    db.add_field("same", "constant", distance="equal").compute()
    ((stored,),) = rows(db, "SELECT DISTINCT value FROM val_same")
    assert (stored, type(stored)) == (expected, type(expected))
    assert not db.similarities["same"].matrix().any()


def test_typed_parameters_are_checked_arguments(db):
    @mcm.extractor
    def echo(
        audio,
        gain=1,
        window=np.hanning,
        *,
        bands: list[int],
        mode: Literal["a", "b"] = "a",
        share: Annotated[float, mcm.Range(0, 1)] = 0,
    ):
        return [gain, bands, mode, share]

    field = db.add_field("echoed", "echo", gain=0.5, bands=np.array([1, 2]), share=np.float32(1))
    field.compute()
    assert field.value(1) == [0.5, [1, 2], "a", 1.0]
    for bad in ({"mode": "c"}, {"share": 2}, {"bands": ["x"]}, {"gain": float("nan")}, {"window": 1}):
        with pytest.raises(mcm.Invalid):
            field.edit(**bad)
    with pytest.raises(mcm.Invalid, match="needs the argument bands"):
        db.add_field("other", "echo")


def test_step_dot_key_settles_a_clash(db):
    @mcm.extractor
    def first(frames: mcm.Frames, *, n_mfcc: int = 1) -> mcm.Frames:
        return frames[:, :n_mfcc]

    with pytest.raises(mcm.Invalid, match=r"ambiguous; write mfcc.n_mfcc or first.n_mfcc"):
        db.add_field("clash", "mfcc | first", n_mfcc=5)
    field = db.add_field("clash", "mfcc | first", n_mfcc=5, **{"first.n_mfcc": 2})
    field.compute()
    assert (field.resolved_arguments["mfcc.n_mfcc"], field.value(1).shape[1]) == (5, 2)


def test_audio_comes_at_the_rate_that_a_step_asks_for(db):
    mcm.extractor(name="default")(lambda audio: len(audio))
    mcm.extractor(name="declared", sample_rate=16_000)(lambda audio: len(audio))
    mcm.extractor(name="argument")(lambda audio, sr=8000: len(audio))
    mcm.extractor(name="halved", sample_rate=44_100)(lambda audio: audio / 2)
    chains = {"default": 33_075, "declared": 24_000, "argument": 12_000, "halved | declared": 24_000}
    fields = [db.add_field(f"f{number}", chain) for number, chain in enumerate(chains)]
    filtered, plain = db.add_field("filtered", "halved | mfcc"), db.add_field("plain", "mfcc")
    db.compute(*fields, filtered, plain)
    assert [field.value(1) for field in fields] == list(chains.values())
    assert filtered.value(1).shape == plain.value(1).shape


def test_chains_share_their_prefixes_and_cannot_harm_each_other(db, calls, monkeypatch):
    from mcm.audio import decode

    original, path = decode.decode, calls.path
    monkeypatch.setattr(decode, "decode", lambda *given: note(path, "decode") or original(*given))

    @mcm.extractor
    def head(audio):
        note(path, "head")
        return audio[:4]

    @mcm.extractor
    def wipe(value):
        value[:] = 0
        return value

    fields = [
        db.add_field(name, chain) for name, chain in [("a", "head | wipe"), ("b", "head"), ("c", "mfcc")]
    ]
    mcm.extractor(name="total")(lambda value: float(np.abs(value).sum()))
    db.compute(*fields, db.add_field("d", "head | total"))
    assert sorted(calls.take()) == ["decode"] * 9 + ["head"] * 9
    assert db.fields["d"].value(1) == pytest.approx(np.abs(fields[1].value(1)).sum()) != 0


def test_a_distance_is_not_taken_to_be_symmetric(db, calls):
    path = calls.path
    mcm.extractor(name="peak")(lambda audio: float(audio.max()))

    def rise(a, b):
        note(path)
        return max(0, b - a)

    mcm.distance(rise)
    mcm.distance(name="mirrored", symmetric=True)(rise)
    field = db.add_field("up", "peak", distance="rise")
    field.compute()
    peaks = np.array(list(field.values().values()))
    np.testing.assert_allclose(field.similarity.matrix(), np.maximum(0, peaks - peaks[:, None]), atol=1e-7)
    assert len(calls.take()) == 72
    field.copy("once", distance="mirrored").compute()
    assert len(calls.take()) == 36


def test_a_distance_on_blocks(db):
    @mcm.distance(name="apart", symmetric=True)
    class Apart:
        def __init__(self, *, power: int = 1):
            self.power = power

        def prepare(self, values: list[float]):
            return np.array(values)

        def compare(self, a, b):
            return np.abs(a[:, None] - b) ** self.power

    mcm.extractor(name="peak")(lambda audio: float(audio.max()))
    field = db.add_field("blocks", "peak", distance="apart", power=2)
    field.compute(workers=1)
    peaks = np.array(list(field.values().values()))
    np.testing.assert_allclose(field.similarity.matrix(), (peaks - peaks[:, None]) ** 2, atol=1e-7)
    with pytest.raises(mcm.Invalid, match="'apart' takes number"):
        db.add_field("misfit", "mfcc", distance="apart")


def test_a_capped_extractor_loads_its_model_once(music, calls):
    path = calls.path

    @functools.cache
    def model():
        note(path)
        return os.getpid()

    mcm.extractor(name="heavy", max_workers=1)(lambda audio: model())
    with mcm.open("test.db") as db:
        db.scan(music)
        db.add_field("pid", "heavy").compute(workers=3)
        assert len(set(db.fields["pid"].values().values()) - {os.getpid()}) == len(calls.take()) == 1


def test_workers_run_the_code_that_was_decorated_and_not_the_file(music):
    Path("own.py").write_text(PLUGIN)
    edit = "import own, mcm, pathlib\npathlib.Path('own.py').write_text('raise SystemExit')"
    assert run_python("-c", edit + textwrap.dedent(JOB)) == "computed 9\n"


def test_what_cannot_be_sent_to_a_worker_is_explained(db):
    lock = threading.Lock()
    mcm.extractor(name="locked")(lambda audio: lock.locked())
    with pytest.raises(mcm.Invalid, match="cannot be sent to a worker"):
        db.add_field("stuck", "locked").compute()
    assert failures(db, "stuck") == {}


def test_bad_declarations():
    def opaque(audio, model: threading.Thread): ...

    for decorate, message in [
        (lambda: mcm.extractor(name="mfcc")(lambda audio: 0), "built in"),
        (lambda: mcm.extractor(lambda audio: 0), "pass name="),
        (lambda: mcm.extractor("name"), "write name="),
        (lambda: mcm.distance(name="one")(lambda a: 0), "two values"),
        (lambda: mcm.extractor(sample_rate=3), "sample_rate must be"),
        (lambda: mcm.extractor(opaque), "needs a default"),
    ]:
        with pytest.raises(mcm.Invalid, match=message):
            decorate()
