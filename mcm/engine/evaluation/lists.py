"""What the lists of neighbours show besides scores: hubs, classes, agreement, and the lists themselves."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mcm.engine.evaluation.contest import Contest
from mcm.engine.evaluation.scope import Scope
from mcm.engine.evaluation.scoring import Panel, Scores
from mcm.engine.evaluation.truth import Truth, judgements, relevance
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.labelled import Labelled
from mcm.errors import Invalid, NotFound, Stale
from mcm.formats import trec
from mcm.formats.files import replacing
from mcm.formats.pairs import Ranking
from mcm.metrics import agreement
from mcm.song import Song
from mcm.store import songs
from mcm.store.base import Transaction
from mcm.store.snapshots import Member
from mcm.values import Array


class Occurrences(NamedTuple):
    """How often each song is among another's nearest, and how often wrongly by the truth."""

    ids: Array
    counts: Array
    false: Array | None


def occurrences(transaction: Transaction, measure: Distances, truth: Truth | None, k: int) -> Occurrences:
    contest = Contest(transaction, [measure], None, Scope())
    if not len(contest.queries):
        raise Invalid("it covers no songs")
    truth = truth if truth and truth.is_relevance and len(truth.distances.ids) else None
    labelled = np.isin(contest.ids, truth.distances.ids if truth else [])

    def found_by(queries: Array) -> tuple[Array, Array]:
        """Their nearest, and of those the false ones."""
        nearest = contest.nearest(queries, contest.band(queries, measure), k)
        if not (truth and (judged := labelled[queries]).any()):
            return nearest[nearest >= 0], nearest[:0, 0]
        own = nearest[judged]
        misses = np.take_along_axis(contest.band(queries[judged], truth.distances), own, axis=1) >= 1
        return nearest[nearest >= 0], own[misses & (own >= 0) & (labelled[own] | truth.distances.is_open)]

    found = contest.each_batch(found_by, measure, truth.distances if truth else measure)
    counts, false = (
        np.bincount(np.concatenate(each), minlength=len(contest.ids)) for each in zip(*found, strict=True)
    )
    return Occurrences(contest.ids, counts, false if truth else None)


def relevant_to(judged: Array) -> Iterator[tuple[int, Array]]:
    """The rows of a truth's band that have relevant songs, with the positions of those."""
    return ((row, found) for row, own in enumerate(judged < 1) if len(found := own.nonzero()[0]))


class Vote(NamedTuple):
    """With several labels, `actual` is the predicted one if the song has it."""

    query: Member
    actual: object
    predicted: object


def votes(panel: Panel, scope: Scope, k: int) -> tuple[str, list[Vote]]:
    """The scope in words, and each query's commonest label among its k nearest. A tie goes to the nearer."""
    truth, contest = panel.truth.distances, panel.contest(scope)
    if not isinstance(truth, Labelled):
        raise Invalid(
            f"{panel.truth.row.name} has no classes; use an editorial Field with the distance 'equal'"
        )
    classes = [sorted(truth.classes.get(id, ()), key=str) for id in contest.ids.tolist()]

    def vote(query: int, nearest: Array) -> Vote:
        tally = Counter(label for other in nearest if other >= 0 for label in classes[other])
        predicted = max(tally, key=tally.__getitem__, default=None)
        return Vote(
            contest.members[query], predicted if predicted in classes[query] else classes[query][0], predicted
        )

    def votes_of(queries: Array) -> list[Vote]:
        nearest = contest.nearest(queries, contest.band(queries, panel.measure), k)
        has_match = (contest.band(queries, truth) < 1).any(axis=1)
        return list(map(vote, queries[has_match], nearest[has_match]))

    if not (found := list(itertools.chain(*contest.each_batch(votes_of, panel.measure, truth)))):
        raise Invalid(f"nothing to classify: no song has another of its {panel.truth.row.name} in this scope")
    return contest.scope.in_words(False, ""), found


def agreements(
    transaction: Transaction, measures: Sequence[Distances], scope: Scope
) -> tuple[list[Member], Array]:
    """The queries, and for each reference and each candidate, their agreement on each query."""
    contest = Contest(transaction, measures, None, scope)

    def agreement_on(queries: Array) -> tuple[Array, Array]:
        bands = [contest.band(queries, each) for each in measures]
        ranked = [contest.nearest(queries, band, agreement.DEPTH) for band in bands]
        references = list(map(agreement.Reference, bands))
        shared = np.all([each.has_hits for each in references], axis=0)
        scores = [[reference.score(each)[shared] for each in ranked] for reference in references]
        return queries[shared], np.array(scores, np.float32)

    parts = list(contest.each_batch(agreement_on, *measures, sharing=len(measures)))
    if not (asked := [contest.members[query] for queries, _ in parts for query in queries.tolist()]):
        raise Invalid("they have no two songs in common")
    return asked, np.concatenate([scores for _, scores in parts], axis=2)


class Hit(NamedTuple):
    """A song in a query's list. `relevant` is None where the truth does not say."""

    rank: int
    song: Song
    distance: float
    relevant: bool | None


def _behind(transaction: Transaction, scores: Scores) -> tuple[Panel, Contest]:
    """What these scores came from."""
    panel, scope = Panel.of(transaction, scores.request)
    (now,) = panel.score(scope, 1)
    if (now.overall, now.queries) != (scores.overall, scores.queries):
        raise Stale(f"{scores.similarity} or {scores.truth} has changed since; evaluate it again")
    return panel, panel.contest(scope)


def hits(transaction: Transaction, scores: Scores, query: Song, k: int) -> list[Hit]:
    """The first k of the very list that was scored, and then the first k relevant songs after those."""
    if query.id not in {each.id for each in scores.queries}:
        raise NotFound(f"{query.key} is no query of this evaluation")
    panel, contest = _behind(transaction, scores)
    place = contest.ids.searchsorted([query.id])
    band = contest.band(place, panel.measure)
    (order,) = contest.nearest(place, band, len(contest.ids))
    order, (judged,) = order[order >= 0], contest.band(place, panel.truth.distances)
    missed = k + np.flatnonzero(judged[order[k:]] < 1)[: k * panel.truth.is_relevance]
    ranks = [*range(min(k, len(order))), *missed.tolist()]
    ids = contest.ids[order[ranks]].tolist()
    by_id = {song.id: song for song in songs.songs_with(transaction, "id", ids)}
    return [
        Hit(rank + 1, by_id[id], float(band[0, order[rank]]), relevant)
        for rank, id, relevant in zip(ranks, ids, relevance(panel.truth, query.id, ids), strict=True)
    ]


def write_trec(transaction: Transaction, scores: Scores, run: Path | None, qrels: Path | None) -> None:
    """Exactly the lists and the judgements that these scores came from."""
    panel, contest = _behind(transaction, scores)
    truth = panel.truth
    if not truth.is_relevance:
        raise Invalid(f"{scores.truth} does not say which songs are relevant, so trec_eval cannot use it")
    names = [member.key for member in contest.members]

    def rankings() -> Iterator[Ranking]:
        scored = {query.id for query in scores.queries}
        for queries in contest.batches(4):
            nearest = contest.nearest(queries, contest.band(queries, panel.measure), len(names))
            for query, own in zip(queries.tolist(), nearest, strict=True):
                if contest.members[query].id in scored:
                    yield Ranking(query, own[own >= 0], own)

    def judged() -> Iterator[Ranking]:
        for queries in contest.batches():
            for row, relevant in relevant_to(band := contest.band(queries, truth.distances)):
                yield Ranking(queries[row], relevant, judgements(truth, 1 - band[row, relevant]))

    with contextlib.ExitStack() as files:
        if run:
            trec.write_run(files.enter_context(replacing(run)), scores.similarity, names, rankings())
        if qrels:
            trec.write_qrels(files.enter_context(replacing(qrels)), names, judged())
