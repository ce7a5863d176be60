"""Who is asked, and who may be the answer: a scope applied to some Similarities."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from mcm.engine.collection.selection import Selection
from mcm.engine.evaluation.scope import Scope, Subset
from mcm.engine.evaluation.truth import Truth
from mcm.engine.matrices.base import Distances, Songs, band_height
from mcm.engine.matrices.imported import Imported
from mcm.engine.matrices.labelled import Groups
from mcm.engine.pool import on_threads
from mcm.labels import artists, labels
from mcm.metrics import ranking
from mcm.store import snapshots
from mcm.store.base import Transaction
from mcm.store.evaluations import Ground
from mcm.store.snapshots import Member
from mcm.values import Array

T = TypeVar("T")


class Contest(Songs):
    """Its songs are the columns of every band, and `queries` are positions among them.

    `left_out` counts, by reason, the songs that every measure covers and that are not queries.
    """

    def __init__(
        self, transaction: Transaction, measures: Sequence[Distances], truth: Truth | None, scope: Scope
    ) -> None:
        self.scope = scope = replace(
            scope,
            exclude=(truth.usual_filter if truth else ()) if scope.exclude is None else scope.exclude,
            unlabelled=(not truth or truth.distances.is_open)
            if scope.unlabelled is None
            else scope.unlabelled,
        )
        self.grounds: list[Ground] = []
        sources: set[str] = set(scope.exclude or ())

        def chosen(subset: Subset) -> set[int]:
            if subset.ids is not None:
                return set(subset.ids)
            selection = Selection(transaction, subset.query)
            ids = set(selection.ids())
            sources.update(selection.sources)
            self.grounds += selection.grounds
            return ids

        self.within = None if scope.within is None else chosen(scope.within)
        limits = [] if self.within is None else [self.within]
        self.common = set.intersection(*(set(each.ids.tolist()) for each in measures), *limits)
        members = [member for member in measures[0].members if member.id in self.common]
        if truth and truth.distances.is_open and all(isinstance(each, Imported) for each in measures):
            # As in trec_eval: a relevant song that a run never mentions was missed.
            members = sorted({each.id: each for each in [*truth.distances.members, *members]}.values())
        labelled = set(truth.distances.ids.tolist()) if truth else self.common

        def within(subset: Subset | None) -> set[int]:
            return ({member.id for member in members} if subset is None else chosen(subset)).intersection(
                *limits
            )

        asked = within(scope.queries) & self.common
        ranked = set.intersection(asked & labelled, *(set(each.queries.tolist()) for each in measures))
        candidates = within(scope.candidates) if scope.unlabelled else within(scope.candidates) & labelled
        super().__init__([member for member in members if member.id in ranked or member.id in candidates])
        self.queries = np.flatnonzero(np.isin(self.ids, list(ranked)))
        self.left_out = {
            "not asked for": len(self.common) - len(asked),
            "unlabelled": len(asked - labelled),
            "without neighbours": len(asked & labelled) - len(ranked),
        }
        self.snapshots = {source: snapshots.take(transaction, source) for source in sorted(sources)}
        self._others = np.flatnonzero(~np.isin(self.ids, list(candidates)))
        self._hide()

    def _hide(self) -> None:
        """Work out what each query's list leaves out, how long it can be, and how many pairs that hides."""
        filters = {f"of the same {column}": self._groups(column) for column in self.scope.exclude or ()}
        if not self.scope.duplicates and len(np.unique(self.recordings)) < len(self.ids):
            filters = {"of duplicates": Groups([[each] for each in self.recordings.tolist()]), **filters}
        self._filters, self.hidden_pairs = list(filters.values()), dict.fromkeys(filters, 0)
        self.candidates = np.full(len(self.ids), len(self.ids) - len(self._others) - 1)
        self.candidates[self._others] += 1
        is_candidate = np.ones(len(self.ids), bool)
        is_candidate[self._others] = False
        for query in self.queries.tolist() if filters else ():
            shown = is_candidate[query]
            is_candidate[query], gone = False, []
            for reason, groups in filters.items():
                gone.append(newly := (own := groups.of(query))[is_candidate[own]])
                is_candidate[newly] = False
                self.hidden_pairs[reason] += len(newly)
            is_candidate[all_gone := np.concatenate(gone)], is_candidate[query] = True, shown
            self.candidates[query] -= len(all_gone)

    def _groups(self, column: str) -> Groups:
        texts = {member.id: member.input for member in self.snapshots[column].members}
        return Groups([labels(column, texts[member.id]) for member in self.members])

    def batches(self, sharing: int = 2) -> list[Array]:
        """The queries in groups, whose bands fit in memory that so many share."""
        height = band_height(len(self.ids) * sharing)
        return [self.queries[start : start + height] for start in range(0, len(self.queries), height)]

    def each_batch(self, work: Callable[[Array], T], *read: Distances, sharing: int = 2) -> Iterator[T]:
        """Work that `read`s these, on all cores if that needs no database."""
        batches = self.batches(sharing)
        is_parallel = len(batches) > 1 and all(each.load_for_threads() for each in read)
        return on_threads(work, batches) if is_parallel else map(work, batches)

    def band(self, queries: Array, distances: Distances) -> Array:
        """Their distances, which are infinite to every song that is not theirs to find."""
        covered = np.isin(self.ids, distances.ids, kind="table")
        band = distances.between(self.ids[queries], self.ids[covered])
        if not covered.all():
            known, band = band, np.full((len(queries), len(covered)), np.inf, np.float32)
            band[:, covered] = known
        band[:, self._others] = band[np.arange(len(queries)), queries] = np.inf
        return self.filtered(queries, band)

    def filtered(self, queries: Array, band: Array) -> Array:
        """Hide, in place, the songs that its filters leave out."""
        for groups in self._filters:
            for row, query in zip(band, queries.tolist(), strict=True):
                row[groups.of(query)] = np.inf
        return band

    def nearest(self, queries: Array, band: Array, count: int) -> Array:
        return ranking.top(band, count, self.salts[queries], self.salts)


def artists_of(transaction: Transaction, queries: Sequence[Member]) -> list[str]:
    """What queries are resampled by: the lead artist, or for a song with none, itself."""
    tagged = snapshots.take(transaction, "artist", ids=[query.id for query in queries])
    named = {member.id: artists(member.input) for member in tagged.members}
    return [(named.get(query.id) or (f"\0{query.key}",))[0] for query in queries]
