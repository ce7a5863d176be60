"""The step of editorial Fields."""

from typing import Annotated

from mcm.executables.registry import extractor
from mcm.labels import Column, labels


@extractor(version=1)
def tag(text: Annotated[str, "column"], *, column: Column) -> Annotated[object, "labels"] | int:
    """A column of `songs`. Distances get the year as a number, and text as a list of normalised labels."""
    return int(text) if column == "year" else list(labels(column, text))
