"""Run the same units of work on a Dask cluster."""

import contextlib
import queue
import uuid
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import mcm
from mcm.engine.pool import Pool, Shared, Unit
from mcm.engine.work import remote
from mcm.engine.work.process import Held
from mcm.errors import Error, Invalid, needs_extra, one_line
from mcm.outcomes import Failure
from mcm.store.base import log

_QUEUED = 3  # units for each thread, so that none waits for the network
_PATIENCE = 10  # seconds without an answer, after which the cluster is looked at


def open_pool(workers: int | None, client: Any) -> Pool:
    """Local workers, unless a Dask client or a scheduler's address is given."""
    if client is not None and workers is not None:
        raise Invalid("a cluster has its own workers; give either their number or the scheduler")
    return Pool(workers) if client is None else Cluster(client)


class Cluster(Pool):
    def __init__(self, client: Any) -> None:
        super().__init__(1)
        try:
            import distributed
        except ImportError:
            raise needs_extra("a cluster", "dask") from None
        self._is_ours, self._session = isinstance(client, str), uuid.uuid4().hex
        self._shared: dict[Hashable, Any] = {}
        try:
            self._client = (
                distributed.Client(client, timeout=_PATIENCE, set_as_default=False)
                if self._is_ours
                else client
            )
        except (OSError, ValueError) as error:
            raise Error(
                f"cannot reach the Dask scheduler at {client}: {one_line(error)}; is it running?"
            ) from None
        if not isinstance(self._client, distributed.Client):
            raise Invalid(f"client must be a Dask client or a scheduler's address, not {repr(client)[:80]}")
        with self._reaching():  # Dask would take a worker's copy of a model away between two of its units
            self._paused_manager = self._client.amm.running()
            self._client.amm.stop()

    def __exit__(self, *_: object) -> None:
        self.release()
        if self._client.status == "running":
            with contextlib.suppress(Exception):  # a worker that is gone has nothing to stop
                if self._paused_manager:
                    self._client.amm.start()
                self._client.run(remote.close, self._session, on_error="ignore")
        if self._is_ours:
            self._client.close()

    @property
    def size(self) -> int:
        return max(1, self._threads())

    def release(self) -> None:
        self._shared.clear()

    def run(
        self, units: Iterable[Unit], limit: int | None = None, on_idle: Callable[[], object] = bool
    ) -> Iterator[tuple[Unit, Any]]:
        self._again.clear()
        units, done, running = iter(units), queue.SimpleQueue[Any](), dict[Any, Unit]()
        room = 0
        try:
            while True:
                while len(running) < (room or 1) and (
                    unit := self._again.popleft() if self._again else next(units, None)
                ):
                    room = room or limit or _QUEUED * self.size
                    running[future := self._submit(unit)] = unit
                    future.add_done_callback(done.put)
                if not running:
                    return
                try:
                    future = done.get(timeout=_PATIENCE)
                except queue.Empty:
                    on_idle()
                    room = 0  # workers may have come or gone
                    if not self._threads():
                        log.warning("waiting for a Dask worker")
                    continue
                if (outcome := self._outcome(future, unit := running.pop(future))) is not self:
                    yield unit, outcome
        finally:
            for future in running:
                future.release()

    def _submit(self, unit: Unit) -> Any:
        """A shared argument is a task of its own: a worker fetches it once, and a lost one is made again."""
        shared = {each.key: each for each in unit.arguments if isinstance(each, Shared)}
        plain = [Held(each.key) if isinstance(each, Shared) else each for each in unit.arguments]
        parcel = remote.Parcel((unit.function, plain, unit.timeout, list(shared)))
        with self._reaching():
            for key in shared.keys() - self._shared.keys():
                self._shared[key] = self._client.submit(
                    remote.hold, remote.Parcel(shared[key].load()), pure=False
                )
            held = [self._shared[key] for key in shared]
            return self._client.submit(
                remote.perform, self._session, mcm.__version__, parcel, *held, pure=False
            )

    def _outcome(self, future: Any, unit: Unit) -> Any:
        """Or the pool itself, for a unit that is to run again."""
        from distributed import KilledWorker

        with self._reaching():
            try:
                return future.result().open()
            except KilledWorker:
                if unit.crashed:
                    return Failure("its Dask workers died, again and again", lasting=False)
        unit.crashed = True
        self.add(unit)
        return self

    def _threads(self) -> int:
        with self._reaching():
            return sum(self._client.nthreads().values())

    @contextlib.contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except Error:
            raise
        except Exception as error:
            remedy = "check that the scheduler runs and its workers have mcm; what was finished is kept"
            raise Error(f"the Dask cluster failed ({one_line(error)}); {remedy}") from None
