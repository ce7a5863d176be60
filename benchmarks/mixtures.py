"""Fitting and comparing Gaussian mixtures, against scikit-learn."""

import tempfile
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import mcm
from benchmarks import plain_script
from benchmarks.harness import music_folder, report, timed
from mcm.extractors.mixtures import gmm
from mcm.kernels.mixture import Mixture, Mixtures, Points
from tests.algorithms.oracles import as_sklearn

_SAMPLE = 60  # songs for scikit-learn


def fitting(songs: list[np.ndarray]) -> list:
    """On one core, and on the same frames. Returns scikit-learn's models."""
    gmm(songs[0], rng=np.random.default_rng(0))
    with threadpool_limits(1):
        seconds, ours = timed(lambda: [gmm(frames, rng=np.random.default_rng(0)) for frames in songs])
        peer_seconds, theirs = timed(lambda: list(map(plain_script.fit, songs)))
    report("GMM fits, one core", len(songs) / seconds, len(songs) / peer_seconds, "songs/s")
    scores = np.array(
        [[as_sklearn(a).score(x), b.score(x)] for a, b, x in zip(ours, theirs, songs, strict=True)]
    )
    error = np.std(scores[:, 0] - scores[:, 1]) / np.sqrt(len(songs))
    ours_mean, their_mean = scores.mean(axis=0)
    print(
        f"{'mean log-likelihood':52} mcm {ours_mean:.3f}, peer {their_mean:.3f}; standard error {error:.3f}"
    )
    return theirs


def accuracy(mixtures: list) -> None:
    stacked = Mixtures([Mixture(mcm.Gmm(each.weights_, each.means_, each.covariances_)) for each in mixtures])
    worst = 0.0
    for source in mixtures:
        points = source.sample(2000)[0]
        expected = [target.score(points) for target in mixtures]
        worst = max(worst, np.abs(stacked.score(Points(points)) / expected - 1).max())
    print(f"{'log-likelihoods against scikit-learn':52} largest relative error {worst:.1e}")


def pairs(folder: Path, mixtures: list) -> None:
    """mcm's time is a whole compute with the values stored: workers' start-up, tiles and the pair table."""
    with tempfile.TemporaryDirectory() as scratch, mcm.open(f"{scratch}/benchmark.db") as db:
        db.scan(folder)
        db.fields["timbre"].copy("models", distance=None).compute()
        seconds, summary = timed(db.fields["timbre"].compute)
    peer_seconds = timed(plain_script.distances_between, mixtures)[0]
    with threadpool_limits(1):  # small products are often quicker this way, so the peer gets the better one
        peer_seconds = min(peer_seconds, timed(plain_script.distances_between, mixtures)[0])
    peer_rate = len(mixtures) ** 2 / 2 / peer_seconds
    report("Monte Carlo, all cores", summary.pairs_computed / seconds, peer_rate, "pairs/s")


if __name__ == "__main__":
    folder = music_folder(__doc__)
    files = sorted(folder.glob("*/*"))
    mixtures = fitting([plain_script.features(file) for file in files[:: max(1, len(files) // _SAMPLE)]])
    accuracy(mixtures)
    pairs(folder, mixtures)
