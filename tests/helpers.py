"""Synthetic audio in real encodings, and ways to watch a database from outside."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import pytest

CODECS = {
    ".mp3": "libmp3lame",
    ".flac": "flac",
    ".ogg": "vorbis",
    ".opus": "libopus",
    ".m4a": "aac",
    ".wma": "wmav2",
    ".wav": "pcm_s16le",
    ".aiff": "pcm_s16be",
}
BUILT_IN = [  # the Fields of a new database
    *("title", "artist", "album", "genre", "year"),
    *("timbre", "gaussian", "profile"),
    *("bpm", "loudness", "energy", "brightness", "homogeneity"),
]
_LAYOUTS = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}


def lacking(reason):
    (pytest.fail if os.environ.get("MCM_REQUIRE_PROGRAMS") else pytest.skip)(reason)


def sound(seed=0, voice=0, seconds=1.5, rate=22_050):
    """Noise with a resonance that depends on the voice, and a loudness that depends on the seed."""
    rng = np.random.default_rng(seed)
    count = int(seconds * rate)
    hertz = np.fft.rfftfreq(count, 1 / rate)
    shape = 0.05 + np.exp(-((np.log(hertz + 1) - np.log(300 * 2.5**voice)) ** 2) * 4)
    samples = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * shape, count)
    return samples / np.abs(samples).max() * rng.uniform(0.3, 0.8)


def write_audio(path, samples, rate=22_050, codec=None, **tags):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    samples = np.atleast_2d(samples).astype(np.float32)
    layout = _LAYOUTS[len(samples)]
    options = {"write_id3v2": "1"} if path.suffix == ".aiff" else {}
    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream(
            codec or CODECS[path.suffix.lower()], rate=rate, layout=layout, options={"strict": "experimental"}
        )
        stream.codec_context.bit_rate = 64_000 * len(samples)
        container.metadata.update(tags)
        for start in range(0, samples.shape[1], 4096):
            part = samples[:, start : start + 4096].T.reshape(1, -1)
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(part), format="flt", layout=layout)
            frame.sample_rate, frame.pts = rate, start
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def write_song(path, seed=0, voice=0, **tags):
    return write_audio(path, sound(seed, voice), **tags)


def write_format(path, **tags):
    """Stereo at 48 kHz, which every encoder takes."""
    return write_audio(path, [sound(rate=48_000)] * 2, 48_000, **tags)


class Calls(NamedTuple):
    """Counts calls in any process. Functions append a line to `path`."""

    path: str

    def take(self):
        file = Path(self.path)
        lines = file.read_text().splitlines() if file.exists() else []
        file.unlink(missing_ok=True)
        return lines


def note(path, text="call"):
    with open(path, "a") as file:
        print(text, file=file)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def rows(db, statement, **parameters):
    return db.execute(statement, **parameters).rows


def pair_table(db, name):
    """By the songs' keys, so that databases can be compared."""
    query = f"""SELECT a.key, b.key, distance FROM sim_{name}
        LEFT JOIN songs a ON a.id = song_a LEFT JOIN songs b ON b.id = song_b"""
    return {(a, b): distance for a, b, distance in rows(db, query)}


def relations(db):
    with db._store.read() as transaction:
        return db._store.relations(transaction)


def sql_state(db, name):
    return rows(db, "SELECT state FROM status WHERE name = :name", name=name)[0][0]


def failures(db, name):
    query = "SELECT key, reason FROM failures JOIN songs ON id = song_id WHERE field = :name"
    return dict(rows(db, query, name=name))


@contextmanager
def client(location):
    """A plain connection in autocommit mode, as any SQL client has."""
    if location.startswith("postgresql"):
        import psycopg

        url, _, schema = location.partition("?schema=")
        connection = psycopg.connect(url, autocommit=True, options=f"-csearch_path={schema or 'public'}")
    else:
        connection = sqlite3.connect(location, isolation_level=None, check_same_thread=False)
    with closing(connection):
        yield connection


def start(*arguments, **options):
    """`mcm` in a process of its own."""
    command = [sys.executable, "-m", "mcm", *map(str, arguments)]
    return subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def finish(process):
    out, err = process.communicate(timeout=120)
    return Ran(process.returncode, out, err)


def run_python(*arguments, **options):
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, timeout=300, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def add_catalogue(db):
    songs = (
        f"('song {n:02}', 'Artist {n // 4}', 'Album {n // 2}', '{'ABC'[n // 4 % 3]}', {1990 + n % 17})"
        for n in range(40)
    )
    db.execute(f"INSERT INTO songs (key, artist, album, genre, year) VALUES {', '.join(songs)}")
    return db


def import_matrix(db, name, matrix, **options):
    np.save(f"{name}.npy", matrix)
    db.import_similarity(name, f"{name}.npy", "distances", names=db.songs()[: len(matrix)], **options)
    return db.similarities[name]


def clustered(seed, noise=1.0, count=40):
    """Distances between synthetic points that lie near the three others of their artist."""
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(count // 4, 6)).repeat(4, axis=0) + noise * rng.normal(size=(count, 6))
    return np.linalg.norm(points[:, None] - points, axis=2).astype(np.float32)
