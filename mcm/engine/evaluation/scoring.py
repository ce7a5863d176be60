"""Score Similarities against a ground truth, and keep stored scores current."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

import mcm
from mcm.engine.evaluation.contest import Contest
from mcm.engine.evaluation.numbers import Numbers, joined, pack, score_batch, unpack
from mcm.engine.evaluation.scope import Scope
from mcm.engine.evaluation.truth import Truth, truth_of
from mcm.engine.lineage import check_has_distances
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.labelled import Labelled
from mcm.engine.matrices.loading import distances_of
from mcm.engine.status import Assessor, Readable
from mcm.errors import Error, Invalid, ReadOnly, counted, listed
from mcm.hashing import digest
from mcm.metrics import trec
from mcm.store import evaluations, fields, results, snapshots, songs
from mcm.store.base import Store, Transaction
from mcm.store.evaluations import Ground, Request
from mcm.store.fields import Row
from mcm.store.snapshots import Member, Snapshot
from mcm.values import Array


@dataclass
class Scores:
    """`left_out` counts songs by the reason why they are no query, and `hidden` the pairs left out of lists.

    `twin` is a same-artist score again, without each query's album.
    """

    similarity: str
    truth: str
    scope: str
    queries: list[Member]
    per_query: dict[str, Array]
    chance: dict[str, Array]
    left_out: dict[str, int]
    hidden: dict[str, int]
    request: Request
    grounds: list[Ground]
    snapshots: list[Snapshot]
    approximate: str | None
    unsaved: tuple[str, bytes] | None  # its stamp and its packed numbers
    twin: "Scores | None" = None

    @cached_property
    def overall(self) -> dict[str, float]:
        return trec.overall(self.per_query)


class NothingToScore(Invalid):
    pass


def evaluate(store: Store, rows: Sequence[Row], truth: Row, scope: Scope, *, twins: bool) -> list[Scores]:
    """Score each on the songs that they all cover, and store the scores unless the database is read-only."""
    with store.read() as transaction:
        panel = Panel(transaction, rows, truth)
        is_twinned = panel.truth.is_same_artist and "album" not in (scope.exclude or ())
        twin = replace(scope, exclude=(*(scope.exclude or ()), "album"))
        filtered = twin if twins and is_twinned and songs.has_albums(transaction) else None
        scored = panel.score(scope, len(rows), filtered)
        with contextlib.suppress(NothingToScore):
            for each, other in zip(
                scored, panel.score(filtered, len(rows)) if filtered else (), strict=False
            ):
                each.twin = other
    _save(store, [*scored, *(each.twin for each in scored if each.twin)])
    return scored


def check_scorable(transaction: Transaction, truth: Truth, scope: Scope) -> list[Member]:
    """The songs that could be queries. Raises if no measure could be scored, before any is computed."""
    contest, limit = (
        Contest(transaction, [truth.distances], truth, scope),
        1 if truth.is_relevance else np.inf,
    )
    if not any((contest.band(queries, truth.distances) < limit).any() for queries in contest.batches()):
        raise NothingToScore(_why_nothing(contest, truth.row.name, truth))
    return [contest.members[query] for query in contest.queries.tolist()]


def update_evaluations(store: Store, computed: set[int]) -> None:
    """Redo the stored evaluations that involve these rows and are out of date."""
    with store.read() as transaction:
        requests = evaluations.outdated(transaction, computed)
    for request in requests:
        # One that cannot be redone now stays hidden, and is tried again by the next compute.
        with contextlib.suppress(Error, msgspec.DecodeError):
            with store.read() as transaction:
                panel, scope = Panel.of(transaction, request)
                redone = panel.score(scope, 1)
            _save(store, redone, instead_of=request)


def _save(store: Store, scored: list[Scores], instead_of: Request | None = None) -> None:
    if not (scored := [each for each in scored if each.unsaved]):
        return
    with contextlib.suppress(ReadOnly), store.write() as transaction:
        if instead_of:
            evaluations.remove(transaction, instead_of)
        taken = {id(snapshot): snapshot for each in scored for snapshot in each.snapshots}
        saved = {
            key: Ground(snapshot_id=snapshots.save(transaction, snapshot)) for key, snapshot in taken.items()
        }
        for each in scored:
            grounds = [*each.grounds, *(saved[id(snapshot)] for snapshot in each.snapshots)]
            ids = np.array([query.id for query in each.queries])
            evaluations.save(
                transaction,
                each.request,
                grounds,
                each.scope,
                *(each.unsaved or ("", b"")),
                each.overall,
                ids,
                each.per_query,
            )
        results.remove_unused_snapshots(transaction)


class _Cover(NamedTuple):
    """One of the Similarities that cover the same songs, which stands for them all."""

    found: Readable
    measure: Distances


class Panel:
    """Some Similarities and a ground truth, within one transaction. `measure` is the first of them."""

    def __init__(self, transaction: Transaction, rows: Sequence[Row], truth: Row) -> None:
        self._transaction, self._assessor = transaction, Assessor(transaction)
        self.truth = truth_of(transaction, truth)
        self._assessor.load(rows)
        for row in rows:
            check_has_distances(row)
        self.found = list(map(self._assessor.readable, rows))
        self._kinds, self._covers = list(map(self._kind, self.found)), dict[object, _Cover]()
        for kind, found in zip(self._kinds, self.found, strict=True):
            if kind not in self._covers:
                self._covers[kind] = _Cover(found, distances_of(transaction, found))
        self.measure = self._covers[self._kinds[0]].measure
        self._contests: dict[Scope, Contest] = {}
        self._parts: dict[tuple[int, Scope], list[Numbers]] = {}  # of scores, by row

    def _kind(self, found: Readable) -> object:
        """Equal for results that are known to cover the same songs, without reading any."""
        result = found.result
        if found.row.is_derived or result.approximate:
            return (
                tuple(map(self._kind, found.inputs)) if found.row.is_derived and found.inputs else result.id
            )
        failed = self._assessor.status(found.row).failed and results.load_failures(
            self._transaction, result.id
        )
        return result.snapshot_id, frozenset(failed or ())

    @classmethod
    def of(cls, transaction: Transaction, request: Request) -> tuple["Panel", Scope]:
        """As it was asked for, with the peers after the Similarity."""
        scope = msgspec.json.decode(request.request, type=Scope)
        ids = [request.truth_id, request.similarity_id, *scope.peers]
        rows = [row for id in ids if (row := fields.row_with(transaction, "id", id))]
        if len(rows) < len(ids):
            raise Invalid("a row that it involves has been dropped")
        return cls(transaction, rows[1:], rows[0]), scope

    def contest(self, scope: Scope) -> Contest:
        if scope not in self._contests:
            measures = [each.measure for each in self._covers.values()]
            self._contests[scope] = Contest(self._transaction, measures, self.truth, scope)
        return self._contests[scope]

    def score(self, scope: Scope, count: int, following: Scope | None = None) -> list[Scores]:
        """The first `count`. The others only limit the songs. Stored scores that still hold are reused.

        A `following` scope, which only excludes more, is scored ahead from the same distances.
        """
        contest, truth = self.contest(scope), self.truth
        labels = [truth.distances.snapshot] if isinstance(truth.distances, Labelled) else []
        state = digest(mcm.__version__, snapshots.stamps(self._transaction), contest.ids.tolist())
        shared = {kind: self._shared(contest, cover) for kind, cover in self._covers.items()}
        asked = []
        for found, kind in zip(self.found[:count], self._kinds, strict=False):
            peers, written, words, left_out = shared[kind]
            grounds = [
                truth.ground,
                *(Ground(each.row.id, each.result.id) for each in [found, *peers]),
                *contest.grounds,
            ]
            asked.append((found, kind, grounds, digest(state, written, grounds)))
        stored, scored = evaluations.packed(self._transaction, [stamp for *_, stamp in asked]), []
        for found, kind, grounds, stamp in asked:
            _, written, words, left_out = shared[kind]
            queries, per_query, chance = (
                unpack(stored[stamp]) if stamp in stored else self._score(scope, found, kind, following)
            )
            left_out = left_out | {"without a match": len(contest.queries) - len(queries)}
            scores = Scores(
                found.row.name,
                truth.row.name,
                words + "; approximate" * bool(found.result.approximate),
                [contest.members[query] for query in queries.tolist()],
                per_query,
                chance,
                {reason: count for reason, count in left_out.items() if count > 0},
                {reason: count for reason, count in contest.hidden_pairs.items() if count},
                Request(found.row.id, truth.row.id, written),
                grounds,
                [*labels, *contest.snapshots.values()],
                found.result.approximate,
                None if stamp in stored else (stamp, pack(queries, per_query, chance)),
            )
            scored.append(scores)
        return scored

    def _shared(self, contest: Contest, cover: _Cover) -> tuple[list[Readable], str, str, dict[str, int]]:
        """The peers that limit its songs, its scope in JSON and in words, and why songs are left out."""
        measure = cover.measure
        narrower = {
            (other.measure.ids.tobytes(), other.measure.queries.tobytes()): other.found
            for other in reversed(self._covers.values())
            if not (
                np.isin(measure.ids, other.measure.ids).all()
                and np.isin(measure.queries, other.measure.queries).all()
            )
        }
        peers = sorted(narrower.values(), key=lambda other: other.row.id)
        scope = replace(contest.scope, peers=tuple(each.row.id for each in peers))
        words = scope.in_words(self.truth.distances.is_open, listed(each.row.name for each in peers))
        left_out = self._uncovered(contest, *cover) | contest.left_out
        return peers, msgspec.json.encode(scope).decode(), words, left_out

    def _score(self, scope: Scope, found: Readable, kind: object, following: Scope | None) -> Numbers:
        if (found.row.id, scope) not in self._parts:
            cover, scopes = self._covers[kind], [scope, *filter(None, [following])]
            measure = cover.measure if cover.found is found else distances_of(self._transaction, found)
            contests = list(map(self.contest, scopes))
            work = functools.partial(score_batch, contests, measure, self.truth)
            batches = list(contests[0].each_batch(work, measure, self.truth.distances, sharing=4))
            for at, each in enumerate(scopes):
                self._parts[found.row.id, each] = [part for batch in batches if (part := batch[at])]
        if not (parts := self._parts.pop((found.row.id, scope))):
            raise NothingToScore(_why_nothing(self.contest(scope), found.row.name, self.truth))
        return joined(parts)

    def _uncovered(self, contest: Contest, found: Readable, measure: Distances) -> dict[str, int]:
        """Why songs are not in the contest. Those outside what it is `within` do not count."""
        failed, covered = (
            set(results.load_failures(self._transaction, found.result.id)),
            set(measure.ids.tolist()),
        )
        if (within := contest.within) is not None:
            failed, covered = failed & within, covered & within
        others = (
            (songs.count(self._transaction) if within is None else len(within)) - len(covered) - len(failed)
        )
        return {
            "failed": len(failed),
            "not computed": min(found.added, others),
            "not covered": others - found.added,
            "not covered by every measure": len(covered) - len(contest.common),
        }


def _why_nothing(contest: Contest, name: str, truth: Truth) -> str:
    songs, scope = f"of the {counted(len(contest.common), 'song')} that {name} covers", contest.scope
    if not len(contest.queries) and contest.left_out["not asked for"] == len(contest.common) > 0:
        return f"nothing to score: {songs}, none is among the queries"
    if any(contest.hidden_pairs.values()) or scope.within or scope.queries or scope.candidates:
        limits = scope.in_words(truth.distances.is_open, "")
        problem = f"none has a match by {truth.row.name} in this scope ({limits})"
        return f"nothing to score: {songs}, {problem}; widen it, as by setting exclude to none"
    if isinstance(truth.distances, Labelled):
        remedy = f"give them values, as with `mcm tag set {truth.row.name} VALUE QUERY`"
        return f"nothing to score: {songs}, no two have the same {truth.row.name}; {remedy}"
    return f"nothing to score: {songs}, {truth.row.name} relates no two"
