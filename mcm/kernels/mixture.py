"""Likelihoods under Gaussian mixtures, for fitting and for scoring.

Points lie along the lanes. They are float32, and the terms of a log-density cancel, so each model
takes them relative to its own centre. Logarithms are in base 2 until the end, because 2**x is cheap.
"""

import math
from collections.abc import Sequence

import numpy as np

from mcm.kernels import quadratic
from mcm.kernels.compile import inlined, kernel
from mcm.kernels.lanes import WIDTH, exp2, larger, load, log2, scratch, spread, store, to_lanes
from mcm.values import Array, Gmm, Hmm

LN2 = math.log(2)
_AT_ONCE = 5  # components: their sums and one term fill the sixteen registers of AVX2
_NO_SHARES = np.empty((0, 0), np.float32)


class Points:
    def __init__(self, rows: Array) -> None:
        self.count, self.dimensions = rows.shape
        self.lanes = to_lanes(rows)


class Mixture:
    """A Gmm, or the mixtures of all states of an Hmm."""

    def __init__(self, model: Gmm | Hmm) -> None:
        weights = np.asarray(model.weights, float)
        if not weights.size or weights.min() < 0 or np.shape(model.means)[:-1] != weights.shape:
            raise ValueError("a mixture needs one weight of at least 0 for each of its means")
        self.size = weights.shape[-1]
        self.states = weights.size // self.size
        means, covariances = (
            np.asarray(part, float).reshape(weights.size, *np.shape(part)[weights.ndim :])
            for part in (model.means, model.covariances)
        )
        self.centre = (weights.ravel() @ means / self.states).astype(np.float32)
        self.pairs = quadratic.pairs(len(self.centre), covariances.ndim == 3)
        rows = quadratic.coefficients(means - self.centre, covariances)
        rows[:, -1] += np.log(np.maximum(weights.ravel(), 1e-300))
        self.coefficients = to_lanes(rows / LN2, _AT_ONCE)

    def log2_likelihoods(self, points: Points, shares: Array = _NO_SHARES) -> Array:
        """Of each point under each state, with the points filled up to whole lanes."""
        _check_dimensions(points, self.centre)
        found = np.empty((self.states, len(points.lanes) * WIDTH), np.float32)
        _evaluate(points.lanes, self.centre, self.pairs, self.coefficients, self.size, found, shares)
        return found

    def expect(self, points: Points) -> tuple[Array, Array]:
        """Log-likelihoods of shape (states, points), and each component's share of them within its state."""
        shares = np.empty((self.states * self.size, len(points.lanes) * WIDTH), np.float32)
        return self.log2_likelihoods(points, shares)[:, : points.count] * LN2, shares[:, : points.count]


class Mixtures:
    """Several Gmms, to score the same points under all of them."""

    def __init__(self, mixtures: Sequence[Mixture]) -> None:
        self._pairs = mixtures[0].pairs
        self._centres = np.array([each.centre for each in mixtures])
        self._coefficients = np.concatenate([each.coefficients for each in mixtures])
        self._sizes = np.array([each.size for each in mixtures])

    def score(self, points: Points) -> Array:
        """The mean log-likelihood under each."""
        _check_dimensions(points, self._centres[0])
        totals = _totals(
            points.lanes, points.count, self._centres, self._pairs, self._coefficients, self._sizes
        )
        return np.asarray(totals * (LN2 / points.count))


def _check_dimensions(points: Points, centre: Array) -> None:
    if points.dimensions != len(centre):
        raise ValueError("the models have different numbers of dimensions")


@kernel
def _totals(points: Array, count: int, centres: Array, pairs: Array, stacked: Array, sizes: Array) -> Array:
    totals = np.zeros(len(sizes))
    found, no_shares = np.empty((1, len(points) * WIDTH), np.float32), np.empty((0, 0), np.float32)
    first = 0
    for model, size in enumerate(sizes):
        last = first + (size + _AT_ONCE - 1) // _AT_ONCE
        _evaluate(points, centres[model], pairs, stacked[first:last], size, found, no_shares)
        total = 0.0
        for point in range(count):
            total += found[0, point]
        totals[model], first = total, last
    return totals


@kernel
def _evaluate(
    points: Array, centre: Array, pairs: Array, coefficients: Array, size: int, found: Array, shares: Array
) -> None:
    products = pairs.shape[1]
    terms, densities = scratch(products + len(centre)), scratch(len(coefficients) * _AT_ONCE)
    for group in range(len(points)):
        for axis in range(len(centre)):
            store(terms, (products + axis, 0), load(points, (group, axis, 0)) - spread(centre[axis]))
        for term in range(products):
            first, second = products + pairs[0, term], products + pairs[1, term]
            store(terms, (term, 0), load(terms, (first, 0)) * load(terms, (second, 0)))
        _multiply(coefficients, terms, densities)
        for state in range(len(found)):
            rows = range(state * size, (state + 1) * size)
            peak, total = load(densities, (rows.start, 0)), spread(0)
            for row in rows:
                peak = larger(peak, load(densities, (row, 0)))
            for row in rows:
                share = exp2(load(densities, (row, 0)) - peak)
                store(densities, (row, 0), share)
                total += share
            store(found, (state, group * WIDTH), peak + log2(total))
            if len(shares):
                scale = spread(1) / total
                for row in rows:
                    store(shares, (row, group * WIDTH), load(densities, (row, 0)) * scale)


@inlined
def _multiply(weights: Array, terms: Array, densities: Array) -> None:
    last = len(terms)  # the constant
    for at in range(len(weights)):
        a, b, c = spread(weights[at, last, 0]), spread(weights[at, last, 1]), spread(weights[at, last, 2])
        d, e = spread(weights[at, last, 3]), spread(weights[at, last, 4])
        for term in range(last):
            x = load(terms, (term, 0))
            a += x * spread(weights[at, term, 0])
            b += x * spread(weights[at, term, 1])
            c += x * spread(weights[at, term, 2])
            d += x * spread(weights[at, term, 3])
            e += x * spread(weights[at, term, 4])
        store(densities, (at * _AT_ONCE, 0), a)
        store(densities, (at * _AT_ONCE + 1, 0), b)
        store(densities, (at * _AT_ONCE + 2, 0), c)
        store(densities, (at * _AT_ONCE + 3, 0), d)
        store(densities, (at * _AT_ONCE + 4, 0), e)
