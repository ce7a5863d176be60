"""Pair lists and matrices in CSV, TSV and xlsx, as people lay them out."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mcm.errors import counted, listed
from mcm.formats import sheets
from mcm.formats.files import bad
from mcm.formats.numbers import is_number, is_value
from mcm.formats.pairs import Collector, Meaning, Pairs, Ranking, shortest
from mcm.formats.sheets import Line, plain
from mcm.labels import fold
from mcm.values import Array

_TOTALS = {"total", "totals", "sum", "mean", "average", "grand total"}
_NAME = re.compile(
    r"(?:(?:song|track|file|artist|item|key|id|name|path|clip|doc|node|query|seed|source|target|candidate|result"
    r"|neighbou?r|from|to|first|second|left|right|similar|other)[ _-]*)+[ab12ij]?"
)
_VALUE = re.compile(r".*(?:dist|simil|score|value|weight|relevan|rating|judg).*|sim")
_MEANINGS: dict[str, Meaning] = {
    "dist": "distances",
    "dissimil": "distances",
    "simil": "similarities",
    "relevan": "relevance",
}


def read(
    path: Path,
    layout: str | None,
    names: list[str] | None,
    columns: Sequence[str] | None,
    sheet: str | None,
    decimal: str | None,
) -> Pairs:
    """`layout` is "pairs" or "matrix", or else found. `names` are those of a matrix that has only numbers."""
    rows = sheets.rows_of(path, sheet)
    head = list(itertools.islice(rows, sheets.HEAD))
    if not any(len(row.cells) > 1 for row in head):
        raise bad(path, None, "it holds no table; separate the columns by commas, semicolons or tabs")
    collector = Collector(path, decimal)
    header = None if layout == "pairs" or columns else _matrix_header(head, layout == "matrix")
    if header is not None:
        labels = head[header].cells
        _read_matrix(path, labels, _body(path, head[header + 1 :], rows, labels), collector)
        return collector.pairs() if names is None else _renamed(path, collector.pairs(), names)
    if names is not None:
        _read_bare(path, list(itertools.dropwhile(_is_title, itertools.chain(head, rows))), names, collector)
        return collector.pairs()
    if layout == "matrix" or sum(len(row.cells) > 3 and not _is_title(row) for row in head) == len(head):
        raise bad(path, None, "a matrix needs names in its first row and column; or give them as names")
    return _read_list(path, head, rows, columns, collector)


def _is_title(row: Line) -> bool:
    return not all(map(is_value, row.cells))


def _body(path: Path, head: list[Line], rest: Iterator[Line], header: list[str]) -> Iterator[Line]:
    """Without comments, totals, headers that are repeated, and the remarks below a table."""
    remark, titles = None, set(header)
    for row in itertools.chain(head, rest):
        first, second, last = row.cells[0], row.cells[1:2], row.cells[-1]
        is_total = first.lower() in _TOTALS and first not in titles and all(map(is_value, second))
        if is_total or row.cells == header or (first[:1] == "#" and not is_value(last)):
            continue
        if not second and first not in titles:
            remark = remark or row
        elif remark:
            raise bad(path, remark.number, f"it has only one cell, {remark.cells[0][:40]!r}")
        else:
            yield row


def _matrix_header(head: list[Line], expected: bool) -> int | None:
    """The place of the row whose names the following rows start with."""
    for at, (_, cells) in enumerate(head[: sheets.TITLES]):
        below = [row.cells for row in head[at + 1 : at + 1 + len(cells)] if len(row.cells) > 1]
        if len(cells) < 2 or not below or sum(all(map(is_value, row[1:])) for row in below) < len(below) / 2:
            continue
        if all(map(is_number, cells)) and len(below[0]) <= len(cells):
            return None  # numbers with nothing above them
        starts, names = [fold(row[0]) for row in below], set(map(fold, cells))
        is_square = sum(start in names for start in set(starts)) >= max(min(2, len(below)), 0.6 * len(below))
        has_corner = not cells[0] and not any(_VALUE.fullmatch(fold(cell)) for cell in cells)
        if is_square or has_corner or (expected and len(cells) >= len(below[0]) - 1):
            return at
    return None


def _read_matrix(path: Path, header: list[str], rows: Iterator[Line], collector: Collector) -> None:
    body = list(rows)
    # R writes no cell above the rows' names.
    starts = {fold(row.cells[0]) for row in body}
    labels = header if header[0] and fold(header[0]) in starts else header[1:]
    if not all(labels):
        raise bad(path, None, "a column of the matrix has no name")
    is_total = fold(labels[-1]) in _TOTALS and fold(labels[-1]) not in starts
    targets = [collector.place(plain(label)) for label in labels[: -1 if is_total else None]]
    exact, spelling = set(labels), {fold(label): label for label in labels}
    widths = Counter(len(row.cells) - 1 for row in body)
    for at, (number, (name, *cells)) in enumerate(body):
        if not name or len(cells) > len(labels):
            cause = (
                f"it has {counted(len(cells), 'value')} for {counted(len(labels), 'column')}"
                if name
                else "it has no name"
            )
            raise bad(path, number, f"{cause}; quote any name or number with a separator in it")
        # A short row may only have an empty diagonal, unless it is a triangle or has gaps elsewhere too.
        if (
            len(cells) < len(labels) - (at == len(body) - 1)
            and widths[len(labels)] > len(body) / 2
            and all(all(row.cells) for row in body)
        ):
            raise bad(
                path, number, f"it has only {len(cells)} of {len(labels)} values; write NA for an unknown one"
            )
        collector.add_row(
            number,
            plain(name if name in exact else spelling.get(fold(name), name)),
            targets,
            cells[: len(targets)],
        )


def _read_bare(path: Path, rows: list[Line], names: list[str], collector: Collector) -> None:
    if len(rows) != len(names):
        raise bad(
            path, None, f"it has {counted(len(rows), 'row')} of numbers for {counted(len(names), 'name')}"
        )
    targets = list(map(collector.place, names))
    for name, (number, cells) in zip(names, rows, strict=True):
        if len(cells) != len(names):
            raise bad(
                path, number, f"it has {counted(len(cells), 'value')} for {counted(len(names), 'name')}"
            )
        collector.add_row(number, name, targets, cells)


def _renamed(path: Path, pairs: Pairs, names: list[str]) -> Pairs:
    if len(names) != len(pairs.names):
        raise bad(
            path, None, f"it has {counted(len(pairs.names), 'column')} for {counted(len(names), 'name')}"
        )
    pairs.names[:] = names
    return pairs


def _read_list(
    path: Path, head: list[Line], rest: Iterator[Line], columns: Sequence[str] | None, collector: Collector
) -> Pairs:
    widths = Counter(len(row.cells) for row in head if len(row.cells) > 1)
    width = max(widths, key=lambda width: (widths[width], width))
    start, header = _list_header(head, width, columns)
    first, second, value = _list_columns(
        path, head[start - bool(header)].number, header, head[start:], columns
    )
    width = len(header) or width
    for number, cells in _body(path, head[start:], rest, header):
        if len(cells) > width:
            raise bad(
                path,
                number,
                f"it has {len(cells)} cells, not {width}; quote any name or number with a separator in it",
            )
        cells += [""] * (width - len(cells))
        if not (cells[first] and cells[second]):
            raise bad(path, number, "a name is missing")
        collector.add(
            number, plain(cells[first]), plain(cells[second]), "1" if value is None else cells[value]
        )
    if value is None:  # the pairs that it lists are the related ones
        return collector.pairs("relevance")
    title = fold(header[value]) if header else ""
    return collector.pairs(next((meaning for word, meaning in _MEANINGS.items() if word in title), None))


def _list_header(head: list[Line], width: int, columns: Sequence[str] | None) -> tuple[int, list[str]]:
    """Where the pairs start, and the header above them, if there is one."""

    def is_header(cells: list[str]) -> bool:
        titles = _titles(cells)
        if columns:
            return set(map(fold, columns)) <= set(titles)
        named = sum(bool(_NAME.fullmatch(title)) and not title[-1].isdigit() for title in titles) >= 2
        valued = len(cells) > 2 and any(map(_VALUE.fullmatch, titles))
        return (named or valued) and not any(map(is_number, cells))

    for at, (_, cells) in enumerate(head[: sheets.TITLES]):
        below = head[at + 1].cells if at + 1 < len(head) else []
        if is_header(cells) and not (is_header(below) and sum(map(bool, below)) > sum(map(bool, cells))):
            return at + 1, cells
    at = next(at for at, row in enumerate(head) if len(row.cells) >= width)
    cells, later = head[at].cells, {cell for row in head[at + 1 :] for cell in row.cells}
    if width == 2:
        is_unusual = all(_NAME.fullmatch(title) for title in _titles(cells)) and len(head) - at > 2
    else:
        is_unusual = not (is_value(cells[-1]) or re.match(r"\W?\d", cells[-1]))
    return (at + 1, cells) if is_unusual and not later.intersection(cells) else (at, [])


def _titles(cells: list[str]) -> list[str]:
    return [fold(cell).lstrip("# ") for cell in cells]


def _list_columns(
    path: Path, line: int, header: list[str], body: list[Line], columns: Sequence[str] | None
) -> tuple[int, int, int | None]:
    """The places of the two names and of the value."""
    titles = _titles(header)
    if columns:
        if len(columns) not in (2, 3) or not set(map(fold, columns)) <= set(titles):
            raise bad(
                path, None, f"no row has the headers {listed(columns)}; give two of names, then one of values"
            )
        places = [titles.index(fold(column)) for column in columns]
        return places[0], places[1], places[2] if len(places) > 2 else None
    rows = [row.cells for row in body if len(row.cells) > 1]
    used = Counter(at for cells in rows for at, cell in enumerate(cells[: len(header) or None]) if cell)
    places = sorted(
        {at for at, title in enumerate(titles) if title}
        | {at for at in used if header or used[at] > len(rows) / 3}
    )
    if len(places) > 3 and header and not header[0]:  # an index, as pandas writes it
        places = [at for at in places if at]
    names = [at for at in places if header and _NAME.fullmatch(titles[at])]
    values = [at for at in places if header and _VALUE.fullmatch(titles[at]) and at not in names]
    if len(names) == 2 and len(values) == 1:
        return names[0], names[1], values[0]
    if not 2 <= len(places) <= 3:
        raise bad(
            path,
            line,
            f"it has {counted(len(places), 'column')}; a matrix has only numbers beside its names, "
            "and for a list, give the headers of two names and a value as columns",
        )
    first, second, *value = sorted(places, key=lambda at: [at] == values and len(places) == 3)
    return first, second, value[0] if value else None


def write_list(path: Path, names: list[str], rankings: Iterable[Ranking], kind: str) -> None:
    names = list(map(sheets.as_text, names))
    rows = (
        [names[query], names[other], value]
        for query, others, values in rankings
        for other, value in zip(others.tolist(), shortest(values), strict=True)
    )
    sheets.write(path, itertools.chain([[f"{kind}_a", f"{kind}_b", "distance"]], rows))


def write_matrix(path: Path, names: list[str], rows: Iterable[Array]) -> None:
    names = list(map(sheets.as_text, names))
    body = (
        [name, *("NA" if value is None else value for value in shortest(row))]
        for name, row in zip(names, rows, strict=True)
    )
    sheets.write(path, itertools.chain([[None, *names]], body))
