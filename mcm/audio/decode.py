"""Decode a file to mono."""

import itertools
from collections.abc import Iterator
from typing import BinaryIO

import av
import numpy as np

from mcm.audio.container import open_container, packets
from mcm.audio.signal import Signal
from mcm.errors import BadAudio
from mcm.values import Array

MIN_SECONDS = 0.25
MAX_HOURS = 24
_BLOCK = 1 << 16  # samples handled at once; a codec's own frames are too small for numpy
_CANCELLED = 0.02  # of the channels' energy; independent channels keep 1/n of it in their mean


def decode(file: BinaryIO) -> Signal:
    """The mean of the channels, or the first channel where they cancel out. Damaged packets are skipped."""
    mix = _Mix()
    signal = mix.decode(file)
    if mix.mixed_energy < _CANCELLED * mix.channel_energy:
        signal = _Mix(first_channel=True).decode(file)
    if signal.length < MIN_SECONDS * signal.rate:
        raise BadAudio(f"the audio is too short: under {MIN_SECONDS} s")
    if signal.peak == 0:
        raise BadAudio("the audio is silent")
    return signal


class _Mix:
    def __init__(self, first_channel: bool = False) -> None:
        self.first_channel = first_channel
        self.mixed_energy = self.channel_energy = 0.0

    def decode(self, file: BinaryIO) -> Signal:
        frames = _frames(file)
        if (first := next(frames, None)) is None:
            raise BadAudio("the file has a header but no audio")
        blocks = _blocks(itertools.chain([first], frames), first.sample_rate)
        return Signal(map(self._mono, blocks), first.sample_rate)

    def _mono(self, block: Array) -> Array:
        if not np.isfinite(block).all():
            raise BadAudio("the audio holds samples that are not finite numbers")
        channels = len(block)
        if channels == 1 or self.first_channel:
            return np.asarray(block[0])
        mono = sum(block[1:], block[0]) / channels
        self.mixed_energy += float(np.vdot(mono, mono))
        self.channel_energy += float(np.vdot(block, block)) / channels
        return np.asarray(mono)


def _frames(file: BinaryIO) -> Iterator[av.AudioFrame]:
    seconds = 0.0
    with open_container(file) as container:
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


def _blocks(frames: Iterator[av.AudioFrame], rate: int) -> Iterator[Array]:
    """Float32 blocks of shape (channels, samples). Joined files may change rate or layout on the way."""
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
