"""Statistics in a sliding window, by running sums."""

import numpy as np

from mcm.kernels.compile import kernel
from mcm.values import Array


@kernel
def means_and_deviations(frames: Array, centre: Array, window: int, hop: int) -> Array:
    """A row for each whole window. The sums are taken around `centre`, so that little cancels."""
    count, features = frames.shape
    result = np.empty(((count - window) // hop + 1, 2 * features), frames.dtype)
    sums, squares = np.zeros(features), np.zeros(features)
    for end in range(count):
        for axis in range(features):
            entering = frames[end, axis] - centre[axis]
            leaving = frames[end - window, axis] - centre[axis] if end >= window else 0.0
            sums[axis] += entering - leaving
            squares[axis] += entering * entering - leaving * leaving
        row, remainder = divmod(end + 1 - window, hop)
        for axis in range(features if row >= 0 and not remainder else 0):
            mean = sums[axis] / window
            result[row, axis] = centre[axis] + mean
            result[row, features + axis] = np.sqrt(max(squares[axis] / window - mean * mean, 0.0))
    return result
