"""Queries and playlists at 100,000 synthetic songs against hand-written SQL, and a rescan against stat."""

import logging
import os
import sys
import tempfile
from pathlib import Path

import mcm
from benchmarks.harness import MCM, best_of, databases, run
from benchmarks.synthetic import add_songs, add_values, vectors
from tests.helpers import sound, write_audio

SONGS = int(sys.argv[1]) if sys.argv[1:] else 100_000
COLUMNS = "s.id, s.key, s.path, s.missing, s.duration, s.title, s.artist, s.album, s.genre, s.year"
NEAR = "sim_near p JOIN songs s ON s.id = p.song_b WHERE p.song_a = 7"
QUERIES = {
    "artist:evans year:1958..1962 bpm:..90 -genre:rock": "songs s JOIN val_bpm b ON b.song_id = s.id "
    "WHERE lower(artist) LIKE '%evans%' AND year BETWEEN 1958 AND 1962 AND b.value <= 90 "
    "AND lower(coalesce(genre, '')) NOT LIKE '%rock%' ORDER BY s.id",
    "waltz": "songs s WHERE "
    + " OR ".join(f"lower({name}) LIKE '%waltz%'" for name in ("artist", "title", "album", "genre", "key"))
    + " ORDER BY s.id",
    "genre=jazz": "songs s WHERE lower(genre) = 'jazz' ORDER BY s.id",
    "year:1990.. sort:artist,-year limit:50": "songs s WHERE year >= 1990 "
    "ORDER BY lower(artist), year DESC, s.id LIMIT 50",
    "instrument:piano set:odd sort:-bpm limit:50": "songs s JOIN val_instrument i ON i.song_id = s.id "
    "JOIN song_sets t ON t.song_id = s.id AND t.name = 'odd' JOIN val_bpm b ON b.song_id = s.id "
    "WHERE lower(i.value) LIKE '%piano%' ORDER BY b.value DESC, s.id LIMIT 50",
    "near:id:7 by:near -genre:rock limit:10": f"{NEAR} AND lower(genre) NOT LIKE '%rock%' "
    "ORDER BY p.distance LIMIT 10",
}
PLAYLIST = f"""SELECT {COLUMNS} FROM (
    SELECT s.*, p.distance, row_number() OVER (PARTITION BY lower(artist) ORDER BY p.distance) AS place
    FROM {NEAR} AND NOT missing AND artist <> (SELECT artist FROM songs WHERE id = 7)) AS s
    WHERE place = 1 ORDER BY distance LIMIT 19"""


def compare(
    db: mcm.Database, work: str, ours: object, statement: str, words: list[str], location: str
) -> None:
    """`sql` checks that the views are current, as mcm's own reads do. The bare statement does not."""
    seconds = best_of(7, ours)
    checked, bare = best_of(7, lambda: db.sql(statement)), best_of(7, lambda: db._store.run(statement, {}))
    command, plain = (
        best_of(3, lambda each=each: run(*MCM, "--db", location, *each))
        for each in (words, ["sql", statement])
    )
    print(
        f"{work:52} {1000 * seconds:6.1f} ms: {seconds / checked:.2f}x db.sql, "
        f"{seconds / bare:.2f}x the bare statement; as a command {command / plain:.2f}x mcm sql",
        flush=True,
    )


def queries(location: str) -> None:
    with mcm.open(location) as db:
        add_songs(db, SONGS)
        add_values(db, db.fields["bpm"], 60 + 120 * abs(vectors(SONGS, 1)[:, 0] % 1).astype(float))
        add_values(db, db.add_field("near", "mfcc | statistics", "cosine", keep=100), vectors(SONGS, 32))
        db.compute("bpm", "near")
        db.add_field("instrument").set("year:..1980", "Piano")
        db.sets["odd"] = db.songs()[::2]
        db.execute("ANALYZE")
        for text, rest in QUERIES.items():
            statement = f"SELECT {COLUMNS} FROM {rest}"
            assert [song.id for song in db.songs(text)] == [row[0] for row in db.execute(statement).rows], (
                text
            )
            compare(db, text, lambda text=text: db.songs(text), statement, ["songs", text], location)

        def playlist() -> mcm.Playlist:
            return db.playlist(7, by="near", per_artist=1)

        assert [song.id for song in playlist()[1:]] == [row[0] for row in db.execute(PLAYLIST).rows]
        words = ["playlist", "id:7", "--by", "near", "--per-artist", "1"]
        compare(db, "a playlist of 20, no artist twice", playlist, PLAYLIST, words, location)
        path = best_of(1, lambda: db.playlist(7, to=8, by="near", per_artist=1))
        print(f"{'a path of 20, which SQL cannot make':52} {1000 * path:6.0f} ms")


def rescan(location: str, folder: Path) -> None:
    def walk() -> None:
        for parent, _, names in os.walk(folder):
            for name in names:
                os.stat(os.path.join(parent, name))

    with mcm.open(location) as db:
        count = db.scan(folder).added
        ours, peer = best_of(7, db.scan), best_of(7, walk)
        print(
            f"{f'a rescan of {count:,} files':52} {1000 * ours:6.1f} ms: {ours / peer:.2f}x walking and stat"
        )


if __name__ == "__main__":
    logging.getLogger("mcm").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        audio = write_audio(Path(scratch, "a.wav"), sound(seconds=0.3, rate=8000), 8000).read_bytes()
        for at in range(SONGS // 10):
            (
                file := Path(scratch, "music", f"artist {at // 50}", f"album {at // 10}", f"{at}.wav")
            ).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(audio[:-4] + at.to_bytes(4))
        for work in (lambda location: rescan(location, Path(scratch, "music")), queries):
            with databases() as locations:
                for back_end, location in locations.items():
                    print(back_end)
                    work(location)
