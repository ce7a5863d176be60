"""Each step against the plain library call, on one core and the same input."""

import logging
from collections.abc import Callable
from pathlib import Path

import librosa
import numpy as np
from hmmlearn.hmm import GMMHMM
from scipy import stats
from scipy.ndimage import uniform_filter1d
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture
from sklearn.svm import OneClassSVM
from threadpoolctl import threadpool_limits

from benchmarks.harness import best_of, music_folder, report
from mcm.audio.files import AudioFile
from mcm.audio.signal import Signal
from mcm.extractors import (
    chroma,
    contrast,
    decode,
    dynamics,
    gaussian,
    hmm,
    lpc,
    mfcc,
    mixtures,
    statistics,
    svm,
)
from tests.algorithms.oracles import as_hmmlearn

_SONGS = 12
_FRAMING = {"sr": 22_050, "n_fft": 1024, "hop_length": 512, "center": False}
_MOMENTS = ("mean", "std", "skewness", "kurtosis")


def race(
    work: str, ours: Callable, inputs: list, peer: Callable, peer_inputs: list | None = None, rounds: int = 3
) -> None:
    seconds = best_of(rounds, lambda: list(map(ours, inputs)))
    peer_seconds = best_of(rounds, lambda: list(map(peer, peer_inputs or inputs)))
    report(work, 1000 * seconds / len(inputs), 1000 * peer_seconds / len(inputs), "ms")


def rng() -> np.random.Generator:
    return np.random.default_rng(0)


def front_ends(files: list[Path]) -> list[np.ndarray]:
    """Returns the songs' MFCCs."""
    songs = [AudioFile(str(file), librosa.get_duration(path=file)) for file in files]
    race(
        "decode and resample",
        lambda song: decode.decode(song).at(22_050),
        songs,
        lambda song: librosa.load(song.path),
    )
    race(
        "the same, 10 s from the middle",
        lambda song: decode.decode(song, excerpt=10).at(22_050),
        songs,
        lambda song: librosa.load(song.path, offset=max(0, song.duration / 2 - 5), duration=10),
    )
    signals = [decode.decode(song).at(22_050) for song in songs]
    arrays = list(map(Signal.read, signals))
    window = np.hanning(1024).astype(np.float32)

    def cepstra(y: np.ndarray) -> np.ndarray:
        return librosa.feature.mfcc(y=y, n_mfcc=21, n_mels=40, **_FRAMING)

    def predictors(y: np.ndarray) -> np.ndarray:
        return librosa.lpc(
            librosa.util.frame(y, frame_length=1024, hop_length=512, axis=0) * window, order=20
        )

    race("mfcc", mfcc.mfcc, signals, cepstra, arrays)
    race(
        "mfcc with pre-emphasis",
        lambda audio: mfcc.mfcc(audio, pre_emphasis=0.97),
        signals,
        lambda y: cepstra(librosa.effects.preemphasis(y)),
        arrays,
    )
    race("lpc", lpc.lpc, signals, predictors, arrays, rounds=1)
    race(
        "contrast",
        contrast.contrast,
        signals,
        lambda y: librosa.feature.spectral_contrast(y=y, **_FRAMING),
        arrays,
    )
    race(
        "chroma",
        chroma.chroma,
        signals,
        lambda y: librosa.feature.chroma_stft(y=y, tuning=0, **_FRAMING),
        arrays,
    )
    return list(map(mfcc.mfcc, signals))


def over_time(songs: list[np.ndarray]) -> None:
    def with_slopes(frames: np.ndarray) -> np.ndarray:
        return np.hstack([frames, librosa.feature.delta(frames[:, -20:], width=5, mode="nearest", axis=0)])

    def windows(frames: np.ndarray) -> np.ndarray:
        means, squares = (uniform_filter1d(frames.astype(float) ** power, 43, axis=0) for power in (1, 2))
        return np.hstack([means, np.sqrt(np.maximum(squares - means**2, 0))])

    def moments(frames: np.ndarray) -> np.ndarray:
        return np.concatenate(
            [each(frames, axis=0) for each in (np.mean, np.std, stats.skew, stats.kurtosis)]
        )

    race("delta", dynamics.delta, songs, with_slopes, rounds=20)
    race("acceleration", dynamics.acceleration, list(map(dynamics.delta, songs)), with_slopes, rounds=20)
    race(
        "subtract_mean", dynamics.subtract_mean, songs, lambda frames: frames - frames.mean(axis=0), rounds=20
    )
    race("texture", dynamics.texture, songs, windows, rounds=20)
    race(
        "statistics",
        lambda frames: statistics.statistics(frames, statistics=_MOMENTS),
        songs,
        moments,
        rounds=20,
    )


def models(songs: list[np.ndarray]) -> None:
    doubles = [frames.astype(float) for frames in songs]
    race(
        "gaussian",
        gaussian.gaussian,
        songs,
        lambda frames: (frames.mean(axis=0), np.cov(frames.T)),
        rounds=20,
    )
    race("kmeans", lambda frames: mixtures.kmeans(frames, rng=rng()), songs, KMeans(16, random_state=0).fit)
    race(
        "gmm, 10 full covariances",
        lambda frames: mixtures.gmm(frames, components=10, covariance="full", rng=rng()),
        songs,
        GaussianMixture(10, random_state=0).fit,
        doubles,
    )
    race("svm", svm.svm, songs, OneClassSVM(gamma=0.5 / 20**2).fit, doubles)
    for topology in ("left_right", "ergodic"):
        markov_models(songs, topology)


def markov_models(songs: list[np.ndarray], topology: str) -> None:
    """With the same limit of iterations and the same tolerance. Likelihoods are hmmlearn's for both."""
    ours, theirs = {}, {}

    def fit(at: int) -> None:
        ours[at] = hmm.hmm(songs[at], topology=topology, rng=rng())

    def fit_peer(at: int) -> None:
        theirs[at] = GMMHMM(12, 4, n_iter=20, tol=1e-3 * len(songs[at]), random_state=0)
        if topology == "left_right":
            moves = 100 * np.eye(12) + np.eye(12, k=1)
            theirs[at].startprob_, theirs[at].transmat_ = np.eye(12)[0], moves / moves.sum(axis=1)[:, None]
            theirs[at].init_params = "mcw"
        theirs[at].fit(songs[at].astype(float))

    race(f"hmm, 12 states of 4, {topology}", fit, list(range(len(songs))), fit_peer, rounds=1)
    sound = [
        at
        for at, model in theirs.items()
        if np.isfinite(model.covars_).all()
        and model.covars_.min() > 0
        and model.transmat_.sum(axis=1).min() > 0.99
    ]
    scores = np.array(
        [
            [model.score(songs[at]) / len(songs[at]) for model in (as_hmmlearn(ours[at]), theirs[at])]
            for at in sound
        ]
    )
    if sound:
        print(
            "{:52} mcm {:.2f}, peer {:.2f}".format("  median log-likelihood", *np.median(scores, axis=0)),
            end="; ",
        )
    print(f"{len(songs) - len(sound)} of the peer's {len(songs)} models are degenerate")


if __name__ == "__main__":
    files = sorted(music_folder(__doc__).glob("*/*"))
    logging.disable(logging.WARNING)
    with threadpool_limits(1), np.errstate(all="ignore"):
        frames = front_ends(files[:: max(1, len(files) // _SONGS)])
        over_time(frames)
        models(frames)
