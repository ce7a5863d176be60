import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import mcm
from mcm.store import schema
from mcm.store.base import Triples
from tests.helpers import rows

PUBLIC = {
    "songs": "id key path missing duration title artist album genre year",
    "fields": "name executable distance arguments",
    "similarities": "name operation inputs arguments",
    "val_gaussian": "song_id value",
    "sim_gaussian": "song_a song_b distance",
    "evaluations": "similarity truth scope queries metric value",
    "status": "name state computed_at songs keep",
    "failures": "field song_id reason",
}


def test_the_public_columns(db):
    db.compute("gaussian")
    for table, columns in PUBLIC.items():
        assert set(db.sql(f"SELECT * FROM {table}").columns) >= set(columns.split())


@pytest.mark.filterwarnings("ignore:Skipped unsupported reflection")
def test_the_migrations_make_the_schema_that_the_code_expects(empty):
    def is_described(name, *_):
        return not (name or "").startswith("mcm_order_")  # these indexes differ between the back ends

    with empty._store.read() as transaction:
        options = {"version_table": schema.version.name, "include_name": is_described}
        context = MigrationContext.configure(transaction.connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        assert transaction.scalar(sa.select(schema.version.c.version_num)) == schema.REVISION


@pytest.mark.parametrize("count", [0, 1, 300, 301, 70_001])
def test_bulk_rows_arrive_exactly(empty, count):
    first, second = np.divmod(np.arange(count), 100)
    band = Triples(
        first + 2**31 - 1000, second, np.random.default_rng(0).normal(size=count).astype(np.float32)
    )
    with empty._store.write() as transaction:
        empty._store.create_pairs(transaction, "bulk", [band])
    assert rows(empty, "SELECT * FROM bulk ORDER BY 1, 2") == list(
        zip(*(each.tolist() for each in band), strict=True)
    )


def test_only_real_parameters_are_parameters(empty):
    statement = """SELECT '{"n":8} :a 5%', 'it''s :b', :a AS ":c", 7 % 4 -- :d
        /* :e */"""
    assert rows(empty, statement, a=np.int64(3)) == [('{"n":8} :a 5%', "it's :b", 3, 3)]
    assert rows(empty, "SELECT '100%' WHERE 'ab' LIKE 'a%'") == [("100%",)]


def test_postgres_syntax_is_left_alone(postgres_url):
    with mcm.open(postgres_url) as db:
        statement = r"SELECT :a::int + 1, $x$:b$x$, E'\':c', (ARRAY[4, 5])[1:1]"
        assert rows(db, statement, a="2") == [(3, ":b", "':c", [4])]


def test_a_year_is_a_whole_number(db):
    db.sql("UPDATE songs SET year = '1999' WHERE id = 1")
    with pytest.raises(mcm.Error, match="integer"):
        db.sql("UPDATE songs SET year = 'soon'")
    assert db.song(1).year == 1999


def test_threads_may_share_a_database(db):
    db.compute("gaussian")
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(db.similarities["gaussian"].nearest, [1] * 40))
    assert found == [db.similarities["gaussian"].nearest(1)] * 40


def test_a_sqlite_file_in_a_read_only_folder_is_read(music, monkeypatch):
    with mcm.open("odd name?#%.db") as db:
        db.scan(music)
        db.compute("gaussian")
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions would not bind root
    with mcm.open("odd name?#%.db") as db:
        assert db.evaluate("gaussian")["Rprec"] == 1
        with pytest.raises(mcm.Error, match="read-only"):
            db.add_field("new", "mfcc")
