"""Mel-frequency cepstral coefficients: librosa's, but with a floor that lets audio be taken in blocks."""

import functools
from typing import Annotated, Any

import numpy as np

from mcm.audio.signal import Signal
from mcm.errors import BadAudio
from mcm.executables.arguments import Range
from mcm.executables.registry import DEFAULT_RATE, SampleRate, extractor
from mcm.values import Array, Frames

_FLOOR = np.float32(1e-10)  # of a band's power, with the signal's peak at 1


def _bands(n_mfcc: int, n_mels: int | None) -> int:
    return n_mels or max(40, n_mfcc + 1)


def _check(*, n_mfcc: int, n_mels: int | None, sample_rate: int, frame_size: int, **_: Any) -> None:
    bands = _bands(n_mfcc, n_mels)
    if bands <= n_mfcc:
        raise ValueError(f"n_mfcc={n_mfcc} needs n_mels of at least {n_mfcc + 1}, not {bands}")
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
    frame_size: Annotated[int, Range(32, 32_768)] = 1024,
    hop_size: Annotated[int, Range(16, 1 << 20)] = 512,
) -> Frames:
    """Mel-frequency cepstral coefficients c1 to cN of each frame, then c0 if asked for."""
    bands = _bands(n_mfcc, n_mels)
    filters = mel_filters(sample_rate, frame_size, bands)
    orders = [*range(1, n_mfcc + 1), *([0] if c0 else [])]
    cosines = _dct(bands)[:, orders]
    # The transform divides by its size, which keeps numpy in float32.
    window = (np.hanning(frame_size + 1)[:-1] * frame_size / (audio.peak or 1)).astype(np.float32)
    blocks = [np.empty((0, len(orders)), np.float32)]
    for frames in audio.frames(frame_size, hop_size):
        parts = np.fft.rfft(frames * window, norm="forward").view(np.float32)
        np.square(parts, out=parts)
        power = (parts[:, ::2] + parts[:, 1::2]) @ filters
        audible = power[power.max(axis=1) > _FLOOR]
        blocks.append(10 * np.log10(np.maximum(audible, _FLOOR)) @ cosines)
    result = np.concatenate(blocks)
    if not len(result):
        raise BadAudio(f"the audio has no frame of {frame_size} samples that is not silent")
    if c0:
        result[:, -1] += 20 * np.log10(audio.peak) * np.sqrt(bands)
    return result


@functools.lru_cache(maxsize=32)
def mel_filters(rate: int, frame_size: int, bands: int) -> Array:
    """Triangles of equal area on Slaney's mel scale, with shape (frequencies, bands)."""
    # The scale is linear up to 1 kHz, which is mel 15; above, 27 mels multiply the frequency by 6.4.
    nyquist = rate / 2
    top = nyquist * 0.015 if nyquist < 1000 else 15 + 27 * np.log(nyquist / 1000) / np.log(6.4)
    mels = np.linspace(0, top, bands + 2)
    edges = np.where(mels < 15, mels / 0.015, 1000 * 6.4 ** ((mels - 15) / 27))
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = (np.arange(frame_size // 2 + 1) * rate / frame_size)[:, None]
    triangles = np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre)).clip(min=0)
    return np.asarray(triangles * 2 / (high - low), np.float32)


def _dct(size: int) -> Array:
    """The orthonormal type II cosine transform, with one column per coefficient."""
    basis = np.cos(np.outer(np.arange(size) + 0.5, np.arange(size)) * np.pi / size) * np.sqrt(2 / size)
    basis[:, 0] /= np.sqrt(2)
    return np.asarray(basis, np.float32)
