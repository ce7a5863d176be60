"""Levels of frequency bands in each frame, and their cepstrum."""

import functools
from typing import Annotated

import numpy as np

from mcm.audio.signal import Signal
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.executables.signatures import DEFAULT_RATE, SampleRate
from mcm.extractors.frames import as_frames
from mcm.extractors.mfcc import check_bands, dct, mel_filters
from mcm.extractors.spectra import FrameSize, HopSize, audible, joined, power_spectra
from mcm.values import Array, Frames

_FLOOR = np.float32(1e-7)  # of power, with the signal's peak at 1; codecs differ below it
_BASS_RATE, _BASS_WINDOW = 1378, 256  # roughly, in Hz; and in samples at that rate
_BASS_BANDS = np.r_[0:8, 8:24:2, 24:57:4]  # their edges, in bins of about 5.4 Hz


def _check(*, mel_bands: int, sample_rate: int, frame_size: int, **_: object) -> None:
    check_bands(sample_rate, frame_size, mel_bands)


@extractor(version=1, check=_check)
def mel(
    audio: Signal,
    *,
    mel_bands: Annotated[int, Range(2, 256)] = 64,
    sample_rate: SampleRate = DEFAULT_RATE,
    frame_size: FrameSize = 1024,
    hop_size: HopSize = 512,
) -> Frames:
    """The level of each mel band in dB, relative to the song's peak."""
    filters = mel_filters(sample_rate, frame_size, mel_bands)
    return _decibels(joined(power @ filters for power in power_spectra(audio, frame_size, hop_size, 0)))


@extractor(version=1)
def cepstrum(frames: Frames, *, n_cepstrum: Annotated[int, Range(1, 4096)] = 40) -> Frames:
    """The first coefficients of each frame's cosine transform, from c0."""
    frames = as_frames(frames)
    return np.asarray(frames @ dct(frames.shape[1])[:, :n_cepstrum])


@extractor(version=1)
def bass(
    audio: Signal,
    *,
    sample_rate: SampleRate = DEFAULT_RATE,
    frame_size: FrameSize = 1024,
    hop_size: HopSize = 512,
) -> Frames:
    """The levels in dB of 24 bands below 300 Hz, from 0.19 s around each frame. Short frames blur those."""
    factor = max(1, round(sample_rate / _BASS_RATE))
    low = np.pad(_decimated(audio, factor), _BASS_WINDOW + frame_size // factor)
    centres = (np.flatnonzero(audible(audio, frame_size, hop_size)) * hop_size + frame_size // 2) // factor
    windows = np.lib.stride_tricks.sliding_window_view(low, _BASS_WINDOW)
    starts = centres + _BASS_WINDOW // 2 + frame_size // factor
    waves, bands = _bass_transform()
    parts = (np.square(windows[starts[at : at + 512]] @ waves) for at in range(0, len(starts), 512))
    return joined(_decibels(part[:, ::2] + part[:, 1::2]) @ bands for part in parts)


def _decimated(audio: Signal, factor: int) -> Array:
    """Every so-manieth sample after a smooth low-pass, scaled by the peak."""
    kernel = np.hanning(4 * factor + 1)[:-1].reshape(4, factor).T / (2 * audio.peak)
    size = factor << 14
    blocks = (audio.read(start, start + size) for start in range(0, audio.length, size))
    phases = joined(
        each[: len(each) // factor * factor].reshape(-1, factor) @ kernel.astype(np.float32)
        for each in blocks
    )
    phases = np.pad(phases, ((2, 1), (0, 0)))
    return np.asarray(phases[:-3, 0] + phases[1:-2, 1] + phases[2:-1, 2] + phases[3:, 3])


@functools.cache
def _bass_transform() -> tuple[Array, Array]:
    """The windowed cosine and sine of each bin, and the mean over the bins of each band."""
    bins = np.arange(_BASS_BANDS[-1])
    waves = np.exp(2j * np.pi * np.outer(np.arange(_BASS_WINDOW), bins) / _BASS_WINDOW).view(float)
    bands = (_BASS_BANDS[:-1] <= bins[:, None]) & (bins[:, None] < _BASS_BANDS[1:])
    windowed = waves * np.hanning(_BASS_WINDOW + 1)[:-1, None]
    return windowed.astype(np.float32), (bands / bands.sum(axis=0)).astype(np.float32)


def _decibels(power: Array) -> Array:
    power += _FLOOR
    return np.asarray(10 * np.log10(power, out=power))
