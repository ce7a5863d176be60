"""Sums of absolute differences, which no matrix product gives."""

import numpy as np

from mcm.kernels.compile import kernel
from mcm.values import Array


@kernel
def manhattan(a: Array, b: Array) -> Array:
    distances = np.empty((len(a), len(b)), np.float32)
    for first in range(0, len(a), 4):  # four rows for each pass over b
        i, j, k, m = first, min(first + 1, len(a) - 1), min(first + 2, len(a) - 1), min(first + 3, len(a) - 1)
        for other in range(len(b)):
            w = x = y = z = 0.0
            for axis in range(a.shape[1]):
                w += abs(a[i, axis] - b[other, axis])
                x += abs(a[j, axis] - b[other, axis])
                y += abs(a[k, axis] - b[other, axis])
                z += abs(a[m, axis] - b[other, axis])
            distances[i, other], distances[j, other], distances[k, other], distances[m, other] = w, x, y, z
    return distances
