"""Slow answers are worked out once, in the background, and kept for as long as the database is unchanged."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, TypeVar, cast

from mcm.database import Database
from mcm.web import notes

T = TypeVar("T")
PATIENCE = 8.0  # seconds that a request waits
_KEPT = 16


class Pending(Exception):
    """The answer is still being worked out."""


class Memo:
    def __init__(self, db: Database) -> None:
        self._db, self._answers = db, OrderedDict[Hashable, Future[tuple[Any, list[str], object]]]()
        self._lock = threading.Lock()
        self._working = threading.Lock()  # one at a time bounds the memory, and matplotlib is not thread-safe

    def get(self, work: Callable[..., T], *arguments: object) -> T:
        """`work(*arguments)`. Those that cannot be hashed, like earlier answers, count by their identity."""
        key = (
            self._db.stamp(),
            work,
            *(each if isinstance(each, Hashable) else id(each) for each in arguments),
        )
        with self._lock:
            if (answer := self._answers.pop(key, None)) is None:
                answer = Future()
                # A daemon, which an executor's threads are not, so that it cannot hold up Ctrl-C.
                threading.Thread(target=self._work, args=[answer, work, arguments], daemon=True).start()
            self._answers[key] = answer
            if len(self._answers) > _KEPT:
                self._answers.popitem(last=False)[1].cancel()
        if not wait([answer], PATIENCE).done or answer.cancelled():
            raise Pending
        if answer.exception():  # its cause may pass
            with self._lock:
                self._answers.pop(key, None)
        value, warnings, _ = answer.result()
        notes.current().extend(warnings)
        return cast("T", value)

    def _work(self, answer: Future[Any], work: Callable[..., object], arguments: tuple[object, ...]) -> None:
        with self._working, notes.collected() as warnings:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result((work(*arguments), warnings, arguments))  # so their ids stay theirs
                except Exception as error:
                    answer.set_exception(error)
