"""Decode a file to mono."""

import contextlib
import itertools
import sys
from collections.abc import Iterator
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from mcm.audio.container import open_container, packets
from mcm.audio.signal import Signal
from mcm.errors import BadAudio
from mcm.values import Array

MIN_SECONDS = 0.25
MAX_HOURS = 24
_BLOCK = 1 << 16  # samples handled at once; a codec's own frames are too small for numpy
_RUN_UP = 0.5  # seconds decoded before an excerpt, as lossy codecs lean on earlier packets
_CANCELLED = 0.02  # of the channels' energy; independent channels keep 1/n of it in their mean


def decode(file: BinaryIO, start: float = 0, seconds: float | None = None) -> Signal:
    """The mean of the channels, or the first channel where they cancel out. Damaged packets are skipped.

    Given `start` or `seconds`, little more than that excerpt is read.
    """
    mix = _Mix()
    signal = mix.decode(file, start, seconds)
    if mix.mixed_energy < _CANCELLED * mix.channel_energy:
        signal = _Mix(first_channel=True).decode(file, start, seconds)
    part = "excerpt" if start or seconds else "audio"
    if not np.isfinite(signal.peak):
        raise BadAudio(f"the {part} holds samples that are not finite numbers")
    if signal.length < MIN_SECONDS * signal.rate:
        raise BadAudio(f"the {part} is too short: under {MIN_SECONDS} s")
    if signal.peak == 0:
        raise BadAudio(f"the {part} is silent")
    return signal


class _Mix:
    def __init__(self, first_channel: bool = False) -> None:
        self.first_channel = first_channel
        self.mixed_energy = self.channel_energy = 0.0

    def decode(self, file: BinaryIO, start: float, seconds: float | None) -> Signal:
        with open_container(file) as container:
            rate, blocks = excerpt_of(container, start, seconds)
            return Signal(map(self._mono, blocks), rate)

    def _mono(self, block: Array) -> Array:
        channels = len(block)
        if channels == 1 or self.first_channel:
            return np.asarray(block[0] if channels == 1 else block[0].copy())
        mono = sum(block[1:], block[0]) / channels
        self.mixed_energy += float(np.vdot(mono, mono))
        self.channel_energy += float(np.vdot(block, block)) / channels
        return np.asarray(mono)


def excerpt_of(container: InputContainer, start: float, seconds: float | None) -> tuple[int, Iterator[Array]]:
    """The sample rate, and float32 blocks of shape (channels, samples)."""
    early, frames = _frames_from(container, start) if start else (0, _frames(container))
    if (first := next(frames, None)) is None:
        raise BadAudio(
            f"the audio ends before {start:g} s" if start else "the file has a header but no audio"
        )
    rate, skipped = first.sample_rate, round(early * first.sample_rate)
    frames = itertools.chain([first], frames)
    blocks = _blocks(_until(frames, early + seconds) if seconds else frames, rate)
    return rate, _between(blocks, skipped, skipped + round(seconds * rate) if seconds else sys.maxsize)


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    seconds = 0.0
    for packet in packets(container):
        try:
            frames = packet.decode()
        except MemoryError:
            raise
        except av.FFmpegError:
            continue
        for frame in frames:
            seconds += frame.samples / frame.sample_rate
            if seconds > MAX_HOURS * 3600:
                raise BadAudio(f"the audio is longer than {MAX_HOURS} hours; split the file")
            yield frame


def _frames_from(container: InputContainer, start: float) -> tuple[float, Iterator[av.AudioFrame]]:
    """The frames from the one that holds `start`, and by how many seconds that one begins earlier."""
    stream = container.streams.audio[0]
    origin, tick = stream.start_time or 0, float(stream.time_base or 0)
    if start > _RUN_UP and tick:
        with contextlib.suppress(av.FFmpegError):  # a file that cannot seek is read from its beginning
            container.seek(origin + int((start - _RUN_UP) / tick), stream=stream)
    frames, end = _frames(container), 0.0
    for frame in frames:
        begin = end if frame.pts is None or not tick else (frame.pts - origin) * tick
        if (end := begin + frame.samples / frame.sample_rate) > start:
            return max(0, start - begin), itertools.chain([frame], frames)
    return 0, frames


def _until(frames: Iterator[av.AudioFrame], seconds: float) -> Iterator[av.AudioFrame]:
    """So that no whole block is decoded beyond an excerpt."""
    for frame in frames:
        yield frame
        if (seconds := seconds - frame.samples / frame.sample_rate) < -0.001:
            return


def _between(blocks: Iterator[Array], start: int, stop: int) -> Iterator[Array]:
    for block in blocks:
        yield block[:, max(0, start) : stop]
        start, stop = start - block.shape[1], stop - block.shape[1]
        if stop <= 0:
            return


def _blocks(frames: Iterator[av.AudioFrame], rate: int) -> Iterator[Array]:
    """Joined files may change rate or layout on the way."""
    for _, alike in itertools.groupby(frames, lambda f: (f.format.name, f.layout.nb_channels, f.sample_rate)):
        converter = av.AudioResampler(format="fltp", rate=rate)
        for gathered in _gather(alike):
            for frame in converter.resample(gathered):
                yield frame.to_ndarray()


def _gather(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame | None]:
    """Long frames, then the None that flushes a resampler."""
    queue = av.AudioFifo()
    for frame in frames:
        frame.pts = None
        queue.write(frame)
        if queue.samples >= _BLOCK:
            yield queue.read()
    if queue.samples:
        yield queue.read()
    yield None
