"""A song's frames, ready for fitting Gaussians to parts of them."""

from typing import Literal

import numpy as np

from mcm.errors import Invalid
from mcm.extractors.frames import as_frames, standardise
from mcm.kernels import quadratic
from mcm.values import Array, Frames, Gmm

Covariance = Literal["diag", "full"]

TOLERANCE = 1e-3  # the gain in mean log-likelihood at which EM stops, as in scikit-learn
_FLOOR = 1e-3  # of a component's variance, relative to the song's; a collapsed one would rule any distance
_KMEANS_STEPS = 30
_MAX_FULL = 128  # features


class Sample:
    """Models are fitted to the standardised `points`, and then put back into the frames' units."""

    def __init__(self, frames: Frames, covariance: Covariance) -> None:
        self.points, self._mean, self._deviation = standardise(as_frames(frames))
        self._full = covariance == "full"
        if self._full and len(self._mean) > _MAX_FULL:
            raise Invalid(f"full covariances may have {_MAX_FULL} features at most; use covariance=diag")
        # Rounding in float32 could leave a full covariance indefinite.
        self._terms = quadratic.terms(self.points.astype(float if self._full else np.float32), self._full)

    def clusters(
        self,
        count: int,
        rng: np.random.Generator,
        steps: int = _KMEANS_STEPS,
        among: Array | slice = slice(None),
    ) -> Array:
        """Each point's cluster, by k-means in the frames' own units."""
        from mcm.kernels.kmeans import kmeans

        return kmeans(self.points[among] * (self._deviation / self._deviation.max()), count, rng, steps)

    def sums(self, shares: Array) -> Array:
        """What each component needs to know of its share of each point."""
        return np.asarray(shares @ self._terms, float)

    def sums_by(self, labels: Array, count: int) -> Array:
        return self.sums((labels == np.arange(count)[:, None]).astype(np.float32))

    def maximise(self, sums: Array) -> Gmm:
        """The components that best fit these sums."""
        sizes, dimensions = sums[:, -1], len(self._mean)
        means, covariances = quadratic.from_moments(sums / sizes[:, None], dimensions, self._full)
        floored = covariances + _FLOOR * np.eye(dimensions) if self._full else np.maximum(covariances, _FLOOR)
        return Gmm(sizes / sizes.sum(), means, floored)

    def restore(self, model: Gmm) -> Gmm:
        scale = np.outer(self._deviation, self._deviation) if self._full else self._deviation**2
        return Gmm(model.weights, model.means * self._deviation + self._mean, model.covariances * scale)
