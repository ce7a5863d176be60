"""One Field's way through a run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from mcm.engine.definition import Definition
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
    calls: list[Call] = field(
        default_factory=list
    )  # the steps, then the distance; none if nothing is missing
    published: bool = False  # its views already show its result
    failures: dict[int, Failure] = field(default_factory=dict)  # by song
    extracted: set[str] = field(default_factory=set)  # the recordings that this run made values for
    kind: str = "blob"  # of the values
    pairs_computed: int = 0
    error: Error | None = None

    @property
    def is_symmetric(self) -> bool:
        return bool(self.definition.distance and self.definition.distance.executable.symmetric)


def alike(failures: Iterable[Failure]) -> bool:
    """Whether these differ in nothing but numbers and quoted names."""
    return len({re.sub(r"\d+|'[^']*'", "", failure.reason) for failure in failures}) == 1
