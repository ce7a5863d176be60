"""Mono audio of any length in bounded memory."""

import bisect
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from mcm.values import Array

_IN_MEMORY = 64 << 20  # bytes, six minutes at 44.1 kHz; more goes to a temporary file
_BLOCK = 1 << 18  # samples


class Signal:
    """Float32 samples at `rate` Hz, whose largest magnitude is `peak`. It keeps the blocks given."""

    def __init__(self, blocks: Iterable[Array], rate: int) -> None:
        self.rate = rate
        self.length = 0
        self._resampled: dict[int, Signal] = {}
        self._held: list[Array] = []  # the first blocks
        self._starts = [0]  # of those, and of the rest
        self._rest: BinaryIO | None = None
        extremes = [0.0]
        for block in blocks:
            samples = np.ascontiguousarray(block, np.float32)
            self.length += len(samples)
            extremes += [float(samples.max(initial=0)), -float(samples.min(initial=0))]
            if self.length * samples.itemsize <= _IN_MEMORY:
                self._held.append(samples)
                self._starts.append(self.length)
            else:
                self._spill(samples)
        self.peak = float(np.max(extremes))

    def _spill(self, samples: Array) -> None:
        if self._rest is None:
            self._rest = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._rest.close)
        self._rest.write(samples.data)

    def read(self, start: int = 0, stop: int | None = None) -> Array:
        """A new array of the samples from `start` to `stop`."""
        stop = self.length if stop is None else min(stop, self.length)
        first, spilled = bisect.bisect(self._starts, start) - 1, self._starts[-1]
        held = range(first, min(len(self._held), bisect.bisect_left(self._starts, stop)))
        parts = [self._held[at][max(0, start - self._starts[at]) : stop - self._starts[at]] for at in held]
        if self._rest and stop > spilled:
            self._rest.seek(4 * max(0, start - spilled))
            parts.append(np.frombuffer(self._rest.read(4 * (stop - max(start, spilled))), np.float32))
        return np.concatenate([np.empty(0, np.float32), *parts])

    def frames(self, size: int, hop: int) -> Iterator[Array]:
        """Whole frames of `size` samples, `hop` apart, as rows of blocks that fit the processor's cache."""
        rows = max(1, _BLOCK // 4 // max(size, hop))
        for start in range(0, self.length - size + 1, rows * hop):
            samples = self.read(start, start + (rows - 1) * hop + size)
            yield np.lib.stride_tricks.sliding_window_view(samples, size)[::hop]

    def at(self, rate: int) -> "Signal":
        """This signal at another rate, resampled once however often it is asked for."""
        if rate == self.rate:
            return self
        if rate not in self._resampled:
            self._resampled[rate] = Signal(self._resample(rate), rate)
        return self._resampled[rate]

    def emphasised(self, factor: float) -> "Signal":
        """Each sample less `factor` times the one before."""

        def blocks() -> Iterator[Array]:
            yield self.read(0, 1)
            for start in range(0, self.length - 1, _BLOCK):
                samples = self.read(start, start + _BLOCK + 1)
                yield samples[1:] - np.float32(factor) * samples[:-1]

        return Signal(blocks(), self.rate)

    def blocks(self) -> Iterator[Array]:
        """All samples in order, to be read and not changed."""
        yield from self._held
        yield from (
            self.read(start, start + _BLOCK) for start in range(self._starts[-1], self.length, _BLOCK)
        )

    def _resample(self, rate: int) -> Iterator[Array]:
        import soxr

        stream = soxr.ResampleStream(self.rate, rate, 1, quality="HQ")
        yield from map(stream.resample_chunk, self.blocks())
        yield stream.resample_chunk(np.empty(0, np.float32), last=True)
