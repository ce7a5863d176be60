"""One Gaussian for a song."""

import numpy as np

from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames, standardise
from mcm.values import Frames, Gaussian

_FLOOR = 1e-4  # of the correlation matrix's eigenvalues; real music stays above it


@extractor(version=1)
def gaussian(frames: Frames) -> Gaussian:
    """The frames' mean and full covariance."""
    points, mean, deviation = standardise(as_frames(frames))
    spread, axes = np.linalg.eigh(points.T @ points / len(points))
    correlation = (axes * np.maximum(spread, _FLOOR)) @ axes.T
    return Gaussian(mean, correlation * np.outer(deviation, deviation))
