import os
import shutil
import uuid
from pathlib import Path

import pytest
from hypothesis import settings

import mcm
from mcm.cli import run
from mcm.executables import plugins, registry
from tests import postgres
from tests.helpers import Calls, Ran, add_catalogue, lacking, write_song

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """Each test has its own folder and executables, and starts workers only if it asks for them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MCM_WORKERS", "0")
    monkeypatch.setenv("MCM_CONFIG", str(tmp_path / "config"))
    for name in ("MCM_DB", "MCM_PLUGINS", "MCM_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(plugins, "loaded", {})
    registry.list_executables()
    monkeypatch.setattr(registry, "_REGISTRY", dict(registry._REGISTRY))


@pytest.fixture(scope="session")
def postgres_server():
    if (programs := postgres.find_programs()) is None:
        lacking("PostgreSQL's programs (initdb, pg_ctl) are not installed")
    with postgres.server(programs, "fsync=off") as url:
        yield url


@pytest.fixture
def postgres_url(postgres_server):
    return f"{postgres_server}?schema=test_{uuid.uuid4().hex}"


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return str(tmp_path / "test.db") if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
def empty(location):
    with mcm.open(location) as db:
        yield db


@pytest.fixture(scope="session")
def original_music(tmp_path_factory):
    folder = tmp_path_factory.mktemp("music")
    for voice, artist in enumerate("abc"):
        for number in (1, 2, 3):
            tags = {
                "artist": f"Artist {artist.upper()}",
                "title": f"Song {artist}{number}",
                "date": f"200{number}",
            }
            write_song(folder / artist / f"{number}.flac", seed=10 * voice + number, voice=voice, **tags)
    return folder


@pytest.fixture
def music(original_music, tmp_path):
    """Three synthetic artists with three songs each: a/1.flac to c/3.flac."""
    return Path(shutil.copytree(original_music, tmp_path / "music"))


@pytest.fixture
def db(empty, music):
    """The nine songs, scanned, on each back end."""
    empty.scan(music)
    return empty


@pytest.fixture
def catalogue(empty):
    """Forty songs without audio: ten artists of two albums each, in three genres."""
    return add_catalogue(empty)


@pytest.fixture
def calls(tmp_path):
    return Calls(str(tmp_path / "calls.txt"))


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        capsys.readouterr()
        return Ran(run([str(argument) for argument in arguments]), *capsys.readouterr())

    return call


@pytest.fixture
def shared_data():
    """Real recordings, which are not part of the project."""
    folder = Path(os.environ.get("MCM_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no real recordings: set MCM_TEST_DATA to a folder with clips/ and formats/")
    return folder
