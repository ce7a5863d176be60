"""Remove songs, and reclaim the space of what nothing uses."""

import contextlib
import functools
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from mcm.engine import cache
from mcm.engine.collection.selection import Chosen, ids_of
from mcm.engine.compute import Run, compute, follow_up
from mcm.engine.definition import Definition
from mcm.engine.derive import derive
from mcm.engine.embeddings import sources_in_use
from mcm.engine.lineage import ancestors
from mcm.engine.matrices.loading import lists_of
from mcm.engine.matrices.measured import Cover
from mcm.engine.pool import Pool
from mcm.engine.publish import write_result
from mcm.engine.shortlist import pairs_name
from mcm.engine.status import Assessor
from mcm.errors import Error
from mcm.hashing import DIGITS, tokens_of
from mcm.store import bundles, editorial, fields, pairs, results, snapshots, songs, values, views
from mcm.store.base import Store, Transaction
from mcm.store.fields import Row
from mcm.store.results import Result
from mcm.store.schema import SONGS
from mcm.store.snapshots import UNSTAMPED, Snapshot

_DIGEST = rf"[0-9a-f]{{{DIGITS}}}"


class InUse(NamedTuple):
    """What rows or their results need. `imports` and `fits` are bundles."""

    recipes: set[str]
    measures: set[str]
    imports: set[str]
    fits: set[str]


def in_use(transaction: Transaction) -> InUse:
    used = InUse(set(), set(), set(), set())
    for row in fields.all_rows(transaction):
        # Even a broken row keeps what was imported for it: that could not be computed again.
        used.imports.update(re.findall(_DIGEST, row.arguments or ""))
        with contextlib.suppress(Error):
            definition = Definition.of(row)
            used.recipes.add(definition.recipe)
            used.measures.update([definition.fingerprint, pairs_name(definition.fingerprint)])
    for source, result in shown_results(transaction):
        (used.fits if source == SONGS else used.recipes).add(result.recipe)
        used.measures.update([result.measure, pairs_name(result.measure)])
        used.fits.add(result.measure)
        if result.approximate and source != SONGS:
            used.fits.add(lists_of(result.fingerprint, Cover.of(transaction, source, result)))
    return used


def remove_songs(store: Store, chosen: Chosen) -> int:
    with _alone(store), store.write() as transaction:
        views.follow_rows(transaction)
        ids, remade = set(ids_of(transaction, chosen)), to_make_again(transaction)
        contents = snapshots.recordings(transaction)
        with views.kept_in_step(transaction):
            songs.remove(transaction, ids)
            for source, result in _with_any(transaction, ids):
                if not depends_on_collection(source, result):
                    narrow(transaction, source, result)
        songs.remove_orphans(transaction)
        snapshots.restamp(transaction)
    make_again(store, remade)
    with _alone(store), store.write() as transaction:
        for _, result in _with_any(transaction, ids):  # those that stay stale
            if result.pairs_id:
                pairs.remove_songs(transaction, result.pairs_id, ids)
        _forget_recordings(transaction, contents)
    return len(ids)


def _with_any(transaction: Transaction, ids: set[int]) -> list[tuple[str, Result]]:
    """The results that were made from some of these songs."""
    members = functools.cache(lambda id: not ids.isdisjoint(snapshots.saved_inputs(transaction, id)))
    return [(source, result) for source, result in shown_results(transaction) if members(result.snapshot_id)]


def depends_on_collection(source: str, result: Result) -> bool:
    """Whether other songs play a part in the distance between two: through a fit or a shortlist."""
    return source == SONGS or result.measure != result.fingerprint


def shown_results(transaction: Transaction) -> list[tuple[str, Result]]:
    """Each once, with its source."""
    shown = results.load_publications(transaction).values()
    return list(dict.fromkeys((each.source, each.result) for each in shown if each.result))


def narrow(transaction: Transaction, source: str, result: Result) -> None:
    """Replace a Field's result by one without the songs that are gone. It needs none of the Field's code."""
    members = snapshots.saved_members(transaction, result.snapshot_id)
    failures = results.load_failures(transaction, result.id)
    left = {member.id: failures[member.id] for member in members if member.id in failures}
    snapshot_id = snapshots.save(transaction, Snapshot(source, UNSTAMPED, members, result.song_set))
    write_result(
        transaction,
        result._replace(snapshot_id=snapshot_id),
        Cover(source, members, left),
        left,
        result,
        at_once=True,
    )


def to_make_again(transaction: Transaction) -> dict[Row, set[int]]:
    """The current rows that depend on the collection, each after its inputs and with its songs."""
    assessor, found = Assessor(transaction), {}
    current = (
        row for row in fields.all_rows(transaction) if assessor.status(row).state in ("current", "incomplete")
    )
    ordered = [
        each for row in current if row.has_distances for each in ancestors(transaction, "", [row.name])
    ]
    for row in dict.fromkeys(ordered):
        shown = assessor.readable(row)
        if depends_on_collection(shown.publication.source, shown.result):
            found[row] = set(
                () if row.is_derived else snapshots.saved_inputs(transaction, shown.result.snapshot_id)
            )
    return found


def make_again(store: Store, rows: Mapping[Row, set[int]]) -> None:
    """From the stored values. One that cannot be, as for lack of its code, is left to the next compute."""
    with Pool(None) as pool:
        for row, ids in rows.items():
            with contextlib.suppress(Error):
                derive(store, row.id) if row.is_derived else compute(
                    store, [row], Run(pool, only=ids, offline=True)
                )
    with store.read() as transaction:
        everything = fields.all_rows(transaction)
    follow_up(store, everything)


def clean(store: Store) -> int:
    """Returns the bytes that were given back."""
    before = store.size()
    with _alone(store), store.write() as transaction:
        views.follow_rows(transaction)
        used = in_use(transaction)
        values.remove(transaction, "recipe", values.recipes(transaction) - used.recipes)
        bundles.remove(transaction, bundles.names(transaction) - used.imports - used.fits)
        for measure in cache.measures(transaction) - used.measures:
            cache.remove(transaction, measure)
        editorial.remove(transaction, editorial.columns(transaction) - sources_in_use(transaction))
        songs.remove_orphans(transaction)
        _forget_recordings(transaction, values.contents(transaction, used.recipes))
    store.compact()
    return max(0, before - store.size())


def _alone(store: Store) -> contextlib.AbstractContextManager[None]:
    """Wait for the computes that are under way, whose values and tiles no result shows yet."""
    with store.read() as transaction:
        return store.lock(values.recipes(transaction) | in_use(transaction).recipes)


def _forget_recordings(transaction: Transaction, contents: Collection[str]) -> None:
    """Delete the values and distances of those that neither a song nor a result has."""
    # Editorial text is an input too, and names no recording.
    digests = {each for each in contents if each and re.fullmatch(_DIGEST, each)}
    if not (gone := digests - snapshots.recordings(transaction)):
        return
    values.remove(transaction, "content", gone)
    tokens = tokens_of(list(gone))
    for measure in cache.measures(transaction):
        cache.filter_into(transaction, transaction, measure, lambda own: ~np.isin(own, tokens))
