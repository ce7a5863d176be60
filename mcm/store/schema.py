"""The tables and views as they are at `REVISION`. The migrations create them; a test compares the two.

Results are layered, so that each is shared as widely as it is valid:

    value        (recipe, audio content)          what a chain made of one recording
    tile         (measure, recordings)            distances between two groups of recordings
    block        (measure, recordings)            their vectors, for a cheap distance on many songs
    bundle       (digest)                         an import, a fit, shortlists, or a pass under way
    result       (fingerprint, keep, snapshot)    a complete outcome, with its pair table
    publication  (row)                            the result that a name's views show
"""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Table, Text

REVISION = "0001"
AUDIO = "audio"  # the source of computed Fields; that of an editorial one is its column
SONGS = "songs"  # the source of a result that only the removal of a song can change
PATH = "path"  # the source that changes when a file moves, goes missing or comes back
SET = "set:"  # before its name, a set is a source too
VECTORS = "vectors:"  # before their name, imported vectors are a source: `annotations` has their digests
NO_VALUES = "none"  # the kind of a result that has only distances

metadata = sa.MetaData()


def is_editorial(source: str) -> bool:
    return source not in (AUDIO, SONGS) and not source.startswith(VECTORS)


def _required(name: str, kind: Any = Text, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _key(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _numbered(name: str, *columns: Column[Any]) -> Table:
    return Table(name, metadata, Column("id", Integer, primary_key=True), *columns)


def _view(name: str, columns: str) -> sa.TableClause:
    return sa.table(name, *map(sa.column, columns.split()))


version = _view("mcm_version", "version_num")

songs = _numbered(
    "songs",
    _required("key", unique=True),
    Column("path", Text, index=True),
    _required("missing", Boolean),
    Column("duration", Double),
    *(Column(name, Text) for name in ("title", "artist", "album", "genre")),
    Column("year", Integer),
    Column("album_artist", Text),
    Column("content", Text, index=True),  # a hash of the audio packets; NULL until the file could be read
    Column("signature", Text),  # the file's size and times when it was read
    Column("tags", Text),  # as last read, in JSON, to tell users' edits from the file's
    Column("raw_path", LargeBinary),  # only for a path that is not UTF-8
)
fields = _numbered(
    "fields",
    _required("name", unique=True),
    *(
        Column(name, Text)
        for name in ("executable", "distance", "arguments", "keep", "sweep", "song_set", "shortlist")
    ),
)
similarities = _numbered(
    "similarities",
    _required("name", unique=True),
    *(Column(name, Text) for name in ("operation", "inputs", "arguments", "keep", "sweep")),
)

# The editorial values that `songs` has no column for.
annotations = Table(
    "annotations",
    metadata,
    _key("name", Text),
    _key("song_id"),
    _required("value"),
    Column("number", Double, sa.FetchedValue()),  # the value, if it is one
    Column("folded", Text),  # as in mcm_folded
    sa.Index("ix_annotations_waiting", "name"),
)

song_sets = Table("song_sets", metadata, _key("name", Text), _key("song_id"))

listening_tests = _numbered(
    "listening_tests",
    _required("name", unique=True),
    _required("secret", unique=True),  # in its link
    _required("is_open", Boolean),
    Column("excerpt", Double),  # seconds from the middle of each song
    _required("same_artist", Boolean),  # whether a candidate may be by the seed's artist
    Column("among", Text),  # the query that its songs came from
    _required("revision", Integer),  # triggers raise it at every change of its answers
)
# `measure` proposed the pair, and is empty for one drawn at random.
listening_pairs = Table(
    "listening_pairs", metadata, _key("test_id"), _key("seed_id"), _key("candidate_id"), _key("measure", Text)
)
listeners = _numbered(
    "listeners",
    _required("test_id", Integer, index=True),
    _required("secret", unique=True),
    _required("name"),
)
listening_answers = Table(
    "listening_answers",
    metadata,
    *map(_key, ("listener_id", "seed_id", "candidate_id")),
    _required("rating", Integer),
    _required("answered_at"),
)

# Text as queries compare it. SQL cannot fold alike on both back ends, so triggers only empty a song's row.
SEARCHED = ("key", "path", "title", "artist", "album", "genre")
ORDERED = 250  # characters of a tag that are in the indexes mcm_order_*, and so count for its order
folded = Table(
    "mcm_folded",
    metadata,
    _key("song_id"),
    *(Column(name, Text) for name in SEARCHED),
    sa.Index("ix_mcm_folded_waiting", "song_id"),
)

folders = Table(
    "mcm_folders",
    metadata,
    _key("path", LargeBinary),
    Column("key_pattern", Text),
    _required("whole", Boolean),  # or else only some of its files belong here, and a rescan adds none
    Column("home", LargeBinary),  # the folder of the SQLite file when this path was right
)

# Those that are no blobs are also in the index mcm_order_value.
values = Table(
    "mcm_values",
    metadata,
    _key("recipe", Text),
    _key("content", Text),
    _required("kind"),  # which column is set; a "failure" has its reason in as_text
    Column("as_integer", BigInteger),
    Column("as_real", Double),
    Column("as_text", Text),
    Column("as_blob", LargeBinary),
)
bundles = Table(
    "mcm_bundles", metadata, _key("name", Text), _key("part", Text), _required("data", LargeBinary)
)
tiles = _numbered(
    "mcm_tiles",
    _required("measure", index=True),
    _required("seconds", Double),
    _required("row_tokens", LargeBinary),
    _required("column_tokens", LargeBinary),
    _required("forward", LargeBinary),  # from rows to columns
    Column("backward", LargeBinary),  # from columns to rows, in the same shape, where that differs
)

blocks = _numbered(
    "mcm_blocks",
    _required("measure", index=True),
    _required("width", Integer),
    _required("tokens", LargeBinary),
    _required("data", LargeBinary),  # a row of that width for each token
)

# Triggers renew a source's stamp at every change. While a snapshot has the same stamp,
# it is known to be current without looking at a single song.
sources = Table("mcm_sources", metadata, _key("source", Text), _required("stamp"))
snapshots = _numbered(
    "mcm_snapshots",
    _required("digest", unique=True),
    _required("source"),
    Column("song_set", Text),  # if it is of those songs only
    _required("stamp"),
)
members = Table("mcm_members", metadata, _key("snapshot_id"), _key("song_id"), _required("input"))

results = _numbered(
    "mcm_results",
    _required("fingerprint"),
    Column("keep", Text),
    Column("song_set", Text),
    _required("recipe"),
    _required("kind"),
    _required("measure"),  # the fingerprint of its distances, with their fit; it names its tiles or blocks
    Column("recomputed", Text),  # the distance to work out from its blocks, if it has no tiles
    Column("approximate", Text),  # why, if it is
    _required("snapshot_id", Integer),
    Column("pairs_id", Integer),  # names the table mcm_pairs_<id>
    _required("songs", Integer),
    _required("computed_at"),
)
failures = Table(
    "mcm_failures",
    metadata,
    _key("result_id"),
    _key("song_id"),
    _required("reason"),
    _required("lasting", Boolean),
)
publications = _numbered(
    "mcm_publications",
    _required("name", index=True),
    Column("row_id", Integer, index=True),
    _required("source"),
    _required("numeric", Boolean),  # whether an annotation is shown as a number
    Column("result_id", Integer),
    _required("definition"),  # the row's text when it was computed
    _required("versions"),  # of its executables, in JSON
)
# The results that a derived Similarity was made from, at any depth, for the view `status`.
dependencies = Table(
    "mcm_dependencies", metadata, _key("publication_id"), _key("name", Text), _required("result_id", Integer)
)

evaluations = _numbered(
    "mcm_evaluations",
    *(_required(name, Integer) for name in ("similarity_id", "truth_id")),
    _required("request"),  # in JSON, to do it again
    _required("scope"),
    _required("stamp"),  # while all that it was made from has this digest, `packed` has its scores
    _required("packed", LargeBinary),
    _required("queries", Integer),
)
# What an evaluation was made from: a row's result, a row's text, or a snapshot of some labels.
grounds = _numbered(
    "mcm_grounds",
    _required("evaluation_id", Integer, index=True),
    *(Column(name, Integer) for name in ("row_id", "result_id", "snapshot_id")),
    Column("definition", Text),
)
scores = _numbered(
    "mcm_scores",
    _required("evaluation_id", Integer, index=True),
    _required("metric"),
    _required("value", Double),
)
query_scores = Table(
    "mcm_query_scores", metadata, _key("score_id"), _key("song_id"), _required("value", Double)
)

# The public views `status` and `evaluations` are built on these too, so SQL and Python agree.
inputs = _view("mcm_inputs", "source song_id input")
drift = _view("mcm_drift", "snapshot_id stamp now changed added")
outcomes = _view("mcm_outcomes", "result_id failed pending")
named_rows = _view(
    "mcm_rows",
    "id name executable distance arguments keep definition publication_id sweep inputs song_set answers",
)
current_evaluations = _view("mcm_current_evaluations", "id")
