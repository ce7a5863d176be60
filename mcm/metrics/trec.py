"""Retrieval metrics under trec_eval's names.

A query is never its own hit, and every query has at least one relevant song. Ranks start at 1, and a
relevant song that was not retrieved has an infinite one.
"""

import functools

import numpy as np

from mcm.values import Array

CUTOFFS = (5, 10, 15, 20, 30, 100, 200, 500, 1000)
RECALL_LEVELS = {f"iprec_at_recall_{tenths / 10:.2f}": tenths for tenths in range(11)}
AVERAGED = ("Rprec", "map", "recip_rank", "ndcg", *(f"P_{cutoff}" for cutoff in CUTOFFS), *RECALL_LEVELS)
SUMMED = ("num_ret", "num_rel", "num_rel_ret")


class Hits:
    """The relevant songs by query and then by rank, with their gains if those differ."""

    def __init__(self, queries: Array, ranks: Array, gains: Array | None = None) -> None:
        self._starts = np.flatnonzero(np.diff(queries, prepend=-1))
        self.queries, self._relevant = queries[self._starts], np.diff(self._starts, append=len(queries))
        self._ranks = ranks.astype(float, copy=False)
        self._found = np.arange(1, len(ranks) + 1) - np.repeat(self._starts, self._relevant)
        self._gains = np.ones(len(ranks)) if gains is None else gains.astype(float)
        in_order = self._gains if gains is None else self._gains[np.lexsort((-gains, queries))]
        self._ideal = self._total(in_order / np.log2(self._found + 1))

    def scores(self, retrieved: Array) -> dict[str, Array]:
        """Each metric for each query, given the lengths of their lists."""
        ranks, relevant, precisions = self._ranks, self._relevant, self._found / self._ranks
        return {
            "Rprec": self._total(ranks <= np.repeat(relevant, relevant)) / relevant,
            "map": self._total(precisions) / relevant,
            "recip_rank": 1 / ranks[self._starts],
            "ndcg": self._total(self._gains / np.log2(ranks + 1)) / self._ideal,
            **{f"P_{cutoff}": self._total(ranks <= cutoff) / cutoff for cutoff in CUTOFFS},
            **self._interpolated(precisions),
            "num_ret": retrieved.astype(float),
            "num_rel": relevant.astype(float),
            "num_rel_ret": self._total(ranks < np.inf),
        }

    def chance(self, candidates: Array) -> dict[str, Array]:
        """The expected scores of a random order of so many songs, where there is a closed form."""
        relevant, (harmonic, discounts) = (
            self._relevant,
            _running_sums(1 << int(candidates.max()).bit_length()),
        )
        own, share = harmonic[candidates], relevant / candidates
        return {
            "Rprec": share,
            "map": ((relevant - 1) / np.maximum(candidates - 1, 1) * (candidates - own) + own) / candidates,
            "recip_rank": relevant / (candidates - relevant + 1) * (own - harmonic[relevant - 1]),
            "ndcg": self._total(self._gains) / candidates * discounts[candidates] / self._ideal,
            **{f"P_{cutoff}": share * np.minimum(candidates, cutoff) / cutoff for cutoff in CUTOFFS},
        }

    def _total(self, values: Array) -> Array:
        return np.asarray(np.add.reduceat(values, self._starts, dtype=float))

    def _interpolated(self, precisions: Array) -> dict[str, Array]:
        """The best precision from the hit that reaches each level of recall, rounded up, to the last."""
        tenths = np.array(list(RECALL_LEVELS.values()))
        firsts = self._starts[:, None] + np.maximum(1, -(-tenths * self._relevant[:, None] // 10)) - 1
        stretches = np.maximum.reduceat(precisions, firsts.ravel()).reshape(firsts.shape)
        return dict(
            zip(RECALL_LEVELS, np.maximum.accumulate(stretches[:, ::-1], axis=1).T[::-1], strict=True)
        )


@functools.lru_cache(maxsize=4)
def _running_sums(count: int) -> list[Array]:
    """Of 1 / rank and of 1 / log₂(rank + 1), from no rank on."""
    places = np.arange(1, count + 1)
    return [np.append(0, np.cumsum(1 / each)) for each in (places, np.log2(places + 1))]


def overall(scores: dict[str, Array]) -> dict[str, float]:
    """Counts are summed over the queries, and the rest averaged."""
    return {name: float(values.sum() if name in SUMMED else values.mean()) for name, values in scores.items()}
