"""A column of cells as text, numbers, years or dates, and back in a form that reads the same."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from mcm.audio.tags import MAX_LENGTH
from mcm.formats import numbers, sheets
from mcm.formats.files import bad

DateOrder = Literal["dmy", "mdy"]
Value = str | int | float | None

_ABSENT = ("NA", "N/A", "n/a", "#N/A", "NULL", "NaN", "nan", "\\N")  # as R, Excel and databases write it
_ISO = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:[ T]\d\d?:[\d:.]+ ?(?:[AP]M|Z|[-+][\d:]+)?)?", re.ASCII)
_BY_NUMBERS = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?: \d\d?:[\d:]+ ?(?:[AP]M)?)?", re.ASCII)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_BY_NAME = re.compile(
    rf"(?:[a-z]{{3,9}}, )?(?:{_DAY}[- ]{_MONTH}|{_MONTH} {_DAY}),?[- ](?:\d{{4}}|\d\d)",
    re.IGNORECASE | re.ASCII,
)
_PART_OF_A_DATE = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2]))?", re.ASCII)
_YEAR = re.compile(r"(?<![\d.,])([12]\d{3})(?:\d{4})?(?!\d)|(?<=\.)([12]\d{3})$", re.ASCII)
_FROM_SHEET = re.compile(r"-?\d\.\d{16}e[-+]\d+")


class Column(NamedTuple):
    """Empty cells have no value. One that `is_text` said so itself, as a JSON string does."""

    header: str
    cells: Sequence[str]
    lines: Sequence[int]
    is_text: bool = False


def type_of(column: Column) -> str:
    """What a new Field for it should hold."""
    filled = set(column.cells) - {""}
    if not (known := [cell for cell in filled if cell.lower() not in numbers.UNKNOWN]):
        return "text"
    if column.is_text:  # only if that keeps them as they are written
        forms = {"number": r"-?(?:0|[1-9]\d{0,14})(?:\.\d{0,9}[1-9])?", "date": r"\d{4}-\d\d-\d\d"}
        fitting = (kind for kind, form in forms.items() if all(re.fullmatch(form, cell) for cell in filled))
        return next(fitting, "text")
    if any(re.fullmatch(r"0\d+|\d{16,}|'.*", cell) for cell in known):  # 007 and a barcode are names
        return "text"
    # A few cells that do not fit are slips, which `read` points out.
    if sum(map(numbers.is_number, known)) > 0.7 * len(known):
        return "number"
    forms_of_dates = (_ISO, _BY_NUMBERS, _BY_NAME, _PART_OF_A_DATE)
    is_dated = sum(any(form.fullmatch(cell) for form in forms_of_dates) for cell in known) > 0.7 * len(known)
    return "date" if is_dated else "text"


def read(
    path: Path, column: Column, type: str, decimal: str | None = None, dates: DateOrder | None = None
) -> list[Value]:
    """`type` is "number", "date", "year", "text", or "name" for text that is never taken for those."""
    if type == "number":
        parsed = numbers.parse(column.cells, np.array(column.lines, int), path, decimal).tolist()
        return [
            None if value != value else int(value) if value % 1 == 0 and abs(value) < 2**53 else value
            for value in parsed
        ]
    lines = dict(zip(reversed(column.cells), reversed(column.lines), strict=True))  # each at its first line
    if type in ("text", "name"):
        for cell in (cell for cell in lines if len(cell) > MAX_LENGTH):
            raise bad(path, lines[cell], f"a value has over {MAX_LENGTH:,} characters; shorten it")
        return (
            [cell.replace("\0", " ") or None for cell in column.cells]
            if column.is_text
            else _unguarded(column, type == "text")
        )
    known = [
        cell for cell in dict.fromkeys(column.cells) if cell.lower() not in (*numbers.UNKNOWN, "0", "unknown")
    ]
    day_first = type == "date" and _is_day_first(path, known, lines, dates)
    found: dict[str, Value] = {}
    for cell in known:
        if (value := _year(cell) if type == "year" else _date(cell, day_first)) is None:
            example = "1959" if type == "year" else "1959-08-17"
            raise bad(path, lines[cell], f"{cell[:40]!r} is not a {type}; write it like {example}")
        found[cell] = value
    return list(map(found.get, column.cells))


def _year(cell: str) -> int | None:
    if whole := re.fullmatch(r"(\d{3,4}|\d[,. ']\d{3})(?:[.,]0{1,2})?", cell, re.ASCII):
        return int(re.sub(r"\D", "", whole[1]))
    years = {int(first or second) for first, second in _YEAR.findall(cell)}
    return min(years) if len(years) == 1 else None


def _is_day_first(path: Path, cells: list[str], lines: dict[str, int], order: DateOrder | None) -> bool:
    if order:
        return order == "dmy"
    found = [each for each in map(_BY_NUMBERS.fullmatch, cells) if each]
    if any(int(each[1]) > 12 or each[2] == "." for each in found):
        return True
    if not any(int(each[3]) > 12 for each in found):
        for each in (each for each in found if int(each[1]) != int(each[3])):
            raise bad(
                path,
                lines[each[0]],
                f"{each[0]!r} could start with the day or the month; set dates to dmy or mdy",
            )
    return False


def _date(cell: str, day_first: bool) -> str | None:
    from dateutil.parser import parse

    if _PART_OF_A_DATE.fullmatch(cell):
        return cell
    try:
        if found := _ISO.fullmatch(cell):
            year, month, day = found.group(1, 3, 4)
        elif (found := _BY_NUMBERS.fullmatch(cell)) and len(found[4]) == 4:
            year, month, day = found.group(4, 3, 1) if day_first else found.group(4, 1, 3)
        else:  # two digits do not tell the century
            return (
                parse(cell).date().isoformat() if _BY_NAME.fullmatch(cell) and cell[-4:].isdigit() else None
            )
        return datetime(int(year), int(month), int(day)).date().isoformat()
    except (ValueError, OverflowError):
        return None


def guarded(texts: Sequence[str | None], may_be_typed: bool) -> list[str | None]:
    """So that no spreadsheet runs a cell, and `read` gives the same text back.

    In a column that `may_be_typed`, text that would all pass for numbers or dates is marked too.
    """
    if may_be_typed and _passes_for_typed([text or "" for text in texts]):
        return [f"'{text}" if text else None for text in texts]
    return [_guard(text) if text else None for text in texts]


def _guard(text: str) -> str:
    if _is_padded(text):
        return f"'{text}'"
    return f"'{text}" if _is_misread(text.lstrip("'")) else sheets.as_text(text)


def _unguarded(column: Column, may_be_typed: bool) -> list[Value]:
    if (
        all(cell[:1] in ("'", "") for cell in column.cells)
        and _passes_for_typed(column.cells)
        and may_be_typed
    ):
        return [cell[1:] or None for cell in column.cells]
    return [None if not cell or cell in _ABSENT else unguard(cell) for cell in column.cells]


def unguard(cell: str) -> str:
    if cell[:1] == "'" == cell[-1:] and _is_padded(cell[1:-1]):
        return cell[1:-1]
    if _FROM_SHEET.fullmatch(cell):
        return repr(float(cell))
    return cell[1:] if cell[:1] == "'" and _is_misread(cell.lstrip("'")) else sheets.plain(cell)


def _is_misread(text: str) -> bool:
    return text in _ABSENT or bool(_FROM_SHEET.fullmatch(text))


def _is_padded(text: str) -> bool:
    """Within any number of pairs of quotes. A reader drops the spaces around a cell."""
    depth = min(len(text) - len(text.lstrip("'")), len(text) - len(text.rstrip("'")))
    inner = text[depth : len(text) - depth]
    return inner != inner.strip()


def _passes_for_typed(texts: Sequence[str]) -> bool:
    bare = [text.lstrip("'") for text in texts]
    return all(text == text.strip() for text in texts) and type_of(Column("", bare, ())) != "text"
