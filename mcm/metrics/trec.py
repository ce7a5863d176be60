"""Retrieval metrics under trec_eval's names.

A query is never its own hit, and every query has at least one relevant song. Ranks start at 1.
"""

import numpy as np

from mcm.values import Array

CUTOFFS = (5, 10, 15, 20, 30, 100, 200, 500, 1000)
AVERAGED = ("Rprec", "map", "recip_rank", *(f"P_{cutoff}" for cutoff in CUTOFFS))
_SUMMED = ("num_ret", "num_rel", "num_rel_ret")


def per_query(ranks: list[Array], retrieved: Array) -> dict[str, Array]:
    """Each metric for each query, from the ascending ranks of its relevant songs and its list's length."""
    relevant = np.array([len(own) for own in ranks])
    starts = np.cumsum(relevant) - relevant
    flat = np.concatenate(ranks)
    found = np.arange(1, len(flat) + 1) - np.repeat(starts, relevant)

    def total(values: Array) -> Array:
        return np.asarray(np.add.reduceat(values, starts, dtype=float))

    return {
        "Rprec": total(flat <= np.repeat(relevant, relevant)) / relevant,
        "map": total(found / flat) / relevant,
        "recip_rank": 1 / flat[starts],
        **{f"P_{cutoff}": total(flat <= cutoff) / cutoff for cutoff in CUTOFFS},
        "num_ret": retrieved.astype(float),
        "num_rel": relevant.astype(float),
        "num_rel_ret": relevant.astype(float),
    }


def overall(scores: dict[str, Array]) -> dict[str, float]:
    """Counts are summed over the queries, and the rest averaged."""
    return {
        name: float(values.sum() if name in _SUMMED else values.mean()) for name, values in scores.items()
    }
