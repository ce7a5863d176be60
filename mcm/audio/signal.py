"""Mono audio of any length in bounded memory."""

import tempfile
import weakref
from collections.abc import Iterable, Iterator

import numpy as np

from mcm.values import Array

_IN_MEMORY = 64 << 20  # bytes, six minutes at 44.1 kHz; more goes to a temporary file
_BLOCK = 1 << 18  # samples


class Signal:
    """Float32 samples at `rate` Hz, whose largest magnitude is `peak`."""

    def __init__(self, blocks: Iterable[Array], rate: int) -> None:
        self.rate = rate
        self.length = 0
        self.peak = 0.0
        self._resampled: dict[int, Signal] = {}
        self._spool = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        for block in blocks:
            samples = np.ascontiguousarray(block, np.float32)
            self._spool.write(samples.data)
            self.length += len(samples)
            self.peak = float(max(self.peak, samples.max(initial=0), -samples.min(initial=0)))

    def read(self, start: int = 0, stop: int | None = None) -> Array:
        """A new array of the samples from `start` to `stop`."""
        samples = np.empty(min(self.length, self.length if stop is None else stop) - start, np.float32)
        self._spool.seek(start * samples.itemsize)
        self._spool.readinto(samples.data)
        return samples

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
        return (self.read(start, start + _BLOCK) for start in range(0, self.length, _BLOCK))

    def _resample(self, rate: int) -> Iterator[Array]:
        import soxr

        stream = soxr.ResampleStream(self.rate, rate, 1, quality="HQ")
        yield from map(stream.resample_chunk, self.blocks())
        yield stream.resample_chunk(np.empty(0, np.float32), last=True)
