"""Mel-frequency cepstral coefficients: librosa's, but with a floor that lets audio be taken in blocks."""

import functools
from typing import Annotated, Any

import numpy as np

from mcm.audio.signal import Signal
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.executables.signatures import DEFAULT_RATE, SampleRate
from mcm.extractors.spectra import (
    FrameSize,
    HopSize,
    PreEmphasis,
    decibels,
    frequencies,
    joined,
    power_spectra,
)
from mcm.values import Array, Frames


def _bands(n_mfcc: int, n_mels: int | None) -> int:
    return n_mels or max(40, n_mfcc + 1)


def _check(*, n_mfcc: int, n_mels: int | None, sample_rate: int, frame_size: int, **_: Any) -> None:
    bands = _bands(n_mfcc, n_mels)
    if bands <= n_mfcc:
        raise ValueError(f"n_mfcc={n_mfcc} needs n_mels of at least {n_mfcc + 1}, not {bands}")
    check_bands(sample_rate, frame_size, bands)


def check_bands(sample_rate: int, frame_size: int, bands: int) -> None:
    if not mel_filters(sample_rate, frame_size, bands).any(axis=0).all():
        raise ValueError(f"frame_size={frame_size} is too small for {bands} mel bands; some would be empty")


@extractor(version=1, check=_check)
def mfcc(
    audio: Signal,
    *,
    n_mfcc: Annotated[int, Range(1, 255)] = 20,
    c0: bool = False,
    n_mels: Annotated[int, Range(2, 256)] | None = None,
    sample_rate: SampleRate = DEFAULT_RATE,
    frame_size: FrameSize = 1024,
    hop_size: HopSize = 512,
    pre_emphasis: PreEmphasis = 0,
) -> Frames:
    """Mel-frequency cepstral coefficients c1 to cN of each frame, then c0 if asked for."""
    bands = _bands(n_mfcc, n_mels)
    filters = mel_filters(sample_rate, frame_size, bands)
    cosines = dct(bands)[:, [*range(1, n_mfcc + 1), *([0] if c0 else [])]]
    spectra = power_spectra(audio, frame_size, hop_size, pre_emphasis)
    cepstra = joined(decibels(power @ filters) @ cosines for power in spectra)
    if c0:
        cepstra[:, -1] += 20 * np.log10(audio.peak) * np.sqrt(bands)
    return cepstra


@functools.lru_cache(maxsize=32)
def mel_filters(rate: int, frame_size: int, bands: int) -> Array:
    """Triangles of equal area on Slaney's mel scale, with shape (frequencies, bands)."""
    # The scale is linear up to 1 kHz, which is mel 15; above, 27 mels multiply the frequency by 6.4.
    nyquist = rate / 2
    top = nyquist * 0.015 if nyquist < 1000 else 15 + 27 * np.log(nyquist / 1000) / np.log(6.4)
    mels = np.linspace(0, top, bands + 2)
    edges = np.where(mels < 15, mels / 0.015, 1000 * 6.4 ** ((mels - 15) / 27))
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = frequencies(rate, frame_size)[:, None]
    triangles = np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre)).clip(min=0)
    return np.asarray(triangles * 2 / (high - low), np.float32)


@functools.lru_cache(maxsize=32)
def dct(size: int) -> Array:
    """The orthonormal type II cosine transform, with one column per coefficient."""
    basis = np.cos(np.outer(np.arange(size) + 0.5, np.arange(size)) * np.pi / size) * np.sqrt(2 / size)
    basis[:, 0] /= np.sqrt(2)
    return np.asarray(basis, np.float32)
