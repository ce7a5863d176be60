"""Run units of work on local processes, where a crash or a hang costs one unit and nothing else."""

import os
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from mcm.engine.work import process
from mcm.errors import Error, Invalid
from mcm.outcomes import Failure

A = TypeVar("A")
B = TypeVar("B")

MAX_WORKERS = 1024
_MAX_THREADS = 16  # each holds some bands of distances
_QUEUED = 2  # units per worker, so that none waits for the coordinator
_HELD = 32  # shared arguments per worker

# One thread each: the cores are taken, and the number of threads would change the rounding.
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_ENVIRONMENT = {
    **dict.fromkeys(_THREADS, "1"),
    "PYTHONUNBUFFERED": "1",  # a worker ends by being killed
    "PYTHONFAULTHANDLER": "",  # a crash is reported as a song's failure
    # glibc would return each song's buffers to the system, and getting them back costs a sixth of the time.
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
}


@dataclass(frozen=True)
class Shared:
    """An argument of several units. It is loaded and sent only for a worker that does not hold it."""

    key: Hashable
    load: Callable[[], Any]


@dataclass
class Unit:
    """A call of a pure function. `about` is for whoever reads the outcome."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    timeout: float
    about: Any
    crashed: bool = False


def cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


def on_threads(work: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """`map` on the cores of this process, for numpy's work on what is in its memory."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(min(cores(), _MAX_THREADS)) as threads:
        try:
            yield from threads.map(work, items)
        finally:
            threads.shutdown(cancel_futures=True)


class Pool:
    """Workers start when first needed. With `workers=0` units run in this process, for debugging."""

    def __init__(self, workers: int | None = None) -> None:
        if workers is None and (setting := os.environ.get("MCM_WORKERS")):
            workers = int(setting) if setting.isdecimal() else -1
        if workers is not None and not (isinstance(workers, int) and 0 <= workers <= MAX_WORKERS):
            raise Invalid(f"workers, or $MCM_WORKERS, must be an integer from 0 to {MAX_WORKERS}")
        self._wanted = workers
        self._workers: list[_Worker] = []
        self._again: deque[Unit] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._workers:
            self._workers.pop().stop()

    @property
    def size(self) -> int:
        if self._wanted is None:
            self._wanted = cores()
        return self._wanted

    def release(self) -> None:
        """The shared arguments so far are not needed again."""

    def add(self, unit: Unit) -> None:
        """Put a unit at the head of the current run."""
        self._again.appendleft(unit)

    def run(
        self, units: Iterable[Unit], limit: int | None = None, on_idle: Callable[[], object] = bool
    ) -> Iterator[tuple[Unit, Any]]:
        """Each unit with its outcome, which is a Failure if it crashed twice or ran out of time.

        `on_idle` is called while none ends.
        """
        self._abandon()
        units = iter(units)

        def following() -> Unit | None:
            return self._again.popleft() if self._again else next(units, None)

        if self._wanted == 0:
            yield from _run_here(following)
            return
        while self._fill(following, limit):
            busy = [worker for worker in self._workers if worker.queue]
            if not wait(
                [worker.queue[0][1] for worker in busy], timeout=0.2, return_when=FIRST_COMPLETED
            ).done:
                on_idle()
            for worker in busy:
                yield from self._collect(worker)

    def _fill(self, following: Callable[[], Unit | None], limit: int | None) -> bool:
        """Hand out units until every worker has enough. Returns whether any is at work."""
        while True:
            idlest = min(self._workers[:limit], key=lambda worker: len(worker.queue), default=None)
            grow = idlest is None or (
                idlest.queue and len(self._workers) < min(self.size, limit or self.size)
            )
            if (not grow and idlest and len(idlest.queue) >= _QUEUED) or (unit := following()) is None:
                return any(worker.queue for worker in self._workers)
            if grow or idlest is None:
                self._workers.append(idlest := _Worker())
            idlest.send(unit)

    def _collect(self, worker: "_Worker") -> Iterator[tuple[Unit, Any]]:
        unit, future = worker.queue[0]
        if not future.done():
            if worker.seconds_on_unit() > unit.timeout:
                self._discard(worker)
                yield (
                    unit,
                    Failure(f"timed out after {unit.timeout:g} s; a larger timeout may help", lasting=False),
                )
        elif isinstance(crash := future.exception(), BrokenExecutor):
            self._discard(worker)
            if not unit.crashed:  # it may have been killed from outside
                unit.crashed = True
                self.add(unit)
            elif not worker.has_started():
                raise Error("worker processes fail to start; see their output above, or use workers=0")
            elif "SIGKILL" in str(crash):
                yield unit, Failure("its worker was killed, probably for lack of memory", lasting=False)
            else:
                yield unit, Failure("it crashed its worker process", lasting=True)
        else:
            worker.finish_unit()
            yield unit, future.result()

    def _discard(self, worker: "_Worker") -> None:
        self._workers.remove(worker)
        worker.stop()
        self._again.extend(unit for unit, _ in list(worker.queue)[1:])

    def _abandon(self) -> None:
        """Stop what is left of a run that ended early."""
        for worker in [worker for worker in self._workers if worker.queue]:
            self._discard(worker)
        self._again.clear()


class _Worker:
    """An executor of one process. In a larger one, a crash fails every unit and names no culprit."""

    def __init__(self) -> None:
        from loky import ProcessPoolExecutor

        self._executor = ProcessPoolExecutor(
            1, initializer=process.start, initargs=[os.getpid()], env=_ENVIRONMENT
        )
        self._started: Future[int] = self._executor.submit(os.getpid)
        self._held: OrderedDict[Hashable, None] = OrderedDict()
        self._since = time.monotonic()
        self.queue: deque[tuple[Unit, Future[Any]]] = deque()

    def send(self, unit: Unit) -> None:
        new = {}
        for shared in (each for each in unit.arguments if isinstance(each, Shared)):
            if shared.key not in self._held:
                new[shared.key] = shared.load()
            self._held[shared.key] = None
            self._held.move_to_end(shared.key)
        dropped = [self._held.popitem(last=False)[0] for _ in range(len(self._held) - _HELD)]
        arguments = [process.Held(each.key) if isinstance(each, Shared) else each for each in unit.arguments]
        if not self.queue:
            self._since = time.monotonic()
        try:
            future = self._executor.submit(process.perform, unit.function, arguments, new, dropped)
        except BrokenExecutor as crash:
            future = Future()
            future.set_exception(crash)
        self.queue.append((unit, future))

    def finish_unit(self) -> None:
        self.queue.popleft()
        self._since = time.monotonic()

    def has_started(self) -> bool:
        return self._started.done() and self._started.exception() is None

    def seconds_on_unit(self) -> float:
        if not self._started.done():
            self._since = time.monotonic()
        return time.monotonic() - self._since

    def stop(self) -> None:
        self._executor.shutdown(kill_workers=True)


def _run_here(following: Callable[[], Unit | None]) -> Iterator[tuple[Unit, Any]]:
    from threadpoolctl import threadpool_limits

    held: dict[Hashable, Any] = {}  # the last used at the end
    with threadpool_limits(1):
        while unit := following():
            for shared in (each for each in unit.arguments if isinstance(each, Shared)):
                held[shared.key] = held.pop(shared.key) if shared.key in held else shared.load()
            for key in list(held)[:-_HELD]:
                del held[key]
            arguments = [held[each.key] if isinstance(each, Shared) else each for each in unit.arguments]
            yield unit, unit.function(*arguments)
