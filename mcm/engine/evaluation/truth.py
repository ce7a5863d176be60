"""Any Similarity as a ground truth."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from mcm.engine.lineage import check_has_distances
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.imported import Imported
from mcm.engine.matrices.labelled import Labelled
from mcm.engine.matrices.loading import distances_of
from mcm.engine.status import definition_of, mention_approximate, readable
from mcm.executables import registry
from mcm.labels import Column
from mcm.store.base import Transaction
from mcm.store.evaluations import Ground
from mcm.store.fields import Row
from mcm.store.schema import is_editorial
from mcm.values import Array

_PROBE = 8  # rows that show at once that most matrices are not binary
_STEPS = 1000  # of a gain that has to be a whole number


@dataclass(frozen=True)
class Truth:
    """If it `is_relevance` it gives TREC's metrics, and if it `is_graded`, ranking agreement.

    `source` is the editorial column that it is about, if any.
    """

    row: Row
    distances: Distances
    ground: Ground
    source: str
    is_relevance: bool
    is_graded: bool

    @property
    def usual_filter(self) -> tuple[Column, ...]:
        """An artist's songs share their genre and their time, which makes those trivial to find."""
        if isinstance(self.distances, Imported):
            return ("artist",) if self.source == "artist" else ()
        return (
            ("artist",)
            if is_editorial(self.source) and self.source not in ("artist", "album", "title")
            else ()
        )

    @property
    def is_same_artist(self) -> bool:
        return self.source == "artist" and self.is_relevance and not isinstance(self.distances, Imported)


def truth_of(transaction: Transaction, row: Row, about: Collection[int] | None = None) -> Truth:
    """If it will be asked `about` some songs only, it may leave the others out."""
    check_has_distances(row)
    if (
        row.executable
        and row.executable.strip() == "tag"
        and not row.is_derived
        and Labelled.suits(definition := definition_of(row))
    ):
        labelled = Labelled(transaction, definition, about)
        return Truth(row, labelled, Ground(row.id, definition=row.definition), definition.source, True, False)
    found = readable(transaction, row)
    mention_approximate(found)
    distances = distances_of(transaction, found)
    measure = registry.loaded((row.distance or "").strip())
    kind = measure.function if measure and hasattr(measure.function, "is_relevance") else distances
    is_relevance, is_graded = kind.is_relevance, kind.is_graded  # type: ignore[union-attr]
    if is_graded and _is_binary(distances):
        is_relevance, is_graded = True, False
    source = distances.source if isinstance(distances, Imported) else found.publication.source
    return Truth(row, distances, Ground(row.id, found.result.id), source, is_relevance, is_graded)


def relevance(truth: Truth, query: int, others: list[int]) -> list[bool | None]:
    """Whether each is relevant to the query, and None where the truth does not say."""
    ids, known = truth.distances.ids, dict[int, bool]()
    if truth.is_relevance and query in ids:
        covered = np.intersect1d(others, ids).astype(np.int64)
        (row,) = truth.distances.between(np.array([query]), covered).tolist()
        known = {
            id: distance < 1 for id, distance in zip(covered.tolist(), row, strict=True) if distance < np.inf
        }
    return list(map(known.get, others))


def _is_binary(distances: Distances) -> bool:
    bands = (
        band
        for rows in (distances.queries[:_PROBE], distances.queries)
        for _, band in distances.bands(rows, distances.ids)
    )
    return all(((band == 0) | (band == 1) | (band == np.inf)).all() for band in bands)


def judgements(truth: Truth, gains: Array) -> Array:
    """Gains as the whole numbers of a qrels file: those that were imported, or else thousandths."""
    if not truth.is_graded:
        return np.ones(len(gains), int)
    scaled = gains * (truth.distances.top or 0)
    is_whole = truth.distances.top and truth.distances.top >= 2 and truth.distances.top % 1 == 0
    return np.maximum(1, np.rint(scaled if is_whole else gains * _STEPS)).astype(int)
