"""Score similarities against a ground truth, and keep stored scores current."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mcm.engine.matrix import Cover, Matrix, has_value
from mcm.engine.status import Readable, comparable, definition_of
from mcm.errors import Error, Invalid, ReadOnly, counted, listed
from mcm.labels import lead_artist
from mcm.metrics import ranking, trec
from mcm.store import evaluations, fields, results, snapshots, songs
from mcm.store.base import Store, Transaction
from mcm.store.evaluations import Request
from mcm.store.fields import FieldRow
from mcm.store.schema import AUDIO
from mcm.store.snapshots import Member, Snapshot
from mcm.values import Array


@dataclass(frozen=True)
class Scores:
    """`left_out` counts songs by the reason why they are no query."""

    similarity: str
    truth: str
    scope: str
    queries: list[Member]
    per_query: dict[str, Array]
    overall: dict[str, float]
    left_out: dict[str, int]


def evaluate(store: Store, rows: Sequence[FieldRow], truth: FieldRow) -> list[Scores]:
    """Score each on the songs that they all cover, and store the scores unless the database is read-only."""
    with store.read() as transaction:
        snapshot, classes = _classes(transaction, truth)
        found = [comparable(transaction, row) for row in rows]
        covers = [Cover.of(transaction, each.publication.source, each.result) for each in found]
        common = set.intersection(*(set(cover.ids.tolist()) for cover in covers))
        scored, requests = [], []
        for each, cover in zip(found, covers, strict=True):
            peers = [row for row in rows if row != each.row] if len(common) < len(cover.ids) else []
            scope = f"songs shared with {listed(row.name for row in peers)}" if peers else "all songs"
            scored.append(_score(transaction, each, cover, common, classes, truth.name, scope))
            requests.append(Request(each.row.id, truth.id, tuple(sorted(row.id for row in peers))))
    with contextlib.suppress(ReadOnly), store.write() as transaction:
        truth_snapshot_id = snapshots.save(transaction, snapshot)
        for each, scores, request in zip(found, scored, requests, strict=True):
            evaluations.save(
                transaction,
                request,
                scores.overall,
                np.array([query.id for query in scores.queries]),
                scores.per_query,
                scope=scores.scope,
                result_id=each.result.id,
                truth_snapshot_id=truth_snapshot_id,
                truth_definition=truth.definition,
            )
        results.remove_unused_snapshots(transaction)
    return scored


def update_evaluations(store: Store, computed: set[int], republished: set[int]) -> None:
    """Redo the stored evaluations that involve these Fields and are out of date."""
    with store.read() as transaction:
        requests = evaluations.requests(transaction)
        rows = {row.id: row for row in fields.all_rows(transaction)} if requests else {}
    for request, is_current in requests.items():
        involved = [request.truth_id, request.similarity_id, *request.peers]
        outdated = republished.intersection(request.peers) or (
            not is_current and computed.intersection(involved)
        )
        if outdated and rows.keys() >= set(involved):
            # One that cannot be redone now stays hidden, and is tried again by the next compute.
            with contextlib.suppress(Error):
                redone = evaluate(store, [rows[id] for id in involved[1:]], rows[request.truth_id])
                if request.peers and redone[0].scope == "all songs":
                    with store.write() as transaction:
                        evaluations.remove(transaction, request)


def check_truth(transaction: Transaction, truth: FieldRow) -> list[Member]:
    """The songs that could be queries. Raises if there is none, before anything is computed for it."""
    snapshot, classes = _classes(transaction, truth)
    sizes = Counter(name for own in classes.values() for name in own)
    queries = [each for each in snapshot.members if any(sizes[name] > 1 for name in classes.get(each.id, ()))]
    if not queries:
        raise Invalid(
            f"nothing to score: no two songs have the same {truth.name}; tag the files, or set it by SQL"
        )
    return queries


def artists_of(transaction: Transaction, queries: Sequence[Member]) -> list[str]:
    """What queries are resampled by: the lead artist, or for a song with none, itself."""
    named = {member.id: lead_artist(member.input) for member in snapshots.take(transaction, "artist").members}
    return [named.get(query.id) or f"\0{query.key}" for query in queries]


def _classes(transaction: Transaction, truth: FieldRow) -> tuple[Snapshot, dict[int, set[object]]]:
    """The classes of each labelled song. No song-by-song table is needed."""
    definition = definition_of(truth)
    step, distance = definition.steps[0], definition.distance
    if definition.source == AUDIO or not (distance and hasattr(distance.executable.function, "classes")):
        raise Invalid(
            f"{truth.name} is no ground truth; use an editorial Field with the distance 'equal', like artist"
        )
    snapshot = snapshots.take(transaction, definition.source)
    classify = distance.executable.function(**distance.arguments).classes
    by_text = {
        text: classify(step.executable.function(text, **step.arguments))
        for text in {member.input for member in snapshot.members}
        if has_value(definition.source, text)
    }
    return snapshot, {
        member.id: by_text[member.input] for member in snapshot.members if member.input in by_text
    }


def _score(
    transaction: Transaction,
    found: Readable,
    cover: Cover,
    common: set[int],
    classes: dict[int, set[object]],
    truth: str,
    scope: str,
) -> Scores:
    taken = np.array([id in common and id in classes for id in cover.ids.tolist()], bool)
    members = [member for member, is_taken in zip(cover.members, taken, strict=True) if is_taken]
    tokens, salts = cover.tokens[taken], cover.salts[taken]
    copies = _Groups([{member.content or member.id} for member in members])
    relatives = _Groups([classes[member.id] for member in members])
    queries, ranks, retrieved = [], [], []
    for start, band in Matrix(transaction, found.result.fingerprint).bands(tokens, tokens):
        for query, distances in enumerate(band, start):
            excluded = copies.of(query)  # finding the same recording again proves nothing
            distances[excluded] = np.inf
            relevant = relatives.of(query)
            if len(relevant := relevant[distances[relevant] < np.inf]):
                queries.append(members[query])
                ranks.append(ranking.ranks(distances, relevant, salts[query], salts))
                retrieved.append(len(members) - len(excluded))
    if not queries:
        raise Invalid(
            f"nothing to score: of the {counted(len(common), 'song')} that {found.row.name} covers, "
            f"no two have the same {truth}; tag the files, or set songs.{truth} by SQL"
        )
    failed = results.load_outcomes(transaction, [found.result.id])[found.result.id].failed
    left_out = {
        "failed": failed,
        "not computed": songs.count(transaction) - len(cover.ids) - failed,
        "not covered by every measure": len(cover.ids) - len(common),
        "unlabelled": len(common) - len(members),
        "without a match": len(members) - len(queries),
    }
    per_query = trec.per_query(ranks, np.array(retrieved))
    reasons = {reason: count for reason, count in left_out.items() if count}
    return Scores(found.row.name, truth, scope, queries, per_query, trec.overall(per_query), reasons)


class _Groups:
    """For each song, the positions of all that share a class with it, itself included."""

    def __init__(self, classes: Sequence[set[object]]) -> None:
        self._classes = classes
        members: dict[object, list[int]] = {}
        for position, own in enumerate(classes):
            for name in own:
                members.setdefault(name, []).append(position)
        self._members = {name: np.array(positions) for name, positions in members.items()}

    def of(self, position: int) -> Array:
        groups = [self._members[name] for name in self._classes[position]]
        return groups[0] if len(groups) == 1 else np.unique(np.concatenate(groups))
