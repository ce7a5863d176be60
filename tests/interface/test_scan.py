import os
import shutil
import sys

import mutagen
import pytest
from mutagen import id3

import mcm
from mcm.engine import scan
from tests.helpers import rows, write_song


def counts(report):
    return {name: count for name, count in vars(report).items() if type(count) is int and count}


def keys(db):
    return [song.key for song in db.songs()]


def test_songs_get_their_paths_within_the_folder_and_their_tags(db, music):
    assert keys(db) == [f"{artist}/{number}.flac" for artist in "abc" for number in (1, 2, 3)]
    song = db.song("b/2.flac")
    assert (song.path, song.missing) == (str(music / "b" / "2.flac"), False)
    assert (song.artist, song.title, song.album, song.year) == ("Artist B", "Song b2", None, 2002)
    assert song.duration == pytest.approx(1.5)
    assert rows(db, "SELECT value FROM val_year WHERE song_id = :song", song=song) == [(2002,)]


def test_a_rescan_reads_only_new_and_changed_files(db, music, monkeypatch):
    read, original = [], scan.read_file
    monkeypatch.setattr(scan, "read_file", lambda path: read.append(os.path.basename(path)) or original(path))
    assert counts(db.scan(music)) == {"unchanged": 9}
    write_song(music / "a" / "2.flac", seed=99)
    write_song(music / "d" / "new.flac", seed=98)
    assert counts(db.scan()) == {"added": 1, "changed": 1, "unchanged": 8}
    assert read == ["2.flac", "new.flac"]


def test_a_part_of_a_known_folder_gets_the_same_keys(db, music):
    write_song(music / "d" / "1.flac", seed=99)
    db.scan(music / "d")
    assert keys(db)[-1] == "d/1.flac"


def test_folders_with_the_same_file_names_get_distinct_keys(empty, tmp_path):
    for seed, folder in enumerate(["one", "two", "deep/two"]):
        empty.scan(write_song(tmp_path / folder / "01.flac", seed).parent)
    assert keys(empty) == ["01.flac", "two/01.flac", "two/01.flac (2)"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{key:d}.flac", "2"),
        ("*/{key:d}", "2"),
        ("{key}", "000002"),
        ("{key}/*.FLAC", "000"),
        ("00{key:d}.*", "2"),
    ],
)
def test_keys_from_a_pattern(empty, tmp_path, pattern, expected):
    write_song(tmp_path / "set" / "000" / "000002.flac")
    empty.scan(tmp_path / "set", key_pattern=pattern)
    assert keys(empty) == [expected]


def test_a_pattern_is_remembered_and_misfits_are_reported(empty, tmp_path):
    empty.scan(write_song(tmp_path / "set" / "007.flac").parent, key_pattern="{key:d}.flac")
    write_song(tmp_path / "set" / "008.flac", 1)
    misfit = write_song(tmp_path / "set" / "intro.flac", 2)
    assert "key pattern" in empty.scan(tmp_path / "set").problems[str(misfit)]
    assert keys(empty) == ["7", "8"]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("{key:d}.flac", "tells them apart"), ("{key}.mp3", "matches no file"), ("*", "needs one")],
)
def test_a_bad_pattern_changes_nothing(empty, music, pattern, message):
    with pytest.raises(mcm.Invalid, match=message):
        empty.scan(music, key_pattern=pattern)
    assert empty.songs() == []
    assert empty.scan(music).added == 9


def test_a_pattern_for_songs_that_have_other_keys_is_refused(empty, tmp_path):
    empty.scan(write_song(tmp_path / "set" / "007.flac").parent)
    with pytest.raises(mcm.Invalid, match="keys never change"):
        empty.scan(tmp_path / "set", key_pattern="{key:d}")


def test_awkward_tags_are_stored(empty, tmp_path):
    path = write_song(tmp_path / "m" / "a.flac")
    file = mutagen.File(path)
    file.update(
        {"title": "x" * 5000, "artist": "BJÖRK ", "album": "a\0b", "date": "2001-05-03", "genre": ["A", "B"]}
    )
    file.save()
    write_song(tmp_path / "m" / "untagged.MP3", 1)
    empty.scan(path.parent)
    tagged, untagged = empty.songs()
    assert (tagged.title, tagged.artist, tagged.album) == ("x" * 5000, "BJÖRK ", "a; b")
    assert (tagged.year, tagged.genre) == (2001, "A; B")
    assert (untagged.artist, untagged.title, untagged.year) == (None, None, None)
    assert empty.songs(artist="bjork") == empty.songs(genre="b") == [tagged]
    assert empty.compute("title")[0].reused == 1


def test_a_compilation_keeps_each_tracks_artist(empty, tmp_path):
    for seed, artist in enumerate(["AC/DC", "Other"]):
        tags = id3.ID3(path := write_song(tmp_path / "m" / f"{seed}.mp3", seed, artist=artist, album="Hits"))
        tags.add(id3.TCMP(text="1"))
        tags.save(path, v2_version=3)
    empty.scan(tmp_path / "m")
    assert [song.artist for song in empty.songs()] == ["AC/DC", "Other"]
    empty.compute("album")
    assert empty.similarities["album"].distance(1, 2) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names and links")
def test_odd_paths(empty, tmp_path):
    folder = tmp_path / "m"
    write_song(folder / "tmp.flac").rename(folder / os.fsdecode(b"caf\xe9.flac"))
    write_song(folder / "...And more" / "-rf $(x) %s :a.flac", 1)
    shutil.copy(folder / os.fsdecode(b"caf\xe9.flac"), folder / "._companion.flac")
    (folder / "loop").symlink_to(folder)
    (folder / "alias").symlink_to(folder / "...And more")
    (folder / "self.mp3").symlink_to(folder / "self.mp3")
    os.mkfifo(folder / "pipe.mp3")
    assert len(empty.scan(folder).problems) == 2
    assert keys(empty) == ["...And more/-rf $(x) %s :a.flac", "caf\\xe9.flac"]
    assert empty.fields["gaussian"].compute().computed == 2
    assert empty.song(folder / os.fsdecode(b"caf\xe9.flac")).id == 2
    assert counts(empty.scan(folder)) == {"unchanged": 2}


def test_duplicates_are_kept_and_reported(db, music):
    shutil.copy(music / "a" / "1.flac", music / "copy.flac")
    assert db.scan(music).duplicates == [["a/1.flac", "copy.flac"]]
    assert len(db.songs()) == 10


def test_ids_are_never_reused(db, music):
    db.sql("DELETE FROM songs WHERE id = 9")
    db.scan(music)
    assert db.song("c/3.flac").id == 10


def test_finding_a_song(db, music):
    wanted = db.songs()[4]
    for name in (
        5,
        "5",
        "id:5",
        "b/2.flac",
        "key:b/2.flac",
        music / "b" / "2.flac",
        "music/b/2.flac",
        "B2 artist",
    ):
        assert db.song(name) == wanted
    for name in (10, 2**70, "10", "nothing like it", "\0", ""):
        with pytest.raises(mcm.NotFound):
            db.song(name)
    with pytest.raises(mcm.Invalid, match="matches 9 songs"):
        db.song("song")


def test_a_number_that_is_one_songs_id_and_anothers_key_is_ambiguous(empty, tmp_path):
    for number in (2, 5):
        write_song(tmp_path / "m" / f"{number}.flac", number)
    empty.scan(tmp_path / "m", key_pattern="{key:d}")
    with pytest.raises(mcm.Invalid, match="id:ID or key:KEY"):
        empty.song("2")
    assert [empty.song(name).key for name in ("key:2", "id:2", 2, "5")] == ["2", "5", "5", "5"]
