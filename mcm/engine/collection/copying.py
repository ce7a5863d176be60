"""Copy songs into a new database, with all that was computed for them."""

import functools
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np

from mcm.engine import cache
from mcm.engine.collection import upkeep
from mcm.engine.collection.selection import Chosen, ids_of
from mcm.engine.matrices.measured import Cover
from mcm.errors import Invalid, NotFound, listed
from mcm.store import copying, fields, folders, results, snapshots, songs, views
from mcm.store.base import Store, Transaction
from mcm.store.opening import open_store


def copy(store: Store, location: str | os.PathLike[str], chosen: Chosen) -> int:
    """From one view of the source, and in one transaction of the target. Returns the number of songs."""
    with store.read() as source:
        if not (ids := ids_of(source, chosen)) and chosen is not None:
            raise Invalid("no song matches, so there is nothing to copy; `mcm songs QUERY` shows the matches")
        is_whole = len(ids) == songs.count(source)
        with _unused(location, source) as new:
            with new.write() as target:
                _refuse_songs(target)
                with views.kept_in_step(target):
                    copying.whole(source, target) if is_whole else _copy_part(source, target, ids)
                views.follow_rows(target)
                for folder in folders.load(target).values():
                    folders.remember(target, folder)
                snapshots.restamp(target)
            if not is_whole:  # their fit was to other songs
                upkeep.make_again(new, upkeep.to_make_again(source))
    return len(ids)


@contextmanager
def _unused(location: str | os.PathLike[str], source: Transaction) -> Iterator[Store]:
    try:
        store, is_new = open_store(location, create=False), False
    except NotFound:
        store, is_new = open_store(location, create=True), True
    with closing(store):
        with store.read() as target:
            _refuse_songs(target)
            if not is_new and (own := set(fields.names(target)) - set(fields.names(source))):
                raise Invalid(
                    f"{store.name} has {listed(sorted(own))}, which a copy would replace; name a new database"
                )
        yield store


def _refuse_songs(target: Transaction) -> None:
    if songs.count(target):
        raise Invalid(f"{target.store.name} holds songs already; name a new database")


def _copy_part(source: Transaction, target: Transaction, ids: list[int]) -> None:
    used = upkeep.in_use(source)
    copying.part(source, target, ids, used.recipes, used.imports)
    shown, wanted = [], dict[str, set[int]]()
    for origin, result in upkeep.shown_results(target):
        if upkeep.depends_on_collection(origin, result):
            results.withdraw(target, result.id)
        else:
            shown.append((origin, result))
            wanted.setdefault(result.measure, set()).update(Cover.of(target, origin, result).tokens.tolist())
    for measure, tokens in wanted.items():
        cache.filter_into(
            source,
            target,
            measure,
            functools.partial(np.isin, test_elements=np.array(list(tokens), np.int64)),
        )
    for origin, result in shown:
        upkeep.narrow(target, origin, result)
    results.remove_unused(target)
