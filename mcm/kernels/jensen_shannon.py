"""Log-determinants for many pairs of Gaussians at once, with one pair in each vector lane."""

import math

import numpy as np

from mcm.kernels.compile import inlined, kernel
from mcm.kernels.lanes import WIDTH, load, scratch, spread, store
from mcm.values import Array

_ROWS = 4  # of a factor that are worked on together, so that their sums do not wait for each other


def log_determinants(rows: Array, groups: Array, dimensions: int, triangle: bool) -> Array:
    """log|A + B + ΔΔᵀ/4| for each of `rows` against each lane of `groups`.

    A song is the lower triangle of its matrix, row by row, then half its mean. With `triangle`, groups
    wholly above the diagonal are skipped.
    """
    products, logs = np.ones((len(rows), len(groups) * WIDTH)), np.zeros((len(rows), len(groups) * WIDTH))
    _determinants(rows, groups, dimensions, triangle, products, logs)
    logs += np.log(products, out=products)
    return logs


@kernel
def _determinants(
    rows: Array, groups: Array, size: int, triangle: bool, products: Array, logs: Array
) -> None:
    """By LDLᵀ, with the rank-one term as a last row: added in float32, it would swamp a narrow Gaussian."""
    last = size * (size + 1) // 2
    factor, scaled, pivots = (
        scratch((size + _ROWS) * (size + _ROWS + 1) // 2),
        scratch(size + 1),
        scratch(size + 1),
    )
    inverses = scratch(size + 1)
    factor[:] = 0
    for group in range(len(groups)):
        other, first = groups[group], group * WIDTH
        for song in range(first if triangle else 0, len(rows)):
            for at in range(last):
                store(factor, (at, 0), spread(rows[song, at]) + load(other, (at, 0)))
            for at in range(last, last + size):
                store(factor, (at, 0), spread(rows[song, at]) - load(other, (at, 0)))
            store(factor, (last + size, 0), spread(-1))
            for column in range(size + 1):
                _eliminate(factor, scaled, pivots, inverses, column, size)
            _multiply(pivots, products[song, first : first + WIDTH], logs[song, first : first + WIDTH])


@inlined
def _eliminate(factor: Array, scaled: Array, pivots: Array, inverses: Array, column: int, size: int) -> None:
    """Take the earlier columns out of this one. `factor` holds L D, and then rows of padding."""
    top = column * (column + 1) // 2
    for k in range(column):
        store(scaled, (k, 0), load(factor, (top + k, 0)) * load(inverses, (k, 0)))
    for row in range(column, size + 1, _ROWS):
        a = row * (row + 1) // 2
        b, c, d = a + row + 1, a + 2 * row + 3, a + 3 * row + 6
        w, x = load(factor, (a + column, 0)), load(factor, (b + column, 0))
        y, z = load(factor, (c + column, 0)), load(factor, (d + column, 0))
        for k in range(column):
            by = load(scaled, (k, 0))
            w -= by * load(factor, (a + k, 0))
            x -= by * load(factor, (b + k, 0))
            y -= by * load(factor, (c + k, 0))
            z -= by * load(factor, (d + k, 0))
        store(factor, (a + column, 0), w)
        store(factor, (b + column, 0), x)
        store(factor, (c + column, 0), y)
        store(factor, (d + column, 0), z)
    store(pivots, (column, 0), load(factor, (top + column, 0)))
    store(inverses, (column, 0), spread(1) / load(pivots, (column, 0)))


@inlined
def _multiply(pivots: Array, products: Array, logs: Array) -> None:
    """The last pivot is negative. A product moves into `logs` before it could overflow."""
    for at in range(len(pivots)):
        for lane in range(WIDTH):
            products[lane] *= pivots[at, lane]
        if at % 6 == 5 and at < len(pivots) - 1:
            is_near = False
            for lane in range(WIDTH):
                is_near |= (products[lane] > 1e70) | (products[lane] < 1e-70)
            for lane in range(WIDTH if is_near else 0):
                logs[lane] += math.log(products[lane])
                products[lane] = 1
    for lane in range(WIDTH):
        products[lane] = -products[lane]
