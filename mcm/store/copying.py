"""Copy rows as they are from one database to another, on either back end."""

from collections.abc import Collection, Iterator

import numpy as np
import sqlalchemy as sa

from mcm.store import folding, listening, pairs, schema
from mcm.store.base import Condition, Transaction, Triples
from mcm.store.schema import metadata
from mcm.store.snapshots import UNSTAMPED

_ROWS, _PAIRS = 10_000, 1 << 18  # in memory at once
_LARGE_ROWS = {
    schema.values: 256,
    schema.tiles: 16,
    schema.blocks: 2,
    schema.bundles: 2,
    schema.evaluations: 2,
}
_TRIPLE = list(zip(Triples._fields, ("i8", "i8", "f8"), strict=True))
_OWN = (schema.folded, schema.sources)  # each database's triggers keep these
_EVALUATIONS = (schema.evaluations, schema.grounds, schema.scores, schema.query_scores)


def whole(source: Transaction, target: Transaction) -> None:
    _tables(source, target, {})
    for id in set(source.execute(sa.select(schema.results.c.pairs_id)).scalars()) - {None}:
        table = pairs.table_of(pairs.table_name(id))
        target.store.create_pairs(target, table.name, _triples(source, table))


def part(
    source: Transaction,
    target: Transaction,
    ids: Collection[int],
    recipes: Collection[str],
    imports: Collection[str],
) -> None:
    """These songs with their values, and the results of Fields, still without tiles and pair tables."""
    among, values, results = source.store.among, schema.values, schema.results
    contents = sa.union(
        sa.select(schema.songs.c.content).where(among(schema.songs.c.id, ids)),
        sa.select(schema.annotations.c.value).where(among(schema.annotations.c.song_id, ids)),
    )
    of_fields = results.c.kind != schema.NO_VALUES
    chosen = {table: among(table.c.song_id, ids) for table in metadata.sorted_tables if "song_id" in table.c}
    chosen |= {
        table: among(table.c.seed_id, ids) & among(table.c.candidate_id, ids)
        for table in (schema.listening_pairs, schema.listening_answers)
    }
    chosen |= dict.fromkeys([*_EVALUATIONS, schema.tiles, schema.blocks, schema.dependencies], sa.false())
    chosen |= {
        schema.songs: among(schema.songs.c.id, ids),
        values: among(values.c.recipe, recipes) & values.c.content.in_(contents),
        schema.bundles: among(schema.bundles.c.name, imports),
        results: of_fields,
        schema.publications: schema.publications.c.source != schema.SONGS,
    }
    _tables(source, target, chosen)
    target.execute(results.update().values(pairs_id=None))
    # Their digests are those of members that were left behind.
    target.execute(schema.snapshots.update().values(digest="part of " + schema.snapshots.c.digest))
    target.execute(schema.folders.update().values(whole=False))
    listening.renew_links(target)  # a test database is passed around, and must not open the original's tests


def _tables(source: Transaction, target: Transaction, chosen: dict[sa.Table, Condition]) -> None:
    tables = [table for table in metadata.sorted_tables if table not in _OWN]
    for table in tables:
        target.execute(table.delete())
    for table in tables:
        columns = [column for column in table.c if column.server_default is None]
        query = sa.select(*columns).where(chosen.get(table, sa.true()))
        if table is schema.query_scores and table not in chosen:
            for band in _triples(source, table):
                target.store.insert_triples(target, table.name, band)
            continue
        names, size = [column.name for column in columns], _LARGE_ROWS.get(table, _ROWS)
        for batch in source.store.stream(source, query, size):
            target.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in batch])
        if "id" in table.c:
            target.store.continue_ids(target, table, source.store.last_id(source, table))
    stamped = source.execute(sa.select(schema.sources.c.source)).scalars().all()
    target.execute(
        target.store.insert_new(schema.sources), [{"source": name, "stamp": ""} for name in stamped]
    )
    target.execute(schema.snapshots.update().values(stamp=UNSTAMPED))
    folding.catch_up(target)


def _triples(source: Transaction, table: sa.TableClause) -> Iterator[Triples]:
    first, second, _ = table.c
    for batch in source.store.stream(source, table.select().order_by(first, second), _PAIRS):
        rows = np.array(batch, _TRIPLE)
        yield Triples(*(rows[name] for name in Triples._fields))
