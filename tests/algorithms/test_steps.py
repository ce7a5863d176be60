"""Each step against an independent oracle, and on degenerate input."""

import librosa
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.mixture import GaussianMixture

import mcm
from mcm.audio.signal import Signal
from mcm.extractors.dynamics import delta
from mcm.extractors.gaussian import gaussian
from mcm.extractors.mixtures import gmm
from mcm.extractors.mfcc import mfcc
from tests.algorithms.oracles import as_sklearn
from tests.helpers import sound


def signal(samples, rate=22_050):
    return Signal([samples], rate)


@pytest.mark.parametrize(
    ("rate", "size", "hop", "count", "bands"),
    [
        (22_050, 1024, 512, 20, 40),
        (8000, 256, 100, 8, 20),
        (44_100, 2048, 3000, 50, 51),
        (1600, 255, 64, 5, 12),
    ],
)
def test_mfcc_equals_librosa(rate, size, hop, count, bands):
    samples = sound(seconds=8, rate=rate).astype(np.float32)
    power = librosa.feature.melspectrogram(
        y=samples, sr=rate, n_fft=size, hop_length=hop, n_mels=bands, center=False
    )
    expected = librosa.feature.mfcc(S=librosa.power_to_db(power, top_db=None), n_mfcc=count + 1).T
    settings = {"sample_rate": rate, "frame_size": size, "hop_size": hop, "n_mfcc": count, "n_mels": bands}
    np.testing.assert_allclose(mfcc(signal(samples, rate), **settings), expected[:, 1:], atol=2e-3)
    np.testing.assert_allclose(
        mfcc(signal(samples, rate), c0=True, **settings)[:, -1], expected[:, 0], atol=2e-3
    )


def test_mfcc_takes_more_bands_for_more_coefficients():
    assert mfcc(signal(sound()), n_mfcc=50).shape[1] == 50


def test_mfcc_ignores_the_level():
    np.testing.assert_allclose(mfcc(signal(sound() * 1e-6)), mfcc(signal(sound())), atol=1e-3)


def test_mfcc_drops_silent_frames():
    padded = mfcc(signal(np.concatenate([np.zeros(512 * 400), sound()])))
    np.testing.assert_allclose(padded[1:], mfcc(signal(sound())), atol=1e-3)


@pytest.mark.parametrize("window", [1, 2, 9])
def test_delta_equals_librosa(window):
    frames = np.random.default_rng(0).normal(size=(60, 5))
    slopes = librosa.feature.delta(frames, width=2 * window + 1, mode="nearest", axis=0)
    np.testing.assert_allclose(delta(frames, delta_window=window), np.hstack([frames, slopes]), atol=1e-9)


def test_gaussian_is_the_mean_and_covariance_at_any_scale():
    rng = np.random.default_rng(0)
    frames = rng.normal(size=(500, 4)) @ rng.normal(size=(4, 4)) * [1e-4, 1, 1e4, 1] + [0, 1e3, 0, 0]
    model = gaussian(frames)
    np.testing.assert_allclose(model.mean, frames.mean(axis=0))
    np.testing.assert_allclose(model.covariance, np.cov(frames.T, bias=True), rtol=1e-8)


def test_gmm_recovers_known_components():
    rng = np.random.default_rng(0)
    means, deviations = (
        np.array([[995.0, 0], [1000, 6], [1005, 0]]),
        np.array([[0.5, 1], [1, 0.5], [0.7, 0.7]]),
    )
    chosen = rng.choice(3, 20_000, p=[0.2, 0.3, 0.5])
    model = gmm(
        (means[chosen] + deviations[chosen] * rng.normal(size=(20_000, 2))).astype("f4"),
        components=3,
        rng=rng,
    )
    order = model.means[:, 0].argsort()
    np.testing.assert_allclose(model.weights[order], [0.2, 0.3, 0.5], atol=0.01)
    np.testing.assert_allclose(model.means[order], means, atol=0.05)
    np.testing.assert_allclose(np.sqrt(model.covariances[order]), deviations, rtol=0.05)


def test_gmm_is_as_likely_as_scikit_learns():
    gaps = []
    for seed in range(25):
        frames = mfcc(signal(np.concatenate([sound(seed + voice, voice, 3) for voice in range(4)]))).astype(
            float
        )
        ours = as_sklearn(gmm(frames, components=12, rng=np.random.default_rng(seed)))
        theirs = GaussianMixture(12, covariance_type="diag", reg_covar=1e-2, random_state=seed).fit(frames)
        gaps.append(ours.score(frames) - theirs.score(frames))
    assert np.mean(gaps) > -0.05


@given(st.integers(1, 6), st.integers(1, 30), st.integers(1, 5), st.sampled_from([0, 1e-6, 1, 1e6]))
def test_few_or_repeated_frames_give_a_proper_model(distinct, repeats, features, scale):
    rng = np.random.default_rng(distinct)
    frames = np.repeat(rng.normal(size=(distinct, features)) * scale, repeats, axis=0).astype(np.float32)
    mixture = gmm(frames, components=50, rng=rng)
    assert len(mixture.weights) <= distinct
    assert mixture.weights.sum() == pytest.approx(1)
    assert np.isfinite(mixture.means).all()
    assert (mixture.covariances > 0).all()
    assert np.isfinite(np.linalg.cholesky(gaussian(frames).covariance)).all()


@pytest.mark.parametrize("frames", [np.zeros((0, 3)), np.array([[np.nan]]), "text", np.zeros((2, 2, 2))])
def test_what_is_not_frames_is_refused(frames):
    with pytest.raises(mcm.Invalid, match="frames"):
        gaussian(frames)
