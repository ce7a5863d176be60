"""Untidy libraries, from the scan to the queries and scores, on both back ends."""

import shutil
from pathlib import Path

import mutagen
import numpy as np
import pytest

import mcm
from tests.helpers import failures, sound, write_audio, write_song

FIELDS = ("sound", "bpm", "loudness", "energy", "brightness", "homogeneity")


def test_unusual_audio_is_analysed_like_any_song(empty):
    def song(seed, rate=22_050):
        return sound(seed, seconds=3, rate=rate)

    write_audio("m/quiet.wav", song(1) * 1e-6, codec="pcm_f32le")
    write_audio("m/intro.flac", np.append(np.zeros(600_000), song(2)))
    write_audio("m/opposite.flac", [song(3), -song(3)])
    write_audio("m/aac.m4a", song(4))
    write_audio("m/alac.m4a", song(5), codec="alac")
    write_audio("m/a.opus", song(6, 48_000), 48_000)
    write_audio("m/a.wma", song(7))
    write_audio("m/a.aiff", song(8))
    write_audio("m/fine.wav", song(9, 96_000), 96_000, codec="pcm_s24le")
    write_audio("m/phone.wav", song(10, 8000), 8000)
    write_audio("m/surround.flac", [song(seed) for seed in range(11, 17)])
    write_audio("m/upper.MP3", song(17))
    write_audio("m/a.flac", song(18)).rename("m/flac.mp3")
    covered = mutagen.File(write_audio("m/cover.flac", song(19)))
    (picture := mutagen.flac.Picture()).data, picture.mime = b"\x89PNG\r\n\x1a\n" + bytes(5000), "image/png"
    covered.add_picture(picture)
    covered.save()
    damages = {
        "junk": lambda data: data + b"junk" * 999,
        "cut": lambda data: data[:-3001],
        "hole": lambda data: data[:9000] + bytes(700) + data[9700:],
    }
    for seed, (name, damage) in enumerate(damages.items(), 20):
        (path := write_audio(f"m/{name}.mp3", song(seed))).write_bytes(damage(path.read_bytes()))
    assert empty.scan("m").problems == {}
    assert {(each.computed, each.failed) for each in empty.compute(*FIELDS)} == {(17, 0)}
    assert [song.key for song in empty.songs("loudness:..-100")] == ["quiet.wav"]


def test_bad_audio_has_a_reason_for_every_descriptor(db, music):
    write_audio(music / "silent.flac", np.zeros(40_000))
    write_audio(music / "short.wav", sound(seconds=0.05))
    (music / "empty.mp3").touch()
    db.scan()
    db.compute(*FIELDS)
    assert {tuple(sorted(failures(db, name))) for name in FIELDS} == {
        ("empty.mp3", "short.wav", "silent.flac")
    }
    assert {each.state for each in db.status(*FIELDS)} == {"current"}


def test_who_and_what_is_the_same(empty):
    tags = [
        ("Björk", "Greatest Hits"),
        ("BJÖRK ", "greatest hits"),
        ("Bjo\u0308rk feat. AC/DC", None),
        ("AC/DC", "Greatest Hits"),
        ("Simon & Garfunkel", None),
        ("Simon", None),
        (["Simon", "AC"], None),
        (None, None),
        (None, None),
    ]
    for seed, (artist, album) in enumerate(tags):
        file = mutagen.File(write_song(Path(f"m/{seed}.flac"), seed))
        file.update({name: value for name, value in {"artist": artist, "album": album}.items() if value})
        file.save()
    empty.scan("m")
    empty.compute("artist", "album")

    def same(name):
        return {
            (a, b)
            for a, b in empty.execute(
                f"SELECT song_a, song_b FROM sim_{name} WHERE distance = 0 AND song_a < song_b"
            ).rows
        }

    assert (same("artist"), same("album")) == ({(1, 2), (1, 3), (2, 3), (3, 4), (6, 7)}, {(1, 2)})
    found = [[song.id for song in empty.songs(artist=name)] for name in ("bjork", "ac/dc", "simon", None)]
    assert found == [[1, 2, 3], [3, 4], [6, 7], [8, 9]]
    assert empty.song(2).artist == "BJÖRK "


@pytest.mark.parametrize("suffix", [".csv", ".json"])
def test_a_name_that_is_not_utf8_goes_through_a_manifest_and_a_copy(empty, suffix):
    try:
        shutil.move(write_song(Path("m/a.flac")), b"m/caf\xe9.flac")
    except OSError:
        pytest.skip("this system refuses such names")
    with mcm.open("first.db") as first:
        first.scan("m")
        first.export_tags("out" + suffix)
    empty.import_tags("out" + suffix, create_songs=True)
    empty.copy("copy.db")
    assert empty.playlist(songs="caf").m3u().endswith("/m/caf%E9.flac\n")
    with mcm.open("copy.db") as copy:
        assert copy.compute("energy")[0].computed == 1
