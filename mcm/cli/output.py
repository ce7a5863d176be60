"""Tables as aligned text, CSV or JSON. In each, users' text stays text."""

import csv
import io
import json
import math
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_NARROWEST = 16  # that a column is cut to, to fit a terminal


def say(message: str) -> None:
    print(_harmless(message), file=sys.stderr)


def show_records(
    records: Iterable[Mapping[str, object]], columns: Sequence[str], format: str = "table"
) -> None:
    show(columns, [[record[column] for column in columns] for record in records], format)


def show(columns: Sequence[str], rows: Sequence[Sequence[object]], format: str = "table") -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if format == "json":
        names = [name if name not in columns[:at] else f"{name}_{at + 1}" for at, name in enumerate(columns)]
        objects = [
            json.dumps(dict(zip(names, map(_for_json, row), strict=True)), default=str) for row in rows
        ]
        print("[" + ",\n ".join(objects) + "]")
    elif format == "csv":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
        csv.writer(sys.stdout).writerows(map(_for_csv, row) for row in [columns, *rows])
    else:
        print("\n".join(_aligned(columns, rows)))


def _for_json(value: object) -> object:
    if isinstance(value, Decimal):
        value = int(value) if value.is_finite() and value == int(value) else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value.hex() if isinstance(value, bytes) else value


def _for_csv(value: object) -> object:
    if isinstance(value, dict | list):
        return json.dumps(value, default=str)
    if isinstance(value, str) and value.startswith(_FORMULA):
        return f"'{value}"  # a spreadsheet would run it
    return _for_json(value)


def _for_table(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float() | Decimal():
            return f"{value:.4f}" if value == 0 or 1e-3 <= abs(float(value)) < 1e9 else f"{value:.4g}"
        case bytes():
            return f"<{len(value):,} bytes>"
        case dict() | list():
            return json.dumps(value, default=str)
    return _harmless(str(value))


def _harmless(text: str) -> str:
    """A tag must not be able to send commands to the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def _aligned(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterable[str]:
    from rich.cells import cell_len, set_cell_size

    def width_of(text: str) -> int:
        return len(text) if text.isascii() else cell_len(text)

    def fitted(text: str, width: int, to_right: bool) -> str:
        if (space := width - width_of(text)) < 0:
            return set_cell_size(text, width - 1) + "…"
        return " " * space + text if to_right else text + " " * space

    cells = [[_for_table(value) for value in row] for row in [columns, *rows]]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    numeric = [
        any(type(row[at]) in (int, float, Decimal) for row in rows[:100]) for at in range(len(columns))
    ]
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
