"""The library's warnings, such as that a measure is approximate, belong on the page that caused them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_notes: ContextVar[list[str]] = ContextVar("notes")


@contextmanager
def collected() -> Iterator[list[str]]:
    reset = _notes.set(found := list[str]())
    try:
        yield found
    finally:
        _notes.reset(reset)


def current() -> list[str]:
    return _notes.get([])


def divert(record: logging.LogRecord) -> bool:
    """A filter for the library's logger. What goes on a page does not go to the terminal."""
    if (found := _notes.get(None)) is not None and record.levelno >= logging.WARNING:
        found.append(record.getMessage())
    return found is None
