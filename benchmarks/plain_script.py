"""The paper's experiment on librosa, scikit-learn and SQLAlchemy alone: what mcm is timed against.

python benchmarks/plain_script.py FOLDER [MFCCS COMPONENTS]    (one folder of audio files per artist)
"""

import json
import sys
import tempfile
from pathlib import Path

import librosa
import numpy as np
import sqlalchemy as sa
from sklearn.mixture import GaussianMixture

PAIRS = sa.Table(
    "plain_pairs",
    sa.MetaData(),
    sa.Column("song_a", sa.Integer, primary_key=True),
    sa.Column("song_b", sa.Integer, primary_key=True),
    sa.Column("distance", sa.Float),
)


def features(path: Path, count: int = 20) -> np.ndarray:
    samples, _ = librosa.load(path, sr=22_050)
    cepstra = librosa.feature.mfcc(
        y=samples, sr=22_050, n_mfcc=count + 1, n_mels=max(40, count + 1), n_fft=1024, hop_length=512
    )
    return cepstra.T[:, 1:].astype(float)


def fit(frames: np.ndarray, components: int = 50) -> GaussianMixture:
    return GaussianMixture(components, covariance_type="diag", reg_covar=0.01, random_state=0).fit(frames)


def distances_between(mixtures: list[GaussianMixture]) -> np.ndarray:
    scores = np.empty((len(mixtures), len(mixtures)))
    for a, source in enumerate(mixtures):
        points, _ = source.sample(2000)
        for b, target in enumerate(mixtures):
            scores[a, b] = target.score(points)
    losses = scores.diagonal()[:, None] - scores
    return losses + losses.T


def write(distances: np.ndarray, engine: sa.Engine) -> None:
    with engine.begin() as connection:
        PAIRS.create(connection)
        for a in range(len(distances)):
            others = [(b, distance) for b, distance in enumerate(distances[a].tolist()) if b != a]
            connection.execute(PAIRS.insert(), [{"song_a": a, "song_b": b, "distance": d} for b, d in others])


def same_artist_r_precision(distances: np.ndarray, artists: list[str]) -> float:
    precisions = []
    for query, artist in enumerate(artists):
        if relevant := artists.count(artist) - 1:
            ranking = [song for song in distances[query].argsort() if song != query]
            precisions.append(sum(artists[song] == artist for song in ranking[:relevant]) / relevant)
    return sum(precisions) / len(precisions)


if __name__ == "__main__":
    files = sorted(Path(sys.argv[1]).glob("*/*"))
    count, components = map(int, sys.argv[2:] or (20, 50))
    matrix = distances_between([fit(features(file, count), components) for file in files])
    with tempfile.TemporaryDirectory() as scratch:
        write(matrix, sa.create_engine(f"sqlite:///{scratch}/plain.db", poolclass=sa.NullPool))
    print(json.dumps({"Rprec": same_artist_r_precision(matrix, [file.parent.name for file in files])}))
