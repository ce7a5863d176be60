"""Closed-form distances between single Gaussians."""

from typing import NamedTuple

import numpy as np

from mcm.executables.registry import distance
from mcm.kernels.quadratic import Divergences
from mcm.values import Array, Gaussian


def _stack(models: list[Gaussian]) -> tuple[Array, Array]:
    means = np.array([model.mean for model in models], float)
    return means, np.array([model.covariance for model in models], float)


@distance(name="kl", version=1, symmetric=True)
class KullbackLeibler:
    """The symmetric Kullback-Leibler divergence: the sum of both directions."""

    heavy_tailed = True

    def prepare(self, values: list[Gaussian]) -> Divergences:
        return Divergences(*_stack(values))

    def compare(self, a: Divergences, b: Divergences) -> Array:
        return a.to(b)


class _Block(NamedTuple):
    rows: Array
    lanes: Array
    log_determinants: Array
    dimensions: int


@distance(name="js", version=1, symmetric=True)
class JensenShannon:
    """The root of the Jensen-Shannon divergence, with the mixture of the two taken as one Gaussian."""

    def prepare(self, values: list[Gaussian]) -> _Block:
        from mcm.kernels.jensen_shannon import LANES
        from mcm.kernels.lanes import to_lanes

        means, covariances = _stack(values)
        row, column = np.tril_indices(means.shape[1])
        rows = np.hstack([covariances[:, row, column], means]).astype(np.float32) / 2
        roots = np.diagonal(np.linalg.cholesky(covariances), axis1=1, axis2=2)
        return _Block(rows, to_lanes(rows, LANES), 2 * np.log(roots).sum(axis=1), means.shape[1])

    def compare(self, a: _Block, b: _Block) -> Array:
        from mcm.kernels.jensen_shannon import log_determinants

        if a.dimensions != b.dimensions:
            raise ValueError("the Gaussians have different numbers of dimensions")
        merged = log_determinants(a.rows, b.lanes, a.dimensions, b is a)[:, : len(b.rows)]
        divergence = merged / 2 - (a.log_determinants[:, None] + b.log_determinants) / 4
        return np.asarray(np.sqrt(np.maximum(divergence, 0)))
