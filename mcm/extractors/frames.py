"""What every step that takes frames needs of them."""

import numpy as np

from mcm.errors import Invalid
from mcm.values import Array

MAX_FEATURES = 4096


def as_frames(value: object) -> Array:
    """Finite frames of shape (time, features). A plain series is one feature."""
    frames = np.asarray(value)
    if frames.ndim == 1:
        frames = frames[:, None]
    if frames.ndim != 2 or frames.dtype.kind not in "biuf":
        raise Invalid(f"frames must be numbers of shape (time, features), not {type(value).__name__}")
    if frames.shape[1] > MAX_FEATURES:
        raise Invalid(
            f"frames may have {MAX_FEATURES} features at most; if time is the second axis, transpose"
        )
    if not frames.size or not np.isfinite(frames).all():
        raise Invalid("the frames are empty, or hold NaN or infinity")
    return frames if frames.dtype in (np.float32, np.float64) else frames.astype(float)


def mean_of(frames: Array) -> Array:
    """In float64. A matrix product is several times as fast as numpy's mean down columns."""
    return np.asarray(np.ones(len(frames)) @ frames.astype(float, copy=False) / len(frames))


def floored(deviation: Array, mean: Array) -> Array:
    """A constant feature gets a deviation just above its rounding error, so that no model is singular."""
    return np.asarray(np.maximum(deviation, np.maximum(1e-4 * np.abs(mean), 1e-9)))


def centred(frames: Array) -> tuple[Array, Array]:
    """The frames less their mean in float64, and that mean."""
    points = frames.astype(float)
    points -= (mean := mean_of(points))
    return points, mean


def standardise(frames: Array) -> tuple[Array, Array, Array]:
    """The frames less their mean and over their deviation, then that mean and deviation."""
    points, mean = centred(frames)
    deviation = floored(np.sqrt(mean_of(points * points)), mean)
    points /= deviation
    return points, mean, deviation
