"""Results on stdout, and notes on stderr."""

import io
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from mcm import tables

if TYPE_CHECKING:
    import pandas as pd

FOR_PROGRAMS = ("csv", "json")  # formats that get every column
_NARROWEST = 16  # that a column is cut to, to fit a terminal


def say(message: str) -> None:
    print(tables.harmless(message), file=sys.stderr)


def show_records(
    records: Iterable[Mapping[str, object]], columns: Sequence[str], format: str = "table"
) -> None:
    show(columns, [[record[column] for column in columns] for record in records], format)


def show_frame(frame: "pd.DataFrame", format: str) -> None:
    show(list(map(str, frame.columns)), list(frame.itertuples(index=False)), format)


def show(columns: Sequence[str], rows: Sequence[Sequence[object]], format: str = "table") -> None:
    if format == "csv":
        write(tables.render(columns, rows, format))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.stdout.write(
        "\n".join([*_aligned(columns, rows), ""])
        if format == "table"
        else tables.render(columns, rows, format)
    )


def write(text: str) -> None:
    """The contents of a file, in UTF-8 whatever the terminal has."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    sys.stdout.write(text)


def _aligned(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterable[str]:
    from rich.cells import cell_len, set_cell_size

    def width_of(text: str) -> int:
        return len(text) if text.isascii() else cell_len(text)

    def fitted(text: str, width: int, to_right: bool) -> str:
        if (space := width - width_of(text)) < 0:
            return set_cell_size(text, width - 1) + "…"
        return " " * space + text if to_right else text + " " * space

    cells = [[tables.shown(value) for value in row] for row in [columns, *rows]]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    numeric = tables.numeric(columns, rows)
    if sys.stdout.isatty() and not numeric[-1]:
        shown = widths[:-1]  # the last column may run on, and often explains
        _shrink(shown, shutil.get_terminal_size().columns - min(widths[-1], 40) - 2 * len(shown))
        widths[:-1] = shown
    elif sys.stdout.isatty():
        _shrink(widths, shutil.get_terminal_size().columns - 2 * len(widths))
    cells.insert(1, ["-" * min(width, 60) for width in widths])
    return ("  ".join(map(fitted, row, widths, numeric)).rstrip() for row in cells)


def _shrink(widths: list[int], room: int) -> None:
    while sum(widths) > room and max(widths, default=0) > _NARROWEST:
        widest = widths.index(max(widths))
        widths[widest] = max(_NARROWEST, min(widths[widest] - 1, room))
