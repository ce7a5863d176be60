"""Spectral contrast, in librosa's bands."""

from itertools import pairwise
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

_LOWEST = 200  # Hz, where the octaves begin
_OCTAVES = 6


def _bands(
    sample_rate: int, frame_size: int, octaves: int | None, quantile: float
) -> list[tuple[slice, int]]:
    """Each band's bins, and how many of them make its peak and its valley."""
    fitting = int(np.ceil(np.log2(sample_rate / 2 / _LOWEST)))
    if (octaves := octaves or min(_OCTAVES, fitting)) > fitting:
        raise ValueError(f"sample_rate={sample_rate} has room for {fitting} octaves, not {octaves}")
    hertz, bands = frequencies(sample_rate, frame_size), []
    for low, high in pairwise([0, *(_LOWEST << octave for octave in range(octaves)), np.inf]):
        start, end = max(0, int(hertz.searchsorted(low)) - 1), int(hertz.searchsorted(high, "right"))
        stop = end if high == np.inf else end - 1  # the next band starts with that bin
        if stop - start < 2:
            raise ValueError(f"frame_size={frame_size} is too small for a band below {high} Hz")
        bands.append((slice(start, stop), max(1, round(quantile * (end - start)))))
    return bands


def _check(*, sample_rate: int, frame_size: int, octaves: int | None, quantile: float, **_: Any) -> None:
    _bands(sample_rate, frame_size, octaves, quantile)


@extractor(version=1, check=_check)
def contrast(
    audio: Signal,
    *,
    octaves: Annotated[int, Range(1, 9)] | None = None,
    quantile: Annotated[float, Range(0, 0.5)] = 0.02,
    sample_rate: SampleRate = DEFAULT_RATE,
    frame_size: FrameSize = 1024,
    hop_size: HopSize = 512,
    pre_emphasis: PreEmphasis = 0,
) -> Frames:
    """How far the peaks stand above the valleys, below 200 Hz and in each octave above."""
    bands = _bands(sample_rate, frame_size, octaves, quantile)
    return joined(
        np.column_stack([_gap(np.sort(power[:, bins]), count) for bins, count in bands])
        for power in power_spectra(audio, frame_size, hop_size, pre_emphasis)
    )


def _gap(ascending: Array, count: int) -> Array:
    valley, peak = (np.sqrt(end).mean(axis=1) for end in (ascending[:, :count], ascending[:, -count:]))
    return np.asarray(decibels(peak) - decibels(valley))
