"""Steps that describe how frames change over time."""

from typing import Annotated

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames
from mcm.values import Array, Frames


@extractor(version=1)
def delta(frames: Frames, *, delta_window: Annotated[int, Range(1, 1000)] = 2) -> Frames:
    """Append each feature's slope over `delta_window` frames on either side."""
    frames = as_frames(frames)
    return np.hstack([frames, _slope(frames, delta_window)])


def _slope(frames: Array, window: int) -> Array:
    """The least-squares slope at each frame, with the first and last frames repeated beyond the ends."""
    padded = np.pad(frames, ((window, window), (0, 0)), mode="edge")
    total = np.zeros_like(frames)
    for lag in range(1, window + 1):
        total += lag * (padded[window + lag :][: len(frames)] - padded[window - lag :][: len(frames)])
    return total / (2 * sum(lag * lag for lag in range(1, window + 1)))
