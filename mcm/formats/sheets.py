"""The cells of CSV, TSV and xlsx files."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mcm.errors import Invalid, listed, one_line
from mcm.formats.files import MAX_BYTES, bad, text_of

FORMULA = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet would run text that starts so
HEAD = 200  # rows that show a file's layout
TITLES = 30  # rows that may stand above a header
WORKBOOKS = (".xlsx", ".xlsm")
Score = Callable[[Sequence[str]], int]
_SEPARATORS = "\t;|, "  # the rarer a sign is in names and numbers, the more it means
_XLSX_ROWS, _XLSX_COLUMNS = 1 << 20, 1 << 14


class Line(NamedTuple):
    number: int
    cells: list[str]


def rows_of(path: Path, sheet: str | None = None, as_header: Score | None = None) -> Iterator[Line]:
    """Rows that are not empty, without empty cells at their ends or empty columns before the table.

    If a header is known by its words, the separator is the one that gives the best `as_header`.
    """
    refuse_others(path)
    raw = _from_xlsx(path, sheet) if path.suffix.lower() in WORKBOOKS else _from_text(path, as_header)
    rows = (Line(number, cells) for number, row in raw if (cells := _trimmed(row)))
    head = list(itertools.islice(rows, HEAD))
    filled = [[at for at, cell in enumerate(row.cells) if cell] for row in head]
    margin = min((places[0] for places in filled if len(places) > 1), default=0)
    for line in itertools.chain(head, rows):
        number, cells = line
        if margin and any(cells[:margin]) and sum(map(bool, cells)) > 1:
            raise bad(path, number, "it has a cell to the left of the table")
        if len(cells) > margin:
            yield Line(number, cells[margin:]) if margin else line


def is_total(row: Line) -> bool:
    return bool(re.fullmatch(r"(?:grand )?totals?(?::.*)?", row.cells[0], re.IGNORECASE))


def refuse_others(path: Path) -> None:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise bad(path, None, "save it as xlsx or CSV first")


def _trimmed(row: Sequence[str]) -> list[str]:
    cells = list(map(str.strip, row))
    while cells and not cells[-1]:
        cells.pop()
    return [] if len(cells) == 1 and cells[0].startswith("```") else cells  # pasted from Markdown


def _from_text(path: Path, as_header: Score | None) -> Iterator[tuple[int, list[str]]]:
    lines = io.TextIOWrapper(
        io.BytesIO(text_of(path).encode()), "utf-8", newline=""
    )  # smaller than a StringIO
    head = list(itertools.islice(filter(str.strip, lines), HEAD))
    lines.seek(0)
    start, held = 1, list[str]()

    def remembered() -> Iterator[str]:
        for line in lines:
            held.append(line)
            yield line

    try:
        separator = _separator(head, as_header)
        for row in _split(remembered(), separator):
            if len(held) > 1:  # a cell of several lines, unless a stray quote has swallowed rows
                list(_split(held, separator, strict=True))
                if not as_header and any(cell.count(separator) > 1 for cell in row):
                    raise csv.Error
            elif held[0].count('"') % 2 and row[-1].endswith(("\n", "\r")):
                raise csv.Error
            yield start, row
            start += len(held)
            held.clear()
    except csv.Error:
        raise bad(path, start, "a quote is not closed, or a cell is too long; check the quotes") from None


def _separator(head: list[str], as_header: Score | None) -> str:
    if as_header:
        scores = {
            sign: max(map(as_header, _split(head[:TITLES], sign)), default=0) for sign in _SEPARATORS[:-1]
        }
        return max(scores, key=scores.__getitem__)
    splitting = {sign: sum(len(row) > 1 for row in _split(head, sign)) for sign in _SEPARATORS[:-1]}
    enough = max(0.6 * max(splitting.values()), 0.3 * len(head))
    return next((sign for sign, count in splitting.items() if count >= enough), " ")


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _from_xlsx(path: Path, sheet: str | None) -> Iterator[tuple[int, list[str]]]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise bad(path, None, "unpacked, it is over the limit of 2 GiB")
        with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for each in book.worksheets:
                each.reset_dimensions()  # some programs state them wrongly
            used = [
                each.title
                for each in book.worksheets
                if _holds_a_table(each.iter_rows(max_row=HEAD, values_only=True))
            ]
            if sheet not in book.sheetnames and (sheet or len(used) > 1):
                raise bad(path, None, f"name its sheet, one of {listed(used)}")
            for number, row in enumerate(
                book[sheet or [*used, *book.sheetnames][0]].iter_rows(values_only=True), 1
            ):
                yield number, [_as_text(cell) for cell in row]
    except (Invalid, MemoryError):
        raise
    except Exception as error:
        raise bad(path, None, f"it is not a readable xlsx workbook ({one_line(error)})") from None


def _holds_a_table(rows: Iterable[Sequence[object]]) -> bool:
    return any(sum(cell is not None for cell in row) > 1 for row in rows)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):  # with an exponent, so that its point cannot be taken for thousands
        return str(int(cell)) if cell.is_integer() else f"{cell:.16e}"
    return "" if cell is None else str(cell)


def as_text(text: str) -> str:
    """So that a spreadsheet shows it, and `plain` gives it back."""
    return f"'{text}" if text.lstrip("'").startswith(FORMULA) else text


def plain(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(FORMULA) else cell


def write(path: Path, rows: Iterable[Sequence[str | float | None]], for_people: bool = False) -> None:
    """Text must have been through `as_text`. Excel shows accents rightly only after a byte order mark."""
    if path.suffix.lower() == ".xlsx":
        _write_xlsx(path, rows)
        return
    with open(path, "w", encoding="utf-8-sig" if for_people else "utf-8", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix.lower() in (".tsv", ".txt") else ",").writerows(rows)


def _write_xlsx(path: Path, rows: Iterable[Sequence[str | float | None]]) -> None:
    import openpyxl
    from openpyxl.utils.exceptions import IllegalCharacterError

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    try:
        for count, row in enumerate(rows, 1):
            if count > _XLSX_ROWS or len(row) > _XLSX_COLUMNS:
                raise Invalid("a sheet has room for 1,048,576 rows and 16,384 columns; write CSV instead")
            sheet.append(row)
    except IllegalCharacterError:
        raise Invalid("a name holds a control character, which xlsx cannot; write CSV instead") from None
    finally:
        book.save(path)
