"""Log-determinants for many pairs of Gaussians at once, with one pair in each vector lane."""

import math

import numpy as np

from mcm.kernels.compile import kernel
from mcm.values import Array

LANES = 128

_F = np.float32


@kernel
def log_determinants(rows: Array, groups: Array, dimensions: int, triangle: bool) -> Array:
    """log|A + B + ΔΔᵀ/4| for each of `rows` against each lane of `groups`.

    A song is the lower triangle of its matrix, row by row, then half its mean. The rank-one term is
    taken as a last row of the LDLᵀ factorisation: added in float32, it would swamp a narrow Gaussian.
    With `triangle`, groups wholly above the diagonal are skipped.
    """
    result = np.zeros((len(rows), len(groups) * LANES))
    size = dimensions * (dimensions + 1) // 2
    factor = np.empty((size + dimensions, LANES), _F)
    scaled, inverse = np.empty((dimensions, LANES), _F), np.empty((dimensions, LANES), _F)
    entry, product = np.empty(LANES, _F), np.empty(LANES)
    for group in range(len(groups)):
        other = groups[group]
        for song in range(group * LANES if triangle else 0, len(rows)):
            logs = result[song, group * LANES :]
            product[:] = 1
            for i in range(dimensions + 1):
                row_i = i * (i + 1) // 2
                for j in range(i + 1):
                    row_j = j * (j + 1) // 2
                    if j == dimensions:
                        entry[:] = -1
                    else:
                        own, sign = rows[song, row_i + j], _F(-1 if i == dimensions else 1)
                        for lane in range(LANES):
                            entry[lane] = own + sign * other[row_i + j, lane]
                    _subtract_products(entry, scaled, factor, row_j, j)
                    if j < i:
                        for lane in range(LANES):
                            scaled[j, lane] = entry[lane]
                            factor[row_i + j, lane] = entry[lane] * inverse[j, lane]
                if i < dimensions:
                    for lane in range(LANES):
                        inverse[i, lane] = _F(1) / entry[lane]
                        product[lane] *= entry[lane]
                else:
                    for lane in range(LANES):
                        product[lane] *= -entry[lane]
                if i == dimensions or (i % 8 == 7 and _near_limits(product)):
                    for lane in range(LANES):
                        logs[lane] += math.log(product[lane])
                        product[lane] = 1
    return result


@kernel
def _subtract_products(entry: Array, scaled: Array, factor: Array, row: int, count: int) -> None:
    """entry -= Σ scaled[k] * factor[row + k], four terms at a time to save loads and stores."""
    for k in range(0, count - 3, 4):
        for lane in range(LANES):
            entry[lane] -= (
                scaled[k, lane] * factor[row + k, lane]
                + scaled[k + 1, lane] * factor[row + k + 1, lane]
                + scaled[k + 2, lane] * factor[row + k + 2, lane]
                + scaled[k + 3, lane] * factor[row + k + 3, lane]
            )
    for k in range(count - count % 4, count):
        for lane in range(LANES):
            entry[lane] -= scaled[k, lane] * factor[row + k, lane]


@kernel
def _near_limits(product: Array) -> bool:
    """Whether eight more factors could leave the range of float64."""
    near = False
    for lane in range(LANES):
        near |= (product[lane] > 1e80) | (product[lane] < 1e-80)
    return near
