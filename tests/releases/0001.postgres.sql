SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA recorded_schema;
CREATE FUNCTION recorded_schema.mcm_fold() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN DELETE FROM mcm_folded WHERE song_id IN (old.id, new.id);
        INSERT INTO mcm_folded (song_id) SELECT new.id WHERE new.id IS NOT NULL; RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_fold_annotation() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN new.folded := NULL; RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_listeners() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN UPDATE listening_tests SET revision = revision + 1 WHERE id IN (old.test_id, new.test_id); RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_listening_answers() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN UPDATE listening_tests SET revision = revision + 1 WHERE id IN ((SELECT test_id FROM listeners WHERE id = old.listener_id), (SELECT test_id FROM listeners WHERE id = new.listener_id)); RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_name_fields() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN IF new.name IN (SELECT name FROM similarities) THEN
                RAISE unique_violation USING MESSAGE = 'a Field and a Similarity cannot have the same name';
            END IF; RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_name_similarities() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN IF new.name IN (SELECT name FROM fields) THEN
                RAISE unique_violation USING MESSAGE = 'a Field and a Similarity cannot have the same name';
            END IF; RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_revise_all() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN UPDATE listening_tests SET revision = revision + 1 WHERE id IN (id); RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_stamp() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN UPDATE mcm_sources SET stamp = fresh
        WHERE stamp <> fresh AND (TG_NARGS = 0 OR source = TG_ARGV[0]); RETURN new; END $$;
CREATE FUNCTION recorded_schema.mcm_stamp_named() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'recorded_schema', 'pg_temp'
    AS $$
            DECLARE fresh text := pg_current_xact_id() || '@' || extract(epoch FROM now());
            BEGIN INSERT INTO mcm_sources SELECT DISTINCT TG_ARGV[0] || name, fresh
        FROM (VALUES (old.name), (new.name)) AS named (name)
        WHERE name IS NOT NULL
            AND NOT EXISTS (SELECT FROM mcm_sources WHERE source = TG_ARGV[0] || name AND stamp = fresh)
        ON CONFLICT (source) DO UPDATE SET stamp = fresh; RETURN new; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE recorded_schema.annotations (
    name text NOT NULL,
    song_id integer NOT NULL,
    value text NOT NULL,
    number double precision GENERATED ALWAYS AS (
CASE
    WHEN (value ~ '^ *[-+]?([0-9]{1,99}[.]?[0-9]{0,99}|[.][0-9]{1,99})([eE][-+]?[0-9]{1,2})? *$'::text) THEN (value)::double precision
    ELSE NULL::double precision
END) STORED,
    folded text,
    CONSTRAINT name_is_no_column_of_songs CHECK ((name <> ALL (ARRAY['songs'::text, 'audio'::text, 'title'::text, 'artist'::text, 'album'::text, 'genre'::text, 'year'::text, 'path'::text])))
);
CREATE TABLE recorded_schema.fields (
    id integer NOT NULL,
    name text NOT NULL,
    executable text,
    distance text,
    arguments text DEFAULT '{}'::text,
    keep text,
    sweep text,
    song_set text,
    shortlist text
);
CREATE TABLE recorded_schema.listening_tests (
    id integer NOT NULL,
    name text NOT NULL,
    secret text NOT NULL,
    is_open boolean NOT NULL,
    excerpt double precision,
    same_artist boolean NOT NULL,
    among text,
    revision integer DEFAULT 0 NOT NULL
);
CREATE TABLE recorded_schema.similarities (
    id integer NOT NULL,
    name text NOT NULL,
    operation text,
    inputs text,
    arguments text DEFAULT '{}'::text,
    keep text,
    sweep text
);
CREATE VIEW recorded_schema.mcm_definitions AS
 SELECT fields.id,
    fields.name,
    fields.executable,
    fields.distance,
    fields.arguments,
    fields.keep,
    fields.sweep,
    (('["'::text || NULLIF(TRIM(BOTH FROM fields.shortlist), ''::text)) || '"]'::text) AS inputs,
    fields.song_set,
    NULL::text AS answers
   FROM recorded_schema.fields
UNION ALL
 SELECT (- similarities.id) AS id,
    similarities.name,
    similarities.operation AS executable,
    NULL::text AS distance,
    similarities.arguments,
    similarities.keep,
    similarities.sweep,
    similarities.inputs,
    NULL::text AS song_set,
        CASE
            WHEN (TRIM(BOTH FROM similarities.operation) = 'listening'::text) THEN ( SELECT ((sum(t.id) || '.'::text) || sum(t.revision))
               FROM recorded_schema.listening_tests t
              WHERE (replace(replace(similarities.arguments, '"test":'::text, ''::text), (('"'::text || t.name) || '"'::text), ''::text) <> replace(similarities.arguments, '"test":'::text, ''::text)))
            ELSE NULL::text
        END AS answers
   FROM recorded_schema.similarities;
CREATE TABLE recorded_schema.mcm_dependencies (
    publication_id integer NOT NULL,
    name text NOT NULL,
    result_id integer NOT NULL
);
CREATE TABLE recorded_schema.mcm_sources (
    source text NOT NULL,
    stamp text NOT NULL
);
CREATE TABLE recorded_schema.song_sets (
    name text NOT NULL,
    song_id integer NOT NULL
);
CREATE TABLE recorded_schema.songs (
    id integer NOT NULL,
    key text NOT NULL,
    path text,
    missing boolean DEFAULT false NOT NULL,
    duration double precision,
    title text,
    artist text,
    album text,
    genre text,
    year integer,
    album_artist text,
    content text,
    signature text,
    tags text,
    raw_path bytea
);
CREATE VIEW recorded_schema.mcm_inputs AS
 SELECT r.source,
    s.id AS song_id,
    COALESCE(
        CASE r.source
            WHEN 'audio'::text THEN s.content
            WHEN 'title'::text THEN s.title
            WHEN 'artist'::text THEN s.artist
            WHEN 'album'::text THEN ((s.album || chr(31)) || COALESCE(s.album_artist, s.artist, ''::text))
            WHEN 'genre'::text THEN s.genre
            WHEN 'year'::text THEN (s.year)::text
            WHEN 'path'::text THEN (s.path ||
            CASE
                WHEN s.missing THEN chr(31)
                ELSE ''::text
            END)
            WHEN 'songs'::text THEN ''::text
            ELSE COALESCE(( SELECT a.value
               FROM recorded_schema.annotations a
              WHERE ((a.name = r.source) AND (a.song_id = s.id))), ( SELECT 'in'::text
               FROM recorded_schema.song_sets t
              WHERE ((substr(r.source, 1, 4) = 'set:'::text) AND (t.name = substr(r.source, 5)) AND (t.song_id = s.id))))
        END, ''::text) AS input
   FROM (recorded_schema.mcm_sources r
     CROSS JOIN recorded_schema.songs s);
CREATE TABLE recorded_schema.mcm_members (
    snapshot_id integer NOT NULL,
    song_id integer NOT NULL,
    input text NOT NULL
);
CREATE TABLE recorded_schema.mcm_snapshots (
    id integer NOT NULL,
    digest text NOT NULL,
    source text NOT NULL,
    song_set text,
    stamp text NOT NULL
);
CREATE VIEW recorded_schema.mcm_drift AS
 SELECT n.id AS snapshot_id,
    n.stamp,
    n.now,
        CASE
            WHEN (n.stamp = n.now) THEN (0)::bigint
            ELSE ( SELECT count(*) AS count
               FROM recorded_schema.mcm_members m
              WHERE ((m.snapshot_id = n.id) AND (NOT (EXISTS ( SELECT 1
                       FROM recorded_schema.mcm_inputs i
                      WHERE ((i.source = n.source) AND (i.song_id = m.song_id) AND (i.input = m.input) AND ((n.song_set IS NULL) OR (EXISTS ( SELECT 1
                               FROM recorded_schema.song_sets t
                              WHERE ((t.name = n.song_set) AND (t.song_id = m.song_id)))))))))))
        END AS changed,
        CASE
            WHEN ((n.stamp = n.now) OR (n.source = 'songs'::text)) THEN (0)::bigint
            ELSE ( SELECT count(*) AS count
               FROM recorded_schema.songs s
              WHERE ((NOT (EXISTS ( SELECT 1
                       FROM recorded_schema.mcm_members m
                      WHERE ((m.snapshot_id = n.id) AND (m.song_id = s.id))))) AND ((n.song_set IS NULL) OR (EXISTS ( SELECT 1
                       FROM recorded_schema.song_sets t
                      WHERE ((t.name = n.song_set) AND (t.song_id = s.id)))))))
        END AS added
   FROM ( SELECT n_1.id,
            n_1.digest,
            n_1.source,
            n_1.song_set,
            n_1.stamp,
            (r.stamp || COALESCE(t.stamp, ''::text)) AS now
           FROM ((recorded_schema.mcm_snapshots n_1
             JOIN recorded_schema.mcm_sources r ON ((r.source = n_1.source)))
             LEFT JOIN recorded_schema.mcm_sources t ON ((t.source = ('set:'::text || n_1.song_set))))) n;
CREATE TABLE recorded_schema.mcm_evaluations (
    id integer NOT NULL,
    similarity_id integer NOT NULL,
    truth_id integer NOT NULL,
    request text NOT NULL,
    scope text NOT NULL,
    stamp text NOT NULL,
    packed bytea NOT NULL,
    queries integer NOT NULL
);
CREATE TABLE recorded_schema.mcm_failures (
    result_id integer NOT NULL,
    song_id integer NOT NULL,
    reason text NOT NULL,
    lasting boolean NOT NULL
);
CREATE TABLE recorded_schema.mcm_grounds (
    id integer NOT NULL,
    evaluation_id integer NOT NULL,
    row_id integer,
    result_id integer,
    snapshot_id integer,
    definition text
);
CREATE TABLE recorded_schema.mcm_results (
    id integer NOT NULL,
    fingerprint text NOT NULL,
    keep text,
    song_set text,
    recipe text NOT NULL,
    kind text NOT NULL,
    measure text NOT NULL,
    recomputed text,
    approximate text,
    snapshot_id integer NOT NULL,
    pairs_id integer,
    songs integer NOT NULL,
    computed_at text NOT NULL
);
CREATE VIEW recorded_schema.mcm_outcomes AS
 SELECT r.id AS result_id,
    ( SELECT count(*) AS count
           FROM recorded_schema.mcm_failures x
          WHERE (x.result_id = r.id)) AS failed,
    ( SELECT count(*) AS count
           FROM (recorded_schema.mcm_failures x
             JOIN recorded_schema.songs s ON ((s.id = x.song_id)))
          WHERE ((x.result_id = r.id) AND (NOT x.lasting) AND (NOT s.missing))) AS pending
   FROM recorded_schema.mcm_results r;
CREATE TABLE recorded_schema.mcm_publications (
    id integer NOT NULL,
    name text NOT NULL,
    row_id integer,
    source text NOT NULL,
    "numeric" boolean DEFAULT false NOT NULL,
    result_id integer,
    definition text DEFAULT ''::text NOT NULL,
    versions text DEFAULT '{}'::text NOT NULL
);
CREATE VIEW recorded_schema.mcm_rows AS
 SELECT f.id,
    f.name,
    f.executable,
    f.distance,
    f.arguments,
    f.keep,
    f.sweep,
    f.inputs,
    f.song_set,
    f.answers,
    ((((((((((COALESCE(f.executable, ''::text) || chr(31)) || COALESCE(f.distance, ''::text)) || chr(31)) || COALESCE(f.inputs, ''::text)) || chr(31)) || COALESCE(f.arguments, ''::text)) || chr(31)) || COALESCE(f.keep, ''::text)) || COALESCE((chr(31) || f.song_set), ''::text)) || COALESCE((chr(31) || f.answers), ''::text)) AS definition,
    COALESCE(( SELECT min(p.id) AS min
           FROM recorded_schema.mcm_publications p
          WHERE (p.row_id = f.id)), ( SELECT min(p.id) AS min
           FROM recorded_schema.mcm_publications p
          WHERE ((p.name = f.name) AND (NOT (EXISTS ( SELECT 1
                   FROM recorded_schema.fields o
                  WHERE (o.id = p.row_id)))) AND (NOT (EXISTS ( SELECT 1
                   FROM recorded_schema.similarities o
                  WHERE (o.id = (- p.row_id)))))))) AS publication_id
   FROM recorded_schema.mcm_definitions f;
CREATE VIEW recorded_schema.mcm_own_status AS
 SELECT f.id,
    f.name,
    f.publication_id,
    r.id AS result_id,
    r.computed_at,
    r.songs,
    r.keep,
        CASE
            WHEN ((r.id IS NULL) AND (f.executable = 'tag'::text)) THEN 'editorial'::text
            WHEN (r.id IS NULL) THEN 'new'::text
            WHEN ((f.definition <> p.definition) OR (d.changed > 0)) THEN 'stale'::text
            WHEN ((d.added > 0) OR (o.pending > 0)) THEN 'incomplete'::text
            ELSE 'current'::text
        END AS state
   FROM ((((recorded_schema.mcm_rows f
     LEFT JOIN recorded_schema.mcm_publications p ON ((p.id = f.publication_id)))
     LEFT JOIN recorded_schema.mcm_results r ON ((r.id = p.result_id)))
     LEFT JOIN recorded_schema.mcm_drift d ON ((d.snapshot_id = r.snapshot_id)))
     LEFT JOIN recorded_schema.mcm_outcomes o ON ((o.result_id = r.id)));
CREATE VIEW recorded_schema.mcm_status AS
 SELECT s.id,
    s.name,
    s.result_id,
    s.computed_at,
    s.songs,
    s.keep,
        CASE
            WHEN (s.state <> ALL (ARRAY['current'::text, 'incomplete'::text])) THEN s.state
            WHEN (EXISTS ( SELECT 1
               FROM recorded_schema.mcm_dependencies d
              WHERE ((d.publication_id = s.publication_id) AND (NOT (EXISTS ( SELECT 1
                       FROM recorded_schema.mcm_own_status i
                      WHERE ((i.name = d.name) AND (i.result_id = d.result_id) AND (i.state <> 'stale'::text)))))))) THEN 'stale'::text
            WHEN (EXISTS ( SELECT 1
               FROM recorded_schema.mcm_dependencies d
              WHERE ((d.publication_id = s.publication_id) AND (EXISTS ( SELECT 1
                       FROM recorded_schema.mcm_own_status i
                      WHERE ((i.name = d.name) AND (i.state = 'incomplete'::text))))))) THEN 'incomplete'::text
            ELSE s.state
        END AS state
   FROM recorded_schema.mcm_own_status s;
CREATE VIEW recorded_schema.mcm_current_evaluations AS
 SELECT mcm_evaluations.id
   FROM recorded_schema.mcm_evaluations
EXCEPT
 SELECT mcm_grounds.evaluation_id AS id
   FROM recorded_schema.mcm_grounds
  WHERE (((mcm_grounds.result_id IS NOT NULL) AND (NOT ((mcm_grounds.row_id, mcm_grounds.result_id) IN ( SELECT mcm_status.id,
            mcm_status.result_id
           FROM recorded_schema.mcm_status
          WHERE (mcm_status.state = ANY (ARRAY['current'::text, 'incomplete'::text])))))) OR ((mcm_grounds.definition IS NOT NULL) AND (NOT ((mcm_grounds.row_id, mcm_grounds.definition) IN ( SELECT mcm_rows.id,
            mcm_rows.definition
           FROM recorded_schema.mcm_rows)))) OR (mcm_grounds.snapshot_id IN ( SELECT mcm_drift.snapshot_id
           FROM recorded_schema.mcm_drift
          WHERE (mcm_drift.changed > 0))));
CREATE TABLE recorded_schema.mcm_scores (
    id integer NOT NULL,
    evaluation_id integer NOT NULL,
    metric text NOT NULL,
    value double precision NOT NULL
);
CREATE VIEW recorded_schema.evaluations AS
 SELECT f.name AS similarity,
    t.name AS truth,
    e.scope,
    e.queries,
    c.metric,
    c.value
   FROM (((recorded_schema.mcm_evaluations e
     JOIN recorded_schema.mcm_definitions f ON ((f.id = e.similarity_id)))
     JOIN recorded_schema.mcm_definitions t ON ((t.id = e.truth_id)))
     JOIN recorded_schema.mcm_scores c ON ((c.evaluation_id = e.id)))
  WHERE (e.id IN ( SELECT mcm_current_evaluations.id
           FROM recorded_schema.mcm_current_evaluations));
CREATE VIEW recorded_schema.failures AS
 SELECT f.name AS field,
    x.song_id,
    x.reason
   FROM (((recorded_schema.mcm_rows f
     JOIN recorded_schema.mcm_publications p ON ((p.id = f.publication_id)))
     JOIN recorded_schema.mcm_failures x ON ((x.result_id = p.result_id)))
     JOIN recorded_schema.songs s ON ((s.id = x.song_id)));
CREATE SEQUENCE recorded_schema.fields_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.fields_id_seq OWNED BY recorded_schema.fields.id;
CREATE TABLE recorded_schema.listeners (
    id integer NOT NULL,
    test_id integer NOT NULL,
    secret text NOT NULL,
    name text NOT NULL
);
CREATE TABLE recorded_schema.listening_answers (
    listener_id integer NOT NULL,
    seed_id integer NOT NULL,
    candidate_id integer NOT NULL,
    rating integer NOT NULL,
    answered_at text NOT NULL,
    CONSTRAINT rating_is_from_1_to_5 CHECK ((rating = ANY (ARRAY[1, 2, 3, 4, 5])))
);
CREATE VIEW recorded_schema.judgments AS
 SELECT t.name AS test,
    a.listener_id,
    l.name AS listener,
    a.seed_id,
    a.candidate_id,
    a.rating,
    a.answered_at
   FROM ((recorded_schema.listening_answers a
     JOIN recorded_schema.listeners l ON ((l.id = a.listener_id)))
     JOIN recorded_schema.listening_tests t ON ((t.id = l.test_id)));
CREATE SEQUENCE recorded_schema.listeners_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.listeners_id_seq OWNED BY recorded_schema.listeners.id;
CREATE TABLE recorded_schema.listening_pairs (
    test_id integer NOT NULL,
    seed_id integer NOT NULL,
    candidate_id integer NOT NULL,
    measure text NOT NULL
);
CREATE SEQUENCE recorded_schema.listening_tests_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.listening_tests_id_seq OWNED BY recorded_schema.listening_tests.id;
CREATE TABLE recorded_schema.mcm_blocks (
    id integer NOT NULL,
    measure text NOT NULL,
    width integer NOT NULL,
    tokens bytea NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY recorded_schema.mcm_blocks ALTER COLUMN tokens SET STORAGE EXTERNAL;
ALTER TABLE ONLY recorded_schema.mcm_blocks ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE SEQUENCE recorded_schema.mcm_blocks_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_blocks_id_seq OWNED BY recorded_schema.mcm_blocks.id;
CREATE TABLE recorded_schema.mcm_bundles (
    name text NOT NULL,
    part text NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY recorded_schema.mcm_bundles ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE SEQUENCE recorded_schema.mcm_evaluations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_evaluations_id_seq OWNED BY recorded_schema.mcm_evaluations.id;
CREATE TABLE recorded_schema.mcm_folded (
    song_id integer NOT NULL,
    key text,
    path text,
    title text,
    artist text,
    album text,
    genre text
);
CREATE TABLE recorded_schema.mcm_folders (
    path bytea NOT NULL,
    key_pattern text,
    whole boolean NOT NULL,
    home bytea
);
CREATE SEQUENCE recorded_schema.mcm_grounds_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_grounds_id_seq OWNED BY recorded_schema.mcm_grounds.id;
CREATE TABLE recorded_schema.mcm_pairs_10 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_12 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_13 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_14 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_15 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_16 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_17 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_18 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_19 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_2 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_3 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_4 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_5 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE TABLE recorded_schema.mcm_pairs_6 (
    song_a integer NOT NULL,
    song_b integer NOT NULL,
    distance double precision
);
CREATE SEQUENCE recorded_schema.mcm_publications_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_publications_id_seq OWNED BY recorded_schema.mcm_publications.id;
CREATE TABLE recorded_schema.mcm_query_scores (
    score_id integer NOT NULL,
    song_id integer NOT NULL,
    value double precision NOT NULL
);
CREATE SEQUENCE recorded_schema.mcm_results_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_results_id_seq OWNED BY recorded_schema.mcm_results.id;
CREATE SEQUENCE recorded_schema.mcm_scores_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_scores_id_seq OWNED BY recorded_schema.mcm_scores.id;
CREATE SEQUENCE recorded_schema.mcm_snapshots_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_snapshots_id_seq OWNED BY recorded_schema.mcm_snapshots.id;
CREATE TABLE recorded_schema.mcm_tiles (
    id integer NOT NULL,
    measure text NOT NULL,
    seconds double precision NOT NULL,
    row_tokens bytea NOT NULL,
    column_tokens bytea NOT NULL,
    forward bytea NOT NULL,
    backward bytea
);
ALTER TABLE ONLY recorded_schema.mcm_tiles ALTER COLUMN forward SET STORAGE EXTERNAL;
ALTER TABLE ONLY recorded_schema.mcm_tiles ALTER COLUMN backward SET STORAGE EXTERNAL;
CREATE SEQUENCE recorded_schema.mcm_tiles_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.mcm_tiles_id_seq OWNED BY recorded_schema.mcm_tiles.id;
CREATE TABLE recorded_schema.mcm_values (
    recipe text NOT NULL,
    content text NOT NULL,
    kind text NOT NULL,
    as_integer bigint,
    as_real double precision,
    as_text text,
    as_blob bytea
);
ALTER TABLE ONLY recorded_schema.mcm_values ALTER COLUMN as_blob SET STORAGE EXTERNAL;
CREATE TABLE recorded_schema.mcm_version (
    version_num character varying(32) NOT NULL
);
CREATE VIEW recorded_schema.sim_sound AS
 SELECT mcm_pairs_16.song_a,
    mcm_pairs_16.song_b,
    mcm_pairs_16.distance
   FROM (recorded_schema.mcm_pairs_16
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.my_view AS
 SELECT sim_sound.song_a,
    min(sim_sound.distance) AS nearest
   FROM recorded_schema.sim_sound
  GROUP BY sim_sound.song_a;
CREATE VIEW recorded_schema.query_evaluations AS
 SELECT f.name AS similarity,
    t.name AS truth,
    e.scope,
    q.song_id,
    c.metric,
    q.value
   FROM ((((recorded_schema.mcm_evaluations e
     JOIN recorded_schema.mcm_definitions f ON ((f.id = e.similarity_id)))
     JOIN recorded_schema.mcm_definitions t ON ((t.id = e.truth_id)))
     JOIN recorded_schema.mcm_scores c ON ((c.evaluation_id = e.id)))
     JOIN recorded_schema.mcm_query_scores q ON ((q.score_id = c.id)))
  WHERE (e.id IN ( SELECT mcm_current_evaluations.id
           FROM recorded_schema.mcm_current_evaluations));
CREATE VIEW recorded_schema.sim_artist AS
 SELECT mcm_pairs_13.song_a,
    mcm_pairs_13.song_b,
    mcm_pairs_13.distance
   FROM (recorded_schema.mcm_pairs_13
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_artists AS
 SELECT mcm_pairs_3.song_a,
    mcm_pairs_3.song_b,
    mcm_pairs_3.distance
   FROM (recorded_schema.mcm_pairs_3
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_fused AS
 SELECT mcm_pairs_15.song_a,
    mcm_pairs_15.song_b,
    mcm_pairs_15.distance
   FROM (recorded_schema.mcm_pairs_15
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_gaussian AS
 SELECT mcm_pairs_5.song_a,
    mcm_pairs_5.song_b,
    mcm_pairs_5.distance
   FROM (recorded_schema.mcm_pairs_5
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_gaussian__n_mfcc_2 AS
 SELECT mcm_pairs_17.song_a,
    mcm_pairs_17.song_b,
    mcm_pairs_17.distance
   FROM (recorded_schema.mcm_pairs_17
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_gaussian__n_mfcc_4 AS
 SELECT mcm_pairs_18.song_a,
    mcm_pairs_18.song_b,
    mcm_pairs_18.distance
   FROM (recorded_schema.mcm_pairs_18
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_heard AS
 SELECT mcm_pairs_19.song_a,
    mcm_pairs_19.song_b,
    mcm_pairs_19.distance
   FROM (recorded_schema.mcm_pairs_19
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_pairs AS
 SELECT mcm_pairs_2.song_a,
    mcm_pairs_2.song_b,
    mcm_pairs_2.distance
   FROM (recorded_schema.mcm_pairs_2
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_profile AS
 SELECT mcm_pairs_10.song_a,
    mcm_pairs_10.song_b,
    mcm_pairs_10.distance
   FROM (recorded_schema.mcm_pairs_10
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_restricted AS
 SELECT mcm_pairs_6.song_a,
    mcm_pairs_6.song_b,
    mcm_pairs_6.distance
   FROM (recorded_schema.mcm_pairs_6
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_shortlisted AS
 SELECT mcm_pairs_14.song_a,
    mcm_pairs_14.song_b,
    mcm_pairs_14.distance
   FROM (recorded_schema.mcm_pairs_14
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_timbre AS
 SELECT mcm_pairs_4.song_a,
    mcm_pairs_4.song_b,
    mcm_pairs_4.distance
   FROM (recorded_schema.mcm_pairs_4
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE VIEW recorded_schema.sim_vectors AS
 SELECT mcm_pairs_12.song_a,
    mcm_pairs_12.song_b,
    mcm_pairs_12.distance
   FROM (recorded_schema.mcm_pairs_12
     CROSS JOIN ( SELECT 1 AS "?column?") read_only);
CREATE SEQUENCE recorded_schema.similarities_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.similarities_id_seq OWNED BY recorded_schema.similarities.id;
CREATE SEQUENCE recorded_schema.songs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE recorded_schema.songs_id_seq OWNED BY recorded_schema.songs.id;
CREATE VIEW recorded_schema.status AS
 SELECT s.name,
    s.state,
    s.computed_at,
    s.songs,
    s.keep,
    r.approximate
   FROM (recorded_schema.mcm_status s
     LEFT JOIN recorded_schema.mcm_results r ON ((r.id = s.result_id)));
CREATE VIEW recorded_schema.val_album AS
 SELECT s.id AS song_id,
    s.album AS value
   FROM (recorded_schema.songs s
     CROSS JOIN ( SELECT 1 AS "?column?") read_only)
  WHERE (s.album IS NOT NULL);
CREATE VIEW recorded_schema.val_artist AS
 SELECT s.id AS song_id,
    s.artist AS value
   FROM (recorded_schema.songs s
     CROSS JOIN ( SELECT 1 AS "?column?") read_only)
  WHERE (s.artist IS NOT NULL);
CREATE VIEW recorded_schema.val_day AS
 SELECT s.id AS song_id,
    a.value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.annotations a ON ((a.song_id = s.id)))
  WHERE ((a.name = 'day'::text) AND (a.value IS NOT NULL));
CREATE VIEW recorded_schema.val_external AS
 SELECT s.id AS song_id,
    v.as_integer AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = 'b4bc042f063e9feca067f23d6f16fc8f'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_gaussian AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '0297c6ca09745819cb7f4eb719222e4e'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_gaussian__n_mfcc_2 AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '28aae0e6a46bbed2537e73502dfdf133'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_gaussian__n_mfcc_4 AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = 'c7c485b1449734e0f41ee9486034bf70'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_genre AS
 SELECT s.id AS song_id,
    s.genre AS value
   FROM (recorded_schema.songs s
     CROSS JOIN ( SELECT 1 AS "?column?") read_only)
  WHERE (s.genre IS NOT NULL);
CREATE VIEW recorded_schema.val_loudness AS
 SELECT s.id AS song_id,
    COALESCE(v.as_real, (v.as_integer)::double precision) AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '3382f4b584284b8b83055b50cddb373d'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_mood AS
 SELECT s.id AS song_id,
    a.value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.annotations a ON ((a.song_id = s.id)))
  WHERE ((a.name = 'mood'::text) AND (a.value IS NOT NULL));
CREATE VIEW recorded_schema.val_own AS
 SELECT s.id AS song_id,
    COALESCE(v.as_text, (v.as_integer)::text, (v.as_real)::text) AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '612bcf673d1d99ba35bf429159effffc'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_profile AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '587ced5b3c97aeadae8c5618286ea36f'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_restricted AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '70bbb9eae1021dedbd32df4720e8ea19'::text) AND (v.kind <> 'failure'::text) AND (s.id IN ( SELECT song_sets.song_id
           FROM recorded_schema.song_sets
          WHERE (song_sets.name = 'some'::text))));
CREATE VIEW recorded_schema.val_shortlisted AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '70bbb9eae1021dedbd32df4720e8ea19'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_stars AS
 SELECT s.id AS song_id,
    a.number AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.annotations a ON ((a.song_id = s.id)))
  WHERE ((a.name = 'stars'::text) AND (a.number IS NOT NULL));
CREATE VIEW recorded_schema.val_states AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '841fa9cbf45aeadfcebbcd717f7da7d4'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_timbre AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM (recorded_schema.songs s
     JOIN recorded_schema.mcm_values v ON ((v.content = s.content)))
  WHERE ((v.recipe = '70bbb9eae1021dedbd32df4720e8ea19'::text) AND (v.kind <> 'failure'::text));
CREATE VIEW recorded_schema.val_title AS
 SELECT s.id AS song_id,
    s.title AS value
   FROM (recorded_schema.songs s
     CROSS JOIN ( SELECT 1 AS "?column?") read_only)
  WHERE (s.title IS NOT NULL);
CREATE VIEW recorded_schema.val_vectors AS
 SELECT s.id AS song_id,
    v.as_blob AS value
   FROM ((recorded_schema.songs s
     JOIN recorded_schema.annotations a ON ((a.song_id = s.id)))
     JOIN recorded_schema.mcm_values v ON ((v.content = a.value)))
  WHERE ((v.recipe = 'b5720b5ac4c53e507ee99f00e206ce74'::text) AND (a.name = ('vectors:'::text || 'vectors'::text)));
CREATE VIEW recorded_schema.val_year AS
 SELECT s.id AS song_id,
    s.year AS value
   FROM (recorded_schema.songs s
     CROSS JOIN ( SELECT 1 AS "?column?") read_only)
  WHERE (s.year IS NOT NULL);
ALTER TABLE ONLY recorded_schema.fields ALTER COLUMN id SET DEFAULT nextval('recorded_schema.fields_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.listeners ALTER COLUMN id SET DEFAULT nextval('recorded_schema.listeners_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.listening_tests ALTER COLUMN id SET DEFAULT nextval('recorded_schema.listening_tests_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_blocks ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_blocks_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_evaluations ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_evaluations_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_grounds ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_grounds_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_publications ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_publications_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_results ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_results_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_scores ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_scores_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_snapshots ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_snapshots_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.mcm_tiles ALTER COLUMN id SET DEFAULT nextval('recorded_schema.mcm_tiles_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.similarities ALTER COLUMN id SET DEFAULT nextval('recorded_schema.similarities_id_seq'::regclass);
ALTER TABLE ONLY recorded_schema.songs ALTER COLUMN id SET DEFAULT nextval('recorded_schema.songs_id_seq'::regclass);
INSERT INTO recorded_schema.annotations VALUES
	('mood', 1, 'calm; é', DEFAULT, 'calm; ecalme'),
	('mood', 2, 'calm; é', DEFAULT, 'calm; ecalme'),
	('mood', 3, 'calm; é', DEFAULT, 'calm; ecalme'),
	('mood', 4, 'calm; é', DEFAULT, 'calm; ecalme'),
	('stars', 1, '4.5', DEFAULT, '4.5'),
	('stars', 2, '4.5', DEFAULT, '4.5'),
	('stars', 3, '4.5', DEFAULT, '4.5'),
	('stars', 4, '4.5', DEFAULT, '4.5'),
	('day', 1, '2001-02-03', DEFAULT, '2001-02-03'),
	('day', 2, '2001-02-03', DEFAULT, '2001-02-03'),
	('day', 3, '2001-02-03', DEFAULT, '2001-02-03'),
	('day', 4, '2001-02-03', DEFAULT, '2001-02-03'),
	('vectors:vectors', 1, 'c1be2a588446b99b56aad563233c8fdb', DEFAULT, 'c1be2a588446b99b56aad563233c8fdb'),
	('vectors:vectors', 2, 'ce04ed016a2bb3295877332961e74315', DEFAULT, 'ce04ed016a2bb3295877332961e74315'),
	('vectors:vectors', 3, '41b326829c7c8d9c3c53bc64126f273c', DEFAULT, '41b326829c7c8d9c3c53bc64126f273c'),
	('vectors:vectors', 4, 'e6d7630c18e388e9c1a67cc2cc663780', DEFAULT, 'e6d7630c18e388e9c1a67cc2cc663780');
INSERT INTO recorded_schema.fields VALUES
	(1, 'title', 'tag', 'equal', '{"column": "title"}', NULL, NULL, NULL, NULL),
	(3, 'album', 'tag', 'equal', '{"column": "album"}', NULL, NULL, NULL, NULL),
	(4, 'genre', 'tag', 'equal', '{"column": "genre"}', NULL, NULL, NULL, NULL),
	(5, 'year', 'tag', 'equal', '{"column": "year"}', NULL, NULL, NULL, NULL),
	(9, 'bpm', 'tempo', NULL, '{}', NULL, NULL, NULL, NULL),
	(10, 'loudness', 'loudness', NULL, '{}', NULL, NULL, NULL, NULL),
	(11, 'energy', 'energy', NULL, '{}', NULL, NULL, NULL, NULL),
	(12, 'brightness', 'brightness', NULL, '{}', NULL, NULL, NULL, NULL),
	(13, 'homogeneity', 'mfcc | homogeneity', NULL, '{}', NULL, NULL, NULL, NULL),
	(14, 'mood', 'tag', 'equal', '{"column": "mood", "type": "text"}', NULL, NULL, NULL, NULL),
	(15, 'stars', 'tag', 'equal', '{"column": "stars", "type": "number"}', NULL, NULL, NULL, NULL),
	(16, 'day', 'tag', 'equal', '{"column": "day", "type": "date"}', NULL, NULL, NULL, NULL),
	(8, 'profile', 'mfcc | statistics', 'whitened_cosine', '{"excerpt": 600.0, "n_mfcc": 3}', '0', NULL, NULL, NULL),
	(7, 'gaussian', 'mfcc | gaussian', 'js', '{"n_mfcc": 3}', '2', NULL, NULL, NULL),
	(17, 'shortlisted', 'mfcc | gmm', 'monte_carlo', '{"components": 2, "n_mfcc": 3, "samples": 50}', '2', NULL, NULL, 'gaussian'),
	(19, 'states', 'mfcc | hmm', NULL, '{"n_mfcc": 2, "state_components": 1, "states": 2}', NULL, NULL, NULL, NULL),
	(20, 'own', 'own_peak', NULL, '{}', NULL, NULL, NULL, NULL),
	(21, 'external', 'program', NULL, '{"command": "sh -c ''echo 7'' {audio}"}', NULL, NULL, NULL, NULL),
	(22, 'vectors', 'imported', 'cosine', '{"vectors": "vectors"}', 'all', NULL, NULL, NULL),
	(6, 'timbre', 'mfcc | gmm', 'monte_carlo', '{"components": 2, "n_mfcc": 3, "samples": 50}', 'all', NULL, NULL, NULL),
	(18, 'restricted', 'mfcc | gmm', 'monte_carlo', '{"components": 2, "n_mfcc": 3, "samples": 50}', 'all', NULL, 'some', NULL),
	(2, 'artist', 'tag', 'equal', '{"column": "artist"}', 'all', NULL, NULL, NULL),
	(23, 'gaussian__n_mfcc_2', 'mfcc | gaussian', 'js', '{"n_mfcc": 2}', '100', 'gaussian', NULL, NULL),
	(24, 'gaussian__n_mfcc_4', 'mfcc | gaussian', 'js', '{"n_mfcc": 4}', '100', 'gaussian', NULL, NULL);
INSERT INTO recorded_schema.listeners VALUES
	(1, 1, '0190154721b728a3ee176b163c9e1959', 'synthetic');
INSERT INTO recorded_schema.listening_answers VALUES
	(1, 1, 2, 4, '2027-01-04T18:48:35Z'),
	(1, 1, 3, 4, '2027-01-04T18:48:35Z'),
	(1, 2, 4, 4, '2027-01-04T18:48:35Z');
INSERT INTO recorded_schema.listening_pairs VALUES
	(1, 1, 2, 'gaussian'),
	(1, 1, 3, ''),
	(1, 2, 4, 'gaussian'),
	(1, 2, 4, '');
INSERT INTO recorded_schema.listening_tests VALUES
	(1, 'heard', '46295333e35af00bfd2830490338c3cc', true, 30, false, 'set:some', 4);
INSERT INTO recorded_schema.mcm_blocks VALUES
	(1, 'mcm_pairs_5', 1, '\x010000000000000002000000000000000300000000000000040000000000000005000000000000000600000000000000', '\xc7220193a33c6634920601c418f9dbc93f31f1c93f8904d93f9c9ec73f9c9ec73fb100d93f'),
	(2, '972cc4de5bbe3f49644d96385435c8f1', 1, '\xa019a0a3acca6f8c732206fff6a10f2190864efb6e95323ed72cba72dad505460a07a1b9f24cd9539f43e5a9bcfbdb659a8e5fdea8276878a5ce256fc09ee379', '\xc72a0193a33c6634920801c42095d857446f09d8442478cd4495dff03e4a232c44e2654444f9f7f93ebeb3863f'),
	(3, 'mcm_pairs_14', 1, '\x010000000000000002000000000000000300000000000000040000000000000005000000000000000600000000000000', '\xc7220193a33c6634920601c418e265444495d857446f09d8444a232c444a232c442478cd44'),
	(4, 'mcm_pairs_17', 1, '\x', '\xc70a0193a33c6634920001c400'),
	(5, 'mcm_pairs_18', 1, '\x', '\xc70a0193a33c6634920001c400');
INSERT INTO recorded_schema.mcm_bundles VALUES
	('8719cbb3b5486d05b1457fe770d63580', '0', '\x92c7190193a33c69349104c41001000000020000000000000000000000c7190193a33c66349104c4100000003f000000400000003f00000040'),
	('8719cbb3b5486d05b1457fe770d63580', 'head', '\x88a56e6f64657393010208a6626f756e6473c7290193a33c69389104c4200000000000000000020000000000000003000000000000000400000000000000a6736f75726365a5736f6e6773a972656c6576616e6365c2a46f70656ec2a6677261646564c3a3746f70cb4000000000000000a96f7468657277697365c0'),
	('4730db51fef4463c48f3bba53308fe22', '0', '\x92c7110193a33c69349102c4080100000000000000c7110193a33c66349102c4080000003f0000003f'),
	('4730db51fef4463c48f3bba53308fe22', 'head', '\x88a56e6f64657392ab73796e7468657469632030ab73796e7468657469632031a6626f756e6473c7210193a33c69389103c418000000000000000001000000000000000200000000000000a6736f75726365a6617274697374a972656c6576616e6365c2a46f70656ec2a6677261646564c3a3746f70cb3ff0000000000000a96f7468657277697365c0'),
	('d90a478b648c5875bcf8a00b9c745309', 'fit', '\xc5017a82a663656e747265c7390193a33c66389106c430582b608559f53840692fa1f973522cc0976559c6939e1dc04087d825bfd40340c38a46d6f8880240758635624f320240a66d6174726978c8012b0193a33c6638920606c501201bfba4c75533ae3fc1a0bf791bd499bfdb08a35ccc5c923f7094cfa1db8a95bf7172181b329c80bfa6c58fbaf6a2903f0000000000000000d5bed64742159f3f3a235cbac7977dbff4703ec250bb82bf3167d653ca4d73bf2abfeaa8bd78803f000000000000000000000000000000007a4058af5acfab3f6954b164c89b703fe74ad77a2f1b68bf27398c4d466b3ebf000000000000000000000000000000000000000000000000d3ce29ffdf852d4028db681f133afabf8bd46bf426420640000000000000000000000000000000000000000000000000000000000000000083305a5956ba1c40e9d97682587dfebf00000000000000000000000000000000000000000000000000000000000000000000000000000000a60e0acad6412340'),
	('d90a478b648c5875bcf8a00b9c745309', 'fitted to', '\xc7390193a33c69389106c430cee7d7ca5c57850b5a957524cdf11e13a13be19b3832f21a38207c5634ddbb4dcd5cc046fe8bbe5fc8a73a7beab74a72'),
	('83d8a09835fd50b0acba107396939ca2', '0', '\x92c7390193a33c6934910cc430030000000400000003000000040000000400000005000000000000000400000001000000030000000200000004000000c7390193a33c6634910cc430beb3863fe265444495d85744f9f7f93e6f09d84495dff03ebeb3863f4a232c44f9f7f93e4a232c4495dff03e2478cd44'),
	('83d8a09835fd50b0acba107396939ca2', 'head', '\x88a56e6f64657396010203040506a6626f756e6473c7410193a33c69389107c438000000000000000002000000000000000400000000000000060000000000000008000000000000000a000000000000000c00000000000000a6736f75726365a5736f6e6773a3746f70c0a972656c6576616e6365c2a6677261646564c3a46f70656ec2a96f7468657277697365c0'),
	('76473d6e55b93a9dd6b72b326f849519', 'statistics', '\x88a3696473c7390193a33c69389106c430010000000000000002000000000000000300000000000000040000000000000005000000000000000600000000000000a6746f6b656e73c7390193a33c69389106c430748008d30de39ac220218eaf7d860066c458a2f76b11998ae0fe8edc7851ff0ae8df02c0c7409439b8ae2e209803618ea97265666572656e6365c7390193a33c69389106c430010000000000000002000000000000000300000000000000040000000000000005000000000000000600000000000000a3666974c7090193a33c66389100c400a4726f7773c70a0193a33c6638920600c400a96669747465645f746fc7390193a33c69389106c430748008d30de39ac220218eaf7d860066c458a2f76b11998ae0fe8edc7851ff0ae8df02c0c7409439b8ae2e209803618ea56261736973d9206630323834333061326135303638386634376663303363636230323366656232a76d656173757265d9206238306136356264333830643564656533393665356631653034363239363531'),
	('1772f90201904a63b59ec1ce1f6f1231', 'statistics', '\x88a3696473c7390193a33c69389106c430010000000000000002000000000000000300000000000000040000000000000005000000000000000600000000000000a6746f6b656e73c7390193a33c69389106c430cd5cc046fe8bbe5fc8a73a7beab74a72a13be19b3832f21a38207c5634ddbb4d5a957524cdf11e13cee7d7ca5c57850ba97265666572656e6365c7390193a33c69389106c430010000000000000002000000000000000300000000000000040000000000000005000000000000000600000000000000a3666974c7090193a33c66389100c400a4726f7773c76a0193a33c6638920602c460000000b0f203f23feb9f8b714a49de3fcdcccc4c24e6f33f4b4b56da55fbc93fcdcccc1c3b76f33ff1176a9171a2d83f666666b68807f23f322e6e9942b4de3f000000809fe4f33f213b7ed6334cc83f333333a35044f33f3e69c9a428afd83fa96669747465645f746fc7390193a33c69389106c430cd5cc046fe8bbe5fc8a73a7beab74a72a13be19b3832f21a38207c5634ddbb4d5a957524cdf11e13cee7d7ca5c57850ba56261736973d9203362343431306230346139336331306639393261616431306234323231316163a76d656173757265d9206463366630653837303534653762326463373664386165666630633634313331');
INSERT INTO recorded_schema.mcm_dependencies VALUES
	(20, 'gaussian', 5),
	(21, 'timbre', 4),
	(21, 'gaussian', 5),
	(22, 'profile', 10);
INSERT INTO recorded_schema.mcm_evaluations VALUES
	(1, 23, 2, '{"exclude":[],"unlabelled":false}', 'all songs', '327bbc3e81458901146908d49e2092fe', '\x93c7390193a33c69389106c4300000000000000000010000000000000002000000000000000300000000000000040000000000000005000000000000009192dc001ba55270726563a36d6170aa72656369705f72616e6ba46e646367a3505f35a4505f3130a4505f3135a4505f3230a4505f3330a5505f313030a5505f323030a5505f353030a6505f31303030b469707265635f61745f726563616c6c5f302e3030b469707265635f61745f726563616c6c5f302e3130b469707265635f61745f726563616c6c5f302e3230b469707265635f61745f726563616c6c5f302e3330b469707265635f61745f726563616c6c5f302e3430b469707265635f61745f726563616c6c5f302e3530b469707265635f61745f726563616c6c5f302e3630b469707265635f61745f726563616c6c5f302e3730b469707265635f61745f726563616c6c5f302e3830b469707265635f61745f726563616c6c5f302e3930b469707265635f61745f726563616c6c5f312e3030a76e756d5f726574a76e756d5f72656cab6e756d5f72656c5f726574c8051b0193a33c6638921b06c50510000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000144000000000000014400000000000001440000000000000144000000000000014400000000000001440000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f91929da55270726563a36d6170aa72656369705f72616e6ba46e646367a3505f35a4505f3130a4505f3135a4505f3230a4505f3330a5505f313030a5505f323030a5505f353030a6505f31303030c8027b0193a33c6638920d06c502709a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503f', 6),
	(2, 24, 2, '{"exclude":[],"unlabelled":false}', 'all songs', '67f194728212ab4bdec3b6d446aa8e51', '\x93c7390193a33c69389106c4300000000000000000010000000000000002000000000000000300000000000000040000000000000005000000000000009192dc001ba55270726563a36d6170aa72656369705f72616e6ba46e646367a3505f35a4505f3130a4505f3135a4505f3230a4505f3330a5505f313030a5505f323030a5505f353030a6505f31303030b469707265635f61745f726563616c6c5f302e3030b469707265635f61745f726563616c6c5f302e3130b469707265635f61745f726563616c6c5f302e3230b469707265635f61745f726563616c6c5f302e3330b469707265635f61745f726563616c6c5f302e3430b469707265635f61745f726563616c6c5f302e3530b469707265635f61745f726563616c6c5f302e3630b469707265635f61745f726563616c6c5f302e3730b469707265635f61745f726563616c6c5f302e3830b469707265635f61745f726563616c6c5f302e3930b469707265635f61745f726563616c6c5f312e3030a76e756d5f726574a76e756d5f72656cab6e756d5f72656c5f726574c8051b0193a33c6638921b06c50510000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000144000000000000014400000000000001440000000000000144000000000000014400000000000001440000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f91929da55270726563a36d6170aa72656369705f72616e6ba46e646367a3505f35a4505f3130a4505f3135a4505f3230a4505f3330a5505f313030a5505f323030a5505f353030a6505f31303030c8027b0193a33c6638920d06c502709a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503f', 6),
	(3, -1, 2, '{"exclude":[],"unlabelled":false}', 'all songs', 'f9cd60ea97c11ec10285f84c1dc1e1b3', '\x93c7390193a33c69389106c4300000000000000000010000000000000002000000000000000300000000000000040000000000000005000000000000009192dc001ba55270726563a36d6170aa72656369705f72616e6ba46e646367a3505f35a4505f3130a4505f3135a4505f3230a4505f3330a5505f313030a5505f323030a5505f353030a6505f31303030b469707265635f61745f726563616c6c5f302e3030b469707265635f61745f726563616c6c5f302e3130b469707265635f61745f726563616c6c5f302e3230b469707265635f61745f726563616c6c5f302e3330b469707265635f61745f726563616c6c5f302e3430b469707265635f61745f726563616c6c5f302e3530b469707265635f61745f726563616c6c5f302e3630b469707265635f61745f726563616c6c5f302e3730b469707265635f61745f726563616c6c5f302e3830b469707265635f61745f726563616c6c5f302e3930b469707265635f61745f726563616c6c5f312e3030a76e756d5f726574a76e756d5f72656cab6e756d5f72656c5f726574c8051b0193a33c6638921b06c50510000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000144000000000000014400000000000001440000000000000144000000000000014400000000000001440000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f91929da55270726563a36d6170aa72656369705f72616e6ba46e646367a3505f35a4505f3130a4505f3135a4505f3230a4505f3330a5505f313030a5505f323030a5505f353030a6505f31303030c8027b0193a33c6638920d06c502709a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f3a6da0d3063add3f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f75c03a63c1dee23f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999c93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f9a9999999999b93f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f111111111111b13f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f9a9999999999a93f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f111111111111a13f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a843f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743f7b14ae47e17a743ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62603ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503ffca9f1d24d62503f', 6);
INSERT INTO recorded_schema.mcm_failures VALUES
	(4, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(4, 8, 'the song has no audio file', true),
	(5, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(5, 8, 'the song has no audio file', true),
	(7, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(7, 8, 'the song has no audio file', true),
	(8, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(8, 8, 'the song has no audio file', true),
	(9, 8, 'the song has no audio file', true),
	(10, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(10, 8, 'the song has no audio file', true),
	(11, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(11, 8, 'the song has no audio file', true),
	(14, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(14, 8, 'the song has no audio file', true),
	(15, 7, 'gaussian: the file is not audio in a known format, or its header is damaged', true),
	(15, 8, 'gaussian: the song has no audio file', true),
	(16, 7, 'profile: the file is not audio in a known format, or its header is damaged', true),
	(16, 8, 'profile: the song has no audio file', true),
	(17, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(17, 8, 'the song has no audio file', true),
	(18, 7, 'the file is not audio in a known format, or its header is damaged', true),
	(18, 8, 'the song has no audio file', true);
INSERT INTO recorded_schema.mcm_folded VALUES
	(8, 'only a key', '', '', '', '', ''),
	(1, '0.flac', '/music/0.flac', 'tune 0', 'synthetic 0', 'album 0', ''),
	(2, '1.flac', '/music/1.flac', 'tune 1', 'synthetic 1', 'album 1', ''),
	(3, '2.flac', '/music/2.flac', 'tune 2', 'synthetic 2', 'album 2', ''),
	(4, '3.flac', '/music/3.flac', 'tune 3', 'synthetic 0', 'album 3', ''),
	(5, '4.flac', '/music/4.flac', 'tune 4', 'synthetic 1', 'album 4', ''),
	(6, '5.flac', '/music/5.flac', 'tune 5', 'synthetic 2', 'album 5', ''),
	(7, 'damaged.mp3', '/music/damaged.mp3', '', '', '', '');
INSERT INTO recorded_schema.mcm_folders VALUES
	('\x2f6d75736963', NULL, true, NULL);
INSERT INTO recorded_schema.mcm_grounds VALUES
	(1, 1, 2, NULL, NULL, 'tagequal{"column": "artist"}all'),
	(2, 1, 23, 17, NULL, NULL),
	(3, 1, NULL, NULL, 3, NULL),
	(4, 2, 2, NULL, NULL, 'tagequal{"column": "artist"}all'),
	(5, 2, 24, 18, NULL, NULL),
	(6, 2, NULL, NULL, 3, NULL),
	(7, 3, 2, NULL, NULL, 'tagequal{"column": "artist"}all'),
	(8, 3, -1, 16, NULL, NULL),
	(9, 3, NULL, NULL, 3, NULL);
INSERT INTO recorded_schema.mcm_members VALUES
	(2, 1, ''),
	(2, 2, ''),
	(2, 3, ''),
	(2, 4, ''),
	(2, 5, ''),
	(2, 6, ''),
	(2, 7, ''),
	(2, 8, ''),
	(3, 1, 'Synthetic 0'),
	(3, 2, 'Synthetic 1'),
	(3, 3, 'Synthetic 2'),
	(3, 4, 'Synthetic 0'),
	(3, 5, 'Synthetic 1'),
	(3, 6, 'Synthetic 2'),
	(3, 7, ''),
	(3, 8, ''),
	(4, 1, 'bf7d17fc8d80b99bcaf175fbd64c88b5'),
	(4, 2, 'e4956fd4f6754f90b695464454ddd4a4'),
	(4, 3, '35e4647137c27742873d7067a2c8db80'),
	(4, 4, '9b77ba68acf840705f9df2d6502449bb'),
	(4, 5, '263de39a48eb2ab588712db2a569c4b0'),
	(4, 6, '170aaeb995afcf9cb530ed6798a1adc9'),
	(4, 7, 'c9875aee956f3f035cf10e9d091a0baa'),
	(4, 8, ''),
	(5, 1, 'bf7d17fc8d80b99bcaf175fbd64c88b5'),
	(5, 2, 'e4956fd4f6754f90b695464454ddd4a4'),
	(5, 3, '35e4647137c27742873d7067a2c8db80'),
	(5, 4, '9b77ba68acf840705f9df2d6502449bb'),
	(6, 1, 'c1be2a588446b99b56aad563233c8fdb'),
	(6, 2, 'ce04ed016a2bb3295877332961e74315'),
	(6, 3, '41b326829c7c8d9c3c53bc64126f273c'),
	(6, 4, 'e6d7630c18e388e9c1a67cc2cc663780'),
	(6, 5, ''),
	(6, 6, ''),
	(6, 7, ''),
	(6, 8, '');
INSERT INTO recorded_schema.mcm_pairs_12 VALUES
	(1, 2, 0.1428571492433548),
	(1, 3, 0.1428571492433548),
	(1, 4, 0.1428571492433548),
	(2, 1, 0.1428571492433548),
	(2, 3, 0.1428571492433548),
	(2, 4, 0.1428571492433548),
	(3, 1, 0.1428571492433548),
	(3, 2, 0.1428571492433548),
	(3, 4, 0.1428571492433548),
	(4, 1, 0.1428571492433548),
	(4, 2, 0.1428571492433548),
	(4, 3, 0.1428571492433548);
INSERT INTO recorded_schema.mcm_pairs_13 VALUES
	(1, 2, 1),
	(1, 3, 1),
	(1, 4, 0),
	(1, 5, 1),
	(1, 6, 1),
	(2, 1, 1),
	(2, 3, 1),
	(2, 4, 1),
	(2, 5, 0),
	(2, 6, 1),
	(3, 1, 1),
	(3, 2, 1),
	(3, 4, 1),
	(3, 5, 1),
	(3, 6, 0),
	(4, 1, 0),
	(4, 2, 1),
	(4, 3, 1),
	(4, 5, 1),
	(4, 6, 1),
	(5, 1, 1),
	(5, 2, 0),
	(5, 3, 1),
	(5, 4, 1),
	(5, 6, 1),
	(6, 1, 1),
	(6, 2, 1),
	(6, 3, 0),
	(6, 4, 1),
	(6, 5, 1);
INSERT INTO recorded_schema.mcm_pairs_14 VALUES
	(1, 4, 1.0523602962493896),
	(1, 5, 785.5919189453125),
	(2, 4, 863.3840942382812),
	(2, 5, 0.4882200062274933),
	(3, 5, 1728.2947998046875),
	(3, 6, 0.4704557955265045),
	(4, 1, 1.0523602962493896),
	(4, 5, 688.5513916015625),
	(5, 2, 0.4882200062274933),
	(5, 4, 688.5513916015625),
	(6, 3, 0.4704557955265045),
	(6, 5, 1643.75439453125);
INSERT INTO recorded_schema.mcm_pairs_15 VALUES
	(1, 2, 3),
	(1, 3, 5),
	(1, 4, 1),
	(1, 5, 2),
	(1, 6, 4),
	(2, 1, 3),
	(2, 3, 5),
	(2, 4, 2),
	(2, 5, 1),
	(2, 6, 4),
	(3, 1, 5),
	(3, 2, 3),
	(3, 4, 4),
	(3, 5, 2),
	(3, 6, 1),
	(4, 1, 1),
	(4, 2, 3),
	(4, 3, 4.496124267578125),
	(4, 5, 2),
	(4, 6, 4.496124267578125),
	(5, 1, 3),
	(5, 2, 1),
	(5, 3, 5),
	(5, 4, 2),
	(5, 6, 4),
	(6, 1, 5),
	(6, 2, 3),
	(6, 3, 1),
	(6, 4, 4),
	(6, 5, 2);
INSERT INTO recorded_schema.mcm_pairs_16 VALUES
	(1, 2, 0.6037124991416931),
	(1, 3, 3.0501346588134766),
	(1, 4, 0.06824687123298645),
	(1, 5, 3.31266450881958),
	(1, 6, 2.6438069343566895),
	(2, 1, 0.6037124991416931),
	(2, 3, 2.787656545639038),
	(2, 4, 4.12092399597168),
	(2, 5, 0.398486465215683),
	(2, 6, 1.3410941362380981),
	(3, 1, 3.0501346588134766),
	(3, 2, 2.787656545639038),
	(3, 4, 2.2900776863098145),
	(3, 5, 2.0700697898864746),
	(3, 6, 0.050785280764102936),
	(4, 1, 0.06824687123298645),
	(4, 2, 4.12092399597168),
	(4, 3, 2.2900776863098145),
	(4, 5, 0.5473110675811768),
	(4, 6, 3.0413742065429688),
	(5, 1, 3.31266450881958),
	(5, 2, 0.398486465215683),
	(5, 3, 2.0700697898864746),
	(5, 4, 0.5473110675811768),
	(5, 6, 2.853515625),
	(6, 1, 2.6438069343566895),
	(6, 2, 1.3410941362380981),
	(6, 3, 0.050785280764102936),
	(6, 4, 3.0413742065429688),
	(6, 5, 2.853515625);
INSERT INTO recorded_schema.mcm_pairs_17 VALUES
	(1, 2, 1.5128415822982788),
	(1, 3, 1.723471760749817),
	(1, 4, 0.15250051021575928),
	(1, 5, 1.493978500366211),
	(1, 6, 1.727815866470337),
	(2, 1, 1.5128415822982788),
	(2, 3, 1.6120822429656982),
	(2, 4, 1.5051498413085938),
	(2, 5, 0.16571271419525146),
	(2, 6, 1.616440773010254),
	(3, 1, 1.723471760749817),
	(3, 2, 1.6120822429656982),
	(3, 4, 1.7155543565750122),
	(3, 5, 1.5874133110046387),
	(3, 6, 0.10844345390796661),
	(4, 1, 0.15250051021575928),
	(4, 2, 1.5051498413085938),
	(4, 3, 1.7155543565750122),
	(4, 5, 1.485672950744629),
	(4, 6, 1.719901442527771),
	(5, 1, 1.493978500366211),
	(5, 2, 0.16571271419525146),
	(5, 3, 1.5874133110046387),
	(5, 4, 1.485672950744629),
	(5, 6, 1.5916547775268555),
	(6, 1, 1.727815866470337),
	(6, 2, 1.616440773010254),
	(6, 3, 0.10844345390796661),
	(6, 4, 1.719901442527771),
	(6, 5, 1.5916547775268555);
INSERT INTO recorded_schema.mcm_pairs_18 VALUES
	(1, 2, 1.6162066459655762),
	(1, 3, 1.7533652782440186),
	(1, 4, 0.2921070158481598),
	(1, 5, 1.6173927783966064),
	(1, 6, 1.7512550354003906),
	(2, 1, 1.6162066459655762),
	(2, 3, 1.7421537637710571),
	(2, 4, 1.5902518033981323),
	(2, 5, 0.23478613793849945),
	(2, 6, 1.7302309274673462),
	(3, 1, 1.7533652782440186),
	(3, 2, 1.7421537637710571),
	(3, 4, 1.7496446371078491),
	(3, 5, 1.7161147594451904),
	(3, 6, 0.22988279163837433),
	(4, 1, 0.2921070158481598),
	(4, 2, 1.5902518033981323),
	(4, 3, 1.7496446371078491),
	(4, 5, 1.5888075828552246),
	(4, 6, 1.7410897016525269),
	(5, 1, 1.6173927783966064),
	(5, 2, 0.23478613793849945),
	(5, 3, 1.7161147594451904),
	(5, 4, 1.5888075828552246),
	(5, 6, 1.7017160654067993),
	(6, 1, 1.7512550354003906),
	(6, 2, 1.7302309274673462),
	(6, 3, 0.22988279163837433),
	(6, 4, 1.7410897016525269),
	(6, 5, 1.7017160654067993);
INSERT INTO recorded_schema.mcm_pairs_19 VALUES
	(1, 2, 0.4000000059604645),
	(1, 3, 0.4000000059604645),
	(2, 4, 0.4000000059604645);
INSERT INTO recorded_schema.mcm_pairs_2 VALUES
	(1, 2, 0.5),
	(1, 8, 2),
	(2, 1, 0.5),
	(8, 1, 2);
INSERT INTO recorded_schema.mcm_pairs_3 VALUES
	(1, 2, 0.5),
	(1, 4, 0),
	(1, 5, 0.5),
	(2, 1, 0.5),
	(2, 4, 0.5),
	(2, 5, 0),
	(4, 1, 0),
	(4, 2, 0.5),
	(4, 5, 0.5),
	(5, 1, 0.5),
	(5, 2, 0),
	(5, 4, 0.5);
INSERT INTO recorded_schema.mcm_pairs_4 VALUES
	(1, 2, 950.015380859375),
	(1, 3, 3012.415283203125),
	(1, 4, 1.0523602962493896),
	(1, 5, 785.5919189453125),
	(1, 6, 2894.12646484375),
	(2, 1, 950.015380859375),
	(2, 3, 2116.37255859375),
	(2, 4, 863.3840942382812),
	(2, 5, 0.4882200062274933),
	(2, 6, 2033.7103271484375),
	(3, 1, 3012.415283203125),
	(3, 2, 2116.37255859375),
	(3, 4, 2873.33544921875),
	(3, 5, 1728.2947998046875),
	(3, 6, 0.4704557955265045),
	(4, 1, 1.0523602962493896),
	(4, 2, 863.3840942382812),
	(4, 3, 2873.33544921875),
	(4, 5, 688.5513916015625),
	(4, 6, 2747.98876953125),
	(5, 1, 785.5919189453125),
	(5, 2, 0.4882200062274933),
	(5, 3, 1728.2947998046875),
	(5, 4, 688.5513916015625),
	(5, 6, 1643.75439453125),
	(6, 1, 2894.12646484375),
	(6, 2, 2033.7103271484375),
	(6, 3, 0.4704557955265045),
	(6, 4, 2747.98876953125),
	(6, 5, 1643.75439453125);
INSERT INTO recorded_schema.mcm_pairs_5 VALUES
	(1, 4, 0.19175559282302856),
	(1, 5, 1.5770255327224731),
	(2, 4, 1.577673077583313),
	(2, 5, 0.18580424785614014),
	(3, 5, 1.6954509019851685),
	(3, 6, 0.15280455350875854),
	(4, 1, 0.19175559282302856),
	(4, 5, 1.55952787399292),
	(5, 2, 0.18580424785614014),
	(5, 4, 1.55952787399292),
	(6, 3, 0.15280455350875854),
	(6, 5, 1.6953336000442505);
INSERT INTO recorded_schema.mcm_pairs_6 VALUES
	(1, 2, 950.015380859375),
	(1, 3, 3012.415283203125),
	(1, 4, 1.0523602962493896),
	(2, 1, 950.015380859375),
	(2, 3, 2116.37255859375),
	(2, 4, 863.3840942382812),
	(3, 1, 3012.415283203125),
	(3, 2, 2116.37255859375),
	(3, 4, 2873.33544921875),
	(4, 1, 1.0523602962493896),
	(4, 2, 863.3840942382812),
	(4, 3, 2873.33544921875);
INSERT INTO recorded_schema.mcm_publications VALUES
	(1, 'title', 1, 'title', false, NULL, '', '{}'),
	(3, 'album', 3, 'album', false, NULL, '', '{}'),
	(4, 'genre', 4, 'genre', false, NULL, '', '{}'),
	(5, 'year', 5, 'year', false, NULL, '', '{}'),
	(6, 'mood', 14, 'mood', false, NULL, '', '{}'),
	(7, 'stars', 15, 'stars', true, NULL, '', '{}'),
	(8, 'day', 16, 'day', false, NULL, '', '{}'),
	(10, 'pairs', -3, 'songs', false, 2, 'import[]{"data": "8719cbb3b5486d05b1457fe770d63580", "file": "pairs.csv"}all', '{"import": "1"}'),
	(11, 'artists', -4, 'songs', false, 3, 'import[]{"data": "4730db51fef4463c48f3bba53308fe22", "file": "artists.csv"}all', '{"import": "1"}'),
	(12, 'timbre', 6, 'audio', false, 4, 'mfcc | gmmmonte_carlo{"components": 2, "n_mfcc": 3, "samples": 50}all', '{"decode": "1", "mfcc": "1", "gmm": "1", "monte_carlo": "1"}'),
	(13, 'gaussian', 7, 'audio', false, 5, 'mfcc | gaussianjs{"n_mfcc": 3}2', '{"decode": "1", "mfcc": "1", "gaussian": "1", "js": "1"}'),
	(14, 'restricted', 18, 'audio', false, 6, 'mfcc | gmmmonte_carlo{"components": 2, "n_mfcc": 3, "samples": 50}allsome', '{"decode": "1", "mfcc": "1", "gmm": "1", "monte_carlo": "1"}'),
	(15, 'states', 19, 'audio', false, 7, 'mfcc | hmm{"n_mfcc": 2, "state_components": 1, "states": 2}', '{"decode": "1", "mfcc": "1", "hmm": "1"}'),
	(16, 'own', 20, 'audio', false, 8, 'own_peak{}', '{"decode": "1", "own_peak": "526adb170b3bd39311e8588cf7df8ea0"}'),
	(17, 'external', 21, 'audio', false, 9, 'program{"command": "sh -c ''echo 7'' {audio}"}', '{"program": "1 ef6295f7bea547b6d2b4014a51f2aec0"}'),
	(18, 'profile', 8, 'audio', false, 10, 'mfcc | statisticswhitened_cosine{"excerpt": 600.0, "n_mfcc": 3}0', '{"decode": "1", "mfcc": "1", "statistics": "1", "whitened_cosine": "1"}'),
	(19, 'loudness', 10, 'audio', false, 11, 'loudness{}', '{"decode": "1", "loudness": "1"}'),
	(9, 'vectors', 22, 'vectors:vectors', false, 12, 'importedcosine{"vectors": "vectors"}all', '{"imported": "1", "cosine": "1"}'),
	(2, 'artist', 2, 'artist', false, 13, 'tagequal{"column": "artist"}all', '{"tag": "1", "equal": "1"}'),
	(20, 'shortlisted', 17, 'audio', false, 14, 'mfcc | gmmmonte_carlo["gaussian"]{"components": 2, "n_mfcc": 3, "samples": 50}2', '{"decode": "1", "mfcc": "1", "gmm": "1", "monte_carlo": "1"}'),
	(21, 'fused', -2, 'songs', false, 15, 'rank_fusion["timbre", "gaussian"]{}all', '{"rank_fusion": "1"}'),
	(22, 'sound', -1, 'songs', false, 16, 'mutual_proximity["profile"]{}all', '{"mutual_proximity": "1"}'),
	(23, 'gaussian__n_mfcc_2', 23, 'audio', false, 17, 'mfcc | gaussianjs{"n_mfcc": 2}100', '{"decode": "1", "mfcc": "1", "gaussian": "1", "js": "1"}'),
	(24, 'gaussian__n_mfcc_4', 24, 'audio', false, 18, 'mfcc | gaussianjs{"n_mfcc": 4}100', '{"decode": "1", "mfcc": "1", "gaussian": "1", "js": "1"}'),
	(25, 'heard', -5, 'songs', false, 19, 'listening[]{"test": "heard"}all1.4', '{"listening": "1"}');
INSERT INTO recorded_schema.mcm_query_scores VALUES
	(1, 1, 1),
	(1, 2, 1),
	(1, 3, 1),
	(1, 4, 1),
	(1, 5, 1),
	(1, 6, 1),
	(2, 1, 1),
	(2, 2, 1),
	(2, 3, 1),
	(2, 4, 1),
	(2, 5, 1),
	(2, 6, 1),
	(3, 1, 1),
	(3, 2, 1),
	(3, 3, 1),
	(3, 4, 1),
	(3, 5, 1),
	(3, 6, 1),
	(4, 1, 1),
	(4, 2, 1),
	(4, 3, 1),
	(4, 4, 1),
	(4, 5, 1),
	(4, 6, 1),
	(5, 1, 0.2),
	(5, 2, 0.2),
	(5, 3, 0.2),
	(5, 4, 0.2),
	(5, 5, 0.2),
	(5, 6, 0.2),
	(6, 1, 0.1),
	(6, 2, 0.1),
	(6, 3, 0.1),
	(6, 4, 0.1),
	(6, 5, 0.1),
	(6, 6, 0.1),
	(7, 1, 0.06666666666666667),
	(7, 2, 0.06666666666666667),
	(7, 3, 0.06666666666666667),
	(7, 4, 0.06666666666666667),
	(7, 5, 0.06666666666666667),
	(7, 6, 0.06666666666666667),
	(8, 1, 0.05),
	(8, 2, 0.05),
	(8, 3, 0.05),
	(8, 4, 0.05),
	(8, 5, 0.05),
	(8, 6, 0.05),
	(9, 1, 0.03333333333333333),
	(9, 2, 0.03333333333333333),
	(9, 3, 0.03333333333333333),
	(9, 4, 0.03333333333333333),
	(9, 5, 0.03333333333333333),
	(9, 6, 0.03333333333333333),
	(10, 1, 0.01),
	(10, 2, 0.01),
	(10, 3, 0.01),
	(10, 4, 0.01),
	(10, 5, 0.01),
	(10, 6, 0.01),
	(11, 1, 0.005),
	(11, 2, 0.005),
	(11, 3, 0.005),
	(11, 4, 0.005),
	(11, 5, 0.005),
	(11, 6, 0.005),
	(12, 1, 0.002),
	(12, 2, 0.002),
	(12, 3, 0.002),
	(12, 4, 0.002),
	(12, 5, 0.002),
	(12, 6, 0.002),
	(13, 1, 0.001),
	(13, 2, 0.001),
	(13, 3, 0.001),
	(13, 4, 0.001),
	(13, 5, 0.001),
	(13, 6, 0.001),
	(14, 1, 1),
	(14, 2, 1),
	(14, 3, 1),
	(14, 4, 1),
	(14, 5, 1),
	(14, 6, 1),
	(15, 1, 1),
	(15, 2, 1),
	(15, 3, 1),
	(15, 4, 1),
	(15, 5, 1),
	(15, 6, 1),
	(16, 1, 1),
	(16, 2, 1),
	(16, 3, 1),
	(16, 4, 1),
	(16, 5, 1),
	(16, 6, 1),
	(17, 1, 1),
	(17, 2, 1),
	(17, 3, 1),
	(17, 4, 1);
INSERT INTO recorded_schema.mcm_query_scores VALUES
	(17, 5, 1),
	(17, 6, 1),
	(18, 1, 1),
	(18, 2, 1),
	(18, 3, 1),
	(18, 4, 1),
	(18, 5, 1),
	(18, 6, 1),
	(19, 1, 1),
	(19, 2, 1),
	(19, 3, 1),
	(19, 4, 1),
	(19, 5, 1),
	(19, 6, 1),
	(20, 1, 1),
	(20, 2, 1),
	(20, 3, 1),
	(20, 4, 1),
	(20, 5, 1),
	(20, 6, 1),
	(21, 1, 1),
	(21, 2, 1),
	(21, 3, 1),
	(21, 4, 1),
	(21, 5, 1),
	(21, 6, 1),
	(22, 1, 1),
	(22, 2, 1),
	(22, 3, 1),
	(22, 4, 1),
	(22, 5, 1),
	(22, 6, 1),
	(23, 1, 1),
	(23, 2, 1),
	(23, 3, 1),
	(23, 4, 1),
	(23, 5, 1),
	(23, 6, 1),
	(24, 1, 1),
	(24, 2, 1),
	(24, 3, 1),
	(24, 4, 1),
	(24, 5, 1),
	(24, 6, 1),
	(25, 1, 5),
	(25, 2, 5),
	(25, 3, 5),
	(25, 4, 5),
	(25, 5, 5),
	(25, 6, 5),
	(26, 1, 1),
	(26, 2, 1),
	(26, 3, 1),
	(26, 4, 1),
	(26, 5, 1),
	(26, 6, 1),
	(27, 1, 1),
	(27, 2, 1),
	(27, 3, 1),
	(27, 4, 1),
	(27, 5, 1),
	(27, 6, 1),
	(28, 1, 1),
	(28, 2, 1),
	(28, 3, 1),
	(28, 4, 1),
	(28, 5, 1),
	(28, 6, 1),
	(29, 1, 1),
	(29, 2, 1),
	(29, 3, 1),
	(29, 4, 1),
	(29, 5, 1),
	(29, 6, 1),
	(30, 1, 1),
	(30, 2, 1),
	(30, 3, 1),
	(30, 4, 1),
	(30, 5, 1),
	(30, 6, 1),
	(31, 1, 1),
	(31, 2, 1),
	(31, 3, 1),
	(31, 4, 1),
	(31, 5, 1),
	(31, 6, 1),
	(32, 1, 0.2),
	(32, 2, 0.2),
	(32, 3, 0.2),
	(32, 4, 0.2),
	(32, 5, 0.2),
	(32, 6, 0.2),
	(33, 1, 0.1),
	(33, 2, 0.1),
	(33, 3, 0.1),
	(33, 4, 0.1),
	(33, 5, 0.1),
	(33, 6, 0.1),
	(34, 1, 0.06666666666666667),
	(34, 2, 0.06666666666666667);
INSERT INTO recorded_schema.mcm_query_scores VALUES
	(34, 3, 0.06666666666666667),
	(34, 4, 0.06666666666666667),
	(34, 5, 0.06666666666666667),
	(34, 6, 0.06666666666666667),
	(35, 1, 0.05),
	(35, 2, 0.05),
	(35, 3, 0.05),
	(35, 4, 0.05),
	(35, 5, 0.05),
	(35, 6, 0.05),
	(36, 1, 0.03333333333333333),
	(36, 2, 0.03333333333333333),
	(36, 3, 0.03333333333333333),
	(36, 4, 0.03333333333333333),
	(36, 5, 0.03333333333333333),
	(36, 6, 0.03333333333333333),
	(37, 1, 0.01),
	(37, 2, 0.01),
	(37, 3, 0.01),
	(37, 4, 0.01),
	(37, 5, 0.01),
	(37, 6, 0.01),
	(38, 1, 0.005),
	(38, 2, 0.005),
	(38, 3, 0.005),
	(38, 4, 0.005),
	(38, 5, 0.005),
	(38, 6, 0.005),
	(39, 1, 0.002),
	(39, 2, 0.002),
	(39, 3, 0.002),
	(39, 4, 0.002),
	(39, 5, 0.002),
	(39, 6, 0.002),
	(40, 1, 0.001),
	(40, 2, 0.001),
	(40, 3, 0.001),
	(40, 4, 0.001),
	(40, 5, 0.001),
	(40, 6, 0.001),
	(41, 1, 1),
	(41, 2, 1),
	(41, 3, 1),
	(41, 4, 1),
	(41, 5, 1),
	(41, 6, 1),
	(42, 1, 1),
	(42, 2, 1),
	(42, 3, 1),
	(42, 4, 1),
	(42, 5, 1),
	(42, 6, 1),
	(43, 1, 1),
	(43, 2, 1),
	(43, 3, 1),
	(43, 4, 1),
	(43, 5, 1),
	(43, 6, 1),
	(44, 1, 1),
	(44, 2, 1),
	(44, 3, 1),
	(44, 4, 1),
	(44, 5, 1),
	(44, 6, 1),
	(45, 1, 1),
	(45, 2, 1),
	(45, 3, 1),
	(45, 4, 1),
	(45, 5, 1),
	(45, 6, 1),
	(46, 1, 1),
	(46, 2, 1),
	(46, 3, 1),
	(46, 4, 1),
	(46, 5, 1),
	(46, 6, 1),
	(47, 1, 1),
	(47, 2, 1),
	(47, 3, 1),
	(47, 4, 1),
	(47, 5, 1),
	(47, 6, 1),
	(48, 1, 1),
	(48, 2, 1),
	(48, 3, 1),
	(48, 4, 1),
	(48, 5, 1),
	(48, 6, 1),
	(49, 1, 1),
	(49, 2, 1),
	(49, 3, 1),
	(49, 4, 1),
	(49, 5, 1),
	(49, 6, 1),
	(50, 1, 1),
	(50, 2, 1),
	(50, 3, 1),
	(50, 4, 1),
	(50, 5, 1),
	(50, 6, 1);
INSERT INTO recorded_schema.mcm_query_scores VALUES
	(51, 1, 1),
	(51, 2, 1),
	(51, 3, 1),
	(51, 4, 1),
	(51, 5, 1),
	(51, 6, 1),
	(52, 1, 5),
	(52, 2, 5),
	(52, 3, 5),
	(52, 4, 5),
	(52, 5, 5),
	(52, 6, 5),
	(53, 1, 1),
	(53, 2, 1),
	(53, 3, 1),
	(53, 4, 1),
	(53, 5, 1),
	(53, 6, 1),
	(54, 1, 1),
	(54, 2, 1),
	(54, 3, 1),
	(54, 4, 1),
	(54, 5, 1),
	(54, 6, 1),
	(55, 1, 1),
	(55, 2, 1),
	(55, 3, 1),
	(55, 4, 1),
	(55, 5, 1),
	(55, 6, 1),
	(56, 1, 1),
	(56, 2, 1),
	(56, 3, 1),
	(56, 4, 1),
	(56, 5, 1),
	(56, 6, 1),
	(57, 1, 1),
	(57, 2, 1),
	(57, 3, 1),
	(57, 4, 1),
	(57, 5, 1),
	(57, 6, 1),
	(58, 1, 1),
	(58, 2, 1),
	(58, 3, 1),
	(58, 4, 1),
	(58, 5, 1),
	(58, 6, 1),
	(59, 1, 0.2),
	(59, 2, 0.2),
	(59, 3, 0.2),
	(59, 4, 0.2),
	(59, 5, 0.2),
	(59, 6, 0.2),
	(60, 1, 0.1),
	(60, 2, 0.1),
	(60, 3, 0.1),
	(60, 4, 0.1),
	(60, 5, 0.1),
	(60, 6, 0.1),
	(61, 1, 0.06666666666666667),
	(61, 2, 0.06666666666666667),
	(61, 3, 0.06666666666666667),
	(61, 4, 0.06666666666666667),
	(61, 5, 0.06666666666666667),
	(61, 6, 0.06666666666666667),
	(62, 1, 0.05),
	(62, 2, 0.05),
	(62, 3, 0.05),
	(62, 4, 0.05),
	(62, 5, 0.05),
	(62, 6, 0.05),
	(63, 1, 0.03333333333333333),
	(63, 2, 0.03333333333333333),
	(63, 3, 0.03333333333333333),
	(63, 4, 0.03333333333333333),
	(63, 5, 0.03333333333333333),
	(63, 6, 0.03333333333333333),
	(64, 1, 0.01),
	(64, 2, 0.01),
	(64, 3, 0.01),
	(64, 4, 0.01),
	(64, 5, 0.01),
	(64, 6, 0.01),
	(65, 1, 0.005),
	(65, 2, 0.005),
	(65, 3, 0.005),
	(65, 4, 0.005),
	(65, 5, 0.005),
	(65, 6, 0.005),
	(66, 1, 0.002),
	(66, 2, 0.002),
	(66, 3, 0.002),
	(66, 4, 0.002),
	(66, 5, 0.002),
	(66, 6, 0.002),
	(67, 1, 0.001),
	(67, 2, 0.001),
	(67, 3, 0.001),
	(67, 4, 0.001);
INSERT INTO recorded_schema.mcm_query_scores VALUES
	(67, 5, 0.001),
	(67, 6, 0.001),
	(68, 1, 1),
	(68, 2, 1),
	(68, 3, 1),
	(68, 4, 1),
	(68, 5, 1),
	(68, 6, 1),
	(69, 1, 1),
	(69, 2, 1),
	(69, 3, 1),
	(69, 4, 1),
	(69, 5, 1),
	(69, 6, 1),
	(70, 1, 1),
	(70, 2, 1),
	(70, 3, 1),
	(70, 4, 1),
	(70, 5, 1),
	(70, 6, 1),
	(71, 1, 1),
	(71, 2, 1),
	(71, 3, 1),
	(71, 4, 1),
	(71, 5, 1),
	(71, 6, 1),
	(72, 1, 1),
	(72, 2, 1),
	(72, 3, 1),
	(72, 4, 1),
	(72, 5, 1),
	(72, 6, 1),
	(73, 1, 1),
	(73, 2, 1),
	(73, 3, 1),
	(73, 4, 1),
	(73, 5, 1),
	(73, 6, 1),
	(74, 1, 1),
	(74, 2, 1),
	(74, 3, 1),
	(74, 4, 1),
	(74, 5, 1),
	(74, 6, 1),
	(75, 1, 1),
	(75, 2, 1),
	(75, 3, 1),
	(75, 4, 1),
	(75, 5, 1),
	(75, 6, 1),
	(76, 1, 1),
	(76, 2, 1),
	(76, 3, 1),
	(76, 4, 1),
	(76, 5, 1),
	(76, 6, 1),
	(77, 1, 1),
	(77, 2, 1),
	(77, 3, 1),
	(77, 4, 1),
	(77, 5, 1),
	(77, 6, 1),
	(78, 1, 1),
	(78, 2, 1),
	(78, 3, 1),
	(78, 4, 1),
	(78, 5, 1),
	(78, 6, 1),
	(79, 1, 5),
	(79, 2, 5),
	(79, 3, 5),
	(79, 4, 5),
	(79, 5, 5),
	(79, 6, 5),
	(80, 1, 1),
	(80, 2, 1),
	(80, 3, 1),
	(80, 4, 1),
	(80, 5, 1),
	(80, 6, 1),
	(81, 1, 1),
	(81, 2, 1),
	(81, 3, 1),
	(81, 4, 1),
	(81, 5, 1),
	(81, 6, 1);
INSERT INTO recorded_schema.mcm_results VALUES
	(2, '208aa87539bc8ede2299f57d56bfbb46', 'all', NULL, '208aa87539bc8ede2299f57d56bfbb46', 'none', '208aa87539bc8ede2299f57d56bfbb46', NULL, NULL, 2, 2, 3, '2027-01-04T18:48:33Z'),
	(3, 'bbffc22e2b91813c680fdeb30abf5e30', 'all', NULL, 'bbffc22e2b91813c680fdeb30abf5e30', 'none', 'bbffc22e2b91813c680fdeb30abf5e30', NULL, NULL, 3, 3, 4, '2027-01-04T18:48:33Z'),
	(4, '3c8b6fcbc7b66190439cffdfb834337d', 'all', NULL, '70bbb9eae1021dedbd32df4720e8ea19', 'blob', '3c8b6fcbc7b66190439cffdfb834337d', NULL, NULL, 4, 4, 6, '2027-01-04T18:48:34Z'),
	(5, 'b310107d42dc880fc0993c64701d5ef2', '2', NULL, '0297c6ca09745819cb7f4eb719222e4e', 'blob', 'b310107d42dc880fc0993c64701d5ef2', NULL, NULL, 4, 5, 6, '2027-01-04T18:48:34Z'),
	(6, '3c8b6fcbc7b66190439cffdfb834337d', 'all', 'some', '70bbb9eae1021dedbd32df4720e8ea19', 'blob', '3c8b6fcbc7b66190439cffdfb834337d', NULL, NULL, 5, 6, 4, '2027-01-04T18:48:34Z'),
	(7, '841fa9cbf45aeadfcebbcd717f7da7d4', NULL, NULL, '841fa9cbf45aeadfcebbcd717f7da7d4', 'blob', '841fa9cbf45aeadfcebbcd717f7da7d4', NULL, NULL, 4, NULL, 6, '2027-01-04T18:48:34Z'),
	(8, '612bcf673d1d99ba35bf429159effffc', NULL, NULL, '612bcf673d1d99ba35bf429159effffc', 'text', '612bcf673d1d99ba35bf429159effffc', NULL, NULL, 4, NULL, 6, '2027-01-04T18:48:34Z'),
	(9, 'b4bc042f063e9feca067f23d6f16fc8f', NULL, NULL, 'b4bc042f063e9feca067f23d6f16fc8f', 'integer', 'b4bc042f063e9feca067f23d6f16fc8f', NULL, NULL, 4, NULL, 7, '2027-01-04T18:48:34Z'),
	(10, '99419c305091d05615e15485ef774ae4', '0', NULL, '587ced5b3c97aeadae8c5618286ea36f', 'blob', 'd90a478b648c5875bcf8a00b9c745309', NULL, NULL, 4, 10, 6, '2027-01-04T18:48:34Z'),
	(11, '3382f4b584284b8b83055b50cddb373d', NULL, NULL, '3382f4b584284b8b83055b50cddb373d', 'real', '3382f4b584284b8b83055b50cddb373d', NULL, NULL, 4, NULL, 6, '2027-01-04T18:48:34Z'),
	(12, '2a89b132f6d99b7cb6494f9aa3bdfc4d', 'all', NULL, 'b5720b5ac4c53e507ee99f00e206ce74', 'blob', '2a89b132f6d99b7cb6494f9aa3bdfc4d', NULL, NULL, 6, 12, 4, '2027-01-04T18:48:34Z'),
	(13, '8eac9399fa7a06dde463a4461a6d6bbb', 'all', NULL, '7fda830391975954ec5cd8f5d8d1ed5b', 'blob', '8eac9399fa7a06dde463a4461a6d6bbb', NULL, NULL, 3, 13, 6, '2027-01-04T18:48:34Z'),
	(14, 'e55dcf2fffa0d938359494c4c7711772', '2', NULL, '70bbb9eae1021dedbd32df4720e8ea19', 'blob', '3c8b6fcbc7b66190439cffdfb834337d', NULL, 'only each song''s 2 nearest by gaussian are ranked', 4, 14, 6, '2027-01-04T18:48:34Z'),
	(15, '147457045422a79f272e130d40120532', 'all', NULL, '76473d6e55b93a9dd6b72b326f849519', 'none', 'b80a65bd380d5dee396e5f1e04629651', NULL, NULL, 2, 15, 6, '2027-01-04T18:48:35Z'),
	(16, 'b4cc04a64401d99235f98413495dfab9', 'all', NULL, '1772f90201904a63b59ec1ce1f6f1231', 'none', 'dc6f0e87054e7b2dc76d8aeff0c64131', NULL, NULL, 2, 16, 6, '2027-01-04T18:48:35Z'),
	(17, '0f5d25e4efdad158ece19c0d3cf3e262', '100', NULL, '28aae0e6a46bbed2537e73502dfdf133', 'blob', '0f5d25e4efdad158ece19c0d3cf3e262', NULL, NULL, 4, 17, 6, '2027-01-04T18:48:35Z'),
	(18, 'ace6cbbdb2d9b38036f98c709ca27ba0', '100', NULL, 'c7c485b1449734e0f41ee9486034bf70', 'blob', 'ace6cbbdb2d9b38036f98c709ca27ba0', NULL, NULL, 4, 18, 6, '2027-01-04T18:48:35Z'),
	(19, 'e79d5b519f47c46dbd628ef642743673', 'all', NULL, 'e79d5b519f47c46dbd628ef642743673', 'none', 'e79d5b519f47c46dbd628ef642743673', NULL, NULL, 2, 19, 4, '2027-01-04T18:48:35Z');
INSERT INTO recorded_schema.mcm_scores VALUES
	(1, 1, 'Rprec', 1),
	(2, 1, 'map', 1),
	(3, 1, 'recip_rank', 1),
	(4, 1, 'ndcg', 1),
	(5, 1, 'P_5', 0.19999999999999998),
	(6, 1, 'P_10', 0.09999999999999999),
	(7, 1, 'P_15', 0.06666666666666667),
	(8, 1, 'P_20', 0.049999999999999996),
	(9, 1, 'P_30', 0.03333333333333333),
	(10, 1, 'P_100', 0.01),
	(11, 1, 'P_200', 0.005),
	(12, 1, 'P_500', 0.002),
	(13, 1, 'P_1000', 0.001),
	(14, 1, 'iprec_at_recall_0.00', 1),
	(15, 1, 'iprec_at_recall_0.10', 1),
	(16, 1, 'iprec_at_recall_0.20', 1),
	(17, 1, 'iprec_at_recall_0.30', 1),
	(18, 1, 'iprec_at_recall_0.40', 1),
	(19, 1, 'iprec_at_recall_0.50', 1),
	(20, 1, 'iprec_at_recall_0.60', 1),
	(21, 1, 'iprec_at_recall_0.70', 1),
	(22, 1, 'iprec_at_recall_0.80', 1),
	(23, 1, 'iprec_at_recall_0.90', 1),
	(24, 1, 'iprec_at_recall_1.00', 1),
	(25, 1, 'num_ret', 30),
	(26, 1, 'num_rel', 6),
	(27, 1, 'num_rel_ret', 6),
	(28, 2, 'Rprec', 1),
	(29, 2, 'map', 1),
	(30, 2, 'recip_rank', 1),
	(31, 2, 'ndcg', 1),
	(32, 2, 'P_5', 0.19999999999999998),
	(33, 2, 'P_10', 0.09999999999999999),
	(34, 2, 'P_15', 0.06666666666666667),
	(35, 2, 'P_20', 0.049999999999999996),
	(36, 2, 'P_30', 0.03333333333333333),
	(37, 2, 'P_100', 0.01),
	(38, 2, 'P_200', 0.005),
	(39, 2, 'P_500', 0.002),
	(40, 2, 'P_1000', 0.001),
	(41, 2, 'iprec_at_recall_0.00', 1),
	(42, 2, 'iprec_at_recall_0.10', 1),
	(43, 2, 'iprec_at_recall_0.20', 1),
	(44, 2, 'iprec_at_recall_0.30', 1),
	(45, 2, 'iprec_at_recall_0.40', 1),
	(46, 2, 'iprec_at_recall_0.50', 1),
	(47, 2, 'iprec_at_recall_0.60', 1),
	(48, 2, 'iprec_at_recall_0.70', 1),
	(49, 2, 'iprec_at_recall_0.80', 1),
	(50, 2, 'iprec_at_recall_0.90', 1),
	(51, 2, 'iprec_at_recall_1.00', 1),
	(52, 2, 'num_ret', 30),
	(53, 2, 'num_rel', 6),
	(54, 2, 'num_rel_ret', 6),
	(55, 3, 'Rprec', 1),
	(56, 3, 'map', 1),
	(57, 3, 'recip_rank', 1),
	(58, 3, 'ndcg', 1),
	(59, 3, 'P_5', 0.19999999999999998),
	(60, 3, 'P_10', 0.09999999999999999),
	(61, 3, 'P_15', 0.06666666666666667),
	(62, 3, 'P_20', 0.049999999999999996),
	(63, 3, 'P_30', 0.03333333333333333),
	(64, 3, 'P_100', 0.01),
	(65, 3, 'P_200', 0.005),
	(66, 3, 'P_500', 0.002),
	(67, 3, 'P_1000', 0.001),
	(68, 3, 'iprec_at_recall_0.00', 1),
	(69, 3, 'iprec_at_recall_0.10', 1),
	(70, 3, 'iprec_at_recall_0.20', 1),
	(71, 3, 'iprec_at_recall_0.30', 1),
	(72, 3, 'iprec_at_recall_0.40', 1),
	(73, 3, 'iprec_at_recall_0.50', 1),
	(74, 3, 'iprec_at_recall_0.60', 1),
	(75, 3, 'iprec_at_recall_0.70', 1),
	(76, 3, 'iprec_at_recall_0.80', 1),
	(77, 3, 'iprec_at_recall_0.90', 1),
	(78, 3, 'iprec_at_recall_1.00', 1),
	(79, 3, 'num_ret', 30),
	(80, 3, 'num_rel', 6),
	(81, 3, 'num_rel_ret', 6);
INSERT INTO recorded_schema.mcm_snapshots VALUES
	(2, '795927358ea8aa89c9cc308a2c4aa269', 'songs', NULL, '758@1799088513.672681'),
	(3, 'e791ec3ea25d16f7c60583dda99443db', 'artist', NULL, '758@1799088513.672681'),
	(4, '5a25ae0a805404aa6a7d5184140c5c95', 'audio', NULL, '758@1799088513.672681'),
	(5, '35a070765f5d7478b9b6f5d3bf1777f2', 'audio', 'some', '758@1799088513.672681758@1799088513.672681'),
	(6, '4e94cd5b08d429e4559f5a94364779d6', 'vectors:vectors', NULL, '758@1799088513.672681');
INSERT INTO recorded_schema.mcm_sources VALUES
	('songs', '758@1799088513.672681'),
	('audio', '758@1799088513.672681'),
	('title', '758@1799088513.672681'),
	('artist', '758@1799088513.672681'),
	('album', '758@1799088513.672681'),
	('genre', '758@1799088513.672681'),
	('year', '758@1799088513.672681'),
	('set:some', '758@1799088513.672681'),
	('mood', '758@1799088513.672681'),
	('stars', '758@1799088513.672681'),
	('day', '758@1799088513.672681'),
	('vectors:vectors', '758@1799088513.672681'),
	('path', '868@1799088515.959593');
INSERT INTO recorded_schema.mcm_tiles VALUES
	(1, '2a89b132f6d99b7cb6494f9aa3bdfc4d', 0.0002680180004972499, '\xcd5c23422c15df6094d915b580760267', '\xcd5c23422c15df6094d915b580760267', '\x000000002549123e2549123e00000000', NULL),
	(2, '2a89b132f6d99b7cb6494f9aa3bdfc4d', 0.00027878400214831345, '\xce463e4e4193d92074c4710c86b16b73', '\xcd5c23422c15df6094d915b580760267', '\x2549123e2549123e2549123e2549123e', NULL),
	(3, '2a89b132f6d99b7cb6494f9aa3bdfc4d', 0.00023060300009092316, '\xce463e4e4193d92074c4710c86b16b73', '\xce463e4e4193d92074c4710c86b16b73', '\x000000002549123e2549123e00000000', NULL),
	(4, '3c8b6fcbc7b66190439cffdfb834337d', 0.0002096010030072648, '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\x00000000fc806d44fc806d4400000000', NULL),
	(5, '3c8b6fcbc7b66190439cffdfb834337d', 0.0001904519995150622, '\xa13be19b3832f21a38207c5634ddbb4d', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xa5463c45f6450445beb3863f95d85744', NULL),
	(6, '3c8b6fcbc7b66190439cffdfb834337d', 0.00026260999948135577, '\xa13be19b3832f21a38207c5634ddbb4d', '\xa13be19b3832f21a38207c5634ddbb4d', '\x000000005e9533455e95334500000000', NULL),
	(7, '3c8b6fcbc7b66190439cffdfb834337d', 0.0002035630022874102, '\x5a957524cdf11e13cee7d7ca5c57850b', '\x5a957524cdf11e13cee7d7ca5c57850b', '\x000000002478cd442478cd4400000000', NULL),
	(8, '3c8b6fcbc7b66190439cffdfb834337d', 0.00018184000145993195, '\x5a957524cdf11e13cee7d7ca5c57850b', '\xcd5cc046fe8bbe5fc8a73a7beab74a72a13be19b3832f21a38207c5634ddbb4d', '\xe2654444f9f7f93e6f09d8444a232c4406e23445bb36fe4495dff03ed2bf2b45', NULL),
	(9, 'b310107d42dc880fc0993c64701d5ef2', 0.00027711200527846813, '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\x00000000a6d9cb3fa6d9cb3f00000000', NULL),
	(10, 'b310107d42dc880fc0993c64701d5ef2', 0.00024696599939488806, '\xa13be19b3832f21a38207c5634ddbb4d', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xa748df3f2141dd3f945b443e31f1c93f', NULL),
	(11, 'b310107d42dc880fc0993c64701d5ef2', 0.0003078070003539324, '\xa13be19b3832f21a38207c5634ddbb4d', '\xa13be19b3832f21a38207c5634ddbb4d', '\x00000000464dde3f464dde3f00000000', NULL),
	(12, 'b310107d42dc880fc0993c64701d5ef2', 0.0002800050024234224, '\x5a957524cdf11e13cee7d7ca5c57850b', '\x5a957524cdf11e13cee7d7ca5c57850b', '\x00000000b100d93fb100d93f00000000', NULL),
	(13, 'b310107d42dc880fc0993c64701d5ef2', 0.00024404400028288364, '\x5a957524cdf11e13cee7d7ca5c57850b', '\xcd5cc046fe8bbe5fc8a73a7beab74a72a13be19b3832f21a38207c5634ddbb4d', '\xf9dbc93f78433e3e8904d93f9c9ec73f0047df3fed18dd3fcc781c3e5694de3f', NULL),
	(14, 'd90a478b648c5875bcf8a00b9c745309', 0.0001805970023269765, '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\x000000004cbd7d3f4cbd7d3f00000000', NULL),
	(15, 'd90a478b648c5875bcf8a00b9c745309', 0.00017611199655220844, '\xa13be19b3832f21a38207c5634ddbb4d', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\x4de5c03f58deb43fde00823ea199c33f', NULL),
	(16, 'd90a478b648c5875bcf8a00b9c745309', 0.00018576499860500917, '\xa13be19b3832f21a38207c5634ddbb4d', '\xa13be19b3832f21a38207c5634ddbb4d', '\x00000000e463b03fe463b03f00000000', NULL),
	(17, 'd90a478b648c5875bcf8a00b9c745309', 0.00019303600129205734, '\x5a957524cdf11e13cee7d7ca5c57850b', '\x5a957524cdf11e13cee7d7ca5c57850b', '\x00000000b235b43fb235b43f00000000', NULL),
	(18, 'd90a478b648c5875bcf8a00b9c745309', 0.00015631200585630722, '\x5a957524cdf11e13cee7d7ca5c57850b', '\xcd5cc046fe8bbe5fc8a73a7beab74a72a13be19b3832f21a38207c5634ddbb4d', '\x9fd4b83fca3a883f5005aa3f02dd783f2285b73f43649c3f8e31e93e1f41c03f', NULL),
	(19, '8eac9399fa7a06dde463a4461a6d6bbb', 0.000239756001974456, '\x688da58f6eede35898a4e9d5bed62e68', '\x688da58f6eede35898a4e9d5bed62e68', '\x000000000000803f0000803f00000000', NULL),
	(20, '8eac9399fa7a06dde463a4461a6d6bbb', 0.00017240600209333934, '\xed16e7a0d2c89954', '\x688da58f6eede35898a4e9d5bed62e68', '\x0000803f0000803f', NULL),
	(21, '8eac9399fa7a06dde463a4461a6d6bbb', 0.00011253699994995259, '\xed16e7a0d2c89954', '\xed16e7a0d2c89954', '\x00000000', NULL),
	(22, '0f5d25e4efdad158ece19c0d3cf3e262', 0.00027738199787563644, '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\x00000000cba4c13fcba4c13f00000000', NULL),
	(23, '0f5d25e4efdad158ece19c0d3cf3e262', 0.0002714630027185194, '\xa13be19b3832f21a38207c5634ddbb4d', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xb99adc3fb658ce3f18291c3ec0a8c03f', NULL),
	(24, '0f5d25e4efdad158ece19c0d3cf3e262', 0.0002842720023181755, '\xa13be19b3832f21a38207c5634ddbb4d', '\xa13be19b3832f21a38207c5634ddbb4d', '\x000000004997db3f4997db3f00000000', NULL),
	(25, '0f5d25e4efdad158ece19c0d3cf3e262', 0.0002748379993136041, '\x5a957524cdf11e13cee7d7ca5c57850b', '\x5a957524cdf11e13cee7d7ca5c57850b', '\x0000000058bbcb3f58bbcb3f00000000', NULL),
	(26, '0f5d25e4efdad158ece19c0d3cf3e262', 0.00033840300238807686, '\x5a957524cdf11e13cee7d7ca5c57850b', '\xcd5cc046fe8bbe5fc8a73a7beab74a72a13be19b3832f21a38207c5634ddbb4d', '\xb03abf3f98b0293e5c30cb3f882abe3f1229dd3f88e7ce3f9a17de3dbb25dc3f', NULL),
	(27, 'ace6cbbdb2d9b38036f98c709ca27ba0', 0.0002967200016428251, '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\x00000000dcdfce3fdcdfce3f00000000', NULL),
	(28, 'ace6cbbdb2d9b38036f98c709ca27ba0', 0.0002687090018298477, '\xa13be19b3832f21a38207c5634ddbb4d', '\xcd5cc046fe8bbe5fc8a73a7beab74a72', '\x466ee03fe5fede3f0d8f953e5f8dcb3f', NULL),
	(29, 'ace6cbbdb2d9b38036f98c709ca27ba0', 0.0003300399985164404, '\xa13be19b3832f21a38207c5634ddbb4d', '\xa13be19b3832f21a38207c5634ddbb4d', '\x000000005bf4df3f5bf4df3f00000000', NULL),
	(30, 'ace6cbbdb2d9b38036f98c709ca27ba0', 0.00036548199932440184, '\x5a957524cdf11e13cee7d7ca5c57850b', '\x5a957524cdf11e13cee7d7ca5c57850b', '\x00000000d5d1d93fd5d1d93f00000000', NULL),
	(31, 'ace6cbbdb2d9b38036f98c709ca27ba0', 0.0002468570019118488, '\x5a957524cdf11e13cee7d7ca5c57850b', '\xcd5cc046fe8bbe5fc8a73a7beab74a72a13be19b3832f21a38207c5634ddbb4d', '\xba06cf3fc76b703ea6a9db3f0c5ecb3f2029e03f3578dd3f65666b3e07dcde3f', NULL);
INSERT INTO recorded_schema.mcm_values VALUES
	('b5720b5ac4c53e507ee99f00e206ce74', 'c1be2a588446b99b56aad563233c8fdb', 'blob', NULL, NULL, NULL, '\xc7290193a33c66389104c4200000000000000040000000000000f03f000000000000f03f000000000000f03f'),
	('b5720b5ac4c53e507ee99f00e206ce74', 'ce04ed016a2bb3295877332961e74315', 'blob', NULL, NULL, NULL, '\xc7290193a33c66389104c420000000000000f03f0000000000000040000000000000f03f000000000000f03f'),
	('b5720b5ac4c53e507ee99f00e206ce74', '41b326829c7c8d9c3c53bc64126f273c', 'blob', NULL, NULL, NULL, '\xc7290193a33c66389104c420000000000000f03f000000000000f03f0000000000000040000000000000f03f'),
	('b5720b5ac4c53e507ee99f00e206ce74', 'e6d7630c18e388e9c1a67cc2cc663780', 'blob', NULL, NULL, NULL, '\xc7290193a33c66389104c420000000000000f03f000000000000f03f000000000000f03f0000000000000040'),
	('70bbb9eae1021dedbd32df4720e8ea19', '170aaeb995afcf9cb530ed6798a1adc9', 'blob', NULL, NULL, NULL, '\xc7b10383a777656967687473c7190193a33c66389102c410d7755dd71d3de33f51144551c485d93fa56d65616e73c73a0193a33c6638920203c430dcaa1d40c75e0440ba6c185aaf6a4ec08ad3d65896bc13c0dc905996cce8f03f4863e3daecf94fc088e324f964251dc0ab636f76617269616e636573c73a0193a33c6638920203c4305395efbfea1a1340586caee259c10340a84ebb3e61070d4036be8ea20db11940e7e724f978530240215adf0e4d951540'),
	('0297c6ca09745819cb7f4eb719222e4e', '170aaeb995afcf9cb530ed6798a1adc9', 'blob', NULL, NULL, NULL, '\xc78a0282a46d65616ec7210193a33c66389103c41804411084a33cff3f144551d4e5094fc00cc330bc317d17c0aa636f76617269616e6365c7520193a33c6638920303c448a14fa02ffbdb17403eff5381e5b00040ccbc39fa8ca8d63f3eff5381e5b0004088bbfca82fec12401dab04f7f2930540ccbc39fa8ca8d63f1dab04f7f293054063fbaec1e3a31640'),
	('841fa9cbf45aeadfcebbcd717f7da7d4', '170aaeb995afcf9cb530ed6798a1adc9', 'blob', NULL, NULL, NULL, '\xc7f50485ab6f63637570616e63696573c7190193a33c66389102c410b53eb7353833e93f2a0523291f33cb3fab7472616e736974696f6e73c72a0193a33c6638920202c420ce7108e9f45aef3f36c6f1de62a1943f0000000000000000000000000000f03fa777656967687473c71a0193a33c6638920201c410000000000000f03f000000000000f03fa56d65616e73c72b0193a33c663893020102c4207a9047e34940ff3f967a258ebbef4ec0496a41cb1c2fff3f2291ba33dd6a4fc0ab636f76617269616e636573c72b0193a33c663893020102c420e65ba85124041240cf21abb849850c400a0471a2b9c126409e5a235293a42040'),
	('612bcf673d1d99ba35bf429159effffc', '170aaeb995afcf9cb530ed6798a1adc9', 'text', NULL, NULL, 'loud', NULL),
	('b4bc042f063e9feca067f23d6f16fc8f', '170aaeb995afcf9cb530ed6798a1adc9', 'integer', 7, NULL, NULL, NULL),
	('587ced5b3c97aeadae8c5618286ea36f', '170aaeb995afcf9cb530ed6798a1adc9', 'blob', NULL, NULL, NULL, '\xc7390193a33c66389106c43004411084a33cff3f144551d4e5094fc00cc330bc317d17c04ea9d329d48903403658027b696601407193170e5e080340'),
	('3382f4b584284b8b83055b50cddb373d', '170aaeb995afcf9cb530ed6798a1adc9', 'real', NULL, -13.775675055609264, NULL, NULL),
	('70bbb9eae1021dedbd32df4720e8ea19', '263de39a48eb2ab588712db2a569c4b0', 'blob', NULL, NULL, NULL, '\xc7b10383a777656967687473c7190193a33c66389102c4108ee3388eb309dc3f398ee33826fbe13fa56d65616e73c73a0193a33c6638920203c4307d8a652e8b374640f37493ff934606c0892fbf04baab3ec018345391193445403afee1b695c319c0f26c5667158040c0ab636f76617269616e636573c73a0193a33c6638920203c4300499d0158e2e1740b9772e70baa70c4098da13716eaa124085fc27bf961e1540cf5437bb31b30740b378e57377ee0c40'),
	('0297c6ca09745819cb7f4eb719222e4e', '263de39a48eb2ab588712db2a569c4b0', 'blob', NULL, NULL, NULL, '\xc78a0282a46d65616ec7210193a33c66389103c4187a9ee799c2a54540d3344d033d5b13c06edbb60ddffa3fc0aa636f76617269616e6365c7520193a33c6638920303c448fa509dba7f111a40711f57663f510a403f6ac9c29241b3bf711f57663f510a40257e8150c8191a400ea28e9b78e003403f6ac9c29241b3bf0ea28e9b78e00340a913d7b694a61540'),
	('841fa9cbf45aeadfcebbcd717f7da7d4', '263de39a48eb2ab588712db2a569c4b0', 'blob', NULL, NULL, NULL, '\xc7f50485ab6f63637570616e63696573c7190193a33c66389102c410885240b30c24df3fbcd65fa6f96de03fab7472616e736974696f6e73c72a0193a33c6638920202c420e435b607571aef3f714339091fb59c3f0000000000000000000000000000f03fa777656967687473c71a0193a33c6638920201c410000000000000f03f000000000000f03fa56d65616e73c72b0193a33c663893020102c4203d579da7f9a04540ba40de37b0a513c0febb3d7d4baa4540cb582184ae1413c0ab636f76617269616e636573c72b0193a33c663893020102c420942218089be118405069e0318b771a409fb0fddfdb2e1b40e2d102c3eeb61940'),
	('612bcf673d1d99ba35bf429159effffc', '263de39a48eb2ab588712db2a569c4b0', 'text', NULL, NULL, 'soft', NULL),
	('b4bc042f063e9feca067f23d6f16fc8f', '263de39a48eb2ab588712db2a569c4b0', 'integer', 7, NULL, NULL, NULL),
	('587ced5b3c97aeadae8c5618286ea36f', '263de39a48eb2ab588712db2a569c4b0', 'blob', NULL, NULL, NULL, '\xc7390193a33c66389106c4307a9ee799c2a54540d3344d033d5b13c06edbb60ddffa3fc06f64f14f416c04404389bbb97f6f0440b535ff6ab49c0240'),
	('3382f4b584284b8b83055b50cddb373d', '263de39a48eb2ab588712db2a569c4b0', 'real', NULL, -21.414731834995923, NULL, NULL),
	('70bbb9eae1021dedbd32df4720e8ea19', '35e4647137c27742873d7067a2c8db80', 'blob', NULL, NULL, NULL, '\xc7b10383a777656967687473c7190193a33c66389102c41093eccae0c047dd3fb6899a8f1f5ce13fa56d65616e73c73a0193a33c6638920203c4303151fb41a7cb0b4055e47e75a5154ec0d517b830237c0dc0b3d9bee6a4aafe3f802cda6969bf4fc074c8e10cb84c1bc0ab636f76617269616e636573c73a0193a33c6638920203c430e89fa0a07d0e18407dbb6c4d3e6c0040af9e65ac97630a40c247dfc21af40d404c29ac4152a603400a40cafe339f0c40'),
	('0297c6ca09745819cb7f4eb719222e4e', '35e4647137c27742873d7067a2c8db80', 'blob', NULL, NULL, NULL, '\xc78a0282a46d65616ec7210193a33c66389103c418765dd7b5e9080540a7699a469ffc4ec0d7755d87008e15c0aa636f76617269616e6365c7520193a33c6638920303c44839042a0b3c8a1540ef942f693efa0040d4807db9cb719a3fef942f693efa0040f8697a892c121440c5d89c8993a30740d4807db9cb719a3fc5d89c8993a307407c76242790951740'),
	('841fa9cbf45aeadfcebbcd717f7da7d4', '35e4647137c27742873d7067a2c8db80', 'blob', NULL, NULL, NULL, '\xc7f50485ab6f63637570616e63696573c7190193a33c66389102c4106fbd67b53f19a83f2984a9046c7eee3fab7472616e736974696f6e73c72a0193a33c6638920202c420fc79f6405735e53f090c137e5195d53f0000000000000000000000000000f03fa777656967687473c71a0193a33c6638920201c410000000000000f03f000000000000f03fa56d65616e73c72b0193a33c663893020102c420d87a66dab778e0bf9ad76b0f6f2d50c097bbfd8cf4460640d6fc849c52eb4ec0ab636f76617269616e636573c72b0193a33c663893020102c420195412754976134094e7d42bd716e73fae3b8237d69713408b8fc522125e1340'),
	('612bcf673d1d99ba35bf429159effffc', '35e4647137c27742873d7067a2c8db80', 'text', NULL, NULL, 'loud', NULL),
	('b4bc042f063e9feca067f23d6f16fc8f', '35e4647137c27742873d7067a2c8db80', 'integer', 7, NULL, NULL, NULL),
	('587ced5b3c97aeadae8c5618286ea36f', '35e4647137c27742873d7067a2c8db80', 'blob', NULL, NULL, NULL, '\xc7390193a33c66389106c430765dd7b5e9080540a7699a469ffc4ec0d7755d87008e15c0d5c90a4e819002407fdd457196eb0140acbab697e96c0340'),
	('3382f4b584284b8b83055b50cddb373d', '35e4647137c27742873d7067a2c8db80', 'real', NULL, -12.976234932065903, NULL, NULL),
	('70bbb9eae1021dedbd32df4720e8ea19', '9b77ba68acf840705f9df2d6502449bb', 'blob', NULL, NULL, NULL, '\xc7b10383a777656967687473c7190193a33c66389102c41000000000583ce03f000000005087df3fa56d65616e73c73a0193a33c6638920203c4303e45a98e6a2d3c400c013b09e30537404302559f2d442e403789bc4064553f4094a01e2063553a402a9bd90065293040ab636f76617269616e636573c73a0193a33c6638920203c430e7f8e31a0827104073ed97c89a010d405069c43ff9ad1640d3e596518a110d405dabedc501720740e8baf10db9421040'),
	('0297c6ca09745819cb7f4eb719222e4e', '9b77ba68acf840705f9df2d6502449bb', 'blob', NULL, NULL, NULL, '\xc78a0282a46d65616ec7210193a33c66389103c418665996c573bb3d40298aa2e864a73840a3288ac29a472f40aa636f76617269616e6365c7520193a33c6638920303c4480d5232497e5019408f2317f7d87b0b4093f5aa832b92d0bf8f2317f7d87b0b40c14aaa5b3a17184006f76fb84a2b044093f5aa832b92d0bf06f76fb84a2b0440f2d9f09a36931440'),
	('841fa9cbf45aeadfcebbcd717f7da7d4', '9b77ba68acf840705f9df2d6502449bb', 'blob', NULL, NULL, NULL, '\xc7f50485ab6f63637570616e63696573c7190193a33c66389102c410dd05d9ca1a9de03f47f44d6acac5de3fab7472616e736974696f6e73c72a0193a33c6638920202c420a96efdfc8e1aef3fc92a526020ae9c3f0000000000000000000000000000f03fa777656967687473c71a0193a33c6638920201c410000000000000f03f000000000000f03fa56d65616e73c72b0193a33c663893020102c420a82348e91fcf3d4097d1052ddd9c3840cf2e97e635a63d40ab0d41afc3b23840ab636f76617269616e636573c72b0193a33c663893020102c4207cdae6e6a56e194098d20fd0b39e1c40f867c76c5a22194066f900035f2f1340'),
	('612bcf673d1d99ba35bf429159effffc', '9b77ba68acf840705f9df2d6502449bb', 'text', NULL, NULL, 'loud', NULL),
	('b4bc042f063e9feca067f23d6f16fc8f', '9b77ba68acf840705f9df2d6502449bb', 'integer', 7, NULL, NULL, NULL),
	('587ced5b3c97aeadae8c5618286ea36f', '9b77ba68acf840705f9df2d6502449bb', 'blob', NULL, NULL, NULL, '\xc7390193a33c66389106c430665996c573bb3d40298aa2e864a73840a3288ac29a472f40475b67c218200440b5c6f06007a203409256d821d6240240'),
	('3382f4b584284b8b83055b50cddb373d', '9b77ba68acf840705f9df2d6502449bb', 'real', NULL, -18.11287665336622, NULL, NULL),
	('70bbb9eae1021dedbd32df4720e8ea19', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'blob', NULL, NULL, NULL, '\xc7b10383a777656967687473c7190193a33c66389102c410e325c969fdbbe73f3bb46d2c0588d03fa56d65616e73c73a0193a33c6638920203c430940ae8d2f7493e4026ac1eb5c89e384030b433a3c3232f4019f895493b9c3a4060a47fddb8fb344019d2706935152a40ab636f76617269616e636573c73a0193a33c6638920203c43059604b0dc3670840abf4c7918cd70a406a698141f8910f40209f1ce2f8e716405c0e4d810ff0f83f1c563aa3508c0040'),
	('0297c6ca09745819cb7f4eb719222e4e', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'blob', NULL, NULL, NULL, '\xc78a0282a46d65616ec7210193a33c66389103c418f43ccf33b7563d40922449f249ae3740bfeffbbe60d52d40aa636f76617269616e6365c7520193a33c6638920303c448cb455da17656194016cff51ee0fb0b40500c2ef08da1f13f16cff51ee0fb0b40cebcbf6387b3154010422e91a6cd0340500c2ef08da1f13f10422e91a6cd034085b1cf0d7cbe1240'),
	('841fa9cbf45aeadfcebbcd717f7da7d4', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'blob', NULL, NULL, NULL, '\xc7f50485ab6f63637570616e63696573c7190193a33c66389102c4101ad6b0db5bb6c03f79ca130969d2eb3fab7472616e736974696f6e73c72a0193a33c6638920202c4201f910ed3151cec3f05778b67511fbf3f0000000000000000000000000000f03fa777656967687473c71a0193a33c6638920201c410000000000000f03f000000000000f03fa56d65616e73c72b0193a33c663893020102c4206ec385cb297b3d408e0a3e1a9b103840a89359013e513d404afeb73b869f3740ab636f76617269616e636573c72b0193a33c663893020102c4209d9a968746ad264017eb76a798481f404c2efb8b6151164059d609de0e291440'),
	('612bcf673d1d99ba35bf429159effffc', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'text', NULL, NULL, 'loud', NULL),
	('b4bc042f063e9feca067f23d6f16fc8f', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'integer', 7, NULL, NULL, NULL),
	('587ced5b3c97aeadae8c5618286ea36f', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'blob', NULL, NULL, NULL, '\xc7390193a33c66389106c430f43ccf33b7563d40922449f249ae3740bfeffbbe60d52d405046152678220440cd4b205344a202404aeb559e59510140'),
	('3382f4b584284b8b83055b50cddb373d', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'real', NULL, -15.698294207462794, NULL, NULL),
	('70bbb9eae1021dedbd32df4720e8ea19', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL),
	('0297c6ca09745819cb7f4eb719222e4e', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL),
	('841fa9cbf45aeadfcebbcd717f7da7d4', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL),
	('612bcf673d1d99ba35bf429159effffc', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL),
	('b4bc042f063e9feca067f23d6f16fc8f', 'c9875aee956f3f035cf10e9d091a0baa', 'integer', 7, NULL, NULL, NULL),
	('587ced5b3c97aeadae8c5618286ea36f', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL),
	('3382f4b584284b8b83055b50cddb373d', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL),
	('70bbb9eae1021dedbd32df4720e8ea19', 'e4956fd4f6754f90b695464454ddd4a4', 'blob', NULL, NULL, NULL, '\xc7b10383a777656967687473c7190193a33c66389102c4106614f228989ce03f34d71baecfc6de3fa56d65616e73c73a0193a33c6638920203c4303ad4fb338a2846406cd6a000fae506c084f85bfec60b3fc083e9f7478f9544404d1e86fe9f5418c0584ff2eae83f40c0ab636f76617269616e636573c73a0193a33c6638920203c43040cae31cf73f0340e12cf3beb409024091ae8bd2115c0a40c1fa53ff4d101640ce2dc7698a7ffc3f79cc3191b0671140'),
	('0297c6ca09745819cb7f4eb719222e4e', 'e4956fd4f6754f90b695464454ddd4a4', 'blob', NULL, NULL, NULL, '\xc78a0282a46d65616ec7210193a33c66389103c418822008c2c066454025499244c5a411c0ecbaaecbafbe3fc0aa636f76617269616e6365c7520193a33c6638920303c448ff0f05a3f4801940d24a56f4c2fb06404ae71831944fd73fd24a56f4c2fb0640df72a2c6a476124029a405548bc200404ae71831944fd73f29a405548bc20040d08a28c814521140'),
	('841fa9cbf45aeadfcebbcd717f7da7d4', 'e4956fd4f6754f90b695464454ddd4a4', 'blob', NULL, NULL, NULL, '\xc7f50485ab6f63637570616e63696573c7190193a33c66389102c410ab9d7e63da6bbd3f4b2c90b38452ec3fab7472616e736974696f6e73c72a0193a33c6638920202c4208b9366d19194eb3fd7b165bab8adc13f0000000000000000000000000000f03fa777656967687473c71a0193a33c6638920201c410000000000000f03f000000000000f03fa56d65616e73c72b0193a33c663893020102c420b753ac674d6f454011cf5f2b18bf14c058b50f90a465454055e0a29ca03d11c0ab636f76617269616e636573c72b0193a33c663893020102c420f523a99f2899f83f4f8dfecd58041140da5b5753a6031c40cb0c480c544c1240'),
	('612bcf673d1d99ba35bf429159effffc', 'e4956fd4f6754f90b695464454ddd4a4', 'text', NULL, NULL, 'loud', NULL),
	('b4bc042f063e9feca067f23d6f16fc8f', 'e4956fd4f6754f90b695464454ddd4a4', 'integer', 7, NULL, NULL, NULL),
	('587ced5b3c97aeadae8c5618286ea36f', 'e4956fd4f6754f90b695464454ddd4a4', 'blob', NULL, NULL, NULL, '\xc7390193a33c66389106c430822008c2c066454025499244c5a411c0ecbaaecbafbe3fc059b2c63253330440176f92ab093001401261457cb0a50040'),
	('3382f4b584284b8b83055b50cddb373d', 'e4956fd4f6754f90b695464454ddd4a4', 'real', NULL, -16.284788004340275, NULL, NULL),
	('28aae0e6a46bbed2537e73502dfdf133', '170aaeb995afcf9cb530ed6798a1adc9', 'blob', NULL, NULL, NULL, '\xc75a0282a46d65616ec7190193a33c66389102c41004411084a33cff3f144551d4e5094fc0aa636f76617269616e6365c72a0193a33c6638920202c420a14fa02ffbdb17403eff5381e5b000403eff5381e5b0004088bbfca82fec1240'),
	('c7c485b1449734e0f41ee9486034bf70', '170aaeb995afcf9cb530ed6798a1adc9', 'blob', NULL, NULL, NULL, '\xc7ca0282a46d65616ec7290193a33c66389104c420dff77d7fa33cff3ff43ccfd3e5094fc08aa228ba317d17c0a7699aa6e5702b40aa636f76617269616e6365c78a0193a33c6638920404c480fb9ec433fbdb17408b41cc6ee5b0004049e3cca08ca8d63fd5f28f79d7c7c93f8b41cc6ee5b00040eb438dc12fec1240a7a73217f3930540cea6ffad64afd33f49e3cca08ca8d63fa7a73217f3930540cda5f3cbe3a316401e1b890645e50740d5f28f79d7c7c93fcea6ffad64afd33f1e1b890645e507407784d989ca0a1740'),
	('28aae0e6a46bbed2537e73502dfdf133', '263de39a48eb2ab588712db2a569c4b0', 'blob', NULL, NULL, NULL, '\xc75a0282a46d65616ec7190193a33c66389102c4107a9ee799c2a54540d3344d033d5b13c0aa636f76617269616e6365c72a0193a33c6638920202c420fa509dba7f111a40711f57663f510a40711f57663f510a40257e8150c8191a40'),
	('c7c485b1449734e0f41ee9486034bf70', '263de39a48eb2ab588712db2a569c4b0', 'blob', NULL, NULL, NULL, '\xc7ca0282a46d65616ec7290193a33c66389104c4207a9ee799c2a54540b32ccb023d5b13c04dd3340ddffa3fc0f87ddf57e4853ac0aa636f76617269616e6365c78a0193a33c6638920404c480fa509dba7f111a4003324a643f510a40637c57299241b3bf87317409a603c83f03324a643f510a405ac4e64ac8191a40917e029578e0034045caa4562721d4bf637c57299241b3bf917e029578e00340824c91bb94a61540aa8345dd1329fd3f87317409a603c83f45caa4562721d4bfaa8345dd1329fd3f81a12cacedd21340'),
	('28aae0e6a46bbed2537e73502dfdf133', '35e4647137c27742873d7067a2c8db80', 'blob', NULL, NULL, NULL, '\xc75a0282a46d65616ec7190193a33c66389102c410765dd7b5e9080540a7699a469ffc4ec0aa636f76617269616e6365c72a0193a33c6638920202c42039042a0b3c8a1540ef942f693efa0040ef942f693efa0040f8697a892c121440'),
	('c7c485b1449734e0f41ee9486034bf70', '35e4647137c27742873d7067a2c8db80', 'blob', NULL, NULL, NULL, '\xc7ca0282a46d65616ec7290193a33c66389104c420d3344db3e9080540a7699a469ffc4ec0398ee388008e15c0ecbaae0b84462c40aa636f76617269616e6365c78a0193a33c6638920404c480094869083c8a154082215e693efa00406e57344aca719a3f06242b1d4a7bf4bf82215e693efa0040f8697a892c121440c8c32b8b93a307403a1e8ffe518bf23f6e57344aca719a3fc8c32b8b93a3074071c41227909517408974472f8d670a4006242b1d4a7bf4bf3a1e8ffe518bf23f8974472f8d670a40ac60f62ce80f1540'),
	('28aae0e6a46bbed2537e73502dfdf133', '9b77ba68acf840705f9df2d6502449bb', 'blob', NULL, NULL, NULL, '\xc75a0282a46d65616ec7190193a33c66389102c410665996c573bb3d40298aa2e864a73840aa636f76617269616e6365c72a0193a33c6638920202c4200d5232497e5019408f2317f7d87b0b408f2317f7d87b0b40c14aaa5b3a171840'),
	('c7c485b1449734e0f41ee9486034bf70', '9b77ba68acf840705f9df2d6502449bb', 'blob', NULL, NULL, NULL, '\xc7ca0282a46d65616ec7290193a33c66389104c420455114c573bb3d40088220e864a73840a3288ac29a472f40822008c219cf1640aa636f76617269616e6365c78a0193a33c6638920404c48053aebc487e5019400652f4edd87b0b40df5228f22a92d0bf86f2a15122cbc43f0652f4edd87b0b4019a75f613a17184083d53fbf4a2b044041147c0ef55db43fdf5228f22a92d0bf83d53fbf4a2b0440f2d9f09a3693144047fb3f50740f014086f2a15122cbc43f41147c0ef55db43f47fb3f50740f0140f95df363057a1440'),
	('28aae0e6a46bbed2537e73502dfdf133', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'blob', NULL, NULL, NULL, '\xc75a0282a46d65616ec7190193a33c66389102c410f43ccf33b7563d40922449f249ae3740aa636f76617269616e6365c72a0193a33c6638920202c420cb455da17656194016cff51ee0fb0b4016cff51ee0fb0b40cebcbf6387b31540'),
	('c7c485b1449734e0f41ee9486034bf70', 'bf7d17fc8d80b99bcaf175fbd64c88b5', 'blob', NULL, NULL, NULL, '\xc7ca0282a46d65616ec7290193a33c66389104c420d3344d33b7563d40d3344df349ae3740bfeffbbe60d52d40bbaeebba4ee01940aa636f76617269616e6365c78a0193a33c6638920404c480eda9b9b1765619405352fc36e0fb0b40438a50058ea1f13f0ec761a7f4bfc3bf5352fc36e0fb0b403e3e956387b31540885e298fa6cd0340565752aa67bbd0bf438a50058ea1f13f885e298fa6cd034085b1cf0d7cbe1240766f6725a162fa3f0ec761a7f4bfc3bf565752aa67bbd0bf766f6725a162fa3fc0caa58e7c0c0b40'),
	('28aae0e6a46bbed2537e73502dfdf133', 'e4956fd4f6754f90b695464454ddd4a4', 'blob', NULL, NULL, NULL, '\xc75a0282a46d65616ec7190193a33c66389102c410822008c2c066454025499244c5a411c0aa636f76617269616e6365c72a0193a33c6638920202c420ff0f05a3f4801940d24a56f4c2fb0640d24a56f4c2fb0640df72a2c6a4761240'),
	('c7c485b1449734e0f41ee9486034bf70', 'e4956fd4f6754f90b695464454ddd4a4', 'blob', NULL, NULL, NULL, '\xc7ca0282a46d65616ec7290193a33c66389104c420a3288ac2c066454045511445c5a411c02dcbb2ccafbe3fc014455194ba8d3ac0aa636f76617269616e6365c78a0193a33c6638920404c480e2d1dfa8f480194037e2cd0cc3fb06403f18a61d954fd73f86c83963e9cfdd3f37e2cd0cc3fb0640ed147cc3a47612403dcf5e498bc20040ff4aa168deb3e73f3f18a61d954fd73f3dcf5e498bc200405b65deb414521140def3204a91e0084086c83963e9cfdd3fff4aa168deb3e73fdef3204a91e00840e38ec71010641b40'),
	('28aae0e6a46bbed2537e73502dfdf133', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL),
	('c7c485b1449734e0f41ee9486034bf70', 'c9875aee956f3f035cf10e9d091a0baa', 'failure', NULL, NULL, 'the file is not audio in a known format, or its header is damaged', NULL);
INSERT INTO recorded_schema.mcm_version VALUES
	('0001');
INSERT INTO recorded_schema.similarities VALUES
	(3, 'pairs', 'import', '[]', '{"data": "8719cbb3b5486d05b1457fe770d63580", "file": "pairs.csv"}', 'all', NULL),
	(4, 'artists', 'import', '[]', '{"data": "4730db51fef4463c48f3bba53308fe22", "file": "artists.csv"}', 'all', NULL),
	(2, 'fused', 'rank_fusion', '["timbre", "gaussian"]', '{}', 'all', NULL),
	(1, 'sound', 'mutual_proximity', '["profile"]', '{}', 'all', NULL),
	(5, 'heard', 'listening', '[]', '{"test": "heard"}', 'all', NULL);
INSERT INTO recorded_schema.song_sets VALUES
	('some', 1),
	('some', 2),
	('some', 3),
	('some', 4);
INSERT INTO recorded_schema.songs VALUES
	(1, '0.flac', '/music/0.flac', false, 1.5, 'Tune 0', 'Synthetic 0', 'Album 0', NULL, NULL, NULL, 'bf7d17fc8d80b99bcaf175fbd64c88b5', '63793:1799088508157653783:1799088508157653783', '{"title": "Tune 0", "artist": "Synthetic 0", "album": "Album 0", "genre": null, "year": null, "album_artist": null}', NULL),
	(2, '1.flac', '/music/1.flac', false, 1.5, 'Tune 1', 'Synthetic 1', 'Album 1', NULL, NULL, NULL, 'e4956fd4f6754f90b695464454ddd4a4', '61541:1799088508168974498:1799088508168974498', '{"title": "Tune 1", "artist": "Synthetic 1", "album": "Album 1", "genre": null, "year": null, "album_artist": null}', NULL),
	(3, '2.flac', '/music/2.flac', false, 1.5, 'Tune 2', 'Synthetic 2', 'Album 2', NULL, NULL, NULL, '35e4647137c27742873d7067a2c8db80', '62264:1799088508174049025:1799088508174049025', '{"title": "Tune 2", "artist": "Synthetic 2", "album": "Album 2", "genre": null, "year": null, "album_artist": null}', NULL),
	(4, '3.flac', '/music/3.flac', false, 1.5, 'Tune 3', 'Synthetic 0', 'Album 3', NULL, NULL, NULL, '9b77ba68acf840705f9df2d6502449bb', '61899:1799088508178927942:1799088508178927942', '{"title": "Tune 3", "artist": "Synthetic 0", "album": "Album 3", "genre": null, "year": null, "album_artist": null}', NULL),
	(5, '4.flac', '/music/4.flac', false, 1.5, 'Tune 4', 'Synthetic 1', 'Album 4', NULL, NULL, NULL, '263de39a48eb2ab588712db2a569c4b0', '57813:1799088508182208796:1799088508182208796', '{"title": "Tune 4", "artist": "Synthetic 1", "album": "Album 4", "genre": null, "year": null, "album_artist": null}', NULL),
	(6, '5.flac', '/music/5.flac', false, 1.5, 'Tune 5', 'Synthetic 2', 'Album 5', NULL, NULL, NULL, '170aaeb995afcf9cb530ed6798a1adc9', '61871:1799088508188731163:1799088508188731163', '{"title": "Tune 5", "artist": "Synthetic 2", "album": "Album 5", "genre": null, "year": null, "album_artist": null}', NULL),
	(7, 'damaged.mp3', '/music/damaged.mp3', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'c9875aee956f3f035cf10e9d091a0baa', '8:1799088508189079751:1799088508189079751', '{}', NULL),
	(8, 'only a key', NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
SELECT pg_catalog.setval('recorded_schema.fields_id_seq', 24, true);
SELECT pg_catalog.setval('recorded_schema.listeners_id_seq', 1, true);
SELECT pg_catalog.setval('recorded_schema.listening_tests_id_seq', 1, true);
SELECT pg_catalog.setval('recorded_schema.mcm_blocks_id_seq', 5, true);
SELECT pg_catalog.setval('recorded_schema.mcm_evaluations_id_seq', 3, true);
SELECT pg_catalog.setval('recorded_schema.mcm_grounds_id_seq', 9, true);
SELECT pg_catalog.setval('recorded_schema.mcm_publications_id_seq', 25, true);
SELECT pg_catalog.setval('recorded_schema.mcm_results_id_seq', 19, true);
SELECT pg_catalog.setval('recorded_schema.mcm_scores_id_seq', 81, true);
SELECT pg_catalog.setval('recorded_schema.mcm_snapshots_id_seq', 6, true);
SELECT pg_catalog.setval('recorded_schema.mcm_tiles_id_seq', 31, true);
SELECT pg_catalog.setval('recorded_schema.similarities_id_seq', 5, true);
SELECT pg_catalog.setval('recorded_schema.songs_id_seq', 8, true);
ALTER TABLE ONLY recorded_schema.annotations
    ADD CONSTRAINT annotations_pkey PRIMARY KEY (name, song_id);
ALTER TABLE ONLY recorded_schema.fields
    ADD CONSTRAINT fields_name_key UNIQUE (name);
ALTER TABLE ONLY recorded_schema.fields
    ADD CONSTRAINT fields_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.listeners
    ADD CONSTRAINT listeners_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.listeners
    ADD CONSTRAINT listeners_secret_key UNIQUE (secret);
ALTER TABLE ONLY recorded_schema.listening_answers
    ADD CONSTRAINT listening_answers_pkey PRIMARY KEY (listener_id, seed_id, candidate_id);
ALTER TABLE ONLY recorded_schema.listening_pairs
    ADD CONSTRAINT listening_pairs_pkey PRIMARY KEY (test_id, seed_id, candidate_id, measure);
ALTER TABLE ONLY recorded_schema.listening_tests
    ADD CONSTRAINT listening_tests_name_key UNIQUE (name);
ALTER TABLE ONLY recorded_schema.listening_tests
    ADD CONSTRAINT listening_tests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.listening_tests
    ADD CONSTRAINT listening_tests_secret_key UNIQUE (secret);
ALTER TABLE ONLY recorded_schema.mcm_blocks
    ADD CONSTRAINT mcm_blocks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_bundles
    ADD CONSTRAINT mcm_bundles_pkey PRIMARY KEY (name, part);
ALTER TABLE ONLY recorded_schema.mcm_dependencies
    ADD CONSTRAINT mcm_dependencies_pkey PRIMARY KEY (publication_id, name);
ALTER TABLE ONLY recorded_schema.mcm_evaluations
    ADD CONSTRAINT mcm_evaluations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_failures
    ADD CONSTRAINT mcm_failures_pkey PRIMARY KEY (result_id, song_id);
ALTER TABLE ONLY recorded_schema.mcm_folded
    ADD CONSTRAINT mcm_folded_pkey PRIMARY KEY (song_id);
ALTER TABLE ONLY recorded_schema.mcm_folders
    ADD CONSTRAINT mcm_folders_pkey PRIMARY KEY (path);
ALTER TABLE ONLY recorded_schema.mcm_grounds
    ADD CONSTRAINT mcm_grounds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_members
    ADD CONSTRAINT mcm_members_pkey PRIMARY KEY (snapshot_id, song_id);
ALTER TABLE ONLY recorded_schema.mcm_pairs_10
    ADD CONSTRAINT mcm_pairs_10_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_12
    ADD CONSTRAINT mcm_pairs_12_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_13
    ADD CONSTRAINT mcm_pairs_13_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_14
    ADD CONSTRAINT mcm_pairs_14_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_15
    ADD CONSTRAINT mcm_pairs_15_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_16
    ADD CONSTRAINT mcm_pairs_16_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_17
    ADD CONSTRAINT mcm_pairs_17_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_18
    ADD CONSTRAINT mcm_pairs_18_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_19
    ADD CONSTRAINT mcm_pairs_19_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_2
    ADD CONSTRAINT mcm_pairs_2_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_3
    ADD CONSTRAINT mcm_pairs_3_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_4
    ADD CONSTRAINT mcm_pairs_4_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_5
    ADD CONSTRAINT mcm_pairs_5_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_pairs_6
    ADD CONSTRAINT mcm_pairs_6_pkey PRIMARY KEY (song_a, song_b);
ALTER TABLE ONLY recorded_schema.mcm_publications
    ADD CONSTRAINT mcm_publications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_query_scores
    ADD CONSTRAINT mcm_query_scores_pkey PRIMARY KEY (score_id, song_id);
ALTER TABLE ONLY recorded_schema.mcm_results
    ADD CONSTRAINT mcm_results_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_scores
    ADD CONSTRAINT mcm_scores_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_snapshots
    ADD CONSTRAINT mcm_snapshots_digest_key UNIQUE (digest);
ALTER TABLE ONLY recorded_schema.mcm_snapshots
    ADD CONSTRAINT mcm_snapshots_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_sources
    ADD CONSTRAINT mcm_sources_pkey PRIMARY KEY (source);
ALTER TABLE ONLY recorded_schema.mcm_tiles
    ADD CONSTRAINT mcm_tiles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.mcm_values
    ADD CONSTRAINT mcm_values_pkey PRIMARY KEY (recipe, content);
ALTER TABLE ONLY recorded_schema.mcm_version
    ADD CONSTRAINT mcm_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY recorded_schema.similarities
    ADD CONSTRAINT similarities_name_key UNIQUE (name);
ALTER TABLE ONLY recorded_schema.similarities
    ADD CONSTRAINT similarities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_schema.song_sets
    ADD CONSTRAINT song_sets_pkey PRIMARY KEY (name, song_id);
ALTER TABLE ONLY recorded_schema.songs
    ADD CONSTRAINT songs_key_key UNIQUE (key);
ALTER TABLE ONLY recorded_schema.songs
    ADD CONSTRAINT songs_pkey PRIMARY KEY (id);
CREATE INDEX ix_annotations_waiting ON recorded_schema.annotations USING btree (name) WHERE (folded IS NULL);
CREATE INDEX ix_listeners_test_id ON recorded_schema.listeners USING btree (test_id);
CREATE INDEX ix_mcm_blocks_measure ON recorded_schema.mcm_blocks USING btree (measure);
CREATE INDEX ix_mcm_folded_waiting ON recorded_schema.mcm_folded USING btree (song_id) WHERE (key IS NULL);
CREATE INDEX ix_mcm_grounds_evaluation_id ON recorded_schema.mcm_grounds USING btree (evaluation_id);
CREATE INDEX ix_mcm_publications_name ON recorded_schema.mcm_publications USING btree (name);
CREATE INDEX ix_mcm_publications_row_id ON recorded_schema.mcm_publications USING btree (row_id);
CREATE INDEX ix_mcm_scores_evaluation_id ON recorded_schema.mcm_scores USING btree (evaluation_id);
CREATE INDEX ix_mcm_tiles_measure ON recorded_schema.mcm_tiles USING btree (measure);
CREATE INDEX ix_songs_content ON recorded_schema.songs USING btree (content);
CREATE INDEX ix_songs_path ON recorded_schema.songs USING btree (path);
CREATE INDEX mcm_order_album_asc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(album, 1, 250), ''::text) COLLATE "C", song_id);
CREATE INDEX mcm_order_album_desc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(album, 1, 250), ''::text) COLLATE "C" DESC NULLS LAST, song_id);
CREATE INDEX mcm_order_artist_asc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(artist, 1, 250), ''::text) COLLATE "C", song_id);
CREATE INDEX mcm_order_artist_desc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(artist, 1, 250), ''::text) COLLATE "C" DESC NULLS LAST, song_id);
CREATE INDEX mcm_order_duration ON recorded_schema.songs USING btree (duration);
CREATE INDEX mcm_order_genre_asc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(genre, 1, 250), ''::text) COLLATE "C", song_id);
CREATE INDEX mcm_order_genre_desc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(genre, 1, 250), ''::text) COLLATE "C" DESC NULLS LAST, song_id);
CREATE INDEX mcm_order_title_asc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(title, 1, 250), ''::text) COLLATE "C", song_id);
CREATE INDEX mcm_order_title_desc ON recorded_schema.mcm_folded USING btree (NULLIF(substr(title, 1, 250), ''::text) COLLATE "C" DESC NULLS LAST, song_id);
CREATE INDEX mcm_order_value ON recorded_schema.mcm_values USING btree (recipe, COALESCE(as_real, (as_integer)::double precision)) WHERE (kind <> 'blob'::text);
CREATE INDEX mcm_order_year ON recorded_schema.songs USING btree (year);
CREATE TRIGGER mcm_fold BEFORE UPDATE ON recorded_schema.annotations FOR EACH ROW WHEN ((old.value IS DISTINCT FROM new.value)) EXECUTE FUNCTION recorded_schema.mcm_fold_annotation();
CREATE TRIGGER mcm_fold AFTER INSERT OR DELETE ON recorded_schema.songs FOR EACH ROW EXECUTE FUNCTION recorded_schema.mcm_fold();
CREATE TRIGGER mcm_fold_update AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.key IS DISTINCT FROM new.key) OR (old.path IS DISTINCT FROM new.path) OR (old.title IS DISTINCT FROM new.title) OR (old.artist IS DISTINCT FROM new.artist) OR (old.album IS DISTINCT FROM new.album) OR (old.genre IS DISTINCT FROM new.genre))) EXECUTE FUNCTION recorded_schema.mcm_fold();
CREATE TRIGGER mcm_name BEFORE INSERT OR UPDATE ON recorded_schema.fields FOR EACH ROW EXECUTE FUNCTION recorded_schema.mcm_name_fields();
CREATE TRIGGER mcm_name BEFORE INSERT OR UPDATE ON recorded_schema.similarities FOR EACH ROW EXECUTE FUNCTION recorded_schema.mcm_name_similarities();
CREATE TRIGGER mcm_revise AFTER INSERT OR DELETE OR UPDATE ON recorded_schema.listeners FOR EACH ROW EXECUTE FUNCTION recorded_schema.mcm_listeners();
CREATE TRIGGER mcm_revise AFTER INSERT OR DELETE OR UPDATE ON recorded_schema.listening_answers FOR EACH ROW EXECUTE FUNCTION recorded_schema.mcm_listening_answers();
CREATE TRIGGER mcm_revise_all AFTER TRUNCATE ON recorded_schema.listeners FOR EACH STATEMENT EXECUTE FUNCTION recorded_schema.mcm_revise_all();
CREATE TRIGGER mcm_revise_all AFTER TRUNCATE ON recorded_schema.listening_answers FOR EACH STATEMENT EXECUTE FUNCTION recorded_schema.mcm_revise_all();
CREATE TRIGGER mcm_stamp AFTER INSERT OR DELETE OR UPDATE OF name, song_id, value ON recorded_schema.annotations FOR EACH ROW EXECUTE FUNCTION recorded_schema.mcm_stamp_named('');
CREATE TRIGGER mcm_stamp AFTER INSERT OR DELETE OR UPDATE OF name, song_id ON recorded_schema.song_sets FOR EACH ROW EXECUTE FUNCTION recorded_schema.mcm_stamp_named('set:');
CREATE TRIGGER mcm_stamp_album AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.album IS DISTINCT FROM new.album) OR (old.album_artist IS DISTINCT FROM new.album_artist) OR (old.artist IS DISTINCT FROM new.artist))) EXECUTE FUNCTION recorded_schema.mcm_stamp('album');
CREATE TRIGGER mcm_stamp_all AFTER TRUNCATE ON recorded_schema.annotations FOR EACH STATEMENT EXECUTE FUNCTION recorded_schema.mcm_stamp();
CREATE TRIGGER mcm_stamp_all AFTER TRUNCATE ON recorded_schema.song_sets FOR EACH STATEMENT EXECUTE FUNCTION recorded_schema.mcm_stamp();
CREATE TRIGGER mcm_stamp_all AFTER INSERT OR DELETE OR TRUNCATE ON recorded_schema.songs FOR EACH STATEMENT EXECUTE FUNCTION recorded_schema.mcm_stamp();
CREATE TRIGGER mcm_stamp_artist AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.artist IS DISTINCT FROM new.artist))) EXECUTE FUNCTION recorded_schema.mcm_stamp('artist');
CREATE TRIGGER mcm_stamp_audio AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.content IS DISTINCT FROM new.content))) EXECUTE FUNCTION recorded_schema.mcm_stamp('audio');
CREATE TRIGGER mcm_stamp_genre AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.genre IS DISTINCT FROM new.genre))) EXECUTE FUNCTION recorded_schema.mcm_stamp('genre');
CREATE TRIGGER mcm_stamp_path AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.path IS DISTINCT FROM new.path) OR (old.missing IS DISTINCT FROM new.missing))) EXECUTE FUNCTION recorded_schema.mcm_stamp('path');
CREATE TRIGGER mcm_stamp_songs AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN ((old.id IS DISTINCT FROM new.id)) EXECUTE FUNCTION recorded_schema.mcm_stamp('songs');
CREATE TRIGGER mcm_stamp_title AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.title IS DISTINCT FROM new.title))) EXECUTE FUNCTION recorded_schema.mcm_stamp('title');
CREATE TRIGGER mcm_stamp_year AFTER UPDATE ON recorded_schema.songs FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.year IS DISTINCT FROM new.year))) EXECUTE FUNCTION recorded_schema.mcm_stamp('year');

