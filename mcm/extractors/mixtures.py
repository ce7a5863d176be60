"""A song as a mixture of Gaussians. It has fewer than asked for if there are fewer distinct frames."""

from typing import Annotated

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.sample import TOLERANCE, Covariance, Sample
from mcm.values import Array, Frames, Gmm


@extractor(version=1)
def kmeans(
    frames: Frames,
    *,
    clusters: Annotated[int, Range(1, 1024)] = 16,
    covariance: Covariance = "diag",
    iterations: Annotated[int, Range(1, 10_000)] = 100,
    rng: np.random.Generator,
) -> Gmm:
    """The share, mean and covariance of each k-means cluster."""
    sample = Sample(frames, covariance)
    return sample.restore(
        _occupied(sample, sample.sums_by(sample.clusters(clusters, rng, iterations), clusters))
    )


@extractor(version=1)
def gmm(
    frames: Frames,
    *,
    components: Annotated[int, Range(1, 1024)] = 50,
    covariance: Covariance = "diag",
    iterations: Annotated[int, Range(1, 10_000)] = 100,
    rng: np.random.Generator,
) -> Gmm:
    """A Gaussian mixture, fitted by expectation-maximisation from a k-means start."""
    from mcm.kernels.mixture import Mixture, Points

    sample = Sample(frames, covariance)
    points = Points(sample.points)
    model = _occupied(sample, sample.sums_by(sample.clusters(components, rng), components))
    previous = -np.inf
    for _ in range(iterations):
        likelihoods, shares = Mixture(model).expect(points)
        model, likelihood = _occupied(sample, sample.sums(shares)), likelihoods.mean(dtype=float)
        if abs(likelihood - previous) < TOLERANCE:
            break
        previous = likelihood
    return sample.restore(model)


def _occupied(sample: Sample, sums: Array) -> Gmm:
    return sample.maximise(sums[sums[:, -1] > 1e-3])
