"""Each descriptor on synthetic signals whose answer is known."""

import librosa
import numpy as np
import pytest

import mcm
from mcm.audio.signal import Signal
from mcm.errors import BadAudio
from mcm.extractors.descriptors import _k_weighting, brightness, energy, homogeneity, loudness
from mcm.extractors.tempo import tempo
from tests.helpers import failures, sound, write_audio


def sine(hertz, level=1.0, seconds=5, rate=44_100):
    return level * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)


def clicks(bpm, seconds=15):
    return librosa.clicks(times=np.arange(0.1, seconds, 60 / bpm), length=int(22_050 * seconds))


@pytest.mark.parametrize("bpm", [45, 60, 72.5, 90, 100, 120, 133, 150, 174, 200])
@pytest.mark.parametrize("noise", [0, 0.01])
def test_the_tempo_of_a_metronome(bpm, noise):
    samples = clicks(bpm) + noise * np.random.default_rng(0).normal(size=15 * 22_050)
    assert tempo(Signal([samples], 22_050)) == pytest.approx(bpm, rel=0.005)


def test_weak_off_beats_do_not_double_the_tempo():
    hats = 0.01 * np.roll(clicks(100), round(0.3 * 22_050))
    assert tempo(Signal([clicks(100) + hats], 22_050)) == pytest.approx(100, rel=0.005)


@pytest.mark.parametrize("samples", [sine(440, rate=22_050), clicks(120, 0.5)], ids=["steady", "short"])
def test_no_beat_is_no_tempo(samples):
    with pytest.raises(BadAudio, match="no beat"):
        tempo(Signal([samples], 22_050))


def test_k_weighting_has_the_standards_coefficients():
    shelf = [1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585]
    high_pass = [1, -2, 1, 1, -1.99004745483398, 0.99007225036621]
    np.testing.assert_allclose(_k_weighting(48_000), [shelf, high_pass], atol=1e-6)


@pytest.mark.parametrize("decibels", [0, -20, -90])
def test_the_loudness_of_the_reference_tone(decibels):
    tone = sine(997, 10 ** (decibels / 20))
    assert loudness(Signal([tone], 44_100)) == pytest.approx(decibels - 3.01, abs=0.02)


def test_silence_and_quiet_passages_are_gated():
    parts = [sine(997, 0.01, 10), sine(997, 0.1, 60), np.zeros(441_000)]
    assert loudness(Signal(parts, 44_100)) == pytest.approx(-23.01, abs=0.05)


def test_energy_and_brightness():
    assert energy(Signal([sine(440, 0.5), sine(880, 0.5)], 44_100)) == pytest.approx(0.5 / 2**0.5, rel=1e-4)
    assert brightness(Signal([sine(3000, rate=22_050)], 22_050)) == pytest.approx(3000, rel=0.002)
    noise = np.random.default_rng(0).normal(size=200_000)
    assert brightness(Signal([noise], 22_050)) == pytest.approx(22_050 / 4, rel=0.01)


@pytest.mark.parametrize("gap", [0, 1, 3])
def test_homogeneity_is_the_share_of_variance_within_stretches(gap):
    frames = np.random.default_rng(0).normal(size=(2580, 20)) + np.repeat([[gap], [-gap]], 1290, axis=0)
    assert homogeneity(frames) == pytest.approx(1 / (1 + gap**2), abs=0.01)


def test_the_ready_fields(empty):
    write_audio("m/beat.flac", clicks(84) / 2)
    write_audio("m/changing.flac", np.concatenate([sound(0, 0, 6), sound(1, 3, 6)]))
    write_audio("m/tone.flac", [sine(997, 0.1, 9, 48_000)] * 2, 48_000)
    empty.scan("m")
    empty.compute("bpm", "loudness", "energy", "brightness", "homogeneity")
    tone = [empty.fields[name].value("tone.flac") for name in ("loudness", "energy", "brightness")]
    assert tone == pytest.approx([-23.01, 0.0707, 997], rel=0.02)
    assert [song.key for song in empty.songs("bpm:84")] == ["beat.flac"]
    assert [song.key for song in empty.songs("homogeneity:..0.5")] == ["changing.flac"]
    assert list(failures(empty, "bpm")) == ["tone.flac"]
    with pytest.raises(mcm.NotFound, match="did you mean 'bpm'"):
        empty.compute("tempo")
