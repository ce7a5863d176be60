"""One Gaussian for a song."""

import numpy as np

from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames, centred, floored
from mcm.values import Frames, Gaussian

_FLOOR = 1e-4  # of the correlation matrix's eigenvalues; real music stays above it


@extractor(version=1)
def gaussian(frames: Frames) -> Gaussian:
    """The frames' mean and full covariance."""
    points, mean = centred(as_frames(frames))
    covariance = points.T @ points / len(points)
    deviation = floored(np.sqrt(covariance.diagonal()), mean)
    scale = np.outer(deviation, deviation)
    try:  # far quicker than finding the eigenvalues
        np.linalg.cholesky(covariance / scale - _FLOOR * np.eye(len(mean)))
    except np.linalg.LinAlgError:
        spread, axes = np.linalg.eigh(covariance / scale)
        covariance = (axes * np.maximum(spread, _FLOOR)) @ axes.T * scale
    return Gaussian(mean, covariance)
