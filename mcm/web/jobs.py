"""Computes, sweeps and copies run one at a time, each in a process of its own.

So pages stay quick meanwhile, and cancelling is a kill, from which the next run goes on.
"""

import contextlib
import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Literal

from mcm.errors import Invalid, NotFound, listed
from mcm.executables import plugins
from mcm.executables.invocation import kill_with_children

MAX_WAITING = 50
_KEPT = 200


@dataclass
class Job:
    """`progress` is as the library reports it, and `result` what the task of `job_process` returned."""

    id: int
    title: str
    back: str  # the page that it was started from
    request: dict[str, Any]
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    progress: tuple[str, int, int, str] | None = None
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)
    started: float | None = None
    ended: float | None = None
    pid: int | None = None

    @property
    def is_active(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def seconds(self) -> float:
        return (self.ended or time.monotonic()) - self.started if self.started else 0


class Jobs:
    def __init__(self, location: str | None) -> None:
        self._location, self._runner, self._lock = location, ThreadPoolExecutor(1), threading.Lock()
        self.all: list[Job] = []  # the newest first

    def __getitem__(self, id: int) -> Job:
        if job := next((job for job in self.all if job.id == id), None):
            return job
        raise NotFound("there is no such job; jobs are remembered only while the server runs")

    @property
    def active(self) -> list[Job]:
        return [job for job in reversed(self.all) if job.is_active]

    def start(self, title: str, back: str, task: str, **arguments: Any) -> Job:
        if changed := plugins.changed():
            raise Invalid(f"{listed(changed)} has changed since the server loaded it; restart `mcm serve`")
        request = {"location": self._location, "plugins": list(plugins.loaded), "task": task, **arguments}
        with self._lock:
            if same := next((job for job in self.active if job.request == request), None):
                return same
            if len(self.active) >= MAX_WAITING:
                raise Invalid(f"{MAX_WAITING} jobs are waiting already; wait, or cancel some")
            job = Job(self.all[0].id + 1 if self.all else 1, title, back, request)
            self.all = [job, *(each for at, each in enumerate(self.all) if at < _KEPT or each.is_active)]
        self._runner.submit(self._run, job)
        return job

    def cancel(self, job: Job) -> None:
        with self._lock:
            if job.is_active:
                job.state = "cancelled"
                if job.pid:
                    kill_with_children(job.pid)

    def close(self) -> None:
        for job in reversed(self.active):
            self.cancel(job)
        self._runner.shutdown()

    def _run(self, job: Job) -> None:
        try:
            self._follow(job)
        except (OSError, ValueError) as error:
            job.errors.append(f"its process failed: {error}")
        with self._lock:
            job.ended, job.pid = time.monotonic(), None
            if job.is_active:
                job.state = "failed" if job.errors else "done"

    def _follow(self, job: Job) -> None:
        with self._lock:
            if not job.is_active:
                return
            command = [sys.executable, "-P", "-m", "mcm.web.job_process"]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            job.state, job.started, job.pid = "running", time.monotonic(), process.pid
        with contextlib.suppress(BrokenPipeError), process:
            assert process.stdin and process.stdout
            # Not on its command line, where others could read a password.
            print(json.dumps(job.request), file=process.stdin, flush=True)
            for line in process.stdout:
                match json.loads(line) if line.endswith("\n") else None:
                    case {"progress": progress}:
                        job.progress = tuple(progress)
                    case {"note": note}:
                        job.notes.append(note)
                    case {"result": result, "errors": errors}:
                        job.result, job.errors = result, errors
                        return
        if job.is_active:
            job.errors.append("its process ended unexpectedly; the server's terminal may say why")
