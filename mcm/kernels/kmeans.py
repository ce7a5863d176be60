"""k-means with greedy k-means++ seeding."""

import math

import numpy as np

from mcm.kernels.compile import kernel
from mcm.values import Array

_F = np.float32


def kmeans(points: Array, clusters: int, rng: np.random.Generator, iterations: int) -> Array:
    """Each point's cluster. With fewer distinct points than clusters, some numbers stay unused."""
    columns = np.ascontiguousarray(points.T, _F)
    trials = 2 + int(math.log(clusters))
    centres = _seed(columns, rng.random((clusters, trials)))
    labels = np.full(len(points), -1, np.int32)
    for _ in range(iterations):
        if not _reassign(centres @ columns, columns, centres, labels):
            break
    return labels


@kernel
def _seed(columns: Array, chances: Array) -> Array:
    """Draw a few candidates for each centre, by squared distance, and keep the one that helps most."""
    dimensions, count = columns.shape
    centres = np.empty((len(chances), dimensions), _F)
    nearest, best, trial = np.full(count, 1e30, _F), np.empty(count, _F), np.empty(count, _F)
    for centre in range(len(chances)):
        cumulative = np.cumsum(nearest.astype(np.float64))
        if cumulative[-1] == 0:
            return centres[:centre]
        least = np.inf
        for chance in chances[centre]:
            candidate = min(int(np.searchsorted(cumulative, chance * cumulative[-1], "right")), count - 1)
            trial[:] = 0
            for axis in range(dimensions):
                coordinate = columns[axis, candidate]
                for point in range(count):
                    difference = columns[axis, point] - coordinate
                    trial[point] += difference * difference
            potential = 0.0
            for point in range(count):
                new, old = trial[point], nearest[point]
                trial[point] = new if new < old else old
                potential += trial[point]
            if potential < least:
                least = potential
                best, trial = trial, best
                for axis in range(dimensions):
                    centres[centre, axis] = columns[axis, candidate]
        nearest, best = best, nearest
    return centres


@kernel
def _reassign(products: Array, columns: Array, centres: Array, labels: Array) -> bool:
    """One step of Lloyd's algorithm, in place. Returns whether any point changed cluster."""
    dimensions, count = columns.shape
    best, chosen = np.full(count, -np.inf, _F), np.zeros(count, np.int32)
    for centre in range(len(centres)):
        offset = _F(0)
        for axis in range(dimensions):
            offset += _F(0.5) * centres[centre, axis] * centres[centre, axis]
        for point in range(count):
            closeness, record, holder = products[centre, point] - offset, best[point], chosen[point]
            chosen[point] = np.int32(centre) if closeness > record else holder
            best[point] = closeness if closeness > record else record
    moved = False
    sizes, sums = np.zeros(len(centres)), np.zeros(centres.shape)
    for point in range(count):
        centre = chosen[point]
        moved |= centre != labels[point]
        labels[point] = centre
        sizes[centre] += 1
        for axis in range(dimensions):
            sums[centre, axis] += columns[axis, point]
    for centre in range(len(centres)):
        for axis in range(dimensions if sizes[centre] else 0):
            centres[centre, axis] = sums[centre, axis] / sizes[centre]
    return moved
