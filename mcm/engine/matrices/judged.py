"""The answers of a listening test as distances, from each seed to its candidates."""

from collections.abc import Collection
from statistics import fmean
from typing import Any

import numpy as np

from mcm.engine.matrices.imported import Imported, pack
from mcm.errors import Invalid
from mcm.store import listening
from mcm.store.base import Transaction
from mcm.store.schema import SONGS
from mcm.values import from_blob

BEST = 5  # rating
_RELEVANT = 2.5  # a mean above this is at a distance under 1


class Judged(Imported):
    """Nothing is stored for it: a new answer makes its row stale, so those that are here are its own."""

    def __init__(
        self, transaction: Transaction, test: str, min_answers: int, without: Collection[int]
    ) -> None:
        if not (found := listening.tests(transaction, name=test)):
            raise Invalid(f"there is no listening test {test[:80]!r}; see `mcm listening list`")
        ratings: dict[tuple[int, int], list[int]] = {}
        for answer in listening.answers(transaction, test_id=found[0].id):
            if answer.listener not in without:
                ratings.setdefault((answer.seed, answer.candidate), []).append(answer.rating)
        means = {pair: fmean(own) for pair, own in sorted(ratings.items()) if len(own) >= min_answers}
        nodes, places = np.unique(np.array(list(means), np.int64), return_inverse=True)
        rows, columns = places.reshape(-1, 2).T
        distances = (BEST - np.array(list(means.values()))) / (BEST - _RELEVANT)
        facts = {"relevance": True, "open": True, "graded": True, "top": None, "otherwise": None}
        data, self._parts = pack(nodes.tolist(), rows, columns, distances, source=SONGS, **facts)
        super().__init__(transaction, data)

    def _load(self, part: str) -> Any:
        return from_blob(self._parts[part])
