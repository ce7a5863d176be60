"""Steps that describe a song by one number."""

from typing import Annotated

import numpy as np

from mcm.audio.signal import Signal
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames, centred
from mcm.extractors.spectra import frequencies, power_spectra
from mcm.values import Array, Frames

_FULL_RATE = 44_100


@extractor(version=1, sample_rate=_FULL_RATE)
def energy(audio: Signal) -> float:
    """The root mean square of the samples, where full scale is 1."""
    return float(np.sqrt(sum(np.square(block, dtype=float).sum() for block in audio.blocks()) / audio.length))


@extractor(version=1, sample_rate=_FULL_RATE)
def loudness(audio: Signal) -> float:
    """Integrated loudness in LUFS by ITU-R BS.1770, of the mono mix."""
    from scipy.signal import sosfilt

    sections, state, tenths = _k_weighting(audio.rate), np.zeros((2, 2)), []
    size = audio.rate // 10
    for block in audio.frames(size, size):
        weighted, state = sosfilt(sections, block.ravel(), zi=state)
        tenths.append(np.square(weighted).reshape(block.shape).mean(axis=1))
    powers = np.concatenate(tenths)
    width = min(4, len(powers))
    powers = np.convolve(powers, np.ones(width) / width, "valid") * 10**-0.0691
    if (audible := powers > 1e-7).any():  # a song wholly under the gate of -70 LUFS still gets its level
        powers = powers[audible]
    return float(10 * np.log10(max(powers[powers >= powers.mean() / 10].mean(), 1e-30)))


def _k_weighting(rate: int) -> Array:
    """The standard's shelf and high-pass, from the analogue filters that give its coefficients at 48 kHz."""

    def poles(k: float, quality: float) -> Array:
        return np.array([1 + k / quality + k * k, 2 * (k * k - 1), 1 - k / quality + k * k])

    k, quality, high = np.tan(np.pi * 1681.97445 / rate), 0.70717524, 10 ** (3.99984385 / 20)
    band, shelf = high**0.49966677 * k / quality, poles(k, quality)
    zeros = [high + band + k * k, 2 * (k * k - high), high - band + k * k]
    low = poles(np.tan(np.pi * 38.1354709 / rate), 0.50032704)
    return np.array([np.r_[zeros, shelf] / shelf[0], np.r_[1, -2, 1, low / low[0]]])


@extractor(version=1)
def brightness(audio: Signal) -> float:
    """The centroid of the mean magnitude spectrum below 11 kHz, in Hz."""
    spectrum = sum(np.sqrt(power).sum(axis=0, dtype=float) for power in power_spectra(audio, 1024, 512, 0))
    return float(np.average(frequencies(audio.rate, 1024), weights=np.maximum(spectrum, 1e-30)))


@extractor(version=1)
def homogeneity(frames: Frames, *, stretch: Annotated[int, Range(2, 100_000)] = 129) -> float:
    """The share of the variance that lies within stretches of so many frames; 129 are 3 s by default.

    It is 1 if the texture never changes, and nearer 0 the more the stretches differ.
    """
    points, _ = centred(as_frames(frames))
    parts = np.array_split(points, max(1, round(len(points) / stretch)))
    between = sum(len(part) * np.square(part.mean(axis=0)).sum() for part in parts)
    return float(1 - between / max(np.square(points).sum(), 1e-9 * points.size))
