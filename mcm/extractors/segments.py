"""Steps that describe each segment of a song by one row. Segments overlap by half, and are equally long.

With the same `segment`, they all give as many rows, so `+` puts them side by side.
"""

from typing import Annotated

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames
from mcm.extractors.mfcc import dct
from mcm.values import Array, Frames

Segment = Annotated[int, Range(8, 1_000_000)]
_SEGMENT = 256  # frames, or 6 s
_FEWEST = 4  # halves of segments: a short song gets shorter ones
_PATCH, _BANDS = 8, 16  # frames and bands in which modulation is measured


@extractor(version=1)
def levels(frames: Frames, *, segment: Segment = _SEGMENT) -> Frames:
    """Of frames in dB: the level of each band's mean power."""
    frames = as_frames(frames)
    return np.asarray(10 * np.log10(_means(np.exp(frames * np.float32(np.log(10) / 10)), segment) + 1e-30))


@extractor(version=1)
def means(frames: Frames, *, segment: Segment = _SEGMENT) -> Frames:
    """Each feature's mean."""
    return _means(as_frames(frames), segment)


@extractor(version=1)
def spread(frames: Frames, *, segment: Segment = _SEGMENT) -> Frames:
    """The logarithm of each feature's deviation."""
    frames = as_frames(frames).astype(float)
    variances = _means(frames * frames, segment) - _means(frames, segment) ** 2
    return np.asarray(np.log(np.maximum(variances, 0) + 1e-3) / 2)


@extractor(version=1)
def motion(
    frames: Frames, *, n_motion: Annotated[int, Range(1, 44)] = 16, segment: Segment = _SEGMENT
) -> Frames:
    """The matrix logarithm of the covariance of the first features and their changes: its upper triangle."""
    now = as_frames(frames)[:, :n_motion].astype(float)
    before = np.vstack([now[:1], now[:-1]])
    halves = _halves(np.hstack([now + before, now - before]), segment)
    centres, products = _paired(_mean_of_each(halves)), _paired(halves.mT @ halves / halves.shape[1])
    sizes, axes = np.linalg.eigh(products - centres[:, :, None] * centres[:, None])
    logarithms = (axes * np.log(np.maximum(sizes, 0) + 1e-3)[:, None]) @ axes.mT
    return np.asarray(logarithms[:, *np.triu_indices(halves.shape[2])])


@extractor(version=1)
def modulation(frames: Frames, *, segment: Segment = _SEGMENT) -> Frames:
    """Of frames in dB: the logarithm of the share of their change at each of 7 rates, in each of 16 bands."""
    frames = as_frames(frames)
    groups = np.arange(frames.shape[1]) * min(_BANDS, frames.shape[1]) // frames.shape[1]
    merging = (groups[:, None] == np.unique(groups)) / np.bincount(groups)
    bands = np.pad(frames @ merging.astype(frames.dtype), ((0, _PATCH), (0, 0)), "edge")
    patches = np.stack([bands[lag : lag + len(frames)].ravel() for lag in range(_PATCH)], axis=1)
    energies = np.square(patches @ dct(_PATCH)[:, 1:]).reshape(len(frames), -1)
    # The 10 dB keep a nearly steady patch from counting as much as one with an onset.
    energies /= (np.sqrt(energies @ np.ones((energies.shape[1], 1), energies.dtype)) + 10) ** 2
    return np.asarray(np.log(_means(energies, segment) + 1e-6))


@extractor(version=1)
def sections(frames: Frames, *, sections: Annotated[int, Range(1, 10_000)] = 10) -> Frames:
    """The means of at most so many consecutive parts, in half precision, to store any song small."""
    frames = as_frames(frames)
    parts = np.array_split(frames, min(sections, len(frames)))
    return np.array([part.mean(axis=0) for part in parts], np.float16)


def _halves(frames: Array, segment: int) -> Array:
    count = max(_FEWEST, round(2 * len(frames) / segment))
    frames = frames if len(frames) >= count else np.resize(frames, (count, frames.shape[1]))
    return frames[: len(frames) // count * count].reshape(count, -1, frames.shape[1])


def _mean_of_each(halves: Array) -> Array:
    return np.asarray(np.ones(halves.shape[1], halves.dtype) @ halves / halves.shape[1])


def _paired(halves: Array) -> Array:
    return np.asarray((halves[:-1] + halves[1:]) / 2)


def _means(frames: Array, segment: int) -> Array:
    return _paired(_mean_of_each(_halves(frames, segment)))
