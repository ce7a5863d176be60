"""A vector for each song, in .npy, .npz or a table."""

import itertools
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mcm.errors import Invalid, counted, listed, one_line
from mcm.formats import arrays, numbers, sheets
from mcm.formats.files import MAX_BYTES, bad, readable
from mcm.formats.sheets import Line
from mcm.values import Array

MAX_LENGTH = 65_536  # numbers in a vector
_KEY = re.compile(r"(?:song|track|clip|file)?[ _]?(?:key|id|name|path|song|track|file)s?", re.IGNORECASE)
_CHUNK = 1 << 18  # cells parsed at once


class Vectors(NamedTuple):
    """A value is a vector, or rows for a song's sections. `lines` are 0 in a file that has none."""

    names: list[str]
    values: Sequence[Array]
    lines: Sequence[int]


def read(path: Path, names: list[str] | None, sheet: str | None, decimal: str | None) -> Vectors:
    match (path := readable(path)).suffix.lower():
        case ".npy":
            found = _named(path, arrays.load(path), names)
        case ".npz":
            found = _from_archive(path, names)
        case _:
            found = _from_table(path, names, sheet, decimal)
    if not found.names:
        raise bad(path, None, "it holds no vectors")
    for name, value, line in zip(*found, strict=True):
        if (
            value.dtype.kind not in "biuf"
            or value.ndim not in (1, 2)
            or not 0 < value.shape[-1] <= MAX_LENGTH
            or not value.size
        ):
            raise bad(
                path,
                line,
                f"{name!r} has {value.dtype} of shape {value.shape}, and not up to {MAX_LENGTH:,} numbers",
            )
        if value.shape[-1] != found.values[0].shape[-1]:
            raise bad(
                path,
                line,
                f"{name!r} has {value.shape[-1]} numbers, and the first has {found.values[0].shape[-1]}",
            )
        if not np.isfinite(value).all():
            raise bad(
                path,
                line,
                f"{name!r} has a number that is missing or infinite; mend it, or leave the song out",
            )
    return found


def _named(path: Path, matrix: Array, names: list[str] | None) -> Vectors:
    if names is None:
        remedy = f"list their keys in {arrays.names_beside(path).name}, or give names"
        raise bad(path, None, f"it does not say which song each row is; {remedy}")
    if matrix.ndim < 2 or len(names) != len(matrix):
        raise bad(
            path,
            None,
            f"its shape is {matrix.shape}, and not a row for each of {counted(len(names), 'name')}",
        )
    return Vectors(names, list(np.asarray(matrix)), [0] * len(names))


def _from_archive(path: Path, names: list[str] | None) -> Vectors:
    """An array of keys beside one of vectors, or an array for each song under its key."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise bad(path, None, "unpacked, it is over the limit of 2 GiB")
        with np.load(path) as archive:
            parts = dict(archive)
    except Invalid:
        raise
    except Exception as error:
        remedy = "save keys as np.array(keys, str), and not as objects"
        raise bad(
            path, None, f"it is not a .npz file of plain arrays ({one_line(error)}); {remedy}"
        ) from None
    keys = list(filter(_KEY.fullmatch, parts))
    keys = keys or [name for name, part in parts.items() if part.dtype.kind in "US"]
    tables = [name for name, part in parts.items() if part.ndim >= 2 and name not in keys]
    if not keys and not (names and len(parts) == 1):
        return Vectors(list(parts), list(parts.values()), [0] * len(parts))
    if len(tables) != 1 or (len(keys) > 1 and not names):
        raise bad(path, None, f"it holds {listed(parts)}; keep one array of keys and one of vectors")
    own = names or [
        each.decode(errors="replace") if isinstance(each, bytes) else str(each)
        for each in parts[keys[0]].ravel().tolist()
    ]
    return _named(path, parts[tables[0]], own)


def _from_table(path: Path, names: list[str] | None, sheet: str | None, decimal: str | None) -> Vectors:
    """Each row is a key and then numbers, or with `names` only numbers."""
    rows = sheets.rows_of(path, sheet)
    head = list(itertools.islice(rows, sheets.TITLES + 5))
    width = max((len(row.cells) for row in head), default=1)
    start = next((at for at, row in enumerate(head) if _starts_body(row, names is None, width)), len(head))
    header = head[start - 1].cells if start else []
    key_at = next((at for at, title in enumerate(header) if _KEY.fullmatch(title)), 0)
    # pandas writes its index before the keys.
    skipped = set() if names is not None else {key_at, *[0] * (header[:1] == [""])}
    body = (
        row
        for row in itertools.chain(head[start:], rows)
        if row.cells != header and len(row.cells) > max(key_at, len(skipped)) and not sheets.is_total(row)
    )
    found = Vectors([], values := list[Array](), lines := list[int]())
    while chunk := list(itertools.islice(body, max(1, _CHUNK // width))):
        sizes = [len(row.cells) - len(skipped) for row in chunk]
        cells = [cell for row in chunk for at, cell in enumerate(row.cells) if at not in skipped]
        parsed = numbers.parse(cells, np.repeat([row.number for row in chunk], sizes), path, decimal)
        found.names.extend(sheets.plain(row.cells[key_at]) for row in chunk)
        values += np.split(parsed, np.cumsum(sizes)[:-1])
        lines += [row.number for row in chunk]
    if names is not None and len(names) != len(values):
        raise bad(path, None, f"it has {counted(len(values), 'row')} for {counted(len(names), 'name')}")
    return found if names is None else found._replace(names=names)


def _starts_body(row: Line, has_key: bool, width: int) -> bool:
    """Unlike a title, and unlike a header, whose columns are often numbered."""
    cells = row.cells[has_key:]
    if has_key and (not row.cells[0] or _KEY.fullmatch(row.cells[0])):
        return False
    is_numbered = not has_key and len(cells) > 2 and cells == list(map(str, range(len(cells))))
    return (
        len(row.cells) > width / 2
        and sum(map(numbers.is_number, cells)) >= max(1, len(cells) / 2)
        and not is_numbered
    )
