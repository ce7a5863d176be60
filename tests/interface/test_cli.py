import csv
import io
import os
import sqlite3
import sys
from pathlib import Path

import pytest

import mcm
from tests import postgres
from tests.helpers import BUILT_IN, finish, run_python, start


@pytest.fixture
def scanned(cli, location, music, monkeypatch):
    monkeypatch.setenv("MCM_DB", location)
    assert cli("scan", music, "--format", "json").json()[0]["added"] == 9


def assert_one_line(ran, message):
    assert (ran.status != 0, ran.out, ran.err.count("\n")) == (True, "", 1), ran
    assert ran.err.startswith("error: ")
    assert message in ran.err


def test_the_main_job(cli, scanned):
    add = cli("field", "add", "small", "mfcc | gmm", "--distance", "monte_carlo", "n_mfcc=8", "components=3")
    assert add.status == 0
    assert cli("status", "small", "--check").status == 1
    assert [each["computed"] for each in cli("compute", "small", "gaussian", "--format", "json").json()] == [
        9,
        9,
    ]
    assert cli("status", "--check").status == 0

    neighbours = cli("similar", "song", "a1", "--by", "small", "-k", "2", "--format", "json").json()
    assert [(each["rank"], each["artist"]) for each in neighbours] == [(1, "Artist A"), (2, "Artist A")]
    query = "SELECT song_b AS id FROM sim_small WHERE song_a = :a ORDER BY distance LIMIT 2"
    assert cli("sql", query, "a=1", "--format", "json").json() == [{"id": each["id"]} for each in neighbours]
    scores = cli("evaluate", "small", "gaussian", "--truth", "artist", "--format", "json").json()
    assert [(each["similarity"], each["Rprec"], each["P_5"]) for each in scores] == [
        ("small", 1, 0.4),
        ("gaussian", 1, 0.4),
    ]

    assert cli("field", "edit", "small", "components=2").status == 0
    assert cli("status", "--check").status == 1
    assert_one_line(
        cli("similar", "1", "--by", "small"), "small is stale: its row was edited; run `mcm compute small`"
    )
    assert "small is stale" in cli("sql", "SELECT count(*) FROM sim_small").err
    assert len(cli("compute", "--all", "--format", "json").json()) == len(BUILT_IN) - 3
    assert cli("status", "--check").status == 0


def test_field_commands(cli, scanned):
    assert (
        cli(
            "field", "copy", "timbre", "a", "n_mfcc=12", "c0=true", "--keep", "3", "--unset", "samples"
        ).status
        == 0
    )
    assert cli("field", "rename", "a", "b").status == 0
    (shown,) = cli("field", "show", "b", "--format", "json").json()
    assert (shown["keep"], shown["arguments"]) == ("3", '{"c0": true, "components": 50, "n_mfcc": 12}')
    assert shown["resolved_arguments"]["monte_carlo.samples"] == 2000
    assert "mfcc.hop_size" in cli("field", "show", "b").out
    assert cli("field", "edit", "b", "--distance", "").status == 0
    assert cli("field", "list", "--format", "json").json()[-1]["distance"] is None
    assert cli("field", "drop", "b").status == 0
    assert cli("field", "list", "--format", "json").json()[-1]["name"] == BUILT_IN[-1]


def test_executables_need_no_database(cli):
    listed = {each["name"]: each for each in cli("executables", "--format", "json").json()}
    assert listed.keys() >= {"mfcc", "delta", "gmm", "gaussian", "monte_carlo", "kl", "js", "equal"}
    assert listed["gmm"]["arguments"]["components"] == {"type": "an integer from 1 to 1024", "default": 50}
    assert "samples=2000" in cli("executables", "monte_carlo").out
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["status"], "there is no database at mcm.db"),
        (["similar", "1"], "there is no database"),
        (["sql", "SELECT 1"], "there is no database"),
        (["evaluate", "gaussian"], "there is no database"),
        (["field", "list"], "there is no database"),
        (["compute", "gaussian"], "there is no database"),
        (["scan", "nowhere"], "does not exist"),
        (["demo", "nowhere"], "does not exist"),
        (["scan", ".", "--key-pattern", "x"], "key pattern"),
        (["scan", ".", "--workers", "-1"], "--workers"),
        (["--db", "no/folder.db", "scan", "."], "folder does not exist"),
        (["field", "add", "x", "mfcc", "n_mfc=3"], "did you mean 'n_mfcc'"),
        (["field", "add", "x", "mfcc", "n_mfcc=many"], "must be an integer"),
        (["field", "add", "x", "mfcc", "n_mfcc", "3"], "NAME=VALUE"),
        (["field", "add", "x", "mfcc", "name=3"], "unknown argument"),
        (["field", "add", "X", "mfcc"], "not a valid name"),
        (["field", "add", "x", "mfcc", "--keep", "-1"], "keep must be"),
        (["similar"], "Missing argument"),
        (["status", "--format", "xml"], "xml"),
        (["--plugin", "none.py", "status"], "no plugin file"),
        (["nonsense"], "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_makes_no_database(cli, arguments, message):
    assert_one_line(cli(*arguments), message)
    assert os.listdir() == []


@pytest.mark.parametrize("command", [["status"], ["scan", "."]])
def test_other_files_are_refused_and_left_alone(cli, command):
    Path("notes.txt").write_text("not a database\n" * 100)
    other = sqlite3.connect("other.db")
    other.execute("CREATE TABLE songs (title)")
    other.close()
    for name in ("notes.txt", "other.db"):
        before = Path(name).read_bytes()
        assert_one_line(cli("--db", name, *command), f"{name} is not an mcm database")
        assert Path(name).read_bytes() == before
    assert sorted(os.listdir()) == ["notes.txt", "other.db"]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://user:hunter2@127.0.0.1:{port}/music",
        "postgres://user@127.0.0.1:{port}/music?password=hunter2",
        "postgresql://user:x@hunter2@127.0.0.1:{port}/music",
        "postgresql://user:hunter2/music",
        "postgresql:/user:hunter2@127.0.0.1:{port}/music",
        "mysql://user:hunter2@127.0.0.1:{port}/music",
        "user:hunter2@127.0.0.1",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_a_password_is_never_shown(cli, url):
    ran = cli("--db", url.format(port=postgres.free_port()), "scan", ".")
    assert_one_line(ran, "URL")
    assert "hunter2" not in ran.err
    assert os.listdir() == []


def test_reading_an_empty_server_creates_nothing(cli, postgres_url):
    for _ in range(2):
        assert_one_line(cli("--db", postgres_url, "status"), "is not an mcm database yet")


def test_errors_in_use(cli, scanned):
    assert_one_line(cli("similar", "1"), "sound is not computed yet; run `mcm compute sound`")
    assert_one_line(cli("compute"), "--all")
    assert_one_line(cli("compute", "gaussian", "timber"), "did you mean 'timbre'")
    assert_one_line(cli("sql", "SELEC 1"), "SELEC")
    assert_one_line(cli("sql", "SELECT :a"), "a")
    assert_one_line(cli("sql", "BEGIN"), "commits by itself")
    assert_one_line(cli("songs", "artst=a"), "did you mean 'artist'")
    cli("sql", "UPDATE fields SET arguments = '{' WHERE name = 'timbre'")
    ran = cli("compute", "--all")
    assert ran.status == 1
    assert "error: timbre: the arguments are not valid JSON" in ran.err
    assert "sound" in ran.out
    assert_one_line(cli("similar", "1", "-k", "0"), "k must be")
    assert_one_line(cli("evaluate", "--metrics", "P_7"), "no metric")


def test_text_stays_text(cli, scanned):
    title = '=1+1 [bold]\x1b[2J "日本"\n:a 100%'
    cli("sql", "UPDATE songs SET title = :title WHERE id = 1", f"title={title}")
    assert cli("songs", "--format", "json").json()[0]["title"] == title
    assert next(csv.DictReader(io.StringIO(cli("songs", "--format", "csv").out)))["title"] == "'" + title
    table = cli("songs").out
    assert '=1+1 [bold]\\x1b[2J "日本"\\n' in table
    assert len(table.splitlines()) == 11


def test_demo_on_synthetic_songs():
    environment = {name: value for name, value in os.environ.items() if name != "MCM_WORKERS"}
    ran = finish(start("demo", env=environment))
    assert ran.status == 0, ran.err
    assert "synthetic" in ran.err
    with mcm.open("mcm-demo/mcm.db", create=False) as db:
        assert min(each["Rprec"] for each in db.compare("timbre", "sound")) > 0.9
        assert db.similarities["sound"].nearest(1)[0].song.title in ran.out
    assert "sound: 0 songs computed, 30 reused" in finish(start("demo")).out


def test_demo_on_a_folder_and_never_into_a_real_collection(cli, music):
    assert "Song a2" in cli("demo", music).out
    cli("sql", "UPDATE songs SET artist = NULL")
    assert "nothing to score" in cli("demo", music).out
    assert_one_line(cli("--db", "mcm.db", "demo"), "holds real songs")


def test_reading_imports_nothing_heavy(cli, music):
    cli("scan", music)
    cli("compute", "timbre", "sound")
    script = """if True:
        import sys
        from mcm.cli import run
        for command in ("similar 1", "status", "evaluate timbre", "compute timbre", "field list"):
            assert run(command.split()) == 0
        heavy = {"librosa", "numba", "sklearn", "scipy", "pandas", "av", "alembic", "loky"}
        print("loaded:", heavy & set(sys.modules))"""
    assert run_python("-c", script).endswith("loaded: set()\n")


def test_progress_shows_on_a_terminal_and_in_a_notebook_only(db, capsys, monkeypatch):
    db.compute("timbre")
    assert "extract" not in capsys.readouterr().err
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "ipykernel", sys)
        db.compute("gaussian")
    assert "36/36" in capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    db.add_field("frames", "mfcc").compute()
    assert "extract" in capsys.readouterr().err


def test_a_read_only_install_keeps_its_bytecode_in_the_users_cache(monkeypatch, tmp_path):
    from mcm import __main__ as entry

    (installed := tmp_path / "main.py").touch()
    monkeypatch.setattr(entry, "__file__", str(installed))
    monkeypatch.setattr(
        os, "access", lambda path, _: path != str(installed)
    )  # permissions would not bind root
    monkeypatch.setattr(sys, "pycache_prefix", None)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", "")
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name: str(tmp_path / name))
    entry.keep_bytecode()
    assert sys.pycache_prefix == str(tmp_path / "mcm/bytecode")


def test_a_kernel_runs_where_it_cannot_be_cached():
    from mcm.kernels.compile import kernel

    exec(compile("def twice(x): return 2 * x", "in no file", "exec"), defined := {})
    assert kernel(defined["twice"])(4) == 8
