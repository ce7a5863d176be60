"""A song as a vector of statistics of its frames."""

from typing import Annotated, Literal

import msgspec
import numpy as np

from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames, standardise
from mcm.values import Array, Frames, Vector

Statistic = Literal["mean", "std", "min", "max", "median", "skewness", "kurtosis"]


@extractor(version=1)
def statistics(
    frames: Frames,
    *,
    statistics: Annotated[tuple[Statistic, ...], msgspec.Meta(min_length=1)] | Statistic = ("mean", "std"),
) -> Vector:
    """One vector: the first statistic of every feature, then the second, and so on."""
    features = np.ascontiguousarray(as_frames(frames).T, float)
    names = [statistics] if isinstance(statistics, str) else statistics
    return np.concatenate([_statistic(name, features) for name in names])


def _statistic(name: Statistic, features: Array) -> Array:
    if name not in ("skewness", "kurtosis"):
        return np.asarray(getattr(np, name)(features, axis=1))
    scores = standardise(features.T)[0].T
    squares = scores * scores
    variances = squares.mean(axis=1)
    varies, variances = variances > 1e-12, np.maximum(variances, 1e-12)  # both are 0 for a constant
    if name == "skewness":
        return np.asarray(varies * (squares * scores).mean(axis=1) / variances**1.5)
    return np.asarray(varies * ((squares * squares).mean(axis=1) / variances**2 - 3))
