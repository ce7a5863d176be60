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
    return frames if frames.dtype.kind == "f" else frames.astype(float)


def standardise(frames: Array) -> tuple[Array, Array, Array]:
    """The frames less their mean and over their deviation, then that mean and deviation.

    A constant feature gets a deviation just above its rounding error, so that no model is singular.
    """
    mean = frames.mean(axis=0, dtype=float)
    centred = frames - mean
    deviation = np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(frames))
    deviation = np.maximum(deviation, np.maximum(1e-4 * np.abs(mean), 1e-9))
    centred /= deviation
    return centred, mean, deviation
