"""`sound` against Musly: one leaderboard of all built-in measures, and the speed of pairs and of analysis."""

import contextlib
import logging
import tempfile
from pathlib import Path

import numpy as np
import pymusly
from threadpoolctl import threadpool_limits

import mcm
from benchmarks.decoding import only_decode
from benchmarks.harness import best_of, music_folder, report, timed
from benchmarks.synthetic import add_songs, add_values
from mcm.audio.decode import decode
from mcm.engine.evaluation.contest import artists_of
from mcm.engine.evaluation.standings import groups_of
from mcm.engine.pool import Pool, Unit
from tests.helpers import write_audio

RATE, MANY = 22_050, 5000


def samples(path: str, rate: int = RATE) -> np.ndarray:
    with open(path, "rb") as file:
        return decode(file).at(rate).read()


def jukebox_of(
    method: str, audio: list[np.ndarray], count: int | None = None
) -> tuple[pymusly.MuslyJukebox, list]:
    jukebox = pymusly.MuslyJukebox(method=method)
    tracks = [jukebox.track_from_audiodata(each.tolist()) for each in audio]
    jukebox.set_style(tracks[:1000])
    tracks = [tracks[at % len(tracks)] for at in range(count or len(tracks))]
    return jukebox, list(zip(jukebox.add_tracks(tracks), tracks, strict=True))


def quality(db: mcm.Database, audio: list[np.ndarray], scratch: Path) -> None:
    for method in ("timbre", "mandelellis"):
        jukebox, tracks = jukebox_of(method, audio)
        np.save(scratch / "musly.npy", [jukebox.compute_similarity(seed, tracks) for seed in tracks])
        db.import_similarity(f"musly_{method}", scratch / "musly.npy", "distances", names=db.songs())
    for name in ("gaussian", "timbre"):
        db.add_similarity(f"{name}_mp", "mutual_proximity", name)
    db.compute("sound", "gaussian_mp", "timbre_mp")
    board = db.leaderboard()
    board["genre"] = [db.similarities[name].classify("genre").accuracy for name in board["similarity"]]
    board["skewness"] = [db.similarities[name].hubs().skewness for name in board["similarity"]]
    shown = ["similarity", "Rprec", "low", "high", "Rprec_other_albums", "genre", "skewness", "p"]
    print(type(board)(board[shown].round(3)).render("markdown"))
    with db._store.read() as transaction:  # as `holdout=0.5` splits them
        groups = groups_of(artists_of(transaction, queries := board.evaluations[0]._scores.queries))
    for half, chosen in {
        "choice": groups >= round((groups.max() + 1) / 2),
        "held-out": groups < round((groups.max() + 1) / 2),
    }.items():
        own = [query.id for query, is_chosen in zip(queries, chosen, strict=True) if is_chosen]
        for score in db.compare("sound", "musly_timbre", queries=own):
            genre = db.similarities[score.similarity].classify("genre", queries=own).accuracy
            figures = score["Rprec"], score.other_albums["Rprec"], genre
            print(f"{half:9}{score.similarity:14}", *(f"{each:.3f}" for each in figures))


def pairs(db: mcm.Database, audio: list[np.ndarray], scratch: Path) -> None:
    """Whole computes on one core from stored values, to each song's 100 nearest. The songs repeat."""
    jukebox, tracks = jukebox_of("timbre", audio, MANY)
    peer = (
        200 * MANY / best_of(2, lambda: [jukebox.compute_similarity(seed, tracks) for seed in tracks[:200]])
    )
    rng = np.random.default_rng(0)
    with mcm.open(scratch / "many.db") as many, threadpool_limits(1):
        add_songs(many, MANY)
        for name, field in {"gaussian": "gaussian", "sound": "profile"}.items():
            values = list(db.fields[field].values().values())
            repeated = (values[at % len(values)] for at in range(MANY))
            jittered = (
                mcm.Gaussian(each.mean + rng.normal(size=25), each.covariance)
                if field == name
                else (each + 0.1 * rng.normal(size=each.shape[1])).astype(each.dtype)
                for each in repeated
            )
            add_values(many, many.fields[field], jittered)
            (many.fields if field == name else many.similarities)[name].edit(keep=100)
            seconds, _ = timed(lambda name=name: many.compute(name, workers=0))
            report(
                f"{name}, ordered pairs as Musly counts them", MANY * (MANY - 1) / seconds, peer, "pairs/s"
            )
            report(f"{name}, each pair counted once", MANY * (MANY - 1) / 2 / seconds, peer, "pairs/s")


def analysis(folder: Path, scratch: Path, title: str) -> None:
    """On all cores, with the start of the workers. The Field has no distance, so it ends with its values."""
    with mcm.open(scratch / f"{title}.db") as db:
        db.scan(folder)
        paths = [song.path for song in db.songs()]

        def decoding() -> None:
            with Pool() as pool:
                list(pool.run(Unit(only_decode, (path,), 600, None) for path in paths))

        def storing(name: str) -> float:
            seconds, _ = timed((field := db.fields[name].copy("only", distance=None)).compute)
            field.drop()
            db.execute("DELETE FROM mcm_values")
            db.execute("DELETE FROM mcm_bundles")
            return seconds

        fields = ("gaussian", "profile")
        rounds = [[timed(decoding)[0], *map(storing, fields)] for _ in range(5)]
        floor, *others = np.min(rounds, axis=0)
        for name, seconds in zip(fields, others, strict=True):
            print(f"{f'{name}, {title}':52} {seconds:.2f} s: {seconds / floor:.2f}x only decoding")


if __name__ == "__main__":
    folder = music_folder(__doc__)
    logging.getLogger("mcm").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as name, mcm.open(Path(name, "quality.db")) as db:
        db.scan(folder)
        paths = [song.path for song in db.songs()]
        audio = list(map(samples, paths))
        quality(db, audio, Path(name))
        pairs(db, audio, Path(name))
        analysis(folder, Path(name), "the folder")
        for at in range(16):  # four minutes of the folder's music, with other music in each channel
            left, right = (
                np.resize(
                    np.concatenate(
                        [samples(paths[(at * 8 + part + side) % len(paths)], 44_100) for part in range(8)]
                    ),
                    9188 * 1152,
                )
                for side in (0, 100)
            )
            with contextlib.suppress(MemoryError):  # from the MP3 encoder's last flush, for some audio
                write_audio(
                    Path(name, "long", f"{at}.mp3"),
                    [0.6 * left + 0.2 * right, 0.2 * left + 0.6 * right],
                    44_100,
                )
        analysis(Path(name, "long"), Path(name), "4-minute stereo MP3s")
