"""The Gaussian kernel between two sets of points."""

import numpy as np

from mcm.values import Array


def rbf(a: Array, b: Array, gamma: float) -> Array:
    """exp(-gamma |x - y|²) for each row x of a and y of b, in float32."""
    if a.shape[1] != b.shape[1]:
        raise ValueError("the models have different numbers of dimensions")
    centre = a.mean(axis=0, dtype=float)
    x, y = (a - centre) * np.sqrt(gamma), (b - centre) * np.sqrt(gamma)
    x_squared, y_squared = np.vecdot(x, x), np.vecdot(y, y)
    # The terms of the exponent cancel, which float32 bears only while the points are few widths apart.
    precision = np.float32 if x_squared.max() < 100 else float
    left = np.column_stack([2 * x, -x_squared, np.ones(len(x))]).astype(precision)
    right = np.column_stack([y, np.ones(len(y)), -y_squared]).astype(precision)
    exponents = np.asarray(left @ right.T, np.float32)
    return np.asarray(np.exp(exponents.clip(-60, 0, out=exponents), out=exponents))
