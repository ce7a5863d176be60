"""Steps that look at frames over time."""

from typing import Annotated

import numpy as np

from mcm.errors import Invalid
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames, mean_of
from mcm.values import Array, Frames

Deltas = Annotated[Array, "frames", "deltas"]  # features, then their slopes


@extractor(version=1)
def delta(frames: Frames, *, delta_window: Annotated[int, Range(1, 1000)] = 2) -> Deltas:
    """Append each feature's slope over `delta_window` frames on either side."""
    frames = as_frames(frames)
    return np.hstack([frames, _slope(frames, delta_window)])


@extractor(version=1)
def acceleration(
    frames: Annotated[Array, "deltas"], *, acceleration_window: Annotated[int, Range(1, 1000)] = 2
) -> Frames:
    """After `delta`: append the slope of each slope."""
    frames = as_frames(frames)
    if frames.shape[1] % 2:
        raise Invalid("it takes features and then their slopes; put 'delta' before it")
    return np.hstack([frames, _slope(frames[:, frames.shape[1] // 2 :], acceleration_window)])


@extractor(version=1)
def subtract_mean(frames: Frames) -> Frames:
    """Take each feature's mean over the song away. From cepstra, that removes any fixed equalisation."""
    frames = as_frames(frames)
    return np.asarray(frames - mean_of(frames).astype(frames.dtype))


@extractor(version=1)
def texture(
    frames: Frames,
    *,
    texture_window: Annotated[int, Range(2, 100_000)] = 43,
    texture_hop: Annotated[int, Range(1, 100_000)] = 1,
) -> Frames:
    """The means, then the deviations, in each run of `texture_window` frames. 43 is a second by default."""
    from mcm.kernels.windows import means_and_deviations

    frames = np.ascontiguousarray(as_frames(frames))
    return means_and_deviations(frames, mean_of(frames), min(texture_window, len(frames)), texture_hop)


def _slope(frames: Array, window: int) -> Array:
    """The least-squares slope at each frame, with the first and last frames repeated beyond the ends."""
    padded = np.pad(frames, ((window, window), (0, 0)), mode="edge")
    total = np.zeros_like(frames)
    for lag in range(1, window + 1):
        total += lag * (padded[window + lag :][: len(frames)] - padded[window - lag :][: len(frames)])
    return total / (2 * sum(lag * lag for lag in range(1, window + 1)))
