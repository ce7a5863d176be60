"""What Fields and Similarities have in common: each is a row that can be computed."""

from typing import Any

from mcm.engine import rows, status
from mcm.engine.cluster import open_pool
from mcm.engine.collection.selection import Chosen
from mcm.engine.compute import TIMEOUT, Run, compute, restriction
from mcm.engine.definition import parse_arguments, shortlist_of
from mcm.engine.job import Summary
from mcm.engine.progress import Progress
from mcm.engine.status import Status
from mcm.store.base import Store
from mcm.store.fields import Row


class Computable:
    """A row that can be computed. It holds no state: every call reads the database as it is now."""

    def __init__(self, store: Store, id: int) -> None:
        self._store, self._id = store, id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self._id)

    @property
    def name(self) -> str:
        return self._row.name

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments that the row sets."""
        return parse_arguments(self._row.arguments)

    @property
    def keep(self) -> str | None:
        """The pairs that sim_<name> holds: "all" or each song's k nearest. If not set, None at first."""
        return self._row.keep

    @property
    def row(self) -> dict[str, str | None]:
        """The row as it is written, valid or not."""
        return as_written(self._row)

    @property
    def status(self) -> Status:
        """Whether the result is current, and if not, why."""
        with self._store.read() as transaction:
            return status.statuses(transaction, (rows.existing(transaction, self._id).name,))[0]

    def compute(
        self,
        *,
        within: Chosen = None,
        retry: bool = False,
        refit: bool = False,
        workers: int | None = None,
        client: Any = None,
        timeout: float = TIMEOUT,
        progress: Progress = None,
    ) -> Summary:
        """Create the tables, extract what is missing and fill the pair cache. See `Database.compute`."""
        with open_pool(workers, client) as pool:
            return compute(
                self._store,
                [self._row],
                Run(pool, timeout, progress, restriction(self._store, within), retry, refit),
            )[-1]

    def rename(self, name: str) -> None:
        """Rename it and its views, and as an input of others. Nothing is computed again."""
        rows.rename(self._store, self._id, name)

    @property
    def _row(self) -> Row:
        with self._store.read() as transaction:
            return rows.existing(transaction, self._id)


Named = str | Computable


def name_of(named: Named) -> str:
    return named.name if isinstance(named, Computable) else named


def as_written(row: Row) -> dict[str, str | None]:
    own = (
        {"operation": row.executable, "inputs": row.inputs}
        if row.is_derived
        else {
            "executable": row.executable,
            "distance": row.distance,
            "song_set": row.song_set,
            "shortlist": shortlist_of(row),
        }
    )
    return {"name": row.name, **own, "arguments": row.arguments, "keep": row.keep, "sweep": row.sweep}
