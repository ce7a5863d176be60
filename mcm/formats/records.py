"""Tables with a row for each song, in CSV, TSV, xlsx or JSON."""

import itertools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from mcm.errors import Invalid, counted
from mcm.formats import sheets
from mcm.formats.cells import Column
from mcm.formats.files import bad, readable, text_of
from mcm.formats.sheets import Line
from mcm.labels import SEPARATOR

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json")
MAX_COLUMNS = 200
_JSON = (".json", ".jsonl", ".ndjson")
_BETWEEN = re.compile(r"[\s,:]*")
_UNNAMED = "no row is a header with a column that names songs: key, path, id, or artist and title; add one"


def read(path: Path, sheet: str | None, names_songs: Callable[[str], bool]) -> list[Column]:
    """The header is the row with a cell that `names_songs`."""
    if (path := readable(path)).suffix.lower() in _JSON:
        return _from_json(path)

    def score(cells: Sequence[str]) -> int:
        return sum(map(bool, cells)) * any(map(names_songs, cells))

    rows = sheets.rows_of(path, sheet, score)
    head = list(itertools.islice(rows, sheets.TITLES))
    if not head or not score((header := max(head, key=lambda row: score(row.cells))).cells):
        raise bad(path, head[0].number if head else None, _UNNAMED if head else "it is empty")
    _check_width(path, header.number, len(header.cells))
    body = _body(path, itertools.chain(head[head.index(header) + 1 :], rows), header.cells)
    lines, columns = [row.number for row in body], []
    for at, title in enumerate(header.cells):
        cells = [row.cells[at] if at < len(row.cells) else "" for row in body]
        if title:
            columns.append(Column(title, cells, lines))
        elif any(cells) and not (at == 0 and all(map(str.isdigit, cells))):  # an index, as pandas writes it
            raise bad(path, header.number, f"column {at + 1} has values but no header; give it one")
    return columns


def _check_width(path: Path, line: int, width: int) -> None:
    if width > MAX_COLUMNS:
        raise bad(path, line, f"it has over {MAX_COLUMNS} columns; for vectors, use `mcm field import`")


def _body(path: Path, rows: Iterator[Line], header: list[str]) -> list[Line]:
    """Without repeated headers, comments, and the totals and remarks below."""
    body = [
        row
        for row in rows
        if row.cells != header and not (row.cells[0][:2] == "# " and len(row.cells) < len(header))
    ]
    for at in reversed(range(1, len(body))):
        number, cells = body[at]
        if sheets.is_total(body[at]) or (len(cells) == 1 < len(header) and number > body[at - 1].number + 1):
            del body[at:]
        elif len(cells) > 1:
            break
    for number, cells in body:
        if len(cells) > len(header):
            cause = f"it has {counted(len(cells), 'cell')}, and the header {len(header)}"
            raise bad(path, number, f"{cause}; quote any value with a separator in it")
    return body


def _from_json(path: Path) -> list[Column]:
    text = text_of(path)
    try:
        found = list(_objects(text))
    except json.JSONDecodeError as error:
        raise bad(path, error.lineno, f"it is not valid JSON: {error.msg.lower()}") from None
    except (ValueError, RecursionError):
        raise bad(
            path, None, "it is nested too deeply, or has too long a number; give flat objects"
        ) from None
    starts = [0, *(start for start, _ in found)]
    lines = list(
        itertools.accumulate((text.count("\n", a, b) for a, b in itertools.pairwise(starts)), initial=1)
    )[1:]
    for line, (_, record) in zip(lines, found, strict=True):
        if not isinstance(record, dict):
            raise bad(path, line, 'it should be a list of objects, like [{"key": "a.mp3", "genre": "Jazz"}]')
    headers = dict.fromkeys(name for _, record in found for name in record)
    _check_width(path, 1, len(headers))
    columns = []
    for header in headers:
        values = [record.get(header) for _, record in found]
        cells = [_cell(path, line, header, value) for line, value in zip(lines, values, strict=True)]
        is_text = not any(type(value) in (int, float) for value in values)
        columns.append(Column(header, cells, lines, is_text))
    return columns


def _objects(text: str) -> Iterator[tuple[int, Any]]:
    """Each with its offset: from a list, a list within an object, an object by key, or one to a line."""
    top = list(_items(text, 0))
    if len(top) != 1 or not isinstance(whole := top[0][1], list | dict):
        return iter(top)
    inner = list(_items(text, top[0][0] + 1, nested=True))
    if isinstance(whole, list):
        return iter(inner)
    values = inner[1::2]
    if all(isinstance(value, dict) for _, value in values):
        keys = (key for _, key in inner[::2])
        return ((start, {"key": key, **value}) for key, (start, value) in zip(keys, values, strict=True))
    lists = [
        start for start, value in values if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    return _items(text, lists[0] + 1, nested=True) if len(lists) == 1 else iter(top)


def _items(text: str, start: int, nested: bool = False) -> Iterator[tuple[int, Any]]:
    decode = json.JSONDecoder().raw_decode
    while (gap := _BETWEEN.match(text, start)) and (start := gap.end()) < len(text):
        if nested and text[start] in "]}":
            return
        value, end = decode(text, start)
        yield start, value
        start = end


def _cell(path: Path, line: int, header: str, value: Any) -> str:
    parts = value if isinstance(value, list) else [] if value is None else [value]
    if any(isinstance(part, dict | list) for part in parts):
        raise bad(path, line, f"{header[:40]!r} is nested; give text, a number, or a list of text")
    text = SEPARATOR.join(part if isinstance(part, str) else json.dumps(part) for part in parts)
    return text.encode(errors="replace").decode()


def write(path: Path, columns: dict[str, list[Any]], guard: Callable[[str, list[Any]], list[Any]]) -> None:
    """By the extension. `guard` makes a column safe for a spreadsheet."""
    if path.suffix.lower() not in SUFFIXES:
        raise Invalid(f"the file's name must end in {', '.join(SUFFIXES)}")
    if path.suffix.lower() == ".json":
        records = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        lines = (json.dumps(record, ensure_ascii=False) for record in records)
        path.write_text("[" + ",\n ".join(lines) + "]\n", encoding="utf-8")
        return
    rows = zip(*(guard(name, values) for name, values in columns.items()), strict=True)
    sheets.write(path, itertools.chain([list(columns)], rows), for_people=True)
