"""The paper's distance between Gaussian mixtures, and between hidden Markov models."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from mcm.executables.arguments import Range
from mcm.executables.registry import distance
from mcm.values import Array, Gmm, Hmm


class _Block(NamedTuple):
    models: Any  # scores a draw under each song's model
    draws: list[Any]
    own: Array  # each song's likelihood of its own draw


@distance(name="monte_carlo", version=1, symmetric=True)
class MonteCarlo:
    """The symmetric Kullback-Leibler divergence, estimated from `samples` frames drawn once per song.

    An HMM draws them as sequences of `sequence_length`.
    """

    heavy_tailed = True

    def __init__(
        self,
        *,
        samples: Annotated[int, Range(1, 1_000_000)] = 2000,
        sequence_length: Annotated[int, Range(1, 10_000)] = 16,
    ) -> None:
        self.samples, self.length = samples, min(sequence_length, samples)

    def prepare(self, values: list[Gmm | Hmm], rngs: list[np.random.Generator]) -> _Block:
        from mcm.kernels.markov import MarkovModel, MarkovModels, Sequences
        from mcm.kernels.mixture import Mixture, Mixtures, Points

        models: list[Any] = []
        draws: list[Any] = []
        for model, rng in zip(values, rngs, strict=True):
            if isinstance(model, Hmm):
                models.append(MarkovModel(model))
                draws.append(
                    Sequences(draw_sequences(model, round(self.samples / self.length), self.length, rng))
                )
            else:
                models.append(Mixture(model))
                draws.append(Points(draw(model, self.samples, rng)))
        stacked = MarkovModels if isinstance(values[0], Hmm) else Mixtures
        own = [stacked([model]).score(points)[0] for model, points in zip(models, draws, strict=True)]
        return _Block(stacked(models), draws, np.array(own))

    def compare(self, a: _Block, b: _Block) -> Array:
        forward = _losses(a, b)
        return np.asarray(np.maximum(forward + (forward if b is a else _losses(b, a)).T, 0))


def _losses(sources: _Block, targets: _Block) -> Array:
    """How much less likely each source's draw is under each target than under the source."""
    return np.asarray(sources.own[:, None] - [targets.models.score(each) for each in sources.draws])


def draw(model: Gmm, count: int, rng: np.random.Generator) -> Array:
    return _emit(model, (_stratified(model.weights, count, rng),), rng)


def draw_sequences(model: Hmm, count: int, length: int, rng: np.random.Generator) -> Array:
    """Frames of shape (length, count, features).

    They start from the occupancies: from its first state, a left-right model would show only the opening.
    """
    states = [_stratified(model.occupancies, count, rng)]
    for _ in range(length - 1):
        states.append(_choose(model.transitions[states[-1]], rng))
    path = np.concatenate(states)
    return _emit(model, (path, _choose(model.weights[path], rng)), rng).reshape(length, count, -1)


def _stratified(weights: Array, count: int, rng: np.random.Generator) -> Array:
    """Each outcome gets its share of the draws to within one, which lowers the variance."""
    return np.searchsorted(np.cumsum(weights)[:-1], (np.arange(count) + rng.random()) / count, side="right")


def _choose(chances: Array, rng: np.random.Generator) -> Array:
    """One outcome for each row of probabilities."""
    return np.asarray((chances[:, :-1].cumsum(axis=1) <= rng.random((len(chances), 1))).sum(axis=1))


def _emit(model: Gmm | Hmm, chosen: tuple[Array, ...], rng: np.random.Generator) -> Array:
    """A point from each of the chosen components."""
    noise = rng.standard_normal((len(chosen[0]), model.means.shape[-1]), np.float32)
    if model.covariances.ndim == model.means.ndim:
        noise *= np.sqrt(model.covariances, dtype=np.float32)[chosen]
    else:
        roots = np.linalg.cholesky(model.covariances)
        for axis in reversed(range(noise.shape[1])):  # in place, as the roots are lower triangles
            noise[:, axis] = np.vecdot(roots[..., axis, :][chosen], noise)
    return np.asarray(noise + model.means.astype(np.float32)[chosen])
