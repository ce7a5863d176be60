"""A job's own process. It reads a request from its input, and reports in lines of JSON."""

import json
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import mcm
from mcm import tables
from mcm.database import Database
from mcm.errors import counted, one_line
from mcm.executables import approvals, plugins
from mcm.executables.invocation import kill_with_children
from mcm.executables.ranges import typed_values
from mcm.plots import as_data_url

Outcome = tuple[dict[str, Any], list[mcm.Error]]
Progress = Callable[[str, int, int, str], None]
_INTERVAL = 0.1  # seconds between reports of progress
_NICE = 5  # so that pages come first


def compute(db: Database, progress: Progress, names: list[str], retry: bool) -> Outcome:
    try:
        summaries, errors = db.compute(*names, retry=retry, progress=progress), []
    except mcm.Incomplete as incomplete:
        summaries, errors = incomplete.summaries, incomplete.errors
    return {"summaries": list(map(vars, summaries))}, errors


def sweep(
    db: Database, progress: Progress, base: str, grid: dict[str, str], options: dict[str, Any]
) -> Outcome:
    values = {key: typed_values(key, text) for key, text in grid.items()}
    table = db.sweep(base, values, progress=progress, **options)
    rows = json.loads(tables.render(list(table.columns), table.cells(), "json"))
    about = {"verdict": table.verdict, "figure": as_data_url(table.draw()), "settings": table.settings}
    return {"points": rows, "truth": options["truth"], **about}, table.errors


def copy(db: Database, progress: Progress, path: str, query: str) -> Outcome:
    return {"verdict": f"Copied {counted(db.copy(path, query or None), 'song')} to {path}."}, []


TASKS: dict[str, Callable[..., Outcome]] = {"compute": compute, "sweep": sweep, "copy": copy}


class Reporter(logging.Handler):
    """It takes over the standard output, so that what an extractor prints cannot mix with reports."""

    def __init__(self) -> None:
        super().__init__()
        self._pipe, self._due = os.fdopen(os.dup(1), "w"), 0.0
        os.dup2(2, 1)

    def send(self, **report: object) -> None:
        print(json.dumps(report), file=self._pipe, flush=True)

    def emit(self, record: logging.LogRecord) -> None:
        self.send(note=record.getMessage())

    def progress(self, label: str, done: int, total: int, unit: str) -> None:
        if done in (0, total) or time.monotonic() >= self._due:
            self._due = time.monotonic() + _INTERVAL
            self.send(progress=[label, int(done), int(total), unit])


def _end_with_server(pipe: int) -> None:
    os.read(pipe, 1)
    kill_with_children(os.getpid())


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(_NICE)
    request, reporter = json.loads(sys.stdin.readline()), Reporter()
    threading.Thread(target=_end_with_server, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    logging.getLogger("mcm").addHandler(reporter)
    logging.getLogger("mcm").setLevel(logging.INFO)
    approvals.may_author.set(False)
    try:
        for plugin in request.pop("plugins"):
            plugins.load(plugin)
        with mcm.open(request.pop("location"), create=False) as db:
            result, errors = TASKS[request.pop("task")](db, reporter.progress, **request)
        reporter.send(result=result, errors=list(map(str, errors)))
    except (mcm.Error, OSError, MemoryError) as error:
        reporter.send(result={}, errors=[one_line(error)])


if __name__ == "__main__":
    main()
