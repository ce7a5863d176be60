"""How far scores can be trusted. Queries by one artist are alike, so whole groups are resampled.

Scores have a row for each measure and a column for each query. `groups` numbers the queries' groups.
The random draws are fixed, so the same scores always give the same answer.
"""

from collections.abc import Iterator

import numpy as np

from mcm.values import Array

LEVEL = 0.05
_DRAWS, _AT_ONCE = 4000, 250
_LEADERS = 16  # of each draw


def intervals(scores: Array, groups: Array) -> tuple[Array, Array]:
    """The 95% percentile bootstrap interval of each mean, widened as Student's t is for few groups."""
    from scipy.special import ndtr, stdtrit

    sums, sizes = _by_group(scores, groups), _by_group(np.ones((1, len(groups))), groups)
    if (count := len(sums)) < 2:
        return np.full(len(scores), np.nan), np.full(len(scores), np.nan)
    means = np.vstack([picks @ sums / (picks @ sizes) for picks in _resamples(count)])
    tail = ndtr(stdtrit(count - 1, LEVEL / 2) * np.sqrt(count / (count - 1)))
    low, high = np.quantile(means, [tail, 1 - tail], axis=0)
    return low, high


def worse_than_best(scores: Array, groups: Array) -> Array:
    """For each measure, the p-value of "no other is better".

    A paired test that flips the sign of each group's differences. Its statistic is the largest lead of
    any rival, which allows for the best having been picked from many. It is doubled to be two-sided.
    """
    sums = _by_group(scores - scores.mean(axis=0), groups)
    flipped, chances = _flipped(sums).astype(np.float32), []
    totals, by_measure = sums.sum(axis=0), flipped.T.copy()
    leaders = np.argsort(-flipped, axis=1)[:, :_LEADERS].T.copy()
    tops = np.take_along_axis(by_measure, leaders, axis=0)
    for own, drawn in enumerate(by_measure):
        spreads = np.linalg.norm(sums - sums[:, [own]], axis=0)
        # In standard errors, less a little for rounding.
        lead = ((totals - totals[own]) / np.where(spreads > 1e-9, spreads, np.inf)).max() - 1e-4
        hurdles = np.where(spreads > 1e-9, lead * spreads, np.inf).astype(np.float32)
        # Most draws are settled by their leaders alone: one clears its hurdle, or nobody after them could.
        reached = (tops - hurdles.take(leaders)).max(axis=0) >= drawn
        unsettled = np.flatnonzero(~reached & (tops[-1] - hurdles.min() >= drawn))
        for start in range(0, len(unsettled) if lead > 0 else 0, _AT_ONCE):
            draws = unsettled[start : start + _AT_ONCE]
            margins = flipped[draws]
            margins -= hurdles
            reached[draws] = margins.max(axis=1) >= drawn[draws]
        chances.append(min(1, 2 * reached.mean()) if lead > 0 else 1)
    return np.array(chances, float)


def differences(scores: Array, groups: Array) -> Array:
    """For each two measures, the p-value of "they are equally good", corrected for testing every pair.

    The same test, two-sided, with each pair held against the largest lead among all pairs.
    """
    observed, largest = [], np.zeros(_DRAWS + 1)
    for leads in map(np.abs, _leads(scores, groups)):
        observed.append(leads[0].copy())
        largest = np.maximum(largest, leads.max(axis=1))
    return np.asarray(1 - np.sort(largest).searchsorted(np.array(observed) - 1e-9) / len(largest))


def _leads(scores: Array, groups: Array) -> Iterator[Array]:
    """For each measure, every one's lead over it in standard errors: as observed, then for random signs."""
    sums = _by_group(scores, groups)
    flipped = _flipped(sums)
    for own in range(len(scores)):
        spreads = np.linalg.norm(sums - sums[:, [own]], axis=0)
        yield (flipped - flipped[:, [own]]) / np.where(spreads > 1e-9, spreads, np.inf)


def _flipped(sums: Array) -> Array:
    """Each measure's total: as observed, then for random signs."""
    return np.vstack([sums.sum(axis=0), *(signs @ sums for signs in _signs(len(sums)))])


def _by_group(scores: Array, groups: Array) -> Array:
    """Sums, with a row for each group."""
    places = np.unique(groups, return_inverse=True)[1]
    return np.column_stack([np.bincount(places, row) for row in scores])


def _resamples(count: int) -> Iterator[Array]:
    """How often each group is drawn."""
    rng = np.random.default_rng(0)
    for _ in range(_DRAWS // _AT_ONCE):
        drawn = rng.integers(count, size=(_AT_ONCE, count)) + count * np.arange(_AT_ONCE)[:, None]
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)


def _signs(count: int) -> Iterator[Array]:
    rng = np.random.default_rng(0)
    return (rng.choice([-1.0, 1.0], (_AT_ONCE, count)) for _ in range(_DRAWS // _AT_ONCE))
