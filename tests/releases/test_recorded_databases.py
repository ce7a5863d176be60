"""A database of every release opens whole, with nothing stale. Its audio and its owner's code are gone."""

from pathlib import Path

import pytest

import mcm
from mcm.store import schema
from tests.helpers import client, rows
from tests.releases.record import SCHEMA

FOLDER = Path(__file__).parent
REVISIONS = sorted({path.name[:4] for path in FOLDER.glob("*.sql")})
PUBLIC = (
    "songs fields similarities annotations song_sets judgments status failures evaluations query_evaluations"
)


def restore(revision, location):
    is_sqlite = "://" not in location
    text = (FOLDER / f"{revision}.{'sqlite' if is_sqlite else 'postgres'}.sql").read_text("utf-8")
    with client(location) as plain:
        plain.executescript(text) if is_sqlite else plain.execute(
            text.replace(SCHEMA, location.rpartition("=")[2])
        )


def selects(location):
    """For all that users can read, by the columns that it has now."""
    with client(location) as plain:
        states = plain.execute("SELECT name, keep FROM status WHERE state = 'current'").fetchall()
        fields = {name for (name,) in plain.execute("SELECT name FROM fields")}
        views = [f"sim_{name}" for name, keep in states if keep] + [
            f"val_{name}" for name, _ in states if name in fields
        ]
        columns = {
            name: plain.execute(f"SELECT * FROM {name}").description
            for name in [*PUBLIC.split(), "my_view", *views]
        }
    return [f"SELECT {', '.join(each[0] for each in own)} FROM {name}" for name, own in columns.items()]


def read(location, statements):
    with client(location) as plain:
        return {each: sorted(plain.execute(each).fetchall(), key=repr) for each in statements}


def test_the_current_schema_is_recorded():
    assert schema.REVISION in REVISIONS, "run `python -m tests.releases.record`"


@pytest.mark.parametrize("revision", REVISIONS)
def test_it_opens_whole_with_nothing_stale(revision, location):
    restore(revision, location)
    before = read(location, statements := selects(location))
    with mcm.open(location, create=False, upgrade=True) as db:
        assert read(location, statements) == before
        current = [each.name for each in db.status() if each.state == "current"]
        assert len(current) == 18 and {each.state for each in db.status()} == {"current", "editorial", "new"}
        for name in current:
            if name in db.fields:
                assert len(db.fields[name].values()) == len(rows(db, f"SELECT * FROM val_{name}")) > 0
            if name in db.similarities:
                places = {song.id: at for at, song in enumerate(db.similarities[name].songs)}
                matrix, pairs = db.similarities[name].matrix(), rows(db, f"SELECT * FROM sim_{name}")
                assert [matrix[places[a], places[b]] for a, b, _ in pairs] == pytest.approx(
                    [each[2] for each in pairs], rel=1e-4
                )
        stored = dict(rows(db, "SELECT metric, value FROM evaluations WHERE similarity = 'sound'"))
        assert dict(db.evaluate("sound")) == pytest.approx(stored)
        assert len(db.listening_tests["heard"].answers()) == len(rows(db, "SELECT * FROM judgments")) > 0
        summaries = db.compute("timbre", "shortlisted", "fused", "sound", "vectors", "pairs", "heard")
        assert {(each.computed, each.pairs_computed) for each in summaries} == {(0, 0)}


def test_the_latest_has_the_schema_of_a_new_database(tmp_path):
    """So that a migration that was released is never edited."""

    def definitions(path):
        query = "SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
        return dict(read(path, [query])[query])

    restore(schema.REVISION, old := str(tmp_path / "old.db"))
    mcm.open(new := str(tmp_path / "new.db")).close()
    assert definitions(new).items() <= definitions(old).items()
