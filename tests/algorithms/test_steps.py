"""Each step that gives frames against an independent oracle, and on degenerate input."""

import librosa
import numpy as np
import pytest
import scipy.linalg
import scipy.signal

import mcm
from mcm.extractors.chroma import chroma
from mcm.extractors.contrast import contrast
from mcm.extractors.dynamics import acceleration, delta, subtract_mean, texture
from mcm.extractors.lpc import lpc
from mcm.extractors.mfcc import mfcc
from tests.algorithms.oracles import signal
from tests.helpers import sound

FRONT_ENDS = [mfcc, lpc, contrast, chroma]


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


def test_acceleration_is_the_delta_of_the_delta():
    frames = np.random.default_rng(0).normal(size=(60, 5))
    slopes = librosa.feature.delta(frames, width=5, mode="nearest", axis=0)
    second = librosa.feature.delta(slopes, width=7, mode="nearest", axis=0)
    found = acceleration(delta(frames), acceleration_window=3)
    np.testing.assert_allclose(found, np.hstack([frames, slopes, second]), atol=1e-9)


def test_subtracting_the_mean_undoes_a_fixed_filter():
    plain, filtered = sound(), scipy.signal.lfilter([1, 0.5], 1, sound())
    assert np.abs(mfcc(signal(plain)) - mfcc(signal(filtered))).max() > 5
    np.testing.assert_allclose(
        subtract_mean(mfcc(signal(plain))), subtract_mean(mfcc(signal(filtered))), atol=0.3
    )


@pytest.mark.parametrize(("window", "hop"), [(2, 1), (10, 7), (60, 3), (500, 1)])
def test_texture_equals_plain_windows(window, hop):
    frames = np.random.default_rng(0).normal(1e4, 1, size=(60, 3))
    runs = [frames[start : start + window] for start in range(0, max(1, 61 - window), hop)]
    expected = [[*run.mean(axis=0), *run.std(axis=0)] for run in runs]
    np.testing.assert_allclose(texture(frames, texture_window=window, texture_hop=hop), expected, atol=1e-8)


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_pre_emphasis_is_a_filter_on_the_whole_signal(front_end):
    samples = sound(seconds=13)  # more than one block
    expected = front_end(signal(scipy.signal.lfilter([1, -0.9], 1, samples)))
    np.testing.assert_allclose(front_end(signal(samples), pre_emphasis=0.9), expected, atol=0.02)


@pytest.mark.parametrize("order", [1, 12, 40])
def test_lpc_gives_the_cepstrum_of_the_all_pole_spectrum(order):
    samples = sound(seconds=0.5)
    frames = librosa.util.frame(samples, frame_length=1024, hop_length=512).T * scipy.signal.get_window(
        "hann", 1024
    )
    expected = []
    for frame in frames:
        lags = librosa.autocorrelate(frame, max_size=order + 1)
        spectrum = np.fft.rfft([1, *-scipy.linalg.solve_toeplitz(lags[:-1], lags[1:])], 8192)
        expected.append(np.fft.irfft(-2 * np.log(np.abs(spectrum)))[1 : order + 1])
    np.testing.assert_allclose(lpc(signal(samples), n_lpc=order), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("rate", "size", "octaves"), [(22_050, 1024, 6), (12_800, 512, 5), (8000, 2048, 5), (44_100, 999, 6)]
)
def test_contrast_and_chroma_equal_librosa(rate, size, octaves):
    samples = sound(rate=rate).astype(np.float32)
    ours = {"audio": signal(samples, rate), "sample_rate": rate, "frame_size": size}
    theirs = {"y": samples, "sr": rate, "n_fft": size, "hop_length": 512, "center": False}
    expected = librosa.feature.spectral_contrast(n_bands=octaves, **theirs)
    np.testing.assert_allclose(contrast(**ours), expected.T, atol=0.01)
    np.testing.assert_allclose(chroma(**ours), librosa.feature.chroma_stft(tuning=0, **theirs).T, atol=1e-4)


def test_chroma_finds_the_note():
    tone = np.sin(2 * np.pi * 659.26 * np.arange(22_050) / 22_050)
    assert set(chroma(signal(tone)).argmax(axis=1)) == {4}  # E


def test_all_front_ends_keep_the_same_frames():
    gaps = signal(np.concatenate([np.zeros(3000), sound(), np.zeros(5000), sound() * 1e-9, sound(1)]))
    counts = {len(each(gaps, pre_emphasis=factor)) for each in FRONT_ENDS for factor in (0, 1)}
    assert len(counts) == 1
    assert 126 <= counts.pop() <= 134


@pytest.mark.parametrize("front_end", FRONT_ENDS)
@pytest.mark.parametrize("pre_emphasis", [0, 1])
def test_degenerate_audio_gives_finite_frames_or_a_reason(front_end, pre_emphasis):
    count = 8192
    click, tone = np.eye(1, count, 2048)[0], np.sin(np.arange(count) * 0.3)
    for samples in (np.ones(count), click, tone, np.sign(tone), (-1.0) ** np.arange(count), tone * 1e-15):
        assert np.isfinite(front_end(signal(samples), pre_emphasis=pre_emphasis)).all()
    with pytest.raises(mcm.Error, match="no frame of 1024 samples"):
        front_end(signal(tone[:1000]), pre_emphasis=pre_emphasis)
