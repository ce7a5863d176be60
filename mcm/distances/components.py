"""Distances between mixtures that are made of closed forms between their components."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mcm.executables.registry import distance
from mcm.kernels import quadratic
from mcm.kernels.quadratic import Divergences
from mcm.values import Array, Gmm

_OPTIMAL = 1  # POT's code for a solved problem
_MAX_PIVOTS = 10_000_000


def _stack(models: list[Gmm]) -> tuple[list[slice], Array, Array, Array]:
    """Each model's place among all components, then their weights, means and covariances."""
    if not all(np.min(model.weights) >= 0 and np.sum(model.weights) > 0 for model in models):
        raise ValueError("a mixture's weights must be at least 0, and not all 0")
    bounds = np.cumsum([0, *(len(model.weights) for model in models)]).tolist()
    return (
        [slice(*ends) for ends in pairwise(bounds)],
        np.concatenate([model.weights / np.sum(model.weights, dtype=float) for model in models], dtype=float),
        np.concatenate([model.means for model in models], dtype=float),
        np.concatenate([model.covariances for model in models], dtype=float),
    )


class _Signatures(NamedTuple):
    places: list[slice]
    weights: list[Array]
    components: Divergences


@distance(name="emd", version=1, symmetric=True)
class EarthMovers:
    """The least cost of moving one mixture's weights onto the other's, at `kl` between components."""

    heavy_tailed = True

    def prepare(self, values: list[Gmm]) -> _Signatures:
        places, weights, means, covariances = _stack(values)
        return _Signatures(places, [weights[place] for place in places], Divergences(means, covariances))

    def compare(self, a: _Signatures, b: _Signatures) -> Array:
        # The solver itself: the checks and conversions of ot.emd2 take several times as long as it does.
        from ot.lp.emd_wrap import emd_c

        distances = np.zeros((len(a.places), len(b.places)))
        for i, (place, demand) in enumerate(zip(a.places, a.weights, strict=True)):
            costs = b.components.to(a.components, place)
            if not np.isfinite(costs).all():  # POT would answer 0
                raise ValueError("the divergence between two components is not finite")
            for j in range(i if b is a else len(b.places)):
                _, distances[i, j], _, _, outcome = emd_c(
                    b.weights[j], demand, costs[b.places[j]], _MAX_PIVOTS, 1
                )
                if outcome != _OPTIMAL:
                    raise ValueError(f"POT found no optimal transport (its code is {outcome})")
        return distances


class _Expectations(NamedTuple):
    places: list[slice]
    weights: Array
    moments: Array
    coefficients: Array  # with the log of the weight in the constant
    own: Array


@distance(name="ala", version=1, symmetric=True)
class AsymptoticLikelihood:
    """Like `monte_carlo` without sampling: each component is scored under the other's best one."""

    heavy_tailed = True

    def prepare(self, values: list[Gmm]) -> _Expectations:
        places, weights, means, covariances = _stack(values)
        moments, coefficients = (
            quadratic.moments(means, covariances),
            quadratic.coefficients(means, covariances),
        )
        coefficients[:, -1] += np.log(np.maximum(weights, 1e-300))
        own = [weights[at] @ (coefficients[at] @ moments[at].T).max(axis=0) for at in places]
        return _Expectations(places, weights, moments, coefficients, np.array(own))

    def compare(self, a: _Expectations, b: _Expectations) -> Array:
        if a.moments.shape[1] != b.moments.shape[1]:
            raise ValueError("the models have different numbers of dimensions")
        forward = _losses(a, b)
        return np.asarray(np.maximum(forward.T + (forward if b is a else _losses(b, a)), 0))


def _losses(sources: _Expectations, targets: _Expectations) -> Array:
    """How much less likely each source is under a target than under itself, with a row for each target."""
    best = np.array([(targets.coefficients[at] @ sources.moments.T).max(axis=0) for at in targets.places])
    starts = [at.start for at in sources.places]
    return np.asarray(sources.own - np.add.reduceat(best * sources.weights, starts, axis=1))
