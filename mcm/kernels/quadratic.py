"""A Gaussian's log-density is linear in the terms [products of coordinates, x, 1].

So densities, expected densities and divergences are all matrix products. Covariances of shape (m, d)
are diagonal and need only the squares; those of shape (m, d, d) need the lower triangle of products.
"""

import functools

import numpy as np

from mcm.values import Array


@functools.cache
def pairs(dimensions: int, full: bool) -> Array:
    """The two coordinates of each product, with shape (2, products)."""
    return np.array(np.tril_indices(dimensions) if full else np.diag_indices(dimensions))


def terms(points: Array, full: bool) -> Array:
    first, second = pairs(points.shape[1], full)
    products = points[:, first] * points[:, second] if full else np.square(points)
    return np.hstack([products, points, np.ones((len(points), 1), points.dtype)])


def moments(means: Array, covariances: Array) -> Array:
    """The expected terms under each Gaussian."""
    expected = terms(means, covariances.ndim == 3)
    expected[:, : -means.shape[1] - 1] += _packed(covariances)
    return expected


def from_moments(expected: Array, dimensions: int, full: bool) -> tuple[Array, Array]:
    """The means and covariances that have these expected terms."""
    means, products = expected[:, -dimensions - 1 : -1], expected[:, : -dimensions - 1]
    if not full:
        return means, products - means**2
    first, second = pairs(dimensions, full)
    squares = np.empty((len(means), dimensions, dimensions))
    squares[:, first, second] = squares[:, second, first] = products
    return means, squares - means[:, :, None] * means[:, None, :]


def coefficients(means: Array, covariances: Array) -> Array:
    """The weights of the terms in each Gaussian's log-density. Raises unless they are proper Gaussians."""
    dimensions = means.shape[1]
    if covariances.shape not in (means.shape, (*means.shape, dimensions)):
        raise ValueError(f"covariances of shape {covariances.shape} do not fit means of shape {means.shape}")
    if covariances.ndim == 3:
        roots = np.diagonal(np.linalg.cholesky(covariances), axis1=1, axis2=2)
        precisions, log_determinants = np.linalg.inv(covariances), 2 * np.log(roots).sum(axis=1)
        pulls = np.einsum("nij,nj->ni", precisions, means)
        products = _packed(precisions * (2 - np.eye(dimensions)))
    elif covariances.min() > 0:
        products, log_determinants = 1 / covariances, np.log(covariances).sum(axis=1)
        pulls = products * means
    else:
        raise ValueError("a variance is not positive")
    constants = np.vecdot(pulls, means) + log_determinants + dimensions * np.log(2 * np.pi)
    return np.hstack([products / -2, pulls, constants[:, None] / -2])


def _packed(matrices: Array) -> Array:
    return matrices[:, *pairs(matrices.shape[1], True)] if matrices.ndim == 3 else matrices


class Divergences:
    """Some Gaussians, ready for the symmetric Kullback-Leibler divergence."""

    def __init__(self, means: Array, covariances: Array) -> None:
        expected, weights = moments(means, covariances), coefficients(means, covariances)
        # J = (moments(a) - moments(b)) . (coefficients(a) - coefficients(b)), in which the last term is 0.
        own, ones = np.vecdot(expected[:, :-1], weights[:, :-1])[:, None], expected[:, -1:]
        self.left = np.hstack([-expected[:, :-1], -weights[:, :-1], own, ones])
        self.right = np.hstack([weights[:, :-1], expected[:, :-1], ones, own])

    def to(self, other: "Divergences", among: slice = slice(None)) -> Array:
        if self.left.shape[1] != other.left.shape[1]:
            raise ValueError("the models have different numbers of dimensions")
        divergences = self.left @ other.right[among].T
        return np.asarray(np.maximum(divergences, 0, out=divergences))
