"""hmmlearn's forward-backward pass, around mcm's own mixtures.

Its GMMHMM floors variances only at the start, centres them on the previous means, and gives NaN for a
state that is never visited.
"""

from typing import Any

import numpy as np
from hmmlearn.base import BaseHMM, ConvergenceMonitor

from mcm.extractors.sample import TOLERANCE, Sample
from mcm.kernels.mixture import Mixture, Points
from mcm.values import Array, Gmm, Hmm

# Frames' worth of the whole song in every component, and of every allowed move: nothing is ever empty.
_PRIOR = 1e-6


class BaumWelch(BaseHMM):  # type: ignore[misc]
    """Starts from each frame's component, of which each state has `size` in a row."""

    def __init__(self, sample: Sample, components: Array, size: int, left_right: bool) -> None:
        path = components // size
        states = int(path.max()) + 1
        super().__init__(states, transmat_prior=1 + _PRIOR, params="t", init_params="")
        self._sample, self._points = sample, Points(sample.points)
        self._prior = sample.sums(np.full((1, len(path)), _PRIOR / len(path), np.float32))
        self._refit(sample.sums_by(components, states * size))

        moves = np.eye(states) + np.eye(states, k=1) if left_right else np.ones((states, states))
        moves /= states
        np.add.at(moves, (path[:-1], path[1:]), 1)
        self.transmat_ = moves / moves.sum(axis=1, keepdims=True)
        self.startprob_ = np.eye(states)[0] if left_right else np.full(states, 1 / states)

    def run(self, iterations: int) -> Hmm:
        self.n_iter = iterations
        self.monitor_ = _Quiet(TOLERANCE * self._points.count, iterations, verbose=False)
        self.fit(self._sample.points)
        return self._by_state(self._sample.restore(self._components))

    def _refit(self, sums: Array) -> None:
        self._components = self._sample.maximise(sums + self._prior)

    def _by_state(self, components: Gmm) -> Hmm:
        weights, means, covariances = (
            part.reshape(self.n_components, -1, *part.shape[1:]) for part in vars(components).values()
        )
        occupancies = weights.sum(axis=1)
        return Hmm(occupancies, self.transmat_, weights / occupancies[:, None], means, covariances)

    # What hmmlearn calls.

    def _init(self, X: Array, lengths: Any = None) -> None:
        pass

    def _compute_log_likelihood(self, X: Array) -> Array:
        likelihoods, self._shares = Mixture(self._by_state(self._components)).expect(self._points)
        return np.ascontiguousarray(likelihoods.T, float)

    def _accumulate_sufficient_statistics(
        self, stats: dict[str, Any], X: Array, lattice: Array, posteriors: Array, *lattices: Array
    ) -> None:
        super()._accumulate_sufficient_statistics(stats, X, lattice, posteriors, *lattices)
        # Smaller ones would make subnormal products, which are slow.
        weights = np.maximum(posteriors.T, 1e-15).astype(np.float32)
        self._shares *= weights.repeat(len(self._shares) // self.n_components, axis=0)
        stats["sums"] = self._sample.sums(self._shares)

    def _do_mstep(self, stats: dict[str, Any]) -> None:
        super()._do_mstep(stats)
        self._refit(stats["sums"])


class _Quiet(ConvergenceMonitor):  # type: ignore[misc]
    """The variance floor can lower the likelihood a little, which is no cause for a warning."""

    def report(self, log_prob: float) -> None:
        self.history.append(log_prob)
        self.iter += 1
