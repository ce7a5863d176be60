"""What every reader gives and every writer takes."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from mcm.formats import numbers
from mcm.values import Array

Meaning = Literal["distances", "similarities", "relevance"]


@dataclass(frozen=True)
class Pairs:
    """A value, NaN if unknown, from each of `rows` to each of `columns`. Those are places in `names`.

    `meaning` is what the file itself says that they are. It is `directed` if it says that order matters.
    """

    names: list[str]
    rows: Array
    columns: Array
    values: Array
    lines: Array
    meaning: Meaning | None = None
    directed: bool = False


class Collector:
    """Pairs as they are read, with their values still as text."""

    def __init__(self, path: Path, decimal: str | None) -> None:
        self._path, self._decimal = path, decimal
        self._places: dict[str, int] = {}
        self._rows, self._columns, self._lines = array("i"), array("i"), array("i")
        self._cells: list[str] = []

    def place(self, name: str) -> int:
        return self._places.setdefault(name, len(self._places))

    def add(self, line: int, source: str, target: str, cell: str) -> None:
        self._rows.append(self.place(source))
        self._columns.append(self.place(target))
        self._lines.append(line)
        self._cells.append(cell)

    def add_row(self, line: int, source: str, targets: list[int], cells: list[str]) -> None:
        self._rows.extend([self.place(source)] * len(cells))
        self._columns.extend(targets[: len(cells)])
        self._lines.extend([line] * len(cells))
        self._cells += cells

    def pairs(self, meaning: Meaning | None = None, directed: bool = False) -> Pairs:
        rows, columns, lines = map(np.array, (self._rows, self._columns, self._lines))
        values = numbers.parse(self._cells, lines, self._path, self._decimal)
        return Pairs(list(self._places), rows, columns, values, lines, meaning, directed)


class Ranking(NamedTuple):
    """A query's candidates as places in some names, nearest first, with a value for each."""

    query: int
    candidates: Array
    values: Array


def shortest(values: Array) -> Iterator[float | None]:
    """Float32 distances with no more digits than they need, and None where unknown."""
    return (float(text) if text != "inf" else None for text in values.astype(str).tolist())


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
