"""The first schema. mcm/store/schema.py says what each table and view is for."""

import itertools
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# Each source of values, and the columns of `songs` that it depends on.
SOURCES = {
    "songs": [],
    "audio": ["content"],
    "title": ["title"],
    "artist": ["artist"],
    "album": ["album", "album_artist", "artist"],
    "genre": ["genre"],
    "year": ["year"],
    "path": ["path", "missing"],
}
EDITORIAL = ("title", "artist", "album", "genre", "year")
SEARCHED = ("key", "path", "title", "artist", "album", "genre")
# Tables in which each name is a source too, with what stands before that name.
NAMED_SOURCES = {"annotations": "", "song_sets": "set:"}

# Tables whose changes make a listening test's ground truth stale, with the way from a row to its test.
REVISING = {
    "listeners": "{}.test_id",
    "listening_answers": "(SELECT test_id FROM listeners WHERE id = {}.listener_id)",
}
REVISE = "UPDATE listening_tests SET revision = revision + 1 WHERE id IN ({});"

SHARING_NAMES = [("fields", "similarities"), ("similarities", "fields")]
NAME_TAKEN = "a Field and a Similarity cannot have the same name"

PROFILE = "(mel | levels + modulation + (cepstrum | spread + motion)) + (bass | means + spread) | sections"
FIELDS = {
    **{column: ("tag", "equal", f'{{"column": "{column}"}}') for column in EDITORIAL},
    "timbre": ("mfcc | gmm", "monte_carlo", '{"n_mfcc": 20, "components": 50, "samples": 2000}'),
    "gaussian": ("mfcc | gaussian", "js", '{"n_mfcc": 25}'),
    "profile": (PROFILE, "whitened_cosine", '{"excerpt": 600}'),
    "bpm": ("tempo", None, "{}"),
    **{name: (name, None, "{}") for name in ("loudness", "energy", "brightness")},
    "homogeneity": ("mfcc | homogeneity", None, "{}"),
}

VIEWS = {
    "mcm_inputs": """
        SELECT r.source, s.id AS song_id, COALESCE(CASE r.source
            WHEN 'audio' THEN s.content
            WHEN 'title' THEN s.title
            WHEN 'artist' THEN s.artist
            WHEN 'album' THEN s.album || {separator} || COALESCE(s.album_artist, s.artist, '')
            WHEN 'genre' THEN s.genre
            WHEN 'year' THEN CAST(s.year AS TEXT)
            WHEN 'path' THEN s.path || CASE WHEN s.missing THEN {separator} ELSE '' END
            WHEN 'songs' THEN ''
            ELSE COALESCE(
                (SELECT a.value FROM annotations a WHERE a.name = r.source AND a.song_id = s.id),
                (SELECT 'in' FROM song_sets t
                 WHERE substr(r.source, 1, 4) = 'set:' AND t.name = substr(r.source, 5) AND t.song_id = s.id))
        END, '') AS input
        FROM mcm_sources r CROSS JOIN songs s""",
    "mcm_drift": """
        SELECT n.id AS snapshot_id, n.stamp, n.now,
            CASE WHEN n.stamp = n.now THEN 0 ELSE (
                SELECT count(*) FROM mcm_members m WHERE m.snapshot_id = n.id AND NOT EXISTS (
                    SELECT 1 FROM mcm_inputs i
                    WHERE i.source = n.source AND i.song_id = m.song_id AND i.input = m.input
                    AND (n.song_set IS NULL OR EXISTS (
                        SELECT 1 FROM song_sets t WHERE t.name = n.song_set AND t.song_id = m.song_id)))
            ) END AS changed,
            CASE WHEN n.stamp = n.now OR n.source = 'songs' THEN 0 ELSE (
                SELECT count(*) FROM songs s WHERE NOT EXISTS (
                    SELECT 1 FROM mcm_members m WHERE m.snapshot_id = n.id AND m.song_id = s.id)
                AND (n.song_set IS NULL OR EXISTS (
                    SELECT 1 FROM song_sets t WHERE t.name = n.song_set AND t.song_id = s.id))
            ) END AS added
        FROM (
            SELECT n.*, r.stamp || COALESCE(t.stamp, '') AS now
            FROM mcm_snapshots n JOIN mcm_sources r ON r.source = n.source
            LEFT JOIN mcm_sources t ON t.source = 'set:' || n.song_set
        ) AS n""",
    "mcm_outcomes": """
        SELECT r.id AS result_id,
            (SELECT count(*) FROM mcm_failures x WHERE x.result_id = r.id) AS failed,
            (SELECT count(*) FROM mcm_failures x JOIN songs s ON s.id = x.song_id
             WHERE x.result_id = r.id AND NOT x.lasting AND NOT s.missing) AS pending
        FROM mcm_results r""",
    # Fields and Similarities in one, where the latter have negative ids. `answers` changes with those of
    # the listening test whose name stands in the arguments, which are not parsed as they may be broken.
    "mcm_definitions": """
        SELECT id, CAST(name AS TEXT) AS name, CAST(executable AS TEXT) AS executable,
            CAST(distance AS TEXT) AS distance, CAST(arguments AS TEXT) AS arguments,
            CAST(keep AS TEXT) AS keep, CAST(sweep AS TEXT) AS sweep,
            '["' || NULLIF(trim(shortlist), '') || '"]' AS inputs,
            CAST(song_set AS TEXT) AS song_set, CAST(NULL AS TEXT) AS answers
        FROM fields UNION ALL
        SELECT -id, CAST(name AS TEXT), CAST(operation AS TEXT), NULL, CAST(arguments AS TEXT),
            CAST(keep AS TEXT), CAST(sweep AS TEXT), CAST(inputs AS TEXT), NULL,
            CASE WHEN trim(operation) = 'listening' THEN (
                SELECT sum(t.id) || '.' || sum(t.revision) FROM listening_tests t
                WHERE replace(replace(arguments, '"test":', ''), '"' || t.name || '"', '')
                    <> replace(arguments, '"test":', '')
            ) END
        FROM similarities""",
    # The second choice of publication serves INSERT OR REPLACE, which gives a row a new id.
    "mcm_rows": """
        SELECT f.*,
            COALESCE(f.executable, '') || {separator} || COALESCE(f.distance, '') || {separator}
                || COALESCE(f.inputs, '') || {separator} || COALESCE(f.arguments, '') || {separator}
                || COALESCE(f.keep, '') || COALESCE({separator} || f.song_set, '')
                || COALESCE({separator} || f.answers, '') AS definition,
            COALESCE(
                (SELECT min(p.id) FROM mcm_publications p WHERE p.row_id = f.id),
                (SELECT min(p.id) FROM mcm_publications p WHERE p.name = f.name
                 AND NOT EXISTS (SELECT 1 FROM fields o WHERE o.id = p.row_id)
                 AND NOT EXISTS (SELECT 1 FROM similarities o WHERE o.id = -p.row_id))
            ) AS publication_id
        FROM mcm_definitions f""",
    "mcm_own_status": """
        SELECT f.id, f.name, f.publication_id, r.id AS result_id, r.computed_at, r.songs, r.keep, CASE
            WHEN r.id IS NULL AND f.executable = 'tag' THEN 'editorial'
            WHEN r.id IS NULL THEN 'new'
            WHEN f.definition <> p.definition OR d.changed > 0 THEN 'stale'
            WHEN d.added > 0 OR o.pending > 0 THEN 'incomplete'
            ELSE 'current'
        END AS state
        FROM mcm_rows f
        LEFT JOIN mcm_publications p ON p.id = f.publication_id
        LEFT JOIN mcm_results r ON r.id = p.result_id
        LEFT JOIN mcm_drift d ON d.snapshot_id = r.snapshot_id
        LEFT JOIN mcm_outcomes o ON o.result_id = r.id""",
    "mcm_status": """
        SELECT s.id, s.name, s.result_id, s.computed_at, s.songs, s.keep, CASE
            WHEN s.state NOT IN ('current', 'incomplete') THEN s.state
            WHEN EXISTS (
                SELECT 1 FROM mcm_dependencies d WHERE d.publication_id = s.publication_id AND NOT EXISTS (
                    SELECT 1 FROM mcm_own_status i
                    WHERE i.name = d.name AND i.result_id = d.result_id AND i.state <> 'stale')
            ) THEN 'stale'
            WHEN EXISTS (
                SELECT 1 FROM mcm_dependencies d WHERE d.publication_id = s.publication_id AND EXISTS (
                    SELECT 1 FROM mcm_own_status i WHERE i.name = d.name AND i.state = 'incomplete')
            ) THEN 'incomplete'
            ELSE s.state
        END AS state
        FROM mcm_own_status s""",
    "mcm_current_evaluations": """
        SELECT id FROM mcm_evaluations EXCEPT
        SELECT evaluation_id FROM mcm_grounds
        WHERE result_id IS NOT NULL AND (row_id, result_id) NOT IN (
                SELECT id, result_id FROM mcm_status WHERE state IN ('current', 'incomplete'))
            OR definition IS NOT NULL AND (row_id, definition) NOT IN (SELECT id, definition FROM mcm_rows)
            OR snapshot_id IN (SELECT snapshot_id FROM mcm_drift WHERE changed > 0)""",
    "status": """
        SELECT s.name, s.state, s.computed_at, s.songs, s.keep, r.approximate
        FROM mcm_status s LEFT JOIN mcm_results r ON r.id = s.result_id""",
    "failures": """
        SELECT f.name AS field, x.song_id, x.reason
        FROM mcm_rows f
        JOIN mcm_publications p ON p.id = f.publication_id
        JOIN mcm_failures x ON x.result_id = p.result_id
        JOIN songs s ON s.id = x.song_id""",
    "judgments": """
        SELECT t.name AS test, a.listener_id, l.name AS listener, a.seed_id, a.candidate_id, a.rating,
            a.answered_at
        FROM listening_answers a
        JOIN listeners l ON l.id = a.listener_id
        JOIN listening_tests t ON t.id = l.test_id""",
    "evaluations": """
        SELECT f.name AS similarity, t.name AS truth, e.scope, e.queries, c.metric, c.value
        FROM mcm_evaluations e
        JOIN mcm_definitions f ON f.id = e.similarity_id
        JOIN mcm_definitions t ON t.id = e.truth_id
        JOIN mcm_scores c ON c.evaluation_id = e.id
        WHERE e.id IN (SELECT id FROM mcm_current_evaluations)""",
    "query_evaluations": """
        SELECT f.name AS similarity, t.name AS truth, e.scope, q.song_id, c.metric, q.value
        FROM mcm_evaluations e
        JOIN mcm_definitions f ON f.id = e.similarity_id
        JOIN mcm_definitions t ON t.id = e.truth_id
        JOIN mcm_scores c ON c.evaluation_id = e.id
        JOIN mcm_query_scores q ON q.score_id = c.id
        WHERE e.id IN (SELECT id FROM mcm_current_evaluations)""",
}


def upgrade() -> None:
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    create_public_tables(on_sqlite)
    create_collection_tables(on_sqlite)
    create_listening_tables()
    create_cache_tables()
    create_result_tables()
    for name, select in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {select.format(separator='char(31)' if on_sqlite else 'chr(31)')}")
    (create_sqlite_triggers if on_sqlite else create_postgres_triggers)()
    insert_rows()


def column(name: str, kind: Any = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def key(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def create_numbered(name: str, *parts: Any) -> None:
    op.create_table(name, sa.Column("id", sa.Integer, primary_key=True), *parts, sqlite_autoincrement=True)


def create_public_tables(on_sqlite: bool) -> None:
    # SQLite would take any value for a year, where PostgreSQL refuses.
    whole_year = sa.CheckConstraint("typeof(year) IN ('integer', 'null')", name="year_is_an_integer")
    create_numbered(
        "songs",
        column("key", unique=True),
        sa.Column("path", sa.Text, index=True),
        column("missing", sa.Boolean, server_default=sa.false()),
        sa.Column("duration", sa.Double),
        *(sa.Column(name, sa.Text) for name in ("title", "artist", "album", "genre")),
        sa.Column("year", sa.Integer),
        sa.Column("album_artist", sa.Text),
        sa.Column("content", sa.Text, index=True),
        *(sa.Column(name, sa.Text) for name in ("signature", "tags")),
        sa.Column("raw_path", sa.LargeBinary),
        *([whole_year] if on_sqlite else []),
    )
    for table, names in {
        "fields": ("executable", "distance"),
        "similarities": ("operation", "inputs"),
    }.items():
        create_numbered(
            table,
            column("name", unique=True),
            *(sa.Column(name, sa.Text) for name in names),
            sa.Column("arguments", sa.Text, server_default="{}"),
            sa.Column("keep", sa.Text),
            sa.Column("sweep", sa.Text),
            *(sa.Column(name, sa.Text) for name in ("song_set", "shortlist") if table == "fields"),
        )


def create_collection_tables(on_sqlite: bool) -> None:
    is_number = (
        "CAST(value AS REAL) = value AND abs(CAST(value AS REAL)) < 1e300"
        if on_sqlite
        else "value ~ '^ *[-+]?([0-9]{1,99}[.]?[0-9]{0,99}|[.][0-9]{1,99})([eE][-+]?[0-9]{1,2})? *$'"
    )
    number = f"CASE WHEN {is_number} THEN CAST(value AS DOUBLE PRECISION) END"
    op.create_table(
        "annotations",
        key("name", sa.Text),
        key("song_id"),
        column("value"),
        sa.Column("number", sa.Double, sa.Computed(number, persisted=True)),
        sa.Column("folded", sa.Text),
        sa.CheckConstraint(f"name NOT IN {tuple(SOURCES)}", name="name_is_no_column_of_songs"),
        sqlite_with_rowid=False,
    )
    op.create_table("song_sets", key("name", sa.Text), key("song_id"), sqlite_with_rowid=False)
    op.create_table("mcm_folded", key("song_id"), *(sa.Column(name, sa.Text) for name in SEARCHED))
    for table, mark, columns in [("annotations", "folded", ["name"]), ("mcm_folded", "key", ["song_id"])]:
        waiting = sa.text(f"{mark} IS NULL")
        op.create_index(f"ix_{table}_waiting", table, columns, sqlite_where=waiting, postgresql_where=waiting)
    # For the first pages of a sorted list. PostgreSQL cannot read NULLS LAST from an index backwards.
    for name in ("year", "duration"):
        op.execute(f"CREATE INDEX mcm_order_{name} ON songs ({name})")
    for name, way in itertools.product(("title", "artist", "album", "genre"), ("asc", "desc")):
        order = way if on_sqlite else f'COLLATE "C" {way} NULLS LAST'
        text = f"(NULLIF(substr({name}, 1, 250), ''))"
        op.execute(f"CREATE INDEX mcm_order_{name}_{way} ON mcm_folded ({text} {order}, song_id)")


def create_listening_tables() -> None:
    create_numbered(
        "listening_tests",
        column("name", unique=True),
        column("secret", unique=True),
        column("is_open", sa.Boolean),
        sa.Column("excerpt", sa.Double),
        column("same_artist", sa.Boolean),
        sa.Column("among", sa.Text),
        column("revision", sa.Integer, server_default="0"),
    )
    op.create_table(
        "listening_pairs", key("test_id"), key("seed_id"), key("candidate_id"), key("measure", sa.Text)
    )
    create_numbered(
        "listeners", column("test_id", sa.Integer, index=True), column("secret", unique=True), column("name")
    )
    op.create_table(
        "listening_answers",
        *map(key, ("listener_id", "seed_id", "candidate_id")),
        column("rating", sa.Integer),
        column("answered_at"),
        sa.CheckConstraint("rating IN (1, 2, 3, 4, 5)", name="rating_is_from_1_to_5"),
    )


def create_cache_tables() -> None:
    op.create_table(
        "mcm_folders",
        key("path", sa.LargeBinary),
        sa.Column("key_pattern", sa.Text),
        column("whole", sa.Boolean),
        sa.Column("home", sa.LargeBinary),
    )
    op.create_table(
        "mcm_values",
        key("recipe", sa.Text),
        key("content", sa.Text),
        column("kind"),
        sa.Column("as_integer", sa.BigInteger),
        sa.Column("as_real", sa.Double),
        sa.Column("as_text", sa.Text),
        sa.Column("as_blob", sa.LargeBinary),
    )
    number = "COALESCE(as_real, CAST(as_integer AS DOUBLE PRECISION))"
    op.execute(f"CREATE INDEX mcm_order_value ON mcm_values (recipe, ({number})) WHERE kind <> 'blob'")
    op.create_table("mcm_bundles", key("name", sa.Text), key("part", sa.Text), column("data", sa.LargeBinary))
    create_numbered(
        "mcm_tiles",
        column("measure", index=True),
        column("seconds", sa.Double),
        *(column(name, sa.LargeBinary) for name in ("row_tokens", "column_tokens", "forward")),
        sa.Column("backward", sa.LargeBinary),
    )
    create_numbered(
        "mcm_blocks",
        column("measure", index=True),
        column("width", sa.Integer),
        *(column(name, sa.LargeBinary) for name in ("tokens", "data")),
    )
    if op.get_bind().dialect.name == "postgresql":  # floats do not compress, and trying is slow
        op.execute(
            "ALTER TABLE mcm_blocks ALTER tokens SET STORAGE EXTERNAL, ALTER data SET STORAGE EXTERNAL"
        )
        op.execute("ALTER TABLE mcm_bundles ALTER data SET STORAGE EXTERNAL")
        op.execute("ALTER TABLE mcm_values ALTER as_blob SET STORAGE EXTERNAL")
        op.execute(
            "ALTER TABLE mcm_tiles ALTER forward SET STORAGE EXTERNAL, ALTER backward SET STORAGE EXTERNAL"
        )


def create_result_tables() -> None:
    op.create_table("mcm_sources", key("source", sa.Text), column("stamp"))
    create_numbered(
        "mcm_snapshots",
        column("digest", unique=True),
        column("source"),
        sa.Column("song_set", sa.Text),
        column("stamp"),
    )
    op.create_table(
        "mcm_members", key("snapshot_id"), key("song_id"), column("input"), sqlite_with_rowid=False
    )
    create_numbered(
        "mcm_results",
        column("fingerprint"),
        sa.Column("keep", sa.Text),
        sa.Column("song_set", sa.Text),
        column("recipe"),
        column("kind"),
        column("measure"),
        *(sa.Column(name, sa.Text) for name in ("recomputed", "approximate")),
        column("snapshot_id", sa.Integer),
        sa.Column("pairs_id", sa.Integer),
        column("songs", sa.Integer),
        column("computed_at"),
    )
    op.create_table(
        "mcm_failures", key("result_id"), key("song_id"), column("reason"), column("lasting", sa.Boolean)
    )
    create_numbered(
        "mcm_publications",
        column("name", index=True),
        sa.Column("row_id", sa.Integer, index=True),
        column("source"),
        column("numeric", sa.Boolean, server_default=sa.false()),
        sa.Column("result_id", sa.Integer),
        column("definition", server_default=""),
        column("versions", server_default="{}"),
    )
    op.create_table(
        "mcm_dependencies", key("publication_id"), key("name", sa.Text), column("result_id", sa.Integer)
    )
    create_numbered(
        "mcm_evaluations",
        *(column(name, sa.Integer) for name in ("similarity_id", "truth_id")),
        *(column(name) for name in ("request", "scope", "stamp")),
        column("packed", sa.LargeBinary),
        column("queries", sa.Integer),
    )
    create_numbered(
        "mcm_grounds",
        column("evaluation_id", sa.Integer, index=True),
        *(sa.Column(name, sa.Integer) for name in ("row_id", "result_id", "snapshot_id")),
        sa.Column("definition", sa.Text),
    )
    create_numbered(
        "mcm_scores",
        column("evaluation_id", sa.Integer, index=True),
        column("metric"),
        column("value", sa.Double),
    )
    op.create_table(
        "mcm_query_scores",
        key("score_id"),
        key("song_id"),
        column("value", sa.Double),
        sqlite_with_rowid=False,
    )


def create_sqlite_triggers() -> None:
    for table, other in SHARING_NAMES:
        for event in ("insert", "update"):
            op.execute(
                f"CREATE TRIGGER mcm_name_{table}_{event} BEFORE {event} ON {table} "
                f"WHEN new.name IN (SELECT name FROM {other}) BEGIN SELECT RAISE(ABORT, '{NAME_TAKEN}'); END"
            )
    stamp = "UPDATE mcm_sources SET stamp = hex(randomblob(12))"
    for event in ("insert", "delete"):
        op.execute(f"CREATE TRIGGER mcm_stamp_{event} AFTER {event} ON songs BEGIN {stamp}; END")
    for source, columns in SOURCES.items():
        changed = " OR ".join(f"old.{name} IS NOT new.{name}" for name in ["id", *columns])
        op.execute(
            f"CREATE TRIGGER mcm_stamp_{source} AFTER UPDATE ON songs WHEN {changed} "
            f"BEGIN {stamp} WHERE source = '{source}'; END"
        )
    for table, prefix in NAMED_SOURCES.items():
        columns = ["name", "song_id", *["value"] * (table == "annotations")]
        events = {"insert": ["new"], "delete": ["old"], f"update OF {', '.join(columns)}": ["old", "new"]}
        for event, ages in events.items():
            # No OR REPLACE: the conflict clause of the user's own statement would override it.
            body = "".join(
                f"INSERT INTO mcm_sources SELECT {source}, '' "
                f"WHERE NOT EXISTS (SELECT 1 FROM mcm_sources WHERE source = {source}); "
                f"{stamp} WHERE source = {source}; "
                for source in (f"'{prefix}' || {age}.name" for age in ages)
            )
            op.execute(f"CREATE TRIGGER mcm_{table}_{event[:6]} AFTER {event} ON {table} BEGIN {body} END")
    for table, test in REVISING.items():
        for event, ages in {"insert": ["new"], "delete": ["old"], "update": ["old", "new"]}.items():
            body = "".join(REVISE.format(test.format(age)) for age in ages)
            op.execute(f"CREATE TRIGGER mcm_{table}_{event} AFTER {event} ON {table} BEGIN {body} END")
    forget = "DELETE FROM mcm_folded WHERE song_id = {}.id;".format
    renew = f"{forget('new')} INSERT INTO mcm_folded (song_id) VALUES (new.id);"
    changed = " OR ".join(f"old.{name} IS NOT new.{name}" for name in ["id", *SEARCHED])
    for name, trigger in {
        "insert": f"INSERT ON songs BEGIN {renew}",
        "update": f"UPDATE ON songs WHEN {changed} BEGIN {renew}",
        "delete": f"DELETE ON songs BEGIN {forget('old')}",
        "annotation": "UPDATE OF value ON annotations BEGIN "
        "UPDATE annotations SET folded = NULL WHERE name = new.name AND song_id = new.song_id;",
    }.items():
        op.execute(f"CREATE TRIGGER mcm_fold_{name} AFTER {trigger} END")


def create_postgres_triggers() -> None:
    schema = op.get_bind().scalar(sa.text("SELECT quote_ident(current_schema())"))

    def create_function(name: str, body: str) -> None:
        # SECURITY DEFINER: a role that may edit songs needs no other right. One stamp serves a transaction.
        op.execute(f"""
            CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql
            SECURITY DEFINER SET search_path = {schema}, pg_temp AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN {body} RETURN new; END $$""")

    def create_trigger(name: str, when: str, call: str) -> None:
        op.execute(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION {call}")

    def on_change(table: str, columns: Iterable[str]) -> str:
        changed = " OR ".join(f"old.{name} IS DISTINCT FROM new.{name}" for name in columns)
        return f"UPDATE ON {table} FOR EACH ROW WHEN ({changed})"

    for table, other in SHARING_NAMES:
        create_function(
            f"mcm_name_{table}",
            f"""IF new.name IN (SELECT name FROM {other}) THEN
                RAISE unique_violation USING MESSAGE = '{NAME_TAKEN}';
            END IF;""",
        )
        create_trigger("mcm_name", f"BEFORE INSERT OR UPDATE ON {table} FOR EACH ROW", f"mcm_name_{table}()")

    create_function(
        "mcm_stamp",
        """UPDATE mcm_sources SET stamp = fresh
        WHERE stamp <> fresh AND (TG_NARGS = 0 OR source = TG_ARGV[0]);""",
    )
    create_trigger("mcm_stamp_all", "AFTER INSERT OR DELETE OR TRUNCATE ON songs", "mcm_stamp()")
    for source, columns in SOURCES.items():
        when = f"AFTER {on_change('songs', ['id', *columns])}"
        create_trigger(f"mcm_stamp_{source}", when, f"mcm_stamp('{source}')")
    create_function(
        "mcm_stamp_named",
        """INSERT INTO mcm_sources SELECT DISTINCT TG_ARGV[0] || name, fresh
        FROM (VALUES (old.name), (new.name)) AS named (name)
        WHERE name IS NOT NULL
            AND NOT EXISTS (SELECT FROM mcm_sources WHERE source = TG_ARGV[0] || name AND stamp = fresh)
        ON CONFLICT (source) DO UPDATE SET stamp = fresh;""",
    )
    for table, prefix in NAMED_SOURCES.items():
        columns = ["name", "song_id", *["value"] * (table == "annotations")]
        when = f"AFTER INSERT OR DELETE OR UPDATE OF {', '.join(columns)} ON {table} FOR EACH ROW"
        create_trigger("mcm_stamp", when, f"mcm_stamp_named('{prefix}')")
        create_trigger("mcm_stamp_all", f"AFTER TRUNCATE ON {table}", "mcm_stamp()")

    create_function("mcm_revise_all", REVISE.format("id"))
    for table, test in REVISING.items():
        create_function(f"mcm_{table}", REVISE.format(f"{test.format('old')}, {test.format('new')}"))
        when = f"AFTER INSERT OR DELETE OR UPDATE ON {table} FOR EACH ROW"
        create_trigger("mcm_revise", when, f"mcm_{table}()")
        create_trigger("mcm_revise_all", f"AFTER TRUNCATE ON {table}", "mcm_revise_all()")

    create_function(
        "mcm_fold",
        """DELETE FROM mcm_folded WHERE song_id IN (old.id, new.id);
        INSERT INTO mcm_folded (song_id) SELECT new.id WHERE new.id IS NOT NULL;""",
    )
    create_trigger("mcm_fold", "AFTER INSERT OR DELETE ON songs FOR EACH ROW", "mcm_fold()")
    create_trigger("mcm_fold_update", f"AFTER {on_change('songs', ['id', *SEARCHED])}", "mcm_fold()")
    create_function("mcm_fold_annotation", "new.folded := NULL;")
    create_trigger("mcm_fold", f"BEFORE {on_change('annotations', ['value'])}", "mcm_fold_annotation()")


def insert_rows() -> None:
    for source in SOURCES:
        op.execute(f"INSERT INTO mcm_sources VALUES ('{source}', '')")
    for name, (executable, distance, arguments) in FIELDS.items():
        op.execute(
            "INSERT INTO fields (name, executable, distance, arguments) "
            f"VALUES ('{name}', '{executable}', {repr(distance) if distance else 'NULL'}, '{arguments}')"
        )
        if executable == "tag":
            op.execute(
                f"INSERT INTO mcm_publications (name, row_id, source) "
                f"SELECT name, id, name FROM fields WHERE name = '{name}'"
            )
            op.execute(
                f"CREATE VIEW val_{name} AS SELECT s.id AS song_id, s.{name} AS value "
                f"FROM songs s CROSS JOIN (SELECT 1) AS read_only WHERE s.{name} IS NOT NULL"
            )
    op.execute("UPDATE fields SET keep = '0' WHERE name = 'profile'")  # only `sound` needs a pair table
    op.execute(
        """INSERT INTO similarities (name, operation, inputs)
        VALUES ('sound', 'mutual_proximity', '["profile"]')"""
    )
