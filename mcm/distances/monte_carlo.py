"""The paper's distance between Gaussian mixtures."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import distance
from mcm.values import Array, Gmm

if TYPE_CHECKING:
    from mcm.kernels.mixture import Mixtures


class _Block(NamedTuple):
    models: "Mixtures"
    draws: list[tuple[list[Array], Array]]  # each song's expanded points, and the centre taken from them
    own: Array  # each song's likelihood of its own points


@distance(name="monte_carlo", version=1, symmetric=True)
class MonteCarlo:
    """The symmetric Kullback-Leibler divergence, estimated from `samples` points drawn once per song."""

    def __init__(self, *, samples: Annotated[int, Range(1, 1_000_000)] = 2000) -> None:
        self.samples = samples

    def prepare(self, values: list[Gmm], rngs: list[np.random.Generator]) -> _Block:
        from mcm.kernels.mixture import Mixtures, expand

        draws, own = [], []
        for model, rng in zip(values, rngs, strict=True):
            centre = np.asarray(model.weights @ model.means, float)
            chunks = expand(draw(model, self.samples, rng) - centre)
            draws.append((chunks, centre))
            own.append(Mixtures([model]).score(chunks, centre)[0])
        return _Block(Mixtures(values), draws, np.array(own))

    def compare(self, a: _Block, b: _Block) -> Array:
        if len(a.draws[0][1]) != len(b.draws[0][1]):
            raise ValueError("the mixtures have different numbers of dimensions")
        forward = _losses(a, b)
        return np.asarray(np.maximum(forward + (forward if b is a else _losses(b, a)).T, 0))


def draw(model: Gmm, count: int, rng: np.random.Generator) -> Array:
    """Points from a mixture. Each component gets its share to within one, which lowers the variance."""
    positions = (np.arange(count) + rng.random()) / count
    chosen = np.searchsorted(np.cumsum(model.weights)[:-1], positions, side="right")
    noise = rng.standard_normal((count, model.means.shape[1]), np.float32)
    return np.asarray(model.means[chosen] + np.sqrt(model.variances)[chosen] * noise)


def _losses(sources: _Block, targets: _Block) -> Array:
    """How much less likely each source's points are under each target than under the source."""
    return np.asarray(sources.own[:, None] - [targets.models.score(*points) for points in sources.draws])
