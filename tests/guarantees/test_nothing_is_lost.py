import shutil
import uuid

import mutagen
import pytest

import mcm
from mcm.store import opening, schema
from tests.helpers import client, failures, pair_table, rows, sql_state, write_song


def retag(path, **tags):
    file = mutagen.File(path)
    file.update(tags)
    file.save()


def test_a_missing_file_is_marked_and_keeps_its_values(db, music, tmp_path):
    db.compute("gaussian")
    before = pair_table(db, "gaussian")
    (music / "a").rename(tmp_path / "away")
    assert db.scan(music).missing == 3
    assert [song.missing for song in db.songs()] == [True] * 3 + [False] * 6
    assert [(each.reused, each.failed) for each in db.compute("gaussian", "timbre")] == [(9, 0), (0, 3)]
    assert pair_table(db, "gaussian") == before
    assert (set(failures(db, "timbre").values()), sql_state(db, "timbre")) == (
        {"the file is missing"},
        "current",
    )
    (tmp_path / "away").rename(music / "a")
    assert db.fields["timbre"].compute().computed == 3
    assert not db.songs(missing=True)


def test_a_disk_that_is_not_mounted_loses_nothing(db, music, tmp_path):
    songs = db.songs()
    music.rename(tmp_path / "unmounted")
    with pytest.raises(mcm.NotFound, match="mounted"):
        db.scan(music)
    music.mkdir()
    assert db.scan(music).missing == 9
    other = write_song(tmp_path / "other" / "a" / "1.flac", 99, title="Another song under the same name")
    assert db.scan(other.parents[1]).added == 1
    assert db.scan(tmp_path / "unmounted").moved == 9
    assert db.songs(missing=False)[:9] == songs
    assert db.song(1).title == "Song a1"


def test_copies_that_move_keep_their_own_edits(db, music, tmp_path):
    shutil.copy(music / "a" / "1.flac", music / "z.flac")
    db.scan(music)
    db.sql("UPDATE songs SET genre = key")
    moved = music.rename(tmp_path / "moved")
    shutil.copy(moved / "z.flac", moved / "0 third copy.flac")
    db.scan(moved)
    assert all(song.path == str(moved / song.genre) for song in db.songs()[:10])


def test_a_rescan_overwrites_only_values_that_still_equal_the_tag(db, music):
    db.sql("UPDATE songs SET artist = 'Corrected', year = NULL, genre = 'Mine' WHERE id = 1")
    for title in ("Second", "Third"):
        retag(music / "a" / "1.flac", artist=title, title=title, date="1999", genre=title, album=title)
        db.scan(music)
        song = db.song(1)
        assert (song.artist, song.year, song.genre, song.title, song.album) == (
            "Corrected",
            None,
            "Mine",
            title,
            title,
        )
    (music / "a" / "1.flac").write_bytes(b"")
    db.scan(music)
    assert db.song(1).title == "Third"


def test_audio_files_are_never_written(db, music):
    def state():
        return {path: (path.stat().st_ctime_ns, path.stat().st_mtime_ns) for path in music.rglob("*")}

    before = state()
    db.sql("UPDATE songs SET artist = 'Other'")
    db.scan(music)
    db.compute()
    assert state() == before


NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", {head!r}

def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("fields", recreate=recreate) as table:
        table.add_column(sa.Column("note", sa.Text))
    {then}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(then=""):
        folder = shutil.copytree(opening.migrations_folder(), tmp_path / uuid.uuid4().hex)
        (folder / "versions" / "9000.py").write_text(NEXT_MIGRATION.format(head=schema.REVISION, then=then))
        monkeypatch.setattr(opening, "migrations_folder", lambda: folder)
        monkeypatch.setattr(schema, "REVISION", "9000")

    return install


def test_a_migration_keeps_results_and_users_views(db, location, next_release, cli):
    db.compute("gaussian")
    db.sql("CREATE VIEW mine AS SELECT name, distance FROM fields WHERE name = 'gaussian'")
    db.close()
    next_release()
    if location.startswith("postgresql"):
        with pytest.raises(mcm.Error, match="mcm upgrade"):
            mcm.open(location)
        assert cli("--db", location, "upgrade").status == 0
    with mcm.open(location, create=False) as migrated:
        assert rows(migrated, "SELECT note, mine.* FROM fields JOIN mine USING (name)") == [
            (None, "gaussian", "js")
        ]
        assert migrated.fields["gaussian"].status.state == "current"


def test_a_migration_that_fails_changes_nothing(db, location, next_release, monkeypatch):
    db.close()
    next_release(then="raise RuntimeError")
    with pytest.raises(RuntimeError):
        mcm.open(location, upgrade=True)
    monkeypatch.undo()
    with mcm.open(location) as same:
        assert "note" not in same.sql("SELECT * FROM fields")


def test_a_database_from_a_newer_release_is_refused(db, location):
    db.sql("UPDATE mcm_version SET version_num = '9000'")
    with pytest.raises(mcm.Error, match="newer release"):
        mcm.open(location, upgrade=True)


def test_postgres_tables_that_mcm_did_not_make_are_left_alone(postgres_url, music):
    name = postgres_url.rpartition("=")[2]
    with client(postgres_url) as sql:
        sql.execute(f"CREATE SCHEMA {name}; CREATE TABLE alembic_version AS SELECT 'theirs' AS version_num")
        sql.execute("CREATE TABLE songs AS SELECT 1 AS theirs")
        with pytest.raises(mcm.Error, match=r"already has songs, which mcm did not make; add \?schema="):
            mcm.open(postgres_url)
        sql.execute("ALTER TABLE songs RENAME TO tracks")
        with mcm.open(postgres_url) as db:
            db.scan(music)
            db.compute("gaussian")
        assert sql.execute("SELECT * FROM alembic_version, tracks").fetchall() == [("theirs", 1)]


def test_a_select_only_role_reads_and_keeps_its_grants(postgres_url, music):
    role, value = postgres_url.rpartition("=")[2], [1]
    mcm.extractor(name="constant")(lambda audio: value[0])
    with mcm.open(postgres_url) as db:
        db.scan(music)
        db.compute("gaussian", db.add_field("own", "constant"))
        db.sql(f"CREATE ROLE {role} LOGIN; GRANT USAGE ON SCHEMA {role} TO {role}")
        db.sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA {role} TO {role}")
        db.fields["gaussian"].edit(n_mfcc=5)
        value[0] = "now text"
        db.compute("gaussian", "own")
        db.fields["gaussian"].rename("renamed")
        with mcm.open(postgres_url.replace("//mcm@", f"//{role}@")) as reader:
            assert pair_table(reader, "renamed") == pair_table(db, "renamed")
            assert rows(reader, "SELECT DISTINCT value FROM val_own") == [("now text",)]
            assert reader.similarities["renamed"].nearest(1) == db.similarities["renamed"].nearest(1)
            assert reader.evaluate("renamed")["Rprec"] == 1
            assert reader.status() == db.status()
            with pytest.raises(mcm.Error, match="permission denied"):
                reader.add_field("mine", "mfcc")
