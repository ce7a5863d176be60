"""Closed-form distances between single Gaussians."""

from typing import NamedTuple

import numpy as np

from mcm.executables.registry import distance
from mcm.values import Array, Gaussian


def _stack(models: list[Gaussian]) -> tuple[Array, Array]:
    means = np.array([model.mean for model in models], float)
    return means, np.array([model.covariance for model in models], float)


@distance(name="kl", version=1, symmetric=True)
class KullbackLeibler:
    """The symmetric Kullback-Leibler divergence: the sum of both directions."""

    def prepare(self, values: list[Gaussian]) -> tuple[Array, Array]:
        """Two vectors per song, such that a's first times b's second is KL(a, b) without its determinants."""
        means, covariances = _stack(values)
        count, dimensions = means.shape
        np.linalg.cholesky(covariances)  # raises unless they are positive definite
        precisions = np.linalg.inv(covariances)
        pulls = np.einsum("nij,nj->ni", precisions, means)
        moments = covariances + means[:, :, None] * means[:, None, :]
        row, column = np.tril_indices(dimensions)
        constants = (pulls * means).sum(axis=1) - dimensions
        as_source = np.column_stack([moments[:, row, column], means, np.ones(count)])
        twice_off_diagonal = precisions[:, row, column] * np.where(row == column, 1, 2)
        return as_source, np.column_stack([twice_off_diagonal, -2 * pulls, constants]) / 2

    def compare(self, a: tuple[Array, Array], b: tuple[Array, Array]) -> Array:
        forward = a[0] @ b[1].T
        return np.asarray(np.maximum(forward + (forward.T if b is a else a[1] @ b[0].T), 0))


class _Block(NamedTuple):
    rows: Array
    lanes: Array
    log_determinants: Array
    dimensions: int


@distance(name="js", version=1, symmetric=True)
class JensenShannon:
    """The root of the Jensen-Shannon divergence, with the mixture of the two taken as one Gaussian."""

    def prepare(self, values: list[Gaussian]) -> _Block:
        from mcm.kernels.jensen_shannon import to_lanes

        means, covariances = _stack(values)
        row, column = np.tril_indices(means.shape[1])
        rows = np.hstack([covariances[:, row, column], means]).astype(np.float32) / 2
        roots = np.diagonal(np.linalg.cholesky(covariances), axis1=1, axis2=2)
        return _Block(rows, to_lanes(rows), 2 * np.log(roots).sum(axis=1), means.shape[1])

    def compare(self, a: _Block, b: _Block) -> Array:
        from mcm.kernels.jensen_shannon import log_determinants

        if a.dimensions != b.dimensions:
            raise ValueError("the Gaussians have different numbers of dimensions")
        merged = log_determinants(a.rows, b.lanes, a.dimensions, b is a)[:, : len(b.rows)]
        divergence = merged / 2 - (a.log_determinants[:, None] + b.log_determinants) / 4
        return np.asarray(np.sqrt(np.maximum(divergence, 0)))
