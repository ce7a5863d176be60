"""One Field's way through a run."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from mcm.engine.definition import Definition
from mcm.engine.matrices.measured import Cover
from mcm.engine.status import Readable
from mcm.errors import Error, counted
from mcm.executables.call import Call
from mcm.outcomes import Failure
from mcm.store.fields import Row
from mcm.store.snapshots import Snapshot


@dataclass
class Summary:
    """What a compute did for one Field. `computed`, `reused` and `failed` count songs."""

    name: str
    computed: int = 0
    reused: int = 0
    failed: int = 0
    pairs_computed: int = 0
    pairs_reused: int = 0

    def __str__(self) -> str:
        songs = f"{counted(self.computed, 'song')} computed, {self.reused:,} reused, {self.failed:,} failed"
        pairs = f"; {counted(self.pairs_computed, 'pair')} computed, {self.pairs_reused:,} reused"
        return f"{self.name}: {songs}{pairs if self.pairs_computed or self.pairs_reused else ''}"

    __repr__ = __str__


@dataclass(eq=False)
class Job:
    row: Row
    definition: Definition
    snapshot: Snapshot
    keep: str | None
    inputs: tuple[Readable, ...] = ()  # its shortlist
    measure: str = ""  # the name of its distances in the cache
    calls: list[Call] = field(
        default_factory=list
    )  # the steps, then the distance; none if nothing is missing
    published: bool = False  # its views already show its result
    failures: dict[int, Failure] = field(default_factory=dict)  # by song
    extracted: set[str] = field(default_factory=set)  # the recordings that this run made values for
    kind: str = "blob"  # of the values
    pairs_computed: int = 0
    pairs: int | None = None  # in all, unless that is every pair
    error: Error | None = None
    _cover: tuple[int, Cover] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.measure = self.measure or self.definition.fingerprint

    @property
    def fingerprint(self) -> str:
        """Of its result."""
        return self.definition.fingerprint_with([each.result.id for each in self.inputs], self.keep)

    @property
    def recomputed(self) -> str | None:
        """The distance in JSON, if it is worked out when it is read."""
        distance = self.definition.distance
        most = distance.executable.stored_up_to if distance and not self.inputs else None
        is_cheap = distance and most and len(self.snapshot.members) > most
        return json.dumps([distance.executable.name, distance.arguments]) if distance and is_cheap else None

    @property
    def cover(self) -> Cover:
        """Its songs, less those that have failed so far."""
        if self._cover is None or self._cover[0] != len(self.failures):
            self._cover = (
                len(self.failures),
                Cover(self.definition.source, self.snapshot.members, self.failures),
            )
        return self._cover[1]

    def fail(self, by_token: Mapping[int, Failure]) -> None:
        cover = self.cover
        for at in np.flatnonzero(np.isin(cover.tokens, list(by_token))).tolist():
            self.failures[cover.members[at].id] = by_token[int(cover.tokens[at])]

    @property
    def is_fitted(self) -> bool:
        return bool(self.definition.distance and self.definition.distance.executable.is_fitted)

    @property
    def is_symmetric(self) -> bool:
        return bool(self.definition.distance and self.definition.distance.executable.symmetric)


def alike(failures: Iterable[Failure]) -> bool:
    """Whether these differ in nothing but numbers and quoted names."""
    return len({re.sub(r"\d+|'[^']*'", "", failure.reason) for failure in failures}) == 1


def refuse_if_alike(failures: Collection[Failure], tried: int, unit: str) -> None:
    """A distance that fails on all that was tried, and always in one way, is itself at fault."""
    if len(failures) == tried and alike(failures):
        raise Error(
            f"stopped, as the distance failed alike for every {unit} tried: {next(iter(failures)).reason}"
        )
