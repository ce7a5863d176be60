"""The steps and the distance of `sound`, against plain versions."""

import librosa
import numpy as np
import pytest
import scipy.fft
import scipy.linalg
import scipy.signal
from scipy.special import log_ndtr

from mcm.audio.signal import Signal
from mcm.distances.whitened import WhitenedCosine
from mcm.extractors import mel, segments
from mcm.operations.hubness import MutualProximity
from tests.helpers import sound

FRAMES = np.random.default_rng(0).normal(size=(640, 32)).cumsum(axis=0) - 30
SEGMENTS = [slice(start, start + 256) for start in range(0, 385, 128)]


def test_mel_and_cepstrum():
    samples = sound(seconds=3).astype(np.float32)
    power = librosa.feature.melspectrogram(
        y=samples / np.abs(samples).max(), n_fft=1024, hop_length=512, n_mels=64, center=False
    )
    levels = mel.mel(Signal([samples], 22_050))
    np.testing.assert_allclose(levels, 10 * np.log10(power.T + 1e-7), atol=2e-3)
    np.testing.assert_allclose(mel.cepstrum(levels), scipy.fft.dct(levels, norm="ortho")[:, :40], atol=1e-3)


@pytest.mark.parametrize(("hertz", "band"), [(27, 5), (57, 9), (245, 21)])
def test_bass_finds_a_low_tone_in_the_same_frames(hertz, band):
    time = np.arange(66_150) / 22_050
    samples = np.r_[np.sin(2 * np.pi * hertz * time) + np.sin(2 * np.pi * 1400 * time), np.zeros(9000)]
    levels = mel.bass(signal := Signal([samples], 22_050))
    assert levels.shape == (len(mel.mel(signal)), 24)
    assert set(levels[5:-10].argmax(axis=1)) == {band}


def test_statistics_of_segments():
    parts = [FRAMES[each] for each in SEGMENTS]
    np.testing.assert_allclose(segments.means(FRAMES), [part.mean(axis=0) for part in parts])
    np.testing.assert_allclose(
        segments.spread(FRAMES), [np.log(part.std(axis=0)) for part in parts], atol=1e-3
    )
    np.testing.assert_allclose(
        segments.levels(FRAMES),
        [10 * np.log10((10 ** (part / 10)).mean(axis=0)) for part in parts],
        atol=1e-4,
    )
    np.testing.assert_allclose(
        segments.sections(FRAMES, sections=2), [FRAMES[:320].mean(0), FRAMES[320:].mean(0)], rtol=1e-3
    )


def test_motion_is_a_matrix_logarithm():
    now, before = FRAMES[256:512, :3], FRAMES[255:511, :3]
    covariance = np.cov(np.hstack([now + before, now - before]).T, bias=True) + 1e-3 * np.eye(6)
    np.testing.assert_allclose(
        segments.motion(FRAMES, n_motion=3)[2], scipy.linalg.logm(covariance)[np.triu_indices(6)], atol=1e-8
    )


def test_modulation():
    bands = FRAMES.reshape(640, 16, 2).mean(axis=2)
    energies = np.array(
        [scipy.fft.dct(bands[at : at + 8].T, norm="ortho")[:, 1:].ravel() ** 2 for at in range(256)]
    )
    shares = energies / (np.sqrt(energies.sum(axis=1, keepdims=True)) + 10) ** 2
    np.testing.assert_allclose(segments.modulation(FRAMES)[0], np.log(shares.mean(axis=0) + 1e-6), atol=1e-4)


@pytest.mark.parametrize("count", [1, 3, 9, 100])
def test_a_very_short_or_steady_song_gives_finite_segments(count):
    steps = segments.levels, segments.means, segments.spread, segments.motion, segments.modulation
    assert {
        (len(rows), np.isfinite(rows).all()) for rows in (step(np.ones((count, 20))) for step in steps)
    } == {(3, True)}


def distances(values, reference=None, **arguments):
    measure = WhitenedCosine(**arguments)
    rows = measure.prepare(values, measure.fit(reference or values))
    return measure.compare(rows, rows)


def songs(count=60, seed=0):
    """Sections of synthetic songs. The first features vary widely within a song, and say nothing of it."""
    rng = np.random.default_rng(seed)
    own = rng.normal(size=(count // 3, 1, 8)).repeat(3, axis=0) + 0.1 * rng.normal(size=(count, 9, 8))
    own[:, :, :4] += 30 * rng.normal(size=(count, 9, 4))
    return list(own @ rng.normal(size=(8, 8)) + 100)


def test_whitening_is_the_mahalanobis_cosine_of_the_variation_within_songs():
    values = songs()
    means = np.mean(values, axis=1)
    within = np.cov(np.vstack([each - each.mean(axis=0) for each in values]).T)
    products = (means - means.mean(axis=0)) @ np.linalg.solve(
        0.7 * within + 0.3 * np.diag(within.diagonal()), (means - means.mean(axis=0)).T
    )
    expected = 1 - products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    np.testing.assert_allclose(distances(values, neighbours=0), expected, atol=1e-9)


def test_plain_vectors_lose_their_units():
    values = [each[0] for each in songs()]
    np.testing.assert_allclose(
        distances(values), distances([each * np.arange(1, 9) + 7 for each in values]), atol=0.02
    )


def test_a_degenerate_song_hardly_changes_the_others_distances():
    values = songs(300)
    spoilt = distances(values, [*values, values[0] * 1e9], neighbours=0)
    assert np.abs(spoilt - distances(values, neighbours=0)).mean() < 0.03


@pytest.mark.parametrize("values", [[np.ones(3)] * 2, [np.ones((4, 3)), np.zeros((4, 3))], [np.arange(3.0)]])
def test_a_tiny_collection_has_finite_distances(values):
    assert np.isfinite(distances(values)).all()


def test_the_table_of_the_normal_tail():
    scores = np.r_[np.linspace(-11, 40, 5001), np.nan].astype(np.float32)[None]
    statistics = np.array([[0.0, 1.0]])
    for part in (scores, scores[:, :2000]):
        with np.errstate(all="ignore"):
            found = MutualProximity([False]).apply([part], statistics, statistics.repeat(part.size, axis=0))
        np.testing.assert_allclose(found, -2 * log_ndtr(-part.astype(float)), rtol=1e-4)
