"""The scores of each query: from bands of distances, and as they are stored."""

import itertools

import numpy as np

from mcm.engine.evaluation.contest import Contest
from mcm.engine.evaluation.truth import Truth
from mcm.engine.matrices.base import Distances
from mcm.metrics import agreement, ranking, trec
from mcm.values import Array, from_blob, to_blob

AGREEMENT = "agreement"
Numbers = tuple[Array, dict[str, Array], dict[str, Array]]  # places of queries, their scores, and chance


def score_batch(
    contests: list[Contest], measure: Distances, truth: Truth, queries: Array
) -> list[Numbers | None]:
    first, *narrower = contests
    bands = first.band(queries, measure), first.band(queries, truth.distances)
    return [
        _score_band(first, queries, truth, *bands),
        *(
            _score_band(each, queries, truth, *(each.filtered(queries, band) for band in bands))
            for each in narrower
        ),
    ]


def _score_band(contest: Contest, queries: Array, truth: Truth, band: Array, judged: Array) -> Numbers | None:
    """The queries that can be scored, their scores, and those of chance."""
    reference = agreement.Reference(judged) if truth.is_graded else None
    scores: dict[str, Array] = {}
    chance: dict[str, Array] = {}
    if truth.is_relevance and (relevant := judged < 1).any():
        rows, columns, places = ranking.ranks(band, relevant, contest.salts[queries], contest.salts)
        hits = trec.Hits(rows, places, 1 - judged[rows, columns] if truth.is_graded else None)
        rows, retrieved = hits.queries, np.array([np.count_nonzero(row) for row in band < np.inf])
        scores, chance = hits.scores(retrieved[rows]), hits.chance(contest.candidates[queries[rows]])
    elif truth.is_relevance or not (reference and len(rows := np.flatnonzero(reference.has_hits))):
        return None
    if reference:
        scores[AGREEMENT] = reference.score(contest.nearest(queries, band, agreement.DEPTH))[rows]
        chance[AGREEMENT] = reference.chance(contest.candidates[queries])[rows]
    return queries[rows], scores, chance


def pack(queries: Array, *groups: dict[str, Array]) -> bytes:
    """Metrics of one type as one array, as hundreds of small ones are slow to read."""

    def by_type(group: dict[str, Array]) -> list[object]:
        runs = (list(run) for _, run in itertools.groupby(group, lambda name: group[name].dtype))
        return [[names, np.array([group[name] for name in names])] for names in runs]

    return to_blob([queries, *map(by_type, groups)])


def unpack(packed: bytes) -> Numbers:
    queries, *groups = from_blob(packed)
    per_query, chance = (
        {name: row for names, rows in runs for name, row in zip(names, rows, strict=True)} for runs in groups
    )
    return queries, per_query, chance


def joined(parts: list[Numbers]) -> Numbers:
    per_query, chance = (
        {name: np.concatenate([part[side][name] for part in parts]) for name in parts[0][side]}
        for side in (1, 2)
    )
    return np.concatenate([part[0] for part in parts]), per_query, chance
