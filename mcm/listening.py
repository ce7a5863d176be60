"""Listening tests: people rate how alike songs sound, and their answers become a ground truth."""

import contextlib
import functools
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from mcm.computable import Named, name_of
from mcm.engine import rows, status, trials
from mcm.engine.collection.selection import Chosen, as_query, set_or_query
from mcm.engine.definition import check_name
from mcm.engine.derivation import LISTENING, Derivation
from mcm.engine.evaluation.contest import artists_of
from mcm.engine.lineage import find_row
from mcm.errors import Invalid, NotFound, suggest
from mcm.executables.arguments import Parameter, Range
from mcm.hashing import digest
from mcm.similarity import Similarity
from mcm.store import fields, listening, snapshots, songs
from mcm.store.base import Store, Transaction
from mcm.store.fields import Row
from mcm.store.listening import Person, Test
from mcm.store.songs import printable

if TYPE_CHECKING:
    from mcm.analysis.listening import Listeners
    from mcm.analysis.table import Table

SCALE = {1: "Not at all", 2: "Slightly", 3: "Fairly", 4: "Very", 5: "Extremely"}  # similar
MAX_LISTENERS, MAX_NAME = 10_000, 100
_UNKNOWN = "this link leads to no listening test; check that it is complete"


class ListeningTests(Mapping[str, "ListeningTest"]):
    """By name."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __getitem__(self, name: str) -> "ListeningTest":
        if name not in (known := self._ids()):
            raise NotFound(f"there is no listening test {repr(name)[:80]}: {suggest(name, known)}")
        return ListeningTest(self._store, known[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids())

    def __len__(self) -> int:
        return len(self._ids())

    def __repr__(self) -> str:
        return repr(list(self))

    def add(
        self,
        name: str,
        *measures: Named,
        songs: Chosen = None,
        seeds: int = 10,
        k: int = 3,
        random: int | None = None,
        excerpt: float | None = 30,
        same_artist: bool = False,
        seed: int = 0,
    ) -> "ListeningTest":
        """Make a test, and a Similarity of the same name for its answers.

        It draws `seeds` from `songs`, a set's name or a query. Each has as candidates its `k` nearest by each
        measure, and `random` others: by default one, or five if there are no measures. Listeners hear
        `excerpt` seconds from the middle of a song, or with None all of it.
        """
        check_name(name)
        random = (1 if measures else 5) if random is None else random
        counts = {"seeds": (seeds, 1), "k": (k, 1), "random": (random, 0), "seed": (seed, 0)}
        seeds, k, random, seed = (
            Parameter(each, Annotated[int, Range(least)]).check(count)
            for each, (count, least) in counts.items()
        )
        excerpt = Parameter("excerpt", Annotated[float, Range(1, 3600)] | None).check(excerpt)
        among, plan = set_or_query(songs), trials.Plan(seeds, k, random, same_artist, seed)
        query = printable(as_query(among) or "") or None
        with self._store.write() as transaction:
            if listening.tests(transaction, name=name):
                raise Invalid(f"the listening test {name} already exists; choose another name")
            rows.add_derived(transaction, name, Derivation.resolve(LISTENING, [], {"test": name}, None))
            found = [
                status.mention_waiting(status.comparable(transaction, find_row(transaction, each)))
                for each in dict.fromkeys(map(name_of, measures))
            ]
            pairs = trials.choose(transaction, among, found, plan)
            return ListeningTest(
                self._store,
                listening.add(
                    transaction, pairs, name=name, excerpt=excerpt, same_artist=bool(same_artist), among=query
                ),
            )

    def behind(self, secret: str) -> "ListeningTest":
        """The test whose link has this secret."""
        with self._store.read() as transaction:
            if not (found := _is_secret(secret) and listening.tests(transaction, secret=secret)):
                raise NotFound(_UNKNOWN)
            return ListeningTest(self._store, found[0].id)

    def _ids(self) -> dict[str, int]:
        with self._store.read() as transaction:
            return {test.name: test.id for test in listening.tests(transaction)}


class Overview(NamedTuple):
    """`link` is the listeners' path in the browser, and `among` the query that its songs came from."""

    name: str
    is_open: bool
    measures: list[str]
    seeds: int
    pairs: int
    listeners: int
    answers: int
    excerpt: float | None
    same_artist: bool
    among: str | None
    link: str


class ListeningTest:
    """It holds no state: every call reads the database as it is now."""

    def __init__(self, store: Store, id: int) -> None:
        self._store, self._id = store, id

    def __repr__(self) -> str:
        return f"<ListeningTest {self.name}>"

    @property
    def name(self) -> str:
        return self._test.name

    @property
    def excerpt(self) -> float | None:
        return self._test.excerpt

    @property
    def is_open(self) -> bool:
        """Whether it takes listeners and answers. It may be set."""
        return self._test.is_open

    @is_open.setter
    def is_open(self, is_open: bool) -> None:
        with self._store.write() as transaction:
            listening.set_open(transaction, _existing(transaction, self._id).id, bool(is_open))

    @property
    def overview(self) -> Overview:
        with self._store.read() as transaction:
            test, pairs = _existing(transaction, self._id), listening.pairs(transaction, self._id)
            answers = listening.answers(transaction, test_id=self._id)
        return Overview(
            test.name,
            test.is_open,
            sorted({pair.measure for pair in pairs} - {trials.RANDOM}),
            len({pair.seed for pair in pairs}),
            len({pair[:2] for pair in pairs}),
            len({answer.listener for answer in answers}),
            len(answers),
            test.excerpt,
            test.same_artist,
            test.among,
            f"/listen/{test.secret}",
        )

    @property
    def similarity(self) -> Similarity:
        """The ground truth. New answers make it stale until it is computed."""
        with self._store.read() as transaction:
            if not (found := _truths(transaction, name := _existing(transaction, self._id).name)):
                raise NotFound(
                    f"its Similarity was dropped; run `mcm similarity add {name} listening test={name}`"
                )
            return Similarity(self._store, found[0].id)

    def join(self, name: str = "") -> "Listener":
        """A new listener."""
        if len(name := " ".join(name.replace("\0", " ").split())) > MAX_NAME:
            raise Invalid(f"a listener's name may have {MAX_NAME} characters at most")
        with self._store.write() as transaction:
            _require_open(transaction, self._id)
            if len(listening.people(transaction, test_id=self._id)) >= MAX_LISTENERS:
                raise Invalid(f"this test is full: it has {MAX_LISTENERS:,} listeners")
            return Listener(self._store, listening.add_listener(transaction, self._id, printable(name)))

    def listener(self, secret: str) -> "Listener":
        """One who has joined, by their `secret`."""
        with self._store.read() as transaction:
            if not (
                found := _is_secret(secret) and listening.people(transaction, test_id=self._id, secret=secret)
            ):
                raise NotFound(_UNKNOWN)
            return Listener(self._store, found[0])

    def listeners(self) -> "Listeners":
        """Those who have answered, and how far they agree."""
        from mcm.analysis.listening import Listeners

        with self._store.read() as transaction:
            return Listeners.of(
                listening.people(transaction, test_id=self._id),
                listening.answers(transaction, test_id=self._id),
            )

    def scores(self) -> "Table":
        """The mean rating of each measure's candidates, with intervals and tests as in a leaderboard."""
        from mcm.analysis.listening import scores

        with self._store.read() as transaction:
            pairs = listening.pairs(transaction, self._id)
            seeds = snapshots.take(transaction, "artist", ids={pair.seed for pair in pairs}).members
            artists = dict(zip((each.id for each in seeds), artists_of(transaction, seeds), strict=True))
            return scores(pairs, listening.answers(transaction, test_id=self._id), artists)

    def answers(self) -> "Table":
        """A row for each answer, with the songs' keys."""
        from mcm.analysis.table import Table

        with self._store.read() as transaction:
            answers = listening.answers(transaction, test_id=self._id)
            names = {person.id: person.name for person in listening.people(transaction, test_id=self._id)}
            ids = {id for answer in answers for id in (answer.seed, answer.candidate)}
            keys = {song.id: song.key for song in songs.songs_with(transaction, "id", ids)}
        return Table(
            [[id, names[id], keys[seed], keys[candidate], *rest] for id, seed, candidate, *rest in answers],
            columns=["listener_id", "listener", "seed", "candidate", "rating", "answered_at"],
        )

    def drop(self) -> None:
        """Delete it with its answers, and the Similarities that they became."""
        with self._store.write() as transaction:
            rows.delete(transaction, _truths(transaction, _existing(transaction, self._id).name))
            listening.remove(transaction, self._id)

    @property
    def _test(self) -> Test:
        with self._store.read() as transaction:
            return _existing(transaction, self._id)


class Trial(NamedTuple):
    """A seed's id, and those of its candidates in this listener's order, each with their rating so far."""

    seed: int
    ratings: dict[int, int | None]


class Listener:
    def __init__(self, store: Store, person: Person) -> None:
        self._store, self._test_id = store, person.test_id
        self.id, self.name, self.secret = person.id, person.name, person.secret

    def trials(self) -> list[Trial]:
        """In a random order of their own, which never changes and says nothing of the measures."""
        with self._store.read() as transaction:
            pairs = listening.pairs(transaction, self._test_id)
            given = {each[1:3]: each.rating for each in listening.answers(transaction, id=self.id)}
        found: dict[int, Trial] = {}
        shuffled = functools.cache(functools.partial(digest, self.secret))
        for seed, candidate, _ in sorted(pairs, key=lambda pair: (shuffled(pair.seed), shuffled(*pair[:2]))):
            found.setdefault(seed, Trial(seed, {})).ratings[candidate] = given.get((seed, candidate))
        return list(found.values())

    def rate(self, seed: int, candidate: int, rating: int) -> None:
        """Save one answer, from 1 to 5, in the place of any earlier one."""
        rating = Parameter("rating", Literal[1, 2, 3, 4, 5]).check(rating)
        with self._store.write() as transaction:
            _require_open(transaction, self._test_id)
            if not listening.pairs(transaction, self._test_id, seed_id=seed, candidate_id=candidate):
                raise NotFound("this test does not ask about those two songs")
            listening.save_answer(transaction, self.id, seed, candidate, rating)


def _is_secret(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{32}", text))


def _existing(transaction: Transaction, id: int) -> Test:
    if found := listening.tests(transaction, id=id):
        return found[0]
    raise NotFound("this listening test has been deleted")


def _require_open(transaction: Transaction, id: int) -> None:
    if not _existing(transaction, id).is_open:
        raise Invalid("this test is closed, and takes no more answers")


def _truths(transaction: Transaction, test: str) -> list[Row]:
    found = []
    for row in (row for row in fields.all_rows(transaction) if row.answers):
        with contextlib.suppress(Invalid):
            found += [row] * (Derivation.of(row).operation.arguments["test"] == test)
    return found
