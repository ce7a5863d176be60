"""The cepstrum of each frame's linear predictor."""

from typing import Annotated, Any

import numpy as np

from mcm.audio.signal import Signal
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.executables.signatures import DEFAULT_RATE, SampleRate
from mcm.extractors.spectra import FrameSize, HopSize, PreEmphasis, joined, windowed
from mcm.values import Array, Frames

_NOISE = 1e-9  # of a frame's energy, added as white noise: a pure tone would be predicted exactly


def _check(*, n_lpc: int, frame_size: int, **_: Any) -> None:
    if n_lpc >= frame_size:
        raise ValueError(f"n_lpc={n_lpc} needs a frame_size above {n_lpc}, not {frame_size}")


@extractor(version=1, check=_check)
def lpc(
    audio: Signal,
    *,
    n_lpc: Annotated[int, Range(1, 255)] = 20,
    sample_rate: SampleRate = DEFAULT_RATE,
    frame_size: FrameSize = 1024,
    hop_size: HopSize = 512,
    pre_emphasis: PreEmphasis = 0,
) -> Frames:
    """Cepstral coefficients c1 to cN of each frame's linear predictor of order N."""
    lags = [_autocorrelation(block, n_lpc) for block in windowed(audio, frame_size, hop_size, pre_emphasis)]
    return joined([_cepstra(_predictors(np.hstack(lags))).T])


def _autocorrelation(frames: Array, order: int) -> Array:
    frames = frames.astype(float)
    return np.array([np.vecdot(frames[:, lag:], frames[:, : -lag or None]) for lag in range(order + 1)])


def _predictors(lags: Array) -> Array:
    """Levinson's recursion on each column. Row k is the weight of the sample k + 1 steps back."""
    weights, error = np.zeros_like(lags[1:]), lags[0] * (1 + _NOISE) + 1e-100
    for k in range(len(weights)):
        weights[k] = (lags[k + 1] - np.einsum("ij,ij->j", weights[:k], lags[k:0:-1])) / error
        weights[:k] -= weights[k] * weights[:k][::-1]
        error *= 1 - weights[k] ** 2
    return weights


def _cepstra(weights: Array) -> Array:
    cepstra = weights.copy()
    for n in range(1, len(weights)):
        cepstra[n] += np.arange(1, n + 1) / (n + 1) @ (cepstra[:n] * weights[:n][::-1])
    return cepstra
