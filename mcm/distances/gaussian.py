"""Closed-form distances between single Gaussians."""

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


@distance(name="js", version=1, symmetric=True)
class JensenShannon:
    """The root of the Jensen-Shannon divergence, with the mixture of the two taken as one Gaussian."""

    stored_up_to, stored_as = 30_000, np.float64

    def prepare(self, values: list[Gaussian]) -> Array:
        """A row is half the covariance's lower triangle, half the mean, and the log-determinant."""
        means, covariances = _stack(values)
        row, column = np.tril_indices(means.shape[1])
        roots = np.diagonal(np.linalg.cholesky(covariances), axis1=1, axis2=2)
        return np.column_stack([covariances[:, row, column] / 2, means / 2, 2 * np.log(roots).sum(axis=1)])

    def compare(self, a: Array, b: Array) -> Array:
        from mcm.kernels.jensen_shannon import log_determinants
        from mcm.kernels.lanes import to_lanes

        if a.shape[1] != b.shape[1]:
            raise ValueError("the Gaussians have different numbers of dimensions")
        dimensions, rows = round((2 * a.shape[1] + 0.25) ** 0.5 - 1.5), a[:, :-1].astype(np.float32)
        merged = log_determinants(rows, to_lanes(b[:, :-1]), dimensions, b is a)[:, : len(b)]
        return np.asarray(np.sqrt(np.maximum(merged / 2 - (a[:, -1:] + b[:, -1]) / 4, 0)))
