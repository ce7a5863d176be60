"""The step of editorial Fields."""

import contextlib
import re
from typing import Annotated, Literal

from mcm.executables.registry import extractor
from mcm.labels import COLUMNS, labels

_RESERVED = ("id", "key", "path", "missing", "duration", "audio", "songs")


def _check(*, column: str, type: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,62}", column) or column in _RESERVED:
        raise ValueError(f"an editorial column cannot be called {column[:80]!r}; choose another name")
    if column in COLUMNS and type != "text":
        raise ValueError(f"{column} is a column of songs, whose type is fixed; leave type out")


@extractor(version=1, check=_check)
def tag(
    text: Annotated[str, "column"], *, column: str, type: Literal["text", "number", "date"] = "text"
) -> Annotated[object, "labels"] | float | str:
    """An editorial value. Distances get numbers and dates as such, and text as normalised labels."""
    if column == "year" or type == "number":
        with contextlib.suppress(ValueError):
            if abs(number := float(text)) < 1e300:
                return number
        return text
    return text if type == "date" else list(labels(column, text))
