"""The tempo, from how the onsets repeat."""

from typing import Annotated

import numpy as np

from mcm.audio.signal import Signal
from mcm.errors import BadAudio
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.mfcc import mel_filters
from mcm.extractors.spectra import decibels, joined, power_spectra
from mcm.values import Array

_FRAME, _HOP, _BANDS = 1024, 256, 40
_WINDOW = 1024  # frames, or 12 s, over which the beat is taken to be steady
_DEPTH = 60  # dB below the loudest band, under which nothing counts as an onset
_FLAT = 0.02  # dB: onsets that vary by less are rounding
_OCTAVES = 0.8  # the deviation of tempi around the usual one
_TEMPI = np.geomspace(30, 300, 2400)


@extractor(version=1)
def tempo(audio: Signal, *, usual_bpm: Annotated[float, Range(30, 300)] = 120) -> float:
    """Beats per minute, from 30 to 300. Of a pulse, its half and its double, `usual_bpm` favours one."""
    rate, onsets = audio.rate / _HOP, _onsets(audio)
    if len(onsets) < rate or onsets.std() < _FLAT:
        raise BadAudio("the audio has no beat: it is steady, or shorter than a second")
    size = min(_WINDOW, len(onsets))
    windows = np.lib.stride_tricks.sliding_window_view(onsets, size)[:: size // 2]
    power = sum(
        np.abs(np.fft.rfft((each - each.mean()) * np.hanning(size), 8 * _WINDOW)) ** 2 for each in windows
    )
    correlation = np.fft.irfft(power, 64 * _WINDOW)[: 8 * size]  # at eighths of a frame

    def repeats(beats: float) -> Array:
        lags = 8 * beats * 60 * rate / _TEMPI
        return np.asarray(np.interp(lags, np.arange(len(correlation)), correlation / correlation[0], right=0))

    scores = repeats(1) * np.exp(-0.5 * (np.log2(_TEMPI / usual_bpm) / _OCTAVES) ** 2)
    if not scores[best := scores.argmax()] > 0:
        raise BadAudio("the audio has no beat: nothing in it repeats")
    # A clear pulse whose off-beats are as strong as its beats is twice as fast.
    is_half = _TEMPI[best] < usual_bpm and repeats(0.5)[best] > 0.95 * repeats(1)[best] > 0.5
    close = np.abs(np.log(_TEMPI / min(_TEMPI[best] * (1 + is_half), _TEMPI[-1]))) < 0.02
    bars = np.sum([repeats(beats) for beats in (1, 2, 3, 4)], axis=0)  # longer lags tell it more exactly
    return round(float(_TEMPI[close][bars[close].argmax()]), 1)


def _onsets(audio: Signal) -> Array:
    """The mean rise of the mel bands in dB, frame by frame. Rests count, so silence is kept."""
    filters = mel_filters(audio.rate, _FRAME, _BANDS)
    levels = joined(
        decibels(power @ filters) for power in power_spectra(audio, _FRAME, _HOP, 0, silence=True)
    )
    np.maximum(levels, levels.max() - _DEPTH, out=levels)
    rises = np.r_[0, (levels[2:] - levels[:-2]).clip(min=0).mean(axis=1, dtype=float)]
    return np.convolve(rises, [0.25, 0.5, 0.25], "same")
