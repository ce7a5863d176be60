"""A cheap distance, worked out from each song's stored row whenever it is read."""

import json
from functools import cached_property

import numpy as np

from mcm.engine.matrices.base import Distances, as_slice
from mcm.engine.matrices.measured import Cover
from mcm.errors import Error
from mcm.executables import registry
from mcm.store import blocks
from mcm.store.base import Transaction
from mcm.values import Array

_FEW = 200  # rows, for which looking for copies in each is quicker than sorting the columns


class Recomputed(Distances):
    """`distance` is the name and the arguments of a built-in one, in JSON."""

    def __init__(self, transaction: Transaction, measure: str, distance: str, cover: Cover) -> None:
        super().__init__(cover.members)
        name, arguments = json.loads(distance)
        if not (executable := registry.find(name, "distance")).stored_up_to:
            raise Error(f"the table mcm_results is damaged: {name} is not worked out when it is read")
        self._compare = executable.function(**arguments).compare
        self._transaction, self._measure, self.tokens = transaction, measure, cover.tokens

    def load_for_threads(self) -> bool:
        return bool(len(self._rows))

    def between(self, rows: Array, columns: Array) -> Array:
        own, theirs = self.places(rows), self.places(columns)
        found = self.to(self._rows[own], theirs)
        first, second = self.tokens[own], self.tokens[theirs]
        for row in (
            range(len(first)) if len(first) <= _FEW else np.flatnonzero(np.isin(first, second)).tolist()
        ):
            found[row, second == first[row]] = 0
        return found

    def to(self, rows: Array, places: Array | slice = slice(None)) -> Array:
        """From prepared rows to some of its songs."""
        with np.errstate(over="ignore"):
            return np.asarray(self._compare(rows, self._rows[places]), np.float32)

    @cached_property
    def _rows(self) -> Array:
        distinct, firsts, inverse = np.unique(self.tokens, return_index=True, return_inverse=True)
        rows, filled = np.empty((len(self.tokens), 0)), np.zeros(len(self.tokens), bool)
        for tokens, block in blocks.each(self._transaction, self._measure) if len(distinct) else ():
            at = distinct.searchsorted(tokens).clip(max=len(distinct) - 1)
            if (ours := distinct[at] == tokens).any():
                rows = rows if rows.size else np.empty((len(self.tokens), block.shape[1]), block.dtype)
                rows[firsts[at[ours]]], filled[firsts[at[ours]]] = block[as_slice(np.flatnonzero(ours))], True
        if not filled[firsts].all():
            raise Error("stored vectors are missing: the table mcm_blocks was changed by hand")
        rows[~filled] = rows[firsts[inverse[~filled]]]  # the copies
        return rows
