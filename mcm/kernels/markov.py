"""The forward algorithm of hidden Markov models, with one sequence in each lane."""

from collections.abc import Sequence

import numpy as np

from mcm.kernels.compile import kernel
from mcm.kernels.lanes import WIDTH, exp2, larger, load, log2, scratch, spread, store
from mcm.kernels.mixture import LN2, Mixture, Points
from mcm.values import Array, Hmm

_NEVER = -1e30


class Sequences:
    """From frames of shape (steps, sequences, features)."""

    def __init__(self, frames: Array) -> None:
        self.steps, self.count, features = frames.shape
        whole_lanes = np.pad(frames, ((0, 0), (0, -self.count % WIDTH), (0, 0)), mode="edge")
        self.points = Points(whole_lanes.reshape(-1, features))


class MarkovModel:
    """Sequences start from its occupancies."""

    def __init__(self, model: Hmm) -> None:
        self._emissions = Mixture(model)
        states = self._emissions.states
        if (np.shape(model.occupancies), np.shape(model.transitions)) != ((states,), (states, states)):
            raise ValueError("the occupancies, transitions and mixtures of an Hmm must have the same states")
        with np.errstate(divide="ignore"):
            self._starts = np.maximum(np.log2(model.occupancies), _NEVER).astype(np.float32)
        # Only the transitions that can happen, by target: a left-right model has two for each state.
        targets, self._sources = map(np.ascontiguousarray, np.nonzero(np.transpose(model.transitions)))
        self._bounds = targets.searchsorted(np.arange(states + 1))
        self._moves = np.log2(np.asarray(model.transitions)[self._sources, targets]).astype(np.float32)

    def score(self, sequences: Sequences) -> float:
        """The log-likelihood per frame."""
        emitted = self._emissions.log2_likelihoods(sequences.points)
        emitted = emitted.reshape(len(emitted), sequences.steps, -1)
        total = _forward(emitted, sequences.count, self._starts, self._bounds, self._sources, self._moves)
        return float(total * LN2 / (sequences.steps * sequences.count))


class MarkovModels:
    def __init__(self, models: Sequence[MarkovModel]) -> None:
        self._models = models

    def score(self, sequences: Sequences) -> Array:
        return np.array([model.score(sequences) for model in self._models])


@kernel
def _forward(emitted: Array, count: int, starts: Array, bounds: Array, sources: Array, moves: Array) -> float:
    """In logarithms: with scaling, a state that underflows is lost even if it would win later."""
    states, steps, _ = emitted.shape
    paths, totals, result = scratch(2 * states), scratch(1), 0.0
    for lane in range(0, count, WIDTH):
        now = 0
        for state in range(states):
            store(paths, (state, 0), spread(starts[state]) + load(emitted, (state, 0, lane)))
        for step in range(1, steps):
            before, now = now, states - now
            for state in range(states):
                ways, peak, total = range(bounds[state], bounds[state + 1]), spread(_NEVER), spread(1e-30)
                for way in ways:
                    peak = larger(peak, load(paths, (before + sources[way], 0)) + spread(moves[way]))
                for way in ways:
                    total += exp2(load(paths, (before + sources[way], 0)) + spread(moves[way]) - peak)
                store(paths, (now + state, 0), peak + log2(total) + load(emitted, (state, step, lane)))
        peak, total = spread(_NEVER), spread(1e-30)
        for state in range(states):
            peak = larger(peak, load(paths, (now + state, 0)))
        for state in range(states):
            total += exp2(load(paths, (now + state, 0)) - peak)
        store(totals, (0, 0), peak + log2(total))
        for sequence in range(min(WIDTH, count - lane)):
            result += totals[0, sequence]
    return result
