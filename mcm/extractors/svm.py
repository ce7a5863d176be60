"""A song as the region that holds its frames."""

from typing import Annotated

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames
from mcm.kernels.rbf import rbf
from mcm.values import Frames, Svm


@extractor(version=1)
def svm(
    frames: Frames,
    *,
    nu: Annotated[float, Range(0.001, 0.999)] = 0.5,
    kernel_width: Annotated[float, Range(1e-6, 1e9)] = 20,
    max_frames: Annotated[int, Range(2, 10_000)] = 2000,
) -> Svm:
    """A one-class support vector machine with a Gaussian kernel, on evenly spaced frames.

    `kernel_width` is in the frames' units, and its default suits MFCCs.
    """
    from sklearn import config_context
    from sklearn.svm import OneClassSVM

    frames = as_frames(frames)
    count, gamma = min(max_frames, len(frames)), 0.5 / kernel_width**2
    frames = frames[np.arange(count) * len(frames) // count]
    with config_context(assume_finite=True):
        machine = OneClassSVM(kernel="precomputed", nu=nu, shrinking=False, max_iter=1000 * count)
        weights = machine.fit(rbf(frames, frames, gamma)).dual_coef_[0]
    return Svm(weights / weights.sum(), frames[machine.support_], gamma)
