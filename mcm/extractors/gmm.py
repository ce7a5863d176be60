"""A Gaussian mixture for a song, fitted by expectation-maximisation from a k-means start."""

from typing import Annotated

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.frames import as_frames, standardise
from mcm.values import Array, Frames, Gmm

_FLOOR = 1e-3  # of a component's variance, relative to the song's; a collapsed one would rule any distance
_TOLERANCE = 1e-3  # the gain in mean log-likelihood at which EM stops, as in scikit-learn
_KMEANS_STEPS = 30


@extractor(version=1)
def gmm(
    frames: Frames,
    *,
    components: Annotated[int, Range(1, 1024)] = 50,
    iterations: Annotated[int, Range(1, 10_000)] = 100,
    rng: np.random.Generator,
) -> Gmm:
    """A mixture of diagonal Gaussians, with fewer components if there are fewer distinct frames."""
    from mcm.kernels.kmeans import kmeans
    from mcm.kernels.mixture import Mixtures, expand

    points, mean, deviation = standardise(as_frames(frames))
    labels = kmeans(points * (deviation / deviation.max()), components, rng, _KMEANS_STEPS)
    chunks = expand(points)
    sums = [np.bincount(labels, term) for term in np.hstack(chunks)]
    model = _maximise(np.transpose(sums))
    previous = -np.inf
    for _ in range(iterations):
        likelihood, moments = Mixtures([model]).expect(chunks)
        model = _maximise(moments)
        if abs(likelihood - previous) < _TOLERANCE:
            break
        previous = likelihood
    return Gmm(model.weights, model.means * deviation + mean, model.variances * deviation**2)


def _maximise(sums: Array) -> Gmm:
    """The mixture that best fits each component's sums of [x², x, 1]. Empty components are dropped."""
    sums = sums[sums[:, -1] > 1e-3]
    dimensions, sizes = sums.shape[1] // 2, sums[:, -1]
    moments = sums / sizes[:, None]
    squares, means = moments[:, :dimensions], moments[:, dimensions:-1]
    return Gmm(sizes / sizes.sum(), means, np.maximum(squares - means**2, _FLOOR))
