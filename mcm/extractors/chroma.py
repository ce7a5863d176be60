"""The energy of the twelve pitch classes, as in librosa with A at 440 Hz."""

import functools

import numpy as np

from mcm.audio.signal import Signal
from mcm.executables.registry import extractor
from mcm.executables.signatures import DEFAULT_RATE, SampleRate
from mcm.extractors.spectra import FrameSize, HopSize, PreEmphasis, joined, power_spectra
from mcm.values import Array, Frames


@extractor(version=1)
def chroma(
    audio: Signal,
    *,
    sample_rate: SampleRate = DEFAULT_RATE,
    frame_size: FrameSize = 1024,
    hop_size: HopSize = 512,
    pre_emphasis: PreEmphasis = 0,
) -> Frames:
    """The energy of each pitch class from C to B, relative to the frame's strongest."""
    filters = _filters(sample_rate, frame_size)
    energies = joined(power @ filters for power in power_spectra(audio, frame_size, hop_size, pre_emphasis))
    return np.asarray(energies / np.maximum(energies.max(axis=1, keepdims=True), 1e-30))


@functools.lru_cache(maxsize=32)
def _filters(rate: int, frame_size: int) -> Array:
    """Each bin goes to the classes near it, and counts most around 880 Hz. Shape (frequencies, 12)."""
    bins = np.arange(frame_size // 2 + 2, dtype=float)
    bins[0] = 2**-1.5  # 0 Hz has no pitch
    semitones = 12 * np.log2(bins * rate / frame_size / 880)[:, None]
    pitches, widths = semitones[:-1], np.maximum(np.diff(semitones, axis=0), 1)
    apart = (pitches - np.arange(3, 15) + 6) % 12 - 6  # C is three semitones above A
    bumps = np.exp(-2 * (apart / widths) ** 2)
    bumps *= np.exp(-0.5 * (pitches / 24) ** 2) / np.linalg.norm(bumps, axis=1, keepdims=True)
    return np.where(bumps > 1e-12, bumps, 0).astype(np.float32)  # subnormal numbers are slow
