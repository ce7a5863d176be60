"""The framing that all front ends share. With equal arguments they keep the same frames."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import numpy as np

from mcm.audio.signal import Signal
from mcm.errors import BadAudio
from mcm.executables.arguments import Range
from mcm.values import Array, Frames

FrameSize = Annotated[int, Range(32, 32_768)]
HopSize = Annotated[int, Range(16, 1 << 20)]
PreEmphasis = Annotated[float, Range(0, 1)]

FLOOR = np.float32(1e-10)  # of power, with the signal's peak at 1
_SILENT = 1e-9  # a frame's energy, likewise


def windowed(
    audio: Signal, size: int, hop: int, pre_emphasis: float, gain: float = 1, silence: bool = False
) -> Iterator[Array]:
    """Blocks of Hann-windowed frames, as if the signal's peak were `gain`. Silent ones only on request."""
    window = (np.hanning(size + 1)[:-1] * gain / (audio.peak or 1)).astype(np.float32)
    emphasised = audio.emphasised(pre_emphasis).frames(size, hop) if pre_emphasis else None
    for plain, kept in _with_audible(audio, size, hop):
        frames = next(emphasised) if emphasised else plain
        if silence or kept.any():
            yield (frames if silence or kept.all() else frames[kept]) * window


def audible(audio: Signal, size: int, hop: int) -> Array:
    """Which frames are not silent."""
    return np.concatenate([kept for _, kept in _with_audible(audio, size, hop)])


def _with_audible(audio: Signal, size: int, hop: int) -> Iterator[tuple[Array, Array]]:
    heard, least = False, _SILENT * audio.peak**2
    for frames in audio.frames(size, hop):
        start = frames[:, :16]  # which nearly always settles it
        if not (kept := np.vecdot(start, start) > least).all():
            kept = np.vecdot(frames, frames) > least
        heard = heard or bool(kept.any())
        yield frames, kept
    if not heard:
        raise BadAudio(f"the audio has no frame of {size} samples that is not silent")


def power_spectra(
    audio: Signal, size: int, hop: int, pre_emphasis: float, silence: bool = False
) -> Iterator[Array]:
    # The transform divides by its size, which keeps numpy in float32.
    for frames in windowed(audio, size, hop, pre_emphasis, size, silence):
        magnitudes = np.abs(np.fft.rfft(frames, norm="forward"))
        yield np.square(magnitudes, out=magnitudes)


def frequencies(rate: int, size: int) -> Array:
    return np.arange(size // 2 + 1) * rate / size


def decibels(power: Array) -> Array:
    return np.asarray(10 * np.log10(np.maximum(power, FLOOR)))


def joined(blocks: Iterable[Array]) -> Frames:
    return np.concatenate(list(blocks), dtype=np.float32)
