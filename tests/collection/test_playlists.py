import itertools
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import mcm
from mcm.formats import lists
from tests.helpers import clustered, import_matrix, rows, write_song


def ids(songs):
    return [song.id for song in songs]


@pytest.mark.parametrize("keep", ["all", 2])
def test_seeds_take_turns(catalogue, keep):
    import_matrix(catalogue, "m", matrix := clustered(0, noise=0.1), keep=keep)
    first, second = (list(matrix[at].argsort() + 1) for at in (0, 20))
    assert ids(catalogue.playlist(1, by="m", length=9)) == first[:9]
    assert ids(catalogue.playlist(1, 21, by="m", length=6)) == [
        id for pair in zip(first[:3], second[:3], strict=True) for id in pair
    ]
    varied = catalogue.playlist(1, by="m", length=30, per_artist=1, songs="-genre=c")
    assert ids(varied) == [
        id
        for at, id in enumerate(first)
        if (id - 1) // 4 % 3 < 2 and (id - 1) // 4 not in [(each - 1) // 4 for each in first[:at]]
    ]
    assert varied.distances == [matrix[0, song.id - 1] for song in varied]
    assert len({song.album for song in catalogue.playlist(1, by="m", per_album=1)}) == 20


def test_a_path_takes_even_steps(catalogue):
    places = np.random.default_rng(0).permutation(40)
    import_matrix(catalogue, "line", np.abs(places[:, None] - places), keep=3)
    start, end = (int(np.flatnonzero(places == at)[0]) + 1 for at in (2, 37))
    path = catalogue.playlist(start, to=end, by="line", length=8)
    assert ([places[song.id - 1] for song in path], path.distances) == (list(range(2, 38, 5)), [0] + [5] * 7)
    varied = catalogue.playlist(start, to=end, by="line", length=8, per_artist=1)
    assert len({song.artist for song in varied}) == 8 - (varied[0].artist == varied[-1].artist)
    assert max(varied.distances) <= 8
    assert len(catalogue.playlist(start, to=end, by="line", length=100)) == 40


def test_a_path_is_the_best_that_moves_on(catalogue):
    import_matrix(catalogue, "m", matrix := clustered(1)[:12, :12])
    order = sorted(range(1, 11), key=lambda at: matrix[0, at] - matrix[11, at])
    ways = ([0, *middle, 11] for middle in itertools.combinations(order, 3))
    best = min(ways, key=lambda way: (matrix[way[:-1], way[1:]] ** 2).sum())
    assert ids(catalogue.playlist(1, to=12, by="m", length=5)) == [at + 1 for at in best]


def test_no_recording_comes_twice_and_no_file_is_missing(db, music):
    shutil.copy(music / "a" / "1.flac", music / "copy.flac")
    write_song(music / "again.mp3", 2, artist="ARTIST A", title="Song a2")
    db.scan()
    db.compute("gaussian")
    (music / "c" / "3.flac").unlink()
    db.scan()
    for options in ({}, {"to": "c/1.flac"}):
        titles = [song.title for song in db.playlist(1, by="gaussian", **options)]
        assert len(titles) == len(set(titles)) == 8
    assert len(db.playlist(1, by="gaussian", duplicates=True)) == 10
    assert ids(db.playlist(songs="sort:-id", length=3)) == [11, 10, 8]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_an_m3u_file_leads_to_the_files(empty, location, cli):
    for seed, name in enumerate(["#1.flac", "two\nlines.flac", "é.flac"]):
        write_song(Path("tmp.flac"), seed, title=f"a\n/etc/passwd {seed}").rename(name)
    empty.scan(".")
    empty.compute("gaussian")
    assert cli("--db", location, "playlist", "1", "--by", "gaussian", "-o", "a.m3u", "--relative").status == 0
    lines = Path("a.m3u").read_text().splitlines()
    assert (len(lines), lines[:3]) == (7, ["#EXTM3U", "#EXTINF:2,a /etc/passwd 0", "./#1.flac"])
    assert set(lists.playlist(Path("a.m3u"))) == {
        os.path.realpath(name) for name in ("#1.flac", "é.flac")
    } | {Path("two\nlines.flac").resolve().as_uri()}
    assert (
        cli("--db", location, "playlist", "1", "--by", "gaussian").out
        == empty.playlist(1, by="gaussian").m3u()
    )


@pytest.mark.parametrize("name", ["timbre", "gaussian", "mix"])
def test_a_file_outside_the_collection(db, music, location, cli, name):
    db.fields["timbre"].edit(components=2)
    db.add_similarity("mp", "mutual_proximity", "gaussian")
    db.add_similarity("mix", "weighted_sum", ["mp", "timbre"])
    db.compute(name)
    measure, stored = db.similarities[name], rows(db, "SELECT count(*) FROM mcm_values")
    near = measure.nearest(write_song(Path("new.flac"), 55, voice=1), 9)
    assert {each.song.artist for each in near[:3]} == {"Artist B"}
    assert measure.distance("new.flac", near[0].song) == near[0].distance
    assert measure.nearest(shutil.copy(music / "a" / "1.flac", "same.flac"), 3) == [
        (db.song(1), 0),
        *measure.nearest(1, 2),
    ]
    assert rows(db, "SELECT count(*) FROM mcm_values") == stored
    shown = cli(
        "--db", location, "similar", "new.flac", "--by", name, "--among", "-key:b/", "--format", "json"
    ).json()
    assert [row["id"] for row in shown] == ids(each.song for each in near[3:])
    assert cli("--db", location, "similar", "1", "--to", "2", "--by", name, "--format", "json").json()[0][
        "distance"
    ] == measure.distance(1, 2)
    with pytest.raises(mcm.Invalid, match="cannot be analysed: .*not audio"):
        measure.nearest(shutil.copy(__file__, "text.mp3"))
    if name != "mix":  # whose fit the song would change
        shutil.copy("new.flac", music)
        db.scan()
        db.compute(name)
        assert [each.distance for each in measure.nearest(10, 9)] == pytest.approx(
            [each.distance for each in near], rel=1e-4
        )
