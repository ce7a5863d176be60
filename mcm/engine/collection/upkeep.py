"""Remove songs, and reclaim the space of what nothing uses."""

import contextlib
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from mcm.engine.classes import editorial_of
from mcm.engine.collection.selection import Chosen, ids_of
from mcm.engine.compute import follow_up
from mcm.engine.definition import Definition
from mcm.engine.derive import derive
from mcm.engine.lineage import ancestors
from mcm.engine.publish import write_result
from mcm.engine.status import Assessor
from mcm.errors import Error
from mcm.hashing import DIGITS, token
from mcm.store import editorial, fields, pairs, results, snapshots, songs, tiles, values, views
from mcm.store.base import Store, Transaction
from mcm.store.fields import Row
from mcm.store.results import Result
from mcm.store.schema import SONGS
from mcm.store.snapshots import UNSTAMPED, Snapshot


class InUse(NamedTuple):
    """What rows or their results need. `recipes` are by recording, and `data` is anything else stored."""

    recipes: set[str]
    data: set[str]
    measures: set[str]


def in_use(transaction: Transaction) -> InUse:
    used = InUse(set(), set(), set())
    for row in fields.all_rows(transaction):
        # Even a broken row keeps what was imported for it: that could not be computed again.
        used.data.update(re.findall(rf"[0-9a-f]{{{DIGITS}}}", row.arguments or ""))
        with contextlib.suppress(Error):
            definition = Definition.of(row)
            used.recipes.add(definition.recipe)
            used.measures.add(definition.fingerprint)
    for shown in results.load_publications(transaction).values():
        if shown.result:
            (used.data if shown.source == SONGS else used.recipes).add(shown.result.recipe)
            used.measures.add(shown.result.fingerprint)
    return used


def remove_songs(store: Store, chosen: Chosen) -> int:
    with _alone(store), store.write() as transaction:
        views.follow_rows(transaction)
        ids, derived = set(ids_of(transaction, chosen)), readable_derived(transaction)
        contents = {file.content for file in songs.files(transaction, ids) if file.content}
        with views.kept_in_step(transaction):
            songs.remove(transaction, ids)
            for source, result in shown_results(transaction):
                if source == SONGS and result.pairs_id:
                    pairs.update(transaction, result.pairs_id, ids, [])
                elif not ids.isdisjoint(snapshots.saved_inputs(transaction, result.snapshot_id)):
                    narrow(transaction, source, result)
        songs.remove_orphans(transaction)
        _forget_recordings(transaction, contents)
        snapshots.restamp(transaction)
    derive_again(store, derived)
    return len(ids)


def shown_results(transaction: Transaction) -> list[tuple[str, Result]]:
    """Each once, with its source."""
    shown = results.load_publications(transaction).values()
    return list(dict.fromkeys((each.source, each.result) for each in shown if each.result))


def narrow(transaction: Transaction, source: str, result: Result) -> None:
    """Replace a Field's result by one without the songs that are gone. It needs none of the Field's code."""
    members = snapshots.saved_members(transaction, result.snapshot_id)
    failures = results.load_failures(transaction, result.id)
    left = {member.id: failures[member.id] for member in members if member.id in failures}
    write_result(transaction, result, Snapshot(source, UNSTAMPED, members, result.song_set), left, result)


def readable_derived(transaction: Transaction) -> list[Row]:
    """Each after its inputs."""
    assessor = Assessor(transaction)
    rows = [
        row
        for row in fields.all_rows(transaction)
        if row.is_derived and assessor.status(row).state in ("current", "incomplete")
    ]
    ordered = (each for row in rows for each in ancestors(transaction, "", [row.name]))
    return [row for row in dict.fromkeys(ordered) if row.is_derived]


def derive_again(store: Store, rows: Iterable[Row]) -> None:
    for row in rows:
        with contextlib.suppress(Error):  # it stays stale, and says why
            derive(store, row.id)
    with store.read() as transaction:
        everything = fields.all_rows(transaction)
    follow_up(store, everything)


def clean(store: Store) -> int:
    """Returns the bytes that were given back."""
    before = store.size()
    with _alone(store), store.write() as transaction:
        views.follow_rows(transaction)
        used = in_use(transaction)
        values.remove(transaction, "recipe", values.recipes(transaction) - used.recipes - used.data)
        for measure in tiles.measures(transaction) - used.measures:
            tiles.remove(transaction, [each.id for each in tiles.outlines(transaction, measure)])
        _forget_recordings(transaction, values.contents(transaction, used.recipes))
        editorial.remove(transaction, _unused_columns(transaction))
        songs.remove_orphans(transaction)
    store.compact()
    return max(0, before - store.size())


def _unused_columns(transaction: Transaction) -> set[str]:
    """None while a broken row may mean any of them."""
    columns = [
        editorial_of(row) for row in fields.all_rows(transaction) if (row.executable or "").strip() == "tag"
    ]
    return (
        set()
        if None in columns
        else editorial.columns(transaction) - {each.column for each in columns if each}
    )


def _alone(store: Store) -> contextlib.AbstractContextManager[None]:
    """Wait for the computes that are under way, whose values and tiles no result shows yet."""
    with store.read() as transaction:
        return store.lock(values.recipes(transaction) | in_use(transaction).recipes)


def _forget_recordings(transaction: Transaction, contents: Collection[str]) -> None:
    """Delete the values and distances of those that neither a song nor a result has."""
    if not (gone := set(contents) - snapshots.recordings(transaction)):
        return
    values.remove(transaction, "content", gone)
    tokens = np.array(list(map(token, gone)))
    for measure in tiles.measures(transaction):
        for outline in tiles.outlines(transaction, measure):
            rows, columns = (~np.isin(tiles.tokens(side), tokens) for side in (outline.rows, outline.columns))
            if not (rows.all() and columns.all()):
                if rows.any() and columns.any():
                    tiles.save(transaction, measure, tiles.part(transaction, outline, rows, columns))
                tiles.remove(transaction, [outline.id])
