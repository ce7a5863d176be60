"""Whatever was done in whatever order, a compute gives the tables of a database built from scratch."""

import contextlib
import itertools
import shutil
import tempfile
import uuid
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import mcm
from mcm.distances.vectors import _OnVectors
from tests.helpers import client, pair_table, rows, write_song

PLACES = st.integers(0, 99)
EDITS = [
    "UPDATE fields SET arguments = '{\"n_mfcc\": 4}' WHERE name = 'near'",
    "UPDATE fields SET arguments = '{}' WHERE name = 'near'",
    "UPDATE fields SET keep = '3' WHERE name = 'near'",
    "UPDATE fields SET keep = 'all' WHERE name = 'near'",
    "UPDATE fields SET distance = 'whitened_cosine' WHERE name = 'near'",
    "UPDATE fields SET distance = 'manhattan' WHERE name = 'near'",
    "UPDATE similarities SET inputs = '[\"gaussian\"]' WHERE operation = 'nicdm'",
    "UPDATE similarities SET keep = '2' WHERE operation = 'nicdm'",
]
DERIVED = [
    ("nicdm", ["near"]),
    ("mutual_proximity", ["gaussian"]),
    ("weighted_sum", ["near", "artist"]),
    ("rank_fusion", ["near", "gaussian"]),
]


class History(RuleBasedStateMachine):
    def __init__(self, server):
        super().__init__()
        self.folder, self.seeds = Path(tempfile.mkdtemp(dir=".")), itertools.count()
        self.music = self.folder / "music"
        self.location = f"{server}?schema=s{uuid.uuid4().hex}" if server else str(self.folder / "test.db")
        self.db = mcm.open(self.location)
        self.db.add_field("near", "mfcc | statistics", "euclidean", keep=2)
        for _ in range(9):
            self.add_song()
        self.db.compute(*self.names())

    def teardown(self):
        with contextlib.closing(self.db):
            self.compute()

    def names(self):
        return [
            "near",
            "gaussian",
            "artist",
            *(name for name in self.db.similarities if name.startswith("derived")),
        ]

    def song(self, place):
        return (songs := self.db.songs())[place % len(songs)]

    @rule()
    def add_song(self):
        write_song(
            self.music / f"{(seed := next(self.seeds))}.flac", seed, seed % 3, artist=f"Artist {seed % 3}"
        )
        self.db.scan(self.music)

    @rule(place=PLACES)
    def copy_song(self, place):
        shutil.copy(self.song(place).path, self.music / f"{next(self.seeds)}.flac")
        self.db.scan()

    @precondition(lambda self: len(self.db.songs()) > 5)
    @rule(place=PLACES, by_sql=st.booleans())
    def remove_song(self, place, by_sql):
        Path((song := self.song(place)).path).unlink()
        self.db.execute("DELETE FROM songs WHERE id = :id", id=song.id) if by_sql else self.db.remove(song)

    @rule(place=PLACES)
    def change_song(self, place):
        write_song(Path(self.song(place).path), next(self.seeds), artist="Artist 0")
        self.db.scan()

    @rule(place=PLACES, artist=st.sampled_from(["Artist 1", "ARTIST 2", "Artist 0 feat. Artist 1", None]))
    def retag(self, place, artist):
        self.db.fields["artist"].set(self.song(place), artist)

    @rule(statement=st.sampled_from(EDITS))
    def edit_row(self, statement):
        with client(self.location) as other:
            other.execute(statement)

    @rule(derived=st.sampled_from(DERIVED))
    def derive(self, derived):
        self.db.add_similarity(f"derived_{next(self.seeds)}", *derived, keep=3)

    @rule(place=PLACES)
    def compute_one(self, place):
        self.db.compute((names := self.names())[place % len(names)])

    @rule()
    def clean(self):
        self.db.clean()

    @rule()
    def compute(self):
        self.db.compute(*self.names())
        self.assert_as_from_scratch(self.names())

    @invariant()
    def sql_never_calls_current_what_is_not(self):
        in_sql = {name for (name,) in rows(self.db, "SELECT name FROM status WHERE state = 'current'")}
        assert in_sql <= {each.name for each in self.db.status() if each.state == "current"}

    @rule()
    def what_is_current_is_right(self):
        self.assert_as_from_scratch(
            [each.name for each in self.db.status(*self.names()) if each.state == "current"]
        )

    def assert_as_from_scratch(self, names):
        with mcm.open(self.folder / f"{uuid.uuid4().hex}.db") as new:
            new.scan(self.music)
            for song in self.db.songs():
                new.fields["artist"].set([song.key], song.artist)
            new.execute(
                "INSERT INTO fields (name, executable, distance, arguments, keep) "
                "VALUES (:name, :executable, :distance, :arguments, :keep)",
                **self.db.fields["near"].row,
            )
            for name in self.names()[3:]:
                new.execute(
                    "INSERT INTO similarities (name, operation, inputs, arguments, keep) "
                    "VALUES (:name, :operation, :inputs, :arguments, :keep)",
                    **self.db.similarities[name].row,
                )
            for name in names:
                new.compute(name)
                assert pair_table(self.db, name) == pytest.approx(
                    pair_table(new, name), rel=1e-3, abs=1e-6
                ), name


@pytest.mark.parametrize("stored_up_to", [5000, 8])
def test_any_history(location, monkeypatch, stored_up_to):
    monkeypatch.setattr(_OnVectors, "stored_up_to", stored_up_to)
    server = location.partition("?")[0] if location.startswith("postgresql") else None
    run_state_machine_as_test(
        lambda: History(server),
        settings=settings(max_examples=6, stateful_step_count=14, phases=["generate"]),
    )
