"""Likelihoods under Gaussian mixtures, for fitting and for scoring.

A Gaussian's log-density is linear in [x², x, 1], so one float32 matrix product of `coefficients` and
`expand`ed points gives it for every component and point. Logarithms are in base 2 until the end,
because 2**x is cheap. Centre the points first: the three terms cancel.
"""

import math

import numpy as np

from mcm.kernels.compile import kernel
from mcm.values import Array, Gmm

CHUNK = 256  # points per product, so that its result stays in the processor's cache
_ROWS = 400  # components per product, likewise

_F = np.float32
_LN2 = math.log(2)
_C0, _C1, _C2, _C3, _C4 = (
    np.polynomial.Chebyshev.interpolate(np.exp2, 4, [-0.5, 0.5])
    .convert(kind=np.polynomial.Polynomial)
    .coef.astype(_F)
)


def expand(points: Array) -> list[Array]:
    """Points of shape (n, d) as chunks of [x², x, 1] with shape (2d + 1, at most CHUNK)."""
    count, dimensions = points.shape
    terms = np.ones((2 * dimensions + 1, count), _F)
    terms[dimensions:-1] = points.T
    np.square(terms[dimensions:-1], out=terms[:dimensions])
    return [np.ascontiguousarray(terms[:, start : start + CHUNK]) for start in range(0, count, CHUNK)]


class Mixtures:
    """Several mixtures with their components stacked, to score the same points under all of them."""

    def __init__(self, models: list[Gmm]) -> None:
        self._bounds = np.cumsum([0, *(len(model.weights) for model in models)])
        self._means = np.concatenate([model.means for model in models], dtype=float)
        variances = np.concatenate([model.variances for model in models], dtype=float)
        self._precisions = 1 / variances
        with np.errstate(divide="ignore"):
            log_weights = np.log(np.concatenate([model.weights for model in models], dtype=float))
        self._log_peaks = np.maximum(log_weights, -1e30) - 0.5 * np.log(2 * np.pi * variances).sum(axis=1)

    def coefficients(self, centre: Array) -> Array:
        """The weights of [x², x, 1] in each component's log2-density, for points less `centre`."""
        return _coefficients(self._log_peaks, self._means, self._precisions, centre)

    def score(self, chunks: list[Array], centre: Array) -> Array:
        """The mean log-likelihood of the expanded points under each mixture."""
        coefficients, bounds = self.coefficients(centre), self._bounds
        totals = np.zeros(len(bounds) - 1)
        step = max(1, _ROWS // int(np.diff(bounds).max()))
        for first in range(0, len(totals), step):
            edges = bounds[first : first + step + 1]
            rows, offsets, sums = coefficients[edges[0] : edges[-1]], edges - edges[0], totals[first:]
            for chunk in chunks:
                _add_likelihoods(rows @ chunk, offsets, sums)
        return totals * (_LN2 / sum(chunk.shape[1] for chunk in chunks))

    def expect(self, chunks: list[Array]) -> tuple[float, Array]:
        """EM's E step for one mixture: the mean log-likelihood, and each component's sums of [x², x, 1]."""
        coefficients = self.coefficients(np.zeros(self._means.shape[1]))
        total, sums = 0.0, np.zeros(coefficients.shape)
        for chunk in chunks:
            shares = coefficients @ chunk
            total += _to_responsibilities(shares)
            sums += shares @ chunk.T
        return total * _LN2 / sum(chunk.shape[1] for chunk in chunks), sums


@kernel
def _coefficients(log_peaks: Array, means: Array, precisions: Array, centre: Array) -> Array:
    count, dimensions = means.shape
    result = np.empty((count, 2 * dimensions + 1), _F)
    for row in range(count):
        constant = log_peaks[row]
        for axis in range(dimensions):
            mean, precision = means[row, axis] - centre[axis], precisions[row, axis]
            result[row, axis] = -0.5 * precision / _LN2
            result[row, dimensions + axis] = mean * precision / _LN2
            constant -= 0.5 * mean * mean * precision
        result[row, -1] = constant / _LN2
    return result


@kernel
def _larger(a: np.float32, b: np.float32) -> np.float32:
    return a if a > b else b


@kernel
def _exp2(x: np.float32) -> np.float32:
    """2**x for x <= 0 within 4e-6, in steps that vectorise. Never so small that products slow down."""
    x = _larger(x, _F(-60))
    whole = np.rint(x)
    f = x - whole
    power = np.int32((np.int32(whole) + 127) << 23).view(_F)
    return _F(power * (_C0 + f * (_C1 + f * (_C2 + f * (_C3 + f * _C4)))))


@kernel
def _column_peaks(densities: Array, peaks: Array) -> None:
    last = len(densities) - 1
    for point in range(len(peaks)):
        peaks[point] = densities[last, point]
    for row in range(0, last, 4):  # four at a time, or the compiler emits slow masked stores
        b, c, d = min(row + 1, last), min(row + 2, last), min(row + 3, last)
        for point in range(len(peaks)):
            first = _larger(densities[row, point], densities[b, point])
            second = _larger(densities[c, point], densities[d, point])
            peaks[point] = _larger(_larger(first, peaks[point]), second)


@kernel
def _total(peaks: Array, sums: Array) -> float:
    """The sum of peaks + log2(sums), with one logarithm for many points."""
    total = 0.0
    for point in range(len(peaks)):
        total += peaks[point]
    for start in range(0, len(sums), 32):
        product, part = 1.0, sums[start : start + 32]
        for point in range(len(part)):
            product *= part[point]
        total += math.log2(product)
    return total


@kernel
def _add_likelihoods(densities: Array, offsets: Array, totals: Array) -> None:
    points = densities.shape[1]
    peaks, sums = np.empty(points, _F), np.empty(points, _F)
    for model in range(len(offsets) - 1):
        own = densities[offsets[model] : offsets[model + 1]]
        _column_peaks(own, peaks)
        sums[:] = 0
        for row in range(len(own)):
            for point in range(points):
                sums[point] += _exp2(own[row, point] - peaks[point])
        totals[model] += _total(peaks, sums)


@kernel
def _to_responsibilities(densities: Array) -> float:
    """Turn log2-densities into each component's share of each point. Returns the log2-likelihood."""
    components, points = densities.shape
    peaks, sums = np.empty(points, _F), np.zeros(points, _F)
    _column_peaks(densities, peaks)
    for row in range(components):
        for point in range(points):
            share = _exp2(densities[row, point] - peaks[point])
            densities[row, point] = share
            sums[point] += share
    scales = _F(1) / sums
    for row in range(components):
        for point in range(points):
            densities[row, point] *= scales[point]
    return _total(peaks, sums)
